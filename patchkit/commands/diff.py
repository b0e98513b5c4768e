"""`patchkit diff`: show what the patches change, or what upstream changed under them."""

from __future__ import annotations

import argparse
import sys

from patchkit.commands import add_compat
from patchkit.commands import options as shared
from patchkit.engine import alternatives
from patchkit.errors import InputError
from patchkit.lint import grid, upstream
from patchkit.manifests.discovery import Manifests
from patchkit.output import diffs
from patchkit.surface.world import World


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="manifests; by default, [tool.patchkit]'s"
    )
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--against", metavar="SOURCE", help=f"{shared.SOURCE}; by default, what is installed"
    )
    group.add_argument(
        "--upstream",
        nargs=2,
        metavar=("OLD", "NEW"),
        help="show instead what upstream changed under the patches",
    )
    add_compat(parser)
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    manifests = shared.manifests(options.files, options.compat)
    sources = options.upstream or [options.against]
    worlds = [_open(source, manifests, options) for source in sources]
    shared.add_catalogue(manifests, worlds[-1])
    if options.upstream:
        diffs.show(upstream.changes(manifests.patches, *worlds))
        return 0
    return _show_patched(manifests, worlds[0])


def _open(source: str | None, manifests: Manifests, options: argparse.Namespace) -> World:
    world = shared.world(source, manifests.packages, options)
    if manifests.packages and all(map(world.assumes, manifests.packages)):
        remedy = f"name a source of {', '.join(sorted(manifests.packages))}"
        raise InputError(f"`{source}` holds none of the patched packages", remedy)
    return world


def _show_patched(manifests: Manifests, world: World) -> int:
    """Print the patches' diff, and return the exit status: 1 if a patch could not be applied."""
    result = grid.run_engine(manifests, world)
    # An empty file has only git's header, which would claim the next file's lines as its own.
    files = sorted(result.files, key=lambda file: not file.content and not file.upstream)
    diffs.show(b"".join(diffs.unified(file.path, file.original, file.content) for file in files))
    status = 0
    for outcome in result.outcomes.values():
        if outcome.state in grid.FAILING and not outcome.patch.is_catalogued:
            print(outcome, file=sys.stderr)
            if not outcome.fits:
                status = 1
        elif outcome.message == alternatives.LEFT_OUT:
            print(outcome, file=sys.stderr)
    return status
