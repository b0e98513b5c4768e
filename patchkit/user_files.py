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
import stat

TEMPORARY_PREFIX = ".patchkit-"


def write(path: str, data: bytes, mode: int = 0o666) -> None:
    """Replace a file, or create it with `mode` less the umask."""
    write_all({path: data}, mode)


def write_all(contents: dict[str, bytes], mode: int = 0o666) -> None:
    """Replace several files that belong together. If one cannot be written, none changes."""
    writes = [_PendingWrite(path, data, mode) for path, data in contents.items()]
    started = []
    try:
        for current in writes:
            current.prepare()
        for current in writes:
            started.append(current)
            current.commit()
    except BaseException as error:
        for pending in reversed(started):
            pending.undo()
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, current.path) from None
        raise
    finally:
        for pending in writes:
            pending.clean_up()
    for folder in {os.path.dirname(pending.real) for pending in writes}:
        _sync_folder(folder)


class _PendingWrite:
    """New content for one file. It waits in a temporary file of the same folder until `commit`."""

    def __init__(self, path: str, data: bytes, mode: int) -> None:
        self.path = path
        self.data = data
        self.mode = mode
        self.real = os.path.realpath(path)
        name = f"{TEMPORARY_PREFIX}{os.urandom(6).hex()}.tmp"
        self.temporary = os.path.join(os.path.dirname(self.real), name)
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

    def clean_up(self) -> None:
        if os.path.exists(self.temporary):
            os.unlink(self.temporary)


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
