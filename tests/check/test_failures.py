"""What only ty shows to fail, traced to the declaration that changed. Each plugin is run on both releases."""

import json
import sys
from pathlib import Path

import pytest

from patchkit.check.types import checker

MAKE = "\ndef make() -> C: return C()"
VARIABLES = "T = typing.TypeVar('T')\nU = typing.TypeVar('U')\n"
PAIR = "class C(typing.NamedTuple):\n a: int\n b: int", "class C(typing.NamedTuple):\n a: int\n b: int\n c: int = 0"
PAIRS = "def f() -> list[tuple[int, int]]: return [(1, 2)]", "def f() -> list[tuple[int, int, int]]: return [(1, 2, 3)]"
RECORD, TYPED = "@dataclass\nclass C: a: int", "class C(typing.TypedDict): a: int"
PROTOCOL = "class C(typing.Protocol):\n def f(self): ..."
CHOICES = "class C(enum.Enum): A = 'a'", "C = typing.Literal['a']"
COUNT = "class C: size: int = 1", "class C: size: list[int] = [1]"
OPTIONS = "class D(typing.TypedDict):\n a: int\n {}\ndef f(d: D): d['{}']"


def without(method):
    return f"class C:\n def __{method}__(self, *_): return 0{MAKE}", f"class C: pass{MAKE}"


# The releases, the plugin, the finding's target, and what it says of that.
ERRORS = {
    "a call": (*without("call"), "lib.make()()", "C", "has no `__call__`"),
    "a sign": (*without("neg"), "-lib.make()", "C", "has no `__neg__`"),
    "an operator": (*without("rmul"), "x = lib.make()\n2 * x", "C", "has no `__rmul__`"),
    "an operator in place": (*without("iadd"), "x = lib.make()\nx += 1", "C", "has no `__iadd__`"),
    "an order": (*without("lt"), "sorted([lib.make(), lib.make()])", "C", "has no `__lt__`"),
    "a built-in function": (*without("int"), "int(lib.make())", "C", "has no `__int__`"),
    "`__new__`": (
        "class C:\n def __new__(cls, a): pass",
        "class C:\n def __new__(cls, a, b): pass",
        "lib.C(1)",
        "C",
        "has `__new__(a, b)`",
    ),
    "a class's keyword": (
        "class C: pass",
        "class C:\n def __init_subclass__(cls, name): pass",
        "class Mine(lib.C): pass",
        "C",
        "has `__init_subclass__(name)`",
    ),
    "a named tuple in a parameter": (*PAIR, "def f(x: lib.C): a, b = x\nf(lib.C(1, 2))", "C", "fields `a, b, c`"),
    "one from a helper": (*PAIR, "def f() -> lib.C: return lib.C(1, 2)\na, b = f()", "C", "fields `a, b, c`"),
    "an index of one": (*reversed(PAIR), "lib.C(1, 2)[2]", "C", "fields `a, b`"),
    "tuples in a loop": (*PAIRS, "for a, b in lib.f(): pass", "f", "tuple[int, int, int]"),
    "the same through two variables": (*PAIRS, "first, = lib.f()\nsame = first\na, b = same", "f", "int, int, int"),
    "a class that is generic no more": (
        VARIABLES + "class C(typing.Generic[T]): pass",
        "class C: pass",
        "class Mine(lib.C[int]): pass",
        "C",
        "is `class C`, and no longer `class C(typing.Generic[T])`",
    ),
    "one more type parameter": (
        VARIABLES + "class C(typing.Generic[T]): pass",
        VARIABLES + "class C(typing.Generic[T, U]): pass",
        "class Mine(lib.C[int]): pass",
        "C",
        "Generic[T, U]",
    ),
    "a metaclass": (
        "class C: pass",
        "class C(abc.ABC): pass",
        "class Meta(type): pass\nclass Mine(lib.C, metaclass=Meta): pass",
        "C",
        "C(abc.ABC)",
    ),
    "an heir of an enum": ("class C: A = 'a'", CHOICES[0], "class Mine(lib.C): B = 2", "C", "C(enum.Enum)"),
    "a test for a protocol": (f"@typing.runtime_checkable\n{PROTOCOL}", PROTOCOL, "isinstance(1, lib.C)", "C", "@typ"),
    "a protocol that is built": ("class C:\n def f(self): ...", PROTOCOL, "lib.C()", "C", "Protocol"),
    "a field of a dictionary": (RECORD, TYPED, "lib.C(a=1).a", "C", "TypedDict"),
    "a key of a dataclass": (TYPED, RECORD, "lib.C(a=1)['a']", "C", "is `@dataclass class C`"),
    "a call of a `Literal`": (*CHOICES, "lib.C('a')", "C", "is `typing.Literal['a']`"),
    "a pattern": (
        RECORD + "; b: int = 0",
        RECORD,
        "match lib.C(1):\n case lib.C(a, b): pass",
        "C",
        "has the fields `a`, and no longer `a, b`",
    ),
    "a comparison": (*COUNT, "lib.C().size > 1", "C.size", "is `list[int]`, and no longer `int`"),
    "a range": (*COUNT, "range(lib.C().size)", "C.size", "is `list[int]`"),
    "a function that is returned": (
        "def f() -> typing.Callable[[int], int]: return abs",
        "def f() -> typing.Callable[[int, int], int]: return pow",
        "lib.f()(1)",
        "f",
        "[int, int]",
    ),
    "`with` for `async with`": (
        "@contextlib.contextmanager\ndef f(): yield",
        "@contextlib.asynccontextmanager\nasync def f(): yield",
        "with lib.f(): pass",
        "f",
        "async def f(...)",
    ),
    "a property's setter, in a decorator": (
        "class C:\n @property\n def a(self): pass",
        "class C: a = 1",
        "class Mine(lib.C):\n @lib.C.a.setter\n def a(self, value): pass",
        "C.a",
        "is `int`",
    ),
    "two bases that became one": (
        "class A: pass\nclass B: pass",
        "class A: pass\nB = A",
        "class Mine(lib.A, lib.B): pass",
        "B",
        "is another name for lib:A",
    ),
    "a property's function": (
        "class C:\n @property\n def a(self): pass",
        "class C:\n @functools.cached_property\n def a(self): pass",
        "lib.C.a.fget",
        "C.a",
        "cached_property",
    ),
}

DOUBTS = {
    "one of several new types": (
        "def f() -> type: return int",
        "class A: pass\nclass B:\n def __call__(self): pass\ndef f() -> A | B: return B()",
        "lib.f()()",
    ),
    "an abstract type": (
        "def f() -> list[int]: return []",
        "def f() -> typing.Sequence[int]: return []",
        "lib.f() + [1]",
    ),
    "a final class": ("class C: pass", "@typing.final\nclass C: pass", "class Mine(lib.C): pass"),
}

HARMLESS = {
    "a special method that has nothing to do with the complaint": (
        "class C:\n def __dlpack__(self): pass\ndef f(): return print",
        "class C:\n def __dlpack__(self, copy=None): pass\ndef f() -> C: return print",
        "lib.f()()",
    ),
    "a lost constructor of what is only assigned": (
        "class A: pass\nclass C(A):\n def __init__(self): pass",
        "class A: pass\nclass C: pass",
        "def f(c: lib.C):\n a: lib.A = c\nf(lib.C())",
    ),
    "a dictionary's `get`, beside a changed one of upstream's": (
        "class C:\n def get(self) -> int: ...",
        "class C:\n def get(self) -> str: ...",
        "def f(table: dict[int, list[int]]):\n row = table.get(1)\n row[0]\nf({1: [1]})",
    ),
    "a bound of a type parameter": (
        "T = typing.TypeVar('T')\nclass C(typing.Generic[T]): pass",
        "T = typing.TypeVar('T', bound=str)\nclass C(abc.ABC, typing.Generic[T]): pass",
        "class Mine(lib.C[int]): pass",
    ),
    "a fault that was there before": (
        "class C: size: list[str] = []",
        COUNT[1],
        "def never(): lib.C().size > 1",
    ),
    "one part of a union": ("class C: size: int = 1", "class C: size: int | str = 1", "range(lib.C().size)"),
    "an annotation that names a base now": (
        "class Base: pass\nclass Heir(Base): size = 1\ndef f() -> Heir: return Heir()",
        "class Base: pass\nclass Heir(Base): size = 1\ndef f() -> Base: return Heir()",
        "[*[lib.f()]][0].size",
    ),
    "a decorator that ty cannot see": (
        RECORD,
        "import importlib\ndataclass = importlib.import_module('dataclasses').dataclass\n" + RECORD,
        "lib.C(a=1)",
    ),
    "an annotation that is new": (
        "class C: pass\ndef f(): return abs",
        "class C: pass\ndef f() -> C: return abs",
        "lib.f()(1)",
    ),
    "a misfit that only passes by a changed type": (
        "def sizes() -> list[int]: return [0]\ndef names(): return 'a'",
        "class Sizes(typing.NamedTuple): first: int\ndef sizes() -> Sizes: return Sizes(0)\ndef names() -> str: return 'a'",
        "def take(names: bytes): pass\ntake(lib.names()[lib.sizes()[0] :])",
    ),
    "a variable that another function fills": (
        "class B:\n def f(self, a=0): pass\nclass H(B):\n def f(self, b): pass\ndef get(): return H()\nmade = get()",
        "class B:\n def f(self, a=0): pass\nclass H(B):\n def f(self, b): pass\ndef find() -> B: return H()\nmade = find()",
        "next(iter([lib.made])).f(b=1)",
    ),
    "a caught error": (*COUNT, "try: lib.C().size > 1\nexcept TypeError: pass"),
    "a tested type": (*COUNT, "size = lib.C().size\nif isinstance(size, int): size > 1"),
    "a branch for the old release": (
        COUNT[0] + "\nOLD = 1",
        COUNT[1],
        "if hasattr(lib, 'OLD'): lib.C().size > 1",
    ),
    "a comment": (*COUNT, "def never():\n lib.C().size > 1  # patchkit: ignore[changed-type]"),
    "an annotation in a function": (
        VARIABLES + "class C(typing.Generic[T]): pass",
        "class C: pass",
        "def f():\n x: lib.C[int] = lib.C()\nf()",
    ),
}


@pytest.mark.parametrize("name", ERRORS)
def test_a_failure_is_one_error_that_names_its_cause(snippets, name):
    *sources, target, change = ERRORS[name]
    assert snippets(*sources) == (False, ["error changed-type"])
    [finding] = snippets.findings
    assert finding["target"] == f"lib:{target}"
    assert change in finding["message"].partition("So this fails: ")[0]


@pytest.mark.parametrize("name", HARMLESS)
def test_what_still_works_is_no_finding(snippets, name):
    assert snippets(*HARMLESS[name]) == (True, [])


def test_a_value_that_only_does_not_fit_is_a_warning(snippets):
    releases = OPTIONS.format("", "a"), OPTIONS.format("b: int", "b")
    assert snippets(*releases, "lib.f({'a': 1})") == (False, ["warning changed-type"])


@pytest.mark.parametrize("name", DOUBTS)
def test_what_need_not_hold_as_the_code_runs_is_a_warning(snippets, name):
    assert snippets(*DOUBTS[name]) == (True, ["warning changed-type"])


def test_an_argument_is_judged_by_its_place_if_all_parameters_were_renamed(snippets):
    old, new = "def f(size: int, device: str): pass", "class C: n = 1\ndef f(config: C, state: C): config.n"
    assert snippets(old, new, "lib.f(1, 'cpu')") == (False, ["error changed-type"] * 2)


def test_a_field_that_an_heir_fills_in_the_old_way_is_a_warning(snippets):
    base = "class C:\n def __init__(self): self.parts: list[{}] = []\n def go(self): self.parts[0]{}"
    releases = base.format("tuple[int, int]", "[0]"), "class P: n = 1\n" + base.format("P", ".n")
    plugin = "class Mine(lib.C):\n def __init__(self): self.parts = [(1, 2)]\nMine().go()"
    assert snippets(*releases, plugin) == (False, ["warning changed-type"])


def test_one_cause_is_one_finding_in_each_function(snippets):
    plugin = "def f(c: lib.C):\n size = c.size\n size > 1\n size - 1\ndef g(c: lib.C): -c.size\nf(lib.C())"
    assert snippets(*COUNT, plugin) == (False, ["error changed-type"] * 2)


def test_a_caught_failure_does_not_hide_the_next(snippets):
    plugin = "size = lib.C().size\ntry: -size\nexcept TypeError: pass\nsize > 1"
    assert snippets(*COUNT, plugin) == (False, ["error changed-type"])


def test_an_annotation_fails_only_if_it_runs(upgrade):
    releases, plugin = ("class C: pass", "def C(): pass"), "from lib import C\ndef f(x: C | None): pass"
    is_lazy = sys.version_info >= (3, 14)  # ty goes by the interpreter that runs `check`
    assert upgrade(*releases, plugin) == ((True, []) if is_lazy else (False, ["error changed-type"]))
    assert upgrade(*releases, f"from __future__ import annotations\n{plugin}") == (True, [])


def test_a_patch_of_the_cause_is_trusted(snippets, command):
    assert snippets(*without("call"), "lib.make()()")[1]
    Path("patches.yaml").write_text(
        "patchkit: 1\npatches:\n  call:\n    add: lib:C.__call__\n    code: 'def __call__(self): pass'\n"
    )
    status, output, _ = command(
        "check", "plugin", "--from", "old", "--against", "new", "--json", "--manifest", "patches.yaml"
    )
    assert (status, json.loads(output)["findings"]) == (0, [])


def test_the_old_release_is_checked_only_for_a_traced_complaint(upgrade, monkeypatch):
    asked, complaints_about = [], checker.complaints_about
    monkeypatch.setattr(
        checker, "complaints_about", lambda file, old: asked.append(file.path) or complaints_about(file, old)
    )
    plugin = {"__init__": "from . import a, b", "a": "def never(): [] > 1", "b": "import lib\nlib.C().size > 1"}
    assert upgrade(*COUNT, plugin) == (False, ["error changed-type"])
    assert asked == ["plugin/b.py"]


def test_it_is_said_if_that_check_fails(snippets, monkeypatch):
    monkeypatch.setattr(checker, "complaints_about", lambda file, old: None)
    assert snippets(*COUNT, "lib.C().size > 1") == (False, ["warning changed-type"])
    assert "ty failed on the old release" in snippets.findings[0]["message"]
