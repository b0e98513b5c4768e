"""What happens to a class's members while it is made, which decides how `add` must supply one."""

from __future__ import annotations

import ast
import importlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.functions import opaque_decorators
from patchkit.surface import standard
from patchkit.surface.model import Definition, Surface
from patchkit.syntax.nodes import Function, dotted, dotted_end, without_call

# Python itself, or `dataclass`, looks for these as the class or a subclass is made.
_READ_AT_ONCE = {
    "__class_getitem__",
    "__init_subclass__",
    "__post_init__",
    "__set_name__",
    "__slots__",
}
_GOES_THROUGH_MEMBERS = re.compile(r"__dict__|\b(vars|dir|getmembers)\(|\.(items|values)\(\)")


class _DataclassOption(NamedTuple):
    name: str
    default: bool
    methods: set[str]  # those that it generates


_DATACLASS_OPTIONS = [
    _DataclassOption("init", True, {"__init__"}),
    _DataclassOption("repr", True, {"__repr__"}),
    _DataclassOption("eq", True, {"__eq__"}),
    _DataclassOption("order", False, {"__lt__", "__le__", "__gt__", "__ge__"}),
    _DataclassOption("frozen", False, {"__setattr__", "__delattr__", "__hash__"}),
    _DataclassOption("unsafe_hash", False, {"__hash__"}),
]


def has_only_from_object(cls: Definition, name: str, member: Definition, surface: Surface) -> bool:
    """Whether a class has a special method, found at `member`, only as every class has it."""
    if member.kind != "external" or not callable(vars(object).get(name)):
        return False
    if any(name in _generated_methods(ancestor) for ancestor in surface.lineage(cls) if ancestor):
        return False
    if member.target.module not in standard.INSPECTED:
        return False
    base = getattr(importlib.import_module(member.target.module), member.target.path[0], None)
    short_of_object = getattr(base, "__mro__", ())[:-1]
    return all(name not in vars(ancestor) for ancestor in short_of_object)


def _decorators(cls: Definition) -> list[ast.expr]:
    return cls.node.decorator_list if isinstance(cls.node, ast.ClassDef) else []


def _dataclass_decorator(cls: Definition) -> ast.expr | None:
    for decorator in _decorators(cls):
        if dotted_end(without_call(decorator)) == "dataclass":
            return decorator
    return None


def _generated_methods(cls: Definition) -> set[str]:
    decorator = _dataclass_decorator(cls)
    if decorator is None:
        return set()
    keywords = decorator.keywords if isinstance(decorator, ast.Call) else []
    given = {keyword.arg: keyword.value for keyword in keywords}
    methods: set[str] = set()
    for option in _DATACLASS_OPTIONS:
        if getattr(given.get(option.name), "value", option.default):
            methods |= option.methods
    return methods


def ignores_post_init(cls: Definition, surface: Surface) -> bool:
    """Whether a dataclass's constructor is a base's or hand-written, and skips `__post_init__`."""
    lineage = surface.lineage(cls)
    ancestors = [ancestor for ancestor in lineage if ancestor]
    if None in lineage or not any(map(_dataclass_decorator, ancestors)):
        return False
    for ancestor in ancestors:
        if constructor := surface.scope_of(ancestor).names.get("__init__"):
            return "__post_init__" not in ast.unparse(constructor.bindings[-1].node)
        if _decorators(ancestor):
            return ancestor != cls
    return False


def reads_member(cls: Definition, name: str, code: list[ast.stmt], surface: Surface) -> bool:
    """Whether a member must be there while its class is made, and not only after its module ran.

    Raises Broken if it must, and its code cannot run so early.
    """
    lineage = surface.lineage(cls)
    if any(ancestor and ancestor.target.module == "enum" for ancestor in lineage):
        return True
    # A decorator on the member may leave a mark for code that is not at hand, as a validator does.
    is_marked = any(isinstance(node, Function) and opaque_decorators(node) for node in code)
    may_read_marks = bool(_decorators(cls)) or len(lineage) > 1
    is_needed = name in _READ_AT_ONCE or (is_marked and may_read_marks)

    too_early = _first_unbound_name(cls, code)
    if too_early and is_needed:
        cause = (
            f"{name} must stand in the body of {cls.target}, "
            f"where `{too_early}` is not defined yet."
        )
        remedy = f"use `{too_early}` inside the function only, and quote it in annotations"
        raise Broken(cause, remedy)
    if too_early:
        return False
    return is_needed or _is_seen_by_makers(cls, name, surface)


def _first_unbound_name(cls: Definition, code: list[ast.stmt]) -> str | None:
    """A name that the code reads as it is defined, and the module binds only from the class on."""
    assert cls.module and cls.node
    history = cls.module.scope.history
    for name in _read_when_defined(code):
        if name in history and history[name][0].node.lineno >= cls.node.lineno:
            return name
    return None


def _read_when_defined(code: list[ast.stmt]) -> Iterator[str]:
    """The names in statements, other than those in the body of a function among them."""
    for statement in code:
        for part in ast.iter_child_nodes(statement):
            if not (isinstance(statement, Function) and isinstance(part, ast.stmt)):
                yield from (node.id for node in ast.walk(part) if isinstance(node, ast.Name))


def _is_seen_by_makers(cls: Definition, name: str, surface: Surface) -> bool:
    sources = [ast.unparse(maker.node) for maker in _makers(cls, surface) if maker and maker.node]
    return any(name in source or _GOES_THROUGH_MEMBERS.search(source) for source in sources)


def _makers(cls: Definition, surface: Surface) -> Iterator[Definition | None]:
    """The code that is handed a new class: decorators, metaclasses and `__init_subclass__`."""
    assert cls.module
    for callee in map(without_call, _decorators(cls)):
        if dotted(callee):
            yield surface.evaluate(cls.module, callee)
    for ancestor in surface.lineage(cls):
        if ancestor and ancestor.module and isinstance(ancestor.node, ast.ClassDef):
            for keyword in ancestor.node.keywords:
                if keyword.arg == "metaclass":
                    yield surface.evaluate(ancestor.module, keyword.value)
            if ancestor != cls and "__init_subclass__" in surface.scope_of(ancestor).names:
                yield surface.member(ancestor, "__init_subclass__").definition
