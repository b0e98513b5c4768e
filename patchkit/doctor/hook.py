"""patchkit itself: whether a fresh interpreter is hooked, whether the patches fit, and whether the cache serves."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Iterator

from patchkit import PatchError, _disabled, engine
from patchkit.doctor.site import Site
from patchkit.errors import InputError
from patchkit.hook import cache, switched_on
from patchkit.hook.file_facts import read
from patchkit.manifests import discovery
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity
from patchkit.surface.model import Surface
from patchkit.surface.world import Installed

_STARTED = """
import sys
watcher = getattr(sys.modules.get("patchkit"), "_watcher", None)
loaded = getattr(sys.modules.get("sitecustomize"), "__file__", None)
sys.path[:] = filter(None, sys.path)
import json
watching = sorted(watcher.packages) if watcher in sys.meta_path else None
print("\\nANSWER", json.dumps({"watching": watching, "loaded": loaded}))
"""


def diagnose(site: Site) -> Iterator[Finding]:
    try:
        manifests = discovery.discover(switched_on.sources())
    except InputError as error:
        yield Finding("bad-manifest", "error", "", error.file, error.line, error.cause, error.remedy)
        return
    except PatchError as error:
        message, _, remedy = str(error).partition("\n  next: ")
        yield Finding("bad-manifest", "error", "", "", 0, message, remedy)
        return
    started = site.ask(_STARTED).value or {"watching": None, "loaded": None}
    for file in (os.path.join(entry, "sitecustomize.py") for entry in site.path):
        is_hidden = started["loaded"] and os.path.exists(file) and not os.path.samefile(file, started["loaded"])
        if is_hidden and b"patchkit" in (read(file) or b"") and not file.startswith(switched_on.BOOT):
            if b"_patchkit_chain" not in (read(started["loaded"]) or b""):
                message = f"only one sitecustomize loads, and {started['loaded']} hides this one."
                remedy = "patchkit enable FILE, which needs no sitecustomize"
                yield Finding("hidden-sitecustomize", "error", "", file, 0, message, remedy)
    if not manifests.packages:
        return
    if _disabled():
        message = "PATCHKIT_DISABLE is set, so no patch is applied."
        yield Finding("not-hooked", "warning", "", "", 0, message, "unset PATCHKIT_DISABLE")
        return
    outcomes = _outcomes(manifests)
    if started["watching"] is None:
        # A plugin's manifest may have nothing to do here, in which case nothing is lost.
        needed = manifests.compat or any(each.fits for each in outcomes)
        message = "there are manifests, but patchkit does not start in a fresh interpreter."
        yield Finding("not-hooked", "error" if needed else "warning", "", "", 0, message, "patchkit enable")
    unwatched = manifests.packages.difference(started["watching"] or manifests.packages)
    for package in sorted(unwatched & sys.stdlib_module_names):
        message = f"{package} is patched only once a module from outside the standard library has been imported."
        yield Finding("not-hooked", "warning", package, "", 0, message, "patchkit enable")
    for outcome in outcomes:
        patch = outcome.patch
        if outcome.state not in ("applies", "inactive"):
            stops = outcome.state in ("broken", "conflict") and patch.entry.required
            severity: Severity = "error" if stops else "info" if outcome.state == "obsolete" else "warning"
            message = f"{patch.id} is {outcome.state}: {outcome.message}"
            yield Finding("stale-patch", severity, str(patch.target), patch.file, patch.line, message, outcome.remedy)
    faults = {folder: cache.distrust(folder) or _unwritable(folder) for folder in cache.folders()}
    if fault := faults[folder := cache.user_folder()]:
        is_fatal = all(faults.values()) and not os.path.isdir(cache.IN_ENVIRONMENT)
        remedy = f"chmod go-w {shlex.quote(folder)}, or set PATCHKIT_CACHE_DIR to a private, writable folder"
        yield Finding("unusable-cache", "error" if is_fatal else "warning", "", folder, 0, f"{fault}.", remedy)


def _outcomes(manifests: discovery.Manifests) -> list[engine.Outcome]:
    world = Installed()
    patches = [patch for patch in manifests.patches if world.tree(patch.target.package)]
    return list(engine.run(patches, Surface(world), manifests.locks).outcomes.values())


def _unwritable(folder: str) -> str | None:
    while not os.path.exists(folder):
        folder = os.path.dirname(folder)
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
        return f"{folder} cannot be written"
    return None if os.statvfs(folder).f_bavail else f"the disk of {folder} is full"
