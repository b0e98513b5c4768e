"""Code as the set of its runs of six tokens, which layout and comments do not affect."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set

from patchkit.syntax import lexer

RUN_LENGTH = 6
TokenRun = int  # the hash of its tokens, which takes less memory and compares quicker

# Outside the group, and so dropped: docstrings, comments, and the comma before a closing bracket.
_TOKEN = re.compile(
    rf"\s*(?:(?:{lexer.LONG_STRING})|{lexer.COMMENT}|,(?=\s*[)\]}}])"
    rf"|(\w+|{lexer.SHORT_STRING}|\S))"
)


def tokens_of(code: str) -> list[str]:
    return list(filter(None, _TOKEN.findall(code.rstrip())))


def runs_of(tokens: Sequence[str]) -> set[TokenRun]:
    return set(map(hash, zip(*(tokens[start:] for start in range(RUN_LENGTH)), strict=False)))


def share(runs: Set[TokenRun], within: Set[TokenRun]) -> float:
    """Return the part of some runs that others hold too, from 0 to 1."""
    return len(runs & within) / len(runs) if runs else 0.0


def resemblance(first: Set[TokenRun], second: Set[TokenRun]) -> float:
    """Return how alike two pieces of code are, from 0 to 1. A mere part is unlike the whole."""
    return 2 * len(first & second) / (len(first) + len(second) or 1)
