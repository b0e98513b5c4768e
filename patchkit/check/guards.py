"""Deciding, for one release, the tests that a plugin puts around its uses: versions, `hasattr`, `try`."""

from __future__ import annotations

import enum

from patchkit.check.evaluation import Evaluator, Unknown
from patchkit.check.resolution import Release
from patchkit.check.uses import Attempt, Guards, Outcome, Reference, Test, Usage, Use
from patchkit.surface.scope import dotted


class Runs(enum.IntEnum):
    NEVER = 0
    FOR_TYPING = 1
    PERHAPS = 2  # it depends on the version, in a way that could not be worked out
    YES = 3  # as far as the release goes


_CATCH_ALL = {"Exception", "BaseException"}


class Judge:
    def __init__(self, release: Release, usages: dict[str, Usage]) -> None:
        self.release = release
        self._evaluator = Evaluator(release, usages, lambda guards: self.runs(guards) > Runs.FOR_TYPING)
        self.modules = self._modules_that_run(usages)

    def runs(self, guards: Guards) -> Runs:
        return min(map(self._one, guards), default=Runs.YES)

    def survives(self, use: Use, *exceptions: str) -> bool:
        wanted = _CATCH_ALL.union(exceptions)
        return any(isinstance(guard, Attempt) and guard.caught & wanted for guard in use.guards)

    def has_working_fallback(self, use: Use, usage: Usage) -> bool:
        """Whether this is a first try at a name, and its handler imports from upstream what does exist."""
        attempts = [guard for guard in use.guards if isinstance(guard, Attempt)]
        fallbacks = [
            other
            for other in (usage.uses if attempts else ())
            if other.kind == "import" and self._is_upstreams(other.reference)
            if any(isinstance(each, Outcome) and each.failed and each.attempt in attempts for each in other.guards)
        ]
        return any(self.release.reach(each.reference).stuck_at is None for each in fallbacks)

    def _one(self, guard: Test | Attempt | Outcome) -> Runs:
        if isinstance(guard, Attempt):
            return Runs.YES
        if isinstance(guard, Outcome):
            return self._outcome(guard)
        if (dotted(guard.expression) or "").endswith("TYPE_CHECKING"):
            return Runs.FOR_TYPING if guard.holds else Runs.YES
        value = self._evaluator.test(guard)
        if isinstance(value, Unknown):
            return Runs.PERHAPS if value is Unknown.OF_THE_VERSION else Runs.YES
        return Runs.YES if bool(value) == guard.holds else Runs.NEVER

    def _outcome(self, guard: Outcome) -> Runs:
        imports = [use for use in guard.attempt.uses if use.kind == "import"]
        ours = [use for use in imports or guard.attempt.uses if self._is_upstreams(use.reference)]
        fails = any(self.release.reach(use.reference).stuck_at is not None for use in ours)
        if not guard.failed:
            return Runs.NEVER if fails and guard.attempt.caught else Runs.YES
        return Runs.NEVER if ours and not fails and len(ours) == len(imports or ours) else Runs.YES

    def _is_upstreams(self, reference: Reference) -> bool:
        return isinstance(reference.root, str) and reference.root.partition(".")[0] in self.release.packages

    def _modules_that_run(self, usages: dict[str, Usage]) -> dict[str, Runs]:
        """A module that the plugin imports only under a guard stands under that guard."""
        importers: dict[str, list[tuple[str, Guards]]] = {}
        for name, usage in usages.items():
            for use in usage.uses:
                if use.kind in ("import", "string", "mention") and isinstance(use.reference.root, str):
                    parts = [*use.reference.root.split("."), *use.reference.steps]
                    for imported in (".".join(parts[:end]) for end in range(2, len(parts) + 1)):
                        if imported in usages and not f"{name}.".startswith(f"{imported}."):
                            importers.setdefault(imported, []).append((name, use.guards))
                    if parts[0] in usages and parts[0] != name.partition(".")[0] and "." not in name:
                        importers.setdefault(parts[0], []).append((name, use.guards))
        runs = dict.fromkeys(usages, Runs.YES)
        changed = True
        while changed:
            changed = False
            for name, sites in importers.items():
                at_run_time = [(by, each) for by, guards in sites if (each := self.runs(guards)) != Runs.FOR_TYPING]
                best = max((min(runs[by], each) for by, each in at_run_time), default=Runs.YES)
                changed |= best != runs[name]
                runs[name] = best
        return runs
