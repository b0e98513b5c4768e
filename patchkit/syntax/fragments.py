"""The pieces of Python that manifests hold: expressions, parameter lists and definitions.

Each parser raises SyntaxError, with a line that is counted within the piece.
"""

from __future__ import annotations

import ast
import builtins
import re
import symtable
import textwrap
from dataclasses import dataclass

from patchkit.syntax.parsing import check_compiles, parse, problem

_ELLIPSIS = "_patchkit_current"  # `...` among parameters is parsed as this name
_LEADING_ELLIPSIS = re.compile(r"^\(\s*((?:self|cls)\s*,\s*)?\.\.\.(?=\s*[,)])")


def tidy(code: str) -> str:
    """Return code without a common margin and without blank lines around it."""
    if code[:1] in " \t\n":
        code = textwrap.dedent(code)
    return code.strip("\n").rstrip()


def expression(code: str) -> ast.expr:
    """Parse one expression, which may span lines."""
    statement = parse(f"(\n{code}\n)").body[0]
    check_compiles(f"lambda: [\n{code}\n]")  # other brackets, so that `a) + (b` cannot pass
    if not isinstance(statement, ast.Expr) or not code.strip():
        raise problem("an expression is needed")
    return statement.value


def free_names(node: ast.expr) -> list[str]:
    """Return the names that an expression reads from outside itself, in order of appearance."""
    free = set()
    tables = [symtable.symtable(f"lambda: ({ast.unparse(node)})", "<code>", "eval")]
    while tables:
        table = tables.pop()
        tables += table.get_children()
        free |= {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    uses = [part for part in ast.walk(node) if isinstance(part, ast.Name) and part.id in free]
    uses.sort(key=lambda use: (use.lineno, use.col_offset))
    return list(dict.fromkeys(use.id for use in uses))


def is_builtin(name: str) -> bool:
    return hasattr(builtins, name)


@dataclass(frozen=True)
class OldParameters:
    """The `old` of a `signature` patch, in which `...` stands for the current parameters."""

    arguments: ast.arguments  # without annotations, and without `...`
    current_at: int | None  # where `...` stood


def old_parameters(text: str) -> OldParameters:
    """Parse a parameter list such as `(self, ..., scale=1)`."""
    text = text.strip()
    if not text.startswith("("):
        raise problem("the parameters must stand in parentheses")
    marked = _LEADING_ELLIPSIS.sub(rf"(\1{_ELLIPSIS}", text, count=1)
    source = f"def old{marked.removesuffix(':')}: pass"
    body = parse(source).body
    check_compiles(source)
    if len(body) != 1 or not isinstance(body[0], ast.FunctionDef) or len(body[0].body) != 1:
        raise problem("one parameter list is needed")
    arguments = body[0].args
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    for group in (arguments.posonlyargs, arguments.args):
        for index, parameter in enumerate(group):
            if parameter.arg == _ELLIPSIS:
                del group[index]
                return OldParameters(arguments, index)
    return OldParameters(arguments, None)


def definition_of(name: str, code: str) -> str:
    """Return code that binds `name`. If `code` is a bare expression, that is the name's value."""
    code = tidy(code)
    body = parse(code).body
    if len(body) == 1 and isinstance(body[0], ast.Expr):
        code = f"{name} = {code}" if body[0].lineno == 1 else f"{name} = (\n{code}\n)"
    check_compiles(code)
    return code
