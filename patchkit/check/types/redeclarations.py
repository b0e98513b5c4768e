"""How a definition is declared differently in two releases, in what decides its type.

A function's parameters and a class's ordinary members are left out: other rules judge those.
"""

from __future__ import annotations

import ast
import re

from patchkit.check.signatures import spelled, upstream_among
from patchkit.check.types import meanings
from patchkit.check.types.checker import Complaint
from patchkit.check.uses.variables import container_in
from patchkit.infer.names import is_dunder
from patchkit.plugin.expressions import union_members
from patchkit.plugin.release import PatchedRelease
from patchkit.surface import fields, parameters
from patchkit.surface.model import Definition
from patchkit.syntax.nodes import Function, dotted_end, short_decorator_names

_BEFORE_THE_RESULT = " -> "
_RECORDS = ("NamedTuple", "TypedDict")  # their fields are a part of their type
_OPTIONS = ("frozen", "order")
_DECORATORS = ("final", "runtime_checkable", "total_ordering")
# Any other decorator of a function may well only keep ty from seeing an old fault.
_RETYPE = re.compile(r"^[\w.]*(contextmanager|property|classmethod|staticmethod|cache)\b")
_MADE_BY_A_FUNCTION = re.compile(r"^([\w.]+\.)?_*[a-z]\w*\(\.\.\.\)$")  # whose name tells no type


def differ(old: str, new: str) -> bool:
    """Whether two declarations do. `'List[a.B]'` and `list[B] | None` do not."""
    return essence(old) != essence(new)


def overlap(old: str, new: str) -> bool:
    """Whether two unions have a member in common, which may be the only one that comes here."""
    before, now = (
        {tuple(essence(ast.unparse(member))) for member in union_members(ast.Constant(annotation))}
        for annotation in (old, new)
    )
    return not before.isdisjoint(now)


def essence(declaration: str) -> list[str]:
    words = re.findall(r"\w+(?![\w.])", declaration.lower())
    return [word for word in words if word not in ("optional", "union", "none")]


def change(
    before: Definition, now: Definition, old: PatchedRelease, new: PatchedRelease, said: Complaint
) -> str | None:
    """Return a change that may lead to a complaint, as what follows the name in a sentence."""
    if not before.kind == now.kind == "class":
        return _of_declarations(before, now) if _is_retyped(before, now) else None
    if said.rule == "duplicate-base" and before.target.name != now.target.name:
        return f"is another name for {now.target}"
    methods = _special_methods(before, old, said), _special_methods(now, new, said)
    special = _of_lost_methods(*methods) or _of_changed_methods(*methods)
    if not meanings.may_be_about_a_class(said):
        return special if said.message.startswith("Method") else _of_lost_methods(*methods)
    nature = _nature(now, new)
    if _declaration(before) != _declaration(now) and _nature(before, old) != nature:
        return _of_declarations(before, now)
    if special:
        return special
    if said.rule == "invalid-match-pattern" or not nature.isdisjoint(_RECORDS):
        return _of_fields(_fields(before, old), _fields(now, new))
    return None


def _is_retyped(before: Definition, now: Definition) -> bool:
    """An annotation that is new, or only wider, may just say what was true before."""
    types = [ast.unparse(one) for one in map(declared_type, (before, now)) if one]
    if len(types) == 2 and not overlap(*types):
        return differ(_declaration(before), _declaration(now))
    if len(types) == 2 and before.kind == now.kind == "value":
        return False
    was, became = _declaration(before, with_type=False), _declaration(now, with_type=False)
    is_made_by_functions = _MADE_BY_A_FUNCTION.search(was) and _MADE_BY_A_FUNCTION.search(became)
    return bool(was and became) and not is_made_by_functions and differ(was, became)


def declared_type(definition: Definition) -> ast.expr | None:
    """Return the annotation of a variable, or of a function's result."""
    node = definition.node
    annotation = getattr(node, "returns" if isinstance(node, Function) else "annotation", None)
    return None if dotted_end(annotation) == "TypeAlias" else annotation


def _nature(cls: Definition, release: PatchedRelease) -> set[object]:
    """Return what Python's own bases and decorators make of a class. A mixin changes none of it."""
    node, surface = cls.node, release.surface
    assert isinstance(node, ast.ClassDef)
    ancestors = (base for base in surface.lineage(cls) if base and not release.is_upstream(base))
    generics = (base.slice for base in node.bases if isinstance(base, ast.Subscript))
    return {
        fields.generator_of(surface, cls),
        *(base.target.name for base in ancestors),
        *(len(getattr(given, "elts", [given])) for given in generics),
        *(ast.unparse(option.value) for option in node.keywords if option.arg == "metaclass"),
        *(option for option in _OPTIONS if fields.says(node, option)),
        *short_decorator_names(node).intersection(_DECORATORS),
    }


def _of_fields(before: list[str], now: list[str]) -> str | None:
    was, became = ", ".join(before), ", ".join(now)
    return f"has the fields `{became}`, and no longer `{was}`" if was and was != became else None


def _fields(cls: Definition, release: PatchedRelease) -> list[str]:
    ancestors = upstream_among(release.surface.lineage(cls), release)
    return [name for base in ancestors[::-1] for name in release.surface.scope_of(base).annotations]


def _of_declarations(before: Definition, now: Definition) -> str:
    verb, was, became = "is", _declaration(before), _declaration(now)
    old_header, _, old_result = was.partition(_BEFORE_THE_RESULT)
    new_header, _, new_result = became.partition(_BEFORE_THE_RESULT)
    if old_header == new_header and old_result and new_result:
        verb, was, became = "returns", old_result, new_result
    return f"{verb} `{became}`, and no longer `{was}`"


def _declaration(definition: Definition, with_type: bool = True) -> str:
    """Return its header, its annotation or the form of its value. "" stands for one unknown."""
    node, annotation = definition.node, declared_type(definition) if with_type else None
    if definition.kind == "module":
        return "module"
    if isinstance(node, ast.ClassDef):
        bases = ", ".join(map(ast.unparse, [*node.bases, *node.keywords]))
        return _decorated(node.decorator_list, f"class {node.name}({bases})".removesuffix("()"))
    if isinstance(node, Function):
        keyword = "async def" if isinstance(node, ast.AsyncFunctionDef) else "def"
        result = _BEFORE_THE_RESULT + ast.unparse(annotation) if annotation else ""
        retyping = [one for one in node.decorator_list if _RETYPE.search(ast.unparse(one))]
        return _decorated(retyping, f"{keyword} {node.name}(...){result}")
    return ast.unparse(annotation) if annotation else _of_value(node)


def _decorated(decorators: list[ast.expr], header: str) -> str:
    return " ".join([*(f"@{ast.unparse(one)}" for one in decorators), header])


def _of_value(node: ast.stmt | None) -> str:
    match getattr(node, "value", None):
        case ast.Constant(value) if value is not None:
            return type(value).__name__
        case ast.Call(callee):
            return f"{ast.unparse(callee)}(...)"
        case ast.Name() | ast.Attribute() | ast.Subscript() | ast.BinOp(op=ast.BitOr()) as alias:
            return ast.unparse(alias)
    return container_in(node)


def _special_methods(cls: Definition, release: PatchedRelease, said: Complaint) -> dict[str, str]:
    """Return the parameters of each from upstream that a complaint may rest on."""
    surface, methods = release.surface, {}
    for ancestor in upstream_among(surface.lineage(cls), release):
        for name in surface.scope_of(ancestor).names:
            if is_dunder(name) and meanings.may_rest_on(said, name):
                method = surface.member(cls, name).definition
                if method and isinstance(method.node, Function):
                    methods[name] = spelled(parameters.of_method(method.node))
    return methods


def _of_lost_methods(before: dict[str, str], now: dict[str, str]) -> str | None:
    lost = sorted(before.keys() - now.keys())
    return "has no " + " or ".join(f"`{name}`" for name in lost) if lost else None


def _of_changed_methods(before: dict[str, str], now: dict[str, str]) -> str | None:
    for name in sorted(now.keys() - {"__init__"}):  # `bad-call` judges that
        is_called_unasked = name in ("__new__", "__init_subclass__") and now[name][:1] != "*"
        if (name in before or is_called_unasked) and before.get(name) != now[name]:
            return f"has `{name}({now[name]})`"
    return None
