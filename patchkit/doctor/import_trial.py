"""What comes of importing vLLM in a child, and of calling the plugins that vLLM would call."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from patchkit.doctor import probes
from patchkit.doctor.distributions import DistributionFolder

_PLATFORM_GROUP = "vllm.platform_plugins"
_GENERAL_GROUP = "vllm.general_plugins"
# The share of the time limit after which the child prints where it is.
_TIME_OF_STACK_DUMP = 0.8

# It answers again after each general plugin that raises, since the next may end the process.
_PROBE = """
import sys
sys.path[:] = sys.path[sys.path[:1] == [""] :]
import faulthandler, json, os, pkgutil, traceback
faulthandler.enable()
faulthandler.dump_traceback_later(float(sys.argv[1]))
answer = {"platform_plugins": {}, "general_plugins": {}}
try:
    import vllm
    from vllm.platforms import current_platform
    answer["platform"] = [type(current_platform).__module__, type(current_platform).__name__]
except BaseException:
    answer["failure"] = traceback.format_exc()
try:
    if "platform" in answer and "LLM" in getattr(vllm, "__all__", ()):
        vllm.LLM  # `import vllm` alone leaves most of vLLM, and of what it requires, for later
except BaseException:
    answer["failure"] = traceback.format_exc()
for name, value in json.loads(sys.argv[2]).items():
    try:
        answer["platform_plugins"][name] = {"offers": str(pkgutil.resolve_name(value)() or "")}
    except BaseException:
        answer["platform_plugins"][name] = {"traceback": traceback.format_exc()}
print("\\nANSWER", json.dumps(answer), flush=True)
for name, value in json.loads(sys.argv[3]).items() if "platform" in answer else ():
    function = None
    try:
        function = pkgutil.resolve_name(value)
        function()
    except BaseException:
        call = {"traceback": traceback.format_exc(), "stops_vllm": function is not None}
        answer["general_plugins"][name] = call
        print("\\nANSWER", json.dumps(answer), flush=True)
os._exit(0)
"""


@dataclass(frozen=True)
class VllmPlugin:
    """An entry point in one of vLLM's two groups."""

    distribution: DistributionFolder
    is_platform: bool  # else it is a general plugin
    name: str
    function: str  # as `module:name`

    def __str__(self) -> str:
        return f"the plugin {self.name} of {self.distribution}"

    @property
    def file(self) -> Path:
        """Where it is declared."""
        return self.distribution.folder / "entry_points.txt"

    @property
    def is_allowed(self) -> bool:
        """Whether VLLM_PLUGINS, if that is set, lets vLLM load it."""
        allowed = os.environ.get("VLLM_PLUGINS")
        return allowed is None or self.name in allowed.split(",")


def plugins_of(distribution: DistributionFolder) -> list[VllmPlugin]:
    plugins = []
    for group in (_PLATFORM_GROUP, _GENERAL_GROUP):
        for name, value in distribution.entry_points(group).items():
            function = value.partition("[")[0].replace(" ", "")  # without its extras
            plugins.append(VllmPlugin(distribution, group == _PLATFORM_GROUP, name, function))
    return plugins


class PluginCall(NamedTuple):
    """What came of loading and calling one plugin."""

    offers: str = ""  # the platform's class, as a dotted name
    traceback: str = ""
    stops_vllm: bool = False  # vLLM guards the import of a general plugin, but not the call


@dataclass(frozen=True)
class ImportTrial:
    """With no field given, it says that there was no vLLM to import."""

    cut_short: probes.ProbeAnswer | None = None  # if the child hung or crashed
    failure: str = ""  # the traceback, if the import raised
    platform: tuple[str, str] | None = None  # if it got so far: the class's module and name
    platform_plugins: dict[str, PluginCall] = field(default_factory=dict)
    general_plugins: dict[str, PluginCall] = field(default_factory=dict)

    @property
    def has_platform(self) -> bool:
        return self.platform is not None and self.platform[1] != "UnspecifiedPlatform"

    @property
    def plugin_platform(self) -> str | None:
        """The name of the active platform's class, unless that is one of vLLM's own."""
        if self.platform is None or not self.has_platform:
            return None
        module, name = self.platform
        return None if module.startswith("vllm.") else name

    def call_of(self, plugin: VllmPlugin) -> PluginCall:
        calls = self.platform_plugins if plugin.is_platform else self.general_plugins
        return calls.get(plugin.name, PluginCall())


def run(plugins: Iterable[VllmPlugin], timeout: float) -> ImportTrial:
    """Import vLLM in a child, then call the plugins that are allowed and are not vLLM's own."""
    called = [
        plugin for plugin in plugins if plugin.is_allowed and plugin.distribution.name != "vllm"
    ]
    platforms = {plugin.name: plugin.function for plugin in called if plugin.is_platform}
    general = {plugin.name: plugin.function for plugin in called if not plugin.is_platform}
    arguments = str(timeout * _TIME_OF_STACK_DUMP), json.dumps(platforms), json.dumps(general)
    answer = probes.ask(_PROBE, *arguments, timeout=timeout)
    report = answer.value
    if report is None:
        return ImportTrial(cut_short=answer)

    def calls(group: str) -> dict[str, PluginCall]:
        return {name: PluginCall(**call) for name, call in report[group].items()}

    return ImportTrial(
        failure=report.get("failure", ""),
        platform=tuple(report["platform"]) if "platform" in report else None,
        platform_plugins=calls("platform_plugins"),
        general_plugins=calls("general_plugins"),
    )
