"""`patchkit enable`: add manifests to those that every program of this environment runs."""

from __future__ import annotations

import argparse
import sys

from patchkit.commands import add_compat
from patchkit.enable import fresh, other_users, switching
from patchkit.errors import InputError, counted, printable
from patchkit.hook import switched_on
from patchkit.lint import grid
from patchkit.manifests import discovery
from patchkit.surface.world import InstalledWorld


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="manifests to add: files, folders or builtin:NAME"
    )
    parser.add_argument(
        "--sitecustomize",
        action="store_true",
        help="also start from sitecustomize.py, for where .pth files do not run",
    )
    add_compat(parser)


def execute(options: argparse.Namespace) -> int:
    switching.refuse_if_temporary()
    record = switched_on.read_record(sys.prefix)
    new_references = [switched_on.absolute(file) for file in options.files]
    new_releases = ["".join(release.split()) for release in options.compat]
    references = list(dict.fromkeys(record["manifest"] + new_references))
    compat = list(dict.fromkeys(record["compat"] + new_releases))
    for reference in references:
        if not reference.isprintable():
            raise InputError("the path has a control character in it", "rename the file", reference)
    # The new ones are read by themselves first, so that an error names a file as it was typed.
    discovery.discover(discovery.given(options.files))
    manifests = discovery.discover(discovery.given(references, compat) + switched_on.entry_points())

    needs_start_block = options.sitecustomize or not fresh.starts_patchkit()
    switching.enable(references, compat, manifests.packages, needs_start_block=needs_start_block)

    patches = counted(len(manifests.patches), "patch", "patches")
    print(printable(f"Enabled in {sys.prefix}: {patches}"))
    for file in manifests.files:
        print(printable(f"  {file}"))
    for release in compat:
        print(printable(f"  the catalogue since {release}"))
    sys.stdout.flush()
    for warning in other_users.warnings_about(list(manifests.files)):
        print(printable(f"warning: {warning}"), file=sys.stderr)
    _warn_of_misfits(manifests)
    return 0


def _warn_of_misfits(manifests: discovery.Manifests) -> None:
    """Tell which imports will fail. It is no error, as the right release may be yet to come."""
    world = InstalledWorld()
    failing_packages = set()
    for outcome in grid.run_engine(manifests, world).outcomes.values():
        package = outcome.patch.target.package
        if outcome.is_fatal and world.tree(package):
            print(outcome, file=sys.stderr)
            failing_packages.add(package)
    if failing_packages:
        imports = " and ".join(f"`import {package}`" for package in sorted(failing_packages))
        print(f"warning: {imports} will fail in this environment.", file=sys.stderr)
        print("  next: mend these, or run patchkit disable", file=sys.stderr)
