"""`patchkit status`: show what is enabled, as a fresh interpreter sees it."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from patchkit.enable import fresh
from patchkit.errors import printable

if TYPE_CHECKING:
    from patchkit.hook.plans.format import PatchStatus

_ORIGINS = {
    "enable": "patchkit enable",
    "environment": "PATCHKIT_MANIFESTS",
    "driver": "the Ray driver",
    "entry-point": "the plugin {owner}",
}
_STATE_WIDTH = 9


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def execute(options: argparse.Namespace) -> int:
    status = fresh.status()
    if options.json:
        print(json.dumps(status, indent=2))
    else:
        print(printable("\n".join(_lines(status))))
    return 1 if status["errors"] else 0


def _lines(status: dict[str, Any]) -> Iterator[str]:
    if status["disabled"]:
        yield "patchkit is off: PATCHKIT_DISABLE is set."
        return
    if not status["installed"]:
        yield "patchkit does not start in a fresh interpreter.\n  next: patchkit enable"
        yield from status["errors"]
        return
    yield f"patchkit is on, and watches {', '.join(status['watching'])}."
    yield "\nManifests:" if status["manifests"] else "No manifest is enabled."
    for manifest in status["manifests"]:
        origin = _ORIGINS[manifest["origin"]].format(owner=manifest["owner"])
        yield f"  {manifest['manifest']}, from {origin}"
    for release in status["compat"]:
        yield f"The names of {release} keep working."
    if status["patches"]:
        yield "\nPatches:"
    elif status["manifests"] and not status["errors"]:
        yield "\nThey patch no package that is installed."
    for patch in status["patches"]:
        yield from _patch_lines(patch)
    for error in status["errors"]:
        yield f"\n{error}"


def _patch_lines(patch: PatchStatus) -> Iterator[str]:
    yield f"  {patch['state']:<{_STATE_WIDTH}}{patch['id']}"
    notes = patch["message"].splitlines()
    if patch["why"]:
        notes += f"why: {patch['why']}".splitlines()
    if patch["upstream"]:
        notes += f"upstream: {patch['upstream']}".splitlines()
    for note in notes:
        yield f"  {'':<{_STATE_WIDTH}}{note}"
