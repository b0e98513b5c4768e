"""The calls that upstream itself makes, which say whether an override's gap is ever met."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check import text_search
from patchkit.surface.skimming import never_says, skim
from patchkit.surface.tree import Tree
from patchkit.syntax.nodes import DefinitionNode, dotted

_MOST_FILES = 60  # that are parsed for one question


class CallShape(NamedTuple):
    """One call in upstream's source."""

    name: str  # of the callee: `f` for `a.b.f(...)`, and "" if it has none
    receiver: str  # `a.b` for that call, and `super()` for `super().f(...)`
    positional: int
    keywords: frozenset[str]
    unpacks: bool
    around: tuple[str, ...]  # the names of the classes and functions that it stands in


def of_name(tree: Tree, name: str) -> list[CallShape] | None:
    """Return the calls of anything of this name, or None if they are too many to read."""
    calls = _near(tree, f"{name}(")
    return calls and [call for call in calls if call.name == name]


def with_keyword(tree: Tree, keyword: str) -> list[CallShape] | None:
    """Return the calls that pass a keyword, or None if they are too many to read."""
    calls = _near(tree, f"{keyword}=")
    return calls and [call for call in calls if keyword in call.keywords]


def _near(tree: Tree, text: str) -> list[CallShape] | None:
    definition, use = f"def {text}".encode(), text.encode()
    holders = text_search.sources_with(tree, text).values()
    sources = [source for source in holders if source.count(use) > source.count(definition)]
    if len(sources) > _MOST_FILES:
        return None
    try:
        return [call for source in sources for call in _calls(skim(source, "<code>"), text, ())]
    except (SyntaxError, RecursionError):
        return None


def _calls(node: ast.AST, text: str, around: tuple[str, ...]) -> Iterator[CallShape]:
    """Yield the calls in a node, but for those in a definition that lacks the text."""
    if isinstance(node, DefinitionNode):
        if never_says(node, text):
            return
        around = (*around, node.name)
    elif isinstance(node, ast.Call):
        yield _shape(node, around)
    for child in ast.iter_child_nodes(node):
        yield from _calls(child, text, around)


def _shape(call: ast.Call, around: tuple[str, ...]) -> CallShape:
    name, receiver = getattr(call.func, "id", ""), ""
    match call.func:
        case ast.Attribute(value=ast.Call(func=ast.Name("super")), attr=name):
            receiver = "super()"
        case ast.Attribute(value=value, attr=name):
            receiver = dotted(value) or ""
    keywords = frozenset(keyword.arg for keyword in call.keywords if keyword.arg)
    is_starred = any(isinstance(argument, ast.Starred) for argument in call.args)
    unpacks = is_starred or len(keywords) < len(call.keywords)
    return CallShape(name, receiver, len(call.args), keywords, unpacks, around)
