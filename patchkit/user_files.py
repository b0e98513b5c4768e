"""The one way in which patchkit replaces a user's file: whole, or not at all.

- The file keeps its mode, its owner and its extended attributes, which hold its access list.
- A symbolic link stays a link, and the file that it names is replaced.
- Other hard links keep the old content, since one of them may be a package manager's cache.
- A file that the user may not write is refused, as is one whose folder takes no new file.
- Only root can give a new file to another user. For anyone else, such a file is overwritten in
  place once a complete copy of the new content lies beside it, and restored if that fails.

Every failure is an OSError whose `filename` is the path that the caller gave.
"""

import errno
import os
import signal
import stat
from collections.abc import Mapping

TEMPORARY_PREFIX = ".patchkit-"


def write(path: str, data: bytes, mode: int = 0o666) -> None:
    """Replace a file, or create it with `mode` less the umask."""
    write_all({path: data}, mode)


def write_all(
    contents: Mapping[str, bytes | None], mode: int = 0o666, make_folders: bool = False
) -> None:
    """Replace several files that belong together. If one cannot be written, none changes.

    None deletes a file. All new content is on the disk before the first file changes, and they
    change in the order given. So put what is referred to first, and a killed process leaves no
    file that refers to a missing one. A SIGTERM, with which CI cancels a job, waits for the last.
    """
    received: list[int] = []
    try:
        earlier = signal.signal(signal.SIGTERM, lambda number, _: received.append(number))
    except ValueError:  # only the main thread may set a handler
        return _replace_all(contents, mode, make_folders)
    try:
        _replace_all(contents, mode, make_folders)
    finally:
        signal.signal(signal.SIGTERM, earlier or signal.SIG_DFL)
        if received:
            signal.raise_signal(signal.SIGTERM)


def _replace_all(contents: Mapping[str, bytes | None], mode: int, make_folders: bool) -> None:
    changes = [
        _PendingRemoval(path) if data is None else _PendingWrite(path, data, mode)
        for path, data in contents.items()
    ]
    new_folders: list[str] = []
    started = []
    try:
        for current in changes:
            if make_folders and isinstance(current, _PendingWrite):
                _make_folder(os.path.dirname(current.real), new_folders)
            current.prepare()
        for current in changes:
            started.append(current)
            current.commit()
        new_folders.clear()
    except BaseException as error:
        for pending in reversed(started):
            pending.undo()
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, current.path) from None
        raise
    finally:
        for pending in changes:
            if os.path.lexists(pending.temporary):
                os.unlink(pending.temporary)
        for folder in reversed(new_folders):
            remove_if_empty(folder)
    for folder in {os.path.dirname(pending.real) for pending in changes}:
        _sync_folder(folder)


def remove_if_empty(folder: str) -> None:
    """Remove a folder, unless something is in it or it cannot be removed."""
    try:
        os.rmdir(folder)
    except OSError:
        pass


def _make_folder(folder: str, made: list[str]) -> None:
    """Make a folder and those above it, as far as they are missing, and add them to `made`."""
    if not os.path.lexists(folder):
        _make_folder(os.path.dirname(folder), made)
        made.append(folder)
        os.mkdir(folder)


def _temporary_beside(path: str) -> str:
    return os.path.join(os.path.dirname(path), f"{TEMPORARY_PREFIX}{os.urandom(6).hex()}.tmp")


class _PendingRemoval:
    """A file to delete. It is only renamed until all is done. Of a link, the link goes."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.real = os.path.abspath(path)
        self.temporary = _temporary_beside(self.real)

    def prepare(self) -> None:
        _writable_status(self.path)

    def commit(self) -> None:
        if os.path.lexists(self.real):
            os.replace(self.real, self.temporary)

    def undo(self) -> None:
        if os.path.lexists(self.temporary):
            os.replace(self.temporary, self.real)


class _PendingWrite:
    """New content for one file. It waits in a temporary file of the same folder until `commit`."""

    def __init__(self, path: str, data: bytes, mode: int) -> None:
        self.path = path
        self.data = data
        self.mode = mode
        self.real = os.path.realpath(path)
        self.temporary = _temporary_beside(self.real)
        self.old_data: bytes | None = None
        self.in_place = False  # whether the file has to be overwritten, to keep its owner

    def prepare(self) -> None:
        """Write the temporary file, and keep the old content for `undo`."""
        old = _writable_status(self.path)
        if old:
            with open(self.real, "rb") as file:
                self.old_data = file.read()
        # The copy of a private file must be private from its first byte.
        mode = 0o600 if old else self.mode
        descriptor = os.open(self.temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        with open(descriptor, "wb") as copy:
            copy.write(self.data)
            copy.flush()
            if old:
                self._take_metadata(descriptor, old)
            os.fsync(descriptor)

    def _take_metadata(self, descriptor: int, old: os.stat_result) -> None:
        new = os.fstat(descriptor)
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            try:
                os.fchown(descriptor, old.st_uid, old.st_gid)
            except OSError:
                if old.st_nlink > 1:
                    cause = "it has other hard links, and its owner cannot be kept"
                    raise OSError(errno.EPERM, cause) from None
                self.in_place = True
                return
        _copy_attributes(self.real, descriptor)
        if os.fstat(descriptor).st_mode != old.st_mode:  # some file systems refuse every chmod
            os.fchmod(descriptor, stat.S_IMODE(old.st_mode))

    def commit(self) -> None:
        if self.in_place:
            _overwrite(self.real, self.data)
        else:
            os.replace(self.temporary, self.real)

    def undo(self) -> None:
        if self.in_place:
            _overwrite(self.real, self.old_data or b"")
        elif os.path.exists(self.temporary):
            return  # the rename has not happened
        elif self.old_data is None:
            os.unlink(self.real)
        else:
            write(self.real, self.old_data)


def _writable_status(path: str) -> os.stat_result | None:
    """Return a file's status, or None if it is absent. Raises if it must not be replaced."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "it is not a regular file")
    os.close(os.open(path, os.O_WRONLY))  # a rename would replace a read-only file without asking
    return status


def _copy_attributes(path: str, descriptor: int) -> None:
    try:
        names = os.listxattr(path)
    except (AttributeError, OSError):
        return  # the platform or the file system has none
    for name in names:
        try:
            os.setxattr(descriptor, name, os.getxattr(path, name))
        except OSError:
            pass  # security labels are the system's to set


def _overwrite(path: str, data: bytes) -> None:
    with open(path, "r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


def _sync_folder(folder: str) -> None:
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError:
        pass  # the files are in place; not every file system can sync a folder
