"""`patchkit doctor`: examine this environment, or explain the errors in a log."""

from __future__ import annotations

import argparse
import codecs
import os
import stat
import sys
from typing import BinaryIO

from patchkit.commands import options as shared
from patchkit.doctor import examination, tracebacks
from patchkit.doctor.environment import Environment
from patchkit.doctor.redaction import redacted
from patchkit.errors import InputError
from patchkit.output.findings import Finding, show

_MOST_LOG_BYTES = 16 << 20
_ENCODING_BY_MARK = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--traceback",
        nargs="?",
        const="-",
        metavar="FILE",
        help="explain a log; - is standard input",
    )
    parser.add_argument(
        "--timeout", type=float, default=120, metavar="SECONDS", help="for each probe"
    )
    parser.add_argument(
        "--device-root", default="/", metavar="FOLDER", help="where to look for dev/ and sys/"
    )
    shared.add_format(parser)


def execute(options: argparse.Namespace) -> int:
    if not 0 < options.timeout < 1e6:
        raise InputError("--timeout must be a positive number of seconds", "try --timeout 120")
    if options.traceback or _input_is_a_file():
        findings = _explain_log(options.traceback or "-")
    else:
        findings = examination.examine(Environment(options.device_root, options.timeout))
    return show(list(map(redacted, findings)), options.format, "doctor")


def _input_is_a_file() -> bool:
    """Whether it was run as `doctor < log`. A pipe might never end, so that takes --traceback."""
    try:
        details = os.fstat(sys.stdin.fileno())
    except (OSError, ValueError, AttributeError):
        return False
    return stat.S_ISREG(details.st_mode) and details.st_size > 0


def _explain_log(path: str) -> list[Finding]:
    is_stdin = path == "-"
    name = "<stdin>" if is_stdin else path
    with open(sys.stdin.fileno() if is_stdin else path, "rb", closefd=not is_stdin) as file:
        findings = tracebacks.diagnose(_end_of(file), name)
    if not findings:
        remedy = "paste it from `Traceback` to the end"
        raise InputError("there is no Python error in this log", remedy, name)
    return findings


def _end_of(log: BinaryIO) -> str:
    """Return the end of a long log, which is where its errors are."""
    data = log.read(_MOST_LOG_BYTES)
    encoding = _ENCODING_BY_MARK.get(data[:2], "utf-8")
    while chunk := log.read(_MOST_LOG_BYTES):
        data = (data + chunk)[-_MOST_LOG_BYTES:]
    return data.decode(encoding, "replace").lstrip("\ufeff")
