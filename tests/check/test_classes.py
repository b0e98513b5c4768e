"""Classes of the plugin's that upstream calls or builds. Each plugin is also run, on both releases."""

import pytest

from tests.check.test_histories import PIPE, QUEUE, SUBCLASS

pytestmark = pytest.mark.usefixtures("arguments_are_unknown")

DRIVER = "class Pipe:\n def step(self, x{}): pass\nclass Pump:\n def run(self, pipe): pipe.step(1{})\n"
DRIVERS = (DRIVER.format("", ""), DRIVER.format(", y", ", 2"))
OLD_STEP = SUBCLASS.format("Pipe") + "def step(self, x): pass\n"
CREW = """
class Hand:
    def rest(self): pass
class Sailor(Hand):
    def haul(self, rope{}): pass
    {}
class Ship:
    def __init__(self, hand): self.hand = hand
    def order(self, name, args=()): return getattr(self.hand, name)(*args)
    def sail(self):
        self.order("rest")
        self.order("haul", args=(1,{}))
        {}
"""
OLD_CREW = CREW.format("", "", "", "")
HAND = SUBCLASS.format("Hand") + "def haul(self, rope): pass\nlib.Ship(Mine()).sail()"
STORE = """
from typing import Protocol
class Store(Protocol):
    def put(self, key): ...
    def drop(self, key): ...
    def get(self, key{}): ...
def look(store): store.get(1{})
"""
STORES = (STORE.format("", ""), STORE.format(", fresh=False", ", fresh=True"))
REGISTERED = """
class Op:
    heir = None
    def __new__(cls, *args, **kwargs): return object.__new__(Op.heir or cls)
    def __init__(self, size{}): pass
def build(): return Op(1{})
"""
OPS = (REGISTERED.format("", ""), REGISTERED.format(", fast=False", ", fast=True"))
OWN_OP = SUBCLASS.format("Op") + "def __init__(self, size): pass\n"
LINK = "class Link:\n def __init__(self, host{}): pass\ndef open_with(cls): return cls('h'{})"
SPEC = "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass Spec:\n size: int = None\n"
FILLED_SPEC = SPEC + " def __post_init__(self): object.__setattr__(self, 'size', 1)\ndef use(spec): spec.size + 1"
TIMER = "class A:\n def warm(self) -> {}: ...\ndef go(a): a.warm(){}"
SCOPE = "import contextlib\n@contextlib.contextmanager\ndef scope(a{}): yield\n"

BREAKS = {
    "a call from a class that the plugin leaves alone": (
        *DRIVERS,
        OLD_STEP + "lib.Pump().run(Mine())",
        "error stale-override",
    ),
    "a call from a method that the plugin only extends": (
        *DRIVERS,
        OLD_STEP + "class P(lib.Pump):\n def run(self, pipe): super().run(pipe)\nP().run(Mine())",
        "error stale-override",
    ),
    "a patched class that the plugin also has a sibling of": (
        "class Motor: pass\n" + PIPE.format("", "").replace("Pipe:", "Pipe(Motor):"),
        "class Motor: pass\n" + PIPE.format(", y=0", ", y=2").replace("Pipe:", "Pipe(Motor):"),
        "import lib\ndef step(self, x): pass\nlib.Pipe.step = step\n"
        "class P(lib.Motor):\n def run(self): lib.Pipe().run()\nP().run()",
        "error stale-override",
    ),
    "an old optional parameter that is now always passed": (
        PIPE.format(", y=0", ""),
        PIPE.format(", y=0", ", y=2"),
        OLD_STEP + "Mine().run()",
        "error stale-override",
    ),
    "a renamed parameter that is passed by name": (
        PIPE.format(", y", ", y=2"),
        PIPE.format(", z", ", z=2"),
        SUBCLASS.format("Pipe") + "def step(self, x, y): pass\nMine().run()",
        "error stale-override",
    ),
    "a method that only a sibling declares": (
        OLD_CREW,
        CREW.format(", knot=0", "", " 2", ""),
        HAND,
        "error stale-override",
    ),
    "a method that only a sibling has gained": (
        OLD_CREW,
        CREW.format("", "def climb(self): pass", "", "self.order('climb')"),
        HAND,
        "warning new-abstract-method",
    ),
    "a protocol that is followed and not inherited": (
        *STORES,
        "import lib\nclass Mine:\n def put(self, key): pass\n def get(self, key): pass\nlib.look(Mine())",
        "error stale-override",
    ),
    "a constructor that a call of its base leads to": (
        *OPS,
        OWN_OP + "lib.Op.heir = Mine\nlib.build()",
        "error stale-override",
    ),
    "a constructor's parameter that became required": (
        LINK.format(", port=0", ""),
        LINK.format(", port", ", 1"),
        SUBCLASS.format("Link") + "def __init__(self, host): pass\nlib.open_with(Mine)",
        "error stale-override",
    ),
    "a constructor behind a variable that has a class's name": (
        LINK.format("", "").replace("cls", "Link"),
        LINK.format(", port=0", ", port=1").replace("cls", "Link"),
        SUBCLASS.format("Link") + "def __init__(self, host): pass\nlib.open_with(Mine)",
        "error stale-override",
    ),
    "a constructor behind a class's field": (
        LINK.format("", "").replace(" cls(", " Link.chosen("),
        LINK.format(", port=0", ", port=1").replace(" cls(", " Link.chosen("),
        SUBCLASS.format("Link") + "def __init__(self, host): pass\nlib.Link.chosen = Mine\nlib.open_with(0)",
        "error stale-override",
    ),
    "a monkeypatch that is a context manager": (
        SCOPE.format("") + "def go(): scope(1)",
        SCOPE.format(", b=0") + "def go(): scope(1, b=2)",
        "import lib\n" + SCOPE.format("") + "lib.scope = scope\nlib.go()",
        "error stale-override",
    ),
    "a __post_init__ that hides a new one": (
        SPEC + "def use(spec): pass",
        FILLED_SPEC,
        SUBCLASS.format("Spec") + "def __post_init__(self): pass\nlib.use(Mine())",
        "error missing-initialisation",
    ),
    "an attribute that is read in a loop": (
        QUEUE.format("", "0"),
        QUEUE.format("  self.clock = 0\n", "0").replace("return 0", "\n  for _ in 'a': self.clock"),
        SUBCLASS.format("Queue") + "def __init__(self): self.items = []\nMine().pop()",
        "error missing-initialisation",
    ),
    "an attribute of a private method that the plugin calls": (
        QUEUE.format("", "0").replace("pop", "_pop"),
        QUEUE.format("  self.clock = 0\n", "self.clock").replace("pop", "_pop"),
        SUBCLASS.format("Queue") + "def __init__(self): pass\n def pop(self): self._pop()\nMine().pop()",
        "error missing-initialisation",
    ),
    "an override that returns nothing": (
        TIMER.format("None", ""),
        TIMER.format("float", " + 1"),
        SUBCLASS.format("A") + "def warm(self): pass\nlib.go(Mine())",
        "error changed-type",
    ),
    "a dropped hook that did something": (
        "class A:\n def start(self): pass\ndef go(a): a.start()",
        "class A: pass\ndef go(a): pass",
        SUBCLASS.format("A") + "def start(self): self.on = True\nmine = Mine()\nlib.go(mine)\nmine.on",
        "error dead-override",
    ),
}


@pytest.mark.parametrize("case", BREAKS)
def test_a_real_break_is_one_finding(upgrade, case):
    *sources, finding = BREAKS[case]
    assert upgrade(*sources) == (False, [finding])


RELAY = "class Pipe:\n def step(self, x{}): pass\n def _go(self): self.step(1{})\n def run(self): self._go()"
SIBLINGS = "class Motor: pass\n" + DRIVER.replace("Pump:", "Pump(Motor):")
HOOK = "class A:\n def width(self): return 8\ndef go(a): a.width()"
SWITCHED = (
    "class Queue:\n def __init__(self):\n  self.timed = False\n  self.clock = 0\n"
    " def _tick(self): return self.clock\n def pop(self):\n  if self.timed: self._tick()"
)

DOUBTFUL = {
    "a caller that the plugin's heir replaces": (
        *DRIVERS,
        OLD_STEP + "class P(lib.Pump):\n def run(self, pipe): pipe.step(1)\nP().run(Mine())",
        "stale-override",
    ),
    "a caller that the plugin's sibling replaces": (
        SIBLINGS.format("", ""),
        SIBLINGS.format(", y", ", 2"),
        OLD_STEP + "class P(lib.Motor):\n def run(self, pipe): pipe.step(1)\nP().run(Mine())",
        "stale-override",
    ),
    "a private caller whose own caller is replaced": (
        RELAY.format("", ""),
        RELAY.format(", y", ", 2"),
        OLD_STEP + " def run(self): self.step(1)\nMine().run()",
        "stale-override",
    ),
    "a namesake that only hands its arguments on": (
        PIPE.format("", ""),
        PIPE.format(", y=0", "") + "\nclass Shell:\n def step(self, *args): self.inner.step(*args)",
        OLD_STEP + "Mine().run()",
        "stale-override",
    ),
    "an override that only raises": (
        *DRIVERS,
        SUBCLASS.format("Pipe") + "def step(self, x): raise NotImplementedError",
        "stale-override",
    ),
    "a dropped question": (
        HOOK,
        "class A: pass\ndef go(a): pass",
        SUBCLASS.format("A") + "def width(self): return 1\nlib.go(Mine())",
        "dead-override",
    ),
    "an attribute behind a switch that the plugin turns off": (
        "class Queue:\n def __init__(self): pass\n def pop(self): pass",
        SWITCHED,
        SUBCLASS.format("Queue") + "def __init__(self): self.timed = False\nMine().pop()",
        "missing-initialisation",
    ),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_what_no_call_comes_to_is_a_warning(upgrade, case):
    *sources, code = DOUBTFUL[case]
    assert upgrade(*sources) == (True, [f"warning {code}"])


HARMLESS = {
    "a renamed parameter that is passed by position": (
        PIPE.format(", y", ", 2"),
        PIPE.format(", z", ", 2"),
        SUBCLASS.format("Pipe") + "def step(self, x, y): pass\nMine().run()",
    ),
    "an old optional parameter that was always passed": (
        PIPE.format(", y=0", ", y=2"),
        PIPE.format(", y=0", ", y=3"),
        OLD_STEP,
    ),
    "a sibling's new parameter that nothing passes": (OLD_CREW, CREW.format(", knot=0", "", "", ""), HAND),
    "a sibling's new method that nothing sends": (OLD_CREW, CREW.format("", "def climb(self): pass", "", ""), HAND),
    "one method that is named as a protocol's": (*STORES, "import lib\nclass Mine:\n def get(self, key): pass"),
    "a constructor's new keyword that only another library is passed": (
        LINK.format("", ""),
        LINK.format(", base=0", "") + "\nimport builtins\nbuiltins.int('1', base=2)",
        SUBCLASS.format("Link") + "def __init__(self, host): pass\nlib.open_with(Mine)",
    ),
    "a class that the plugin builds itself": (*OPS, OWN_OP + "Mine(1), lib.build()"),
    "a __post_init__ that calls its base's": (
        SPEC + " def __post_init__(self): pass\ndef use(spec): pass",
        FILLED_SPEC,
        SUBCLASS.format("Spec") + "def __post_init__(self): super().__post_init__()\nlib.use(Mine())",
    ),
    "a result that may still be None": (
        TIMER.format("None", ""),
        TIMER.format("float | None", ""),
        SUBCLASS.format("A") + "def warm(self): pass\nlib.go(Mine())",
    ),
    "a name that the plugin adds for the new release": (
        "__version__ = '1'",
        "__version__ = '2'",
        "import lib\nif lib.__version__ >= '2':\n lib.Extra = int",
    ),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_what_still_works_is_no_finding(upgrade, case):
    assert upgrade(*HARMLESS[case]) == (True, [])


def test_a_bad_call_names_the_constructor_that_a_class_inherits(upgrade):
    lib = "class Base:\n def __init__(self, size{}): pass\nclass Pool(Base): pass"
    assert upgrade(lib.format(""), lib.format(", rank"), "import lib\nlib.Pool(1)") == (False, ["error bad-call"])
    assert upgrade.findings[0]["message"].endswith("Its constructor is lib:Base.__init__.")
