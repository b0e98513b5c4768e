"""`patchkit fix`: its options, and writing or showing what the codemod has worked out."""

from __future__ import annotations

import argparse
import os
import sys

from patchkit.commands import add_compat, pyproject
from patchkit.commands import options as shared
from patchkit.errors import InputError, counted, diagnostic, printable
from patchkit.fix import codemod
from patchkit.fix.codemod import FixedFile, FixReport
from patchkit.fix.copies import TreePair
from patchkit.manifests.discovery import Manifests
from patchkit.output import diffs
from patchkit.plugin.files import python_files
from patchkit.surface.collector import collector_paused
from patchkit.surface.tree import Tree
from patchkit.surface.world import World
from patchkit.user_files import write_all


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the plugin's files or folders")
    parser.add_argument(
        "-m",
        "--manifest",
        action="extend",
        nargs="+",
        default=[],
        metavar="FILE",
        help="by default, [tool.patchkit]'s",
    )
    parser.add_argument("--diff", action="store_true", help="print the changes, and write nothing")
    parser.add_argument(
        "--against",
        metavar="SOURCE",
        help=f"{shared.SOURCE}; by default, what is installed, if it is",
    )
    parser.add_argument(
        "--from",
        dest="old",
        metavar="SOURCE",
        help="merge what upstream changed since this release into the plugin's copies of its code",
    )
    add_compat(parser)
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    report = _run(options)
    if options.diff:
        _show(report.fixed)
        left = report.left
    else:
        _write(report.fixed)
        left = [place.once_fixed() for place in report.left]
    for copy in report.merged:
        headline = f"merged: upstream's change to {copy.original}, into `{copy.name}`"
        stream = sys.stderr if options.diff else sys.stdout
        print(diagnostic(copy.file, copy.line, headline, "", ""), file=stream)
    for file, line, cause in sorted((place.file, place.line, place.cause) for place in left):
        print(diagnostic(file, line, f"left: {cause}", "", ""), file=sys.stderr)
    print(_summary(report, options.diff), file=sys.stderr if options.diff else sys.stdout)
    return 1 if left else 0


def _run(options: argparse.Namespace) -> FixReport:
    files = python_files(options.paths)
    if options.old and not (options.manifest or options.compat or pyproject.load().manifests):
        manifests = Manifests()
    else:
        manifests = shared.manifests(options.manifest, options.compat)
    packages = manifests.packages
    olds = shared.one_release(options.old, packages, options) if options.old else []
    world = shared.world(options.against, {*packages, *(old.package for old in olds)}, options)
    if options.against and packages and not any(map(world.tree, packages)):
        cause = f"`{options.against}` holds none of the patched packages"
        raise InputError(cause, f"name a source of {', '.join(sorted(packages))}")
    shared.add_catalogue(manifests, world, files)
    with collector_paused():
        return codemod.run(files, manifests.patches, world, _paired(olds, world))


def _paired(olds: list[Tree], world: World) -> list[TreePair]:
    pairs = [(old, new) for old in olds if (new := world.tree(old.package))]
    if olds and not pairs:
        cause = f"--from is of {olds[0].package}, and there is none to compare it with"
        raise InputError(cause, f"add --against {olds[0].package}@latest")
    return pairs


def _show(files: list[FixedFile]) -> None:
    parts = [diffs.unified(_name_for_patch(path), before, after) for path, before, after in files]
    diffs.show(b"".join(parts))


def _name_for_patch(path: str) -> str:
    """`patch` does not write through a symbolic link."""
    return os.path.relpath(os.path.realpath(path))


def _write(files: list[FixedFile]) -> None:
    """The files change together, since a plugin that is half fixed may not even import."""
    try:
        write_all({file.path: file.after for file in files})
    except OSError as error:
        cause = f"cannot write: {error.strerror}; no file was changed"
        remedy = "make the file and its folder writable, or use --diff"
        raise InputError(cause, remedy, error.filename) from None
    for file in files:
        print(printable(f"fixed {file.path}"))


def _summary(report: FixReport, is_preview: bool) -> str:
    files = counted(len(report.fixed), "file")
    summary = f"{files} would change" if is_preview else f"{files} changed"
    summary += f", {counted(len(report.left), 'place')} left to you." if report.left else "."
    if report.idle:
        count = len(report.idle)
        summary += f" {count} of the patches do not apply to this release; --against names another."
    return summary
