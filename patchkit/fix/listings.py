"""Lists of arguments, parameters and imported names: cut apart, and joined again with their layout and comments."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from patchkit.fix.sources import Edit, Source, Unsafe
from patchkit.surface.scope import Function

Item = tuple[int | None, str]  # the original item whose comments it takes, and its text


@dataclass(frozen=True)
class Listing:
    source: Source
    start: int
    items: list[str]
    tails: list[str]  # what follows each item: a comma, comments, white space

    @property
    def end(self) -> int:
        return self.start + len("".join(self.items + self.tails))

    def joined(self, items: Sequence[Item], keep_orphans: bool = True) -> str:
        tails, text = self.tails, self.source.text
        if [index for index, _ in items] == list(range(len(tails))):
            return "".join(item + tail for (_, item), tail in zip(items, tails, strict=True))
        if "#" not in "".join(tails):
            on_own_line = text.begins_line(self.start) and tails
            usual = "," + text.newline + text.indent_at(self.start) if on_own_line else ", "
            between = [tails[index] if index is not None and index < len(tails) - 1 else usual for index, _ in items]
            last = tails[-1] if tails else ""
            return "".join(item + tail for (_, item), tail in zip(items, [*between[:-1], last], strict=False))
        margin = self.start - text.line_start(self.start)
        indent = text.indent_at(self.start) if text.begins_line(self.start) else " " * margin
        lines, unused = [], dict(enumerate(tails))
        for index, item in items:
            first, *rest = re.split(r"\r\n|\r|\n", "" if index is None else unused.pop(index, ""))
            lines.append("  ".join([f"{item},", *_comments(first)]))
            lines += _comments("\n".join(rest))
        lines += _comments("\n".join(unused.values())) if keep_orphans else []
        return (text.newline + indent).join(lines) + text.newline + text.indent_at(self.end)

    def edit(self, items: Sequence[Item]) -> Edit:
        return Edit(self.start, self.end, self.joined(items))


def _comments(text: str) -> list[str]:
    return re.findall(r"#[^\r\n]*", text)


def of_import(source: Source, statement: ast.Import | ast.ImportFrom) -> Listing:
    text = source.text
    spans = [
        (text.offset(each.lineno, each.col_offset), text.offset(each.end_lineno or 0, each.end_col_offset or 0))
        for each in statement.names
    ]
    end = text.end(statement) - text.segment(statement).endswith(")")
    stops = [*(start for start, _ in spans[1:]), end]
    tails = [text.text[start:stop] for (_, start), stop in zip(spans, stops, strict=True)]
    return Listing(source, spans[0][0], [text.text[start:stop] for start, stop in spans], tails)


def of_call(source: Source, call: ast.Call) -> Listing:
    code = source.text.text[source.text.end(call.func) : source.text.end(call)]
    # Past what closes a parenthesised callee.
    code = re.sub(r"^(?:[\s)\\]|#[^\r\n]*)*", "", code)
    items, tails = _cut(source, f"f{code}", is_call=True)
    return Listing(source, source.text.end(call) - 1 - len("".join(items + tails)), items, tails)


def of_parameters(source: Source, function: Function) -> Listing:
    start = source.text.start(function, decorators=False)
    header = source.text.text[start : source.text.header_end(function)]
    items, tails = _cut(source, f"{header} pass", is_call=False)
    whole = "".join(item + tail for item, tail in zip(items, tails, strict=True))
    offset = header.find(whole + ")", header.index("("))
    if offset < 0:
        raise Unsafe("its parameters are laid out in a way that cannot be kept")
    return Listing(source, start + offset, items, tails)


def _cut(source: Source, code: str, is_call: bool) -> tuple[list[str], list[str]]:
    import libcst as cst  # slow to import, and most runs only move names

    config = cst.PartialParserConfig(default_newline=source.text.newline)
    try:
        parsed: Any = cst.parse_expression(code, config) if is_call else cst.parse_statement(code, config)
    except cst.ParserSyntaxError as error:
        raise Unsafe(f"libcst cannot read it: {error.message}") from None
    if is_call:
        nodes = parsed.args
    else:
        p = parsed.params
        nodes = [*p.posonly_params, p.posonly_ind, *p.params, p.star_arg, *p.kwonly_params, p.star_kwarg]
    render = cst.Module([], default_newline=source.text.newline).code_for_node
    items, tails = [], []
    for node in (each for each in nodes if isinstance(each, cst.CSTNode)):
        if isinstance(node, (cst.ParamStar, cst.ParamSlash)):
            bare = render(node)[0]
        else:
            after = {"whitespace_after_arg" if is_call else "whitespace_after_param": cst.SimpleWhitespace("")}
            bare = render(node.with_changes(comma=cst.MaybeSentinel.DEFAULT, **after))
        items.append(bare)
        tails.append(render(node)[len(bare) :])
    return items, tails
