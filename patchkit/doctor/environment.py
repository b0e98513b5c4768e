"""The environment under examination: all the facts that rules ask for, each found only once."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.doctor import builds, devices, import_trial, probes
from patchkit.doctor.distributions import DistributionFolder
from patchkit.doctor.import_trial import ImportTrial, VllmPlugin
from patchkit.doctor.patching import Patching
from patchkit.hook.disk import metadata_folders
from patchkit.manifests import compat
from patchkit.surface.tree import FolderTree

CORE = ("vllm", "torch")  # these must be there, and are compiled for each other
# Those whose copies and files are examined: any that has a catalogue.
EXAMINED = tuple(dict.fromkeys([*CORE, *compat.packages()]))

# Finds each package twice, without importing it: without the current folder, and with it.
_PROBE = """
import sys
uses_current_folder = sys.path[:1] == [""]  # not under PYTHONSAFEPATH
if uses_current_folder:
    del sys.path[0]
import importlib.util, json, os
def find(name):
    spec = importlib.util.find_spec(name)
    if spec and spec.origin:
        is_package = spec.submodule_search_locations
        return os.path.abspath(os.path.dirname(spec.origin) if is_package else spec.origin)
    return spec and next(iter(spec.submodule_search_locations), None)
path = [os.path.abspath(entry) for entry in sys.path]
usual = {name: find(name) for name in sys.argv[1:]}
if uses_current_folder:
    sys.path.insert(0, os.getcwd())
locations = {name: [usual[name], find(name)] for name in usual}
print("\\nANSWER", json.dumps({"path": path, "locations": locations}))
"""


class ImportLocations(NamedTuple):
    """The file or folder that importing a package gives, if any."""

    usual: str | None = None  # to a script in another folder, such as the `vllm` command
    from_here: str | None = None  # to `python -m` here, which looks in the current folder first

    @property
    def is_importable(self) -> bool:
        return self.usual is not None or (self.from_here is not None and is_code(self.from_here))


def is_code(location: str) -> bool:
    """Whether a location is a module or a package, and not a mere folder of that name."""
    return os.path.isfile(location) or os.path.exists(os.path.join(location, "__init__.py"))


class Environment:
    """What a fresh interpreter would see, if it were started here and now."""

    def __init__(self, device_root: str, timeout: float) -> None:
        self.device_root = Path(device_root)
        self.timeout = timeout  # for each child, in seconds
        self.bare_start = probes.ask(_PROBE, *EXAMINED, timeout=timeout, PATCHKIT_DISABLE="1")
        seen = self.bare_start.value or {"path": sys.path[1:], "locations": {}}
        self.path: list[str] = list(dict.fromkeys(seen["path"]))
        # Of each examined package; of none if the interpreter does not start.
        self.locations = {name: ImportLocations(*pair) for name, pair in seen["locations"].items()}

    # The code that is imported

    def usual_location(self, package: str) -> str | None:
        return self.locations.get(package, ImportLocations()).usual

    def location(self, package: str) -> str | None:
        """Return the copy that is installed or, if there is none, the one in the current folder."""
        usual, from_here = self.locations.get(package, ImportLocations())
        return usual or from_here

    def code_version(self, package: str, location: str | None = None) -> Version | None:
        """Return the version of an examined package's code, whatever the first metadata may say."""
        location = location or self.location(package)
        if location and os.path.exists(location):
            with contextlib.suppress(OSError):
                return FolderTree(package, location).version
        return None

    # The metadata

    @functools.cached_property
    def distributions(self) -> list[DistributionFolder]:
        """Every one on the path, in order, though several may have the same name."""
        entries: dict[str, str] = {}  # a folder may be on the path twice, through a link
        for entry in self.path:
            entries.setdefault(os.path.realpath(entry), entry)
        return [
            DistributionFolder(Path(entry, name))
            for entry in entries.values()
            for name in metadata_folders(entry)
        ]

    @functools.cached_property
    def installed(self) -> dict[str, DistributionFolder]:
        """Name -> the first distribution of that name, which is the one that Python reads."""
        return {distribution.name: distribution for distribution in reversed(self.distributions)}

    @functools.cached_property
    def family(self) -> list[DistributionFolder]:
        """vLLM, torch, and what is built on them."""
        return list(filter(_is_in_family, self.installed.values()))

    @functools.cached_property
    def required(self) -> list[DistributionFolder]:
        """The examined packages, and all that they require, directly or not."""
        names = [name for name in EXAMINED if name in self.installed]
        for name in names:  # it grows
            for requirement in self.installed[name].requirements:
                needed = canonicalize_name(requirement.name)
                if needed in self.installed and needed not in names:
                    names.append(needed)
        return [self.installed[name] for name in names]

    @functools.cached_property
    def core_owners(self) -> list[DistributionFolder]:
        """Those that installed an examined package, unless a twin leaves RECORD in doubt."""
        owners = [owner for owner in self.distributions if any(map(owner.has_installed, EXAMINED))]
        counts = Counter((owner.root, owner.name) for owner in owners)
        return [owner for owner in owners if counts[owner.root, owner.name] == 1]

    # The builds and the hardware

    @functools.cached_property
    def torch_build(self) -> builds.TorchBuild:
        return builds.of_torch(self.location("torch"), self.code_version("torch"))

    @functools.cached_property
    def vllm_build(self) -> str | None:
        return builds.of_vllm(self.installed["vllm"]) if "vllm" in self.installed else None

    @functools.cached_property
    def devices(self) -> dict[str, str]:
        """Kind of accelerator -> a file that shows it."""
        return devices.find(self.device_root)

    # What happens at a start

    @functools.cached_property
    def plugins(self) -> list[VllmPlugin]:
        distributions = self.installed.values()
        return [plugin for owner in distributions for plugin in import_trial.plugins_of(owner)]

    @functools.cached_property
    def trial(self) -> ImportTrial:
        if not self.usual_location("vllm"):
            return ImportTrial()
        return import_trial.run(self.plugins, self.timeout)

    @functools.cached_property
    def patching(self) -> Patching:
        return Patching(self.timeout)


def _is_in_family(distribution: DistributionFolder) -> bool:
    required = (canonicalize_name(requirement.name) for requirement in distribution.requirements)
    return distribution.name.startswith(CORE) or any(name in CORE for name in required)
