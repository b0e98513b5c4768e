"""patchkit's own state in an environment: its manifests, their outcomes, and its start."""

from __future__ import annotations

import functools
from typing import NamedTuple

from patchkit import PatchError, _disabled, engine
from patchkit.doctor import probes
from patchkit.errors import InputError
from patchkit.hook import switched_on
from patchkit.manifests import discovery
from patchkit.surface.model import Surface
from patchkit.surface.world import InstalledWorld

_PROBE = """
import sys
watcher = getattr(sys.modules.get("patchkit"), "_watcher", None)
sitecustomize = getattr(sys.modules.get("sitecustomize"), "__file__", None)
sys.path[:] = filter(None, sys.path)
import json
watched = sorted(watcher.packages) if watcher in sys.meta_path else None
print("\\nANSWER", json.dumps({"watched": watched, "sitecustomize": sitecustomize}))
"""


class FreshStart(NamedTuple):
    """What a new interpreter has done before its program runs."""

    watched: list[str] | None = None  # the packages that patchkit waits for; None if it is not on
    sitecustomize: str | None = None  # the file that it loaded


class Patching:
    """The manifests that are switched on. If one cannot be read, `fault` says why."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self.manifests = discovery.Manifests()
        self.fault: InputError | PatchError | None = None
        try:
            self.manifests = discovery.discover(switched_on.sources())
        except (InputError, PatchError) as error:
            self.fault = error

    @property
    def is_wanted(self) -> bool:
        """Whether there is something to patch, and PATCHKIT_DISABLE does not forbid it."""
        return bool(self.manifests.packages) and not _disabled()

    @functools.cached_property
    def fresh_start(self) -> FreshStart:
        answer = probes.ask(_PROBE, timeout=self._timeout).value
        return FreshStart(**answer) if answer else FreshStart()

    @functools.cached_property
    def outcomes(self) -> list[engine.Outcome]:
        """Those of the patches whose package is installed."""
        world = InstalledWorld()
        patches = [patch for patch in self.manifests.patches if world.tree(patch.target.package)]
        result = engine.run(patches, Surface(world), self.manifests.locks, self.manifests.patches)
        return list(result.outcomes.values())
