"""The pieces of Python that manifests hold: expressions, parameter lists, patterns, definitions.

Each parser raises SyntaxError, with a line that is counted within the piece.
"""

from __future__ import annotations

import ast
import builtins
import keyword
import re
import symtable
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from patchkit.syntax import lexer
from patchkit.syntax.parsing import check_compiles, parse, problem

PLACEHOLDER = "_patchkit_hole_"  # `$NAME` is parsed as this, followed by NAME
_HOLE = lexer.in_code(r"\$(?P<name>[A-Za-z_]\w*)")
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


PatternKind = Literal["expression", "statements", "header"]


@dataclass(frozen=True)
class Pattern:
    """`find` or `with` of an edit. Each `$NAME` is an identifier that starts with PLACEHOLDER."""

    kind: PatternKind
    text: str
    nodes: list[ast.stmt]  # a header has `pass` for its body

    def walk(self) -> Iterator[ast.AST]:
        for statement in self.nodes:
            yield from ast.walk(statement)

    @property
    def expression(self) -> ast.expr:
        """What a pattern of the kind "expression" consists of."""
        [statement] = self.nodes
        assert isinstance(statement, ast.Expr)
        return statement.value

    @property
    def hole_uses(self) -> list[str]:
        """The identifier of each `$NAME`, as often as it is used."""
        names = [node.id for node in self.walk() if isinstance(node, ast.Name)]
        return [name for name in names if name.startswith(PLACEHOLDER)]

    @property
    def holes(self) -> set[str]:
        """The NAME of each `$NAME`."""
        return {name.removeprefix(PLACEHOLDER) for name in self.hole_uses}

    @property
    def decorators(self) -> list[ast.expr]:
        """Those of its first statement."""
        return getattr(self.nodes[0], "decorator_list", [])


def as_written(hole: str) -> str:
    """Return the `$NAME` that an identifier of a pattern stands for."""
    return hole.replace(PLACEHOLDER, "$")


def pattern(code: str) -> Pattern:
    """Parse statements, an expression, or a definition's header."""
    text = _HOLE.sub(lambda match: PLACEHOLDER + match["name"] if match["code"] else match[0], code)
    parsed = _classify(tidy(text))
    for node in parsed.walk():
        if isinstance(node, ast.Name) and keyword.iskeyword(node.id):
            raise problem(f"`{node.id}` is written in letters that only look like the keyword's")
        if not isinstance(node, (ast.Name, ast.Constant)) and _is_named_by_hole(node):
            raise problem(
                "$NAME stands for an expression, and cannot be an attribute's or a parameter's name"
            )
    return parsed


def _is_named_by_hole(node: ast.AST) -> bool:
    values = (value for _, value in ast.iter_fields(node))
    return any(isinstance(value, str) and PLACEHOLDER in value for value in values)


def _classify(text: str) -> Pattern:
    try:
        nodes = parse(text).body
    except SyntaxError:
        if incomplete := _as_header(text) or _as_bracketed_expression(text):
            return incomplete
        raise
    is_expression = len(nodes) == 1 and isinstance(nodes[0], ast.Expr)
    return Pattern("expression" if is_expression else "statements", text, nodes)


def _as_header(text: str) -> Pattern | None:
    if not re.search(r"^(async\s+def|def|class)\s", text, re.MULTILINE):
        return None
    for header in (text, text + ":"):
        try:
            nodes = parse(header + "\n pass").body
        except SyntaxError:
            continue
        if len(nodes) == 1 and len(getattr(nodes[0], "body", ())) == 1:
            return Pattern("header", header, nodes)
    return None


def _as_bracketed_expression(text: str) -> Pattern | None:
    """For one that is valid only in parentheses, such as `a +` and `b` on two lines."""
    try:
        expression(text)
    except SyntaxError:
        return None
    return Pattern("expression", f"({text})", parse(f"({text}\n)").body)


def definition_of(name: str, code: str) -> str:
    """Return code that binds `name`. If `code` is a bare expression, that is the name's value."""
    code = tidy(code)
    body = parse(code).body
    if len(body) == 1 and isinstance(body[0], ast.Expr):
        code = f"{name} = {code}" if body[0].lineno == 1 else f"{name} = (\n{code}\n)"
    check_compiles(code)
    return code
