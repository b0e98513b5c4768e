"""Binding a class or a value that a `with` supplies, in a module that the supplier may itself import."""

from __future__ import annotations

import contextlib
import sys
from _thread import get_ident
from collections.abc import Callable, Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any

from patchkit.runtime.forwarding import is_running, load, not_loaded
from patchkit.runtime.names import resolve

if TYPE_CHECKING:
    from patchkit.runtime.succession import Succession

_waiting: dict[str, list[Swap]] = {}  # by the running module that each waits for


class _TooEarly(BaseException):
    """The supplier asked for a name that is not bound yet. No `except ImportError` may take that for its absence."""


class Swap:
    """`replace` or `wrap` of one class or value."""

    def __init__(self, original: Any, hook: str | Callable[[Any], Any], patch: str, wraps: bool) -> None:
        self._original, self._hook, self._patch, self._wraps = original, hook, patch, wraps
        self.module = ""  # the patched one
        self.missing = ""  # the name that it waits for

    def now_or_later(self, caller: FrameType, is_decorated: bool) -> Any:
        """What to bind. That is the original if the supplier must wait, and then the successor takes over later."""
        if not isinstance(self._original, type):
            # Unlike a class, a value cannot be traced to the places that would take it meanwhile.
            return self._successor(load(self._hook, self._patch) if isinstance(self._hook, str) else self._hook)
        self.module = caller.f_globals["__name__"]
        loaded = set(sys.modules)
        hook = self._load_or_wait(caller)
        if hook is None:
            return self._original
        # Upstream's modules that the supplier imported have taken the original.
        package = self.module.partition(".")[0] + "."
        if is_decorated or any(name.startswith(package) for name in set(sys.modules) - loaded):
            return self._succession().hand_over(self._successor(hook))
        return self._successor(hook)

    def catch_up(self, caller: FrameType | None) -> None:
        hook = self._load_or_wait(caller)
        if hook is None:
            return
        reference, succession = str(self._hook), self._succession()
        if succession.out_of_reach:
            name = self._original.__qualname__
            cause = f"an object was made from upstream's {name} before its successor could be defined"
            raise not_loaded(reference, self._patch, cause, cyclic=True)
        try:
            succession.hand_over(self._successor(hook))
        except TypeError as error:  # a subclass cannot take the successor as its base
            raise not_loaded(reference, self._patch, error, cyclic=True) from error

    def _successor(self, hook: Any) -> Any:
        return hook(self._original) if self._wraps else hook

    def _succession(self) -> Succession:
        from patchkit.runtime.succession import Succession

        provider = self._hook.partition(":")[0] if isinstance(self._hook, str) else ""
        return Succession(self._original, self._patch, provider, spared=self)

    def _load_or_wait(self, caller: FrameType | None) -> Any:
        """What `with` names, or None if that needs more of a module that is still running."""
        if not isinstance(self._hook, str):
            return self._hook
        try:
            with _refusing_unbound_names(caller) if caller else contextlib.nullcontext():
                return resolve(self._hook)
        except _TooEarly as refusal:
            module, self.missing = refusal.args
        except (ImportError, AttributeError) as error:
            module, self.missing = _unfinished_module(error), ""
            if not is_running(module):
                raise not_loaded(self._hook, self._patch, error) from error
        if module not in _waiting:
            _when_finished(module, lambda: _finish(module))
        _waiting.setdefault(module, []).append(self)
        return None


def catch_up() -> None:
    """Make the swaps for which the calling module has defined enough by now. It is about to call its own code."""
    caller = sys._getframe(1)
    waiting = _waiting.get(caller.f_globals["__name__"], [])
    for swap in [swap for swap in waiting if swap.missing in caller.f_globals]:
        waiting.remove(swap)
        swap.catch_up(caller)


def _finish(module: str) -> None:
    parent, _, child = module.rpartition(".")
    if parent in sys.modules and module in sys.modules:
        setattr(sys.modules[parent], child, sys.modules[module])  # as the import system is about to
    for swap in _waiting.pop(module):
        try:
            swap.catch_up(None)
        except BaseException:
            # A second import must fail too, and not find the modules in place and unpatched.
            _forget(module)
            _forget(swap.module)
            raise


def _forget(module: str) -> None:
    parent, _, child = module.rpartition(".")
    if sys.modules.pop(module, None) and parent in sys.modules:
        vars(sys.modules[parent]).pop(child, None)


@contextlib.contextmanager
def _refusing_unbound_names(caller: FrameType) -> Iterator[None]:
    namespace, thread = caller.f_globals, get_ident()
    module, own = namespace["__name__"], namespace.get("__getattr__")
    # A star import asks for `__all__`, and would go without whatever is still to come.
    to_come = {*caller.f_code.co_names, "__all__"} if is_running(module) else set()

    def __getattr__(name: str) -> Any:
        if name in to_come and get_ident() == thread:
            raise _TooEarly(module, name)
        if own:
            return own(name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    namespace["__getattr__"] = __getattr__
    try:
        yield
    finally:
        del namespace["__getattr__"]
        if own:
            namespace["__getattr__"] = own


def _unfinished_module(error: ImportError | AttributeError) -> str:
    """The module that lacked a name. A package lacks a submodule until that has finished."""
    if isinstance(error, ImportError):
        return error.name or ""
    holder = getattr(error.obj, "__name__", "")
    return f"{holder}.{error.name}" if is_running(f"{holder}.{error.name}") else holder


def _when_finished(module: str, callback: Callable[[], None]) -> None:
    """Call back once a running module has ended, and before its importer goes on.

    The import system has no hook for that moment, but it clears `_initializing` on the module's spec then.
    """
    spec: Any = sys.modules[module].__spec__
    plain: Any = type(spec)

    def __setattr__(self: Any, name: str, value: object) -> None:
        if name != "_initializing" or value:
            plain.__setattr__(self, name, value)
            return
        object.__setattr__(self, "__class__", plain)
        self._initializing = False
        callback()

    object.__setattr__(spec, "__class__", type(plain.__name__, (plain,), {"__setattr__": __setattr__}))
