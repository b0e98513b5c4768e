"""`patchkit adopt`: unified diffs, or a whole fork, become a manifest."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

from patchkit.adopt import adoption, carrying, delivery, forks, unified
from patchkit.adopt.adoption import NamedDiff
from patchkit.adopt.drafts import ChangedFile, Omission
from patchkit.adopt.saving import OpenManifest
from patchkit.commands import options as shared
from patchkit.errors import InputError, counted, first_few, printable
from patchkit.releases import EVERY_PACKAGE
from patchkit.surface.model import Surface
from patchkit.surface.world import GivenWorld, World

_MOST_LISTED = 8  # of the files that are left out for one reason, and are no loss


class _Changes(NamedTuple):
    world: World  # the release that they are made to
    files: list[ChangedFile]
    omissions: list[Omission]


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = "from git diff, git format-patch or diff -u, applied in order; - is standard input"
    parser.add_argument("diffs", nargs="*", metavar="DIFF", help=kinds)
    parser.add_argument(
        "--fork", metavar="SOURCE", help="instead of diffs, a whole fork; written as --against is"
    )
    add_options(parser)


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `edit` has too."""
    parser.add_argument(
        "--against", metavar="SOURCE", help=f"{shared.SOURCE} (default: what is installed)"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="a manifest to create or amend (default: print it)"
    )
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    if bool(options.diffs) == bool(options.fork):
        cause = "there are both diffs and a fork" if options.fork else "there is nothing to adopt"
        raise InputError(cause, "give either DIFF... or --fork SOURCE")
    manifest = OpenManifest(options.output) if options.output else None
    had_patches = bool(manifest and manifest.ids)
    changes = _of_fork(options) if options.fork else _of_diffs(options)

    surface = Surface(changes.world)
    draft = carrying.draft(changes.files, surface, manifest.ids if manifest else [], options.output)
    omissions = list(dict.fromkeys(changes.omissions + draft.omissions))
    _report(omissions, draft.notes)
    if draft.entries:
        delivery.deliver(draft, surface, manifest, is_fork=bool(options.fork))
    else:
        print("No patch was written.", file=sys.stderr)
    if had_patches and options.fork:
        for path in delivery.beyond_fork(draft, surface, options.output):
            note = f"{path}: {options.output} also has a change that the fork lacks; it stays"
            print(printable(note), file=sys.stderr)
    if any(omission.is_loss for omission in omissions):
        remedy = "see which of them you need; change code with patchkit edit TARGET -o FILE"
        print(f"Some changes are missing.\n  next: {remedy}", file=sys.stderr)
        return 1
    return 0


def _of_diffs(options: argparse.Namespace) -> _Changes:
    series = []
    for name in options.diffs:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        name = "<stdin>" if name == "-" else name
        if len(options.diffs) == 1 or not unified.is_cover_letter(data):
            series.append(NamedDiff(name, unified.parse(data, name)))
    world = shared.world(options.against, adoption.packages(series), options)
    if not adoption.is_relevant(series, world):
        remedy = "name the release with --against, and make the diff from the repository's root"
        file = series[0].name if len(series) == 1 else ""
        raise InputError(f"the diff changes no package {_where(options)}", remedy, file)
    return _Changes(world, *adoption.changes(series, world))


def _of_fork(options: argparse.Namespace) -> _Changes:
    world = shared.world(options.against, [EVERY_PACKAGE], options)
    known = world.packages if isinstance(world, GivenWorld) else []
    fork = shared.one_release(options.fork, [EVERY_PACKAGE, *known], options)
    remedy = "name the release that it was forked from with --against"
    if not any(world.tree(tree.package) for tree in fork):
        names = first_few([tree.package for tree in fork])
        raise InputError(f"{options.fork} holds {names}, and no package {_where(options)}", remedy)
    files, omissions = forks.changes(fork, world)
    package = f"the package {_where(options)}"
    said = f"{options.fork} changes {counted(len(files), 'file')} of {package}."
    if not files and not omissions:
        said = f"{options.fork} does not differ from {package}.\n  next: {remedy}"
    print(printable(said), file=sys.stderr)
    return _Changes(world, files, omissions)


def _where(options: argparse.Namespace) -> str:
    return f"of {options.against}" if options.against else "that is installed"


def _report(omissions: list[Omission], notes: list[str]) -> None:
    """Print what is harmless first, and briefly. Every loss has a line of its own."""
    harmless: dict[str, list[str]] = {}
    for omission in omissions:
        if not omission.is_loss:
            harmless.setdefault(omission.reason, []).append(omission.path)
    for reason, paths in harmless.items():
        for path in paths if len(paths) <= _MOST_LISTED else [first_few(paths)]:
            print(Omission(path, reason, is_loss=False), file=sys.stderr)
    for note in notes:
        print(printable(note), file=sys.stderr)
    for omission in omissions:
        if omission.is_loss:
            print(omission, file=sys.stderr)
