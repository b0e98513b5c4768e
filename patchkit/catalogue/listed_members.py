"""Classes that can have no alias, because upstream lists their members.

An alias hides from upstream's look-ups, but nothing can keep its name out of `dir(cls)` and
`vars(cls)`.
"""

from __future__ import annotations

import ast
import re

from patchkit.surface.model import Surface
from patchkit.surface.targets import Target

_OWN_CLASS = r"cls|type\(self\)|self\.__class__"


def lists_members(surface: Surface, cls: Target) -> bool:
    """Whether a class lists its own members, or its module lists them."""
    definition = surface.find(cls).definition
    if not definition or not isinstance(definition.node, ast.ClassDef) or not definition.module:
        return False
    text = definition.module.source.decode("utf-8", "replace")
    if not any(word in text for word in ("dir(", "vars(", "__dict__")):
        return False
    node = definition.node
    body = "\n".join(text.split("\n")[node.lineno - 1 : node.end_lineno])
    return _lists(re.escape(node.name), text) or _lists(_OWN_CLASS, body)


def _lists(subject: str, text: str) -> bool:
    """Whether a text has `dir(x)`, `vars(x)` or `x.__dict__`, other than to read one name."""
    walk = rf"\b(?:dir|vars)\((?:{subject})\)|(?<![\w.])(?:{subject})\.__dict__"
    return re.search(rf"(?:{walk})(?!\[|\.get\()", text) is not None
