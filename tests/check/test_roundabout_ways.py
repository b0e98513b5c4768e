"""However a plugin gets upstream's names, or puts its functions in, a break shows. Each is run on both releases."""

import textwrap

import pytest

CORE = """
def f(a{more}): pass
def keep(): return 1
class C:
    {field} = 1
    def hook(self, a{more}): pass
    def run(self): self.hook(1{given})
def drive(): f(1{given})
"""
OLD = {"__init__": "from . import core", "core": CORE.format(more="", given="", field="size")}
NEW = OLD | {"core": CORE.format(more=", b", given=", 2", field="width") + "def fresh(a): pass"}
HEAD = "import contextlib, functools, importlib, os, sys, lib\n"
PLAIN = HEAD + "from lib import core\nfrom lib.core import C\n"

WAYS_TO_A_CLASS = {
    "a `try` that catches everything": "try: from lib.core import C\nexcept Exception: C = None",
    "another library's first": "try: from absent import C\nexcept ImportError: from lib.core import C",
    "a pair": "C, f = lib.core.C, lib.core.f",
    "a loader's pair": "def load():\n try: from lib.core import C, f\n except ImportError: return None, None\n return C, f\nC, f = load()",
    "`__import__`": "C = __import__('lib.core').core.C",
    "with a list": "C = __import__('lib.core', fromlist=['C']).C",
    "a name in a constant": "NAME = 'lib.core'\nC = importlib.import_module(NAME).C",
    "a relative name": "C = importlib.import_module('.core', 'lib').C",
    "a loaded module": "C = sys.modules.get('lib.core').C",
    "an `or`": "C = getattr(lib.core, 'D', None) or lib.core.C",
    "`object` for a default": "C = getattr(lib.core, 'C', object)",
    "`object` for the other choice": "C = lib.core.C if os.sep else object",
}
USES_OF_A_CLASS = {
    "missing-member": "C().size",
    "stale-override": "class Mine(C):\n def hook(self, a): pass\nMine().run()",
}


@pytest.mark.parametrize("code", USES_OF_A_CLASS)
@pytest.mark.parametrize("way", WAYS_TO_A_CLASS)
def test_a_class_is_followed(upgrade, way, code):
    assert upgrade(OLD, NEW, f"{HEAD}{WAYS_TO_A_CLASS[way]}\n{USES_OF_A_CLASS[code]}") == (False, [f"error {code}"])


@pytest.mark.parametrize(
    "choice", ["core.fresh if hasattr(core, 'fresh') else core.f", "getattr(core, 'fresh', None) or core.f"]
)
def test_only_the_choice_for_this_release_counts(upgrade, choice):
    assert upgrade(OLD, NEW, f"{PLAIN}g = {choice}\ng(1)") == (True, [])


HOOK, FUNCTION = "def h(self, a): pass\n", "def g(a): pass\n"
FACTORY = "def make(original):\n def w(self, a): pass\n {}\nC.hook = make(C.hook)\nC().run()"
STALE = {
    "in a loop over classes": HOOK + "for cls in (C,): cls.hook = h\nC().run()",
    "by a helper": HOOK + "def put(cls): cls.hook = h\nput(C)\nC().run()",
    "under `wraps`": HOOK + "C.hook = functools.wraps(C.hook)(h)\nC().run()",
    "under a cache": FUNCTION + "core.f = functools.lru_cache(maxsize=1)(g)\ncore.drive()",
    "a factory's that is marked": FACTORY.format("w.is_patched = True\n return w"),
    "a factory's that is wrapped": FACTORY.format("return functools.update_wrapper(w, original)"),
    "a method with its object": "class Mine:\n def g(self, a): pass\ncore.f = Mine().g\ncore.drive()",
    "on one object": FUNCTION + "c = C()\nc.hook = g\nc.run()",
    "under a second name": "class Mine(C):\n def own(self, a): pass\n hook = own\nMine().run()",
    "from outside the class": HOOK + "class Mine(C): hook = h\nMine().run()",
}


@pytest.mark.parametrize("name", STALE)
def test_a_stale_replacement_is_found_and_a_ported_one_passes(upgrade, name):
    assert upgrade(OLD, NEW, PLAIN + STALE[name]) == (False, ["error stale-override"])
    assert upgrade(OLD, NEW, PLAIN + STALE[name].replace("a):", "a, b=None):")) == (True, [])


def test_what_a_factory_wraps_in_something_unknown_is_not_judged(upgrade):
    lenient = "def lenient(f): return lambda self, a, *more: f(self, a)\n"
    assert upgrade(OLD, NEW, PLAIN + lenient + FACTORY.format("w = lenient(w)\n return w")) == (True, [])


ORIGINALS = {
    "a factory's parameter": "def make(original):\n def w(self, a, b=0): original(self, a)\n return w\nC.hook = make(C.hook)",
    "a default": "def w(self, a, b=0, _kept=C.hook): _kept(self, a)\nC.hook = w",
    "a member of the class": "C._orig_hook = C.hook\ndef w(self, a, b=0): self._orig_hook(a)\nC.hook = w",
}


@pytest.mark.parametrize("name", ORIGINALS)
def test_a_call_of_the_original_is_judged_by_upstreams_parameters(upgrade, name):
    assert upgrade(OLD, NEW, f"{PLAIN}{ORIGINALS[name]}\nC().run()") == (False, ["error bad-call"])


IN_VAIN = {
    "ends the program": "except Exception: sys.exit(1)",
    "raises either way": "except Exception as error:\n if error.args: raise MemoryError\n else: raise",
    "picks another error": "except Exception as error:\n if 'memory' not in str(error): raise\n print(error)",
    "comes after one that raises": "except TypeError: raise\nexcept Exception: pass",
}


@pytest.mark.parametrize("name", IN_VAIN)
def test_a_handler_that_lets_the_error_out_hides_nothing(upgrade, name):
    assert upgrade(OLD, NEW, f"{PLAIN}try: core.f(1)\n{IN_VAIN[name]}") == (False, ["error bad-call"])


def test_one_that_picks_among_the_errors_of_a_break_provides_for_it(upgrade):
    handler = "except TypeError as error:\n if 'argument' not in str(error): raise\n core.f(1, 2)"
    assert upgrade(OLD, NEW, f"{PLAIN}try: core.f(1)\n{handler}") == (True, [])


def test_a_handler_that_cleans_up_runs_on_every_release(upgrade):
    work = "try: core.keep() / 0\nexcept Exception:\n core.f(1)\n raise"
    plugin = f"{PLAIN}def work():\n{textwrap.indent(work, ' ')}\nwith contextlib.suppress(ZeroDivisionError): work()"
    assert upgrade(OLD, NEW, plugin) == (False, ["error bad-call"])


def test_code_for_a_class_that_is_gone_is_no_echo(snippets):
    old = "class Spec: pass\nclass Sliding(Spec): window = 1"
    plugin = "from lib import Sliding\ndef f(spec: lib.Spec):\n if isinstance(spec, Sliding): spec.window"
    assert snippets(old, "class Spec: pass", plugin) == (False, ["error missing-name"])


def test_a_member_is_missed_on_a_class_that_took_anothers_place(snippets):
    groups = "class {0}:\n {1} = 1\ndef groups() -> list[{0}]: return [{0}()]"
    releases = groups.format("GroupSpec", "spec"), groups.format("Group", "specs")
    plugin = "chosen = tuple((0, group) for group in lib.groups())\nfor _, group in chosen: group.spec"
    assert snippets(*releases, plugin) == (False, ["error changed-type"])


def test_if_a_fallback_was_gone_already_the_import_that_moved_is_named(upgrade):
    plugin = "try: from lib.core import keep\nexcept ImportError: from lib.older import keep"
    new = {"core": "", "other": "def keep(): return 1"}
    assert upgrade({"core": new["other"]}, new, plugin) == (False, ["warning missing-name", "error missing-module"])
    assert "lib.other:keep" in upgrade.findings[0]["suggestion"]
