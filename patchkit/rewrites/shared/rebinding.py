"""`replace` and `wrap` of a class, kernel, value or import: upstream binds the name, then we do."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.rewrites.shared import compilers, conditional, guards
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import Append, Broken, InPlace, Order
from patchkit.rewrites.shared.context import Site
from patchkit.rewrites.shared.snippets import RUNTIME, block, quoted
from patchkit.syntax.changes import AddDecorator, InsertAfter, InsertBefore, ReplaceExpression
from patchkit.syntax.nodes import Function, decorator_names, dotted, walk_own

# The standard library's class decorators. They register nothing, and leave no mark for others.
_SELF_CONTAINED = {"dataclass", "final", "runtime_checkable", "total_ordering", "unique"}


def through_runtime(target: BoundTarget, hook: str, order: Order) -> list[InPlace]:
    """Bind the target to what `runtime.rebind` makes of it. `hook` is an expression."""
    entry, name = target.patch.entry, target.name
    definition = target.surface.find(target.site.target).definition
    kind = definition.kind if definition else None
    decorated = decorated_classes(target.site)

    arguments = [name, hook, quoted(target.patch.id)]
    if entry.passes_original:
        arguments.append("wraps=True")
    if decorated:
        arguments.append("is_decorated=True")
    if entry.predicate:
        arguments.append(f"only_if={conditional.variable(target.patch)}")
    is_kernel = compilers.is_kernel(target.site)
    if is_kernel:
        arguments.append('kind="kernel"')
    elif target.is_imported_kernel and not entry.passes_original:
        arguments.append('kind="value"')
    code = f"{name} = {RUNTIME}.rebind({', '.join(arguments)})"
    if entry.passes_original and kind == "function" and len(target.site.nodes) > 1:
        # An optional import that failed has no calls to hook.
        code = guards.under(f"if {name} is not None", code)

    changes = [after(target, target.bindings[-1], code, order), *keep_super_calls(target)]
    changes += [record_undecorated(target, cls) for cls in decorated]
    if entry.references and (kind == "class" or is_kernel):
        changes += _chances_to_catch_up(target)
    return changes


def after(target: BoundTarget, binding: ast.stmt, code: str, order: Order) -> InPlace:
    """Run code as soon as one of the target's bindings has, before others can take the name."""
    site, text = target.site, target.text
    if not text.stands_first(text.start(site.body[0])):
        raise Broken(f"{site.target} stands on its class's header line.", "use `edit` for it")
    statement = site.statement_with(binding)
    is_on_earlier_branch = statement is not binding and binding is not target.bindings[-1]
    if is_on_earlier_branch or not site.certain:
        code = guards.if_bound(target.name, code)
    gap = "\n" if isinstance(statement, (ast.ClassDef, Function)) else ""
    return target.in_place(InsertAfter(statement, block(target.patch, code, gap=gap)), order)


def on_stand_in(target: BoundTarget) -> list[Append]:
    """Show the new value on a stand-in that the module puts in its own place in `sys.modules`."""
    if target.site.is_member or not target.module.is_replaced:
        return []
    call = f"{RUNTIME}.show_on_stand_in(globals(), {quoted(target.name)})"
    return [Append(target.module.name, block(target.patch, call))]


def decorated_classes(site: Site) -> list[ast.ClassDef]:
    """The target's `class` statements that have a decorator which may register or mark them."""
    classes = [node for node in site.nodes if isinstance(node, ast.ClassDef)]
    return [cls for cls in classes if not all(map(is_self_contained, decorator_names(cls)))]


def is_self_contained(decorator_name: str) -> bool:
    return decorator_name.rpartition(".")[2] in _SELF_CONTAINED


def record_undecorated(target: BoundTarget, cls: ast.ClassDef) -> InPlace:
    """Show the runtime a class before its decorators run, so that it can tell what they did."""
    return target.in_place(AddDecorator(cls, f"{RUNTIME}.before_decorators", shared=True))


def keep_super_calls(target: BoundTarget) -> list[InPlace]:
    """Make `super(Name, self)` say `__class__`.

    Once the name means a subclass, such a call would otherwise reach its own method for ever.
    """
    classes = [node for node in target.site.nodes if isinstance(node, ast.ClassDef)]
    return [
        target.in_place(ReplaceExpression(own_name, "__class__", shared=True))
        for cls in classes
        for own_name in _own_names_in_super_calls(cls)
    ]


def _own_names_in_super_calls(cls: ast.ClassDef) -> Iterator[ast.Name]:
    for member in cls.body:
        for node in walk_own(member):
            match node:
                case ast.Call(ast.Name("super"), [ast.Name(cls.name) as own_name, _]):
                    yield own_name


def _chances_to_catch_up(target: BoundTarget) -> Iterator[InPlace]:
    """Try a waiting `with` again before each later line that could make an instance.

    A `with` has to wait if its module imports a name that the target's module defines later.
    """
    module, text = target.module, target.text
    own_callables = {
        name
        for name, history in module.scope.history.items()
        if history[0].kind in ("class", "function")
    }
    own_callables.add(target.site.target.path[0])
    bound_at = target.bindings[-1].end_lineno or 0
    first_on_line = module.syntax.body[0]
    for statement in module.syntax.body:
        if text.stands_first(text.start(statement)):
            first_on_line = statement
        if statement.lineno > bound_at and _calls_any(statement, own_callables):
            yield target.in_place(InsertBefore(first_on_line, f"{RUNTIME}.catch_up()", shared=True))


def _calls_any(statement: ast.stmt, names: set[str]) -> bool:
    """Whether running a statement calls one of the names, or an attribute of one."""
    if isinstance(statement, Function):
        return any(_calls_any(ast.Expr(default), names) for default in statement.args.defaults)
    calls = [node for node in walk_own(statement) if isinstance(node, ast.Call)]
    return any((dotted(call.func) or "").partition(".")[0] in names for call in calls)
