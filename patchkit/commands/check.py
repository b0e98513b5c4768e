"""`patchkit check`: find a plugin's uses of upstream that break in a release."""

from __future__ import annotations

import argparse
import sys

from patchkit.check import checking
from patchkit.check.baseline import Baseline
from patchkit.check.cache.run_cache import remembered
from patchkit.check.launch import files as launch
from patchkit.check.launch.checking import LaunchCheck, unmended
from patchkit.commands import add_compat, add_manifest, pyproject
from patchkit.commands import options as shared
from patchkit.errors import InputError, counted, printable
from patchkit.manifests import discovery
from patchkit.output import findings
from patchkit.plugin.files import python_files
from patchkit.surface.world import GivenWorld, InstalledWorld, World


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="the plugin's folders or files, or scripts and YAML files that launch vLLM",
    )
    parser.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="SOURCE",
        help=f"{shared.SOURCE}; once for each package",
    )
    parser.add_argument(
        "--from",
        action="append",
        default=[],
        dest="old",
        metavar="SOURCE",
        help="report only what is new since this",
    )
    parser.add_argument("--baseline", metavar="FILE", help="leave out the findings accepted there")
    parser.add_argument(
        "--accept", action="store_true", help="write the present findings to the baseline"
    )
    parser.add_argument(
        "--blame", action="store_true", help="name the release or commit that caused each finding"
    )
    add_manifest(parser, "what it repairs is fine")
    add_compat(parser)
    shared.add_offline(parser)
    shared.add_format(parser)


def execute(options: argparse.Namespace) -> int:
    if options.accept and not options.baseline:
        raise InputError("--accept has no file to write", "add --baseline patchkit-baseline.json")
    if options.blame and not options.old:
        remedy = "add --from with a release or a commit that worked"
        raise InputError("--blame has no place to start", remedy)
    manifest_files = options.manifest or pyproject.load().manifests
    manifests = discovery.discover(discovery.given(manifest_files, options.compat))
    packages = {"torch", "vllm", *manifests.packages}
    new = _given(options.against, packages, options) if options.against else InstalledWorld()
    old = _old_releases(new, packages, options) if options.old else None
    if not old and not options.against and not any(map(new.tree, packages)):
        remedy = "name a release, such as --against vllm@latest"
        raise InputError("neither vLLM nor torch is installed", remedy)
    launch_files, python_paths = launch.at(options.paths)
    if python_paths:
        shared.add_catalogue(manifests, new, python_files(python_paths))

    patches = manifests.patches
    plugin = checking.plugin_at(python_paths, new, old, patches)

    baseline = Baseline(options.baseline, plugin, not options.accept) if options.baseline else None

    launch_check = LaunchCheck(launch_files, plugin, manifests.compat, options.blame)
    of_launches = launch_check.findings(new, old)

    if not python_paths:
        found = []
    elif isinstance(new, GivenWorld):
        with remembered(plugin, new, old, patches) as (memory, answers):
            found = checking.check_and_explain(plugin, new, old, patches, None, memory, answers)
    else:
        found = checking.check_and_explain(plugin, new, old, patches)
    found = unmended(found, manifests.compat, new) + of_launches
    if baseline:
        for file in launch_check.files:
            baseline.cover(file.path, file.content)
        found = _not_accepted(found, baseline, options)
    if options.blame and old:
        from patchkit.check import blame  # it brings the readers of indexes and of git

        offline = options.offline or pyproject.load().offline
        of_python = [finding for finding in found if finding not in of_launches]
        blamed = blame.blamed(of_python, plugin, new, old, patches, offline)
        found = [*blamed, *(finding for finding in found if finding in of_launches)]
    return findings.show(found, options.format, "check")


def _not_accepted(
    found: list[findings.Finding], baseline: Baseline, options: argparse.Namespace
) -> list[findings.Finding]:
    if options.accept:
        baseline.accept(found)
    fresh = baseline.new_among(found)
    accepted = counted(len(found) - len(fresh), "finding")
    print(printable(f"{accepted} accepted in {options.baseline}."), file=sys.stderr)
    return fresh


def _old_releases(new: World, packages: set[str], options: argparse.Namespace) -> GivenWorld:
    """Return the releases of --from. A package that it does not name is taken to be unchanged."""
    old = _given(options.old, packages, options)
    for package in old.packages:
        if not new.tree(package):
            cause = f"--from is of {package}, and there is none to compare it with"
            raise InputError(cause, f"add --against {package}@latest")
    current = map(new.tree, new.packages if isinstance(new, GivenWorld) else packages)
    return GivenWorld(*filter(None, current), *filter(None, map(old.tree, old.packages)))


def _given(sources: list[str], packages: set[str], options: argparse.Namespace) -> GivenWorld:
    trees = [tree for source in sources for tree in shared.one_release(source, packages, options)]
    if len({tree.package for tree in trees}) < len(trees):
        raise InputError("two sources are releases of one package", "check one release at a time")
    return GivenWorld(*trees)
