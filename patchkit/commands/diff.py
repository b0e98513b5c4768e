from __future__ import annotations

import argparse
import sys

from patchkit.commands import add_compat
from patchkit.commands import options as shared
from patchkit.errors import InputError
from patchkit.lint import grid, upstream
from patchkit.output import diffs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="manifests; by default, [tool.patchkit]'s")
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--against", metavar="SOURCE", help=f"{shared.SOURCE}; by default, what is installed")
    group.add_argument(
        "--upstream", nargs=2, metavar=("OLD", "NEW"), help="show instead what upstream changed under the patches"
    )
    add_compat(parser)
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    manifests = shared.manifests(options.files, options.compat)
    worlds = [shared.world(source, manifests.packages, options) for source in options.upstream or [options.against]]
    for source, world in zip(options.upstream or [options.against], worlds, strict=True):
        if manifests.packages and all(map(world.assumes, manifests.packages)):
            wanted = ", ".join(sorted(manifests.packages))
            raise InputError(f"`{source}` holds none of the patched packages", f"name a source of {wanted}")
    shared.add_catalogue(manifests, worlds[-1])
    if options.upstream:
        diffs.show(upstream.changes(manifests.patches, *worlds))
        return 0
    result = grid.judge(manifests, grid.Release("", worlds[0]))
    diffs.show(b"".join(diffs.unified(file.path, file.original, file.content) for file in result.files))
    troubled = [
        each for each in result.outcomes.values() if each.state in grid.FAILING and not each.patch.is_catalogued
    ]
    for outcome in troubled:
        print(outcome, file=sys.stderr)
    return int(not all(each.fits for each in troubled))
