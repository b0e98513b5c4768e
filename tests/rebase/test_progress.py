"""A rebase that stops at a conflict, goes on, is given up, or is interrupted."""

import errno
import itertools
import os
import shutil

import pytest

CORE = """
    def price(amount):
        fee = 1
        return amount + fee


    def label(name):
        title = name.title()
        return title + "!"
"""
PATCHES = """
    fee:
      edit: lib.core:price
      find: fee = 1
      with: fee = 2
    loud:
      edit: lib.core:label
      find: name.title()
      with: name.upper()
    tuned: {file: lib/tuned.txt, from: tuned.txt}
"""
CONFLICT = "patchkit-rebase/lib/core.py"
DONE = {"fee": "rewritten", "loud": "kept", "tuned": "rewritten"}


@pytest.fixture
def before(project):
    """The user's files before a rebase, which has then stopped."""
    project.release(1, core=CORE, **{"tuned.txt": "a\nb\nc\n"})
    project.release(2, core=CORE.replace("fee = 1", "fee = 3"), **{"tuned.txt": "a\nb\nC\n"})
    project.write("tuned.txt", "A\nb\nc\n")
    project.manifest(PATCHES)
    project.command("lint", "patches.yaml", "--against", "v1", "--accept")
    snapshot = project.snapshot()
    assert project.rebase() == DONE | {"fee": "conflict"}
    return snapshot


def test_a_conflict_is_a_python_file_with_markers_and_nothing_else_changes(project, before):
    assert project.messages["fee"].startswith(f"{CONFLICT}:2: ")
    assert project.read(CONFLICT).startswith(
        "def price(amount):\n<<<<<<< patches.yaml\n    fee = 2\n||||||| lib 1.0\n    fee = 1\n"
        "=======\n    fee = 3\n>>>>>>> lib 2.0\n"
    )
    assert "name.upper()\n" in project.read(CONFLICT) and "patchkit:" not in project.read(CONFLICT)
    assert before.items() <= project.snapshot().items()


def test_continue_takes_the_mended_file_from_any_folder_below(project, before, monkeypatch):
    project.mend("lib/core.py", "    fee = 4\n")
    monkeypatch.chdir("patchkit-rebase/lib")
    assert project.states("--continue") == DONE
    monkeypatch.chdir(project.folder)
    assert project.snapshot().keys() == before.keys()
    assert project.output(2, "from lib.core import *; print(price(1), label('ab'))") == "5 AB!"


@pytest.mark.parametrize(
    ("mended", "complaint"),
    [
        ("    fee = 2\n=======\n    fee = 3\n", ":3: a conflict's marker is left"),
        ("    fee = 2\n>>>>>>> lib 2.0\n", ":3: a conflict's marker is left"),
        ("    fee = = 2\n", ":2: the code does not parse"),
        ("return\n", ":2: the code does not parse"),
    ],
)
def test_continue_refuses_what_is_not_mended_and_keeps_it(project, before, mended, complaint):
    project.mend("lib/core.py", mended)
    stopped = project.snapshot()
    assert project.states("--continue")["fee"] == "conflict"
    assert CONFLICT + complaint in project.messages["fee"] and project.snapshot() == stopped


def test_abort_restores_everything(project, before):
    project.mend("lib/core.py", "    fee = 4\n")
    assert project.command("rebase", "--abort")[0] == 0
    assert project.snapshot() == before


@pytest.mark.parametrize("flag", ["--abort", "--continue"])
def test_only_the_rebases_own_files_are_deleted(project, before, flag):
    project.mend("lib/core.py", "    fee = 4\n")
    project.write("patchkit-rebase/lib/notes.txt", "mine")
    assert project.command("rebase", flag)[0] == 0
    assert project.snapshot().keys() - before.keys() == {
        *("patchkit-rebase", "patchkit-rebase/lib", "patchkit-rebase/lib/notes.txt")
    }


def test_a_manifest_that_is_edited_meanwhile_keeps_the_edit(project, before):
    project.mend("lib/core.py", "    fee = 4\n")
    project.manifest(PATCHES + "    # Added later.\n    ten: {add: 'lib.core:TEN', code: '10'}\n")
    assert project.states("--continue") == DONE | {"ten": "kept"}
    assert "# Added later." in project.read() and project.value(2, "price(TEN)") == 14


def test_a_mended_file_does_not_undo_a_later_edit_of_its_patches(project, before):
    project.mend("lib/core.py", "    fee = 4\n")
    mended = project.read(CONFLICT)
    project.manifest(PATCHES.replace("upper", "lower"))
    assert project.states("--continue")["fee"] == "conflict"
    assert f"{CONFLICT} is not used" in project.errors
    project.mend("lib/core.2.py", "    fee = 4\n")
    assert project.states("--continue") == DONE
    assert project.value(2, "price(1), label('AB')") == (5, "ab!") and project.read(CONFLICT) == mended


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("patches.yaml --from v1 --onto v2", "a rebase is in progress"),
        ("patches.yaml --from v1", "needs --from and --onto"),
        ("--continue --keep", "--continue takes no"),
    ],
)
def test_bad_arguments_are_refused(project, before, arguments, complaint):
    status, _, errors = project.command("rebase", *arguments.split())
    assert status == 2 and complaint in errors


@pytest.mark.parametrize("flag", ["--abort", "--continue"])
def test_there_must_be_a_rebase_with_a_sound_record(project, flag):
    assert "no rebase is in progress" in project.command("rebase", flag)[2]
    project.write("patchkit-rebase/.record.json", "{")
    status, _, errors = project.command("rebase", flag)
    assert status == 2 and "the record cannot be read" in errors


def users_files(snapshot):
    """Without folders, since a killed process may leave the rebase's own, empty."""
    return {path: data for path, data in snapshot.items() if data is not False}


@pytest.mark.parametrize("flag", ["--abort", "--continue"])
def test_a_kill_at_any_step_loses_nothing(project, before, flag, monkeypatch, tmp_path_factory):
    """A copy of the folder is taken before each rename or deletion, as a kill would leave it."""
    project.mend("lib/core.py", "    fee = 4\n")
    killed = tmp_path_factory.mktemp("killed")
    copies = []

    def after_a_copy(step):
        def stepping(*arguments):
            copies.append(shutil.copytree(project.folder, killed / str(len(copies))))
            return step(*arguments)

        return stepping

    with monkeypatch.context() as patched:
        patched.setattr(os, "replace", after_a_copy(os.replace))
        patched.setattr(os, "unlink", after_a_copy(os.unlink))
        project.states("--continue")
    expected = users_files(project.snapshot() if flag == "--continue" else before)
    assert len(copies) > 4
    for project.folder in copies:
        monkeypatch.chdir(project.folder)
        assert project.command("rebase", flag)[0] == 0
        assert users_files(project.snapshot()) == expected


def test_a_full_disk_at_any_write_changes_nothing(project, before, monkeypatch):
    project.mend("lib/core.py", "    fee = 4\n")
    stopped = project.snapshot()
    fsync = os.fsync
    for room in itertools.count():
        writes = itertools.count()

        def failing(descriptor, room=room, writes=writes):
            if next(writes) == room:
                raise OSError(errno.ENOSPC, "No space left on device")
            fsync(descriptor)

        monkeypatch.setattr(os, "fsync", failing)
        status, _, errors = project.command("rebase", "--continue")
        if status == 0:
            break
        assert "No space left" in errors and project.snapshot() == stopped
    assert project.value(2, "price(1)") == 5


def test_a_conflict_that_is_mended_in_the_manifest_leaves_no_file(project, before):
    project.manifest(PATCHES.replace("fee = 1", "fee = 3"))
    assert project.states("--continue") == DONE | {"fee": "kept"}
    assert project.snapshot().keys() == before.keys() and project.value(2, "price(1)") == 3
