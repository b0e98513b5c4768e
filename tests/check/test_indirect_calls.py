"""Calls that only ty can bind, and other things that it alone follows. Each plugin is run on both releases."""

import sys

import pytest

FUNCTION = "def f(a, b): pass", "def f(a, b, c): pass"
METHOD = "class C:\n def go(self, a): pass", "class C:\n def go(self, a, b): pass"
READY = "\nready = functools.partial(f, 1)"

# The releases, the plugin, and the finding's target.
BREAKS = {
    "a partial": (*FUNCTION, "functools.partial(lib.f, 1)(2)", "f"),
    "one in a variable": (*FUNCTION, "g = functools.partial(lib.f, 1)\ng(2)", "f"),
    "one in a field": (
        *FUNCTION,
        "class Mine:\n def __init__(self): self.g = functools.partial(lib.f, 1)\n def go(self): self.g(2)\nMine().go()",
        "f",
    ),
    "one of upstream's": (FUNCTION[0] + READY, FUNCTION[1] + READY, "lib.ready(2)", "f"),
    "a tuple under a star": (*METHOD, "given = (1,)\nlib.C().go(*given)", "C.go"),
    "a function for `map`": (*METHOD, "list(map(lib.C().go, [1]))", "C.go"),
    "a lost `__new__`": (
        "class C:\n def __new__(cls, a): return object.__new__(cls)",
        "class C: pass",
        "class Mine(lib.C):\n def __new__(cls): return super().__new__(cls, 1)\nMine()",
        "C.__new__",
    ),
    "a lost `__init_subclass__`": (
        "class C:\n def __init_subclass__(cls, a=1): pass",
        "class C: pass",
        "class Mine(lib.C):\n def __init_subclass__(cls): super().__init_subclass__(a=1)\nclass Heir(Mine): pass",
        "C.__init_subclass__",
    ),
}

HARMLESS = {
    "a new optional parameter": (FUNCTION[0], "def f(a, b, c=0): pass", "functools.partial(lib.f, 1)(2)"),
    "a star of unknown length": (*FUNCTION, "def never(given: list[int]): lib.f(*given)"),
    "a call that never fitted": (*FUNCTION, "def never(): functools.partial(lib.f, 1)()"),
    "a caught error": (*FUNCTION, "try: functools.partial(lib.f, 1)(2)\nexcept TypeError: pass"),
    "a partial for the new release only": (
        *FUNCTION,
        "import inspect\nf = lib.f\nif 'c' in inspect.signature(f).parameters: f = functools.partial(f, c=0)\nf(1, 2)",
    ),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_break_is_one_bad_call_that_names_the_function(snippets, name):
    *sources, target = BREAKS[name]
    assert snippets(*sources) == (False, ["error bad-call"])
    assert snippets.findings[0]["target"] == f"lib:{target}"


@pytest.mark.parametrize("name", HARMLESS)
def test_what_still_works_is_no_finding(snippets, name):
    assert snippets(*HARMLESS[name]) == (True, [])


def test_an_index_that_no_longer_fits_is_reported(snippets):
    releases = (release.replace("go", "__getitem__") for release in METHOD)
    assert snippets(*releases, "lib.C()[0]") == (False, ["warning changed-type"])


def test_a_type_variable_stands_for_its_bound(snippets):
    plugin = "B = typing.TypeVar('B', bound='lib.C')\ndef f(c: B): c.go(1)\nf(*[lib.C()])"
    assert snippets(*METHOD, plugin) == (False, ["error bad-call"])


@pytest.mark.skipif(sys.version_info < (3, 12), reason="the syntax is newer")
def test_so_does_a_type_parameter(snippets):
    assert snippets(*METHOD, "def f[B: lib.C](c: B): c.go(1)\nf(*[lib.C()])") == (False, ["error bad-call"])


@pytest.mark.parametrize(
    ("plugin", "result"),
    [
        ("import lib\nlib.sub.f()\nlib.sub.f()", (False, ["warning missing-module"])),
        ("import lib.sub\nlib.sub.f()", (True, [])),
        ("import lib\ndef never(): lib.other.f()", (True, [])),
    ],
)
def test_a_submodule_that_its_package_no_longer_imports(upgrade, plugin, result):
    modules = {"sub": "def f(): pass", "other": "def f(): pass"}
    assert upgrade(modules | {"__init__": "from . import sub  # and no other"}, modules, plugin) == result


def runners(second):
    first = "class Runner:\n size = 1\n def go(self, a): pass"
    makers = "from . import v1, v2\ndef pair() -> tuple[v1.Runner, v2.Runner]: return v1.Runner(), v2.Runner()"
    return {"__init__": makers, "v1": first, "v2": second or first}


@pytest.mark.parametrize("own", ["", "class Runner: pass"])
@pytest.mark.parametrize(
    ("use", "result"),
    [
        ("second.go(1)", (False, ["error bad-call"])),
        ("second.size", (False, ["error missing-member"])),
        ("first.go(1), first.size", (True, [])),
        ("def never(): first.go()", (True, [])),
    ],
)
def test_a_new_complaint_is_of_the_one_that_changed_among_classes_of_one_name(upgrade, own, use, result):
    plugin = f"import lib\n{own}\nfirst, second = lib.pair()\n{use}"
    assert upgrade(runners(""), runners("class Runner:\n def go(self, a, b): pass"), plugin) == result
    assert all(finding["target"].startswith("lib.v2:Runner.") for finding in upgrade.findings)
