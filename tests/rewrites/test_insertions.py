"""`prepend` and `append`, and edits of entries, elements and decorators."""

import ast
import sys

import pytest

from patchkit.errors import InputError
from tests.support.engine_runs import edit, function, patched, patches_of, value_of

TABLE = """\
TABLE = {
    # the first
    "a": 1,  # one
    "b": (
        2
    ),
    **{"c": 3},
}
"""


def insert(action, code, find=None, target="lib:f", **keys):
    return {"edit": target, action: code, **({"find": find} if find else {}), **keys}


def calls(source):
    log = []
    value_of(source, "f")(log)
    return log


def made_once(tmp_path, source, *entries):
    """The patched source, in which the same patches are obsolete."""
    outcomes, after = patched(tmp_path, source, *entries)
    assert [str(outcome) for outcome in outcomes if outcome.state != "applies"] == []
    again, unchanged = patched(tmp_path, after, *entries)
    assert ([outcome.state for outcome in again], unchanged) == (["obsolete"] * len(entries), after)
    return after


@pytest.mark.parametrize(
    ("body", "action", "find", "expected"),
    [
        ("log += 'a'\nlog += 'b'", "prepend", "log += 'b'", "aNb"),
        ("log += 'a'\nlog += 'b'", "append", "log += 'a'", "aNb"),
        ("log += 'a'\nlog += 'b'", "prepend", None, "Nab"),
        ("log += 'a'\nlog += 'b'", "append", None, "abN"),
        ("'''Doc.'''\nlog += 'a'", "prepend", None, "Na"),
        ("'''Doc.'''", "append", None, "N"),
        ("for _ in 1, 2:\n    log += 'a'", "append", None, "aaN"),
        ("for _ in 1, 2:\n    log += 'a'", "append", "log += 'a'", "aNaN"),
        ("for _ in 1, 2:\n    log += 'a'", "append", "for _ in $ALL:\n    $$$", "aaN"),
        ("if x: log += 'a'", "prepend", "log += 'a'", "Na"),
        ("if not x: log += 'a'", "append", "log += 'a'", ""),
        ("log.extend('a')\ny = log.extend('a')", "append", "log.extend('a')", "aNa"),
        ("@staticmethod\ndef g(a) -> int:\n    pass", "prepend", "def g($$$):", "N"),
    ],
)
def test_statements_go_where_the_patch_says(tmp_path, body, action, find, expected):
    after = made_once(tmp_path, function(body), insert(action, "log += 'N'", find))
    assert "".join(calls(after)) == expected
    assert value_of(after, "f.__doc__") == value_of(function(body), "f.__doc__")


def test_inserted_code_may_use_what_find_matched(tmp_path):
    source = function("y = x + 1")
    after = made_once(tmp_path, source, insert("append", "log.append($VALUE * 10)", "y = $VALUE"))
    assert calls(after) == [20]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"append": '"n": 9'}, "abcn"),
        ({"prepend": '"n": 9,\n"m": 8  # why'}, "nmabc"),
        ({"find": '"a": 1', "append": '"n": 9'}, "anbc"),
        ({"find": '"b": $VALUE', "prepend": '# why\n"n": $VALUE'}, "anbc"),
        ({"find": '"b": 2', "with": '"n": 2'}, "anc"),
        ({"find": '"a": 1, "b": 2', "with": ""}, "c"),
        ({"find": '**{"c": 3}', "with": '"n": 3, "m": 4'}, "abnm"),
    ],
)
def test_entries_of_a_dict(tmp_path, keys, expected, newline):
    after = made_once(tmp_path, TABLE.replace("\n", newline), {"edit": "lib:TABLE", **keys})
    assert "".join(value_of(after, "TABLE")) == expected
    assert after.count("\n") == after.count(newline)
    if "a" in expected:
        assert f'    # the first{newline}    "a": 1,  # one{newline}' in after


@pytest.mark.parametrize(
    ("value", "keys", "expected"),
    [
        ("['a', 'b']", {"append": "'n'"}, ["a", "b", "n"]),
        ("[]", {"prepend": "'n', 'm'"}, ["n", "m"]),
        ("{}", {"append": "'n': 1"}, {"n": 1}),
        ("()", {"append": "'n'"}, ("n",)),
        ("'a',", {"prepend": "'n'  # why"}, ("n", "a")),
        ("('a', 'b')", {"find": "'a',", "with": ""}, ("b",)),
        ("['a', 'b']", {"find": "'a',", "with": "'n', 'm',"}, ["n", "m", "b"]),
        ("['a', 'b', len('a')]", {"find": "'a'", "append": "'n'"}, ["a", "n", "b", 1]),
        ("['a',  # one\n     'b']", {"find": "'a'", "append": "'n'"}, ["a", "n", "b"]),
        ("[\n    'a'  # one\n]", {"append": "'n'"}, ["a", "n"]),
        ("frozenset({'a'})", {"append": "'n'"}, {"a", "n"}),
        ("tuple[int, str]", {"prepend": "bytes"}, tuple[bytes, int, str]),
        ("{int: 1}", {"find": "int: 1,", "append": "str: 2"}, {int: 1, str: 2}),
    ],
)
def test_elements_in_any_layout(tmp_path, value, keys, expected):
    after = made_once(tmp_path, f"X = {value}\n", {"edit": "lib:X", **keys})
    assert value_of(after, "X") == expected
    assert ("# one" in after) == ("# one" in value)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"prepend": "@tag('n')"}, None),
        ({"prepend": "@mark('n')"}, "nab"),
        ({"find": "def f($$$):", "prepend": "@mark('n')"}, "nab"),
        ({"find": "@tag('a')", "append": "@mark('n')"}, "anb"),
        ({"find": "@tag('b')", "append": "@mark('n')"}, "abn"),
        ({"find": "@tag('a')", "with": "@mark('n')", "novel": True}, "nb"),
        ({"find": "@tag('a')\n@tag('b')", "with": ""}, ""),
    ],
)
def test_decorators(tmp_path, keys, expected):
    source = "tag = mark = lambda t: lambda f: lambda: t + f()\n@tag('a')\n@tag('b')\ndef f():\n    return ''\n"
    entry = {"edit": "lib:f", **keys}
    if expected is None:  # upstream may have this very decorator, with other arguments
        assert patched(tmp_path, source, entry)[0][0].state == "drifted"
    else:
        assert value_of(made_once(tmp_path, source, entry), "f()") == expected


def test_a_module_starts_below_its_preamble_and_an_empty_one_takes_code(tmp_path):
    source = "#!/bin/python\n'''Doc.'''\nfrom __future__ import annotations\nX = os.sep\n"
    after = made_once(tmp_path, source, insert("prepend", "import os", target="lib"))
    assert (value_of(after, "X, __doc__"), after[:2]) == (("/", "Doc."), "#!")
    assert value_of(made_once(tmp_path, "", insert("append", "X = 1", target="lib")), "X") == 1


def test_insertions_at_one_place_all_apply_beside_a_change_of_their_anchor(tmp_path):
    sides = {"1": "prepend", "3": "append", "2": "prepend", "4": "append"}
    entries = [insert(side, f"log += '{mark}'", "log += 'a'") for mark, side in sides.items()]
    outcomes, after = patched(tmp_path, function("log += 'a'"), *entries, edit("log += 'a'", "log += 'A'"))
    assert ({outcome.state for outcome in outcomes}, "".join(calls(after))) == ({"applies"}, "12A34")

    entries = [insert("append", f'"{key}": 0', '"a": 1', "lib:TABLE") for key in "nm"]
    outcomes, after = patched(tmp_path, TABLE, *entries, edit('"a": 1', '"A": 1', "lib:TABLE"))
    assert ({outcome.state for outcome in outcomes}, "".join(value_of(after, "TABLE"))) == ({"applies"}, "Anmbc")


@pytest.mark.parametrize(
    "entries",
    [
        [insert("append", '"n": 1', target="lib:TABLE"), insert("prepend", '"n": 2', target="lib:TABLE")],
        [insert("append", '"n": 1', target="lib:TABLE"), edit('"a": 1', '"a": 1, "n": 2', "lib:TABLE")],
        [insert("append", '"n": 1', target="lib:TABLE"), {"replace": "lib:TABLE", "code": "{}"}],
        [insert("append", "log += 'n'"), {"replace": "lib:f", "code": "def f(log): pass"}],
        [insert("prepend", "@staticmethod"), {"replace": "lib:f", "code": "def f(log): pass"}],
        [insert("append", "log += 'n'", "log += 'a'"), edit("log += 'a'\nlog += 'b'", "log += 'c'")],
        [insert("append", "def g(): return 1", target="lib"), {"add": "lib:g", "code": "def g(): return 2"}],
        [insert("append", "def g(): return 1", "def f($$$):"), {"add": "lib:g", "code": "def g(): return 2"}],
        [insert("append", "N = 1", target="lib"), insert("append", "N = 2", "TABLE = $ANY", "lib")],
        [insert("append", "def g(_): return 1", target="lib:C"), {"add": "lib:C.g", "code": "def g(_): return 2"}],
        [insert("append", "def g(_): return 1", "def m($$$):", "lib:C.m"), {"moved": "lib:C.g", "to": "lib:C.m"}],
    ],
)
def test_insertions_that_would_be_lost_or_overridden_conflict(tmp_path, entries):
    source = TABLE + function("log += 'a'\nlog += 'b'") + "class C:\n    def m(self): pass\n"
    outcomes, after = patched(tmp_path, source, *entries)
    assert ([outcome.state for outcome in outcomes], after) == (["conflict"] * 2, source)


@pytest.mark.parametrize(
    ("source", "entry", "state"),
    [
        ("T = {'n': 1, 'a': 0}", insert("append", "'n': 1", target="lib:T"), "obsolete"),
        ("T = {'n': 2, 'a': 0}", insert("append", "'n': 1", target="lib:T"), "broken"),
        ("T = {'n': 1, 'a': 0}", insert("append", "'n': 1, 'm': 2", target="lib:T"), "broken"),
        ("T = {'n': 1}", insert("append", "'n': 1", "'gone': 0", "lib:T"), "obsolete"),
        ("T = ['n', 'a']", insert("append", "'n'", target="lib:T"), "obsolete"),
        ("T = [g(1)]", insert("append", "g(2)", "g(1),", "lib:T"), "applies"),
        ("T = [g(1)]", insert("append", "g(2),", "g(1)", "lib:T"), "applies"),
        ("@on(1)\n@on(2)\n@on(3)\ndef f(): pass", insert("prepend", "@on(2)"), "obsolete"),
        ("T = [0, 1]", insert("append", "0", target="lib:T"), "applies"),
        ("from os import sep, name\nx = 1", insert("append", "from os import sep", target="lib"), "obsolete"),
        ("def g(): pass\nx = 1", insert("append", "def g(): pass", target="lib"), "obsolete"),
        ("def g(): pass\nx = 1", insert("append", "def g(): return 1", target="lib"), "broken"),
        ("N = 1\nx = 1", insert("append", "N = 2", target="lib"), "drifted"),
        ("N = 1\nx = 1", insert("append", "N = N | 2", target="lib"), "applies"),
        ("x = 1\nimport os", insert("prepend", "import os", target="lib"), "obsolete"),
        ("class A: pass\nimport os", insert("prepend", "import os", target="lib"), "applies"),
        (function("use(a)\nuse(new)"), insert("append", "use(new)", "use($X)"), "obsolete"),
        (function("use(new)\nuse(a)"), insert("prepend", "use(new)", "use($X)"), "obsolete"),
        (function("n = g()\nn = int(g())"), insert("append", "n = int($X)", "n = $X"), "obsolete"),
        (function("use(a)\nuse(b)"), insert("append", "use(new)", "use($X)"), "broken"),
        (function("use(a)\nuse(new)\nuse(b)"), insert("append", "use(new)", "use($X)"), "broken"),
        (function("a()\nother()\nnew(1)"), insert("append", "new(1)", "a()"), "drifted"),
        (function("a()\nother()\nnew(1)"), insert("append", "new(1)", "a()", novel=True), "obsolete"),
        (function("if x:\n    a()\n    new(1)"), insert("append", "new(1)", "a()"), "obsolete"),
        (function("a()\nnew(2)"), insert("append", "new(1)", "a()", novel=True), "broken"),
        (function("new(1)\na()"), insert("append", "new(1)", "a()"), "applies"),
        (function("new(1)\na()"), insert("append", "new(1)", "a()", novel=True), "broken"),
        (function("b()\nnew(1)"), insert("append", "new(1)", "a()"), "broken"),
        (function("b()\nnew(1)"), insert("append", "new(1)", "a()", novel=True), "obsolete"),
    ],
)
def test_what_upstream_has_is_not_inserted_twice(tmp_path, source, entry, state):
    assert patched(tmp_path, source + "\n", entry)[0][0].state == state


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n    if x: break",
        "while True:\n    for _ in (): pass\n    else: break",
        "import contextlib\nwith contextlib.suppress(KeyError):\n    return {}[x]",
        "match x:\n    case _ if not x: return",
        "try:\n    return {}[x]\nexcept KeyError:\n    pass",
    ],
)
def test_code_may_follow_a_statement_that_only_sometimes_leaves(tmp_path, body):
    assert calls(made_once(tmp_path, function(body), insert("append", "log += 'N'"))) == ["N"]


def test_two_dicts_on_one_line_may_get_the_same_key(tmp_path):
    entries = [insert("append", f"'n': {n}", f"'{key}': 0", "lib:T") for n, key in enumerate("ab")]
    after = made_once(tmp_path, "T = [{'a': 0}, {'b': 0}]\n", *entries)
    assert value_of(after, "T") == [{"a": 0, "n": 0}, {"b": 0, "n": 1}]


def test_a_field_keeps_the_string_that_documents_it(tmp_path):
    source = "class C:\n    a: int = 1\n    'Of a.'\n    b: int = 2\n"
    after = made_once(tmp_path, source, insert("append", "n: int = 3\n'Of n.'", "a: int = $ANY", "lib:C"))
    body = [ast.unparse(node) for node in ast.parse(after).body[0].body]
    assert body == ["a: int = 1", "'Of a.'", "n: int = 3", "'Of n.'", "b: int = 2"]


def test_a_fields_default_factory_takes_elements(tmp_path):
    source = "from dataclasses import *\n@dataclass\nclass C:\n  ops: list = field(default_factory=lambda: ['a'])\n"
    assert value_of(made_once(tmp_path, source, insert("append", "'n'", target="lib:C.ops")), "C().ops") == ["a", "n"]


def test_an_insertion_that_two_plugins_word_differently_is_made_once(upstream):
    upstream.write("lib.py", "import enum\nclass E(enum.Enum):\n    A = 1\nL = ['a']\ndef f(x):\n    return x\n")
    one = """
        member: {edit: "lib:E", append: B = 2}
        element: {edit: "lib:L", append: "'b'"}
        statement: {edit: "lib:f", prepend: x += 1}
    """
    other = """
        member: {edit: "lib:E", find: A = 1, prepend: B=2}
        element: {edit: "lib:L", append: '"b",'}
        statement: {edit: "lib:f", find: return x, prepend: x+=1}
    """
    manifests = ["-m", upstream.manifest(one, "one.yaml"), "-m", upstream.manifest(other, "other.yaml")]
    program = "import lib; print(list(lib.E.__members__), lib.L, lib.f(0))"
    done = upstream.cli("run", *manifests, "--", sys.executable, "-c", program)
    assert (done.stdout, done.stderr) == ("['A', 'B'] ['a', 'b'] 1\n", "")


def test_lint_warns_of_a_string_whose_quotes_yaml_took(upstream):
    upstream.write("lib.py", "A = ['auto']\nB = ['auto']\nC = [int]\n")
    rows = upstream.lint("""
        lost: {edit: "lib:A", append: "float"}
        kept: {edit: "lib:B", append: '"float"'}
        meant: {edit: "lib:C", append: float}
    """)
    assert ["YAML takes outer quotes off" in str(row) for row in rows.values()] == [True, False, False]


def test_a_literal_of_several_lines_keeps_its_last_lines(tmp_path):
    source = "T = Literal[\n    'a',\n    # more to come\n]\n"
    after = made_once(tmp_path, source, insert("append", "'n'", target="lib:T"))
    assert "\n    'n',\n    # more to come\n]" in after


def test_lint_warns_of_elements_that_would_become_one_tuple(upstream):
    upstream.write("lib.py", "A = ['a']\nB = ['a']\n")
    rows = upstream.lint("""
        bare: {edit: "lib:A", find: "'a'", with: "'a', 'n'"}
        meant: {edit: "lib:B", find: "'a'", with: "('a', 'n')"}
    """)
    assert ["becomes one tuple" in str(row) for row in rows.values()] == [True, False]


def test_code_that_another_edit_removes_is_no_sign_that_upstream_has_the_insertion(tmp_path):
    source = "X = 0\nN = 1\nY = 2\n"
    outcomes, after = patched(tmp_path, source, edit("N = 1", "", "lib"), insert("append", "N = 1", target="lib"))
    assert [outcome.state for outcome in outcomes] == ["applies"] * 2
    assert ast.unparse(ast.parse(after)) == "X = 0\nY = 2\nN = 1"


@pytest.mark.parametrize(
    ("source", "entry", "cause"),
    [
        (function("return x"), insert("append", "log += 'n'"), "would never run"),
        (function("if x:\n    return 1\nelse:\n    raise x"), insert("append", "g()"), "would never run"),
        (function("return\nyield"), insert("append", "g()"), "would never run"),
        (function("while True:\n    for _ in x:\n        break"), insert("append", "g()"), "would never run"),
        (function("try:\n    a()\nfinally:\n    return"), insert("append", "g()"), "would never run"),
        (function("with x:\n    if x: return\n    else: raise x"), insert("append", "g()"), "would never run"),
        (function("match x:\n    case 1: return\n    case _: raise x"), insert("append", "g()"), "would never run"),
        (function("a(); b()"), insert("append", "g()", "a()"), "between two statements of one line"),
        (function("y = a(x)"), insert("append", "g()", "a(x)"), "a part of a statement"),
        (function("return a(x), 1"), insert("prepend", "g()", "a(x)"), "a part of a statement"),
        (function("a()"), insert("append", '"n": 1'), "goes among statements"),
        (function("a()"), insert("prepend", "@g", "a()"), "matches no definition"),
        ("T = {}\n", insert("append", '"n"', target="lib:T"), "goes among entries"),
        ("T = []\n", insert("append", '"n"\n"m"', target="lib:T"), "goes among elements"),
        ("T = make()\n", insert("append", '"n"', target="lib:T"), "is not written as a dict"),
        ("T, U = 1, 2\n", insert("append", "3", target="lib:T"), "is not written as a dict"),
        ("T = {A: 1}\n", edit("A: 1", "A: 2", "lib:T"), "end it with a comma"),
        ("T = [1, 2, 3]\n", edit("1, 2", "4", "lib:T"), "end it with a comma"),
        ("T = ['a', 'b']\n", edit("'a'", "", "lib:T"), "end it with a comma"),
        (function("g(x, size=1)"), edit("size=1", "size=2"), "as in `f($$$A, size=$X, $$$B)`"),
    ],
)
def test_an_insertion_that_cannot_take_effect_is_broken(tmp_path, source, entry, cause):
    [outcome], after = patched(tmp_path, source, entry)
    assert (outcome.state, after) == ("broken", source)
    assert cause in outcome.message


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"find": "a"}, "the key `with` is missing"),
        ({"with": "a"}, "the key `find` is missing"),
        ({"find": "a", "with": "b", "append": "c"}, "cannot stand in one patch"),
        ({"append": "# nothing"}, "holds no code"),
        ({"append": "a", "count": 2}, "`count` counts the matches"),
        ({"append": "f($A)"}, "`$A` does not stand in `find`"),
        ({"find": "def f($$$):", "append": "a = 1"}, "could mean the start of its body"),
        ({"append": "@cache"}, "cannot follow a definition"),
        ({"find": "a", "with": '"k": 1'}, "`with` holds entries"),
        ({"find": '"k": 1', "with": "a = 1"}, "only entries"),
        ({"find": "case 1:\n    a()", "append": "b()"}, "`case` needs its whole statement"),
        ({"find": "a()", "append": "else:\n    b()"}, "`else` needs its whole statement"),
        ({"find": "if x:", "prepend": "b()"}, "stands for any block"),
    ],
)
def test_keys_that_fit_nowhere_are_refused(keys, cause):
    with pytest.raises(InputError) as error:
        patches_of({"edit": "lib:f", **keys})
    assert cause in str(error.value)
