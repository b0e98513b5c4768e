"""`patchkit edit`, with a script for an editor."""

import shlex
import sys
from pathlib import Path

import pytest

SOURCE = 'class A:\n    def f(self):\n        """One.\n\n        Two."""\n        return 1\n'
EDITOR = "import sys, pathlib; a, b, f = sys.argv[1:]; f = pathlib.Path(f); f.write_text(f.read_text().replace(a, b))"


def edit(upstream, target, old, new, *arguments):
    upstream.write("lib/m.py", SOURCE)
    return upstream.cli(
        "edit", target, *arguments, env={"VISUAL": shlex.join([sys.executable, "-c", EDITOR, old, new])}
    )


@pytest.mark.parametrize("target", ["lib.m", "lib.m:A.f"])
def test_the_change_becomes_a_patch_of_the_innermost_definition(upstream, target):
    done = edit(upstream, target, "return 1", "return 2")
    patches = done.stdout.partition("patches:\n")[2]
    assert patches == "  a-f:\n    edit: lib.m:A.f\n    find: return 1\n    with: return 2\n", done.stderr
    assert upstream.output("import lib.m; print(lib.m.A().f())", patches) == "2"


def test_no_change_writes_nothing(upstream):
    done = edit(upstream, "lib.m:A.f", "class A", "class B", "-o", "p.yaml")
    assert done.returncode == 0 and "Nothing was changed" in done.stderr
    assert not (upstream.folder / "p.yaml").exists()


def test_work_that_does_not_parse_is_kept(upstream):
    done = edit(upstream, "lib.m:A.f", "return 1", "return (")
    assert done.returncode == 2 and "does not parse" in done.stderr
    assert "return (" in Path(done.stderr.splitlines()[0].partition("kept in ")[2]).read_text()
