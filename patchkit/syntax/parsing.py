"""Reading other people's Python as the interpreter would, quietly, and with one kind of error."""

import ast
import tokenize
import warnings


def encoding_of(source: bytes) -> str:
    """As Python finds it, whatever ends the first two lines."""
    return tokenize.detect_encoding(iter(source.splitlines(keepends=True)[:2]).__next__)[0]


def problem(message: str) -> SyntaxError:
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
    """The parser alone lets `return` outside a function, or a repeated parameter, pass."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(source, "<code>", "exec", dont_inherit=True)
        except (ValueError, RecursionError, MemoryError) as error:
            raise problem(str(error) or "it is nested too deeply") from None
