"""Guards: the tests and `try` statements that a piece of code stands under."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from patchkit.plugin.expressions import is_nothing, last_name
from patchkit.surface.truth import truth_at_import
from patchkit.syntax.nodes import dotted, statements, string_value, walk

_CATCH_ALL = frozenset({"Exception", "BaseException"})
_RAISED_BY_AN_IMPORT = ("ImportError", "ModuleNotFoundError")
RAISED_BY_A_BREAK = (*_RAISED_BY_AN_IMPORT, "AttributeError", "TypeError")
END_THE_PROGRAM = ("sys.exit", "os._exit")
IMPORTERS = ("import_module", "__import__")
_LONGEST_TRIAL = 15  # lines


class Condition(msgspec.Struct, frozen=True, eq=False):
    """The code runs only if a test holds, or only if it does not."""

    test: ast.expr
    holds: bool
    else_raises: bool = False  # as for the code after `if version > "0.9": raise ...`


@dataclass(frozen=True, eq=False)
class Attempt:
    """The code is the body of a `try`, or of a `with suppress(...)`."""

    caught: frozenset[str]  # the exceptions after which the program goes on
    only_passes: bool = False  # the handlers provide nothing in place of what failed
    is_long: bool = False  # its body is too long to be about any one line
    only_probes: bool = False  # its body at most imports, so it fails only if a name is missing

    @property
    def may_be_a_trial(self) -> bool:
        """Whether its handlers may be for another release, and do not just clean up or report."""
        catches_whatever = self.is_long and self.caught <= _CATCH_ALL
        return self.only_probes or (bool(self.caught) and not catches_whatever)

    @classmethod
    def of_try(cls, statement: ast.Try, meaning: Callable[[Any], Any]) -> Attempt:
        """A handler that ends in failure does not count. `meaning` looks up a tuple of errors."""
        caught: set[str] = set()
        escaping: set[str] = set()
        only_passes = True
        for handler in statement.handlers:
            kinds = getattr(meaning(handler.type), "elts", [handler.type])
            named = {dotted(kind) or "BaseException" for kind in kinds}
            if ends_in_failure(handler.body):
                escaping |= named
            else:
                caught |= _put_up_with(handler, named, escaping)
                only_passes &= all(isinstance(line, ast.Pass) for line in handler.body)
        lines = (statement.body[-1].end_lineno or 0) - statement.lineno
        is_long = lines > _LONGEST_TRIAL
        only_probes = not is_long and _only_probes(statement.body)
        return cls(frozenset(caught), only_passes, is_long, only_probes)

    @classmethod
    def of_context(cls, manager: ast.expr, body: list[ast.stmt]) -> Attempt | None:
        """Return the attempt that `suppress(...)` or `pytest.raises(...)` makes, or else None."""
        if not isinstance(manager, ast.Call):
            return None
        if not (dotted(manager.func) or "").endswith(("suppress", "raises")):
            return None
        caught = frozenset(dotted(kind) or "" for kind in manager.args)
        return cls(caught, only_probes=_only_probes(body))


def ends_in_failure(block: list[ast.stmt]) -> bool:
    """Whether a block ends by raising or by ending the program, on every way."""
    match block[-1:]:
        case [ast.If(_, body, orelse)]:
            return ends_in_failure(body) and ends_in_failure(orelse)
        case [ast.Expr(ast.Call(callee))]:
            return dotted(callee) in END_THE_PROGRAM
        case [ast.Raise()]:
            return True
    return False


def _put_up_with(handler: ast.ExceptHandler, named: set[str], escaping: set[str]) -> set[str]:
    """Return the errors after which a handler goes on. Those `escaping` never get to it."""
    if named.isdisjoint(_CATCH_ALL):
        return named
    # One that picks among all errors, as for a lack of memory, is not there for a break.
    if any(isinstance(node, ast.Raise) for node in statements(handler.body)):
        return set(_RAISED_BY_AN_IMPORT) - escaping
    return named if escaping.isdisjoint(RAISED_BY_A_BREAK) else set(RAISED_BY_A_BREAK) - escaping


def _only_probes(body: list[ast.stmt]) -> bool:
    calls = (node for line in body for node in walk(line) if isinstance(node, ast.Call))
    return all(
        last_name(call.func) in IMPORTERS and any(map(string_value, call.args[:1]))
        for call in calls
    )


@dataclass(frozen=True, eq=False)
class AfterAttempt:
    """The code runs only if an attempt failed, as a handler does, or only if it did not."""

    attempt: Attempt
    failed: bool
    else_gives_up: bool = False  # as for the code after `except ImportError: return`


Guards = tuple[Condition | Attempt | AfterAttempt, ...]  # outermost first


def handles(guard: object, attempt: Attempt) -> bool:
    """Whether a guard is that of one of an attempt's handlers."""
    return isinstance(guard, AfterAttempt) and guard.failed and guard.attempt is attempt


def catches(guards: Guards, *exceptions: str) -> bool:
    """Whether the program goes on after one of these exceptions is raised under the guards."""
    wanted = _CATCH_ALL.union(exceptions)
    return any(isinstance(guard, Attempt) and guard.caught & wanted for guard in guards)


def provides_for(guards: Guards, *exceptions: str) -> bool:
    """Whether one of them is caught on purpose, as it is not by a long `except Exception`."""
    if "ImportError" in exceptions:
        return catches(guards, *exceptions)
    attempts = (guard for guard in guards if isinstance(guard, Attempt))
    return any(
        attempt.caught.intersection(exceptions)
        or (attempt.caught & _CATCH_ALL and not attempt.is_long)
        for attempt in attempts
    )


def is_probed(guards: Guards, attribute: str) -> bool:
    """Whether code runs only where `hasattr`, or `getattr` with a default, found an attribute."""
    for test, holds in facts_of(guards):
        if isinstance(test, ast.Compare) and len(test.ops) == 1 and is_nothing(test.comparators[0]):
            holds = holds == isinstance(test.ops[0], (ast.IsNot, ast.NotEq))
            test = test.left
        elif isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Gt):
            test = test.left  # `getattr(a, "size", 0) > limit`
        match test:
            case ast.Call(ast.Name("hasattr" | "getattr"), [_, ast.Constant(name), *default]):
                is_false_without = all(isinstance(d, ast.Constant) and not d.value for d in default)
                if holds and name == attribute and is_false_without:
                    return True
    return False


def denied_name(test: ast.expr, holds: bool) -> str | None:
    """Return "name" if one of the `facts_of` some guards is that `hasattr(a, "name")` is false."""
    match test:
        case ast.Call(ast.Name("hasattr"), [_, ast.Constant(str(name))]) if not holds:
            return name
    return None


def is_of_a_probed_object(guards: Guards, member: ast.Attribute) -> bool:
    """Whether `hasattr` was asked about the same object, which is how its release is told."""
    for test, _ in facts_of(guards):
        match test:
            case ast.Call(ast.Name("hasattr"), [holder, _]):
                if dotted(holder) == dotted(member.value) not in (None, "self"):
                    return True
    return False


def names_asked_for(guards: Iterable[object]) -> set[str]:
    """Return the quoted names of tests such as `"size" in fields` and `accepts(f, "size")`."""
    names = set()
    tests = (guard.test for guard in guards if isinstance(guard, Condition))
    for node in (node for test in tests for node in walk(test)):
        match node:
            case ast.Compare(ast.Constant(str(name)), [ast.In() | ast.NotIn()]):
                names.add(name)
            case ast.Call(ast.Name(), [_, ast.Constant(str(name))]):
                names.add(name)
    return names


def facts_of(guards: Iterable[object]) -> Iterator[tuple[ast.expr, bool]]:
    """Yield each part of the guards' tests, with whether it is then true."""
    for guard in guards:
        if isinstance(guard, Condition):
            yield from _facts(guard.test, guard.holds)


def _facts(test: ast.expr, holds: bool) -> Iterator[tuple[ast.expr, bool]]:
    """Yield the parts of a test that are then sure to hold, or not to: both of `a and b`."""
    match test:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield from _facts(operand, not holds)
        case ast.BoolOp(op=op, values=values) if isinstance(op, ast.And) == holds:
            yield from (fact for value in values for fact in _facts(value, holds))
        case _:
            yield test, holds


def class_tests(guards: Guards) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield `x` and `Class` for each `isinstance(x, Class)` that holds, the innermost first."""
    for test, holds in facts_of(reversed(guards)):
        match test:
            case ast.Call(ast.Name("isinstance"), [subject, cls]) if holds and dotted(cls):
                yield subject, cls


def exclude_each_other(one: Guards, other: Guards) -> bool:
    """Whether two places stand in the two branches of one test."""
    holding = {guard.test: guard.holds for guard in one if isinstance(guard, Condition)}
    conditions = (guard for guard in other if isinstance(guard, Condition))
    return any(holding.get(guard.test) is (not guard.holds) for guard in conditions)


def never_runs(guards: Guards) -> bool:
    """Whether code is in a branch that an import never takes, such as `if TYPE_CHECKING`."""
    conditions = (guard for guard in guards if isinstance(guard, Condition))
    return any(truth_at_import(guard.test) is (not guard.holds) for guard in conditions)


def for_function_body(guards: Guards) -> Guards:
    """Return the guards of a function's body, which runs long after a `try` around its `def`."""
    return tuple(
        AfterAttempt(guard, failed=False) if isinstance(guard, Attempt) else guard
        for guard in guards
    )
