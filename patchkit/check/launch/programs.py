"""The variables that a Python file sets or reads, and the servers that it starts."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from patchkit.check.launch import mentions, scripts
from patchkit.check.launch.mentions import Server, SettingMention
from patchkit.check.launch.words import Word

_SETTERS = ("setenv", "putenv", "setdefault")
_RUNNERS = ("system", "run", "Popen", "call", "check_call", "check_output")
# Also through a helper, such as `env_bool("NAME")`.
_READ = re.compile(
    r"(?:(?:get_?env\w*|\benv_\w+|environ\.get)\(|environ\[)"
    r"""\s*["'](\w+)["'](?!\s*\]\s*=[^=])"""
)

Placed = tuple[ast.expr, SettingMention]


def variables_read(text: str) -> set[str]:
    """Return the names that a file's text looks up in the environment."""
    return set(_READ.findall(text))


def settings_of_variables(module: ast.Module, server: Server) -> Iterator[Placed]:
    """Yield each variable that is set, in `os.environ` or in a dictionary for another process."""
    for node in ast.walk(module):
        for key, value in _entries(node):
            name = key.arg if isinstance(key, ast.keyword) else _string(key)
            if name and name.startswith(server.variable_prefix):
                place = key.value if isinstance(key, ast.keyword) else key
                yield place, SettingMention(name, _string(value) or None, place.lineno)


def _entries(node: ast.AST) -> Iterator[tuple[ast.expr | ast.keyword, ast.expr]]:
    match node:
        case ast.Assign([ast.Subscript(holder, key)], value) if _is_environment(holder):
            yield key, value
        case ast.Call(ast.Attribute(_, method), [key, value, *_]) if method in _SETTERS:
            yield key, value
        case ast.Call(ast.Name("dict") | ast.Attribute(_, "update" | "dict"), _, keywords):
            yield from ((keyword, keyword.value) for keyword in keywords)
        case ast.Dict(keys, values):
            # An environment holds text. A table of getters or of defaults may hold anything.
            pairs = zip(keys, values, strict=True)
            yield from ((key, value) for key, value in pairs if key and _may_be_text(value))


def readings_of_variables(module: ast.Module, server: Server) -> Iterator[Placed]:
    for node in ast.walk(module):
        match node:
            case ast.Subscript(holder, key, ast.Load()) if _is_environment(holder):
                pass
            case ast.Call(ast.Attribute(holder, "get"), [key, *_]) if _is_environment(holder):
                pass
            case ast.Call(ast.Attribute(_, "getenv") | ast.Name("getenv"), [key, *_]):
                pass
            case _:
                continue
        if (name := _string(key)) and name.startswith(server.variable_prefix):
            yield key, SettingMention(name, None, key.lineno)


def flags(module: ast.Module, server: Server) -> Iterator[Placed]:
    """Yield the flags of each command that is written as a list, or as a string that is run."""
    for node in ast.walk(module):
        match node:
            case ast.List(items) | ast.Tuple(items) if items:
                command = [Word(_template(item), item.lineno) for item in items]
                for mention in mentions.flags(server.arguments_in(command) or (), command):
                    yield [item for item in items if item.lineno <= mention.line][-1], mention
            case ast.Call(ast.Attribute(_, name) | ast.Name(name), [text, *_]) if name in _RUNNERS:
                found = scripts.in_shell(_template(text), server, text.lineno)
                yield from ((text, mention) for mention in found if mention.is_flag)


def _is_environment(node: ast.expr) -> bool:
    name = node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
    return "env" in name.lower()


def _may_be_text(node: ast.expr) -> bool:
    match node:
        case ast.Constant(str()) | ast.JoinedStr() | ast.Name() | ast.Call(ast.Name("str")):
            return True
    return False


def _string(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _template(node: ast.expr) -> str:
    """Return a string, with a shell's variable in place of all that is computed."""
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_template, node.values))
    text = _string(node)
    return "${COMPUTED}" if text is None else text
