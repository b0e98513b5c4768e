"""`patchkit edit`: change a copy of the code, and keep the change in a manifest."""

from __future__ import annotations

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from patchkit.adopt import editing
from patchkit.adopt.drafts import Omitted
from patchkit.adopt.saving import OpenManifest
from patchkit.commands import adopt
from patchkit.commands import options as shared
from patchkit.errors import InputError, printable
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.syntax import parsing

_TARGET_FORMS = "package.module or package.module:Qualified.name"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="TARGET", help=_TARGET_FORMS)
    adopt.add_options(parser)


def execute(options: argparse.Namespace) -> int:
    try:
        target = Target.parse(options.target)
    except ValueError as error:
        raise InputError(str(error), f"write {_TARGET_FORMS}") from None
    editor = _editor()
    manifest = OpenManifest(options.output) if options.output else None
    surface = Surface(shared.world(options.against, [target.package], options))
    edited = editing.opened(target, surface, manifest)

    shown = f"{edited.code}\n".encode(edited.encoding)
    copy = Path(tempfile.mkdtemp(prefix="patchkit-edit-"), f"{target.name}.py")
    copy.write_bytes(shown)
    is_saved = False
    try:
        _open(editor, copy)
        if copy.read_bytes() == shown:
            print("Nothing was changed, so no patch was written.", file=sys.stderr)
            return 0
        edited.save(_read(copy, edited.encoding))
        is_saved = True
        return 0
    except Omitted as omitted:
        print(f"{omitted.omission}\nNo patch was written.", file=sys.stderr)
        return int(omitted.omission.is_loss)
    finally:
        if is_saved or not copy.is_file() or copy.read_bytes() == shown:
            shutil.rmtree(copy.parent, ignore_errors=True)
        else:
            print(printable(f"Your work is kept in {copy}"), file=sys.stderr)


def _editor() -> list[str]:
    command = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip() or "vi"
    try:
        return shlex.split(command)
    except ValueError as error:
        cause = f"the editor `{command}` cannot be read: {error}"
        raise InputError(cause, "correct $VISUAL or $EDITOR") from None


def _open(editor: list[str], copy: Path) -> None:
    try:
        # Standard output may be the manifest's way into a file, so the editor gets standard error.
        status = subprocess.call([*editor, str(copy)], stdout=2)
    except OSError as error:
        cause = f"the editor `{editor[0]}` cannot start: {error.strerror}"
        raise InputError(cause, "set $VISUAL or $EDITOR") from None
    if status:
        cause = f"the editor ended with status {status}, so no patch was written"
        raise InputError(cause, "run this command again")


def _read(copy: Path, encoding: str) -> str:
    remedy = "run this command again, and paste the corrected code"
    try:
        code = copy.read_text(encoding).removeprefix("\ufeff").rstrip("\n")
        parsing.parse(code)
    except UnicodeDecodeError:
        raise InputError(f"the copy is no longer {encoding}", remedy, str(copy)) from None
    except SyntaxError as error:
        cause = f"the code does not parse: {error.msg}"
        raise InputError(cause, remedy, str(copy), error.lineno or 1) from None
    return code
