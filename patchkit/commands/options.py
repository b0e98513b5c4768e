"""Options that several commands share, and the way from them to manifests and trees."""

from __future__ import annotations

import argparse
import re
from collections.abc import Collection

from patchkit.commands import pyproject
from patchkit.errors import InputError
from patchkit.hook import switched_on
from patchkit.hook.file_facts import read
from patchkit.manifests import discovery
from patchkit.surface.model import Surface
from patchkit.surface.tree import Tree
from patchkit.surface.world import Given, Installed, World

SOURCE = "vllm==0.27.1, vllm@latest, a wheel, an sdist, a folder, or git+FOLDER@REVISION"


def add_offline(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--offline", action="store_true", help="use only what is in the cache, or in a git clone")


def add_format(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--format", choices=["text", "json", "github", "markdown"], help="how to print the results")
    group.add_argument("--json", dest="format", action="store_const", const="json", help="the same as --format json")


def manifests(references: list[str], compat: Collection[str] = ()) -> discovery.Manifests:
    """Those named; else those of [tool.patchkit]; else those that are enabled."""
    sources = discovery.given(references or pyproject.load().manifests, compat) or switched_on.sources()
    if not sources:
        raise InputError("there is no manifest", "name one, or list it under `manifests` in [tool.patchkit]")
    return discovery.discover(sources)


def add_catalogue(manifests: discovery.Manifests, world: World, files: list[str] | None = None) -> None:
    """Add the catalogue's patches for this release; given a program's files, only for the names that they mention."""
    if manifests.compat:
        from patchkit import catalogue

        words = files and {word.decode() for file in files for word in re.findall(rb"\w+", read(file) or b"")}
        manifests.patches += catalogue.patches(manifests.compat, Surface(world), words or None)


def trees(source: str, packages: Collection[str], options: argparse.Namespace) -> list[Tree]:
    """`packages` says which to take from a source that holds several."""
    from patchkit.releases import open_source

    return open_source(source, packages, offline=options.offline or pyproject.load().offline)


def one_release(source: str, packages: Collection[str], options: argparse.Namespace) -> list[Tree]:
    """The trees of a single release: one for each of its packages."""
    found = trees(source, packages, options)
    if len({tree.package for tree in found}) < len(found):
        cause = f"`{source}` stands for {len(found)} releases, and this command takes one"
        raise InputError(cause, f"name one, such as {found[-1].label}")
    return found


def world(source: str | None, packages: Collection[str], options: argparse.Namespace) -> World:
    """A source's trees or, without one, what this interpreter would import."""
    return Given(*one_release(source, packages, options)) if source else Installed()
