"""The optional report of which old names a run used, and from which lines."""

import os
import sys

FILE = os.environ.get("PATCHKIT_REPORT")
_OURS = (os.path.dirname(os.path.dirname(__file__)) + os.sep, "<frozen ", "<patchkit")
_seen: set[str] = set()


def record(name: str) -> None:
    """One short append for each line, so that the processes of a run can share the file."""
    frame = sys._getframe(1)
    while frame.f_back and (
        frame.f_code.co_filename.startswith(_OURS) or frame.f_globals.get("__name__") == "importlib"
    ):
        frame = frame.f_back
    line = f"{name}\t{frame.f_code.co_filename}:{frame.f_lineno}\n"
    if FILE and line not in _seen:
        _seen.add(line)
        try:
            with open(FILE, "a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(line)
        except OSError as error:
            from patchkit.hook.cache import warn

            warn(f"cannot write the report to {FILE}: {error.strerror}")
