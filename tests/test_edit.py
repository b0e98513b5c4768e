import json
import textwrap

import pytest

from patchkit import engine
from patchkit.manifests.loading import load
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import Given


def edited(tmp_path, source, find, replacement, count=1, target="lib"):
    """The outcome, and the source that would run."""
    (tmp_path / "lib.py").write_bytes(source.encode())
    patch = {"edit": target, "find": find, "with": replacement, "count": count}
    patches = load(json.dumps({"patchkit": 1, "patches": {"p": patch}}).encode(), "m.yaml", "m")
    result = engine.run(patches, Surface(Given(FolderTree("lib", str(tmp_path / "lib.py")))))
    return result.outcomes[patches[0]], result.files[0].content.decode() if result.files else source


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
    assert after == source.replace("x  =  1 # one", "x = 2 # one  # patchkit: p")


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
