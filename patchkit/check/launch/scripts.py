"""The flags and variables of shell scripts, and of the files that are nearly such."""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from patchkit.check.launch import mentions, words
from patchkit.check.launch.mentions import Server, SettingMention
from patchkit.check.launch.words import Command, Word

_ASSIGNMENT = re.compile(r"(?P<name>[A-Za-z_]\w*)(?P<appends>\+?)=(?P<value>.*)", re.DOTALL)
_REFERENCE = re.compile(r"\$[{(]?(?P<name>\w+)(?:\[[@*]\])?(?::?[-=+](?P<other>.*))?[})]?", re.S)
_DECLARES = {"export", "local", "declare", "readonly", "typeset"}
_KEYWORDS = {"if", "then", "else", "elif", "do", "while", "until", "!", "{", "time", "sudo"}
_TESTS = {"grep", "[", "[[", "test"}
_STARTS_NOTHING = {"echo", "printf", "pgrep", "pkill", "sed", "awk", *_TESTS}
_MOST_VALUES = 16  # of one variable
_MOST_WORDS = 2000  # of one value
_MOST_DEPTH = 4  # of quotes inside quotes, as with `ssh host "bash -c '...'"`

Value = list[Word]


def in_shell(text: str, server: Server, line: int = 1) -> list[SettingMention]:
    script = _Script(server)
    # A function may use a variable that is assigned further down, so it is all read twice.
    script.read(text, line)
    script.used.update(script.values)
    script.read(text, line)
    # A script that looks for a flag in the server's help passes it only where it exists.
    probed = script.sought if "--help" in text else set()
    found = [mention for mention in script.found if mention.name.lstrip("-") not in probed]
    return [*found, *_exported_by_slurm(text, server, line)]


def in_command(command: Sequence[Word], server: Server) -> list[SettingMention]:
    """Return the mentions of a command that comes as a list of words."""
    script = _Script(server)
    script.run(Command(list(command)), depth=0)
    return list(script.found)


class _Script:
    """Follows the variables and arrays that carry arguments to the server."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.found: dict[SettingMention, None] = {}
        # Assignments with no use between them are taken for the branches of an `if`.
        self.values: dict[str, list[Value]] = defaultdict(list)
        self.used: set[str] = set()
        self.launchers: set[str] = set()  # the functions that pass "$@" on to the server
        self.sought: set[str] = set()  # the words of its searches and tests
        self.function = ""  # the last one to begin

    def read(self, text: str, line: int, depth: int = 0) -> None:
        functions = set(re.findall(r"^\s*(?:function\s+)?([\w-]+)\s*\(\)", text, re.MULTILINE))
        for command in words.commands(text, line):
            texts = [word.text for word in command.words if word.text != "function"]
            if len(texts) == 1 and texts[0] in functions:
                self.function = texts[0]
            self.run(command, depth)

    def run(self, command: Command, depth: int) -> None:
        parts = list(command.words)
        while parts and parts[0].text in _KEYWORDS:
            del parts[0]
        if parts and os.path.basename(parts[0].text).lstrip("@") in _STARTS_NOTHING:
            if parts[0].text in _TESTS:
                self.sought.update(re.findall(r"\w[\w-]*", " ".join(part.text for part in parts)))
            return
        self._note(_variables(parts, self.server))
        if command.array:
            self._assign(command.array.rstrip("+="), parts, appends="+" in command.array)
            return
        if parts and parts[0].text in _DECLARES:
            parts = [part for part in parts[1:] if _ASSIGNMENT.fullmatch(part.text)]
        while parts and (assignment := _ASSIGNMENT.fullmatch(parts[0].text)):
            value = words.split(Word(assignment["value"], parts.pop(0).line))
            self._assign(assignment["name"], value, appends=bool(assignment["appends"]))
        for expanded in self._expansions(parts):
            self._launch(expanded, parts)
        self.used.update(map(_referred_to, parts))
        for part in parts if depth < _MOST_DEPTH else ():
            if re.search(r"\s", part.text) and self.server.package in part.text.lower():
                self.read(part.text, part.line, depth + 1)

    def _launch(self, expanded: Value, written: Value) -> None:
        arguments = self.server.arguments_in(expanded)
        if arguments is None and expanded and expanded[0].text in self.launchers:
            arguments = expanded[1:]
        if arguments is None:
            return
        self._note(mentions.flags(arguments, written))
        if self.function and any(word.text in ("$@", "${@}", "$*") for word in arguments):
            self.launchers.add(self.function)

    def _assign(self, name: str, value: Value, appends: bool) -> None:
        if appends:
            value = [Word(f"${name}", 0), *value]
        extends = name in map(_referred_to, value)
        new_values = self._expansions(value)
        kept = [] if extends or name in self.used else self.values[name]
        self.values[name] = [*kept, *new_values][-_MOST_VALUES:]
        self.used.discard(name)
        for new_value in new_values:
            self._launch(new_value, [word for word in value if word.line])
            self._note(_variables(new_value, self.server))
            if self.server.arguments.fullmatch(name):
                self._note(mentions.flags(new_value))

    def _expansions(self, parts: Value) -> list[Value]:
        """Return a command with its variables filled in, once for each value that they may have."""
        choices = [self._values_of(part) for part in parts]
        return [
            [word for values in choices for word in values[min(turn, len(values) - 1)]][
                :_MOST_WORDS
            ]
            for turn in range(max(map(len, choices), default=1))
        ]

    def _values_of(self, word: Word) -> list[Value]:
        reference = _REFERENCE.fullmatch(word.text)
        if not reference:
            return [[word]]
        values = list(self.values.get(reference["name"], ()))
        if reference["other"]:
            values.append(words.split(Word(reference["other"].removesuffix("}"), word.line)))
        return values or [[word]]

    def _note(self, found: Iterator[SettingMention]) -> None:
        self.found.update(dict.fromkeys(found))


def _referred_to(word: Word) -> str:
    reference = _REFERENCE.fullmatch(word.text)
    return reference["name"] if reference else ""


def _variables(command: Value, server: Server) -> Iterator[SettingMention]:
    """Yield what is set by `X=1`, `env X=1`, `-e X=1`, `--env=X=1` or `--export=ALL,X=1`."""
    pattern = re.compile(rf"(?:^|^-e|^--[\w-]+=|,)({server.variable_prefix}\w+)=([^,]*)")
    for word in command:
        for name, value in pattern.findall(word.text):
            value = re.sub(rf"^\$\{{{name}:?[-=](.*)\}}$", r"\1", value)  # its own default
            yield SettingMention(
                name, mentions.known(value), word.line, (command[0].line, command[-1].line)
            )


def _exported_by_slurm(text: str, server: Server, first_line: int) -> Iterator[SettingMention]:
    for number, line in enumerate(text.split("\n"), first_line):
        if line.startswith("#SBATCH"):
            yield from _variables(words.split(Word(line.removeprefix("#"), number)), server)


def in_unit(text: str, server: Server) -> list[SettingMention]:
    """Read a systemd unit as the script that its `Exec` and `Environment` lines amount to."""
    script = []
    for _, line in _logical_lines(text, comments="#;"):
        key, _, value = line.partition("=")
        if key.strip() == "Environment":
            script.append(f"export {value}")
        elif key.strip().startswith("Exec"):
            script.append(value.lstrip(" -@+!:"))
        else:
            script.append("\n" * line.count("\n"))
    return in_shell("\n".join(script), server)


def in_dockerfile(text: str, server: Server) -> list[SettingMention]:
    script = []
    stages = [_BuildStage(is_of_server=False)]
    for number, line in _logical_lines(text, comments="#"):
        instruction, rest = re.findall(r"\s*(\w*)(.*)", line, re.DOTALL)[0]
        instruction = instruction.upper()
        if instruction == "FROM":
            stages.append(_BuildStage(is_of_server=any(map(server.image.fullmatch, rest.split()))))
        if instruction in ("CMD", "ENTRYPOINT", "RUN") and rest.lstrip(" \t\\\n").startswith('["'):
            stages[-1].add(instruction, _json_words(rest, number))
            script.append("\n" * line.count("\n"))
        elif instruction in ("ENV", "ARG"):
            script.append("export " + re.sub(r"^\s*(\w+)[ \t]+([^=\n]*)$", r'\1="\2"', rest))
        else:
            script.append(rest if instruction in ("CMD", "ENTRYPOINT", "RUN") else line)
    found = in_shell("\n".join(script), server)
    for stage in stages:
        found += stage.mentions(server)
    return found


class _BuildStage:
    """The commands of one stage of a Dockerfile that are written as JSON."""

    def __init__(self, is_of_server: bool) -> None:
        self.is_of_server = is_of_server
        self.last: dict[str, Value] = {}
        self.runs: list[Value] = []

    def add(self, instruction: str, command: Value) -> None:
        self.last[instruction] = command
        if instruction == "RUN":
            self.runs.append(command)

    def mentions(self, server: Server) -> Iterator[SettingMention]:
        start = [*self.last.get("ENTRYPOINT", ()), *self.last.get("CMD", ())]
        if self.is_of_server and "ENTRYPOINT" not in self.last:
            yield from mentions.flags(start, start)
        for command in (start, *self.runs):
            yield from in_command(command, server)


def _json_words(text: str, line: int) -> Value:
    found = []
    for string in re.finditer(r'"(?:[^"\\]|\\[\s\S])*"', text):
        try:
            content = json.loads(string[0].replace("\\\n", "\\\\\\n"), strict=False)
        except ValueError:
            content = string[0][1:-1]
        found.append(Word(content, line + text.count("\n", 0, string.start())))
    return found


def _logical_lines(text: str, comments: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its continuations, which a comment between them does not end."""
    pending: list[str] = []
    for number, line in enumerate([*text.split("\n"), "END"], 1):
        is_comment = line.lstrip()[:1] in comments  # or blank
        pending.append(line.rstrip() if not is_comment else "\\" if pending else "")
        if not pending[-1].endswith("\\"):
            yield number - len(pending) + 1, "\n".join(pending)
            pending = []
