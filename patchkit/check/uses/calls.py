"""What a call of the plugin's reaches in each release, and whether its arguments bind there."""

from __future__ import annotations

import ast
import functools
from dataclasses import dataclass, replace
from inspect import Parameter as Kinds

from patchkit.check import signatures
from patchkit.check.sites import CheckRun, UseSite
from patchkit.check.uses import forwarding, records
from patchkit.infer import names
from patchkit.plugin.definitions import PluginClass, is_plain_function
from patchkit.plugin.expressions import union_members
from patchkit.plugin.guards import catches
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import UseKind
from patchkit.plugin.value import Value
from patchkit.surface import binding, fields, parameters
from patchkit.surface.binding import Mismatch
from patchkit.surface.fields import generator_of
from patchkit.surface.model import Definition
from patchkit.surface.parameters import (
    VARIADIC,
    Parameter,
    named,
    of_kind,
    positional_names,
    required_names,
)
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import (
    Function,
    decorator_names,
    dotted_end,
    short_decorator_names,
)

# Decorators that leave a function's parameters as they are written.
FAITHFUL_DECORATORS = {
    "abstractmethod",
    "cache",
    "classmethod",
    "contextmanager",
    "final",
    "lru_cache",
    "override",
    "staticmethod",
}
_CLEARLY_MORE_ALIKE = 0.5  # as by one more name that has half of its parameter's words


@dataclass(frozen=True)
class UpstreamCall:
    """A call, with the function or class of one release that it reaches."""

    node: ast.Call
    release: PatchedRelease
    callee: Value
    definition: Definition
    parameters: list[Parameter]  # without `self`

    @property
    def target(self) -> Target:
        return self.callee.target

    @property
    def keywords(self) -> list[str]:
        return [keyword.arg for keyword in self.node.keywords if keyword.arg]

    @property
    def unpacks(self) -> bool:
        """Whether it has a `*` or a `**`, and so may pass more than it spells."""
        has_star = any(isinstance(argument, ast.Starred) for argument in self.node.args)
        return has_star or len(self.keywords) < len(self.node.keywords)

    @functools.cached_property
    def positional_count(self) -> int:
        """The positional arguments before any `*`, less a `self` that is passed by hand."""
        starred = [isinstance(argument, ast.Starred) for argument in self.node.args]
        count = starred.index(True) if any(starred) else len(starred)
        return max(0, count - 1) if self._must_pass_self else count

    @property
    def _must_pass_self(self) -> bool:
        function = self.definition.node
        if not isinstance(function, Function):
            return False
        if self.callee.is_bound and function.name != "__new__":
            return False
        is_of_the_class = "classmethod" in decorator_names(function)
        return parameters.has_receiver(self.definition) and not is_of_the_class

    @property
    def filled_by_position(self) -> list[str]:
        return positional_names(self.parameters)[: self.positional_count]

    @property
    def given(self) -> set[str]:
        """The parameters that it plainly fills, by name or by position."""
        return {*self.keywords, *self.filled_by_position}

    @property
    def by_position(self) -> dict[str, ast.expr]:
        """The positional arguments, by the parameters that they fill."""
        arguments = self.node.args[len(self.node.args) - self.positional_count :]
        if any(isinstance(argument, ast.Starred) for argument in self.node.args):
            arguments = self.node.args
        return dict(zip(self.filled_by_position, arguments, strict=False))

    @property
    def arguments(self) -> dict[str, ast.expr]:
        """All that it plainly passes, by the parameter."""
        return self.by_position | {word.arg: word.value for word in self.node.keywords if word.arg}

    @property
    def evidence_of_placing(self) -> tuple[int, float]:
        """How many positional arguments evidently suit their parameters, and how alike all are."""
        taken, placed = named(self.parameters), self.by_position.items()
        evident = sum(_is_made_for(value, taken[name]) for name, value in placed)
        return evident, sum(_likeness(dotted_end(value), name) for name, value in placed)

    def mismatch(self) -> Mismatch | None:
        """Return why the call fails, in the callee or where that hands its **kwargs on."""
        if not self.node.args and self._is_on_the_class() and "self" not in self.keywords:
            return Mismatch("it is a method of objects, and is called on the class", "self")
        if mismatch := self.mismatch_with(self.parameters):
            return mismatch
        keywords = forwarding.respelled(
            self.keywords, self.parameters, self.definition, self.release
        )
        surplus = [name for name in keywords if name not in named(self.parameters)]
        is_complete = len(keywords) == len(self.node.keywords)
        return forwarding.mismatch(self.definition, surplus, is_complete, self.release)

    def _is_on_the_class(self) -> bool:
        """Whether a plain method is called as in `Pool.create()`."""
        holder, function = self.callee.holder, self.definition.node
        is_of_a_class = holder is not None and not (holder.is_guessed or holder.is_super)
        is_plain = isinstance(function, Function) and not function.decorator_list
        return is_of_a_class and is_plain and self._must_pass_self and not self.unpacks

    def refuses(self, keyword: str) -> bool:
        """Whether the call would fail for one more keyword, which no patch accepts either."""
        keywords = [*self.node.keywords, ast.keyword(keyword, ast.Constant(None))]
        longer = replace(self, node=ast.Call(self.node.func, self.node.args, keywords))
        mismatch = longer.mismatch()
        return mismatch is not None and not _is_adapted(longer, mismatch)

    def mismatch_with(self, taken: list[Parameter]) -> Mismatch | None:
        """Return why the call would fail if the callee had these parameters."""
        keywords = forwarding.respelled(self.keywords, taken, self.definition, self.release)
        unnameable = required_names(of_kind(taken, Kinds.POSITIONAL_ONLY))  # `**` fills none
        unpacks = len(keywords) < len(self.node.keywords)
        unpacks &= len(unnameable) <= self.positional_count
        unpacks |= any(isinstance(argument, ast.Starred) for argument in self.node.args)
        return binding.mismatch(taken, self.positional_count, keywords, more=unpacks)


def _is_made_for(argument: ast.expr, parameter: Parameter) -> bool:
    """Whether it has the parameter's name or most of that, or is a literal of its type."""
    if isinstance(argument, ast.Constant):
        return type(argument.value).__name__ in map(dotted_end, union_members(parameter.annotation))
    spelled, wanted = names.parts(dotted_end(argument)), names.parts(parameter.name)
    return spelled <= wanted and 2 * len(spelled) > len(wanted)


def _likeness(one: str, other: str) -> float:
    """Return the share of their words that two names have in common."""
    first, second = names.parts(one), names.parts(other)
    return len(first & second) / max(len(first | second), 1)


@dataclass(frozen=True)
class ComparedCall:
    """One call in the release that is checked, and in the baseline if that shows its callee."""

    now: UpstreamCall
    before: UpstreamCall | None
    mismatch: Mismatch | None  # now

    def is_behind_a_helper(self, site: UseSite) -> bool:
        """Whether it goes through a function of the plugin's, which may be in another file."""
        return self.now.node.func is not getattr(site.use.node, "func", None)

    def shifted_argument(self) -> tuple[str, str] | None:
        """Return the old and the new parameter of an argument that lands on another one now."""
        if self.before is None:
            return None
        old, new = self.before.parameters, self.now.parameters
        for was, became in zip(positional_names(old), self.now.filled_by_position, strict=False):
            is_mere_renaming = was not in named(new) and became not in named(old)
            if was != became and not is_mere_renaming:
                is_old_call = not self.before.mismatch() and not self._is_ported(self.before)
                return (was, became) if is_old_call else None
        return None

    def may_be_meant_for(self, was: str, became: str) -> bool:
        """Whether a shifted argument may as well be the one that a port had to add."""
        old = named(self.before.parameters) if self.before else {}
        if (
            became in old
            or old[was].is_required
            or became not in required_names(self.now.parameters)
        ):
            return False
        spelled = (dotted_end(argument).lstrip("_") for argument in self.now.node.args)
        return was not in spelled

    def _is_ported(self, before: UpstreamCall) -> bool:
        """Whether its arguments' names and types are the new parameters', more than the old."""
        evident, likeness = before.evidence_of_placing
        return self.now.evidence_of_placing > (evident, likeness + _CLEARLY_MORE_ALIKE)

    def origin(self) -> str:
        """Return a sentence that names the constructor, if a class only inherits it."""
        cls, surface = self.now.definition, self.now.release.surface
        is_written = cls.kind == "class" and not generator_of(surface, cls)
        constructor = surface.member(cls, "__init__").definition if is_written else None
        if constructor is None or constructor.target.parent == cls.target:
            return ""
        return f" Its constructor is {constructor.target}."

    def remedy(self) -> str:
        now = self.now
        if not self.mismatch and signatures.accepted_old(now.release, now.definition):
            patching = "give its patch an `old_call_if`"
        else:
            patching = "add a `signature` patch"
        return f"it takes ({signatures.spelled(now.parameters)}); change the call, or {patching}"


def compared_call(site: UseSite) -> ComparedCall | None:
    """Return a site's call of upstream, unless a `signature` patch adapts it."""
    return site.derived(_compare) if site.use.kind is UseKind.CALL else None


def _compare(site: UseSite) -> ComparedCall | None:
    call, run = site.use.node, site.run
    assert isinstance(call, ast.Call)
    call = forwarding.with_dictionaries_unpacked(call, site.file)
    now = _upstream_call(call, site.now, run.new)
    if now is None:
        return None
    mismatch = now.mismatch()
    if _is_adapted(now, mismatch) or (mismatch and _fits_own_replacement(now, site)):
        return None
    before = _upstream_call(call, site.before, run.old) if run.old else None
    return ComparedCall(now, before, mismatch)


def _is_adapted(call: UpstreamCall, mismatch: Mismatch | None) -> bool:
    """A call that binds as it is gets adapted only by a patch that can tell it for an old one."""
    for old in signatures.accepted_old(call.release, call.definition, deciding=not mismatch):
        # With **kwargs an old list takes anything, but repairs only the keywords that it names.
        unrepaired = set(call.keywords) - named(old).keys()
        if not call.mismatch_with(old) and not (mismatch and mismatch.name in unrepaired):
            return True
    return False


def _fits_own_replacement(call: UpstreamCall, site: UseSite) -> bool:
    """Whether the plugin has put its own function in the callee's place, and that fits."""
    run, callee = site.run, call.definition.target
    if is_of_a_saved_original(site):
        return False
    is_class = call.definition.kind == "class"
    slots = {callee.child("__init__")} if is_class else {callee, run.slot(site.use.reference)}
    for slot in filter(None, slots):
        for file, use in run.assignments_to(slot):
            function = run.new.function(file, use.assigned) if use.assigned else None
            if function and _takes(function, call, is_method=len(slot.path) > 1):
                return True
    return False


def is_of_a_saved_original(site: UseSite) -> bool:
    """Whether it is `original(...)` or `self._old_method(...)`, which have kept `Class.method`."""
    called = getattr(site.use.node, "func", None)
    if isinstance(called, ast.Attribute):
        return site.use.reference.steps[-1:] != (called.attr,)
    bindings = site.file.scopes.latest_bindings(called) if isinstance(called, ast.Name) else ()
    return any(type(one) is ast.arg or site.file.scopes.assigned_value(one) for one in bindings)


def fits_an_override(call: UpstreamCall, run: CheckRun) -> bool:
    """Whether the object may be of a subclass of the plugin's, whose method takes the call."""
    holder, method = call.callee.holder, call.definition.target
    if not (holder and call.callee.is_guessed) or holder.is_super or holder.is_own:
        return False
    overrides = (own for cls in run.heirs_with(method) for own in cls.methods)
    return any(_takes(own, call, is_method=True) for own in overrides if own.name == method.name)


def fits_a_patched_heir(call: UpstreamCall, run: CheckRun) -> bool:
    """Whether the plugin gives one of upstream's subclasses a method that takes the call."""
    holder, method = call.callee.holder, call.definition.target
    if not (holder and call.callee.is_guessed) or holder.is_super or holder.is_own:
        return False
    surface = run.new.release.surface
    for slot, assignments in run.assigned_slots(method.name).items():
        heir = surface.find(slot.parent).definition
        lineage = surface.lineage(heir) if heir and heir.kind == "class" else []
        if any(base and base.target == method.parent for base in lineage):
            for file, use in assignments:
                function = run.new.function(file, use.assigned) if use.assigned else None
                if function and _takes(function, call, is_method=True):
                    return True
    return False


def _takes(function: Function | ast.Lambda, call: UpstreamCall, is_method: bool) -> bool:
    """One with `**kwargs` does not count, since it may well pass them to the original."""
    own = parameters.of_arguments(function.args)[1 if is_method else 0 :]
    return not of_kind(own, *VARIADIC) and not call.mismatch_with(own)


def _upstream_call(node: ast.Call, value: Value | None, resolver: Resolver) -> UpstreamCall | None:
    if value and isinstance(value.what, PluginClass) and not value.is_instance:
        return _construction(node, value, resolver)
    if value and value.function:
        return _call_behind(node, value, resolver)
    if value and (implied := _implied_constructor(node, value, resolver)):
        return implied
    if value and not isinstance(node.func, ast.Subscript):
        value = _called_through(value, resolver)
    callee = _upstream_callee(value, resolver) if value else None
    return _call_of(node, callee, resolver) if callee else None


def _implied_constructor(node: ast.Call, value: Value, resolver: Resolver) -> UpstreamCall | None:
    """Return what `super().__init__(...)` comes to, where none of upstream's bases writes one."""
    holder, release = value.holder, resolver.release
    if value.target.name != "__init__" or not holder or release.is_upstream(value.definition):
        return None
    order = resolver.lineage(holder).order
    bases = signatures.upstream_among(order, release)
    if not bases or not all(base and _adds_no_constructor(base, release) for base in order):
        return None
    base = next((base for base in bases if generator_of(release.surface, base)), bases[0])
    generator = generator_of(release.surface, base)
    if generator not in (None, "dataclass"):
        return None  # the other libraries go by the fields of the object's own class
    heirs = resolver.subclasses(holder.what) if isinstance(holder.what, PluginClass) else []
    if generator is None and any(len(heir.bases) > 1 for heir in heirs):
        return None  # the call goes on to another base of such an heir
    if not holder.is_super:  # as in `Base.__init__(self, ...)`
        if holder.is_instance or not node.args or isinstance(node.args[0], ast.Starred):
            return None
        node = ast.copy_location(ast.Call(node.func, node.args[1:], node.keywords), node)
    return _call_of(node, Value(base.target, definition=base), resolver)


def _adds_no_constructor(cls: PluginClass | Definition, release: PatchedRelease) -> bool:
    """Whether a class that writes none gets none in a way that upstream's source does not show."""
    if isinstance(cls, PluginClass):
        return not cls.node.decorator_list
    return release.is_upstream(cls) or cls.target.name in fields.EMPTY_BASES


def _call_behind(node: ast.Call, helper: Value, resolver: Resolver) -> UpstreamCall | None:
    """Return the call of upstream's to which a function of the plugin's hands its **kwargs."""
    assert helper.function
    file, function = helper.function
    has_self = helper.function.receiver is not None
    if short_decorator_names(function) - FAITHFUL_DECORATORS or (has_self and not helper.is_bound):
        return None
    taken = parameters.of_method(function) if has_self else parameters.of_arguments(function.args)
    inner = forwarding.handed_on(node, function, taken)
    if inner is None or catches(file.scopes.guards_of(inner.func), "TypeError"):
        return None
    value = resolver.of(file, inner.func) if not resolver.excludes(file, inner.func) else None
    callee = _upstream_callee(value, resolver) if value else None
    return _call_of(inner, callee, resolver) if callee else None


def _called_through(value: Value, resolver: Resolver) -> Value:
    """Return the method that a call of an object comes to. Anything else is called itself."""
    held = value if value.is_instance else resolver.held_by(value)
    if held is None or not held.is_instance or held.is_own:
        return value
    is_module = any(base and base.target.name == "Module" for base in resolver.lineage(held).order)
    # A torch module hands its calls to `forward`.
    for name in ("__call__", "forward") if is_module else ("__call__",):
        method = resolver.attribute(held, name)
        definition = method.definition if method else None
        if method and definition and resolver.release.is_upstream(definition):
            if definition.target.parent.name != "Module":
                return method
    return value


def _call_of(node: ast.Call, callee: Value, resolver: Resolver) -> UpstreamCall | None:
    if callee.definition is None:
        return None
    taken = resolver.release.parameters_of(callee.definition)
    if taken is None:
        return None
    return UpstreamCall(node, resolver.release, callee, callee.definition, taken)


def _upstream_callee(value: Value, resolver: Resolver) -> Value | None:
    """Return the function or class of upstream's whose parameters a call of a value must fit."""
    release, definition = resolver.release, value.definition
    if value.is_instance:
        return None
    if definition is None or not (definition.kind == "class" or is_plain_function(definition.node)):
        return None
    if definition.target.name == "__init__" and value.holder and value.holder.is_super:
        order = resolver.lineage(value.holder).order
        base = next(iter(signatures.upstream_among(order, release)), None)
        # A dataclass's constructor hides those further up.
        if base and base.target != definition.target.parent and generator_of(release.surface, base):
            return Value(base.target, definition=base)
    return value if release.is_upstream(definition) else None


def _construction(node: ast.Call, cls: Value, resolver: Resolver) -> UpstreamCall | None:
    """Return the call of upstream's class that a call of the plugin's subclass comes to."""
    for ancestor in resolver.lineage(cls).order:
        if not isinstance(ancestor, PluginClass):
            if ancestor is None or not resolver.release.is_upstream(ancestor):
                return None
            # A dataclass's fields stop at the plain subclass. The other libraries add its own.
            if generator_of(resolver.release.surface, ancestor) not in (None, "dataclass"):
                return None
            return _call_of(node, Value(ancestor.target, definition=ancestor), resolver)
        if "__init__" in ancestor.members:
            own = ancestor.members["__init__"][-1]
            inner = forwarding.into_super(node, own) if isinstance(own, Function) else None
            if inner is None:
                return None
            node = inner
        elif records.has_fields(ancestor, resolver):
            extended = records.extended_by(ancestor, resolver)
            if extended is None:
                return None
            base, taken = extended
            callee = Value(base.target, definition=base)
            return UpstreamCall(node, resolver.release, callee, base, taken)
    return None
