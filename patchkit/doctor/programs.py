"""What the user's own program does in vain. A log shows only the wrong result of that."""

from __future__ import annotations

import ast
import contextlib
import re
from collections.abc import Iterator

from patchkit.doctor import lost_settings
from patchkit.doctor.log_rules.missed_workers import MISSED_WORKERS, PLUGIN_REMEDY, WORKER
from patchkit.doctor.origins import LogOrigin
from patchkit.errors import InputError
from patchkit.output.findings import Finding
from patchkit.plugin.files import Plugin, PluginFile
from patchkit.plugin.guards import Condition
from patchkit.plugin.references import CALL
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.syntax.nodes import string_value

_MOST_FILES = 4
# The parts of vLLM that run in the engine's process or in its workers.
_IN_WORKERS = re.compile(
    r"vllm\.(?:v1\.)?(?:attention|core|model_executor\.(?:layers|models|model_loader)|sample|"
    r"spec_decode|worker)\."
)
# A forked worker inherits the patches. These show that workers start afresh.
_SPAWN_IN_LOG = re.compile(r"MULTIPROC_METHOD.{0,8}spawn|multiprocessing/spawn\.py|SpawnProcess")
_SPAWN_IN_PROGRAM = re.compile(r"MULTIPROC_METHOD\W{1,8}spawn")
_RAY_IN_LOG = re.compile(r"\(RayWorker\w* pid=")


def examine(origin: LogOrigin) -> Iterator[Finding]:
    """Yield warnings about the user's files in a log's frames, if they are on this machine."""
    paths = list(dict.fromkeys(frame.file for frame in origin.frames_here if frame.is_users))
    files: list[PluginFile] = []
    with contextlib.suppress(InputError):
        files = Plugin.at(paths[:_MOST_FILES], ["vllm"]).given if paths else []
    for file in files:
        if "vllm" in file.text.lower():
            yield from _ignored_settings(file, origin)
            yield from _lost_monkeypatches(file, origin)


def _ignored_settings(file: PluginFile, origin: LogOrigin) -> Iterator[Finding]:
    for key in _keys_that_are_set(file.scopes.tree):
        name = string_value(key) or ""
        if lost := lost_settings.ignored(name, origin.version("vllm")):
            message = f"The program sets {name}, which vLLM may be ignoring. {lost.cause}"
            yield lost.code.finding(
                "warning", message, lost.remedy, target=name, file=file.path, line=key.lineno
            )


def _keys_that_are_set(tree: ast.Module) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        match node:
            case ast.Dict(keys=keys):
                yield from filter(None, keys)
            case ast.Subscript(slice=key, ctx=ast.Store()):
                yield key
            case ast.Call(func=ast.Attribute(attr="setdefault" | "putenv"), args=[key, _]):
                yield key


def _lost_monkeypatches(file: PluginFile, origin: LogOrigin) -> Iterator[Finding]:
    uses_ray = _RAY_IN_LOG.search(origin.log)
    spawns = _SPAWN_IN_LOG.search(origin.log) or _SPAWN_IN_PROGRAM.search(file.text)
    if not uses_ray and not (spawns and WORKER.search(origin.log)):
        return
    for use in uses_in(file):
        target = _patched_name(use)
        # A spawned process runs the script's top level again. Ray's workers run none of it.
        if target and (uses_ray or _is_under_main_guard(use)):
            message = (
                f"The program assigns to {target} in its own process only. vLLM runs that code in "
                "workers, which start afresh and keep the original."
            )
            remedy = f"make it a `replace` patch for patchkit run, or put it in {PLUGIN_REMEDY}"
            yield MISSED_WORKERS.finding(
                "warning", message, remedy, target=target, file=file.path, line=use.line
            )


def _patched_name(use: Use) -> str | None:
    root, steps = use.reference.root, use.reference.steps
    if use.kind is not UseKind.ASSIGNMENT or not isinstance(root, str):
        return None
    name = ".".join([root, *steps])
    is_of_class = CALL not in steps and all(step.isidentifier() for step in steps)
    return name if is_of_class and _IN_WORKERS.match(name) else None


def _is_under_main_guard(use: Use) -> bool:
    conditions = (guard for guard in use.guards if isinstance(guard, Condition) and guard.holds)
    return any(ast.unparse(guard.test) == "__name__ == '__main__'" for guard in conditions)
