"""`patchkit lint`: judge each patch against each release, without importing any."""

from __future__ import annotations

import argparse
import sys

from patchkit.commands import options as shared
from patchkit.commands import pyproject
from patchkit.errors import printable
from patchkit.lint import accepting, grid, report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="manifests; by default, [tool.patchkit]'s"
    )
    parser.add_argument(
        "--against",
        action="append",
        metavar="SOURCE",
        help=f"a range such as 'vllm>=0.24', or {shared.SOURCE}",
    )
    parser.add_argument(
        "--accept",
        action="store_true",
        help="record the code that each patch fits in patchkit.lock",
    )
    shared.add_offline(parser)
    shared.add_format(parser)


def execute(options: argparse.Namespace) -> int:
    manifests = shared.manifests(options.files)
    trees = []
    for source in options.against or pyproject.load().against:
        trees += shared.trees(source, manifests.packages, options)
    columns = grid.columns_of(trees)
    if options.accept:
        for path in accepting.accept(manifests, columns):
            print(printable(f"Wrote {path}"), file=sys.stderr)
    rows = grid.fill(manifests, columns)
    if any(cell.outcome.state == "broken" for row in rows.values() for cell in row):
        from patchkit.lint import advice  # which imports much that a passing lint does not need

        rows = advice.advised(rows, manifests, columns, options.offline or pyproject.load().offline)
    report.show(rows, [column.label for column in columns], options.format)
    return int(any(grid.fails(cell, row) for row in rows.values() for cell in row))
