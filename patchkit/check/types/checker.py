"""Running ty on a plugin, in a scratch folder, where no setting or package of the user's counts."""

from __future__ import annotations

import contextlib
import functools
import importlib.metadata
import os
import re
import subprocess
import sys
import tempfile
import urllib.parse
from collections.abc import Iterator, Sequence, Set
from pathlib import Path

import msgspec

from patchkit.plugin.files import Plugin, PluginFile
from patchkit.surface.tree import FolderTree, NamespaceTree, Tree
from patchkit.surface.world import World

_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_SETTINGS = "[analysis]\nrespect-type-ignore-comments = false\n"
_INNERMOST_ARGUMENTS = re.compile(r"(?<!^type)\[[^\[\]]*\]|(?<=\w)\([^()]*\)")
_MOST_SECONDS = 600
_LOW_PRIORITY = 4  # since its result is needed late. With more, a busy machine would starve it
_MOST_NAMED = 300  # files on the command line. With more, all are checked

NO_TYPE_CHECKER = "no-type-checker"  # the code of the finding that says so
MISSING_ATTRIBUTE = re.compile(r"Object of type `(?P<type>[^`]+)` has no attribute `(?P<name>\w+)`")


class Complaint(msgspec.Struct, frozen=True):
    """One of ty's diagnostics. Its columns count characters from 0."""

    rule: str
    message: str
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def identity(self) -> tuple[str, int, int]:
        """What it has in common with the same complaint on another release."""
        return self.rule, self.line, self.column


class CheckerFailed(Exception):
    """ty is missing, or gave no result. The argument says which."""


def without_arguments(written: str) -> str:
    """Return `Box | None` for ty's `Box[int | str] | None`. `type[Box]` stays as it is."""
    while _INNERMOST_ARGUMENTS.search(written):
        written = _INNERMOST_ARGUMENTS.sub("", written)
    return written


def version() -> str:
    """Return ty's version, or "" if it is not installed."""
    try:
        return importlib.metadata.version("ty")
    except importlib.metadata.PackageNotFoundError:
        return ""


class TypeChecker:
    """One run, which goes on in the background from `started` until `complaints` is asked."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, PluginFile] = {}  # the checked ones, by the path of their copy
        self._process: subprocess.Popen[bytes] | None = None
        self._failure = ""

    @classmethod
    @contextlib.contextmanager
    def started(
        cls, plugin: Plugin, files: Sequence[PluginFile], world: World
    ) -> Iterator[TypeChecker]:
        """Check some of a plugin's files against a release."""
        trees = list(filter(None, map(world.tree, plugin.upstream)))
        with contextlib.ExitStack() as stack:
            checker = cls(Path())
            try:
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="patchkit-types-"))
                checker = cls(Path(folder).resolve())
                stack.callback(checker._stop)
                checker._start(plugin, set(files), trees)
            except ImportError:
                checker._failure = "it is not installed"
            except OSError as error:
                checker._failure = f"it cannot be started: {str(error).splitlines()[0]}"
            yield checker

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @functools.cached_property
    def complaints(self) -> dict[PluginFile, list[Complaint]]:
        """Those about the checked files. This waits for the run, and may raise `CheckerFailed`."""
        if self._process is None:
            raise CheckerFailed(self._failure)
        try:
            status = self._process.wait(_MOST_SECONDS)
            report = msgspec.json.decode((self._folder / "report").read_bytes(), type=_SarifLog)
        except subprocess.TimeoutExpired:
            raise CheckerFailed(f"it did not end in {_MOST_SECONDS} seconds") from None
        except msgspec.DecodeError:
            status, report = self._process.returncode or 2, _SarifLog([])
        if status not in (0, 1) or not report.runs:
            errors = (self._folder / "errors").read_text(errors="replace").strip().splitlines()
            raise CheckerFailed(": ".join([f"it ended with status {status}", *errors[-1:]]))

        by_file: dict[PluginFile, list[Complaint]] = {}
        for result in report.runs[0].results:
            for place in (location.physicalLocation for location in result.locations[:1]):
                path = urllib.parse.unquote(place.artifactLocation.uri.removeprefix("file://"))
                if path in self._files and (region := place.region):
                    start = region.startLine, region.startColumn - 1
                    end = region.endLine or region.startLine, region.endColumn - 1
                    complaint = Complaint(result.ruleId, result.message.text, *start, *end)
                    by_file.setdefault(self._files[path], []).append(complaint)
        return by_file

    def _start(self, plugin: Plugin, files: Set[PluginFile], trees: Sequence[Tree]) -> None:
        from ty import find_ty_bin

        command = [find_ty_bin(), "check", "--output-format=sarif", f"--python-version={_PYTHON}"]
        command += ["--python", str(self._environment_with(trees)), "--no-respect-ignore-files"]
        for root in self._copy(plugin, files):
            command += ["--extra-search-path", str(root)]
        (self._folder / "ty.toml").write_text(_SETTINGS)
        command += ["--config-file", "ty.toml", "--project", "."]
        command += list(self._files) if 0 < len(self._files) <= _MOST_NAMED else ["plugin"]
        # One core is left to the rest of `check`, unless that has only an edit to deal with.
        spared = 1 if len(files) == len(plugin.given) else 0
        threads = {"TY_MAX_PARALLELISM": str(max((os.cpu_count() or 1) - spared, 1))}
        with open(self._folder / "report", "wb") as out, open(self._folder / "errors", "wb") as err:
            self._process = subprocess.Popen(
                command,
                cwd=self._folder,
                env=threads,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
            )

        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _LOW_PRIORITY)

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def _environment_with(self, trees: Sequence[Tree]) -> Path:
        """Return what ty takes for a Python installation that has upstream and nothing else."""
        prefix = self._folder / "python"
        packages = prefix / f"lib/python{_PYTHON}/site-packages"
        packages.mkdir(parents=True)
        for tree in trees:
            if folder := _folder_of(tree):
                (packages / tree.package).symlink_to(folder)
                continue
            paths = list(tree.files())
            tree.prefetch(paths)
            for path in paths:
                _write(packages / path, tree.read(path))
        return prefix

    def _copy(self, plugin: Plugin, checked: Set[PluginFile]) -> list[Path]:
        """Copy the files as they were read. Return the folders that they are imported from."""
        roots: dict[Path, Path] = {}
        (self._folder / "plugin").mkdir()
        for file in plugin.files:
            root = roots.setdefault(file.import_root, self._folder / f"plugin/{len(roots)}")
            copy = root / file.import_path
            _write(copy, _as_utf8(file))
            if file in checked:
                self._files[str(copy)] = file
        return list(roots.values())


def complaints_about(file: PluginFile, world: World) -> list[Complaint] | None:
    """Check one file against a release, and wait. Return None if ty fails."""
    with TypeChecker.started(file.plugin, [file], world) as checker:
        try:
            return checker.complaints.get(file, [])
        except CheckerFailed:
            return None


def _folder_of(tree: Tree) -> str | None:
    """Return the one folder that holds all of a tree, if there is such a folder."""
    if not isinstance(tree, FolderTree) or isinstance(tree, NamespaceTree):
        return None
    return os.path.abspath(tree.location) if os.path.isdir(tree.location) else None


def _as_utf8(file: PluginFile) -> bytes:
    """ty reads no other encoding."""
    return file.content if file.content.isascii() else file.text.encode(errors="replace")


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except FileNotFoundError:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


# As much of SARIF, the format of ty's report, as is read.


class _SarifRegion(msgspec.Struct):
    startLine: int
    startColumn: int = 1
    endLine: int = 0
    endColumn: int = 1


class _SarifArtifact(msgspec.Struct):
    uri: str


class _SarifPlace(msgspec.Struct):
    artifactLocation: _SarifArtifact
    region: _SarifRegion | None = None


class _SarifLocation(msgspec.Struct):
    physicalLocation: _SarifPlace


class _SarifMessage(msgspec.Struct):
    text: str


class _SarifResult(msgspec.Struct):
    message: _SarifMessage
    ruleId: str = ""
    locations: list[_SarifLocation] = []


class _SarifRun(msgspec.Struct):
    results: list[_SarifResult] = []


class _SarifLog(msgspec.Struct):
    runs: list[_SarifRun]
