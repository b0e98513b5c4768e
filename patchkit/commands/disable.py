"""`patchkit disable`: forget every manifest that was enabled in this environment."""

from __future__ import annotations

import argparse
import sys

from patchkit.enable import switching
from patchkit.errors import printable
from patchkit.hook import switched_on


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no options."""


def execute(options: argparse.Namespace) -> int:
    if switching.disable():
        lines = [f"Disabled in {sys.prefix}."]
    else:
        lines = [f"Nothing is enabled in {sys.prefix}."]
    for prefix in switched_on.enabled_environments():
        lines.append(
            f"What is enabled in {prefix} still applies here. Run patchkit disable there too."
        )
    if plugins := sorted({source.owner for source in switched_on.entry_points()}):
        names = ", ".join(plugins)
        lines.append(
            f"Installed plugins still bring theirs: {names}. PATCHKIT_DISABLE=1 stops all."
        )
    print(printable("\n".join(lines)))
    return 0
