"""Kinds of change that the ports of published plugins showed. Each plugin is also run, on both releases."""

import pytest

pytestmark = pytest.mark.usefixtures("arguments_are_unknown")

LENDER = "class Lender:\n def __init__(self): self.rate = 1\n def lend(self): {}"
LENDERS = (LENDER.format("pass"), LENDER.format("self.rate"))
BORROWER = "import lib\nclass Mine:\n {}\nMine().lend()"
CALLS_LENDER = "def lend(self): lib.Lender.lend(self)"
TABLE = "import array\nclass Staged:\n host = [0]\n {}\nclass Table:\n def __init__(self):\n  self.rows = {}"
PLAIN_TABLE = TABLE.format("", "array.array('b', [0])")
TABLES = (PLAIN_TABLE, TABLE.format("", "Staged()"))
RECORD = (
    "import typing\nclass Pick(typing.NamedTuple):\n a: int = 0\n b: int = 0\n {}\n"
    "class Picker:\n def pick_the_best(self) -> Pick: return Pick()\ndef find(): return eval('Picker()')"
)
RECORDS = (RECORD.format(""), RECORD.format("c: int = 0"))
LAYER = (
    "class Method:\n def apply(self, x{}): pass\n"
    "class Runner:\n def __init__(self, method): self.method = method\n def run(self): self.method.apply(1{})"
)
LAYERS = (LAYER.format("", ""), LAYER.format(", ids", ", 2"))
OWN_METHOD = "import lib\nclass Mine(lib.Method):\n def apply(self, x): pass\n"
OWN_RUNNER = "class Own:\n def __init__(self, method): self.method = method\n def run(self): self.method.apply(1)\n"
TYPED_RUNNER = OWN_RUNNER.replace("method)", "method: lib.Method)")
SETTINGS = "import dataclasses as d\n@d.dataclass\nclass Settings:\n a: d.InitVar[int] = 0\n {}\n def __post_init__(self, a{}): pass"
SETTINGS_PAIR = (SETTINGS.format("", ""), SETTINGS.format("b: d.InitVar[int] = 0", ", b"))
OWN_SETTINGS = "import dataclasses, lib\n@dataclasses.dataclass\nclass Mine(lib.Settings):\n def __post_init__(self, {}): pass\nMine()"
STEPPER = "class Stepper:\n def plan(self, x{}) -> {}: {}\n def step(self):\n  {}\n"
OLD_STEPPER = STEPPER.format("", None, "pass", "self.plan(1)")
SLOTTED = STEPPER.format(", slots=None", None, "slots[0]", "self.plan(1, slots=[0])")
OWN_STEPPER = "import lib\nclass Mine(lib.Stepper):\n def step(self):\n  {}\nmine = Mine()\nmine.step()\n"
CLIENT = "import abc\nclass Client(abc.ABC):\n def send(self): pass\n def stop(self): pass\n {}"
CLIENTS = (CLIENT.format("def words(self): pass"), CLIENT.format(""))
OWN_CLIENT = "import lib\nclass Mine:\n def words(self): pass\n {}\ndef ask(client: lib.Client): client.words()\n"
SUMS = ("def total(x, kind=None): pass", "def total(x, out, kind=None): out.append(x)")
SCALED = "def defaults(layer): {}\ndef prepare(a, layer): defaults(layer)\nclass Layer:\n def __init__(self): {}"
SCALED += "\nclass Other:\n def __init__(self): self.the_scale = 0"
OWN_SCALE = SCALED.format("pass", "self.the_scale = 1")
SWITCH = "import lib\nclass Mine{}:\n def __init__(self): self.fast = False\n def go(self):\n  if self.fast: lib.gone\n"
ABSTRACT = "import abc\nclass Base(abc.ABC):\n @abc.abstractmethod\n def start(self): ...\n"
FLEET = """
class Base:
    def load(self{}): pass
class Scaler:
    def grow(self, worker): worker.load({})
class Own(Base):
    def __init__(self): self.scaler = Scaler()
"""
FLEETS = (FLEET.format("", ""), FLEET.format(", dummy=False", "dummy=True"))
OWN_WORKER = "import lib\nclass Mine(lib.Base):\n # It has no Scaler.\n def load(self): pass\n"
PROFILED = (
    "class Cache:\n def fill(self{}): pass\n def profile_all(self): self.fill({})\n def run(self): self.profile_all()"
)
PROFILEDS = (PROFILED.format("", ""), PROFILED.format(", dry=False", "dry=True"))
OWN_CACHE = "import lib\nclass Mine(lib.Cache):\n def fill(self): pass\n"
OPERATOR = "class Op:\n def __init__(self):\n  {}\n  self.chosen = self.choose()\n def choose(self): return {}\n"
OPERATORS = (OPERATOR.format("pass", 1), OPERATOR.format("self.forced = 1", "self.forced"))
OWN_OPERATOR = "import lib\nclass Mine(lib.Op):\n def __init__(self): self.chosen = 1\n"
DRAFTER = "class Drafter:\n def pad(self) -> tuple[{0}]: return {0}\n def step(self): {1} = self.pad()\n"
DRAFTERS = (DRAFTER.format("int, int", "a, b"), DRAFTER.format("int, int, int", "a, b, c"))
OWN_DRAFTER = "import lib\nclass Mine(lib.Drafter):\n def pad(self) -> tuple[int, int]: return 1, 2\n{}Mine().step()"
FINISHER = (
    "class Runner:\n def {0}(self, a, b): return a + b\n def run(self): self.{0}(1, 2)\n def go(self): self.{0}(3, 4)"
)
FINISHERS = (FINISHER.format("finish"), FINISHER.format("finish_step"))
OWN_FINISHER = "import lib\nclass Mine(lib.Runner):\n def finish(self, a, b): super().finish(a, b)\n"
EXPERTS = """
class Experts:
    def apply(self, layer, x{}): pass
class Sparse:
    def run(self): self.method.apply(layer=self, x=1{})
class Dense:
    def run(self): self.method.apply(self, 1)
"""
OWN_EXPERTS = """
import lib
class Mine(lib.Experts):
    def apply(self, layer, x, top): pass
class Layer(lib.Sparse):
    method = Mine()
    def run(self): self.method.apply(layer=self, x=1, top=2)
lib.Dense, Layer().run()
"""

BREAKS = {
    "a constructor's helper that the plugin calls too": (
        *OPERATORS,
        OWN_OPERATOR + "Mine().choose()",
        "error missing-initialisation",
    ),
    "an override's old result": (*DRAFTERS, OWN_DRAFTER.format(""), "error changed-type"),
    "an attribute that a helper sets on another object": (
        OWN_SCALE,
        SCALED.format("layer.the_scale = 1", "prepare(self, Other())"),
        "import lib\nlib.Layer().the_scale",
        "error missing-member",
    ),
    "a switch that is also turned on": (
        "gone = 1",
        "",
        SWITCH.format("") + "mine = Mine()\nmine.fast = True\nmine.go()",
        "error missing-name",
    ),
    "a field that is False, and so not None": (
        "gone = 1",
        "",
        SWITCH.format("").replace("fast:", "fast is not None:") + "Mine().go()",
        "error missing-name",
    ),
    "a switch that upstream turns on": (
        "gone = 1\nclass Base:\n def hurry(self): self.fast = True; self.go()",
        "class Base:\n def hurry(self): self.fast = True; self.go()",
        SWITCH.format("(lib.Base)") + "Mine().hurry()",
        "error missing-name",
    ),
    "a caller that the plugin builds": (*FLEETS, OWN_WORKER + "lib.Scaler().grow(Mine())", "error stale-override"),
    "a public caller that upstream reaches": (*PROFILEDS, OWN_CACHE + "Mine().run()", "error stale-override"),
    "a __post_init__ that lacks a new InitVar": (*SETTINGS_PAIR, OWN_SETTINGS.format("a"), "error stale-override"),
    "an optional argument that the overridden method now passes": (
        OLD_STEPPER,
        SLOTTED,
        OWN_STEPPER.format("self.plan(1)"),
        "warning bad-call",
    ),
    "another library's class that upstream wrote anew": (
        "from fractions import Fraction",
        "class Fraction: pass",
        "from lib import Fraction\nFraction() + 1",
        "warning changed-type",
    ),
    "an interface's lost method that an unrelated class has": (
        *CLIENTS,
        OWN_CLIENT.format("") + "ask(lib.Client())",
        "error missing-member",
    ),
    "an argument that is named for the optional parameter that it filled": (
        *SUMS,
        "import lib\nkind = int\nlib.total(1, kind)",
        "error bad-call",
    ),
    "a method that is called on another class's object": (
        *LENDERS,
        BORROWER.format(CALLS_LENDER),
        "error missing-initialisation",
    ),
    "a method that is taken into another class": (
        *LENDERS,
        BORROWER.format("lend = lib.Lender.lend"),
        "error missing-initialisation",
    ),
    "an array that was wrapped, and is indexed": (*TABLES, "import lib\nlib.Table().rows[0]", "error changed-type"),
    "an array that was wrapped, and is handed on": (
        *TABLES,
        "import lib\ndef total(rows): sum(rows)\ntotal(lib.Table().rows)",
        "warning changed-type",
    ),
    "a longer named tuple from an unknown object": (
        *RECORDS,
        "import lib\na, b = lib.find().pick_the_best()",
        "error changed-type",
    ),
    "a longer named tuple from an object that ty does not know": (
        *RECORDS,
        "import lib\ndef pick(self): a, b = self.pick_the_best()\nlib.Picker.pick = pick\nlib.Picker().pick()",
        "error changed-type",
    ),
    "a longer named tuple from an object that both know": (
        *RECORDS,
        "import lib\na, b = lib.Picker().pick_the_best()",
        "error changed-type",
    ),
    "a call of upstream's beside the plugin's own": (
        *LAYERS,
        OWN_METHOD + OWN_RUNNER + "lib.Runner(Mine()).run()",
        "error stale-override",
    ),
}

DOUBTFUL = {
    "an override's old result, which only the plugin takes": (
        *DRAFTERS,
        OWN_DRAFTER.format(" def step(self): a, b = self.pad()\n"),
        ["changed-type"],
    ),
    "an old override that is kept beside the new one": (
        *FINISHERS,
        OWN_FINISHER + " def finish_step(self, a, b): pass\nMine().run()",
        ["dead-override", "missing-member"],
    ),
    "a call that was always a namesake's": (
        EXPERTS.format(", top", ", top=2"),
        EXPERTS.format("", ""),
        OWN_EXPERTS,
        ["stale-override"],
    ),
    "a switch that is never on": ("gone = 1", "", SWITCH.format("") + "Mine().go()", ["missing-name"]),
    "a field that is always None": (
        "gone = 1",
        "",
        SWITCH.format("").replace("False", "None").replace("fast:", "fast is not None:") + "Mine().go()",
        ["missing-name"],
    ),
    "a caller that only a replaced sibling builds": (*FLEETS, OWN_WORKER + "Mine().load()", ["stale-override"]),
    "a public caller whose own caller is replaced": (
        *PROFILEDS,
        OWN_CACHE + " def run(self): pass\nMine().run()",
        ["stale-override"],
    ),
    "an interface's lost method that the plugin's look-alike has": (
        *CLIENTS,
        OWN_CLIENT.format("def send(self): pass\n def stop(self): pass") + "ask(Mine())",
        ["missing-member"],
    ),
    "an argument that may be for a new required parameter": (*SUMS, "import lib\nlib.total(1, [])", ["bad-call"]),
    "an override that the plugin calls in upstream's stead": (
        *LAYERS,
        OWN_METHOD + OWN_RUNNER + "Own(Mine()).run()",
        ["stale-override"],
    ),
    "a namesake that is called on its class": (
        LAYER.format("", ""),
        LAYER.format(", ids=0", "") + "\nclass Rotary:\n apply = max\nRotary.apply(1, 2)",
        OWN_METHOD + "lib.Runner(Mine()).run()",
        ["stale-override"],
    ),
    "an old call that the plugin's old monkeypatch of an heir takes": (
        *(layer + "\nclass Plain(Method): pass" for layer in LAYERS),
        "import lib\ndef apply(self, x): pass\nlib.Plain.apply = apply\n" + TYPED_RUNNER + "Own(lib.Plain()).run()",
        ["stale-override", "bad-call"],
    ),
}

HARMLESS = {
    "an attribute that only the skipped constructor's helper reads": (*OPERATORS, OWN_OPERATOR + "Mine()"),
    "an attribute that a helper of the constructor sets": (
        OWN_SCALE,
        SCALED.format("layer.the_scale = 1", "prepare(0, self)"),
        "import lib\nlib.Layer().the_scale",
    ),
    "a class that never could have instances": (
        ABSTRACT,
        ABSTRACT + " @abc.abstractmethod\n def stop(self): ...",
        "import lib\nclass Chooser(lib.Base):\n @staticmethod\n def choose(): pass\nChooser.choose()",
    ),
    "a literal of the type of the parameter that it now fills": (
        "def add(x, fast: bool = False, path: str = ''): pass",
        "def add(x, path: str = '', fast: bool = False): pass",
        "import lib\nlib.add(1, 'a')",
    ),
    "a narrower name for another library's type": (
        "import queue\ndef put(x: queue.LifoQueue): pass",
        "import queue\ndef put(x: queue.Queue): pass",
        "import lib, queue\nlib.put(queue.LifoQueue())",
    ),
    "a __post_init__ that takes any InitVar": (*SETTINGS_PAIR, OWN_SETTINGS.format("*rest")),
    "an optional argument that upstream passes only at times": (
        OLD_STEPPER,
        STEPPER.format(", slots=None", None, "pass", "self.plan(1, slots=[0])\n def rest(self): self.plan(1)"),
        OWN_STEPPER.format("self.plan(1)"),
    ),
    "upstream's heir of another library's class": (
        "from fractions import Fraction",
        "import fractions\nclass Fraction(fractions.Fraction): pass",
        "from lib import Fraction\nFraction() + 1",
    ),
    "a borrower that has the attribute": (*LENDERS, BORROWER.format(f"rate = 2\n {CALLS_LENDER}")),
    "a borrower that hands unknown names on": (
        *LENDERS,
        BORROWER.format(f"def __getattr__(self, name): pass\n {CALLS_LENDER}"),
    ),
    "a mixin that calls its heir's other base": (
        *LENDERS,
        f"import lib\nclass Mixin:\n {CALLS_LENDER}\nclass Mine(Mixin, lib.Lender): pass\nMine().lend()",
    ),
    "a wrapper that can be indexed": (
        PLAIN_TABLE,
        TABLE.format("def __getitem__(self, index): pass", "Staged()"),
        "import lib\nlib.Table().rows[0]",
    ),
    "a longer named tuple that is read by name": (*RECORDS, "import lib\nlib.find().pick_the_best().a"),
}

PORTED = {
    "a shifted argument that has most of the new parameter's name": (
        "def start(decode_model_size=1, backend=None): pass",
        "def start(prefill_model_size=1, decode_model_size=1, backend=None): pass",
        "import lib\nprefill_size = decode_size = 1\nlib.start(prefill_size, decode_size)",
    ),
    "a shifted call that is as the overridden method writes it": (
        STEPPER.format(", kind=None", None, "pass", "self.plan(1)"),
        STEPPER.format(", out, kind=None", None, "pass", "self.plan(1, [])"),
        OWN_STEPPER.format("self.plan(1, [])"),
    ),
    "an argument that is named for the retyped parameter": (
        "def drop(ids: set[str]): pass",
        "class Plan: pass\ndef drop(plan: Plan): pass",
        "import lib\nplan = lib.Plan()\nlib.drop(plan)",
    ),
    "a __post_init__ with the new InitVar": (*SETTINGS_PAIR, OWN_SETTINGS.format("a, b")),
    "an optional argument that is passed": (OLD_STEPPER, SLOTTED, OWN_STEPPER.format("self.plan(1, slots=[0])")),
    "a wrapper that is known for one": (*TABLES, "import lib\ntable = lib.Table()\ntable.rows.host\nid(table.rows)"),
    "a longer named tuple": (*RECORDS, "import lib\na, b, c = lib.find().pick_the_best()"),
}


@pytest.mark.parametrize("case", BREAKS)
def test_a_real_break_is_one_finding(upgrade, case):
    *sources, finding = BREAKS[case]
    assert upgrade(*sources) == (False, [finding])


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


@pytest.fixture
def common_apply(tmp_path):
    """So many of upstream's files call something named `apply` that they are not all read."""
    for number in range(70):
        for release in ("old", "new"):
            (tmp_path / release / "lib").mkdir(parents=True, exist_ok=True)
            (tmp_path / release / f"lib/other{number}.py").write_text("def go(other): other.apply()")


def test_a_parameter_that_is_now_always_passed_is_found_for_a_common_name(upgrade, common_apply):
    old, new = LAYER.format(", scale=1", ""), LAYER.format(", scale=1", ", scale=2")
    assert upgrade(old, new, OWN_METHOD + "lib.Runner(Mine()).run()") == (False, ["error stale-override"])


def test_the_plugins_own_call_is_seen_for_a_common_name(upgrade, common_apply):
    old, new = LAYER.format("", ""), LAYER.format(", ids", ", ids=2")
    assert upgrade(old, new, OWN_METHOD + OWN_RUNNER + "Own(Mine()).run()") == (True, ["warning stale-override"])


def test_an_old_call_stays_an_error_where_the_object_may_be_upstreams(upgrade):
    plugin = OWN_METHOD + TYPED_RUNNER + "Own(lib.Method()).run()"
    assert upgrade(*LAYERS, plugin) == (False, ["warning stale-override", "error bad-call"])


def test_a_stale_override_names_the_method_that_it_overrides_now(upgrade):
    layers = "class Op:\n def load(self, x): pass\nclass Layer(Op):\n def run(self): self.load({})\n {}"
    old, new = layers.format("1", ""), layers.format("1, 2", "def load(self, x, ids): pass")
    plugin = "import lib\nclass Mine(lib.Layer):\n def load(self, x): pass\nMine().run()"
    assert upgrade(old, new, plugin) == (False, ["error stale-override"])
    assert "fallen behind lib:Layer.load" in upgrade.findings[0]["message"]


@pytest.mark.parametrize(
    ("call", "outcome"),
    [
        ("self.method.apply(1, scale=2)", (False, ["error stale-override"])),
        ("self.method.apply(1); resize(1, scale=2)", (True, ["warning stale-override"])),
    ],
)
def test_a_new_optional_parameter_of_a_common_name_is_an_error_only_if_it_is_passed(
    upgrade, common_apply, call, outcome
):
    new = LAYER.format(", scale=1", "").replace("self.method.apply(1)", call) + "\ndef resize(x, scale): pass"
    assert upgrade(LAYER.format("", ""), new, OWN_METHOD + "lib.Runner(Mine()).run()") == outcome
