"""A manifest on disk that `adopt` or `edit` changes, with its carried files and its lock."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Collection, Mapping

from patchkit import engine, user_files
from patchkit.adopt.reconciliation import Reconciliation, shows_in_source
from patchkit.engine import alternatives
from patchkit.errors import InputError, printable
from patchkit.hook.disk import read
from patchkit.lint import accepting
from patchkit.manifests import carried, lock, writing
from patchkit.manifests.amending import AmendedManifest
from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface


def in_force(result: engine.Result) -> list[Patch]:
    """Return the patches whose changes the result's files have."""
    outcomes = result.outcomes
    return [patch for patch in result.rewrites if outcomes[patch].message != alternatives.LEFT_OUT]


class OpenManifest:
    """Read at the start, so that one which is unsound is refused before any work.

    Changes are made to `amended`, and take effect with `save`.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self._data = writing.read(path)
        self.amended = AmendedManifest(self._data, path)
        self._lock = lock.entries_for(path, read(lock.path_for(path)))
        self._edits: dict[Surface, dict[str, list[Patch]]] = {}  # by module
        self.as_it_was = functools.cache(lambda surface: self._run(self.amended.patches, surface))

    @property
    def ids(self) -> list[str]:
        return [patch.name for patch in self.amended.patches]

    def edits_of(self, module: str, surface: Surface) -> list[Patch]:
        """Return the patches that change a module's source as a person would have."""
        result = self.as_it_was(surface)
        if surface not in self._edits:
            by_module = self._edits[surface] = {}
            for patch in in_force(result):
                if shows_in_source(patch, result.rewrites[patch]):
                    by_module.setdefault(result.context.site(patch).module.name, []).append(patch)
        return self._edits[surface].get(module, [])

    def take(self, outcome: Reconciliation) -> None:
        """Amend the patches. Raises InputError if a change would come under another's `when`."""
        keys = self.amended.keys
        conditions = {
            name: keys(patch.name).get("when")
            for patch, entries in outcome.rewritten.items()
            for name in entries
        }
        for patch, successors in outcome.dropped.items():
            for name in successors:
                if conditions.get(name) != keys(patch.name).get("when"):
                    cause = f"nothing was saved, since `{patch.name}` and `{name}` would be joined"
                    remedy = "their `when` differs, so change them in the manifest"
                    raise InputError(cause, remedy, self.path, patch.line)
        outcome.amend(self.amended)

    def save(self, surface: Surface, written: Collection[str], files: Mapping[str, bytes]) -> None:
        """Write the manifest, the carried `files` and the lock, all or none.

        `written` names the new and the changed patches. Raises InputError if one of those does not
        fit the release, or if another no longer does.
        """
        self._require_unchanged()
        data = self.amended.render(files)
        patches = writing.patches_in(data, self.path, files)
        result = self._run(patches, surface, unlocked=written)
        self._require_fit(self.as_it_was(surface), result, written)

        folder = os.path.dirname(self.path)
        contents = {os.path.join(folder, place): content for place, content in files.items()}
        contents[self.path] = data
        contents |= accepting.relocked(self.path, patches, result, written)
        changed = {path: content for path, content in contents.items() if read(path) != content}
        try:
            user_files.write_all(changed, make_folders=True)
        except OSError as error:
            cause = f"it cannot be written: {error.strerror}; nothing was saved"
            remedy = "check the permissions of the file and its folder"
            raise InputError(cause, remedy, error.filename) from None
        self._warn_if_inactive(result, written)

    def _run(
        self, patches: list[Patch], surface: Surface, unlocked: Collection[str] = ()
    ) -> engine.Result:
        """Run the patches of those packages that the release has."""
        known = [patch for patch in patches if not surface.world.assumes(patch.target.package)]
        names = self._lock.keys() - set(unlocked)
        locked = [patch for patch in known if patch.name in names]
        locks = {patch: self._lock[patch.name].for_digest(patch.digest) for patch in locked}
        return engine.run(known, surface, locks)

    def _require_unchanged(self) -> None:
        """An editor may have been open for an hour."""
        was = {self.path: self._data}
        for patch in self.amended.patches:
            if patch.entry.carried_path:
                was[carried.path_on_disk(patch.entry, self.path)] = patch.content
        for path, content in was.items():
            if (read(path) or b"") != content:
                cause = "it has changed since this command began, so nothing was saved"
                raise InputError(cause, "run the command again", path)

    def _require_fit(
        self, before: engine.Result, after: engine.Result, written: Collection[str]
    ) -> None:
        fitted = {patch.name for patch, outcome in before.outcomes.items() if outcome.fits}
        for patch in sorted(after.outcomes, key=lambda patch: patch.name not in written):
            outcome = after.outcomes[patch]
            if outcome.fits or outcome.state == "inactive":
                continue
            if patch.name in written:
                cause = f"nothing was saved, since the new patch of {patch.target} does not fit in"
                remedy = "remove the older patch, amend it with patchkit edit, or name a new file"
                if outcome.state != "conflict":
                    remedy = outcome.remedy
                raise InputError(f"{cause}: {outcome.message}", remedy, self.path)
            if patch.name in fitted and outcome.state != "obsolete":
                cause = f"nothing was saved, since `{patch.name}` would no longer fit"
                remedy = "change or remove that patch first, or name a new file"
                raise InputError(f"{cause}: {outcome.message}", remedy, self.path)

    def _warn_if_inactive(self, result: engine.Result, written: Collection[str]) -> None:
        for patch, outcome in result.outcomes.items():
            if patch.name in written and outcome.state == "inactive":
                warning = f"{self.path}: warning: its patches are inactive here: {outcome.message}"
                print(printable(warning), file=sys.stderr)
                return
