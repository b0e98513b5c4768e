"""What one release says of one setting."""

import ast
import re
from dataclasses import dataclass

from patchkit.catalogue.settings import Kind, State

_DEPRECATED = re.compile(
    r"^\W*(?:warning\W+)?deprecated\b|\[deprecated\]|\.\. deprecated::|(?-i:\bDEPRECATED\b)"
    r"|\b(?:this|it)(?: \w+)? (?:is|has been) deprecated",
    re.IGNORECASE,
)
_WITHOUT_EFFECT = re.compile(
    r"\b(?:no effect|(?:is|be) ignored|no longer used)\b(?! (?:if|when|with|unless)\b)"
)


@dataclass
class Declared:
    kind: Kind
    name: str
    state: State = State.PRESENT
    of: str | None = None
    takes: str | None = None
    default: str | None = None
    holds: str | None = None
    lists_choices: bool = False
    text: str = ""  # upstream's help, which may name a successor. It is never written out


def state_told_by(text: str, is_deprecated: bool = False) -> State:
    """Return what a setting's own help or docstring says of it."""
    text = " ".join(text.split())
    if not is_deprecated and not _DEPRECATED.search(text):
        return State.PRESENT
    return State.IGNORED if _WITHOUT_EFFECT.search(text) else State.DEPRECATED


def literal_text(node: ast.expr | None) -> str | None:
    """Return the source of an expression that is a literal."""
    if node is None:
        return None
    try:
        return repr(ast.literal_eval(node))
    except ValueError:
        return None


def strings_in(node: ast.AST | None) -> list[str]:
    parts = ast.walk(node) if node else ()
    constants = (part.value for part in parts if isinstance(part, ast.Constant))
    return [value for value in constants if isinstance(value, str)]


def last_name(node: ast.expr) -> str:
    """Return `b` of `a.b` and of `b`, and nothing of another expression."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def keywords_of(call: ast.Call) -> dict[str, ast.expr]:
    return {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
