"""The names that a module's or a class's body leaves bound, found by following its control flow."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

Function = ast.FunctionDef | ast.AsyncFunctionDef
STAR = "*"


@dataclass(frozen=True, eq=False, slots=True)
class Binding:
    kind: Literal["class", "function", "module", "import", "value"]
    node: ast.stmt
    origin: tuple[str, str] = ("", "")  # of an import: the module, and the name in it
    value: ast.expr | None = None


@dataclass(frozen=True, slots=True)
class Live:
    """The bindings that may be a name's last, and whether one of them always runs."""

    bindings: tuple[Binding, ...]
    certain: bool = True


State = dict[str, Live]


@dataclass
class Scope:
    names: State = field(default_factory=dict)
    history: dict[str, list[Binding]] = field(default_factory=dict)  # every binding that can run, in order
    for_typing: dict[str, Binding] = field(default_factory=dict)  # bound under TYPE_CHECKING alone
    annotations: dict[str, ast.AnnAssign] = field(default_factory=dict)
    stars: list[tuple[Binding, bool]] = field(default_factory=list)  # star imports, and whether each always runs
    stars_for_typing: list[str] = field(default_factory=list)
    deleted: set[str] = field(default_factory=set)


def read_scope(body: list[ast.stmt], package: str) -> Scope:
    """`package` anchors relative imports."""
    reader = _Reader(package)
    reader.scope.names = reader.block(body, {}, True) or {}
    return reader.scope


def absolute(node: ast.ImportFrom, package: str) -> str:
    if not node.level:
        return node.module or ""
    return ".".join(filter(None, (package.rsplit(".", node.level - 1)[0], node.module)))


def dotted(node: ast.expr | None) -> str | None:
    """`a.b.c` for a chain of attributes on a name."""
    if isinstance(node, ast.Attribute):
        base = dotted(node.value)
        return base and f"{base}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def decorator_names(node: Function | ast.ClassDef) -> list[str]:
    return [dotted(each.func if isinstance(each, ast.Call) else each) or "" for each in node.decorator_list]


def is_overload(node: ast.stmt) -> bool:
    return isinstance(node, Function) and any(each.rpartition(".")[2] == "overload" for each in decorator_names(node))


def is_accessor(node: ast.stmt) -> bool:
    """A property's setter or deleter."""
    return isinstance(node, Function) and any(each.endswith((".setter", ".deleter")) for each in decorator_names(node))


def without_docstring(body: list[ast.stmt]) -> list[ast.stmt]:
    first = body[0] if body else None
    documented = isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant)
    return body[1:] if documented and isinstance(first.value.value, str) else body  # type: ignore[union-attr]


def walk_own(node: ast.AST) -> Iterator[ast.AST]:
    """Every node that runs as part of this one: not the bodies of the functions and classes in it."""
    pending = list(ast.iter_child_nodes(node))
    while pending:
        each = pending.pop()
        yield each
        if not isinstance(each, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)):
            pending += ast.iter_child_nodes(each)


def truth(test: ast.expr) -> bool | None:
    """A test's value at import, where the source alone gives it."""
    if isinstance(test, ast.Constant):
        return bool(test.value)
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        inner = truth(test.operand)
        return None if inner is None else not inner
    if isinstance(test, ast.BoolOp):
        decisive = isinstance(test.op, ast.Or)
        values = [truth(each) for each in test.values]
        return decisive if decisive in values else None if None in values else not decisive
    if isinstance(test, ast.Compare) and dotted(test.left) == "__name__" and len(test.ops) == 1:
        if isinstance(test.comparators[0], ast.Constant) and test.comparators[0].value == "__main__":
            return isinstance(test.ops[0], ast.NotEq)
    return False if (dotted(test) or "").rpartition(".")[2].lstrip("_") == "TYPE_CHECKING" else None


def _merge(states: list[State | None]) -> State | None:
    """None is a path that raises."""
    alive = [state for state in states if state is not None]
    if len(alive) < 2:
        return alive[0] if alive else None
    merged: State = {}
    for name in {name: None for state in alive for name in state}:
        lives = [state.get(name) for state in alive]
        if all(live is lives[0] for live in lives):
            merged[name] = alive[0][name]
        else:
            bindings = tuple(dict.fromkeys(each for live in lives if live for each in live.bindings))
            merged[name] = Live(bindings, all(live and live.certain for live in lives))
    return merged


class _Reader:
    def __init__(self, package: str) -> None:
        self.package = package
        self.scope = Scope()

    def bind(self, state: State, name: str, binding: Binding) -> None:
        state[name] = Live((binding,))
        self.scope.history.setdefault(name, []).append(binding)

    def assign(self, state: State, target: ast.expr | None, node: ast.stmt, value: ast.expr | None = None) -> None:
        if isinstance(target, ast.Name):
            self.bind(state, target.id, Binding("value", node, value=value))
        elif isinstance(target, (ast.Tuple, ast.List)):
            for each in target.elts:
                self.assign(state, each, node)
        elif isinstance(target, ast.Starred):
            self.assign(state, target.value, node)

    def walrus(self, state: State, expression: ast.expr, node: ast.stmt) -> None:
        for each in (expression, *walk_own(expression)):
            if isinstance(each, ast.NamedExpr):
                self.assign(state, each.target, node)

    def block(self, body: list[ast.stmt], state: State | None, always: bool) -> State | None:
        for node in body:
            if state is None:
                break
            state = self.statement(node, state, always)
        return state

    def statement(self, node: ast.stmt, state: State, always: bool) -> State | None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.bind(state, node.name, Binding("function", node))
            case ast.ClassDef():
                self.bind(state, node.name, Binding("class", node))
            case ast.Assign():
                for target in node.targets:
                    self.assign(state, target, node, node.value)
            case ast.AnnAssign(target=ast.Name(id=name)):
                self.scope.annotations[name] = node
                if node.value:
                    self.assign(state, node.target, node, node.value)
            case ast.AugAssign():
                self.assign(state, node.target, node)
            case ast.Import():
                for alias in node.names:
                    module = alias.name if alias.asname else alias.name.partition(".")[0]
                    self.bind(state, alias.asname or module, Binding("module", node, (module, "")))
            case ast.ImportFrom():
                for alias in node.names:
                    binding = Binding("import", node, (absolute(node, self.package), alias.name))
                    if alias.name == STAR:
                        self.scope.stars.append((binding, always))
                    else:
                        self.bind(state, alias.asname or alias.name, binding)
            case ast.Delete():
                for each in (each for target in node.targets for each in getattr(target, "elts", [target])):
                    if isinstance(each, ast.Name):
                        state.pop(each.id, None)
                        self.scope.deleted.add(each.id)
            case ast.Raise():
                return None
            case ast.If():
                return self.branch(node, state, always)
            case ast.For() | ast.AsyncFor() | ast.While():
                inside = dict(state)
                self.assign(inside, getattr(node, "target", None), node)
                return self.block(node.orelse, _merge([state, self.block(node.body, inside, False)]), False)
            case ast.With() | ast.AsyncWith():
                suppressing = any("suppress" in ast.unparse(item.context_expr) for item in node.items)
                inside = dict(state)
                for item in node.items:
                    self.assign(inside, item.optional_vars, node)
                after = self.block(node.body, inside, always and not suppressing)
                return _merge([state, after]) if suppressing else after
            case ast.Match():
                return _merge([state, *(self.block(case.body, dict(state), False) for case in node.cases)])
            case _ if hasattr(node, "handlers"):
                return self.attempt(node, state, always)  # type: ignore[arg-type]
            case _ if type(node).__name__ == "TypeAlias":
                self.assign(state, node.name, node)  # type: ignore[attr-defined]
        return state

    def branch(self, node: ast.If, state: State, always: bool) -> State | None:
        value = truth(node.test)
        if value is None:
            self.walrus(state, node.test, node)
            return _merge([self.block(each, dict(state), False) for each in (node.body, node.orelse)])
        skipped = read_scope(node.orelse if value else node.body, self.package)
        self.scope.stars_for_typing += [star.origin[0] for star, _ in skipped.stars]
        for name, live in skipped.names.items():
            self.scope.for_typing.setdefault(name, live.bindings[0])
        return self.block(node.body if value else node.orelse, state, always)

    def attempt(self, node: ast.Try, state: State, always: bool) -> State | None:
        tried = self.block(node.body, dict(state), False)
        partly = _merge([state, tried]) or state
        paths = [self.block(node.orelse, tried and dict(tried), False)]
        for handler in node.handlers:
            paths.append(after := self.block(handler.body, dict(partly), False))
            if after and handler.name:
                after.pop(handler.name, None)
        return self.block(node.finalbody, _merge(paths), always)
