"""`signature`: telling an old call from a current one, and writing it with the current parameters."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass
from inspect import Parameter as Kinds

from patchkit.fix import listings, mappings, placing, sharing
from patchkit.fix.destinations import Destinations
from patchkit.fix.sources import Edit, Source, Unsafe
from patchkit.manifests import fragments
from patchkit.manifests.checks import listed
from patchkit.manifests.loading import Patch
from patchkit.plugin.values import Value, Values
from patchkit.rewrites.signature import Fit
from patchkit.surface.parameters import POSITIONAL, Parameter, named
from patchkit.surface.targets import Target

Argument = ast.expr | ast.keyword


@dataclass(frozen=True)
class Change:
    patch: Patch
    holder: Target  # a class, or for a function the function itself
    name: str  # `__init__` for a constructor, and empty for a function
    module: str  # where the mappings' other names are
    fit: Fit

    @property
    def old(self) -> list[Parameter]:
        fit = self.fit
        if not fit.is_relative:
            return fit.old
        kept = [each for each in fit.current or () if not (each.name in fit.to_new and each.is_required)]
        return sorted([*kept, *(each for each in fit.old if each.name not in named(kept))], key=lambda each: each.kind)

    @property
    def drop(self) -> list[str]:
        return listed(self.patch.entry.drop)

    @property
    def gone(self) -> set[str]:
        """The parameters that only the old signature has."""
        fit = self.fit
        if fit.current is not None:
            return named(fit.old).keys() - named(fit.current).keys()
        read = {name for each in fit.to_new.values() for name in fragments.free_names(each)}
        return (named(fit.old).keys() & {*read, *self.drop, *fit.to_old}) - fit.to_new.keys()

    @property
    def only_keywords_differ(self) -> bool:
        """Whether every call that names no old keyword is current as it is."""
        current = self.fit.current
        if current is None or self.patch.entry.old_call_if:
            return self.fit.is_relative and not self.patch.entry.old_call_if
        is_required = {each.name for each in current if each.is_required}
        was_required = {each.name for each in self.old if each.is_required}
        before, now = ([each.name for each in side if each.kind in POSITIONAL] for side in (self.old, current))
        if self.fit.is_relative:
            before = before[: len(now)]
        return is_required <= was_required and before == now[: len(before)]

    def is_about(self, target: Target, destinations: Destinations) -> bool:
        """Whether a function, a method of some subclass, or a constructor is the one that changed."""
        if not self.name:
            return self.holder in destinations.identities(target)
        return target.name == self.name and len(target.path) > 1 and destinations.descends([target.parent], self.holder)


def value_of(argument: Argument) -> ast.expr:
    return argument.value if isinstance(argument, ast.keyword) else argument


def bind(arguments: list[Argument], taken: list[Parameter], is_open: bool = False) -> dict[str, Argument] | None:
    """Each argument under its parameter's name, or under `*N` if it has none. None if the call does not bind."""
    kinds = {each.kind for each in taken}
    slots = [each.name for each in taken if each.kind in POSITIONAL and not is_open]
    keywords = {name for name, each in named(taken).items() if each.kind != Kinds.POSITIONAL_ONLY}
    bound: dict[str, Argument] = {}
    for index, each in enumerate(arguments):
        if isinstance(each, ast.keyword):
            name, fits = each.arg or "", each.arg in keywords or Kinds.VAR_KEYWORD in kinds
        else:
            name, fits = slots.pop(0) if slots else f"*{index}", bool(slots) or Kinds.VAR_POSITIONAL in kinds
            fits = fits or not name.startswith("*")
        if name in bound or not (fits or is_open):
            return None
        bound[name] = each
    return bound if all(each.name in bound for each in taken if each.is_required) else None


def is_old(change: Change, arguments: list[Argument], assumed: bool | None = None) -> bool:
    """`assumed` is what the surrounding code says of a call that binds under both signatures."""
    fit, target, test = change.fit, change.patch.target, change.patch.entry.old_call_if
    if any(isinstance(each, ast.Starred) or getattr(each, "arg", "") is None for each in arguments):
        if assumed is False:
            return False
        raise Unsafe(f"this call of {target} unpacks arguments, which may be old ones")
    bound = bind(arguments, change.old, fit.is_relative and fit.current is None)
    has_old_keyword = any(getattr(each, "arg", None) in change.gone for each in arguments)
    is_current = fit.current is None or bind(arguments, fit.current) is not None
    if bound is None:
        if has_old_keyword or not is_current:
            raise Unsafe(f"this call fits neither the old nor the current parameters of {target}")
        return False
    if has_old_keyword or not is_current:
        return True
    if assumed is not None:
        return assumed
    if test:
        given = {name: each.default for name, each in named(change.old).items() if each.default}
        verdict = mappings.decide(fragments.expression(test), given | {k: value_of(v) for k, v in bound.items()})
        if verdict is None:
            raise Unsafe(f"only a run can tell whether this call of {target} is old: `{test.strip()}`")
        return verdict
    if fit.current is None and not fit.is_relative and not bound.keys().isdisjoint(change.gone):
        raise Unsafe(f"only the current parameters can tell whether this call of {target} is old: give --against")
    return False


def is_ambiguous(change: Change, arguments: list[Argument]) -> bool:
    """Whether a call counts as current, though as an old one it would have an argument converted."""
    try:
        if change.patch.entry.old_call_if or is_old(change, arguments):
            return False
    except Unsafe:
        return False  # it is listed once it has its new name
    bound = bind(arguments, change.old) or {}
    converted = (mapping for mapping in change.fit.to_new.values() if not isinstance(mapping, ast.Name))
    return any(name in bound for mapping in converted for name in fragments.free_names(mapping))


def provide(source: Source, values: Values, change: Change, names: Collection[str], at: ast.AST) -> list[Edit]:
    """Make the defining module's names, which a mapping reads, mean the same at a place in the plugin."""
    scopes, edits = source.scopes, []
    for name in names:
        bindings, wanted = scopes.bindings(name, at), Target(change.module, (name,))
        if fragments.is_builtin(name) and not bindings:
            continue
        if bindings and _is_same(values, values.name(source, name, bindings), wanted):
            continue
        place = None if bindings else _place(source, values, wanted, at)
        if place is None or not _may_bind(source, values, wanted, scopes.around[place] is scopes.top):
            raise Unsafe(f"the mapping reads {wanted}, which cannot be imported here under that name")
        edits.append(placing.inserted(source, place, f"from {change.module} import {name}"))
    return edits


def _is_same(values: Values, value: Value | None, wanted: Target) -> bool:
    if not value or value.is_instance or not isinstance(value.what, Target):
        return False
    return bool(values.destinations.identities(value.what) & values.destinations.identities(wanted))


def _may_bind(source: Source, values: Values, wanted: Target, at_top: bool) -> bool:
    """Whether a name is free, or means the same already wherever the file has it."""
    uses = source.scopes.names.get(wanted.name, [])
    if uses and all(_is_same(values, values.of(source, use), wanted) for use in uses):
        return True
    is_from_star = _is_same(values, values.name(source, wanted.name, []), wanted)
    return is_from_star or sharing.is_free(source, values, wanted.name, at_top)


def _place(source: Source, values: Values, wanted: Target, at: ast.AST) -> ast.stmt:
    """Beside an import of the same package if the name can be read that early, and otherwise at its use."""
    anchors = [
        statement
        for statement in source.scopes.tree.body
        if isinstance(statement, (ast.Import, ast.ImportFrom)) and statement.lineno < getattr(at, "lineno", 0)
        if values.imported(source, statement.names[0]).package == wanted.package
    ]
    module = values.destinations.surface.module(wanted.module)
    rebinding = re.compile(rf"\bglobal\b.*\b{wanted.name}\b|\.{wanted.name}\s*=[^=]")
    texts = [other.text.text for other in values.project.given if wanted.name in other.words]
    texts += [module.source.decode("latin-1")] if module else []
    if anchors and not any(map(rebinding.search, texts)):
        if placing.may_go_beside(source, values, wanted.module, anchors[-1], at):
            return anchors[-1]
    return placing.place_for(source, values, wanted.module, at)


def convert(source: Source, values: Values, change: Change, call: ast.Call, skip: int = 0) -> list[Edit]:
    """`skip` counts the leading arguments that stay, as `self` does in `Base.method(self, ...)`."""
    fit, old = change.fit, named(change.old)
    arguments: list[Argument] = [*call.args[skip:], *call.keywords]
    bound = bind(arguments, change.old, fit.is_relative and fit.current is None) or {}
    place = {name: index + skip for index, name in enumerate(bound)}
    current = named(fit.current or [])
    listing, edits = listings.of_call(source, call), []
    given = {name: (value_of(each), source.text.segment(value_of(each))) for name, each in bound.items()}
    made: dict[str, tuple[int | None, str, list[tuple[str, bool]]]] = {}  # origin, text, the arguments it evaluates
    consumed = set(change.drop)
    for name, mapping in fit.to_new.items():
        free = fragments.free_names(mapping)
        inputs = [each for each in free if each in old]
        consumed.update(inputs)
        supplied = [each for each in inputs if each in bound]
        if name in bound and name not in inputs:
            if supplied:
                raise Unsafe(f"this call gives both `{name}` and `{supplied[0]}`")
        elif supplied or (not inputs and name not in old) or (name in current and current[name].is_required):
            defaults = {k: (v, ast.unparse(v)) for k in inputs if k not in bound and (v := old[k].default)}
            outside = [each for each in free if each not in old]
            outside += [each for default, _ in defaults.values() for each in fragments.free_names(default)]
            edits += provide(source, values, change, outside, call)
            code = mappings.substituted(change.patch.entry.to_new[name], defaults | {k: given[k] for k in supplied})
            order = [each for each in mappings.reads(mapping) if each[0] in supplied]
            made[name] = min((place[each] for each in supplied), default=None), code, order
    is_open = fit.current is None or any(each.kind == Kinds.VAR_KEYWORD for each in fit.current)
    for name in (each for each in bound if each not in made):
        if name in change.gone and name in consumed:
            continue
        if name in current or is_open or name.startswith("*"):
            made[name] = place[name], mappings.substituted("_", {"_": given[name]}), [(name, True)]
        elif not (name in old and (default := old[name].default) and ast.dump(default) == ast.dump(given[name][0])):
            raise Unsafe(f"the argument `{name}` has no place among the current parameters of {change.patch.target}")

    order_made = sorted(made, key=lambda name: len(listing.items) if made[name][0] is None else made[name][0] or 0)
    if not all(mappings.is_inert(node) for node, _ in given.values()):
        # A call among the arguments may change what a name or an attribute among them reads.
        evaluated = [
            each for name in order_made for each in made[name][2] if not mappings.is_literal(given[each[0]][0])
        ]
        effects = [(name, True) for name in bound if not mappings.is_inert(given[name][0])]
        stages = [sum(2 * (place[x] < place[name]) + (x == name) for x, _ in effects) for name, _ in evaluated]
        if [each for each in evaluated if (each[0], True) in effects] != effects or stages != sorted(stages):
            raise Unsafe("the arguments would not be evaluated once each and in their order: give them names first")

    slots = [each.name for each in fit.current or () if each.kind in POSITIONAL]
    items: list[listings.Item] = [(index, listing.items[index]) for index in range(skip)]
    by_position = True
    for index, name in enumerate(order_made):
        origin, code, order = made[name]
        was_positional = origin is not None and origin < len(call.args)
        must_be = name.startswith("*") or (name in current and current[name].kind == Kinds.POSITIONAL_ONLY)
        in_place = slots[index : index + 1] == [name] or (name.startswith("*") and index >= len(slots))
        by_position = by_position and in_place and (was_positional or must_be)
        if must_be and not by_position:
            raise Unsafe("an argument that must be positional would lose its place")
        is_same = name not in fit.to_new and by_position == was_positional and origin is not None
        is_same = is_same and not isinstance(given[name][0], ast.GeneratorExp)
        items.append((origin, listing.items[origin or 0] if is_same else code if by_position else f"{name}={code}"))

    result = fragments.expression(f"f({', '.join(text for _, text in items[skip:])})")
    assert isinstance(result, ast.Call)
    rewritten: list[Argument] = [*result.args, *result.keywords]
    if fit.current is not None and bind(rewritten, fit.current) is None:
        raise Unsafe(f"the mappings do not make this a current call of {change.patch.target}")
    if _still_old(change, rewritten):
        raise Unsafe(f"rewritten, this call of {change.patch.target} would still look old")
    return [*edits, listing.edit(items)]


def _still_old(change: Change, arguments: list[Argument]) -> bool:
    try:
        return is_old(change, arguments)
    except Unsafe:
        return False
