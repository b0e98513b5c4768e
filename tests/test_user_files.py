"""The writer of users' files."""

import contextlib
import errno
import itertools
import json
import os
import stat
import sys

import pytest

from patchkit import user_files

NOBODY = 65534


@pytest.fixture
def file(tmp_path):
    (tmp_path / "folder").mkdir()
    path = tmp_path / "folder" / "a.py"
    path.write_bytes(b"the old text")
    return path


def listing(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write_in_child(upstream, file):
    """Write as a user without privileges, for whom permissions count. Returns the error, if any."""
    program = f"""
import os
from patchkit import user_files
os.chdir({str(file.parent)!r})
os.path.realpath = lambda path: os.path.join(".", path)  # that user may not cross pytest's folders
if os.geteuid() == 0:
    os.setgid({NOBODY}), os.setuid({NOBODY})
try:
    user_files.write({file.name!r}, b"new text")
except OSError as error:
    print(error.filename, error.strerror)
"""
    return upstream.output(program)


def refuse_chown(monkeypatch):
    """Make the old file look like another user's, to a process that is not root."""
    real_status = user_files._writable_status

    def foreign(path):
        fields = list(real_status(path))
        fields[stat.ST_UID] += 1
        return os.stat_result(fields)

    def refuse(*arguments):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(user_files, "_writable_status", foreign)
    monkeypatch.setattr(os, "fchown", refuse)


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755, 0o2775])
def test_mode_and_owner_are_kept(file, mode):
    if os.geteuid() == 0:
        os.chown(file, NOBODY, NOBODY)
    file.chmod(mode)
    before = file.stat()
    user_files.write(str(file), b"new")
    after = file.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)
    assert listing(file.parent) == {"a.py": b"new"}


def test_a_symbolic_link_is_followed_and_a_hard_link_is_not(file, tmp_path):
    (tmp_path / "soft").symlink_to(file)
    os.link(file, tmp_path / "hard")
    user_files.write(str(tmp_path / "soft"), b"new")
    assert (tmp_path / "soft").is_symlink() and file.read_bytes() == b"new"
    assert (tmp_path / "hard").read_bytes() == b"the old text"


def test_what_is_no_regular_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="not a regular file"):
        user_files.write(str(tmp_path / "pipe"), b"new")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("file_mode, folder_mode", [(0o444, 0o777), (0o666, 0o555)])
def test_what_is_read_only_is_refused(upstream, file, file_mode, folder_mode):
    file.chmod(file_mode)
    file.parent.chmod(folder_mode)
    assert write_in_child(upstream, file) == "a.py Permission denied"
    assert listing(file.parent) == {"a.py": b"the old text"}


def test_a_full_disk_leaves_the_old_file(upstream, file):
    file.chmod(0o666)
    file.parent.chmod(0o777)
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4))"
    program = f"import resource\nfrom patchkit import user_files\n{limit}\nuser_files.write({str(file)!r}, b'new text')"
    assert "File too large" in upstream.call(sys.executable, "-B", "-c", program).stderr
    assert listing(file.parent) == {"a.py": b"the old text"}


def test_an_owner_that_cannot_be_given_is_kept_by_writing_in_place(file, monkeypatch):
    refuse_chown(monkeypatch)
    inode = file.stat().st_ino
    user_files.write(str(file), b"new")
    assert file.stat().st_ino == inode and listing(file.parent) == {"a.py": b"new"}

    os.link(file, file.parent / "hard")
    with pytest.raises(OSError, match="other hard links"):
        user_files.write(str(file), b"newer")
    assert listing(file.parent) == {"a.py": b"new", "hard": b"new"}


def test_no_file_changes_if_one_cannot_be_prepared(file):
    with pytest.raises(FileNotFoundError) as caught:
        user_files.write_all({str(file): b"new", str(file.parent / "absent/b.py"): b"new"})
    assert caught.value.filename == str(file.parent / "absent/b.py")
    assert listing(file.parent) == {"a.py": b"the old text"}


@pytest.mark.parametrize("failure", [OSError(errno.EBUSY, "busy"), KeyboardInterrupt()])
def test_earlier_files_are_restored_if_a_later_rename_fails(file, monkeypatch, failure):
    def replace(source, destination, real=os.replace):
        if destination.endswith("last.py"):
            raise failure
        real(source, destination)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(type(failure)):
        user_files.write_all({str(file.parent / name): b"new" for name in ("a.py", "fresh.py", "last.py")})
    assert listing(file.parent) == {"a.py": b"the old text"}


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
@pytest.mark.parametrize("function", ["mkdir", "open", "fsync", "replace"])
def test_new_folders_and_deletions_are_undone_wherever_it_fails(file, monkeypatch, function, failure):
    folder = file.parent
    (folder / "old.py").write_bytes(b"to go")
    contents = {f"{folder}/x/y/new.py": b"new", f"{folder}/old.py": None, str(file): b"new"}
    real = getattr(os, function)
    for failing_call in itertools.count():
        calls = itertools.count()

        def fail_once(*arguments):
            if next(calls) == failing_call:  # noqa: B023
                raise failure
            return real(*arguments)

        with monkeypatch.context() as patched, contextlib.suppress(type(failure)):
            patched.setattr(os, function, fail_once)
            user_files.write_all(contents, make_folders=True)
        if file.read_bytes() == b"new":
            break
        assert listing(folder) == {"a.py": b"the old text", "old.py": b"to go"}
    assert failing_call > 0
    assert sorted(path.name for path in folder.rglob("*")) == ["a.py", "new.py", "x", "y"]


def test_accept_keeps_the_mode_of_the_lock_file(upstream):
    upstream.write("lib/m.py", "LIMIT = 1")
    manifest = upstream.manifest('r: {replace: "lib.m:LIMIT", code: "8"}')
    lock = upstream.folder / "patchkit.lock"
    upstream.cli("lint", manifest, "--accept", umask=0o027)
    assert stat.S_IMODE(lock.stat().st_mode) == 0o640
    lock.chmod(0o664)
    before = lock.read_bytes()
    upstream.write("lib/m.py", "LIMIT = 20")
    upstream.cli("lint", manifest, "--accept", umask=0o077)
    assert lock.read_bytes() != before and stat.S_IMODE(lock.stat().st_mode) == 0o664


def test_accept_records_two_manifests_whose_folder_is_spelled_in_two_ways(upstream):
    upstream.write("lib/m.py", "C = 2\nD = 3")
    first = upstream.manifest('c: {replace: "lib.m:C", code: "8"}', "first.yaml")
    second = upstream.manifest('d: {replace: "lib.m:D", code: "9"}', "second.yaml")
    upstream.cli("lint", first, upstream.folder / second, "--accept")
    assert json.loads((upstream.folder / "patchkit.lock").read_text())["manifests"].keys() == {first, second}
