"""The pieces of Python that manifests hold. Each parser raises SyntaxError, with a line counted in the piece."""

from __future__ import annotations

import ast
import builtins
import copy
import keyword
import re
import symtable
import textwrap
from dataclasses import dataclass
from typing import Literal

from patchkit.syntax.parsing import check_compiles, parse, problem

PLACEHOLDER = "_patchkit_hole_"
_STRING_COMMENT_OR_HOLE = re.compile(
    r"""(?s)'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\"|'(?:\\.|[^\\'\n])*'|"(?:\\.|[^\\"\n])*"|\#[^\n]*"""
    r"|\$(?P<hole>[A-Za-z_]\w*)"
)
_ELLIPSIS = "_patchkit_current"


def tidy(code: str) -> str:
    return (textwrap.dedent(code) if code[:1] in " \t\n" else code).strip("\n").rstrip()


def expression(code: str) -> ast.expr:
    parse(f"(\n{code}\n)")
    check_compiles(f"lambda: [\n{code}\n]")  # a second kind of bracket, so that `a) + (b` cannot pass
    statement = parse(f"(\n{code}\n)").body[0]
    if not isinstance(statement, ast.Expr) or not code.strip():
        raise problem("an expression is needed")
    return statement.value


def free_names(node: ast.expr) -> list[str]:
    """The names that an expression reads from outside itself, in order of appearance."""
    names = set()
    tables = [symtable.symtable(f"lambda: ({ast.unparse(node)})", "<code>", "eval")]
    while tables:
        table = tables.pop()
        tables += table.get_children()
        names |= {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    found = sorted((each for each in ast.walk(node) if isinstance(each, ast.Name)), key=_position)
    return list(dict.fromkeys(each.id for each in found if each.id in names))


def _position(node: ast.expr) -> tuple[int, int]:
    return node.lineno, node.col_offset


def is_builtin(name: str) -> bool:
    return hasattr(builtins, name)


@dataclass(frozen=True)
class OldParameters:
    arguments: ast.arguments  # without annotations, and without `...`
    current_at: int | None  # where `...` stood


def old_parameters(text: str) -> OldParameters:
    text = text.strip()
    if not text.startswith("("):
        raise problem("the parameters must stand in parentheses")
    marked = re.sub(r"^\(\s*((?:self|cls)\s*,\s*)?\.\.\.(?=\s*[,)])", rf"(\1{_ELLIPSIS}", text, count=1)
    source = f"def old{marked.removesuffix(':')}: pass"
    body = parse(source).body
    check_compiles(source)
    if len(body) != 1 or not isinstance(body[0], ast.FunctionDef) or len(body[0].body) != 1:
        raise problem("one parameter list is needed")
    arguments = copy.deepcopy(body[0].args)
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    for group in (arguments.posonlyargs, arguments.args):
        for index, each in enumerate(group):
            if each.arg == _ELLIPSIS:
                del group[index]
                return OldParameters(arguments, index)
    return OldParameters(arguments, None)


@dataclass(frozen=True)
class Pattern:
    """`find` or `with` of an edit. Each `$NAME` is an identifier that starts with PLACEHOLDER."""

    kind: Literal["expression", "statements", "header"]
    text: str
    nodes: list[ast.stmt]

    @property
    def holes(self) -> set[str]:
        names = (node.id for statement in self.nodes for node in ast.walk(statement) if isinstance(node, ast.Name))
        return {name.removeprefix(PLACEHOLDER) for name in names if name.startswith(PLACEHOLDER)}


def pattern(code: str) -> Pattern:
    text = _STRING_COMMENT_OR_HOLE.sub(lambda found: PLACEHOLDER + found["hole"] if found["hole"] else found[0], code)
    text = tidy(text)
    result = _classify(text)
    for node in (each for statement in result.nodes for each in ast.walk(statement)):
        if isinstance(node, ast.Name) and keyword.iskeyword(node.id):
            raise problem(f"`{node.id}` is written in letters that only look like the keyword's")
        if not isinstance(node, (ast.Name, ast.Constant)) and any(
            isinstance(value, str) and PLACEHOLDER in value for _, value in ast.iter_fields(node)
        ):
            raise problem("$NAME stands for an expression, and cannot be an attribute's or a parameter's name")
    return result


def _classify(text: str) -> Pattern:
    try:
        nodes = parse(text).body
    except SyntaxError:
        if re.search(r"^(async\s+def|def|class)\s", text, re.MULTILINE):
            for header in (text, text + ":"):
                try:
                    nodes = parse(header + "\n pass").body
                except SyntaxError:
                    continue
                if len(nodes) == 1 and len(getattr(nodes[0], "body", ())) == 1:
                    return Pattern("header", header, nodes)
        try:
            expression(text)
        except SyntaxError:
            pass
        else:
            return Pattern("expression", f"({text})", parse(f"({text}\n)").body)
        raise
    return Pattern("expression" if len(nodes) == 1 and isinstance(nodes[0], ast.Expr) else "statements", text, nodes)


def definition_of(name: str, code: str) -> str:
    """Code that binds `name`. A bare expression is its value."""
    code = tidy(code)
    body = parse(code).body
    if len(body) == 1 and isinstance(body[0], ast.Expr):
        code = f"{name} = {code}" if body[0].lineno == 1 else f"{name} = (\n{code}\n)"
    check_compiles(code)
    return code
