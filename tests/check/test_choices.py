"""Strings that a `Literal` has dropped. Each plugin is run on both releases."""

import pytest

LIB = """
from dataclasses import dataclass
from typing import Literal, get_args
Common = Literal["auto", "embed"]
Task = Literal[Common, {0}]
@dataclass
class Config:
    task: Task | None = {1}
    def verify(self): assert self.task in get_args(Task)
def start(size, task: "Task" = "auto"): Config(task).verify()
"""
OLD, NEW = LIB.format("'score'", "'score'"), LIB.format("'classify'", "'classify'")
PLUGIN = "import lib\nconfig = lib.Config()\n{}"


@pytest.mark.parametrize(
    "code",
    [
        "lib.start(1, 'score')",
        "lib.start(1, task='score')",
        "lib.Config(**{'task': 'score'}).verify()",
        "config.task = 'score'\nconfig.verify()",
        "assert config.task == 'score'",
        "assert config.task in ('score', 'never')",
    ],
)
def test_a_choice_is_gone(upgrade, code):
    assert upgrade(OLD, NEW, PLUGIN.format(code)) == (False, ["warning changed-type"])
    assert upgrade.findings[0]["suggestion"] == "choose from 'auto', 'classify', 'embed'"


@pytest.mark.parametrize(
    "code", ["lib.start(1, 'embed')", "assert config.task in ('score', 'classify')", "config.task == 'never'"]
)
def test_a_choice_that_is_left_or_was_never_there(upgrade, code):
    assert upgrade(OLD, NEW, PLUGIN.format(code)) == (True, [])


def test_an_annotation_that_allows_any_string_drops_nothing(upgrade):
    lib = "from typing import Literal\ndef start(task: Literal[{}] | str): pass"
    assert upgrade(lib.format("'score'"), lib.format("'embed'"), "import lib\nlib.start('score')") == (True, [])
