"""What `enable` writes into an environment, `disable` takes out again, and a fresh interpreter makes of it."""

from __future__ import annotations

import contextlib
import json
import os
import re
import site
import stat
import subprocess
import sys
import sysconfig
from typing import Any

from patchkit import _RECORD, PatchError
from patchkit.errors import InputError
from patchkit.hook import files, switched_on
from patchkit.hook.file_facts import read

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
    from patchkit.hook.activation import preview
    status = preview()
print("\\n" + json.dumps({"errors": [], "compat": [], "cache_tag": "", **status}))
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
    is_off = not status["installed"] and not status["disabled"]
    if is_off and (switched_on.enabled_environments() or switched_on.entry_points()):
        status["errors"].append("Manifests are enabled or installed, but nothing applies them.")
    return status


def starts_by_itself() -> bool:
    return _fresh("import sys; print('\\n', 'patchkit' in sys.modules)", PATCHKIT_DISABLE="1") == " True"


def refuse_if_temporary() -> None:
    """`uv run --with` makes an environment for one command, and marks it with the one that it extends."""
    configuration = os.fsdecode(read(os.path.join(sys.prefix, "pyvenv.cfg")) or b"")
    if extended := re.search(r"(?m)^extends-environment *= *(.+)", configuration):
        cause = "this environment lasts for one `uv run`, so nothing enabled in it would stay"
        raise InputError(cause, f"install patchkit in {extended[1]}, and run this without --with", sys.prefix)


def enable(references: list[str], compat: list[str], packages: set[str], sitecustomize: bool) -> None:
    hooked = switched_on.recorded(sys.prefix, "sitecustomize")
    start_file = None
    if sitecustomize and not any(_BEGIN in (read(os.path.join(sys.prefix, file)) or b"") for file in hooked):
        start_file = _sitecustomize_to_use()
        hooked = [start_file]
    lines = ["# Written by `patchkit enable`; `patchkit disable` removes it.", f"format = {switched_on.RECORD_FORMAT}"]
    lines += [f"manifest = {reference.removeprefix(sys.prefix + os.sep)}" for reference in references]
    lines += [f"compat = {release}" for release in compat]
    lines += [f"watch = {' '.join(sorted(packages))}"] if packages else []
    lines += [f"sitecustomize = {file.removeprefix(sys.prefix + os.sep)}" for file in hooked]
    contents = {_RECORD: os.fsencode("\n".join(lines) + "\n")}
    if start_file:
        contents[start_file] = _with_start_block(start_file)
    ours = [path for path in contents if path == _RECORD or not os.path.lexists(path)]
    try:
        files.write_all(contents, 0o644)
        for path in ours:
            _let_everyone_read(path)
    except OSError as error:
        raise _cannot_write(error) from None


def _with_start_block(file: str) -> bytes:
    if file.endswith(".pth"):
        return _BEGIN + b"import sys; exec(%r)\n" % _START.decode().encode() + _END
    content = read(file)
    if content is None or _is_ours(file, content):
        return _BEGIN + _START + _CHAIN + _END
    return _BLOCK.sub(b"", content) + b"\n" + _BEGIN + _START + _END


def _is_ours(file: str, content: bytes) -> bool:
    """Whether `enable` made this file. In a file of the user's, even an empty one, a newline precedes the block."""
    return content.startswith(_BEGIN) and not _BLOCK.sub(b"", content) and not os.path.islink(file)


def _let_everyone_read(path: str) -> None:
    """Whoever can enter the environment has to be patched, whatever the umask of the one who enabled it."""
    mode = stat.S_IMODE(os.stat(path).st_mode)
    with contextlib.suppress(PermissionError):  # a colleague's file; whoever cannot read it gets an error
        os.chmod(path, mode | 0o444)


def limits_of_reach(manifests: list[str]) -> list[str]:
    """Warnings about other users of this environment, if it is open to them."""
    purelib = sysconfig.get_path("purelib")
    if _closed_to_others(purelib):
        return []
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if site.USER_SITE and package.startswith(site.USER_SITE + os.sep):
        return [
            f"patchkit is installed for you alone, in {site.USER_SITE}, so other users and `python -s` run unpatched.\n"
            "  next: install it without --user"
        ]
    start_files = [os.path.join(purelib, "patchkit.pth"), os.path.join(package, "__init__.py")]
    warnings = []
    for paths, effect in ((start_files, "they run unpatched"), (manifests, "their imports of its packages may fail")):
        for closed in dict.fromkeys(filter(None, map(_closed_to_others, paths))):
            warnings.append(f"other users cannot read {closed}, so {effect}.\n  next: chmod o+rX it, or move it")
    return warnings


def _closed_to_others(path: str) -> str | None:
    """The file, or a folder above it, that keeps other users out."""
    if not os.path.exists(path):
        return None
    path = os.path.realpath(path)
    needed = stat.S_IROTH
    while path != "/":
        if not os.stat(path).st_mode & needed:
            return path
        path, needed = os.path.dirname(path), stat.S_IXOTH
    return None


def _sitecustomize_to_use() -> str:
    """Only one sitecustomize loads. Ours goes into that one, if it belongs to this environment."""
    # Not the one by which `patchkit run` starts its children, which is a file of patchkit's own.
    path = [each for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each != switched_on.BOOT]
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
        hooked = [os.path.join(sys.prefix, file) for file in switched_on.recorded(sys.prefix, "sitecustomize")]
    except PatchError:
        hooked = []
    folder = sysconfig.get_path("purelib")
    candidates = {*hooked, os.path.join(folder, "sitecustomize.py"), os.path.join(folder, "patchkit-enabled.pth")}
    changed = False
    try:
        for file in candidates:
            content = read(file) or b""
            if _BEGIN in content:
                changed = True
                if _is_ours(file, content):
                    os.unlink(file)
                else:
                    files.write(file, _BLOCK.sub(b"", content))
        if os.path.lexists(_RECORD):
            changed = True
            os.unlink(_RECORD)
    except OSError as error:
        raise _cannot_write(error) from None
    return changed


def _cannot_write(error: OSError) -> InputError:
    remedy = "run this as the environment's owner, or use patchkit run, which writes nothing there"
    return InputError(f"cannot write: {error.strerror}", remedy, error.filename)
