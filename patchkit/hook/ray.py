"""Making Ray take this process's patches to its workers, with no call in the program.

RAY_RUNTIME_ENV_HOOK is the public way, but there is only one, and Ray skips it under `uv run` and for Ray Client.
So the functions through which a `runtime_env` leaves the process are wrapped, once there is a manifest. A Ray that
lacks them is served through `ray.init`. What each function is then given is the matter of `ray_envs`.
"""

import sys

from patchkit import PatchError, _is_starting, _watcher
from patchkit.hook import switched_on
from patchkit.hook.delegation import ask_others

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

_adapted: set[str] = set()  # modules


def find_spec(name: str, path: "Sequence[str] | None", target: "ModuleType | None") -> "ModuleSpec | None":
    """Find one of Ray's modules, which a manifest may patch too, and have it adapted once it has run."""
    if not _watcher.knows_packages and not _is_starting():
        from patchkit.hook import survey

        spec = survey.find_spec(name, path, target)
    elif "ray" in _watcher.packages:
        from patchkit import finder

        spec = finder.find_spec(name, path, target)
    else:
        spec = None
    if "ray" not in _adapted and not _has_manifests():
        return spec
    spec = spec or ask_others(name, path, target)
    if spec and spec.loader:
        spec.loader = _ThenAdapt(spec.loader)  # type: ignore[assignment]
    return spec


def _has_manifests() -> bool:
    try:
        return bool(switched_on.sources())
    except PatchError:
        return True  # `ray.init` will report it


class _ThenAdapt:
    """Stands in for a module's loader until the module runs."""

    def __init__(self, loader: "Any") -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> "Any":
        return getattr(vars(self).get("_loader"), name)

    def exec_module(self, module: "ModuleType") -> None:
        module.__loader__ = self._loader
        if module.__spec__:
            module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        _adapt(module)


def catch_up(*, has_new_manifests: bool) -> None:
    """Adapt a Ray that was imported, and perhaps connected, before the manifests were known."""
    if has_new_manifests or ("ray" not in _adapted and _has_manifests()):
        from patchkit import workers
        from patchkit.hook import ray_envs

        adapt_imported()
        if has_new_manifests or not workers.has_started:
            ray_envs.patches_changed()


def adapt_imported() -> None:
    for name in _ADAPTERS:
        module = sys.modules.get(name)
        if module and not getattr(module.__spec__, "_initializing", False):
            _adapt(module)


def _adapt(module: "ModuleType") -> None:
    if module.__name__ in _ADAPTERS and module.__name__ not in _adapted:
        _adapted.add(module.__name__)
        _ADAPTERS[module.__name__](module)


def _adapt_ray(ray: "ModuleType") -> None:
    from patchkit.hook import ray_envs

    worker = sys.modules.get("ray._private.worker")
    submitters = [
        getattr(sys.modules.get("ray.remote_function"), "RemoteFunction", None),
        getattr(sys.modules.get("ray.actor"), "ActorClass", None),
    ]
    can_submit = all(hasattr(submitter, "_remote") for submitter in submitters)
    if can_submit and _intercept(worker, "connect", {"job_config"}, ray_envs.on_connect):
        for submitter in submitters:
            _intercept_submissions(submitter)
        ray_envs.withdraw_from_job_config()
        _watcher.ray_modules.update(_ADAPTERS)
        adapt_imported()  # those that Ray itself has imported
    else:
        ray_envs.is_unknown_ray = _intercept(ray, "init", {"runtime_env"}, ray_envs.on_public_init)


def _adapt_client(module: "ModuleType") -> None:
    from patchkit.hook import ray_envs

    parameters = {"job_config", "ray_init_kwargs"}
    if not _intercept(getattr(module, "Worker", None), "_server_init", parameters, ray_envs.on_client_connect):
        _warn_unknown("Ray Client")


def _adapt_jobs(module: "ModuleType") -> None:
    from patchkit.hook import ray_envs

    if not _intercept(getattr(module, "JobSubmissionClient", None), "submit_job", {"runtime_env"}, ray_envs.on_job):
        _warn_unknown("Ray Jobs")


_ADAPTERS = {
    "ray": _adapt_ray,
    "ray.util.client.worker": _adapt_client,
    "ray.dashboard.modules.job.sdk": _adapt_jobs,
}


def _intercept(owner: object, name: str, parameters: set[str], prepare: "Callable[[dict[str, Any]], None]") -> bool:
    """Let `prepare` change the arguments of each call. False if there is no function with these parameters."""
    import functools
    import inspect

    function: Any = getattr(owner, name, None)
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


def _intercept_submissions(submitter: "Any") -> None:
    """Apart from `_intercept`, since binding the arguments of every task would be felt."""
    import functools

    from patchkit.hook.ray_envs import on_submit

    submit = submitter._remote

    @functools.wraps(submit)
    def with_patches(*args: object, **options: object) -> object:
        on_submit(options)
        return submit(*args, **options)

    submitter._remote = with_patches


def _warn_unknown(part: str) -> None:
    from patchkit.hook.cache import warn

    warn(
        f"patchkit does not know this release of {part}, which will leave its workers unpatched.\n"
        "  next: pass it runtime_env=patchkit.ray_runtime_env(), or upgrade patchkit"
    )
