"""Changes to what upstream's values are and hold. Each plugin is also run, on both releases."""

import pytest

pytestmark = pytest.mark.usefixtures("arguments_are_unknown")

JOBS = (
    "class Job:\n def __init__(self): self.{} = 1\n"
    "class Table:\n def __getitem__(self, key) -> Job: return Job()\n"
    "class Batch:\n def __init__(self):\n  self.jobs: list[Job] = [Job()]\n  self.table = Table()\n"
    "  self.by_id: dict[str, Job] = {{'a': Job()}}\n  self.groups: tuple[list[Job], ...] = ([Job()],)\n"
    "EMPTY = Job()"
)
RENAMED = (JOBS.format("size"), JOBS.format("cost"))
WAYS_TO_A_JOB = {
    "a loop": "for job in batch.jobs: job.size",
    "a comprehension": "[job.size for job in reversed(batch.jobs)]",
    "enumerate and zip": "for _, (_, job) in enumerate(zip('a', batch.jobs)): job.size",
    "an index": "batch.jobs[0].size",
    "a dictionary's values": "for job in batch.by_id.values(): job.size",
    "a dictionary's items": "for _, job in batch.by_id.items(): job.size",
    "get": "batch.by_id.get('a').size",
    "containers in containers": "for job in batch.groups[0]: job.size",
    "__getitem__": "batch.table[0].size",
    "the plugin's own field": "class Own:\n def __init__(self): self.held: dict[int, lib.Job] = {}\n"
    " def first(self): return self.held[0].size\nown = Own()\nown.held[0] = lib.Job()\nown.first()",
    "a copy": "import copy\ncopy.copy(lib.EMPTY).size",
    "a cast": "from typing import cast\ncast('lib.Job', eval('lib.Job()')).size",
    "a conditional": "job = lib.Job() if batch else None\njob.size",
    "a field of an unknown object": "def use(state):\n state.job = lib.Job()\n state.job.size\nuse(use)",
}

BLOCKS = "class Blocks:\n def __init__(self): self.ids = [1]\n {}\ndef take() -> {}: return {}"
LISTED = BLOCKS.format("", "list[int]", "[1]")
PARTS = "def prepare() -> tuple[{}]: return {}"
ENGINE = "class Engine:\n def __init__(self, size=1{}): pass"
ENGINES = (ENGINE.format(", ray=False"), ENGINE.format(""))
MANAGER = "class Manager:\n def __init__(self, size{}): pass\ndef start(): Manager(1{})"
TABLE = "class Table:\n def __init__(self): {}"
DECLARING = "import lib\nclass Mine(lib.Table):\n sizes: list\n {}\n def read(self): return self.sizes\nMine().read()"
TABLES = (TABLE.format("self.sizes = []"), TABLE.format("pass"))
WORKER = "class Worker:\n def __init__(self): {}\n def stop(self):\n  {}"
MODES = (
    "import enum\nclass Mode(enum.Enum):\n FAST = 'fast'",
    "from typing import Literal\nMode = Literal['fast']",
)
OUTPUT = (
    "class Output: pass\nclass Scheduler:\n def update(self) -> {}: return {}\n"
    "def step(scheduler): scheduler.update(){}"
)
METHOD = "class Method:\n {}"
MIXED = "import lib\nclass Own:\n {}\nclass Mine(lib.Method, Own):\n {}"
CONFIG = "import dataclasses\n@dataclasses.dataclass\nclass Config:\n {}"
SLOTS = "def allocate_slots(request, tokens{}): return {}\ndef schedule(): allocate_slots(1, 2{})"
SLOTTED = (SLOTS.format("", "0", ""), SLOTS.format(", external=0", "external", ", external=3"))
CONNECTOR = (
    "class Connector:\n def __init__(self):\n  from plugin import Impl\n  self.impl = Impl()\n"
    " def run(self):\n  self.impl.load()\n  self.impl.save({})\n  {}"
)
IMPL = "import lib\nclass Impl:\n def load(self): pass\n def save(self): pass\nlib.Connector().run()"
MODELS = "".join(f"class Model{number}:\n    def {{0}}(self, hidden{{1}}):\n        pass\n" for number in range(6))
RUNNER = "class Runner:\n    def run(self): self.model.{0}(1{2})"
MODEL_USER = (
    "import lib\nclass OwnModel:\n def sample(self, hidden, metadata): pass\n"
    "class Own:\n def __init__(self, model): self.model = model\n def run(self): self.model.sample(1, 2)\n"
    "Own(lib.Model0()).run()"
)
OLD_MODELS = (MODELS + RUNNER).format("sample", ", metadata", ", 2")
BATCH = (
    "class Batch:\n def add(self): pass\n def drop(self): pass\n def make_inputs(self, tokens{}): pass\n"
    "class Mixin:\n def activate(self, batch): batch.make_inputs(1{})"
)
BATCHES = (BATCH.format("", ""), BATCH.format(", sampled", ", 2"))
OWN_BATCH = "import lib\nclass Batch:\n def add(self): pass\n def make_inputs(self, tokens): pass\n"
SWAPPED = (
    "class Op:\n others = {{}}\n def __new__(cls, *args, **kwargs): return object.__new__(cls.others.get(cls.__name__, cls))\n"
    "class Layer(Op):\n def __init__(self, size{}): pass\ndef build(): Layer(1{})"
)

BREAKS = {
    "a list that became an object": (
        LISTED,
        BLOCKS.format("def __add__(self, other): return self", "Blocks", "Blocks()"),
        "import lib\nblocks = lib.take()\n[block for block in blocks + blocks]",
        "error changed-type",
    ),
    "a part of a result that became a dictionary": (
        "class Meta: pass\n" + PARTS.format("Meta, int", "Meta(), 1"),
        "class Meta: pass\n" + PARTS.format("dict[str, Meta], int", "{}, 1"),
        "import lib\nmeta, *rest = lib.prepare()\nmeta.mine = 1",
        "error changed-type",
    ),
    "a key that is stored in the keywords": (
        *ENGINES,
        "import lib\ndef start(**options):\n options['ray'] = True\n lib.Engine(**options)\nstart()",
        "error bad-call",
    ),
    "a factory in the place of a class": (
        MANAGER.format("", ""),
        MANAGER.format(", runner", ", runner=0"),
        "import lib\ndef factory(size): pass\nlib.Manager = factory\nlib.start()",
        "error stale-override",
    ),
    "a replacement that another function makes": (
        "def pad(size): pass\ndef start(): pad(1)",
        "def pad(size, step): pass\ndef start(): pad(1, 2)",
        "import lib\ndef make():\n def pad(size): pass\n return pad\nlib.pad = make()\nlib.start()",
        "error stale-override",
    ),
    "a constructor that the plugin both calls and registers": (
        SWAPPED.format("", ""),
        SWAPPED.format(", scale=1", ", scale=2"),
        "import lib\nclass Mine(lib.Layer):\n def __init__(self, size): pass\n"
        "Mine(1)\nlib.Op.others.update({'Layer': Mine})\nlib.build()",
        "error stale-override",
    ),
    "a member that the heir only annotates": (*TABLES, DECLARING.format(""), "error missing-member"),
    "a new attribute that is read and then cleared": (
        WORKER.format("pass", "pass"),
        WORKER.format("self.region = []", "self.region.clear()\n  self.region = None"),
        "import lib\nclass Mine(lib.Worker):\n def __init__(self): pass\nMine().stop()",
        "error missing-initialisation",
    ),
    "an enum that became a Literal": (*MODES, "from lib import Mode\nMode.FAST", "error changed-type"),
    "an override's result that is now a dictionary": (
        OUTPUT.format("Output", "Output()", ""),
        OUTPUT.format("dict[int, Output]", "{}", ".items()"),
        "import lib\nclass Mine(lib.Scheduler):\n def update(self) -> lib.Output: return lib.Output()\n"
        "lib.step(Mine())",
        "error changed-type",
    ),
    "a new constructor that hides a later base's": (
        METHOD.format("pass"),
        METHOD.format("def __init__(self): pass"),
        MIXED.format("def __init__(self, size): pass", "def __init__(self): super().__init__(1)\nMine()"),
        "error bad-call",
    ),
    "a result that may now be None": (
        LISTED,
        BLOCKS.format("", "list[int] | None", "None"),
        "import lib\nblocks = lib.take()\nblocks[0]",
        "warning changed-type",
    ),
    "a longer result that a star takes in silence": (
        PARTS.format("int, str, int", "1, 'a', 2"),
        PARTS.format("int, bool, str, int", "1, True, 'a', 2"),
        "import lib\nsize, name, *rest = lib.prepare()\nassert name == 'a'",
        "warning changed-type",
    ),
    "a new method that hides a later base's": (
        METHOD.format("pass"),
        METHOD.format("def name(self): return 'theirs'"),
        MIXED.format("def name(self): return 'own'", "pass\nassert Mine().name() == 'own'"),
        "warning dead-override",
    ),
    "a field that is None by default": (
        CONFIG.format("level: int = 0"),
        CONFIG.format("level: int = dataclasses.field(default=None)"),
        "import lib\ndef use(config: lib.Config): assert config.level == 0\nuse(eval('lib.Config()'))",
        "warning changed-default",
    ),
    "an argument whose default was flipped": (
        "def run(skip=True): return skip",
        "def run(skip=False): return skip",
        "import lib\nassert lib.run()",
        "warning changed-default",
    ),
    "a field that is deprecated, and has no effect": (
        CONFIG.format("level: int = 0\n def chosen(self): return self.level"),
        CONFIG.format('level: int = 0\n """`level` is deprecated. Use mode."""\n def chosen(self): return 0'),
        "import lib\nconfig = lib.Config()\nconfig.level = 3\nassert config.chosen() == 3",
        "warning newly-deprecated",
    ),
    "a new argument that upstream passes": (
        *SLOTTED,
        "import lib\nassert lib.allocate_slots(1, 2) == len(lib.allocate_slots.__defaults__ or '') * 3",
        "warning bad-call",
    ),
    "a new call on a class that upstream imports": (
        CONNECTOR.format("", "pass"),
        CONNECTOR.format("", "self.impl.finish()"),
        IMPL,
        "warning new-abstract-method",
    ),
    "a new argument for a class that upstream imports": (
        CONNECTOR.format("", "pass"),
        CONNECTOR.format("1", "pass"),
        IMPL,
        "warning stale-override",
    ),
    "a method that most models lost": (
        OLD_MODELS,
        (MODELS + RUNNER).format("pick", "", ""),
        MODEL_USER,
        "warning missing-member",
    ),
    "a parameter that most models lost": (
        OLD_MODELS,
        (MODELS + RUNNER).format("sample", "", ""),
        MODEL_USER,
        "warning bad-call",
    ),
    "a copy of a class that an inherited method calls": (
        *BATCHES,
        OWN_BATCH + "class Mine(lib.Mixin): pass\nMine().activate(Batch())",
        "warning stale-override",
    ),
    "a lost name in getattr on an unknown object": (
        "class Spec:\n    compress_ratio: int = 2",
        "class Spec:\n    tokens: int = 2",
        "import lib\ndef ratio(spec): return getattr(spec, 'compress_ratio', 1)\nassert ratio(lib.Spec()) == 2",
        "warning missing-member",
    ),
}

HARMLESS = {
    "a dictionary's keys": (*RENAMED, "import lib\nfor key in lib.Batch().by_id: key.lower() or key.size"),
    "a slice": (*RENAMED, "import lib\nlib.Batch().jobs[:1].copy()"),
    "a result that is tested for None": (
        LISTED,
        BLOCKS.format("", "list[int] | None", "None"),
        "import lib\nblocks = lib.take()\nif blocks is not None: blocks[0]",
    ),
    "an object that can be looped over too": (
        LISTED,
        BLOCKS.format("def __iter__(self): return iter(self.ids)", "Blocks", "Blocks()"),
        "import lib\nfor block in lib.take(): pass",
    ),
    "an annotation that is only respelled": (
        "from typing import Optional, List\n" + BLOCKS.format("", "Optional[List[int]]", "[1]"),
        BLOCKS.format("", "list[int] | None", "[1]"),
        "import lib\nlib.take()[0]",
    ),
    "a stored key that is asked for first": (
        *ENGINES,
        "import lib\ndef start(known, **options):\n if 'ray' in known: options['ray'] = True\n lib.Engine(**options)\n"
        "start(lib.Engine.__init__.__code__.co_varnames)",
    ),
    "a stored key that is asked for, and a call under another test": (
        *ENGINES,
        "import lib\ndef start(known, **options):\n if 'ray' in known: options['ray'] = True\n if lib: lib.Engine(**options)\n"
        "start(lib.Engine.__init__.__code__.co_varnames)",
    ),
    "a method that went from the models to their protocol": (
        OLD_MODELS,
        "from typing import Protocol\nclass Samples(Protocol):\n    def sample(self, hidden, metadata):\n        pass\n"
        "class Model0(Samples): pass",
        MODEL_USER,
    ),
    "a stored key that is taken out again": (
        *ENGINES,
        "import lib\ndef start(**options):\n options['ray'] = True\n options.pop('ray')\n lib.Engine(**options)\nstart()",
    ),
    "an annotated member that the heir sets": (*TABLES, DECLARING.format("def __init__(self): self.sizes = []")),
    "another number by default": (
        CONFIG.format("share: float = 0.9"),
        CONFIG.format("share: float = 0.92"),
        "import lib\nlib.Config().share",
    ),
    "a flipped default that the call does not use": (
        "def run(skip=True): pass",
        "def run(skip=False): pass",
        "import lib\nlib.run(skip=True)",
    ),
    "a docstring that deprecates something else": (
        "def run(old=0):\n 'Run.'",
        "def run(old=0):\n '`old` is deprecated.'",
        "import lib\nlib.run()",
    ),
    "a new argument that upstream does without too": (
        SLOTTED[0],
        SLOTS.format(", external=0", "0", ""),
        "import lib\nlib.allocate_slots(1, 2)",
    ),
    "a copy of a class that only the plugin calls": (*BATCHES, OWN_BATCH + "Batch().make_inputs(1)"),
    "a new call that upstream asks for first": (
        CONNECTOR.format("", "pass"),
        CONNECTOR.format("", "hasattr(self.impl, 'finish') and self.impl.finish()"),
        IMPL,
    ),
}


@pytest.mark.parametrize("way", WAYS_TO_A_JOB)
def test_the_model_follows_an_object_without_the_type_checker(upgrade, monkeypatch, way):
    monkeypatch.setattr("ty.find_ty_bin", lambda: "/no/such/ty")
    plugin = f"import lib\nbatch = lib.Batch()\n{WAYS_TO_A_JOB[way]}"
    assert upgrade(*RENAMED, plugin) == (False, ["warning no-type-checker", "error missing-member"])


@pytest.mark.parametrize("case", BREAKS)
def test_a_changed_value_is_one_finding(upgrade, case):
    *sources, finding = BREAKS[case]
    assert upgrade(*sources) == (False, [finding])


@pytest.mark.parametrize("case", HARMLESS)
def test_a_change_that_the_plugin_bears_is_no_finding(upgrade, case):
    assert upgrade(*HARMLESS[case]) == (True, [])


def test_an_element_of_another_class_is_named_as_that(upgrade):
    groups = "class {0}:\n {1} = 1\ndef groups() -> list[{0}]: return [{0}()]"
    plugin = "import lib\nfor group in lib.groups(): group.spec"
    runs, findings = upgrade(groups.format("GroupSpec", "spec"), groups.format("Group", "specs"), plugin)
    assert not runs and "error missing-member" in findings
    assert any("this GroupSpec is now a lib:Group, which has no" in finding["message"] for finding in upgrade.findings)


def test_a_field_in_the_middle_of_a_chain_may_become_none(upgrade):
    old, new = "class Config:\n ops: list[str] = []", "class Config:\n ops: list[str] | None = None"
    assert upgrade(old, new, "import lib\nlib.Config().ops.append('a')") == (False, ["warning changed-type"])
    ported = "import lib\nconfig = lib.Config()\nif config.ops is not None: config.ops.append('a')"
    assert upgrade(old, new, ported) == (True, [])


def test_a_parameter_of_a_subclass_is_no_member_of_it(upgrade):
    lib = (
        "class Pool:\n    def __init__(self): {}\n"
        "class Shared(Pool):\n    def fill(\n        self,\n        caching: bool,\n    ): pass\n"
        "def current() -> Pool: return Pool()"
    )
    old, new = lib.format("self.caching = True"), lib.format("pass")
    assert upgrade(old, new, "import lib\nlib.current().caching") == (False, ["error missing-member"])


LINKED = """
class Link:
 def count(self) -> {0}: return {1}
class Other:
 def count(self) -> int: return 1
class Scheduler:
 def __init__(self):
  self.link = None
  if True: self.link = Link()
  {2}
"""
SCHEDULING = "import lib\ncount = 0\nif lib: count = lib.Scheduler().link.count()\ncount + 1"


def test_a_field_that_starts_as_none_is_followed_to_its_one_class(upgrade):
    old, new = LINKED.format("int", 1, ""), LINKED.format("int | None", None, "")
    assert upgrade(old, new, SCHEDULING) == (False, ["warning changed-type"])


def test_a_field_that_is_given_several_classes_is_not_followed(upgrade):
    later = "self.link = Other()"
    assert upgrade(LINKED.format("int", 1, later), LINKED.format("int | None", None, later), SCHEDULING) == (True, [])


def test_a_variable_that_is_made_from_itself_is_followed_only_once(upgrade):
    lib = "def sizes() -> list[{}]: return []"
    plugin = "import lib\nsizes = lib.sizes()\ndef grow():\n global sizes\n sizes = sizes + [1]\ngrow()"
    assert upgrade(lib.format("int"), lib.format("float"), plugin) == (True, [])
