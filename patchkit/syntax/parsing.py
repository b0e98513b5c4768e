"""Reading other people's Python as the interpreter would, quietly, and with one kind of error."""

import ast
import re
import tokenize
import warnings

_TWO_LINES = re.compile(rb"(?:[^\r\n]*(?:\r\n?|\n)?){2}")


def encoding_of(source: bytes) -> str:
    """Return a module's encoding as Python finds it, whatever ends its first two lines."""
    head = _TWO_LINES.match(source)
    if head and head[0].isascii() and b"coding" not in head[0]:
        return "utf-8"
    first_lines = iter(head[0].splitlines(keepends=True) if head else ())
    return tokenize.detect_encoding(first_lines.__next__)[0]


def problem(message: str) -> SyntaxError:
    """Return an error about a piece of code as a whole, which is put at its first line."""
    return SyntaxError(message, ("", 1, 1, ""))


def parse(source: str | bytes, filename: str = "<code>") -> ast.Module:
    """`ast.parse`, without warnings about other people's code, and with one kind of error."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source, filename)
        except (ValueError, RecursionError, MemoryError) as error:
            raise problem(str(error) or "it is nested too deeply") from None


def check_compiles(source: str | bytes) -> None:
    """Raise SyntaxError also for what only the compiler finds, as `return` outside a function."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(source, "<code>", "exec", dont_inherit=True)
        except (ValueError, RecursionError, MemoryError) as error:
            raise problem(str(error) or "it is nested too deeply") from None
