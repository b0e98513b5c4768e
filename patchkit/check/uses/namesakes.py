"""Objects that nothing gives a class, but whose variable is named after one of upstream's.

`anything.cache_config` is taken for a `CacheConfig`, provided that class had the member in use.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.sites import CheckRun
from patchkit.check.types import definitions
from patchkit.check.uses import returns
from patchkit.check.uses.absences import lost_by_heirs, was_upstreams
from patchkit.plugin import dictionaries, uses
from patchkit.plugin.definitions import is_property
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.lexical import FileScopes, Surroundings
from patchkit.plugin.references import INSTANCE, ITERATED, Reference, likely_references
from patchkit.plugin.uses import Use, UseKind
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import string_value

_FACTORIES = ("build", "create", "from_", "make")  # how their names begin


class _MemberRead(NamedTuple):
    """`holder.name`, or a `getattr` or a `hasattr` of that."""

    holder: ast.expr
    name: str
    node: ast.expr  # the attribute, or the string that names it
    around: Surroundings


def uses_in(run: CheckRun, file: PluginFile) -> Iterator[Use]:
    """Yield the reads and the calls of such objects' members, in a file that names upstream."""
    for package in sorted(file.words.intersection(run.new.release.packages)):
        for name, reads in file.derived(_reads_by_holder).items():
            namesakes = definitions.classes_spelled(run, package, name)
            for read in reads if namesakes else ():
                if _is_of_no_known_class(run, file, read.holder):
                    if reference := _only_one_with(run, file, namesakes, read.name):
                        yield from _uses_of(reference, read.node, read.around, file)


def _reads_by_holder(file: PluginFile) -> dict[str, list[_MemberRead]]:
    """Return each `a.some_name.member` under `some_name`."""
    found, scopes = defaultdict(list), file.scopes
    for member, around in scopes.attribute_reads.items():
        if "_" in (name := _name_of(member.value, scopes)).strip("_"):
            found[name].append(_MemberRead(member.value, member.attr, member, around))
    for read in _by_strings(scopes):
        if "_" in (name := _name_of(read.holder, scopes)).strip("_"):
            found[name].append(read)
    return found


def _by_strings(scopes: FileScopes) -> Iterator[_MemberRead]:
    """Yield those that need the member: `getattr` with no default, and `hasattr` or else raise."""
    for call in scopes.calls:
        if len(call.args) == 2 and last_name(call.func) in ("getattr", "hasattr"):
            holder, name = call.args
            if last_name(call.func) == "getattr" or uses.is_insisted_on(call, scopes):
                for string in dictionaries.looped_strings(name, scopes) or [name]:
                    if text := string_value(string):
                        yield _MemberRead(holder, text, string, scopes.surroundings[call])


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
    match getattr(field, "value", None):
        case ast.Call(ast.Attribute(ast.Name(holder), method)) if holder.islower():
            # What a method of some variable makes is not followed, be it upstream's or not.
            return not method.startswith(_FACTORIES)
        case ast.Call():
            return True
    return is_property(field)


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
    reference: Reference, member: ast.expr, around: Surroundings, file: PluginFile
) -> Iterator[Use]:
    last_step = len(reference.steps)
    yield Use(UseKind.READ, member, reference, around, first_own_step=last_step)
    match file.scopes.parents[member]:
        case ast.Call(callee) as call if callee is member:
            yield Use(UseKind.CALL, call, reference, around, first_own_step=last_step)
        case ast.For(ast.Name() as variable) | ast.comprehension(ast.Name() as variable):
            if isinstance(member, ast.Attribute):
                yield from _uses_of_elements(reference.then(ITERATED), variable, file)


def _uses_of_elements(element: Reference, variable: ast.Name, file: PluginFile) -> Iterator[Use]:
    scopes = file.scopes
    for read in returns.reads_of(variable, file):
        member = scopes.parents[read]
        if isinstance(member, ast.Attribute) and isinstance(member.ctx, ast.Load):
            around = scopes.surroundings_of(member)
            yield from _uses_of(element.then(member.attr), member, around, file)
