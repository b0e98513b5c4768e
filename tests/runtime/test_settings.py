"""Lost flags, variables and fields, with tables of fates that are written here."""

import argparse
import dataclasses
import enum
import json
import pickle

import pydantic
import pytest

from patchkit import hook
from patchkit.runtime.settings import fields, flags
from patchkit.runtime.settings.fates import LostSettingError, SettingFate


def same(value, given):
    return value


FLAGS = {
    "--quiet": SettingFate("2.0 lost it.", sets={"verbose": lambda value, given: not value}, takes="nothing"),
    "--depth": SettingFate("2.0 lost it.", sets={"limits.depth": same}),
    "--sizes": SettingFate("2.0 lost it.", sets={"limits.sizes": same}, takes="several"),
    "--speed": SettingFate("2.0 lost it.", sets={"mode": lambda value, given: {"high": "fast"}[value]}),
    "--mode=quick": SettingFate("2.0 lost it.", sets={"mode": lambda value, given: "fast"}),
    "--swap": SettingFate("2.0 lost it.", is_dropped=True),
    "--bias": SettingFate("2.0 lost it.", harmless_if=lambda value, given: not value, takes="nothing"),
    "--far": SettingFate("2.0 lost it.", sets={"elsewhere": same}),
    "--verb": SettingFate("2.0 lost it."),
}
DEFAULTS = {"name": None, "verbose": True, "limits": None, "mode": "safe"}


@pytest.fixture(autouse=True)
def fresh_warnings(monkeypatch):
    monkeypatch.setattr(hook, "_warned", set())


def parser(served=True):
    made = argparse.ArgumentParser(prog="lib")
    made.add_argument("name", nargs="?")
    made.add_argument("--verbose", action=argparse.BooleanOptionalAction, default=True)
    made.add_argument("--limits", type=json.loads)
    made.add_argument("--mode", choices=["safe", "fast", "slow"], default="safe")
    if served:
        flags.serve(made, FLAGS, {"--verbose": flags.Form("yes|no", lambda text: text == "yes")})
    return made


@pytest.mark.parametrize("line", ["", "x --mode fast --limits {}", "--verb x", "--no-verbose", "-- --quiet"])
def test_a_current_command_line_is_left_alone(line, capsys):
    assert parser().parse_args(line.split()) == parser(served=False).parse_args(line.split())
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("--quiet x", {"verbose": False, "name": "x"}),
        ("--quiet False", {}),
        ("--no-quiet", {}),
        ("--depth -1 x", {"limits": {"depth": -1}, "name": "x"}),
        ("--depth=1 --depth=2 x", {"limits": {"depth": 2}, "name": "x"}),
        ('--sizes 1 2 --limits {"depth":3}', {"limits": {"depth": 3, "sizes": [1, 2]}}),
        ('--depth 1 --limits {"depth":3}', {"limits": {"depth": 3}}),
        ("--speed high", {"mode": "fast"}),
        ("--speed high --mode slow", {"mode": "slow"}),
        ("--mode quick", {"mode": "fast"}),
        ("--verbose=no", {"verbose": False}),
        ("--no-bias --swap 4", {}),
    ],
)
def test_an_old_command_line_works(line, changed):
    with pytest.raises(SystemExit):
        parser(served=False).parse_args(line.split())
    assert vars(parser().parse_args(line.split())) == DEFAULTS | changed


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--bias", "cannot honour --bias=True: 2.0 lost it."),
        ("--speed low", "cannot honour --speed='low': 2.0 lost it.\n  cause: this value has no successor"),
        ("--far 1", "cannot honour --far=1: 2.0 lost it.\n  cause: there is no elsewhere here"),
        ("--depth", "argument --depth: expected a value. 2.0 lost it."),
    ],
)
def test_a_flag_is_refused_by_name(line, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        parser().parse_args(line.split())
    assert capsys.readouterr().err.endswith(f"{message}\n")


def test_a_flag_without_effect_is_named(capsys):
    parser().parse_args(["--swap", "4", "--speed", "high", "--mode", "slow"])
    assert parser().parse_known_args(["--depth=1"])[1] == ["--depth=1"]

    assert capsys.readouterr().err.splitlines() == [
        "patchkit: warning: --swap has no effect here: 2.0 lost it.",
        "patchkit: warning: --speed gives way to mode, which is set too: 2.0 lost it.",
        "patchkit: warning: --depth is left to the program: 2.0 lost it.",
    ]


FIELDS = {
    "oldest": SettingFate("1.0 lost it.", sets={"old": same}),
    "old": SettingFate("2.0 lost it.", sets={"new": same}),
    "other": SettingFate("2.0 lost it.", sets={"new": same}),
}


@pydantic.dataclasses.dataclass(config={"extra": "forbid"})
class Options:
    first: int = 0
    new: int = pydantic.Field(default=0)

    @pydantic.model_validator(mode="before")
    @classmethod
    def translate(cls, data):
        return fields.translated(cls, data, FIELDS)


def test_a_field_is_translated_in_keywords_dictionaries_and_json():
    adapter, given = pydantic.TypeAdapter(Options), {"oldest": 2}

    assert dataclasses.astuple(Options(1, old=2)) == (1, 2)
    assert adapter.validate_python(given) == adapter.validate_json('{"old": 2}') == Options(new=2)
    assert given == {"oldest": 2}
    assert (Options(old=2, new=3).new, Options(old=2, new=0).new, Options(old=None).new) == (3, 2, 0)


def test_a_subclass_keeps_a_field_of_its_own():
    @pydantic.dataclasses.dataclass
    class Own(Options):
        old: int = 0

    assert dataclasses.astuple(Own(old=2)) == (0, 0, 2)


def test_two_old_fields_must_agree():
    with pytest.raises(pydantic.ValidationError, match=r"other=2: 2.0 lost it.\n  cause: old contradicts it"):
        Options(old=1, other=2)


class Mode(enum.Enum):
    FAST = "fast"
    SAFE = "safe"


ASSIGNED = {
    "oldest": SettingFate("1.0 lost it.", sets={"old": same}),
    "old": SettingFate("2.0 lost it.", sets={"mode": same}),
    "depth": SettingFate("2.0 lost it.", sets={"limits.depth": same}),
    "swap": SettingFate("2.0 lost it.", is_dropped=True),
    "best": SettingFate("2.0 lost it.", harmless_if=lambda value, given: value <= given["count"]),
}


@pydantic.dataclasses.dataclass(config={"extra": "forbid"})
class Config:
    count: int = 2
    mode: Mode | None = None
    limits: dict | None = None
    __lost_fields__ = fields.LostFields(lambda: ASSIGNED)


class Request(pydantic.BaseModel, extra="allow"):
    count: int = 2
    mode: Mode | None = None
    limits: dict | None = None
    __lost_fields__ = fields.LostFields(lambda: ASSIGNED)


def assign(instance, **values):
    """From a module of the program's, since those of the class's own package are left alone."""
    exec("for name in values: setattr(instance, name, values[name])", {"__name__": "program", **locals()})
    return instance


@pytest.mark.parametrize("cls", [Config, Request])
def test_assigning_a_lost_field_does_what_passing_it_does(cls, capsys):
    made = assign(cls(mode="safe", limits={"width": 1}), swap=1, best=2, oldest="fast", depth=3)

    assert (made.mode, made.limits, made.swap) == (Mode.FAST, {"width": 1, "depth": 3}, 1)
    assert "swap has no effect here: 2.0 lost it." in capsys.readouterr().err
    assert pickle.loads(pickle.dumps(made)) == made
    assert not hasattr(cls, "old") and not hasattr(cls(), "old")


@pytest.mark.parametrize("cls", [Config, Request])
@pytest.mark.parametrize(("name", "value"), [("best", 3), ("old", "no mode")])
def test_an_assignment_that_cannot_be_honoured_is_refused_by_name(cls, name, value):
    instance = cls()

    with pytest.raises(LostSettingError, match=f"cannot honour {name}={value!r}: 2.0 lost it."):
        assign(instance, **{name: value})
    assert instance == cls()


def test_a_subclass_assigns_a_field_of_its_own():
    class Own(Request):
        best: int = 0

    assert assign(Own(best=7), best=9).model_dump()["best"] == 9


def test_a_refusal_can_cross_processes():
    error = LostSettingError("old", 1, FIELDS["old"])
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


VARIABLES = """
import dataclasses, os
from patchkit.runtime.settings import variables
from patchkit.runtime.settings.fates import SettingFate

@dataclasses.dataclass
class Options:
    size: int = 1

options = Options()
variables.rename("lib", {"LIB_OLD": SettingFate("2.0 lost it.", sets={"LIB_NEW": lambda value, given: value})})
fates = {"LIB_SIZE": SettingFate("2.0 lost it.", sets={"size": lambda value, given: value}), "LIB_GONE": SettingFate("2.0 lost it.")}
variables.apply("lib", options, fates)
print(options.size, os.environ.get("LIB_NEW"))
"""


def test_a_variable_is_translated_or_refused(upstream):
    upstream.write("lib/__init__.py", "REPORTED = ['LIB_GONE']")

    assert upstream.output(VARIABLES, env={"LIB_GONE": ""}) == "1 None"
    assert upstream.output(VARIABLES, env={"LIB_SIZE": "5", "LIB_OLD": "a"}) == "5 a"
    assert upstream.output(VARIABLES, env={"LIB_OLD": "a", "LIB_NEW": "b"}) == "1 b"
    assert "cannot honour LIB_GONE=1: 2.0 lost it." in upstream.failure(VARIABLES, env={"LIB_GONE": "1"})


def test_a_variable_that_is_still_read_is_left_alone(upstream):
    upstream.write("lib/deep/reader.py", "import os\nos.getenv('LIB_GONE')")
    upstream.write("chip/sizes.py", 'import os\nos.getenv("LIB_SIZE")')
    upstream.write("chip-1.0.dist-info/METADATA", "Name: chip\nVersion: 1.0\n")
    upstream.write("chip-1.0.dist-info/entry_points.txt", "[lib.platform_plugins]\nchip = chip.main:register\n")

    assert upstream.output(VARIABLES, env={"LIB_GONE": "1", "LIB_SIZE": "5"}) == "1 None"
