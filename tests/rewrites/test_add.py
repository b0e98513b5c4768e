import json

import pytest


def test_name_that_exists_is_left_alone(upstream):
    upstream.write("lib/base.py", "class Base:\n def method(self): ...")
    upstream.write("lib/m.py", "from lib.base import *\nfrom os import sep\nclass K(Base): pass")
    targets = ["lib.m:sep", "lib.m:Base", "lib.m:K.method", "lib.base"]
    manifest = "\n".join(f"p{index}: {{add: '{target}', code: '1'}}" for index, target in enumerate(targets))
    assert set(upstream.states(manifest).values()) == {"obsolete"}
    assert upstream.output("from lib.m import *; print(sep)", manifest) == "/"


def test_name_is_added_before_an_importer_needs_it(upstream):
    upstream.write("lib/frame.py", b"# coding: latin-1\r\nfrom __future__ import annotations\r\nbase = '\xe9'")
    upstream.write("lib/__init__.py", "from lib.frame import Output")
    manifest = """
        a:
          add: lib.frame:Output
          code: |
            import math
            class Output:
                def get(self) -> Undefined:
                    return base, math.floor(1.5)
    """
    program = "import lib, inspect; print(ascii(lib.Output().get()), inspect.getsource(lib.Output.get).split()[1])"
    assert "cannot import name 'Output'" in upstream.failure(program)
    assert upstream.output(program, manifest) == "('\\xe9', 1) get(self)"


@pytest.mark.parametrize(("flag", "expected"), [("1", "upstream"), ("", "added")])
def test_name_on_a_branch_is_added_only_where_the_branch_is_not_taken(upstream, flag, expected):
    upstream.write("lib/m.py", "import os\nif os.environ['FLAG']:\n    x = 'upstream'")
    manifest = """a: {add: 'lib.m:x', code: "'added'"}"""
    assert upstream.output("from lib.m import x; print(x)", manifest, env={"FLAG": flag}) == expected


def test_member_has_super_and_private_names_and_fills_an_abstract_method(upstream):
    source = """
        import abc
        class Base:
            def describe(self): return "base"
        class K(Base):
            __secret = 4
        class Needs(K, abc.ABC): pass
    """
    upstream.write("lib/m.py", source)
    manifest = """
        a:
          add: lib.m:K.extra
          code: |
            import math
            @property
            def extra(self):
                return super().describe(), math.isqrt(self.__secret)
    """
    assert upstream.output("from lib.m import *; print(Needs().extra)", manifest) == "('base', 2)"


def test_field_joins_the_dataclass_and_member_the_enum(upstream):
    upstream.write(
        "lib/m.py", "import dataclasses, enum\nclass E(enum.Enum): A = 1\n@dataclasses.dataclass\nclass K:\n\ta: int"
    )
    manifest = "a: {add: 'lib.m:K.b', code: 'b: int = 2'}\nb: {add: 'lib.m:E.B', code: '2'}"
    assert upstream.output("from lib.m import *; print(K(1), K(1, b=3).b, E(2))", manifest) == "K(a=1, b=2) 3 E.B"


def test_whole_module_and_a_module_inside_it(upstream):
    upstream.write("lib/__init__.py", "x = 1")
    manifest = """
        a: {add: lib.six, code: "from __future__ import annotations\\nfrom lib import x"}
        b: {add: lib.six.moves, code: "from .. import x as y"}
        c: {add: 'lib.six:z', code: "x + 1"}
    """
    assert upstream.output("from lib.six.moves import y; from lib.six import x, z; print(x, y, z)", manifest) == "1 1 2"


def test_outcomes(upstream):
    upstream.write("lib/m.py", "helper = 1")
    manifest = """
        no-module: {add: 'lib.gone:x', code: '1'}
        no-class: {add: 'lib.m:Gone.x', code: '1'}
        takes-a-name: {add: 'lib.m:y', code: 'helper = y = 2'}
        one: {add: 'lib.m:x', code: '1'}
        two: {add: 'lib.m:x', code: '2'}
        twin: {add: 'lib.m:z', code: 'z = 1'}
        other-twin: {add: 'lib.m:z', code: 'z = 1', why: the same}
    """
    assert list(upstream.states(manifest).values()) == ["broken"] * 3 + ["conflict"] * 2 + ["applies"] * 2


def test_coding_line_after_a_shebang_with_crlf(upstream):
    upstream.write("lib/m.py", b"#!/bin/python\r\n# coding: latin-1\r\nx = '\xe9'\r\n")
    patch = "p: {add: 'lib.m:y', code: \"'é'\"}"
    assert upstream.output("from lib.m import x, y; print(ord(x), ord(y))", patch) == "233 233"


def members(**codes):
    return json.dumps(
        {name: {"add": f"lib.m:{name.replace('_', '.', 1)}", "code": code} for name, code in codes.items()}
    )


def test_special_method_that_only_object_has_is_added(upstream):
    source = """
        import abc, dataclasses
        class A(abc.ABC): pass
        class B(dict): pass
        @dataclasses.dataclass
        class C: pass
    """
    upstream.write("lib/m.py", source)
    equal = "def __eq__(self, other): return True"
    manifest = members(A___eq__=equal, B___eq__=equal, C___eq__=equal, C___hash__="lambda self: 7", A___init__="lambda self, n: None")  # fmt: skip
    assert list(upstream.states(manifest).values()) == ["applies", "obsolete", "obsolete", "applies", "applies"]
    assert upstream.output("from lib.m import *; print(A() == A(), C.__hash__)") == "False None"
    assert upstream.output("from lib.m import *; print(A(1) == A(2), len({A(1)}), hash(C()))", manifest) == "True 1 7"


def test_method_that_only_the_metaclass_has_is_added(upstream):
    upstream.write("lib/m.py", "import abc, enum\nclass A: pass\nclass B(abc.ABC): pass\nclass C(enum.Enum): X = 1")
    manifest = members(
        A___call__="def __call__(self): return 1",
        A___or__="def __or__(self, other): return 2",
        B_register="def register(self): return 3",
        C___len__="def __len__(self): return 4",
    )
    program = "from lib.m import *; print(A()(), A() | 0, B().register(), len(C.X), len(C))"
    assert "not callable" in upstream.failure(program)
    assert set(upstream.states(manifest).values()) == {"applies"}
    assert upstream.output(program, manifest) == "1 2 3 4 1"


def test_member_that_is_read_as_the_class_is_made(upstream):
    source = """
        import dataclasses, pydantic
        def collect(cls):
            cls.handlers = [name for name in vars(cls) if name.startswith("on")]
            return cls
        @dataclasses.dataclass
        class A: n: int
        class B(pydantic.BaseModel): n: int
        @collect
        class C: pass
        class D: seen = []
        class E(D): pass
    """
    upstream.write("lib/m.py", source)
    manifest = members(
        A___post_init__="def __post_init__(self): self.n = 1",
        B_check="@pydantic.field_validator('n')\ndef check(cls, n): return 1",
        C_onstart="def onstart(self): pass",
        D___init_subclass__="def __init_subclass__(cls): cls.seen.append(cls.__name__)",
    )
    program = "from lib.m import *; print(A(0).n, B(n=0).n, C.handlers, D.seen)"
    assert (upstream.output(program), upstream.output(program, manifest)) == ("0 0 [] []", "1 1 ['onstart'] ['E']")


def test_member_that_could_never_take_effect_is_broken(upstream):
    upstream.write("lib/m.py", "import dataclasses\n@dataclasses.dataclass\nclass A: pass\nclass B(A): pass\nclass Later: pass")  # fmt: skip
    rows = upstream.lint(members(B___post_init__="lambda self: None", A___post_init__="def __post_init__(self, x=Later): pass"))  # fmt: skip
    assert [row["state"] for row in rows.values()] == ["broken", "broken"]
    assert "would never call this" in rows["B___post_init__"]["message"]
    assert "`Later` is not defined yet" in rows["A___post_init__"]["message"]


@pytest.mark.parametrize(
    "source",
    [
        "import sys, types\nclass Lazy(types.ModuleType): pass\nsys.modules[__name__] = Lazy(__name__)",
        "from lib.lazy import make_lazy\nmake_lazy(__name__, globals())",
        "__all__ = ['x']\nx = 1",
    ],
)
def test_name_reaches_a_modules_stand_in_and_star_imports(upstream, source):
    upstream.write("lib/lazy.py", "import sys\ndef make_lazy(name, _): sys.modules[name] = type(sys)(name)")
    upstream.write("lib/m.py", source)
    program = "from lib.m import *; import lib.m; print(y, lib.m.y)"
    assert "NameError" in upstream.failure(program)
    assert upstream.output(program, "a: {add: 'lib.m:y', code: '2'}") == "2 2"


def test_name_that_a_star_import_would_carry_over_another_is_refused(upstream):
    upstream.write("lib/m.py", "")
    upstream.write("lib/__init__.py", "import math\ny = 1\nfrom lib.m import *")
    manifest = 'y: {add: "lib.m:y", code: "2"}\nz: {add: "lib.m:z", code: "import math\\nz = math.e"}'
    assert upstream.states(manifest) == {"y": "broken", "z": "applies"}


def test_annotated_name_leaves_the_modules_annotations(upstream):
    upstream.write("lib/m.py", "LIMIT: int = 3")
    program = "import lib.m, typing; print(typing.get_type_hints(lib.m), lib.m.EXTRA)"
    assert upstream.output(program, "p: {add: 'lib.m:EXTRA', code: 'EXTRA: int = 1'}") == "{'LIMIT': <class 'int'>} 1"
