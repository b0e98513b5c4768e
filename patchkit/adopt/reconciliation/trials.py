"""Running some patches of one module by themselves, and reading the source that they leave."""

from __future__ import annotations

import ast
import dataclasses
import functools
import importlib.util
import re
from collections.abc import Iterable, Sequence

import msgspec

from patchkit import engine
from patchkit.engine import Outcome
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import InPlace, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.snippets import RUNTIME, label
from patchkit.syntax import lexer, parsing
from patchkit.syntax.comparing import same

_COMMENT_WITH_BLANKS = lexer.in_code(rf"\n?[ \t]*{lexer.COMMENT}")
_MAY_BE_LABEL = re.compile(r"[ \t]*(# \w+: [\w.+-]+)")


def shows_in_source(patch: Patch, rewrite: Rewrite) -> bool:
    """Whether a patch leaves only such code as a person would have written in upstream's file.

    An `edit` does, and so does most `replace` with `code`. Only these can be reconciled.
    """
    return patch.entry.can_be_merged and all(
        isinstance(placed, InPlace) and RUNTIME not in getattr(placed.change, "code", "")
        for placed in rewrite.changes
    )


def patched_source(module: str, patches: Sequence[Patch], context: Context) -> str:
    """Return a module as those of the patches that fit leave it, whatever their `when`."""
    return ModuleTrial(module, patches, context).source


def with_source(context: Context, name: str, source: str) -> Context:
    """Return the release as it would be if one of its modules had other source."""
    module = context.surface.module(name)
    files = {module.path: encoded(source)} if module and module.path else {}
    return Context(context.surface.with_files(files), context.patches)


def encoded(source: str) -> bytes:
    """Return a module's bytes, in the encoding that it declares."""
    return source.encode(parsing.encoding_of(source.encode()), "replace")


def without_labels(source: str, patches: Iterable[Patch]) -> str:
    """Take out the comments by which generated code names its patch."""
    labels = {label(patch) for patch in patches}

    def unless_label(match: re.Match[str]) -> str:
        return "" if match[1] in labels else match[0]

    def cleaned(match: re.Match[str]) -> str:
        if not match["code"]:
            return match[0]
        rest = _MAY_BE_LABEL.sub(unless_label, match[0])
        return rest if rest.strip() else ""

    return _COMMENT_WITH_BLANKS.sub(cleaned, "\n" + source)[1:]


class ModuleTrial:
    """One run of the engine. The patches' conditions and needs count as met."""

    def __init__(self, module: str, patches: Sequence[Patch], context: Context) -> None:
        self.module = context.surface.module(module)
        copies = {patch: _unconditional(patch, context) for patch in patches}
        result = engine.run(list(copies.values()), context.surface)
        self.outcomes: dict[Patch, Outcome] = {
            patch: result.outcomes[copy] for patch, copy in copies.items()
        }
        self.rewrites = {
            patch: result.rewrites[copy]
            for patch, copy in copies.items()
            if copy in result.rewrites
        }
        self._file = next((file for file in result.files if file.module == module), None)

    @property
    def fitting(self) -> list[Patch]:
        return list(self.rewrites)

    @property
    def obsolete(self) -> set[Patch]:
        return {patch for patch, outcome in self.outcomes.items() if outcome.state == "obsolete"}

    @property
    def _content(self) -> bytes:
        if self._file:
            return self._file.content
        return self.module.source if self.module else b""

    @functools.cached_property
    def source(self) -> str:
        """The patched module, without labels and with "\\n" between its lines."""
        return without_labels(importlib.util.decode_source(self._content), self.rewrites)

    def gives(self, wanted: ast.Module) -> bool:
        """Whether the patched module has that syntax tree."""
        syntax = self.module.syntax if self.module and not self._file else None
        return same(wanted.body, (syntax or parsing.parse(self._content)).body)


def _unconditional(patch: Patch, context: Context) -> Patch:
    """Return a copy that needs no other patch, not even a `moved` that its target rests on."""
    target = context.moves.current(patch.target)
    entry = msgspec.structs.replace(patch.entry, needs=[])
    return dataclasses.replace(patch, target=target or patch.target, entry=entry, when=())
