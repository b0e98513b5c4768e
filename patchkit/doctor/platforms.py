"""Platforms and plugins: which one vLLM would activate, and those that it drops in silence."""

from __future__ import annotations

import json
import os
import re
import signal
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from patchkit import PatchError
from patchkit.check.checking import check
from patchkit.doctor import tracebacks
from patchkit.doctor.site import Answer, Installed, Site, pip
from patchkit.errors import InputError, first_few
from patchkit.hook.switched_on import sources
from patchkit.manifests import discovery
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import Given
from patchkit.surface.world import Installed as InstalledWorld

PLATFORMS, GENERAL = "vllm.platform_plugins", "vllm.general_plugins"
_TRIAL = """
import sys
sys.path[:] = sys.path[sys.path[:1] == [""] :]
import faulthandler, json, os, pkgutil, traceback
faulthandler.enable()
faulthandler.dump_traceback_later(float(sys.argv[1]))
answer = {"plugins": {}, "general": {}}
try:
    import vllm
    from vllm.platforms import current_platform
    answer["platform"] = [type(current_platform).__module__, type(current_platform).__name__]
except BaseException:
    answer["failure"] = traceback.format_exc()
for name, value in json.loads(sys.argv[2]).items():
    try:
        answer["plugins"][name] = {"gives": str(pkgutil.resolve_name(value)() or "")}
    except BaseException:
        answer["plugins"][name] = {"raises": traceback.format_exc()}
print("\\nANSWER", json.dumps(answer), flush=True)
for name, value in json.loads(sys.argv[3]).items() if "platform" in answer else ():
    function = None
    try:
        function = pkgutil.resolve_name(value)
        function()
    except BaseException:
        answer["general"][name] = {"raises": traceback.format_exc(), "stops": function is not None}
        print("\\nANSWER", json.dumps(answer), flush=True)
os._exit(0)
"""


@dataclass(frozen=True)
class Plugin:
    distribution: Installed
    group: str
    name: str
    value: str

    @property
    def is_allowed(self) -> bool:
        return "VLLM_PLUGINS" not in os.environ or self.name in os.environ["VLLM_PLUGINS"].split(",")


@dataclass(frozen=True)
class Trial:
    """What a real `import vllm`, in a child, came to."""

    answer: Answer | None = None

    def __getitem__(self, key: str) -> Any:
        return ((self.answer and self.answer.value) or {}).get(key)

    @property
    def has_platform(self) -> bool:
        return bool(self["platform"]) and self["platform"][1] != "UnspecifiedPlatform"

    @property
    def plugin_platform(self) -> str | None:
        return self["platform"][1] if self.has_platform and not self["platform"][0].startswith("vllm.") else None


def _plugins(site: Site) -> list[Plugin]:
    return [
        Plugin(each, group, name, value.partition("[")[0].replace(" ", ""))
        for each in site.first.values()
        for group in (PLATFORMS, GENERAL)
        for name, value in each.entry_points(group).items()
    ]


def try_out(site: Site) -> Trial:
    if not site.for_scripts.get("vllm"):
        return Trial()
    plugins = [each for each in _plugins(site) if each.is_allowed and each.distribution.name != "vllm"]
    wanted = [{each.name: each.value for each in plugins if each.group == group} for group in (PLATFORMS, GENERAL)]
    return Trial(site.ask(_TRIAL, str(site.timeout * 0.8), *map(json.dumps, wanted)))


def diagnose(site: Site, trial: Trial) -> Iterator[Finding]:
    plugins = _plugins(site)
    for plugin in plugins:
        yield from _of_plugin(site, plugin, trial)
    for distribution in dict.fromkeys(each.distribution for each in plugins if each.is_allowed):
        yield from _stale_imports(site, [each for each in plugins if each.distribution == distribution], trial)
    if trial.answer is None:
        return
    status, output = trial.answer.status, trial.answer.output
    if trial.answer.value is None:
        frames = re.findall(r'File "([^"<]+)", line (\d+) in', output.partition("most recent call first")[2])
        file, line = (frames[0][0], int(frames[0][1])) if frames else ("", 0)
        if status is None:
            message = f"`import vllm` had not finished after {site.timeout:g} seconds."
            if frames:
                message += " It was at this line."
            remedy = "check the driver and any network mount; on a slow machine, raise --timeout"
            yield Finding("import-hangs", "error", "vllm", file, line, message, remedy)
        else:
            how = (signal.strsignal(-status) or "a signal") if status < 0 else f"status {status}"
            message = f"`import vllm` ends the interpreter: {how}."
            remedy = "mend the other findings first; compiled code that does not fit the machine or torch can do this"
            yield Finding("import-crashes", "error", "vllm", file, line, message, remedy)
    elif trial["failure"]:
        yield from tracebacks.diagnose(trial["failure"], "", "`import vllm` fails. ")
    elif not trial.has_platform:
        seen = ", ".join(site.devices.values()) or "none"
        message = f"no platform is active, so vLLM will say `Failed to infer device type`. Devices seen: {seen}."
        remedy = "mend the other findings; or install the build of vLLM, or the platform plugin, for this hardware"
        yield Finding("no-platform", "error", "vllm", "", 0, message, remedy)


def _of_plugin(site: Site, plugin: Plugin, trial: Trial) -> Iterator[Finding]:
    file, what = (
        str(plugin.distribution.folder / "entry_points.txt"),
        f"the plugin {plugin.name} of {plugin.distribution}",
    )
    # With another platform at work, a broken plugin is a fault only if it was the one meant.
    severity: Severity = "warning" if trial.plugin_platform or plugin.group == GENERAL else "error"
    if not plugin.is_allowed:
        if plugin.group == PLATFORMS:
            message = f"VLLM_PLUGINS={os.environ['VLLM_PLUGINS']} leaves out {what}."
            remedy = f"unset VLLM_PLUGINS, or add {plugin.name} to it"
            yield Finding(
                "plugin-filtered", "warning" if trial.has_platform else "error", plugin.name, file, 0, message, remedy
            )
        return
    try:
        resolves = Surface(InstalledWorld()).find(Target.parse(plugin.value)).presence is not Presence.ABSENT
    except ValueError:
        resolves = False
    result = (trial["plugins" if plugin.group == PLATFORMS else "general"] or {}).get(plugin.name, {})
    raised = result.get("raises")
    if not resolves:
        message = f"{what} points at {plugin.value}, which does not exist."
        remedy = pip("install --force-reinstall --no-deps", plugin.distribution.name)
        yield Finding("plugin-unresolved", severity, plugin.name, file, 0, message, remedy)
    elif result.get("gives") and _is_overruled(result["gives"], trial):
        message = f"VLLM_TARGET_DEVICE=cpu selects vLLM's own CPU platform, and leaves out {what}."
        remedy = "unset VLLM_TARGET_DEVICE, if you mean to use the plugin"
        yield Finding("plugin-filtered", "warning", plugin.name, file, 0, message, remedy)
    elif raised and not trial["failure"]:
        [error] = tracebacks.errors(raised)[-1:] or [tracebacks.Error("", raised.strip().splitlines()[-1], "", 0, 0)]
        # vLLM guards the import of a general plugin, but not the call.
        effect = "which stops vLLM" if result.get("stops") else "and vLLM goes on without it"
        severity = "error" if result.get("stops") and trial.has_platform else severity
        message = f"{what} raises, {effect}: {error.kind}: {error.message}"
        remedy = f"install a release of {plugin.distribution.name} that is made for this vLLM and this machine"
        yield Finding("plugin-raises", severity, plugin.name, error.file, error.line, message, remedy)


def _is_overruled(offered: str, trial: Trial) -> bool:
    """Recent releases ask no platform plugin when the target device is the CPU."""
    is_builtin = trial.has_platform and not trial.plugin_platform and not offered.startswith("vllm.")
    return is_builtin and os.environ.get("VLLM_TARGET_DEVICE", "").lower() == "cpu"


def _stale_imports(site: Site, plugins: list[Plugin], trial: Trial) -> Iterator[Finding]:
    vllm, distribution = site.for_scripts.get("vllm"), plugins[0].distribution
    modules = [each.value.partition(":")[0] for each in plugins if not each.value.startswith("vllm.")]
    trees = filter(None, map(InstalledWorld().tree, {each.partition(".")[0] for each in modules}))
    paths = [tree.location for tree in trees if isinstance(tree, FolderTree)]
    if not vllm or not paths or not os.path.isdir(vllm):
        return
    world = Given(FolderTree("vllm", vllm))
    try:
        manifests = discovery.discover(sources())
        patches = manifests.patches
        if manifests.compat:
            from patchkit import catalogue

            patches += catalogue.patches(manifests.compat, Surface(world))
        found = check(paths, world, None, patches)
    except (InputError, PatchError):
        return  # the manifest's fault has a finding of its own
    broken = [each for each in found if each.severity == "error" and each.code in ("missing-module", "missing-name")]
    if broken:
        first, version = broken[0], site.code_version("vllm")
        names = list(dict.fromkeys(each.target for each in broken))
        message = f"{distribution} uses what vllm {version} lacks: {first_few(names)}."
        remedy = (
            f"install a release of {distribution.name} for vllm {version}; patchkit check {paths[0]} lists them all"
        )
        is_idle = trial.plugin_platform or all(each.group == GENERAL for each in plugins)
        yield Finding(
            "stale-plugin", "warning" if is_idle else "error", first.target, first.file, first.line, message, remedy
        )
