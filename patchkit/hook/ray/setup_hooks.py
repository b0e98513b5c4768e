"""Having each worker run patchkit's set-up hook, and then the program's own.

Ray takes one hook. It is named here in the variable into which Ray itself would put it, and not in
the field `worker_process_setup_hook`, since only variables survive when a `runtime_env` is handed
to another `ray.init`, as vLLM's engine core does. Ray refuses a `runtime_env` that has both.
"""

import importlib
import os
import sys

from patchkit import PatchError
from patchkit.hook.ray import bundle

FIELD = "worker_process_setup_hook"
RAYS_VARIABLE = "__RAY_WORKER_PROCESS_SETUP_HOOK_ENV_VAR"
START = "patchkit.workers.start"
START_BOTH = "patchkit.hook.ray_envs.start_both"
_PROGRAMS_HOOK = "PATCHKIT_OWN_HOOK"  # its dotted name, or the function itself after `_PICKLED`
_PICKLED = "pickled:"


def hook_variables(variables: dict[str, str], field: object = None) -> dict[str, str]:
    """Return the variables that name the hooks, given those of a `runtime_env` and its FIELD."""
    hook = _programs_hook(variables, field)
    if hook is None:
        return {RAYS_VARIABLE: START}
    text = hook if isinstance(hook, str) else _pickled(hook)
    return {RAYS_VARIABLE: START_BOTH, _PROGRAMS_HOOK: text}


def _programs_hook(variables: dict[str, str], field: object) -> object:
    """Return the program's hook from wherever Ray, the program or an earlier call has put it."""
    exported = variables.get(RAYS_VARIABLE)
    if exported not in (None, START, START_BOTH):
        return exported  # and the field, by now, only names it
    if field not in (None, START):
        return field
    return variables.get(_PROGRAMS_HOOK)


def _pickled(hook: object) -> str:
    if not callable(hook):
        raise TypeError(f"{FIELD} must be a function, got {type(hook)}.")
    text = _PICKLED + bundle.to_text(sys.modules["ray.cloudpickle"].dumps(hook))
    if len(text) > bundle.MAX_BYTES // 4:
        raise PatchError(
            f"{FIELD} holds too much data to travel beside the patches.\n"
            '  next: put it in a module, and give its name, as in "my_package.set_up"'
        )
    return text


def run_programs_hook() -> None:
    """In a worker, run the hook that the program gave its driver."""
    text = os.environ[_PROGRAMS_HOOK]
    if text.startswith(_PICKLED):
        hook = sys.modules["ray.cloudpickle"].loads(bundle.from_text(text.removeprefix(_PICKLED)))
        hook()
        return
    rays_hooks = importlib.import_module("ray._private.runtime_env.setup_hook")
    if error := rays_hooks.load_and_execute_setup_hook(text):
        raise RuntimeError(error)
