"""`patchkit build`: store the plans and overlays ahead, so that a read-only image starts warm."""

from __future__ import annotations

import argparse
import os
import sys

from patchkit import _watcher
from patchkit.commands import add_compat, add_manifest
from patchkit.errors import InputError, counted, printable
from patchkit.hook import cache, path_clauses, plans
from patchkit.hook.activation import installing
from patchkit.hook.overlay.importing import compile_the_rest


def configure(parser: argparse.ArgumentParser) -> None:
    add_manifest(parser, "as it will be given to patchkit run")
    add_compat(parser)


def execute(options: argparse.Namespace) -> int:
    # One user often builds an image and another runs it. So all may read what is built, and it
    # goes into the environment rather than a home.
    folder = cache.user_folder() if os.environ.get("PATCHKIT_CACHE_DIR") else cache.IN_ENVIRONMENT
    os.umask(0o022)
    sys.dont_write_bytecode = False
    installing.export_manifests(options.manifest)
    installing.export_compat(options.compat)
    index = plans.require(plans.INDEX, [folder])
    if index is None:
        cause = "no manifest is enabled, so there is nothing to build"
        raise InputError(cause, "run patchkit enable FILE first")
    _require_stored(index["key"], folder)

    has_failed = False
    has_patched = False
    # A watched package needs a plan even if nothing patches it, to know just that.
    for package in sorted(_watcher.packages.union(index["packages"])):
        plan = plans.find(package, [folder])
        if plan is None:
            continue
        if plan["error"]:
            print(plan["error"], file=sys.stderr)
            has_failed = True
            continue
        _require_stored(plan["key"], folder)
        compile_the_rest(plan)
        if plan["modules"]:
            modules = counted(len(plan["modules"]), "module")
            print(printable(f"{package}: {modules} patched, in {plan['overlay'] or folder}"))
            has_patched = True
        if paths := path_clauses.answers_of(plan):
            print(printable(_note_on_paths(package, paths)))
    if has_failed:
        return 1
    if not has_patched:
        print("No patch applies to what is installed.\n  next: patchkit lint says why")
    return 0


def _note_on_paths(package: str, paths: dict[str, bool]) -> str:
    """An image is seldom built on a machine that has the devices of those that run it."""
    states = [f"{'with' if matched else 'without'} {glob}" for glob, matched in paths.items()]
    return (
        f"{package}: built for a machine {' and '.join(states)}. Any other builds its own patches "
        "at the first import, and needs a writable cache for that."
    )


def _require_stored(key: str, folder: str) -> None:
    """Raise if a plan exists in memory only, which would do for an import but not here."""
    if not plans.load(folder, key):
        remedy = "set PATCHKIT_CACHE_DIR to a private folder"
        raise InputError("the cache cannot be written", remedy, folder)
