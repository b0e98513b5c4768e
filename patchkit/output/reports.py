"""Results for people and for CI: text, GitHub annotations and Markdown. Users' text stays text in each."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from patchkit.errors import defused, diagnostic, printable, visible
from patchkit.output import streams

Severity = Literal["error", "warning", "info"]


@dataclass(frozen=True)
class Note:
    file: str
    line: int
    severity: Severity
    title: str
    message: str
    remedy: str = ""

    def __str__(self) -> str:
        return diagnostic(self.file, self.line, self.title, self.message, self.remedy)


def show(style: str | None, notes: Sequence[Note], summary: str, tally: str, table: str = "") -> None:
    """Print notes in any format but JSON. `summary` is a heading, and `table` is Markdown that goes under it."""
    document = "\n\n".join(filter(None, [f"### {escaped(summary)}", table, _as_list(notes), escaped(tally)])) + "\n"
    if style == "markdown":
        print(document, end="")
        return
    for note in notes:
        if style == "github":
            streams.workflow_command(_annotation(note))
        else:
            print(note)
    print(printable(tally))
    if style == "github" and os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(document + "\n")


def _annotation(note: Note) -> str:
    def data(text: str) -> str:
        return defused(visible(text).replace("%", "%25").replace("\n", "%0A"))

    def value(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    file = _in_repository(note.file) if note.file else ""
    place = [f"file={value(file)}", f"line={max(note.line, 1)}"] if file else []
    level = "notice" if note.severity == "info" else note.severity
    text = note.message + (f"\nnext: {note.remedy}" if note.remedy else "")
    return f"::{level} {','.join([*place, f'title={value(note.title)}'])}::{data(text)}"


def _in_repository(file: str) -> str:
    """A file's path from the top of its repository, which is how GitHub finds the line to annotate."""
    path = Path(file).parent.resolve() / Path(file).name
    repositories = [folder for folder in path.parents if os.path.exists(folder / ".git")]
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if workspace and path.is_relative_to(top := Path(workspace).resolve()):
        # The checkout may lie in a subfolder, or have no .git. One inside it is a submodule.
        repositories = [folder for folder in reversed(repositories) if folder.is_relative_to(top)] or [top]
    return os.path.relpath(path, repositories[0] if repositories else os.curdir)


def escaped(text: str) -> str:
    """One line of Markdown that renders as this very text."""
    plain = re.sub(r"([\\`*\[\]|~$!#@]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", visible(text))
    return plain.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\n", "<br>")


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(map(escaped, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def _as_list(notes: Sequence[Note]) -> str:
    def item(note: Note) -> str:
        place = f" ({note.file}:{note.line})" if note.line else f" ({note.file})" if note.file else ""
        rest = [note.message, f"next: {note.remedy}" if note.remedy else ""]
        return f"- **{escaped(note.title)}**" + escaped("\n".join([place, *filter(None, rest)]))

    return "\n".join(map(item, notes))
