"""Wrapping the functions through which a `runtime_env` leaves the process.

RAY_RUNTIME_ENV_HOOK is the public way, but there is only one, and Ray skips it under `uv run` and
for Ray Client. So three of Ray's modules are adapted once they have run, provided that there is a
manifest. Every program that imports Ray loads this module, so it loads the others only then.
"""

import sys

from patchkit import PatchError, _is_running, _watcher
from patchkit.hook import switched_on, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    from patchkit.hook.ray.runtime_envs import CallArguments
    from patchkit.hook.upstream import SearchPath

_adapted_modules: "set[str]" = set()


def find_spec(name: str, path: "SearchPath", target: "ModuleType | None") -> "ModuleSpec | None":
    """Find one of Ray's modules, and have it adapted once it has run."""
    spec = _patched_spec(name, path, target)
    if "ray" not in _adapted_modules and not _has_manifests():
        return spec
    from patchkit import finder
    from patchkit.hook import upstream

    spec = spec or upstream.ask_other_finders(name, path, target)
    if spec and spec.loader:
        finder.run_afterwards(spec, _adapt)
    return spec


def _patched_spec(
    name: str, path: "SearchPath", target: "ModuleType | None"
) -> "ModuleSpec | None":
    """Do what the watcher does for any other package, since a manifest may patch Ray itself."""
    if not _watcher.knows_packages and not _is_running("site"):
        from patchkit.hook import survey

        return survey.find_spec(name, path, target)
    if "ray" in _watcher.packages:
        from patchkit import finder

        return finder.find_spec(name, path, target)
    return None


def _has_manifests() -> bool:
    try:
        return bool(switched_on.sources())
    except PatchError:
        return True  # `ray.init` will report it


def catch_up(*, has_new_manifests: bool) -> None:
    """Adapt a Ray that was imported, and perhaps connected, before the manifests were known."""
    if has_new_manifests or ("ray" not in _adapted_modules and _has_manifests()):
        from patchkit.hook.ray import runtime_envs, worker

        adapt_imported()
        if has_new_manifests or not worker.is_set_up:
            runtime_envs.patches_changed()


def adapt_imported() -> None:
    """Adapt those of Ray's modules that have already run."""
    for name in _ADAPTERS:
        module = sys.modules.get(name)
        if module and not _is_running(name):
            _adapt(module)


def _adapt(module: "ModuleType") -> None:
    if module.__name__ in _ADAPTERS and module.__name__ not in _adapted_modules:
        _adapted_modules.add(module.__name__)
        _ADAPTERS[module.__name__](module)


def _adapt_ray(ray: "ModuleType") -> None:
    from patchkit.hook.ray import runtime_envs

    worker = sys.modules.get("ray._private.worker")
    submitters = [
        getattr(sys.modules.get("ray.remote_function"), "RemoteFunction", None),
        getattr(sys.modules.get("ray.actor"), "ActorClass", None),
    ]
    can_submit = all(hasattr(submitter, "_remote") for submitter in submitters)
    if can_submit and _intercept(worker, "connect", {"job_config"}, runtime_envs.on_connect):
        for submitter in submitters:
            _intercept_submissions(submitter, runtime_envs.on_submit)
        runtime_envs.withdraw_from_job_config()
        _watcher.ray_modules.update(_ADAPTERS)
        adapt_imported()  # those that Ray itself has imported
    elif _intercept(ray, "init", {"runtime_env"}, runtime_envs.on_public_init):
        runtime_envs.is_unknown_ray = True


def _adapt_client(module: "ModuleType") -> None:
    from patchkit.hook.ray.runtime_envs import on_client_connect

    client = getattr(module, "Worker", None)
    if not _intercept(client, "_server_init", {"job_config", "ray_init_kwargs"}, on_client_connect):
        _warn_of_unknown("Ray Client")


def _adapt_jobs(module: "ModuleType") -> None:
    from patchkit.hook.ray.runtime_envs import on_submit_job

    client = getattr(module, "JobSubmissionClient", None)
    if not _intercept(client, "submit_job", {"runtime_env"}, on_submit_job):
        _warn_of_unknown("Ray Jobs")


_ADAPTERS = {
    "ray": _adapt_ray,
    "ray.util.client.worker": _adapt_client,
    "ray.dashboard.modules.job.sdk": _adapt_jobs,
}


def _intercept(
    owner: object, name: str, parameters: "set[str]", prepare: "Callable[[CallArguments], None]"
) -> bool:
    """Let `prepare` change each call's arguments. False if no function has these parameters."""
    import functools
    import inspect

    function = getattr(owner, name, None)
    if not inspect.isfunction(function):
        return False
    signature = inspect.signature(function)
    if not parameters <= signature.parameters.keys():
        return False

    @functools.wraps(function)
    def with_patches(*args: object, **kwargs: object) -> object:
        call = signature.bind(*args, **kwargs)
        prepare(call.arguments)
        return function(*call.args, **call.kwargs)

    setattr(owner, name, with_patches)
    return True


def _intercept_submissions(submitter: "Any", prepare: "Callable[[CallArguments], None]") -> None:
    """Like `_intercept`, but for keywords alone. Binding every task's arguments would be felt."""
    import functools

    submit = submitter._remote

    @functools.wraps(submit)
    def with_patches(*args: object, **options: object) -> object:
        prepare(options)
        return submit(*args, **options)

    submitter._remote = with_patches


def _warn_of_unknown(part: str) -> None:
    warn(
        f"patchkit does not know this release of {part}, which will leave its workers unpatched.\n"
        "  next: pass it runtime_env=patchkit.ray_runtime_env(), or upgrade patchkit"
    )
