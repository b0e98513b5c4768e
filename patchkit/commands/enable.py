from __future__ import annotations

import argparse
import sys

from patchkit.commands import add_compat
from patchkit.enable import start_up
from patchkit.errors import InputError, counted, printable
from patchkit.hook import switched_on
from patchkit.lint import grid
from patchkit.manifests import discovery
from patchkit.surface.world import Installed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="manifests to add: files, folders or builtin:NAME")
    parser.add_argument(
        "--sitecustomize", action="store_true", help="also start from sitecustomize.py, for where .pth files do not run"
    )
    add_compat(parser)


def execute(options: argparse.Namespace) -> int:
    start_up.refuse_if_temporary()
    references = [*switched_on.recorded_manifests(sys.prefix), *map(switched_on.absolute, options.files)]
    compat = [*switched_on.recorded(sys.prefix, "compat"), *("".join(release.split()) for release in options.compat)]
    references, compat = list(dict.fromkeys(references)), list(dict.fromkeys(compat))
    for reference in references:
        if not reference.isprintable():
            raise InputError("the path has a control character in it", "rename the file", reference)
    discovery.discover(discovery.given(options.files))  # so that an error names the file as it was typed
    manifests = discovery.discover([*discovery.given(references, compat), *switched_on.entry_points()])
    start_up.enable(references, compat, manifests.packages, options.sitecustomize or not start_up.starts_by_itself())
    print(printable(f"Enabled in {sys.prefix}: {counted(len(manifests.patches), 'patch', 'patches')}"))
    for file in (*manifests.files, *(f"the catalogue since {each}" for each in compat)):
        print(printable(f"  {file}"))
    sys.stdout.flush()
    for warning in start_up.limits_of_reach(list(manifests.files)):
        print(printable(f"warning: {warning}"), file=sys.stderr)
    _warn_of_misfits(manifests)
    return 0


def _warn_of_misfits(manifests: discovery.Manifests) -> None:
    """Only a warning, since a manifest may be enabled ahead of the release that it is for."""
    world = Installed()
    outcomes = grid.judge(manifests, grid.Release("installed", world)).outcomes.values()
    fatal = [
        each
        for each in outcomes
        if each.state in ("broken", "conflict") and each.patch.entry.required and world.tree(each.patch.target.package)
    ]
    if fatal:
        imports = " and ".join(sorted({f"`import {each.patch.target.package}`" for each in fatal}))
        warning = f"warning: {imports} will fail in this environment.\n  next: mend these, or run patchkit disable"
        print(*fatal, warning, sep="\n", file=sys.stderr)
