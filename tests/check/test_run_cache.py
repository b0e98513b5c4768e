"""The findings that `check` remembers."""

import pytest

from patchkit.check import judging
from patchkit.check.cache import run_cache
from patchkit.hook import disk
from patchkit.surface.tree import FolderTree
from tests.support.plugin_model import write_files


def test_a_second_run_is_remembered_until_anything_that_it_read_changes(check, tmp_path, monkeypatch):
    source, gone = "from lib.core import moved", [("missing-name", "lib.core:moved")]
    assert check(source) == gone
    with monkeypatch.context() as patched:
        patched.delattr(judging, "in_file")
        assert check(source) == gone
    assert check(source + "  # patchkit: ignore") == []
    assert check(source, against="old") == []
    manifest = "patchkit: 1\npatches: {a: {moved: 'lib.core:moved', to: 'lib.home:moved', when: lib>=%s}}"
    for version, expected in (("2", []), ("3", gone)):
        (tmp_path / "m.yaml").write_text(manifest % version)
        assert check(source, "-m", "m.yaml") == expected
    for entry in (tmp_path / "cache/checks").iterdir():
        entry.write_text("[{")
    assert check(source) == gone
    (tmp_path / "new/lib/core.py").write_text("def moved(): ...")
    assert check(source) == []


def test_remembered_findings_evict_no_foreign_file(check, tmp_path):
    check("import lib")
    foreign = [tmp_path / f"cache/checks/notes-{index}.txt" for index in range(40)]
    for path in foreign:
        path.touch()
    check("import lib.core")
    assert all(path.exists() for path in foreign)


@pytest.mark.parametrize(("content", "entries"), [(None, 1), ("edited = True", 0)])
def test_a_file_that_only_grows_older_during_a_run_has_not_changed(check, tmp_path, monkeypatch, content, entries):
    def work(tree):
        monkeypatch.setattr(disk, "SETTLING_NS", 0)
        if content:
            (tmp_path / "fresh/lib.py").write_text(content)
        return "made"

    write_files(tmp_path, {"fresh/lib.py": "edited = False"})
    monkeypatch.setattr(disk, "SETTLING_NS", 10**18)
    assert run_cache.kept(FolderTree("lib", str(tmp_path / "fresh/lib.py")), work) == "made"
    assert len(list(tmp_path.glob("cache/checks/*"))) == entries
