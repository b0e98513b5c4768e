"""Statements that leave a block early, and the guards that they put around what follows them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from patchkit.plugin.expressions import last_name
from patchkit.plugin.guards import (
    END_THE_PROGRAM,
    RAISED_BY_A_BREAK,
    AfterAttempt,
    Attempt,
    Condition,
    Guards,
    ends_in_failure,
)
from patchkit.syntax.nodes import dotted

JUMPS = (ast.Return, ast.Raise, ast.Continue, ast.Break)
_END_THE_TEST = ("pytest.skip", "self.skipTest")
_RUN_IF = {"skipif": False, "skipIf": False, "skipUnless": True}  # decorators of tests

GuardsOf = Callable[[ast.AST], Guards]


def guards_after(statement: ast.stmt, guards_of: GuardsOf) -> Guards:
    """Return what holds once a statement is passed: after `if test: return`, the test is false."""
    if type(statement) is ast.If:
        return _after_choice(statement, guards_of)
    if type(statement) is ast.Try or type(statement) is ast.With:
        return _after_attempt(statement, guards_of)
    call = getattr(statement, "value", None)
    if type(call) is ast.Call and last_name(call.func) == "importorskip":
        return (Condition(call, holds=True),)
    return ()


def _after_choice(choice: ast.If, guards_of: GuardsOf) -> Guards:
    for left, taken in ((choice.body, choice.orelse), (choice.orelse, choice.body)):
        if leaves(left):
            condition = Condition(choice.test, taken is choice.body, ends_in_failure(left))
            further = (guard for inner in taken for guard in guards_after(inner, guards_of))
            return (condition, *further)
    return ()


def _after_attempt(statement: ast.Try | ast.With, guards_of: GuardsOf) -> Guards:
    """Only a `try` that is short, and is written for what a release may break, counts."""
    own = guards_of(statement.body[0])[len(guards_of(statement)) :]
    attempt = own[-1] if own else None
    if not isinstance(attempt, Attempt) or attempt.is_long:
        return ()
    if attempt.caught.isdisjoint(RAISED_BY_A_BREAK):
        return ()
    handlers = getattr(statement, "handlers", ())
    if handlers and all(leaves(handler.body) for handler in handlers):
        return (AfterAttempt(attempt, failed=False, else_gives_up=True),)
    is_about_names = attempt.only_probes or attempt.caught <= {"ImportError", "ModuleNotFoundError"}
    if is_about_names and leaves(statement.body + getattr(statement, "orelse", [])):
        return (AfterAttempt(attempt, failed=True),)
    return ()


def leaves(block: list[ast.stmt]) -> bool:
    """Whether the end of a block is never reached. Only its last statement is looked at."""
    last = block[-1] if block else None
    if isinstance(last, JUMPS):
        return True
    if isinstance(last, ast.If):
        return leaves(last.orelse) and leaves(last.body)
    if isinstance(last, ast.With | ast.AsyncWith):
        may_suppress = any(Attempt.of_context(item.context_expr, []) for item in last.items)
        return leaves(last.body) and not may_suppress
    if isinstance(last, ast.Try):
        ways = [last.body + last.orelse, *(handler.body for handler in last.handlers)]
        return all(map(leaves, ways))
    return _callee_of(last) in (*END_THE_PROGRAM, *_END_THE_TEST)


def _callee_of(statement: ast.stmt | None) -> str | None:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return dotted(statement.value.func)
    return None


def guards_by_decorators(decorators: list[ast.expr]) -> Iterator[Condition]:
    """Yield the condition of each `@pytest.mark.skipif(test)` and the like."""
    for call in decorators:
        if isinstance(call, ast.Call) and call.args and last_name(call.func) in _RUN_IF:
            yield Condition(call.args[0], holds=_RUN_IF[last_name(call.func)])
