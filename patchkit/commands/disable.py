from __future__ import annotations

import argparse
import sys

from patchkit.enable import start_up
from patchkit.errors import printable
from patchkit.hook import switched_on


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no options."""


def execute(options: argparse.Namespace) -> int:
    print(printable(f"Disabled in {sys.prefix}." if start_up.disable() else f"Nothing is enabled in {sys.prefix}."))
    for prefix in switched_on.enabled_environments():
        print(printable(f"What is enabled in {prefix} still applies here. Run patchkit disable there too."))
    if plugins := sorted({owner for _, owner, _ in switched_on.entry_points()}):
        print(printable(f"Installed plugins still bring theirs: {', '.join(plugins)}. PATCHKIT_DISABLE=1 stops all."))
    return 0
