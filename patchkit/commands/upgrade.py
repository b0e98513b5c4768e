"""`patchkit upgrade`: carry a plugin and its manifests to another release, and report on it."""

from __future__ import annotations

import argparse
import os
import sys

from patchkit import upgrade
from patchkit.commands import add_manifest, pyproject
from patchkit.commands import options as shared
from patchkit.errors import InputError
from patchkit.hook.disk import read
from patchkit.manifests import discovery
from patchkit.output import diffs
from patchkit.plugin.files import python_files
from patchkit.rebase import progress
from patchkit.rebase.planning import FileChange
from patchkit.upgrade import report
from patchkit.user_files import write_all


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the plugin's folders or files")
    parser.add_argument(
        "--from",
        dest="old",
        required=True,
        metavar="OLD",
        help=f"the release that it works on: {shared.SOURCE}",
    )
    parser.add_argument(
        "--onto", dest="new", required=True, metavar="NEW", help="the release to carry it to"
    )
    add_manifest(parser, "the plugin's manifests; by default, [tool.patchkit]'s")
    parser.add_argument("--baseline", metavar="FILE", help="leave out the findings accepted there")
    parser.add_argument("--diff", action="store_true", help="print the changes, and write nothing")
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    python_files(options.paths)  # a wrong path is told before any download
    if os.path.lexists(progress.RECORD):
        remedy = "run patchkit rebase --continue, or patchkit rebase --abort"
        raise InputError("a rebase is in progress here", remedy)
    manifests = discovery.discover(discovery.given(options.manifest or pyproject.load().manifests))
    pairs = shared.pairs_of_trees(manifests.packages, options)
    plan = upgrade.plan(options.paths, manifests, pairs, options.baseline)

    old, new = pairs[0]
    title = f"Upgrade from {options.old} to {options.new}"
    if old.version and new.version and old.version != new.version:
        title = f"Upgrade from {old.package} {old.version} to {new.version}"
    document = report.render(plan, title, is_preview=options.diff)
    if options.diff:
        diffs.show(b"".join(map(_diff, plan.changes)))
        sys.stdout.flush()  # in a log of both streams, the report comes last
    else:
        _write(plan.changes)
    print(document, end="", file=sys.stderr if options.diff else sys.stdout)
    return int(plan.needs_a_person)


def _diff(change: FileChange) -> bytes:
    name = os.path.relpath(os.path.realpath(change.path))  # `patch` does not write through a link
    return diffs.unified(name, change.before, change.after)


def _write(changes: list[FileChange]) -> None:
    """The manifests and the code change together, or not at all."""
    for change in changes:
        if read(change.path) != change.before:
            cause = "it changed while the upgrade ran; no file was changed"
            raise InputError(cause, "run the command again", change.path)
    try:
        write_all({change.path: change.after for change in changes}, make_folders=True)
    except OSError as error:
        cause = f"cannot write: {error.strerror}; no file was changed"
        remedy = "make the file and its folder writable, or use --diff"
        raise InputError(cause, remedy, error.filename) from None
