"""The one rule for when an expression needs parentheses."""

from __future__ import annotations

import libcst as cst

from patchkit.syntax import parsing

_ATOMS = (
    cst.Name,
    cst.Attribute,
    cst.Subscript,
    cst.Call,
    cst.BaseString,
    cst.BaseList,
    cst.BaseSet,
    cst.BaseDict,
    cst.Ellipsis,
)
_NEVER_BARE = (cst.Tuple, cst.GeneratorExp, cst.NamedExpr, cst.Yield)
_TAKE_ANY_OPERATOR = (
    cst.BaseSmallStatement,
    cst.BaseCompoundStatement,
    cst.AssignTarget,
    cst.Annotation,
    cst.Decorator,
    cst.DictElement,
    cst.Element,
    cst.From,
    cst.Param,
)


def code_of(node: cst.CSTNode) -> str:
    return cst.Module([]).code_for_node(node)


def needs_parentheses(value: cst.BaseExpression, parent: cst.CSTNode) -> bool:
    """Whether an expression could come apart, or mean something else, as a child of `parent`.

    The rule is cautious and knows no precedence: in `a + X`, `b * c` gets parentheses too.
    """
    if value.lpar or isinstance(value, cst.StarredElement) or _has_slice(value):
        return False
    if _breaks_its_line(value) or isinstance(value, _NEVER_BARE):
        return True
    if isinstance(value, _ATOMS):
        return False
    if isinstance(value, cst.BaseNumber):
        return isinstance(parent, cst.Attribute)
    if isinstance(parent, cst.Arg):
        return parent.star == "*"
    return not isinstance(parent, _TAKE_ANY_OPERATOR)


def parenthesized(value: cst.BaseExpression) -> cst.BaseExpression:
    lpar, rpar = [cst.LeftParen(), *value.lpar], [*value.rpar, cst.RightParen()]
    return value.with_changes(lpar=lpar, rpar=rpar)


def in_parentheses_of(place: cst.BaseExpression, value: cst.BaseExpression) -> cst.BaseExpression:
    """Put around `value` the parentheses that stand around the expression `place`."""
    count = _pairs_around(place)
    if not count:
        return value
    lpar, rpar = [*place.lpar[:count], *value.lpar], [*value.rpar, *place.rpar[-count:]]
    return value.with_changes(lpar=lpar, rpar=rpar)


def out_of_parentheses_of(
    place: cst.BaseExpression, value: cst.BaseExpression
) -> cst.BaseExpression:
    """Take off what `in_parentheses_of` puts on."""
    count = _pairs_around(place)
    return value.with_changes(lpar=value.lpar[count:], rpar=value.rpar[:-count]) if count else value


def _pairs_around(value: cst.BaseExpression) -> int:
    """Count the parentheses that are no part of it. A tuple or generator owns its innermost."""
    owns_a_pair = isinstance(value, (cst.Tuple, cst.GeneratorExp)) and value.lpar
    return len(value.lpar) - 1 if owns_a_pair else len(value.lpar)


def _has_slice(value: cst.BaseExpression) -> bool:
    """Whether it is an index like that of `x[:, 0]`, which cannot stand in parentheses."""
    items = value.elements if isinstance(value, cst.Tuple) else ()
    return any(isinstance(item.value, cst.Slice) for item in items)


def _breaks_its_line(value: cst.BaseExpression) -> bool:
    """Whether it has a line break that none of its own brackets or strings holds."""
    code = code_of(value)
    if "\n" not in code:
        return False
    try:
        return len(parsing.parse(f"{code}; pass").body) != 2
    except SyntaxError:
        return True
