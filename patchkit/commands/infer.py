from __future__ import annotations

import argparse
import sys

from patchkit.commands import options as shared
from patchkit.errors import InputError, counted, printable
from patchkit.infer import Difference, Inference, manifest
from patchkit.output import streams
from patchkit.surface.collector import collector_paused


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help=f"the release that works: {shared.SOURCE}")
    parser.add_argument("new", metavar="NEW", help="the release to move to")
    parser.add_argument(
        "--for", dest="paths", action="append", metavar="PATH", help="only what this plugin's file or folder needs"
    )
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    olds = {tree.package: tree for tree in shared.one_release(options.old, (), options)}
    pairs = [(olds[new.package], new) for new in shared.one_release(options.new, olds, options) if new.package in olds]
    if not pairs:
        raise InputError(f"`{options.old}` and `{options.new}` share no package", "name two releases of one project")
    entries: list[Difference] = []
    with collector_paused():
        for old, new in pairs:
            inference = Inference(old, new)
            entries += _needed(inference, options.paths) if options.paths else inference.everything()
    text = manifest.render(entries, f"Inferred from {pairs[0][0].label} to {pairs[0][1].label}.")
    streams.exact(text.encode(), is_yaml=True)
    active = sum(entry.certain for entry in entries)
    print(f"{counted(active, 'patch', 'patches')}, {len(entries) - active} for review.", file=sys.stderr)
    return 0


def _needed(inference: Inference, paths: list[str]) -> list[Difference]:
    from patchkit.check.needs import needed

    entries, others = needed(inference, paths)
    for each in others:
        print(printable(f"{each.file}:{each.line}: {each.code}: {each.message}"), file=sys.stderr)
    return entries
