"""`patchkit run`: set the variables that switch patches on, and become the command."""

from __future__ import annotations

import argparse
import os
import signal
from typing import NoReturn

from patchkit import _disabled, _watcher
from patchkit.commands import add_compat, add_manifest
from patchkit.enable import interpreters
from patchkit.errors import InputError, printable
from patchkit.hook import plans, warn
from patchkit.hook.activation import installing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "patchkit run [--manifest FILE]... [--compat PKG==VERSION]... [--report FILE] -- COMMAND..."
    )
    add_manifest(parser, "a file, a folder or builtin:NAME")
    add_compat(parser)
    parser.add_argument(
        "--report", metavar="FILE", help="list there which old names the run uses, and from where"
    )
    parser.add_argument("words", nargs=argparse.REMAINDER, metavar="COMMAND")


def execute(options: argparse.Namespace) -> int:
    command = options.words[1:] if options.words[:1] == ["--"] else options.words
    if not command:
        remedy = "give it last: patchkit run --manifest FILE -- python app.py"
        raise InputError("there is no command to run", remedy)
    if not _disabled():
        installing.export_manifests(options.manifest)
        installing.export_compat(options.compat)
        index = plans.require(plans.INDEX)
        installing.export_watched(_watcher.packages.union(index["packages"] if index else ()))
        installing.export_boot()
        if index:
            _warn_if_out_of_reach(command)
        if options.report:
            _begin_report(options.report)
    _become(command)


def _warn_if_out_of_reach(command: list[str]) -> None:
    flag = interpreters.flag_that_keeps_patchkit_out(command)
    if flag is None:
        return
    cause = f"`{command[0]}` will run unpatched: under {flag}, its Python does not start patchkit."
    remedy = "call patchkit.install() first" if flag == "-S" else "install patchkit in that Python"
    warn(f"{printable(cause)}\n  next: leave {flag} out, or {remedy}")


def _begin_report(path: str) -> None:
    """Create the report, or empty an earlier one. Any other file with content is someone's work."""
    if os.path.isfile(path) and os.path.getsize(path) and not _is_report(path):
        remedy = "name another file after --report"
        raise InputError("this file exists, and is not a report", remedy, path)
    open(path, "w").close()
    os.environ["PATCHKIT_REPORT"] = os.path.abspath(path)


def _is_report(path: str) -> bool:
    """Whether a file begins as a report does: a name, a tab, and FILE:LINE."""
    with open(path, "rb") as file:
        first_line = file.readline(4096).rstrip(b"\n")
    name, _, place = first_line.partition(b"\t")
    return bool(name) and place.rpartition(b":")[2].isdigit()


def _become(command: list[str]) -> NoReturn:
    # Python ignores these signals, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except (OSError, ValueError) as error:
        cause = f"cannot run `{command[0]}`: {getattr(error, 'strerror', error)}"
        raise InputError(cause, "check its name, and that it is on PATH") from None
