from __future__ import annotations

import argparse
import json
import sys
from collections import Counter

from patchkit.commands import options as shared
from patchkit.commands import pyproject
from patchkit.engine.child import row
from patchkit.errors import counted, printable
from patchkit.lint import accepting, grid
from patchkit.lint.grid import Cell, Grid
from patchkit.output import reports
from patchkit.output.reports import Note
from patchkit.surface.world import InstalledWorld

_STYLES = {"applies": "green", "inactive": "dim", "obsolete": "cyan", "drifted": "yellow"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="manifests; by default, [tool.patchkit]'s")
    parser.add_argument(
        "--against", action="append", metavar="SOURCE", help=f"a range such as 'vllm>=0.24', or {shared.SOURCE}"
    )
    parser.add_argument("--accept", action="store_true", help="record the code that each patch fits in patchkit.lock")
    shared.add_offline(parser)
    shared.add_format(parser)


def execute(options: argparse.Namespace) -> int:
    manifests = shared.manifests(options.files)
    sources = options.against or pyproject.load().against
    trees = [tree for source in sources for tree in shared.trees(source, manifests.packages, options)]
    releases = grid.releases_of(trees) or [grid.Release("installed", InstalledWorld())]
    if options.accept:
        for release in releases:
            accepting.record(manifests.locks, grid.judge(manifests, release))
        for path in accepting.write(manifests, manifests.locks):
            print(printable(f"Wrote {path}"), file=sys.stderr)
    columns = [grid.cells(manifests, release, grid.judge(manifests, release)) for release in releases]
    rows = {cells[0].outcome.patch: grid.with_history(list(cells)) for cells in zip(*columns, strict=True)}
    if options.format == "json":
        print(json.dumps({"patches": [_as_json(cell) for cells in rows.values() for cell in cells]}, indent=2))
    else:
        _show(rows, [release.label for release in releases], options.format)
    return int(any(grid.fails(cell, cells) for cells in rows.values() for cell in cells))


def _as_json(cell: Cell) -> dict[str, object]:
    message = "\n".join(filter(None, (cell.outcome.message, cell.warning and f"warning: {cell.warning}")))
    return {
        **row(cell.outcome),
        "message": message,
        "against": cell.release,
        "suggestion": cell.outcome.remedy,
        "warning": cell.warning,
        "since": cell.since,
        "last_applied": cell.last_applied,
    }


def _notes(cells: list[Cell]) -> list[Note]:
    """One for each stretch of releases with the same trouble."""
    patch = cells[0].outcome.patch
    remarks = [f"{key}: {text.strip()}" for key in ("why", "upstream") if (text := getattr(patch.entry, key))]
    notes = []
    for cell in cells:
        state = cell.outcome.state
        where = "" if cell.release == "installed" else f" in {cell.release}"
        if cell.since == cell.release and (grid.fails(cell, cells) or (state == "obsolete" and cell.last_applied)):
            severity: reports.Severity = "error" if grid.fails(cell, cells) else "info"
            message = "\n".join([cell.outcome.message, *remarks])
            notes.append(
                Note(patch.file, patch.line, severity, f"{state}: {patch.id}{where}", message, cell.outcome.remedy)
            )
    for warning in dict.fromkeys(cell.warning for cell in cells if cell.warning):
        notes.append(Note(patch.file, patch.line, "warning", f"warning: {patch.id}", warning))
    if not any(cell.checked for cell in cells):
        remedy = f"add --against {patch.target.package}@latest"
        notes.append(
            Note(patch.file, patch.line, "warning", f"not checked: {patch.id}", cells[0].outcome.message, remedy)
        )
    return notes


def _show(rows: Grid, labels: list[str], style: str | None) -> None:
    one_project = len({label.partition("==")[0] for label in labels}) == 1 and len(labels) > 1
    table = [["patch", *(label.partition("==")[2] if one_project else label for label in labels), "notes"]]
    for patch, cells in rows.items():
        remarks = "; ".join(" ".join(text.split()) for text in (patch.entry.why, patch.entry.upstream) if text)
        table.append([patch.id, *(cell.outcome.state for cell in cells), remarks])
    if not any(line[-1] for line in table[1:]):
        table = [line[:-1] for line in table]
    if style != "markdown" and rows:
        _print_grid(table, len(labels))
    states = Counter(cell.outcome.state for cells in rows.values() for cell in cells)
    tally = f"{counted(len(rows), 'patch', 'patches')} in {counted(len(labels), 'release')}"
    tally += "".join(f", {count} {state}" for state, count in states.items()) + "."
    notes = [note for cells in rows.values() for note in _notes(cells)]
    reports.show(style, notes, "patchkit lint", tally, reports.markdown_table(table))


def _print_grid(table: list[list[str]], releases: int) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    widths = [max(len(line[index]) for line in table) for index in range(releases + 1)]
    # As many releases side by side as the terminal holds.
    room = console.width - widths[0] if console.is_terminal else sys.maxsize
    step = max(1, room // (max(widths[1:]) + 2))
    for start in range(1, releases + 1, step):
        shown = range(start, min(start + step, releases + 1))
        for line in table:
            parts = [Text(printable(line[0]).ljust(widths[0]))]
            for index in shown:
                colour = "bold" if line is table[0] else _STYLES.get(line[index], "bold red")
                parts.append(Text(printable(line[index]).ljust(widths[index]), colour))
            parts += [Text(printable(each), "dim") for each in line[releases + 1 :] if shown[-1] == releases]
            joined = Text("  ").join(parts)
            joined.rstrip()
            console.print(joined)
        console.print()
