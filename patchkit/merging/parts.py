"""One logical line as a tree of parts, each of which knows its text.

A part has a shape, which is all that it is without its children. The children fill named slots, as
the target and the value of an assignment do, or are items between commas.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from patchkit.merging.outline import completed
from patchkit.merging.pairing import ListMember
from patchkit.syntax import lexer, nodes, parsing
from patchkit.syntax.nodes import positional_parameters
from patchkit.syntax.text import Text

_COMMENT = lexer.in_code(lexer.COMMENT)
_BLANKS = " \t\f\r\n\\"
_DEFINED_NAME = re.compile(r"(?:def|class)[\s\\]+(\w+)")
_UNPLACED = (ast.withitem, ast.comprehension)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases", "decorator_list")
_IGNORED = ("ctx", "type_comment", "kind", "simple")


class TextSpan(NamedTuple):
    start: int
    end: int


class LinePart(ListMember):
    def __init__(self, source: Text, span: TextSpan, kind: type | str, *details: Hashable) -> None:
        self.source, self.span, self.kind = source, span, kind
        self.text = source.text[span.start : span.end]
        self.shape: Hashable = (kind, *details)
        self.slots: dict[str, LinePart] = {}
        self.items: list[LinePart] = []
        self.inside: TextSpan | None = None  # if it has items: what lies between its brackets
        self.commas: list[int] = []

    @cached_property
    def code(self) -> Hashable:
        slots = {name: part.code for name, part in self.slots.items()}
        return part_code(self.shape, slots, [item.code for item in self.items])


def part_code(shape: Hashable, slots: dict[str, Hashable], items: list[Hashable]) -> Hashable:
    return shape, frozenset(slots.items()), tuple(items)


def read_line(line: str) -> LinePart:
    """Read a clause's line, up to its last token. Raises SyntaxError."""
    before, after = completed(line)
    reader = _PartReader(before + line + after)
    span = reader.stripped(len(before), len(before) + len(line))
    lines = range(before.count("\n") + 1, reader.source.line_number(span.end - 1) + 1)
    tree = parsing.parse(reader.source.text)
    reader.require_whole_strings(tree)
    found = [node for node in nodes.statements(tree.body, deep=True) if node.lineno in lines]
    if len(found) == 1:
        return reader.statement(found[0], span)
    if not found and line.lstrip().startswith("@"):
        [function] = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
        decorator = LinePart(reader.source, span, "decorator")
        decorator.slots["value"] = reader.operand(function.decorator_list[0], span)
        return decorator
    return LinePart(reader.source, span, "line", ast.dump(tree))


class _PartReader:
    def __init__(self, text: str) -> None:
        self.source = Text(text)
        self.code = _COMMENT.sub(  # the text with blanks for its comments
            lambda match: " " * len(match[0]) if match["code"] else match[0], text
        )

    def require_whole_strings(self, tree: ast.AST) -> None:
        """Refuse a line with `f"{names["#"]}"`, part of which the lexer takes for a comment."""
        if self.code != self.source.text:
            for node in filter(_is_formatted_string, ast.walk(tree)):
                end = self.span(node).end
                if self.code[end - 1 : end] != self.source.text[end - 1 : end]:
                    raise parsing.problem("its comments cannot be told from its strings")

    def stripped(self, start: int, end: int) -> TextSpan:
        text = self.code[start:end]
        start += len(text) - len(text.lstrip(_BLANKS))
        return TextSpan(start, start + len(text.strip(_BLANKS)))

    def span(self, node: ast.AST) -> TextSpan:
        return TextSpan(self.source.start(node, False), self.source.end(node))  # type: ignore[arg-type]

    def statement(self, node: ast.stmt, span: TextSpan) -> LinePart:
        if isinstance(node, nodes.DefinitionNode):
            return self.header(node, span)
        if isinstance(node, ast.ImportFrom):
            return self.import_from(node, span)
        if isinstance(node, ast.AnnAssign):
            return self.assignment(
                span, target=node.target, annotation=node.annotation, value=node.value
            )
        if isinstance(node, ast.Assign) and len(node.targets) == 1:
            return self.assignment(span, target=node.targets[0], value=node.value)
        keyword = self.code.startswith("elif", span.start)
        return self.generic(node, span, span, keyword)

    def assignment(self, span: TextSpan, **operands: ast.expr | None) -> LinePart:
        """An assignment is of one kind with an annotation and without."""
        part = LinePart(self.source, span, "assignment")
        part.slots = {name: self.operand(node, span) for name, node in operands.items() if node}
        return part

    def generic(
        self, node: ast.AST, span: TextSpan, within: TextSpan, *details: Hashable
    ) -> LinePart:
        fields = dict(_fields(node))
        plain = [(name, repr(value)) for name, value in fields.items() if not _is_operand(value)]
        part = LinePart(self.source, span, type(node), *plain, *details)
        for name, value in fields.items():
            if isinstance(value, ast.expr):
                part.slots[name] = self.operand(value, within)
        return part

    def operand(self, node: ast.expr, within: TextSpan) -> LinePart:
        """Read an expression, with the parentheses around it that lie `within` its parent."""
        start, end = self.span(node)
        while True:
            before, after = start - 1, end
            while before >= within.start and self.code[before] in _BLANKS:
                before -= 1
            while after < within.end and self.code[after] in _BLANKS:
                after += 1
            is_within = before >= within.start and after < within.end
            if not is_within or self.code[before] + self.code[after] != "()":
                return self.expression(node, TextSpan(start, end))
            start, end = before, after + 1

    def expression(self, node: ast.expr, span: TextSpan) -> LinePart:
        own = self.span(node)
        if isinstance(node, ast.Constant):
            return LinePart(self.source, span, ast.Constant, repr(node.value))
        if _is_formatted_string(node):
            return LinePart(self.source, span, type(node), ast.dump(node))
        if isinstance(node, ast.Call):
            return self.call(node, span)
        if isinstance(node, ast.Dict):
            return self.dict(node, span)
        if isinstance(node, ast.List | ast.Set | ast.Tuple):
            return self.collection(node, span)
        part = self.generic(node, span, own)
        part.heading = nodes.dotted(node)
        return part

    def listing(
        self, span: TextSpan, kind: type | str, inside: TextSpan, contents: Sequence[TextSpan]
    ) -> tuple[LinePart, list[TextSpan]]:
        """Start a part with items, and return their spans. No comma in `contents` ends an item."""
        part = LinePart(self.source, span, kind)
        part.inside = inside
        start = inside.start
        for end, next_start in [*contents, (inside.end, inside.end)]:
            part.commas += (index for index in range(start, end) if self.code[index] == ",")
            start = next_start
        starts = [inside.start, *(comma + 1 for comma in part.commas)]
        spans = map(self.stripped, starts, [*part.commas, inside.end])
        return part, [span for span in spans if span.start < span.end]

    def collection(self, node: ast.List | ast.Set | ast.Tuple, span: TextSpan) -> LinePart:
        start, end = self.span(node)
        contents = [self.span(element) for element in node.elts]
        if isinstance(node, ast.Tuple) and contents:
            first = contents[0]
            closing = self.code[first.end : end].partition(",")[0]
            bracketed = self.code.count("(", start, first.start) > closing.count(")")
        else:
            bracketed = True
        inside = TextSpan(start + 1, end - 1) if bracketed else TextSpan(start, end)
        part, spans = self.listing(span, type(node), inside, contents)
        part.items = list(map(self.expression, node.elts, spans))
        are_strings = all(nodes.string_value(element) is not None for element in node.elts)
        for element, item in zip(node.elts, part.items, strict=False):
            item.commutes = are_strings or not isinstance(node, ast.Tuple)
            if item.commutes:
                item.name = nodes.string_value(element) or nodes.dotted(element)
        return part

    def dict(self, node: ast.Dict, span: TextSpan) -> LinePart:
        start, end = self.span(node)
        entries = list(zip(node.keys, node.values, strict=True))
        contents = [
            TextSpan(self.span(key or value).start, self.span(value).end) for key, value in entries
        ]
        part, spans = self.listing(span, ast.Dict, TextSpan(start + 1, end - 1), contents)
        for (key, value), entry_span in zip(entries, spans, strict=False):
            entry = LinePart(self.source, entry_span, "entry")
            entry.slots["value"] = self.operand(value, entry_span)
            if key:
                entry.slots["key"] = self.operand(key, entry_span)
                entry.name, entry.commutes = ast.dump(key), True
            part.items.append(entry)
        return part

    def call(self, node: ast.Call, span: TextSpan) -> LinePart:
        own = self.span(node)
        part = LinePart(self.source, span, ast.Call)
        function = part.slots["func"] = self.operand(node.func, own)
        part.heading = function.code
        brackets = self.stripped(function.span.end, own.end)
        if len(node.args) == 1 and self.span(node.args[0]) == brackets:
            part.slots["generator"] = self.expression(node.args[0], brackets)
        else:
            part.slots["arguments"] = self.arguments([*node.args, *node.keywords], brackets)
        return part

    def arguments(self, arguments: list[ast.expr | ast.keyword], span: TextSpan) -> LinePart:
        arguments = sorted(arguments, key=self.span)
        inside = TextSpan(span.start + 1, span.end - 1)
        part, spans = self.listing(span, "arguments", inside, list(map(self.span, arguments)))
        for argument, item_span in zip(arguments, spans, strict=False):
            if isinstance(argument, ast.keyword):
                item = self.generic(argument, item_span, item_span)
                item.name, item.commutes = argument.arg, True
                item.rank = 1 if argument.arg else 2
                item.words_to_rename = len(item.text)  # never: it would be another parameter
            else:
                item = self.expression(argument, item_span)
            part.items.append(item)
        return part

    def import_from(self, node: ast.ImportFrom, span: TextSpan) -> LinePart:
        part = LinePart(self.source, span, ast.ImportFrom, node.module, node.level)
        contents = list(map(self.span, node.names))
        if self.code[span.end - 1] == ")":
            outside = TextSpan(self.code.index("(", span.start), span.end)
            inside = TextSpan(outside.start + 1, outside.end - 1)
        else:
            outside = inside = TextSpan(contents[0].start, contents[-1].end)
        names, spans = self.listing(outside, "names", inside, contents)
        for alias, alias_span in zip(node.names, spans, strict=False):
            item = LinePart(self.source, alias_span, ast.alias, alias.name, alias.asname)
            item.name, item.commutes, item.is_filler = alias.asname or alias.name, True, True
            names.items.append(item)
        part.slots["names"] = names
        return part

    def header(self, node: nodes.DefinitionNode, span: TextSpan) -> LinePart:
        type_parameters = getattr(node, "type_params", [])
        part = LinePart(self.source, span, type(node), *map(ast.dump, type_parameters))
        name = _DEFINED_NAME.search(self.code, span.start)
        if not name:
            raise parsing.problem("its name cannot be found")
        part.slots["name"] = LinePart(self.source, TextSpan(*name.span(1)), "name", node.name)
        start = self.span(type_parameters[-1]).end if type_parameters else name.end()
        end = span.end
        if returns := getattr(node, "returns", None):
            part.slots["returns"] = self.operand(returns, span)
            end = part.slots["returns"].span.start
        brackets = TextSpan(self.code.find("(", start, end), self.code.rfind(")", start, end) + 1)
        if not isinstance(node, ast.ClassDef):
            part.slots["parameters"] = self.parameters(node.args, brackets)
        elif node.bases or node.keywords:
            part.slots["bases"] = self.arguments([*node.bases, *node.keywords], brackets)
        return part

    def parameters(self, node: ast.arguments, span: TextSpan) -> LinePart:
        positional = positional_parameters(node)
        defaults = dict(zip(reversed(positional), reversed(node.defaults), strict=False))
        defaults |= {
            name: value
            for name, value in zip(node.kwonlyargs, node.kw_defaults, strict=True)
            if value
        }
        declared = list(filter(None, [*positional, node.vararg, *node.kwonlyargs, node.kwarg]))
        contents = [
            TextSpan(self.span(name).start, self.span(defaults.get(name, name)).end)
            for name in declared
        ]
        inside = TextSpan(span.start + 1, span.end - 1)
        part, spans = self.listing(span, "parameters", inside, contents)
        remaining = iter(declared)
        for item_span in spans:
            text = self.code[item_span.start : item_span.end]
            stars = text[: len(text) - len(text.lstrip("*"))]
            parameter = None if text in ("*", "/") else next(remaining)
            name = parameter.arg if parameter else text
            item = LinePart(self.source, item_span, "parameter", stars, name)
            item.name, item.words_to_rename = name, len(text)
            if parameter and parameter.annotation:
                item.slots["annotation"] = self.operand(parameter.annotation, item_span)
            if parameter in defaults:
                item.slots["default"] = self.operand(defaults[parameter], item_span)
            item.commutes = parameter in defaults or parameter in node.kwonlyargs
            lasts = [parameter in defaults, stars == "*", parameter in node.kwonlyargs]
            lasts.append(stars == "**")
            item.rank = max((rank for rank, holds in enumerate(lasts, 1) if holds), default=0)
            part.items.append(item)
        return part


def _is_formatted_string(node: ast.AST) -> bool:
    return type(node).__name__ in ("JoinedStr", "TemplateStr")


def _is_operand(value: object) -> bool:
    return isinstance(value, ast.expr)


def _fields(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Yield a node's expressions and plain values by name, without a statement's blocks."""
    for name, field in ast.iter_fields(node):
        if name in _IGNORED or (isinstance(node, ast.stmt) and name in _BLOCKS):
            continue
        values = field if isinstance(field, list) else [field]
        if isinstance(field, list):
            yield f"{prefix}{name}", len(field)
        for index, value in enumerate(values):
            path = f"{prefix}{name}[{index}]" if isinstance(field, list) else prefix + name
            if isinstance(value, _UNPLACED):
                yield from _fields(value, path + ".")
            elif isinstance(value, ast.AST) and not isinstance(value, ast.expr):
                yield path, ast.dump(value)
            elif value is not None:
                yield path, value
