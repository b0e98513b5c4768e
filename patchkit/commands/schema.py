"""`patchkit schema`: the JSON Schema of manifests, for editors."""

from __future__ import annotations

import argparse
import json

from patchkit.manifests.schema import json_schema


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no options."""


def execute(options: argparse.Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0
