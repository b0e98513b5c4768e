"""Writing a call's new arguments."""

from __future__ import annotations

import ast

import libcst as cst

from patchkit.fix.revisions import Argument, NewArgument, NewArguments
from patchkit.fix.writing.lists import NO_SPACE, Gap, layout_in
from patchkit.syntax.concrete import parentheses, templates
from patchkit.syntax.text import Text

_TIGHT_EQUAL = cst.AssignEqual(NO_SPACE, NO_SPACE)
_AN_ARGUMENT = cst.Arg(cst.Name("_"))  # the parent that decides on a new value's parentheses


def with_arguments(text: Text, revision: NewArguments, call: cst.Call) -> cst.Call:
    """Return the libcst counterpart of a revision's call, with the new arguments."""
    written: list[Argument] = [*revision.node.args, *revision.node.keywords]
    written.sort(key=text.start)
    # A keyword argument is known both by its `ast.keyword` and by that one's value.
    counterparts: dict[ast.AST, cst.Arg] = {}
    for node, counterpart in zip(written, call.args, strict=True):
        counterparts[node] = counterpart
        if isinstance(node, ast.keyword):
            counterparts[node.value] = counterpart

    gaps = [Gap(argument.comma, argument.whitespace_after_arg) for argument in call.args]
    origins = [written.index(new.origin) if new.origin else None for new in revision.arguments]
    layout = layout_in(text, written, call.whitespace_before_args, gaps).rearranged(origins)
    arguments = [
        _argument(text, new, counterparts).with_changes(comma=comma, whitespace_after_arg=space)
        for new, (comma, space) in zip(revision.arguments, layout.gaps, strict=True)
    ]
    return call.with_changes(args=arguments, whitespace_before_args=layout.opening)


def _argument(text: Text, new: NewArgument, counterparts: dict[ast.AST, cst.Arg]) -> cst.Arg:
    def written(node: ast.expr) -> cst.BaseExpression:
        if node in counterparts:
            return counterparts[node].value
        return templates.expression(ast.unparse(node), text.newline, _AN_ARGUMENT)  # a default

    if new.template:
        inputs = {name: written(node) for name, node in new.template.inputs.items()}
        value = templates.expression(new.template.code, text.newline, _AN_ARGUMENT, inputs)
    else:
        assert new.origin
        old = counterparts[new.origin]
        value = old.value
        # A generator may have borrowed the call's parentheses, and `x := 1` needs some after `=`.
        if isinstance(value, (cst.GeneratorExp, cst.NamedExpr)) and not value.lpar:
            value = parentheses.parenthesized(value)
        if bool(old.keyword) == bool(new.keyword):
            return old.with_changes(value=value)
    if new.keyword:
        return cst.Arg(value, cst.Name(new.keyword), _TIGHT_EQUAL)
    return cst.Arg(value)
