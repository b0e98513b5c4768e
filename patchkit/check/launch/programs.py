"""The variables that a Python file sets or reads, and the servers that it starts."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from patchkit.check.launch import mentions, scripts
from patchkit.check.launch.mentions import Server, SettingMention
from patchkit.check.launch.words import Word
from patchkit.syntax.nodes import walk

_MOST_ITEMS = 500  # of a list that is copied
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
    for node in walk(module):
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
    for node in walk(module):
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
    """Yield the flags of each command that is built as a list, or is a string that is run.

    A flag that an `if` asks about, as in `if "--x" in help_text`, is taken to be in hand.
    """
    tests = (node.test for node in walk(module) if isinstance(node, ast.If | ast.IfExp))
    parts = (part for test in tests for part in walk(test) if isinstance(part, ast.Constant))
    probed = {text.lstrip("-") for text in map(_string, parts) if text and "-" in text}
    for node, mention in _all_flags(module, server):
        if mention.name.lstrip("-") not in probed:
            yield node, mention


def _all_flags(module: ast.Module, server: Server) -> Iterator[Placed]:
    for node in walk(module):
        match node:
            case ast.List() | ast.Tuple():
                yield from _flags_of_list(node.elts, server)
            case ast.Module(body) | ast.FunctionDef(body=body) | ast.AsyncFunctionDef(body=body):
                for items in _grown_lists(body):
                    yield from _flags_of_list(items, server)
            case ast.Call(ast.Attribute(_, name) | ast.Name(name), [text, *_]) if name in _RUNNERS:
                found = scripts.in_shell(_template(text), server, text.lineno)
                yield from ((text, mention) for mention in found if mention.is_flag)


def _flags_of_list(items: list[ast.expr], server: Server) -> Iterator[Placed]:
    # The item's index stands for its line, and leads back to it.
    command = [Word(_template(item), index) for index, item in enumerate(items)]
    for mention in mentions.flags(server.arguments_in(command) or ()):
        yield items[min(mention.line, len(items) - 1)], mention


def _grown_lists(body: list[ast.stmt]) -> list[list[ast.expr]]:
    """Return the items of each list that a function assigns, with all that it then adds to it."""
    lists: list[list[ast.expr]] = []
    by_name: dict[str, list[ast.expr]] = {}
    for statement in _statements(body):
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                by_name[name] = _items(value, by_name)
                lists.append(by_name[name])
            case ast.AugAssign(ast.Name(name), ast.Add(), more) | ast.Expr(
                ast.Call(ast.Attribute(ast.Name(name), "extend"), [more])
            ):
                by_name.get(name, []).extend(_items(more, by_name))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [item])):
                by_name.get(name, []).append(item)
    return lists


def _items(node: ast.expr | None, by_name: dict[str, list[ast.expr]]) -> list[ast.expr]:
    match node:
        case ast.List(items) | ast.Tuple(items):
            return list(items)
        case ast.Name(name):
            return by_name.get(name, [])[:_MOST_ITEMS]
        case ast.BinOp(left, ast.Add(), right):
            return _items(left, by_name) + _items(right, by_name)
    return []


def _statements(nodes: Iterable[ast.AST]) -> Iterator[ast.stmt]:
    """Yield a function's statements in order, without those of the definitions inside it."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.expr):
            continue
        if isinstance(node, ast.stmt):
            yield node
        yield from _statements(ast.iter_child_nodes(node))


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
    """Return a string, with a shell's variable, named alike, in place of all that is computed."""
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_template, node.values))
    text = _string(node)
    if text is not None:
        return text
    names = (getattr(part, "id", getattr(part, "attr", "")) for part in walk(node))
    return f"${{{'_'.join(filter(None, names)) or '_'}}}"
