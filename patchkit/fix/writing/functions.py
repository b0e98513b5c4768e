"""Writing an override's new parameters, and the assignments with which its body begins."""

from __future__ import annotations

import ast
from inspect import Parameter as Kinds

import libcst as cst

from patchkit.fix.revisions import NewParameter, NewParameters, Template
from patchkit.fix.writing.lists import BLANK, NO_SPACE, Gap, layout_in
from patchkit.syntax.changes import InsertAfter, InsertBefore, Insertion
from patchkit.syntax.concrete import parentheses, templates
from patchkit.syntax.nodes import without_docstring
from patchkit.syntax.text import Text

_Item = cst.Param | cst.ParamSlash | cst.ParamStar  # what stands between two commas
_AN_ITEM = cst.Element(cst.Name("_"))  # the parent that decides on a new value's parentheses


def with_parameters(
    text: Text, revision: NewParameters, function: cst.FunctionDef
) -> cst.FunctionDef:
    """Return the libcst counterpart of a revision's function, with the new parameters."""
    old_items = _flattened(function.params)
    written = {item.name.value: item for item in old_items if isinstance(item, cst.Param)}
    items: list[_Item] = []
    origins: list[int | None] = []
    for new in _with_markers(revision.parameters):
        if isinstance(new, NewParameter):
            items.append(_parameter(text, new, written.get(new.name)))
            origins.append(old_items.index(written[new.origin]) if new.origin else None)
        else:
            items.append(new)
            origins.append(None)

    parts = list(ast.walk(revision.node.args))
    gaps = [_gap_after(item) for item in old_items]
    layout = layout_in(text, parts, function.whitespace_before_params, gaps).rearranged(origins)
    items = [_followed_by(item, gap) for item, gap in zip(items, layout.gaps, strict=True)]
    return function.with_changes(params=_grouped(items), whitespace_before_params=layout.opening)


def _with_markers(
    parameters: list[NewParameter],
) -> list[NewParameter | cst.ParamSlash | cst.ParamStar]:
    """Return the parameters with the `/` and the bare `*` that their kinds call for."""
    kinds = [parameter.kind for parameter in parameters]
    marked: list[NewParameter | cst.ParamSlash | cst.ParamStar] = list(parameters)
    if Kinds.KEYWORD_ONLY in kinds and Kinds.VAR_POSITIONAL not in kinds:
        marked.insert(kinds.index(Kinds.KEYWORD_ONLY), cst.ParamStar())
    if Kinds.POSITIONAL_ONLY in kinds:
        marked.insert(kinds.count(Kinds.POSITIONAL_ONLY), cst.ParamSlash())
    return marked


def _parameter(text: Text, new: NewParameter, written: cst.Param | None) -> cst.Param:
    parameter = written or cst.Param(cst.Name(new.name), star="")
    if new.default is None:
        return parameter
    default = templates.expression(ast.unparse(new.default), text.newline, parameter)
    space = BLANK if parameter.annotation else NO_SPACE
    return parameter.with_changes(equal=cst.AssignEqual(space, space), default=default)


def _gap_after(item: _Item) -> Gap:
    if isinstance(item, cst.Param):
        return Gap(item.comma, item.whitespace_after_param)
    if isinstance(item, cst.ParamSlash):
        return Gap(item.comma, item.whitespace_after)
    return Gap(item.comma)


def _followed_by(item: _Item, gap: Gap) -> _Item:
    if isinstance(item, cst.Param):
        return item.with_changes(comma=gap.comma, whitespace_after_param=gap.space)
    if isinstance(item, cst.ParamSlash):
        return item.with_changes(comma=gap.comma, whitespace_after=gap.space)
    return item.with_changes(comma=gap.comma)


def _flattened(parameters: cst.Parameters) -> list[_Item]:
    items = [
        *parameters.posonly_params,
        parameters.posonly_ind,
        *parameters.params,
        parameters.star_arg,
        *parameters.kwonly_params,
        parameters.star_kwarg,
    ]
    return [item for item in items if isinstance(item, _Item)]


def _grouped(items: list[_Item]) -> cst.Parameters:
    """Undo `_flattened`."""
    groups: dict[str, object] = {}
    plain: list[cst.Param] = []  # those since the last `/` or `*`
    for item in items:
        if isinstance(item, cst.ParamSlash):
            groups |= {"posonly_params": plain, "posonly_ind": item}
            plain = []
        elif isinstance(item, cst.ParamStar) or item.star == "*":
            groups |= {"params": plain, "star_arg": item}
            plain = []
        elif item.star == "**":
            groups["star_kwarg"] = item
        else:
            plain.append(item)
    groups["kwonly_params" if "star_arg" in groups else "params"] = plain
    return cst.Parameters().with_changes(**groups)


def first_statements(revision: NewParameters) -> list[Insertion]:
    """Return the change that puts the assignments after the docstring, if there are any."""
    code = "\n".join(map(_assignment, revision.assignments))
    if not code:
        return []
    if body := without_docstring(revision.node.body):
        return [InsertBefore(body[0], code, joins_line=True, above_comments=True)]
    return [InsertAfter(revision.node.body[0], code, joins_line=True)]


def _assignment(values: dict[str, Template]) -> str:
    nodes = [templates.expression(value.code, "\n", _AN_ITEM) for value in values.values()]
    return f"{', '.join(values)} = {', '.join(map(parentheses.code_of, nodes))}"
