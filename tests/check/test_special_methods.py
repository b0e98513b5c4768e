"""Constructors that no base writes, and special methods that a base lost. Each plugin is run on both releases."""

import pytest

TAKES_A = "class B{}:\n def __init__(self, a=None): pass"
PASSES_A = "class Mine(lib.B):\n def __init__(self): super().__init__(a=1)\n"
FIELDS = "@dataclass\nclass B: a: int", "@dataclass\nclass B: b: int"
POST_INIT = "@dataclass\nclass B:\n a: int = 0\n def __post_init__(self): pass", "@dataclass\nclass B: a: int = 0"
REGISTER = "class B(abc.ABC):\n def register(self, a): pass", "class B(abc.ABC): pass"
OTHER_BASE = "class Other:\n def __init__(self, a): pass\n"
NEW = "class B:\n def __new__(cls, {}): return object.__new__(cls)"


def without_constructor(bases=""):
    return TAKES_A.format(bases), f"class B{bases}: pass"


BREAKS = {
    "a lost constructor": (*without_constructor(), PASSES_A + "Mine()", "bad-call"),
    "that of a generic class": (*without_constructor("(typing.Generic[T])"), PASSES_A + "Mine()", "bad-call"),
    "one that is called by its class": (
        *without_constructor("(abc.ABC)"),
        "class Mine(lib.B):\n def __init__(self): lib.B.__init__(self, 1)\nMine()",
        "bad-call",
    ),
    "one of an error": (*without_constructor("(Exception)"), "lib.B(a=1)", "changed-type"),
    "a dataclass's": (*FIELDS, PASSES_A + "Mine()", "bad-call"),
    "one that is generated now": (TAKES_A.format(""), FIELDS[1], PASSES_A + "Mine()", "bad-call"),
    "a saved one": (
        *FIELDS,
        "original = lib.B.__init__\ndef mine(self): original(self, a=1)\nlib.B.__init__ = mine\nlib.B()",
        "bad-call",
    ),
    "`__new__`": (
        NEW.format("a"),
        NEW.format("a, b"),
        "class Mine(lib.B):\n def __new__(cls): return super().__new__(cls, 1)\nMine()",
        "bad-call",
    ),
    "`__post_init__` through `super`": (
        *POST_INIT,
        "@dataclass\nclass Mine(lib.B):\n def __post_init__(self): super().__post_init__()\nMine()",
        "missing-member",
    ),
    "a patch of it": (
        *POST_INIT,
        "def mine(self): self.a = 1\nlib.B.__post_init__ = mine\nassert lib.B().a",
        "dead-monkeypatch",
    ),
    "another special method": (
        "class B:\n def __enter__(self): pass",
        "class B: pass",
        "class Mine(lib.B):\n def go(self): super().__enter__()\nMine().go()",
        "missing-member",
    ),
    "a method that the metaclass has too": (*REGISTER, "lib.B().register(1)", "missing-member"),
    "the same in an heir": (*REGISTER, "class Mine(lib.B): pass\nMine().register(1)", "missing-member"),
}

HARMLESS = {
    "no arguments": (*without_constructor(), PASSES_A.replace("a=1", "") + "Mine()"),
    "a later base takes them": (
        *without_constructor(),
        OTHER_BASE + PASSES_A.replace("lib.B", "lib.B, Other") + "Mine()",
    ),
    "an heir's other base does": (
        *without_constructor(),
        OTHER_BASE + PASSES_A + "class Heir(Mine, Other): pass\nHeir()",
    ),
    "a dataclass that takes the same": (TAKES_A.format(""), FIELDS[0], PASSES_A + "Mine()"),
    "`__post_init__` is asked for": (
        *POST_INIT,
        "@dataclass\nclass Mine(lib.B):\n def __post_init__(self):\n"
        "  if hasattr(super(), '__post_init__'): super().__post_init__()\nMine()",
    ),
    "what decorators and metaclasses give": (
        *FIELDS,
        "class Mine(lib.B, abc.ABC): pass\nMine.__match_args__, Mine.mro(), Mine.register(int), lib.B.__subclasses__()",
    ),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_break_is_one_error(snippets, name):
    *sources, code = BREAKS[name]
    assert snippets(*sources) == (False, [f"error {code}"])


@pytest.mark.parametrize("name", HARMLESS)
def test_what_still_works_is_no_finding(snippets, name):
    assert snippets(*HARMLESS[name]) == (True, [])
