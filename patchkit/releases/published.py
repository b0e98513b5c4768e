"""The releases on an index that a requirement stands for, as archives and as trees."""

from __future__ import annotations

import functools
from collections.abc import Collection

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from patchkit.errors import InputError, printable
from patchkit.hook import warn
from patchkit.releases import index_settings, sdists, selection, wheels
from patchkit.releases.archives import Archive, LocalArchive
from patchkit.releases.index import IndexProject, Link, offline_miss
from patchkit.releases.remote import RemoteArchive
from patchkit.releases.store import ReleaseStore
from patchkit.surface.tree import Tree


def trees(
    name: str, specifiers: str | None, packages: Collection[str], offline: bool
) -> list[Tree]:
    """Without specifiers, those of the latest release."""
    wanted = _parse_specifiers(name, specifiers)
    project = IndexProject(name, index_settings.load(offline), ReleaseStore())
    all_trees: list[Tree] = []
    for link in _links(project, wanted, name + (specifiers or "@latest")):
        label = f"{project.name}=={link.version}"
        if link.yanked is not None:
            reason = f": {link.yanked}" if link.yanked else ""
            warn(printable(f"{label} was yanked{reason}"))
        read = wheels.trees if link.filename.endswith(".whl") else sdists.trees
        all_trees += read(open_archive(link, project), label, packages, link.version)
    return all_trees


def open_archive(link: Link, project: IndexProject) -> Archive:
    if link.url and (path := index_settings.local_path(link.url)):
        return LocalArchive(path)
    archive = RemoteArchive(link, project)
    if link.url and link.may_be_replaced:
        archive.forget()
    return archive


def _parse_specifiers(name: str, specifiers: str | None) -> SpecifierSet | None:
    try:
        return SpecifierSet(specifiers) if specifiers else None
    except InvalidSpecifier:
        remedy = f"write it as pip takes it, such as {name}==1.2.3 or '{name}>=1.2,<2'"
        raise InputError(f"`{name}{specifiers}` is not a version or a range", remedy) from None


def _links(project: IndexProject, wanted: SpecifierSet | None, requirement: str) -> list[Link]:
    """One file for each wanted release. An exact version that was read before needs no network."""
    offline = project.settings.offline
    prereleases = index_settings.prereleases(project.name)
    choose = functools.partial(selection.choose, wanted=wanted, prereleases=prereleases)
    if selection.pin(wanted) and not offline:
        known = choose(project.links(cached=True, suffice=choose))
        if known and (known[0].url or project.was_read(known[0])):
            return known
    links = project.links(cached=offline, suffice=choose)
    if chosen := choose(links):
        return chosen
    if selection.pin(wanted) and (dropped := choose(project.dropped())):
        filename = dropped[0].filename
        warn(printable(f"the index no longer lists {filename}; using what is cached of it"))
        return dropped
    raise _no_match(project, links, wanted, requirement)


def _no_match(
    project: IndexProject, links: list[Link], wanted: SpecifierSet | None, requirement: str
) -> InputError:
    if not links and project.settings.offline:
        return offline_miss(requirement)
    if not links:
        cause = f"the index has no project `{project.name}`"
        return InputError(cause, "check the name, and pip's index settings")
    cause = f"no release matches `{requirement}`"
    if project.settings.offline:
        cause += " in the cached list, and patchkit is offline"
    if nearest := selection.nearest(links, wanted):
        cause += f"; the nearest are {', '.join(map(str, nearest))}"
    if selection.choose(links, wanted, index_settings.Prereleases.ALWAYS):
        remedy = (
            "only pre-releases match: name one exactly, "
            "or allow them in UV_PRERELEASE or pip's `only-final`"
        )
        return InputError(cause, remedy)
    return InputError(cause, "name one exactly; ranges and @latest leave out yanked releases")
