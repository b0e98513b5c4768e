"""`edit`: change statements, an expression or a header, found by syntax."""

from __future__ import annotations

import ast
import difflib
import re

from patchkit import parsing
from patchkit.errors import counted
from patchkit.manifests import fragments
from patchkit.manifests.fragments import PLACEHOLDER, Pattern
from patchkit.manifests.loading import Patch
from patchkit.rewrites import matching
from patchkit.rewrites.changes import Broken, Rewrite, Splice
from patchkit.rewrites.context import Context, Site
from patchkit.rewrites.matching import DEFINITIONS, Match
from patchkit.rewrites.snippets import indented, label
from patchkit.rewrites.text import Text

_ATOMS = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.List, ast.Dict, ast.Set, ast.JoinedStr)
_ATOMS += (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Starred)  # type: ignore[assignment]
_ROOMY = (ast.stmt, ast.keyword, ast.List, ast.Tuple, ast.Set, ast.arguments, ast.arg)  # take any operator bare


def rewrite(patch: Patch, context: Context) -> Rewrite:
    site = context.site(patch, follow_imports=True)
    text = context.text(site.module)
    find, replacement = fragments.pattern(patch.entry.find), fragments.pattern(patch.entry.with_)
    as_expression = find.kind == replacement.kind == "expression"
    matches = matching.find(find, as_expression, site.nodes, ast.Module(site.body, []), text)
    if len(matches) != patch.entry.count:
        raise _miscount(patch, site, text, find, as_expression, matches)
    result = Rewrite(rests_on=list(site.nodes))
    for match in matches:
        if as_expression:
            splices = _expression(site.module.name, text, match, replacement)
        elif find.kind == "header":
            splices = _header(site.module.name, text, match, find, replacement)
        else:
            splices = _statements(site.module.name, text, match, replacement)
        result.spans.append((site.module.name, splices[0].start, splices[0].end))
        if not _changes_nothing(match, replacement, as_expression):
            result.changes += splices + _label(patch, site, text, splices[0].start)
    return result


def _changes_nothing(match: Match, replacement: Pattern, as_expression: bool) -> bool:
    nodes = [each.value for each in replacement.nodes] if as_expression else replacement.nodes  # type: ignore[attr-defined]
    return matching.same(nodes, match.nodes, dict(match.holes))


def _label(patch: Patch, site: Site, text: Text, offset: int) -> list[Splice]:
    """The patch's name goes at the end of the statement's last line, or its header's, so that no line shifts."""
    inner = [each for root in site.nodes for each in ast.walk(root) if isinstance(each, ast.stmt)]
    around = [each for each in inner if text.start(each) <= offset < text.end(each)]
    node = min(around, key=lambda each: text.end(each) - text.start(each))
    body = getattr(node, "body", None)
    end = text.header_end(node) if isinstance(node, DEFINITIONS) else text.end(node)
    rest = re.compile(r"[ \t]*(#[^\r\n]*)?(?=[\r\n]|$)").match(text.text, end)
    if rest and (not body or isinstance(node, DEFINITIONS)):
        return [Splice(site.module.name, rest.end(), rest.end(), f"  {label(patch)}", rank=-1000, shared=True)]
    line = text.before(offset)
    return [Splice(site.module.name, line, line, f"{text.indent_at(line)}{label(patch)}\n", rank=2, shared=True)]


def _fill(replacement: Pattern, code: str, match: Match, text: Text) -> str:
    """Put the matched source in place of each `$NAME`, in parentheses where it would otherwise come apart."""
    uses = [
        (node, parent)
        for statement in replacement.nodes
        for parent in ast.walk(statement)
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, ast.Name) and node.id in match.holes
    ]
    for name in sorted(match.holes, key=len, reverse=True):
        value = match.holes[name]
        source = re.sub(r"\r\n?", "\n", text.segment(value))
        if any(_needs_parentheses(value, source, use, parent) for use, parent in uses if use.id == name):
            source = f"({source})"
        code = source.join(re.split(rf"{name}\b", code))
    return code


def _needs_parentheses(value: ast.expr, source: str, place: ast.AST, parent: ast.AST) -> bool:
    if isinstance(value, ast.Starred):
        return False
    if "\n" in source or "#" in source:
        try:
            if len(parsing.parse(f"{source}; pass").body) != 2:
                return True
        except SyntaxError:
            return True
    if isinstance(value, _ATOMS):
        return False
    if isinstance(value, ast.Constant):
        return isinstance(parent, ast.Attribute) and not isinstance(value.value, (str, bytes))
    if isinstance(value, ast.Tuple):
        # In brackets, one that has parentheses of its own is a single item.
        items = parsing.parse(f"[{source}\n]").body[0].value.elts  # type: ignore[attr-defined]
        return len(items) != 1 or not isinstance(items[0], ast.Tuple) or source.rstrip().endswith(",")
    if isinstance(value, (ast.NamedExpr, ast.Yield, ast.YieldFrom)):
        return True
    is_argument = isinstance(parent, ast.Call) and place is not parent.func
    return not (is_argument or isinstance(parent, _ROOMY))


def _expression(module: str, text: Text, match: Match, replacement: Pattern) -> list[Splice]:
    node, value = match.nodes[0], replacement.nodes[0].value  # type: ignore[attr-defined]
    start = text.start(node)
    indent = text.indent_at(start)
    code = _fill(replacement, indented(replacement.text, indent).lstrip(), match, text)
    value = match.holes.get(getattr(value, "id", ""), value)
    # A generator that is a call's only argument has taken the call's parentheses for its own.
    borrowed = isinstance(node, ast.GeneratorExp) and isinstance(match.parent, ast.Call)
    borrowed = borrowed and text.end(match.parent) == text.end(node)  # type: ignore[arg-type]
    if borrowed or _needs_parentheses(value, code, node, match.parent):
        code = f"({code}\n{indent})" if "#" in code.rpartition("\n")[2] else f"({code})"
    # As in `return-1` or `"a"if x else y`, a keyword may touch the expression.
    end = text.end(node)
    left, right = (" " * text.text[at : at + 1].isalpha() for at in (start - 1, end))
    return [Splice(module, start, end, left + code + right)]


def _header(module: str, text: Text, match: Match, find: Pattern, replacement: Pattern) -> list[Splice]:
    node = match.nodes[0]
    assert isinstance(node, DEFINITIONS)
    start = text.start(node, decorators=bool(getattr(find.nodes[0], "decorator_list", None)))
    own = Text(replacement.text + "\n pass")
    header = own.text[: own.header_end(replacement.nodes[0])]  # type: ignore[arg-type]
    code = indented(header + " pass", text.indent_at(start)).lstrip().removesuffix(" pass")
    return [Splice(module, start, text.header_end(node), _fill(replacement, code, match, text))]


def _statements(module: str, text: Text, match: Match, replacement: Pattern) -> list[Splice]:
    first, last = match.nodes[0], match.nodes[-1]
    start, siblings = text.start(first), match.siblings
    # Statements that share a line with others, or with their header, get lines of their own.
    opening = text.start(siblings[0])
    indent = text.block_indent(opening)
    extra = []
    if not text.stands_first(opening):
        indent += "    "
        extra.append(Splice(module, text.blanks_before(opening), opening, "\n" + indent, shared=True))
    for before, after in zip(siblings, siblings[1:], strict=False):  # noqa: RUF007
        joined = not text.stands_first(text.start(after))
        touches = (before is last or after is first) or not text.stands_first(opening)
        if joined and touches and not (before in match.nodes and after in match.nodes):
            extra.append(Splice(module, text.end(before), text.start(after), "\n" + indent, shared=True))
    # Only a block's first statement leaves a `pass`: so no edits empty a block, or turn a string into a docstring.
    needs_pass = not replacement.nodes and first is siblings[0]
    source = f"{replacement.text}\npass".lstrip() if needs_pass else replacement.text
    code = _fill(replacement, indented(source, indent).lstrip(), match, text)
    return [Splice(module, start, text.end_with_semicolon(last), code), *extra]


def _miscount(patch: Patch, site: Site, text: Text, find: Pattern, as_expression: bool, found: list[Match]) -> Broken:
    wanted = patch.entry.count
    if found:
        lines = ", ".join(str(each.nodes[0].lineno) for each in found[:12])
        times = counted(len(found), "time")
        cause = f"`find` matches {times} in {site.target}, not {wanted} ({site.module.path}, at line {lines})."
        return Broken(cause, f"make `find` more exact, or set `count: {len(found)}` if every match should change")
    cause = f"`find` matches nothing in {site.target}."
    if nearest := _nearest(site, text, find, as_expression):
        line, code = nearest
        shown = code.split("\n")
        cause += f" The nearest code is at {site.module.path}:{line}:\n"
        cause += "\n".join(f"  | {each}" for each in shown[:12] + ["..."] * (len(shown) > 12))
    return Broken(cause, "update `find`, or bound this patch with `when`")


def _nearest(site: Site, text: Text, find: Pattern, as_expression: bool) -> tuple[int, str] | None:
    def words(source: str) -> list[str]:
        return re.findall(r"\w+|\S", re.sub(rf"#.*|{PLACEHOLDER}", "", source))

    spans: list[tuple[int, int, int]] = []
    if as_expression:
        kind = type(find.nodes[0].value)  # type: ignore[attr-defined]
        nodes = (each for root in site.nodes for each in ast.walk(root) if isinstance(each, kind))
        spans = [(each.lineno, text.start(each), text.end(each)) for each in nodes]
    for _, siblings, allowed in matching.blocks(site.nodes, ast.Module(site.body, []), text):
        for index, node in enumerate(siblings):
            if allowed is None or node in allowed:
                if find.kind != "header":
                    spans.append((node.lineno, text.start(node), text.end(siblings[index:][: len(find.nodes)][-1])))
                elif isinstance(node, DEFINITIONS):
                    spans.append((node.lineno, text.start(node, decorators=False), text.header_end(node)))
    matcher = difflib.SequenceMatcher(None, [], words(find.text), autojunk=False)
    best, score = None, 0.4
    for line, start, end in spans:
        if end - start < 20 * len(find.text) + 200:
            matcher.set_seq1(words(text.text[start:end]))
            if matcher.quick_ratio() > score and matcher.ratio() > score:
                best, score = (line, start, end), matcher.ratio()
    if best is None:
        return None
    line, start, end = best
    indent = text.indent_at(start)
    return line, "\n".join(each.removeprefix(indent) for each in text.text[start:end].splitlines())
