"""The short-lived child that drafts a plan, so that libcst and YAML never enter the user's process."""

from __future__ import annotations

import gc
import marshal
import os
import sys
from typing import TYPE_CHECKING, Any

from patchkit import engine
from patchkit.engine.rendering import PatchedFile
from patchkit.errors import InputError
from patchkit.hook import cache_tag
from patchkit.hook.file_facts import FileFacts
from patchkit.hook.switched_on import Source
from patchkit.manifests import caches, discovery
from patchkit.patches import conditions
from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface
from patchkit.surface.world import Installed

if TYPE_CHECKING:
    from patchkit.hook.plan import Draft, Row

_STORING_MODULES = ("hook/cold_build.py", "hook/cache.py", "hook/overlay.py", "hook/layout.py")


def serve() -> None:
    """Talk to `hook.cold_build`, over descriptors 3 and 4."""
    gc.disable()  # it would only walk syntax trees that live until the end
    with open(3, "rb") as replies, open(4, "wb") as messages:

        def send(probe: str, argument: Any) -> None:
            marshal.dump((probe, argument), messages)
            messages.flush()

        def ask(probe: str, argument: str) -> Any:
            send(probe, argument)
            return marshal.load(replies)

        try:
            package, sources = marshal.load(replies)
            send("done", draft(package, sources, FileFacts(ask)))
        except (EOFError, BrokenPipeError, KeyboardInterrupt):
            pass  # the process that asked is gone
        os._exit(0)


def draft(package: str, sources: list[Source], facts: FileFacts) -> Draft:
    plan: Draft = {
        "facts": facts.recorded,
        "portions": [],
        "packages": [],
        "manifests": [],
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
        "files": {},
        "patches": {},
    }
    try:
        manifests = discovery.discover(sources, facts)
    except InputError as error:
        return plan | {"error": str(error), "packages": sorted(discovery.guess_packages(sources))}
    shipped = {file: f"builtin:{name}" for name, file in discovery.builtins().items()}
    plan["manifests"] = [(owner, file, shipped.get(file, "")) for file, owner in manifests.files.items()]
    clauses = (clause for patch in manifests.patches for clause in patch.when)
    plan["switches"] = sorted({clause.name for clause in clauses if isinstance(clause, conditions.Switch)})
    patches = [patch for patch in manifests.patches if package in patch.packages]
    world = Installed(facts)
    surface = Surface(world)
    plan["portions"] = world.portions(package) if patches or package in manifests.compat else []
    if package in manifests.compat:
        from patchkit import catalogue

        selection = catalogue.select(package, manifests.compat[package], surface, facts)
        patches += selection.patches
        plan["removed"], plan["explanations"] = _by_module(selection.removed), selection.errors
    result = engine.run(patches, surface, manifests.locks)
    errors = []
    for outcome in result.outcomes.values():
        if outcome.patch.is_catalogued:
            plan["rows"] += [row(outcome)] if outcome.fits and not outcome.patch.entry.is_alias else []
            continue
        plan["rows"].append(row(outcome))
        if outcome.state in ("broken", "conflict") and outcome.patch.entry.required:
            errors.append(str(outcome))
        elif outcome.state in ("broken", "conflict", "drifted"):
            plan["warnings"].append(str(outcome))
    plan["packages"], plan["error"] = sorted(manifests.packages), "\n".join(errors)
    plan["aliases"] = {old: new for old, new in result.aliases.items() if old.partition(".")[0] == package}
    for file in result.files:
        if file.module.partition(".")[0] == package:
            plan["patches"][file.module] = [patch.id for patch in file.patches]
            plan["files"][file.module] = {
                "path": file.path,
                "content": file.content,
                "is_new": file.original is None,
                "blocks": file.blocks,
                "flags": file.flags,
                "outside_only": _is_outside_only(file),
            }
    applied = [outcome.patch for outcome in result.outcomes.values() if outcome.fits]
    plan["providers"] = sorted({patch.entry.provider.package for patch in applied if patch.entry.provider})
    plan["imports"] = sorted({name for patch in applied for name in _imported_by(patch)})
    _record_own_files(facts)
    return plan


def _is_outside_only(file: PatchedFile) -> bool:
    is_new_module = file.original is None and file.blocks is not None
    return is_new_module and all(patch.is_catalogued for patch in file.patches)


def _imported_by(patch: Patch) -> set[str]:
    if patch.is_catalogued:
        return set()
    return cache_tag.imported_names(patch.entry.new_code) | (patch.packages - {patch.target.package})


def _record_own_files(facts: FileFacts) -> None:
    """Another patchkit may plan otherwise, or store a plan in another form."""
    loaded = [module.__file__ for name, module in sys.modules.items() if name.partition(".")[0] == "patchkit"]
    storing = [os.path.join(os.path.dirname(os.path.dirname(__file__)), name) for name in _STORING_MODULES]
    for file in filter(None, [*loaded, *storing]):
        facts.probe("read", file)


def _by_module(notes: dict[str, str]) -> dict[str, bytes]:
    grouped: dict[str, dict[str, str]] = {}
    for target, note in notes.items():
        module, _, name = target.partition(":")
        note = sys.intern(note.removeprefix(target))  # most are alike then, and marshal stores each once
        grouped.setdefault(module, {})[name] = note
        if not name:
            parent, _, child = module.rpartition(".")
            grouped.setdefault(parent, {}).setdefault(child, note)
    return {module: marshal.dumps(inside) for module, inside in grouped.items()}


def row(outcome: engine.Outcome) -> Row:
    patch = outcome.patch
    return {
        "id": patch.id,
        "state": outcome.state,
        "target": str(patch.target),
        "file": patch.file,
        "line": patch.line,
        "message": outcome.message,
        "required": patch.entry.required,
        "why": patch.entry.why.strip(),
        "upstream": patch.entry.upstream.strip(),
    }
