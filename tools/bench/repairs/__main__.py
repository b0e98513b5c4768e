"""python -m tools.bench.repairs [PROJECT]...: how much of real upgrades `check` and ty foresee."""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

from tools.bench.repairs import labels, scoring
from tools.bench.repairs.labels import Break, Kind, Plugin, Run, Upgrade
from tools.bench.repairs.running import (
    Diagnostic,
    Subject,
    findings_of,
    is_at_import,
    new_diagnostics,
)
from tools.bench.repairs.scoring import Errors, Found
from tools.releases import release

FOUND_COLUMNS = {"error": Found.AS_ERROR, "+warning": Found.AS_WARNING, "+copy": Found.AS_COPY}


class Outcome(NamedTuple):
    broken: Break
    by_check: Found
    by_ty: bool


@dataclass(frozen=True)
class Result:
    """What the tools made of one upgrade."""

    project: str
    title: str
    breaks: list[Outcome]
    errors: dict[Run, Errors]
    diagnostics: dict[Run, list[Diagnostic]]  # ty's new ones, other than imports


def measure(plugin: Plugin, upgrade: Upgrade, with_ty: bool) -> Result:
    old = release(plugin.upstream, upgrade.old)
    new = release(plugin.upstream, upgrade.new)
    package, within = plugin.package, upgrade.within or [plugin.package]
    subjects: dict[Run, Subject] = {
        "before": Subject(release(plugin.project, upgrade.before), package, within, old, new),
        "after": Subject(release(plugin.project, upgrade.after), package, within, old, new),
    }
    findings = {run: findings_of(subject) for run, subject in subjects.items()}
    by_ty = {run: new_diagnostics(subject) if with_ty else [] for run, subject in subjects.items()}
    breaks = [
        Outcome(
            broken,
            scoring.how_found(broken, findings["before"], subjects["before"].folder),
            scoring.is_found_by_ty(broken, by_ty["before"]),
        )
        for broken in upgrade.breaks
    ]
    errors, diagnostics = {}, {}
    for run, subject in subjects.items():
        errors[run] = scoring.judged(findings[run], subject.folder, upgrade.verdicts, run)
        diagnostics[run] = [
            diagnostic
            for diagnostic in by_ty[run]
            if not is_at_import(subject.folder, diagnostic.file, diagnostic.line)
        ]
    return Result(
        plugin.project,
        f"{plugin.project} {upgrade.before} to {upgrade.after}",
        breaks,
        errors,
        diagnostics,
    )


def recall_table(results: Sequence[Result], with_ty: bool) -> Iterator[str]:
    by_project = defaultdict[str, Counter[str]](Counter)
    by_kind = {kind: Counter[str]() for kind in get_args(Kind)}
    for result in results:
        for broken, found, by_ty in result.breaks:
            columns = ["breaks", *(name for name, least in FOUND_COLUMNS.items() if found >= least)]
            if by_ty:
                columns.append("ty")
            by_kind[broken.kind].update(columns)
            if broken.kind != "import":
                by_project[result.project].update(columns)
    total = sum(by_project.values(), Counter[str]())
    shown = [*FOUND_COLUMNS, "ty"] if with_ty else list(FOUND_COLUMNS)
    rows = {
        label: [counts["breaks"], *(_share(counts[name], counts["breaks"]) for name in shown)]
        for label, counts in {**by_project, "all but imports": total, **by_kind}.items()
    }
    return _table("Breaks found", ["breaks", *shown], rows)


def precision_table(results: Sequence[Result], with_ty: bool) -> Iterator[str]:
    groups = {result.title: [result] for result in results}
    for result in results:
        groups.setdefault(result.project, []).append(result)
    groups["all"] = list(results)
    rows = {}
    for label, group in groups.items():
        before, port = ([result.errors[run] for result in group] for run in get_args(Run))
        real = sum(len(errors.real) for errors in before)
        false = sum(len(errors.false) for errors in before)
        row: list[object] = [real + false, _share(real, real + false)]
        row.append(sum(len(errors.false) for errors in port))
        row.append(sum(len(errors.real) for errors in port))
        row.append(sum(len(errors.unjudged) for errors in before + port))
        if with_ty:
            row += [sum(len(result.diagnostics[run]) for result in group) for run in get_args(Run)]
        rows[label] = row
    columns = ["judged", "real", "port false", "port real", "unjudged"]
    if with_ty:
        columns += ["ty before", "ty port"]
    return _table("Errors other than imports", columns, rows)


def shortfalls(result: Result) -> Iterator[str]:
    """The breaks that are no error, and the errors that are not known to be real."""
    yield result.title
    words = {Found.NOT: "missed", Found.AS_COPY: "only a copy", Found.AS_WARNING: "only a warning"}
    for broken, found, _ in result.breaks:
        if found in words:
            places = ", ".join(broken.places)
            yield f"  {words[found]}: {broken.kind} {broken.upstream} at {places}: {broken.what}"
    for run, errors in result.errors.items():
        for word, findings in (("false", errors.false), ("unjudged", errors.unjudged)):
            for finding in findings:
                subject = f"{finding.code} {finding.target} at {finding.file}:{finding.line}"
                yield f"  {word}, {run}: {subject}: {finding.message}"


def sample_of_ty(results: Sequence[Result], size: int) -> list[str]:
    """A seeded draw of ty's new diagnostics other than imports, on the plugins as they were."""
    lines = [
        f"{result.title}: {file}:{line}: {text}"
        for result in results
        for file, line, _, text in result.diagnostics["before"]
    ]
    return sorted(random.Random(0).sample(lines, min(size, len(lines))))


def _share(part: int, whole: int) -> str:
    return f"{part} {part / whole:4.0%}" if whole else "-"


def _table(
    title: str, columns: Sequence[str], rows: Mapping[str, Sequence[object]]
) -> Iterator[str]:
    width = max(map(len, [title, *rows]))
    for label, cells in {title: columns, **rows}.items():
        yield label.ljust(width) + "".join(f"{cell:>12}" for cell in cells)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.repairs", description=__doc__)
    parser.add_argument("projects", nargs="*", metavar="PROJECT", help="by default, all")
    parser.add_argument("--before", metavar="VERSION", help="only the upgrade from this release")
    parser.add_argument("--list", action="store_true", help="list misses and doubtful errors")
    parser.add_argument("--no-ty", action="store_false", dest="with_ty", help="leave ty's side out")
    parser.add_argument("--sample", type=int, metavar="N", help="list N of ty's new diagnostics")
    options = parser.parse_args()
    if unknown := set(options.projects) - set(labels.projects()):
        parser.error(f"no labels of {min(unknown)}; choose from {', '.join(labels.projects())}")

    results = [
        measure(plugin, upgrade, options.with_ty)
        for plugin in map(labels.load, options.projects or labels.projects())
        for upgrade in plugin.upgrades
        if options.before in (None, upgrade.before)
    ]
    if options.list:
        for result in results:
            print(*shortfalls(result), "", sep="\n")
    if options.sample:
        print(*sample_of_ty(results, options.sample), "", sep="\n")
    print(*recall_table(results, options.with_ty), "", sep="\n")
    print(*precision_table(results, options.with_ty), sep="\n")


if __name__ == "__main__":
    main()
