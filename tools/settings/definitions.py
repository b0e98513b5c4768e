"""The classes and type aliases of one release, found by name and without importing anything."""

import ast
import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit.surface.tree import Tree
from tools.settings.declared import keywords_of, last_name, strings_in


@dataclass
class Field:
    """A field of a dataclass or of a pydantic model, or a parameter of a plain class."""

    name: str
    annotation: ast.expr | None
    default: ast.expr | None
    text: str = ""
    is_deprecated: bool = False


class Definitions:
    """Top-level names of the files read so far. vLLM gives its config classes distinct names."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.paths = [path for path in tree.files() if path.endswith(".py")]
        self.classes: dict[str, ast.ClassDef] = {}
        self.values: dict[str, ast.expr] = {}
        self._imported_from: dict[str, str] = {}
        self.module = functools.cache(self._read)

    def _read(self, path: str) -> ast.Module:
        module = ast.parse(self.tree.read(path))
        for node in classes_in(module.body):
            self.classes.setdefault(node.name, node)
        for statement in _top_level(module.body):
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, value
                ) if value:
                    if last_name(value) not in ("Any", "str"):  # stand-ins for a late import
                        self.values.setdefault(name, value)
                case ast.ImportFrom(source, names, 0) if source and source.startswith("vllm."):
                    for alias in names:
                        self._imported_from.setdefault(alias.name, source.replace(".", "/"))
        return module

    def value(self, name: str) -> ast.expr | None:
        """Return what a name is assigned, in a file read so far or in one that it imports."""
        if name not in self.values and name not in self.classes:
            source = self._imported_from.pop(name, None)
            for path in (f"{source}.py", f"{source}/__init__.py"):
                if source and self.tree.has(path):
                    self.module(path)
                    return self.value(name)
        return self.values.get(name)

    def alternatives(self, annotation: ast.expr | None) -> Iterator[ast.expr]:
        """Yield the members of a union, with aliases expanded and wrappers taken off."""
        match annotation:
            case None:
                return
            case ast.BinOp(left, ast.BitOr(), right):
                parts = [left, right]
            case ast.Subscript(outer, inner) if last_name(outer) in ("Union", "Optional"):
                parts = elements(inner)
            case ast.Subscript(outer, inner) if last_name(outer) in _WRAPPERS:
                parts = elements(inner)[:1]
            case ast.Constant(str(source)):
                parts = [ast.parse(source.strip(), mode="eval").body]
            case ast.Name(name) if name not in self.classes and (value := self.value(name)):
                parts = [value]
            case _:
                yield annotation
                return
        for part in parts:
            yield from self.alternatives(part)

    def constants(self, node: ast.expr) -> list[str] | None:
        """Return the members of a list or of a Literal, or None unless all of them are known."""
        match node:
            case ast.Constant(value):
                return [] if value is None else [str(value)]
            case ast.Name(name):
                assigned = self.value(name)
                return self.constants(assigned) if assigned else None
            case ast.Subscript(outer, inner) if last_name(outer) == "Literal":
                parts = elements(inner)
            case ast.List(parts) | ast.Tuple(parts):
                pass
            case ast.Starred(inner) | ast.Call(ast.Name("get_args" | "list"), [inner]):
                parts = [inner]
            case ast.BinOp(left, ast.Add() | ast.BitOr(), right):
                parts = [left, right]
            case _:
                return None
        members = [self.constants(part) for part in parts]
        if None in members:
            return None
        return [member for some in members for member in some or ()]

    def fields(self, class_name: str, inherited: bool = True) -> dict[str, Field]:
        """Return what a class's constructor takes."""
        node = self.classes.get(class_name)
        if node is None:
            return {}
        found: dict[str, Field] = {}
        for base in reversed(node.bases) if inherited else ():
            base_name = last_name(base.value if isinstance(base, ast.Subscript) else base)
            if base_name != class_name:
                self.value(base_name)  # reads the file that defines it
                found |= self.fields(base_name)
        own = list(_parameters(node)) or _annotated(node)
        return found | {field.name: field for field in own if not field.name.startswith("_")}


_WRAPPERS = ("Annotated", "SkipValidation", "InitVar", "Final")


def elements(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def classes_in(statements: list[ast.stmt]) -> Iterator[ast.ClassDef]:
    """Yield the classes of a module, and those nested in them."""
    for statement in _top_level(statements):
        if isinstance(statement, ast.ClassDef):
            yield statement
            yield from classes_in(statement.body)


def _top_level(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.If):
            yield from _top_level(statement.body + statement.orelse)
        else:
            yield statement


def _parameters(node: ast.ClassDef) -> Iterator[Field]:
    for statement in node.body:
        if isinstance(statement, ast.FunctionDef) and statement.name == "__init__":
            parameters = statement.args.args[1:]
            padding = [None] * (len(parameters) - len(statement.args.defaults))
            defaults = [*padding, *statement.args.defaults]
            for parameter, default in zip(parameters, defaults, strict=True):
                yield Field(parameter.arg, parameter.annotation, default)


def _annotated(node: ast.ClassDef) -> Iterator[Field]:
    for statement, following in itertools.pairwise([*node.body, None]):
        if not isinstance(statement, ast.AnnAssign) or not isinstance(statement.target, ast.Name):
            continue
        if "ClassVar" in ast.unparse(statement.annotation):
            continue
        field = Field(statement.target.id, statement.annotation, statement.value)
        if isinstance(following, ast.Expr):
            field.text = " ".join(strings_in(following))
        call = statement.value
        if isinstance(call, ast.Call) and last_name(call.func) in ("field", "Field"):
            options = keywords_of(call)
            if "init" in options and ast.unparse(options["init"]) == "False":
                continue
            field.default = options.get("default", call.args[0] if call.args else None)
            field.is_deprecated = "deprecated" in options
            for key in ("description", "deprecated"):
                field.text += " ".join(strings_in(options.get(key)))
            for key in ("alias", "validation_alias"):
                for alias in strings_in(options.get(key)):
                    yield Field(alias, field.annotation, field.default)
        yield field
