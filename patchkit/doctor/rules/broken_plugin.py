"""A plugin has no effect: a setting leaves it out, its function does not exist, or it raises."""

from __future__ import annotations

import os
from collections.abc import Iterator

from patchkit.doctor import tracebacks
from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.doctor.import_trial import ImportTrial, VllmPlugin
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.remedies import pip
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.surface.world import InstalledWorld

PLUGIN_FILTERED = DoctorCode("plugin-filtered")
PLUGIN_UNRESOLVED = DoctorCode("plugin-unresolved")
PLUGIN_RAISES = DoctorCode("plugin-raises")


def examine(environment: Environment) -> Iterator[Finding]:
    trial = environment.trial
    for plugin in environment.plugins:
        if not plugin.is_allowed:
            if plugin.is_platform:
                yield _not_allowed(plugin, trial)
        elif not _may_exist(plugin.function):
            yield _unresolved(plugin, trial)
        elif _is_overruled(plugin, trial):
            yield _overruled(plugin)
        elif trial.call_of(plugin).traceback and not trial.failure:
            yield _raises(plugin, trial)


def _may_exist(function: str) -> bool:
    try:
        return (
            Surface(InstalledWorld()).find(Target.parse(function)).presence is not Presence.ABSENT
        )
    except ValueError:
        return False


def _is_overruled(plugin: VllmPlugin, trial: ImportTrial) -> bool:
    """Recent releases ask no platform plugin when the target device is the CPU."""
    offered = trial.call_of(plugin).offers
    if not offered or offered.startswith("vllm."):
        return False
    has_own_platform = trial.has_platform and not trial.plugin_platform
    return has_own_platform and os.environ.get("VLLM_TARGET_DEVICE", "").lower() == "cpu"


def _not_allowed(plugin: VllmPlugin, trial: ImportTrial) -> Finding:
    message = f"VLLM_PLUGINS={os.environ['VLLM_PLUGINS']} leaves out {plugin}."
    remedy = f"unset VLLM_PLUGINS, or add {plugin.name} to it"
    severity = error_if(not trial.has_platform)
    return PLUGIN_FILTERED.finding(severity, message, remedy, target=plugin.name, file=plugin.file)


def _overruled(plugin: VllmPlugin) -> Finding:
    message = f"VLLM_TARGET_DEVICE=cpu selects vLLM's own CPU platform, and leaves out {plugin}."
    remedy = "unset VLLM_TARGET_DEVICE, if you mean to use the plugin"
    return PLUGIN_FILTERED.finding("warning", message, remedy, target=plugin.name, file=plugin.file)


def _unresolved(plugin: VllmPlugin, trial: ImportTrial) -> Finding:
    message = f"{plugin} points at {plugin.function}, which does not exist."
    remedy = pip(f"install --force-reinstall --no-deps {plugin.distribution.name}")
    severity = _severity_of_loss(plugin, trial)
    return PLUGIN_UNRESOLVED.finding(
        severity, message, remedy, target=plugin.name, file=plugin.file
    )


def _raises(plugin: VllmPlugin, trial: ImportTrial) -> Finding:
    call = trial.call_of(plugin)
    errors = tracebacks.errors(call.traceback)
    error = (
        errors[-1].first_cause
        if errors
        else LoggedError("", call.traceback.strip().splitlines()[-1])
    )
    effect = "which stops vLLM" if call.stops_vllm else "and vLLM goes on without it"
    message = f"{plugin} raises, {effect}: {error}"
    name = plugin.distribution.name
    remedy = f"install a release of {name} that is made for this vLLM and this machine"
    is_fatal = call.stops_vllm and trial.has_platform
    severity = "error" if is_fatal else _severity_of_loss(plugin, trial)
    file, line = error.place
    return PLUGIN_RAISES.finding(
        severity, message, remedy, target=plugin.name, file=file, line=line
    )


def _severity_of_loss(plugin: VllmPlugin, trial: ImportTrial) -> Severity:
    """Where another plugin's platform is at work, this one was probably not the one meant."""
    return error_if(plugin.is_platform and not trial.plugin_platform)
