"""`patchkit infer`: print a manifest of what changed between two releases."""

from __future__ import annotations

import argparse
import sys

from patchkit.commands import options as shared
from patchkit.errors import counted, printable
from patchkit.infer import Inference, manifest
from patchkit.infer.results import Difference
from patchkit.output import streams
from patchkit.surface.collector import collector_paused


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help=f"the release that works: {shared.SOURCE}")
    parser.add_argument("new", metavar="NEW", help="the release to move to")
    parser.add_argument(
        "--for",
        dest="paths",
        action="append",
        metavar="PATH",
        help="only what this plugin's file or folder needs",
    )
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    pairs = shared.pairs_of_trees((), options)
    differences: list[Difference] = []
    with collector_paused():
        for old, new in pairs:
            inference = Inference(old, new)
            if options.paths:
                differences += _needed(inference, options.paths)
            else:
                differences += inference.everything()
    old, new = pairs[0]
    text = manifest.render(differences, f"Inferred from {old.label} to {new.label}.")
    streams.exact(text.encode(), is_yaml=True)
    active = sum(difference.certain for difference in differences)
    tally = f"{counted(active, 'patch', 'patches')}, {len(differences) - active} for review."
    print(tally, file=sys.stderr)
    return 0


def _needed(inference: Inference, paths: list[str]) -> list[Difference]:
    """Return what a plugin needs, and print its findings that no manifest could be about."""
    from patchkit.check.needs import needed  # only `--for` pays for loading `check`

    differences, findings = needed(inference, paths)
    for finding in findings:
        line = f"{finding.file}:{finding.line}: {finding.code}: {finding.message}"
        print(printable(line), file=sys.stderr)
    return differences
