"""Switching more manifests on, for `patchkit.install()`, `patchkit run` and `patchkit build`.

They go into variables, where `switched_on` finds them in this process and in its children.
"""

import os
import sys

from patchkit import PatchError, _is_running, _watcher, workers
from patchkit.hook import activation, plans, switched_on
from patchkit.hook.switched_on import BOOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_sources_in_use: "list[switched_on.ManifestSource] | None" = None


def add_manifests(manifests: "Sequence[str | os.PathLike[str]]", compat: "Sequence[str]") -> None:
    """Switch on more manifests, here and in children, and catch up with what is imported."""
    global _sources_in_use
    if not _watcher.reaches_children:
        export_boot()
        workers.retire_fork_server()
    export_manifests(os.fspath(manifest) for manifest in manifests)
    export_compat(compat)

    is_given_any = bool(manifests or compat)
    # With nothing given and nothing to catch up with, the manifests can wait for an import.
    sources = switched_on.sources() if is_given_any or _is_any_imported() else _sources_in_use
    has_new_manifests = is_given_any and sources != _sources_in_use
    if has_new_manifests:
        workers.retire_fork_server()
    if "ray" in sys.modules:
        from patchkit.hook.ray import intercepting

        intercepting.catch_up(has_new_manifests=has_new_manifests)
    if sources != _sources_in_use:
        _read_manifests_anew()
        _sources_in_use = sources


def _is_any_imported() -> bool:
    """Whether a watched package has been imported."""
    return not _watcher.packages.isdisjoint(sys.modules)


def _read_manifests_anew() -> None:
    activation.forget_unimported()
    index = plans.find(plans.INDEX)
    if index is None:
        return
    export_watched(index["packages"])
    if index["error"]:
        # The error waits for the import that it concerns, unless that is past or unknown.
        # During start-up even an unknown one waits, or every program would meet it.
        is_unknown = not index["packages"] and not _is_running("site")
        if is_unknown or _is_any_imported():
            raise PatchError(index["error"])
        return
    activation.watch_packages_of(index)
    for package in index["packages"]:
        if package in sys.modules:
            from patchkit.hook.activation import late

            late.catch_up(package)


def export_manifests(references: "Iterable[str]") -> None:
    """Switch manifests on, for this process and its children."""
    if added := [switched_on.absolute(reference) for reference in references]:
        os.environ["PATCHKIT_MANIFESTS"] = ":".join(
            reference if reference.startswith("builtin:") else reference.replace(":", "\\:")
            for reference in dict.fromkeys(switched_on.exported_manifests() + added)
        )


def export_compat(releases: "Iterable[str]") -> None:
    """Switch the catalogue on since these releases, for this process and its children."""
    if added := [release.replace(" ", "") for release in releases]:
        from patchkit.hook import catalogue_start

        exported = os.environ.get("PATCHKIT_COMPAT", "").split()
        for release in added:
            if release not in exported:  # or a parent has warned
                catalogue_start.warn_if_earlier(release)
        os.environ["PATCHKIT_COMPAT"] = " ".join(dict.fromkeys(exported + added))


def export_watched(packages: "Iterable[str]") -> None:
    """Watch packages here, and in children from their very start."""
    if added := set(packages):
        exported = os.environ.get("PATCHKIT_WATCH", "").split()
        os.environ["PATCHKIT_WATCH"] = " ".join(sorted(added.union(exported)))
        _watcher.packages.update(added)


def export_boot() -> None:
    """Start patchkit in child interpreters. They plan with this one, which has the libraries."""
    path = os.environ.get("PYTHONPATH", "")
    if BOOT not in path.split(os.pathsep):
        os.environ["PYTHONPATH"] = BOOT + os.pathsep + path if path else BOOT
    os.environ.setdefault("PATCHKIT_PYTHON", sys.executable)
    _watcher.reaches_children = True
