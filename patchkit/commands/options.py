"""Options that several commands share, and the way from them to manifests and trees."""

from __future__ import annotations

import argparse
import re
from collections.abc import Collection

from patchkit.commands import pyproject
from patchkit.errors import InputError
from patchkit.hook import switched_on
from patchkit.hook.disk import read
from patchkit.manifests import discovery
from patchkit.surface.model import Surface
from patchkit.surface.tree import Tree
from patchkit.surface.world import GivenWorld, InstalledWorld, World

SOURCE = "vllm==0.27.1, vllm@latest, a wheel, an sdist, a folder, or git+FOLDER@REVISION"


def add_offline(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--offline", action="store_true", help="use only what is in the cache, or in a git clone"
    )


def add_format(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--format", choices=["text", "json", "github", "markdown"], help="how to print the results"
    )
    group.add_argument(
        "--json",
        dest="format",
        action="store_const",
        const="json",
        help="the same as --format json",
    )


def manifests(references: list[str], compat: Collection[str] = ()) -> discovery.Manifests:
    """Load the manifests that are named, or those of [tool.patchkit], or else the enabled ones."""
    sources = (
        discovery.given(references or pyproject.load().manifests, compat) or switched_on.sources()
    )
    if not sources:
        remedy = "name one, or list it under `manifests` in [tool.patchkit]"
        raise InputError("there is no manifest", remedy)
    return discovery.discover(sources)


def add_catalogue(
    manifests: discovery.Manifests, world: World, files: list[str] | None = None
) -> None:
    """Under --compat, add the catalogue's patches for this release.

    Given a program's files, add only those for names that the files mention.
    """
    if manifests.compat:
        from patchkit import catalogue

        words: set[str] = set()
        for file in files or ():
            words.update(word.decode() for word in re.findall(rb"\w+", read(file) or b""))
        manifests.patches += catalogue.patches(manifests.compat, Surface(world), words or None)


def trees(source: str, packages: Collection[str], options: argparse.Namespace) -> list[Tree]:
    """Open a source. `packages` says which to take from one that holds several."""
    from patchkit.releases import open_source

    return open_source(source, packages, offline=options.offline or pyproject.load().offline)


def one_release(source: str, packages: Collection[str], options: argparse.Namespace) -> list[Tree]:
    """The trees of a single release: one for each of its packages."""
    opened = trees(source, packages, options)
    if len({tree.package for tree in opened}) < len(opened):
        cause = f"`{source}` stands for {len(opened)} releases, and this command takes one"
        raise InputError(cause, f"name one, such as {opened[-1].label}")
    return opened


def pairs_of_trees(
    packages: Collection[str], options: argparse.Namespace
) -> list[tuple[Tree, Tree]]:
    """Return the old and the new tree of each package that both releases have."""
    olds = {tree.package: tree for tree in one_release(options.old, packages, options)}
    news = one_release(options.new, olds, options)
    pairs = [(olds[new.package], new) for new in news if new.package in olds]
    if not pairs:
        cause = f"`{options.old}` and `{options.new}` share no package"
        raise InputError(cause, "name two releases of one project")
    return pairs


def world(source: str | None, packages: Collection[str], options: argparse.Namespace) -> World:
    """A source's trees or, without one, what this interpreter would import."""
    return GivenWorld(*one_release(source, packages, options)) if source else InstalledWorld()
