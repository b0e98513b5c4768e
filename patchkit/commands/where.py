"""`patchkit where`: print what the catalogue records of a name."""

from __future__ import annotations

import argparse
import json

from patchkit.catalogue import lookup
from patchkit.catalogue.lookup import Event
from patchkit.catalogue.names import dotted, last_part
from patchkit.errors import did_you_mean, printable
from patchkit.manifests import compat


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", help="a target, a dotted name, or its last part alone"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def execute(options: argparse.Namespace) -> int:
    stories = lookup.stories(options.name)
    if options.json:
        names = [
            {"name": name, "history": list(map(_as_json, events))}
            for name, events in stories.items()
        ]
        print(json.dumps({"names": names}, indent=2))
    elif stories:
        for name, events in stories.items():
            print(printable(name))
            for event in events:
                print(printable(f"  {event.release!s:<10}{event.text}"))
    else:
        print(printable(_not_found(options.name)))
    return 0 if stories else 1


def _as_json(event: Event) -> dict[str, str | None]:
    return {
        "release": str(event.release),
        "change": event.kind.value,
        "to": event.to,
        "text": event.text,
    }


def _not_found(name: str) -> str:
    if shorter := _end_with_a_history(name):
        return (
            f"The catalogue has no {name}, but it lists a name under the module that defines it.\n"
            f"  next: patchkit where {shorter}"
        )
    hint = did_you_mean(last_part(name), lookup.last_parts())
    return f"The catalogue of {' and '.join(compat.packages())} has no change to {name}{hint}."


def _end_with_a_history(name: str) -> str | None:
    """Return `LLM.encode` for `vllm.LLM.encode`, if a module under `vllm` has a history of that.

    A package may re-export a name, while the catalogue knows it by the module that defines it.
    """
    parts = dotted(name).split(".")
    for cut in range(1, len(parts)):
        package, end = ".".join(parts[:cut]), ".".join(parts[cut:])
        for known in lookup.stories(end):
            if known.startswith(f"{package}.") and known.endswith(f":{end}"):
                return end
    return None
