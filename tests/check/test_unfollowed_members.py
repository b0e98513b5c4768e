"""Members that the declared class never had, or that a plugin names only in a roundabout way."""

import pytest

pytestmark = pytest.mark.usefixtures("arguments_are_unknown")

SPECS = (
    "class Spec: pass\nclass Attention(Spec): pass\n"
    "class Latent(Attention):\n    def __init__(self): self.{} = 4\n"
    "class Other:\n    compress_ratio: int = 1\n"
    "def specs() -> list[Spec]: return [Latent()]"
)
SPEC_RELEASES = (SPECS.format("compress_ratio"), SPECS.format("tokens_per_state"))
WORKERS = (
    "class Worker:\n    def __init__(self): self.{} = 0\n    def load(self{}): pass\ndef boot(cls): cls().load({})"
)
OLD_WORKER = WORKERS.format("rank", "", "")
MIXIN = (
    "import lib\nfrom typing import cast\nclass Extension:\n {}\nMade = type('Made', (Extension, lib.Worker), {{}})\n"
)
CONFIGS = "import collections, dataclasses\nclass Config({}):\n    pass\ndef current() -> Config: return Config()"
OUTPUTS = (
    "import dataclasses\n@dataclasses.dataclass\nclass Output:\n    {0}: int = 0\ndef total(output): return output.{0}"
)
OUTPUT_RELEASES = (OUTPUTS.format("experts"), OUTPUTS.format("extras"))
STATES = {
    "__init__": "from .routes import serve\ndef prepare(state):\n    state.{0} = 1\n",
    "routes": "def serve(state):\n    return state.{0}\n",
}
STATE_RELEASES = [
    {module: text.format(name) for module, text in STATES.items()} for name in ("legacy_handler", "handler")
]
STATE = "import lib, types\nstate = types.SimpleNamespace()\n"
PLANS = "class Plan:\n    {0}: bool = True\ndef run(hook):\n    step_info = Plan()\n    return step_info.{0}, hook(step_info)"
PLAN_RELEASES = (PLANS.format("is_last"), PLANS.format("done"))
RECORDS = "import typing\nclass Record(typing.TypedDict):\n    {0}: str\ndef read() -> Record: return Record({0}='')"
RECORD_RELEASES = (RECORDS.format("text"), RECORDS.format("tokens"))
VIEW_RELEASES = (
    "class Buffer:\n def __init__(self): self.view = [1]\ndef boot(): return Buffer().view[0]",
    "class Buffer:\n def view(self): return [1]\ndef boot(): return Buffer().view()[0]",
)
OPS = (
    "class Op:\n def run_elsewhere(self, *args, **kwargs): return self.run_here(*args, **kwargs)\n"
    " def chosen(self): return self.run_elsewhere\n"
    "class Norm(Op):\n def run_here(self, x{}): pass\ndef boot(cls): cls().chosen()(1{})"
)
OP_RELEASES = (OPS.format("", ""), OPS.format(", scale", ", 2"))
BATCH = "class InputBatch:\n    def __init__(self): self.{} = 0"
BUFFERS = "class Buffer:\n {}\n def view(self): return 1\ndef boot(): return Buffer().view{} + 1"

BREAKS = {
    "a member of a distant heir": (
        *SPEC_RELEASES,
        "import lib\nfor spec in lib.specs(): spec.compress_ratio",
        "warning missing-member",
    ),
    "the same with a default": (
        *SPEC_RELEASES,
        "import lib\nfor spec in lib.specs(): assert getattr(spec, 'compress_ratio', 1) == 4",
        "warning missing-member",
    ),
    "a member of another library's base": (
        CONFIGS.format("collections.UserDict"),
        CONFIGS.format(""),
        "import lib\nlib.current().copy()",
        "error missing-member",
    ),
    "a mixin that annotates self": (
        OLD_WORKER,
        WORKERS.format("index", "", ""),
        MIXIN.format("def show(self: 'lib.Worker'): return self.rank") + "Made().show()",
        "error missing-member",
    ),
    "a mixin that casts self": (
        OLD_WORKER,
        WORKERS.format("rank", ", path", "''"),
        MIXIN.format("def load(self): cast(lib.Worker, self).rank") + "lib.boot(Made)",
        "error stale-override",
    ),
    "a record's field that the plugin reads too": (
        *OUTPUT_RELEASES,
        "import lib\ndef fill(output: lib.Output): output.experts = 2\ndef count(any): return any.experts\n"
        "made = lib.Output()\nfill(made)\nassert lib.total(made) == 2",
        "warning missing-member",
    ),
    "names that a loop reads": (
        *OUTPUT_RELEASES,
        "import lib\noutput = lib.Output()\nfor name in ('__doc__', 'experts'): getattr(output, name)",
        "error missing-member",
    ),
    "names that a loop sets": (
        *OUTPUT_RELEASES,
        "import lib\ndef fill(output: lib.Output):\n defaults = {'experts': 2}\n"
        " for name, value in defaults.items():\n  if hasattr(output, name): setattr(output, name, value)\n"
        "  else: raise ValueError(name)\nfill(lib.Output())",
        "error missing-member",
    ),
    "what upstream put on another library's object": (
        *STATE_RELEASES,
        STATE + "lib.prepare(state)\nstate.legacy_handler",
        "warning missing-member",
    ),
    "what upstream read from such an object": (
        *STATE_RELEASES,
        "import lib, types\ndef fill(state): state.legacy_handler = 2\n"
        "made = types.SimpleNamespace()\nfill(made)\nlib.serve(made)",
        "warning missing-member",
    ),
    "a lost method that is assigned on an unknown class": (
        "class Runner:\n    def allocate_cache(self): return 1\n    def run(self): return self.allocate_cache()",
        "class Runner:\n    def run(self): return 1",
        "import lib\ndef patch(found): found.allocate_cache = lambda self: 2\npatch(lib.Runner)\nassert lib.Runner().run() == 2",
        "warning missing-member",
    ),
    "a short name, on an object that is named as upstream's": (
        *PLAN_RELEASES,
        "import lib\ndef show(step_info): return step_info.is_last\nlib.run(show)",
        "error missing-member",
    ),
    "a key of a typed dictionary": (*RECORD_RELEASES, "import lib\nlib.read()['text']", "error missing-member"),
    "a variable that is a method now": (*VIEW_RELEASES, "import lib\nlib.Buffer().view[0]", "error changed-type"),
    "a substitute's property for that variable": (
        *VIEW_RELEASES,
        "import lib\nclass Mine:\n @property\n def view(self): return [2]\nlib.Buffer = Mine\nlib.boot()",
        "error changed-type",
    ),
    "an override of a method that only hands its arguments on": (
        *OP_RELEASES,
        "import lib\nclass Mine(lib.Norm):\n def run_elsewhere(self, x): pass\nlib.boot(Mine)",
        "error stale-override",
    ),
    "a monkeypatch of such a method": (
        *OP_RELEASES,
        "import lib\ndef run(self, x): pass\nlib.Norm.run_elsewhere = run\nlib.boot(lib.Norm)",
        "error stale-override",
    ),
    "one of two namesakes, which the file imports": (
        {"gpu": BATCH.format("min_p"), "tpu": BATCH.format("min_p")},
        {"gpu": BATCH.format("top_p"), "tpu": BATCH.format("min_p")},
        "from lib.gpu import InputBatch\ndef show(input_batch): return input_batch.min_p\nshow(InputBatch())",
        "error missing-member",
    ),
    "a substitute's property that is a method now": (
        BUFFERS.format("@property", ""),
        BUFFERS.format("", "()"),
        "import lib\nclass Mine:\n @property\n def view(self): return 2\nlib.Buffer = Mine\nlib.boot()",
        "error changed-type",
    ),
}

HARMLESS = {
    "a member that another heir has now": (
        SPEC_RELEASES[0],
        SPEC_RELEASES[0].replace("Latent", "Compressed"),
        "import lib\nfor spec in lib.specs(): spec.compress_ratio",
    ),
    "an heir's member under a test": (
        *SPEC_RELEASES,
        "import lib\nfor spec in lib.specs():\n if hasattr(spec, 'compress_ratio'): spec.compress_ratio",
    ),
    "names that a loop reads where they are": (
        *OUTPUT_RELEASES,
        "import lib\noutput = lib.Output()\nfor name in ('extras', 'experts'):\n"
        " if hasattr(output, name): getattr(output, name)",
    ),
    "the plugin's own name on another library's object": (
        *STATE_RELEASES,
        STATE + "class Mine:\n legacy_handler = 1\ndef show(any): return any.legacy_handler\nshow(Mine())",
    ),
    "that name on an object that is called otherwise": (
        *STATE_RELEASES,
        "import lib\ndef show(settings): return settings.legacy_handler",
    ),
    "a record's field that is reset where it is": (
        *OUTPUT_RELEASES,
        "import lib\ndef reset(output: lib.Output):\n if hasattr(output, 'experts'): output.experts = 0",
    ),
    "a short name on any other object": (*PLAN_RELEASES, "import lib\ndef show(own_page): return own_page.is_last"),
    "a key that is asked for": (
        *RECORD_RELEASES,
        "import lib\nrecord = lib.read()\nif 'text' in record: record['text']",
    ),
    "a variable that held a function": (
        "class Buffer:\n def __init__(self): self.view = list",
        "class Buffer:\n def view(self): return []",
        "import lib\nlib.Buffer().view()\nhook = lib.Buffer().view",
    ),
    "a class whose annotated self is its own": (
        OLD_WORKER,
        WORKERS.format("rank", ", path", "''"),
        "import lib\nclass Mine:\n def load(self: 'Mine'): pass\nMine().load()",
    ),
}


@pytest.mark.parametrize("case", BREAKS)
def test_a_real_break_is_one_finding(upgrade, case):
    *sources, finding = BREAKS[case]
    assert upgrade(*sources) == (False, [finding])


@pytest.mark.parametrize("case", HARMLESS)
def test_what_still_works_is_no_finding(upgrade, case):
    assert upgrade(*HARMLESS[case]) == (True, [])
