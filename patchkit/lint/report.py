"""Printing the grid: as JSON, or as a table with a note for each problem."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator

from patchkit.errors import counted, printable
from patchkit.lint.grid import INSTALLED, Cell, Grid, fails
from patchkit.output import reports
from patchkit.output.reports import Note
from patchkit.patches.patch import Patch

_COLOURS = {"applies": "green", "inactive": "dim", "obsolete": "cyan", "drifted": "yellow"}
_GAP = "  "  # between columns


def show(grid: Grid, labels: list[str], style: str | None) -> None:
    """Print a grid whose columns have these labels, in one of the styles of `--format`."""
    if style == "json":
        cells = [_as_json(cell) for row in grid.values() for cell in row]
        print(json.dumps({"patches": cells}, indent=2))
        return
    table = _table(grid, labels)
    if style != "markdown" and grid:
        _print_table(table, len(labels))
    notes = [note for patch, row in grid.items() for note in _notes(patch, row)]
    reports.show(style, notes, "patchkit lint", _tally(grid, labels), reports.markdown_table(table))


def _as_json(cell: Cell) -> dict[str, object]:
    lines = [cell.outcome.message, cell.warning and f"warning: {cell.warning}"]
    return {
        **cell.outcome.row(),
        "message": "\n".join(filter(None, lines)),
        "against": cell.release,
        "suggestion": cell.outcome.remedy,
        "warning": cell.warning,
        "since": cell.since,
        "last_applied": cell.last_applied,
    }


def _tally(grid: Grid, labels: list[str]) -> str:
    """Return a line such as "2 patches in 1 release, 1 applies, 1 broken."."""
    size = f"{counted(len(grid), 'patch', 'patches')} in {counted(len(labels), 'release')}"
    states = Counter(cell.outcome.state for row in grid.values() for cell in row)
    return ", ".join([size, *(f"{count} {state}" for state, count in states.items())]) + "."


def _remarks(patch: Patch) -> dict[str, str]:
    """Return what a patch's author wrote for people, by its key."""
    remarks = {"why": patch.entry.why, "upstream": patch.entry.upstream}
    return {key: text for key, text in remarks.items() if text}


def _notes(patch: Patch, row: list[Cell]) -> Iterator[Note]:
    """Yield a note for each stretch of releases with the same trouble, and for each warning."""
    for cell in row:
        is_newly_obsolete = cell.outcome.state == "obsolete" and cell.last_applied
        if cell.since == cell.release and (fails(cell, row) or is_newly_obsolete):
            yield _trouble_note(patch, cell, "error" if fails(cell, row) else "info")
    for warning in dict.fromkeys(cell.warning for cell in row if cell.warning):
        yield Note(patch.file, patch.line, "warning", f"warning: {patch.id}", warning)
    if not any(cell.checked for cell in row):
        title = f"not checked: {patch.id}"
        remedy = f"add --against {patch.target.package}@latest"
        yield Note(patch.file, patch.line, "warning", title, row[0].outcome.message, remedy)


def _trouble_note(patch: Patch, cell: Cell, severity: reports.Severity) -> Note:
    title = f"{cell.outcome.state}: {patch.id}"
    if cell.release != INSTALLED:
        title += f" in {cell.release}"
    remarks = (f"{key}: {text.strip()}" for key, text in _remarks(patch).items())
    message = "\n".join([cell.outcome.message, *remarks])
    return Note(patch.file, patch.line, severity, title, message, cell.outcome.remedy)


def _table(grid: Grid, labels: list[str]) -> list[list[str]]:
    """Return a header, and a line for each patch: its id, its states, and any remarks."""
    projects = {label.partition("==")[0] for label in labels}
    if len(projects) == 1 and len(labels) > 1:
        labels = [label.partition("==")[2] for label in labels]
    table = [["patch", *labels, "notes"]]
    for patch, row in grid.items():
        remarks = "; ".join(" ".join(text.split()) for text in _remarks(patch).values())
        table.append([patch.id, *(cell.outcome.state for cell in row), remarks])
    has_remarks = any(line[-1] for line in table[1:])
    return table if has_remarks else [line[:-1] for line in table]


def _print_table(table: list[list[str]], releases: int) -> None:
    """Print the table in colour, in blocks of as many releases as the terminal is wide."""
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    widths = [max(len(line[index]) for line in table) for index in range(releases + 1)]
    room = console.width - widths[0] if console.is_terminal else sys.maxsize
    per_block = max(1, room // (max(widths[1:]) + len(_GAP)))
    for first in range(1, releases + 1, per_block):
        block = range(first, min(first + per_block, releases + 1))
        for line in table:
            parts = [Text(printable(line[0]).ljust(widths[0]))]
            for index in block:
                colour = "bold" if line is table[0] else _COLOURS.get(line[index], "bold red")
                parts.append(Text(printable(line[index]).ljust(widths[index]), colour))
            if block[-1] == releases:
                parts += [Text(printable(remarks), "dim") for remarks in line[releases + 1 :]]
            joined = Text(_GAP).join(parts)
            joined.rstrip()
            console.print(joined)
        console.print()
