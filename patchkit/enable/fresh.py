"""Asking a fresh interpreter of this environment what its start-up did.

This process cannot tell: it may have been started in another way, and has since loaded patchkit.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from typing import Any

from patchkit.errors import InputError
from patchkit.hook import switched_on

# Each program prints its answer on a new line, since some sitecustomize may have printed too.
_STATUS = """\
import sys
sys.path[:] = filter(None, sys.path)
has_started = "patchkit" in sys.modules
import json
status = {}
if has_started:
    from patchkit.hook.activation.status import preview
    status = preview()
print("\\n" + json.dumps(status))
"""
_HAS_STARTED = "import sys; print('\\n' + str('patchkit' in sys.modules))"
_SITECUSTOMIZE = """\
import sys
print("\\n" + (getattr(sys.modules.get("sitecustomize"), "__file__", None) or "-"))
"""


def status() -> dict[str, Any]:
    """Return the document of `patchkit status --json`."""
    document: dict[str, Any] = {
        "errors": [],
        "compat": [],
        "cache_tag": "",
        "installed": False,
        "disabled": False,
        "watching": [],
        "manifests": [],
        "packages": {},
        "patches": [],
    }
    document.update(json.loads(_ask(_STATUS)))
    is_off = not document["installed"] and not document["disabled"]
    if is_off and (switched_on.enabled_environments() or switched_on.entry_points()):
        document["errors"].append("Manifests are enabled or installed, but nothing applies them.")
    return document


def starts_patchkit() -> bool:
    return _ask(_HAS_STARTED, PATCHKIT_DISABLE="1") == "True"


def loaded_sitecustomize() -> str | None:
    """Return the file of its sitecustomize, leaving aside the one that `patchkit run` adds."""
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    path = os.pathsep.join(entry for entry in entries if entry != switched_on.BOOT)
    file = _ask(_SITECUSTOMIZE, PYTHONPATH=path)
    return None if file == "-" else file


def _ask(program: str, **variables: str) -> str:
    """Run a program, and return the last line that it prints."""
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    if done.returncode:
        complaint = done.stderr.strip().splitlines() or ["no message"]
        raise InputError(
            f"a fresh {sys.executable} fails: {complaint[-1]}",
            "check its sitecustomize.py and .pth files",
        )
    return done.stdout.rstrip("\n").rpartition("\n")[2]
