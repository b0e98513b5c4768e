"""`--compat` changes no program that works without it, on a release that is newer than the catalogue."""

import ast
import textwrap

import pytest

from tests.conftest import Upstream
from tests.support.catalogue_copy import give_catalogue

MOVES = {
    "lib.core:old_function": "lib.core:function",
    "lib.core:max": "lib.core:function",
    "lib.core:needy": "lib.needy:function",
    "lib.core:Layer.old_method": "lib.core:Layer.method",
    "lib.core:Layer.old_field": "lib.core:Layer.field",
    "lib.core:Layer.old_path": "lib.core:Layer.config.size",
    "lib.core:Layer.old_static": "lib.core:function",
    "lib.core:Settings.old_size": "lib.core:Settings.size",
    "lib.core:Names.OLD": "lib.core:Names.NEW",
    "lib.core:Platform.old_run": "lib.core:Platform.run",
    "lib.old_module": "lib.core",
    "lib.emptied:function": "lib.core:function",
    "lib.optional:Worker.old_run": "lib.optional:Worker.run",
    "lib.optional:Worker.old_static": "lib.core:function",
    "lib.optional:Worker.Inner.old_run": "lib.optional:Worker.Inner.run",
    "lib.optional:Single.old_run": "lib.optional:Single.run",
}
WRITTEN = """
patchkit: 1
patches:
  worker: {signature: 'lib.optional:Worker.run', old: '(..., verbose=False)', drop: verbose}
  stale-default: {signature: 'lib.optional:start', old: '(..., verbose=Worker.VERBOSE)', drop: verbose}
  worker-member: {add: 'lib.optional:Worker.Inner.stop', code: 'def stop(self): ...', when: lacks lib:nothing}
  single-member: {add: 'lib.optional:Single.stop', code: 'def stop(self): ...'}
  stale-value: {add: 'lib.optional:LIMIT', code: Worker.LIMIT}
  getter: {add: 'lib.core:Layer.get_field', code: 'def get_field(self): return self.field'}
  seed: {add: 'lib.core:Platform.seed', code: 'def seed(self): return "seeded"'}
  flag: {add: 'lib.core:USE_V1', code: 'True'}
  scale: {signature: 'lib.core:Layer.scale', old: '(self, factor)', drop: extra}
  options:
    signature: lib.core:Settings
    old: (..., processors=None, swap=4, kilobytes=None, low=None, high=None)
    to_new:
      size: size if kilobytes is None else kilobytes * 1024
      bounds: (low, high)
    drop: [swap]
  restored-option: {signature: 'lib.core:Settings', old: '(..., quiet=False)'}
  restored-attribute: {add: 'lib.core:Settings.quiet', code: 'property(lambda self: "restored")'}
  struct-options: {signature: 'lib.core:Request', old: '(..., processors=None)'}
"""
SOURCES = {
    "lib/__init__.py": "__version__ = '9.0'",
    "lib/needy.py": "import not_installed\ndef function(): ...",
    "framework.py": """
        class Module:
            "It keeps some attributes aside, and refuses a name that is taken, as torch.nn.Module does."
            def __setattr__(self, name, value):
                if not isinstance(value, list):
                    return object.__setattr__(self, name, value)
                self.register(name, value)
            def register(self, name, value):
                assert not hasattr(self, name), "attribute already exists"
                vars(self).setdefault("aside", {})[name] = value
            def __getattr__(self, name):
                if name in vars(self).get("aside", ()):
                    return self.aside[name]
                raise AttributeError(name)
    """,
    "lib/core.py": """
        import dataclasses, framework, msgspec
        def function(): return "function"
        class Layer(framework.Module):
            def __init__(self):
                self.field = "field"
                self.config = None
            def method(self): return "method"
            def scale(self, factor, extra=None): return factor
        @dataclasses.dataclass
        class Settings:
            size: int = 0
            bounds: tuple = ()
        class Names:
            NEW = 1
            @classmethod
            def all(cls): return [name for name in vars(cls) if name.isupper()]
        class Platform:
            def run(self): return "ran"
            def __getattr__(self, name):
                if name.startswith("__"): raise AttributeError(name)
                return None
        class Mixin: pass
        class Request(Mixin, msgspec.Struct, dict=True):
            n: int = 1
    """,
    "lib/optional.py": """
        try:
            import not_installed
            class Worker:
                def run(self): ...
                class Inner:
                    def run(self): ...
        except ImportError:
            Worker = None
        @lambda cls: cls()
        class Single:
            def run(self): ...
        def start(): return "started"
    """,
    "lib/uses.py": """
        import contextlib, dataclasses, importlib.util, inspect, pickle, pkgutil
        import lib
        from lib import core
        from lib.core import Layer, Settings
        MEMBERS = ["old_" + end for end in ("method", "field", "path", "static")] + ["get" + "_field"]
        MODULES = ["lib.old" + "_module", "lib.emp" + "tied"]

        def getattr_with_default(): return getattr(Layer(), "old_field", None), getattr(core, "old_function", None)
        def hasattr_on_class(): return hasattr(Layer, "old_method"), hasattr(core, "USE_V1"), hasattr(lib, "old_module")
        def catch_all(): return core.Platform().old_run, core.Platform().seed, "old_run" in dir(core.Platform())
        def computed_names(): return [hasattr(owner, name) for name in MEMBERS for owner in (Layer, Layer())]
        def computed_default(): return [getattr(Layer(), name, 0) for name in MEMBERS]
        def caught_attribute():
            try: return Layer().old_method()
            except AttributeError: return "absent"
        def caught_computed():
            with contextlib.suppress(AttributeError): return getattr(Layer(), MEMBERS[0])()
        def fetch(owner, name): return getattr(owner, name)
        def caught_further_up():
            try: return fetch(core, "old_function")()
            except AttributeError: return "absent"
        def caught_from_import():
            try: from lib.core import old_function
            except ImportError: return "absent"
        def caught_import():
            try: import lib.old_module
            except ImportError: return "absent"
        def caught_relative_import():
            try: from .emptied import function
            except ImportError: return "absent"
        def caught_import_module():
            try: importlib.import_module(MODULES[0])
            except ImportError: return "absent"
        def find_spec(): return [bool(importlib.util.find_spec(name)) for name in MODULES]
        def folder_walk(): return sorted(module.name for module in pkgutil.iter_modules(lib.__path__))
        def instance_walk(): return [name for name in dir(Layer()) if not name.startswith("__")]
        def instance_members(): return [name for name, _ in inspect.getmembers(Layer()) if not name.startswith("__")]
        def class_walk(): return [name for name in dir(Layer) if name[0] != "_" and callable(getattr(Layer, name))]
        def class_members(): return [name for name, _ in inspect.getmembers(Layer, inspect.isfunction)]
        def class_properties(): return [name for name, value in vars(Layer).items() if isinstance(value, property)]
        def class_that_lists_itself(): return core.Names.all()
        def module_members(): return [name for name, _ in inspect.getmembers(core, inspect.isfunction)]

        class OwnAttribute(Layer):
            def __init__(self):
                super().__init__()
                self.old_field = self.old_method = "own"
        class OwnAside(Layer):
            def __init__(self):
                super().__init__()
                self.old_field = ["own"]
        class OwnMethod(Layer):
            def old_method(self): return "own"
            def scale(self, factor): return "own"
        class Mixin:
            old_field = "mixin"
        class MixinLast(Layer, Mixin): pass
        class MixinFirst(Mixin, Layer): pass
        @dataclasses.dataclass
        class OwnField(Settings):
            old_size: int = 5
            processors: int = 0
        def own_attribute(): return (layer := OwnAttribute()).old_field, layer.field, layer.old_method, layer.method()
        def own_aside(): return (layer := OwnAside()).old_field, layer.field
        def own_field(): return dataclasses.astuple(OwnField(size=1, old_size=2))
        def own_mixin(): return MixinLast().old_field, MixinFirst().old_field, hasattr(MixinFirst, "field")
        def own_override():
            try: return OwnMethod().scale(1, extra=2)
            except TypeError: return "refused"
        def own_global():
            core.max = "own"
            return core.max, core.function()
        def own_option():
            settings = Settings()
            settings.processors = "own"
            return settings.processors
        def load(data): return pickle.loads(data)
        def resolve(path):
            module, _, name = path.rpartition(".")
            return getattr(importlib.import_module(module), name)
    """,
}
PROBES = [
    node.name
    for node in ast.parse(textwrap.dedent(SOURCES["lib/uses.py"])).body
    if isinstance(node, ast.FunctionDef) and not node.args.args
]


@pytest.fixture(scope="module")
def lib(tmp_path_factory):
    upstream = Upstream(tmp_path_factory.mktemp("harmless"))
    give_catalogue(upstream, {"2.0": MOVES}, {"2.0": "lib.core:gone\t\n"}, WRITTEN)
    for path, source in SOURCES.items():
        upstream.write(path, source)
    return upstream


@pytest.fixture(scope="module")
def answers(lib):
    """What each of upstream's functions gives plain, and under --compat."""
    program = f"""from lib import uses
def attempt(name):
    try: return repr(getattr(uses, name)())
    except Exception as error: return repr(error)
print({{name: attempt(name) for name in {PROBES}}})"""
    return ast.literal_eval(lib.output(program)), ast.literal_eval(lib.compat(program))


@pytest.mark.parametrize("probe", PROBES)
def test_upstream_finds_what_it_finds_plain(answers, probe):
    plain, compat = answers
    assert "Error" not in str(plain[probe])
    assert compat[probe] == plain[probe]


def test_upstreams_module_that_is_run_as_a_program_is_still_upstream(lib):
    lib.write("lib/tool.py", "from lib import core\nprint(hasattr(core, 'old_function'))")
    assert lib.compat("import runpy; runpy.run_module('lib.tool', run_name='__main__')") == "False"


def test_the_program_gets_every_old_name_that_upstream_does_not(lib):
    program = """import lib.old_module, lib.emptied
from lib.core import Layer, Settings, old_function, USE_V1
layer = Layer()
layer.old_field = "set"
print(old_function(), layer.old_method(), layer.get_field(), Layer.old_static(), Settings(old_size=2).size, USE_V1)
print(hasattr(layer, "old_method"), [hasattr(Layer, "old_" + end) for end in ["static"]])"""
    assert "No module named 'lib.old_module'" in lib.failure(program)
    assert lib.compat(program) == "function method set function 2 True\nTrue [True]"


def test_upstream_looks_up_an_old_name_that_the_program_gave_it(lib):
    program = r"""from lib import uses
print(uses.resolve("lib.old_module.old_function")(), uses.load(b"clib.emptied\nfunction\n.")())
print(uses.fetch(uses.Layer, "old_static")())"""
    assert "No module named 'lib.old_module'" in lib.failure(program)
    assert lib.compat(program) == "function function\nfunction"


def test_what_upstream_keeps_under_an_old_name_is_what_the_program_reads(lib):
    program = """from lib import uses
class Mine(uses.OwnMethod):
    def old_method(self): return "mine"
layer = uses.OwnAttribute()
layer.old_field = "again"
print(layer.old_field, layer.field, uses.OwnAside().old_field, uses.MixinLast().old_field, Mine().method())"""
    assert lib.compat(program) == lib.output(program) == "again field ['own'] mixin method"


def test_override_with_kwargs_still_gets_an_argument_that_may_be_dropped(lib):
    program = "from lib.core import Layer\nclass Mine(Layer):\n    def scale(self, factor, **more): return more\n"
    program += "print(Mine().scale(1, extra=2))"
    assert lib.compat(program) == lib.output(program) == "{'extra': 2}"


def test_getattr_that_answers_every_name_with_none_hides_no_alias(lib):
    program = "from lib.core import Platform\nprint(Platform().old_run(), Platform().seed(), Platform().unknown)"
    assert "'NoneType' object is not callable" in lib.failure(program)
    assert lib.compat(program) == "ran seeded None"


def test_none_that_getattr_keeps_under_an_old_name_is_what_the_program_reads(lib):
    program = "from lib.core import Layer\nlayer = Layer()\nvars(layer)['aside'] = {'old_field': None}\n"
    assert lib.compat(program + "print(layer.old_field)") == "None"


def test_member_of_a_class_that_lists_itself_gets_a_note_in_place_of_an_alias(lib):
    assert "patchkit: lib.core:Names.OLD became lib.core:Names.NEW" in lib.compat("import lib.core; lib.core.Names.OLD")


def test_module_imports_although_no_entry_fits_what_it_holds(lib):
    program = "import lib.optional as m; print(m.Worker, m.start(), m.Single.run(), hasattr(m, 'LIMIT'))"
    assert lib.compat(program) == lib.output(program) == "None started None False"


def test_alias_whose_home_cannot_be_imported_is_absent_to_a_probe(lib):
    program = "import lib.core\nfrom lib.core import *\nprint(hasattr(lib.core, 'needy'))"
    assert lib.compat(program) == lib.output(program) == "False"
    assert "No module named 'not_installed'" in lib.compat("from lib.core import needy")


def test_star_import_displaces_no_name_of_the_program(lib):
    program = "old_function = 'mine'\nfrom lib.core import *\nprint(old_function, max(1, 2))"
    assert lib.compat(program) == lib.output(program) == "mine 2"


@pytest.mark.parametrize(
    ("cls", "option"), [("Settings", "processors"), ("Request", "processors"), ("Settings", "low")]
)
def test_assigning_a_lost_option_raises(lib, cls, option):
    program = f"from lib.core import {cls}\nvalue = {cls}()\nvalue.{option} = [print]\nprint('ignored')"
    assert lib.output(program) == "ignored"
    assert f"TypeError: {cls} has no place for the argument '{option}'" in lib.compat(program)


def test_assigning_what_carries_no_meaning_works_as_it_does_plain(lib):
    program = """import dataclasses
from lib.core import Request, Settings
@dataclasses.dataclass
class Mine(Settings):
    processors: int = 0
settings, request, mine = Settings(), Request(), Mine()
print(hasattr(settings, "processors"))
settings.swap, settings.processors, request.processors, request.n, mine.processors = 8, None, [], 2, 3
print(settings.swap, settings.processors, request.processors, request.n, mine.processors)"""
    assert lib.compat(program) == lib.output(program) == "False\n8 None [] 2 3"


def test_lost_option_gives_way_to_an_entry_that_restores_it(lib):
    assert lib.compat("from lib.core import Settings; print(Settings().quiet)") == "restored"


def test_assigning_a_mapped_option_does_what_passing_it_does(lib):
    program = "from lib.core import Settings\nsettings = Settings()\nsettings.kilobytes = 2\nprint(settings.size)"
    assert lib.output(program) == "0"
    assert lib.compat(program + "; print(Settings(kilobytes=2).size)") == "2048\n2048"
