"""Bad input in the formats that programs read. People get it on standard error in any case."""

from __future__ import annotations

import json

from patchkit.errors import InputError, counted
from patchkit.output import reports
from patchkit.output.reports import Note


def show(failure: InputError, style: str) -> None:
    """Print each of the errors on standard output, in a style of `--format` other than text."""
    errors = failure.errors
    if style == "json":
        print(json.dumps({"errors": list(map(_as_json, errors))}, indent=2))
    elif style in ("github", "markdown"):
        notes = list(map(_as_note, errors))
        reports.show(style, notes, "patchkit", f"{counted(len(errors), 'error')}.")


def _as_note(error: InputError) -> Note:
    return Note(error.file, error.line, "error", "bad input", error.cause, error.remedy)


def _as_json(error: InputError) -> dict[str, object]:
    return {
        "file": error.file,
        "line": error.line,
        "message": error.cause,
        "suggestion": error.remedy,
    }
