"""A damaged installation: metadata that is doubled or empty, and files that are not the ones installed."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from patchkit.doctor.site import CORE, Installed, Site, pip, reinstall
from patchkit.errors import counted, first_few
from patchkit.hook.file_facts import listing, read
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity
from patchkit.releases.store import digest


def diagnose(site: Site) -> Iterator[Finding]:
    names = {each.name for each in site.family}
    seen: dict[tuple[str, Path], Installed] = {}
    for each in site.all:
        severity: Severity = "error" if each.name in CORE else "warning"
        if each.name not in names:
            continue
        twin = seen.setdefault((each.name, each.folder.parent), each)
        if each.version is None:
            message = f"{each.folder.name} is empty or has no version, so asking for {each.name}'s fails."
            yield Finding("empty-metadata", severity, each.name, str(each.folder), 0, message, f"rm -r {each.folder}")
        elif twin is not each and twin.version and twin.version != each.version:
            message = f"{twin.folder.name} and {each.folder.name} lie side by side; which one is read is chance."
            remedy = f"{pip('uninstall -y', each.name)} until none is left, then install it again"
            yield Finding("duplicate-metadata", severity, each.name, str(each.folder), 0, message, remedy)
    for entry in site.path:
        for name in listing(entry):
            if name.rstrip("/") in ("~llm", "~orch"):
                message = f"{name} is what an interrupted pip leaves behind."
                path = os.path.join(entry, name)
                yield Finding("leftover-files", "warning", "", path, 0, message, f"rm -r {path}")
    for distribution in _with_records(site):
        yield from _sources(distribution)


def _with_records(site: Site) -> list[Installed]:
    owners = [each for each in site.all if any(f"{package}/__init__.py" in each.record for package in CORE)]
    return [
        each
        for each in owners
        if sum(other.folder.parent == each.folder.parent and other.name == each.name for other in owners) == 1
    ]


def _sources(distribution: Installed) -> Iterator[Finding]:
    root, record, name = distribution.folder.parent, distribution.record, distribution.name
    missing, changed = [], []
    for path, expected in record.items():
        if path.endswith(".py") and expected.startswith("sha256=") and not path.startswith(".."):
            data = read(str(root / path))
            if data is None:
                missing.append(path)
            elif digest(data) != expected[7:]:
                changed.append(path)
    if missing:
        message = (
            f"RECORD lists {counted(len(missing), 'source file')} that {distribution} lacks: {first_few(missing)}."
        )
        yield Finding("missing-files", "error", name, str(root / missing[0]), 0, message, reinstall(distribution))
    if changed:
        message = (
            f"RECORD has another hash for {counted(len(changed), 'file')} of {distribution}: {first_few(changed)}."
        )
        remedy = f"{reinstall(distribution)}; keep a change that you need as a patch, with patchkit adopt"
        yield Finding("modified-files", "warning", name, str(root / changed[0]), 0, message, remedy)
    for package in (each for each in CORE if f"{each}/__init__.py" in record):
        extra = sorted({str(file.relative_to(root)) for file in (root / package).rglob("*.py")} - record.keys())
        hiding = [path for path in extra if path.removesuffix("/__init__.py") + ".py" in record]
        if extra:
            message = f"{distribution} did not install {first_few(hiding or extra)}, probably left by another version."
            message += " A folder hides the module of its name." * bool(hiding)
            remedy = f"{pip('uninstall -y', name)} && rm -r {root / package}, then install it again. Do not patch this"
            file = str(root / (hiding or extra)[0])
            yield Finding("leftover-files", "error" if hiding else "warning", package, file, 0, message, remedy)


def missing_binaries(site: Site) -> Iterator[Finding]:
    for distribution in _with_records(site):
        root = distribution.folder.parent
        if missing := [
            path for path in distribution.record if ".so" in Path(path).suffixes and not (root / path).exists()
        ]:
            message = f"RECORD lists compiled code that {distribution} lacks: {first_few(missing)}."
            file = str(root / missing[0])
            yield Finding("missing-files", "error", distribution.name, file, 0, message, reinstall(distribution))
