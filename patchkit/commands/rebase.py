"""`patchkit rebase`: carry manifests from one release to another."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator

from patchkit import rebase
from patchkit.commands import options as shared
from patchkit.commands import pyproject
from patchkit.errors import InputError, counted, diagnostic, printable
from patchkit.rebase import progress
from patchkit.rebase.conflict_files import FOLDER, ConflictFiles
from patchkit.rebase.fates import STATES
from patchkit.rebase.progress import RebasedPatch, RebaseRecord, RebaseRequest
from patchkit.surface.world import GivenWorld

_JSON_FIELDS = ("id", "target", "state", "message")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="manifests; by default, [tool.patchkit]'s"
    )
    parser.add_argument(
        "--from", dest="old", metavar="OLD", help=f"the release that they fit: {shared.SOURCE}"
    )
    parser.add_argument("--onto", dest="new", metavar="NEW", help="the release to carry them to")
    parser.add_argument(
        "--keep", action="store_true", help="bound old patches with `when`, to serve both releases"
    )
    stopped = parser.add_mutually_exclusive_group()
    stopped.add_argument(
        "--continue", dest="resume", action="store_true", help="go on once conflicts are mended"
    )
    stopped.add_argument("--abort", action="store_true", help="give up a rebase that has stopped")
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    shared.add_offline(parser)


def execute(options: argparse.Namespace) -> int:
    if not options.resume and not options.abort:
        return _show(_planned(RebaseRecord.new(_request(options)), options), options)
    if options.files or options.old or options.new or options.keep:
        flag = "--abort" if options.abort else "--continue"
        raise InputError(f"{flag} takes no FILE, --from, --onto or --keep", "give it alone")
    with _in_folder(progress.starting_folder()):
        record = RebaseRecord.load()
        if options.abort:
            return _abort(record, options)
        is_finishing = record.changes is not None
        return _show(
            progress.finish(record) if is_finishing else _planned(record, options), options
        )


def _request(options: argparse.Namespace) -> RebaseRequest:
    if not options.old or not options.new:
        remedy = "give both, as in --from vllm==0.27.1 --onto vllm==0.28.0"
        raise InputError("a rebase needs --from and --onto", remedy)
    files = options.files or pyproject.load().manifests
    if not files:
        remedy = "name one, or list it under `manifests` in [tool.patchkit]"
        raise InputError("there is no manifest", remedy)
    return RebaseRequest(list(files), options.old, options.new, options.keep, options.offline)


def _planned(record: RebaseRecord, options: argparse.Namespace) -> list[RebasedPatch]:
    request = record.request
    options.offline |= request.offline
    manifests = shared.manifests(request.files)
    old, new = (
        GivenWorld(*shared.one_release(source, manifests.packages, options))
        for source in (request.old, request.new)
    )
    files = ConflictFiles(FOLDER, record.conflict_files)
    plan = rebase.plan(manifests, old, new, keep=request.keep, conflict_files=files)
    report = progress.advance(record, plan, files)
    for path in files.unused:
        print(printable(f"{path} is not used, since its patches have changed."), file=sys.stderr)
    return report


def _abort(record: RebaseRecord, options: argparse.Namespace) -> int:
    for path in progress.abort(record):
        print(printable(f"{path} stays as it is, since it was changed meanwhile."), file=sys.stderr)
    print(json.dumps({"patches": []}) if options.json else "The rebase is given up.")
    return 0


def _show(report: list[RebasedPatch], options: argparse.Namespace) -> int:
    states = Counter(patch.state for patch in report)
    if options.json:
        rows = [{name: getattr(patch, name) for name in _JSON_FIELDS} for patch in report]
        print(json.dumps({"patches": rows}, indent=2))
        return int("conflict" in states)

    # While the rebase is stopped, only the conflicts are sure.
    shown = [patch for patch in report if patch.state == "conflict"] or report
    for patch in shown:
        if patch.message:
            headline = f"{patch.state}: {patch.id}"
            print(diagnostic(patch.file, patch.line, headline, patch.message, patch.remedy))
    tally = ", ".join(f"{states[state]} {state}" for state in STATES if states[state])
    print(f"{tally or 'There is no patch'}.")
    if "conflict" in states:
        files = dict.fromkeys(patch.conflict_file or patch.file for patch in shown)
        print(f"No manifest has changed yet. {counted(len(files), 'file')} to mend:")
        print(printable("\n".join(f"  {file}" for file in files)))
        print("  next: mend each conflict and run patchkit rebase --continue, or else --abort")
    elif warned := sum(bool(patch.remedy) for patch in report):
        print(f"{counted(warned, 'patch still needs', 'patches still need')} you; see above.")
    return int("conflict" in states)


@contextlib.contextmanager
def _in_folder(folder: str) -> Iterator[None]:
    previous = os.getcwd()
    os.chdir(folder)
    try:
        yield
    finally:
        with contextlib.suppress(FileNotFoundError):  # it may have been one of the rebase's own
            os.chdir(previous)
