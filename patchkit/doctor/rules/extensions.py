"""A compiled extension needs a shared library, or a symbol of torch's, that is not there."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from patchkit.doctor import shared_objects
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.distributions import DistributionFolder
from patchkit.doctor.environment import Environment
from patchkit.doctor.shared_objects import SharedObject
from patchkit.output.findings import Finding

MISSING_LIBRARY = DoctorCode("missing-library")
UNDEFINED_SYMBOL = DoctorCode("undefined-symbol")

# The starts of libraries' names.
_FROM_THE_HOST = ("libcuda.so", "libnvidia-ml.so", "ld-linux", "libpython")
_OF_CUDA = ("libcu", "libnv", "libtorch_cuda", "libc10_cuda")
_OLD_STRING_ABI = re.compile("RKSs|ESs")


def examine(environment: Environment) -> Iterator[Finding]:
    linker = _Linker(environment)
    for distribution in environment.family:
        yield from linker.examine(distribution)


class _Linker:
    """Resolves what extensions need as the dynamic linker would, but loads nothing."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment

    @functools.cached_property
    def libraries(self) -> set[str]:
        return shared_objects.available(self.environment.path, self.environment.timeout)

    @functools.cached_property
    def torch_symbols(self) -> set[bytes]:
        symbols: set[bytes] = set()
        torch = self.environment.location("torch")
        for file in Path(torch).glob("lib/lib*.so") if torch else ():
            if library := shared_objects.read(file, with_undefined=False):
                symbols |= library.torch_symbols
        return symbols

    def examine(self, distribution: DistributionFolder) -> Iterator[Finding]:
        """Yield each missing library once. Undefined symbols count only as the first fault."""
        own_files = {os.path.basename(path) for path in distribution.record}
        reported: set[str] = set()
        for path in _main_extensions(distribution):
            is_torch = distribution.name == "torch"
            extension = shared_objects.read(distribution.root / path, with_undefined=not is_torch)
            if extension is None:
                continue
            for library in extension.needs:
                if library in own_files or library in reported or self._finds(extension, library):
                    continue
                reported.add(library)
                yield self._missing_library(distribution, path, library)
            if not reported and (symbols := self._not_in_torch(extension)):
                reported.add(symbols[0])
                yield self._undefined_symbol(distribution, path, symbols)

    def _finds(self, extension: SharedObject, library: str) -> bool:
        return (
            library.startswith(_FROM_THE_HOST)
            or extension.has_nearby(library)
            or library in self.libraries
        )

    def _not_in_torch(self, extension: SharedObject) -> list[str]:
        if not extension.undefined or not self.torch_symbols:
            return []  # where torch's libraries cannot be read, nothing is known
        return [name for name in extension.undefined if name.encode() not in self.torch_symbols]

    def _missing_library(
        self, distribution: DistributionFolder, path: str, library: str
    ) -> Finding:
        name = distribution.name
        places = "on the loader's path or in site-packages"
        message = f"{path} needs {library}, which was not found {places}."
        remedy = f"install the library, or a build of {name} that does not need it"
        any_version = library.partition(".so")[0] + ".so."
        if others := sorted(other for other in self.libraries if other.startswith(any_version)):
            message += f" There is only {', '.join(others)}."
        kind, toolkit = self.environment.torch_build
        if kind and library.startswith(_OF_CUDA):
            build = f"{kind.upper()} {toolkit}".strip()
            message += f" It is a CUDA build, and torch is a {build} build."
            remedy = f"install or compile {name} for {build}"
        file = distribution.root / path
        return MISSING_LIBRARY.finding("error", message, remedy, target=name, file=file)

    def _undefined_symbol(
        self, distribution: DistributionFolder, path: str, symbols: list[str]
    ) -> Finding:
        version = self.environment.code_version("torch")
        message = f"{path} needs {symbols[0]}, which torch {version} does not export."
        if any(map(_OLD_STRING_ABI.search, symbols)):
            message += " It uses the string ABI from before C++11, so the builds probably differ."
        remedy = f"install the very build of torch that {distribution} was compiled against"
        file = distribution.root / path
        return UNDEFINED_SYMBOL.finding(
            "error", message, remedy, target=distribution.name, file=file
        )


def _main_extensions(distribution: DistributionFolder) -> list[str]:
    """Return the paths of those near the package's top, `_C` first. Deeper ones may be optional."""
    paths = [
        path
        for path in distribution.record
        if path.endswith(".so") and (path.count("/") < 2 or "/lib/libtorch_" in path)
    ]
    return sorted(paths, key=lambda path: not os.path.basename(path).startswith("_C"))
