"""`patchkit adopt`: a unified diff becomes a manifest."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from patchkit.adopt import adoption, delivery, drafts, unified
from patchkit.commands import options as shared
from patchkit.errors import InputError
from patchkit.surface.model import Surface


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = "from git diff, git format-patch or diff -u; - is standard input"
    parser.add_argument("diff", metavar="DIFF", help=kinds)
    add_options(parser)


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `edit` has too."""
    parser.add_argument(
        "--against", metavar="SOURCE", help=f"{shared.SOURCE} (default: what is installed)"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="a manifest to create or extend (default: print it)"
    )
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    if options.diff == "-":
        name, data = "<stdin>", sys.stdin.buffer.read()
    else:
        name, data = options.diff, Path(options.diff).read_bytes()
    diffs = unified.parse(data, name)
    taken = delivery.ids_in(options.output)
    world = shared.world(options.against, adoption.packages(diffs), options)
    if not adoption.is_relevant(diffs, world):
        where = f"of {options.against}" if options.against else "that is installed"
        remedy = "name the release with --against, and make the diff from the repository's root"
        raise InputError(f"the diff changes no package {where}", remedy, name)

    surface = Surface(world)
    modules, unapplied = adoption.changes(diffs, world)
    draft = drafts.draft(modules, surface, taken)
    omissions = list(dict.fromkeys(unapplied + draft.omissions))
    for omission in sorted(omissions, key=lambda omission: omission.is_loss):
        print(omission, file=sys.stderr)
    if draft.entries:
        delivery.deliver(draft, surface, options.output)
    else:
        print("No patch was written.", file=sys.stderr)
    if any(omission.is_loss for omission in omissions):
        remedy = (
            "make those to Python code with patchkit edit TARGET; other files cannot be patched"
        )
        print(f"Some changes are missing.\n  next: {remedy}", file=sys.stderr)
        return 1
    return 0
