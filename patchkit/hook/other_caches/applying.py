"""Applying one rule of manifests/caches.yaml to the running process."""

import functools
import marshal
import os
import sys
from types import ModuleType

from patchkit.hook import warn
from patchkit.hook.other_caches import tag_with_answers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from patchkit.hook.plans.format import CacheRule

_MARK = "_patchkit_follows_patches"  # an attribute of each wrapper
_TAG_LENGTH = len("patchkit-") + 24


def _tagged_folder(path: "Any", may_ask: bool = True) -> "Any":
    """Return the active patches' subfolder, as a str or a Path like its parent. Unset stays unset.

    A rule's code knows this function as `folder`.
    """
    name = tag_with_answers(may_ask) if path else ""
    if not name or name in os.fspath(path).split(os.sep):
        return path
    return os.path.join(path, name) if isinstance(path, str) else path / name


def wrap(module: str, rule: "CacheRule") -> None:
    """Send a function's calls through the rule's hook, or fall back if this release lacks it."""
    *above, name = rule["attribute"].split(".")
    holder: Any = sys.modules[module]
    for part in above:
        holder = _entries(holder).get(part)
    member = _entries(holder).get(name)
    original = member.__func__ if isinstance(member, staticmethod) else member
    if getattr(original, _MARK, False):
        return
    if not callable(original):
        _fall_back(module, rule)
        return
    wrapper = _wrapper(original, rule)
    if isinstance(holder, dict):
        holder[name] = wrapper
    elif isinstance(member, staticmethod):
        setattr(holder, name, staticmethod(wrapper))
    else:
        setattr(holder, name, wrapper)
    if not above:
        _rebind_importers(module.partition(".")[0], name, original, wrapper)


def _entries(holder: object) -> "dict[str, Any]":
    """Return the names in a module or class, or a dict itself. Reading them runs no code."""
    return holder if isinstance(holder, dict) else getattr(holder, "__dict__", {})


def _wrapper(original: "Callable[..., Any]", rule: "CacheRule") -> "Callable[..., Any]":
    scope: dict[str, Any] = {"tag": tag_with_answers, "folder": _tagged_folder}
    exec(marshal.loads(rule["code"]), scope)
    hook = scope["hook"]

    @functools.wraps(original)
    def wrapper(*args: object, **kwargs: object) -> object:
        return hook(original, *args, **kwargs)

    for method in ("cache_clear", "cache_info"):
        if hasattr(original, method):
            setattr(wrapper, method, getattr(original, method))
    setattr(wrapper, _MARK, True)
    return wrapper


def _rebind_importers(package: str, name: str, original: object, wrapper: object) -> None:
    """Reach the package's modules that have already run `from ... import name`."""
    for other, module in sys.modules.copy().items():
        if other.startswith(package) and isinstance(module, ModuleType):
            namespace = object.__getattribute__(module, "__dict__")  # without waking a lazy module
            if namespace.get(name) is original:
                namespace[name] = wrapper


def _fall_back(module: str, rule: "CacheRule") -> None:
    if rule["variables"]:
        set_variables(rule)
    else:
        warn(
            f"this release has no {module}:{rule['attribute']}, "
            "so the cache there may not follow the patches.\n"
            "  next: upgrade patchkit, or empty that cache whenever the patches change"
        )


def set_variables(rule: "CacheRule") -> None:
    """Point the rule's variables at subfolders of the active patches."""
    for variable, defaults in rule["variables"].items():
        base = os.environ.get(variable) or _first_default(defaults)
        parent, last = os.path.split(base)
        if last.startswith("patchkit-") and len(last) == _TAG_LENGTH:
            base = parent  # set by a parent process, or before more manifests were installed
        if base:
            # This runs in the midst of an import, which a predicate's module may need whole.
            os.environ[variable] = _tagged_folder(base, may_ask=False)


def _first_default(defaults: list[str]) -> str:
    """Return the first of these paths whose own variables are all set, expanded."""
    for default in defaults:
        path = os.path.expanduser(os.path.expandvars(default))
        if "$" not in path:
            return path
    return ""
