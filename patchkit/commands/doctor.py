from __future__ import annotations

import argparse
import codecs
import os
import stat
import sys

from patchkit import doctor
from patchkit.commands import options as shared
from patchkit.doctor import tracebacks
from patchkit.doctor.redaction import redacted
from patchkit.doctor.site import Site
from patchkit.errors import InputError
from patchkit.output import findings

_MAX_LOG = 16 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--traceback", nargs="?", const="-", metavar="FILE", help="explain a log; - is standard input")
    parser.add_argument("--timeout", type=float, default=120, metavar="SECONDS", help="for each probe")
    parser.add_argument("--device-root", default="/", metavar="FOLDER", help="where to look for dev/ and sys/")
    shared.add_format(parser)


def execute(options: argparse.Namespace) -> int:
    if not 0 < options.timeout < 1e6:
        raise InputError("--timeout must be a positive number of seconds", "try --timeout 120")
    if options.traceback or _input_is_a_file():
        name = "<stdin>" if options.traceback in (None, "-") else options.traceback
        found = list(tracebacks.diagnose(_read(name), name))
        if not found:
            raise InputError("there is no Python error in this log", "paste it from `Traceback` to the end", name)
    else:
        found = doctor.examine(Site(options.device_root, options.timeout))
    return findings.show(list(map(redacted, found)), options.format, "doctor")


def _input_is_a_file() -> bool:
    """`doctor < log`. A pipe might never end, so that takes --traceback."""
    try:
        details = os.fstat(sys.stdin.fileno())
    except (OSError, ValueError, AttributeError):
        return False
    return stat.S_ISREG(details.st_mode) and details.st_size > 0


def _read(name: str) -> str:
    """The end of a long log, which is where its errors are."""
    data = head = b""
    with open(sys.stdin.fileno() if name == "<stdin>" else name, "rb", closefd=name != "<stdin>") as file:
        while chunk := file.read(_MAX_LOG):
            data, head = (data + chunk)[-_MAX_LOG:], head or chunk[:2]
    encoding = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(head, "utf-8")
    return data.decode(encoding, "replace").lstrip("\ufeff")
