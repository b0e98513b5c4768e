"""Replacing or wrapping what no `def` in the patched module made: an import, a class or a value."""

import sys

from patchkit.runtime.forwarders import forwarder_lines, function_of, in_place_of, kind_of
from patchkit.runtime.wrap_replace.suppliers import inline_function, is_lazy_code, lazy, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def rebind(
    original: "Any",
    hook: "Any",
    patch: str,
    *,
    wraps: bool = False,
    is_decorated: bool = False,
    only_if: "Any" = None,
    kind: str = "",
) -> "Any":
    """What the calling module is to bind in the place of `original`.

    `hook` is what the patch supplies, a reference to it, or its `lazy_code`. `is_decorated` says
    that the original is a class with decorators, which may have registered it. `only_if` is the
    patch's condition. `kind` may be "kernel" or "value", for what is no function even if it looks
    like one: a kernel is a plain function where its compiler is missing.
    """
    import inspect

    caller = sys._getframe(1)
    if not kind and inspect.isroutine(function_of(original)):
        forwarder = _forwarder(original, hook, patch, wraps, only_if, caller.f_globals)
        if inspect.isfunction(forwarder) and caller.f_locals is caller.f_globals:
            # So that pickle finds this function, and not the original.
            forwarder.__module__ = caller.f_globals["__name__"]
        return forwarder
    if kind == "kernel" or isinstance(original, type):
        from patchkit.runtime.wrap_replace.import_cycles import ClassSwap

        return ClassSwap(original, hook, patch, wraps, only_if).now_or_later(caller, is_decorated)
    # A value cannot wait for its supplier as a class can: nothing tells who took it meanwhile.
    if only_if and not only_if.decide():
        return original
    supplied = load(hook, patch) if isinstance(hook, str) else inline_function(hook)
    return supplied(original) if wraps else supplied


def _forwarder(
    original: "Any",
    hook: "Any",
    patch: str,
    wraps: bool,
    only_if: "Any",
    namespace: "dict[str, Any]",
) -> "Any":
    """A function like `original` that calls the hook. It has `namespace` for its globals."""
    function = function_of(original)
    scope: dict[str, Any] = {"_original": function if wraps or only_if else None, "_with": hook}
    callee = "_with.function" if is_lazy_code(hook) else "_with"
    if isinstance(hook, str):
        module, _, name = hook.partition(":")
        scope["_with"] = lazy(module, patch)
        callee = f"_with.{name}"
    call = f"{callee}(_original, *args, **kwargs)" if wraps else f"{callee}(*args, **kwargs)"
    if only_if:
        scope["_if"] = only_if
        call = f"({call} if _if.holds else _original(*args, **kwargs))"
    # They are defaults, since a tracing compiler looks globals up in the module that `__name__` is.
    defaults = ", ".join(f"{name}={name}" for name in scope)
    lines = forwarder_lines(f"forward(*args, {defaults}, **kwargs)", call, kind_of(function))
    code = compile("\n".join(lines), f"<patchkit: {patch}>", "exec", dont_inherit=True)
    exec(code, namespace, scope)
    return in_place_of(original)(scope["forward"])


def show_on_stand_in(namespace: "dict[str, Any]", name: str) -> None:
    """If a module has put a stand-in in `sys.modules`, give that what a patch bound to `name`."""
    stand_in = sys.modules.get(namespace["__name__"])
    if name in namespace and not hasattr(type(stand_in), name):
        value = namespace[name]
        if getattr(stand_in, name, value) is not value:
            setattr(stand_in, name, value)
