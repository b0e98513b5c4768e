"""New code as libcst nodes, with its holes filled."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any, TypeVar

import libcst as cst

from patchkit.syntax import lexer
from patchkit.syntax.concrete.counterparts import parse_lines
from patchkit.syntax.concrete.parentheses import in_parentheses_of, needs_parentheses, parenthesized

Line = cst.BaseStatement | cst.EmptyLine  # what a block is made of
Fillings = Mapping[str, cst.BaseExpression]
_Node = TypeVar("_Node", bound=cst.CSTNode)


class UnreadableCode(Exception):
    """libcst cannot parse new code. The argument is its message."""


def lines(
    code: str, newline: str, fillings: Fillings | None = None, ending: str = ""
) -> list[Line]:
    """Parse statements and comments. `ending` is the rest of the last line, with its line break."""
    if not ending:
        code, ending = code.removesuffix("\n"), newline
    module = _filled(_parsed(code.replace("\n", newline) + ending, newline), fillings or {})
    return [*module.header, *module.body, *module.footer]


def expression(
    code: str, newline: str, parent: cst.CSTNode, fillings: Fillings | None = None, margin: str = ""
) -> cst.BaseExpression:
    """Parse an expression that is to be a child of `parent`, and parenthesize it if need be.

    `margin` goes in front of its later lines, on top of the statement's indentation.
    """
    if lexer.ends_in_comment(code) or code.startswith("#"):
        code = f"({code}\n)"
    code = lexer.indented(code, margin).lstrip()
    # In brackets, it may have line breaks anywhere, and may be `*items`.
    opening, closing = "[]" if code.startswith("*") else "()"
    [line] = _parsed(f"{opening}{code}{closing}\n".replace("\n", newline), newline).body
    statement = cst.ensure_type(line, cst.SimpleStatementLine).body[0]
    value = _unbracketed(cst.ensure_type(statement, cst.Expr).value, opening)
    # It is filled under a statement, so that only its real parent decides on its parentheses.
    value = _filled(cst.Expr(value), fillings or {}).value
    return parenthesized(value) if needs_parentheses(value, parent) else value


def display(code: str, brackets: str, newline: str, margin: str) -> cst.BaseExpression:
    """Parse items between a pair of brackets, which get lines of their own."""
    source = f"{brackets[0]}\n{lexer.indented(code, margin)}\n{brackets[1]}\n"
    [line] = _parsed(source.replace("\n", newline), newline).body
    return cst.ensure_type(cst.ensure_type(line, cst.SimpleStatementLine).body[0], cst.Expr).value


def _unbracketed(value: cst.BaseExpression, opening: str) -> cst.BaseExpression:
    if opening == "(":
        return value.with_changes(lpar=value.lpar[1:], rpar=value.rpar[:-1])
    items = cst.ensure_type(value, cst.List).elements
    if isinstance(items[0].comma, cst.Comma):
        return cst.Tuple(items)
    return cst.ensure_type(items[0], cst.StarredElement)


@functools.lru_cache(maxsize=256)  # one edit puts the same code in many places
def _parsed(code: str, newline: str) -> cst.Module:
    try:
        module = parse_lines(code, newline)
    except cst.ParserSyntaxError as error:
        raise UnreadableCode(error.message) from None
    return module.visit(_OwnLayout(module.default_indent))


class _OwnLayout(cst.CSTTransformer):
    """Keeps code from taking on the indentation step of its new file, or blanks on empty lines."""

    def __init__(self, indent: str) -> None:
        self._indent = indent
        self._depth = 0

    def on_visit(self, node: cst.CSTNode) -> bool:
        if isinstance(node, cst.IndentedBlock):
            self._depth += 1
        # Within a block, an empty line lacks the block's indentation, and so is given no other.
        return not (self._depth and isinstance(node, (cst.SimpleStatementLine, cst.BaseExpression)))

    def on_leave(self, original_node: Any, updated_node: Any) -> Any:
        if isinstance(original_node, cst.IndentedBlock):
            self._depth -= 1
        if isinstance(updated_node, (cst.IndentedBlock, cst.Match)):
            return updated_node.with_changes(indent=updated_node.indent or self._indent)
        if isinstance(updated_node, cst.EmptyLine) and not updated_node.comment:
            return updated_node.with_changes(indent=False, whitespace=cst.SimpleWhitespace(""))
        return updated_node


def _filled(template: _Node, fillings: Fillings) -> _Node:
    if not fillings:
        return template
    uses = _HoleUses(fillings)
    template.visit(uses)
    fitted = {
        name: parenthesized(value) if name in uses.needing_parentheses else value
        for name, value in fillings.items()
    }
    return cst.ensure_type(template.visit(_HoleFiller(fitted)), type(template))


def _is_variable(name: cst.Name, parent: cst.CSTNode) -> bool:
    """Whether a name is neither an attribute's nor a keyword's, and so may be a hole."""
    return name not in (getattr(parent, "attr", None), getattr(parent, "keyword", None))


class _HoleUses(cst.CSTVisitor):
    """Finds the holes whose filling needs parentheses in any of the places where it goes."""

    def __init__(self, fillings: Fillings) -> None:
        self._fillings = fillings
        self._ancestors: list[cst.CSTNode] = []
        self.needing_parentheses: set[str] = set()

    def on_visit(self, node: cst.CSTNode) -> bool:
        if isinstance(node, cst.Name) and node.value in self._fillings:
            parent = self._ancestors[-1]
            if _is_variable(node, parent) and needs_parentheses(self._fillings[node.value], parent):
                self.needing_parentheses.add(node.value)
        self._ancestors.append(node)
        return True

    def on_leave(self, original_node: cst.CSTNode) -> None:
        self._ancestors.pop()


class _HoleFiller(cst.CSTTransformer):
    def __init__(self, fillings: Fillings) -> None:
        self._fillings = fillings

    def leave_Name(self, original: cst.Name, updated: cst.Name) -> cst.BaseExpression:
        filling = self._fillings.get(updated.value)
        return in_parentheses_of(updated, filling) if filling else updated

    def leave_Attribute(self, original: cst.Attribute, updated: cst.Attribute) -> cst.Attribute:
        return updated.with_changes(attr=original.attr)

    def leave_Arg(self, original: cst.Arg, updated: cst.Arg) -> cst.Arg:
        return updated.with_changes(keyword=original.keyword)
