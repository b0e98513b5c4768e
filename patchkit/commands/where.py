from __future__ import annotations

import argparse
import json

from patchkit.catalogue import history, lookup
from patchkit.errors import did_you_mean, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a target, a dotted name, or its last part alone")
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def execute(options: argparse.Namespace) -> int:
    stories = lookup.stories(options.name)
    if options.json:
        names = [{"name": name, "history": [vars(event) for event in events]} for name, events in stories.items()]
        print(json.dumps({"names": names}, indent=2))
    elif not stories and (shorter := _as_defined(options.name)):
        cause = f"The catalogue has no {options.name}, but it lists a name under the module that defines it."
        print(printable(f"{cause}\n  next: patchkit where {shorter}"))
    elif not stories:
        last = options.name.replace(":", ".").rpartition(".")[2]
        hint = did_you_mean(last, lookup.last_parts())
        print(printable(f"The catalogue of {' and '.join(history.packages())} has no change to {options.name}{hint}."))
    else:
        for name, events in stories.items():
            print(printable("\n".join([name, *(f"  {event.release:<10}{event.text}" for event in events)])))
    return int(not stories)


def _as_defined(name: str) -> str | None:
    """For a name that a package may re-export, as vllm does LLM: its end, if a module below has a history of that."""
    parts = name.replace(":", ".").split(".")
    for cut in range(1, len(parts)):
        package, rest = ".".join(parts[:cut]), ".".join(parts[cut:])
        if any(each.startswith(f"{package}.") and each.endswith(f":{rest}") for each in lookup.stories(rest)):
            return rest
    return None
