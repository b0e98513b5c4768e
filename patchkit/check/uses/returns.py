"""What a caller needs of a result, and whether a return annotation offers that."""

from __future__ import annotations

import ast
import re

from patchkit.check.sites import CheckRun
from patchkit.check.types import definitions
from patchkit.plugin.expressions import is_nothing, single_type, tuple_parts
from patchkit.plugin.files import PluginFile
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, dotted_end, exits_of

# After these, a call's result is dropped, or is the concern of some other code.
_PASS_IT_ON = (ast.Expr, ast.Return, ast.Lambda, ast.Yield)
_MAY_BE_A_TUPLE = re.compile(r"(?i)tuple|\bAny\b")


def fails(call: ast.Call, file: PluginFile, annotation: ast.expr | None) -> bool:
    """Whether a call uses a result that is None, or unpacks a tuple of another length."""
    length = _length(annotation)
    if length is None and not is_nothing(annotation):
        return False
    user = _user_of(call, file)
    match user:
        case ast.Assign(targets=[ast.Tuple(elts=parts)]) if length is not None:
            is_open = any(isinstance(part, ast.Starred) for part in parts)
            return length < len(parts) - 1 if is_open else length != len(parts)
        case ast.Assign(targets=[ast.Name() as variable]) if length is None:
            reads = reads_of(variable, file)
            return any(not isinstance(file.scopes.parents[node], _PASS_IT_ON) for node in reads)
    return length is None and user is not None and not isinstance(user, _PASS_IT_ON)


def is_regrouped(call: ast.Call, file: PluginFile, old: ast.expr, new: ast.expr) -> bool:
    """Whether a result became a tuple and is taken whole, or is none now and is unpacked."""
    user = _user_of(call, file)
    if (_length(old) is None) == (_length(new) is None) or not isinstance(user, ast.Assign):
        return False
    target = user.targets[0]
    if isinstance(target, ast.Tuple):
        return _length(new) is None and not _MAY_BE_A_TUPLE.search(ast.unparse(new))
    if _length(new) is None or is_nothing(old) or not isinstance(target, ast.Name):
        return False
    return not all(_takes_a_tuple(read, file) for read in reads_of(target, file))


def is_never_awaited(call: ast.Call, file: PluginFile) -> bool:
    parents = file.scopes.parents
    match parents[call]:
        case ast.Assign(targets=[ast.Name() as variable]):
            users = [parents[read] for read in reads_of(variable, file)]
            users += [parents[user] for user in users if isinstance(user, ast.Call)]
            return ast.Await not in map(type, users)
        case user:
            return isinstance(user, (ast.Expr, ast.Assign, ast.If))


def _takes_a_tuple(value: ast.expr, file: PluginFile) -> bool:
    match file.scopes.parents[value]:
        case ast.Subscript(slice=ast.Constant()) | ast.Assign(targets=[ast.Tuple()]):
            return True
        case user:
            return isinstance(user, (*_PASS_IT_ON, ast.Starred))


def _user_of(call: ast.Call, file: PluginFile) -> ast.AST | None:
    user = file.scopes.parents.get(call)
    return file.scopes.parents[user] if isinstance(user, ast.Await) else user


def reads_of(variable: ast.Name, file: PluginFile) -> list[ast.Name]:
    mentions = file.scopes.uses(variable.id, variable)
    return [node for node in mentions if variable in file.scopes.latest_bindings(node)]


def unpacked(file: PluginFile) -> set[ast.expr]:
    """For `file.derived`: the values that are assigned to several names at once."""
    assignments = (node for node in file.scopes.binders.values() if type(node) is ast.Assign)
    return {node.value for node in assignments if isinstance(node.targets[0], ast.Tuple)}


def result_of(function: ast.AST | None) -> ast.expr | None:
    """Return a function's annotation, or else `tuple[Any, Any]` if it only ever returns pairs."""
    if not isinstance(function, Function) or function.returns or function.decorator_list:
        return getattr(function, "returns", None)
    if not tuple_parts(getattr(function.body[-1], "value", None)):
        return None
    exits = exits_of(function)
    lengths = {len(tuple_parts(node.value)) if type(node) is ast.Return else 0 for node in exits}
    if len(lengths) != 1 or 0 in lengths:
        return None
    return ast.Subscript(ast.Name("tuple"), ast.Tuple([ast.Name("Any")] * lengths.pop()))


def with_fields(
    run: CheckRun, function: Target, result: ast.expr | None, old: bool = False
) -> ast.expr | None:
    """Return a result's annotation. That of a named tuple is spelled out: `Pair(left, right)`."""
    if isinstance(result, ast.Name) and result.id[0].isupper():
        if fields := run.ask(definitions.tuple_fields, function.package, result.id, old=old):
            return ast.Call(result, [ast.Name(field) for field in fields], [])
    return result


def _length(annotation: ast.expr | None) -> int | None:
    if isinstance(annotation, ast.Call):  # a named tuple, with its fields
        return len(annotation.args)
    parts = parts_of(annotation)
    return len(parts) if parts else None


def parts_of(annotation: ast.expr | None) -> list[ast.expr]:
    """Return `A` and `B` for `tuple[A, B]`, and nothing for any other kind of type."""
    written = single_type(annotation)
    if not isinstance(written, ast.Subscript) or dotted_end(written.value).lower() != "tuple":
        return []
    parts = getattr(written.slice, "elts", [written.slice])
    is_open = any(isinstance(part, ast.Constant) and part.value is ... for part in parts)
    return [] if is_open else parts
