"""`patchkit cache`: show the entries of the cache, or prune them."""

from __future__ import annotations

import argparse
import json
import os
from typing import Any

from patchkit.errors import printable
from patchkit.hook import cache
from patchkit.prune import inventory, removal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["show", "prune"], default="show")
    parser.add_argument(
        "--all", action="store_true", help="prune what is current too, unless a process is using it"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def execute(options: argparse.Namespace) -> int:
    is_pruning = options.action == "prune"
    folders = list(filter(cache.trusted, filter(os.path.isdir, cache.folders())))
    rows: list[dict[str, Any]] = []
    for folder in folders:
        for entry in inventory.entries_of(folder):
            size = entry.size()  # before it is gone
            is_unwanted = is_pruning and (options.all or entry.state == "stale")
            state = "removed" if is_unwanted and removal.remove(entry) else entry.state
            rows.append(
                {"path": str(entry.path), "kind": entry.kind, "state": state, "bytes": size}
            )
        if is_pruning:
            removal.remove_idle_locks(folder)

    if options.json:
        print(json.dumps({"folders": folders, "entries": rows}, indent=2))
    elif rows:
        for row in rows:
            print(printable("{state:<8} {kind:<8} {bytes:>12,}  {path}".format(**row)))
    else:
        print(printable(f"The cache in {cache.user_folder()} is empty."))
    return 0
