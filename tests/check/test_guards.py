"""The tests by which a plugin tells releases apart, and those that only look like one."""

import pytest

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


def test_a_flag_that_the_release_sets_leaves_its_code_to_be_judged(upgrade):
    plugin = "import lib\ntry:\n    from lib import Engine\n    HAS = True\nexcept ImportError:\n    HAS = False\nif HAS:\n    lib.start(1)"
    assert upgrade(OLD, NEW, plugin) == (False, ["error bad-call"])
