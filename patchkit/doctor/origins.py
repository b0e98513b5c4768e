"""What is known of the environment that wrote a log.

The log may state versions. If this machine has the files that it quotes, line for line, it was
written here: then the metadata beside those files counts too, and so does the user's program.
"""

from __future__ import annotations

import functools
import os
import re
from pathlib import Path

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.doctor.distributions import DistributionFolder
from patchkit.doctor.frames import LoggedFrame, top_of
from patchkit.doctor.logs import LoggedError
from patchkit.hook.disk import metadata_folders
from patchkit.surface import versions

_MOST_FRAMES = 400
_VLLM_VERSION = re.compile(
    r"(?:vLLM (?:API )?server version |LLM engine \(v|█ +version )(\d[\w.+]{2,60})"
)
_PATH_IN_MESSAGE = re.compile(r"\((/[^()]+\.py)\)")


class LogOrigin:
    def __init__(
        self,
        log: str,
        errors: list[LoggedError],
        installed: dict[str, DistributionFolder] | None = None,
    ) -> None:
        self.log = log
        self._errors = errors
        if installed is not None:  # the log is from the environment under examination
            self.installed = installed

    @functools.cached_property
    def frames_here(self) -> list[LoggedFrame]:
        """The frames that quote a file, if this machine has every one. Otherwise none."""
        frames = dict.fromkeys(frame for error in self._errors for frame in error.frames)
        quoting = [frame for frame in frames if frame.source and frame.file.endswith(".py")]
        # transformers copies a model's code anew, and a temporary one is soon gone.
        lasting = [frame for frame in quoting if not frame.is_remote_code][-_MOST_FRAMES:]
        return lasting if all(frame.is_here for frame in lasting) else []

    @functools.cached_property
    def installed(self) -> dict[str, DistributionFolder]:
        """Name -> distribution, of those that lie beside the packages in the log."""
        if not self.frames_here:
            return {}
        files = [frame.file for frame in self.frames_here if frame.package]
        for error in self._errors:
            files += filter(os.path.isfile, _PATH_IN_MESSAGE.findall(error.message))
        roots = dict.fromkeys(top_of(file).parent for file in files)
        installed: dict[str, DistributionFolder] = {}
        for root in sorted(roots, key=_is_site):  # PYTHONPATH comes first
            for name in metadata_folders(str(root)):
                distribution = DistributionFolder(root / name)
                installed.setdefault(distribution.name, distribution)
        return installed

    def distribution_of(self, package: str) -> DistributionFolder | None:
        """Return the one that provides a top-level package, whatever it is called."""
        return self.installed.get(canonicalize_name(package)) or self._providers.get(package)

    @functools.cached_property
    def _providers(self) -> dict[str, DistributionFolder]:
        return {
            package: distribution
            for distribution in self.installed.values()
            for package in distribution.packages
        }

    def version(self, package: str) -> Version | None:
        """Return the release of a package that ran, if that is known. A nightly has none."""
        distribution = self.distribution_of(package)
        version = distribution.version if distribution else None
        if package == "vllm":
            version = self._stated_vllm_version or version
        return Version(version.base_version) if version and not version.is_prerelease else None

    @functools.cached_property
    def _stated_vllm_version(self) -> Version | None:
        stated = set(_VLLM_VERSION.findall(self.log))
        return versions.parse(stated.pop()) if len(stated) == 1 else None

    def named(self, package: str) -> str:
        """Return a package's name, with its version if that is known."""
        version = self.version(package)
        return f"{package} {version}" if version else f"the installed {package}"


def _is_site(root: Path) -> bool:
    return root.name.endswith("-packages")
