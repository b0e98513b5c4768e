import ast
import sys
import textwrap

import pytest

from patchkit import engine
from patchkit.manifests.lock import LockEntry
from patchkit.patches.fingerprints import fingerprint
from tests.support.engine_runs import edit, patched, patches_of, surface_of, value_of


def edited(tmp_path, source, find, replacement, count=1, target="lib"):
    """The outcome, and the source that would run."""
    [outcome], after = patched(tmp_path, source, edit(find, replacement, target, count=count))
    return outcome, after


@pytest.mark.parametrize(
    ("source", "find"),
    [
        ("x = 'f(1)'  # f(1)", "f(1)"),
        ("x = f(1.0)", "f(1)"),
        ("x = f(True)", "f(1)"),
        ("x = f(1, 2)", "f($A)"),
        ("x = f(*a)", "f($A)"),
        ("x = a + b", "$A + $A"),
        ("a = 1\nc = 3\nb = 2", "a = 1\nb = 2"),
        ("if a:\n    pass\nelif b:\n    c", "if b:\n    c"),
    ],
)
def test_what_only_looks_alike_is_not_matched(tmp_path, source, find):
    outcome, after = edited(tmp_path, source, find, "0")
    assert (outcome.state, after) == ("broken", source)


@pytest.mark.parametrize(
    ("source", "find", "replacement", "expected"),
    [
        ("x = max(  # why\n    1,\n    2,\n)", "max(1, 2)", "min(1, 2)", 1),
        ("x = abs(1 + 2) * 2", "abs($A)", "$A * 10", 60),
        ("x = 2 * abs(3)", "abs($A)", "$A + 1", 8),
        ("x = abs(1 +\n  2)", "abs($A)", "$A", 3),
        ("x = abs(5)", "abs($A)", "$A.bit_length()", 3),
        ("x = 'é€' + str(1)", "str($A)", "'$A' * $A", "é€$A"),
        ("x = sum(i for i in [1])", "(i for i in [1])", "[4]", 4),
        ("x = len((1, 2))", "len($A)", "max($A, (0,))", (1, 2)),
        ("x = 1\nx = 2", "x = 2", "", 1),
        ("x = 0\nif x: x = 5", "x = 5", "x = 6\nx = 7", 0),
        ("x = 1; y = 2; x += y", "y = 2", "y = 0\nif x:\n    y = 5", 6),
        ("if 1: a = 1; x = a", "a = 1", "for a in [3]:\n    pass", 3),
        ("if 1:\r\n\tx = 1\r\n", "x = 1", 'if 1:\n    x = """a\n b"""', "a\n b"),
        ("\ufeffx = 1\n\x0c\ny = 1", "y = 1", "x = 2", 2),
        (
            "def f(a,\n      b=1) -> 'a:b':  # c:\n return a + b\nx = f(1)",
            "def f(a, b=1) -> 'a:b':",
            "def f(a, b=5):",
            6,
        ),
        ("@staticmethod\ndef f(): return 1\nx = type(f).__name__", "def f()", "def f(a=1)", "staticmethod"),
        ("@staticmethod\ndef f(): ...\nx = type(f).__name__", "@staticmethod\ndef f():", "def f():", "function"),
        ("@staticmethod\ndef f(): ...\nx = f", "@staticmethod\ndef f(): ...", "f = 3", 3),
        ("class A: pass\nx = A.__bases__", "class A:", "class A(int):", (int,)),
    ],
)
def test_edited_code_gives_the_right_value(tmp_path, source, find, replacement, expected):
    outcome, after = edited(tmp_path, source, find, replacement)
    assert outcome.state == "applies", outcome.message
    namespace = {}
    exec(after.encode(), namespace)
    assert namespace["x"] == expected and "# patchkit: p" in after


def test_one_line_edit_shifts_no_line_and_leaves_other_bytes(tmp_path):
    source = "def f():\r\n    x  =  1 # one\r\n    return x\r\n\r\ndef g():\r\n    x = 1"
    _, after = edited(tmp_path, source, "x = 1", "x = 2", target="lib:f")
    assert after == source.replace("x  =  1 # one", "x = 2 # one  # patchkit: p0")


def test_count_is_exact_and_a_miss_shows_the_nearest_code(tmp_path):
    source = "def f(t):\n    mark(t, 0)\n    mark(t.x, 0)\n    total = compute(t, scale=2)\n"
    assert edited(tmp_path, source, "mark($T, 0)", "pass", count=2)[1].count("pass") == 2
    assert "matches 2 times" in edited(tmp_path, source, "mark($T, 0)", "pass")[0].message
    assert (
        "lib.py:4:\n  | total = compute(t, scale=2)"
        in edited(tmp_path, source, "total = compute(t)", "pass")[0].message
    )


def test_result_that_does_not_compile_is_broken(tmp_path):
    outcome, _ = edited(tmp_path, "x = 1", "x = 1", "return 2")
    assert outcome.state == "broken" and "outside function" in outcome.message


def test_edit_repairs_a_module_that_fails_to_import(upstream):
    upstream.write("lib/m.py", "from os import gone\ndef f(): return 1")
    assert "cannot import name 'gone'" in upstream.failure("import lib.m")
    manifest = "a: {edit: lib.m, find: from os import gone, with: gone = 3}"
    assert upstream.output("import lib.m; print(lib.m.gone)", manifest) == "3"


def test_edits_of_two_plugins_match_the_unpatched_source_or_conflict(upstream):
    upstream.write("lib/m.py", "def f():\n    a = 1\n    b = 2\n    return a, b")
    patch = "{id}: {{edit: 'lib.m:f', find: '{find}', with: '{to}'}}".format
    upstream.manifest(patch(id="a", find="a = 1", to="a = 2"), "first.yaml")
    program = "import patchkit; patchkit.install('first.yaml', 'second.yaml'); from lib.m import f; print(*f())"
    upstream.manifest(
        patch(id="b", find="2", to="3") + "\n" + patch(id="twin", find="a = 1", to="a = 2"), "second.yaml"
    )
    assert upstream.output(program) == "2 3"
    upstream.manifest(patch(id="b", find="1", to="3"), "second.yaml")
    assert "conflict: first/a\n  it collides with second/b" in upstream.failure(program)


def test_call_that_an_edit_brings_in_is_adapted_under_callers(upstream):
    upstream.write("lib/m.py", "class Base:\n def go(self, new): ...\ndef run(model): return model.go(new=1)")
    manifest = textwrap.dedent("""
        e: {edit: 'lib.m:run', find: model.go(new=1), with: model.go(new=2)}
        s: {signature: 'lib.m:Base.go', old: (old), to_old: {old: new}, to_new: {new: old}, callers: lib.m}
    """)
    assert (
        upstream.output("from lib.m import run\nclass D:\n def go(self, old): return old\nprint(run(D()))", manifest)
        == "2"
    )


def test_stub_that_only_raises_can_be_edited(tmp_path):
    outcome, after = edited(tmp_path, "def f():\n    raise OSError", "raise OSError", "return 1", target="lib:f")
    assert outcome.state == "applies" and "return 1" in after


def test_expression_that_touches_a_keyword(upstream):
    upstream.write("lib/m.py", "def f(x): return-1")
    assert upstream.output("from lib.m import f; print(f(5))", "p: {edit: 'lib.m:f', find: '-1', with: x}") == "5"


HELPERS = "def g(x): return x\ndef h(x): return x + 10\nclass T:\n def __getitem__(s, i): return len(i)\n K = 5\n"
MATCH = "x = 'other'\nmatch 5:\n    case 1: x = 'one'\n"


@pytest.mark.parametrize(
    ("code", "find", "replacement", "count", "expected"),
    [
        ("x = g(g(1))", "g($A)", "h($A)", 2, 21),
        ("x = g(g(g(1)) - g(2))", "g($A)", "$A * 2 + 1", 4, 5),
        ("x = g(g(5))", "g($A)", "$A", 2, 5),
        ("x = g(g(5)).real", "g($A)", "$A", 2, 5),
        ("x = 1 - 2 - 3", "$A - $B", "$B - $A", 2, 2),
        ("x = T()[:, 0]", "T()[$I]", "T()[$I] + 1", 1, 3),
        ("x = T()[:, g(0)]", "T()[$I]", "T()[$I] + 1", 1, 3),
        ("x = f'{g(1)}'", "g($A)", "h($A)", 1, "11"),
        ("x = f'{g(1):>{g(2)}} {g(3)=}'[9:]", "g($A)", "h($A)", 3, " 11 g(3)=13"),
        ("x = g(f'{g(1)}'.count('1'))", "g($A)", "h($A)", 2, 12),
        ("x = f'''é\n{g(1)}''' f'{g(2)}'", "g($A)", "{1: $A}[1] if h else 0", 2, "é\n12"),
        ("x = 'a' + f'a{1}'", "'a'", "'b'", 1, "ba1"),
        (MATCH, "1", "T.K", 1, "one"),
        (MATCH, "1", "5", 1, "one"),
        ("y = 1\ndel y\nx = [(y := 2), y]", "y", "z", 4, [2, 2]),
        ("@g\ndef k(): ...\nx = k", "g", "bool", 1, True),
        pytest.param("x = 1", "x = 1", "x = 0x" + "f" * 4000 + "\nx &= 7", 1, 7, id="a number too long to print"),
        ("x = dict(g=g(1))", "g", "h", 1, {"g": 11}),
        ("if 1: x = 1; x += 1; x += 1", "x += 1", "x *= 3", 2, 9),
    ],
)
def test_every_match_is_changed_and_means_what_was_written(tmp_path, code, find, replacement, count, expected):
    outcome, after = edited(tmp_path, HELPERS + code, find, replacement, count)
    assert outcome.state == "applies", outcome.message
    assert value_of(after, "x") == expected


@pytest.mark.parametrize(
    ("code", "find", "replacement", "count", "words"),
    [
        ("x = g(g(1))", "g($A)", "h($A)", 1, "matches 2 times"),
        ("x = g.a.a.a", "$A.a.a", "$A.b", 2, "matches 1 time"),
        ("g(); g(); g()", "g(); g()", "h()", 2, "matches 1 time"),
        ("x = T()[:, 0]", "T()[$I]", "g($I)", 1, "`$I` stands for an index with a slice"),
        (MATCH, "1", "LIMIT", 1, "`case` pattern"),
        (MATCH, "1", "_", 1, "`case` pattern"),
        (MATCH, "1", "int(5)", 1, "`case` pattern"),
        (MATCH, "1", "1 | 4", 1, "`case` pattern"),
        (MATCH.replace("1", "T.K"), "$A.K", "$A", 1, "`case` pattern"),
        ("y = 1", "y", "g()", 1, "would not compile"),
        ("x = [y := 1]", "y", "T.K", 1, "would not compile"),
    ],
)
def test_edit_that_would_do_something_else_is_refused(tmp_path, code, find, replacement, count, words):
    outcome, _ = edited(tmp_path, HELPERS + code, find, replacement, count)
    assert outcome.state == "broken" and words in outcome.message


@pytest.mark.parametrize(
    ("code", "replacement", "words"),
    [
        ("x = g(next(it))", "$A + $A", "repeats `$A`"),
        ("x = g(i)", "[$A for i in (1, 2)]", "`with` hides that name"),
        ("x = g(i)", "(lambda i: $A)(2)", "`with` hides that name"),
        ("x = g(1), f'{g(2)}'", "h($A)", "f-string at lib/m.py:6, which stays as it is; `count: 2`"),
        ("x = g(i.size)", "$A + $A", None),
        ("x = g(i)", "[i for i in $A]", None),
    ],
)
def test_lint_warns_where_the_author_may_have_meant_something_else(upstream, command, code, replacement, words):
    upstream.write("lib/m.py", HELPERS + code)
    manifest = upstream.folder / upstream.manifest(f"a: {{edit: lib.m, find: g($A), with: '{replacement}'}}")
    status, output, _ = command("lint", manifest, "--against", upstream.site)
    assert status == 0 and (words in output if words else "warning" not in output)


def test_of_matches_that_share_code_the_first_is_changed_with_a_warning(upstream):
    upstream.write("lib/m.py", "x = 1\nx += 1\nx += 1\nx += 1\n")
    manifest = "a: {edit: lib.m, find: x += 1; x += 1, with: x *= 5}"
    assert upstream.output("from lib.m import x; print(x)", manifest) == "6"
    assert "share code at lib/m.py:3" in upstream.lint(manifest)["a"]["warning"]


def steps_of(action):
    """How many functions are called, which unlike time is the same on every run."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        action()
    finally:
        sys.setprofile(None)
    return calls


def one_edit_of_many_functions(size):
    source = "".join(f"def f{n}(a):\n    b = a + 1\n    return b\n" for n in range(size))
    return source, [edit("return b", "return -b", "lib", count=size)]


def one_edit_of_a_long_line(size):
    return "if 1: " + "; ".join(f"g({n})" for n in range(size)), [edit("g($A)", "h(); g($A)", "lib", count=size)]


def many_edits_of_one_module(size):
    source = "".join(f"a{n} = g({n})\n" for n in range(size))
    statements = [edit(f"a{n} = g({n})", f"b{n} = 1\na{n} = g({n})", "lib") for n in range(0, size, 2)]
    return source, statements + [edit(f"g({n})", f"h({n})", "lib") for n in range(1, size, 2)]


def many_insertions_into_one_module(size):
    source = "".join(f"def f{n}(a):\n    return a\n" for n in range(size))
    return source, [{"edit": "lib", "find": f"def f{n}($$$):", "append": f"def g{n}(): pass"} for n in range(size)]


def many_entries_of_one_dict(size):
    source = "T = {\n" + "".join(f"    'a{n}': g({n}),\n" for n in range(size)) + "}\n"
    inserted = [{"edit": "lib", "find": f"'a{n}': $V", "append": f"'b{n}': 1"} for n in range(0, size, 2)]
    return source, inserted + [edit(f"'a{n}': g($$$A)", f"'c{n}': h($$$A)", "lib") for n in range(1, size, 2)]


def many_runs_of_one_module(size):
    source = "".join(f"a{n} = g{n}(1, 2)\n" for n in range(size))
    return source, [edit(f"g{n}($$$A)", f"g{n}($$$A, k=1)", "lib") for n in range(size)]


@pytest.mark.parametrize(
    "case",
    [
        one_edit_of_many_functions,
        one_edit_of_a_long_line,
        many_edits_of_one_module,
        many_insertions_into_one_module,
        many_entries_of_one_dict,
        many_runs_of_one_module,
    ],
)
def test_work_grows_in_step_with_the_matches(tmp_path, case):
    def work(size):
        source, entries = case(size)
        patches, surface = patches_of(*entries), surface_of(tmp_path, source)
        locks = dict.fromkeys(patches, LockEntry(known={fingerprint(ast.parse(source).body): []}))
        outcomes = []
        steps = steps_of(lambda: outcomes.extend(engine.run(patches, surface, locks).outcomes.values()))
        assert {outcome.state for outcome in outcomes} == {"applies"}
        return steps

    work(2)  # which imports what the others need
    assert 12 * work(20) > work(200)


@pytest.mark.parametrize("line", ["x = f(key=1, *a)", "x = f(*a), f(key=1, *c)", "x = [*a]"])
def test_starred_expression_is_edited_wherever_it_stands(tmp_path, line):
    outcome, after = edited(tmp_path, line + "\n", "*a", "*b.items")
    assert outcome.state == "applies"
    assert after == line.replace("*a", "*b.items") + "  # patchkit: p0\n"


def test_starred_index_can_lose_its_star(tmp_path):
    # Python 3.10 has a star only in a tuple within parentheses.
    index = "*a" if sys.version_info >= (3, 11) else "(*a,)"
    outcome, after = edited(tmp_path, f"x = y[{index}]\n", "*a", "b")
    assert outcome.state == "applies"
    assert after == f"x = y[{index.replace('*a', 'b')}]  # patchkit: p0\n"


@pytest.mark.parametrize("line", ["A = 1; B = 2", "if True: A = 1; B = 2"])
def test_value_is_wrapped_on_a_line_that_an_edit_replaces(upstream, line):
    upstream.write("lib/m.py", line + "\n")
    manifest = """
        both: {edit: lib.m, find: A = 1; B = 2, with: A = 3; B = 4}
        tenfold: {wrap: 'lib.m:A', code: 'def hook(original): return original * 10'}
    """
    assert upstream.output("from lib.m import A, B; print(A, B)", manifest) == "30 4"
