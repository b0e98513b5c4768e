from __future__ import annotations

import argparse
import json

from patchkit import engine, settings
from patchkit.manifests import discovery
from patchkit.planner import row
from patchkit.surface.model import Surface
from patchkit.surface.world import Installed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="manifests; by default, those that are enabled")
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def execute(options: argparse.Namespace) -> int:
    manifests = discovery.discover(discovery.given(options.files) or settings.sources())
    outcomes = engine.run(manifests.patches, Surface(Installed()), manifests.locks).outcomes.values()
    if options.json:
        print(json.dumps({"patches": [{**row(each), "against": "installed"} for each in outcomes]}, indent=2))
    else:
        print(*outcomes, sep="\n")
    return int(any(each.state not in ("applies", "inactive") for each in outcomes))
