from __future__ import annotations

import argparse
import json
from typing import Any

from patchkit.enable import start_up
from patchkit.errors import printable

_ORIGINS = {
    "enable": "patchkit enable",
    "environment": "PATCHKIT_MANIFESTS",
    "driver": "the Ray driver",
    "entry-point": "the plugin {owner}",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def execute(options: argparse.Namespace) -> int:
    status = start_up.fresh_status()
    print(json.dumps(status, indent=2) if options.json else printable("\n".join(_lines(status))))
    return 1 if status["errors"] else 0


def _lines(status: dict[str, Any]) -> list[str]:
    if status["disabled"]:
        return ["patchkit is off: PATCHKIT_DISABLE is set."]
    if not status["installed"]:
        return ["patchkit does not start in a fresh interpreter.", "  next: patchkit enable", *status["errors"]]
    lines = [f"patchkit is on, and watches {', '.join(status['watching'])}."]
    lines += ["", "Manifests:"] if status["manifests"] else ["No manifest is enabled."]
    for each in status["manifests"]:
        lines.append(f"  {each['manifest']}, from {_ORIGINS.get(each['origin'], each['origin']).format(**each)}")
    lines += [f"The names of {each} keep working." for each in status["compat"]]
    if status["patches"]:
        lines += ["", "Patches:"]
    elif status["manifests"] and not status["errors"]:
        lines += ["", "They patch no package that is installed."]
    for row in status["patches"]:
        lines.append(f"  {row['state']:<9}{row['id']}")
        notes = [row["message"], *(f"{key}: {row[key]}" for key in ("why", "upstream") if row[key])]
        lines += [f"{'':11}{line}" for note in notes for line in note.splitlines()]
    return lines + [line for error in status["errors"] for line in ("", error)]
