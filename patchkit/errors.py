"""Bad input, and the one layout in which every problem is reported."""

from __future__ import annotations

import contextlib
import difflib
import re
from collections.abc import Iterable, Iterator


class InputError(Exception):
    """Something that the user gave cannot be used. Commands print it and exit with status 2."""

    def __init__(self, cause: str, remedy: str, file: str = "", line: int = 0) -> None:
        super().__init__(cause, remedy, file, line)
        self.cause = cause
        self.remedy = remedy
        self.file = file
        self.line = line

    def __str__(self) -> str:
        return diagnostic(self.file, self.line, f"error: {self.cause}", "", self.remedy)

    @property
    def errors(self) -> list[InputError]:
        """Each thing that is wrong."""
        return [self]


class SeveralErrors(InputError):
    """All that is wrong with some input. Its cause, remedy and place are those of the first."""

    def __init__(self, errors: list[InputError]) -> None:
        first = errors[0]
        super().__init__(first.cause, first.remedy, first.file, first.line)
        self.args = (errors,)
        self._errors = errors

    def __str__(self) -> str:
        return "\n".join(map(str, self._errors))

    @property
    def errors(self) -> list[InputError]:
        return self._errors


class ErrorLog:
    """Gathers errors, so that the user learns of them all at once."""

    def __init__(self) -> None:
        self._errors: list[InputError] = []

    def __len__(self) -> int:
        return len(self._errors)

    def add(self, error: InputError) -> None:
        self._errors += error.errors

    @contextlib.contextmanager
    def catching(self) -> Iterator[None]:
        """An InputError ends the block and is noted."""
        try:
            yield
        except InputError as error:
            self.add(error)

    def raise_any(self, files: Iterable[str] = ()) -> None:
        """Raise the errors, each once: in the order of `files`, other files first, then by line."""
        rank = {file: index for index, file in enumerate(files)}
        distinct = {str(error): error for error in self._errors}.values()
        errors = sorted(
            distinct, key=lambda error: (rank.get(error.file, -1), error.file, error.line)
        )
        if errors:
            raise SeveralErrors(errors) if len(errors) > 1 else errors[0]


def diagnostic(file: str, line: int, headline: str, detail: str, remedy: str) -> str:
    """Lay a problem out. Any part but the headline may be empty.

    patches.yaml:14: HEADLINE
      DETAIL
      next: REMEDY
    """
    first_line = headline.replace("\n", " ")
    if file or line:
        first_line = f"{place(file, line)}: {first_line}"
    lines = [first_line, *detail.splitlines()]
    if remedy:
        lines.append(f"next: {remedy}")
    return printable("\n  ".join(lines))


def place(file: str, line: int) -> str:
    """`FILE:LINE`, or the file alone if the line is 0."""
    return f"{file}:{line}" if line else file


def printable(text: str) -> str:
    """Text that can steer neither a terminal nor GitHub's runner."""
    return defused(visible(text))


def visible(text: str) -> str:
    """Control characters, other than newlines and tabs, are spelled out."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(map(_visible_character, text))


def _visible_character(character: str) -> str:
    if character.isprintable() or character in "\n\t":
        return character
    return ascii(character)[1:-1]


def defused(text: str) -> str:
    """Text in which GitHub's runner finds no command.

    The runner takes `::` at the start of a line, after any whitespace, and `##[` anywhere, for one.
    The last character of each becomes an escape, which in JSON stands for that very character.
    """
    return re.sub(r"((?:^|[\r\n])[^\S\r\n]*:):", r"\1\\u003a", text).replace("##[", "##\\u005b")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A hint to append to a message, or nothing if no choice is close."""
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f" (did you mean `{close[0]}`?)" if close else ""


def counted(number: int, singular: str, plural: str = "") -> str:
    """Such as `1 file` and `2 files`."""
    if number == 1:
        return f"1 {singular}"
    return f"{number} {plural or singular + 's'}"


def first_few(names: list[str], most: int = 3) -> str:
    """Such as `a, b, c and 4 more`."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown
