"""`patchkit where`: print what the catalogue records of a name."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence

from patchkit.catalogue import lookup, setting_stories, settings
from patchkit.catalogue.lookup import Event, EventKind
from patchkit.catalogue.names import dotted, last_part
from patchkit.catalogue.settings import Setting
from patchkit.doctor import lifetimes
from patchkit.doctor.lifetimes import Lifetime
from patchkit.doctor.typos import meant_by
from patchkit.errors import InputError, did_you_mean, printable
from patchkit.manifests import compat

_OWN_OPTIONS = ("--json", "--help")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="NAME",
        help="a target, a dotted name or its last part alone; or a flag, a variable or a field",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    # argparse has no setting for a positional argument that may begin with a dash.
    parse = parser.parse_known_args

    def parse_arranged(args: Sequence[str], namespace: argparse.Namespace | None = None) -> object:
        return parse(_arranged(args), namespace)

    parser.parse_known_args = parse_arranged  # type: ignore[assignment]


def _arranged(arguments: Sequence[str]) -> list[str]:
    """Put NAME behind `--`, so that argparse does not take a flag for an option of `where`."""
    if "--" in arguments:
        return list(arguments)
    own = [argument for argument in arguments if _is_own_option(argument)]
    names = [argument for argument in arguments if argument not in own]
    if len(names) == 2 and names[0].startswith("-") and not names[1].startswith("-"):
        names = ["=".join(names)]  # a flag and its value
    return [*own, "--", *names] if names else own


def _is_own_option(argument: str) -> bool:
    is_shortened = any(option.startswith(argument) for option in _OWN_OPTIONS)
    return argument == "-h" or (len(argument) > 2 and is_shortened)


def execute(options: argparse.Namespace) -> int:
    if not options.name.strip():
        raise InputError("the name is empty", "give one, as in patchkit where vllm.utils.cdiv")
    stories = {} if options.name.startswith("-") else lookup.stories(options.name)
    found = settings.find(options.name)
    if options.json:
        names = [_story_as_json(name, events) for name, events in stories.items()]
        for setting in found:
            story = _story_as_json(setting.name, setting_stories.story(setting))
            names.append({**story, "kind": setting.kind.value})
        print(json.dumps({"names": names}, indent=2))
    elif stories or found:
        telling = [story for story in stories.items() if not _only_repeats(*story, found)]
        for heading, events in (*telling, *_grouped(found)):
            print(printable(heading))
            for event in events:
                print(printable(f"  {event.release!s:<10}{event.text}"))
    else:
        print(printable(_not_found(options.name)))
    return 0 if stories or found else 1


def _only_repeats(name: str, events: list[Event], found: list[Setting]) -> bool:
    """Whether a name is one of the settings, and its story only that it was removed."""
    is_only_removed = all(event.kind is EventKind.REMOVED for event in events)
    setting = settings.for_name(name)
    return bool(is_only_removed and setting and setting in found and setting.changes[-1].is_loss)


def _grouped(found: list[Setting]) -> Iterator[tuple[str, Sequence[Event]]]:
    """Yield a heading and a story, once for all the fields that have the same one."""
    names: dict[tuple[str, tuple[Event, ...]], list[str]] = {}
    for setting in found:
        kind = "choice" if setting.is_choice else setting.kind.value
        names.setdefault((kind, tuple(setting_stories.story(setting))), []).append(setting.name)
    for (kind, events), alike in names.items():
        yield f"{', '.join(alike)} ({kind})", events


def _story_as_json(name: str, events: list[Event]) -> dict[str, object]:
    return {"name": name, "history": list(map(_as_json, events))}


def _as_json(event: Event) -> dict[str, str | None]:
    return {
        "release": str(event.release),
        "change": event.kind.value,
        "to": event.to,
        "text": event.text,
    }


def _not_found(name: str) -> str:
    if name.startswith("-"):
        flag = name.partition("=")[0]
        hint = did_you_mean(flag, setting_stories.spellings())
        return f"No recorded release of {_listed(settings.packages())} has the flag {flag}{hint}."
    if shorter := _end_with_a_history(name):
        return (
            f"The catalogue has no {name}, but it lists a name under the module that defines it.\n"
            f"  next: patchkit where {shorter}"
        )
    unchanged = f"The catalogue of {_listed(compat.packages())} has no change to {name}"
    if recorded := _lifetimes(name):
        return "\n".join([f"{unchanged}.", *(f"  {one.name} is in {one}." for one in recorded)])
    known = lookup.last_parts() | setting_stories.spellings()
    if last_part(name) in known and last_part(name) != name:
        return (
            f"{unchanged}, but has that name elsewhere.\n  next: patchkit where {last_part(name)}"
        )
    meant = lifetimes.near_spelling(name) or meant_by(last_part(name), known)
    return f"{unchanged} (did you mean `{meant}`?)." if meant else f"{unchanged}."


def _lifetimes(name: str) -> list[Lifetime]:
    """Return the releases that have a dotted name or, of a bare one, that have it at their top."""
    module, _, last = dotted(name).rpartition(".")
    modules = [module] if module else lifetimes.packages()
    return list(filter(None, (lifetimes.of_name(f"{module}:{last}") for module in modules)))


def _listed(packages: list[str]) -> str:
    *others, last = packages or ["any package"]
    return f"{', '.join(others)} and {last}" if others else last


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
