"""What happens to a class's members while the class is made, which decides how `add` must supply one."""

from __future__ import annotations

import ast
import importlib
import re

from patchkit.rewrites.changes import Broken
from patchkit.rewrites.shared import hooks
from patchkit.surface import standard
from patchkit.surface.model import Definition, Found, Surface
from patchkit.surface.scope import Function, decorator_names, dotted

# Python itself, or `dataclass`, looks for these as the class or a subclass is made.
_READ_AT_ONCE = {"__class_getitem__", "__init_subclass__", "__post_init__", "__set_name__", "__slots__"}
_GOES_THROUGH_MEMBERS = re.compile(r"__dict__|\b(vars|dir|getmembers)\(|\.(items|values)\(\)")

# An option of `dataclass`, its default, and the methods that it brings.
_GENERATED = [
    ("init", True, {"__init__"}),
    ("repr", True, {"__repr__"}),
    ("eq", True, {"__eq__"}),
    ("order", False, {"__lt__", "__le__", "__gt__", "__ge__"}),
    ("frozen", False, {"__setattr__", "__delattr__", "__hash__"}),
    ("unsafe_hash", False, {"__hash__"}),
]


def is_only_objects(found: Found, cls: Definition, name: str, surface: Surface) -> bool:
    """Whether a class has a special method only as every class does, by inheriting the default of `object`."""
    definition = found.definition
    if not definition or definition.kind != "external" or not callable(vars(object).get(name)):
        return False
    if any(name in _generated(ancestor) for ancestor in surface.lineage(cls) if ancestor):
        return False
    if definition.target.module not in standard.INSPECTED:
        return False
    base = getattr(importlib.import_module(definition.target.module), definition.target.path[0], None)
    return all(name not in vars(ancestor) for ancestor in getattr(base, "__mro__", ())[:-1])


def _dataclass_options(cls: Definition) -> dict[str, ast.expr] | None:
    if not isinstance(cls.node, ast.ClassDef):
        return None
    for decorator, name in zip(cls.node.decorator_list, decorator_names(cls.node), strict=True):
        if name.rpartition(".")[2] == "dataclass":
            return {keyword.arg or "": keyword.value for keyword in getattr(decorator, "keywords", ())}
    return None


def _generated(cls: Definition) -> set[str]:
    options = _dataclass_options(cls)
    if options is None:
        return set()
    methods: set[str] = set()
    for option, default, brought in _GENERATED:
        if getattr(options.get(option), "value", default):
            methods |= brought
    return methods


def ignores_post_init(cls: Definition, surface: Surface) -> bool:
    """Whether its constructor was generated for a base, or written by hand, and so calls no `__post_init__`."""
    lineage = surface.lineage(cls)
    if None in lineage or not any(_dataclass_options(ancestor) is not None for ancestor in lineage if ancestor):
        return False
    assert isinstance(cls.node, ast.ClassDef)
    for ancestor in filter(None, lineage):
        if own := surface.scope_of(ancestor).names.get("__init__"):
            return "__post_init__" not in ast.unparse(own.bindings[-1].node)
        if getattr(ancestor.node, "decorator_list", None):
            return ancestor != cls
    return False


def reads_member(cls: Definition, name: str, code: list[ast.stmt], surface: Surface) -> bool:
    """Whether the member must be there while the class is made, and not only once its module has run."""
    lineage = surface.lineage(cls)
    if any(ancestor and ancestor.target.module == "enum" for ancestor in lineage):
        return True
    # A decorator on the member may leave a mark for code that is not at hand, as a validator's does.
    is_marked = any(isinstance(node, Function) and hooks.other_decorators(node) for node in code)
    has_readers = bool(getattr(cls.node, "decorator_list", None)) or len(lineage) > 1
    too_early = _not_yet_bound(cls, code)
    if name in _READ_AT_ONCE or (is_marked and has_readers):
        if too_early:
            cause = f"{name} must stand in the body of {cls.target}, where `{too_early[0]}` is not defined yet."
            raise Broken(cause, f"use `{too_early[0]}` inside the function only, and quote it in annotations")
        return True
    sources = [] if too_early else [ast.unparse(shaper) for shaper in _shapers(cls, surface)]
    return any(name in source or _GOES_THROUGH_MEMBERS.search(source) for source in sources)


def _not_yet_bound(cls: Definition, code: list[ast.stmt]) -> list[str]:
    """The names that the code reads as it is defined, and that the module binds only with the class or after it."""
    assert cls.module and cls.node
    evaluated: list[ast.AST] = []
    for node in code:
        is_function = isinstance(node, Function)
        evaluated += [part for part in ast.iter_child_nodes(node) if not (is_function and isinstance(part, ast.stmt))]
    names = [node.id for part in evaluated for node in ast.walk(part) if isinstance(node, ast.Name)]
    history = cls.module.scope.history
    return [name for name in names if name in history and history[name][0].node.lineno >= cls.node.lineno]


def _shapers(cls: Definition, surface: Surface) -> list[ast.stmt]:
    """The code that is handed the class, as far as it can be read: decorators, metaclasses, `__init_subclass__`."""
    assert isinstance(cls.node, ast.ClassDef) and cls.module
    callees = [
        decorator.func if isinstance(decorator, ast.Call) else decorator for decorator in cls.node.decorator_list
    ]
    found = [surface.evaluate(cls.module, callee) for callee in callees if dotted(callee)]
    for ancestor in surface.lineage(cls):
        if ancestor and ancestor.module and isinstance(ancestor.node, ast.ClassDef):
            metaclasses = [keyword.value for keyword in ancestor.node.keywords if keyword.arg == "metaclass"]
            found += [surface.evaluate(ancestor.module, metaclass) for metaclass in metaclasses]
            if ancestor != cls and "__init_subclass__" in surface.scope_of(ancestor).names:
                found.append(surface.member(ancestor, "__init_subclass__").definition)
    return [shaper.node for shaper in found if shaper and shaper.node]
