"""The static model beside a real import of the same sample."""

import json
import textwrap

import pytest

from patchkit.surface import parameters
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld

HELPERS = """
import dataclasses, types, typing
kept = 1
def install(module):
    module.installed = True
def mark(cls):
    cls.marked = True
    return cls
class Mixin:
    def mixed(self): ...
def mix(cls):
    cls.__bases__ = cls.__bases__ + (Mixin,)
    return cls
class Base: ...
class Wrapper(types.ModuleType):
    def __init__(self, inner):
        self.inner = inner
    def __getattr__(self, name):
        return getattr(self.inner, name)
def dataclass_transform(**options):
    return lambda function: function
@dataclass_transform()
def record(cls):
    return dataclasses.dataclass(cls, kw_only=True)
"""

# Each sample, with names to ask for: +present, -absent, and ? where the source cannot say.
NAMES = {
    "type_checking": ("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import json", "-json +TYPE_CHECKING"),
    "deleted_and_local": ("a = b = 1\ndel a\ndef f():\n    c = 1", "-a +b -c"),
    "version": ("import sys\nif sys.version_info >= (3, 8):\n    new = 1\nelse:\n    old = 1", "+new -old"),
    "version_part": ("import sys\nif sys.version_info[0] < 3:\n    old = 1", "-old"),
    "branch": ("import os\nif os.environ.get('UNSET_IN_TESTS'):\n    a = 1", "?a -b"),
    "loop": ("for item in (1, 2):\n    last = item", "+item +last"),
    "walrus": ("a = 1 if (b := 2) else 3", "+a ?b"),
    "standard_star": ("from math import *\nfrom collections.abc import *", "+sqrt +Mapping -other -sys"),
    "star_on_both_sides": ("import os\nif os.sep:\n    from .helpers import *\nelse:\n    from .helpers import *", "+kept -gone"),
    "listed": ("__all__ = ['a']\n__all__ += ['b']\n__all__.append('c')\na = b = c = d = 1", "+d"),
    "star_of_listed": ("from .listed import *", "+a +b +c -d"),
    "tried": ("try:\n    from .helpers import gone\nexcept ImportError:\n    pass", "-gone"),
    "fallback": ("try:\n    from .helpers import gone\nexcept ImportError:\n    gone = None", "+gone"),
    "lazy": ("T = {'a': 1}\ndef __getattr__(n):\n    if n in T:\n        return T[n]\n    raise AttributeError(n)", "+a -b"),
    "lazy_extended": ("T = {}\nT['a'] = 1\ndef __getattr__(n):\n    if n in T:\n        return T[n]\n    raise AttributeError(n)", "?a"),
    "lazy_globals": ("def __getattr__(n):\n    if n == 'a':\n        return 1\n    elif n in globals():\n        return globals()[n]\n    raise AttributeError(n)\ndef __setattr__(n, v):\n    globals()[n] = v", "+a -b"),
    "lazy_unpacked": ("T = {'a': (1, 2)}\ndef __getattr__(n):\n    x, y = T.get(n, (0, 0))\n    if n.islower():\n        return x\n    raise AttributeError(n)", "?b"),
    "literal_loop": ("for n in ('a', 'b'):\n    key = f'_{n}'\n    globals()[key] = 1", "+_a +_b -_c"),
    "pattern": ("for i in range(3):\n    globals()[f'List{i}'] = i", "?List1 -other"),
    "exporter": ("def _export(name):\n    globals()[name] = 1\n_export('a')", "?a -b"),
    "copied": ("from . import helpers\nfor n in dir(helpers):\n    if n[0] != '_':\n        globals()[n] = getattr(helpers, n)", "+kept ?other"),
    "reads_itself": ("import sys\nme = sys.modules[__name__]\nx = getattr(me, 'sys')", "-other"),
    "sets_itself": ("import sys\nme = sys.modules[__name__]\nsetattr(me, 'a', 1)", "+a -b"),
    "handed_over": ("import sys\nfrom .helpers import install\ninstall(sys.modules[__name__])", "?installed -other"),
    "wrapped": ("import sys\nfrom .helpers import Wrapper\na = 1\nsys.modules[__name__] = Wrapper(sys.modules[__name__])", "+a -other"),
    "replaced": ("import sys, json\na = 1\nsys.modules[__name__] = json", "?a ?dumps"),
    "decorated": ("from .helpers import mark\n@mark\nclass A:\n    def f(self): ...", "+A.f ?A.marked -A.other"),
    "mixed": ("from .helpers import Base, mix\n@mix\nclass A(Base): ...", "?A.mixed -A.other"),
    "enums": ("import enum\nclass A(enum.Enum):\n    X = 1", "+A.X -A.Y"),
    "tuples": ("from typing import NamedTuple\nclass A(NamedTuple):\n    x: int", "+A.x +A._replace +A.count -A.y"),
    "structures": ("import ctypes\nclass A(ctypes.Structure):\n    _fields_ = [('x', ctypes.c_int)]", "+A.x -A.y"),
    "slots": ("class A:\n    __slots__ = ('x',)\n    def __hidden(self): ...", "+A.x +A._A__hidden -A.y"),
    "instance_getattr": ("class A:\n    def __getattr__(self, name): ...", "-A.other"),
    "fills_itself": ("class A:\n    for n in 'xy':\n        vars()[n] = 1", "?A.x"),
}  # fmt: skip

CONSTRUCTORS = {
    "inherited": "import dataclasses\n@dataclasses.dataclass\nclass B:\n    x: int\n    y: int = 1\n@dataclasses.dataclass\nclass A(B):\n    z: list = dataclasses.field(default_factory=list, kw_only=True)",
    "own_decorator": "from .helpers import record\n@record\nclass A:\n    x: int\n    y: int = 1",
    "named_tuple": "from typing import NamedTuple\nclass A(NamedTuple):\n    x: int\n    y: int = 1",
    "after_object": "class B(object): ...\nclass C:\n    def __init__(self, x): ...\nclass A(B, C): ...",
    "diamond": "class D: ...\nclass E:\n    def __init__(self, e): ...\nclass F(D):\n    def __init__(self, f): ...\nclass B(F, E): ...\nclass C(F): ...\nclass A(B, C): ...",
    "plain": "class B:\n    def __init__(self, x, /, *rest, y=1): ...\nclass A(B): ...",
}


def surface_of(upstream, samples):
    for name, source in {"helpers": HELPERS, **samples}.items():
        upstream.write(f"lib/{name}.py", textwrap.dedent(source) + "\n")
    return Surface(GivenWorld(FolderTree("lib", str(upstream.site / "lib"))))


def test_names_are_judged_as_an_import_finds_them(upstream):
    surface = surface_of(upstream, {name: source for name, (source, _) in NAMES.items()})
    expected = {f"lib.{name}:{word[1:]}": word[0] for name, (_, asked) in NAMES.items() for word in asked.split()}
    real = upstream.output(f"""
        import json, pkgutil
        def sign(target):
            try:
                pkgutil.resolve_name(target)
            except AttributeError:
                return "-"
            return "+"
        print(json.dumps({{target: sign(target) for target in {list(expected)}}}))
    """)
    signs = {Presence.PRESENT: "+", Presence.ABSENT: "-"}

    assert {target: signs.get(surface.find(Target.parse(target)).presence, "?") for target in expected} == expected
    assert {target: "?" if expected[target] == "?" else sign for target, sign in json.loads(real).items()} == expected


def test_constructors_take_what_inspect_says(upstream):
    surface = surface_of(upstream, CONSTRUCTORS)
    real = upstream.output(f"""
        import inspect, json, pkgutil
        signatures = {{sample: inspect.signature(pkgutil.resolve_name(f"lib.{{sample}}:A")) for sample in {list(CONSTRUCTORS)}}}
        print(json.dumps({{sample: [[p.name, p.kind, p.default is not p.empty] for p in s.parameters.values()] for sample, s in signatures.items()}}))
    """)
    modelled = {
        sample: parameters.of_call(surface, surface.find(Target(f"lib.{sample}", ("A",))).definition)
        for sample in CONSTRUCTORS
    }

    assert {
        sample: [[p.name, p.kind, p.default is not None] for p in found] for sample, found in modelled.items()
    } == json.loads(real)


def test_an_import_that_climbs_above_the_package_leads_to_no_definition(upstream):
    surface = surface_of(upstream, {"climber": "from ..helpers import kept"})

    assert "beyond top-level package" in upstream.failure("import lib.climber")
    assert surface.find(Target("lib.climber", ("kept",))).definition.kind == "external"


def test_a_name_imported_from_a_module_that_lost_it_is_absent(upstream):
    surface = surface_of(upstream, {"stale": "from .helpers import gone"})

    assert "cannot import name 'gone'" in upstream.failure("from lib.stale import gone")
    assert surface.find(Target("lib.stale", ("gone",))).presence is Presence.ABSENT


@pytest.mark.parametrize(("name", "presence"), [("declared", "present"), ("Any", "unknown"), ("other", "unknown")])
def test_a_stub_shows_some_of_a_compiled_module_and_rules_nothing_out(upstream, name, presence):
    upstream.write("lib/_native.pyi", "from typing import Any\ndef declared() -> Any: ...\n")
    surface = surface_of(upstream, {"front": "from ._native import *"})

    assert surface.find(Target("lib.front", (name,))).presence.value == presence
