"""A rebase on the disk: finishing it, stopping it at conflicts, going on, and giving up.

No manifest changes until every conflict is mended, so a stopped rebase is only a folder: the
conflict files, and a record of what was asked for. Going on plans everything anew.

Before the first of the user's files changes, the record gets each one's old and new content. So
whenever the process dies, the rebase can be finished or undone.
"""

from __future__ import annotations

import contextlib
import glob
import os
import posixpath
from collections.abc import Iterator

import msgspec

from patchkit import user_files
from patchkit.errors import InputError
from patchkit.hook.digests import digest
from patchkit.hook.disk import read
from patchkit.rebase.conflict_files import FOLDER, ConflictFiles
from patchkit.rebase.fates import FateState
from patchkit.rebase.planning import FileChange, RebasePlan
from patchkit.user_files import TEMPORARY_PREFIX

RECORD = os.path.join(FOLDER, ".record.json")
_FORMAT = 1


class RebaseRequest(msgspec.Struct, frozen=True):
    """A rebase as it was asked for. Paths count from the folder in which it began."""

    files: list[str]
    old: str
    new: str
    keep: bool = False
    offline: bool = False


class RebasedPatch(msgspec.Struct, frozen=True):
    """One patch in the report of a rebase. `file` and `line` are where it was before."""

    id: str
    target: str
    state: FateState
    message: str
    remedy: str
    file: str
    line: int
    conflict_file: str


class RebaseRecord(msgspec.Struct):
    patchkit_rebase: int
    request: RebaseRequest
    conflict_files: dict[str, str] = {}  # as `ConflictFiles.names`
    digests: dict[str, str] = {}  # of each conflict file as it was written, by its path
    # Once it is finishing:
    changes: list[FileChange] | None = None
    report: list[RebasedPatch] = []

    @classmethod
    def new(cls, request: RebaseRequest) -> RebaseRecord:
        """Return the record of a rebase that begins. Raises if another is unfinished."""
        if os.path.lexists(RECORD):
            remedy = "run patchkit rebase --continue, or patchkit rebase --abort"
            raise InputError("a rebase is in progress here", remedy, FOLDER)
        return cls(_FORMAT, request)

    @classmethod
    def load(cls) -> RebaseRecord:
        """Return the record in the current folder."""
        try:
            with open(RECORD, "rb") as file:
                record = msgspec.json.decode(file.read(), type=cls)
            if record.patchkit_rebase != _FORMAT:
                raise ValueError("another version of patchkit wrote it")
            if not all(map(_stays_inside, record.conflict_files.values())):
                raise ValueError(f"it names a file outside {FOLDER}")
        except (FileNotFoundError, NotADirectoryError):
            remedy = "run this in the folder where the rebase began, or begin one"
            raise InputError("no rebase is in progress here", remedy) from None
        except (msgspec.MsgspecError, ValueError) as error:
            remedy = f"save what you mended, delete {FOLDER}, and begin again"
            raise InputError(f"the record cannot be read: {error}", remedy, RECORD) from None
        return record


def _stays_inside(name: str) -> bool:
    return not posixpath.isabs(name) and ".." not in name.split("/")


def starting_folder() -> str:
    """Return the nearest folder, from the current one upward, in which a rebase is unfinished."""
    folder = os.getcwd()
    while not os.path.lexists(os.path.join(folder, RECORD)):
        if folder == os.path.dirname(folder):
            return os.getcwd()
        folder = os.path.dirname(folder)
    return folder


def advance(record: RebaseRecord, plan: RebasePlan, files: ConflictFiles) -> list[RebasedPatch]:
    """Carry a plan out, or else write its conflict files. Return the report."""
    report = [
        RebasedPatch(
            patch.id,
            fate.target_of(patch),
            fate.state,
            fate.message,
            fate.remedy,
            patch.file,
            patch.line,
            fate.file,
        )
        for patch, fate in plan.fates.items()
    ]
    was_stopped = os.path.lexists(RECORD)
    for path in files.unused:
        if digest(read(path) or b"") == record.digests.get(path):  # nobody has worked on it
            os.unlink(path)
            _remove_empty_folders(os.path.dirname(path))
    if plan.has_conflicts:
        record.conflict_files = files.names
        record.digests |= {path: digest(content) for path, content in files.unwritten.items()}
        _save(record, files.unwritten)
        return report

    # A file that was mended in vain holds work that is in no patch, so it is not deleted.
    unused = set(files.unused)
    names = {key: name for key, name in files.names.items() if _path(name) not in unused}
    finishing = RebaseRecord(_FORMAT, record.request, names, changes=plan.changes, report=report)
    _require_untouched(plan.changes, "run the command again")
    if plan.changes:
        _save(finishing)
    try:
        return finish(finishing)
    except InputError:
        if all(read(change.path) == change.before for change in plan.changes):
            _save(record) if was_stopped else _remove(record)
        raise


def finish(record: RebaseRecord) -> list[RebasedPatch]:
    """Write the files of a rebase that is finishing, or was as it was interrupted."""
    changes = record.changes or []
    _require_untouched(changes, "move that file aside, and run patchkit rebase --abort")
    with _explained():
        pending = {
            change.path: change.after for change in changes if read(change.path) != change.after
        }
        user_files.write_all(pending, make_folders=True)
    _remove(record)
    return record.report


def abort(record: RebaseRecord) -> list[str]:
    """Undo the rebase. Return the files that stay as they are, since someone changed them."""
    changes = (record.changes or [])[::-1]
    written = [change for change in changes if read(change.path) == change.after]
    with _explained():
        user_files.write_all({change.path: change.before for change in written})
    for change in written:
        if change.before is None:
            _remove_empty_folders(os.path.dirname(change.path))
    _remove(record)
    return [change.path for change in changes if read(change.path) != change.before]


def _require_untouched(changes: list[FileChange], remedy: str) -> None:
    for change in changes:
        if read(change.path) not in (change.before, change.after):
            raise InputError("it has changed since the rebase read it", remedy, change.path)


def _save(record: RebaseRecord, files: dict[str, bytes] | None = None) -> None:
    with _explained():
        contents = {RECORD: msgspec.json.encode(record), **(files or {})}
        user_files.write_all(contents, make_folders=True)


def _remove(record: RebaseRecord) -> None:
    """Delete the rebase's own files, the record last. Whatever else is in the folder stays."""
    for change in record.changes or []:
        _remove_temporary_files(os.path.dirname(os.path.realpath(change.path)))
    for path in [*map(_path, record.conflict_files.values()), RECORD]:
        folder = os.path.dirname(path)
        if not os.path.isdir(folder):
            continue
        _remove_temporary_files(folder)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(path)
        _remove_empty_folders(folder)


def _remove_temporary_files(folder: str) -> None:
    """A process that was killed may have left some."""
    for name in glob.glob(f"{TEMPORARY_PREFIX}*.tmp", root_dir=folder):
        with contextlib.suppress(FileNotFoundError):
            os.unlink(os.path.join(folder, name))


def _remove_empty_folders(folder: str) -> None:
    while (
        folder not in ("", os.curdir, os.sep) and os.path.isdir(folder) and not os.listdir(folder)
    ):
        user_files.remove_if_empty(folder)
        folder = os.path.dirname(folder)


def _path(name: str) -> str:
    return os.path.join(FOLDER, name)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "check the permissions and the free space, and run the command again"
        raise InputError(f"cannot write: {error.strerror}", remedy, error.filename) from None
