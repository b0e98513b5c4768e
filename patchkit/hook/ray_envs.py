"""Adding this process's patches to each `runtime_env` that it gives Ray. `ray` says where these are called."""

import binascii
import importlib
import json
import os
import sys
import zlib
from typing import Any

from patchkit import PatchError, workers
from patchkit.hook import ray_driver
from patchkit.hook.ray_driver import MAX_BYTES, START, Packed
from patchkit.hook.switched_on import BUNDLE

Options = dict[str, Any]

# Where Ray puts `worker_process_setup_hook` for a worker to find. It refuses a runtime_env that has both.
_RAYS_HOOK = "__RAY_WORKER_PROCESS_SETUP_HOOK_ENV_VAR"
_OWN_HOOK = "PATCHKIT_OWN_HOOK"  # the program's set-up hook, which runs after patchkit's
_START_BOTH = f"{__name__}.start_both"
_PICKLED = "pickled:"
_JOB_CONFIG = "RAY_JOB_CONFIG_JSON_ENV_VAR"

is_unknown_ray = False  # it lacks the functions that patchkit wraps
_packed: Packed | None = None  # the last packing, while it still describes this process
# For each task and actor, where the job itself lacks the current patches. None: it has to be worked out.
_late_variables: dict[str, str] | None = {}


def expect(packed: Packed) -> None:
    """The program has asked for these variables, and will pass them to Ray."""
    global _packed, _late_variables
    if _packed and _packed.digests != packed.digests:
        _late_variables = None
    _packed = packed


def patches_changed() -> None:
    global _packed, _late_variables
    _packed = _late_variables = None
    is_connected = getattr(sys.modules.get("ray"), "is_initialized", bool)
    if is_unknown_ray and _is_wanted() and is_connected():
        raise PatchError(
            "Ray was connected before these patches were known, and this release of Ray cannot be given them now.\n"
            "  next: call patchkit.install() before ray.init()"
        )


def package_settled(package: str, digest: str) -> None:
    """A switch may have been set between `ray.init` and the package's import."""
    is_as_sent = _packed.digests.get(package, "") == digest if _packed else not digest
    # A worker's tasks inherit its driver's patches, and it has just been checked against them.
    if not is_as_sent and not workers.has_started:
        patches_changed()


def _is_wanted() -> bool:
    return os.environ.get("PATCHKIT_RAY", "1").lower() not in ("0", "false", "no")


def on_connect(arguments: Options) -> None:
    job_config = arguments.get("job_config")
    # The dashboard and Ray Client's server connect on behalf of other programs, which bring their own patches.
    is_rays_own = (arguments.get("namespace") or "").startswith("_ray_internal_")
    if job_config is not None and not is_rays_own and not getattr(job_config, "_client_job", False):
        _equip(job_config)


def on_client_connect(arguments: Options) -> None:
    if arguments.get("job_config") is None:
        arguments["job_config"] = sys.modules["ray.job_config"].JobConfig()
    _equip(arguments["job_config"])
    options = arguments.get("ray_init_kwargs") or {}
    if options.get("runtime_env") and (patched := _for_driver(options["runtime_env"])):
        arguments["ray_init_kwargs"] = {**options, "runtime_env": patched}  # the server prefers this one


def _equip(job_config: Any) -> None:
    if patched := _for_driver(job_config.runtime_env or {}):
        job_config.set_runtime_env(patched)


def _for_driver(runtime_env: Options) -> Options | None:
    """A job's runtime_env with this process's patches. None if it is to stay as it is."""
    global _packed, _late_variables
    _late_variables = {}
    variables = dict(runtime_env.get("env_vars") or {})
    is_current = _packed is not None and variables.get(BUNDLE) == _packed.variables[BUNDLE]
    if _is_wanted() and not is_current:
        _packed = ray_driver.pack(variables)
        if _packed.is_needed:
            variables |= _packed.variables
    if BUNDLE not in variables:
        return None
    patched = dict(runtime_env)
    own_hook = patched.pop("worker_process_setup_hook", None)
    return patched | {"env_vars": variables | _hook_variables(variables, own_hook)}


def _hook_variables(variables: dict[str, str], own_hook: object = None) -> dict[str, str]:
    """The variables that make a worker run patchkit's set-up hook, and then the program's.

    They survive being handed to another `ray.init`, as vLLM's engine core does. `worker_process_setup_hook` does not.
    """
    exported = variables.get(_RAYS_HOOK)
    if exported not in (None, START, _START_BOTH):
        own_hook = exported  # and the field, by now, only names it
    elif own_hook in (None, START):
        own_hook = variables.get(_OWN_HOOK)
    if own_hook is None:
        return {_RAYS_HOOK: START}
    return {_RAYS_HOOK: _START_BOTH, _OWN_HOOK: own_hook if isinstance(own_hook, str) else _pickled(own_hook)}


def _pickled(hook: object) -> str:
    if not callable(hook):
        raise TypeError(f"worker_process_setup_hook must be a function, got {type(hook)}.")
    data = zlib.compress(sys.modules["ray.cloudpickle"].dumps(hook))
    text = _PICKLED + binascii.b2a_base64(data, newline=False).decode()
    if len(text) > MAX_BYTES // 4:
        raise PatchError(
            "worker_process_setup_hook holds too much data to travel beside the patches.\n"
            '  next: put it in a module, and give its name, as in "my_package.set_up"'
        )
    return text


def start_both() -> None:
    """Ray's set-up hook, where the program has one of its own."""
    workers.start()
    hook = os.environ[_OWN_HOOK]
    if hook.startswith(_PICKLED):
        data = zlib.decompress(binascii.a2b_base64(hook.removeprefix(_PICKLED)))
        sys.modules["ray.cloudpickle"].loads(data)()
    elif error := importlib.import_module("ray._private.runtime_env.setup_hook").load_and_execute_setup_hook(hook):
        raise RuntimeError(error)


def on_submit(options: Options) -> None:
    """Give a task or an actor the patches that came after `ray.init`. Ray starts a new worker for it."""
    global _late_variables
    late = _late_variables
    if late == {}:
        return
    ray = sys.modules["ray"]
    if not ray.is_initialized():
        return  # Ray is about to connect by itself
    if late is None:
        late = _late_variables = _missing_from(ray.get_runtime_context().runtime_env.get("env_vars") or {})
    if not late:
        return
    runtime_env = dict(options.get("runtime_env") or {})
    own = runtime_env.get("env_vars") or {}
    # A copy of the job's runtime_env, such as vLLM passes to its actors, has the earlier patches.
    ours = {name: value for name, value in late.items() if name not in own or name.startswith(("PATCHKIT_", "__RAY_"))}
    options["runtime_env"] = parsed = ray.runtime_env.RuntimeEnv(**runtime_env | {"env_vars": own | ours})
    if "serialized_runtime_env_info" in options:
        serialize = sys.modules["ray._private.utils"].get_runtime_env_info
        options["serialized_runtime_env_info"] = serialize(parsed, is_job_runtime_env=False, serialize=True)


def _missing_from(job_variables: dict[str, str]) -> dict[str, str]:
    global _packed
    if not _is_wanted():
        return {}
    _packed = ray_driver.pack({})
    was_sent = BUNDLE in job_variables
    if job_variables.get(BUNDLE) == _packed.variables[BUNDLE] or not (_packed.is_needed or was_sent):
        return {}
    return _packed.variables | _hook_variables(job_variables)


def on_job(arguments: Options) -> None:
    runtime_env = dict(arguments.get("runtime_env") or {})
    variables = dict(runtime_env.get("env_vars") or {})
    if _is_wanted() and BUNDLE not in variables:
        packed = ray_driver.pack(variables, for_job=True)
        if packed.is_needed:
            variables |= packed.variables | _hook_variables(variables)
            arguments["runtime_env"] = runtime_env | {"env_vars": variables}


def withdraw_from_job_config() -> None:
    """In a job, Ray refuses an `init` that repeats a variable of the job's, and `init` will be given them anew."""
    if BUNDLE not in os.environ or _JOB_CONFIG not in os.environ:
        return
    config = json.loads(os.environ[_JOB_CONFIG])
    variables = (config.get("runtime_env") or {}).get("env_vars") or {}
    if _is_wanted() and variables.pop(BUNDLE, None):
        variables.pop("PATCHKIT_WATCH", None)
        variables.pop("PATCHKIT_COMPAT", None)
        if variables.get(_RAYS_HOOK) != _START_BOTH:
            variables.pop(_RAYS_HOOK, None)
        os.environ[_JOB_CONFIG] = json.dumps(config)


def on_public_init(arguments: Options) -> None:
    global _packed
    runtime_env = dict(arguments.get("runtime_env") or {})
    variables = dict(runtime_env.get("env_vars") or {})
    if not _is_wanted() or BUNDLE in variables:
        return
    _packed = ray_driver.pack(variables)
    if not _packed.is_needed:
        return
    if "worker_process_setup_hook" in runtime_env:
        raise PatchError(
            "this release of Ray cannot be given patchkit's set-up hook beside the program's.\n"
            "  next: call patchkit.workers.start() in your hook, and pass the runtime_env through ray_runtime_env()"
        )
    arguments["runtime_env"] = ray_driver.runtime_env(runtime_env)
