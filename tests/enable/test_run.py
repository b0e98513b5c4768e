"""`patchkit run`: interpreters that it cannot reach, and its report."""

import pytest

from patchkit.enable import interpreters
from tests.support.environments import EDIT, base_fixture, layer_fixture  # noqa: F401


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        ("-S app.py", "-S"),
        ("-uI -m app", "-I"),
        ("-X dev -W ignore -E -c pass", "-E"),
        ("-WS app.py -S", None),
        ("-m app -I", None),
        ("-s -cS", None),
    ],
)
def test_flags_that_keep_patchkit_out(layer, monkeypatch, arguments, flag):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert interpreters.flag_that_keeps_patchkit_out([str(layer.python), *arguments.split()]) == flag


def test_run_warns_of_an_interpreter_that_it_cannot_reach(base, layer, upstream):
    script = upstream.folder / "tool"
    script.write_text(f"#!{layer.python} -E\nprint('ran')")
    script.chmod(0o755)
    run = ["run", "-m", upstream.manifest(EDIT.format("lib")), "--"]
    done = base.patchkit(*run, "./tool")
    assert done.stdout == "ran\n" and "`./tool` will run unpatched: under -E" in done.stderr
    done = base.patchkit(*run, base.python, "-I", "-c", "import lib; print(lib.f())")
    assert (done.stdout, done.stderr) == ("2\n", "")


def test_run_empties_only_an_earlier_report(upstream):
    report = upstream.folder / "report"
    report.write_text("print('my program')\n")
    assert upstream.cli("run", "--report", report, "--", "true").returncode == 2
    assert report.read_text() == "print('my program')\n"
    report.write_text("lib:old\t/app.py:3\n")
    assert upstream.cli("run", "--report", report, "--", "true").returncode == 0
    assert report.read_text() == ""
