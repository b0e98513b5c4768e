from __future__ import annotations

import argparse
import os
import signal

from patchkit import PatchError, _disabled, _watcher
from patchkit.commands import add_compat
from patchkit.enable import interpreters
from patchkit.errors import InputError, printable
from patchkit.hook import activation, cache, switched_on


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "patchkit run [--manifest FILE]... [--compat PKG==VERSION]... [--report FILE] -- COMMAND..."
    parser.add_argument(
        "-m", "--manifest", action="append", default=[], metavar="FILE", help="a file, a folder or builtin:NAME"
    )
    add_compat(parser)
    parser.add_argument("--report", metavar="FILE", help="list there which old names the run uses, and from where")
    parser.add_argument("words", nargs=argparse.REMAINDER, metavar="COMMAND")


def execute(options: argparse.Namespace) -> int:
    command = options.words[1:] if options.words[:1] == ["--"] else options.words
    if not command:
        raise InputError("there is no command to run", "give it last: patchkit run --manifest FILE -- python app.py")
    if not _disabled():
        switched_on.export(options.manifest, set())
        switched_on.export_compat(options.compat)
        index = activation.plan_for("")  # from the cache, if the manifests were read before
        if index and index["error"]:
            raise PatchError(index["error"])
        switched_on.export([], {*_watcher.packages, *(index["packages"] if index else ())})
        switched_on.export_boot()
        if index and (flag := interpreters.flag_that_keeps_patchkit_out(command)):
            remedy = "call patchkit.install() first" if flag == "-S" else "install patchkit in that Python"
            cache.warn(
                printable(f"`{command[0]}` will run unpatched: under {flag}, its Python does not start patchkit.")
                + f"\n  next: leave {flag} out, or {remedy}"
            )
        if options.report:
            _begin_report(options.report)
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)  # Python ignores these, and the command would inherit that
    try:
        os.execvp(command[0], command)
    except (OSError, ValueError) as error:
        cause = f"cannot run `{command[0]}`: {getattr(error, 'strerror', error)}"
        raise InputError(cause, "check its name, and that it is on PATH") from None


def _begin_report(path: str) -> None:
    """An earlier report is emptied. Any other file with content is someone's work."""
    if os.path.isfile(path):
        with open(path, "rb") as file:
            first_line = file.readline(4096).rstrip(b"\n")
        name, tab, place = first_line.partition(b"\t")
        if os.path.getsize(path) and not (name and tab and place.rpartition(b":")[2].isdigit()):
            raise InputError("this file exists, and is not a report", "name another file after --report", path)
    open(path, "w").close()
    os.environ["PATCHKIT_REPORT"] = os.path.abspath(path)
