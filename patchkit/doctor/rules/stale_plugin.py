"""A plugin imports what the installed vLLM lacks, even with the patches that are switched on."""

from __future__ import annotations

import os
from collections.abc import Iterator

from patchkit import PatchError, catalogue
from patchkit.check.checking import check
from patchkit.check.rules import missing_module, missing_name
from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.doctor.import_trial import VllmPlugin
from patchkit.errors import InputError, first_few
from patchkit.output.findings import Finding
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld, InstalledWorld

STALE_PLUGIN = DoctorCode("stale-plugin")

_BROKEN_IMPORT = (missing_module.RULE.code, missing_name.RULE.code)


def examine(environment: Environment) -> Iterator[Finding]:
    vllm = environment.usual_location("vllm")
    if not vllm or not os.path.isdir(vllm) or environment.patching.fault:
        return
    allowed = [plugin for plugin in environment.plugins if plugin.is_allowed]
    for distribution in dict.fromkeys(plugin.distribution for plugin in allowed):
        plugins = [plugin for plugin in environment.plugins if plugin.distribution == distribution]
        folders = _source_folders(plugins)
        if folders and (broken := _broken_imports(environment, vllm, folders)):
            yield _stale(environment, plugins, folders[0], broken)


def _source_folders(plugins: list[VllmPlugin]) -> list[str]:
    """Return where the top-level packages are that hold some plugins' functions."""
    functions = [plugin.function for plugin in plugins if not plugin.function.startswith("vllm.")]
    packages = {function.partition(":")[0].partition(".")[0] for function in functions}
    trees = map(InstalledWorld().tree, sorted(packages))
    return [tree.location for tree in trees if isinstance(tree, FolderTree)]


def _broken_imports(environment: Environment, vllm: str, folders: list[str]) -> list[Finding]:
    world = GivenWorld(FolderTree("vllm", vllm))
    manifests = environment.patching.manifests
    try:
        patches = manifests.patches + catalogue.patches(manifests.compat, Surface(world))
        findings = check(folders, world, None, patches)
    except (InputError, PatchError):
        return []  # a patch that does not fit has a finding of its own
    return [
        finding
        for finding in findings
        if finding.severity == "error" and finding.code in _BROKEN_IMPORT
    ]


def _stale(
    environment: Environment, plugins: list[VllmPlugin], folder: str, broken: list[Finding]
) -> Finding:
    distribution, version = plugins[0].distribution, environment.code_version("vllm")
    names = list(dict.fromkeys(finding.target for finding in broken))
    message = f"{distribution} uses what vllm {version} lacks: {first_few(names)}."
    remedy = (
        f"install a release of {distribution.name} for vllm {version}; "
        f"patchkit check {folder} lists them all"
    )
    offers_platform = any(plugin.is_platform for plugin in plugins)
    severity = error_if(offers_platform and not environment.trial.plugin_platform)
    first = broken[0]
    return STALE_PLUGIN.finding(
        severity, message, remedy, target=first.target, file=first.file, line=first.line
    )
