"""`--compat`, on a copy of patchkit whose catalogue is of `lib`."""

import json
import sys

import pytest

from tests.support.catalogue_copy import give_catalogue

MOVES = {
    "2.0": {"lib.a:f": "lib.b:f", "lib.pkg": "lib.v1", "lib.core:K.old": "lib.core:K.new", "lib.a:kept": "lib.c:g"},
    "3.0": {"lib.b:f": "lib.c:g", "lib.v1.m:x": "lib.c:x", "lib.a:twice": "lib.c:x", "lib.a:lost": "lib.b:lost"},
    "4.0": {"lib.a:twice": "lib.c:g"},
    "9.0": {"lib.a:early": "lib.c:x"},
}
REMOVED = {"3.0": "lib.a:gone\tlib.c:near\nlib.dead\t\nlib.core:K.size\t\nlib.v1.m\t\n", "4.0": "lib.b:lost\t\n"}
WRITTEN = "patchkit: 1\npatches:\n  g: {signature: 'lib.a:f', old: '(..., verbose=False)', drop: verbose, why: It only logged.}\n  stale: {signature: 'lib:absent', old: (x)}"
NOTES = "notes:\n  lib.core:K(unsafe): {release: 3.0, note: Convert the file., error: takes no arguments}"


@pytest.fixture
def lib(upstream):
    give_catalogue(upstream, MOVES, REMOVED, WRITTEN, NOTES)
    upstream.write("lib/__init__.py", "__version__ = '4.1.dev3+gabc'")
    upstream.write("lib/a.py", "kept = 'kept'")
    upstream.write("lib/b.py", "lost = 'an unrelated newcomer'")
    upstream.write("lib/c.py", "def g(): return 'g'\nx = 'x'")
    upstream.write("lib/v1/other.py", "y = 'y'")
    upstream.write(
        "lib/core.py", "class K:\n def new(self): return 'new'\nclass Sub(K):\n def old(self): return 'unrelated'"
    )
    return upstream


PROGRAM = """from lib.a import f, twice, early
from lib.pkg.m import x
from lib.pkg.other import y
from lib.core import K
print(f(verbose=True), twice, early, x, y, K().old())
"""


def test_old_names_work_through_chains_of_moves(lib):
    assert "cannot import name 'f'" in lib.failure(PROGRAM)
    assert lib.compat(PROGRAM) == "g x x x y new"
    assert lib.run("import patchkit; patchkit.install(compat='lib==1')\n" + PROGRAM).stdout == "g x x x y new\n"


def test_only_names_from_that_release_onward(lib):
    assert lib.compat("import lib.a; print(hasattr(lib.a, 'f'), lib.a.twice())", since="3.0") == "False g"


def test_what_works_today_is_unchanged(lib):
    program = "import importlib.util as u, lib.a, lib.core\n"
    program += "print(lib.a.kept, lib.core.Sub().new(), hasattr(lib.a, 'gone'), u.find_spec('lib.dead'))"
    assert lib.compat(program) == lib.output(program) == "kept new False None"


def test_module_with_a_class_of_its_own_keeps_its_getattr(lib):
    source = "import sys\nclass Config(type(sys)):\n def __getattr__(self, name): return {'a.b': 1}.get(name)\n"
    lib.write("lib/a.py", source + "sys.modules[__name__].__class__ = Config")
    assert lib.compat("import lib.a; print(lib.a.__getattr__('a.b'))") == "1"


@pytest.mark.parametrize(
    ("program", "error", "note"),
    [
        (
            "from lib.a import gone",
            "ImportError: cannot import name 'gone' from 'lib.a'",
            "lib 3.0. It has no faithful",
        ),
        ("import lib.a; lib.a.gone", "AttributeError: module 'lib.a' has no attribute 'gone'", "nearest is lib.c:near"),
        ("from lib.a import lost", "ImportError: cannot import name 'lost'", "removed in lib 4.0"),
        ("import lib.dead.deep", "ModuleNotFoundError: No module named 'lib.dead'", "install lib<3.0"),
        ("from lib import dead", "ImportError: cannot import name 'dead' from 'lib'", "removed in lib 3.0"),
        (
            "from lib.core import Sub; Sub().size",
            "AttributeError: 'Sub' object has no",
            "K.size was removed in lib 3.0",
        ),
        ("from lib.core import K; K(unsafe=1)", "TypeError: K() takes no arguments", "Convert the file."),
    ],
)
def test_name_with_no_successor_raises_its_usual_error_with_a_note(lib, program, error, note):
    output = lib.compat(program)
    assert error in lib.failure(program) and error in output and note in output and output.count("\npatchkit: ") == 1


@pytest.mark.parametrize("program", ["from lib.a import gone", "import lib.a; lib.a.gone"])
def test_name_that_a_lazy_module_lost_has_its_note(lib, program):
    source = "import sys\nclass Lazy(type(sys)):\n def __getattr__(self, name): raise AttributeError(name)\n"
    lib.write("lib/a.py", source + "sys.modules[__name__] = Lazy(__name__)")

    assert "patchkit: lib.a:gone was removed in lib 3.0" in lib.compat(program)


def test_report_lists_the_old_names_and_their_lines(lib):
    lib.compat(PROGRAM, "--report", "used.tsv")
    report = (lib.folder / "used.tsv").read_text().replace(str(lib.folder), "").splitlines()
    expected = ["lib.a:f\t/program.py:1", "lib.pkg.other\t/program.py:3", "lib.core:K.old\t/program.py:5"]
    assert set(expected) <= set(report) and "g(...) by catalogue-lib-3.0/g\t/program.py:5" in report


def test_check_diff_and_fix_take_the_catalogue(lib):
    (lib.folder / "old.py").write_text(PROGRAM)
    source = ["--against", "site", "--compat", "lib==1.0"]
    assert lib.cli("check", "old.py", *source[:2]).returncode == 1
    assert lib.cli("check", "old.py", *source).stdout == "No findings.\n"
    assert '+_patchkit.alias(__name__, "f", "lib.c:g")' in lib.cli("diff", *source).stdout
    assert lib.cli("fix", "old.py", *source).returncode == 0
    assert lib.call(sys.executable, "old.py").stdout == "g x x x y new\n"


@pytest.mark.parametrize("name", ["lib.a:f", "lib.a.f", "f", "g"])
def test_where_tells_a_names_history(lib, name):
    assert "lib.a:f\n  2.0       moved to lib.b:f\n  3.0       moved to lib.c:g\n" in lib.cli("where", name).stdout


def test_where_leads_from_a_re_exported_name_to_its_history(lib):
    assert "next: patchkit where K.old\n" in lib.cli("where", "lib.K.old").stdout
    assert "has no change" in lib.cli("where", "lib.other.K.old").stdout


def test_where_finds_no_name_in_punctuation(lib):
    assert json.loads(lib.cli("where", "-", "--json").stdout) == {"names": []}


def test_where_follows_a_module_and_admits_ignorance(lib):
    [story] = json.loads(lib.cli("where", "lib.pkg.m.x", "--json").stdout)["names"]
    assert [event["to"] for event in story["history"]] == ["lib.v1.m:x", "lib.c:x"]
    done = lib.cli("where", "twise")
    assert done.returncode == 1 and "did you mean `twice`" in done.stdout


def test_notes_claim_only_what_is_recorded(lib):
    assert "No successor is recorded" in lib.compat("import lib.dead")
    assert "(inferred from the change to lib.dead)" in lib.cli("where", "lib.dead.never_there").stdout
    lib.write("lib/__init__.py", "__version__ = '2.0'")
    assert "may be too old to have the name" in lib.compat("from lib.a import gone")


@pytest.mark.parametrize(("value", "words"), [("lib", "not a package and a version"), ("lob==1", "did you mean `lib`")])
def test_bad_compat_is_refused(lib, value, words):
    done = lib.cli("run", "--compat", value, "--", "true")
    assert done.returncode == 2 and words in done.stderr
