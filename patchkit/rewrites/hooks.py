"""What `replace` and `wrap` share: writing a function, or a binding, that hands over to the user's code."""

from __future__ import annotations

import ast

from patchkit.manifests.loading import Patch
from patchkit.rewrites.changes import Broken, Splice
from patchkit.rewrites.context import Context, Site
from patchkit.rewrites.snippets import RUNTIME, block, indented, quoted
from patchkit.surface.scope import Function, decorator_names, is_accessor, walk_own
from patchkit.targets import Target

BINDERS = ("staticmethod", "classmethod", "property", "cached_property")


def functions(site: Site) -> list[Function]:
    """The `def`s of a target that is a function on every branch, or none."""
    nodes = [node for node in site.nodes if isinstance(node, Function)]
    return nodes if len(nodes) == len(site.nodes) else []


def refuse_compiled(site: Site, verb: str) -> None:
    """A just-in-time compiler reads the function's source, and could not call back into Python."""
    for node in functions(site):
        for decorator in decorator_names(node):
            origins = site.module.scope.history.get(decorator.partition(".")[0], [])
            spelled = ".".join([*(part for each in origins for part in each.origin), decorator]).split(".")
            if "jit" in spelled and spelled[-1] not in ("ignore", "unused", "export", "script_if_tracing"):
                cause = f"{site.target} is compiled from its source by @{decorator}, so `{verb}` cannot reach it."
                raise Broken(cause, "use `edit`, which changes the source")


def binders(node: Function) -> list[ast.expr]:
    names = decorator_names(node)
    return [each for each, name in zip(node.decorator_list, names, strict=True) if name.split(".")[-1] in BINDERS]


def kind_of(node: Function, decorated: bool) -> str:
    """What a call gives. Other decorators may turn a generator into anything, such as a context manager."""
    yields = any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in walk_own(node))
    if yields and decorated and len(binders(node)) < len(node.decorator_list):
        return "function"
    if isinstance(node, ast.AsyncFunctionDef):
        return "async generator" if yields else "coroutine"
    return "generator" if yields else "function"


def lazy_hook(patch: Patch) -> tuple[str, str]:
    """A default that holds the module of `with` without importing it, and the expression that calls into it."""
    hook = Target.parse(patch.entry.with_)
    return f"{RUNTIME}.lazy({quoted(hook.module)}, {quoted(patch.id)})", f"_with.{'.'.join(hook.path)}"


def rebinding(patch: Patch, context: Context, site: Site, code: str, rank: float) -> Splice:
    """Statements that run once the target has its last value, before anything else can take it."""
    text = context.text(site.module)
    statement = site.statement_with(site.nodes[-1])
    if not text.stands_first(text.start(site.body[0])):
        raise Broken(f"{site.target} stands on its class's header line.", "use `edit` for it")
    if not site.certain:
        code = f"if {quoted(site.target.name)} in locals():\n{indented(code, '    ')}"
    indent, end = text.block_indent(text.start(statement)), text.after(statement)
    gap = "\n" * isinstance(statement, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef))
    return Splice(site.module.name, end, end, block(patch, code, indent, gap), rank - len(indent))


def keep_super_calls(context: Context, site: Site) -> list[Splice]:
    """`super(Name, self)` in a class whose name is about to mean its subclass would call itself for ever."""
    text = context.text(site.module)
    return [
        Splice(site.module.name, text.start(call.args[0]), text.end(call.args[0]), "__class__", shared=True)
        for cls in site.nodes
        if isinstance(cls, ast.ClassDef)
        for method in cls.body
        for call in walk_own(method)
        if isinstance(call, ast.Call) and ast.unparse(call).startswith(f"super({cls.name}, ") and len(call.args) == 2
        if isinstance(call.func, ast.Name)
    ]


def main_definitions(nodes: list[Function]) -> list[Function]:
    return [node for node in nodes if not is_accessor(node)] or nodes


def dispatches_itself(node: Function) -> bool:
    """Whether it hands itself to a dispatcher, which may call it again under its own name."""
    calls = (each for each in walk_own(node) if isinstance(each, ast.Call) and each.args)
    return any(isinstance(call.args[0], ast.Name) and call.args[0].id == node.name for call in calls)
