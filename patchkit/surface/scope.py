"""The names that a module's or a class's body leaves bound, found by following its control flow."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

import msgspec

from patchkit.surface.module_names import import_origin
from patchkit.surface.truth import truth_at_import
from patchkit.syntax.nodes import dotted_end, statements, walk_own

_GROWING_METHODS = ("update", "setdefault", "add", "append", "extend", "insert")


class Origin(NamedTuple):
    """What an import reads: an absolute module name, and for a `from` import a name in it."""

    module: str = ""
    name: str = ""


_NO_ORIGIN = Origin()


class Binding(msgspec.Struct, frozen=True, eq=False):
    """One statement's binding of one name.

    The kind of `import a` is "module", and that of `from a import b` is "import".
    """

    kind: Literal["class", "function", "module", "import", "value"]
    node: ast.stmt
    origin: Origin = _NO_ORIGIN
    value: ast.expr | None = None  # of a plain assignment


class LastBindings(msgspec.Struct, frozen=True):
    """The bindings that may be a name's last, and whether one of them always runs."""

    bindings: tuple[Binding, ...]
    certain: bool = True


class StarImport(NamedTuple):
    """A `from module import *`, and whether it runs on every path."""

    binding: Binding
    always: bool


# The names that are bound at one point of a body. None in its place means that no path gets there.
_State = dict[str, LastBindings]


@dataclass
class BodyScope:
    """What the body of a module or a class binds. Functions and classes in it are not entered."""

    names: _State = field(default_factory=dict)  # bound at its end
    history: dict[str, list[Binding]] = field(default_factory=dict)  # all that can run, in order
    annotations: dict[str, ast.AnnAssign] = field(default_factory=dict)
    stars: list[StarImport] = field(default_factory=list)
    deleted: set[str] = field(default_factory=set)
    extended: set[str] = field(default_factory=set)  # collections that a later statement adds to
    # What is bound, and which modules are star-imported, in branches such as `if TYPE_CHECKING`.
    for_typing: dict[str, Binding] = field(default_factory=dict)
    stars_for_typing: list[str] = field(default_factory=list)
    annotations_for_typing: dict[str, ast.AnnAssign] = field(default_factory=dict)

    def declaration(self, name: str) -> ast.AnnAssign | None:
        """Return the annotation that promises an attribute. That of an `InitVar` does not."""
        node = self.annotations.get(name)
        written = getattr(node.annotation, "value", node.annotation) if node else None
        return None if dotted_end(written) == "InitVar" else node


def read_scope(body: list[ast.stmt], package: str, has_walrus: bool = False) -> BodyScope:
    """Read a body whose relative imports start from `package`.

    Values are searched for `:=` only if `has_walrus`, since that is slow.
    """
    reader = _BodyReader(package, has_walrus)
    reader.scope.names = reader.block(body, {}, always=True) or {}
    return reader.scope


class _BodyReader:
    """Carries a state through statements. It is copied where paths part, and merged after.

    The methods may change the state that they get. `always` says that no path avoids the code.
    """

    def __init__(self, package: str, has_walrus: bool) -> None:
        self.package = package
        self.has_walrus = has_walrus
        self.scope = BodyScope()

    def block(self, body: list[ast.stmt], state: _State | None, always: bool) -> _State | None:
        """Return the state after some statements."""
        for node in body:
            if state is None:
                break
            state = self._statement(node, state, always)
        return state

    def _statement(self, node: ast.stmt, state: _State, always: bool) -> _State | None:
        match node:
            case ast.ImportFrom():
                self._import_from(node, state, always)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._bind(state, node.name, Binding("function", node))
            case ast.Assign() | ast.AnnAssign() | ast.Expr():
                state = self._after_walruses(node, state)
                self._assignment_or_call(node, state)
            case ast.Import():
                self._import(node, state)
            case ast.ClassDef():
                self._bind(state, node.name, Binding("class", node))
            case ast.AugAssign():
                self._assign(state, node.target, node)
            case ast.Delete():
                self._delete(node, state)
            case ast.Raise():
                return None
            case ast.If():
                return self._if(node, state, always)
            case ast.For() | ast.AsyncFor() | ast.While():
                return self._loop(node, state)
            case ast.With() | ast.AsyncWith():
                return self._with(node, state, always)
            case ast.Match():
                cases = [self.block(case.body, dict(state), always=False) for case in node.cases]
                return _merge([state, *cases])
            # Python 3.10 has neither `ast.TryStar` nor `ast.TypeAlias`.
            case _ if hasattr(node, "handlers"):
                return self._try(cast(ast.Try, node), state, always)
            case _ if type(node).__name__ == "TypeAlias":
                self._assign(state, vars(node)["name"], node)
        return state

    # Statements that bind

    def _bind(self, state: _State, name: str, binding: Binding) -> None:
        state[name] = LastBindings((binding,))
        self.scope.history.setdefault(name, []).append(binding)

    def _assign(
        self, state: _State, target: ast.expr | None, node: ast.stmt, value: ast.expr | None = None
    ) -> None:
        if isinstance(target, ast.Name):
            self._bind(state, target.id, Binding("value", node, value=value))
        elif isinstance(target, (ast.Tuple, ast.List)):
            for item in target.elts:
                self._assign(state, item, node)
        elif isinstance(target, ast.Starred):
            self._assign(state, target.value, node)
        elif isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
            self.scope.extended.add(target.value.id)

    def _assignment_or_call(self, node: ast.stmt, state: _State) -> None:
        match node:
            case ast.Assign():
                for target in node.targets:
                    self._assign(state, target, node, node.value)
            case ast.AnnAssign(target=ast.Name(id=name)):
                self.scope.annotations[name] = node
                if node.value:
                    self._assign(state, node.target, node, node.value)
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method))):
                if method in _GROWING_METHODS:
                    self.scope.extended.add(name)

    def _after_walruses(self, node: ast.Assign | ast.AnnAssign | ast.Expr, state: _State) -> _State:
        """Bind the new names of each `:=` in a value, as names that may not be reached."""
        if not self.has_walrus or node.value is None:
            return state
        reached = dict(state)
        self._bind_walruses(reached, node.value, node)
        return _merge_states([state, reached]) if len(reached) > len(state) else state

    def _bind_walruses(self, state: _State, expression: ast.expr, node: ast.stmt) -> None:
        for part in (expression, *walk_own(expression)):
            if isinstance(part, ast.NamedExpr):
                self._assign(state, part.target, node)

    def _import(self, node: ast.Import, state: _State) -> None:
        for alias in node.names:
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            self._bind(state, alias.asname or module, Binding("module", node, Origin(module)))

    def _import_from(self, node: ast.ImportFrom, state: _State, always: bool) -> None:
        module = import_origin(node, self.package)
        for alias in node.names:
            binding = Binding("import", node, Origin(module, alias.name))
            if alias.name == "*":
                self.scope.stars.append(StarImport(binding, always))
            else:
                self._bind(state, alias.asname or alias.name, binding)

    def _delete(self, node: ast.Delete, state: _State) -> None:
        for target in node.targets:
            for item in getattr(target, "elts", [target]):
                if isinstance(item, ast.Name):
                    state.pop(item.id, None)
                    self.scope.deleted.add(item.id)

    # Control flow

    def _if(self, node: ast.If, state: _State, always: bool) -> _State | None:
        truth = truth_at_import(node.test)
        if truth is not None:
            self._note_for_typing(node.orelse if truth else node.body)
            return self.block(node.body if truth else node.orelse, state, always)
        self._bind_walruses(state, node.test, node)
        stars = self.scope.stars
        first_star = len(stars)
        sides = [self.block(side, dict(state), always=False) for side in (node.body, node.orelse)]
        for index in range(first_star, len(stars)):
            if always and _is_on_both_sides(stars[index].binding.node, node):
                stars[index] = StarImport(stars[index].binding, always=True)
        return _merge(sides)

    def _note_for_typing(self, never_run: list[ast.stmt]) -> None:
        skipped = read_scope(never_run, self.package)
        self.scope.stars_for_typing += [star.binding.origin.module for star in skipped.stars]
        self.scope.annotations_for_typing |= skipped.annotations
        for name, last in skipped.names.items():
            self.scope.for_typing.setdefault(name, last.bindings[0])

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While, state: _State) -> _State | None:
        entered = dict(state)
        self._assign(entered, getattr(node, "target", None), node)
        after = self.block(node.body, dict(entered), always=False)
        if not (isinstance(node, ast.For) and _is_never_empty(node.iter)):
            after = _merge([state, after])
        elif any(isinstance(inner, (ast.Break, ast.Continue)) for inner in statements(node.body)):
            after = _merge([entered, after])
        return self.block(node.orelse, after, always=False)

    def _with(self, node: ast.With | ast.AsyncWith, state: _State, always: bool) -> _State | None:
        suppresses = any("suppress" in ast.unparse(item.context_expr) for item in node.items)
        entered = dict(state)
        for item in node.items:
            self._assign(entered, item.optional_vars, node)
        after = self.block(node.body, entered, always and not suppresses)
        return _merge([state, after]) if suppresses else after

    def _try(self, node: ast.Try, state: _State, always: bool) -> _State | None:
        completed = self.block(node.body, dict(state), always=False)
        interrupted = _merge([state, completed]) or state
        endings = [self.block(node.orelse, completed and dict(completed), always=False)]
        for handler in node.handlers:
            handled = self.block(handler.body, dict(interrupted), always=False)
            if handled and handler.name:
                handled.pop(handler.name, None)  # Python deletes the `error` of `except E as error`
            endings.append(handled)
        return self.block(node.finalbody, _merge(endings), always)


def _merge(states: list[_State | None]) -> _State | None:
    """Return the state where several paths meet, leaving out those that raised on the way."""
    arriving = [state for state in states if state is not None]
    if len(arriving) > 1:
        return _merge_states(arriving)
    return arriving[0] if arriving else None


def _merge_states(states: list[_State]) -> _State:
    merged: _State = {}
    for name in {name: None for state in states for name in state}:
        by_path = [state.get(name) for state in states]
        if all(last is by_path[0] for last in by_path):
            merged[name] = states[0][name]
        else:
            bindings = (binding for last in filter(None, by_path) for binding in last.bindings)
            certain = all(last and last.certain for last in by_path)
            merged[name] = LastBindings(tuple(dict.fromkeys(bindings)), certain)
    return merged


def _is_on_both_sides(star: ast.stmt, branch: ast.If) -> bool:
    for side in (branch.body, branch.orelse):
        imports = (statement for statement in side if isinstance(statement, ast.ImportFrom))
        if ast.dump(star) not in map(ast.dump, imports):
            return False
    return True


def _is_never_empty(iterable: ast.expr) -> bool:
    """Whether a loop runs at least once, as over `range(3)` or `("a", "b")`."""
    match iterable:
        case ast.Call(ast.Name("range"), [ast.Constant(int(stop))]):
            return stop > 0
        case ast.Call(ast.Name("range"), [ast.Constant(int(start)), ast.Constant(int(stop))]):
            return stop > start
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return any(not isinstance(item, ast.Starred) for item in items)
    return False
