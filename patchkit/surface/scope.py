"""The names that a module's or a class's body leaves bound, found by following its control flow."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Literal

from patchkit.surface.module_names import import_origin
from patchkit.surface.truth import truth_at_import
from patchkit.syntax import nodes
from patchkit.syntax.nodes import dotted as dotted
from patchkit.syntax.nodes import statements as statements
from patchkit.syntax.nodes import walk_own as walk_own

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
class BodyScope:
    names: State = field(default_factory=dict)
    history: dict[str, list[Binding]] = field(default_factory=dict)  # every binding that can run, in order
    for_typing: dict[str, Binding] = field(default_factory=dict)  # bound under TYPE_CHECKING alone
    annotations: dict[str, ast.AnnAssign] = field(default_factory=dict)
    stars: list[tuple[Binding, bool]] = field(default_factory=list)  # star imports, and whether each always runs
    stars_for_typing: list[str] = field(default_factory=list)
    deleted: set[str] = field(default_factory=set)
    extended: set[str] = field(default_factory=set)  # collections that a later statement adds to


def read_scope(body: list[ast.stmt], package: str, has_walrus: bool = False) -> BodyScope:
    """`package` anchors relative imports. Values are searched for `:=` only on request, since that is slow."""
    reader = _Reader(package, has_walrus)
    reader.scope.names = reader.block(body, {}, True) or {}
    return reader.scope


def _is_never_empty(node: ast.expr) -> bool:
    if isinstance(node, ast.Call) and dotted(node.func) == "range" and len(node.args) < 3:
        bounds = [0, *(each.value if isinstance(each, ast.Constant) else None for each in node.args)][-2:]
        return len(bounds) == 2 and isinstance(bounds[0], int) and isinstance(bounds[1], int) and bounds[0] < bounds[1]
    return any(not isinstance(each, ast.Starred) for each in getattr(node, "elts", ()))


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
        self.scope = BodyScope()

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
                    binding = Binding("import", node, (import_origin(node, self.package), alias.name))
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
        value = truth_at_import(node.test)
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


# Former names, until their users have changed.
Scope = BodyScope
Function = nodes.Function
absolute = import_origin
truth = truth_at_import
decorator_names = nodes.decorator_names
is_overload = nodes.is_overload
is_accessor = nodes.is_accessor
without_docstring = nodes.without_docstring
