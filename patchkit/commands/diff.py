from __future__ import annotations

import argparse
import sys

from patchkit import diffs, engine, settings
from patchkit.manifests import discovery
from patchkit.surface.model import Surface
from patchkit.surface.world import Installed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="manifests; by default, those that are enabled")


def execute(options: argparse.Namespace) -> int:
    manifests = discovery.discover(discovery.given(options.files) or settings.sources())
    result = engine.run(manifests.patches, Surface(Installed()), manifests.locks)
    diffs.show(b"".join(diffs.unified(file.path, file.original, file.content) for file in result.files))
    failed = [each for each in result.outcomes.values() if each.state in ("broken", "conflict")]
    for outcome in failed:
        print(outcome, file=sys.stderr)
    return int(bool(failed))
