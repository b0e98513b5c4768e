"""The environment under examination: its search path, its distributions, its devices, and children that probe it."""

from __future__ import annotations

import contextlib
import csv
import functools
import json
import os
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import importlib_metadata
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.hook.file_facts import metadata_folders, read
from patchkit.releases.store import recorded
from patchkit.surface import versions
from patchkit.surface.tree import FolderTree

CORE = ("vllm", "torch")
_PCI_VENDORS = {"0x1da3": "hpu", "0x8086": "xpu"}
_WHERE = """
import sys
uses_current_folder = sys.path[:1] == [""]  # not under PYTHONSAFEPATH
sys.path[:] = sys.path[uses_current_folder:]
import importlib.util, json, os
def find(name):
    spec = importlib.util.find_spec(name)
    if spec and spec.origin:
        return os.path.abspath(os.path.dirname(spec.origin) if spec.submodule_search_locations else spec.origin)
    return spec and next(iter(spec.submodule_search_locations), None)
answer = {"path": [os.path.abspath(each) for each in sys.path], "script": {name: find(name) for name in sys.argv[1:]}}
sys.path[:0] = [os.getcwd()] * uses_current_folder
print("\\nANSWER", json.dumps({**answer, "module": {name: find(name) for name in sys.argv[1:]}}))
"""


@dataclass(frozen=True)
class Installed:
    """One distribution's metadata folder, whatever state it is in."""

    folder: Path

    @property
    def name(self) -> str:
        return versions.distribution_of(str(self.folder))

    @functools.cached_property
    def metadata(self) -> Any:
        with contextlib.suppress(OSError, ValueError, TypeError):
            return importlib_metadata.Distribution.at(self.folder).metadata
        return None

    @property
    def version(self) -> Version | None:
        return versions.parse(self.metadata.get("Version")) if self.metadata else None

    @functools.cached_property
    def requirements(self) -> list[Requirement]:
        found, lines = [], None
        with contextlib.suppress(OSError, ValueError, TypeError):
            # An .egg-info may have them in requires.txt alone.
            lines = importlib_metadata.Distribution.at(self.folder).requires if self.metadata else None
        for line in lines or ():
            with contextlib.suppress(InvalidRequirement, ValueError):
                requirement = Requirement(line)
                if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
                    found.append(requirement)
        return found

    @functools.cached_property
    def record(self) -> dict[str, str]:
        """Path -> its hash, as `sha256=...`, or nothing."""
        lines = (read(str(self.folder / "RECORD")) or b"").decode(errors="replace").replace("\0", "").splitlines()
        rows = csv.reader(each for each in lines if len(each) < 9999)
        return {row[0]: recorded(row[1]) for row in rows if len(row) > 1}

    def entry_points(self, group: str) -> dict[str, str]:
        with contextlib.suppress(OSError, ValueError, TypeError):
            points = importlib_metadata.Distribution.at(self.folder).entry_points
            return {each.name: each.value for each in points.select(group=group)}
        return {}

    @property
    def editable_source(self) -> str | None:
        with contextlib.suppress(ValueError, AttributeError, KeyError, TypeError):
            origin = json.loads(read(str(self.folder / "direct_url.json")) or b"")
            return unquote(urlsplit(origin["url"]).path) if origin["dir_info"].get("editable") else None
        return None

    def __str__(self) -> str:
        return f"{self.name} {self.version or '(no version)'}"


@dataclass(frozen=True)
class Answer:
    value: Any  # what the child printed after ANSWER, or None
    output: str
    status: int | None  # None if it ran out of time


class Site:
    def __init__(self, root: str, timeout: float) -> None:
        self.root, self.timeout = Path(root), timeout
        self.start = self.ask(_WHERE, *CORE, PATCHKIT_DISABLE="1")
        where = self.start.value or {"path": sys.path[1:], "script": {}, "module": {}}
        self.path: list[str] = list(dict.fromkeys(where["path"]))
        # A script's own folder comes first on the path, and with `-m` the current one.
        self.for_scripts: dict[str, str | None] = where["script"]
        self.from_here: dict[str, str | None] = where["module"]
        folders = {os.path.realpath(entry): entry for entry in reversed(self.path)}
        entries = [entry for entry in self.path if entry in folders.values()]
        self.all = [Installed(Path(entry, name)) for entry in entries for name in metadata_folders(entry)]
        self.first = {each.name: each for each in reversed(self.all)}

    def ask(self, code: str, *arguments: str, **variables: str) -> Answer:
        """Run code in a fresh interpreter that can hang or crash, and whose caches go to a folder of its own."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, tempfile.TemporaryFile() as output:
            caches = ("TMPDIR", "XDG_CACHE_HOME", "PATCHKIT_CACHE_DIR", "VLLM_CACHE_ROOT", "VLLM_CONFIG_ROOT")
            caches += ("TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR")  # type: ignore[assignment]
            quiet = ("PYTHONDONTWRITEBYTECODE", "VLLM_NO_USAGE_STATS", "DO_NOT_TRACK", "HF_HUB_OFFLINE")
            env = os.environ | dict.fromkeys(caches, scratch) | dict.fromkeys(quiet, "1") | variables
            command = [sys.executable, "-c", code, *arguments]
            child = subprocess.Popen(
                command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
            )
            status = None
            try:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    status = child.wait(self.timeout)
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()
            output.seek(max(0, output.seek(0, os.SEEK_END) - (1 << 20)))
            text = output.read().decode(errors="replace")
        before, mark, answer = text.rpartition("\nANSWER ")
        with contextlib.suppress(ValueError):
            if mark:
                return Answer(json.loads(answer.partition("\n")[0]), before, status)
        return Answer(None, text, status)

    def location(self, package: str) -> str | None:
        """Of the copy that is installed or, if there is none, of the one in the current folder."""
        return self.for_scripts.get(package) or self.from_here.get(package)

    def code_version(self, package: str, location: str | None = None) -> Version | None:
        location = location or self.location(package)
        with contextlib.suppress(OSError):
            return FolderTree(package, location).version if location and os.path.exists(location) else None
        return None

    def requirement(self, by: str, of: str) -> Requirement | None:
        wanted = self.first[by].requirements if by in self.first else ()
        return next((each for each in wanted if canonicalize_name(each.name) == of), None)

    @functools.cached_property
    def family(self) -> list[Installed]:
        """vLLM, torch, and what is built on them."""
        return [
            each
            for each in self.first.values()
            if each.name.startswith(CORE) or any(canonicalize_name(r.name) in CORE for r in each.requirements)
        ]

    @functools.cached_property
    def devices(self) -> dict[str, str]:
        """Kind of accelerator -> the file that shows it."""
        patterns = {
            "cuda": ["dev/nvidiactl", "dev/nvidia[0-9]*", "dev/dxg"],
            "rocm": ["dev/kfd"],
            "hpu": ["dev/hl[0-9]*", "dev/accel/accel_controlD*", "sys/class/habanalabs/*"],
            "npu": ["dev/davinci[0-9]*"],
        }
        found = {kind: path for kind, globs in patterns.items() for glob in globs for path in self.root.glob(glob)}
        for device in self.root.glob("dev/accel/accel[0-9]*"):
            vendor = read(str(self.root / "sys/class/accel" / device.name / "device/vendor"))
            if vendor is None or _PCI_VENDORS.get(vendor.decode(errors="replace").strip()) == "hpu":
                found["hpu"] = device
        for file in self.root.glob("sys/class/drm/renderD*/device/vendor"):
            if _PCI_VENDORS.get((read(str(file)) or b"").decode(errors="replace").strip()) == "xpu":
                found["xpu"] = file
        return {kind: "/" + str(path.relative_to(self.root)) for kind, path in found.items()}


def pip(*words: str) -> str:
    return " ".join(["python -m pip", *words])


def reinstall(distribution: Installed) -> str:
    pin = f"{distribution.name}=={distribution.version}" if distribution.version else distribution.name
    return pip("install --force-reinstall --no-deps", pin)
