"""What `enable` writes into an environment, `disable` takes out again, and a fresh interpreter makes of it."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import sysconfig
from typing import Any

from patchkit import _RECORD, PatchError, cache, settings
from patchkit.errors import InputError
from patchkit.witness import read

_BEGIN, _END = b"# patchkit: begin (patchkit disable removes this)\n", b"# patchkit: end\n"
# It must stay silent once patchkit is uninstalled.
_START = b"""\
try:
    from patchkit import _start as _patchkit_start
except ImportError:
    pass
else:
    _patchkit_start()
"""
# For a sitecustomize.py of our own making, which must not hide one that comes later on the path.
_CHAIN = b"""\
def _patchkit_chain():
    import os, sys
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec

    folders = [os.path.abspath(folder) for folder in sys.path]
    here = os.path.dirname(os.path.abspath(__file__))
    spec = PathFinder.find_spec("sitecustomize", [each for each in folders[folders.index(here) :] if each != here])
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))
_patchkit_chain()
"""
_BLOCK = re.compile(rb"(?s)\n?" + re.escape(_BEGIN) + rb".*?" + re.escape(_END))

_STATUS = """\
import sys
sys.path[:] = filter(None, sys.path)
hooked = "patchkit" in sys.modules
import json
status = {"installed": False, "disabled": False, "watching": [], "manifests": [], "packages": {}, "patches": []}
if hooked:
    from patchkit.activation import preview
    status = preview()
print("\\n" + json.dumps({"errors": [], "compat": [], **status}))
"""


def _fresh(code: str, **variables: str) -> str:
    """The last line that a new interpreter prints. What comes before it is some sitecustomize's."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | variables)
    if done.returncode:
        cause = (done.stderr.strip().splitlines() or ["no message"])[-1]
        raise InputError(f"a fresh {sys.executable} fails: {cause}", "check its sitecustomize.py and .pth files")
    return done.stdout.rstrip("\n").rpartition("\n")[2]


def fresh_status() -> dict[str, Any]:
    status: dict[str, Any] = json.loads(_fresh(_STATUS))
    if (
        not status["installed"]
        and not status["disabled"]
        and (settings.recorded_manifests() or settings.entry_points())
    ):
        status["errors"].append("Manifests are enabled or installed, but nothing applies them.")
    return status


def starts_by_itself() -> bool:
    return _fresh("import sys; print('\\n', 'patchkit' in sys.modules)", PATCHKIT_DISABLE="1") == " True"


def enable(references: list[str], compat: list[str], packages: set[str], sitecustomize: bool) -> None:
    hooked = [value for key, value in settings.read_record() if key == "sitecustomize"]
    file = _sitecustomize_to_use() if sitecustomize and not hooked else None
    lines = ["# Written by `patchkit enable`; `patchkit disable` removes it.", f"format = {settings.RECORD_FORMAT}"]
    lines += [f"manifest = {each.removeprefix(sys.prefix + os.sep)}" for each in references]
    lines += [f"compat = {each}" for each in compat]
    lines += [f"watch = {' '.join(sorted(packages))}"] if packages else []
    lines += [f"sitecustomize = {each.removeprefix(sys.prefix + os.sep)}" for each in filter(None, [*hooked, file])]
    before = read(_RECORD)
    _write(_RECORD, os.fsencode("\n".join(lines) + "\n"))
    try:
        if file:
            existing = _BLOCK.sub(b"", read(file) or b"")
            _write(file, existing + b"\n" * bool(existing) + _BEGIN + _START + _CHAIN * (not existing) + _END)
    except InputError:
        _write(_RECORD, before)
        raise


def _sitecustomize_to_use() -> str:
    """Only one sitecustomize loads. Ours goes into that one, if it belongs to this environment."""
    # Not the one by which `patchkit run` starts its children, which is a file of patchkit's own.
    path = [each for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each != settings.BOOT]
    loaded = _fresh(
        "import sys; print('\\n' + (getattr(sys.modules.get('sitecustomize'), '__file__', '') or '-'))",
        PYTHONPATH=os.pathsep.join(path),
    )
    folder = sysconfig.get_path("purelib")
    if loaded == "-":
        return os.path.join(folder, "sitecustomize.py")
    if os.path.realpath(loaded).startswith(os.path.realpath(sys.prefix) + os.sep) and loaded.endswith(".py"):
        return loaded
    # It is shared with other environments, and would hide ours, as Debian's does. A .pth file is the way past it.
    return os.path.join(folder, "patchkit-enabled.pth")


def disable() -> bool:
    try:
        files = [os.path.join(sys.prefix, value) for key, value in settings.read_record() if key == "sitecustomize"]
    except PatchError:
        files = []
    folder = sysconfig.get_path("purelib")
    changed = os.path.exists(_RECORD)
    for file in {*files, os.path.join(folder, "sitecustomize.py"), os.path.join(folder, "patchkit-enabled.pth")}:
        if _BEGIN in (content := read(file) or b""):
            _write(file, _BLOCK.sub(b"", content) or None)
            changed = True
    _write(_RECORD, None)
    return changed


def _write(path: str, content: bytes | None) -> None:
    """None removes the file."""
    path = os.path.realpath(path)
    if content and path.endswith(".pth"):
        content = _BEGIN + b"import sys; exec(%r)\n" % _START.decode().encode() + _END
    try:
        if content is not None:
            cache.write(path, content, os.stat(path).st_mode & 0o777 if os.path.exists(path) else 0o644)
        elif os.path.exists(path):
            os.unlink(path)
    except OSError as error:
        remedy = "run this as the environment's owner, or use patchkit run, which writes nothing there"
        raise InputError(f"cannot write: {error.strerror}", remedy, path) from None
