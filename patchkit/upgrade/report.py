"""An upgrade's report: Markdown for the body of a pull request, with what is left at its top."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from patchkit.check.rules import stale_copy
from patchkit.errors import counted, place, printable
from patchkit.output.findings import Finding
from patchkit.output.reports import escaped
from patchkit.upgrade.planning import UpgradePlan

_MOST_CHARACTERS = 60_000  # GitHub takes 65,536 in the body of a pull request
_STALE_COPY = stale_copy.RULE.code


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
    """Return the report. A long one loses its diffs, and then the ends of its longest lists."""
    sections = [section for section in _sections(plan) if section.items]
    head = [f"## {escaped(title)}", _summary(plan, sections, is_preview)]
    lists = [_bullets(section, with_diffs=True) for section in sections]
    if _length(lists) > _MOST_CHARACTERS:
        lists = [_bullets(section, with_diffs=False) for section in sections]
    while _length(lists) > _MOST_CHARACTERS:
        longest = max(range(len(lists)), key=lambda at: _length([lists[at]]) / sections[at].room)
        lists[longest].pop()
    return "\n\n".join([*head, *map(_section, sections, lists)]) + "\n"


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
    yield _ReportSection("Left: errors", _by_cause(errors), room=3)
    yield _ReportSection("Left: patches to mend", [patches[p] for p in patches if fates[p].remedy])
    yield _ReportSection("Left: places that could not be rewritten", places)
    yield _ReportSection("Left: stale copies", copies, "`patchkit check` has each diff too.")
    yield _ReportSection("Left: warnings", _by_cause(warnings))

    merged = [
        _ReportItem(copy.name, [copy.file], f"has upstream's change to {copy.original}")
        for copy in plan.fixed.merged
    ]
    repairs = [
        _ReportItem(str(repair.target), [], f"is now {repair.to}" if repair.to else repair.evidence)
        for repair in plan.repairs
    ]
    carried = [item for patch, item in patches.items() if not fates[patch].remedy]
    review = "Review these: a change can merge cleanly, and be wrong for the plugin."
    yield _ReportSection("Done: copies merged", merged, review, is_left=False)
    yield _ReportSection("Done: upstream's changes followed", repairs, is_left=False)
    yield _ReportSection("Done: patches rebased", carried, is_left=False)


def _left_by_fix(plan: UpgradePlan) -> tuple[list[_ReportItem], list[_ReportItem]]:
    """Return the stale copies, each with why it was not merged, and the other places."""
    copies = {(copy.file, copy.line): copy for copy in plan.findings if copy.code == _STALE_COPY}
    found = {(finding.file, finding.line, finding.code) for finding in plan.findings}
    causes: dict[tuple[str, int], str] = {}
    by_cause: dict[str, list[str]] = {}
    for file, line, cause, _ in sorted(left.once_fixed() for left in plan.fixed.left):
        if (file, line) in copies and "stale copy" in cause:
            causes[file, line] = cause
        elif (file, line, cause.partition(":")[0]) not in found:  # or `check` says the same
            by_cause.setdefault(cause, []).append(place(file, line))
    items = []
    for spot, copy in copies.items():
        headline, _, diff = copy.message.partition("\n")
        items.append(_ReportItem(place(*spot), [], causes.get(spot, headline), diff))
    return items, [_ReportItem(first, rest, cause) for cause, (first, *rest) in by_cause.items()]


def _by_cause(findings: Iterable[Finding]) -> list[_ReportItem]:
    places: dict[tuple[str, str], list[str]] = {}
    for finding in findings:
        title = f"{finding.code}: {finding.target}" if finding.target else finding.code
        remedy = f"\nnext: {finding.suggestion}" if finding.suggestion else ""
        where = places.setdefault((title, finding.message + remedy), [])
        where += [place(finding.file, finding.line)] if finding.file else []
    return [_ReportItem(title, where, text) for (title, text), where in places.items()]


def _bullets(section: _ReportSection, with_diffs: bool) -> list[str]:
    bullet = "- [ ]" if section.is_left else "-"
    return [f"{bullet} {_item(item, with_diffs)}" for item in section.items]


def _section(section: _ReportSection, bullets: list[str]) -> str:
    if cut := len(section.items) - len(bullets):
        elsewhere = "`patchkit check`" if section.is_left else "the diff"
        bullets = [*bullets, f"- and {cut} more, for which there is no room here: see {elsewhere}"]
    heading = f"### {section.heading} ({len(section.items)})"
    return "\n\n".join(filter(None, [heading, section.advice, "\n".join(bullets)]))


def _item(item: _ReportItem, with_diff: bool) -> str:
    where = f" ({', '.join(item.places)})" if item.places else ""
    line = f"**{escaped(item.title)}**" + escaped(where + (f"\n{item.text}" if item.text else ""))
    if not (item.diff and with_diff):
        return line
    longest = max(map(len, re.findall("`+", item.diff)), default=0)
    fence = "`" * max(longest + 1, 3)
    block = [f"{fence}diff", *printable(item.diff).split("\n"), fence]
    return "\n".join([line, *(f"  {text}" for text in block)])
