"""Handlers that upstream's errors have come to pass by. Each plugin is run on both releases."""

import pytest

LIB = "class LibError(Exception): pass\nclass BadRequest({}): pass\ndef validate(): raise BadRequest"
OLD, NEW = LIB.format("ValueError"), LIB.format("LibError")
PLUGIN = "import lib\ntry:\n    {}\nexcept {}:\n    pass"


@pytest.mark.parametrize("caught", ["ValueError", "(KeyError, ValueError)"])
def test_an_error_loses_its_built_in_base(upgrade, caught):
    assert upgrade(OLD, NEW, PLUGIN.format("lib.validate()", caught)) == (False, ["warning changed-type"])
    assert upgrade.findings[0]["target"] == "lib:BadRequest"


@pytest.mark.parametrize(
    ("call", "caught"),
    [
        ("lib.validate()", "(ValueError, lib.BadRequest)"),
        ("lib.validate()", "(ValueError, lib.LibError)"),
        ("lib.validate()", "(ValueError, Exception)"),
        ("int('a')", "ValueError"),
    ],
)
def test_a_handler_that_still_serves_is_left_alone(upgrade, call, caught):
    assert upgrade(OLD, NEW, PLUGIN.format(call, caught)) == (True, [])


def test_the_base_may_move_further_up(upgrade):
    new = NEW.replace("LibError(Exception)", "LibError(ValueError)")
    assert upgrade(OLD, new, PLUGIN.format("lib.validate()", "ValueError")) == (True, [])


@pytest.mark.parametrize(
    ("base", "runs", "findings"), [("RuntimeError", False, ["warning changed-type"]), ("UnicodeError", True, [])]
)
def test_an_error_gets_another_built_in_base(upgrade, base, runs, findings):
    assert upgrade(OLD, LIB.format(base), PLUGIN.format("lib.validate()", "ValueError")) == (runs, findings)
