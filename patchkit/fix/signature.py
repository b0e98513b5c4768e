"""`signature`: finding the calls and overrides that a patch is about."""

from __future__ import annotations

import ast

from patchkit.fix import calls, overrides, unreached
from patchkit.fix.calls import Argument, Change
from patchkit.fix.destinations import Destinations
from patchkit.fix.sources import Source, Unsafe
from patchkit.manifests import fragments
from patchkit.manifests.loading import Patch
from patchkit.plugin.values import Class, Value, Values, last_name
from patchkit.rewrites import signature
from patchkit.surface import parameters
from patchkit.surface.scope import Function, decorator_names
from patchkit.surface.targets import Target


def change_of(patch: Patch, destinations: Destinations) -> Change:
    """Raises Obsolete or Broken, as the engine does."""
    context = destinations.context
    if destinations.knows(patch.target):
        holder, name, callee = signature.locate(patch, context)
        module = context.require_source(holder.module, holder.target)
        fit = signature.fit_of(patch, context, callee)
        signature.judge(patch, context, fit, module)
        if holder.kind == "module":
            return Change(patch, callee.target, "", module.name, fit)
        return Change(patch, holder.target, name, module.name, fit)
    target, written = destinations.of(patch.target), fragments.old_parameters(patch.entry.old)
    old = parameters.of_arguments(written.arguments)
    has_receiver = bool(old) and old[0].name in ("self", "cls")
    to_new, to_old = (
        {name: fragments.expression(code) for name, code in each.items()}
        for each in (patch.entry.to_new, patch.entry.to_old)
    )
    fit = signature.Fit(old[has_receiver:], None, to_new, to_old, written.current_at is not None)
    if len(target.path) > 1:
        return Change(patch, target.parent, target.name, target.module, fit)
    return Change(patch, target, "__init__" if has_receiver or target.name[0].isupper() else "", target.module, fit)


def fix(sources: list[Source], values: Values, changes: list[Change]) -> None:
    obstacles = [unreached.list_uses(sources, values, change) for change in changes]
    for source in sources:
        with source.guarding_depth():
            for change, obstacle in zip(changes, obstacles, strict=True):
                _Fixer(source, values, change, obstacle).fix()
                if any(source.groups):
                    break  # the next patch must see what this one made


class _Fixer:
    def __init__(self, source: Source, values: Values, change: Change, obstacle: str | None) -> None:
        self.source, self.values, self.change, self.destinations = source, values, change, values.destinations
        self.obstacle = obstacle  # why no call may be rewritten
        self.settled: dict[ast.Call, bool] = {}  # an override's calls of what it overrides: whether that is old

    def fix(self) -> None:
        for node in self.source.scopes.callables:
            try:
                if not self.source.is_protected(node.lineno):
                    self.call(node) if isinstance(node, ast.Call) else self.override(node)
            except Unsafe as cause:
                about = (
                    "" if isinstance(node, ast.Call) else f"this override of {self.change.patch.target} is old, and "
                )
                self.source.leave(node, f"{about}{cause}")

    def override(self, function: Function) -> None:
        source, change = self.source, self.change
        owner = source.scopes.around[function].node
        if function.name != change.name or not isinstance(owner, ast.ClassDef):
            return
        cls = Class(source, owner)
        if not self.destinations.descends(self.values.lineage(Value(cls))[1], change.holder):
            if overrides.is_old(change, function) and (doubt := unreached.doubt_about(cls, self.values, change)):
                source.leave(function, f"this may be an old implementation of {change.patch.target}: {doubt}")
            return
        upward = [
            each
            for each in ast.walk(function)
            if isinstance(each, ast.Call) and isinstance(each.func, ast.Attribute) and each.func.attr == change.name
            if (value := self.values.of(source, each.func.value)) and (value.is_super or not value.is_instance)
            if self.destinations.descends(self.values.lineage(value)[1], change.holder)
        ]
        if not overrides.is_old(change, function):
            if change.name != "__init__" and change.gone:
                self.settled.update(dict.fromkeys(upward, False))
            return
        self.settled.update(dict.fromkeys(upward, True))
        edits = overrides.convert(source, self.values, change, function)
        for call in upward:
            skip = self._reaches(call)
            if skip is None:
                raise Unsafe("it calls an implementation that is old too")
            if calls.is_old(change, [*call.args[skip:], *call.keywords], assumed=True):
                edits += calls.convert(source, self.values, change, call, skip)
        source.groups.append(edits)
        source.changed_members.add((owner.name, function.name))

    def call(self, call: ast.Call) -> None:
        skip = None if self.settled.get(call) else self._reaches(call)
        if skip is not None:
            arguments: list[Argument] = [*call.args[skip:], *call.keywords]
            if calls.is_old(self.change, arguments, self.settled.get(call)):
                if self.obstacle:
                    raise Unsafe(f"this is an old call of {self.change.patch.target}, but {self.obstacle}")
                self.source.groups.append(calls.convert(self.source, self.values, self.change, call, skip))

    def _require_current(self, call: ast.Call, doubt: str) -> None:
        if unreached.may_be_old(self.values, self.change, call):
            raise Unsafe(f"this may be an old call of {self.change.patch.target}, but {doubt}")

    def _reaches(self, call: ast.Call) -> int | None:
        """None unless the callee has the current parameters. Otherwise 1 if the call passes `self`, and 0 if not."""
        change, destinations, callee = self.change, self.destinations, call.func
        is_method = isinstance(callee, ast.Attribute) and callee.attr == change.name
        if not is_method and change.name not in ("", "__init__"):
            return None
        value = self.values.of(self.source, callee.value if isinstance(callee, ast.Attribute) and is_method else callee)
        if value is None:
            if last_name(callee) == change.name != "":
                self._require_current(call, "the object's type is not evident")
            return None
        if value.is_instance and not is_method:
            return None
        if not change.name:
            is_it = isinstance(value.what, Target) and change.holder in destinations.identities(value.what)
            return 0 if is_it else None
        own, foreign = self.values.lineage(value)
        heirs = [each for each in foreign if destinations.descends([each], change.holder)]
        if not heirs:
            if is_method and change.name != "__init__" and (doubt := unreached.doubt_of(value, self.values, change)):
                self._require_current(call, doubt)
            return None
        surface, heir = destinations.surface, destinations.best(heirs[0])
        definition = surface.find(heir if change.name == "__init__" else heir.child(change.name)).definition
        function = next((each.members[change.name][-1] for each in own if change.name in each.members), None)
        if isinstance(function, Function):
            taken: list[parameters.Parameter] | None = overrides.own_parameters(function)
            if overrides.is_old(change, function):
                return None
        elif function:
            return None
        else:
            taken = parameters.of_call(surface, definition) if definition else None
            function = definition.node if definition else None
        if taken and parameters.named(taken) and change.fit.current is not None:
            names = parameters.named(taken).keys()
            if change.gone & names or not names >= parameters.named(change.fit.current).keys():
                return None  # parameters of its own
        if not is_method or value.is_instance:
            return 0
        if isinstance(function, Function):
            return int(not {"staticmethod", "classmethod"} & set(decorator_names(function)))
        return int(change.name == "__init__" or change.patch.entry.old.lstrip("( ").startswith("self"))
