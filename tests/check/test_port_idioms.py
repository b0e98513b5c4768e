"""A port that runs on both releases passes, however it asks which it has. Each is run on both."""

import pytest

CORE = """
import dataclasses, enum
def run(a{more}): pass
def {function}(): pass
@dataclasses.dataclass
class CacheConfig:
    {field}: str = "a"
class Mode(enum.Enum):
    {mode} = 1
class Scheduler:
    def __init__(self):
        self.{queue} = []
"""
OLD = {
    "__init__": "__version__ = '0.9.0'",
    "core": CORE.format(function="old", field="old_mode", mode="OLD", queue="old_queue", more=""),
    "gone": "class Message: pass",
}
NEW = {
    "__init__": "__version__ = '0.10.0'",
    "core": CORE.format(function="new", field="new_mode", mode="NEW", queue="new_queue", more=", b"),
    "fresh": "class Reply: pass",
}
HEAD = """
import contextlib, dataclasses, importlib, inspect, os, sys, types, unittest
from importlib.util import find_spec
import lib
from lib import core
"""
IS_NEW = "hasattr(core, 'new')"


def unless(test, setup=""):
    return f"{setup}\nif not ({test}):\n    core.old()"


def in_function(body):
    return "def f():\n    " + body.replace("\n", "\n    ") + "\nf()"


def in_method(body):
    return "class Mine(core.Scheduler):\n  def go(self):\n    " + body.replace("\n", "\n    ") + "\nMine().go()"


def with_config(body, setup=""):
    return f"{setup}\ndef f(config: core.CacheConfig):\n    {body}\nf(core.CacheConfig())"


DECIDED = {
    "a flag that a `try` computes": unless(
        "found", "try: found = find_spec('lib.fresh') is not None\nexcept ModuleNotFoundError: found = False"
    ),
    "a default that a `try` replaces": unless(
        "spec", "spec = None\ntry: spec = find_spec('lib.fresh')\nexcept ImportError: pass"
    ),
    "a default that `suppress` replaces": unless(
        "spec", "spec = None\nwith contextlib.suppress(ImportError): spec = find_spec('lib.fresh')"
    ),
    "a version that a `try` parses": unless(
        "v >= (0, 10)", "try: v = tuple(map(int, lib.__version__.split('.')))\nexcept ValueError: v = (0, 0)"
    ),
    "a flag after `import_module`": unless(
        "found", "try: importlib.import_module('lib.fresh'); found = True\nexcept ImportError: found = False"
    ),
    "a flag in the `else` of a `try`": unless(
        "found", "try: import lib.fresh\nexcept ImportError: found = False\nelse: found = True"
    ),
    "a helper that imports by name": unless(
        "has('lib.fresh')",
        "def has(name):\n try: importlib.import_module(name)\n except ImportError: return False\n return True",
    ),
    "a helper with `suppress`": unless(
        "not has()", "def has():\n with contextlib.suppress(ImportError): import lib.gone; return True\n return False"
    ),
    "a helper with an annotated variable": unless(
        "is_new()", "def is_new():\n version: str = lib.__version__\n return version.startswith('0.10')"
    ),
    "a new attribute of self": in_method("self.new_queue if hasattr(self, 'new_queue') else self.old_queue"),
    "a return after a new attribute": in_method("if hasattr(self, 'new_queue'): return\nself.old_queue"),
    "a `try` of a new attribute": in_method("try: self.new_queue\nexcept AttributeError: self.old_queue"),
    "a new field": with_config("config.new_mode if hasattr(config, 'new_mode') else config.old_mode"),
    "a comprehension's test": "[core.old() for _ in 'a' if hasattr(core, 'old')]",
    "a loop's test": "while hasattr(core, 'old'):\n    core.old()\n    break",
    "a case's test": "match 1:\n    case _ if hasattr(core, 'old'): core.old()",
    "a return in `elif`": in_function(f"if os.sep == '?': return\nelif {IS_NEW}: return\ncore.old()"),
    "returns on both branches": in_function(f"if {IS_NEW}:\n  if os.sep: return\n  else: return\ncore.old()"),
    "a return in `with`": in_function(f"if {IS_NEW}:\n  with contextlib.nullcontext(): return\ncore.old()"),
    "a return in `try`": in_function(f"if {IS_NEW}:\n  try: return\n  finally: pass\ncore.old()"),
    "what follows a `try` that returns": in_function(
        "try:\n  from lib.fresh import Reply\n  return Reply\nexcept ImportError: pass\nimport lib.gone"
    ),
    "a function that is bound anew": f"run = core.run\nif {IS_NEW}: run = lambda a: None\nrun(1)",
    "an error that it catches itself": "try:\n if not hasattr(core, 'old'): raise KeyError\nexcept KeyError: pass",
    "a skipped test": f"@unittest.skipIf({IS_NEW}, '')\ndef test(): core.old()",
    "a skipped class of tests": "@unittest.skipUnless(hasattr(core, 'old'), '')\nclass T:\n def test(self): core.old()",
    "a test that skips itself": f"def test(pytest):\n if {IS_NEW}: pytest.skip()\n core.old()",
    "`importorskip`": "def test(pytest):\n pytest.importorskip('lib.gone')\n import lib.gone",
    "a tuple of errors in a variable": "ERRORS = (ImportError,)\ntry: import lib.gone\nexcept ERRORS: pass",
    "a member that is supplied where it is missing": "if not hasattr(core.Mode, 'OLD'): core.Mode.OLD = 1",
}
UNDECIDED = {
    "a filtered version": unless("v >= [0, 10]", "v = [int(x) for x in lib.__version__.split('.') if x.isdigit()]"),
    "a starred version": unless("minor == '10'", "_, minor, *_ = lib.__version__.split('.')"),
    "a match on the version": "match lib.__version__:\n    case '0.9.0': core.old()",
    "a remembered answer": unless(
        "is_new()", f"known = None\ndef is_new():\n global known\n if known is None: known = {IS_NEW}\n return known"
    ),
    "a table of flags": unless("flags['new']", f"flags = {{'new': {IS_NEW}}}"),
    "an object of flags": unless("flags.new", f"flags = types.SimpleNamespace(new={IS_NEW})"),
    "a lambda": unless("is_new()", f"is_new = lambda: {IS_NEW}"),
    "an enum's members": unless("'NEW' in core.Mode.__members__"),
    "the source": unless("'new_queue' in inspect.getsource(core.Scheduler)"),
    "a new attribute with a default": in_method("q = getattr(self, 'new_queue', None)\nif q is None: self.old_queue"),
    "a helper that is given the object": with_config(
        "has(config) and config.old_mode", "def has(one): return 'old_mode' in type(one).__dataclass_fields__"
    ),
    "a loop over the parameters": unless(
        "takes_b(core.run)",
        "def takes_b(f):\n for name in inspect.signature(f).parameters:\n  if name == 'b': return True",
    ),
    "a trial of the signature": unless(
        "is_new", "try: inspect.signature(core.run).bind(1); is_new = False\nexcept TypeError: is_new = True"
    ),
    "a sentinel": with_config("getattr(config, 'old_mode', ...) is not ... and config.old_mode"),
    "a handler that gives up": in_function("try: import lib.gone\nexcept ImportError: return\ncore.old()"),
    "a class for the old release": f"class Legacy:\n def go(self): core.old()\nif not {IS_NEW}: Legacy().go()",
    "a name that is put back": "if not hasattr(core, 'old'): core.old = core.new\nfrom lib.core import old",
    "a module that is put back": f"if {IS_NEW}: sys.modules['lib.gone'] = core\nimport lib.gone",
}
BROKEN = {
    "a flag of another module": unless(
        "found", "try: found = find_spec('lib.other') is not None\nexcept ImportError: found = False"
    ),
    "a version that both have, and more": unless(
        "not wanted", "wanted = lib.__version__.startswith('0') and not os.environ.get('OFF')"
    ),
    "a helper whose probe holds on both": unless(
        "off()", "def off():\n if not hasattr(core, 'run'): return True\n return os.environ.get('OFF')"
    ),
    "the new release's branch": in_method("if hasattr(self, 'new_queue'): core.old()"),
    "the first use of a field of its own": in_method("if not hasattr(self, 'kept'): self.kept = self.old_queue"),
    "a handler that does not run": in_function("try: from lib.core import run\nexcept ImportError: return\ncore.old()"),
    "what follows a `try` that fails": in_function(
        "try: import lib.gone; return\nexcept ImportError: pass\ncore.old()"
    ),
    "what follows a call that may fail": in_function("try: return core.run(*1)\nexcept TypeError: pass\ncore.old()"),
    "a class that is used anyway": f"class A:\n def go(self): core.old()\nif not {IS_NEW}: A()\nA().go()",
    "a function that is bound anew only at times": "run = core.run\nif os.sep == '?': run = print\nrun(1)",
    "a test of a class whose constructor changed": "if isinstance(core.CacheConfig(), core.CacheConfig): core.old()",
    "an object whose class a test shows": in_function(
        f"one = None\nif {IS_NEW}: one = eval('core.Scheduler()')\nif isinstance(one, core.Scheduler): one.old_queue"
    ),
    "a plain case": "match 1:\n    case 1: core.old()",
}


def severities(upgrade, plugin):
    runs, findings = upgrade(OLD, NEW, HEAD + plugin)
    return runs, {finding.split()[0] for finding in findings}


@pytest.mark.parametrize("name", DECIDED)
def test_code_for_the_old_release_is_no_finding(upgrade, name):
    assert severities(upgrade, DECIDED[name]) == (True, set())


@pytest.mark.parametrize("name", UNDECIDED)
def test_under_a_test_that_may_turn_between_the_releases_a_break_is_a_warning(upgrade, name):
    assert severities(upgrade, UNDECIDED[name]) == (True, {"warning"})


@pytest.mark.parametrize("name", BROKEN)
def test_a_test_that_lets_the_code_run_hides_no_error(upgrade, name):
    assert severities(upgrade, BROKEN[name]) == (False, {"error"})


def test_an_exit_turns_the_release_away_as_an_error_does(upgrade):
    assert upgrade(OLD, NEW, f"{HEAD}if {IS_NEW}: sys.exit(1)\ncore.old()") == (False, ["warning missing-name"])
