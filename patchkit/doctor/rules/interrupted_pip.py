"""pip renames `vllm` to `~llm` while it replaces it, and leaves that if it is interrupted."""

from __future__ import annotations

import os
from collections.abc import Iterator

from patchkit.doctor.environment import CORE, Environment
from patchkit.doctor.rules.changed_sources import LEFTOVER_FILES
from patchkit.hook.disk import listing
from patchkit.output.findings import Finding


def examine(environment: Environment) -> Iterator[Finding]:
    set_aside = [f"~{package[1:]}" for package in CORE]
    for entry in environment.path:
        for name in listing(entry):
            if name.rstrip("/") in set_aside:
                path = os.path.join(entry, name)
                message = f"{name} is what an interrupted pip leaves behind."
                yield LEFTOVER_FILES.finding("warning", message, f"rm -r {path}", file=path)
