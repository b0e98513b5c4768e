"""Cases that the static model and its copies in the user's process must answer alike."""

from typing import NamedTuple


class CallCase(NamedTuple):
    parameters: str
    count: int  # of positional arguments
    keywords: tuple[str, ...]
    takers: tuple[str, ...] | None  # the parameter that takes each argument; None if the call fails


CALLS = [
    CallCase("()", 0, (), ()),
    CallCase("()", 1, (), None),
    CallCase("()", 0, ("a",), None),
    CallCase("(a, b)", 2, (), ("a", "b")),
    CallCase("(a, b)", 1, ("b",), ("a", "b")),
    CallCase("(a, b)", 0, ("b", "a"), ("b", "a")),
    CallCase("(a, b)", 1, (), None),
    CallCase("(a, b)", 3, (), None),
    CallCase("(a, b)", 1, ("a",), None),
    CallCase("(a, b)", 2, ("b",), None),
    CallCase("(a, b=0)", 1, (), ("a",)),
    CallCase("(a, b=0)", 0, ("b",), None),
    CallCase("(a, b=0)", 1, ("c",), None),
    CallCase("(a, *, b)", 1, ("b",), ("a", "b")),
    CallCase("(a, *, b)", 2, (), None),
    CallCase("(a, *, b)", 1, (), None),
    CallCase("(a, *, b=0)", 1, (), ("a",)),
    CallCase("(a, /, b)", 1, ("b",), ("a", "b")),
    CallCase("(a, /, b)", 0, ("a", "b"), None),
    CallCase("(a=0, /)", 0, ("a",), None),
    CallCase("(a, *rest)", 3, (), ("a", "rest", "rest")),
    CallCase("(a, *rest)", 2, ("a",), None),
    CallCase("(a, *rest)", 1, ("rest",), None),
    CallCase("(*rest, b)", 2, ("b",), ("rest", "rest", "b")),
    CallCase("(*rest, b)", 2, (), None),
    CallCase("(a, **options)", 1, ("b", "options"), ("a", "options", "options")),
    CallCase("(a, **options)", 1, ("a",), None),
    CallCase("(a, **options)", 0, ("b",), None),
    CallCase("(a, **options)", 2, (), None),
    CallCase("(a, /, **options)", 1, ("a",), ("a", "options")),
    CallCase("(a, /, **options)", 0, ("a",), None),
    CallCase("(*rest, **options)", 1, ("a",), ("rest", "options")),
]


class OverrideCase(NamedTuple):
    """A method, not a constructor. Each parameter list is written without `self`."""

    old: str
    current: str
    own: str
    is_old: bool


OVERRIDES = [
    OverrideCase("(a, b)", "(a)", "(a, b)", True),
    OverrideCase("(a, b)", "(a)", "(a, b=0)", True),
    OverrideCase("(a, b)", "(a)", "(a, b, **options)", True),
    OverrideCase("(a, b)", "(a)", "(a)", False),
    OverrideCase("(a, b)", "(a)", "(a, extra=0)", False),
    OverrideCase("(a, b)", "(a)", "(a, *rest)", False),
    OverrideCase("(a)", "(a, b)", "(a)", True),
    OverrideCase("(a)", "(a, b)", "(renamed)", True),
    OverrideCase("(a)", "(a, b)", "(a, **options)", True),
    OverrideCase("(a)", "(a, b)", "(a, b)", False),
    OverrideCase("(a)", "(a, b)", "(a, *rest)", False),
    OverrideCase("(a)", "(a, b=0)", "(a)", True),
    OverrideCase("(a)", "(a, *, b=0)", "(a, *rest)", True),
    OverrideCase("(a)", "(a, *, b=0)", "(a, **options)", False),
    OverrideCase("(a, b)", "(a, c)", "(a, b)", True),
    OverrideCase("(a, b)", "(a, c)", "(a, c, b=0)", True),
    OverrideCase("(a, b)", "(a, c)", "(a, c)", False),
    OverrideCase("(a, b)", "(a, c)", "(*rest, **options)", False),
    OverrideCase("(a, b)", "(b, a)", "(a, b)", False),
]

# A file's path from its top-level package, and its module's name.
MODULE_NAMES = [
    ("single.py", "single"),
    ("lib/__init__.py", "lib"),
    ("lib/ops.py", "lib.ops"),
    ("lib/py/__init__.py", "lib.py"),
    ("lib/py/my__init__.py", "lib.py.my__init__"),
]
