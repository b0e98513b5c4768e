from __future__ import annotations

import argparse

from patchkit.check import checking
from patchkit.check.memory import remembered
from patchkit.check.plugin import python_files
from patchkit.commands import add_compat, pyproject
from patchkit.commands import options as shared
from patchkit.errors import InputError
from patchkit.manifests import discovery
from patchkit.output import findings
from patchkit.output.findings import Finding
from patchkit.surface.world import Given, Installed, World


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the plugin's folders or files")
    parser.add_argument(
        "--against", action="append", default=[], metavar="SOURCE", help=f"{shared.SOURCE}; once for each package"
    )
    parser.add_argument(
        "--from", action="append", default=[], dest="old", metavar="SOURCE", help="report only what is new since this"
    )
    parser.add_argument("-m", "--manifest", action="append", default=[], metavar="FILE", help="what it repairs is fine")
    add_compat(parser)
    shared.add_offline(parser)
    shared.add_format(parser)


def execute(options: argparse.Namespace) -> int:
    manifests = discovery.discover(discovery.given(options.manifest or pyproject.load().manifests, options.compat))
    packages = {"torch", "vllm", *manifests.packages}
    new: World = _given(options.against, packages, options) if options.against else Installed()
    old = _given(options.old, packages, options) if options.old else None
    if old:
        for package in old.packages:
            if not new.tree(package):
                raise InputError(
                    f"--from is of {package}, and there is none to compare it with", f"add --against {package}@latest"
                )
        # A package that only --against names did not change.
        others = [new.tree(package) for package in (new.packages if isinstance(new, Given) else packages)]
        old = Given(*filter(None, others), *filter(None, map(old.tree, old.packages)))
    elif not options.against and not any(map(new.tree, packages)):
        raise InputError("neither vLLM nor torch is installed", "name a release, such as --against vllm@latest")
    shared.add_catalogue(manifests, new, python_files(options.paths))

    def compute() -> list[Finding]:
        return checking.check_and_explain(options.paths, new, old, manifests.patches)

    found = remembered(options.paths, new, old, manifests.patches, compute) if isinstance(new, Given) else compute()
    return findings.show(found, options.format, "check")


def _given(sources: list[str], packages: set[str], options: argparse.Namespace) -> Given:
    trees = [tree for source in sources for tree in shared.one_release(source, packages, options)]
    if len({tree.package for tree in trees}) < len(trees):
        raise InputError("two sources are releases of one package", "check one release at a time")
    return Given(*trees)
