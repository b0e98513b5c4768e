from __future__ import annotations

import argparse
import json
import os

from patchkit import prune
from patchkit.errors import printable
from patchkit.hook import cache


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["show", "prune"], default="show")
    parser.add_argument("--all", action="store_true", help="prune what is current too, unless a process is using it")
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def execute(options: argparse.Namespace) -> int:
    folders = [folder for folder in cache.folders() if os.path.isdir(folder) and cache.trusted(folder)]
    rows = []
    for item in (item for folder in folders for item in prune.items(folder)):
        wanted = options.action == "prune" and (options.all or item.state == "stale")
        size = item.bytes
        state = "removed" if wanted and prune.remove(item) else item.state
        rows.append({"path": str(item.path), "kind": item.kind, "state": state, "bytes": size})
    for folder in folders if options.action == "prune" else ():
        prune.remove_idle_locks(folder)
    if options.json:
        print(json.dumps({"folders": folders, "entries": rows}, indent=2))
        return 0
    for row in rows:
        print(printable(f"{row['state']:<8} {row['kind']:<8} {row['bytes']:>12,}  {row['path']}"))
    if not rows:
        print(printable(f"The cache in {cache.user_folder()} is empty."))
    return 0
