"""What a function or a class takes, generated constructors included."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from inspect import Parameter as Kinds
from inspect import _ParameterKind

from patchkit.surface.model import Definition, Surface
from patchkit.syntax.nodes import Function, decorator_names, dotted, is_overload

POSITIONAL = (Kinds.POSITIONAL_ONLY, Kinds.POSITIONAL_OR_KEYWORD)
VARIADIC = (Kinds.VAR_POSITIONAL, Kinds.VAR_KEYWORD)
_ADD_NO_FIELDS = {"Generic", "Protocol", "ABC", "object", "Struct", "BaseModel", "NamedTuple"}


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: _ParameterKind
    default: ast.expr | None = None
    annotation: ast.expr | None = None

    @property
    def is_required(self) -> bool:
        return self.default is None and self.kind not in VARIADIC


def of_arguments(arguments: ast.arguments) -> list[Parameter]:
    positional = [(each, Kinds.POSITIONAL_ONLY) for each in arguments.posonlyargs]
    positional += [(each, Kinds.POSITIONAL_OR_KEYWORD) for each in arguments.args]  # type: ignore[misc]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + list(arguments.defaults)
    found = [Parameter(a.arg, kind, d, a.annotation) for (a, kind), d in zip(positional, defaults, strict=True)]
    if arguments.vararg:
        found.append(Parameter(arguments.vararg.arg, Kinds.VAR_POSITIONAL))
    for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        found.append(Parameter(each.arg, Kinds.KEYWORD_ONLY, default, each.annotation))
    if arguments.kwarg:
        found.append(Parameter(arguments.kwarg.arg, Kinds.VAR_KEYWORD))
    return found


def named(parameters: list[Parameter]) -> dict[str, Parameter]:
    return {each.name: each for each in parameters if each.kind not in VARIADIC}


def of_kind(parameters: list[Parameter], *kinds: _ParameterKind) -> list[Parameter]:
    """Return the parameters that are of one of these kinds."""
    return [parameter for parameter in parameters if parameter.kind in kinds]


def positional_names(parameters: list[Parameter]) -> list[str]:
    """Return the names of the parameters that a positional argument can fill, in order."""
    return [parameter.name for parameter in of_kind(parameters, *POSITIONAL)]


def of_method(method: Function) -> list[Parameter]:
    """Return the parameters of a function in a class's body, without `self` or `cls`."""
    parameters = of_arguments(method.args)
    if "staticmethod" in decorator_names(method) or not of_kind(parameters, *POSITIONAL):
        return parameters
    return parameters[1:]


def has_receiver(function: Definition) -> bool:
    is_method = isinstance(function.node, Function) and len(function.target.path) > 1
    return is_method and "staticmethod" not in decorator_names(function.node)  # type: ignore[arg-type]


def of_call(surface: Surface, callee: Definition) -> list[Parameter] | None:
    """The parameters that a caller fills, so without `self`. None if the source does not show them."""
    if isinstance(callee.node, Function):
        if is_overload(callee.node) or (callee.module and callee.module.is_compiled):
            return None  # one form of several, or a stub, which releases correct without changing the code
        parameters = of_arguments(callee.node.args)
        return (
            parameters[1:] if has_receiver(callee) and parameters and parameters[0].kind in POSITIONAL else parameters
        )
    if callee.kind != "class":
        return None
    for cls in surface.lineage(callee):
        if cls is None or cls.module is None or cls.target.name in _ADD_NO_FIELDS:
            if cls is None or cls.target.name not in _ADD_NO_FIELDS:
                return None
            continue
        scope = surface.scope_of(cls)
        if "__init__" in scope.names:
            initializer = surface.member(cls, "__init__").definition
            return of_call(surface, initializer) if initializer and initializer.kind == "function" else None
        if scope.annotations and _is_made_a_dataclass_by_a_base(surface, cls):
            return None
        if generator_of(surface, cls):
            return _generated(surface, cls)
        if "__new__" in scope.names or cls.module.is_compiled:
            return None
    # A protocol has a stand-in constructor, which looks for another one when it is called.
    return None if any(each and each.target.name == "Protocol" for each in surface.lineage(callee)) else []


def _is_made_a_dataclass_by_a_base(surface: Surface, cls: Definition) -> bool:
    """Such a base's `__init_subclass__` may do anything else to the constructor too."""
    for base in filter(None, surface.lineage(cls)[1:]):
        for hook in surface.scope_of(base).history.get("__init_subclass__", ()):
            callees = (dotted(node.func) for node in ast.walk(hook.node) if isinstance(node, ast.Call))
            if any(callee in ("dataclass", "dataclasses.dataclass") for callee in callees):
                return True
    return False


def _generated(surface: Surface, cls: Definition) -> list[Parameter] | None:
    found = fields(surface, cls)
    if found is None or generator_of(surface, cls) != "BaseModel":
        return found
    extra = None
    for each in reversed(surface.lineage(cls)):
        if each and each.target.name in _ADD_NO_FIELDS:
            continue
        if each is None or each.module is None:
            return None  # it may have fields
        scope = surface.scope_of(each)
        if any(
            _option(node.value, key) for node in scope.annotations.values() for key in ("alias", "validation_alias")
        ):
            return None  # which spellings it takes depends on its settings
        for settings in (each.node, *(binding.value for binding in scope.history.get("model_config", ()))):
            extra = _option(settings, "extra") or extra
    return [*found, Parameter("extra_data", Kinds.VAR_KEYWORD)] if extra == "allow" else found


def _wants_keywords(surface: Surface, cls: Definition, decorator: ast.expr | None) -> bool:
    """`kw_only`, from the class statement or from inside a project's own decorator."""
    chosen = _option(decorator or cls.node, "kw_only")
    if chosen is None and decorator and cls.module:
        own = surface.evaluate(cls.module, decorator.func if isinstance(decorator, ast.Call) else decorator)
        for node in ast.walk(own.node) if own and isinstance(own.node, Function) else ():
            if isinstance(node, ast.Call) and "dataclass" in (dotted(node.func) or ""):
                chosen = chosen or _option(node, "kw_only") or _option(node, "kw_only_default")
    return chosen is True


def generator_of(surface: Surface, cls: Definition) -> str | None:
    """What writes a class's constructor from its annotations, if anything does."""
    for package, name in (("msgspec", "Struct"), ("pydantic", "BaseModel"), ("typing", "NamedTuple")):
        if surface.descends_from(cls, package, name):
            return name
    return "dataclass" if _dataclass_decorator(surface, cls) else None


def _dataclass_decorator(surface: Surface, cls: Definition) -> ast.expr | None:
    for decorator in cls.node.decorator_list if isinstance(cls.node, ast.ClassDef) and cls.module else ():
        callee = decorator.func if isinstance(decorator, ast.Call) else decorator
        definition = surface.evaluate(cls.module, callee) if cls.module else None
        names = [dotted(callee) or "", definition.target.name if definition else ""]
        if definition and isinstance(definition.node, Function):
            names += decorator_names(definition.node)
        if {"dataclass", "dataclass_transform"} & {name.rpartition(".")[2] for name in names}:
            return None if _option(decorator, "init") is False else decorator
    return None


def _option(call: ast.AST | None, name: str) -> object:
    values = [each.value for each in getattr(call, "keywords", ()) if each.arg == name]
    return values[0].value if values and isinstance(values[0], ast.Constant) else None


def fields(surface: Surface, cls: Definition) -> list[Parameter] | None:
    generator = generator_of(surface, cls)
    found: dict[str, Parameter] = {}
    for each in reversed(surface.lineage(cls)):
        if each and each.target.name in _ADD_NO_FIELDS:
            continue
        if each is None or each.module is None:
            if generator == "dataclass":
                return None
            continue
        decorator = _dataclass_decorator(surface, each)
        if generator == "dataclass" and not decorator:
            continue
        keywords_only = generator == "BaseModel" or _wants_keywords(surface, each, decorator)
        for name, node in surface.scope_of(each).annotations.items():
            annotation = ast.unparse(node.annotation)
            is_field = isinstance(node.value, ast.Call) and (dotted(node.value.func) or "").endswith(("field", "Field"))
            if annotation.endswith("KW_ONLY"):
                keywords_only = True
            elif is_field and _option(node.value, "init") is False:
                found.pop(name, None)
            elif "ClassVar" not in annotation and not (generator == "BaseModel" and name.startswith("_")):
                chosen = _option(node.value, "kw_only") if is_field else None
                kind = Kinds.KEYWORD_ONLY if chosen or (chosen is None and keywords_only) else POSITIONAL[1]
                default = _default(node.value) if is_field else node.value  # type: ignore[arg-type]
                inherited = found[name].default if name in found and node.value is None else None
                found[name] = Parameter(name, kind, default or inherited, node.annotation)
    return sorted(found.values(), key=lambda each: each.kind)


def _default(call: ast.Call) -> ast.expr | None:
    given = [each.value for each in call.keywords if each.arg in ("default", "default_factory", None)]
    if (dotted(call.func) or "").rpartition(".")[2] not in ("field", "Field"):
        return call  # a project's own helper, which may well supply one
    return next((each for each in given + call.args[:1] if getattr(each, "value", None) is not ...), None)
