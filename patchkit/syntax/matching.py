"""Matching a pattern that has runs. One without them is simply `comparing.same`.

A run can often be read in several ways, so each function yields every reading.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchkit.syntax import items
from patchkit.syntax.comparing import IGNORED_FIELDS, Holes, same
from patchkit.syntax.patterns import leaves_return_type_open
from patchkit.syntax.placeholders import has_runs, run_name

Runs = dict[str, Sequence[ast.stmt]]  # the statements or items of each `$$$NAME`, by identifier


class Reading(NamedTuple):
    """What the placeholders stand for. It is never changed, since readings share it."""

    holes: Holes
    runs: Runs


NOTHING_READ = Reading({}, {})
_Pairs = list[tuple[object, object]]  # parts of the pattern, each with the code that it is to match


def readings(
    pattern: object, node: object, known: Reading = NOTHING_READ, skip: tuple[str, ...] = ()
) -> Iterator[Reading]:
    """Yield the ways in which a node, or a list, matches. `skip` is as for `same`."""
    if not _holds_runs(pattern):
        holes = dict(known.holes)
        if same(pattern, node, holes, skip):
            yield Reading(holes, known.runs)
    elif isinstance(pattern, list) and isinstance(node, list):
        yield from (reading for reading, _ in stretches(pattern, node, 0, known, to_the_end=True))
    elif isinstance(pattern, ast.AST) and isinstance(node, ast.AST) and _is_of_kind(pattern, node):
        yield from _of_all(_parts(pattern, node, skip), known)


def stretches(
    pattern: Sequence[ast.AST],
    row: Sequence[ast.stmt],
    start: int,
    known: Reading = NOTHING_READ,
    to_the_end: bool = False,
) -> Iterator[tuple[Reading, int]]:
    """Yield the ways in which a row matches from `start` on, each with the index where it ends.

    A run that ends the pattern takes the rest of the row.
    """
    length = next((index for index, node in enumerate(pattern) if run_name(node)), len(pattern))
    end = start + length
    is_last_part = length == len(pattern)
    if end > len(row) or (is_last_part and to_the_end and end < len(row)):
        return
    for reading in _of_all(list(zip(pattern[:length], row[start:end], strict=True)), known):
        if is_last_part:
            yield reading, end
            continue
        name, rest = run_name(pattern[length]) or "", pattern[length + 1 :]
        stops = _possible_stops(rest, row, end, to_the_end)
        if name in reading.runs:
            stops = [stop for stop in stops if stop == end + len(reading.runs[name])]
        elif rest and run_name(rest[0]) and run_name(rest[0]) not in reading.runs:
            stops = stops[:1]  # whatever this run could take, the next one can
        for stop in stops:
            if rest and not run_name(rest[0]) and not _may_start(rest[0], row, stop, reading):
                continue
            run = list(row[end:stop])
            if name not in reading.runs or same(list(reading.runs[name]), run):
                longer = Reading(reading.holes, {name: run} | reading.runs)
                yield from stretches(rest, row, stop, longer, to_the_end)


def _possible_stops(
    rest: Sequence[ast.AST], row: Sequence[ast.stmt], start: int, to_the_end: bool
) -> Sequence[int]:
    """Return where a run from `start` may stop, with `rest` of the pattern behind it."""
    last = len(row) - sum(not run_name(node) for node in rest)
    is_fixed = not rest or (to_the_end and not any(map(run_name, rest)))
    return range(max(last, start) if is_fixed else start, last + 1)


def _may_start(wanted: ast.AST, row: Sequence[ast.stmt], index: int, known: Reading) -> bool:
    """A quick look ahead, which spares copying each run that is tried."""
    return any(readings(wanted, row[index], known))


def _holds_runs(pattern: object) -> bool:
    if isinstance(pattern, list):
        return any(map(_holds_runs, pattern))
    return isinstance(pattern, ast.AST) and has_runs(pattern)


def _is_of_kind(pattern: ast.AST, node: ast.AST) -> bool:
    return type(pattern) is type(node) or (isinstance(node, ast.Dict) and is_bare_braces(pattern))


def is_bare_braces(pattern: ast.AST) -> bool:
    """Whether it is `{$$$NAME}`, which Python reads as a set but may as well be a dict."""
    return isinstance(pattern, ast.Set) and all(map(run_name, items.of(pattern)))


def _parts(pattern: ast.AST, node: ast.AST, skip: tuple[str, ...]) -> _Pairs:
    listed = items.FIELDS.get(type(pattern), ())
    left_out = {*IGNORED_FIELDS, *skip, *listed}
    if leaves_return_type_open(pattern):
        left_out.add("returns")
    names = [name for name in pattern._fields if name not in left_out]
    parts: _Pairs = [(getattr(pattern, name, None), getattr(node, name, None)) for name in names]
    return [*parts, (items.of(pattern), items.of(node))] if listed else parts


def _of_all(pairs: _Pairs, known: Reading) -> Iterator[Reading]:
    """Yield the readings under which every pair matches. Those without runs are tried first."""
    holes = dict(known.holes)
    open_pairs = []
    for pattern, node in pairs:
        if _holds_runs(pattern):
            open_pairs.append((pattern, node))
        elif not same(pattern, node, holes):
            return
    yield from _in_turn(open_pairs, Reading(holes, known.runs))


def _in_turn(pairs: _Pairs, known: Reading) -> Iterator[Reading]:
    if not pairs:
        yield known
        return
    for reading in readings(*pairs[0], known):
        yield from _in_turn(pairs[1:], reading)
