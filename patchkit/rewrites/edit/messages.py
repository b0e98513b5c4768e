"""What an edit tells its author: why it does not fit, and where it may not do what was meant."""

from __future__ import annotations

import ast
import difflib
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.errors import counted
from patchkit.rewrites.edit.entry import Action
from patchkit.rewrites.edit.insertion import Addition
from patchkit.rewrites.edit.region import Match, Region
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.edit.verdicts import Ambiguous, Needed
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Site
from patchkit.syntax import items, lexer
from patchkit.syntax.nodes import DefinitionNode, string_value
from patchkit.syntax.patterns import Pattern
from patchkit.syntax.placeholders import PLACEHOLDER, as_written
from patchkit.syntax.text import Text

_MOST_SHOWN = 12  # lines of code, or line numbers
_LEAST_LIKENESS = 0.4  # of code that is shown as the nearest to `find`
_LONG_CODE = 2000  # characters, beyond which comparing exactly takes too long
_SIGN_OF_CODE = re.compile(r"""["'(*#\n]""")  # what a word that was meant as a string lacks
_EFFECTS = (ast.Call, ast.Await, ast.Yield, ast.YieldFrom, ast.NamedExpr)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def merged(site: Site, release: str, deletes: bool) -> str:
    if deletes:
        return f"{site.target} in {release} has neither the code that this removes nor any like it."
    return f"{release} has this change itself."


def ambiguous(site: Site, text: Text, release: str, verdict: Ambiguous, action: Action) -> Broken:
    place = _quoted_line(site, text, verdict.line)
    keys = "`find` and `with`" if action == "with" else "the patch, or use `find` and `with`"
    return Broken(
        f"it is not clear whether {release} has this change: {verdict.reason} {place}",
        f"if it has, bound this patch with `when`; if not, update {keys}",
    )


def doubt(site: Site, text: Text, release: str, verdict: Needed) -> str:
    """Return why an edit that applies is `drifted`, or "" if nothing speaks against it."""
    if not verdict.trace:
        return ""
    place = _quoted_line(site, text, verdict.trace.lineno)
    return f"{release} may have this change in another form, {place}"


def _quoted_line(site: Site, text: Text, line: int) -> str:
    return f"at {site.module.path}:{line}:\n  | {text.lines[line - 1].strip()[:200]}"


def two_readings(site: Site, match: Match) -> Broken:
    cause = f"the `$$$` of `find` can be read in two ways at {site.module.path}:{match.line}."
    return Broken(cause, "spell out more of the code beside it")


def miscounted(site: Site, search: Search) -> Broken:
    matches = search.counted
    if not matches:
        cause = f"`find` matches nothing in {site.target}.{_nearest_code(site, search)}"
        cause += _other_reading(search)
        return Broken(cause, "update `find`, or bound this patch with `when`")
    lines = ", ".join(str(match.line) for match in matches[:_MOST_SHOWN])
    cause = (
        f"`find` matches {counted(len(matches), 'time')} in {site.target}, not {search.count} "
        f"({site.module.path}, at line {lines})."
    )
    if search.results:
        cause += f" `with` stands there {counted(len(search.results), 'time')} already."
    remedy = f"make `find` more exact, or set `count: {len(matches)}` if every match should change"
    return Broken(cause, remedy)


def _other_reading(search: Search) -> str:
    """Return a sentence for a `find` that was perhaps not meant as the statement that it is."""
    find, region = search.find, search.region
    match find.nodes:
        case [ast.AnnAssign(value=None)]:
            return "\nIf `find` is a dict's entry, end it with a comma."
        case [ast.Assign(targets=[ast.Name(id=name)])] if _is_keyword(name, region):
            return f"\nFor a keyword argument, `find` its call, as in `f($$$A, {name}=$X, $$$B)`."
        case [ast.Expr(value=value)]:
            elements = items.of(value) if isinstance(value, ast.Tuple) else [items.Element(value)]
            if elements and region.for_nodes(elements).find_statements(elements):
                return "\nIf `find` is elements of a list, set or tuple, end it with a comma."
    return ""


def _is_keyword(name: str, region: Region) -> bool:
    holders = (place.parent for place in region.expressions)
    return any(isinstance(holder, ast.keyword) and holder.arg == name for holder in holders)


class _NearMatch(NamedTuple):
    """A stretch of the target that has the form of `find`."""

    line: int
    start: int
    end: int


def _nearest_code(site: Site, search: Search) -> str:
    """Return a sentence that shows the code most like `find`, or "" if there is none."""
    nearest = _nearest(search)
    if not nearest:
        return ""
    text = search.region.text
    indent = text.indent_at(nearest.start)
    rows = [row.removeprefix(indent) for row in text.text[nearest.start : nearest.end].splitlines()]
    if len(rows) > _MOST_SHOWN:
        rows[_MOST_SHOWN:] = ["..."]
    shown = "\n".join(f"  | {row}" for row in rows)
    return f" The nearest code is at {site.module.path}:{nearest.line}:\n{shown}"


def _nearest(search: Search) -> _NearMatch | None:
    source, wanted = search.region.text.text, search.find.text
    matcher = difflib.SequenceMatcher(None, [], _tokens(wanted), autojunk=False)
    best, best_ratio = None, _LEAST_LIKENESS
    for candidate in _candidates(search):
        code = source[candidate.start : candidate.end]
        if not len(wanted) // 20 <= len(code) < 20 * len(wanted) + 200:
            continue
        matcher.set_seq1(_tokens(code))
        ratio = matcher.quick_ratio()  # no less than the exact one, which takes quadratic time
        if ratio > best_ratio and len(wanted) <= _LONG_CODE:
            ratio = matcher.ratio()
        if ratio > best_ratio:
            best, best_ratio = candidate, ratio
    return best


def _tokens(code: str) -> list[str]:
    return re.findall(r"\w+|\S", re.sub(rf"#.*|{PLACEHOLDER}", "", code))


def _candidates(search: Search) -> Iterator[_NearMatch]:
    region, text = search.region, search.region.text
    if search.kind == "expression":
        for place in region.expressions_like(search.find.expression):
            if not place.string:
                yield _NearMatch(place.node.lineno, text.start(place.node), text.end(place.node))
    for node, _, siblings, position in region.statements.values():
        if search.kind != "header":
            last = siblings[min(position + len(search.find.nodes), len(siblings)) - 1]
            yield _NearMatch(node.lineno, text.start(node), text.end(last))
        elif isinstance(node, DefinitionNode):
            yield _NearMatch(node.lineno, text.start(node, decorators=False), text.header_end(node))


def warnings(site: Site, search: Search) -> list[str]:
    """Return where the edit does what it says, but perhaps not what its author meant."""
    path = str(site.module.path)
    checks = (_unchanged_matches, _nested_tuples, _misused_holes)
    return [warning for check in checks for warning in check(search, path)]


def lost_quotes(site: Site, addition: Addition) -> Iterator[str]:
    """`append: "float"` is YAML's way to write `float`, and Python may well know that name."""
    row, code = addition.place.row, addition.code.text
    if addition.place.kind != "elements" or _SIGN_OF_CODE.search(code):
        return
    if row and all(string_value(getattr(element, "value", None)) is not None for element in row):
        yield (
            f"`{code}` goes among strings at {site.module.path}:{row[0].lineno}, and is none. "
            f"YAML takes outer quotes off; for a string, write `'\"{code}\"'`."
        )


def _unchanged_matches(search: Search, path: str) -> Iterator[str]:
    if overlapped := set(search.everywhere).difference(search.separate):
        place = f"{path}:{min(match.line for match in overlapped)}"
        yield f"two matches of `find` share code at {place}; only the first counts and is changed."
    if len(search.separate) > len(search.counted):
        place = f"{path}:{next(match.line for match in search.separate if match.string)}"
        remedy = f"`count: {len(search.separate)}` changes it too"
        yield f"`find` also matches in the f-string at {place}, which stays as it is; {remedy}."


def _nested_tuples(search: Search, path: str) -> Iterator[str]:
    """`"a", "b"` in the place of one element or argument is one tuple, though it looks like two."""
    new = search.replacement
    if search.kind != "expression" or not isinstance(new.expression, ast.Tuple):
        return
    code = lexer.without_comments(new.text).strip()
    if code.startswith("(") and code.endswith(")"):
        return
    for match in search.pending:
        if isinstance(match.parent, (ast.List, ast.Set, ast.Tuple, ast.Call)):
            yield (
                f"`with` becomes one tuple at {path}:{match.line}. If that is meant, put it in "
                "parentheses; for several elements, end `find` with a comma; for several "
                "arguments, `find` the call."
            )
            return


def _misused_holes(search: Search, path: str) -> Iterator[str]:
    """Yield, for each `$NAME`, the first match at which it runs twice or loses a variable."""
    uses_before = Counter(search.find.hole_uses)
    for hole, uses in Counter(search.replacement.hole_uses).items():
        shown = as_written(hole)
        hiding = _variables_around(hole, search.replacement) - _variables_around(hole, search.find)
        for match in search.pending:
            place = f"{path}:{match.line}"
            value = match.holes[hole]
            has_effects = any(isinstance(part, _EFFECTS) for part in ast.walk(value))
            if uses > uses_before[hole] and has_effects:
                yield f"`with` repeats `{shown}`, so the code at {place} may run more than once."
                break
            if hidden := hiding & _names_in(value):
                yield f"`{shown}` reads `{min(hidden)}` at {place}, and `with` hides that name."
                break


def _variables_around(hole: str, pattern: Pattern) -> set[str]:
    """Return the variables of the lambdas and comprehensions in whose scope a `$NAME` stands."""
    variables: set[str] = set()
    for scope in pattern.walk():
        if isinstance(scope, ast.Lambda) and hole in _names_in(scope.body):
            variables |= {node.arg for node in ast.walk(scope.args) if isinstance(node, ast.arg)}
        elif isinstance(scope, _COMPREHENSIONS):
            first = scope.generators[0]  # what it iterates over is evaluated outside
            inside = [node for node in ast.iter_child_nodes(scope) if node is not first]
            if hole in _names_in(*inside, *first.ifs):
                variables |= _names_in(*(loop.target for loop in scope.generators))
    return variables


def _names_in(*roots: ast.AST) -> set[str]:
    return {node.id for root in roots for node in ast.walk(root) if isinstance(node, ast.Name)}
