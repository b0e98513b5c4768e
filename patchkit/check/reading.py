"""Walking a file, in the order in which it runs, to collect its uses and the guards around each."""

from __future__ import annotations

import ast
import re

from patchkit.check.annotations import single_type
from patchkit.check.uses import (
    DECLARED,
    Attempt,
    Class,
    Guards,
    Meaning,
    Names,
    Outcome,
    Reference,
    Test,
    Usage,
    Use,
    text_of,
)
from patchkit.surface.module import Module
from patchkit.surface.scope import Function, absolute, decorator_names, dotted

_DOTTED = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)+(:[A-Za-z_][\w.]*)?|[A-Za-z_]\w*:[A-Za-z_][\w.]*")
_RESOLVERS = ("import_module", "__import__", "patch", "dict", "multiple", "setattr", "delattr", "resolve_name")
_NAME_ONLY = ("getLogger", "get_logger", "init_logger", "find_spec", "importorskip", "startswith", "endswith")
_JUMPS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def read(module: Module, bodies: bool = True) -> Usage:
    reader = _Reader(Usage(Names(module)))
    reader.block(module.syntax.body, reader.usage.names, ())
    while bodies and reader.deferred:
        reader.function_body(*reader.deferred.pop())
    return reader.usage


class _Reader:
    def __init__(self, usage: Usage) -> None:
        self.usage = usage
        # A function's body sees the names around it as they are in the end.
        self.deferred: list[tuple[Function | ast.Lambda, Names, Guards, Class | None]] = []
        self.classes: dict[Names, Class] = {}
        self.first_line = 0

    def note(self, use: Use) -> None:
        use.first_line = self.first_line
        self.usage.uses.append(use)
        for guard in use.guards:
            if isinstance(guard, Attempt):
                guard.uses.append(use)

    def block(self, body: list[ast.stmt], names: Names, guards: Guards) -> None:
        for node in body:
            self.first_line = node.lineno
            if guards:
                self.usage.statements.append((node, guards))
            self.statement(node, names, guards)
            if isinstance(node, ast.If):
                for branch, holds in ((node.body, False), (node.orelse, True)):
                    if branch and isinstance(branch[-1], _JUMPS):
                        guards = (*guards, Test(node.test, holds, names))

    def statement(self, node: ast.stmt, names: Names, guards: Guards) -> None:
        match node:
            case ast.Import():
                for alias in node.names:
                    self.note(Use("import", Reference(alias.name), alias.lineno, guards))
                    bound = alias.name if alias.asname else alias.name.partition(".")[0]
                    names.bind(alias.asname or bound, Meaning(guards, Reference(bound, imported=1)), guards=guards)
            case ast.ImportFrom():
                origin = absolute(node, names.module.package)
                for alias in node.names:
                    reference = Reference(origin, (alias.name,) if alias.name != "*" else ())
                    self.note(Use("import", reference, alias.lineno, guards))
                    if reference.steps:
                        names.bind(alias.asname or alias.name, Meaning(guards, reference.settled()), guards=guards)
                    else:
                        names.stars.append(origin)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                defaults = filter(None, (*node.args.defaults, *node.args.kw_defaults))
                self.expressions([*node.decorator_list, *defaults], names, guards)
                if owner := self.classes.get(names):
                    owner.methods.append((node, guards))
                self.deferred.append((node, names.parent if owner and names.parent else names, guards, owner))
                names.bind(node.name, Meaning(guards, self.own(node.name, names), node), guards=guards)
            case ast.ClassDef():
                self.class_definition(node, names, guards)
            case ast.If():
                self.expression(node.test, names, guards)
                self.block(node.body, names, (*guards, Test(node.test, True, names)))
                self.block(node.orelse, names, (*guards, Test(node.test, False, names)))
            case ast.Assign() | ast.AnnAssign():
                self.assignment(node, names, guards)
            case ast.With() | ast.AsyncWith():
                for item in node.items:
                    self.expressions([item.context_expr, item.optional_vars], names, guards)
                    call = item.context_expr
                    if isinstance(call, ast.Call) and (dotted(call.func) or "").endswith(("suppress", "raises")):
                        guards = (*guards, Attempt(frozenset(dotted(each) or "" for each in call.args)))
                self.block(node.body, names, guards)
            case _ if hasattr(node, "handlers"):
                self.attempt(node, names, guards)  # type: ignore[arg-type]
            case _:
                self.children(node, names, guards)

    def children(self, node: ast.AST, names: Names, guards: Guards) -> None:
        for _, value in ast.iter_fields(node):
            items = value if isinstance(value, list) else [value]
            if items and isinstance(items[0], ast.stmt):
                self.block(items, names, guards)
                continue
            for each in items:
                if isinstance(each, ast.expr):
                    self.expression(each, names, guards)
                elif isinstance(each, ast.AST) and each._fields:
                    self.children(each, names, guards)

    def own(self, name: str, names: Names) -> Reference | None:
        return None if names.parent else Reference(names.module.name, (name,)).settled()

    def attempt(self, node: ast.Try, names: Names, guards: Guards) -> None:
        survived = [handler for handler in node.handlers if not isinstance(handler.body[-1], ast.Raise)]
        kinds = (each for handler in survived for each in getattr(handler.type, "elts", [handler.type]))
        only_passes = all(isinstance(each, ast.Pass) for handler in survived for each in handler.body)
        attempt = Attempt(frozenset(dotted(each) or "BaseException" for each in kinds), only_passes)
        self.block(node.body, names, (*guards, attempt))
        for handler in node.handlers:
            if handler.name:
                names.bind(handler.name, guards=guards)
            self.block(handler.body, names, (*guards, Outcome(attempt, True)))
        self.block(node.orelse, names, (*guards, Outcome(attempt, False)))
        self.block(node.finalbody, names, guards)

    def class_definition(self, node: ast.ClassDef, names: Names, guards: Guards) -> None:
        self.expressions([*node.decorator_list, *node.bases, *(each.value for each in node.keywords)], names, guards)
        bases = [names.references(each.value if isinstance(each, ast.Subscript) else each) for each in node.bases]
        cls = Class(node, names.module, bases, guards)
        self.usage.classes.append(cls)
        inner = Names(names.module, names)
        self.classes[inner] = cls
        self.block(node.body, inner, guards)
        names.bind(node.name, Meaning(guards, Reference(cls, via="cls")), guards=guards)

    def function_body(self, node: Function | ast.Lambda, outer: Names, guards: Guards, owner: Class | None) -> None:
        names = Names(outer.module, outer)
        # A call may come long after the `try` that made the function.
        guards = tuple(Outcome(each, False) if isinstance(each, Attempt) else each for each in guards)
        arguments = node.args
        every = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, arguments.vararg, arguments.kwarg]
        for each in filter(None, every):
            declared = each.annotation if each not in (arguments.vararg, arguments.kwarg) else None
            names.bind(each.arg, *self.declared(declared, outer, guards), guards=guards)
        if owner and isinstance(node, Function) and every[0] and "staticmethod" not in decorator_names(node):
            is_class = "classmethod" in decorator_names(node) or node.name in ("__new__", "__init_subclass__")
            names.bind(
                every[0].arg, Meaning(guards, Reference(owner, via="cls" if is_class else "self")), guards=guards
            )
            names.bind("__class__", Meaning(guards, Reference(owner, via="super")), guards=guards)
        if isinstance(node, ast.Lambda):
            self.expression(node.body, names, guards)
        else:
            self.block(node.body, names, guards)

    def declared(self, annotation: ast.expr | None, names: Names, guards: Guards) -> list[Meaning]:
        return [Meaning(guards, each.then(DECLARED).settled()) for each, _ in names.references(single_type(annotation))]

    def assignment(self, node: ast.Assign | ast.AnnAssign, names: Names, guards: Guards) -> None:
        self.expressions([node.value], names, guards)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if isinstance(target, ast.Name):
                found = names.references(node.value)
                meanings = [Meaning((*guards, *more), each.settled(), node.value) for each, more in found]
                meanings = meanings or self.declared(getattr(node, "annotation", None), names, guards)
                names.bind(target.id, *(meanings or [Meaning(guards, None, node.value)]), guards=guards)
            elif isinstance(target, ast.Attribute) and node.value:
                self.monkeypatch(target.value, target.attr, node.value, names, guards)
            else:
                self.expression(target, names, guards)

    def monkeypatch(self, holder: ast.expr, name: str, value: ast.expr, names: Names, guards: Guards) -> None:
        self.expression(holder, names, guards)
        nodes = [each.node for each in names.meanings(value.id)] if isinstance(value, ast.Name) else []
        function = nodes[0] if len(nodes) == 1 and isinstance(nodes[0], Function) else None
        for reference, more in names.references(holder):
            self.note(Use("assign", reference.then(name), holder.lineno, (*guards, *more), value=function))

    def expressions(self, nodes: list[ast.expr | None], names: Names, guards: Guards) -> None:
        for node in filter(None, nodes):
            self.expression(node, names, guards)

    def expression(self, node: ast.expr, names: Names, guards: Guards) -> None:
        match node:
            case ast.Name():
                if not isinstance(node.ctx, ast.Load):
                    names.bind(node.id, guards=guards)
                elif not names.holder(node.id):
                    for origin in self.usage.names.stars:
                        self.note(Use("mention", Reference(origin, (node.id,)), node.lineno, guards))
            case ast.Constant():
                self.string("mention", node, guards)
            case ast.Attribute():
                for reference, more in names.references(node):
                    self.note(Use("read", reference, node.end_lineno or node.lineno, (*guards, *more)))
                while isinstance(node, ast.Attribute):
                    node = node.value
                self.expression(node, names, guards)
            case ast.Call():
                self.call(node, names, guards)
            case ast.IfExp():
                self.expression(node.test, names, guards)
                self.expression(node.body, names, (*guards, Test(node.test, True, names)))
                self.expression(node.orelse, names, (*guards, Test(node.test, False, names)))
            case ast.BoolOp():
                for each in node.values:
                    self.expression(each, names, guards)
                    guards = (*guards, Test(each, isinstance(node.op, ast.And), names))
            case ast.Lambda():
                self.deferred.append((node, names, guards, None))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                inner = Names(names.module, names)
                for loop in node.generators:
                    self.expressions([loop.iter, loop.target, *loop.ifs], inner, guards)
                self.expressions([getattr(node, part, None) for part in ("elt", "key", "value")], inner, guards)
            case ast.JoinedStr():
                self.expressions(
                    [each.value for each in node.values if isinstance(each, ast.FormattedValue)], names, guards
                )
            case _:
                self.children(node, names, guards)

    def string(self, kind: str, node: ast.expr, guards: Guards, is_mocked: bool = False) -> None:
        text = text_of([node])
        if text and len(text) < 300 and _DOTTED.fullmatch(text):
            module, colon, path = text.partition(":")
            first, *rest = (module, *path.split(".")) if colon else module.split(".")
            reference = Reference(first, tuple(rest))
            self.note(Use(kind, reference, node.lineno, guards, is_mocked=is_mocked))  # type: ignore[arg-type]

    def call(self, node: ast.Call, names: Names, guards: Guards) -> None:
        for reference, more in names.references(node.func):
            self.note(Use("call", reference, node.lineno, (*guards, *more), node))
        self.expression(node.func, names, guards)
        callee = (dotted(node.func) or "").rpartition(".")[2]
        arguments = list(node.args)
        creates = any(each.arg in ("create", "raising") for each in node.keywords)
        if text_of(arguments) and (callee in _RESOLVERS or callee in _NAME_ONLY or callee.endswith("by_qualname")):
            first = arguments.pop(0)
            if callee in ("import_module", "__import__") and _DOTTED.fullmatch(module := text_of([first]) or ""):
                self.note(Use("import", Reference(module), first.lineno, guards))
            elif callee not in _NAME_ONLY and not creates:
                self.string("string", first, guards, is_mocked=callee in ("patch", "setattr"))
        elif (name := text_of(arguments[1:2])) and name.isidentifier():
            if dotted(node.func) == "setattr" and len(arguments) == 3:
                self.monkeypatch(arguments[0], name, arguments[2], names, guards)
            elif (callee in ("object", "setattr") and not creates) or (callee == "getattr" and len(arguments) == 2):
                for reference, more in names.references(arguments[0]):
                    is_mocked = callee != "getattr"
                    self.note(Use("read", reference.then(name), node.lineno, (*guards, *more), is_mocked=is_mocked))
        self.expressions([*arguments, *(each.value for each in node.keywords)], names, guards)


def bind_imports(node: ast.Import | ast.ImportFrom, names: Names) -> None:
    _Reader(Usage(names)).statement(node, names, ())
