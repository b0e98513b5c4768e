"""Which statements or items of an old row are which of a new one."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterator, Sequence

from patchkit.merging.alignment import align
from patchkit.rewrites.edit import likeness
from patchkit.rewrites.edit.search import Run
from patchkit.syntax import items
from patchkit.syntax.nodes import DefinitionNode, dotted, string_value

PairingKey = Callable[[ast.stmt], Hashable]


def aligned(old: Run, new: Run, keys: Sequence[PairingKey]) -> Iterator[tuple[Run, Run]]:
    """Yield, in order, the pairs that correspond and the runs between them.

    Pairs are made by the first key, of what is left by the second, and so on.
    """
    if not keys or not old or not new:
        if old or new:
            yield old, new
        return
    old_start = new_start = 0
    for one, other in align(list(map(keys[0], old)), list(map(keys[0], new))).items():
        yield from aligned(old[old_start:one], new[new_start:other], keys[1:])
        yield [old[one]], [new[other]]
        old_start, new_start = one + 1, other + 1
    yield from aligned(old[old_start:], new[new_start:], keys[1:])


def kind(node: ast.stmt) -> str:
    return type(node).__name__


def kind_and_subject(node: ast.stmt) -> str:
    """Equal for `x = 1` and `x = 2`, and for `size=1` and `size=2` among arguments."""
    match node:
        case items.Element(value=ast.keyword(arg=name)):
            return f"{name}="
        case items.ParameterItem(parameter=ast.arg(arg=name)):
            return name
        case items.Element(value=value):
            return f"{type(value).__name__} {likeness.subject(value)}"
    subject = "" if isinstance(node, DefinitionNode) else likeness.subject(node)
    return f"{kind(node)} {subject}"


def is_table(display: items.Display) -> bool:
    """Whether a display's items stand each for itself. In `a, b = pair`, their places mean more."""
    if isinstance(display, ast.Dict):
        return True
    is_read = isinstance(getattr(display, "ctx", ast.Load()), ast.Load)
    if not is_read or any(isinstance(element, ast.Slice) for element in display.elts):
        return False
    if not isinstance(display, ast.Tuple) or all(map(string_value, display.elts)):
        return True
    return len({element.lineno for element in display.elts}) > 1 and all(map(dotted, display.elts))
