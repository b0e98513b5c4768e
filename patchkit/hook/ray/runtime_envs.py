"""Adding this process's patches to each `runtime_env` that it gives Ray.

Usually they go into the job's, once, when Ray connects. If they change after that, each task and
actor is given them as it is submitted. Each `on_...` function changes the arguments of one of the
calls that `intercepting` wraps.
"""

import json
import os
import sys
from typing import Any

from patchkit import PatchError, _disabled
from patchkit.hook.ray import intercepting, packing, setup_hooks, worker
from patchkit.hook.switched_on import BUNDLE

RuntimeEnv = dict[str, Any]
CallArguments = dict[str, Any]  # by the parameter's name

_JOB_CONFIG = "RAY_JOB_CONFIG_JSON_ENV_VAR"

is_unknown_ray = False  # whether it lacks the functions to wrap, and is served through `ray.init`
_packed: packing.PackedPatches | None = None  # the last packing, while it describes this process
_late_variables: dict[str, str] = {}  # what the job lacks, and each task and actor has to be given
_job_may_be_outdated = False  # if so, `_late_variables` has to be worked out again


def _is_wanted() -> bool:
    return os.environ.get("PATCHKIT_RAY", "1").lower() not in ("0", "false", "no")


def _variables_of(runtime_env: RuntimeEnv) -> dict[str, str]:
    return dict(runtime_env.get("env_vars") or {})


def with_patches(runtime_env: RuntimeEnv) -> RuntimeEnv:
    """Return a `runtime_env` with the patches added, which the program will pass to Ray itself."""
    global _packed, _job_may_be_outdated
    given = _variables_of(runtime_env)
    if _disabled():
        return runtime_env | {"env_vars": given | {"PATCHKIT_DISABLE": "1"}}
    packed = packing.pack_for_workers(given)
    if _packed and _packed.digests != packed.digests:
        _job_may_be_outdated = True
    _packed = packed
    intercepting.adapt_imported()  # so that patches which come later still reach the workers
    variables = given | packed.variables
    return {setup_hooks.FIELD: setup_hooks.START, **runtime_env, "env_vars": variables}


# When Ray connects


def on_connect(arguments: CallArguments) -> None:
    job_config = arguments.get("job_config")
    # The dashboard and Ray Client's server connect for other programs, which bring their patches.
    is_rays_own = (arguments.get("namespace") or "").startswith("_ray_internal_")
    is_for_client = getattr(job_config, "_client_job", False)
    if job_config is not None and not is_rays_own and not is_for_client:
        _patch_job_config(job_config)


def on_client_connect(arguments: CallArguments) -> None:
    if arguments.get("job_config") is None:
        arguments["job_config"] = sys.modules["ray.job_config"].JobConfig()
    _patch_job_config(arguments["job_config"])
    # The server prefers the `runtime_env` among these options, if there is one.
    options = arguments.get("ray_init_kwargs") or {}
    if options.get("runtime_env") and (patched := _patched_for_job(options["runtime_env"])):
        arguments["ray_init_kwargs"] = {**options, "runtime_env": patched}


def _patch_job_config(job_config: Any) -> None:
    if patched := _patched_for_job(job_config.runtime_env or {}):
        job_config.set_runtime_env(patched)


def _patched_for_job(runtime_env: RuntimeEnv) -> RuntimeEnv | None:
    """Return the `runtime_env` of this process's job with the patches; None if it is to stay."""
    global _packed, _late_variables, _job_may_be_outdated
    _late_variables = {}
    _job_may_be_outdated = False
    variables = _variables_of(runtime_env)
    is_current = _packed is not None and variables.get(BUNDLE) == _packed.variables[BUNDLE]
    if _is_wanted() and not is_current:
        _packed = packing.pack_for_workers(variables)
        if _packed.is_needed:
            variables |= _packed.variables
    if BUNDLE not in variables:
        return None
    patched = dict(runtime_env)
    programs_hook = patched.pop(setup_hooks.FIELD, None)
    patched["env_vars"] = variables | setup_hooks.hook_variables(variables, programs_hook)
    return patched


def on_public_init(arguments: CallArguments) -> None:
    """Serve an unknown release of Ray, by no other means than the documented ones."""
    global _packed
    runtime_env = dict(arguments.get("runtime_env") or {})
    variables = _variables_of(runtime_env)
    if not _is_wanted() or BUNDLE in variables:
        return
    _packed = packing.pack_for_workers(variables)
    if not _packed.is_needed:
        return
    if setup_hooks.FIELD in runtime_env:
        raise PatchError(
            "this release of Ray cannot be given patchkit's set-up hook beside the program's.\n"
            "  next: call patchkit.workers.start() in your hook, "
            "and pass the runtime_env through ray_runtime_env()"
        )
    arguments["runtime_env"] = with_patches(runtime_env)


# When the patches change after that


def patches_changed() -> None:
    """Note that the job's patches are no longer this process's."""
    global _packed, _job_may_be_outdated
    _packed = None
    _job_may_be_outdated = True
    is_connected = getattr(sys.modules.get("ray"), "is_initialized", lambda: False)
    if is_unknown_ray and _is_wanted() and is_connected():
        raise PatchError(
            "Ray was connected before these patches were known, "
            "and this release of Ray cannot be given them now.\n"
            "  next: call patchkit.install() before ray.init()"
        )


def package_settled(package: str, digest: str) -> None:
    """Compare a settled plan with what Ray was sent. A switch may have been set in between."""
    sent_digest = _packed.digests.get(package, "") if _packed else ""
    # A worker's tasks inherit its driver's patches, and it has just been checked against them.
    if digest != sent_digest and not worker.is_set_up:
        patches_changed()


def on_submit(options: CallArguments) -> None:
    """Give a task or an actor the patches that the job lacks. Ray starts a new worker for it."""
    global _late_variables, _job_may_be_outdated
    if not _job_may_be_outdated and not _late_variables:
        return
    ray = sys.modules["ray"]
    if not ray.is_initialized():
        return  # Ray is about to connect by itself
    if _job_may_be_outdated:
        _late_variables = _missing_from_job(_variables_of(ray.get_runtime_context().runtime_env))
        _job_may_be_outdated = False
    if not _late_variables:
        return
    runtime_env = dict(options.get("runtime_env") or {})
    variables = _variables_of(runtime_env)
    for name, value in _late_variables.items():
        # The task's own switches stay. But a copy of the job's `runtime_env`, such as vLLM passes
        # to its actors, holds the earlier patches.
        if name not in variables or name.startswith(("PATCHKIT_", "__RAY_")):
            variables[name] = value
    runtime_env["env_vars"] = variables
    options["runtime_env"] = ray.runtime_env.RuntimeEnv(**runtime_env)
    if "serialized_runtime_env_info" in options:
        serialize = sys.modules["ray._private.utils"].get_runtime_env_info
        options["serialized_runtime_env_info"] = serialize(
            options["runtime_env"], is_job_runtime_env=False, serialize=True
        )


def _missing_from_job(job_variables: dict[str, str]) -> dict[str, str]:
    """Return the variables that a task needs on top of the job's."""
    global _packed
    if not _is_wanted():
        return {}
    _packed = packing.pack_for_workers({})
    sent = job_variables.get(BUNDLE)
    if sent == _packed.variables[BUNDLE] or (sent is None and not _packed.is_needed):
        return {}
    return _packed.variables | setup_hooks.hook_variables(job_variables)


# Submitted jobs


def on_submit_job(arguments: CallArguments) -> None:
    runtime_env = dict(arguments.get("runtime_env") or {})
    variables = _variables_of(runtime_env)
    if not _is_wanted() or BUNDLE in variables:
        return
    if packed := packing.pack_for_job(variables):
        variables |= packed | setup_hooks.hook_variables(variables)
        arguments["runtime_env"] = runtime_env | {"env_vars": variables}


def withdraw_from_job_config() -> None:
    """In a submitted job, take patchkit's variables out of the job's configuration.

    Ray refuses an `init` that repeats a variable of the job's, and `init` will be given them anew.
    """
    if BUNDLE not in os.environ or _JOB_CONFIG not in os.environ:
        return
    config = json.loads(os.environ[_JOB_CONFIG])
    variables = (config.get("runtime_env") or {}).get("env_vars") or {}
    if _is_wanted() and variables.pop(BUNDLE, None):
        variables.pop("PATCHKIT_WATCH", None)
        variables.pop("PATCHKIT_COMPAT", None)
        if variables.get(setup_hooks.RAYS_VARIABLE) != setup_hooks.START_BOTH:
            variables.pop(setup_hooks.RAYS_VARIABLE, None)
        os.environ[_JOB_CONFIG] = json.dumps(config)
