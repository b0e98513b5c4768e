"""What a call of the plugin's reaches in each release, and whether its arguments bind there."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from inspect import Parameter as Kinds

from patchkit.check import signatures
from patchkit.check.sites import CheckRun, UseSite
from patchkit.plugin.definitions import PluginClass, is_plain_function
from patchkit.plugin.references import likely_references
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import UseKind
from patchkit.plugin.value import Value
from patchkit.surface import binding, parameters
from patchkit.surface.binding import Mismatch
from patchkit.surface.fields import generator_of
from patchkit.surface.model import Definition
from patchkit.surface.parameters import VARIADIC, Parameter, named, of_kind, positional_names
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import (
    Function,
    decorator_names,
    dotted,
    dotted_end,
    short_decorator_names,
    without_call,
)

_MAX_FORWARDS = 3  # functions in a row that hand their **kwargs on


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
    def positional_count(self) -> int:
        """The positional arguments before any `*`, less a `self` that is passed by hand."""
        starred = [isinstance(argument, ast.Starred) for argument in self.node.args]
        count = starred.index(True) if any(starred) else len(starred)
        function = self.definition.node
        if isinstance(function, Function) and parameters.has_receiver(self.definition):
            if not self.callee.is_bound and "classmethod" not in decorator_names(function):
                return max(0, count - 1)
        return count

    @property
    def filled_by_position(self) -> list[str]:
        return positional_names(self.parameters)[: self.positional_count]

    @property
    def named_like_their_places(self) -> int:
        """How many of the positional arguments have the name of the parameter that they fill."""
        arguments = self.node.args[len(self.node.args) - self.positional_count :]
        if any(isinstance(argument, ast.Starred) for argument in self.node.args):
            arguments = self.node.args
        names = (dotted_end(argument).lstrip("_") for argument in arguments)
        return sum(map(str.__eq__, names, self.filled_by_position))

    def mismatch(self) -> Mismatch | None:
        """Return why the call fails, in the callee or where that hands its **kwargs on."""
        if mismatch := self.mismatch_with(self.parameters):
            return mismatch
        keywords = _respelled(self.keywords, self.parameters, self.definition, self.release)
        surplus = [name for name in keywords if name not in named(self.parameters)]
        return _forwarding_mismatch(self.definition, surplus, self.release, _MAX_FORWARDS)

    def mismatch_with(self, taken: list[Parameter]) -> Mismatch | None:
        """Return why the call would fail if the callee had these parameters."""
        keywords = _respelled(self.keywords, taken, self.definition, self.release)
        unpacks = len(keywords) < len(self.node.keywords)
        unpacks |= any(isinstance(argument, ast.Starred) for argument in self.node.args)
        return binding.mismatch(taken, self.positional_count, keywords, more=unpacks)


@dataclass(frozen=True)
class ComparedCall:
    """One call in the release that is checked, and in the baseline if that shows its callee."""

    now: UpstreamCall
    before: UpstreamCall | None
    mismatch: Mismatch | None  # now

    def shifted_argument(self) -> tuple[str, str] | None:
        """Return the old and the new parameter of an argument that lands on another one now."""
        if self.before is None or self.before.mismatch() or self._is_ported(self.before):
            return None
        old, new = self.before.parameters, self.now.parameters
        for was, became in zip(positional_names(old), self.now.filled_by_position, strict=False):
            is_mere_renaming = was not in named(new) and became not in named(old)
            if was != became and not is_mere_renaming:
                return was, became
        return None

    def _is_ported(self, before: UpstreamCall) -> bool:
        """Whether the names of its arguments are those of the new parameters, more than the old."""
        return self.now.named_like_their_places > before.named_like_their_places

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
    now = _upstream_call(call, site.now, run.new) if isinstance(call, ast.Call) else None
    if now is None:
        return None
    mismatch = now.mismatch()
    if _is_adapted(now, mismatch) or (mismatch and _fits_own_replacement(now, run)):
        return None
    before = _upstream_call(now.node, site.before, run.old) if run.old else None
    return ComparedCall(now, before, mismatch)


def _is_adapted(call: UpstreamCall, mismatch: Mismatch | None) -> bool:
    """A call that binds as it is gets adapted only by a patch that can tell it for an old one."""
    for old in signatures.accepted_old(call.release, call.definition, deciding=not mismatch):
        # With **kwargs an old list takes anything, but repairs only the keywords that it names.
        unrepaired = set(call.keywords) - named(old).keys()
        if not call.mismatch_with(old) and not (mismatch and mismatch.name in unrepaired):
            return True
    return False


def _fits_own_replacement(call: UpstreamCall, run: CheckRun) -> bool:
    """Whether the plugin has put its own method in the callee's place, and that takes the call."""
    callee = call.definition.target
    slot = callee.child("__init__") if call.definition.kind == "class" else callee
    for file, use in run.assignments_to(slot) if len(slot.path) > 1 else ():
        function = run.new.function(file, use.assigned) if use.assigned else None
        own = parameters.of_arguments(function.args)[1:] if function else []
        # One with `**kwargs` may well pass them to the original.
        if function and not of_kind(own, *VARIADIC) and not call.mismatch_with(own):
            return True
    return False


def _upstream_call(node: ast.Call, value: Value | None, resolver: Resolver) -> UpstreamCall | None:
    callee = _upstream_callee(value, resolver) if value else None
    if callee is None or callee.definition is None:
        return None
    taken = parameters.of_call(resolver.release.surface, callee.definition)
    if taken is None:
        return None
    return UpstreamCall(node, resolver.release, callee, callee.definition, taken)


def _upstream_callee(value: Value, resolver: Resolver) -> Value | None:
    """Return the function or class of upstream's whose parameters a call of a value must fit."""
    release, definition = resolver.release, value.definition
    if value.is_instance:
        return None
    if isinstance(value.what, PluginClass):
        return _inherited_constructor(value, resolver)
    if definition is None or not (definition.kind == "class" or is_plain_function(definition.node)):
        return None
    if definition.target.name == "__init__" and value.holder and value.holder.is_super:
        order = resolver.lineage(value.holder).order
        base = next(iter(signatures.upstream_among(order, release)), None)
        # A dataclass's constructor hides those further up.
        if base and base.target != definition.target.parent and generator_of(release.surface, base):
            return Value(base.target, definition=base)
    return value if release.is_upstream(definition) else None


def _inherited_constructor(cls: Value, resolver: Resolver) -> Value | None:
    """Return upstream's class that constructs one of the plugin's, unless that has its own way."""
    for ancestor in resolver.lineage(cls).order:
        if not isinstance(ancestor, PluginClass):
            if ancestor is None or not resolver.release.is_upstream(ancestor):
                return None
            # A dataclass's fields stop at the plain subclass. The other libraries add its own.
            adds_fields = generator_of(resolver.release.surface, ancestor) not in (
                None,
                "dataclass",
            )
            return None if adds_fields else Value(ancestor.target, definition=ancestor)
        if "__init__" in ancestor.members or generates_constructor(ancestor, resolver):
            return None
    return None


def generates_constructor(cls: PluginClass, resolver: Resolver) -> bool:
    """Whether `dataclass` under any name, or a decorator that acts like it, writes `__init__`."""
    if any("init=False" in ast.unparse(decorator) for decorator in cls.node.decorator_list):
        return False
    names = set()
    for decorator in map(without_call, cls.node.decorator_list):
        names.add(dotted_end(decorator))
        for candidate in cls.file.derived(likely_references).of(decorator):
            if value := candidate.reference and resolver.reach(candidate.reference):
                names.add(value.target.name)
                if isinstance(value.node, Function):
                    names |= short_decorator_names(value.node)
    return not names.isdisjoint(("dataclass", "dataclass_transform"))


def _respelled(
    keywords: list[str], taken: list[Parameter], callee: Definition, release: PatchedRelease
) -> list[str]:
    """Give keywords their current names: a constructor takes a moved field under either."""
    if callee.kind != "class" or not release.patches:
        return keywords
    classes = [cls.target for cls in release.surface.lineage(callee) if cls]

    def current_name(field: str) -> str:
        for cls in classes:
            current = release.context.moves.current(cls.child(field))
            if current and current.parent in classes:
                return current.name
        return field

    return [name if name in named(taken) else current_name(name) for name in keywords]


def _forwarding_mismatch(
    callee: Definition, keywords: list[str], release: PatchedRelease, depth: int
) -> Mismatch | None:
    """Return why keywords fail where a function hands its **kwargs on, whole, to one callable."""
    if not keywords or not depth:
        return None
    surface = release.surface
    function = surface.member(callee, "__init__").definition if callee.kind == "class" else callee
    if not function or not function.module or not isinstance(function.node, Function):
        return None
    inner = surface.evaluate(function.module, _receiver_of_kwargs(function.node))
    taken = parameters.of_call(surface, inner) if inner else None
    if inner is None or taken is None:
        return None

    # A function that spells a keyword may take it out of its **kwargs first.
    handled = {node.value for node in ast.walk(function.node) if isinstance(node, ast.Constant)}
    for accepted in (taken, *signatures.accepted_old(release, inner)):
        handled.update(named(accepted))
    left = [name for name in _respelled(keywords, taken, inner, release) if name not in handled]
    if of_kind(taken, Kinds.VAR_KEYWORD):
        return _forwarding_mismatch(inner, left, release, depth - 1)
    if not left:
        return None
    reason = f"it hands `{left[0]}` on to {inner.target}, which has no such parameter"
    return Mismatch(reason, left[0])


def _receiver_of_kwargs(function: Function) -> ast.expr | None:
    """Return the callee of a function's only call that is given its **kwargs."""
    if function.args.kwarg is None:
        return None
    callees = [
        call.func
        for call in ast.walk(function)
        if isinstance(call, ast.Call)
        for keyword in call.keywords
        if keyword.arg is None and dotted(keyword.value) == function.args.kwarg.arg
    ]
    return callees[0] if len(callees) == 1 and dotted(callees[0]) else None
