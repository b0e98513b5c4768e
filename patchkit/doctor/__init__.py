"""`doctor`: why a vLLM environment is broken. One module per family of diagnoses; they may know vLLM and torch.

Layer: tools
"""

from __future__ import annotations

from dataclasses import replace

from patchkit.doctor import builds, damage, hook, libraries, platforms, shadowing
from patchkit.doctor.site import Site
from patchkit.output.findings import Finding

_ORDER = {"error": 0, "warning": 1, "info": 2}


def examine(site: Site) -> list[Finding]:
    found = [*shadowing.diagnose(site), *damage.diagnose(site)]
    unfit = [*builds.diagnose(site), *libraries.diagnose(site), *damage.missing_binaries(site)]
    trial = platforms.try_out(site)
    if trial.plugin_platform:
        # Such a plugin brings its own kernels, so what vLLM's were built for need not matter.
        note = f" The platform plugin {trial.plugin_platform} loads all the same."
        unfit = [
            replace(each, severity="warning", message=each.message + note) if each.severity == "error" else each
            for each in unfit
        ]
    found += [*unfit, *platforms.diagnose(site, trial), *hook.diagnose(site)]
    return sorted(dict.fromkeys(found), key=lambda each: _ORDER[each.severity])
