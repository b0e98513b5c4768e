"""The keywords that a `**options` is sure to pass, as far as the code around it shows."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.plugin.expressions import last_name
from patchkit.plugin.guards import Condition
from patchkit.plugin.lexical import FileScopes
from patchkit.syntax.nodes import Function, string_value, walk

_MOST_STEPS = 3  # from one variable to another
_ADDERS = ("setdefault", "update")
_READERS = ("copy", "get", "items", "keys", "values")
_ONLY_LOOK = ("debug", "dict", "error", "info", "len", "print", "repr", "str", "warning")


def unpacked(options: ast.expr, scopes: FileScopes, steps: int = _MOST_STEPS) -> list[ast.keyword]:
    """Return `a=1` for `{"a": 1}`, or for a variable that holds that. The rest stays a `**`."""
    match options:
        case ast.Call(ast.Name("dict"), [], keywords):
            parts = keywords
        case ast.Dict(keys, values) if all(key is None or string_value(key) for key in keys):
            parts = list(map(ast.keyword, map(string_value, keys), values))
        case ast.BinOp(left, ast.BitOr(), right):
            parts = [ast.keyword(None, left), ast.keyword(None, right)]
        case ast.Name() if steps:
            return _of_variable(options, scopes, steps - 1)
        case _:
            return [ast.keyword(None, options)]
    known: dict[object, ast.keyword] = {}  # a later entry replaces an earlier one
    for part in parts:
        for keyword in [part] if part.arg else unpacked(part.value, scopes, steps):
            known[keyword.arg or keyword] = keyword
    return list(known.values())


def _of_variable(variable: ast.Name, scopes: FileScopes, steps: int) -> list[ast.keyword]:
    unknown = ast.keyword(None, variable)
    bindings = scopes.latest_bindings(variable)
    value = scopes.assigned_value(bindings[0]) if len(bindings) == 1 else None
    if value is None or not isinstance(value, ast.Call | ast.Dict | ast.BinOp):
        return [unknown]
    # Other files may change a module's variable, unless it is named as a constant.
    if not isinstance(scopes.scope_of(bindings[0]).node, Function) and not variable.id.isupper():
        return [unknown]
    mentions = (node for node in scopes.uses(variable.id, bindings[0]) if node not in bindings)
    changers = [node for node in mentions if not _only_reads(node, scopes)]
    if not all(_only_adds(scopes.parents[mention]) for mention in changers):
        return [unknown]
    known = unpacked(value, scopes, steps)
    if known and not any(keyword.arg for keyword in known):
        return [unknown]
    return [*known, unknown] if changers else known


def _only_reads(mention: ast.Name, scopes: FileScopes) -> bool:
    """To bind the name anew leaves this dictionary as it is."""
    match scopes.parents[mention]:
        case ast.Assign(targets) if mention in targets:
            return True
        case ast.Subscript(ctx=ast.Load()) | ast.keyword(None) | ast.Dict():
            return True
        case ast.FormattedValue() | ast.Compare() | ast.BinOp():
            return True
        case ast.Attribute(attr=method):
            return method in _READERS
        case ast.Call(callee):
            return last_name(callee) in _ONLY_LOOK
    return False


def _only_adds(user: ast.AST) -> bool:
    match user:
        case ast.Subscript(ctx=ast.Store()):
            return True
    return isinstance(user, ast.Attribute) and user.attr in _ADDERS


def additions(name: str, scopes: FileScopes) -> Iterator[tuple[ast.Name, ast.keyword]]:
    """Yield each `name["a"] = 1`, `name.update(a=1)` and so on, as the mention and `a=1`."""
    for store in scopes.item_stores.get(name, ()):
        if isinstance(store.value, ast.Name):
            for key in _keys_of(store, scopes):
                yield store.value, ast.keyword(key, scopes.assigned_value(store) or store)
    for call in scopes.calls:
        match call.func:
            case ast.Attribute(ast.Name() as variable, method) if variable.id == name:
                added = _added_by(call, method, scopes)
                yield from ((variable, keyword) for keyword in added if keyword.arg)


def _keys_of(store: ast.Subscript, scopes: FileScopes) -> list[str]:
    """Return a literal key, or the strings in `for key in ("a", "b"): options[key] = ...`."""
    keys = looped_strings(store.slice, scopes) or [store.slice]
    return list(filter(None, map(string_value, keys)))


def looped_strings(variable: ast.expr, scopes: FileScopes) -> list[ast.expr]:
    """Return the strings that a loop's variable takes in turn, if no test keeps any from here."""
    bindings = scopes.latest_bindings(variable) if isinstance(variable, ast.Name) else ()
    loop = scopes.loops.get(bindings[0]) if len(bindings) == 1 else None
    if loop is None or getattr(loop, "ifs", None):
        return []
    inner = scopes.guards_of(variable)[len(scopes.guards_of(loop)) :]
    if not all(isinstance(guard, Condition) and _or_raises(guard, scopes) for guard in inner):
        return []
    match loop.target, _constant_behind(loop.iter, scopes):
        case ast.Name(), ast.Tuple(items) | ast.List(items):
            return list(filter(string_value, items))
        case ast.Tuple([key, _]), ast.Call(ast.Attribute(table, "items")) if key is bindings[0]:
            return [item for item in _written_keys(table, scopes) if item and string_value(item)]
    return []


def _constant_behind(node: ast.expr, scopes: FileScopes) -> ast.expr:
    """Return the tuple of a variable that is bound once, or else the node itself."""
    bindings = scopes.bindings(node.id, node) if isinstance(node, ast.Name) else []
    value = scopes.assigned_value(bindings[0]) if len(bindings) == 1 else None
    return value if isinstance(value, ast.Tuple) else node


def _or_raises(condition: Condition, scopes: FileScopes) -> bool:
    otherwise = scopes.other_branch(condition)
    return isinstance(otherwise[-1], ast.Raise) if otherwise else False


def _written_keys(table: ast.expr, scopes: FileScopes) -> list[ast.expr | None]:
    """Return the keys of a display, or of the one that a variable has and takes nothing out of."""
    if isinstance(table, ast.Name) and any(keyword.arg for keyword in unpacked(table, scopes)):
        table = scopes.assigned_value(scopes.latest_bindings(table)[0]) or table
    return table.keys if isinstance(table, ast.Dict) else []


def _added_by(call: ast.Call, method: str, scopes: FileScopes) -> list[ast.keyword]:
    match method, call.args:
        case "setdefault", [key, value]:
            return [ast.keyword(string_value(key), value)]
        case "update", [other]:
            return [*unpacked(other, scopes), *call.keywords]
        case "update", []:
            return call.keywords
    return []


def entries(key: str, scopes: FileScopes) -> list[ast.expr]:
    """Return each string by which a file puts a key in any dictionary."""
    strings = (node for node in scopes.surroundings if string_value(node) == key)
    return [node for node in strings if isinstance(node, ast.expr) and _is_put_in(node, scopes)]


def _is_put_in(key: ast.expr, scopes: FileScopes) -> bool:
    match scopes.parents[key]:
        case ast.Dict(keys):
            return key in keys
        case ast.Subscript(ctx=ast.Store()):
            return True
        case ast.Call(ast.Attribute(attr="setdefault"), [first, _]):
            return first is key
    return False


def may_be_taken_out(key: str | None, function: ast.AST) -> bool:
    """Whether a function pops or deletes a key, or one that it does not spell."""
    return any(taken in (key, None) for _, taken in removals(function))


def removals(function: ast.AST) -> Iterator[tuple[ast.expr, str | None]]:
    """Yield each dictionary that a function takes a key out of, with that key if it is spelled."""
    for node in walk(function):
        match node:
            case ast.Call(ast.Attribute(holder, "clear")):
                yield holder, None
            case ast.Call(ast.Attribute(holder, "pop"), [key, *_]):
                yield holder, string_value(key)
            case ast.Subscript(holder, key, ast.Del()):
                yield holder, string_value(key)
