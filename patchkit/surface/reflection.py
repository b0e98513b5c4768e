"""What a module does to its own namespace by `globals()`, `global`, `exec` and `sys.modules`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from patchkit.surface.computed_names import ANYTHING, NodePath, name_patterns
from patchkit.surface.literals import strings
from patchkit.surface.scope import BodyScope
from patchkit.syntax.nodes import Function, children, dotted, dotted_end
from patchkit.syntax.text import lines_with

# Only the lines that hold one of these are looked at.
_MARKS = (b"globals()", b"locals()", b"vars()", b"__name__]", b"exec(", b"global ")
# Functions that add nothing to a namespace which they are given.
_READING_CALLS = {"getattr", "hasattr", "delattr", "list", "set", "sorted", "dict", "dir", "eval"}
_READING_CALLS |= {"len", "tuple", "cast", "copy", "deepcopy", "__import__", "get_type_hints"}
_READING_CALLS |= {"_eval_type", "isinstance", "getmembers", "print"}
# Places in which a namespace is taken to be only read.
_READING_NODES = (
    ast.Compare,
    ast.comprehension,
    ast.For,
    ast.Starred,
    ast.Dict,
    ast.List,
    ast.FormattedValue,
    ast.Delete,
)


class NewModuleType(NamedTuple):
    """A class that a module becomes, or whose instance it puts in its place in `sys.modules`."""

    expression: ast.expr
    wraps: bool  # the instance is handed the module


@dataclass
class Reflection:
    """The names that a module may set by reflection, and the expressions that tell of more."""

    bound: set[str] = field(default_factory=set)  # set on every import
    names: set[str] = field(default_factory=set)  # set on some paths, or from a function
    patterns: list[str] = field(default_factory=list)  # of names that are put together from parts
    # Each X of `for name in dir(X): globals()[name] = ...`.
    copied: list[ast.expr] = field(default_factory=list)
    helpers: list[ast.expr] = field(default_factory=list)  # called with the module and no more
    classes: list[NewModuleType] = field(default_factory=list)
    replaced: bool = False  # in `sys.modules`, by something that may not show the names bound here
    open_ended: bool = False  # it may set any name

    def may_set(self, name: str) -> bool:
        """Whether a name may be set, beside those that are always `bound`."""
        if self.open_ended or name in self.names:
            return True
        return any(re.fullmatch(pattern, name) for pattern in self.patterns)


def read_reflection(name: str, module: ast.Module, source: bytes, scope: BodyScope) -> Reflection:
    """Read what the module of this dotted name does to itself."""
    reader = _ReflectionReader(scope)
    if _is_replaced_by_name(name, source):
        reader.reflection.replaced = reader.reflection.open_ended = True
    for path in _paths_on_lines(module, lines_with(source, _MARKS)):
        reader.visit(path)
    return reader.reflection


def _is_replaced_by_name(name: str, source: bytes) -> bool:
    """Whether the top level has `sys.modules["its.own.name"] = ...`."""
    if b"modules[" not in source:
        return False
    assignment = rb"^sys\.modules\[.%b.\] =" % re.escape(name).encode()
    return re.search(assignment, source, re.MULTILINE) is not None


def _paths_on_lines(module: ast.Module, lines: list[int]) -> Iterator[NodePath]:
    """Yield the path to each node that touches one of these lines, and enter no other node."""
    pending: list[NodePath] = [(module,)] if lines else []
    while pending:
        path = pending.pop()
        for node in children(path[-1]):
            if _touches(node, lines):
                pending.append((*path, node))
                yield pending[-1]


def _touches(node: ast.AST, lines: list[int]) -> bool:
    last = getattr(node, "end_lineno", None)
    if last is None:
        return True  # it has no position, but its children may
    first = (getattr(node, "decorator_list", None) or [node])[0].lineno
    return any(first <= line <= last for line in lines)


def _is_own_module(node: ast.AST) -> bool:
    """Whether a node is `sys.modules[__name__]`."""
    if not isinstance(node, ast.Subscript) or dotted(node.slice) != "__name__":
        return False
    return dotted_end(node.value).endswith("modules")


def _path_to_function(path: NodePath) -> NodePath:
    """Cut a path after its innermost function. Outside any function, only the module is left."""
    while not isinstance(path[-1], (Function, ast.Lambda, ast.Module)):
        path = path[:-1]
    return path


def _is_outside_functions(path: NodePath) -> bool:
    return len(_path_to_function(path)) == 1


def _always_runs(path: NodePath) -> bool:
    """Whether only loops that skip nothing stand between the module and a node."""
    for node in path[1:]:
        if not isinstance(node, (ast.For, ast.Assign, ast.Expr, ast.expr)):
            return False
        if isinstance(node, ast.For):
            if any(isinstance(inner, (ast.Continue, ast.Break)) for inner in ast.walk(node)):
                return False
    return True


def _is_parameter_of_hook(key: ast.expr, path: NodePath) -> bool:
    """Whether a key is what the module's own `__getattr__` or `__setattr__` was called with."""
    match _path_to_function(path):
        case (_, ast.FunctionDef(name="__getattr__" | "__setattr__") as hook):
            return any(parameter.arg == dotted(key) for parameter in hook.args.args)
    return False


class _ReflectionReader:
    """Finds each expression that is the module or its dictionary, and notes what is done with it.

    Below, both are called the namespace, and each `path` ends at such an expression.
    """

    def __init__(self, scope: BodyScope) -> None:
        self.scope = scope
        self.reflection = Reflection()

    def visit(self, path: NodePath) -> None:
        """Look at the last node of a path, whatever it is."""
        match node := path[-1]:
            case ast.Global():
                self.reflection.names.update(node.names)
            case ast.Call(func=ast.Name("exec"), args=[_]) if _is_outside_functions(path):
                self.reflection.open_ended = True
            case ast.Call(func=ast.Name("globals"), args=[]):
                self._use(path)
            case ast.Call(func=ast.Name("locals" | "vars"), args=[]) if _is_outside_functions(path):
                self._use(path)
            case _ if _is_own_module(node):
                self._use(path)

    def _use(self, path: NodePath, is_alias: bool = False) -> None:
        match parent := path[-2]:
            case ast.Subscript():
                if isinstance(parent.ctx, ast.Store):
                    self._store(parent.slice, path)
            case ast.Attribute():
                self._use_attribute(parent, path)
            case ast.Call():
                self._use_as_argument(parent, path)
            case ast.Assign() if path[-1] in parent.targets:
                self._replace_module(parent.value)
            case ast.Assign(targets=[ast.Name(id=alias)]) if not is_alias:
                self._follow_alias(alias, _path_to_function(path))
            case _ if not isinstance(parent, _READING_NODES):
                self.reflection.open_ended = True

    def _use_attribute(self, attribute: ast.Attribute, path: NodePath) -> None:
        outer = path[-3]
        if isinstance(attribute.ctx, ast.Store):
            if attribute.attr == "__class__" and isinstance(outer, ast.Assign):
                self.reflection.classes.append(NewModuleType(outer.value, wraps=False))
            else:
                self._store(ast.Constant(attribute.attr), path)
        elif attribute.attr == "__dict__":
            self._use(path[:-1])
        elif attribute.attr == "setdefault" and isinstance(outer, ast.Call) and outer.args:
            self._store(outer.args[0], path)
        elif attribute.attr == "update" and isinstance(outer, ast.Call):
            self._update(outer, path)

    def _update(self, call: ast.Call, path: NodePath) -> None:
        keys = [keyword.arg for keyword in call.keywords]  # None for what cannot be read
        for argument in call.args:
            table = strings(argument, self.scope)
            keys += [None] if table is None else table
        self.reflection.open_ended |= None in keys
        for key in filter(None, keys):
            self._store(ast.Constant(key), path)

    def _use_as_argument(self, call: ast.Call, path: NodePath) -> None:
        callee, outer = dotted_end(call.func), path[-3]
        is_wrapper = isinstance(outer, ast.Assign) and _is_own_module(outer.targets[0])
        if callee in _READING_CALLS or is_wrapper:
            return
        if callee == "setattr" and len(call.args) == 3:
            if call.args[0] is path[-1]:
                self._store(call.args[1], path)
        elif callee == "vars":
            self._use(path[:-1])
        elif callee == "exec":
            self.reflection.open_ended = True
        elif call.args and isinstance(call.args[0], ast.Constant):
            self.reflection.names.add(str(call.args[0].value))  # LazyLoader("name", globals())
        elif len(call.args) == 1 and not call.keywords and _is_own_module(path[-1]):
            self.reflection.helpers.append(call.func)
        else:
            self.reflection.open_ended = True

    def _replace_module(self, replacement: ast.expr) -> None:
        """Note `sys.modules[__name__] = replacement`."""
        if isinstance(replacement, ast.Call):
            wraps = any(map(_is_own_module, replacement.args))
            self.reflection.classes.append(NewModuleType(replacement.func, wraps))
            self.reflection.replaced |= not wraps
        else:
            self.reflection.replaced = self.reflection.open_ended = True

    def _follow_alias(self, alias: str, region: NodePath) -> None:
        """Look at each use, within a function or the module, of a variable for the namespace."""
        pending = [region]
        while pending:
            path = pending.pop()
            node = path[-1]
            if isinstance(node, ast.Name) and node.id == alias and isinstance(node.ctx, ast.Load):
                self._use(path, is_alias=True)
            pending += ((*path, child) for child in ast.iter_child_nodes(node))

    def _store(self, key: ast.expr, path: NodePath) -> None:
        """Note that the namespace gets the name which `key` evaluates to."""
        if _is_parameter_of_hook(key, path):
            return  # `__getattr__` only remembers what it serves, and Python never calls the other
        if _is_outside_functions(path):
            self.reflection.copied += _listed_by_dir(key, path)
        names = self.reflection.bound if _always_runs(path) else self.reflection.names
        for pattern in name_patterns(key, path, self.scope):
            if pattern.isidentifier():
                names.add(pattern)
            elif pattern.replace(ANYTHING, ""):
                self.reflection.patterns.append(pattern)
            else:
                self.reflection.open_ended = True


def _listed_by_dir(key: ast.expr, path: NodePath) -> Iterator[ast.expr]:
    """Yield the X of each `for key in dir(X)` on a path."""
    for node in path:
        match node:
            case ast.For(iter=ast.Call(func=ast.Name("dir"), args=arguments)):
                if dotted(node.target) == dotted(key):
                    yield from arguments
