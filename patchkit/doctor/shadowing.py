"""The wrong code is imported: one copy hides another, the metadata is another's, or another interpreter has it."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from patchkit.doctor.site import CORE, Site, pip
from patchkit.hook.file_facts import read
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity
from patchkit.surface import versions
from patchkit.surface.tree import FolderTree


def diagnose(site: Site) -> Iterator[Finding]:
    if site.start.value is None:
        last = (site.start.output.strip().splitlines() or ["it did not end"])[-1]
        remedy = "check sitecustomize.py, and the .pth files in site-packages"
        yield Finding("interpreter-fails", "error", "", sys.executable, 0, f"Python does not start: {last}", remedy)
        return
    for package in CORE:
        usual, here = site.for_scripts[package], site.from_here[package]
        if usual is None and (here is None or not _is_code(here)):
            yield from _not_installed(site, package)
            continue
        if here and (usual is None or os.path.realpath(here) != os.path.realpath(usual)):
            yield _hidden_by_current_folder(site, package, here, usual)
        if usual:
            yield from _on_the_path(site, package, usual)


def _is_code(location: str) -> bool:
    return os.path.isfile(location) or os.path.exists(os.path.join(location, "__init__.py"))


def _named(site: Site, package: str, location: str) -> str:
    version = site.code_version(package, location)
    return f"{location} ({version})" if version else location


def _hidden_by_current_folder(site: Site, package: str, here: str, usual: str | None) -> Finding:
    other = f"the installed {_named(site, package, usual)}" if usual else "nothing"
    message = (
        f"`python -m ...`, and a script in this folder, import {_named(site, package, here)}. A script in any other "
        f"folder, such as `python examples/x.py`, and the `vllm` command import {other}."
    )
    if os.path.isfile(here):
        return Finding("shadowed", "error", package, here, 0, message, f"rename {os.path.basename(here)}")
    record = site.first[package].record if package in site.first else {}
    built = [path for path in record if path.startswith(f"{package}/_C") and path.endswith(".so")]
    if unbuilt := [path for path in built if not os.path.exists(os.path.join(os.path.dirname(here), path))]:
        message += f" The checkout is not built: it has no {unbuilt[0]}."
    if usual:
        message += " The metadata reports the installed version for both."
    remedy = f"to use this checkout, {pip('uninstall -y', package)} && {pip('install -e .')}; else leave this folder"
    return Finding("shadowed", "error", package, here, 0, message, remedy)


def _on_the_path(site: Site, package: str, location: str) -> Iterator[Finding]:
    parent = Path(location).parent
    metadata = site.first.get(package)
    if not _is_code(location):
        message = f"{location} has no __init__.py, so `import {package}` gives an empty package."
        yield Finding(
            "leftover-files", "error", package, location, 0, message, f"delete it, then {pip('install', package)}"
        )
        return
    is_editable = bool(metadata and metadata.editable_source and parent.is_relative_to(metadata.editable_source))
    is_own = metadata is not None and (is_editable or metadata.folder.parent.resolve() == parent.resolve())
    copies = (os.path.join(entry, name) for entry in site.path for name in (package, f"{package}.py"))
    sources = [
        os.path.join(each.editable_source, package)
        for each in site.all
        if each.name == package and each.editable_source
    ]
    hidden = [each for each in (*copies, *sources) if _is_code(each) and not os.path.samefile(each, location)]
    if hidden:
        message = f"{_named(site, package, location)} is imported, and hides {_named(site, package, hidden[0])}."
        deliberate = is_own and hidden[0] not in sources
        remedy = "delete the copy that you do not want, or take its folder off PYTHONPATH"
        yield Finding("shadowed", "warning" if deliberate else "error", package, location, 0, message, remedy)
    if metadata is None:
        owner = next((each for each in site.all if f"{package}/__init__.py" in each.record), None)
        source = f"it was installed as {owner}" if owner else "it is only on the path"
        message = (
            f"{package} can be imported, but no distribution is called {package}: {source}. vLLM asks for that name."
        )
        remedy = f"{pip('install -e CHECKOUT')}, or install a metadata-only distribution called {package}"
        yield Finding("no-metadata", "error" if package == "vllm" else "warning", package, location, 0, message, remedy)
        return
    in_code = versions.in_code(FolderTree(package, location))
    if in_code and metadata.version and in_code.release != metadata.version.release:
        message = f"the code in {location} is {in_code}, but {metadata.folder} says {metadata.version}."
        remedy = f"{pip('uninstall -y', package)} until none is left, then install the release that you want"
        severity: Severity = "warning" if is_editable else "error"
        yield Finding("version-mismatch", severity, package, location, 0, message, remedy)


def _not_installed(site: Site, package: str) -> Iterator[Finding]:
    prefixes = [Path(entry).parent for entry in os.get_exec_path() if entry]
    prefixes += [Path.cwd() / name for name in (".venv", "venv", "env")]
    prefixes += [Path(os.environ[name]) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.environ.get(name)]
    for script in filter(None, map(shutil.which, ("vllm", "pip"))):
        shebang = (read(script) or b"").partition(b"\n")[0]
        prefixes += [Path(os.fsdecode(shebang[2:].strip())).parent.parent] if shebang.startswith(b"#!/") else []
    for prefix in prefixes:
        for found in prefix.glob(f"lib/python3*/*-packages/{package}/__init__.py"):
            python = prefix / "bin" / found.parents[2].name
            message = f"{sys.executable} has no {package}, but another interpreter does, in {found.parent}."
            remedy = f"run your program with {python}, or {sys.executable} -m pip install {package}"
            yield Finding("wrong-interpreter", "error", package, sys.executable, 0, message, remedy)
            return
    message = f"{sys.executable} cannot import {package}."
    action = "install"
    if package in site.first:
        message += f" Only its metadata is left, in {site.first[package].folder}."
        action += " --force-reinstall"
    yield Finding("not-installed", "error", package, sys.executable, 0, message, pip(action, package))
