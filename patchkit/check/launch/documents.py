"""The flags and variables of YAML files: compose, Kubernetes, Helm, CI, and the server's own."""

from __future__ import annotations

import re
from collections.abc import Iterator

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from patchkit.catalogue import settings
from patchkit.check.launch import mentions, scripts, words
from patchkit.check.launch.mentions import Server, SettingMention
from patchkit.check.launch.words import Word

_TOP_KEY = re.compile(r"""^["']?([A-Za-z][\w.-]*)["']?[ \t]*:""", re.MULTILINE)
_TEMPLATE = r"\{\{.*?\}\}|\{%.*?%\}"
_ADDS_NO_FLAG = ("false", "no", "off", "[]")  # as a value in a config file


class NotYaml(Exception):
    def __init__(self, cause: str, line: int) -> None:
        self.cause, self.line = cause, line


def is_config(text: str, server: Server, is_named: bool) -> bool:
    """Whether a file's keys are the server's flags.

    Other programs have a `model` and a `device` too, so more is asked of a file that nobody named.
    """
    keys = _TOP_KEY.findall(text)
    if not any("-" in key or "_" in key for key in keys) and not is_named:
        return False
    flags = [key for key in keys if settings.along(server.package, f"--{key}")]
    if is_named:
        return 2 * len(flags) > len(keys)
    return flags == keys and sum("-" in key or "_" in key for key in keys) >= 2


def in_config(text: str, first_line: int = 1) -> Iterator[SettingMention]:
    """Yield the flags of a file for --config. Raises NotYaml."""
    for root in _parse(text):
        for key, value in _pairs(root):
            if (_text(value) or "").lower() not in _ADDS_NO_FLAG:
                yield from _config_entry(f"--{key.value}", key, value, first_line, depth=0)


def _config_entry(
    name: str, key: ScalarNode, value: Node, first_line: int, depth: int
) -> Iterator[SettingMention]:
    line = key.start_mark.line + first_line
    if isinstance(value, ScalarNode):
        yield from mentions.flags([Word(f"{name}={value.value}", line)])
        return
    yield SettingMention(name, None, line)
    for inner_key, inner in _pairs(value) if depth < mentions.MOST_KEYS else ():
        inner_name = f"{name}.{inner_key.value}"
        yield from _config_entry(inner_name, inner_key, inner, first_line, depth + 1)


def in_deployment(text: str, server: Server) -> Iterator[SettingMention]:
    """Yield the mentions in any other YAML. Raises NotYaml."""
    reader = _Deployment(text, server)
    pending = [(root, "") for root in _parse(text)]
    seen = set()  # an alias is the same node again
    while pending:
        node, path = pending.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        if server.arguments.fullmatch(path):
            yield from mentions.flags(reader.words(node))
        if isinstance(node, ScalarNode):
            yield from reader.in_scalar(node, path)
        elif isinstance(node, SequenceNode):
            yield from reader.in_sequence(node)
            pending += [(item, "") for item in node.value]
        else:
            yield from reader.in_mapping(node)
            parent = path.rpartition(".")[2]
            pending += [(value, f"{parent}.{key.value}") for key, value in _pairs(node)]


class _Deployment:
    def __init__(self, text: str, server: Server) -> None:
        self.lines = text.split("\n")
        self.server = server

    def in_scalar(self, node: ScalarNode, path: str) -> Iterator[SettingMention]:
        """It may be a script, a `NAME=value`, or the config file of a ConfigMap."""
        line = _first_line(node)
        if path.endswith((".yaml", ".yml")) and is_config(node.value, self.server, is_named=False):
            yield from in_config(node.value, line)
        elif self.server.package in node.value.lower():
            for mention in scripts.in_shell(node.value, self.server, line):
                spelling = mention.name.rpartition(".")[2]
                yield mention._replace(line=self._line_of(spelling, mention.line, node))

    def in_sequence(self, node: SequenceNode) -> Iterator[SettingMention]:
        """It may be a command. Its items are read as scripts anyway."""
        command = self.words(node)
        yield from mentions.flags(self.server.arguments_in(command) or (), command)

    def in_mapping(self, node: Node) -> Iterator[SettingMention]:
        entries = {key.value: value for key, value in _pairs(node)}
        for key, value in _pairs(node):
            if key.value.startswith(self.server.variable_prefix):
                yield SettingMention(
                    key.value, mentions.known(_text(value) or ""), _first_line(key)
                )
        name = _text(entries.get("name")) or ""
        if name.startswith(self.server.variable_prefix):
            given = entries.get("value")
            yield SettingMention(
                name, mentions.known(_text(given) or ""), _first_line(entries["name"])
            )
            if self.server.arguments.fullmatch(name):
                yield from mentions.flags(self.words(given))
        yield from self._in_container(entries)

    def _in_container(self, entries: dict[str, Node]) -> Iterator[SettingMention]:
        # A container of Kubernetes has a `name`. Its `command` is compose's `entrypoint`.
        is_kubernetes = "name" in entries or "args" in entries
        program, rest = ("command", "args") if is_kubernetes else ("entrypoint", "command")
        command = [*self.words(entries.get(program)), *self.words(entries.get(rest))]
        arguments = self.server.arguments_in(command)
        is_of_server = self.server.is_image(_text(entries.get("image")) or "", command)
        if arguments is None and is_of_server and program not in entries:
            arguments = command
        yield from mentions.flags(arguments or (), command)

    def words(self, node: Node | None) -> list[Word]:
        """Return the items of a list, or the words of a string."""
        if isinstance(node, SequenceNode):
            scalars = [item for item in node.value if isinstance(item, ScalarNode)]
            return [Word(item.value, _first_line(item)) for item in scalars]
        if not isinstance(node, ScalarNode):
            return []
        first_command = next(words.commands(node.value.replace("\n", " "), _first_line(node)), None)
        found: list[Word] = []
        for word in first_command.words if first_command else ():
            earliest = found[-1].line if found else word.line
            found.append(Word(word.text, self._line_of(word.text, earliest, node)))
        return found

    def _line_of(self, spelling: str, earliest: int, node: ScalarNode) -> int:
        """Return the line of a word, in a scalar whose lines YAML may have joined."""
        pattern = re.compile(rf"(?<![\w-]){re.escape(spelling)}(?![\w-])")
        numbers = range(earliest, min(node.end_mark.line + 1, len(self.lines)) + 1)
        return next((line for line in numbers if pattern.search(self.lines[line - 1])), earliest)


def _parse(text: str) -> list[Node]:
    """Return the documents of a text, with the tags of Helm and Jinja blanked out."""
    text = re.sub(rf"^[ \t]*(?:(?:{_TEMPLATE})[ \t]*)+$", "", text, flags=re.MULTILINE)
    text = re.sub(_TEMPLATE, "$TEMPLATE", text)
    try:
        return list(yaml.compose_all(text, yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise NotYaml(error.problem or "it is not YAML", line) from None
    except (yaml.YAMLError, RecursionError):
        raise NotYaml("it is not YAML, or is nested too deeply", 1) from None


def _pairs(node: Node) -> list[tuple[ScalarNode, Node]]:
    """Return the entries of a mapping, after those that `<<` merges into it."""
    if not isinstance(node, MappingNode):
        return []
    pairs = list(node.value)
    for key, value in node.value:
        if key.value == "<<":
            sources = value.value if isinstance(value, SequenceNode) else [value]
            merged = [source.value for source in sources if isinstance(source, MappingNode)]
            pairs = [pair for entries in merged for pair in entries] + pairs
    return [(key, value) for key, value in pairs if _text(key) not in (None, "<<")]


def _text(node: Node | None) -> str | None:
    return node.value if isinstance(node, ScalarNode) else None


def _first_line(node: Node) -> int:
    is_block = isinstance(node, ScalarNode) and node.style in ("|", ">")
    return int(node.start_mark.line) + (2 if is_block else 1)
