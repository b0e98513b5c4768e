"""`patchkit adopt`: a unified diff becomes a manifest."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from patchkit.adopt import adoption, drafts, unified
from patchkit.commands import options as shared
from patchkit.errors import InputError
from patchkit.surface.model import Surface


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("diff", metavar="DIFF", help="from git diff, git format-patch or diff -u; - is standard input")
    add_options(parser)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--against", metavar="SOURCE", help=f"{shared.SOURCE} (default: what is installed)")
    parser.add_argument("-o", "--output", metavar="FILE", help="a manifest to create or extend (default: print it)")
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    name = "<stdin>" if options.diff == "-" else options.diff
    files = unified.parse(sys.stdin.buffer.read() if options.diff == "-" else Path(name).read_bytes(), name)
    taken = drafts.ids_in(options.output)
    world = shared.world(options.against, adoption.packages(files), options)
    if not adoption.is_relevant(files, world):
        where = f"of {options.against}" if options.against else "that is installed"
        remedy = "name the release with --against, and make the diff from the repository's root"
        raise InputError(f"the diff changes no package {where}", remedy, name)
    surface = Surface(world)
    changes, omissions = adoption.changes(files, world)
    result = drafts.draft(changes, surface, taken)
    omissions = sorted(dict.fromkeys(omissions + result.omissions), key=lambda each: each.is_loss)
    for each in omissions:
        print(each, file=sys.stderr)
    if result.entries:
        drafts.deliver(result, surface, options.output)
    else:
        print("No patch was written.", file=sys.stderr)
    if any(each.is_loss for each in omissions):
        remedy = "make those to Python code with patchkit edit TARGET; other files cannot be patched"
        print(f"Some changes are missing.\n  next: {remedy}", file=sys.stderr)
        return 1
    return 0
