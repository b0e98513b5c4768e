"""What code does, read from its instructions, since a running process may lack the source."""

from __future__ import annotations

import dis
import functools
import sys
from itertools import pairwise
from types import CodeType

_CALLS = ("CALL", "PRECALL", "CALL_FUNCTION", "CALL_METHOD")
_CATCH_ABSENCE = frozenset(["AttributeError", "ImportError", "ModuleNotFoundError", "Exception"])


class LookUpSite:
    """How the instruction at `offset` looks a name up.

    A *probe* only asks whether the name exists: `hasattr`, `find_spec`, or `getattr` with a
    default. A *fetch* gets it by a string, and raises if it is absent. `x.name` is neither.
    """

    def __init__(self, code: CodeType, offset: int) -> None:
        steps = [step for step in dis.get_instructions(code) if step.offset <= offset]
        callee = _callee(steps)
        has_default = callee == "getattr" and steps[-1].arg == 3
        self.is_probe = has_default or callee in ("hasattr", "find_spec")
        self.is_fetch = not has_default and callee in ("getattr", "import_module", "__import__")
        names_an_absence = not _CATCH_ABSENCE.isdisjoint(code.co_names)
        self.catches_absence = names_an_absence and _is_in_try(code, offset)


def _callee(steps: list[dis.Instruction]) -> str:
    """The last name of what the last step calls: "find_spec" for `util.find_spec(name)`."""
    call = steps[-1]
    if call.opname not in _CALLS:
        return ""
    before = [step for step in steps[:-1] if step.opname != "EXTENDED_ARG"]
    _drop_last(before, "PRECALL")
    # Walk back over the instructions that put the arguments on the stack.
    arguments = call.arg or 0
    while before and arguments > 0:
        step = before.pop()
        arguments -= dis.stack_effect(step.opcode, step.arg, jump=False)
    _drop_last(before, "PUSH_NULL")
    return str(before[-1].argval) if before else ""


def _drop_last(steps: list[dis.Instruction], opname: str) -> None:
    if steps and steps[-1].opname == opname:
        steps.pop()


def _is_in_try(code: CodeType, offset: int) -> bool:
    if sys.version_info >= (3, 11):
        entries = dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
        return any(entry.start <= offset < entry.end for entry in entries)
    setups = [step for step in dis.get_instructions(code) if step.opname.startswith("SETUP_")]
    return any(setup.offset <= offset < (setup.argval or 0) for setup in setups)


@functools.cache
def returns_none(code: CodeType) -> bool:
    """Whether a function has `return None`, a bare `return`, or an end that it can reach."""
    steps = [(step.opname, step.argval) for step in dis.get_instructions(code)]
    if ("RETURN_CONST", None) in steps:  # in Python 3.12 and 3.13
        return True
    return (("LOAD_CONST", None), ("RETURN_VALUE", None)) in pairwise(steps)


def reads_from_self(code: CodeType, name: str) -> bool:
    """Whether a method's code has `self.name`, whatever it calls its first parameter."""
    if name not in code.co_names or not code.co_varnames:
        return False
    for before, step in pairwise(dis.get_instructions(code)):
        if step.argval == name and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            # From Python 3.13, one instruction may load two variables.
            loaded = before.argval if isinstance(before.argval, tuple) else (before.argval,)
            if loaded[-1:] == code.co_varnames[:1]:
                return True
    return False
