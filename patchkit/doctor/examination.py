"""The registry of the rules that examine an environment, and the order in which they run."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from patchkit.doctor.environment import Environment
from patchkit.doctor.rules import (
    bad_manifest,
    broken_metadata,
    broken_plugin,
    build_mismatch,
    changed_sources,
    extensions,
    failed_import,
    hidden_sitecustomize,
    interpreter_fails,
    interrupted_pip,
    lost_variable,
    missing_binaries,
    no_platform,
    not_hooked,
    not_installed,
    old_pynvml,
    shadowed,
    stale_patch,
    stale_plugin,
    unmet_pin,
    unusable_cache,
    wrong_build,
    wrong_metadata,
)
from patchkit.output.findings import Finding

EnvironmentRule = Callable[[Environment], Iterable[Finding]]
PackageRule = Callable[[Environment, str], Iterable[Finding]]

# Which copy of a package is imported. These are asked about vLLM, torch, and then the others.
PACKAGE_RULES: list[PackageRule] = [
    not_installed.examine,
    shadowed.examine,
    wrong_metadata.examine,
]
# Whether the installation is whole.
INSTALLATION_RULES: list[EnvironmentRule] = [
    interpreter_fails.examine,
    broken_metadata.examine,
    interrupted_pip.examine,
    changed_sources.examine,
]
# Whether the builds fit each other and the hardware. Beside a working platform plugin, which
# brings its own kernels, their errors are only warnings.
BUILD_RULES: list[EnvironmentRule] = [
    unmet_pin.examine,
    wrong_build.examine,
    build_mismatch.examine,
    old_pynvml.examine,
    extensions.examine,
    missing_binaries.examine,
]
# What happens when a program starts: vLLM's plugins and platform, then patchkit itself.
START_RULES: list[EnvironmentRule] = [
    broken_plugin.examine,
    stale_plugin.examine,
    failed_import.examine,
    no_platform.examine,
    lost_variable.examine,
    bad_manifest.examine,
    hidden_sitecustomize.examine,
    not_hooked.examine,
    stale_patch.examine,
    unusable_cache.examine,
]

_GRAVEST_FIRST = ["error", "warning", "info"]


def examine(environment: Environment) -> list[Finding]:
    """Return the findings of every rule: the gravest first, and else in the order of the rules."""
    findings: list[Finding] = []
    for package in environment.locations:
        for rule in PACKAGE_RULES:
            findings += rule(environment, package)
    findings += _run(INSTALLATION_RULES, environment)
    for finding in _run(BUILD_RULES, environment):
        findings.append(_allowing_for_plugin(finding, environment.trial.plugin_platform))
    findings += _run(START_RULES, environment)
    distinct = dict.fromkeys(findings)
    return sorted(distinct, key=lambda finding: _GRAVEST_FIRST.index(finding.severity))


def _run(rules: list[EnvironmentRule], environment: Environment) -> list[Finding]:
    return [finding for rule in rules for finding in rule(environment)]


def _allowing_for_plugin(finding: Finding, plugin_platform: str | None) -> Finding:
    if not plugin_platform or finding.severity != "error":
        return finding
    message = f"{finding.message} The platform plugin {plugin_platform} loads all the same."
    return replace(finding, severity="warning", message=message)
