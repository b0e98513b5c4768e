"""`lint` finds the names that patched code would read and not find."""

import json

import pytest

from tests.support.engine_runs import edit

F = "def f(x):\n    return 1\n"
TYPING = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from lib.o import Thing\n"


@pytest.fixture
def lint(upstream, command):
    def run(source, *entries):
        upstream.write("lib/m.py", source)
        patches = {f"p{index}": entry for index, entry in enumerate(entries)}
        manifest = upstream.folder / "m.yaml"
        manifest.write_text(json.dumps({"patchkit": 1, "patches": patches}))
        _, output, errors = command("lint", manifest, "--json", "--against", upstream.site)
        assert not errors
        return [f"{row['state']}: {row['message']}" for row in json.loads(output)["patches"]]

    upstream.write("lib/o.py", "Thing = 1\n")
    return run


def body(code):
    return edit("return 1", code, "lib.m:f")


@pytest.mark.parametrize(
    ("source", "entry"),
    [
        (F, body("return len(x), __name__, __file__")),
        (F + "later = 2", body("return later")),
        (F, body("import os.path\nreturn [os, y, lambda z: z + y] if (y := x) else [y for y in x]")),
        (F, body("for _ in x:\n    if _: print(last)\n    last = _")),
        (F, body("try:\n    return optional\nexcept NameError as error:\n    return error")),
        (F, body("from contextlib import suppress\nwith suppress(NameError):\n    return optional")),
        (F, body("lazy = (later for _ in x)\nlater = 1\nreturn lazy")),
        (F, body("match x:\n    case [a, *b] | {'k': a, **b}: return a, b")),
        (F, body("def g():\n    nonlocal y\n    y = 1\ng(); print(y); y = 2")),
        (F + "def init():\n    global state\n    state = 1", body("return state")),
        (F + "globals()['made'] = 1", body("return made")),
        (F + "for n in dir(int):\n    globals()[n] = 1", body("return bit_length")),
        ("from lib.o import *\n" + F, body("return Thing")),
        ("from elsewhere import *\n" + F, body("return anything")),
        (TYPING + F, body("y: Thing = x\nreturn y")),
        ("from __future__ import annotations\n" + TYPING + F, edit("def f(x):", "def f(x: Thing):", "lib.m:f")),
        (F + "def g(): return injected", body("return injected")),
        ("class K:\n    a = 1\n    b = 2", edit("b = 2", "b = a", "lib.m:K")),
        ("import os\n" + F, edit("import os", "", "lib.m")),
        (F, {"wrap": "lib.m:f", "code": "import os\ndef hook(original, x): return os, f, original(x)"}),
        (F, {"add": "lib.new", "code": "from lib.o import *\nX = Thing"}),
    ],
)
def test_defined_name_raises_no_alarm(lint, source, entry):
    assert lint(source, entry) == ["applies: "]


@pytest.mark.parametrize(
    ("source", "entry", "words"),
    [
        ("def helper(): ...\n" + F, body("return helpr()"), "lib.m:f reads `helpr`, which nothing defines (did you"),
        (F + "def g(y): ...", body("return y"), "`y`"),
        (F, body("[y for y in x]\nreturn y"), "`y`"),
        (TYPING + F, body("return Thing"), "TYPE_CHECKING"),
        (TYPING + "def __getattr__(name): return 1\n" + F, body("return Thing"), "TYPE_CHECKING"),
        ("from lib.o import *\n" + F, body("return Other"), "`Other`"),
        ("class K:\n    a = 1\n    def f(self): return 1", edit("return 1", "return a", "lib.m:K.f"), "`a`"),
        (F, body("try:\n    return typo\nexcept Exception:\n    return 0"), "`typo`"),
        (F, body("try:\n    return typo\nexcept NameError:\n    raise"), "`typo`"),
        (F, body("try:\n    def g(): return typo\nexcept NameError:\n    pass\nreturn g()"), "`typo`"),
        (F, body("for _ in last:\n    last = _"), "`last`, before the function"),
        (F, body("y: int\nreturn y"), "`y`, before the function"),
        ("class K:\n    a = 1", edit("a = 1", "a = K", "lib.m:K"), "`K`, before the module defines it"),
        ("n = 0\n" + F, body("n += 1"), "`n`, before the function assigns it"),
        ("import os\ndef f():\n    os.getpid()\n    return 1", body("import os"), "`os`, before the function"),
        ("A = 1\nB = 2", edit("A = 1", "A = B", "lib.m"), "`B`, before the module defines it"),
        ("import os\ndef f(): return os", edit("import os", "", "lib.m"), "lib.m:f reads `os`"),
        ("def f():\n    y = 1\n    return y", edit("y = 1", "z = 1", "lib.m:f"), "`y`"),
        ("def f(x): return x", edit("def f(x):", "def f(y):", "lib.m:f"), "`x`"),
        ("__all__ = ['A']\nA = 1", edit("A = 1", "B = 1", "lib.m"), "`__all__` still uses"),
        (
            "class K:\n    def a(self): ...\n    def b(self): self.a()",
            edit("def a(self):", "def c(self):", "lib.m:K"),
            "removes lib.m:K.a",
        ),
        (F, {"add": "lib.m:g", "code": "def g(): return torch"}, "`torch`"),
        (F, {"add": "lib.new", "code": "def g(): return f"}, "lib.new:g reads `f`"),
        ("class K: ...", {"add": "lib.m:K.g", "code": "def g(self): return torch"}, "`torch`"),
        (F, {"replace": "lib.m:f", "code": "def f(x): return torch"}, "`torch`"),
        (F, {"wrap": "lib.m:f", "code": "def hook(original, *a): return original(*args)"}, "`args`"),
        (F, {"signature": "lib.m:f", "old": "(y)", "to_new": {"x": "convert(y)"}}, "`convert`"),
        (TYPING + F, {"signature": "lib.m:f", "old": "(y)", "to_new": {"x": "Thing(y)"}}, "`Thing`"),
    ],
)
def test_missing_name_is_named(lint, source, entry, words):
    [row] = lint(source, entry)
    assert row.startswith("broken: ") and words in row


def test_name_may_come_from_another_patch_and_only_its_user_is_blamed(lint):
    entries = [body("return helper()"), edit("A = 1", "A = 2", "lib.m")]
    assert [row.partition(":")[0] for row in lint(F + "A = 1", *entries)] == ["broken", "applies"]
    assert lint(F + "A = 1", *entries, {"add": "lib.m:helper", "code": "int"}) == ["applies: "] * 3


@pytest.mark.parametrize(
    ("user", "is_missed"),
    [
        ("from .m import f", True),
        ("from lib import m\ndef g(): return m.f", True),
        ("try:\n    from lib.m import f\nexcept ImportError:\n    f = None", False),
        ("try:\n    from lib.m import f\nexcept:\n    f = None", False),
        ("try:\n    from lib.m import f\nexcept ImportError:\n    raise SystemExit('upgrade')", True),
        ("from lib.o import Thing as f", False),
    ],
)
def test_removed_name_that_another_module_takes(lint, upstream, user, is_missed):
    upstream.write("lib/user.py", user)
    renaming = edit("def f(x):", "def g(x):", "lib.m")
    assert lint(F, renaming) == ["broken: it removes lib.m:f, which lib.user still uses." if is_missed else "applies: "]


def test_import_still_applies_a_patch_whose_faulty_line_never_runs(upstream):
    upstream.write("lib/m.py", F)
    manifest = "e: {edit: 'lib.m:f', find: return 1, with: return helper() if x else 2}"
    assert upstream.states(manifest) == {"e": "broken"}
    assert upstream.output("from lib.m import f; print(f(0))", manifest) == "2"
    assert "NameError: name 'helper'" in upstream.failure("from lib.m import f; f(1)", manifest)


def top(code):
    return {"edit": "lib.m", "prepend": code}


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("from lib.o import Gone", "lib.o:Gone"),
        ("from .o import (\n    Thing,\n    Gone as G,\n)", "lib.o:Gone"),
        ("from lib.gone import Thing", "lib.gone:Thing"),
        ("import lib.gone", "lib.gone"),
        ("from . import gone", "lib:gone"),
        ("from lib.gone import *", "lib.gone"),
    ],
)
def test_import_that_stops_upstreams_module_breaks_its_patch(lint, upstream, code, name):
    bystander = body("return 'Gone, gone, Thing'")
    assert lint(F, top(code), bystander) == [f"broken: it imports {name}, which this release lacks.", "applies: "]
    assert "Error" in upstream.failure("import lib.m", f"p: {json.dumps(top(code))}")


@pytest.mark.parametrize(
    "entry",
    [
        body("from lib.o import Gone\nreturn Gone"),
        top("if __name__ == 'x':\n    from lib.o import Gone"),
        {"add": "lib.new", "code": "from lib.o import Gone"},
    ],
)
def test_import_that_may_never_run_is_a_warning(lint, entry):
    assert lint(F, entry) == ["applies: warning: it imports lib.o:Gone, which this release lacks."]


@pytest.mark.parametrize(
    "entries",
    [
        [top("from lib.o import Thing\nimport lib.o\nfrom . import o\nfrom elsewhere import Gone")],
        [top("try:\n    from lib.o import Gone\nexcept ImportError:\n    Gone = None")],
        [top("import lib._C\nfrom lib import _C\nfrom lib._C import kernel")],
        [top("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from lib.o import Gone")],
        [top("from lib.o import Gone"), {"moved": "lib.o:Gone", "to": "lib.o:Thing"}],
        [top("from lib.gone import Thing\nfrom lib import gone"), {"moved": "lib.gone", "to": "lib.o"}],
        [top("from lib.o import Gone"), {"add": "lib.o:Gone", "code": "Gone = 1"}],
        [top("from lib.new import X"), {"add": "lib.new", "code": "X = 1"}],
    ],
)
def test_import_that_can_work_raises_no_alarm(lint, entries):
    assert set(lint(F, *entries)) == {"applies: "}


def test_a_carried_module_is_not_said_to_have_moved_to_its_namesake(lint, upstream):
    (upstream.folder / "o.py").write_text("print(nothing)\n")
    [outcome] = lint(F, {"file": "lib/chip/o.py", "from": "o.py"})
    assert outcome.startswith("broken") and "`nothing`" in outcome and "may now be" not in outcome
