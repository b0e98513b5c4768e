"""The names that a module's or a class's body leaves bound, found by following its control flow."""

from __future__ import annotations

import ast
import operator
import sys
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
    extended: set[str] = field(default_factory=set)  # collections that a later statement adds to


def read_scope(body: list[ast.stmt], package: str, has_walrus: bool = False) -> Scope:
    """`package` anchors relative imports. Values are searched for `:=` only on request, since that is slow."""
    reader = _Reader(package, has_walrus)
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


def statements(body: list[ast.stmt], deep: bool = False) -> Iterator[ast.stmt]:
    """Every statement in order, entering functions and classes only if deep. Far quicker than a walk of all nodes."""
    for node in body:
        yield node
        if deep or not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            if hasattr(node, "body") or isinstance(node, ast.Match):
                for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                    yield from statements(getattr(part, "body", []), deep)
                yield from statements(getattr(node, "orelse", []) + getattr(node, "finalbody", []), deep)


_ORDER = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_ORDER |= {ast.Eq: operator.eq, ast.NotEq: operator.ne}


def _version_test(test: ast.Compare) -> bool | None:
    """A comparison of `sys.version_info`, or of a part of it, with a literal: for the running interpreter."""
    left = test.left.value if isinstance(test.left, ast.Subscript) else test.left
    if not (dotted(left) or "").lstrip("_").startswith("sys.version_info"):
        return None
    version = sys.version_info
    parts = {"": version, "[:2]": version[:2], "[:3]": version[:3], "[0]": version[0], "[1]": version[1]}
    parts |= {".major": version.major, ".minor": version.minor}
    try:
        value = parts[ast.unparse(test.left).partition("version_info")[2]]
        return bool(_ORDER[type(test.ops[0])](value, ast.literal_eval(test.comparators[0])))  # type: ignore[arg-type]
    except (KeyError, ValueError, TypeError):
        return None


def _is_never_empty(node: ast.expr) -> bool:
    if isinstance(node, ast.Call) and dotted(node.func) == "range" and len(node.args) < 3:
        bounds = [0, *(each.value if isinstance(each, ast.Constant) else None for each in node.args)][-2:]
        return len(bounds) == 2 and isinstance(bounds[0], int) and isinstance(bounds[1], int) and bounds[0] < bounds[1]
    return any(not isinstance(each, ast.Starred) for each in getattr(node, "elts", ()))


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
    if isinstance(test, ast.Compare) and len(test.ops) == 1:
        return _version_test(test)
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
    def __init__(self, package: str, has_walrus: bool) -> None:
        self.package = package
        self.has_walrus = has_walrus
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
        elif isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
            self.scope.extended.add(target.value.id)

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
        if self.has_walrus and isinstance(node, (ast.Assign, ast.AnnAssign, ast.Expr)) and node.value:
            maybe = dict(state)
            self.walrus(maybe, node.value, node)
            state = (_merge([state, maybe]) if len(maybe) > len(state) else None) or state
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
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method))):
                if method in ("update", "setdefault", "add", "append", "extend", "insert"):
                    self.scope.extended.add(name)
            case ast.Raise():
                return None
            case ast.If():
                return self.branch(node, state, always)
            case ast.For() | ast.AsyncFor() | ast.While():
                inside = dict(state)
                self.assign(inside, getattr(node, "target", None), node)
                runs = isinstance(node, ast.For) and _is_never_empty(node.iter)
                leaves = any(isinstance(each, (ast.Break, ast.Continue)) for each in statements(node.body))
                entered = dict(inside) if runs else state
                after = self.block(node.body, inside, False)
                return self.block(node.orelse, after if runs and not leaves else _merge([entered, after]), False)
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
            before = len(self.scope.stars)
            after = _merge([self.block(each, dict(state), False) for each in (node.body, node.orelse)])
            for index, (star, _) in list(enumerate(self.scope.stars))[before:] if always else ():
                sides = [
                    [each for each in side if isinstance(each, ast.ImportFrom)] for side in (node.body, node.orelse)
                ]
                if all(ast.dump(star.node) in map(ast.dump, side) for side in sides):
                    self.scope.stars[index] = (star, True)
            return after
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
