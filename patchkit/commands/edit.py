"""`patchkit edit`: change a copy of upstream's source, and keep the change as a patch."""

from __future__ import annotations

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from patchkit.adopt import drafts, excerpts
from patchkit.commands import adopt
from patchkit.commands import options as shared
from patchkit.errors import InputError, printable
from patchkit.rewrites.changes import Broken
from patchkit.rewrites.context import Context, Site
from patchkit.rewrites.snippets import indented
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.syntax import parsing
from patchkit.syntax.text import Text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="TARGET", help="package.module or package.module:Qualified.name")
    adopt.add_options(parser)


def execute(options: argparse.Namespace) -> int:
    try:
        target = Target.parse(options.target)
    except ValueError as error:
        raise InputError(str(error), "write package.module or package.module:Qualified.name") from None
    editor = _editor()
    drafts.ids_in(options.output)  # a manifest that cannot be extended is refused before any work is done
    context = Context(Surface(shared.world(options.against, [target.package], options)), [])
    try:
        site = context.edit_site(target)
    except Broken as error:
        raise InputError(error.cause.rstrip("."), "correct the target, or name a release with --against") from None
    text = context.text(site.module)
    start, end = _extent(site, text)
    shown = (excerpts.excerpt(text, start, end).rstrip("\n") + "\n").encode(site.module.encoding)
    copy = Path(tempfile.mkdtemp(prefix="patchkit-edit-"), f"{site.target.name}.py")
    copy.write_bytes(shown)
    is_saved = False
    try:
        _open(editor, copy)
        if copy.read_bytes() == shown:
            print("Nothing was changed, so no patch was written.", file=sys.stderr)
            return 0
        code = _read(copy, site.module.encoding)
        source = text.text[:start] + indented(code, text.indent_at(start)).lstrip(" \t") + text.text[end:]
        change = drafts.Change(site.module.path or "", site.module.name, source)
        result = drafts.draft([change], context.surface, drafts.ids_in(options.output))
        for each in result.omissions:
            print(f"{each}\nNo patch was written.", file=sys.stderr)
        if result.entries:
            drafts.deliver(result, context.surface, options.output)
            is_saved = True
        return int(any(each.is_loss for each in result.omissions))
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
        raise InputError(f"the editor `{command}` cannot be read: {error}", "correct $VISUAL or $EDITOR") from None


def _extent(site: Site, text: Text) -> tuple[int, int]:
    """The target's definitions; or the whole file, if they cannot be cut out as one piece."""
    if site.target.path and all(each in site.body and text.begins_line(text.start(each)) for each in site.nodes):
        last = site.nodes[-1]
        return text.start(site.nodes[0]), text.end(last) + len(excerpts.comment_after(text, last))
    return 0, len(text.text)


def _open(editor: list[str], copy: Path) -> None:
    try:
        # Standard output may be the manifest's way into a file, so the editor draws on standard error.
        status = subprocess.call([*editor, str(copy)], stdout=2)
    except OSError as error:
        raise InputError(f"the editor `{editor[0]}` cannot start: {error.strerror}", "set $VISUAL or $EDITOR") from None
    if status:
        raise InputError(f"the editor ended with status {status}, so no patch was written", "run this command again")


def _read(copy: Path, encoding: str) -> str:
    remedy = "run this command again, and paste the corrected code"
    try:
        code = copy.read_text(encoding).removeprefix("\ufeff").rstrip("\n")
        parsing.parse(code)
    except UnicodeDecodeError:
        raise InputError(f"the copy is no longer {encoding}", remedy, str(copy)) from None
    except SyntaxError as error:
        raise InputError(f"the code does not parse: {error.msg}", remedy, str(copy), error.lineno or 1) from None
    return code
