"""`$$$NAME`: any run of statements, arguments, parameters, entries or imported names."""

import ast

import pytest

from patchkit.errors import InputError
from tests.support.engine_runs import edit, function, patched, patches_of, value_of


def code(source):
    return ast.unparse(ast.parse(source))


@pytest.mark.parametrize(
    ("source", "find", "replacement", "expected"),
    [
        ("g()", "g($$$A)", "g($$$A, sync=True)", "g(sync=True)"),
        ("g(a, *b, c=(1), **d)", "g($$$A)", "h($$$A, sync=True)", "h(a, *b, c=1, **d, sync=True)"),
        ("g(\n    (a),  # one\n    (b := 1),\n)", "g($$$A)", "g(0, $$$A)", "g(0, a, (b := 1))"),
        ("g(a, k=1, j=2)", "g($$$A, k=1, $$$B)", "g($$$A, $$$B)", "g(a, j=2)"),
        ("g(k=1)", "g($$$A, k=1, $$$B)", "h($$$A, $$$B)", "h()"),
        ("g(i for i in a)", "g($$$A)", "g($$$A, 1)", "g((i for i in a), 1)"),
        ("g(a, b, c)", "g($X, $$$)", "h($X)", "h(a)"),
        ("x = [1, 2, 3]", "[$$$A, 2, $$$B]", "[$$$B, 0, $$$A]", "x = [3, 0, 1]"),
        ("x = {(1): (2), **(a or b)}", "{$$$A}", "{$$$A, 3: 4}", "x = {1: 2, **(a or b), 3: 4}"),
        ("x = {1: 2, 3: 4}", "{1: $V, $$$A}", "{$$$A, 0: $V}", "x = {3: 4, 0: 2}"),
        ("x = (1, 2)", "($$$A, 2)", "($$$A, 3,)", "x = (1, 3)"),
        ("from a import (b,\n  c as d)", "from a import $$$A", "from a import $$$A, e", "from a import b, c as d, e"),
        ("from a import b, c", "from a import $$$A, c, $$$B", "from a import $$$A, $$$B", "from a import b"),
        (
            "def f(a, /, b: int = (1), *, c) -> int: pass",
            "def f($$$A):",
            "def f($$$A, d=2):",
            "def f(a, /, b: int = 1, *, c, d=2) -> int: pass",
        ),
        ("def f(a=1, *b, **c): pass", "def f(a=1, $$$A):", "def f(a=2, $$$A):", "def f(a=2, *b, **c): pass"),
        ("class A: pass", "class A($$$B):", "class A(Mixin, $$$B):", "class A(Mixin): pass"),
        ("a\nb\nc\nd", "a\n$$$B\nd", "with x:\n    $$$B", "with x:\n    b\n    c"),
        ("a\nd", "a\n$$$B\nd", "with x:\n    $$$B", "with x:\n    pass"),
        ("if a:\n    b\n    '''x\n y'''", "if a:\n    $$$B", "z\n$$$B", "z\nb\n'''x\n y'''"),
    ],
)
def test_a_run_is_carried_over_and_the_change_is_made_once(tmp_path, source, find, replacement, expected):
    entry = edit(find, replacement, "lib")
    [outcome], after = patched(tmp_path, source + "\n", entry)
    assert (outcome.state, code(after)) == ("applies", code(expected)), outcome
    [outcome], again = patched(tmp_path, after, entry)
    assert (outcome.state, again) == ("obsolete", after), outcome


@pytest.mark.parametrize(
    ("source", "find", "replacement", "state"),
    [
        ("g(a, k=1, j=2)", "g($$$A)", "g($$$A, k=1)", "obsolete"),
        ("from a import d, e", "from a import $$$A", "from a import $$$A, d", "obsolete"),
        ("def f(a, k=1, j=2): pass", "def f($$$A):", "def f($$$A, k=1):", "obsolete"),
        ("g(a, k=1, j=2)", "g($$$A)", "h($$$A, k=1)", "broken"),
        ("def f(a, k=1, j=2): pass", "def f($$$A, k=1, $$$B):", "def f($$$A, $$$B):", "applies"),
        ("def f(a, j=2): pass", "def f($$$A, k=1, $$$B):", "def f($$$A, $$$B):", "obsolete"),
        ("def f(a, k=3): pass", "def f($$$A, k=1, $$$B):", "def f($$$A, $$$B):", "broken"),
        ("g(a, k=3)", "g($$$A, k=1)", "g($$$A)", "broken"),
        ("g(a, size(x, 2))", "g($$$A, size(x))", "g($$$A)", "broken"),
        ("from a import b\nx = 'c'", "from a import $$$A, c", "from a import $$$A", "obsolete"),
        ("g(a, x, y)", "g($$$A)", "g($$$A, x)", "drifted"),
        ("x = {'k': 2, 'j': 0}", "{$$$A}", "{$$$A, 'k': 1}", "drifted"),
        ("if a:\n    new()\n    b()", "if a:\n    $$$B", "if a:\n    $$$B\n    new()", "drifted"),
    ],
)
def test_a_run_may_hold_what_the_edit_adds_or_removes(tmp_path, source, find, replacement, state):
    assert patched(tmp_path, source, edit(find, replacement, "lib"))[0][0].state == state


def test_a_body_that_is_partly_under_the_lock_is_not_locked_again_in_silence(tmp_path):
    entry = edit("$$$BODY", "with lock:\n    $$$BODY")
    states = [
        patched(tmp_path, function(f"check(x)\nwith {manager}:\n    take(x)"), entry | keys)[0][0].state
        for manager, keys in [("lock", {}), ("lock", {"novel": True}), ("timer", {})]
    ]
    assert states == ["drifted", "broken", "applies"]


def test_only_the_calls_that_lack_a_keyword_get_it(tmp_path):
    entry = edit("dict($$$A)", "dict($$$A, sync=1)", count=2)
    [outcome], after = patched(tmp_path, function("return dict(a=1), dict(sync=1, b=2)"), entry)
    assert (outcome.state, value_of(after, "f(0)")) == ("applies", ({"a": 1, "sync": 1}, {"sync": 1, "b": 2}))


def test_an_elif_is_the_statement_of_its_else(tmp_path):
    entry = edit("if a:\n    $$$\nelse:\n    $$$REST", "$$$REST", "lib")
    _, after = patched(tmp_path, "if a: b\nelif c: d\nelse: e\n", entry)
    assert code(after) == code("if c: d\nelse: e")


def test_a_run_alone_is_the_targets_body_with_its_comments(tmp_path):
    source = function("'''Doc.'''\nif x:\n    log += 'a'  # why\n# then\nlog += 'b'")
    entry = edit("$$$BODY", "try:\n    $$$BODY\nfinally:\n    log += 'N'")
    _, after = patched(tmp_path, source, entry)
    log = []
    value_of(after, "f")(log)
    assert (log, value_of(after, "f.__doc__")) == (["a", "b", "N"], "Doc.")
    assert (after.count("# why"), after.count("# then")) == (1, 1)
    assert patched(tmp_path, after, entry)[0][0].state == "obsolete"


@pytest.mark.parametrize(
    ("source", "find", "replacement", "count", "cause"),
    [
        ("x = [1, 2, 1]", "[$$$A, 1, $$$B]", "[$$$A, 0, $$$B]", 1, "can be read in two ways"),
        ("a\nb\nb", "a\n$$$A\nb", "c\n$$$A", 1, "can be read in two ways"),
        ("g(g(1))", "g($$$A)", "h($$$A)", 2, "stands in the `$$$` of another"),
        ("g(k=1)", "g($$$A)", "g($$$A, 2)", 1, "positional argument follows"),
        ("g(k=1)", "g($$$A)", "g($$$A, k=2)", 1, "keyword argument repeated"),
        ("g()", "g($$$A)", "h(($$$A, 2))", 1, "it is other code"),
        ("def f() -> int: a", "def f($$$A):\n    a", "def f($$$A):\n    b", 1, "the return type"),
        ("f'{g(1)}'", "g($$$A)", "h($$$A)", 1, "inside the string"),
        ("if a:\n    b\nelse:\n    c", "if a:\n    $$$A", "z", 1, "matches nothing"),
    ],
)
def test_what_cannot_be_told_or_written_is_broken(tmp_path, source, find, replacement, count, cause):
    [outcome], after = patched(tmp_path, source, edit(find, replacement, "lib", count=count))
    assert (outcome.state, after) == ("broken", source)
    assert cause in outcome.message


@pytest.mark.parametrize(
    ("find", "replacement", "cause"),
    [
        ("x = $$$A", "y", "for one expression, write $NAME"),
        ("a.$$$B", "y", "for one expression, write $NAME"),
        ("if a: $$$B", "y", "needs a line of its own"),
        ("g($$$A, $$$B)", "y", "side by side"),
        ("g($$$)", "h($$$)", "`$$$` needs a name"),
        ("g($A)", "h($$$A)", "`$$$A` does not stand in `find`"),
        ("g($$$A)", "if x:\n    $$$A", "stands for statements on one side only"),
    ],
)
def test_a_run_in_the_wrong_place_is_refused(find, replacement, cause):
    with pytest.raises(InputError) as error:
        patches_of(edit(find, replacement))
    assert cause in str(error.value)
