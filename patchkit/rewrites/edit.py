"""`edit`: change statements, an expression or a header, found by syntax."""

from __future__ import annotations

import ast
import bisect
import difflib
import re
from collections import Counter
from collections.abc import Iterator

from patchkit.errors import counted
from patchkit.manifests import fragments
from patchkit.manifests.fragments import PLACEHOLDER
from patchkit.manifests.loading import Patch
from patchkit.rewrites import matching, merged
from patchkit.rewrites.changes import Broken, Obsolete, Rewrite, Splice
from patchkit.rewrites.context import Context, Site
from patchkit.rewrites.matching import DEFINITIONS, Match, Region
from patchkit.rewrites.search import Search, decorators_of
from patchkit.rewrites.snippets import label
from patchkit.rewrites.substitution import Substitution

_REST_OF_LINE = re.compile(r"[ \t]*(#[^\r\n]*)?(?=[\r\n]|$)")
_EFFECTS = (ast.Call, ast.Await, ast.Yield, ast.YieldFrom, ast.NamedExpr)


def rewrite(patch: Patch, context: Context) -> Rewrite:
    site, search, verdict = context.once(_Edits).judged(patch)
    release = context.label(patch.target.package)
    if isinstance(verdict, merged.Merged):
        if search.deletes:
            raise Obsolete(f"{site.target} in {release} has neither the code that this removes nor any like it.")
        raise Obsolete(f"{release} has this change itself.")
    if isinstance(verdict, merged.Miscounted):
        raise _miscount(site, search)
    if isinstance(verdict, merged.Ambiguous):
        cause = (
            f"it is not clear whether {release} has this change: {verdict.reason} {_shown(site, search, verdict.line)}"
        )
        raise Broken(cause, "if it has, bound this patch with `when`; if not, update `find` and `with`")

    result = Rewrite(rests_on=list(site.nodes), warnings=list(dict.fromkeys(_warnings(site, search))))
    if verdict.trace:
        result.doubt = f"{release} may have this change in another form, {_shown(site, search, verdict.trace.lineno)}"
    result.spans = [(site.module.name, *_span(search, match)) for match in verdict.matches]
    changing = [match for match in verdict.matches if not _changes_nothing(search, match)]
    splices = Substitution(site.module.name, search).splices(changing)
    result.changes += splices
    result.changes += _labels(patch, site, search.region, [splice.start for splice in splices if not splice.shared])
    return result


class _Edits:
    """All the active edits, module by module."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._searches: dict[Patch, tuple[Site, Search]] = {}
        by_module: dict[str, list[Search]] = {}
        modules: dict[str, Site] = {}
        for patch in context.patches:
            if patch.verb == "edit":
                try:
                    site, search = self._searches[patch] = self._search(patch)
                except (Broken, RecursionError):
                    continue  # it is raised again in that patch's turn
                by_module.setdefault(site.module.name, []).append(search)
                modules[site.module.name] = Site.of_module(site.module)
        self._judges = {name: merged.Judge(by_module[name], context.region(site)) for name, site in modules.items()}

    def _search(self, patch: Patch) -> tuple[Site, Search]:
        find, replacement = fragments.pattern(patch.entry.find), fragments.pattern(patch.entry.with_)
        try:
            site = self._context.site(patch, follow_imports=True)
        except Broken as reason:
            site = self._renamed_site(patch, find, replacement, reason)
        search = Search(find, replacement, self._context.region(site), patch.entry.count, patch.entry.novel)
        _ = search.pending, search.difference  # so that code that is nested too deeply fails here, for this patch alone
        return site, search

    def _renamed_site(self, patch: Patch, find: fragments.Pattern, new: fragments.Pattern, reason: Broken) -> Site:
        """An edit that renames its own target is looked for under the new name."""
        old_name, new_name = (getattr(next(iter(side.nodes), None), "name", None) for side in (find, new))
        if patch.target.path and old_name == patch.target.name and isinstance(new_name, str):
            renamed = patch.target.parent.child(new_name)
            if self._context.moves.exists(renamed):
                return self._context.edit_site(renamed)
        raise reason

    def judged(self, patch: Patch) -> tuple[Site, Search, merged.Verdict]:
        site, search = self._searches.get(patch) or self._search(patch)
        judge = self._judges.get(site.module.name) or merged.Judge([], search.region)
        return site, search, judge.verdict(search)


def _span(search: Search, match: Match) -> tuple[int, int]:
    text, first = search.region.text, match.string or match.nodes[0]
    if search.kind == "header":
        return text.start(first, bool(decorators_of(search.find))), text.header_end(first)  # type: ignore[arg-type]
    if search.kind == "expression":
        return text.start(first), text.end(first)
    return text.start(first), text.end_with_semicolon(match.nodes[-1])


def _changes_nothing(search: Search, match: Match) -> bool:
    return matching.same(list(search.nodes_of(search.replacement)), list(match.nodes), dict(match.holes))


def _labels(patch: Patch, site: Site, region: Region, offsets: list[int]) -> Iterator[Splice]:
    """The patch's name goes at the end of the statement's last line, or its header's, so that no line shifts."""
    text, module = region.text, site.module.name
    for offset in offsets:
        node = _statement_at(region, offset)
        end = text.header_end(node) if isinstance(node, DEFINITIONS) else text.end(node)
        rest = _REST_OF_LINE.match(text.text, end)
        if rest and (isinstance(node, DEFINITIONS) or not hasattr(node, "body")) and not isinstance(node, ast.Match):
            yield Splice(module, rest.end(), rest.end(), f"  {label(patch)}", rank=-1000, shared=True)
        else:
            line = text.before(offset)
            yield Splice(module, line, line, f"{text.indent_at(line)}{label(patch)}\n", rank=2, shared=True)


def _statement_at(region: Region, offset: int) -> ast.stmt:
    """The innermost statement that holds an offset."""
    text, block = region.text, region.roots
    while True:
        node = block[bisect.bisect_right(block, offset, key=text.start) - 1]
        parts = [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]
        blocks = (getattr(part, name, None) for part in parts for name in ("body", "orelse", "finalbody"))
        inner = next((each for each in blocks if each and text.start(each[0]) <= offset < text.end(each[-1])), None)
        if inner is None:
            return node
        block = inner


def _warnings(site: Site, search: Search) -> Iterator[str]:
    """Where the edit does what it says, but perhaps not what its author meant."""
    path = site.module.path
    if overlapped := set(search.everywhere).difference(search.separate):
        line = min(match.line for match in overlapped)
        yield f"two matches of `find` share code at {path}:{line}; only the first counts and is changed."
    if len(search.separate) > len(search.found):
        line = next(match.line for match in search.separate if match.string)
        remedy = f"`count: {len(search.separate)}` changes it too"
        yield f"`find` also matches in the f-string at {path}:{line}, which stays as it is; {remedy}."
    before, after = (_placeholders(pattern.nodes) for pattern in (search.find, search.replacement))
    for name in after:
        shown = name.replace(PLACEHOLDER, "$")
        own_variables = _variables_around(name, search.replacement.nodes) - _variables_around(name, search.find.nodes)
        for match in search.pending:
            parts = list(ast.walk(match.holes[name]))
            if after[name] > before[name] and any(isinstance(part, _EFFECTS) for part in parts):
                yield f"`with` repeats `{shown}`, so the code at {path}:{match.line} may run more than once."
                break
            if taken := own_variables.intersection(part.id for part in parts if isinstance(part, ast.Name)):
                yield f"`{shown}` reads `{min(taken)}` at {path}:{match.line}, and `with` hides that name."
                break


def _placeholders(nodes: list[ast.stmt]) -> Counter[str]:
    names = (node.id for statement in nodes for node in ast.walk(statement) if isinstance(node, ast.Name))
    return Counter(name for name in names if name.startswith(PLACEHOLDER))


def _variables_around(placeholder: str, nodes: list[ast.stmt]) -> set[str]:
    """The variables of the lambdas and comprehensions that hold a placeholder."""
    names = set()
    for scope in (node for statement in nodes for node in ast.walk(statement)):
        if isinstance(scope, ast.Lambda):
            reached: list[ast.AST] = [scope.body]
            variables = {node.arg for node in ast.walk(scope.args) if isinstance(node, ast.arg)}
        elif isinstance(scope, (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)):
            first = scope.generators[0]
            reached = [*(node for node in ast.iter_child_nodes(scope) if node is not first), *first.ifs]
            targets = (node for loop in scope.generators for node in ast.walk(loop.target))
            variables = {node.id for node in targets if isinstance(node, ast.Name)}
        else:
            continue
        if any(getattr(node, "id", None) == placeholder for part in reached for node in ast.walk(part)):
            names |= variables
    return names


def _shown(site: Site, search: Search, line: int) -> str:
    return f"at {site.module.path}:{line}:\n  | {search.region.text.lines[line - 1].strip()[:200]}"


def _miscount(site: Site, search: Search) -> Broken:
    if found := search.found:
        lines = ", ".join(str(match.line) for match in found[:12])
        times = counted(len(found), "time")
        cause = f"`find` matches {times} in {site.target}, not {search.count} ({site.module.path}, at line {lines})."
        if search.results:
            cause += f" `with` stands there {counted(len(search.results), 'time')} already."
        return Broken(cause, f"make `find` more exact, or set `count: {len(found)}` if every match should change")
    cause = f"`find` matches nothing in {site.target}."
    if nearest := _nearest(search):
        line, code = nearest
        shown = code.split("\n")
        if len(shown) > 12:
            shown[12:] = ["..."]
        cause += f" The nearest code is at {site.module.path}:{line}:\n"
        cause += "\n".join(f"  | {row}" for row in shown)
    return Broken(cause, "update `find`, or bound this patch with `when`")


def _candidates(search: Search) -> Iterator[tuple[int, int, int]]:
    """The line, start and end of each piece of the target that has the form of `find`."""
    region, text = search.region, search.region.text
    if search.kind == "expression":
        for place in region.expressions_like(search.nodes_of(search.find)[0]):
            if not place.string:
                yield place.node.lineno, text.start(place.node), text.end(place.node)
    for node, _, siblings, position in region.statements.values():
        if search.kind != "header":
            last = siblings[min(position + len(search.find.nodes), len(siblings)) - 1]
            yield node.lineno, text.start(node), text.end(last)
        elif isinstance(node, DEFINITIONS):
            yield node.lineno, text.start(node, decorators=False), text.header_end(node)


def _nearest(search: Search) -> tuple[int, str] | None:
    def words(source: str) -> list[str]:
        return re.findall(r"\w+|\S", re.sub(rf"#.*|{PLACEHOLDER}", "", source))

    text, wanted = search.region.text, search.find.text
    # The exact ratio takes quadratic time, so long code is ranked by the quick one.
    is_long = len(wanted) > 2000
    matcher = difflib.SequenceMatcher(None, [], words(wanted), autojunk=False)
    best, score = None, 0.4
    for line, start, end in _candidates(search):
        if len(wanted) // 20 <= end - start < 20 * len(wanted) + 200:
            matcher.set_seq1(words(text.text[start:end]))
            ratio = matcher.quick_ratio()
            if ratio > score and not is_long:
                ratio = matcher.ratio()
            if ratio > score:
                best, score = (line, start, end), ratio
    if best is None:
        return None
    line, start, end = best
    indent = text.indent_at(start)
    return line, "\n".join(row.removeprefix(indent) for row in text.text[start:end].splitlines())
