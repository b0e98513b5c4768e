"""Writing what `enable` puts into this environment, and taking it out again for `disable`.

`patchkit.hook.switched_on` reads the record that is written here.
"""

from __future__ import annotations

import contextlib
import os
import re
import stat
import sys

from patchkit import PatchError, user_files
from patchkit.enable import start_block
from patchkit.errors import InputError
from patchkit.hook import disk, switched_on


def refuse_if_temporary() -> None:
    """Raise in the environment that `uv run --with` makes for one command."""
    configuration = os.fsdecode(disk.read(os.path.join(sys.prefix, "pyvenv.cfg")) or b"")
    if extended := re.search(r"(?m)^extends-environment *= *(.+)", configuration):
        raise InputError(
            "this environment lasts for one `uv run`, so nothing enabled in it would stay",
            f"install patchkit in {extended[1]}, and run this without --with",
            sys.prefix,
        )


def enable(
    references: list[str], compat: list[str], packages: set[str], *, needs_start_block: bool
) -> None:
    """Write the record of all that is enabled and, if needed, the start block: both or neither."""
    start_files = switched_on.read_record(sys.prefix)["sitecustomize"]
    blocks = {}
    if needs_start_block and not any(map(start_block.is_in, start_files)):
        file = start_block.file_to_use()
        start_files = [file]
        blocks[file] = start_block.added_to(file)
    record_path = switched_on.record_path(sys.prefix)
    record = _record_text(references, compat, packages, start_files)
    own_files = [record_path, *(file for file in blocks if not os.path.lexists(file))]
    try:
        user_files.write_all({record_path: os.fsencode(record), **blocks}, 0o644)
        for file in own_files:
            _let_everyone_read(file)
    except OSError as error:
        raise _cannot_write(error) from None


def _record_text(
    references: list[str], compat: list[str], packages: set[str], start_files: list[str]
) -> str:
    inside = sys.prefix + os.sep  # such paths are written relative to the environment
    lines = [
        "# Written by `patchkit enable`; `patchkit disable` removes it.",
        f"format = {switched_on.RECORD_FORMAT}",
    ]
    lines += [f"manifest = {reference.removeprefix(inside)}" for reference in references]
    lines += [f"compat = {release}" for release in compat]
    if packages:
        lines.append(f"watch = {' '.join(sorted(packages))}")
    lines += [f"sitecustomize = {file.removeprefix(inside)}" for file in start_files]
    return "\n".join(lines) + "\n"


def _let_everyone_read(path: str) -> None:
    """Whoever can enter the environment has to be patched, whatever the enabling user's umask."""
    mode = stat.S_IMODE(os.stat(path).st_mode)
    # It may be a colleague's file. Whoever cannot read it then gets an error.
    with contextlib.suppress(PermissionError):
        os.chmod(path, mode | 0o444)


def disable() -> bool:
    """Remove the record and every start block. Return whether there was any."""
    candidates = set(start_block.own_files())
    with contextlib.suppress(PatchError):  # a record that cannot be read must go too
        candidates.update(switched_on.read_record(sys.prefix)["sitecustomize"])
    record_path = switched_on.record_path(sys.prefix)
    has_record = os.path.lexists(record_path)
    had_block = False
    try:
        for file in candidates:
            # Asked in turn, since two paths may lead to one file, as through lib64 and lib.
            if start_block.is_in(file):
                start_block.remove_from(file)
                had_block = True
        if has_record:
            os.unlink(record_path)
    except OSError as error:
        raise _cannot_write(error) from None
    return has_record or had_block


def _cannot_write(error: OSError) -> InputError:
    remedy = "run this as the environment's owner, or use patchkit run, which writes nothing there"
    return InputError(f"cannot write: {error.strerror}", remedy, error.filename)
