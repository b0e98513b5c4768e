"""Finding Python's strings and comments without parsing: many times faster than `tokenize`.

The patterns need no flags and have no groups, so that they can be parts of others, for text or,
encoded, for bytes. A string's prefix is not matched. An f-string that uses its own quotes inside
its braces is taken for several strings with code between them.
"""

from __future__ import annotations

import re

_ESCAPE = r"\\(?:\r\n|[\s\S])"
LONG_STRING = "|".join(
    rf"{quote * 3}[^{quote}\\]*(?:(?:\\[\s\S]|{quote}(?!{quote * 2}))[^{quote}\\]*)*{quote * 3}"
    for quote in "\"'"
)
# It does not take the first two quotes of a long string for an empty one.
SHORT_STRING = "|".join(
    rf"{quote}(?!{quote * 2})[^{quote}\\\n]*(?:{_ESCAPE}[^{quote}\\\n]*)*{quote}" for quote in "\"'"
)
STRING = f"{LONG_STRING}|{SHORT_STRING}"
COMMENT = r"#[^\r\n]*"
STRING_OR_COMMENT = re.compile(f"{STRING}|{COMMENT}")


def in_code(pattern: str) -> re.Pattern[str]:
    """Compile a pattern that is to be found outside strings and comments.

    It matches those too, so as to pass over them: only a match in which the group `code` took part
    is one of `pattern`. The pattern is tried first, so it can be one that takes a comment.
    """
    return re.compile(f"{STRING}|(?P<code>{pattern})|{COMMENT}")


_LINE_START = in_code(r"\n[ \t]*(?=\n)|\n")
_COMMENT_WITH_BLANKS = in_code(rf"\n?[ \t]*{COMMENT}")
_LAST_COMMENT = in_code(rf"{COMMENT}\Z")


def indented(code: str, margin: str) -> str:
    """Move code to the right. Blank lines, and the contents of strings, get no margin."""
    if not margin:
        return code

    def shifted(match: re.Match[str]) -> str:
        if not match["code"]:
            return match[0]
        is_blank = match.string[match.end() : match.end() + 1] in ("", "\n")
        return "\n" if is_blank else "\n" + margin

    return _LINE_START.sub(shifted, "\n" + code)[1:]


def dedented(code: str, width: int) -> str:
    """Move each line after the first up to `width` blanks to the left, but not within strings."""
    line_start = rf"\n[ \t]{{0,{width}}}"
    if not any(mark in code for mark in ('"""', "'''", "\\\n", "\\\r")):  # no string has two lines
        return re.sub(line_start, "\n", code)
    return _replace(in_code(line_start), "\n", code)


def without_comments(code: str) -> str:
    """Drop the comments, with the blanks before them, and the lines that held nothing else."""
    return _replace(_COMMENT_WITH_BLANKS, "", code)


def ends_in_comment(code: str) -> bool:
    return any(match["code"] for match in _LAST_COMMENT.finditer(code))


def _replace(pattern: re.Pattern[str], replacement: str, code: str) -> str:
    return pattern.sub(lambda match: replacement if match["code"] else match[0], code)
