"""The optional report of which old names a run used, and from which lines."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

FILE = os.environ.get("PATCHKIT_REPORT")

_PATCHKIT = os.path.dirname(os.path.dirname(__file__)) + os.sep
_RELAYING_FILES = (_PATCHKIT, "<frozen ", "<patchkit")
_written: set[str] = set()


def record(name: str) -> None:
    """Add `name` to the report, with the line of the program that is using it."""
    frame = sys._getframe(1)
    while frame.f_back and _only_relays(frame):
        frame = frame.f_back
    line = f"{name}\t{frame.f_code.co_filename}:{frame.f_lineno}\n"
    if not FILE or line in _written:
        return
    _written.add(line)
    try:
        # One short append for each line lets the processes of a run share the file.
        with open(FILE, "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(line)
    except OSError as error:
        from patchkit.hook import warn

        warn(f"cannot write the report to {FILE}: {error.strerror}")


def _only_relays(frame: "FrameType") -> bool:
    is_importlib = frame.f_globals.get("__name__") == "importlib"
    return is_importlib or frame.f_code.co_filename.startswith(_RELAYING_FILES)
