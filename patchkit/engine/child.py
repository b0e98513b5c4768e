"""The short-lived child that drafts a plan, so that libcst and YAML stay out of the user's process.

Its parent, in `hook.plans`, sends a package's name and the sources of its manifests. The child
asks the parent for each fact about files and modules, since only the parent sees them as the
program does, and at last it sends the draft. All messages are marshalled.
"""

from __future__ import annotations

import marshal
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from patchkit import engine
from patchkit.engine import Outcome, Result
from patchkit.engine.rendering import PatchedFile
from patchkit.errors import InputError
from patchkit.hook.digests import digest_of
from patchkit.hook.file_facts import FileFacts
from patchkit.hook.other_caches import cache_tag
from patchkit.hook.switched_on import ManifestSource
from patchkit.manifests import caches, compat, discovery
from patchkit.manifests.discovery import Manifests
from patchkit.patches import conditions
from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.surface.world import InstalledWorld

if TYPE_CHECKING:
    from patchkit.hook.plans.format import PlanDraft, PlannedFile

# The descriptors of the two pipes.
_FROM_PARENT = 3
_TO_PARENT = 4


def serve() -> None:
    """Answer the parent's one request, and end the process."""
    with open(_FROM_PARENT, "rb") as replies, open(_TO_PARENT, "wb") as messages:

        def send(probe: str, argument: Any) -> None:
            marshal.dump((probe, argument), messages)
            messages.flush()

        def ask(probe: str, argument: str) -> Any:
            send(probe, argument)
            return marshal.load(replies)

        try:
            package, plain_sources = marshal.load(replies)
            sources = [ManifestSource(*fields) for fields in plain_sources]
            send("done", draft(package, sources, FileFacts(ask)))
        except (EOFError, BrokenPipeError, KeyboardInterrupt):
            pass  # the process that asked is gone
        os._exit(0)


def draft(package: str, sources: list[ManifestSource], facts: FileFacts) -> PlanDraft:
    """The plan for importing one package, with every fact that was read on the way."""
    plan = _empty_plan(facts)
    try:
        manifests = discovery.discover(sources, facts)
    except InputError as error:
        plan["error"] = str(error)
        plan["packages"] = sorted(discovery.guess_packages(sources))
        return plan
    _record_manifests(plan, manifests)
    _record_catalogues(plan, manifests, facts)

    world = InstalledWorld(facts)
    # The catalogue looks into hundreds of modules, and needs few of their functions' bodies.
    surface = Surface(world, skimmed=manifests.compat if package in manifests.compat else ())
    patches = [patch for patch in manifests.patches if package in patch.packages]
    if patches or package in manifests.compat:
        plan["portions"] = world.portions(package)
    if package in manifests.compat:
        from patchkit import catalogue

        selection = catalogue.select(package, manifests.compat[package], surface, facts)
        patches += selection.patches
        plan["removed"] = _notes_by_module(selection.removed)
        plan["explanations"] = selection.errors

    result = engine.run(patches, surface, manifests.locks, manifests.patches)
    _record_outcomes(plan, result.outcomes.values())
    _record_modules(plan, package, result)
    _record_imports(plan, [patch for patch, outcome in result.outcomes.items() if outcome.fits])
    _depend_on_own_code(facts)
    return plan


def _empty_plan(facts: FileFacts) -> PlanDraft:
    return {
        "facts": facts.recorded,
        "portions": [],
        "packages": [],
        "manifests": [],
        "carried": {},
        "switches": [],
        "rows": [],
        "warnings": [],
        "error": "",
        "removed": {},
        "explanations": [],
        "aliases": {},
        "cache_rules": caches.rules(facts),
        "providers": [],
        "imports": [],
        "predicates": [],
        "catalogues": {},
        "files": {},
        "data": {},
        "patches": {},
    }


def _record_manifests(plan: PlanDraft, manifests: Manifests) -> None:
    shipped = {file: f"builtin:{name}" for name, file in discovery.builtins().items()}
    for file, owner in manifests.files.items():
        plan["manifests"].append((owner, file, shipped.get(file, "")))
    for patch in manifests.patches:
        if patch.entry.carried_path:
            plan["carried"].setdefault(patch.file, []).append(patch.entry.carried_path)
    clauses = [clause for patch in manifests.patches for clause in patch.when]
    plan["switches"] = sorted(conditions.variables(clauses))
    plan["packages"] = sorted(manifests.packages)


def _record_catalogues(plan: PlanDraft, manifests: Manifests, facts: FileFacts) -> None:
    """Name what --compat does to each package that nothing else patches, without planning it."""
    patched = {package for patch in manifests.patches for package in patch.packages}
    for package in manifests.compat.keys() - patched:
        files = sorted(Path(compat.FOLDER, package).glob("*/*"))
        contents = facts.probe("files", "\0".join(map(str, files)))
        plan["catalogues"][package] = digest_of((str(manifests.compat[package]), contents))


def _record_outcomes(plan: PlanDraft, outcomes: Iterable[Outcome]) -> None:
    errors = []
    for outcome in outcomes:
        if outcome.patch.is_catalogued:
            # Its aliases are too many to list, and an entry that does not fit is nobody's fault.
            if outcome.fits and not outcome.patch.entry.is_alias:
                plan["rows"].append(outcome.row())
            continue
        plan["rows"].append(outcome.row())
        if outcome.is_fatal:
            errors.append(str(outcome))
        elif outcome.state in ("broken", "conflict", "drifted"):
            plan["warnings"].append(str(outcome))
    plan["error"] = "\n".join(errors)


def _record_modules(plan: PlanDraft, package: str, result: Result) -> None:
    """A patch may change two packages, and the other one has a plan of its own."""
    for old, current in result.aliases.items():
        if Target(old).package == package:
            plan["aliases"][old] = current
    for file in result.files:
        if not file.module:
            if file.path.startswith(f"{package}/"):
                plan["data"][file.path] = file.content
        elif Target(file.module).package == package:
            plan["patches"][file.module] = [patch.id for patch in file.patches]
            plan["files"][file.module] = _planned(file)


def _planned(file: PatchedFile) -> PlannedFile:
    is_new = file.upstream is None
    is_catalogued = all(patch.is_catalogued for patch in file.patches)
    return {
        "path": file.path,
        "content": file.content,
        "is_new": is_new,
        "blocks": file.blocks,
        "flags": file.flags,
        "compiles_late": is_catalogued and file.blocks is not None,
        "outside_only": is_new and is_catalogued and file.blocks is not None,
    }


def _record_imports(plan: PlanDraft, applied: list[Patch]) -> None:
    """The packages whose code the patched code calls, which other packages' caches must follow."""
    providers: set[str] = set()
    imports: set[str] = set()
    for patch in applied:
        providers.update(reference.package for reference in patch.entry.references.values())
        if not patch.is_catalogued:
            imports |= cache_tag.imported_names(patch.entry.new_code)
            imports |= patch.packages - {patch.target.package}
    plan["providers"] = sorted(providers)
    plan["imports"] = sorted(imports)
    predicates = filter(None, (patch.entry.predicate for patch in applied))
    plan["predicates"] = sorted(set(map(str, predicates)))


def _depend_on_own_code(facts: FileFacts) -> None:
    """Make the plan rest on the code that drafted it, since another patchkit may plan otherwise."""
    own = [module for name, module in sys.modules.items() if Target(name).package == "patchkit"]
    facts.depend_on_files(module.__file__ for module in own if module.__file__)


def _notes_by_module(notes: dict[str, str]) -> dict[str, bytes]:
    """The notes on removed names, marshalled by module, so that a process reads only a few.

    A module's own note has the name "", and is also filed under its name in its package.
    """
    grouped: dict[str, dict[str, str]] = {}
    for target, note in notes.items():
        module, _, name = target.partition(":")
        # Without their targets most notes are alike, and marshal stores an interned text once.
        text = sys.intern(note.removeprefix(target))
        grouped.setdefault(module, {})[name] = text
        if not name:
            package, _, child = module.rpartition(".")
            grouped.setdefault(package, {}).setdefault(child, text)
    return {module: marshal.dumps(inside) for module, inside in grouped.items()}
