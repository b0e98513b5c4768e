"""Writing the code that patches put into upstream's modules: its labels, names and literals."""

from __future__ import annotations

import json
import re

from patchkit.hook.digests import digest_of
from patchkit.patches.patch import Patch

RUNTIME = "_patchkit"  # the name of `patchkit.runtime` in a patched module
IMPORT_RUNTIME = f"from patchkit import runtime as {RUNTIME}"
_PLAIN_WORDS = "[A-Za-z0-9]+(-[A-Za-z0-9]+)*"


def label(patch: Patch) -> str:
    """Return the comment by which generated code names its patch."""
    return f"# patchkit: {patch.name}"


def quoted(value: object) -> str:
    """Return a literal for `str(value)`, in ASCII so that a file of any encoding can hold it."""
    text = str(value)
    return json.dumps(text) if text.isascii() else ascii(text)


def identifier(patch: Patch, role: str) -> str:
    """Return a name for the patch's own use in upstream's module.

    The "call" of `mine/log-all` is `_patchkit_call_mine__log_all`. An id with other punctuation
    gets a digest too, so that no two patches share a name.
    """
    spelled = re.sub(r"\W", "_", patch.id.replace("/", "__"), flags=re.ASCII)
    if not re.fullmatch(f"{_PLAIN_WORDS}/{_PLAIN_WORDS}", patch.id):
        spelled += "__" + digest_of(patch.id)[:8]
    return f"{RUNTIME}_{role}_{spelled}"


def block(patch: Patch, code: str, gap: str = "\n") -> str:
    """Return the code as whole lines under the patch's label, behind `gap`."""
    return f"{gap}{label(patch)}\n{code}\n"
