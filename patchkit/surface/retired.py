"""Telling a function that only says that it is gone from a helper whose job is to raise."""

from __future__ import annotations

import ast
import re

from patchkit.surface.module import Module
from patchkit.surface.skimming import never_says
from patchkit.syntax.nodes import Function, without_docstring

_MESSAGES = (ast.Constant, ast.JoinedStr)
_WORD_FOR_GONE = re.compile(
    r"moved|deprecat|no longer|any ?more|renamed|replaced|superseded|obsolete|\bgone\b|instead",
    re.IGNORECASE,
)
_NAME_OF_HELPER = re.compile(
    r"(^|_)(raise|throw|fail|error|abort|die|reject|refuse|unsupported|unimplemented)(_|$)",
    re.IGNORECASE,
)
# A line that calls a function outside any comment, string or `def`.
_CALLING_LINE = rb"^(?![ \t]*(?:#|def |async def ))[^\n\"'#]*(?<![\w.])%b\("


def is_retired(function: Function, module: Module) -> bool:
    """Whether a top-level function does nothing but raise an error which says that it is gone."""
    if function.decorator_list or not _is_one_raise(function):
        return False
    return _says_it_is_gone(function, module) and not _is_helper(function, module)


def _is_one_raise(function: Function) -> bool:
    """Whether its body is one `raise`, apart from a docstring and assignments of the message."""
    if never_says(function, "raise"):
        return False
    steps = [
        statement
        for statement in without_docstring(function.body)
        if not (isinstance(statement, ast.Assign) and isinstance(statement.value, _MESSAGES))
    ]
    return len(steps) == 1 and isinstance(steps[0], ast.Raise)


def _says_it_is_gone(function: Function, module: Module) -> bool:
    """Look in its docstring, its error's class and its message, which may be a constant."""
    parts: list[ast.AST] = [*function.body]
    for name in _names_in(function):
        for binding in module.scope.history.get(name, ()):
            if isinstance(binding.value, _MESSAGES):
                parts.append(binding.value)
    return any(_WORD_FOR_GONE.search(ast.unparse(part)) for part in parts)


def _is_helper(function: Function, module: Module) -> bool:
    """Whether it raises for others: it is named so, reports its arguments, or is called there."""
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    if _NAME_OF_HELPER.search(function.name) or parameters & _names_in(function):
        return True
    call = _CALLING_LINE % re.escape(function.name.encode())
    return re.search(call, module.source, re.MULTILINE) is not None


def _names_in(function: Function) -> set[str]:
    nodes = (node for statement in function.body for node in ast.walk(statement))
    return {node.id for node in nodes if isinstance(node, ast.Name)}
