"""A change is made once: where upstream has it the patch is obsolete, and where that is unclear it says so."""

import ast
import difflib
import random

import pytest

from patchkit.adopt import drafts
from tests.support.engine_runs import edit, function, patched, surface_of, value_of

OLD = "def step(log):\n    log.append(1)\n    return log\n"
PROGRAM = "from lib.m import step; print(step([]))"


def states(tmp_path, source, *entries):
    return [outcome.state for outcome in patched(tmp_path, source, *entries)[0]]


def adopted(tmp_path, old, new):
    result = drafts.draft([drafts.ChangedModule("lib.py", "lib", new)], surface_of(tmp_path, old))
    assert not result.omissions
    return list(result.entries.values())


@pytest.mark.parametrize(
    ("body", "find", "replacement", "count"),
    [
        pytest.param("check(x, strict=1)", "check(x)", "", 1, id="deletion, of code that changed"),
        pytest.param("synchronize(x)", "syncronize($X)", "pass", 1, id="deletion, misspelt"),
        pytest.param("lagging()", "slow()", "", 1, id="deletion, of a renamed call"),
        pytest.param("y = check(x)", "check(x)", "", 1, id="deletion, of a call whose value is now used"),
        pytest.param("return join(x, dim=0)", "dim=0", "", 1, id="deletion, of an argument"),
        pytest.param("start()\ncheck(x, 2)", "start()\ncheck(x)", "start()", 1, id="deletion, with context"),
        pytest.param("check(x)\nstart()", "start()\ncheck(x)", "start()", 1, id="deletion, reordered"),
        pytest.param("check(x)", "check($X)", "", 2, id="deletion, miscounted"),
        pytest.param("if x:\n    return 2\nreturn g()", "return 1", "return 2", 1, id="with, on another branch"),
        pytest.param("if x:\n    y = x + 2\nelse:\n    y = g()", "y = x + 1", "y = x + 2", 1, id="twin branches"),
        pytest.param("run(x, sync=1)\nrun(x, 3)", "run(x)", "run(x, sync=1)", 1, id="twin calls"),
        pytest.param("if log: g()\nelif x: h(1)", "if x: h(1)", "", 1, id="deletion, of what became an elif"),
        pytest.param("'Does more.'\ng()", "'Does it.'", "", 1, id="deletion, of a docstring that changed"),
        pytest.param("import b\nfrom c import a", "from a import a", "import b", 1, id="an import that moved"),
        pytest.param("go()\nx = x.tie(log.w)", "x.w = log.w", "go()", 1, id="more like find than with is"),
        pytest.param("fast(x)\nslower(x)", "slowr(x)", "fast(x)", 1, id="misspelt"),
        pytest.param("if x:\n    return None\nfail()", "raise Error", "return None", 1, id="commonplace statement"),
        pytest.param("if x: return\nfail()\nreturn", "raise Error", "return", 1, id="commonplace, and repeated"),
        pytest.param("g(a=False)\ng(b=x)", "True", "False", 1, id="commonplace value"),
        pytest.param("g(4096)\nh(2048)", "1024", "4096", 1, id="another constant"),
        pytest.param("return load(x).half()", "load(x).float()", "load(x)", 1, id="with is part of find"),
        pytest.param("return abs(x, 1)", "abs($A)", "$A", 1, id="with is a placeholder"),
        pytest.param("y = x + 2", "y = x + 1", "y = x + 2", 2, id="too few results"),
        pytest.param("ref()\nlock()\nx = 5\nlock()", "lock()", "ref()\nlock()", 1, id="another anchor"),
        pytest.param("new(x)\nprint(f'{old(x)}')", "old($X)", "new($X)", 1, id="left in an f-string"),
    ],
)
def test_patch_that_may_still_be_needed_is_broken(tmp_path, body, find, replacement, count):
    assert states(tmp_path, function(body), edit(find, replacement, count=count)) == ["broken"]


def test_deletion_of_code_that_moved_to_another_function_is_broken(tmp_path):
    source = function("return helper(x)") + "def helper(x):\n    wait(5)\n"
    assert states(tmp_path, source, edit("wait(5)", "")) == ["broken"]


def test_misspelt_target_is_broken(tmp_path):
    source = function("return 2")
    entries = [edit("return 1", "return 2", "lib:ff"), edit("g()", "", "lib:ff"), {"replace": "lib:ff", "code": "1"}]
    assert states(tmp_path, source, *entries) == ["broken"] * 3


CHANGES = [
    pytest.param("lock()", "lock()", "ref()\nlock()", 1, id="insertion before"),
    pytest.param("lock()", "lock()", "lock()\nref()", 1, id="insertion after"),
    pytest.param("lock()", "lock()", "ref()\nlock()\nunref()", 1, id="insertion on both sides"),
    pytest.param("lock()", "lock()", "lock()\nlock()", 1, id="repetition"),
    pytest.param("lock(x)\nlock(log)", "lock($A)", "ref($A)\nlock($A)", 2, id="insertions with a placeholder"),
    pytest.param("use(x)", "use(x)", "with guard:\n    use(x)", 1, id="new block"),
    pytest.param("y = x + 1", "y = x + 1", "y = x + 2", 1, id="replacement"),
    pytest.param("y = old(x) + old(2)", "old($A)", "new($A)", 2, id="expressions"),
    pytest.param("y = old(old(x))", "old($A)", "new($A)", 2, id="nested expressions"),
    pytest.param("y = load(x)", "load($A)", "load($A).half()", 1, id="expression grows around"),
    pytest.param("y = load(x)", "load($A)", "load(int($A))", 1, id="expression grows inside"),
    pytest.param("y = load(x).half()", "load($A).half()", "load($A)", 1, id="expression shrinks"),
    pytest.param("y = abs(x)", "abs($A)", "$A", 1, id="unwrapping"),
    pytest.param("y = g(1024)", "1024", "4096", 1, id="constant"),
    pytest.param("mark(x, 0)\nmark(log, 0)", "mark($T, 0)", "pass", 2, id="deletion to pass"),
    pytest.param("a = g()\nwait(5)", "wait(5)", "", 1, id="deletion"),
    pytest.param("a = g()\nwait(5)", "a = g()\nwait(5)", "a = g()", 1, id="deletion with context"),
    pytest.param("a = g()\nb = h()", "a = g()\nb = h()", "b = h()\na = g()", 1, id="reordering"),
    pytest.param("pass", "def f(log, x=1):", "def f(log, x=2):", 1, id="header"),
    pytest.param("pass", "def f(log, x=1):", "@cache\ndef f(log, x=1):", 1, id="new decorator"),
    pytest.param("pass", "def f(log, x=1):", "def g(log, x=1):", 1, id="renaming of the target"),
    pytest.param("@cache\ndef g(): ...", "@cache\ndef g():", "def g():", 1, id="decorator removed"),
]


@pytest.mark.parametrize(("body", "find", "replacement", "count"), CHANGES)
def test_edit_applies_once_and_is_then_obsolete(tmp_path, body, find, replacement, count):
    entry = edit(find, replacement, count=count)
    [outcome], merged = patched(tmp_path, function(f"{body}\nreturn log"), entry)
    assert outcome.state == "applies"
    moved_on = merged.replace("return log", "assert log.ready\n    return list(log)")
    assert states(tmp_path, merged, entry) == states(tmp_path, moved_on, entry) == ["obsolete"]


@pytest.mark.parametrize(
    ("body", "find", "replacement", "expected"),
    [
        ("log += [7]\nlog += [1]", "log += [1]", "log += [7]; x = 0", [7, 7]),
        ("log += [1]\nlog += [7]", "log += [1]", "log += [7]\nlog += [1]", [7, 1, 7]),
        ("log += [pow(2, 3)]", "pow($A, $B)", "pow($B, $A)", [9]),
        ("log += [1]\nlog += [2]", "log += [1]", "log += [2]", [2, 2]),
        ("log += [abs(-1)]", "abs($A)", "$A", [-1]),
    ],
)
def test_patch_applies_though_its_new_code_stands_elsewhere(tmp_path, body, find, replacement, expected):
    [outcome], after = patched(tmp_path, function(f"{body}\nreturn log"), edit(find, replacement))
    assert (outcome.state, value_of(after, "f([])")) == ("applies", expected)


@pytest.mark.parametrize(
    ("body", "replacement", "expected"),
    [
        ("log.append(0)\nlog.append(x)\nlog.append(x)", "log.append(0)\nlog.append(x)", [0, 1, 0, 1]),
        ("log.append(x + 1)\nlog.append(x)", "log.append(x + 1)", [2, 2]),
    ],
)
def test_partly_merged_edit_changes_the_rest(tmp_path, body, replacement, expected):
    [outcome], after = patched(tmp_path, function(f"{body}\nreturn log"), edit("log.append(x)", replacement, count=2))
    assert (outcome.state, value_of(after, "f([])")) == ("applies", expected)


def test_edit_does_not_match_what_a_merged_neighbour_brought(tmp_path):
    entries = [edit("second(x)", "third(x)"), edit("first(x)", "second(x)")]
    assert states(tmp_path, function("first(x)\nsecond(x)"), *entries) == ["applies", "applies"]
    assert states(tmp_path, function("second(x)\nthird(x)"), *entries) == ["obsolete", "obsolete"]
    assert states(tmp_path, function("first(x)\nthird(x)"), *entries) == ["obsolete", "applies"]


def test_edits_that_move_an_expression_into_a_variable_are_obsolete_together(tmp_path):
    entries = [edit("start()", "size = len(log)\nstart()"), edit("len(log)", "size")]
    outcomes, merged = patched(tmp_path, function("start()\nreturn g(len(log))"), *entries)
    assert [outcome.state for outcome in outcomes] == ["applies", "applies"]
    assert states(tmp_path, merged, *entries) == ["obsolete", "obsolete"]


def test_insertion_that_would_repeat_a_line_nearby_warns_until_it_is_accepted(upstream):
    upstream.write("lib/m.py", OLD.replace("    log", "    log.append(0)\n    len(log)\n    log"))
    manifest = "a: {edit: 'lib.m:step', find: log.append(1), with: 'log.append(0); log.append(1)'}"
    assert "may have this change in another form, at lib/m.py:2" in upstream.run(PROGRAM, manifest).stderr
    assert upstream.cli("lint", "patches.yaml", "--accept").returncode == 0
    assert upstream.output(PROGRAM, manifest) == "[0, 0, 1]"


@pytest.mark.parametrize(
    ("new", "expected"), [("log.append(0)\n    log.append(1)", "[0, 1]"), ("log.extend([2, 3])", "[2, 3]")]
)
def test_adopted_backport_runs_once_before_and_after_upstream_takes_it(upstream, new, expected):
    upstream.write("lib/m.py", OLD)
    fixed = OLD.replace("log.append(1)", new)
    diff = "".join(difflib.unified_diff(OLD.splitlines(True), fixed.splitlines(True), "a/lib/m.py", "b/lib/m.py"))
    manifest = upstream.cli("adopt", "-", input=diff).stdout.partition("patches:\n")[2]
    assert (upstream.output(PROGRAM), upstream.output(PROGRAM, manifest)) == ("[1]", expected)
    upstream.write("lib/m.py", fixed.replace("return log", "return list(log)"))
    assert upstream.output(PROGRAM, manifest) == expected


@pytest.mark.parametrize(
    ("later", "state"),
    [
        pytest.param("count(x, 1)\nnote()\nlock(x)", "obsolete", id="a line came between"),
        pytest.param("count(x, 1)\nlock(x, 2)", "obsolete", id="the anchor changed"),
        pytest.param("if x:\n    count(x, 1)\n    lock(x)", "broken", id="both moved into a block"),
        pytest.param("count(x, 1)\nlock(x)\nlock(x)", "obsolete", id="the anchor came again"),
        pytest.param("count(x, 2)\nlock(x)", "broken", id="the new line changed"),
        pytest.param("lock(x)\ncount(x, 1)", "broken", id="it is on the other side"),
        pytest.param("if x:\n    count(x, 1)\nlock(x)", "broken", id="it became conditional"),
        pytest.param("note()\nlock(x)", "applies", id="it is still missing"),
    ],
)
def test_adopted_insertion_on_a_later_release(tmp_path, later, state):
    entries = adopted(tmp_path, function("lock(x)"), function("count(x, 1)\nlock(x)"))
    assert states(tmp_path, function(later), *entries) == [state]


@pytest.mark.parametrize(
    ("later", "state"),
    [("def g(): return 1\nimport os\nA = 1\n", "obsolete"), ("import os\nA = 1\nB = 2\ndef g(): return 2\n", "broken")],
)
def test_adopted_function_never_hides_upstreams_newer_one(tmp_path, later, state):
    entries = adopted(tmp_path, "A = 1\n", "A = 1\ndef g(): return 1\n")
    assert states(tmp_path, later, *entries) == [state]


def test_adopted_import_is_needed_though_a_function_has_its_own(tmp_path):
    entries = adopted(tmp_path, "import sys\n", "import os\nimport sys\n")
    assert states(tmp_path, "import sys\ndef g():\n    import os\n", *entries) == ["applies"]


def test_adopted_replacement_is_not_made_again_in_new_code(tmp_path):
    entries = adopted(tmp_path, function("slow(x)\nreturn log"), function("fast(x)\nreturn log"))
    assert states(tmp_path, function("fast(x)\nslow(x)\nreturn log"), *entries) == ["broken"]


@pytest.mark.parametrize("seed", range(2))
def test_any_adopted_change_applies_before_and_is_obsolete_after(tmp_path, seed):
    """Among a few statements that repeat and resemble each other, which is the hardest case."""
    dice = random.Random(seed)
    statements = ["log.append(1)", "log.append(2)", "x = 1", "x += 1", "return x", "g(x)", "if x:\n    g(x)", "pass"]
    for _ in range(100):
        old = dice.choices(statements, k=dice.randint(1, 7))
        new = list(old)
        for _ in range(dice.randint(1, 3)):
            place = dice.randrange(len(new) + 1)
            new[place : place + dice.randrange(2)] = dice.choices(statements, k=dice.randrange(3))
        if new and new != old:
            before, after = function("\n".join(old)), function("\n".join(new))
            entries = adopted(tmp_path, before, after)
            outcomes, result = patched(tmp_path, before, *entries)
            assert {outcome.state for outcome in outcomes} == {"applies"}, (before, after)
            assert ast.dump(ast.parse(result)) == ast.dump(ast.parse(after))
            assert set(states(tmp_path, after, *entries)) == {"obsolete"}, (before, after)


METHOD = "class K:\n    @staticmethod\n    def f(x):\n        'Doc.'\n        return (x + 2)  # why\n"


@pytest.mark.parametrize(
    ("source", "target", "code", "is_obsolete"),
    [
        (METHOD, "K.f", "def f(x): return x + 2", True),
        (METHOD, "K.f", "def f(x): return x + 3", False),
        (METHOD, "K.f", "def f(x):\n 'Better.'\n return x + 2", False),
        (METHOD, "K.f", "@classmethod\ndef f(x): return x + 2", False),
        ("def f(): return 1", "f", "@cache\ndef f(): return 1", False),
        ("import math\ndef f(): return math.pi", "f", "import math\ndef f(): return math.pi", True),
        ("def f(): return math.pi", "f", "import math\ndef f(): return math.pi", False),
        ("def g(): ...\ndef f(): return g()", "f", "def g(): ...\ndef f(): return g()", True),
        ("def f(): return 1", "f", "print('once')\ndef f(): return 1", False),
        ("if A:\n def f(): return 1\nelse:\n def f(): return 2", "f", "def f(): return 2", False),
        ("class K:\n def f(self): ...\nK.f = len\n", "K.f", "def f(self): ...", False),
        ("LIMIT: int = 8", "LIMIT", "8", True),
        ("LIMIT = 8\nLIMIT += 1", "LIMIT", "8", False),
        ("LIMIT = 8", "LIMIT", "LIMIT * 2", False),
        ("LIMIT = 8\nLIMIT = LIMIT * 2", "LIMIT", "LIMIT * 2", True),
        ("from fast import f", "f", "from fast import f", True),
        ("class K(int): x = 1", "K", "class K(int):\n    x = 1", True),
    ],
)
def test_inline_replace_is_obsolete_only_if_upstream_has_all_its_code(tmp_path, source, target, code, is_obsolete):
    [state] = states(tmp_path, source, {"replace": f"lib:{target}", "code": code})
    assert state == ("obsolete" if is_obsolete else "applies")
