"""`partial-monkeypatch`: an assignment that some of upstream's uses of the name will not see."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from patchkit.check.classes.replacements import monkeypatched
from patchkit.check.rule import Problem, Rule
from patchkit.check.sites import CheckRun, UseSite
from patchkit.errors import first_few
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.uses import UseKind
from patchkit.surface.model import Found
from patchkit.surface.targets import Target


def _at_use(site: UseSite) -> Iterator[Problem]:
    if site.use.kind is UseKind.ASSIGNMENT or site.use.is_mocked:
        yield from _through_an_alias(site)
        yield from _missed_by_importers(site)


def _through_an_alias(site: UseSite) -> Iterator[Problem]:
    """Python tells nobody of an assignment to a class, so an alias can seldom pass one on."""
    now, resolver = site.now, site.run.new
    holder, member = now.holder, now.definition
    if not holder or not resolver.is_class(holder) or not resolver.release.is_upstream(member):
        return
    if member is None or member.target.name == now.target.name:
        return
    in_the_source = resolver.inheritance.find(resolver.lineage(holder).order, _assigned_name(site))
    if isinstance(in_the_source, Found) and not in_the_source.exists:
        message = (
            f"{now.target} is an alias. An assignment to it misses upstream's uses if the class "
            "only inherits the member, or if something holds the alias, as mock.patch does."
        )
        yield Problem(now.target, message, f"assign to `{member.target.name}`", "warning")


def _missed_by_importers(site: UseSite) -> Iterator[Problem]:
    run, module, replaced = site.run, monkeypatched(site), site.now.definition
    if not module or module.kind != "module" or not replaced or replaced.kind == "module":
        return
    target = module.target.child(_assigned_name(site))
    copies = _copies(target, run.new.release, run)
    if copies and run.old and site.ran_before:
        copies -= _copies(target, run.old.release, run)
    copies = {copy for copy in copies if not run.assignments_to(copy)}
    if copies:
        listed = first_few(sorted(copy.module for copy in copies), 5)
        message = (
            f"{listed} took `{target.name}` by `from`; if that ran first, it keeps the original."
        )
        remedy = "use a `replace` patch, which reaches every importer"
        yield Problem(site.now.target, message, remedy, "warning")


def _assigned_name(site: UseSite) -> str:
    return site.use.reference.steps[-1]


def _copies(target: Target, release: PatchedRelease, run: CheckRun) -> set[Target]:
    """Return the names that modules bind to a target by `from`, directly or through one another."""
    surface = release.surface
    # A package above may pass the name on with a star.
    packages_above = [package.module for package in Target(target.module).enclosing()[1:]]
    suspects = map(surface.module, [*run.importers(release, target), *packages_above])
    by_origin: dict[str, set[Target]] = defaultdict(set)
    for module in filter(None, suspects):
        for name, live in module.scope.names.items():
            for binding in live.bindings:
                if binding.origin.name == target.name:
                    by_origin[binding.origin.module].add(Target(module.name, (name,)))
        if surface.name_in(module, target.name).exists:
            for star in module.scope.stars:
                by_origin[star.binding.origin.module].add(Target(module.name, (target.name,)))

    copies: set[Target] = set()
    origins = [target.module]
    while origins:
        taken = by_origin.pop(origins.pop(), set())
        copies |= taken
        origins += [copy.module for copy in taken]
    return copies


RULE = Rule("partial-monkeypatch", at_use=_at_use)
