"""Code that cannot be loaded anyway has warnings, where other code has errors."""

import pytest

from tests.support.plugin_model import write_files

OLD, NEW = "def start(size): pass", "def start(size, rank): pass"
LEFT_OVER = "from lib import start, long_gone\ndef boot(): start(1)"


@pytest.mark.parametrize(
    "plugin",
    [
        {"ancient": LEFT_OVER},
        {
            "ancient/__init__": "",
            "ancient/config": "from lib import long_gone",
            "ancient/main": "import lib\nfrom .config import long_gone\ndef boot(): lib.start(1)",
        },
    ],
)
def test_a_file_that_neither_release_could_import_only_warns(upgrade, plugin):
    assert upgrade(OLD, NEW, plugin) == (True, ["warning bad-call"])
    assert "cannot be imported on either release" in upgrade.findings[0]["message"]


def test_it_is_an_error_again_once_another_file_names_it(upgrade, tmp_path):
    assert upgrade(OLD, NEW, {"for_a_fork": LEFT_OVER})[1] == ["warning bad-call"]
    write_files(tmp_path, {"plugin/main.py": "def register(): from .for_a_fork import boot"})
    assert upgrade(OLD, NEW, {})[1] == ["error bad-call"]


def test_a_file_that_one_release_can_import_is_not_abandoned(upgrade):
    assert upgrade(OLD, NEW + "\nlong_gone = 1", {"half_ported": LEFT_OVER})[1] == ["error bad-call"]


ENGINE = "class Engine:\n def __init__(self, config): self.config, self.steps = config, []\n def step(self): pass\n"
HEIR = "from lib import start\nfrom lib.engines import Engine\nclass Mine(Engine):\n def step(self): start(1)"


@pytest.mark.parametrize(("elsewhere", "severity"), [("", "warning"), (ENGINE, "error")])
def test_a_class_is_abandoned_if_its_base_did_not_just_move(upgrade, elsewhere, severity):
    old = {"__init__": OLD, "engines": ENGINE}
    new = {"__init__": NEW, "engines": "", "elsewhere": elsewhere}
    assert upgrade(old, new, HEIR) == (False, ["error missing-name", f"{severity} bad-call"])
