"""`syntax-error`: a file of the plugin cannot be read, and so was not checked."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.rule import Problem, Rule
from patchkit.plugin.files import FileProblem


def _at_unreadable_file(problem: FileProblem) -> Iterator[Problem]:
    message = f"this file was not checked: {problem.message}."
    yield Problem(None, message, "correct it, or check it with a newer Python")


RULE = Rule("syntax-error", at_unreadable_file=_at_unreadable_file)
