"""The ways in which plugins take upstream's place. Each plugin is also run, on both releases."""

import pytest

PATCHING = """
import lib
class BasePatch:
    def __class_getitem__(cls, target): return type("Bound", (cls,), dict(target=target))
    @classmethod
    def apply(cls):
        for name, member in vars(cls).items():
            if name == "__init__" or not name.startswith("__"):
                setattr(cls.target, name, getattr(cls, name))
"""
RUNNER = "class Runner:\n def __init__(self): self.{} = 1\n def load(self{}): pass\n def run(self): self.load({})\n"
OLD_RUNNER = RUNNER.format("size", "", "")
RUNNER_PATCH = PATCHING + "class Mine(BasePatch[lib.Runner]):\n {}\nMine.apply()\nlib.Runner().run()"
STARTER = "def start_group(size{}): pass\ndef boot(): start_group(1{})"
STARTERS = (STARTER.format("", ""), STARTER.format(", rank", ", 0"))
MODULE_PATCH = PATCHING + "class Mine(BasePatch[lib]):\n def start_group({}): pass\nMine.apply()\nlib.boot()"
EXECUTOR = (
    "class Executor:\n def __init__(self): {1}; self.prepare()\n"
    " def prepare(self):\n  self.workers = []\n  {0}\n def send(self): return {2}"
)
OLD_EXECUTOR = EXECUTOR.format("pass", "pass", 1)
OWN_EXECUTOR = "import lib\nclass Mine(lib.Executor):\n def prepare(self):\n  {}\nMine().send()"
LAZY = (
    "import typing\nclass Device:\n {}\n def __getattr__(self, name): return None\n"
    "if typing.TYPE_CHECKING:\n device: Device\n"
    "def __getattr__(name):\n if name == 'device': return Device()\n raise AttributeError(name)"
)
HEAD = (
    "class Module:\n def __call__(self, *args): return self.forward(*args)\n"
    "class Head(Module):\n def forward(self, x{}): pass"
)
SAMPLER = "import threading\nclass Sampler(threading.Thread):\n {}"
KERNEL = (
    "class jit:\n def __init__(self, function): self.function = function\n"
    " def __getitem__(self, grid): return self.function\n"
    "@jit\ndef fill_kernel(x{}): pass\ndef fill(): fill_kernel[1](0{})"
)
KERNELS = (KERNEL.format("", ""), KERNEL.format(", SIZE", ", SIZE=1"))
POOL = "class Pool:\n def free(self, blocks{}): pass"
SAVED = (
    "import lib\noriginal = lib.Pool.free\n"
    "def free(self, blocks, first=False): original(self, blocks, first)\n"
    "lib.Pool.free = free\nlib.Pool().free([])"
)
SCHEDULER = "import abc\nclass Interface(abc.ABC):\n {}\n def step(self): pass\ndef build(cls): cls(1{})"
BATCH = (
    "class Table:\n def add(self): pass\n def clear(self): pass\n"
    "class Batch:\n def __init__(self): self.table = Table()\n def drop(self): self.table.add(); {}"
)
BATCHES = (BATCH.format("pass"), BATCH.format("self.table.clear()"))
OWN_BATCH = (
    "import lib\nclass Own:\n def add(self): pass\n {}\n"
    "class Mine(lib.Batch):\n def __init__(self): self.table = Own()\nMine().drop()"
)
PARSER = "def parse() -> {}: return {}"
PARSERS = (PARSER.format("list[int]", "[1]"), PARSER.format("tuple[list[int], int]", "[1], 0"))
FINDER = "class Finder:\n def find(self) -> {}: return {}\n def run(self): {} = self.find()"
WORKER = "class Worker:\n def run(self): {}\n {}"
PROTOCOLS = (
    "import typing\nclass Model(typing.Protocol):\n    def embed(self, ids): ...\n"
    "class TextModel(Model, typing.Protocol):\n    def logits(self, hidden{}): ...\n"
    "def run(model): model.logits(1{})"
)
SWAPPED = (
    "class Op:\n other = None\n def __new__(cls, *args, **kwargs): return object.__new__(cls.other or cls)\n"
    "class Linear(Op):\n def __init__(self, size{}): pass\ndef build(): Linear(1{})"
)
OWN_LINEAR = (
    "import lib\nclass Mine(lib.Linear):\n def __init__(self, size): pass\n"
    "class Wide(Mine):\n def __init__(self): Mine.__init__(self, 2)\nlib.Op.other = Mine\nlib.build()"
)
NEW_RUNNERS = (OLD_RUNNER, RUNNER.format("width", "", ""))
MOCKING = "import lib\nfrom unittest.mock import patch\ndef load(self): {}\n{}\nlib.Runner().run()"
BY_PATH = "path = 'lib.Runner.load'\npatch(path, load).start()"
ARGUMENTS = "class Arguments:\n def __init__(self): self.{} = 1\n @classmethod\n def from_words(cls): return cls()"
STARTS = ("def start(): return 1", "async def start(): return 1")
CONFIGS = "class Model: pass\nclass Whole:\n model = Model()\ndef serve({}): {}"
LOADED = "class Lora:\n name = 1\nclass Models:\n def __init__(self): self.loras: {} = {}"
CAUGHT = "import lib, sys\ntry:\n lib.Runner().size\n{}except {}:\n {}"
LONG_BODY = " pass\n" * 20
OUTPUT = "class Output:\n def __init__(self): {}\n def get(self): return {}"

BREAKS = {
    "a member that a mock's function reads on self": (
        *NEW_RUNNERS,
        MOCKING.format("self.size", BY_PATH),
        "error missing-member",
    ),
    "a member that a function reads, which a helper assigns": (
        *NEW_RUNNERS,
        MOCKING.format("self.size", "def swap(*all): setattr(*all)\nswap(lib.Runner, 'load', load)"),
        "error missing-member",
    ),
    "a mock's function that fell behind": (
        OLD_RUNNER,
        RUNNER.format("size", ", dry", "True"),
        MOCKING.format("pass", "patch.object(lib.Runner, 'load', load).start()"),
        "error stale-override",
    ),
    "an attribute that a monkeypatched method sets": (
        OLD_EXECUTOR,
        EXECUTOR.format("self.queue = []", "pass", "self.queue"),
        "import lib\ndef prepare(self): pass\nlib.Executor.prepare = prepare\nlib.Executor().send()",
        "error missing-initialisation",
    ),
    "a member of what a factory makes": (
        ARGUMENTS.format("log"),
        ARGUMENTS.format("quiet"),
        "import lib\nlib.Arguments.from_words().log",
        "error missing-member",
    ),
    "an imported function that became a coroutine": (
        *STARTS,
        "from lib import start\nstarted = start()\nassert started == 1",
        "error changed-type",
    ),
    "a parameter that takes another of upstream's classes": (
        CONFIGS.format("model: Model", "pass"),
        CONFIGS.format("whole: Whole", "whole.model"),
        "import lib\nmodel = lib.Model()\nlib.serve(model)",
        "warning changed-type",
    ),
    "a loop over what became a dictionary": (
        LOADED.format("list[Lora]", "[Lora()]"),
        LOADED.format("dict[str, Lora]", "dict(a=Lora())"),
        "import lib\nfor lora in lib.Models().loras: lora.name",
        "error changed-type",
    ),
    "a parameter before the slash, which ** cannot fill": (
        "def digest(**parts): pass",
        "def digest(kind, /, **parts): pass",
        "import lib, os\nlib.digest(**os.environ)",
        "error bad-call",
    ),
    "a break in a long try that catches everything": (
        *NEW_RUNNERS,
        CAUGHT.format(LONG_BODY, "Exception", "sys.exit(1)"),
        "error missing-member",
    ),
    "an attribute that a method reads, which its override calls": (
        OUTPUT.format("self.ids = 1", 1),
        OUTPUT.format("self.ids = self.nans = 1", "self.nans"),
        "import lib\nclass Mine(lib.Output):\n def __init__(self): pass\n def get(self): super().get()\nMine().get()",
        "error missing-initialisation",
    ),
    "an abstract constructor that lost an optional parameter": (
        SCHEDULER.format("@abc.abstractmethod\n def __init__(self, a, sparse=0, cap=0): ...", ", 0, 3"),
        SCHEDULER.format("@abc.abstractmethod\n def __init__(self, a, cap=0): ...", ", 3"),
        "import lib\nclass Mine(lib.Interface):\n def __init__(self, a, sparse=0, cap=0): assert cap\nlib.build(Mine)",
        "warning stale-override",
    ),
    "a member that a patch class reads on self": (
        OLD_RUNNER,
        RUNNER.format("width", "", ""),
        RUNNER_PATCH.format("def load(self): self.size"),
        "error missing-member",
    ),
    "a method of a patch class": (
        OLD_RUNNER,
        RUNNER.format("size", ", dry", "True"),
        RUNNER_PATCH.format("def load(self): pass"),
        "error stale-override",
    ),
    "a function of a module's patch class": (*STARTERS, MODULE_PATCH.format("size"), "error stale-override"),
    "an attribute that a replaced method sets": (
        OLD_EXECUTOR,
        EXECUTOR.format("self.queue = []", "pass", "self.queue"),
        OWN_EXECUTOR.format("self.workers = []"),
        "error missing-initialisation",
    ),
    "a method of an object that a module makes on demand": (
        LAZY.format("def is_hpu(self): pass"),
        LAZY.format("pass"),
        "from lib import device\ndevice.is_hpu()",
        "error missing-member",
    ),
    "a call of a module, which comes to its forward": (
        HEAD.format(", metadata"),
        HEAD.format(""),
        "import lib\nclass Mine:\n def __init__(self): self.head = lib.Head()\n def go(self): self.head(1, 2)\nMine().go()",
        "error bad-call",
    ),
    "a constructor that was another library's": (
        SAMPLER.format("pass"),
        SAMPLER.format("def __init__(self, inner): pass"),
        "import lib\nclass Mine(lib.Sampler): pass\nMine()",
        "error bad-call",
    ),
    "a kernel's launch": (*KERNELS, "import lib\nlib.fill_kernel[1](0)", "error bad-call"),
    "a kernel that is replaced": (
        *KERNELS,
        "import lib\n@lib.jit\ndef mine(x): pass\nlib.fill_kernel = mine\nlib.fill()",
        "error stale-override",
    ),
    "a call of the original that a wrapper saved": (
        POOL.format(", first=False"),
        POOL.format(""),
        SAVED,
        "error bad-call",
    ),
    "a constructor that an interface has come to declare": (
        SCHEDULER.format("pass", ""),
        SCHEDULER.format("@abc.abstractmethod\n def __init__(self, config, size): ...", ", size=2"),
        "import lib\nclass Mine(lib.Interface):\n def __init__(self, config): pass\nlib.build(Mine)",
        "error stale-override",
    ),
    "a look-alike in a field": (*BATCHES, OWN_BATCH.format(""), "warning new-abstract-method"),
    "a result that became a pair": (
        *PARSERS,
        "import lib\nids = lib.parse()\nassert ids == [1]",
        "warning changed-type",
    ),
    "a pair that became one value": (
        PARSER.format("tuple[bytes, int]", "b'a', 0"),
        PARSER.format("bytes", "b'a'"),
        "import lib\ndata, size = lib.parse()",
        "warning changed-type",
    ),
    "an override whose base now returns a pair": (
        FINDER.format("list[int]", "[1]", "hits"),
        FINDER.format("tuple[list[int], int]", "[1], 1", "hits, length"),
        "import lib\nclass Mine(lib.Finder):\n def find(self) -> list[int]: return [1]\nMine().run()",
        "error changed-type",
    ),
    "a new method that only raises, in a line of classes": (
        WORKER.format("pass", ""),
        WORKER.format("self.sample()", "def sample(self): raise NotImplementedError"),
        "import lib\nclass Mine(lib.Worker): pass\nclass A(Mine): pass\nclass B(Mine): pass\nMine().run()",
        "warning new-abstract-method",
    ),
    "a model that follows a protocol and its base": (
        PROTOCOLS.format(", metadata", ", 2"),
        PROTOCOLS.format("", ""),
        "import lib\nclass Mine:\n def embed(self, ids): pass\n def logits(self, hidden, metadata): pass\nlib.run(Mine())",
        "error stale-override",
    ),
    "a constructor that is swapped in, and that an heir calls": (
        SWAPPED.format("", ""),
        SWAPPED.format(", whole=False", ", whole=True"),
        OWN_LINEAR,
        "error stale-override",
    ),
}

HELPED = "class Parser:\n {}\n def parse(self): pass"
ALLOCATOR = "def {0}(): pass\ndef start(): {0}()"
APPLIER = (
    "class Method:\n def apply(self, x{}): pass\nclass Other:\n def apply(self, x, y): pass\n"
    "def run(method): method.apply(x=1{})\ndef other(): Other().apply(1, 2)"
)
WARMED = (
    "class Runner:\n def prepare(self{}): pass\ndef warm_up(runner): runner.prepare({})\n"
    "class Worker:\n def start_all(self, runner): warm_up(runner)"
)
WARMEDS = (WARMED.format("", ""), WARMED.format(", dry=False", "dry=True"))
OWN_RUNNER = "import lib\nclass Mine(lib.Runner):\n def prepare(self): pass\n"
ATTENTION = "class Impl:\n def attend(self, x, scale=None{}): pass\ndef fused(impl): impl.attend(1, scale=2{})"
SETTINGS = (
    "import dataclasses\n@dataclasses.dataclass\nclass Settings:\n size: int = 1\n def __post_init__(self):\n  {}"
)

DOUBTFUL = {
    "an override with an old annotation, that passes its base's result on": (
        FINDER.format("list[int]", "[1]", "hits"),
        FINDER.format("tuple[list[int], int]", "[1], 1", "hits, length"),
        "import lib\nclass Mine(lib.Finder):\n def find(self) -> list[int]: return super().find()\nMine().run()",
        ["changed-type"],
    ),
    "a field that a hidden __post_init__ sets only in a branch": (
        SETTINGS.format("pass"),
        SETTINGS.format("if self.size < 0: self.size = 0"),
        "import lib\nclass Mine(lib.Settings):\n def __post_init__(self): pass\nMine()",
        ["missing-initialisation"],
    ),
    "a lost helper that the plugin's own functions call": (
        HELPED.format("def begin(self): pass"),
        HELPED.format("pass"),
        "import lib\ndef begin(self): pass\ndef parse(self): self.begin()\n"
        "lib.Parser.begin = begin\nlib.Parser.parse = parse\nlib.Parser().parse()",
        ["dead-monkeypatch"],
    ),
    "a lost name that is patched beside the new one": (
        ALLOCATOR.format("reserve"),
        ALLOCATOR.format("allocate"),
        "import lib\nlib.reserve = lib.allocate = print\nlib.start()",
        ["dead-monkeypatch"],
    ),
    "a new keyword that ** takes": (
        APPLIER.format("", ""),
        APPLIER.format(", scale=1", ", scale=2"),
        "import lib\nclass Mine(lib.Method):\n def apply(self, x, own=0, **kwargs): pass\nlib.run(Mine())",
        ["stale-override"],
    ),
    "a call in a function that only a replaced method calls": (
        *WARMEDS,
        OWN_RUNNER + "class Own(lib.Worker):\n def start_all(self, runner): pass\nOwn().start_all(Mine())",
        ["stale-override"],
    ),
    "a call in a function that only a monkeypatched method calls": (
        *WARMEDS,
        OWN_RUNNER
        + "def start_all(self, runner): pass\nlib.Worker.start_all = start_all\nlib.Worker().start_all(Mine())",
        ["stale-override"],
    ),
    "a call that the override could never take": (
        ATTENTION.format("", ""),
        ATTENTION.format(", block=None", ", block=3"),
        "import lib\nclass Mine(lib.Impl):\n def attend(self, x): pass",
        ["stale-override"],
    ),
}

STATE = "import dataclasses\n@dataclasses.dataclass\nclass State:\n {}: int"
STATES = (STATE.format("blocks"), STATE.format("ids"))

HARMLESS = {
    "a string for a field whose type became an alias": (
        "class Config:\n kind: str = 'a'",
        "import typing\nKind = typing.Literal['a', 'b']\nclass Config:\n kind: Kind = 'a'",
        "import lib\ndef main(kind: str): lib.Config().kind = kind\nmain('a')",
    ),
    "a break in a short try that catches everything": (*NEW_RUNNERS, CAUGHT.format("", "Exception", "pass")),
    "a break in a long try that catches just that": (*NEW_RUNNERS, CAUGHT.format(LONG_BODY, "AttributeError", "pass")),
    "a coroutine that is awaited if it is one": (
        *STARTS,
        "import asyncio, inspect\nfrom lib import start\nasync def main():\n started = start()\n"
        " if inspect.isawaitable(started): await started\nasyncio.run(main())",
    ),
    "a helper that inspects the function that it is passed": (
        POOL.format(", first=False"),
        POOL.format(""),
        "import inspect, lib\ndef takes(function, name): return name in inspect.signature(function).parameters\n"
        "if takes(lib.Pool.free, 'first'): lib.Pool().free([], first=True)",
    ),
    "a string for a parameter whose type became an alias": (
        "def load(kind: str): pass",
        "import typing\nKind = typing.Literal['a', 'b']\ndef load(kind: Kind): pass",
        "import lib\ndef main(kind: str): lib.load(kind)\nmain('a')",
    ),
    "an original that a patch class saves, and that reads something new": (
        OLD_RUNNER,
        OLD_RUNNER.replace("size = 1", "size = self.rank = 1").replace("load(self): pass", "load(self): self.rank"),
        RUNNER_PATCH.format(
            "_init = lib.Runner.__init__\n _load = lib.Runner.load\n"
            " def __init__(self): self._init()\n def load(self): self._load()"
        ),
    ),
    "a replaced method's attribute that the constructor sets too": (
        OLD_EXECUTOR,
        EXECUTOR.format("self.queue = []", "self.queue = None", "self.queue"),
        OWN_EXECUTOR.format("self.workers = []"),
    ),
    "a method that sets a new attribute, and is called by its override": (
        OLD_EXECUTOR,
        EXECUTOR.format("self.queue = []", "pass", "self.queue"),
        OWN_EXECUTOR.format("super().prepare()"),
    ),
    "a look-alike that has the new method": (*BATCHES, OWN_BATCH.format("def clear(self): pass")),
    "a test of a dataclass's fields": (
        *STATES,
        "import lib\nif 'ids' in lib.State.__dataclass_fields__: lib.State(ids=1)\nelse: lib.State(blocks=1)",
    ),
    "a field that is declared under a test": (
        *STATES,
        "import dataclasses, lib\n@dataclasses.dataclass\nclass Mine(lib.State):\n if lib:\n  own: int\nMine(1, own=2)",
    ),
    "an override that takes a renamed parameter under both names": (
        "class Drafter:\n def draft(self, sizes: list[int] | None = None): pass",
        "class Sync: pass\nclass Drafter:\n def draft(self, sync: Sync | None = None): pass",
        "import lib\nclass Mine(lib.Drafter):\n def draft(self, sizes: list[int] | None = None, sync=None): pass",
    ),
}

PORTED = {
    "a function of a module's patch class": (*STARTERS, MODULE_PATCH.format("size, rank")),
    "a pair that is unpacked later": (*PARSERS, "import lib\nboth = lib.parse()\nids, size = both"),
    "a pair that is indexed": (*PARSERS, "import lib\nboth = lib.parse()\nassert both[0] == [1]"),
}


@pytest.mark.parametrize("case", BREAKS)
def test_a_real_break_is_one_finding(upgrade, case):
    *sources, finding = BREAKS[case]
    assert upgrade(*sources) == (False, [finding])


def test_a_look_alike_of_a_method_that_is_called_everywhere_only_warns(upgrade):
    callers = {f"model{number}": "def run(model): model.logits(1)" for number in range(70)}
    old, new, plugin, _ = BREAKS["a model that follows a protocol and its base"]
    assert upgrade(old, {"__init__": new, **callers}, plugin) == (False, ["warning stale-override"])


@pytest.mark.parametrize("case", DOUBTFUL)
def test_what_may_work_only_warns(upgrade, case):
    *sources, codes = DOUBTFUL[case]
    assert upgrade(*sources) == (True, [f"warning {code}" for code in codes])


@pytest.mark.parametrize("case", HARMLESS)
def test_what_still_works_is_no_finding(upgrade, case):
    assert upgrade(*HARMLESS[case]) == (True, [])


@pytest.mark.parametrize("case", PORTED)
def test_a_finished_port_is_no_finding(upgrade, case):
    assert upgrade(*PORTED[case], is_ported=True) == (True, [])
