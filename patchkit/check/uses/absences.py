"""Whether an import, a chain of attributes or a dotted string is to blame for leading nowhere."""

from __future__ import annotations

import ast
import enum
import itertools
from collections import defaultdict
from dataclasses import dataclass

from patchkit.check.classes import constructors, relatives
from patchkit.check.rule import Problem
from patchkit.check.searching import members, spotting
from patchkit.check.signatures import upstream_among, upstream_bases
from patchkit.check.sites import CheckRun, UseSite
from patchkit.output.reports import Severity
from patchkit.plugin.definitions import PluginClass, is_an_interface, is_plain_function
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import catches, is_probed
from patchkit.plugin.inheritance import PLAIN_BASES
from patchkit.plugin.lexical import LexicalScope
from patchkit.plugin.reachability import Runs
from patchkit.plugin.references import Reference
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition, Found, Presence
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function

_RAISED_BY = {
    UseKind.IMPORT: ("ImportError",),
    UseKind.READ: ("AttributeError",),
    UseKind.LOOKUP: ("ImportError", "AttributeError"),
    UseKind.MENTION: ("ImportError", "AttributeError"),
}


class LossKind(enum.Enum):
    MODULE = enum.auto()
    NAME = enum.auto()  # in a module
    MEMBER = enum.auto()  # of a class


@dataclass(frozen=True)
class Loss:
    """The first thing on a use's way that the release lacks."""

    target: Target
    step: int  # of the use's reference
    found: Found
    holder: Value | None
    label: str  # of the release
    severity: Severity
    raises: tuple[str, ...]

    @property
    def kind(self) -> LossKind:
        if not self.target.path:
            return LossKind.MODULE
        is_member = len(self.target.path) > 1 and not self.is_stub
        return LossKind.MEMBER if is_member else LossKind.NAME

    @property
    def is_stub(self) -> bool:
        return self.found.definition is not None

    def problem(self, message: str) -> Problem:
        return Problem(self.target, message, severity=self.severity, raises=self.raises)


def loss_at(site: UseSite, kind: LossKind) -> Loss | None:
    """Return what a use is to be blamed for lacking, if it is of this kind."""
    loss = site.derived(_loss) if site.now.absence else None
    return loss if loss and loss.kind is kind else None


def _loss(site: UseSite) -> Loss | None:
    run, use, absence = site.run, site.use, site.now.absence
    if not absence or use.kind not in _RAISED_BY or absence.step < use.first_own_step:
        return None
    reference = use.reference.up_to(absence.step)
    now = run.new.reach(reference)
    before = run.old.reach(reference) if run.old else None
    if now is None:
        return None
    is_certain = is_certainly_absent(run, now) and use.kind is not UseKind.MENTION
    holder = now.holder
    if before and was_upstreams(run, before):
        target = before.target
        # A method does not come from nowhere, but an attribute may be set from outside its class.
        is_error = is_certain or isinstance(before.node, Function)
        is_error = is_error or (now.is_bound and not may_be_set_elsewhere(run, now, before))
        is_error &= use.kind is not UseKind.MENTION
    elif is_certain:
        target, is_error = now.target, True
    elif _came_from_a_lost_base(run, now, before):
        target, is_error, before = now.target, True, None
    elif of_an_heir := lost_by_heirs(run, now, before):
        target, is_error, before, holder = of_an_heir, False, None, None
    else:
        return None
    if _is_excused(site, reference, now, before):
        return None
    if is_error and now.is_guessed and not (now.holder and now.holder.is_super):
        # The object may be of a class of the plugin's.
        is_error = not (run.is_defined_in_a_subclass(now.target) or _is_in_a_look_alike(run, now))
        is_error = is_error and not _is_only_declared_wider(run, now, target)
    is_error = is_error and not _may_be_put_back(site, reference, target)
    severity: Severity = "error" if is_error and not _is_left_over(site, now, target) else "warning"
    label, raises = run.label(target), _RAISED_BY[use.kind]
    if _follows_a_failed_import(site):
        raises += ("ImportError",)
    return Loss(target, absence.step, absence.found, holder, label, severity, raises)


def lost_by_heirs(run: CheckRun, now: Value, before: Value | None) -> Target | None:
    """Return a member that the declared class never had, but its heirs did, and none does now."""
    holder = now.holder and (run.new.held_by(now.holder) or now.holder)
    if not (before and before.absence and holder and holder.is_guessed and now.is_bound):
        return None
    name, declared = now.target.name, holder.definition
    if "_" not in name or declared is None or not run.new.release.is_upstream(declared):
        return None
    lost = run.compare(relatives.lost_by_heirs, declared.target.package, declared.target.name, name)
    return lost if lost and not run.is_own_member(name) else None


def _came_from_a_lost_base(run: CheckRun, now: Value, before: Value | None) -> bool:
    """Whether a class had another library's base, such as pydantic's, and hides nothing now."""
    if not (run.old and before and before.holder) or before.is_absent or not now.is_absent:
        return False
    order = run.old.lineage(run.old.held_by(before.holder) or before.holder).order
    foreign = [base for base in order if isinstance(base, Definition) and base.kind == "external"]
    is_lost = any(base.target.package not in PLAIN_BASES for base in foreign)
    return is_lost and not run.is_own_member(now.target.name)


def _follows_a_failed_import(site: UseSite) -> bool:
    """Whether it is as in `try: import a.gone; a.gone.f()`, where the second is never reached."""
    around = site.use.around
    for use in uses_in(site.file) if catches(around.guards, "ImportError") else ():
        is_on_the_way = around.guards[: len(use.around.guards)] == use.around.guards
        if use.kind is UseKind.IMPORT and is_on_the_way and use.line < site.use.line:
            imported = site.run.new.reach(use.reference)
            if imported and imported.absence and catches(use.around.guards, "ImportError"):
                return True
    return False


def _may_be_put_back(site: UseSite, reference: Reference, lost: Target) -> bool:
    """Whether the plugin supplies a module, or a name where that is missing. It must run first."""
    run = site.run
    if not lost.path:
        return run.spells(lost.name, spotting.supplied_modules)
    slot = run.slot(reference) if site.use.kind is UseKind.IMPORT and run.old else None
    assignments = run.assignments_to(slot) if slot else []
    return any(
        run.runs(file, use.guards) is Runs.YES and not run.ran_before(file, use.guards)
        for file, use in assignments
    )


def _is_left_over(site: UseSite, member: Value, lost: Target) -> bool:
    """Whether it is `super().old` in an override of `old`, which a port kept beside the new one."""
    method, holder = site.use.around.scope.node, member.holder
    if not (holder and holder.is_super and isinstance(holder.what, PluginClass)):
        return False
    is_its_override = isinstance(method, Function) and method.name == lost.name
    return is_its_override and has_its_successor(site.run, holder.what, lost)


def _is_only_declared_wider(run: CheckRun, member: Value, old: Target) -> bool:
    """Whether an annotation now names a base of the old class, which still has the member."""
    surface, declared = run.new.release.surface, member.holder and member.holder.definition
    if declared is None or not surface.find(old).exists:
        return False
    cls = surface.find(old.parent).definition
    return cls is not None and cls.kind == "class" and declared in surface.lineage(cls)[1:]


def _is_in_a_look_alike(run: CheckRun, member: Value) -> bool:
    """Whether a class of the plugin's has it, and most methods of the interface that lacks it."""
    holder = member.holder and (run.new.held_by(member.holder) or member.holder)
    interface = holder.definition if holder else None
    if interface is None or not is_an_interface(interface.node):
        return False
    declared = run.new.release.surface.scope_of(interface).names
    public = {name for name in declared if not name.startswith("_")}
    classes = run.classes_with(member.target.name)
    return any(2 * len(public.intersection(cls.members)) > len(public) > 1 for cls in classes)


def _is_excused(site: UseSite, reference: Reference, now: Value, before: Value | None) -> bool:
    """Whether it was missing before, is probed for, is the plugin's, or has another finding."""
    if before and before.absence and site.ran_before:
        return True
    if reference.steps and is_probed(site.use.guards, reference.steps[-1]):
        return True
    if site.use.kind is not UseKind.IMPORT and _is_provided(site, reference, now, before):
        return True
    if _is_set_by_a_helper(site.run, now):
        return True
    cls = now.holder.what if now.holder else None
    return isinstance(cls, PluginClass) and has_lost_a_base(site.run, cls)


def _is_set_by_a_helper(run: CheckRun, member: Value) -> bool:
    if not (member.is_bound and member.holder):
        return False
    release, name = run.new.release, member.target.name
    bases = upstream_among(run.new.lineage(member.holder).order, release)
    return any(constructors.is_set_by_a_helper(base, name, release.surface) for base in bases)


def _is_provided(site: UseSite, reference: Reference, now: Value, before: Value | None) -> bool:
    """Whether the plugin sets it. To write what upstream used to set on an object is no proof."""
    slot = site.run.slot(reference)
    assignments = site.run.assignments_to(slot) if slot else []
    if not (before and was_upstreams(site.run, before)):
        return bool(assignments)
    scope, line = site.use.around.scope, site.use.line
    is_set_first = any(use.around.scope is scope and use.line < line for _, use in assignments)
    # As in `original = Class.method`, and then `Class.method = wrapper`.
    others = [use for _, use in assignments if use.around.scope is not scope]
    values = (site.run.new.reach(use.reference) for use in others)
    is_on_the_class = any(value and not value.is_bound for value in values)
    return is_set_first or is_on_the_class or (bool(others) and not now.is_bound)


def may_be_set_elsewhere(
    run: CheckRun, now: Value, before: Value, by_the_plugin: bool = True
) -> bool:
    """Whether an object may have an attribute that its class no longer gives it."""
    holder, name = now.holder, now.target.name
    if holder is None or before.definition is None or _is_set_by_a_helper(run, now):
        return True
    bases = upstream_bases(holder, run.new)
    if not bases or any("__getattr__" in run.new.release.surface.scope_of(b).names for b in bases):
        return True
    nearest = bases[0].target
    for owner in {nearest.name, before.definition.target.parent.name}:
        if run.ask(members.is_set_from_outside, nearest.package, f"{owner}.{name}"):
            return True
    if not holder.is_own:
        if run.ask(members.is_in_a_subclass, nearest.package, f"{nearest.name}.{name}"):
            return True
    files = run.search(name, spotting.assigned_attributes) if by_the_plugin else ()
    return any(nearest in run.fact(_classes_given, file, name) for file in files)


def _classes_given(run: CheckRun, file: PluginFile, name: str) -> set[Target]:
    """Return the classes, with their bases, on whose objects a file first sets an attribute."""
    classes: set[Target] = set()
    for _, use in itertools.chain(*run.assignments_in([file], name).values()):
        holder = run.new.reach(use.reference.up_to(-1))
        order = run.new.lineage(run.new.held_by(holder) or holder).order if holder else ()
        if upstream_among(order, run.new.release) and not read_before(file, use):
            classes.update(cls.target for cls in order if cls)
    return classes


def read_before(file: PluginFile, assignment: Use) -> list[Use]:
    """Return the uses by which a function needs an attribute before it assigns to it."""
    steps = assignment.reference.steps
    count = len(steps)
    return [
        use
        for use in file.derived(_reads_by_scope).get(assignment.around.scope, ())
        if use.around.statement_line <= assignment.around.statement_line
        if use.reference.steps[:count] == steps and use.reference.root == assignment.reference.root
        if not is_probed(use.guards, steps[-1])
        if not catches(use.around.guards, "AttributeError")
    ]


def _reads_by_scope(file: PluginFile) -> dict[LexicalScope, list[Use]]:
    reads: dict[LexicalScope, list[Use]] = defaultdict(list)
    for use in uses_in(file):
        if use.kind is UseKind.READ:
            reads[use.around.scope].append(use)
    return reads


def is_certainly_absent(run: CheckRun, value: Value) -> bool:
    """Whether the new release alone shows that a name is not there, with no baseline's help."""
    is_upstreams = value.target.package in run.new.release.packages
    if not value.absence or value.is_guessed or not is_upstreams:
        return False
    found = value.absence.found
    is_passed_on = value.holder is not None and value.holder.is_own and not found.definition
    return found.presence is not Presence.UNKNOWN and not is_passed_on


def was_upstreams(run: CheckRun, before: Value) -> bool:
    """Whether the baseline had something in upstream's own source, or in a module of it."""
    if run.old is None or before.absence:
        return False
    definition = before.definition or (before.holder.definition if before.holder else None)
    return run.old.release.is_upstream(definition)


def became_a_function(run: CheckRun, now: Value, before: Value | None) -> bool:
    """Whether something that the plugin takes for a class is a function of upstream's."""
    if not run.new.release.is_upstream(now.definition) or not is_plain_function(now.node):
        return False
    return not run.old or (before is not None and isinstance(before.node, ast.ClassDef))


def has_its_successor(run: CheckRun, cls: PluginClass, old_method: Target) -> bool:
    """Whether a class of the plugin's overrides what took the place of a lost method."""
    successor = run.successor(old_method)
    if successor is None:
        return False
    in_its_place = [successor.target] if successor.target else successor.candidates
    heirs = run.new.lineage(Value(cls)).own
    return any(method.name in heir.defined_names for heir in heirs for method in in_its_place)


def has_lost_a_base(run: CheckRun, cls: PluginClass) -> bool:
    """Whether a base is gone. Then its import has the finding, and the members are unknown."""
    if run.old is None:
        return False
    now, before = run.new.lineage(Value(cls)), run.old.lineage(Value(cls))
    return None in now.order and None not in before.order
