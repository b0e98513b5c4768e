"""The fields of a class whose constructor is generated from annotations, as a dataclass's is."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from patchkit.surface.model import Definition, Surface
from patchkit.syntax.nodes import (
    Function,
    dotted,
    dotted_end,
    short_decorator_names,
    statements,
    string_value,
    without_call,
)

ConstructorGenerator = Literal["dataclass", "Struct", "BaseModel", "NamedTuple"]

_GENERATING_BASES: dict[ConstructorGenerator, str] = {
    "Struct": "msgspec",
    "BaseModel": "pydantic",
    "NamedTuple": "typing",
}
# Bases that have no fields and no constructor that matters, so that their source is not needed.
EMPTY_BASES = {"Generic", "Protocol", "ABC", "object", *_GENERATING_BASES}
_NO_FIELD = re.compile(r"\b(?:ClassVar|InitVar|KW_ONLY)\b")  # in an annotation


class Field(NamedTuple):
    """One field that a generated constructor takes."""

    name: str
    annotation: ast.expr
    default: ast.expr | None
    is_keyword_only: bool


def generator_of(surface: Surface, cls: Definition) -> ConstructorGenerator | None:
    """Return what writes a class's constructor from its annotations, if anything does."""
    for base, package in _GENERATING_BASES.items():
        if surface.descends_from(cls, package, base):
            return base
    return "dataclass" if _dataclass_decorator(surface, cls) else None


def is_frozen(cls: ast.AST | None) -> bool:
    return says(cls, "frozen")


def says(cls: ast.AST | None, option: str) -> bool:
    """Whether a `class` statement says `option=True`, to a decorator or to its base."""
    if not isinstance(cls, ast.ClassDef):
        return False
    calls = (decorator for decorator in cls.decorator_list if isinstance(decorator, ast.Call))
    options = [*cls.keywords, *(keyword for call in calls for keyword in call.keywords)]
    return any(one.arg == option and getattr(one.value, "value", None) is True for one in options)


def of_class(surface: Surface, cls: Definition) -> list[Field] | None:
    """Return the fields that a generated constructor takes, or None if the source cannot say."""
    generator = generator_of(surface, cls)
    fields: dict[str, Field] = {}
    for ancestor in oldest_first(surface, cls):
        if ancestor is None or ancestor.module is None:
            if generator in ("dataclass", "BaseModel"):
                return None  # it may have fields
        elif generator == "BaseModel" and _has_aliases(surface, ancestor):
            return None  # which spellings it takes depends on its settings
        elif generator != "dataclass" or _dataclass_decorator(surface, ancestor):
            _add_own_fields(fields, surface, ancestor, is_pydantic=generator == "BaseModel")
    return list(fields.values())


def held_by(surface: Surface, cls: Definition) -> list[str] | None:
    """Return what `dataclasses.fields` lists: with `init=False`, and without any `InitVar`."""
    lineage = oldest_first(surface, cls)
    if generator_of(surface, cls) != "dataclass" or not all(one and one.module for one in lineage):
        return None
    declarations: dict[str, ast.AnnAssign] = {}
    for ancestor in filter(None, lineage):
        if _dataclass_decorator(surface, ancestor):
            declarations |= surface.scope_of(ancestor).annotations
    return [
        name
        for name, declaration in declarations.items()
        if not _NO_FIELD.search(ast.unparse(declaration.annotation))
    ]


def allows_extra(surface: Surface, cls: Definition, heirs: Sequence[ast.ClassDef] = ()) -> bool:
    """Whether a pydantic model, or the last of some `heirs`, takes more than its fields."""
    if generator_of(surface, cls) != "BaseModel":
        return False
    classes = [*(base.node for base in oldest_first(surface, cls) if base), *heirs]
    settings = [extra for node in classes for extra in _settings_of_extra(node) if extra]
    return settings[-1:] == ["allow"]


def _settings_of_extra(cls: ast.AST | None) -> Iterator[object]:
    """Yield what a model says in its header, its `model_config` or its inner `Config`."""
    yield _option(cls, "extra")
    for statement in statements(getattr(cls, "body", [])):
        match statement:
            case ast.Assign([ast.Name("model_config")]) | ast.AnnAssign(ast.Name("model_config")):
                yield _option(statement.value, "extra")
            case ast.ClassDef("Config", body=body):
                lines = (line for line in body if isinstance(line, ast.Assign))
                yield from (
                    string_value(line.value) for line in lines if dotted(line.targets[0]) == "extra"
                )


def oldest_first(surface: Surface, cls: Definition) -> list[Definition | None]:
    """Return the classes of a lineage that may declare fields, in the order of those fields."""
    return [
        ancestor
        for ancestor in reversed(surface.lineage(cls))
        if ancestor is None or ancestor.target.name not in EMPTY_BASES
    ]


def _add_own_fields(
    fields: dict[str, Field], surface: Surface, cls: Definition, is_pydantic: bool
) -> None:
    """Add one class's annotations to the inherited fields. A repeated name keeps its place."""
    is_keyword_only = is_pydantic or _asks_for_keywords(surface, cls)
    add_declared(fields, surface.scope_of(cls).annotations, is_keyword_only, is_pydantic)


def add_declared(
    fields: dict[str, Field],
    declarations: Mapping[str, ast.AnnAssign],
    is_keyword_only: bool,
    is_pydantic: bool = False,
) -> None:
    """Add the fields that some annotations declare."""
    for name, declaration in declarations.items():
        annotation = ast.unparse(declaration.annotation)
        if annotation.endswith("KW_ONLY"):
            is_keyword_only = True
        elif _option(_field_call(declaration), "init") is False:
            fields.pop(name, None)
        elif "ClassVar" not in annotation and not (is_pydantic and name.startswith("_")):
            fields[name] = _read_field(name, declaration, is_keyword_only, fields.get(name))


def default_of(declaration: ast.stmt | None) -> ast.expr | None:
    """Return `1` for `size: int = 1`, and for `size: int = field(default=1)`."""
    if not isinstance(declaration, ast.AnnAssign):
        return None
    call = _field_call(declaration)
    return _default_in(call) if call else declaration.value


def _read_field(
    name: str, declaration: ast.AnnAssign, is_keyword_only: bool, inherited: Field | None
) -> Field:
    default = declaration.value
    if call := _field_call(declaration):
        default = _default_in(call)
        if (chosen := _option(call, "kw_only")) is not None:
            is_keyword_only = bool(chosen)
    elif default is None and inherited:
        default = inherited.default
    return Field(name, declaration.annotation, default, is_keyword_only)


def _field_call(declaration: ast.AnnAssign) -> ast.Call | None:
    """Return the call in `x: int = field(...)`, be it of `Field` or a project's `config_field`."""
    value = declaration.value
    if isinstance(value, ast.Call) and dotted_end(value.func).endswith(("field", "Field")):
        return value
    return None


def _default_in(call: ast.Call) -> ast.expr | None:
    """Return what gives a field its default. `...` is pydantic's way to say that there is none."""
    if dotted_end(call.func) not in ("field", "Field"):
        return call  # a project's own helper, which may well supply one
    keys = ("default", "default_factory", None)  # the last is `**options`
    given = [keyword.value for keyword in call.keywords if keyword.arg in keys] + call.args[:1]
    return next((value for value in given if getattr(value, "value", None) is not ...), None)


def _has_aliases(surface: Surface, cls: Definition) -> bool:
    return any(
        _option(declaration.value, "alias") or _option(declaration.value, "validation_alias")
        for declaration in surface.scope_of(cls).annotations.values()
    )


def _asks_for_keywords(surface: Surface, cls: Definition) -> bool:
    """Whether `kw_only` is set in the class statement, or inside a project's own decorator."""
    decorator = _dataclass_decorator(surface, cls)
    chosen = _option(decorator or cls.node, "kw_only")
    if chosen is None and decorator and cls.module:
        definition = surface.evaluate(cls.module, without_call(decorator))
        if definition and isinstance(definition.node, Function):
            return _passes_kw_only(definition.node)
    return chosen is True


def _passes_kw_only(decorator: Function) -> bool:
    return any(
        _option(node, "kw_only") is True or _option(node, "kw_only_default") is True
        for node in ast.walk(decorator)
        if isinstance(node, ast.Call) and "dataclass" in (dotted(node.func) or "")
    )


def _dataclass_decorator(surface: Surface, cls: Definition) -> ast.expr | None:
    """Return the decorator that gives a class a dataclass's constructor, if it has one."""
    if not isinstance(cls.node, ast.ClassDef) or not cls.module:
        return None
    for decorator in cls.node.decorator_list:
        callee = without_call(decorator)
        names = {dotted_end(callee)}
        if definition := surface.evaluate(cls.module, callee):
            names.add(definition.target.name)
            if isinstance(definition.node, Function):
                names |= short_decorator_names(definition.node)
        if "dataclass" in names or "dataclass_transform" in names:
            return None if _option(decorator, "init") is False else decorator
    return None


def _option(node: ast.AST | None, name: str) -> object:
    """Return the constant that a call, a class statement or a dictionary has for a name, if any."""
    if isinstance(node, ast.Dict):
        entries = dict(zip(map(string_value, node.keys), node.values, strict=True))
        return getattr(entries.get(name), "value", None)
    for keyword in getattr(node, "keywords", ()):
        if keyword.arg == name and isinstance(keyword.value, ast.Constant):
            return keyword.value.value
    return None
