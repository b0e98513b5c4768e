"""Whether upstream has the code of an inline `replace` already."""

from __future__ import annotations

import ast
import copy
from collections.abc import Sequence

from patchkit.manifests import fragments
from patchkit.rewrites.shared.bindings import from_outside, of_site
from patchkit.rewrites.context import Context, Site
from patchkit.rewrites.shared.hooks import BINDERS
from patchkit.rewrites.matching import DEFINITIONS, same
from patchkit.surface.scope import Binding, Function, decorator_names, is_overload, read_scope, without_docstring
from patchkit.syntax import parsing


def is_merged(code: str, site: Site, context: Context) -> bool:
    """Whether the target is defined as `code` defines it, and the module has all else that `code` brings."""
    name, module = site.target.name, site.module
    is_bound_again = not set(of_site(site, context)).issubset(site.nodes)
    if is_bound_again or list(from_outside(site.target.path, module.syntax.body)):
        return False
    body = parsing.parse(fragments.definition_of(name, code)).body
    history = read_scope(body, module.package).history
    bound = {binding.node for bindings in history.values() for binding in bindings}
    if not site.certain or not all(node in bound or _stands_in(node, site.body) for node in body):
        return False
    for helper, bindings in history.items():
        live = module.scope.names.get(helper)
        if helper != name and not (live and live.certain and _all_alike(bindings[-1:], live.bindings)):
            return False
    own = [binding for binding in history[name] if not is_overload(binding.node)]
    if len(own) > 1:
        return len(own) == len(site.bindings) and all(map(_alike, own, site.bindings))
    if not own or not _reads(own[0].node, name):
        return _all_alike(own, site.bindings)
    # `LIMIT = LIMIT * 2` follows upstream's own definition, and must not follow itself.
    return len(site.bindings) > 1 and _alike(own[0], site.bindings[-1])


def _stands_in(node: ast.stmt, body: list[ast.stmt]) -> bool:
    return any(same(node, other) for other in body)


def _reads(node: ast.stmt, name: str) -> bool:
    parts = node.bases if isinstance(node, ast.ClassDef) else [] if isinstance(node, Function) else [node]
    names = (inner for part in parts for inner in ast.walk(part) if isinstance(inner, ast.Name))
    return isinstance(node, ast.AugAssign) or any(n.id == name and isinstance(n.ctx, ast.Load) for n in names)


def _all_alike(own: Sequence[Binding], theirs: Sequence[Binding]) -> bool:
    return bool(own) and all(_alike(own[0], binding) for binding in theirs)


def _alike(own: Binding, theirs: Binding) -> bool:
    if own.kind != theirs.kind:
        return False
    if own.kind in ("module", "import"):
        return own.origin == theirs.origin and (own.kind == "import" or _stands_in(own.node, [theirs.node]))
    if isinstance(own.node, ast.Assign) and own.value:
        return same(own.value, theirs.value)
    if isinstance(own.node, DEFINITIONS) and isinstance(theirs.node, DEFINITIONS):
        return same(own.node, _as_far_as_said(theirs.node, own.node))
    return same(own.node, theirs.node)


def _as_far_as_said(theirs: Function | ast.ClassDef, own: Function | ast.ClassDef) -> ast.stmt:
    """Upstream's definition without its docstring and its binding decorators, where the patch gives none."""
    trimmed = copy.copy(theirs)
    if ast.get_docstring(own) is None:
        trimmed.body = without_docstring(theirs.body)
    if not any(name.rpartition(".")[2] in BINDERS for name in decorator_names(own)):
        named = zip(theirs.decorator_list, decorator_names(theirs), strict=True)
        trimmed.decorator_list = [node for node, name in named if name.rpartition(".")[2] not in BINDERS]
    return trimmed
