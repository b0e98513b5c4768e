"""After an edit, `check` redoes what the edit bears on, and nothing else."""

import shutil
from pathlib import Path

import pytest

from patchkit.check import judging
from patchkit.check.types.checker import TypeChecker
from patchkit.plugin.files import PluginFile
from patchkit.syntax import parsing

LIB = "import lib.core\nfrom lib.core import Args, Base, Engine\n"
HOLDER = LIB + "class Holder:\n    def fill(self):\n        made = {}\n        self.held = made\n"
USES_HELD = "from .other import Holder\ndef f(holder: Holder):\n    return holder.held.swap"
IN_A_LIST = "from .middle import holders\nfor holder in holders():\n    holder.held.swap"
MIDDLE = "from .other import Holder\ndef holders() -> list[Holder]: ..."
GUARDED = "from .other import is_old\nif is_old():\n    from lib.core import moved"
IS_OLD = "import lib\ndef is_old():\n    return lib.__version__ {} '1.0'"
SUBCLASS = LIB + "class Mine(Base): pass"
CALLS_STUB = "import lib.core\nlib.core.moved(1)"

# The file that is not edited, and the other one before and after. The findings of the first change.
EDITS = {
    "an import": ("from .other import Args\nArgs(swap=1)", "class Args: ...", LIB),
    "a star import": ("from .other import *\nArgs(swap=1)", "x = 1", "x = 1\nfrom lib.core import *"),
    "what a name leads to in turn": (
        "from .other import Alias\nAlias(swap=1)",
        "from lib.core import Layer as First\nAlias = First",
        "from lib.core import Args as First\nAlias = First",
    ),
    "a variable that a function assigns": (
        "from .other import made\nmade.swap",
        LIB + "def make():\n    global made\n    made = Base()",
        LIB + "def make():\n    global made\n    made = Args()",
    ),
    "the body of a guard's helper": (GUARDED, IS_OLD.format("=="), IS_OLD.format("!=")),
    "what a function returns": (
        "from .other import make\nmake().swap",
        LIB + "def make():\n    return Base()",
        LIB + "def make():\n    return Args()",
    ),
    "an attribute's value": (USES_HELD, HOLDER.format("1"), HOLDER.format("Args()")),
    "a type that only ty follows": (IN_A_LIST, HOLDER.format("1"), HOLDER.format("Args()")),
    "a base's members": (
        "from .other import Mine\nclass Heir(Mine): pass",
        SUBCLASS,
        LIB + "class Mine(Base):\n    def required(self): ...",
    ),
    "an import that a subclass elsewhere rests on": (
        SUBCLASS,
        "from lib.core import Args as First\nclass Heir(First): pass\nMine = None",
        "from .main import Mine as First\nclass Heir(First): pass",
    ),
    "a type that only an annotation names, by way of its module": (
        "from __future__ import annotations\nfrom . import other\n"
        "def f(held: list[other.Kind]):\n    for one in held:\n        one.swap",
        "class Kind:\n    swap = 1",
        "from lib.core import Args as Kind",
    ),
    "a new subclass": (SUBCLASS, "x = 1", "from .main import Mine\nclass Heir(Mine): pass"),
    "a new assignment onto upstream": (CALLS_STUB, LIB, LIB + "def mend():\n    lib.core.moved = abs"),
    "an assignment's holder": (
        CALLS_STUB,
        LIB + "def mend():\n    module = lib\n    module.moved = abs",
        LIB + "def mend():\n    module = lib.core\n    module.moved = abs",
    ),
    "a subclass inside a function": (
        SUBCLASS,
        "from .main import Mine as First\ndef f():\n    pass",
        "from .main import Mine as First\ndef f():\n    class Heir(First): pass",
    ),
    "the guard around a file's import": (
        CALLS_STUB,
        "from . import main",
        "from .versions import IS_OLD\nif IS_OLD:\n    from . import main",
    ),
    "a syntax error": ("from .other import Args\nArgs(swap=1)", LIB, LIB + "def ("),
}


def watch_work(monkeypatch):
    """Return the names of the files that are judged from now on, and of those that ty is given."""
    judged, typed, in_file, start = set(), set(), judging.in_file, TypeChecker._start

    def watched_in_file(run, file, rules):
        judged.add(Path(file.path).name)
        return in_file(run, file, rules)

    def watched_start(checker, plugin, files, trees):
        typed.update(Path(file.path).name for file in files)
        start(checker, plugin, files, trees)

    monkeypatch.setattr(judging, "in_file", watched_in_file)
    monkeypatch.setattr(TypeChecker, "_start", watched_start)
    return judged, typed


def in_main(check):
    return [finding for finding in check.findings if finding["file"].endswith("main.py")]


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_of_one_file_changes_the_findings_of_another(check, tmp_path, name, backwards):
    main, *texts = EDITS[name]
    first, second = reversed(texts) if backwards else texts
    check(main, "--from", "old", other=first, middle=MIDDLE)
    before = in_main(check)
    check(main, "--from", "old", other=second, middle=MIDDLE)
    assert in_main(check) != before

    after_the_edit = check.findings
    shutil.rmtree(tmp_path / "cache/checks")
    check(main, "--from", "old", other=second, middle=MIDDLE)
    assert after_the_edit == check.findings


@pytest.mark.parametrize(
    "edited",
    [
        "# a comment\n\n" + HOLDER.format("Args()"),
        HOLDER.format("Args()") + "def unrelated(): ...",
        HOLDER.format("Args()") + "    # more\nimport os",
    ],
)
def test_an_edit_that_no_other_file_can_see_leaves_their_results(check, tmp_path, monkeypatch, edited):
    expected = check(USES_HELD, "--from", "old", other=HOLDER.format("Args()"))
    judged, typed = watch_work(monkeypatch)
    assert check(USES_HELD, "--from", "old", other=edited) == expected == [("missing-member", "lib.core:Args.swap")]
    assert judged == typed == {"other.py"}


def test_an_import_of_a_name_that_others_have_for_themselves_leaves_their_results(check, monkeypatch):
    main = "from os.path import join\nfrom .other import helper\n" + CALLS_STUB
    other = "from {} import join\nimport lib.core\ndef helper(): ...\ndef mend():\n    lib.moved = abs"
    expected = check(main, "--from", "old", other=other.format("os.path"))
    judged, typed = watch_work(monkeypatch)
    assert check(main, "--from", "old", other=other.format("shlex")) == expected
    assert judged == typed == {"other.py"}


def test_a_module_that_is_imported_only_for_its_effects_retypes_no_other(check, monkeypatch):
    main = "from . import other\ndef f(anything):\n    return anything.held\n" + CALLS_STUB
    expected = check(main, "--from", "old", other=HOLDER.format("1"))
    _, typed = watch_work(monkeypatch)
    assert check(main, "--from", "old", other=HOLDER.format("Args()")) == expected
    assert typed == {"other.py"}


def test_a_file_that_was_searched_is_not_parsed_again_after_an_edit_of_another(check, monkeypatch):
    other = "import lib\ndef mend(anything: lib.Unrelated):\n    anything.moved = abs"
    expected = check(CALLS_STUB, "--from", "old", other=other)
    parsed, parse = [], parsing.parse
    monkeypatch.setattr(parsing, "parse", lambda source, *name: parsed.append(source) or parse(source, *name))
    assert check(CALLS_STUB + "\nx = 1", "--from", "old", other=other) == expected
    assert parsed and not any(b"def mend" in source for source in parsed if isinstance(source, bytes))


def test_after_an_edit_the_other_files_are_not_searched_again(check, monkeypatch):
    other = "import lib\ndef mend(anything: lib.Unrelated):\n    anything.moved = abs"
    expected = check(CALLS_STUB, "--from", "old", other=other)
    searched, found_by = set(), PluginFile.found_by
    monkeypatch.setattr(PluginFile, "found_by", lambda file, how: searched.add(file.path) or found_by(file, how))
    assert check(CALLS_STUB + "\nx = 1", "--from", "old", other=other) == expected
    assert searched == {"plugin/main.py"}
