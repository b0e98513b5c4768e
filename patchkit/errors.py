"""Bad input, and the one layout in which every problem is reported."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable


class InputError(Exception):
    """Something that the user gave cannot be used. Commands print it and exit with status 2."""

    def __init__(self, cause: str, remedy: str, file: str = "", line: int = 0) -> None:
        super().__init__(cause, remedy, file, line)
        self.cause, self.remedy, self.file, self.line = cause, remedy, file, line

    def __str__(self) -> str:
        return diagnostic(self.file, self.line, f"error: {self.cause}", "", self.remedy)


def diagnostic(file: str, line: int, headline: str, detail: str, remedy: str) -> str:
    place = f"{file}:{line}: " if line else f"{file}: " if file else ""
    rest = [*detail.splitlines(), *([f"next: {remedy}"] if remedy else [])]
    return printable("\n  ".join([place + headline.replace("\n", " "), *rest]))


def printable(text: str) -> str:
    """Text that can steer neither a terminal nor GitHub's runner."""
    return defused(visible(text))


def visible(text: str) -> str:
    """Control characters, other than newlines and tabs, are spelled out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in "\n\t" else ascii(char)[1:-1] for char in text)


def defused(text: str) -> str:
    """GitHub's runner takes `::` at the start of a line, after any whitespace, and `##[` anywhere, for a command.

    The last character of each is spelled as an escape, which in JSON stands for that very character.
    """
    return re.sub(r"((?:^|[\r\n])[^\S\r\n]*:):", r"\1\\u003a", text).replace("##[", "##\\u005b")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f" (did you mean `{close[0]}`?)" if close else ""


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def first_few(names: list[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
