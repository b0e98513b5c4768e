"""An installed distribution's metadata, read so that no damage to it raises an error."""

from __future__ import annotations

import contextlib
import csv
import functools
import json
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

import importlib_metadata
from packaging.requirements import Requirement
from packaging.version import Version

from patchkit.hook.disk import read
from patchkit.releases.store import recorded
from patchkit.surface import versions

_UNREADABLE = (OSError, ValueError, TypeError)
_LONGEST_ROW = 9998  # `csv` raises on a field that is far longer


@dataclass(frozen=True)
class DistributionFolder:
    """One `.dist-info` or `.egg-info` folder. It prints as its name and version."""

    folder: Path

    def __str__(self) -> str:
        return f"{self.name} {self.version or '(no version)'}"

    @property
    def name(self) -> str:
        """In canonical form."""
        return versions.distribution_of(str(self.folder))

    @property
    def root(self) -> Path:
        """The folder that it is installed in, where the paths of `record` start."""
        return self.folder.parent

    @functools.cached_property
    def _metadata(self) -> importlib_metadata.PackageMetadata | None:
        metadata = None
        with contextlib.suppress(*_UNREADABLE):
            metadata = importlib_metadata.Distribution.at(self.folder).metadata
        return metadata

    @property
    def version(self) -> Version | None:
        return versions.parse(self._metadata.get("Version")) if self._metadata else None

    @functools.cached_property
    def requirements(self) -> list[Requirement]:
        """Those that hold on this machine, with no extra."""
        requirements = []
        for line in self._requirement_lines():
            with contextlib.suppress(ValueError):
                requirement = Requirement(line)
                if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
                    requirements.append(requirement)
        return requirements

    def _requirement_lines(self) -> list[str]:
        if self._metadata:
            with contextlib.suppress(*_UNREADABLE):
                # Not from the metadata alone: an .egg-info may have them only in requires.txt.
                return importlib_metadata.Distribution.at(self.folder).requires or []
        return []

    @functools.cached_property
    def record(self) -> dict[str, str]:
        """Each installed path -> its hash as `sha256=...`, or an empty string."""
        text = (read(str(self.folder / "RECORD")) or b"").decode(errors="replace")
        lines = text.replace("\0", "").splitlines()
        rows = csv.reader(line for line in lines if len(line) <= _LONGEST_ROW)
        return {row[0]: recorded(row[1]) for row in rows if len(row) > 1}

    @property
    def packages(self) -> set[str]:
        """The top-level packages and modules that it installed."""
        record = (read(str(self.folder / "RECORD")) or b"").decode(errors="replace")
        return set(re.findall(r"(?m)^(\w+)(?:/__init__\.py|\.py|\.[\w.-]*so),", record))

    def has_installed(self, package: str) -> bool:
        return f"{package}/__init__.py" in self.record

    def entry_points(self, group: str) -> dict[str, str]:
        with contextlib.suppress(*_UNREADABLE):
            points = importlib_metadata.Distribution.at(self.folder).entry_points
            return {point.name: point.value for point in points.select(group=group)}
        return {}

    @property
    def editable_source(self) -> str | None:
        """The checkout that `pip install -e` was given, if that installed it."""
        with contextlib.suppress(ValueError, AttributeError, KeyError, TypeError):
            origin = json.loads(read(str(self.folder / "direct_url.json")) or b"")
            if origin["dir_info"].get("editable"):
                return str(unquote(urlsplit(origin["url"]).path))
        return None

    def is_checkout_of(self, location: str) -> bool:
        """Whether it is an editable installation, and a package's folder lies in its checkout."""
        source = self.editable_source
        return bool(source and Path(location).parent.is_relative_to(source))

    def describes(self, location: str) -> bool:
        """Whether it is the metadata of the package in a folder, and not of another copy."""
        lies_beside = self.root.resolve() == Path(location).parent.resolve()
        return lies_beside or self.is_checkout_of(location)
