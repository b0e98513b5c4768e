"""From an error about a missing name or parameter to the release that changed it, and its remedy."""

from __future__ import annotations

import re
from dataclasses import dataclass

from packaging.version import Version

from patchkit.catalogue import history, lookup
from patchkit.manifests import discovery

_PACKAGE = r"((?:vllm|torch)(?:\.\w+)*)"


@dataclass(frozen=True)
class Verdict:
    code: str
    target: str
    cause: str
    remedy: str


def _wanted(message: str) -> str | None:
    if found := re.search(rf"cannot import name '(\w+)' from '{_PACKAGE}'", message):
        return f"{found[2]}:{found[1]}"
    if found := re.search(rf"module '{_PACKAGE}' has no attribute '(\w+)'", message):
        return f"{found[1]}:{found[2]}"
    if found := re.search(rf"No module named '{_PACKAGE}'", message):
        return found[1]
    if found := re.search(r"'(\w+)'(?: object)? has no attribute '(\w+)'", message):
        return f"{found[1]}.{found[2]}"
    found = re.search(r"[Uu]nexpected keyword argument '(\w+)'", message)
    return found[1] if found else None


def explain(message: str, file: str) -> Verdict | None:
    for project in history.packages():
        for note in history.notes(project):
            if note.error and note.error in message:
                cause = f"This is probably drift: {note.target} changed in {project} {note.release}."
                return Verdict("drift", note.target, cause, note.text)
    wanted = _wanted(message)
    if wanted is None:
        return None
    package = next((each for each in history.packages() if re.match(rf"{each}\b", wanted)), None)
    if package and re.search(rf"(?:-packages|^|/{package}[\w.-]*)/{package}/", file):
        cause = (
            f"{package}'s own code asks for {wanted}, so its files are probably a mix of releases. "
            "Otherwise the name came from a setting, a plugin or a pickle, or the release itself is at fault."
        )
        remedy = f"uninstall {package}, delete its folder, and install it again, before you try a patch"
        return Verdict("mixed-files", wanted, cause, remedy)
    for name, path in discovery.builtins().items():
        if any(
            str(each.target) == wanted and each.verb == "add"
            for each in discovery.discover(discovery.given([path])).patches
        ):
            cause = f"This is probably a build of {package} whose version number disagrees with its contents."
            return Verdict("drift", wanted, cause, f"patchkit run --manifest builtin:{name} -- COMMAND")
    stories = lookup.stories(wanted)
    if not package and "." not in wanted:
        callee = re.match(r"\w+", message)
        stories = {
            name: [each for each in events if each.change in ("signature", "note")] for name, events in stories.items()
        }
        stories = dict(sorted(stories.items(), key=lambda item: not callee or callee[0] not in item[0]))
    name, events = next(
        ((name, events) for name, events in sorted(stories.items(), key=lambda item: item[0] != wanted) if events),
        ("", []),
    )
    if not events:
        if package is None:
            return None
        cause = (
            f"No change to {wanted} is recorded, up to {package} {lookup.steps_of(package)[-1].release}. "
            f"The installed {package} may be older than this code needs, or newer than that, or the name may be wrong."
        )
        return Verdict("version-skew", wanted, cause, f"install the {package} that the failing package pins")
    if package:
        return _of_story(wanted, name, events, "This is drift")
    # The message names a class or a keyword without its module, and other packages may use the same words.
    return _of_story(name, name, events, "This may be drift, though only the name matches")


def _of_story(wanted: str, name: str, events: list[lookup.Event], claim: str) -> Verdict:
    package = [*history.holders(name)][-1]
    arrivals = [index for index, each in enumerate(events) if each.to == wanted]
    if arrivals and arrivals[-1] == len(events) - 1:
        cause = f"{claim}: {wanted} came with {package} {events[-1].release}, so the installed one is probably older."
        return Verdict(
            "drift", wanted, cause, f"upgrade {package}, or add the patch {{moved: '{name}', to: '{wanted}'}}"
        )
    events = events[arrivals[-1] + 1 :] if arrivals else events
    first, last = events[0], events[-1]
    what = first.text if first.change in ("moved", "signature") else "changed"
    cause = f"{claim}: in {package} {first.release}, {wanted} {what}"
    earlier = [step.release for step in lookup.steps_of(package) if step.release < Version(first.release)]
    flag = f"patchkit run --compat {package}=={earlier[-1] if earlier else 0} -- COMMAND"
    if any(each.change in ("signature", "restored") for each in events):
        return Verdict("drift", wanted, cause.rstrip(".") + ".", flag)
    if last.change == "moved":
        return Verdict("drift", wanted, f"{cause}.", f"{flag}, or the patch {{moved: '{wanted}', to: '{last.to}'}}")
    # A module that was split is gone, though its names live on.
    inside = [
        old for step in lookup.steps_of(package) for old in step.moved if old.startswith((f"{wanted}:", f"{wanted}."))
    ]
    if inside:
        return Verdict(
            "drift",
            wanted,
            f"{claim}: {package} {last.release} split {wanted} up.",
            flag.replace(f"=={earlier[-1]}" if earlier else "==0", f"=={_before(package, inside[0])}"),
        )
    return Verdict(
        "drift",
        wanted,
        f"{claim}: {package} {last.release} removed or changed {wanted}.",
        last.text.removeprefix("removed. "),
    )


def _before(package: str, name: str) -> Version | int:
    steps = lookup.steps_of(package)
    index = next(index for index, step in enumerate(steps) if name in step.moved)
    return steps[index - 1].release if index else 0
