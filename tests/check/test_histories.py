"""Changes that break a plugin, and changes that do not. Each plugin is also run, on both releases."""

import pytest

from tests.support.plugin_model import write_files

pytestmark = pytest.mark.usefixtures("arguments_are_unknown")

QUEUE = "class Queue:\n def __init__(self):\n  self.items = []\n{} def pop(self): return {}\n"
TIMED = (QUEUE.format("", "self.items"), QUEUE.format("  self.clock = 0\n", "self.clock"))
WRAPPED = "class Stack: pass\ndef Queue(): return Stack()"
SINK = "class Sink:\n def __init__(self, path{}): pass\ndef open_with(cls): return cls(path='p'{})"
PIPE = "class Pipe:\n def step(self, x{}): pass\n def run(self): self.step(1{})"
OPERATORS = "import types\nops = types.SimpleNamespace()\ndef register(op_name): setattr(ops, op_name, abs)\n"
POOL = "class Pool:\n def {}\ndef pools() -> list[Pool]: return [Pool()]"
JOB = "import dataclasses\n@dataclasses.dataclass\nclass Job:\n {}"
SUBCLASS = "import lib\nclass Mine(lib.{}):\n "


BREAKS = {
    "a skipped constructor": (
        *TIMED,
        SUBCLASS.format("Queue") + "def __init__(self): self.items = []\nMine().pop()",
        "error missing-initialisation",
    ),
    "a constructor that super() passes over": (
        *TIMED,
        SUBCLASS.format("Queue")
        + "def __init__(self): super(lib.Queue, self).__init__(); self.items = []\nMine().pop()",
        "error missing-initialisation",
    ),
    "a replaced constructor": (
        *TIMED,
        "import lib\ndef make(self): self.items = []\nlib.Queue.__init__ = make\nlib.Queue().pop()",
        "error missing-initialisation",
    ),
    "a constructor that upstream calls": (
        SINK.format("", ""),
        SINK.format(", sync=False", ", sync=True"),
        SUBCLASS.format("Sink") + "def __init__(self, path): super().__init__(path)\nlib.open_with(Mine)",
        "error stale-override",
    ),
    "an optional parameter that upstream passes by position": (
        PIPE.format("", ""),
        PIPE.format(", y=0", ", 2"),
        SUBCLASS.format("Pipe") + "def step(self, x): pass\nMine().run()",
        "error stale-override",
    ),
    "an optional parameter that upstream passes through __call__": (
        "class A:\n def __call__(self, *a, **k): self.work(*a, **k)\n def work(self, x): pass\ndef go(a): a(1)",
        "class A:\n def __call__(self, *a, **k): self.work(*a, **k)\n def work(self, x, y=0): pass\ndef go(a): a(1, y=1)",
        SUBCLASS.format("A") + "def work(self, x): pass\nlib.go(Mine())",
        "error stale-override",
    ),
    "a method taken from the plugin's class": (
        PIPE.format("", ""),
        PIPE.format(", y", ", 2"),
        "import lib\nclass Mine:\n def step(self, x): pass\nlib.Pipe.step = Mine.step\nlib.Pipe().run()",
        "error stale-override",
    ),
    "self in an assigned function": (
        *reversed(TIMED),
        "import lib\ndef pop(self): return self.clock\nlib.Queue.pop = pop\nlib.Queue().pop()",
        "error missing-member",
    ),
    "a read before the plugin's own write": (
        *reversed(TIMED),
        "import lib\ndef tick(queue: lib.Queue):\n if not queue.clock:\n  queue.clock = 1\ntick(lib.Queue())",
        "error missing-member",
    ),
    "a test for a class that became a function": (
        TIMED[0],
        WRAPPED,
        "from lib import Queue\nisinstance(1, (str, Queue))",
        "error changed-type",
    ),
    "a hook on a class that became a function": (
        TIMED[0],
        WRAPPED,
        "from lib import Queue\nQueue.__len__ = lambda self: 0\nlen(Queue())",
        "error dead-monkeypatch",
    ),
    "a new method that only raises": (
        "class Chip: pass\ndef boot(chip): pass",
        "class Chip:\n def reset(self): raise NotImplementedError\ndef boot(chip): chip.reset()",
        SUBCLASS.format("Chip") + "pass\nlib.boot(Mine())",
        "warning new-abstract-method",
    ),
    "a result that grew": (
        "def split(x) -> tuple[int, int]: return x, x",
        "def split(x) -> tuple[int, int, int]: return x, x, x",
        "import lib\nparts = lib.split(1)\n'é'; a, b = parts\nc, d = parts  # type: ignore",
        "error changed-type",
    ),
    "a result of a method that only types lead to": (
        POOL.format("take(self) -> tuple[int, int]: return 1, 2"),
        POOL.format("take(self) -> tuple[int]: return (1,)"),
        "import lib\na, b = lib.pools()[0].take()",
        "error changed-type",
    ),
    "a call that only types lead to": (
        POOL.format("take(self, size=1, wait=0): pass"),
        POOL.format("take(self): pass"),
        "import lib\nfor pool in lib.pools():\n pool.take(\n  size=1,\n  wait=2,\n )",
        "error bad-call",
    ),
    "a method that only types lead to": (
        POOL.format("take(self): pass"),
        POOL.format("give(self): pass"),
        "import lib\nnext(iter(lib.pools())).take()",
        "error missing-member",
    ),
    "a variable of another type": (
        "KINDS: list[str] = []",
        "KINDS: tuple[str, ...] = ()",
        "import lib\nlib.KINDS.append('a')",
        "error changed-type",
    ),
    "a field that a dataclass inherits": (
        JOB.format("name: str"),
        JOB.format("name: str\n rank: int"),
        "import dataclasses, lib\n@dataclasses.dataclass\nclass Mine(lib.Job):\n size: int\nMine(name='a', size=1)",
        "error bad-call",
    ),
    "a string that became an enum": (
        JOB.format("state: str = 'new'"),
        "import enum\nclass State(enum.Enum):\n NEW = 'new'\n" + JOB.format("state: State = State.NEW"),
        "import lib\nassert lib.Job().state in ('new', 'old')",
        "error changed-type",
    ),
    "an override's old result": (
        "class A:\n def size(self) -> int: ...\ndef go(a): a.size() + 1",
        "class A:\n def size(self) -> tuple[int, int]: ...\ndef go(a): a.size()[0]",
        SUBCLASS.format("A") + "def size(self) -> int: return 1\nlib.go(Mine())",
        "error changed-type",
    ),
    "an object that isinstance shows": (
        *reversed(TIMED),
        "import lib\ndef f(q):\n if not isinstance(q, lib.Queue):\n  return\n q.clock\nf(lib.Queue())",
        "error missing-member",
    ),
    "a parameter that the base annotates": (
        *(queue + "class A:\n def drain(self, queue: Queue): ..." for queue in reversed(TIMED)),
        SUBCLASS.format("A") + "def drain(self, queue): queue.clock\nMine().drain(lib.Queue())",
        "error missing-member",
    ),
    "an operator that is no longer registered": (
        OPERATORS + "register(op_name='norm')",
        OPERATORS,
        "import lib\nlib.ops.norm(1)",
        "error missing-name",
    ),
}


@pytest.mark.parametrize("case", BREAKS)
def test_a_real_break_is_one_finding(upgrade, case):
    *sources, finding = BREAKS[case]
    assert upgrade(*sources) == (False, [finding])


HARMLESS = {
    "a constructor that is called": (*TIMED, SUBCLASS.format("Queue") + "def __init__(self): lib.Queue.__init__(self)"),
    "a skipped constructor whose reader is overridden": (
        *TIMED,
        SUBCLASS.format("Queue") + "def __init__(self): pass\n def pop(self): pass\nMine().pop()",
    ),
    "a replaced constructor that calls the original": (
        *TIMED,
        "import lib\nold = lib.Queue.__init__\ndef make(self): old(self)\nlib.Queue.__init__ = make\nlib.Queue().pop()",
    ),
    "a constructor that only the plugin calls": (
        SINK.format("", ""),
        SINK.format(", sync=False", ""),
        SUBCLASS.format("Sink") + "def __init__(self, path): super().__init__(path)\nMine('p')",
    ),
    "a call of the plugin's own replacement": (
        "class Sink:\n def __init__(self, path): pass",
        "class Sink:\n def __init__(self, file): pass",
        "import lib\ndef make(self, path): pass\nlib.Sink.__init__ = make\nlib.Sink(path='p')",
    ),
    "a type error that is old": (
        POOL.format("take(self): pass"),
        POOL.format("take(self): pass") + "\nX = 1",
        "import lib\ndef never(): lib.pools()[0].take(1).real, lib.pools()[0].size",
    ),
    "a break that only types show, under a test of the version": (
        POOL.format("take(self): pass") + "\n__version__ = '1'",
        POOL.format("give(self): pass") + "\n__version__ = '2'",
        "import lib\nif lib.__version__ < '2':\n lib.pools()[0].take()",
    ),
    "a string that became a string enum": (
        JOB.format("state: str = 'new'"),
        "import enum\nclass State(str, enum.Enum):\n NEW = 'new'\n" + JOB.format("state: State = State.NEW"),
        "import lib\nassert lib.Job().state == 'new'",
    ),
    "a probe": (
        *reversed(TIMED),
        "import lib\ndef f(q: lib.Queue):\n if getattr(q, 'clock', None) is None:\n  return\n q.clock\nf(lib.Queue())",
    ),
    "a read after the plugin's own write": (
        *reversed(TIMED),
        "import lib\ndef f(queue: lib.Queue):\n queue.clock = 1\n return queue.clock\nf(lib.Queue())",
    ),
    "a narrowed annotation": (
        "import io\nclass Log:\n def to(self, file: io.StringIO): pass",
        "import io\nclass Buffer(io.StringIO): pass\nclass Log:\n def to(self, file: Buffer): pass",
        "import io\n" + SUBCLASS.format("Log") + "def to(self, file: io.StringIO): super().to(file)",
    ),
    "an operator that the plugin registers itself": (
        OPERATORS + "register(op_name='norm')",
        OPERATORS,
        "import lib\nlib.register(op_name='norm')\nlib.ops.norm(1)",
    ),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_what_still_works_is_no_finding(upgrade, case):
    assert upgrade(*HARMLESS[case]) == (True, [])


@pytest.mark.parametrize(
    ("new", "body"),
    [
        (PIPE.format(", y=0", ""), "def step(self, x): pass\nMine().run()"),
        (PIPE.format(", y=0", ", y=2"), "def step(self, x): pass\n def run(self): self.step(1)\nMine().run()"),
        (PIPE.replace("x{}", "y, x{}").format("", ", 2"), "def step(self, x, a, b): pass\nMine().step(1, 2, 3)"),
    ],
)
def test_a_gap_that_no_call_meets_is_a_warning(upgrade, new, body):
    assert upgrade(PIPE.format("", ""), new, SUBCLASS.format("Pipe") + body) == (True, ["warning stale-override"])


def test_an_attribute_that_is_read_only_in_a_branch_is_a_warning(upgrade):
    new = QUEUE.format("  self.clock = 0\n", "self.items") + " def log(self, on):\n  if on: print(self.clock)"
    plugin = SUBCLASS.format("Queue") + "def __init__(self): self.items = []\nMine().pop()"
    assert upgrade(TIMED[0], new, plugin) == (True, ["warning missing-initialisation"])


def test_a_dropped_method_that_the_plugin_keeps_for_itself_is_no_error(upgrade):
    plugin = SUBCLASS.format("A") + "def shape(self): pass\ndef size(a: lib.A): a.shape()\nsize(Mine())"
    findings = ["warning dead-override", "warning missing-member"]
    assert upgrade("class A:\n def shape(self): pass", "class A: pass", plugin) == (True, findings)


def test_a_call_that_was_ported_passes_and_one_that_was_not_does_not(upgrade):
    old, new = "def cut(text, size=1): assert size", "def cut(start, text, size=1): assert text"
    plugin = "import lib\nstart, text, size = 1, 't', 2\nlib.cut({})"
    assert upgrade(old, new, plugin.format("start, text"), is_ported=True) == (True, [])
    assert upgrade(old, new, plugin.format("text, size")) == (True, ["error bad-call"])


def test_every_keyword_that_is_gone_is_named_at_once(upgrade):
    upgrade("def f(a=1, b=2): pass", "def f(): pass", "import lib\nlib.f(a=1, b=2)")
    assert "no parameter `a` or `b`" in upgrade.findings[0]["message"]


def test_a_manifest_repairs_what_only_types_show(upgrade, command, tmp_path):
    upgrade(*BREAKS["a method that only types lead to"][:3])
    (tmp_path / "m.yaml").write_text("patchkit: 1\npatches:\n  a: {moved: 'lib:Pool.take', to: 'lib:Pool.give'}")
    assert command("check", "plugin", "--from", "old", "--against", "new", "-m", "m.yaml")[:2] == (0, "No findings.\n")


@pytest.mark.parametrize(
    ("script", "words"), [(None, "cannot be started"), ("echo oops >&2; exit 3", "status 3: oops")]
)
def test_a_type_checker_that_fails_is_said_and_not_remembered(upgrade, monkeypatch, tmp_path, script, words):
    sources = BREAKS["a method that only types lead to"][:3]
    if script:
        (tmp_path / "ty").write_text(f"#!/bin/sh\n{script}")
        (tmp_path / "ty").chmod(0o755)
    with monkeypatch.context() as broken:
        broken.setattr("ty.find_ty_bin", lambda: str(tmp_path / "ty"))
        assert upgrade(*sources) == (False, ["warning no-type-checker"])
        assert words in upgrade.findings[0]["message"]
    assert upgrade(*sources) == (False, ["error missing-member"])


def test_the_users_settings_of_ty_do_not_count(upgrade, tmp_path):
    write_files(tmp_path, {"ty.toml": "[rules]\nall = 'ignore'", ".gitignore": "*", "plugin/.ignore": "*"})
    assert upgrade(*BREAKS["a call that only types lead to"][:3]) == (False, ["error bad-call"])
