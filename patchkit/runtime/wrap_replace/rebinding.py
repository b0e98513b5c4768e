"""Replacing or wrapping what no `def` in the patched module made: an import, a class or a value."""

import sys

from patchkit.runtime.forwarders import forwarder_lines, function_of, in_place_of, kind_of
from patchkit.runtime.wrap_replace.suppliers import lazy, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patchkit.runtime.shapes import Function


def rebind(
    original: "Any",
    hook: "str | Function",
    patch: str,
    *,
    wraps: bool = False,
    is_decorated: bool = False,
) -> "Any":
    """What the calling module is to bind in the place of `original`.

    `hook` is what the patch supplies, or a reference to it. `is_decorated` says that the original
    is a class with decorators, which may have registered it.
    """
    import inspect

    caller = sys._getframe(1)
    if inspect.isroutine(function_of(original)):
        forwarder = _forwarder(original, hook, patch, wraps, caller.f_globals)
        if inspect.isfunction(forwarder) and caller.f_locals is caller.f_globals:
            # So that pickle finds this function, and not the original.
            forwarder.__module__ = caller.f_globals["__name__"]
        return forwarder
    if isinstance(original, type):
        from patchkit.runtime.wrap_replace.import_cycles import ClassSwap

        return ClassSwap(original, hook, patch, wraps).now_or_later(caller, is_decorated)
    # A value cannot wait for its supplier as a class can: nothing tells who took it meanwhile.
    supplied = load(hook, patch) if isinstance(hook, str) else hook
    return supplied(original) if wraps else supplied


def _forwarder(
    original: "Any", hook: "str | Function", patch: str, wraps: bool, namespace: "dict[str, Any]"
) -> "Any":
    """A function like `original` that calls the hook. It has `namespace` for its globals."""
    function = function_of(original)
    scope: dict[str, Any] = {"_original": function if wraps else None, "_with": hook}
    callee = "_with"
    if isinstance(hook, str):
        module, _, name = hook.partition(":")
        scope["_with"] = lazy(module, patch)
        callee = f"_with.{name}"
    arguments = "_original, *args, **kwargs" if wraps else "*args, **kwargs"
    # They are defaults, since a tracing compiler looks globals up in the module that `__name__` is.
    header = "forward(*args, _original=_original, _with=_with, **kwargs)"
    source = "\n".join(forwarder_lines(header, f"{callee}({arguments})", kind_of(function)))
    exec(compile(source, f"<patchkit: {patch}>", "exec", dont_inherit=True), namespace, scope)
    return in_place_of(original)(scope["forward"])


def show_on_stand_in(namespace: "dict[str, Any]", name: str) -> None:
    """If a module has put a stand-in in `sys.modules`, give that what a patch bound to `name`."""
    stand_in = sys.modules.get(namespace["__name__"])
    if name in namespace and not hasattr(type(stand_in), name):
        value = namespace[name]
        if getattr(stand_in, name, value) is not value:
            setattr(stand_in, name, value)
