"""What `patchkit.install()` does beyond putting the watcher in place."""

import os
import sys

from patchkit import PatchError, _is_running, _watcher, workers
from patchkit.hook import activation, plans, switched_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_sources_in_use: "list[switched_on.ManifestSource] | None" = None


def add_manifests(manifests: "Sequence[str | os.PathLike[str]]", compat: "Sequence[str]") -> None:
    """Switch on more manifests, here and in children, and catch up with what is imported."""
    global _sources_in_use
    if not _watcher.reaches_children:
        switched_on.export_boot()
        workers.retire_fork_server()
    switched_on.export_manifests(map(os.fspath, manifests))
    switched_on.export_compat(compat)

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
    switched_on.export_watched(index["packages"])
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
