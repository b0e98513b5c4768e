"""Patching a package that was imported before its manifests were known.

Appended statements can still be run in its loaded modules, and its other modules are patched when
they are imported. A change of existing lines in a loaded module comes too late.
"""

import os
import sys

from patchkit import PatchError, _is_running, workers
from patchkit.hook import activation, plans, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import Plan

_NEXT = "  next: call patchkit.install() earlier, or use patchkit enable or patchkit run"


def catch_up(package: str) -> None:
    """Put an imported package's plan in force. Raises PatchError if a required patch is missed."""
    plan = plans.require(package)
    workers.verify(package, plan)
    if plan is None:
        return
    missed = _append_to_loaded_modules(plan)
    if plan["overlay"] and not missed and not _is_loaded_from(plan["overlay"], package):
        warn(
            f"{package} was imported before its patches were known. They apply, "
            f"but a tool that reads {package}'s folder does not see them.\n{_NEXT}"
        )
    errors = _mark_as_broken(plan, missed)
    activation.put_in_force(package, plan)
    if errors:
        raise PatchError("\n".join(errors))


def catch_up_or_warn(package: str) -> None:
    """Catch up with a package that was not watched, in a program that may not care for patches."""
    try:
        catch_up(package)
    except PatchError as error:
        activation.settled.pop(package, None)  # so that the import of a watched package raises it
        warn(str(error))


def _append_to_loaded_modules(plan: "Plan") -> "dict[str, str]":
    """Run the blocks that have not run yet. Return each missed patch's id, with its module."""
    missed: dict[str, str] = {}
    for name, module in plan["modules"].items():
        has_run = activation.has_run.setdefault(name, set())
        if name not in sys.modules or name in plan["aliases"] or module["digest"] in has_run:
            continue
        if module["blocks"] is None or _is_running(name):
            missed.update(dict.fromkeys(module["patches"], name))
            continue
        for text, code in plans.appended_blocks(module):
            if text not in has_run:
                exec(code, vars(sys.modules[name]))
                has_run.add(text)
    return missed


def _is_loaded_from(folder: str, package: str) -> bool:
    file = getattr(sys.modules[package], "__file__", None) or ""
    return file.startswith(folder + os.sep)


def _mark_as_broken(plan: "Plan", missed: "dict[str, str]") -> "list[str]":
    """Note the missed patches in the plan. Return the errors of the required; warn of the rest."""
    errors = []
    for patch in plans.applied_patches(plan):
        if patch["id"] not in missed:
            continue
        patch["state"] = "broken"
        patch["message"] = f"{missed[patch['id']]} was imported before this patch was known."
        headline = f"{patch['file']}:{patch['line']}: broken: {patch['id']}"
        report = f"{headline}\n  {patch['message']}\n{_NEXT}"
        if patch["required"]:
            errors.append(report)
        else:
            warn(report)
    return errors
