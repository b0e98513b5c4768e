from __future__ import annotations

import argparse
import os
import sys

from patchkit.check.plugin import python_files
from patchkit.commands import add_compat
from patchkit.commands import options as shared
from patchkit.errors import InputError, counted, diagnostic, printable
from patchkit.fix import codemod
from patchkit.fix.sources import Source
from patchkit.hook.files import write_all
from patchkit.output import diffs
from patchkit.surface.collector import collector_paused


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the plugin's files or folders")
    parser.add_argument(
        "-m", "--manifest", action="extend", nargs="+", default=[], metavar="FILE", help="by default, [tool.patchkit]'s"
    )
    parser.add_argument("--diff", action="store_true", help="print the changes, and write nothing")
    parser.add_argument("--against", metavar="SOURCE", help=f"{shared.SOURCE}; by default, what is installed, if it is")
    add_compat(parser)
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    files = python_files(options.paths)
    manifests = shared.manifests(options.manifest, options.compat)
    world = shared.world(options.against, manifests.packages, options)
    is_known = any(map(world.tree, manifests.packages))
    if options.against and manifests.packages and not is_known:
        wanted = ", ".join(sorted(manifests.packages))
        raise InputError(f"`{options.against}` holds none of the patched packages", f"name a source of {wanted}")
    shared.add_catalogue(manifests, world, files)
    with collector_paused():
        result = codemod.run(files, manifests.patches, world)
    changed = [each for each in result.sources if each.is_changed]
    if options.diff:
        diffs.show(b"".join(diffs.unified(_for_patch(each.path), each.original, each.content) for each in changed))
    else:
        _write(changed)
        for source in changed:
            print(printable(f"fixed {source.path}"))
    left = result.left + [
        codemod.Left(source.path, source.lines[line - 1].origin if options.diff else line, cause)
        for source in result.sources
        for line, cause in source.left
    ]
    for each in sorted(left):
        print(diagnostic(each.file, each.line, f"left: {each.cause}", "", ""), file=sys.stderr)
    summary = f"{counted(len(changed), 'file')} {'would change' if options.diff else 'changed'}"
    summary += f", {counted(len(left), 'place')} left to you." if left else "."
    if result.idle:
        summary += f" {len(result.idle)} of the patches do not apply to this release; --against names another."
    print(summary, file=sys.stderr if options.diff else sys.stdout)
    return int(bool(left))


def _write(changed: list[Source]) -> None:
    """The files change together, since a plugin that is half fixed may not even import."""
    try:
        write_all({source.path: source.content for source in changed})
    except OSError as error:
        cause = f"cannot write: {error.strerror}; no file was changed"
        raise InputError(cause, "make the file and its folder writable, or use --diff", error.filename) from None


def _for_patch(path: str) -> str:
    """`patch` refuses to write through a symbolic link, and needs a tab after a name with a space."""
    relative = os.path.relpath(os.path.realpath(path))
    return relative + "\t" * (" " in relative)
