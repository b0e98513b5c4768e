"""`replace` where upstream's function must stay: it is inherited, or the patch has `only_if`.

The replacement is then reached through a gate, as the hook of a `wrap` is.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from patchkit.patches.patch import Patch
from patchkit.rewrites.replace.by_code import uses_original
from patchkit.rewrites.shared import compilers, forwarders, gates, makers, rebinding
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import Broken, Change, Order, Rewrite
from patchkit.rewrites.shared.functions import binder_kind, named_decorators
from patchkit.rewrites.shared.overrides import InheritedTarget
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing
from patchkit.syntax.changes import ReplaceExpression
from patchkit.syntax.nodes import Function, decorator_names, is_accessor
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Text

_USE_WRAP = "use `wrap`, whose hook is given the original"


def of_inherited(target: InheritedTarget) -> Rewrite:
    patch, name = target.patch, target.target.name
    if patch.entry.predicate:
        _refuse_abstract(target.target, target.functions)
    if provider := patch.entry.provider:
        return target.rewrite(forwarders.provided(patch, provider), [])
    code = _checked_code(patch, target.target, target.functions)
    classes = target.classes
    return target.rewrite(*makers.deferred(patch, target.module, classes[0], code, name, classes))


def is_function(target: BoundTarget) -> bool:
    """Whether a gate can choose at the first call. It cannot for a class, a value or a kernel."""
    if target.functions:
        return not compilers.is_kernel(target.site)
    definition = target.surface.find(target.site.target).definition
    if not target.patch.entry.new_code or definition is None or target.is_imported_kernel:
        return False
    if definition.kind == "external":
        code = fragments.definition_of(target.name, target.patch.entry.new_code)
        return bool(_definitions(parsing.parse(code), target.name))
    return definition.kind == "function"


def changes(target: BoundTarget) -> list[Change]:
    """Those of a conditional replacement, if the target `is_function`."""
    patch, site = target.patch, target.site
    compilers.refuse(site, patch.entry, target.surface)
    _refuse_abstract(site.target, target.functions)
    if provider := patch.entry.provider:
        return [gates.request(target, forwarders.provided(patch, provider))]

    code = _checked_code(patch, site.target, target.functions)
    if target.functions:
        code = _without_registering_again(patch, code, target.functions[-1])
    holder = target.surface.find(site.target.parent).definition
    classes = [holder.node] if holder and isinstance(holder.node, ast.ClassDef) else []
    function, placed = makers.deferred(
        patch, site.module, site.nodes[0], code, target.name, classes
    )
    if target.functions:
        return [*placed, gates.request(target, function)]
    return [*placed, *rebinding.through_runtime(target, function.holder, Order.REPLACEMENT)]


def _refuse_abstract(target: Target, functions: Sequence[Function]) -> None:
    names = [name for function in functions for name in decorator_names(function)]
    if any(name.rpartition(".")[2] == "abstractmethod" for name in names):
        cause = f"{target} is abstract, which is settled before `only_if` is asked."
        raise Broken(cause, "use `when` instead, or `replace` the class")


def _definitions(code: ast.Module, name: str) -> list[Function]:
    return [node for node in code.body if isinstance(node, Function) and node.name == name]


def _checked_code(patch: Patch, target: Target, originals: Sequence[Function]) -> str:
    """The patch's code, if a gate of upstream's kind can call the function that it defines."""
    code = fragments.definition_of(target.name, patch.entry.new_code)
    tree = parsing.parse(code)
    if uses_original(tree.body, target.name):
        raise Broken(f"`code` builds on {target}, which is not in its scope here.", _USE_WRAP)
    upstreams = {kind for original in originals for kind in _binders(original)}
    for own in _definitions(tree, target.name):
        if is_accessor(own):
            cause = f"only the getter of {target} can be replaced here, and `code` has more."
            raise Broken(cause, "leave the setter and the deleter out, or `replace` the class")
        if originals and (others := _binders(own) - upstreams):
            cause = f"`code` makes {target} a {others.pop()}, which upstream's is not."
            raise Broken(cause, "keep the kind of member that it is, or `replace` the class")
    return code


def _binders(function: Function) -> set[str]:
    return set(filter(None, map(binder_kind, decorator_names(function))))


def _without_registering_again(patch: Patch, code: str, original: Function) -> str:
    """Apply a decorator that the code repeats only if upstream's turned out to be a mere wrapper.

    Any other has been given the gate, and so serves the replacement already.
    """
    innermost_first = [name for name in decorator_names(original)[::-1] if not binder_kind(name)]
    tree = parsing.parse(code)
    substitutions = []
    for own in _definitions(tree, original.name):
        for name, decorator in named_decorators(own):
            if name and name in innermost_first:
                arguments = f"{innermost_first.index(name)}, lambda: {ast.unparse(decorator)}"
                call = f"{gates.placement_name(patch)}.repeated({arguments})"
                substitutions.append(ReplaceExpression(decorator, call))
    return apply_changes(Text(code), tree, substitutions).source
