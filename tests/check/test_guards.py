"""The tests by which a plugin tells releases apart, and those that only look like one."""

import pytest

OLD = "__version__ = '1.0'\ndef start(size): pass\nclass Engine:\n    def wake(self): pass"
NEW = "__version__ = '2.0'\ndef start(size, rank): pass\nclass Engine: pass"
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
