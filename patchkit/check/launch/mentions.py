"""A flag or a variable in a file, and how the server is told from other programs."""

from __future__ import annotations

import ast
import functools
import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.catalogue import settings
from patchkit.check.launch.words import Word
from patchkit.manifests import compat, document

MOST_KEYS = 4  # of a flag's value, one inside the other
_RUNS_IMAGES = re.compile(r"(?i:docker|podman|nerdctl|apptainer|singularity)\S* (container )?run ")
_TAKE_A_NAME = ("--name", "--hostname", "--network", "--net", "-v", "--volume", "-u", "--user")


class SettingMention(NamedTuple):
    name: str  # `VLLM_USE_V1`, `--swap_space` or `-cc.level`
    value: str | None  # None if there is none, or it is not known
    line: int
    command_lines: tuple[int, ...] = ()  # where its command begins and ends
    compat: str = ""  # the command's own `patchkit run --compat`

    @property
    def is_flag(self) -> bool:
        return self.name.startswith("-")


@dataclass(frozen=True)
class Server:
    """A package's `written/launching.yaml`, which explains these fields."""

    package: str
    command: re.Pattern[str]
    program_words: frozenset[str]
    image: re.Pattern[str]
    model_flag: str
    arguments: re.Pattern[str]
    config_flag: str
    variable_prefix: str
    declared_in: tuple[str, ...]

    def arguments_in(self, words: Sequence[Word]) -> Sequence[Word] | None:
        """Return what a command passes to the server, or None if it starts no server."""
        texts = [word.text for word in words]
        for index, text in enumerate(texts):
            if self.command.search(" ".join(texts[max(index - 1, 0) : index + 1])):
                if not re.search(r"\s", text):
                    return words[index + 1 :]
        for index, text in enumerate(texts if _RUNS_IMAGES.search(" ".join(texts)) else ()):
            is_a_value = texts[index - 1] in _TAKE_A_NAME
            if not is_a_value and self.is_image(text, words[index + 1 :]):
                is_replaced = any(option.startswith("--entrypoint") for option in texts[:index])
                return None if is_replaced else words[index + 1 :]
        return None

    def is_image(self, name: str, arguments: Sequence[Word]) -> bool:
        """Whether an image passes these arguments to the server."""
        if self.image.fullmatch(name):
            return True
        if not re.fullmatch(r"\w[\w./:@-]*", name) or self.package not in name:
            return False
        given = [word.text.partition("=")[0] for word in arguments]
        return self.model_flag in given and _is_flag(given[0])


@functools.cache
def servers() -> list[Server]:
    """Return the server of each package whose settings are recorded."""
    found = []
    for package in settings.packages():
        path = os.path.join(compat.FOLDER, package, "written", "launching.yaml")
        if not os.path.exists(path):
            continue
        with open(path, encoding="utf-8") as file:
            told = document.parse(file.read(), path).value
        server = Server(
            package,
            command=re.compile(f"(?:{told['command']})$", re.VERBOSE),
            program_words=frozenset(told["program_words"]),
            image=re.compile(told["image"]),
            model_flag=told["model_flag"],
            arguments=re.compile(told["arguments"]),
            config_flag=told["config_flag"],
            variable_prefix=told["variable_prefix"],
            declared_in=tuple(told["declared_in"]),
        )
        found.append(server)
    return found


def flags(arguments: Sequence[Word], command: Sequence[Word] = ()) -> Iterator[SettingMention]:
    """Yield the flags among the server's arguments, and the keys of their JSON values."""
    lines = (command[0].line, command[-1].line) if command else ()
    own_compat = _compat_of(command)
    for index, word in enumerate(arguments):
        if not _is_flag(word.text):
            continue
        name, has_value, value = word.text.partition("=")
        following = arguments[index + 1 : index + 2]
        holder = word
        if not has_value and following and not _is_flag(following[0].text):
            [holder] = following
            value = holder.text
        yield SettingMention(name, known(value), word.line, lines, own_compat)
        for key, inner in _keys(_as_object(value)):
            line = holder.line + value.partition(key.rpartition(".")[2])[0].count("\n")
            yield SettingMention(
                f"{name}.{key}", json.dumps(inner, default=str), line, lines, own_compat
            )


def known(value: str) -> str | None:
    """Return a value, unless it is empty or is filled in later."""
    return None if not value or re.search(r"\$|\{\{", value) else value


def _is_flag(text: str) -> bool:
    return re.match(r"--?[A-Za-z]", text) is not None


def _compat_of(command: Sequence[Word]) -> str:
    return " ".join(re.findall(r"--compat[ =](\S+)", " ".join(word.text for word in command)))


def _as_object(text: str) -> object:
    if not text.lstrip().startswith("{"):
        return None
    text = re.sub(r"\$\{\w+\}|\$\w+", "0", text.replace("\\\n", ""))
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError):
            continue
    return None


def _keys(value: object, depth: int = 0) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict) and depth < MOST_KEYS:
        for key, inner in value.items():
            yield str(key), inner
            yield from ((f"{key}.{deeper}", last) for deeper, last in _keys(inner, depth + 1))
