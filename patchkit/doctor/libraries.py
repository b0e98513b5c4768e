"""Compiled extensions that need a shared library, or a symbol of torch's, that is not there. None is loaded."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.dynamic import DynamicSection
from elftools.elf.elffile import ELFFile

from patchkit.doctor.builds import torch_build
from patchkit.doctor.site import Installed, Site
from patchkit.output.findings import Finding

_TORCH_SYMBOL = re.compile(rb"_Z(?:T[VIS])?NK?(?:2at|3c10|5torch)")
_DRIVERS = ("libcuda.so", "libnvidia-ml.so", "ld-linux", "libpython")  # the host or the interpreter brings these


@dataclass(frozen=True)
class Binary:
    needs: list[str]
    search_path: list[str]
    names: frozenset[bytes]  # every dynamic symbol of torch's that it mentions
    undefined: list[str]


def _read(path: Path, symbols: bool) -> Binary | None:
    with contextlib.suppress(OSError, ELFError, ValueError, AssertionError, OverflowError), path.open("rb") as file:
        elf = ELFFile(file)
        dynamic, strings, table = map(elf.get_section_by_name, (".dynamic", ".dynstr", ".dynsym"))
        if isinstance(dynamic, DynamicSection) and strings and table:
            tags = [vars(tag) for tag in dynamic.iter_tags()]
            folders = ":".join(tag.get("runpath") or tag.get("rpath") or "" for tag in tags)
            text, rows = strings.data(), table.data() if symbols and elf.elfclass == 64 else b""
            # By hand, since the library takes seconds over a table of this size: global, and in no section.
            starts = [
                rows[at : at + 4]
                for at in range(0, len(rows), 24)
                if rows[at + 4] >> 4 == 1 and rows[at + 6 : at + 8] == b"\0\0"
            ]
            offsets = [int.from_bytes(each, "little" if elf.little_endian else "big") for each in starts]
            undefined = [text[at : text.index(b"\0", at)].decode() for at in offsets if _TORCH_SYMBOL.match(text, at)]
            return Binary(
                [tag["needed"] for tag in tags if "needed" in tag],
                [each.replace("$ORIGIN", str(path.parent)) for each in folders.split(":") if each],
                frozenset(each for each in text.split(b"\0") if _TORCH_SYMBOL.match(each)),
                undefined,
            )
    return None


def _available(site: Site) -> set[str]:
    """The loader's, and those in site-packages, which torch loads before any extension needs them."""
    files = [
        file
        for entry in site.path
        for glob in ("nvidia/**/lib*.so*", "*/lib/lib*.so*", "*.libs/*")
        for file in Path(entry).glob(glob)
    ]
    folders = [*os.environ.get("LD_LIBRARY_PATH", "").split(":"), "/lib", "/usr/lib", "/lib64", "/usr/lib64"]
    files += [
        file
        for folder in filter(None, folders)
        for glob in ("lib*.so*", "*-linux-gnu/lib*.so*")
        for file in Path(folder).glob(glob)
    ]
    names = {file.name for file in files}
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        ldconfig = shutil.which("ldconfig") or "/sbin/ldconfig"
        listed = subprocess.run([ldconfig, "-p"], capture_output=True, text=True, timeout=site.timeout).stdout
        names.update(re.findall(r"(?m)^\s+(\S+) \(", listed))
    return names


def diagnose(site: Site) -> Iterator[Finding]:
    available = functools.cache(lambda: _available(site))

    @functools.cache
    def exported() -> frozenset[bytes]:
        binaries = (_read(file, False) for file in Path(site.location("torch") or "/absent").glob("lib/lib*.so"))
        return frozenset().union(*(each.names for each in binaries if each))

    for distribution in site.family:
        root, own = distribution.folder.parent, {os.path.basename(path) for path in distribution.record}
        # A package's main extensions lie near its top; deeper ones are often optional.
        paths = [
            path
            for path in distribution.record
            if path.endswith(".so") and (path.count("/") < 2 or "/lib/libtorch_" in path)
        ]
        said = set()
        for path in sorted(paths, key=lambda each: not os.path.basename(each).startswith("_C")):
            binary = _read(root / path, distribution.name != "torch")
            for name in binary.needs if binary else ():
                nearby = binary and any(os.path.exists(os.path.join(each, name)) for each in binary.search_path)
                if not (nearby or name in own or name in said or name.startswith(_DRIVERS) or name in available()):
                    said.add(name)
                    yield _missing(site, distribution, path, name, available())
            if binary and binary.undefined and not said and exported():
                if absent := [each for each in binary.undefined if each.encode() not in exported()]:
                    said.add(absent[0])
                    message = f"{path} needs {absent[0]}, which torch {site.code_version('torch')} does not export."
                    if any(re.search(r"RKSs|ESs", each) for each in absent):
                        message += " It uses the string ABI from before C++11, so the builds probably differ."
                    remedy = f"install the very build of torch that {distribution} was compiled against"
                    yield Finding("undefined-symbol", "error", distribution.name, str(root / path), 0, message, remedy)


def _missing(site: Site, distribution: Installed, path: str, name: str, available: set[str]) -> Finding:
    message = f"{path} needs {name}, which was not found on the loader's path or in site-packages."
    remedy = f"install the library, or a build of {distribution.name} that does not need it"
    kind, toolkit = torch_build(site)
    if others := sorted(each for each in available if each.startswith(name.partition(".so")[0] + ".so.")):
        message += f" There is only {', '.join(others)}."
    if name.startswith(("libcu", "libnv", "libtorch_cuda", "libc10_cuda")) and kind:
        message += f" It is a CUDA build, and torch is a {kind.upper()} {toolkit} build.".replace("  ", " ")
        remedy = f"install or compile {distribution.name} for {kind.upper()} {toolkit}".strip()
    return Finding(
        "missing-library", "error", distribution.name, str(distribution.folder.parent / path), 0, message, remedy
    )
