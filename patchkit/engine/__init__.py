"""The engine: (trees, patches, facts about the environment) -> (patched files, one outcome per patch).

The import hook, `lint` and `diff` all call `run`, so what `diff` prints is what runs.

Layer: engine
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from patchkit.engine import conflicts, rendering
from patchkit.engine.rendering import Authored, PatchedFile
from patchkit.errors import diagnostic
from patchkit.manifests import lock
from patchkit.patches.conditions import Undecidable
from patchkit.patches.patch import Patch
from patchkit.rewrites import moved, registry
from patchkit.rewrites.changes import AliasModule, Broken, Obsolete, Rewrite
from patchkit.rewrites.shared import providers
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target

State = Literal["applies", "inactive", "obsolete", "drifted", "broken", "conflict"]


@dataclass(frozen=True)
class Outcome:
    patch: Patch
    state: State
    message: str = ""
    remedy: str = ""

    @property
    def fits(self) -> bool:
        return self.state in ("applies", "drifted")

    def __str__(self) -> str:
        patch = self.patch
        return diagnostic(patch.file, patch.line, f"{self.state}: {patch.id}", self.message, self.remedy)


@dataclass
class Result:
    context: Context
    outcomes: dict[Patch, Outcome]
    rewrites: dict[Patch, Rewrite] = field(default_factory=dict)  # of the patches that fit
    files: list[PatchedFile] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    _fingerprints: dict[tuple[ast.AST, ...], str] = field(default_factory=dict)

    def fingerprint(self, nodes: Sequence[ast.AST]) -> str:
        """Many patches may rest on one large target."""
        key = tuple(nodes)
        if key not in self._fingerprints:
            self._fingerprints[key] = lock.fingerprint(list(nodes))
        return self._fingerprints[key]


def run(patches: list[Patch], surface: Surface, locks: Mapping[Patch, lock.LockEntry] | None = None) -> Result:
    outcomes = {patch: outcome for patch in patches if (outcome := _condition(patch, surface))}
    active = [patch for patch in patches if patch not in outcomes]
    # Identical patches merge. The one that stands for the rest is a required one, if there is any.
    firsts: dict[bytes, Patch] = {}
    twins = {each: firsts.setdefault(each.identity, each) for each in sorted(active, key=lambda p: not p.entry.required)}
    context = Context(surface, active)
    result = Result(context, outcomes)
    for patch in active:
        if twins[patch] is patch:
            outcomes[patch] = _attempt(patch, result, (locks or {}).get(patch))

    ordered, cycles = conflicts.in_order(list(result.rewrites), {patch.id: twins[patch] for patch in active})
    _settle(result, [*conflicts.collisions(result.rewrites), *cycles])
    while not _render(result, ordered):
        pass
    for patch, first in twins.items():
        outcomes[patch] = Outcome(patch, outcomes[first].state, outcomes[first].message, outcomes[first].remedy)
    result.outcomes = {patch: outcomes[patch] for patch in patches}
    result.rewrites |= {patch: result.rewrites[first] for patch, first in twins.items() if first in result.rewrites}
    return result


def _condition(patch: Patch, surface: Surface) -> Outcome | None:
    doubt = None
    for clause in patch.when:
        try:
            if not clause.holds(surface):
                return Outcome(patch, "inactive", f"`{clause.text}` does not hold.")
        except Undecidable as error:
            doubt = Outcome(patch, "broken", str(error), error.remedy)
    return doubt


def _attempt(patch: Patch, result: Result, entry: lock.LockEntry | None) -> Outcome:
    context = result.context
    try:
        if _is_merged(patch, result, entry):
            raise Obsolete(f"{context.label(patch.target.package)} has this change itself.")
        rewrite = registry.verb_of(patch).rewrite(patch, context)
        # A package that cannot be found yet may be put on the path before the first call.
        if (provider := patch.entry.provider) and context.surface.module(provider.package):
            providers.require(provider, context.surface)
    except Obsolete as reason:
        return Outcome(patch, "obsolete", str(reason), "remove the patch once no release that you support needs it")
    except Broken as reason:
        return Outcome(patch, "broken", reason.cause, reason.remedy)
    except SyntaxError as error:
        return Outcome(patch, "broken", f"its code cannot be put in place: {error.msg}.", "write it in another way")
    except RecursionError:
        return Outcome(patch, "broken", "the code is nested too deeply to be matched.", "use a smaller piece of code")
    result.rewrites[patch] = rewrite
    known = entry.known if entry else {}
    if (known or rewrite.doubt) and result.fingerprint(rewrite.rests_on) not in known:
        message = f"{patch.target} in {context.label(patch.target.package)} is code that patchkit.lock does not know."
        remedy = "review it with patchkit diff, then run patchkit lint --accept"
        return Outcome(patch, "drifted", rewrite.doubt or message, remedy)
    return Outcome(patch, "applies")


def _is_merged(patch: Patch, result: Result, entry: lock.LockEntry | None) -> bool:
    """Whether the target is the lock file's patched result."""
    if not entry or not patch.entry.can_be_merged:
        return False
    try:
        site = result.context.site(patch)
    except Broken:
        return False  # the verb says why
    return result.fingerprint(site.nodes) in entry.patched


def _settle(result: Result, found: list[conflicts.Collision]) -> None:
    """An optional patch gives way to a required one. Otherwise neither is applied."""
    for first, second, reason in found:
        for patch, other in ((first, second), (second, first)):
            if patch in result.rewrites and (other.entry.required or not patch.entry.required):
                message = f"it collides with {other.id} ({other.file}:{other.line}): {reason}."
                result.outcomes[patch] = Outcome(patch, "conflict", message, "remove one, or merge the two")
                del result.rewrites[patch]


def _render(result: Result, ordered: list[Patch]) -> bool:
    """Write the files. If one comes out invalid, withdraw the patches to blame and say so."""
    context = result.context
    authored = [
        (patch, change) for patch in ordered if patch in result.rewrites for change in result.rewrites[patch].changes
    ]
    authored += moved.taken_along(context, authored)
    grouped = rendering.by_module(context, authored)
    result.aliases = {change.module: change.current for _, change in authored if isinstance(change, AliasModule)}
    packages = {above.module for name in grouped for above in Target(name).enclosing()[1:]}
    result.files = []
    for name, changes in sorted(grouped.items()):
        model = context.surface.module(result.aliases.get(name, name))
        try:
            result.files.append(
                rendering.render(context, name, changes, name in packages or bool(model and model.is_package))
            )
        except (SyntaxError, UnicodeEncodeError) as error:
            _blame(result, name, changes, error)
            return False
    return True


def _blame(result: Result, name: str, changes: Authored, error: Exception) -> None:
    patches = list(dict.fromkeys(patch for patch, _ in changes))
    faulty = list(_invalid_alone(result.context, name, changes, patches))
    for patch, own in faulty:
        message = f"{name} would not compile with this patch: {getattr(own, 'msg', own)}."
        result.outcomes[patch] = Outcome(patch, "broken", message, "correct the patch's code")
        del result.rewrites[patch]
    if not faulty:
        reason = f"together they do not compile in {name} ({getattr(error, 'msg', error)})"
        _settle(result, [(patches[index - 1], patch, reason) for index, patch in enumerate(patches)])


def _invalid_alone(
    context: Context, name: str, changes: Authored, suspects: list[Patch]
) -> Iterator[tuple[Patch, Exception]]:
    """By halves, since each try compiles the whole module."""
    chosen = set(suspects)
    try:
        rendering.render(context, name, [(patch, change) for patch, change in changes if patch in chosen], False)
    except (SyntaxError, UnicodeEncodeError) as error:
        if len(suspects) == 1:
            yield suspects[0], error
        else:
            middle = len(suspects) // 2
            yield from _invalid_alone(context, name, changes, suspects[:middle])
            yield from _invalid_alone(context, name, changes, suspects[middle:])
