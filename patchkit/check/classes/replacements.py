"""Overrides and monkeypatches: the plugin's functions that upstream calls in place of its own."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from patchkit.check import signatures
from patchkit.check.classes import relatives
from patchkit.check.classes.assigned import assigned_function, function_behind, is_bound_already
from patchkit.check.classes.gaps import Gaps
from patchkit.check.sites import CheckRun, ClassSite, MethodSite, UseSite
from patchkit.plugin.definitions import PluginClass, is_abstract, is_plain_function
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.swaps import bound_function, is_a_patcher
from patchkit.plugin.uses import UseKind
from patchkit.plugin.value import Value
from patchkit.surface import overrides, parameters
from patchkit.surface.model import Definition, Found
from patchkit.surface.parameters import Parameter, named, positional_names
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import (
    Function,
    dotted_end,
    is_accessor,
    short_decorator_names,
    without_call,
    without_docstring,
)

_TRANSPARENT_DECORATORS = {
    "asynccontextmanager",
    "autotune",
    "cache",
    "classmethod",
    "contextmanager",
    "heuristics",
    "inference_mode",
    "jit",
    "lru_cache",
    "no_grad",
    "staticmethod",
    "wraps",
}


@dataclass(frozen=True)
class ReplacedFunction:
    """Upstream's function in one release."""

    definition: Definition
    parameters: list[Parameter]  # without `self`


@dataclass(frozen=True)
class StandIn:
    """The plugin's function, with the one that it replaces now and in the baseline."""

    title: str
    function: Function
    parameters: list[Parameter]  # without `self`
    target: Target
    now: ReplacedFunction
    before: ReplacedFunction | None
    is_inferred: bool = False  # it only looks like upstream's, and inherits nothing from it
    only_in: str = ""  # the one module whose calls reach it, if it replaces an imported name

    @property
    def has_another_owner(self) -> bool:
        """Whether it is compared with another method, as when a nearer base has gained one."""
        now = self.now.definition.target
        before = self.before.definition.target if self.before else now
        return before.path != now.path or (len(now.path) > 1 and now.name != self.target.name)

    def gaps(self) -> Gaps:
        before = self.before.parameters if self.before else None
        return Gaps(self.parameters, self.now.parameters, before)

    def remedy(self) -> str:
        return f"take ({signatures.spelled(self.now.parameters)}), or add a `signature` patch"


def may_override(method: Function) -> bool:
    """Whether a method is compared with its base. Most special ones, such as `__init__`, differ."""
    is_special = method.name.startswith("__") and method.name != "__call__"
    return not (is_special or is_accessor(method))


def overridden(site: MethodSite, resolver: Resolver | None) -> Definition | None:
    """Return upstream's member that a method overrides in the resolver's release."""
    return site.derived(_overridden, resolver) if resolver else None


def _overridden(site: MethodSite, resolver: Resolver) -> Definition | None:
    return _inherited(site.cls, site.method.name, resolver)


def _inherited(cls: PluginClass, name: str, resolver: Resolver | None) -> Definition | None:
    if resolver is None:
        return None
    found: PluginClass | Found
    if module := patched_module(cls, resolver):
        found = resolver.release.surface.attribute(module, name)
    else:
        found = resolver.inheritance.find(signatures.upstream_bases(Value(cls), resolver), name)
    definition = found.definition if isinstance(found, Found) else None
    return definition if resolver.release.is_upstream(definition) else None


def patched_module(cls: PluginClass, resolver: Resolver) -> Definition | None:
    """Return the module whose functions those of a patch class replace."""
    patched = resolver.of(cls.file, cls.patched) if cls.patched else None
    definition = patched.definition if patched else None
    return definition if definition and definition.kind == "module" else None


def override_at(site: MethodSite) -> StandIn | None:
    """Return a method as a stand-in, if it overrides a function and no patch adapts it."""
    return site.derived(_override_at)


def _override_at(site: MethodSite) -> StandIn | None:
    if site.method.name == "__post_init__":  # a dataclass passes it each `InitVar`
        return _in_place_of_its_base(site)
    if not may_override(site.method) or not is_plain_function(site.method):
        return None
    now = overridden(site, site.run.new)
    if now is None:
        return _in_place_of(relatives.model_of(site), site)
    before = overridden(site, site.run.old)
    own = parameters.of_method(site.method)
    if patched_module(site.cls, site.run.new):
        own = parameters.of_arguments(site.method.args)
    run, target, cls = site.run, (before or now).target, Value(site.cls)
    now, before = _delegate(now, cls, run.new), before and _delegate(before, cls, run.old)
    return _stand_in(run, site.title, site.method, own, target, now, before)


def _delegate(method: Definition, cls: Value | None, resolver: Resolver | None) -> Definition:
    """Return `run` for a method that only returns `self.run(*args, **kwargs)`, or else itself."""
    function = method.node
    if not (cls and resolver and isinstance(function, Function) and function.args.vararg):
        return method
    match without_docstring(function.body):
        case [ast.Return(ast.Call(ast.Attribute(ast.Name("self"), name), [ast.Starred()]))]:
            found = resolver.inheritance.find(signatures.upstream_bases(cls, resolver), name)
            other = found.definition if isinstance(found, Found) else None
            if other and is_plain_function(other.node) and len(function.args.args) == 1:
                return other
    return method


def copied_method_at(site: MethodSite) -> StandIn | None:
    """Return a method of the plugin's copy of a class, as a stand-in for the original's."""
    is_plain = may_override(site.method) and is_plain_function(site.method)
    return _in_place_of(relatives.namesake_of(site), site) if is_plain else None


def _in_place_of(model: Target | None, site: MethodSite) -> StandIn | None:
    run = site.run
    now = relatives.definition_of(model, run.new) if model else None
    before = relatives.definition_of(model, run.old) if model else None
    if now is None or before is None:
        return None
    stand_in = of_method(run, site.title, site.method, before.target, now, before)
    return stand_in and replace(stand_in, is_inferred=True)


def constructor_at(site: MethodSite) -> StandIn | None:
    """Return an `__init__` as a stand-in for the one that it overrides."""
    return _in_place_of_its_base(site) if site.method.name == "__init__" else None


def _in_place_of_its_base(site: MethodSite) -> StandIn | None:
    now = overridden(site, site.run.new)
    before = overridden(site, site.run.old) if now else None
    if now is None or not (before or (site.run.old and is_abstract(now.node))):
        return None
    return of_method(site.run, site.title, site.method, (before or now).target, now, before)


def of_method(
    run: CheckRun,
    title: str,
    method: Function,
    target: Target,
    now: Definition,
    before: Definition | None,
) -> StandIn | None:
    """Return a function in the body of a class as a stand-in for one of upstream's."""
    return _stand_in(run, title, method, parameters.of_method(method), target, now, before)


def monkeypatched(site: UseSite) -> Definition | None:
    """Return upstream's module, class or function whose attribute a use assigns."""
    holder = site.now.holder
    is_assigned = site.use.kind in (UseKind.ASSIGNMENT, UseKind.SWAP)
    if not is_assigned or site.now.is_bound or holder is None:
        return None
    return holder.definition if site.run.new.release.is_upstream(holder.definition) else None


def monkeypatch_at(site: UseSite) -> StandIn | None:
    """Return the function that a use assigns over one of upstream's, if no patch adapts it."""
    return site.derived(_monkeypatch_at) if site.use.assigned else None


def _monkeypatch_at(site: UseSite) -> StandIn | None:
    now, holder = site.now.definition, monkeypatched(site) or _class_of_patched_object(site)
    function = assigned_function(site) if now and holder else None
    if not (now and holder and function and _keeps_its_parameters(function)):
        return None
    before = site.before.definition if site.before else None
    if site.run.old and before is None:
        return None
    own = parameters.of_arguments(function.args)
    if _is_given_a_receiver(site, function, now) and positional_names(own):
        own = own[1:]
    run, target = site.run, site.now.target
    replaced = _delegate(now, site.now.holder, run.new)
    if before and site.before:
        before = _delegate(before, site.before.holder, run.old)
    stand_in = _stand_in(run, function.name, function, own, target, replaced, before)
    is_imported = holder.kind == "module" and holder.target.module != now.target.module
    if stand_in and is_imported and not (holder.module and holder.module.is_package):
        return replace(stand_in, only_in=holder.target.module)
    return stand_in


def _is_given_a_receiver(site: UseSite, function: Function, replaced: Definition) -> bool:
    """A plain function is taken to be of the same kind as the one that it replaces."""
    value = site.use.assigned
    wrapper = dotted_end(getattr(value, "func", None))
    if kinds := {wrapper, *short_decorator_names(function)} & {"classmethod", "staticmethod"}:
        return "classmethod" in kinds
    if bound_function(value) or is_bound_already(value, site.file, site.run.new):
        return True
    return parameters.has_receiver(replaced) and not site.now.is_bound


def _class_of_patched_object(site: UseSite) -> Definition | None:
    """Return the class of `engine`, for `engine.step = step`."""
    is_of_a_method = site.now.is_bound and is_plain_function(site.now.node)
    return site.now.holder.definition if site.now.holder and is_of_a_method else None


def _keeps_its_parameters(function: Function) -> bool:
    wrappers = (node for node in function.decorator_list if not is_a_patcher(node))
    return {dotted_end(without_call(node)) for node in wrappers} <= _TRANSPARENT_DECORATORS


def aliased_overrides(site: ClassSite) -> Iterator[tuple[ast.Name, StandIn]]:
    """Yield each `name = function` in a class's body that overrides a method of upstream's."""
    run, cls = site.run, site.cls
    for name, (*_, binding) in cls.members.items() if run.old else ():
        value = cls.file.scopes.assigned_value(binding)
        if not isinstance(binding, ast.Name) or name.startswith("__"):
            continue
        if value is None or isinstance(value, ast.Call):
            continue
        function = function_behind(value, cls.file, run.new)
        if function is None or not _keeps_its_parameters(function):
            continue
        now, before = (_inherited(cls, name, side) for side in (run.new, run.old))
        if now and before:
            title = f"{cls.node.name}.{name}"
            if stand_in := of_method(run, title, function, before.target, now, before):
                yield binding, stand_in


def _stand_in(
    run: CheckRun,
    title: str,
    function: Function,
    own: list[Parameter],
    target: Target,
    now: Definition,
    before: Definition | None,
) -> StandIn | None:
    replaced = _replaced(now, run.new)
    if replaced is None:
        return None
    for old in signatures.accepted_old(run.new.release, now):
        optional = {name for name, parameter in named(old).items() if not parameter.is_required}
        if optional.issuperset(overrides.gaps(own, old)):
            return None  # the patch calls it in the old way
    return StandIn(title, function, own, target, replaced, _replaced(before, run.old))


def _replaced(definition: Definition | None, resolver: Resolver | None) -> ReplacedFunction | None:
    """A function may also be assigned over a class, as its factory."""
    if definition is None or resolver is None:
        return None
    if not is_plain_function(definition.node) and definition.kind != "class":
        return None
    taken = resolver.release.parameters_of(definition)
    return None if taken is None else ReplacedFunction(definition, taken)
