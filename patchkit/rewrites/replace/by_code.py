"""`replace` with `code`: the code takes the place of upstream's, or else runs right after it."""

from __future__ import annotations

import ast
from collections.abc import Hashable

from patchkit.rewrites.replace import decorators, lasting
from patchkit.rewrites.shared import conditional, rebinding
from patchkit.rewrites.shared.bindings import BoundTarget, builds_on
from patchkit.rewrites.shared.changes import Broken, InPlace, Order
from patchkit.rewrites.shared.functions import named_decorators, opaque_decorators
from patchkit.rewrites.shared.snippets import RUNTIME, identifier, label, quoted
from patchkit.syntax import parsing
from patchkit.syntax.changes import AddComment, ReplaceExpression
from patchkit.syntax.nodes import Function, decorator_names


def changes(target: BoundTarget, code: str) -> list[InPlace]:
    """Upstream's definition goes, unless the code builds on it or needs its decorators to run."""
    body = parsing.parse(code).body
    if uses_original(body, target.name):
        return _after_original(target, code, body)
    if target.functions:
        placed = [
            target.in_place_of(function, decorators.added_to(code, target, function))
            for function in target.functions
        ]
        return placed + lasting.against_other_bindings(target, code)
    is_class = all(isinstance(node, ast.ClassDef) for node in target.bindings)
    if is_class and not _classes_with_lost_decorators(target, body):
        return [target.in_place_of(cls, code) for cls in target.bindings]
    return _in_place_of_values(target, body) or _after_original(target, code, body)


def conditional_changes(target: BoundTarget, code: str, has_rivals: bool) -> list[InPlace]:
    """For a class, a value or a kernel under `only_if`. Upstream's definition always stays."""
    body = parsing.parse(code).body
    if target.functions:
        if not uses_original(body, target.name):
            code = decorators.added_to(code, target, target.functions[-1])
        code = conditional.guarded(target.patch, code)
        return [rebinding.after(target, target.bindings[-1], code, Order.REPLACEMENT)]
    if has_rivals or uses_original(body, target.name):
        return _after_original(target, code, body)
    return _in_place_of_values(target, body) or _after_original(target, code, body)


def uses_original(body: list[ast.stmt], name: str) -> bool:
    """Whether code reads the name before it has defined it anew."""
    for statement in body:
        if builds_on(statement, name):
            return True
        if isinstance(statement, (Function, ast.ClassDef)) and statement.name == name:
            break
    return False


def _in_place_of_values(target: BoundTarget, body: list[ast.stmt]) -> list[InPlace]:
    """Change only the values, if the code and every binding are plain assignments.

    So a field keeps its annotation, and upstream's expression is never evaluated.
    """
    if len(body) != 1 or not isinstance(body[0], ast.Assign):
        return []
    value = _assigned_value(body[0], target.name)
    if value is None:
        return []
    code = ast.unparse(value)
    placed = []
    for binding in target.bindings:
        upstreams = _assigned_value(binding, target.name)
        if upstreams is None:
            return []
        placed.append(_instead_of(target, upstreams, code))
    first = target.site.statement_with(target.bindings[0])
    return [*placed, target.in_place(AddComment(first, label(target.patch), above=True))]


def _instead_of(target: BoundTarget, upstreams: ast.expr, code: str) -> InPlace:
    """Put an expression in the place of upstream's, wherever the patch is in force."""
    if target.patch.entry.predicate is None:
        return target.in_place(ReplaceExpression(upstreams, code))
    hole = identifier(target.patch, "upstream")
    choice = conditional.at_binding(target.patch, code, hole)
    # It is shared, or it would collide with the rival that speaks for the target's source.
    change = ReplaceExpression(upstreams, choice, holes={hole: upstreams}, shared=True)
    return target.in_place(change)


def decorator_claims(target: BoundTarget, code: str) -> dict[str, Hashable]:
    """Only one of a class's conditional replacements can switch one of its decorators off."""
    body = parsing.parse(code).body
    classes = [] if uses_original(body, target.name) else rebinding.decorated_classes(target.site)
    repeated = [decorator for cls in classes for decorator in _repeated_decorators(cls, body)]
    subjects = (f"@{ast.unparse(node)}, which both repeat for {target.name}" for node in repeated)
    return {f"{subject} in {target.module.name}": target.patch.identity for subject in subjects}


def _assigned_value(statement: ast.stmt, name: str) -> ast.expr | None:
    """The value, if a statement is just `name = value`, with or without an annotation."""
    match statement:
        case ast.Assign(targets=[ast.Name(assigned)]) | ast.AnnAssign(target=ast.Name(assigned)):
            return statement.value if assigned == name else None
    return None


def _after_original(target: BoundTarget, code: str, body: list[ast.stmt]) -> list[InPlace]:
    """Upstream's definition runs, and then the code.

    What upstream's decorators did for a class, the runtime then passes on to the new class.
    """
    if target.functions == target.bindings and any(map(opaque_decorators, target.functions)):
        cause = (
            f"`code` builds on {target.site.target}, "
            "so that function's decorators would not see the replacement."
        )
        raise Broken(cause, "use `wrap`, whose hook is given the original")

    placed = rebinding.keep_super_calls(target)
    classes = _classes_with_lost_decorators(target, body)
    placed += [rebinding.record_undecorated(target, cls) for cls in classes]
    if not uses_original(body, target.name):
        # Upstream's class must not be registered by a decorator that the code applies itself.
        for cls in rebinding.decorated_classes(target.site):
            for decorator in _repeated_decorators(cls, body):
                placed.append(_instead_of(target, decorator, "(lambda cls: cls)"))
    if classes:
        code = _with_succession(target, code)
    code = conditional.guarded(target.patch, code)
    return [rebinding.after(target, target.bindings[-1], code, Order.REPLACEMENT), *placed]


def _with_succession(target: BoundTarget, code: str) -> str:
    succession = identifier(target.patch, "succession")
    start = f"{succession} = {RUNTIME}.Succession({target.name}, {quoted(target.patch.id)})"
    return "\n".join([start, code, f"{succession}.hand_over({target.name})", f"del {succession}"])


def _classes_with_lost_decorators(target: BoundTarget, body: list[ast.stmt]) -> list[ast.ClassDef]:
    """Upstream's classes with a decorator that may register or mark them, which the code lacks."""
    classes = []
    for cls in rebinding.decorated_classes(target.site):
        repeated = _repeated_decorators(cls, body)
        lost = [name for name, decorator in named_decorators(cls) if decorator not in repeated]
        if not all(map(rebinding.is_self_contained, lost)):
            classes.append(cls)
    return classes


def _repeated_decorators(cls: ast.ClassDef, body: list[ast.stmt]) -> list[ast.expr]:
    """Those of a class's decorators for which its replacement has one of the same name."""
    own_names = set()
    for node in body:
        if isinstance(node, ast.ClassDef) and node.name == cls.name:
            own_names.update(decorator_names(node))
    return [decorator for name, decorator in named_decorators(cls) if name and name in own_names]
