"""`replace` and `wrap` of what no `def` makes: a class, a value or an import, whose name is bound once more."""

from __future__ import annotations

import ast

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import bindings, hooks
from patchkit.rewrites.shared.changes import RANK_BEFORE, Append, Broken, Splice
from patchkit.rewrites.shared.context import Context, Site
from patchkit.rewrites.shared.snippets import RUNTIME, block, quoted
from patchkit.syntax.nodes import Function, decorator_names, dotted, walk_own

# The standard library's class decorators, which put a class in no registry and leave no mark for others to read.
_SELF_CONTAINED = {"dataclass", "final", "runtime_checkable", "total_ordering", "unique"}


def through_runtime(
    patch: Patch, context: Context, site: Site, hook: str, rank: float
) -> list[Splice]:
    """Bind the target to what `runtime.rebind` makes of it. `hook` is an expression."""
    name = site.target.name
    arguments = [name, hook, quoted(patch.id)]
    if patch.entry.passes_original:
        arguments.append("wraps=True")
    decorated = decorated_classes(site)
    if decorated:
        arguments.append("is_decorated=True")
    code = f"{name} = {RUNTIME}.rebind({', '.join(arguments)})"
    definition = context.surface.find(site.target).definition
    if (
        patch.entry.passes_original
        and definition
        and definition.kind == "function"
        and len(site.nodes) > 1
    ):
        code = f"if {name} is not None:\n    {code}"  # an optional import that failed has no calls to hook

    last = bindings.of_site(site, context)[-1]
    changes = [after(patch, context, site, last, code, rank), *keep_super_calls(context, site)]
    changes += [note_marks(context, site, cls) for cls in decorated]
    if patch.entry.provider and definition and definition.kind == "class":
        changes += _chances_to_catch_up(context, site, last)
    return changes


def after(
    patch: Patch, context: Context, site: Site, binding: ast.stmt, code: str, rank: float
) -> Splice:
    """Statements that run once a binding has, before anything else can take the name."""
    text = context.text(site.module)
    statement = site.statement_with(binding)
    if not text.stands_first(text.start(site.body[0])):
        raise Broken(f"{site.target} stands on its class's header line.", "use `edit` for it")
    is_last = binding is bindings.of_site(site, context)[-1]
    if not site.certain or (statement is not binding and not is_last):
        code = hooks.if_bound(site.target.name, code)
    indent, end = text.block_indent(text.start(statement)), text.after(statement)
    gap = "\n" if isinstance(statement, (ast.ClassDef, Function)) else ""
    return Splice(site.module.name, end, end, block(patch, code, indent, gap), rank - len(indent))


def on_stand_in(patch: Patch, site: Site) -> list[Append]:
    """A module that puts a stand-in in `sys.modules` may serve the name from where it was first defined."""
    if len(site.target.path) > 1 or not site.module.is_replaced:
        return []
    return [
        Append(
            site.module.name,
            block(patch, f"{RUNTIME}.show_on_stand_in(globals(), {quoted(site.target.name)})"),
        )
    ]


def decorated_classes(site: Site) -> list[ast.ClassDef]:
    """The target's definitions whose decorators may register or mark it."""
    classes = [node for node in site.nodes if isinstance(node, ast.ClassDef)]
    return [cls for cls in classes if not all(map(is_self_contained, decorator_names(cls)))]


def is_self_contained(decorator_name: str) -> bool:
    return decorator_name.rpartition(".")[2] in _SELF_CONTAINED


def note_marks(context: Context, site: Site, cls: ast.ClassDef) -> Splice:
    text = context.text(site.module)
    line = text.before(text.start(cls, decorators=False))
    return Splice(
        site.module.name,
        line,
        line,
        f"{text.indent_at(line)}@{RUNTIME}.before_decorators\n",
        shared=True,
    )


def keep_super_calls(context: Context, site: Site) -> list[Splice]:
    """`super(Name, self)` in a class whose name is about to mean its subclass would call itself for ever."""
    text = context.text(site.module)
    return [
        Splice(
            site.module.name,
            text.start(call.args[0]),
            text.end(call.args[0]),
            "__class__",
            shared=True,
        )
        for cls in site.nodes
        if isinstance(cls, ast.ClassDef)
        for method in cls.body
        for call in walk_own(method)
        if isinstance(call, ast.Call)
        and ast.unparse(call).startswith(f"super({cls.name}, ")
        and len(call.args) == 2
        if isinstance(call.func, ast.Name)
    ]


def _chances_to_catch_up(context: Context, site: Site, binding: ast.stmt) -> list[Splice]:
    """A `with` may have to wait for a later name. It tries again before the module can make an instance."""
    module, text = site.module, context.text(site.module)
    own = {
        name
        for name, history in module.scope.history.items()
        if history[0].kind in ("class", "function")
    }
    own.add(site.target.path[0])
    splices = []
    for statement in module.syntax.body:
        if statement.lineno > (binding.end_lineno or 0) and _calls_any(statement, own):
            line = text.before(text.start(statement))
            splices.append(
                Splice(module.name, line, line, f"{RUNTIME}.catch_up()\n", RANK_BEFORE, shared=True)
            )
    return splices


def _calls_any(statement: ast.stmt, names: set[str]) -> bool:
    if isinstance(statement, Function):
        return any(_calls_any(ast.Expr(default), names) for default in statement.args.defaults)
    calls = [node for node in walk_own(statement) if isinstance(node, ast.Call)]
    return any((dotted(call.func) or "").partition(".")[0] in names for call in calls)
