"""Adapting a callee that is no override, so that no new subclass announces it."""

from __future__ import annotations

from collections.abc import Iterable
from types import FunctionType, MethodType, ModuleType
from typing import Any

from patchkit.runtime.classes import bind
from patchkit.runtime.names import as_called_by, import_module
from patchkit.runtime.probes import run_while_tracing
from patchkit.runtime.shapes import Function
from patchkit.runtime.signature.change import changes
from patchkit.runtime.signature.overrides import adapter_for
from patchkit.runtime.signature.pair import SignaturePair

# The adapters that `reach` has needed. A tracer reads a module afresh, but a dict only once.
_adapters = ModuleType(f"{__name__}.adapters")
# A patch, a function, and whether that is bound -> its adapter's name there, or "" for none.
_adapter_names: dict[tuple[SignaturePair, Function, bool], str] = {}


def reach(callee: Any, module: str, patch: str) -> Any:
    """What a call in one of a patch's `callers` calls: the callee, adapted.

    The callee's class is left alone. `module` is the one that has the patch's target.
    """
    is_bound = isinstance(callee, MethodType)
    function = callee.__func__ if is_bound else callee
    if not isinstance(function, FunctionType):
        return callee
    name = _adapter_name(function, is_bound, module, patch)
    if not name:
        return callee
    adapter = getattr(_adapters, name)
    return bind(adapter, callee.__self__) if is_bound else adapter


@run_while_tracing
def _adapter_name(function: Function, is_bound: bool, module: str, patch: str) -> str:
    """The name under which `_adapters` has the function's adapter, or "" if it needs none."""
    if patch not in changes:
        import_module(module)
    key = changes[patch], function, is_bound
    name = _adapter_names.get(key)
    if name is None:
        unadapted = getattr(function, "patchkit_adapted", {}).get(patch, function)
        adapter = unadapted and adapter_for(changes[patch], unadapted, is_bound)
        name = ""
        if adapter:
            name = f"adapter_{id(adapter)}"
            setattr(_adapters, name, adapter)
        _adapter_names[key] = name
    return name


def adapt_assigned(value: Any, patches: Iterable[str]) -> Any:
    """What upstream is to call, when `value` was assigned to an object by a method's old name."""
    is_bound = isinstance(value, MethodType)
    function = as_called_by(value.__func__ if is_bound else value, old_name=False)
    if not isinstance(function, FunctionType):
        return value
    for patch in patches:
        if patch not in getattr(function, "patchkit_adapted", ()):
            adapter = adapter_for(changes[patch], function, is_bound, has_old_name=True)
            function = adapter or function
    return MethodType(function, value.__self__) if is_bound else function
