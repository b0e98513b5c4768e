"""What `edit` shows of a target, and where the changed code then goes.

Code that a manifest holds whole, inline or in a carried module, is changed where it stands. Any
other is shown with the manifest's edits applied, and those are then amended, added to or removed.
"""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod

from patchkit import engine
from patchkit.adopt import delivery, drafts
from patchkit.adopt.drafts import ChangedModule, Omitted
from patchkit.adopt.reconciliation import patched_source, reconcile, shows_in_source
from patchkit.adopt.reconciliation.trials import with_source
from patchkit.adopt.saving import OpenManifest, in_force
from patchkit.errors import InputError, printable
from patchkit.manifests import carried
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.syntax import excerpts, lexer
from patchkit.syntax.text import Text


class EditedCode(ABC):
    """Code for the user to change."""

    code: str  # at the left margin, with "\n" between its lines
    encoding = "utf-8"

    @abstractmethod
    def save(self, code: str) -> None:
        """Keep the changed code, and say how. Raises `Omitted` or InputError if it is not kept."""


def opened(target: Target, surface: Surface, manifest: OpenManifest | None) -> EditedCode:
    """Return a target's code as a manifest leaves it."""
    if manifest is None:
        return _ReleasedCode(_site(Context(surface, []), target), surface, None)
    result = manifest.as_it_was(surface)
    target = _where_defined(target, result)
    if supplier := _supplier(target, result, manifest):
        return _InlineCode(supplier, surface, manifest)

    edits = manifest.edits_of(target.module, surface)
    _tell_of_others(target, edits, result)
    if edits:
        return _PatchedCode(target, edits, surface, manifest)
    site = _site(result.context, target)
    for carrier in result.carriers:
        if carrier.target.file == site.module.path:
            return _CarriedCode(site, carrier, surface, manifest)
    return _ReleasedCode(site, surface, manifest)


class _CodeInModule(EditedCode):
    """A target's definitions, or the whole file if they cannot be cut out."""

    def __init__(self, site: Site) -> None:
        self._module = site.module
        self.encoding = site.module.encoding
        text = self._text = Text(site.module.source.decode(self.encoding))
        nodes = site.nodes
        self._start, self._end = 0, len(text.text)
        are_apart = all(node in site.body and text.begins_line(text.start(node)) for node in nodes)
        if site.target.path and are_apart:
            self._start = text.start(nodes[0])
            self._end = text.end(nodes[-1]) + len(excerpts.comment_after(text, nodes[-1]))
        self.code = excerpts.excerpt(text, self._start, self._end).rstrip("\n")

    def _changed(self, code: str) -> ChangedModule:
        text = self._text
        code = lexer.indented(code, text.indent_at(self._start)).lstrip(" \t")
        ending = text.text[self._end :] or text.newline
        source = text.text[: self._start] + code.replace("\n", text.newline) + ending
        return ChangedModule(self._module.path or "", self._module.name, source)


class _ReleasedCode(_CodeInModule):
    def __init__(self, site: Site, surface: Surface, manifest: OpenManifest | None) -> None:
        super().__init__(site)
        self._surface = surface
        self._manifest = manifest

    def save(self, code: str) -> None:
        taken = self._manifest.ids if self._manifest else []
        draft = drafts.draft([self._changed(code)], self._surface, taken)
        for omission in draft.omissions:
            raise Omitted(omission.path, omission.reason, omission.is_loss)
        delivery.deliver(draft, self._surface, self._manifest)


class _PatchedCode(_CodeInModule):
    def __init__(
        self, target: Target, edits: list[Patch], surface: Surface, manifest: OpenManifest
    ) -> None:
        self._context = manifest.as_it_was(surface).context
        source = patched_source(target.module, edits, self._context)
        super().__init__(_site(with_source(self._context, target.module, source), target))
        self._edits = edits
        self._surface = surface
        self._manifest = manifest

    def save(self, code: str) -> None:
        changed = self._changed(code)
        outcome = reconcile(changed, self._edits, self._context, self._manifest.ids)
        if not (outcome.rewritten or outcome.dropped or outcome.new):
            raise Omitted(changed.path, "only comments or layout change", is_loss=False)
        self._manifest.take(outcome)
        amended = [patch.name for patch in outcome.rewritten]
        self._manifest.save(self._surface, [*amended, *outcome.new_ids], {})
        removed = [patch.name for patch in outcome.dropped]
        _tell_of_saving(self._manifest, amended=amended, added=outcome.new_ids, removed=removed)


class _CarriedCode(_CodeInModule):
    def __init__(
        self, site: Site, carrier: Patch, surface: Surface, manifest: OpenManifest
    ) -> None:
        super().__init__(site)
        self._carrier = carrier
        self._surface = surface
        self._manifest = manifest

    def save(self, code: str) -> None:
        carrier, manifest = self._carrier, self._manifest
        content = self._changed(code).source.encode(self.encoding)
        path = carried.path_on_disk(carrier.entry, manifest.path)
        tree = self._surface.world.tree(carrier.target.package)
        if tree and tree.has(carrier.target.file) and tree.read(carrier.target.file) == content:
            manifest.amended.remove(carrier.name)
            manifest.save(self._surface, [], {})
            _tell_of_saving(manifest, removed=[carrier.name])
            _say(f"The module is upstream's again, and {path} can be deleted.")
        else:
            manifest.save(self._surface, [carrier.name], {carrier.entry.carried_path: content})
            _say(f"Saved in {path}, which `{carrier.name}` carries.")


class _InlineCode(EditedCode):
    def __init__(self, patch: Patch, surface: Surface, manifest: OpenManifest) -> None:
        self.code = patch.entry.new_code.rstrip("\n")
        self._patch = patch
        self._surface = surface
        self._manifest = manifest

    def save(self, code: str) -> None:
        name, manifest = self._patch.name, self._manifest
        if code.strip():
            manifest.amended.set(name, {"code": code})
            manifest.save(self._surface, [name], {})
            _tell_of_saving(manifest, amended=[name])
        else:
            manifest.amended.remove(name)
            manifest.save(self._surface, [], {})
            _tell_of_saving(manifest, removed=[name])


def _site(context: Context, target: Target) -> Site:
    try:
        return context.site_of(target)
    except Broken as error:
        remedy = "correct the target, or name a release with --against"
        raise InputError(error.cause.rstrip("."), remedy) from None


def _where_defined(target: Target, result: engine.Result) -> Target:
    """Follow moves and re-exports. A name that only a patch defines stays as it is."""
    try:
        return result.context.site_of(target).target
    except Broken:
        pass
    if not target.path:
        return target
    return _where_defined(target.parent, result).child(target.name)


def _target_of(patch: Patch, result: engine.Result) -> Target:
    """Return what a patch changes, by the name that it has in this release."""
    if patch.entry.follows_imports:
        return _where_defined(patch.target, result)
    return result.context.moves.current(patch.target) or patch.target


def _supplier(target: Target, result: engine.Result, manifest: OpenManifest) -> Patch | None:
    """Return the patch whose inline code the target is, or is in. Raises if `with` names it."""
    for patch in in_force(result):
        entry = patch.entry
        has_code = "code" in manifest.amended.keys(patch.name)
        if entry.passes_original or not (has_code or entry.provider):
            continue
        own = _target_of(patch, result)
        if own not in target.enclosing():
            continue
        if entry.provider:
            cause = f"`{patch.name}` puts {entry.provider} in the place of {own}"
            raise InputError(cause, "change that code, or remove the patch", patch.file, patch.line)
        if not shows_in_source(patch, result.rewrites[patch]):
            return patch
    return None


def _tell_of_others(target: Target, shown: list[Patch], result: engine.Result) -> None:
    """Name the patches of this code that the editor does not show, and that stay as they are."""
    for patch, outcome in result.outcomes.items():
        is_seen = patch in shown or patch in result.carriers or outcome.state == "obsolete"
        if is_seen or patch.entry.is_alias or patch.target.package != target.package:
            continue
        own = _target_of(patch, result)
        if own.module == target.module and (own in target.enclosing() or target in own.enclosing()):
            why = f"`{patch.entry.verb}`" if outcome.fits else outcome.state
            _say(f"{patch.file}:{patch.line}: not shown, and left as it is: {patch.name} ({why})")


def _tell_of_saving(manifest: OpenManifest, **names: list[str]) -> None:
    parts = [f"{action} {', '.join(ids)}" for action, ids in names.items() if ids]
    _say(f"Saved in {manifest.path}: {'; '.join(parts)}.")


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr)
