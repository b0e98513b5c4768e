"""Results for people and for CI: text, GitHub annotations and Markdown.

In each of them, a user's text stays text.
"""

from __future__ import annotations

import html
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from patchkit.errors import defused, diagnostic, place, printable, visible
from patchkit.output import streams

Severity = Literal["error", "warning", "info"]
# What Markdown would take for markup. An underscore is none inside a word.
_MARKUP = re.compile(r"[\\`*\[\]|~$!#@]|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True)
class Note:
    """One item of a report: a finding, or a patch's outcome."""

    file: str
    line: int
    severity: Severity
    title: str
    message: str
    remedy: str = ""

    def __str__(self) -> str:
        return diagnostic(self.file, self.line, self.title, self.message, self.remedy)


def show(
    style: str | None, notes: Sequence[Note], summary: str, tally: str, table: str = ""
) -> None:
    """Print notes in any format but JSON, and `tally` after them.

    In Markdown, `summary` is the heading and `table` goes under it.
    """
    if style == "markdown":
        print(_document(notes, summary, tally, table), end="")
        return
    for note in notes:
        if style == "github":
            streams.workflow_command(_annotation(note))
        else:
            print(note)
    print(printable(tally))
    if style == "github" and (step_summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        with open(step_summary, "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(_document(notes, summary, tally, table) + "\n")


def _document(notes: Sequence[Note], summary: str, tally: str, table: str) -> str:
    sections = [f"### {escaped(summary)}", table, "\n".join(map(_list_item, notes)), escaped(tally)]
    return "\n\n".join(filter(None, sections)) + "\n"


def _annotation(note: Note) -> str:
    """The workflow command that makes GitHub show a note at its line."""
    properties = {}
    if note.file:
        properties = {"file": _in_repository(note.file), "line": str(max(note.line, 1))}
    properties["title"] = note.title
    listed = ",".join(f"{key}={_escape_property(value)}" for key, value in properties.items())
    level = "notice" if note.severity == "info" else note.severity
    text = f"{note.message}\nnext: {note.remedy}" if note.remedy else note.message
    return f"::{level} {listed}::{_escape_data(text)}"


def _escape_data(text: str) -> str:
    return defused(visible(text).replace("%", "%25").replace("\n", "%0A"))


def _escape_property(text: str) -> str:
    return _escape_data(text).replace(":", "%3A").replace(",", "%2C")


def _in_repository(file: str) -> str:
    """A file's path from the top of its repository, by which GitHub finds the line to annotate."""
    path = Path(file).parent.resolve() / Path(file).name
    repositories = [folder for folder in path.parents if os.path.exists(folder / ".git")]
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if workspace and path.is_relative_to(top := Path(workspace).resolve()):
        # The checkout may lie in a subfolder, or have no .git. One inside it is a submodule.
        inside = [folder for folder in repositories if folder.is_relative_to(top)]
        return os.path.relpath(path, inside[-1] if inside else top)
    return os.path.relpath(path, repositories[0] if repositories else os.curdir)


def escaped(text: str) -> str:
    """One line of Markdown that renders as this very text."""
    plain = _MARKUP.sub(r"\\\g<0>", visible(text))
    return html.escape(plain, quote=False).replace("\n", "<br>")


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    lines = ["| " + " | ".join(map(escaped, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def _list_item(note: Note) -> str:
    lines = [f" ({place(note.file, note.line)})" if note.file or note.line else ""]
    if note.message:
        lines.append(note.message)
    if note.remedy:
        lines.append(f"next: {note.remedy}")
    return f"- **{escaped(note.title)}**" + escaped("\n".join(lines))
