"""Objects that nothing gives a class, but whose variable is named after one of upstream's.

`anything.cache_config` is taken for a `CacheConfig`, provided that class had the member in use.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from patchkit.check.sites import CheckRun
from patchkit.check.types import definitions
from patchkit.check.uses.absences import lost_by_heirs, was_upstreams
from patchkit.plugin import uses
from patchkit.plugin.definitions import is_property
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.lexical import FileScopes
from patchkit.plugin.references import INSTANCE, Reference, likely_references
from patchkit.plugin.uses import Use, UseKind
from patchkit.surface.targets import Target


def uses_in(run: CheckRun, file: PluginFile) -> Iterator[Use]:
    """Yield the reads and the calls of such objects' members, in a file that names upstream."""
    for package in sorted(file.words.intersection(run.new.release.packages)):
        for name, members in file.derived(_members_by_holder).items():
            namesakes = definitions.classes_spelled(run, package, name)
            for member, chain in members if namesakes else ():
                if _is_of_no_known_class(run, file, member.value):
                    if reference := _only_one_with(run, file, namesakes, member.attr):
                        yield from _uses_of(reference, member, chain, file)


def _members_by_holder(file: PluginFile) -> dict[str, list[tuple[ast.Attribute, ast.Attribute]]]:
    """Return each `a.some_name.member` that is read, with its whole chain, under `some_name`."""
    found, scopes = defaultdict(list), file.scopes
    for chain in scopes.chains:
        member: ast.expr = chain
        while type(member) is ast.Attribute:
            name = _name_of(member.value, scopes)
            if "_" in name.strip("_") and type(member.ctx) is ast.Load:
                if not scopes.surroundings[chain].is_annotation:
                    found[name].append((member, chain))
            member = member.value
    return found


def _name_of(holder: ast.expr, scopes: FileScopes) -> str:
    """After `config = engine.cache_config`, the field's name tells more than the variable's."""
    bindings = scopes.latest_at.get(holder, ()) if type(holder) is ast.Name else ()
    value = scopes.assigned_value(bindings[0]) if len(bindings) == 1 else None
    return last_name(value if type(value) is ast.Attribute else holder)


def _is_of_no_known_class(run: CheckRun, file: PluginFile, holder: ast.expr) -> bool:
    for resolver in filter(None, (run.new, run.old)):
        if resolver.of(file, holder):
            return False
    references = (one.reference for one in file.derived(likely_references).of(holder))
    fields = filter(None, map(run.new.reach, filter(None, references)))
    return not any(_shows_its_class(field.node) for field in fields if not field.is_own)


def _shows_its_class(field: ast.stmt | None) -> bool:
    """If it held one of upstream's classes, the model would have followed it."""
    return is_property(field) or isinstance(getattr(field, "value", None), ast.Call)


def _only_one_with(
    run: CheckRun, file: PluginFile, classes: list[Target], member: str
) -> Reference | None:
    """Return the way to a member, if just one of some classes had it in the baseline.

    Of several, that which the file imports counts.
    """
    if run.has_own_class(classes[0].name):
        return None
    references = (Reference(cls.module, (cls.name, INSTANCE, member)) for cls in classes)
    had_it = [reference for reference in references if _was_there(run, reference)]
    if len(had_it) > 1:
        imported = {use.reference for use in uses.uses_in(file) if use.kind is UseKind.IMPORT}
        had_it = [reference for reference in had_it if reference.up_to(1) in imported]
    return had_it[0] if len(had_it) == 1 else None


def _was_there(run: CheckRun, member: Reference) -> bool:
    before = run.old.reach(member) if run.old else None
    if before and before.definition:
        return was_upstreams(run, before)
    now = run.new.reach(member) if before else None
    return bool(now and now.absence and lost_by_heirs(run, now, before))


def _uses_of(
    reference: Reference, member: ast.Attribute, chain: ast.Attribute, file: PluginFile
) -> Iterator[Use]:
    around, last_step = file.scopes.surroundings[chain], len(reference.steps)
    yield Use(UseKind.READ, member, reference, around, first_own_step=last_step)
    user = file.scopes.parents[member]
    if isinstance(user, ast.Call) and user.func is member:
        yield Use(UseKind.CALL, user, reference, around, first_own_step=last_step)
