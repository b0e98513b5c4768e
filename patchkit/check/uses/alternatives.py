"""Fields that the plugin fills with objects of one of several classes, such as a `drafter`.

The model takes such a field for the first of them. Here a use of it is spelled out for each.
"""

from __future__ import annotations

import ast

from msgspec.structs import replace

from patchkit.check import signatures
from patchkit.check.rule import Rule
from patchkit.check.sites import CheckRun, UseSite
from patchkit.check.uses.calls import compared_call
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import Condition
from patchkit.plugin.references import CLASS, INSTANCE
from patchkit.plugin.resolution import FieldFilling
from patchkit.plugin.uses import Use, UseKind
from patchkit.surface import parameters
from patchkit.surface.model import Definition

_JUDGED = (UseKind.READ, UseKind.CALL)


def for_each_class(run: CheckRun, file: PluginFile, use: Use) -> list[Use]:
    """Return a use as it is, or once for each class that its field may hold at that place."""
    fillings = _fillings(run, use)
    if not fillings or not run.old:
        return [use]
    if stored := _stored_on_the_way(use, file, fillings):
        return [_through(stored, use)]
    others = (_through(filling, use) for filling in _beside_the_first(run, use, fillings))
    worked = [other for other in others if _had_its_member(run, other)]
    # Classes that inherit one member break for one cause.
    return list({_definitions(run, one): one for one in reversed([use, *worked])}.values())


def remark(site: UseSite, written: Use, rule: Rule) -> str:
    """Say so if a use that fails for one class may well be meant for another, which it suits.

    Under no test at all, it runs whichever the field holds.
    """
    run, file = site.run, site.file
    fillings = _fillings(run, written)
    if not fillings or _stored_on_the_way(written, file, fillings):
        return ""
    is_chosen = any(isinstance(guard, Condition) for guard in written.guards)
    for filling in fillings if is_chosen else ():
        if _is_an_override(site, filling):
            continue  # it is there to be called as its base is
        if _suits(run, file, _through(filling, written), rule):
            return f"The field may also hold a {filling.value.target.name}, which this suits."
    return ""


def _fillings(run: CheckRun, use: Use) -> list[FieldFilling]:
    """Return what `self.field` is given, for `self.field.member`, if that is of several classes."""
    cls, steps = use.reference.root, use.reference.steps
    if len(steps) > 2 and isinstance(cls, PluginClass) and steps[0] == INSTANCE:
        return run.new.mixed_fillings(cls, steps[1]) if use.kind in _JUDGED else []
    return []


def _beside_the_first(run: CheckRun, use: Use, fillings: list[FieldFilling]) -> list[FieldFilling]:
    first = run.new.reach(use.reference.up_to(2))
    by_class = {filling.value.node: filling for filling in reversed(fillings)}
    by_class.pop(first.node if first else None, None)
    return list(by_class.values())


def _stored_on_the_way(
    use: Use, file: PluginFile, fillings: list[FieldFilling]
) -> FieldFilling | None:
    """Return the last that the same function has stored, if every way to the use passes that."""
    earlier = [
        filling
        for filling in fillings
        if filling.file is file and file.scopes.scope_of(filling.store) is use.around.scope
        if filling.store.lineno < use.around.statement_line
    ]
    guards = file.scopes.guards_of(earlier[-1].store) if earlier else None
    is_passed = guards is not None and use.around.guards[: len(guards)] == guards
    return earlier[-1] if is_passed else None


def _through(filling: FieldFilling, use: Use) -> Use:
    """Return a use as it is where its field holds one thing. That too may be of a subclass."""
    holder = filling.reference.then(CLASS, INSTANCE)
    first_own_step = len(holder.steps) + max(use.first_own_step - 2, 1)
    reference = holder.then(*use.reference.steps[2:])
    return replace(use, reference=reference, first_own_step=first_own_step)


def _had_its_member(run: CheckRun, use: Use) -> bool:
    before = run.old.reach(use.reference) if run.old else None
    return before is not None and before.is_evident


def _definitions(run: CheckRun, use: Use) -> tuple[Definition | None, ...]:
    """Return what a use leads to in each release."""
    values = (resolver and resolver.reach(use.reference) for resolver in (run.old, run.new))
    return tuple(value.definition if value else None for value in values)


def _is_an_override(site: UseSite, filling: FieldFilling) -> bool:
    """Whether a field's class inherits from the one whose member is at fault."""
    member, order = site.now.definition, site.run.new.lineage(filling.value).order
    return member is not None and any(cls and cls.target == member.target.parent for cls in order)


def _suits(run: CheckRun, file: PluginFile, use: Use, rule: Rule) -> bool:
    """A rule's silence is not enough, since it is also silent on what never worked."""
    now = run.new.reach(use.reference)
    if now is None or not now.is_evident:
        return False
    site = UseSite(run, file, use, now)
    if any(problem.severity == "error" for problem in rule.at_use(site)):
        return False
    if not isinstance(use.node, ast.Call):
        return True
    if now.function:
        return not signatures.mismatch(use.node, parameters.of_method(now.function.node))
    call = compared_call(site)
    return call is not None and not call.mismatch
