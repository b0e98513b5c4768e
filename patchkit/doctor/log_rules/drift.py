"""A missing name or parameter that the catalogue knows: which release changed it, and the cure."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from packaging.version import Version

from patchkit.catalogue import lookup
from patchkit.catalogue.lookup import Event, EventKind
from patchkit.catalogue.names import top_package
from patchkit.doctor import lifetimes
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import Missing, NameInError, is_distinctive, missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.remedies import compat_command

DRIFT = DoctorCode("drift")

_BASES_OF_MODELS = ("PreTrainedModel", "GenerationMixin", "ModuleUtilsMixin")


class _Story(NamedTuple):
    name: str  # the missing name, in full
    oldest_name: str
    events: list[Event]


class _Account(NamedTuple):
    what_happened: str
    remedy: str
    is_loss: bool = True  # and not the arrival or the return of a name


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error) or _method_of_platform(error)
    if not missing or missing.is_whole_package:
        return
    for name, oldest_name, events in _candidates(missing, error):
        package = top_package(oldest_name)
        installed = origin.version(package)
        if account := _account(name, oldest_name, events, installed, missing.kind):
            # A class or a function without its module may be any other package's.
            # And without a version, a name that a release removed may be too new for an older one.
            is_sure = name == missing.target and installed
            claim = "This is drift" if is_sure else "This is probably drift"
            cause = f"{claim}: {account.what_happened}"
            remedy = account.remedy
            if not installed and account.is_loss and (arrival := _arrival(missing, package)):
                cause += f" It only came with {package} {arrival}, so older releases lack it too."
                remedy = f"{remedy.rstrip('.')}; if {package} is older than {arrival}, upgrade it"
            if missing.asker and not missing.asker.is_users and missing.asker.package != package:
                cause += f" It is {missing.asker.author} that asks for it."
            yield Explanation(DRIFT, cause, remedy, name)
            return


def _method_of_platform(error: LoggedError) -> NameInError | None:
    """vLLM's platform gives None for any name that it lacks, so the error comes with the call."""
    if error.message == "'NoneType' object is not callable" and error.frames:
        caller = error.frames[-1]
        for method in re.findall(r"\bcurrent_platform\.(\w+)\(", caller.source):
            if lookup.stories(f"Platform.{method}"):
                return NameInError(Missing.MEMBER, "Platform", method, caller, False)
    return None


def _arrival(missing: NameInError, package: str) -> Version | None:
    """Return the release that brought a name, if one before it could give the same error."""
    lifetime = missing.lifetime
    fits = lifetime and lifetime.package == package and lifetime.is_younger_than_its_holder
    return lifetime.arrival if lifetime and fits else None


def _candidates(missing: NameInError, error: LoggedError) -> list[_Story]:
    """Return the histories that may be the missing name's, the likeliest first."""
    if missing.package:
        return _of_full_name(missing) if missing.is_catalogued else []
    if missing.kind is Missing.KEYWORD:
        stories = _of_keyword(missing)
    else:
        # A package does not ask for what it removed itself, so that would be a namesake.
        asking = missing.asker.package if missing.asker else None
        stories = [one for one in _of_member(missing, error) if top_package(one.name) != asking]
    return sorted(stories, key=lambda story: top_package(story.name) not in error.packages)


def _of_full_name(missing: NameInError) -> list[_Story]:
    target = _name_asked_for(missing)
    stories = [_Story(target, *story) for story in lookup.stories(target).items()]
    if stories or missing.kind is Missing.MODULE:
        return sorted(stories, key=lambda story: story.oldest_name != target)
    # The catalogue knows a name by the module that defined it, and a package may have exported it.
    return [
        _Story(name, name, events)
        for name, events in lookup.stories(missing.name).items()
        if name.startswith(f"{missing.owner}.")
        and name.endswith(f":{missing.name}")
        and events[-1].kind is not EventKind.MOVED
        and is_distinctive(missing.name)
    ]


def _name_asked_for(missing: NameInError) -> str:
    """An error names only the first absent package, whose modules have fates of their own."""
    if missing.kind is Missing.MODULE and missing.asker:
        statement = rf"(?:from|import) ({re.escape(missing.target)}\.[\w.]+)"
        if (match := re.match(statement, missing.asker.source)) and lookup.stories(match[1]):
            return match[1]
    return missing.target


def _of_member(missing: NameInError, error: LoggedError) -> list[_Story]:
    exact = [_Story(name, name, events) for name, events in lookup.stories(missing.target).items()]
    if exact or not is_distinctive(missing.name):
        return exact
    inherited = []
    for name, events in lookup.stories(missing.name).items():
        cls, _, member = name.partition(":")[2].rpartition(".")
        is_involved = top_package(name) in error.packages or _is_long(member)
        is_of_models = cls in _BASES_OF_MODELS and _is_long(member) and _is_model(missing, error)
        if member == missing.name and (
            is_of_models or _may_inherit(missing.owner, cls, is_involved)
        ):
            inherited.append(_Story(name, name, events))
    return inherited


def _is_model(missing: NameInError, error: LoggedError) -> bool:
    is_torch_module = bool(error.frames) and "/torch/nn/modules/" in error.frames[-1].file
    return is_torch_module or bool(re.search(r"Model$|For[A-Z]", missing.owner))


def _is_long(member: str) -> bool:
    return member.strip("_").count("_") >= 2


def _may_inherit(cls: str, base: str, is_involved: bool) -> bool:
    """Judge by names, as `DynamicCache` is a `Cache` and `GPT2Tokenizer` a `TokenizerBase`."""
    if base == "SpecialTokensMixin":
        return cls.removesuffix("Fast").endswith("Tokenizer")
    role = re.sub(r"^(?:Pre[Tt]rained|Base)|(?:Base|Mixin|Fast)$", "", base)
    if not role or cls == base:
        return False
    is_named_alike = cls.removesuffix("Fast").endswith(role)
    return is_named_alike and (is_involved or role == base)


def _of_keyword(missing: NameInError) -> list[_Story]:
    stories = []
    for name, events in lookup.stories(missing.name).items():
        function = re.sub(rf"\(\w+=?\)$|\.{missing.name}$", "", name.partition(":")[2])
        if missing.is_call_of(function) and not _only_changed_meaning(function, missing, events):
            stories.append(_Story(name, name, events))
    # One that --compat serves says more than the bare removal of a field.
    return sorted(stories, key=lambda story: story.events[-1].kind is not EventKind.SIGNATURE)


def _only_changed_meaning(function: str, missing: NameInError, events: list[Event]) -> bool:
    """Whether the story is a note on a parameter that its release still has."""
    last = events[-1]
    return last.kind is EventKind.NOTE and any(
        lifetime.name == f"{function}({missing.name})" and not lifetime.gaps(last.release)
        for lifetime in lifetimes.of_parameter(missing.name)
    )


def _account(
    name: str, oldest_name: str, events: list[Event], installed: Version | None, kind: Missing
) -> _Account | None:
    """Say why a name is missing, unless its history does not fit the installed release."""
    package = top_package(oldest_name)
    arrival = next((event for event in events[::-1] if event.to == name), None)
    moves = [event for event in events if event.kind in (EventKind.MOVED, EventKind.REMOVED)]
    lifetime = lifetimes.of_name(name)
    if arrival and lifetime and name != oldest_name and min(lifetime.having) < arrival.release:
        arrival = None  # it was there before it took the other name's place
    if arrival and (installed < arrival.release if installed else arrival is moves[-1]):
        if name == oldest_name:
            return _gap(name, events[: events.index(arrival)], arrival, installed)
        older = f"{installed} is older" if installed else "the installed one is probably older"
        return _Account(
            f"{name} came with {package} {arrival.release}, and {older}.",
            f"upgrade {package}, or add the patch {{moved: '{oldest_name}', to: '{name}'}}",
            is_loss=False,
        )
    events = _since_arrival(name, events)
    events = [event for event in events if not installed or event.release <= installed]
    causes = [event for event in events if kind is Missing.KEYWORD or _took(event, oldest_name)]
    if not causes:
        return None
    first, last = causes[0], causes[-1]
    is_told = first.kind in (EventKind.MOVED, EventKind.SIGNATURE)
    what = first.text if is_told else "was removed or changed"
    # A written patch for what went before the catalogue begins is filed under a later release.
    losses = [gap.since for gap in lifetime.gaps() if gap.since] if lifetime else []
    release = first.release if is_told else min([first.release, *losses[-1:]])
    change = f"in {package} {release}, {name} {what.rstrip('.')}."
    if first.kind is EventKind.SIGNATURE:
        change = f"before {package} {release}, {name} {what.replace(' before.', '.', 1)}"
    command = compat_command(package, events[0].release)
    if any(event.kind in (EventKind.SIGNATURE, EventKind.RESTORED) for event in causes):
        return _Account(change, command)
    if last.kind is EventKind.MOVED:
        return _Account(change, f"{command}, or the patch {{moved: '{name}', to: '{last.to}'}}")
    # A module that was split is gone, though its names live on.
    if split := _first_move_out_of(name, package):
        command = compat_command(package, split)
        return _Account(f"{package} {last.release} split {name} up.", command)
    removal = f"{package} {last.release} removed or changed {name}."
    return _Account(removal, last.detail)


def _took(event: Event, name: str) -> bool:
    """Whether an event took a name away, and did not only change its parameters or behaviour."""
    if event.kind is EventKind.RESTORED:
        steps = (
            step for step in lookup.steps_of(top_package(name)) if step.release == event.release
        )
        patches = (patch for step in steps for patch in step.others if str(patch.target) == name)
        return any(patch.entry.defines_target for patch in patches)
    return event.kind is not EventKind.SIGNATURE and "(" not in name


def _gap(name: str, events: list[Event], back: Event, installed: Version | None) -> _Account | None:
    """Say that a name went and came back, unless the installed release is from before it went."""
    package = top_package(name)
    gone = next((event for event in events if _took(event, name)), None)
    if not gone or (installed and installed < gone.release):
        return None
    remedy = f"upgrade {package}"
    if any(event.kind in (EventKind.RESTORED, EventKind.MOVED) for event in events):
        remedy += f", or {compat_command(package, gone.release)}"
    return _Account(
        f"{package} {gone.release} lost {name}, and has it again from {back.release}.",
        remedy,
        is_loss=False,
    )


def _since_arrival(name: str, events: list[Event]) -> list[Event]:
    """Return the events after the last move to a name."""
    arrivals = [index for index, event in enumerate(events) if event.to == name]
    return events[arrivals[-1] + 1 :] if arrivals else events


def _first_move_out_of(holder: str, package: str) -> Version | None:
    for step in lookup.steps_of(package):
        if any(old.startswith((f"{holder}:", f"{holder}.")) for old in step.moved):
            return step.release
    return None
