"""`$NAME` and `$$$NAME`, as Python's parser is made to read them.

A *hole*, `$NAME`, stands for one expression. A *run*, `$$$NAME`, stands for any number of
statements or items. Each becomes an identifier that starts with PLACEHOLDER.
"""

from __future__ import annotations

import ast
import functools
import re
from dataclasses import dataclass, field
from typing import TypeGuard

from patchkit.syntax import items, lexer

PLACEHOLDER = "_patchkit_hole_"
RUN = PLACEHOLDER + "0"  # no NAME starts with a digit
# A run as `spelled_for_python` leaves it.
SPELLED_RUN = re.compile(rf"(?:\*\*)?(?P<name>{RUN}\w*)(?:={RUN})?")

_NAME = r"[A-Za-z_]\w*"
_TOKEN = lexer.in_code(rf"\$\$\$(?:{_NAME})?|\${_NAME}|[][(){{}}]|[=!<>:]=|[=:]|(?<=[,({{])\s*\*\*")
_SPELLED = re.compile(rf"(?:\*\*)?{RUN}(?:\d+|(?P<run>\w+))(?:={RUN})?|{PLACEHOLDER}")


@dataclass
class _Brackets:
    """A pair of brackets that is being read."""

    opening: str
    marks: set[str] = field(default_factory=set)  # those of `=`, `:` and `**` seen right in it
    runs: list[int] = field(default_factory=list)  # the indexes of its runs among the parts


def spelled_for_python(code: str) -> str:
    """Return code in which each placeholder is something that may stand in its place.

    A run is `**name` among a dict's entries, and `name=...` behind a keyword or a default.
    """
    parts: list[str] = []
    open_brackets = [_Brackets("")]
    position = 0
    for token in _TOKEN.finditer(code):
        word, inner = token["code"], open_brackets[-1]
        if not word:
            continue
        parts += [code[position : token.start()], word]
        position = token.end()
        if word.startswith("$$$"):
            parts[-1] = RUN + (word.removeprefix("$$$") or str(len(parts)))
            if inner.opening == "(" and inner.marks & {"=", "**"}:
                parts[-1] += f"={RUN}"
            inner.runs.append(len(parts) - 1)
        elif word.startswith("$"):
            parts[-1] = PLACEHOLDER + word.removeprefix("$")
        elif word in ("(", "[", "{"):
            open_brackets.append(_Brackets(word))
        elif word in (")", "]", "}") and inner.opening:
            open_brackets.pop()
            if word == "}" and inner.marks & {":", "**"}:
                for index in inner.runs:
                    parts[index] = "**" + parts[index]
        else:
            inner.marks.add(word.strip())
    return "".join(parts) + code[position:]


def as_written(code: str) -> str:
    """Undo `spelled_for_python`, for some code or one identifier."""

    def written(match: re.Match[str]) -> str:
        return "$" if match[0] == PLACEHOLDER else "$$$" + (match["run"] or "")

    return _SPELLED.sub(written, code)


def is_hole(node: object) -> TypeGuard[ast.Name]:
    """Whether an expression of a pattern is a placeholder, of either kind."""
    return isinstance(node, ast.Name) and node.id.startswith(PLACEHOLDER)


def run_name(node: object) -> str | None:
    """Return the identifier of the `$$$NAME` that a statement or item is, or else None."""
    match node:
        case (
            ast.Expr(value=ast.Name(id=name))
            | items.Element(value=ast.Name(id=name) | ast.keyword(arg=name))
            | items.Element(value=ast.alias(name=name, asname=None))
            | items.Entry(key=None, value=ast.Name(id=name))
            | items.ParameterItem(mark="", parameter=ast.arg(arg=name, annotation=None))
        ) if name and name.startswith(RUN):
            return name
    return None


def identifier_in(node: ast.AST) -> str | None:
    """Return the placeholder's identifier that one node holds as a name of any sort."""
    if isinstance(node, ast.Constant):
        return None
    for _, value in ast.iter_fields(node):
        for word in value if isinstance(value, list) else [value]:
            if isinstance(word, str) and PLACEHOLDER in word:
                return word
    return None


@functools.lru_cache(maxsize=16384)
def has_runs(node: ast.AST) -> bool:
    """Whether a `$$$NAME` stands anywhere in a node of a pattern."""
    return any(RUN in (identifier_in(part) or "") for part in ast.walk(node))
