"""Lost flags on the command line of an argparse parser.

They are not added to the parser, where they would collide with a program's own flags and make its
abbreviations ambiguous. Those that the parser does not know are taken out of the command line, and
their successors are set in the result.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from types import FrameType
from typing import Any, NamedTuple

from patchkit.hook import warn
from patchkit.runtime import usage
from patchkit.runtime.settings.fates import LostSettingError, SettingFate, changes, read_value

_FLAG = re.compile(r"-[^\d.\s]\S*(=.*)?", re.DOTALL)  # and so no value, as -1 is


class Form(NamedTuple):
    """A way to write a flag's value that is lost, although the flag is not."""

    pattern: str
    convert: Callable[[str], Any]  # to a value for JSON, or to a bool for a switch


def serve(
    parser: argparse.ArgumentParser, fates: Mapping[str, SettingFate], forms: Mapping[str, Form]
) -> None:
    """Make a parser take old command lines. A lost choice is in `fates` as `--flag=choice`."""
    if not isinstance(parser, argparse.ArgumentParser):
        return  # a group, whose parser is out of reach
    # Both `parse_args` and a parent parser call this, after a subclass has read its files of flags.
    vars(parser)["parse_known_args"] = _TranslatingParse(parser, fates, forms)


def spelled_out(
    parser: argparse.ArgumentParser, args: Sequence[str] | None, long_flags: Mapping[str, str]
) -> list[str]:
    """Put its long flag for a short one that has keys or JSON, as in `-O.a=1` and `-O {"a": 1}`."""
    words = list(sys.argv[1:] if args is None else args)
    for short, long in long_flags.items():
        if short in parser._option_string_actions:
            continue
        for index, word in enumerate(words):
            rest = word.removeprefix(short)
            if word.startswith((f"{short}{{", f"{short}={{")):
                words[index] = f"{long}={rest.removeprefix('=')}"
            elif word.startswith(f"{short}."):
                words[index] = long + rest
            elif word == short and "".join(words[index + 1 : index + 2]).startswith("{"):
                words[index] = long
    return words


class _TranslatingParse:
    def __init__(
        self,
        parser: argparse.ArgumentParser,
        fates: Mapping[str, SettingFate],
        forms: Mapping[str, Form],
    ) -> None:
        self.parser = parser
        self.fates = fates
        self.forms = forms
        self.earlier = vars(parser).get("parse_known_args")

    def __call__(self, args: Sequence[str] | None = None, namespace: Any = None) -> Any:
        words = list(sys.argv[1:] if args is None else args)
        if not _is_in_parse_args():
            namespace, left = self._parse(words, namespace)
            for name in self.fates.keys() & {str(word).partition("=")[0] for word in left}:
                warn(f"{name} is left to the program: {self.fates[name].explanation}")
            return namespace, left
        words, old = self._split(words)
        namespace, left = self._parse(words, namespace)
        try:
            self._apply(old, namespace)
        except LostSettingError as error:
            self.parser.error(str(error))
        return namespace, left

    def _parse(self, words: list[str], namespace: Any) -> Any:
        if self.earlier:
            return self.earlier(words, namespace)
        return type(self.parser).parse_known_args(self.parser, words, namespace)

    def _split(self, words: list[str]) -> tuple[list[str], dict[str, Any]]:
        """Return the words that are for the parser, and the value of each lost flag."""
        kept: list[str] = []
        old: dict[str, Any] = {}
        for flag, *values in _grouped(words):
            name, has_value, attached = flag.partition("=")
            texts = [attached] if has_value else values
            if action := self.parser._option_string_actions.get(name):
                current, taken = self._current_flag(name, action, texts, old)
            else:
                current, taken = self._lost_flag(name, texts, old)
            if current is None:
                kept += [flag, *values]
            else:
                kept += [*current, *(values if has_value else values[taken:])]
        return kept, old

    def _current_flag(
        self, name: str, action: argparse.Action, texts: list[str], old: dict[str, Any]
    ) -> tuple[list[str] | None, int]:
        """Return what replaces a flag with a lost choice or form, and how many values it took."""
        if not texts:
            return None, 0
        for spelling in action.option_strings:
            choice = f"{spelling}={texts[0]}"
            if choice in self.fates and action.choices and texts[0] not in action.choices:
                old[choice] = texts[0]
                return [], 1
            form = self.forms.get(spelling)
            if form and re.fullmatch(form.pattern, texts[0]):
                if usage.FILE:
                    usage.record(choice)
                value = form.convert(texts[0])
                if isinstance(value, bool):
                    return [spelling if value else f"--no-{spelling[2:]}"], 1
                return [name, json.dumps(value)], 1
        return None, 0

    def _lost_flag(
        self, spelling: str, texts: list[str], old: dict[str, Any]
    ) -> tuple[list[str] | None, int]:
        """Note the value of a flag if it is a lost one, and return how many values it took."""
        name = spelling.replace("_", "-")
        is_negated = name.startswith("--no-")
        if is_negated and name not in self.fates:
            name = f"--{name.removeprefix('--no-')}"
        fate = self.fates.get(name)
        if fate is None or name in self.parser._option_string_actions:
            return None, 0
        values = [read_value(text) for text in texts]
        value: Any
        if is_negated:
            value, taken = False, 0
        elif fate.takes in ("nothing", "optional"):
            is_spelled_out = bool(values) and isinstance(values[0], bool)
            value, taken = (values[0], 1) if is_spelled_out else (True, 0)
        elif not values:
            self.parser.error(f"argument {name}: expected a value. {fate.explanation}")
        elif fate.takes == "several":
            value, taken = values, len(values)
        else:
            value, taken = values[0], 1
        if self._is_abbreviation(name) and not (fate.harmless_if and fate.harmless_if(value, {})):
            return None, 0
        old[name] = value
        return [], taken

    def _is_abbreviation(self, name: str) -> bool:
        """Whether the parser reads this as the start of one of its flags."""
        longer = [flag for flag in self.parser._option_string_actions if flag.startswith(name)]
        return self.parser.allow_abbrev and len(longer) == 1

    def _apply(self, old: dict[str, Any], namespace: Any) -> None:
        actions = {action.dest: action for action in self.parser._actions}
        defaults = {field: self.parser.get_default(field) for field in actions}
        for field, value in changes(old, self.fates, vars(namespace), defaults).items():
            convert = actions[field].type
            if isinstance(value, dict) and callable(convert):
                try:
                    value = convert(json.dumps(value))
                except (argparse.ArgumentTypeError, TypeError, ValueError) as error:
                    self.parser.error(f"{field}, as made from {', '.join(old)}: {error}")
            setattr(namespace, field, value)


def _grouped(words: list[str]) -> list[list[str]]:
    """Return each flag with the words up to the next. After `--`, nothing is a flag."""
    groups: list[list[str]] = []
    for word in words:
        if groups and (groups[-1][0] == "--" or not _FLAG.fullmatch(word)):
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def _is_in_parse_args() -> bool:
    """Whether an unknown flag is an error. A caller of `parse_known_args` may have a use for it."""
    strict = (argparse.ArgumentParser.parse_args, argparse.ArgumentParser.parse_intermixed_args)
    frame: FrameType | None = sys._getframe(1)
    while frame and all(frame.f_code is not method.__code__ for method in strict):
        frame = frame.f_back
    return frame is not None
