"""Whether upstream has the code of an inline `replace` already."""

from __future__ import annotations

import ast
import copy
from collections.abc import Sequence

from patchkit.rewrites.shared.bindings import BoundTarget, builds_on
from patchkit.rewrites.shared.context import Site
from patchkit.rewrites.shared.functions import BINDERS
from patchkit.surface.module import Module
from patchkit.surface.scope import Binding, read_scope
from patchkit.syntax import fragments, parsing
from patchkit.syntax.comparing import same
from patchkit.syntax.nodes import (
    DefinitionNode,
    dotted_end,
    is_overload,
    without_call,
    without_docstring,
)


def is_merged(code: str, target: BoundTarget) -> bool:
    """Whether the target is defined as `code` defines it, and all else that it brings is there."""
    site, name = target.site, target.name
    if not site.certain or _is_bound_again(target):
        return False
    body = parsing.parse(fragments.definition_of(name, code)).body
    history = read_scope(body, site.module.package).history

    binding_nodes = {binding.node for bindings in history.values() for binding in bindings}
    if not all(node in binding_nodes or _stands_in(node, site.body) for node in body):
        return False
    for helper, bindings in history.items():
        if helper != name and not _has_helper(site.module, helper, bindings[-1]):
            return False
    return _defines_alike([own for own in history[name] if not is_overload(own.node)], site)


def _is_bound_again(target: BoundTarget) -> bool:
    """Whether something besides its definitions binds the target, as a star import may."""
    return not set(target.bindings).issubset(target.site.nodes) or bool(target.outside_assignments)


def _stands_in(node: ast.stmt, body: list[ast.stmt]) -> bool:
    return any(same(node, other) for other in body)


def _has_helper(module: Module, name: str, own: Binding) -> bool:
    live = module.scope.names.get(name)
    return bool(live and live.certain and _is_like_all(own, live.bindings))


def _defines_alike(own: list[Binding], site: Site) -> bool:
    """Whether the code's bindings of the target are upstream's."""
    theirs = site.bindings
    if len(own) != 1:
        return len(own) == len(theirs) > 0 and all(map(_is_like, own, theirs))
    if builds_on(own[0].node, site.target.name):
        # `LIMIT = LIMIT * 2` follows upstream's own definition, and must not follow itself.
        return len(theirs) > 1 and _is_like(own[0], theirs[-1])
    return _is_like_all(own[0], theirs)


def _is_like_all(own: Binding, theirs: Sequence[Binding]) -> bool:
    return all(_is_like(own, binding) for binding in theirs)


def _is_like(own: Binding, theirs: Binding) -> bool:
    if own.kind != theirs.kind:
        return False
    if own.kind == "import":
        return own.origin == theirs.origin
    if own.kind == "module":
        return own.origin == theirs.origin and same(own.node, theirs.node)
    if isinstance(own.node, ast.Assign) and own.value:
        return same(own.value, theirs.value)
    if isinstance(own.node, DefinitionNode) and isinstance(theirs.node, DefinitionNode):
        return same(own.node, _as_far_as_said(theirs.node, own.node))
    return same(own.node, theirs.node)


def _as_far_as_said(theirs: DefinitionNode, own: DefinitionNode) -> DefinitionNode:
    """Return upstream's definition without its docstring, or its binders, if the code has none."""
    trimmed = copy.copy(theirs)
    if ast.get_docstring(own) is None:
        trimmed.body = without_docstring(theirs.body)
    if not any(map(_is_binder, own.decorator_list)):
        trimmed.decorator_list = [node for node in theirs.decorator_list if not _is_binder(node)]
    return trimmed


def _is_binder(decorator: ast.expr) -> bool:
    """Whether a decorator only says how a method is bound, as `staticmethod` does."""
    return dotted_end(without_call(decorator)) in BINDERS
