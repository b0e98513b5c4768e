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

from patchkit.adopt import delivery, drafts
from patchkit.commands import adopt
from patchkit.commands import options as shared
from patchkit.errors import InputError, printable
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.syntax import excerpts, lexer, parsing
from patchkit.syntax.text import Text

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
    delivery.ids_in(options.output)  # refuse a manifest that cannot be extended before any work
    context = Context(Surface(shared.world(options.against, [target.package], options)), [])
    site = _site(context, target)
    module, text = site.module, context.text(site.module)
    start, end = _extent(site, text)

    shown = (excerpts.excerpt(text, start, end).rstrip("\n") + "\n").encode(module.encoding)
    copy = Path(tempfile.mkdtemp(prefix="patchkit-edit-"), f"{site.target.name}.py")
    copy.write_bytes(shown)
    is_saved = False
    try:
        _open(editor, copy)
        if copy.read_bytes() == shown:
            print("Nothing was changed, so no patch was written.", file=sys.stderr)
            return 0
        code = lexer.indented(_read(copy, module.encoding), text.indent_at(start))
        source = text.text[:start] + code.lstrip(" \t") + text.text[end:]
        changed = drafts.ChangedModule(module.path or "", module.name, source)
        draft = drafts.draft([changed], context.surface, delivery.ids_in(options.output))
        for omission in draft.omissions:
            print(f"{omission}\nNo patch was written.", file=sys.stderr)
        if draft.entries:
            delivery.deliver(draft, context.surface, options.output)
            is_saved = True
        return int(any(omission.is_loss for omission in draft.omissions))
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


def _site(context: Context, target: Target) -> Site:
    try:
        return context.site_of(target)
    except Broken as error:
        remedy = "correct the target, or name a release with --against"
        raise InputError(error.cause.rstrip("."), remedy) from None


def _extent(site: Site, text: Text) -> tuple[int, int]:
    """Return the offsets of the target's definitions, or of the file if they cannot be cut out."""
    nodes = site.nodes
    stand_alone = all(node in site.body and text.begins_line(text.start(node)) for node in nodes)
    if not site.target.path or not stand_alone:
        return 0, len(text.text)
    return text.start(nodes[0]), text.end(nodes[-1]) + len(excerpts.comment_after(text, nodes[-1]))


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
