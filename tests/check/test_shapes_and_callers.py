"""Values of another shape, and functions that only guarded code calls. Each plugin is also run."""

import pytest

TOUCH = "class Block:\n size = 1\ndef touch(blocks: {}): {}"
GROUPED = TOUCH.format("tuple[list[Block], ...]", "[block.size for group in blocks for block in group]")
FLAT = TOUCH.format("list[Block]", "[block.size for block in blocks]")
PLAN = "import dataclasses\nclass Batch: pass\n@dataclasses.dataclass\nclass Plan:\n jobs: {}\n def count(self): {}\n"
LISTED = PLAN.format("list[int]", "len(self.jobs)") + "def plan() -> Plan: return Plan([1])"
BATCHED = PLAN.format("Batch", "vars(self.jobs)") + "def plan() -> Plan: return Plan(Batch())"
PAIR = (
    "from typing import NamedTuple\nclass Pair(NamedTuple):\n a: int\n b: int\n{}def make() -> Pair: return Pair(1, 2)"
)
LOSS = ("def old(): pass", "NEW = 1")
LEGACY = "import lib\nclass Mine:\n def {0}(self): lib.old()\n def start(self):\n  if {1}: self.{0}()\nMine().start()"
GROWN = ("def fit(a): pass", "def fit(a, b): pass")

BREAKS = {
    "a nested argument": (GROUPED, FLAT, "import lib\nlib.touch(([lib.Block()],))"),
    "the same by keyword": (GROUPED, FLAT, "import lib\nlib.touch(blocks=([lib.Block()],))"),
    "None, which is no longer taken": (
        "def f(a: int | None): pass",
        "def f(a: int): a + 1",
        "import lib\nlib.f(None)",
    ),
    "a field's new value": (LISTED, BATCHED, "import lib\nplan = lib.plan()\nplan.jobs = [2]\nplan.count()"),
    "a loop over a field": (LISTED, BATCHED, "import lib\nfor job in lib.plan().jobs: pass"),
    "a comprehension over it": (LISTED, BATCHED, "import lib\n[job for job in lib.plan().jobs]"),
    "an item of it": (LISTED, BATCHED, "import lib\nlib.plan().jobs[0]"),
    "its length": (LISTED, BATCHED, "import lib\nlen(lib.plan().jobs)"),
    "a longer named tuple": (PAIR.format(""), PAIR.format(" c: int = 0\n"), "import lib\na, b = lib.make()"),
}
HARMLESS = {
    "another collection": (
        FLAT,
        FLAT.replace("list[Block]", "tuple[Block, ...]"),
        "import lib\nlib.touch([lib.Block()])",
    ),
    "an old mismatch": ("def f(a: list[int]): pass", "def f(a: list[str]): pass", "import lib\nlib.f('x')"),
    "a named tuple's field": (PAIR.format(""), PAIR.format(" c: int = 0\n"), "import lib\nlib.make().a"),
    "a private method of guarded callers": (*LOSS, LEGACY.format("_legacy", "not hasattr(lib, 'NEW')")),
    "a function by way of another": (
        *LOSS,
        "import lib\ndef inner(): lib.old()\ndef outer(): inner()\nif not hasattr(lib, 'NEW'): outer()",
    ),
    "a test of the signature": (
        *GROWN,
        "import inspect, lib\nif 'b' not in inspect.signature(lib.fit).parameters: lib.fit(1)",
    ),
    "a test by getfullargspec": (
        *GROWN,
        "import inspect, lib\nnames = inspect.getfullargspec(lib.fit).args\nif len(names) == 1: lib.fit(1)",
    ),
}


@pytest.mark.parametrize("case", BREAKS)
def test_a_value_of_the_old_shape_is_one_error(upgrade, case):
    assert upgrade(*BREAKS[case]) == (False, ["error changed-type"])


@pytest.mark.parametrize("case", HARMLESS)
def test_what_still_works_is_no_finding(upgrade, case):
    assert upgrade(*HARMLESS[case]) == (True, [])


@pytest.mark.parametrize(
    "plugin",
    [
        LEGACY.format("_legacy", "not hasattr(lib, 'NEW')") + "\nMine()._legacy()",
        LEGACY.format("_legacy", "not hasattr(lib, 'NEW')") + "\ngetattr(Mine(), '_legacy')()",
        LEGACY.format("_legacy", "hasattr(lib, 'NEW')"),
    ],
)
def test_one_caller_that_runs_is_enough(upgrade, plugin):
    assert upgrade(*LOSS, plugin) == (False, ["error missing-name"])


def test_a_field_that_is_now_only_an_argument_is_lost(upgrade):
    job = "from dataclasses import InitVar, dataclass\n@dataclass\nclass Job:\n size: {}"
    releases = job.format("int"), job.format("InitVar[int]")
    assert upgrade(*releases, "import lib\nlib.Job(size=1)") == (True, [])
    assert upgrade(*releases, "import lib\nlib.Job(size=1).size") == (False, ["error missing-member"])


def test_a_public_method_may_have_other_callers(upgrade):
    assert upgrade(*LOSS, LEGACY.format("legacy", "not hasattr(lib, 'NEW')")) == (True, ["warning missing-name"])


def test_a_test_of_the_signature_that_holds_guards_nothing(upgrade):
    plugin = "import inspect, lib\nif 'a' in inspect.signature(lib.fit).parameters: lib.fit(1)"
    assert upgrade(*GROWN, plugin) == (False, ["error bad-call"])
