"""Write which releases have each name: python -m tools.lifetimes [PACKAGE ...]

`patchkit/doctor/lifetimes.py` reads the files, and describes their form. Sources are outlined and
never run, so a name that a module makes at run time is not seen.
"""

import argparse
import ast
import functools
import itertools
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from patchkit.catalogue.names import holders
from patchkit.doctor import lifetimes
from patchkit.doctor.missing_names import is_distinctive
from patchkit.infer import outline
from patchkit.infer.outline import Excerpt
from patchkit.releases import index_settings, published, selection, zips
from patchkit.releases.index import IndexProject, Link
from patchkit.releases.store import ReleaseStore
from patchkit.surface.collector import collector_paused
from patchkit.surface.module_names import is_module_file, module_name, package_of
from tools.catalogue import WITH_PATCH_RELEASES
from tools.transformers_scope import MODELS

RELEASES = {
    "vllm": ">=0.2",
    "torch": ">=1.7",
    "transformers": ">=3.0",
    "huggingface_hub": ">=0.10",
    "peft": ">=0.1",
    "accelerate": ">=0.15",
    "torchvision": ">=0.8",
    "trl": ">=0.7",
}
# Other projects' code, upstream's tests, placeholders, and inputs of a code generator.
_LEFT_OUT = re.compile(
    r"/(third_party|vllm_flash_attn|_vendor|tests?|testing/_internal)/"
    r"|/(dummy|modular|convert)_\w+\.py"
)
# Few programs reach into these, and they hold most names. Only their modules are recorded.
_INSIDES = re.compile(
    rf"transformers\.models\.(?!(?:{'|'.join(MODELS)})\b)"
    r"|vllm\.(model_executor\.)?models\.(?!(interfaces\w*|llama|qwen2\w*|registry|utils)$)"
    r"|vllm\.model_executor\.kernels\."
    r"|torch\.(_inductor|_native|_dynamo\.variables|_export|_numpy|ao|onnx\.(_internal|symbolic_\w+))\."
)
# A stub of compiled code -> the module that shows its names.
_STUBS = {
    "torch/_C/__init__.pyi": "torch",
    "torch/_C/_VariableFunctions.pyi": "torch",
}
_ALL = re.compile(r"\n__all__(?:: [^=\n]+)? = [\[(]([^\])]*)")
_HEADER = re.compile(r".*?: *\n", re.DOTALL)
_STILL_TAKEN = re.compile(r"deprecate_kwarg\(\s*\"(\w+)")
_FIELD = re.compile(r"\w+ *:(?! *ClassVar)")


class Outline(NamedTuple):
    """What one file offers."""

    own: set[str]  # what it defines or lists in `__all__`; for a package, also what it imports
    borrowed: set[str]  # the imports of any other module
    stars: list[str]  # the modules of which it imports everything
    exported: set[str] | None  # its `__all__`
    parts: dict[str, set[str]]  # `Class.` -> its members; `Class.method()` -> its parameters


class Record:
    """The releases, as bits, that have each module, class or function, and each part of one."""

    def __init__(self) -> None:
        self.releases: list[Version] = []
        self.holders: defaultdict[str, int] = defaultdict(int)
        self.parts: defaultdict[tuple[str, str], int] = defaultdict(int)
        self.own: set[tuple[str, str]] = set()  # the parts that are more than an import somewhere

    def add(self, release: Version, outlines: dict[str, Outline]) -> None:
        bit = 1 << len(self.releases)
        self.releases.append(release)
        for path, file in outlines.items():
            module = _module_of(path)
            for package in holders(module):  # a folder need not have an __init__
                self.holders[package] |= bit
            if _INSIDES.match(module):
                continue
            starred = _starred(file, outlines, seen={path})
            own = file.own | starred if _is_package(path) else file.own
            for holder, names in {module: own, **file.parts}.items():
                self.holders[holder] |= bit
                for name in names:
                    self.own.add((holder, name))
                    self.parts[holder, name] |= bit
            for name in file.borrowed | starred:
                self.parts[module, name] |= bit

    def lines(self) -> Iterator[str]:
        yield " ".join(map(str, self.releases))
        groups: defaultdict[str, defaultdict[int, list[str]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for holder, name in sorted(self.own):
            bits = self.parts[holder, name]
            if _is_telling(holder, bits, self.holders[holder]):
                groups[holder][bits].append(name)
        for holder in sorted(self.holders):
            if holder in groups or _is_module(holder):
                whole = self.holders[holder]
                by_bits: dict[int, list[str]] = {whole: []} | groups[holder]
                fields = (" ".join([self._spans(bits), *names]) for bits, names in by_bits.items())
                yield "\t".join([holder, *fields])

    def _spans(self, bits: int) -> str:
        runs = re.finditer("1+", f"{bits:b}"[::-1])
        ends = {len(self.releases): ""}
        return ",".join(f"{run.start()}-{ends.get(run.end(), run.end())}" for run in runs)


def _is_telling(holder: str, bits: int, holders_bits: int) -> bool:
    if holder.endswith("."):
        # A member that leaves a class has often gone to a base, which only the catalogue can tell.
        first_of_class = holders_bits & -holders_bits
        return not bits & first_of_class
    return _is_module(holder) or bits != holders_bits


def _is_module(holder: str) -> bool:
    return not holder.endswith((".", "()"))


def _is_package(path: str) -> bool:
    return path.endswith("/__init__.py")


def _module_of(path: str) -> str:
    return _STUBS.get(path) or module_name(path)


def _starred(file: Outline, outlines: dict[str, Outline], seen: set[str]) -> set[str]:
    """Return the names that a file gets by `import *`."""
    names: set[str] = set()
    for origin in file.stars:
        stem = origin.replace(".", "/")
        for path in {f"{stem}.py", f"{stem}/__init__.py"} & outlines.keys() - seen:
            source = outlines[path]
            if source.exported is not None:
                names |= source.exported
            else:
                offered = source.own | _starred(source, outlines, seen | {path})
                names.update(name for name in offered if not name.startswith("_"))
    return names


def outline_of(path: str, source: bytes) -> Outline:
    module = _module_of(path)
    if _INSIDES.match(module) and (listed := _ALL.search(source.decode(errors="replace"))):
        return Outline(set(), set(), [], set(outline.words(listed[1])), {})
    if _INSIDES.match(module) and not _is_package(path):
        return Outline(set(), set(), [], None, {})
    code = outline.code_of(source)
    excerpts = outline.excerpts(code)
    own = {name for name in excerpts if not name.startswith("__")}
    if path in _STUBS:
        return Outline(own, set(), [], None, {})
    borrowed, stars = set(), []
    for origin, name, bound in outline.imports(code, package_of(module, _is_package(path))):
        if name == "*":
            stars.append(origin)
        elif _is_package(path):
            own.add(bound)
        else:
            borrowed.add(bound)
    listed = _ALL.search(code)
    exported = set(outline.words(listed[1])) if listed else None
    if exported:
        own.update(name for name in exported if name.isidentifier())
    return Outline(own, borrowed, stars, exported, dict(_parts(excerpts)))


def _parts(excerpts: dict[str, Excerpt]) -> Iterator[tuple[str, set[str]]]:
    for name, excerpt in excerpts.items():
        if excerpt.kind == "def":
            yield f"{name}()", _parameters(excerpt)
        elif excerpt.kind == "class":
            members = excerpt.members
            public = (member for member in members if not member.startswith("_"))
            yield f"{name}.", set(filter(is_distinctive, public))
            for member in members.values():
                if member.kind == "def":
                    yield f"{name}.{member.name}()", _parameters(member)
            has_fields = "dataclass" in excerpt.decorators or "Struct" in excerpt.header
            if has_fields and "__init__" not in members:
                fields = {field for field, member in members.items() if _FIELD.match(member.text)}
                yield f"{name}.__init__()", fields


def _parameters(function: Excerpt) -> set[str]:
    header = _HEADER.match(function.text)
    named = _named_in(f"{header[0]} pass" if header else function.text)
    return {*named, *_STILL_TAKEN.findall(function.decorators)} - {"self", "cls"}


@functools.cache
def _named_in(definition: str) -> list[str]:
    try:
        function = ast.parse(definition).body[0]
    except SyntaxError:
        return []
    assert isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
    return [parameter.arg for parameter in (*function.args.args, *function.args.kwonlyargs)]


def _wheels(project: IndexProject, package: str) -> list[Link]:
    wheels = [link for link in project.links(cached=False) if link.filename.endswith(".whl")]
    chosen = selection.choose(wheels, SpecifierSet(RELEASES[package]))
    if package in WITH_PATCH_RELEASES:
        return [link for link in chosen if not link.version.is_postrelease]
    series = itertools.groupby(chosen, key=lambda link: link.version.release[:2])
    return [next(links) for _, links in series]


def record_of(package: str) -> Record:
    project = IndexProject(package, index_settings.load(False), ReleaseStore())
    record = Record()
    outlines: dict[str, Outline] = {}
    checksums: dict[str, int] = {}
    for link in _wheels(project, package):
        print(link.filename, file=sys.stderr)
        wheel = published.open_archive(link, project)
        members = {
            path: member
            for path, member in zips.members(wheel).items()
            if path.startswith(f"{package}/") and not _LEFT_OUT.search(path)
            if is_module_file(path) or path in _STUBS
        }
        changed = {path: file for path, file in members.items() if checksums.get(path) != file.crc}
        sources: dict[str, bytes] = {}
        zips.read_many(wheel, changed, sources.__setitem__)
        outlines = {
            path: outline_of(path, sources[path]) if path in sources else outlines[path]
            for path in members
        }
        checksums = {path: member.crc for path, member in members.items()}
        record.add(Version(link.version.public), outlines)
    return record


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", metavar="PACKAGE", default=list(RELEASES))
    for package in parser.parse_args().packages:
        with collector_paused():
            lines = record_of(package).lines()
        (lifetimes.FOLDER / f"{package}.tsv").write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
