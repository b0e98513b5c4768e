"""Dataclasses, structs and pydantic models, and the plugin's heirs of them. Each plugin is run on both releases."""

import pytest

LIBRARIES = ("msgspec", "pydantic")
DATACLASS = "@dataclass\nclass C:\n a: int"
SLOTS = "@dataclass(slots=True)\nclass C:\n a: int"
STRUCT = "class C(msgspec.Struct):\n a: int"
MODEL = "class C(pydantic.BaseModel):\n a: int"
NEEDED, OPTIONAL = "\n b: int", "\n b: int = 0"
HEIR = "class Mine(lib.C):\n {}\nMine(a=1, z=1)"
MARKS = "lib.C(a=1).mine = 1"

BREAKS = {
    "a struct's heir lacks a field": (STRUCT, STRUCT + NEEDED, HEIR.format("z: int = 0"), "bad-call"),
    "a model's heir does": (MODEL, MODEL + NEEDED, HEIR.format("z: int = 0"), "bad-call"),
    "an heir is given a lost one": (STRUCT + OPTIONAL, STRUCT, "class Mine(lib.C): pass\nMine(1, b=2)", "bad-call"),
    "an heir's field follows a default": (STRUCT, STRUCT + OPTIONAL, "class Mine(lib.C): z: int", "changed-type"),
    "`replace` of a struct": (DATACLASS, STRUCT, "dataclasses.replace(lib.C(1), a=2)", "changed-type"),
    "`asdict` of a plain class": (
        DATACLASS,
        "class C:\n def __init__(self, a): pass",
        "dataclasses.asdict(lib.C(1))",
        "changed-type",
    ),
    "`fields` of a model": (DATACLASS, MODEL, "from dataclasses import fields\nfields(lib.C)", "changed-type"),
    "a struct's own `replace`": (STRUCT + OPTIONAL, STRUCT, "msgspec.structs.replace(lib.C(1), b=2)", "missing-member"),
    "`vars` of slots": (DATACLASS, SLOTS, "vars(lib.C(1))", "changed-type"),
    "a struct's `__dict__`": (DATACLASS, STRUCT, "lib.C(1).__dict__.copy()", "changed-type"),
    "a mark on slots": (DATACLASS, SLOTS, MARKS, "missing-member"),
    "on written slots": ("class C: pass", "class C: __slots__ = ()", "lib.C().mine = 1", "missing-member"),
    "on a struct": (DATACLASS, STRUCT, MARKS, "missing-member"),
    "on a model": (DATACLASS, MODEL, MARKS, "missing-member"),
    "a struct's lost field is set": (STRUCT + OPTIONAL, STRUCT, "lib.C(1).b = 1", "missing-member"),
}

HARMLESS = {
    "a struct's heir has a default": (STRUCT, STRUCT + NEEDED, HEIR.format("b: int = 0\n z: int = 0")),
    "a model's heir has": (MODEL, MODEL + NEEDED, HEIR.format("b: int = 0\n z: int = 0")),
    "an heir takes keywords only": (STRUCT, STRUCT + OPTIONAL, "class Mine(lib.C, kw_only=True): z: int"),
    "an heir allows more": (
        MODEL + OPTIONAL,
        MODEL,
        "class Mine(lib.C): model_config = pydantic.ConfigDict(extra='allow')\nMine(a=1, b=1)",
    ),
    "by a dictionary": (
        MODEL + OPTIONAL,
        MODEL,
        "class Mine(lib.C): model_config = {'extra': 'allow'}\nMine(a=1, b=1)",
    ),
    "by an inner class": (
        MODEL + OPTIONAL,
        MODEL,
        "class Mine(lib.C):\n class Config: extra = 'allow'\nMine(a=1, b=1)",
    ),
    "an heir fills the field in": (
        MODEL,
        MODEL + NEEDED,
        HEIR.format("@pydantic.model_validator(mode='before')\n def fill(cls, given): return given | {'b': 0}"),
    ),
    "a mark on slots over a plain base": (DATACLASS, "class B: pass\n" + SLOTS.replace("C:", "C(B):"), MARKS),
    "on a struct with a dictionary": (DATACLASS, STRUCT.replace("Struct", "Struct, dict=True"), MARKS),
    "a private one on a model": (DATACLASS, MODEL, MARKS.replace("mine", "_mine")),
    "one on what may be an heir": (DATACLASS, SLOTS, "class Mine(lib.C): pass\ndef f(c: lib.C): c.x = 1\nf(Mine(1))"),
    "`vars` of a model": (DATACLASS, MODEL, "vars(lib.C(a=1))"),
    "that of the class": (DATACLASS, SLOTS, "vars(lib.C)"),
    "a dictionary that is asked for": (DATACLASS, SLOTS, "c = lib.C(1)\nif hasattr(c, '__dict__'): vars(c)"),
    "a decorator that may make a dataclass": (
        DATACLASS,
        "def record(cls): return dataclass(cls)\n@record\nclass C: a: int",
        "dataclasses.asdict(lib.C(1))",
    ),
    "another `fields`": (DATACLASS, STRUCT, "def fields(cls): pass\nfields(lib.C)"),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_break_is_one_error(snippets, name):
    *sources, code = BREAKS[name]
    assert snippets(*sources, libraries=LIBRARIES) == (False, [f"error {code}"])


@pytest.mark.parametrize("name", HARMLESS)
def test_what_still_works_is_no_finding(snippets, name):
    assert snippets(*HARMLESS[name], libraries=LIBRARIES) == (True, [])
