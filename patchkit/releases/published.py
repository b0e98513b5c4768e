"""The trees of releases on an index."""

from __future__ import annotations

import functools
from collections.abc import Collection

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from patchkit.errors import InputError, printable
from patchkit.hook import cache
from patchkit.releases import index_settings, sdists, selection, wheels
from patchkit.releases.archives import Archive, LocalArchive
from patchkit.releases.index import Link, Project, offline_miss
from patchkit.releases.remote import RemoteArchive
from patchkit.releases.store import Store
from patchkit.surface.tree import Tree


def trees(name: str, specifiers: str | None, packages: Collection[str], offline: bool) -> list[Tree]:
    """Without specifiers, the latest release."""
    try:
        wanted = SpecifierSet(specifiers) if specifiers else None
    except InvalidSpecifier:
        remedy = f"write it as pip takes it, such as {name}==1.2.3 or '{name}>=1.2,<2'"
        raise InputError(f"`{name}{specifiers}` is not a version or a range", remedy) from None
    project = Project(name, index_settings.load(offline), Store())
    found: list[Tree] = []
    for link in _links(project, wanted, name + (specifiers or "@latest")):
        label = f"{project.name}=={link.version}"
        if link.yanked is not None:
            cache.warn(printable(f"{label} was yanked" + (f": {link.yanked}" if link.yanked else "")))
        path = index_settings.local_path(link.url) if link.url else None
        archive: Archive = LocalArchive(path) if path else RemoteArchive(link, project)
        if isinstance(archive, RemoteArchive) and link.url and link.may_be_replaced:
            archive.forget()
        found += (wheels if link.filename.endswith(".whl") else sdists).trees(archive, label, packages, link.version)
    return found


def _links(project: Project, wanted: SpecifierSet | None, text: str) -> list[Link]:
    offline = project.settings.offline
    choose = functools.partial(selection.choose, wanted=wanted, prereleases=index_settings.prereleases(project.name))
    if selection.pin(wanted) and not offline:
        known = choose(project.links(cached=True, suffice=choose))
        if known and (known[0].url or project.was_read(known[0])):
            return known
    links = project.links(cached=offline, suffice=choose)
    if chosen := choose(links):
        return chosen
    if selection.pin(wanted) and (dropped := choose(project.dropped())):
        cache.warn(printable(f"the index no longer lists {dropped[0].filename}; using what is cached of it"))
        return dropped
    if not links and offline:
        raise offline_miss(text)
    if not links:
        raise InputError(f"the index has no project `{project.name}`", "check the name, and pip's index settings")
    cause = f"no release matches `{text}`"
    if offline:
        cause += " in the cached list, and patchkit is offline"
    if near := selection.nearest(links, wanted):
        cause += f"; the nearest are {', '.join(map(str, near))}"
    remedy = "name one exactly; ranges and @latest leave out yanked releases"
    if selection.choose(links, wanted, index_settings.Prereleases.ALWAYS):
        remedy = "only pre-releases match: name one exactly, or allow them in UV_PRERELEASE or pip's `only-final`"
    raise InputError(cause, remedy)
