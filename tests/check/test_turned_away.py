"""Plugins that shut a new release out: by raising for it, or by taking it for no upstream at all."""

import pytest

OLD = "__version__ = '1.0'\ndef start(size): pass\ndef stop(): pass"
NEW = "__version__ = '3.0'\ndef start(size, rank): pass\ndef stop(): pass"
CALLER = "import lib\nlib.start(1)"
CHOICE = (
    "import lib\nif lib.__version__ == '0.1': from . import ancient\n"
    "elif lib.__version__ in ('1.0', '2.0'): from . import current\nelse: {}"
)


@pytest.mark.parametrize(
    ("otherwise", "outcome"),
    [("raise RuntimeError('unsupported')", (False, ["warning bad-call"])), ("pass", (True, []))],
)
def test_the_module_that_the_old_release_got_is_checked_if_the_new_gets_none(upgrade, otherwise, outcome):
    plugin = {"__init__": CHOICE.format(otherwise), "ancient": CALLER, "current": CALLER}
    assert upgrade(OLD, NEW, plugin) == outcome
    assert all(finding["file"].endswith("current.py") for finding in upgrade.findings)


def test_a_release_that_has_its_own_branch_is_not_turned_away(upgrade):
    plugin = "import lib\nif lib.__version__ == '1.0': lib.start(1)\nelif lib.__version__ == '3.0': pass\nelse: raise OSError"
    assert upgrade(OLD, NEW, plugin) == (True, [])


WITHOUT_STOP = "def start(size): pass\ndef halt(force): pass"
OPTIONAL = "try:\n from lib import {}\n AVAILABLE = True\nexcept ImportError:\n {}\nassert AVAILABLE"


@pytest.mark.parametrize("handler", ["AVAILABLE = False", "from another_engine import start, stop"])
def test_one_lost_import_that_switches_off_the_others_is_a_warning(upgrade, handler):
    plugin = OPTIONAL.format("start, stop", handler)
    assert upgrade(OLD, WITHOUT_STOP, plugin) == (False, ["warning missing-name"])
    assert "gives up its other imports" in upgrade.findings[0]["message"]


@pytest.mark.parametrize(
    "plugin",
    [
        OPTIONAL.format("start, stop", "from lib import halt, start\n AVAILABLE = True"),
        OPTIONAL.format("stop", "stop = None\n AVAILABLE = True"),
    ],
)
def test_a_try_that_is_about_the_lost_name_is_no_finding(upgrade, plugin):
    assert upgrade(OLD, WITHOUT_STOP, plugin) == (True, [])


def test_a_break_behind_a_move_is_seen_in_a_module_that_is_shut_out(upgrade):
    base = "class Builder:\n def build(self, size{}):\n  return [self, size, size * 2, 'one of many words']\n"
    old = {"__init__": OLD, "profiling": base.format("")}
    new = {"__init__": NEW, "building": base.format(", options")}
    current = "from lib.profiling import Builder\nclass Mine(Builder):\n def build(self, size): pass"
    plugin = {"__init__": CHOICE.format("raise OSError"), "ancient": "", "current": current}
    assert upgrade(old, new, plugin) == (False, ["warning missing-module", "warning stale-override"])


@pytest.mark.parametrize(("decorator", "severity"), [("version_range", "warning"), ("conversion", "error")])
def test_a_decorator_that_is_about_versions_is_a_test_that_cannot_be_decided(upgrade, decorator, severity):
    plugin = f"import lib\ndef {decorator}(wanted): return lambda f: f\n@{decorator}('<2')\ndef apply():\n def run(): lib.start(1)"
    assert upgrade(OLD, NEW, plugin) == (True, [f"{severity} bad-call"])
