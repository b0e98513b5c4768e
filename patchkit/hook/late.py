"""Patching a package that was imported before its manifests were known."""

import marshal
import os
import sys

from patchkit.hook import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plan import Plan


def catch_up(package: str, plan: "Plan", ran: dict[str, set[str]]) -> str:
    """Append what can be appended to loaded modules. Returns the error for the patches that come too late, if any."""
    missed: dict[str, str] = {}
    for name, module in plan["modules"].items():
        done = ran.setdefault(name, set())
        if name not in sys.modules or name in plan["aliases"] or module["digest"] in done:
            continue
        if module["blocks"] is None or getattr(getattr(sys.modules[name], "__spec__", None), "_initializing", False):
            missed.update(dict.fromkeys(module["patches"], name))
            continue
        for text, code in marshal.loads(module["blocks"]):
            if text not in done:
                exec(code, vars(sys.modules[name]))
                done.add(text)
    top = getattr(sys.modules[package], "__file__", None) or ""
    if plan["overlay"] and not missed and not top.startswith(plan["overlay"] + os.sep):
        cache.warn(
            f"{package} was imported before its patches were known. They apply, but a tool that reads {package}'s "
            f"folder does not see them.\n  next: {_REMEDY}"
        )
    errors = []
    for row in plan["rows"]:
        if row["id"] in missed and row["state"] in ("applies", "drifted"):
            row["state"], row["message"] = "broken", f"{missed[row['id']]} was imported before this patch was known."
            report = f"{row['file']}:{row['line']}: broken: {row['id']}\n  {row['message']}\n  next: {_REMEDY}"
            if row["required"]:
                errors.append(report)
            else:
                cache.warn(report)
    return "\n".join(errors)


_REMEDY = "call patchkit.install() earlier, or use patchkit enable or patchkit run"
