"""The value that an `if` statement's test has when its module is imported."""

from __future__ import annotations

import ast
import operator
import sys
from collections.abc import Callable
from typing import Any

from patchkit.syntax.nodes import dotted, dotted_end, string_value

VALUE_COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], object]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
# What may follow `sys.version_info` in a test, and the value of the whole.
_VERSION_PARTS = {
    "": sys.version_info,
    "[:2]": sys.version_info[:2],
    "[:3]": sys.version_info[:3],
    "[0]": sys.version_info.major,
    "[1]": sys.version_info.minor,
    ".major": sys.version_info.major,
    ".minor": sys.version_info.minor,
}


def truth_at_import(test: ast.expr) -> bool | None:
    """Return a test's value, or None if the source alone does not give it.

    It knows constants, `TYPE_CHECKING`, `__name__ == "__main__"` and comparisons of
    `sys.version_info`, which it decides for the running interpreter.
    """
    match test:
        case ast.Constant():
            return bool(test.value)
        case ast.UnaryOp(op=ast.Not()):
            negated = truth_at_import(test.operand)
            return None if negated is None else not negated
        case ast.BoolOp():
            decisive = isinstance(test.op, ast.Or)  # one true operand decides `or`
            operands = [truth_at_import(operand) for operand in test.values]
            if decisive in operands:
                return decisive
            return None if None in operands else not decisive
        case ast.Compare(ops=[comparison], comparators=[right]):
            if dotted(test.left) == "__name__" and string_value(right) == "__main__":
                return isinstance(comparison, ast.NotEq)
            return _compare_version(test.left, comparison, right)
    return False if dotted_end(test).lstrip("_") == "TYPE_CHECKING" else None


def _compare_version(left: ast.expr, comparison: ast.cmpop, right: ast.expr) -> bool | None:
    """Compare `sys.version_info`, or a part of it, with a literal. Return None for other tests."""
    subject = left.value if isinstance(left, ast.Subscript) else left
    if not (dotted(subject) or "").lstrip("_").startswith("sys.version_info"):
        return None
    try:
        version = _VERSION_PARTS[ast.unparse(left).partition("version_info")[2]]
        return bool(VALUE_COMPARISONS[type(comparison)](version, ast.literal_eval(right)))
    except (KeyError, ValueError, TypeError):
        return None
