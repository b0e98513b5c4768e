"""What a module does to its own namespace through `globals()`, `global`, `exec` and `sys.modules[__name__]`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from patchkit.surface.dynamic import strings
from patchkit.surface.scope import BodyScope
from patchkit.syntax.nodes import Function, dotted

_MARKS = (b"globals()", b"locals()", b"vars()", b"__name__]", b"exec(", b"global ")
_READERS = {"getattr", "hasattr", "delattr", "list", "set", "sorted", "dict", "dir", "eval", "len", "tuple", "cast"}
_READERS |= {"copy", "deepcopy", "__import__", "get_type_hints", "_eval_type", "isinstance", "getmembers", "print"}
_ANYTHING = r"\w*"
Path = tuple[ast.AST, ...]  # from the module down to a node


@dataclass
class Reflection:
    bound: set[str] = field(default_factory=set)  # set on every import
    names: set[str] = field(default_factory=set)  # may be set from a function, or through globals()
    patterns: list[str] = field(default_factory=list)  # of names that are put together from parts
    copied: list[ast.expr] = field(default_factory=list)  # each X of `for name in dir(X): globals()[name] = ...`
    helpers: list[ast.expr] = field(default_factory=list)  # called with the module and nothing else
    classes: list[tuple[ast.expr, bool]] = field(default_factory=list)  # its new type, and whether that wraps it
    replaced: bool = False  # by something that may not show the names bound here
    open_ended: bool = False

    def may_set(self, name: str) -> bool:
        return self.open_ended or name in self.names or any(re.fullmatch(each, name) for each in self.patterns)


def read_reflection(name: str, module: ast.Module, source: bytes, scope: BodyScope) -> Reflection:
    reader = _Reader(scope)
    if re.search(rb"^sys\.modules\[.%b.\] =" % re.escape(name).encode(), source, re.M) if b"modules[" in source else 0:
        reader.found.replaced = reader.found.open_ended = True
    if marks := [mark for mark in _MARKS if mark in source]:
        lines = [number for number, line in enumerate(source.splitlines(), 1) if any(map(line.__contains__, marks))]
        for path in _paths((module,), lines):
            reader.visit(path)
    return reader.found


def _paths(path: Path, lines: list[int]) -> Iterator[Path]:
    """The way to each node that touches one of these lines. The rest of the tree is never entered."""
    pending = [path]
    while pending:
        path = pending.pop()
        for node in ast.iter_child_nodes(path[-1]):
            first, last = getattr(node, "lineno", 0), getattr(node, "end_lineno", None)
            first = min([first, *(each.lineno for each in getattr(node, "decorator_list", ()))])
            if last is None or any(first <= each <= last for each in lines):
                pending.append((*path, node))
                yield pending[-1]


def _is_own_module(node: ast.AST) -> bool:
    is_entry = isinstance(node, ast.Subscript) and dotted(node.slice) == "__name__"
    return is_entry and (dotted(node.value) or "").endswith("modules")  # type: ignore[attr-defined]


def _holder(path: Path) -> ast.AST:
    return next(each for each in reversed(path) if isinstance(each, Function | ast.Lambda | ast.Module))


class _Reader:
    def __init__(self, scope: BodyScope) -> None:
        self.scope = scope
        self.found = Reflection()

    def visit(self, path: Path) -> None:
        node = path[-1]
        if isinstance(node, ast.Global):
            self.found.names.update(node.names)
        elif isinstance(node, ast.Call):
            callee = dotted(node.func)
            at_top = callee in ("exec", "locals", "vars") and _holder(path) is path[0]
            if callee == "exec":
                self.found.open_ended |= at_top and len(node.args) == 1
            elif not node.args and (callee == "globals" or at_top):
                self.use(path)
        elif _is_own_module(node):
            self.use(path)

    def use(self, path: Path, aliased: bool = False) -> None:
        """The last node stands for the module, or for its dictionary."""
        node, parent, outer = path[-1], path[-2], path[-3]
        match parent:
            case ast.Subscript(ctx=ast.Store()):
                self.store(parent.slice, path)
            case ast.Attribute(attr="__class__", ctx=ast.Store()) if isinstance(outer, ast.Assign):
                self.found.classes.append((outer.value, False))
            case ast.Attribute(ctx=ast.Store()):
                self.store(ast.Constant(parent.attr), path)
            case ast.Attribute(attr="__dict__"):
                self.use(path[:-1])
            case ast.Attribute(attr="setdefault") if isinstance(outer, ast.Call) and outer.args:
                self.store(outer.args[0], path)
            case ast.Attribute(attr="update") if isinstance(outer, ast.Call):
                tables = [strings(each, self.scope) for each in outer.args]
                keys = [*(each.arg for each in outer.keywords), *(key for each in tables for key in each or ())]
                self.found.open_ended |= None in tables or None in keys
                for key in filter(None, keys):
                    self.store(ast.Constant(key), path)
            case ast.Assign(value=ast.Call() as call) if node in parent.targets:
                self.found.classes.append((call.func, any(map(_is_own_module, call.args))))
                self.found.replaced |= not any(map(_is_own_module, call.args))
            case ast.Assign() if node in parent.targets:
                self.found.replaced = self.found.open_ended = True
            case ast.Assign(targets=[ast.Name(id=alias)]) if not aliased:
                self.follow(alias, path[: path.index(_holder(path)) + 1])
            case ast.Call():
                self.call(parent, path)
            case ast.Subscript() | ast.Attribute() | ast.Compare() | ast.comprehension() | ast.For() | ast.Starred():
                pass
            case ast.Dict() | ast.FormattedValue() | ast.Delete() | ast.List():
                pass
            case _:
                self.found.open_ended = True

    def follow(self, alias: str, path: Path) -> None:
        pending = [path]
        while pending:
            path = pending.pop()
            node = path[-1]
            if isinstance(node, ast.Name) and node.id == alias and isinstance(node.ctx, ast.Load):
                self.use(path, aliased=True)
            pending += ((*path, each) for each in ast.iter_child_nodes(node))

    def call(self, call: ast.Call, path: Path) -> None:
        callee, outer = (dotted(call.func) or "").rpartition(".")[2], path[-3]
        if callee in _READERS or (isinstance(outer, ast.Assign) and _is_own_module(outer.targets[0])):
            return
        if callee == "setattr" and len(call.args) == 3:
            if call.args[0] is path[-1]:
                self.store(call.args[1], path)
        elif callee == "vars":
            self.use(path[:-1])
        elif callee != "exec" and call.args and isinstance(call.args[0], ast.Constant):
            self.found.names.add(str(call.args[0].value))  # LazyLoader("name", globals())
        elif callee != "exec" and len(call.args) == 1 and not call.keywords and _is_own_module(path[-1]):
            self.found.helpers.append(call.func)
        else:
            self.found.open_ended = True

    def store(self, key: ast.expr, path: Path) -> None:
        holder = _holder(path)
        if isinstance(holder, Function) and holder.name in ("__getattr__", "__setattr__") and holder is path[1]:
            if dotted(key) in [each.arg for each in holder.args.args]:
                return  # the first only remembers what it serves, and Python never calls the second
        always = all(isinstance(each, (ast.For, ast.Assign, ast.Expr, ast.expr)) for each in path[1:])
        loops = [each for each in path if isinstance(each, ast.For)]
        always &= not any(isinstance(each, (ast.Continue, ast.Break)) for loop in loops for each in ast.walk(loop))
        for loop in loops:
            if isinstance(loop.iter, ast.Call) and dotted(loop.iter.func) == "dir" and holder is path[0]:
                self.found.copied += loop.iter.args if dotted(loop.target) == dotted(key) else ()
        for spelling in self.spellings(key, path, 0):
            if spelling.isidentifier():
                (self.found.bound if always else self.found.names).add(spelling)
            elif spelling.replace(_ANYTHING, ""):
                self.found.patterns.append(spelling)
            else:
                self.found.open_ended = True

    def spellings(self, key: ast.expr, path: Path, depth: int) -> list[str]:
        """Regular expressions for what a computed name can be."""
        parts: list[ast.expr] = []
        if isinstance(key, ast.Constant):
            return [re.escape(str(key.value))]
        if isinstance(key, ast.JoinedStr):
            parts = key.values
        elif isinstance(key, ast.BinOp) and isinstance(key.op, ast.Add):
            parts = [key.left, key.right]
        elif isinstance(key, ast.FormattedValue) and key.conversion < 0 and not key.format_spec:
            parts = [key.value]
        elif isinstance(key, ast.Name) and depth < 4:
            return self.values(key.id, path, depth + 1)
        found = [""] if parts else [_ANYTHING]
        for part in parts:
            endings = self.spellings(part, path, depth)
            found = [start + end for start in found for end in (endings if len(found) < 100 else [_ANYTHING])]
        return found

    def values(self, variable: str, path: Path, depth: int) -> list[str]:
        """The same for a variable that one statement binds, or for a private function's parameter."""
        region = next((each for each in path if isinstance(each, Function | ast.For)), None)
        if region is None:
            return [_ANYTHING]
        nodes = list(ast.walk(region))
        stores = [each for each in nodes if isinstance(each, ast.Name) and each.id == variable]
        stores = [each for each in stores if isinstance(each.ctx, ast.Store)]
        parameters = [each for each in nodes if isinstance(each, ast.arg) and each.arg == variable]
        if len(stores) + len(parameters) != 1:
            return [_ANYTHING]
        for node in nodes if stores else ():
            if isinstance(node, ast.For) and node.target is stores[0]:
                table = strings(node.iter, self.scope)
                return [_ANYTHING] if table is None else [re.escape(each) for each in table]
            if isinstance(node, ast.Assign) and node.targets == stores:
                return self.spellings(node.value, path, depth)
        if isinstance(region, Function) and region.name.startswith("_") and region.args.args[:1] == parameters != []:
            uses = [each for each in ast.walk(path[0]) if isinstance(each, ast.Name | ast.Call)]
            calls = [each for each in uses if isinstance(each, ast.Call) and dotted(each.func) == region.name]
            mentions = sum(isinstance(each, ast.Name) and each.id == region.name for each in uses)
            if calls and len(calls) == mentions and all(each.args for each in calls):
                return [each for call in calls for each in self.spellings(call.args[0], path[:1], depth)]
        return [_ANYTHING]
