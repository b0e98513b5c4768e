"""Roundabout ways to upstream's objects and functions. Each plugin is also run, on both releases."""

import pytest

pytestmark = pytest.mark.usefixtures("arguments_are_unknown")

ENGINE = """
class CacheConfig:
    {} = 16
class Engine:
    def __init__(self, size=1{}):
        self.cache_config = CacheConfig()
    def step(self, batch{}): pass
    def run(self): self.step(1{})
def untyped(): return eval("Engine()")
"""
OLD = ENGINE.format("block", ", swap=0", "", "")
RENAMED_FIELD = ENGINE.format("page", ", swap=0", "", "")
LOST_PARAMETER = ENGINE.format("block", "", "", "")
LONGER_STEP = ENGINE.format("block", ", swap=0", ", slots", ", 2")

REGISTRY = """
import lib
def register_patch(target):
    def put(function):
        setattr(lib.Engine, target.rpartition(".")[2], function)
        return function
    return put
def patch_method(holder, name): return register_patch(name)
"""


@pytest.mark.parametrize(
    "decorator",
    [
        'register_patch("lib.Engine.step")',
        'register_patch(target="lib.Engine.step")',
        'patch_method(lib.Engine, "step")',
    ],
)
def test_a_function_that_a_decorator_puts_in_place_is_a_monkeypatch(upgrade, decorator):
    plugin = REGISTRY + f"@{decorator}\ndef mine(self, batch): self.cache_config.block\nlib.Engine().run()"
    assert upgrade(OLD, LONGER_STEP, plugin) == (False, ["error stale-override"])
    assert upgrade(OLD, RENAMED_FIELD, plugin) == (False, ["error missing-member"])


def test_a_test_that_mock_decorates_is_no_monkeypatch(upgrade):
    plugin = "import lib\nfrom unittest.mock import patch\n@patch('lib.Engine.step')\ndef test_step(self, mock): lib.Engine().run()\ntest_step(0)"
    assert upgrade(OLD, LONGER_STEP, plugin) == (True, [])


@pytest.mark.parametrize("bound", ["types.MethodType(mine, engine)", "mine.__get__(engine)"])
def test_a_function_that_is_bound_to_an_object_is_a_monkeypatch(upgrade, bound):
    plugin = f"""
import lib, types
def mine(self, batch): self.cache_config.block
def mend(engine: lib.Engine):
    engine.step = {bound}
    engine.run()
mend(lib.Engine())
"""
    assert upgrade(OLD, LONGER_STEP, plugin) == (False, ["error stale-override"])
    assert upgrade(OLD, RENAMED_FIELD, plugin) == (False, ["error missing-member"])


MIXIN = """
import lib
class Counting:
    def step(self, batch):
        super().step(batch)
class Mine(Counting, lib.Engine): pass
Mine().run()
"""


def test_a_mixin_is_judged_as_a_part_of_its_heir(upgrade):
    assert upgrade(OLD, LONGER_STEP, MIXIN) == (False, ["error stale-override", "error bad-call"])


def test_a_mixin_after_upstreams_class_overrides_nothing(upgrade):
    assert upgrade(OLD, LONGER_STEP, MIXIN.replace("Counting, lib.Engine", "lib.Engine, Counting")) == (True, [])


ABSTRACT = "import abc\nclass Base(abc.ABC):\n    {}"
ABSTRACTS = (ABSTRACT.format("pass"), ABSTRACT.format("@abc.abstractmethod\n    def close(self): pass"))


def test_a_mixin_need_not_have_the_abstract_methods_of_its_heir(upgrade):
    plugin = "import lib\nclass Some: pass\nclass Mine(Some, lib.Base): pass\nSome()\nMine()"
    assert upgrade(*ABSTRACTS, plugin) == (False, ["error new-abstract-method"])
    assert upgrade.findings[0]["message"].startswith("Mine lacks")


def test_a_class_that_is_built_needs_its_abstract_methods_though_an_heir_has_them(upgrade):
    plugin = "import lib\nclass Mine(lib.Base): pass\nclass Heir(Mine):\n    def close(self): pass\nMine()"
    assert upgrade(*ABSTRACTS, plugin) == (False, ["error new-abstract-method"])


@pytest.mark.parametrize(
    "reading",
    ["lib.untyped().cache_config.block", "config = lib.untyped().cache_config\nconfig.block"],
)
def test_a_variable_that_is_named_after_a_class_is_taken_for_one_of_its_objects(upgrade, reading):
    assert upgrade(OLD, RENAMED_FIELD, f"import lib\n{reading}") == (False, ["error missing-member"])


@pytest.mark.parametrize(
    "plugin",
    [
        "import lib\nclass CacheConfig:\n    block = 1\ndef f(cache_config): cache_config.block\nf(CacheConfig())",
        "import lib, argparse\ncache_config = argparse.Namespace(block=1)\ncache_config.block",
        "import lib\ndef f(cache_config): cache_config.real\nf(1)",
    ],
    ids=["the plugin has such a class", "it is another library's", "upstream's never had the member"],
)
def test_a_name_alone_does_not_outweigh_other_evidence(upgrade, plugin):
    assert upgrade(OLD, RENAMED_FIELD, plugin) == (True, [])


def test_a_field_that_an_heir_only_clears_holds_what_its_base_says(upgrade):
    holder = "class State:\n    {} = 1\nclass Runner:\n    def __init__(self): self.state: State | None = State()"
    plugin = """
import lib
class Mine(lib.Runner):
    def finish(self):
        self.state.ids
        self.state = None
Mine().finish()
"""
    assert upgrade(holder.format("ids"), holder.format("keys"), plugin) == (False, ["error missing-member"])


HELPER = "import lib\ndef start(retries, **options):\n    {}\nstart(1, swap=2)"


def test_keywords_are_followed_through_a_helper(upgrade):
    plugin = HELPER.format("return lib.Engine(**options)")
    assert upgrade(OLD, LOST_PARAMETER, plugin) == (False, ["error bad-call"])


@pytest.mark.parametrize(
    "body",
    [
        "options.pop('swap')\n    return lib.Engine(**options)",
        "try: lib.Engine(**options)\n    except TypeError: pass",
    ],
)
def test_a_helper_may_see_to_a_lost_keyword(upgrade, body):
    assert upgrade(OLD, LOST_PARAMETER, HELPER.format(body)) == (True, [])


SERVERS = ("def serve(port): pass", "def serve(port, renderer): pass")
WITH_OPTIONS = (
    "import lib, json\ndef start():\n    options = json.loads('{{}}')\n    {}\n    lib.serve(1, **options)\nstart()"
)


def test_a_new_required_keyword_that_no_dictionary_can_hold_is_a_warning(upgrade):
    assert upgrade(*SERVERS, WITH_OPTIONS.format("pass")) == (False, ["warning bad-call"])


def test_a_new_required_keyword_that_the_plugin_spells_is_no_finding(upgrade):
    assert upgrade(*SERVERS, WITH_OPTIONS.format("options.update(renderer=1)"), is_ported=True) == (True, [])


LIBRARY = """
import dataclasses
@dataclasses.dataclass
class Args:
    size: int
    {field}: int = 0
class Engine:
    args: Args = Args(1)
    def __init__(self, size{rank}): pass
    def step(self, batch{rank}): pass
    @staticmethod
    def plan(size{rank}): pass
    @classmethod
    def load(cls, path{rank}): pass
def engine_class() -> type[Engine]: return Engine
def make() -> Engine: return Engine(1{given})
def start(size{rank}): pass
def boot():
    make().step(1{given})
    Engine.plan(1{given})
    Engine.load(1{given})
    start(1{given})
"""
LIBRARIES = (LIBRARY.format(field="swap", rank="", given=""), LIBRARY.format(field="page", rank=", rank", given=", 0"))
IMPORTS = "import asyncio, concurrent.futures, threading, lib\nfrom unittest import mock\n"
WITH_OPTIONS_OF = "def build(**options):\n    {}\n    lib.Args(1, **options)\nbuild()"
BREAKS = {
    "lib.engine_class()(1)": "bad-call",
    "asyncio.run(asyncio.to_thread(lib.start, 1))": "bad-call",
    "async def go(): await asyncio.get_running_loop().run_in_executor(None, lib.start, 1)\nasyncio.run(go())": "bad-call",
    "concurrent.futures.ThreadPoolExecutor().submit(lib.start, 1).result()": "bad-call",
    "threading.Thread(target=lib.start, args=(1,)).run()": "bad-call",
    "getattr(lib.make(), 'step')(1)": "bad-call",
    "args = getattr(lib.make(), 'args', None)\nargs.swap": "missing-member",
    "def engine(): return lib.make()\nengine().step(1)": "bad-call",
    "lib.Args(1, **{'swap': 1})": "bad-call",
    "OPTIONS = {'swap': 1}\nlib.Args(1, **OPTIONS)": "bad-call",
    WITH_OPTIONS_OF.format("options.setdefault('swap', 1)"): "bad-call",
    WITH_OPTIONS_OF.format("options.update(swap=1)"): "bad-call",
    WITH_OPTIONS_OF.format("options.update({'swap': 1})"): "bad-call",
    WITH_OPTIONS_OF.format("options = {'swap': 1} | options"): "bad-call",
    WITH_OPTIONS_OF.format("options = dict(swap=1); print(options)"): "bad-call",
    "lib.Engine.step = lambda self, batch: None\nlib.boot()": "stale-override",
    "def plan(size): pass\nlib.Engine.plan = staticmethod(plan)\nlib.boot()": "stale-override",
    "def load(cls, path): pass\nlib.Engine.load = classmethod(load)\nlib.boot()": "stale-override",
    "def start(size): pass\nwith mock.patch('lib.start', new=start): lib.boot()": "stale-override",
}


@pytest.mark.parametrize("plugin", BREAKS)
def test_a_break_is_found_however_it_is_spelled(upgrade, plugin):
    assert upgrade(*LIBRARIES, IMPORTS + plugin) == (False, [f"error {BREAKS[plugin]}"])


@pytest.mark.parametrize(
    "change",
    [
        "options.pop('swap')",
        "del options['swap']",
        "options.clear()",
        "dict.clear(options)",
        "options = {}",
        "other = options; other.clear()",
    ],
)
def test_a_dictionary_that_may_have_lost_a_key_is_not_judged(upgrade, change):
    plugin = WITH_OPTIONS_OF.format(f"options = dict(swap=1); {change}")
    assert upgrade(*LIBRARIES, IMPORTS + plugin) == (True, [])


@pytest.mark.parametrize(
    "addition", ["options |= {'rank': 0}", "options.update(more)", "options = {**options, **more}"]
)
def test_a_dictionary_may_have_gained_what_a_call_needs(upgrade, addition):
    plugin = f"import lib\ndef go(more):\n    options = dict(size=1)\n    {addition}\n    lib.start(**options)\ngo(dict(rank=0))"
    assert upgrade(*LIBRARIES, plugin, is_ported=True) == (True, [])


WORKER = """
class Runner:
    def {}: pass
class Worker:
    def __init__(self): self.model_runner = Runner()
    def reload(self): self.model_runner.{}
def extended(extension): return type("Worker", (Worker, extension), {{}})()
"""


@pytest.mark.parametrize(
    ("header", "call", "finding"),
    [
        ("reload_weights(self, path, strict)", "reload_weights(1, 2)", "error bad-call"),
        ("load_again(self, path)", "load_again(1)", "error missing-member"),
    ],
)
def test_a_class_that_upstream_mixes_into_its_own_uses_that_ones_fields(upgrade, header, call, finding):
    old = WORKER.format("reload_weights(self, path)", "reload_weights(1)")
    plugin = "import lib\nclass Extension:\n    def update(self): self.model_runner.reload_weights(1)\nlib.extended(Extension).update()"
    assert upgrade(old, WORKER.format(header, call), plugin) == (False, [finding])


def test_a_method_that_an_heir_never_had_is_not_taken_for_another_classs(upgrade):
    old = WORKER.format("reload_weights(self, path)", "reload_weights(1)")
    new = WORKER.format("reload_weights(self, path, strict)", "reload_weights(1, 2)")
    plugin = "import lib\nclass Mine(lib.Worker):\n    def unused(self): self.reload_weights(1)\nMine().reload()"
    assert upgrade(old, new, plugin) == (True, [])
