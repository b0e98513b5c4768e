"""An upgrade's report: Markdown for the body of a pull request, with what is left at its top."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from patchkit.check.rules import stale_copy
from patchkit.errors import counted, place, printable
from patchkit.output.findings import Finding
from patchkit.output.reports import escaped
from patchkit.upgrade.planning import UpgradePlan

_MOST_CHARACTERS = 60_000  # GitHub takes 65,536 in the body of a pull request
_STALE_COPY = stale_copy.RULE.code
_CODE_SPAN = re.compile(r"(`[^`\n]+`)")


class _ReportItem(NamedTuple):
    title: str
    places: list[str]
    text: str = ""
    diff: str = ""


class _ReportSection(NamedTuple):
    heading: str
    items: list[_ReportItem]
    advice: str = ""  # in Markdown
    is_left: bool = True
    room: int = 1  # its share of a report that is too long


def render(plan: UpgradePlan, title: str, is_preview: bool) -> str:
    """Return the report. A long one loses its longest diffs, and then the ends of its lists."""
    sections = [section for section in _sections(plan) if section.items]
    head = [f"## {escaped(title)}", _summary(plan, sections, is_preview)]
    room = _MOST_CHARACTERS - _length([_bullets(section, set()) for section in sections])
    diffs = _shortest([item for section in sections for item in section.items if item.diff], room)
    lists = [_bullets(section, diffs) for section in sections]
    while _length(lists) > _MOST_CHARACTERS:
        longest = max(range(len(lists)), key=lambda at: _length([lists[at]]) / sections[at].room)
        lists[longest].pop()
    return "\n\n".join([*head, *map(_section, sections, lists)]) + "\n"


def _shortest(items: list[_ReportItem], room: int) -> set[str]:
    """Return the titles of as many items as there is room for with their diffs."""
    sizes = sorted((len(_folded(item.diff)), item.title) for item in items)
    totals = accumulate(size for size, _ in sizes)
    return {title for (_, title), total in zip(sizes, totals, strict=True) if total <= room}


def _length(lists: list[list[str]]) -> int:
    return sum(len(bullet) + 1 for bullets in lists for bullet in bullets)


def _summary(plan: UpgradePlan, sections: list[_ReportSection], is_preview: bool) -> str:
    if plan.rebased.has_conflicts:
        return "The upgrade stopped at the manifests. No file changed."
    files = counted(len(plan.changes), "file")
    changed = f"{files} would change." if is_preview else f"{files} changed."
    is_any_left = any(section.is_left for section in sections)
    left = "" if is_any_left else " Nothing is left that patchkit can see."
    return f"{changed}{left} No code was run, so run the plugin's tests."


def _sections(plan: UpgradePlan) -> Iterator[_ReportSection]:
    fates = plan.rebased.fates
    patches = {
        patch: _ReportItem(f"{fate.state}: {patch.id}", [patch.file], fate.message)
        for patch, fate in fates.items()
        if fate.message or fate.state != "kept"
    }
    if plan.rebased.has_conflicts:
        conflicts = [item for patch, item in patches.items() if fates[patch].state == "conflict"]
        advice = "Run `patchkit rebase` with the same releases, mend these, and upgrade again."
        yield _ReportSection("Left: conflicts", conflicts, advice)
        return

    others = [finding for finding in plan.findings if finding.code != _STALE_COPY]
    errors = (finding for finding in others if finding.severity == "error")
    warnings = (finding for finding in others if finding.severity != "error")
    copies, places = _left_by_fix(plan)
    advice = "Make upstream's change in each by hand. `patchkit check` has the diffs, too."
    yield _ReportSection("Left: errors", _by_cause(errors), room=3)
    yield _ReportSection("Left: patches to mend", [patches[p] for p in patches if fates[p].remedy])
    yield _ReportSection("Left: places that could not be rewritten", places)
    yield _ReportSection("Left: stale copies", copies, advice)
    yield _ReportSection("Left: warnings", _by_cause(warnings))

    merged = [
        _ReportItem(
            copy.name,
            [place(copy.file, copy.line_once_fixed)],
            f"has upstream's change to {copy.original}",
        )
        for copy in plan.fixed.merged
    ]
    carried = [item for patch, item in patches.items() if not fates[patch].remedy]
    review = "Review these: a change can merge cleanly, and be wrong for the plugin."
    yield _ReportSection("Done: copies merged", merged, review, is_left=False)
    yield _ReportSection("Done: upstream's changes followed", _followed(plan), is_left=False)
    yield _ReportSection("Done: patches rebased", carried, is_left=False)


def _followed(plan: UpgradePlan) -> list[_ReportItem]:
    """Return the repairs. One of calls is not done while a callable of its name has a finding."""
    if not plan.fixed.fixed:
        return []
    troubled = {
        re.split("[.:]", finding.target)[-1]
        for finding in plan.findings
        if finding.code != _STALE_COPY
    }
    return [
        _ReportItem(str(repair.target), [], f"is now {repair.to}" if repair.to else repair.evidence)
        for repair in plan.repairs
        if not (repair.is_about_calls and repair.target.name in troubled)
    ]


def _left_by_fix(plan: UpgradePlan) -> tuple[list[_ReportItem], list[_ReportItem]]:
    """Return the stale copies, each with why it was not merged, and the other places."""
    copies = {(copy.file, copy.line): copy for copy in plan.findings if copy.code == _STALE_COPY}
    causes: dict[tuple[str, int], str] = {}
    by_cause: dict[str, list[str]] = {}
    for file, line, cause, _ in sorted(left.once_fixed() for left in plan.fixed.left):
        if (file, line) in copies and "stale copy" in cause:
            causes[file, line] = cause
        else:
            by_cause.setdefault(cause, []).append(place(file, line))
    items = []
    for spot, copy in copies.items():
        headline, _, diff = copy.message.partition("\n")
        items.append(_ReportItem(place(*spot), [], causes.get(spot, headline), diff))
    return items, [_ReportItem(first, rest, cause) for cause, (first, *rest) in by_cause.items()]


def _by_cause(findings: Iterable[Finding]) -> list[_ReportItem]:
    """Return one item for each change of upstream's, and each remedy for it."""
    causes: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        title = f"{finding.code}: {finding.target}" if finding.target else finding.code
        causes.setdefault((title, finding.suggestion), []).append(finding)
    items = []
    for (title, remedy), alike in causes.items():
        places = [place(finding.file, finding.line) for finding in alike if finding.file]
        lines = list(dict.fromkeys(finding.message for finding in alike))
        if remedy:
            lines.append(f"next: {remedy}")
        items.append(_ReportItem(title, list(dict.fromkeys(places)), "\n".join(lines)))
    return items


def _bullets(section: _ReportSection, with_diffs: set[str]) -> list[str]:
    bullet = "- [ ]" if section.is_left else "-"
    return [f"{bullet} {_item(item, item.title in with_diffs)}" for item in section.items]


def _section(section: _ReportSection, bullets: list[str]) -> str:
    if cut := len(section.items) - len(bullets):
        elsewhere = "`patchkit check`" if section.is_left else "the diff"
        bullets = [*bullets, f"- and {cut} more, for which there is no room here: see {elsewhere}"]
    heading = f"### {section.heading} ({len(section.items)})"
    return "\n\n".join(filter(None, [heading, section.advice, "\n".join(bullets)]))


def _item(item: _ReportItem, with_diff: bool) -> str:
    line = f"**{escaped(item.title)}**"
    if item.places:
        line += escaped(f" ({', '.join(item.places)})")
    if item.text:
        line += f"<br>{_with_code(item.text)}"
    return line + _folded(item.diff) if item.diff and with_diff else line


def _with_code(text: str) -> str:
    """Return a message as Markdown, in which only what it quotes as `code` is marked up."""
    parts = _CODE_SPAN.split(text)
    return "".join(printable(part) if at % 2 else escaped(part) for at, part in enumerate(parts))


def _folded(diff: str) -> str:
    """Return the lines that add a diff to an item. It is hidden until the reader opens it."""
    longest = max(map(len, re.findall("`+", diff)), default=0)
    fence = "`" * max(longest + 1, 3)
    block = [f"{fence}diff", *printable(diff).split("\n"), fence]
    lines = ["<details><summary>Upstream's change</summary>", "", *block, "", "</details>"]
    return "".join(f"\n  {line}" if line else "\n" for line in lines)
