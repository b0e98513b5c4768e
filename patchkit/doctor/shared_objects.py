"""What a compiled library needs and mentions, read from its ELF file. None is ever loaded."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.dynamic import DynamicSection
from elftools.elf.elffile import ELFFile

# A mangled C++ name in the namespace at, c10 or torch.
_TORCH_SYMBOL = re.compile(rb"_Z(?:T[VIS])?NK?(?:2at|3c10|5torch)")
_UNREADABLE = (OSError, ELFError, ValueError, AssertionError, OverflowError, struct.error)
# A row of a 64-bit symbol table: the offset of its name, its binding and type, and its section.
_SYMBOL_ROW = "IBxH16x"
_GLOBAL_BINDING = 1
_SYSTEM_FOLDERS = ["/lib", "/usr/lib", "/lib64", "/usr/lib64"]


@dataclass(frozen=True)
class SharedObject:
    needs: list[str]  # the file names of other libraries
    search_path: list[str]  # where it says itself to look for them
    torch_symbols: frozenset[bytes]  # those that it defines or uses
    undefined: list[str]  # those that it expects another library to define

    def has_nearby(self, library: str) -> bool:
        return any(os.path.exists(os.path.join(folder, library)) for folder in self.search_path)


def read(path: Path, *, with_undefined: bool) -> SharedObject | None:
    """Return None if the file is missing, or is no dynamic library."""
    with contextlib.suppress(*_UNREADABLE), path.open("rb") as file:
        elf = ELFFile(file)
        dynamic, strings, symbols = map(elf.get_section_by_name, (".dynamic", ".dynstr", ".dynsym"))
        if not (isinstance(dynamic, DynamicSection) and strings and symbols):
            return None
        tags = [vars(tag) for tag in dynamic.iter_tags()]
        folders = ":".join(tag.get("runpath") or tag.get("rpath") or "" for tag in tags)
        names = strings.data()
        undefined = []
        if with_undefined and elf.elfclass == 64:
            undefined = _undefined(symbols.data(), names, elf.little_endian)
        return SharedObject(
            needs=[tag["needed"] for tag in tags if "needed" in tag],
            search_path=_expanded(folders, origin=path.parent),
            torch_symbols=frozenset(filter(_TORCH_SYMBOL.match, names.split(b"\0"))),
            undefined=undefined,
        )
    return None


def _expanded(folders: str, origin: Path) -> list[str]:
    return [folder.replace("$ORIGIN", str(origin)) for folder in folders.split(":") if folder]


def _undefined(table: bytes, names: bytes, is_little_endian: bool) -> list[str]:
    """Return torch's symbols that are global and in no section. pyelftools would take seconds."""
    layout = ("<" if is_little_endian else ">") + _SYMBOL_ROW
    return [
        names[offset : names.index(b"\0", offset)].decode()
        for offset, info, section in struct.iter_unpack(layout, table)
        if info >> 4 == _GLOBAL_BINDING and section == 0 and _TORCH_SYMBOL.match(names, offset)
    ]


def available(python_path: list[str], timeout: float) -> set[str]:
    """Return the file names of the libraries that an extension can count on.

    Those are the loader's, and those in site-packages, which torch loads before they are needed.
    """
    loader_path = [*os.environ.get("LD_LIBRARY_PATH", "").split(":"), *_SYSTEM_FOLDERS]
    names = _file_names(python_path, ["nvidia/**/lib*.so*", "*/lib/lib*.so*", "*.libs/*"])
    names |= _file_names(loader_path, ["lib*.so*", "*-linux-gnu/lib*.so*"])
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        command = [shutil.which("ldconfig") or "/sbin/ldconfig", "-p"]
        listed = subprocess.run(command, capture_output=True, text=True, timeout=timeout).stdout
        names.update(re.findall(r"(?m)^\s+(\S+) \(", listed))
    return names


def _file_names(folders: list[str], patterns: list[str]) -> set[str]:
    names: set[str] = set()
    for folder in filter(None, folders):
        for pattern in patterns:
            names.update(file.name for file in Path(folder).glob(pattern))
    return names
