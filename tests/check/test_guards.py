"""The tests by which a plugin tells releases apart, and those that only look like one."""

import pytest

from tests.support.plugin_model import write_files

OLD = "__version__ = '1.0'\ndef start(size): pass\nclass Engine:\n    def wake(self): pass\nclass Unranked: pass"
NEW = "__version__ = '2.0'\ndef start(size, rank): pass\nclass Engine: pass\nclass Ranked: pass"
REFUSAL = "import lib\nif lib.__version__ {}:\n    raise RuntimeError('unsupported')\nlib.start(1)"


def test_what_breaks_behind_a_refusal_of_the_release_is_a_warning(upgrade):
    assert upgrade(OLD, NEW, REFUSAL.format("> '1.5'")) == (False, ["warning bad-call"])
    assert "lets this release in" in upgrade.findings[0]["message"]


def test_code_that_refuses_both_releases_is_not_judged(upgrade):
    assert upgrade(OLD, NEW, REFUSAL.format("> '0.5'"), is_ported=True) == (False, [])


def test_a_refusal_that_lets_the_release_in_guards_nothing(upgrade):
    assert upgrade(OLD, NEW, REFUSAL.format("< '0.5'")) == (False, ["error bad-call"])


GUARDED = {
    "a version in a field": """
class Model:
    def __init__(self):
        self.version = lib.__version__
    def load(self):
        if self.version < "2":
            lib.start(1)
Model().load()
""",
    "`callable`, of a class that may also be given": """
def mend(cls: type[typing.Any] | None = None):
    if cls is None:
        cls = lib.Engine
    original = getattr(cls, "wake", None)
    if not callable(original):
        return
    cls.wake = lambda self: original(self)
mend()
""",
    "a flag that a `try` sets": """
try:
    lib.Engine.wake
    IS_OLD = True
except AttributeError:
    IS_OLD = False
if IS_OLD:
    lib.start(1)
""",
    "a flag that a `try` clears": """
def boot():
    is_old = True
    try:
        from lib import Ranked
        is_old = False
    except ImportError:
        pass
    if is_old:
        lib.start(1)
boot()
""",
    "a flag that a handler sets": """
is_new = False
try:
    from lib import Unranked
except ImportError:
    is_new = True
if not is_new:
    lib.start(1)
""",
    "a helper that is given the package's name": """
def Version(text):
    for name in ["lib"]:
        text = text.replace(name, lib.__version__)
    return float(text)
if Version("lib") < Version("2.0"):
    lib.start(1)
""",
    "any test whose other branch has the new call": """
def boot(rank=None):
    if rank is None:
        lib.start(1)
    else:
        lib.start(1, rank)
boot(0 if lib.__version__ > "1.5" else None)
""",
}


@pytest.mark.parametrize("case", GUARDED)
def test_code_for_the_old_release_is_skipped(upgrade, case):
    assert upgrade(OLD, NEW, "import lib, typing" + GUARDED[case]) == (True, [])


UNRELATED = {
    "a fallback after `or`": "(getattr(options, 'count', None) or 1) > 1",
    "a special attribute of a class": "getattr(lib.Engine, '__weakref__', None) is not None",
    "an attribute of one of the plugin's own objects": "hasattr(options, 'count')",
    "an attribute of something that others put on an object": "getattr(engine.extra, 'count', None) is not None",
    "a field that is set from outside": "hasattr(lib, 'start') and options.is_on",
}


@pytest.mark.parametrize("case", UNRELATED)
def test_a_test_of_something_else_hides_nothing(upgrade, case):
    plugin = f"""
import lib
class Options:
    def __init__(self): self.is_on = False
    def reset(self): self.is_on = False
def boot(options: Options, engine: lib.Engine):
    if {UNRELATED[case]}:
        lib.start(1)
options, engine = Options(), lib.Engine()
vars(options).update(count=2, is_on=True)
vars(engine).update(extra=options)
boot(options, engine)
"""
    assert upgrade(OLD, NEW, plugin) == (False, ["error bad-call"])


@pytest.mark.parametrize("test", ["lib.__version__ >= '2'", "not getattr(lib, 'Unranked', None) or len('')"])
def test_a_lost_name_that_is_put_back_for_others_is_no_error(upgrade, test):
    plugin = f"import lib\nif {test}:\n    lib.Unranked = object"
    assert upgrade(OLD, NEW, plugin) == (True, ["warning dead-monkeypatch"])


def test_the_plugins_own_code_under_a_lost_name_is_dead_on_any_release(upgrade):
    plugin = "import lib\ndef mine(): pass\nif lib.__version__ >= '2':\n    lib.Unranked = mine"
    assert upgrade(OLD, NEW, plugin)[1] == ["error dead-monkeypatch"]


def test_a_flag_that_the_release_sets_leaves_its_code_to_be_judged(upgrade):
    plugin = "import lib\ntry:\n    from lib import Engine\n    HAS = True\nexcept ImportError:\n    HAS = False\nif HAS:\n    lib.start(1)"
    assert upgrade(OLD, NEW, plugin) == (False, ["error bad-call"])


LIBRARY = """
import dataclasses, typing
__version__ = "{version}"
def start(size{rank}): pass
@dataclasses.dataclass
class Args:
    {field}: int = 0
class Pair(typing.NamedTuple):
    {field}: int
    {more}
class Engine:
    def {field}_it(self): pass
    {sync}def wait(self): pass
class Heir(Engine):
    {own}
{rest}
"""
LIBRARIES = (
    LIBRARY.format(
        version="1.0",
        rank="",
        field="swap",
        more="",
        sync="async ",
        own="def wait(self): pass",
        rest="class Moe: pass\nclass Old: pass",
    ),
    LIBRARY.format(
        version="2.0",
        rank=", rank",
        field="page",
        more="more: int",
        sync="",
        own="pass",
        rest="def Moe(): pass\nclass New: pass",
    ),
)
HELPERS = """
import dataclasses, functools, importlib.metadata, inspect, lib
def has_old():
    try:
        from lib import Old
        return True
    except ImportError:
        return False
def has_new():
    try:
        from lib import New
    except ImportError:
        return False
    return True
@functools.cache
def cached(): return hasattr(lib,'Old')
try:
    from lib import Old
except ImportError:
    Old = None
try:
    from lib import New
except ImportError:
    New = None
class Holder:
    IS_OLD = hasattr(lib,'Old')
    @staticmethod
    def is_old(): return lib.__version__ < '2'
    @property
    def is_old_now(self): return lib.__version__ < '2'
def can_import(module, name):
    return hasattr(importlib.import_module(module), name)
"""
HOLD_ONLY_BEFORE = [
    "'Old' in dir(lib)",
    "'Old' in vars(lib)",
    "'Old' in lib.__dict__",
    "'swap_it' in lib.Engine.__dict__",
    "'swap_it' in vars(lib.Engine)",
    "'rank' not in lib.start.__code__.co_varnames",
    "lib.start.__code__.co_argcount == 1",
    "len(inspect.signature(lib.start).parameters) == 1",
    "'rank' not in set(inspect.signature(lib.start).parameters)",
    "inspect.signature(lib.start).parameters.get('rank') is None",
    "'swap' in {f.name for f in dataclasses.fields(lib.Args)}",
    "'swap' in [f.name for f in dataclasses.fields(lib.Args)]",
    "any(f.name == 'swap' for f in dataclasses.fields(lib.Args))",
    "'swap' in lib.Args.__annotations__",
    "'swap' in getattr(lib.Args, '__dataclass_fields__', {})",
    "'swap' in lib.Pair._fields",
    "inspect.isclass(lib.Moe)",
    "isinstance(lib.Moe, type)",
    "not inspect.isfunction(lib.Moe)",
    "inspect.iscoroutinefunction(lib.Engine.wait)",
    "any(hasattr(lib, n) for n in ('Old', 'Older'))",
    "all(hasattr(lib, n) for n in ('Old', 'start'))",
    "tuple(int(p) for p in lib.__version__.split('.')[:2]) < (2, 0)",
    "lib.__version__.replace('.', '') < '20'",
    "getattr(lib, '__version__', '0') < '2'",
    "getattr(lib, '__version__', '0').startswith('1.')",
    "has_old()",
    "not has_new()",
    "cached()",
    "Old is not None",
    "New is None",
    "Holder.IS_OLD",
    "Holder.is_old()",
    "Holder().is_old_now",
    "can_import('lib', 'Old')",
    "(v := lib.__version__) < '2'",
    "len(lib.Pair._fields) == 1",
    "'wait' in vars(lib.Heir)",
]


def test_each_way_to_inspect_a_release_guards_the_branch_that_python_skips(upgrade):
    old_calls = "".join(f"if {test}: lib.start(1)\n" for test in HOLD_ONLY_BEFORE)
    assert upgrade(*LIBRARIES, HELPERS + old_calls) == (True, [])

    new_calls = "".join(f"if not ({test}): lib.start(1)\n" for test in HOLD_ONLY_BEFORE)
    assert upgrade(*LIBRARIES, HELPERS + new_calls) == (False, ["error bad-call"] * len(HOLD_ONLY_BEFORE))


def test_a_method_that_never_asks_about_the_release_may_be_overridden(upgrade):
    plugin = """
import lib
class Base:
    def is_wanted(self): return False
    def boot(self):
        if hasattr(lib, "start") and self.is_wanted():
            lib.start(1)
class Mine(Base):
    def is_wanted(self): return True
Mine().boot()
"""
    assert upgrade(OLD, NEW, plugin) == (False, ["error bad-call"])


@pytest.mark.parametrize("tried", ["'lib:some_metric'", "engine.extra"])
def test_a_try_that_may_well_succeed_hides_nothing(upgrade, tried):
    plugin = f"""
import lib
def boot(engine: lib.Engine):
    found = False
    try:
        {tried}
        found = True
    except AttributeError:
        pass
    if found:
        lib.start(1)
engine = lib.Engine()
vars(engine).update(extra=1)
boot(engine)
"""
    assert upgrade(OLD, NEW, plugin) == (False, ["error bad-call"])


@pytest.mark.parametrize(
    ("test", "outcome"),
    [
        ("lib.__version__ >= '0.3.0'", (False, ["error misordered-version"])),
        ("'0.3' <= lib.__version__ < '1'", (False, ["error misordered-version"])),
        ("lib.__version__.split('+')[0] > '0.8'", (False, ["error misordered-version"])),
        ("lib.__version__ < '1.0'", (True, [])),
        ("tuple(map(int, lib.__version__.split('.'))) >= (0, 3)", (True, [])),
    ],
)
def test_versions_that_are_compared_as_text(upgrade, test, outcome):
    assert upgrade("__version__ = '0.9.2'", "__version__ = '0.10.0'", f"import lib\nassert {test}") == outcome


def test_a_version_that_orders_itself_may_be_compared_with_text(upgrade, tmp_path):
    ordered = """
class Text(str):
    def __ge__(self, other): return [*map(int, self.split('.'))] >= [*map(int, other.split('.'))]
__version__ = Text('{}')
"""
    for side, version in (("old", "0.9.2"), ("new", "0.10.0")):
        write_files(tmp_path / side, {f"lib-{version}.dist-info/METADATA": f"Name: lib\nVersion: {version}\n"})
    releases = ordered.format("0.9.2") + "def start(): pass", ordered.format("0.10.0")
    assert upgrade(*releases, "import lib\nassert lib.__version__ >= '0.3'") == (True, [])
    assert upgrade(*releases, "import lib\nif lib.__version__ >= '0.3': lib.start()") == (False, ["error missing-name"])


def test_what_follows_a_failed_import_in_its_try_is_not_reached(upgrade, tmp_path):
    write_files(tmp_path, {"old/lib/tools.py": "def run(): pass"})
    plugin = "import lib\ntry:\n    import lib.tools\n    lib.tools.run()\nexcept ImportError:\n    pass"
    assert upgrade("", "", plugin) == (True, [])


def test_a_name_is_not_what_the_other_branch_binds(upgrade):
    lib = "class Cuda:\n    {}\nclass Xpu:\n    {}"
    plugin = """
import lib, os
if os.environ.get("XPU"):
    from lib import Xpu as Allocator
else:
    from lib import Cuda as Allocator
    Allocator.unmap
"""
    assert upgrade(lib.format("unmap = 1", "unmap = 1"), lib.format("unmap = 1", "pass"), plugin) == (True, [])


@pytest.mark.parametrize("new", ["", "def Layer(): pass"])
@pytest.mark.parametrize("test", ["isinstance(thing, type) and issubclass(thing, object)", "inspect.isclass(thing)"])
def test_a_helper_may_ask_whether_a_name_is_still_a_class(upgrade, new, test):
    plugin = f"""
import inspect, lib
def is_class(thing): return {test}
HAS_LAYER = is_class(getattr(lib, "Layer", None))
if HAS_LAYER:
    isinstance(1, lib.Layer)
"""
    assert upgrade("class Layer: pass", new, plugin) == (True, [])


def test_a_default_that_fails_a_comparison_guards_the_attribute(upgrade):
    plugin = "import lib\nmodel = lib.Model()\nif getattr(model, 'extra', 0) > 0: print(model.extra)"
    assert upgrade("class Model:\n    extra = 1", "class Model: pass", plugin) == (True, [])
