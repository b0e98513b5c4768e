"""Binding a class that a `with` supplies, in a module that the supplier may itself import.

A successor usually derives from the original, so its supplier imports the patched module while the
patched module imports the supplier. Whichever comes first is still running when the other needs it.
If the supplier cannot finish yet, the original is bound for now. The swap is then made when the
running module has got far enough, and `succession` hands over whatever took the original meanwhile.
"""

from __future__ import annotations

import contextlib
import sys
from _thread import get_ident
from collections.abc import Callable, Iterator
from types import FrameType
from typing import TYPE_CHECKING, Any

from patchkit import PatchError, _is_running
from patchkit.hook import predicates
from patchkit.runtime import MISSING
from patchkit.runtime.names import resolve
from patchkit.runtime.wrap_replace.suppliers import inline_function, load_error

if TYPE_CHECKING:
    from patchkit.runtime.wrap_replace.succession import Succession

_waiting: dict[str, list[ClassSwap]] = {}  # by the running module that each waits for


class _TooEarly(BaseException):
    """The supplier asked a module for a name that it has not bound yet.

    It is no Exception, so that no `except` in the supplier takes it for the name's absence.
    """

    def __init__(self, module: str, name: str) -> None:
        self.module = module
        self.name = name


class ClassSwap:
    """The `replace` or `wrap` of one class or kernel. `hook` and `only_if` are as for `rebind`."""

    def __init__(
        self,
        original: Any,
        hook: Any,
        patch: str,
        wraps: bool = False,
        only_if: Any = None,
        load: Callable[[str], Any] = resolve,
    ) -> None:
        self._original = original
        self._hook = hook
        self._patch = patch
        self._wraps = wraps
        self._only_if = only_if
        self._load = load
        self.module = ""  # the patched one
        self.awaited_name = ""  # empty if it waits for the end of a module

    def now_or_later(
        self, caller: FrameType, is_decorated: bool = False, is_bound: bool = True
    ) -> Any:
        """What the calling module is to bind. That is the original if the supplier must wait.

        `is_bound` says that the module has the original under its name already.
        """
        self.module = caller.f_globals["__name__"]
        loaded_before = set(sys.modules)
        hook = self._hook_if_due(caller)
        if hook is MISSING:
            return self._original
        # Upstream's modules that the supplier imported may have taken the original.
        upstream = self.module.partition(".")[0] + "."
        newly_loaded = set(sys.modules) - loaded_before if is_bound else ()
        if is_decorated or any(name.startswith(upstream) for name in newly_loaded):
            return self._succession().hand_over(self._successor(hook))
        return self._successor(hook)

    def retry(self, caller: FrameType | None) -> None:
        """Make a swap that has waited, or wait again. `caller` is the module that is running."""
        hook = self._hook_if_due(caller)
        if hook is MISSING:
            return
        succession = self._succession()
        if succession.out_of_reach:
            cause = (
                f"an object was made from upstream's {succession.name} "
                "before its successor could be defined"
            )
            raise self._cycle_error(cause)
        try:
            succession.hand_over(self._successor(hook))
        except TypeError as error:  # a subclass cannot take the successor as its base
            raise self._cycle_error(error) from error

    def _cycle_error(self, cause: object) -> PatchError:
        if isinstance(self._hook, str):
            return load_error(self._hook, self._patch, cause, is_cycle=True)
        reference = self._only_if.predicates[self._patch]
        return predicates.failure(
            reference, self._patch, f"came too late: {cause}", predicates.CYCLE
        )

    def _successor(self, hook: Any) -> Any:
        return hook(self._original) if self._wraps else hook

    def _succession(self) -> Succession:
        from patchkit.runtime.wrap_replace.succession import Succession

        supplier = self._hook.partition(":")[0] if isinstance(self._hook, str) else ""
        home = "" if isinstance(self._original, type) else self.module
        return Succession(self._original, self._patch, supplier, spared=self, home=home)

    def _hook_if_due(self, caller: FrameType | None) -> Any:
        """What the patch supplies. It is MISSING if the patch is not in force, or must wait."""
        if self._only_if:
            for reference in self._only_if.predicates.values():
                # `decide` meets any other error again, and explains it.
                with contextlib.suppress(Exception):
                    if self._load_or_wait(resolve, reference, caller) is MISSING:
                        return MISSING
            if not self._only_if.decide():
                return MISSING
        if not isinstance(self._hook, str):
            return inline_function(self._hook)
        try:
            return self._load_or_wait(self._load, self._hook, caller)
        except (ImportError, AttributeError) as error:
            raise load_error(self._hook, self._patch, error) from error

    def _load_or_wait(
        self, load: Callable[[str], Any], reference: str, caller: FrameType | None
    ) -> Any:
        """What a reference names, or MISSING if that needs more of a module that is running."""
        try:
            with _refusing_unbound_names(caller) if caller else contextlib.nullcontext():
                return load(reference)
        except _TooEarly as refusal:
            self._wait_for(refusal.module, refusal.name)
        except (ImportError, AttributeError) as error:
            module = _module_that_lacked(error)
            if not _is_running(module):
                raise
            self._wait_for(module, "")
        return MISSING

    def _wait_for(self, module: str, name: str) -> None:
        self.awaited_name = name
        if module not in _waiting:
            _when_finished(module, lambda: _retry_all(module))
        _waiting.setdefault(module, []).append(self)


def catch_up() -> None:
    """Make the swaps for which the calling module has defined enough by now.

    A patched module calls this before it runs code of its own that may use the class.
    """
    caller = sys._getframe(1)
    waiting = _waiting.get(caller.f_globals["__name__"], [])
    ready = [swap for swap in waiting if swap.awaited_name in caller.f_globals]
    for swap in ready:
        waiting.remove(swap)
        swap.retry(caller)


def _retry_all(module: str) -> None:
    """Make the swaps that have waited for a module, which has just finished."""
    parent, _, child = module.rpartition(".")
    if parent in sys.modules and module in sys.modules:
        setattr(sys.modules[parent], child, sys.modules[module])  # as the import system is about to
    for swap in _waiting.pop(module):
        try:
            swap.retry(None)
        except BaseException:
            # A second import must fail too, and not find the modules in place and unpatched.
            _unimport(module)
            _unimport(swap.module)
            raise


def _unimport(module: str) -> None:
    parent, _, child = module.rpartition(".")
    if sys.modules.pop(module, None) and parent in sys.modules:
        vars(sys.modules[parent]).pop(child, None)


@contextlib.contextmanager
def _refusing_unbound_names(caller: FrameType) -> Iterator[None]:
    """Raise `_TooEarly` if this thread asks the calling module for what it may yet bind."""
    namespace = caller.f_globals
    module = namespace["__name__"]
    own_getattr = namespace.get("__getattr__")
    thread = get_ident()
    # A star import asks for `__all__`, and would go without whatever is still to come.
    to_come = {*caller.f_code.co_names, "__all__"} if _is_running(module) else set()

    def __getattr__(name: str) -> Any:
        if name in to_come and get_ident() == thread:
            raise _TooEarly(module, name)
        if own_getattr:
            return own_getattr(name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    namespace["__getattr__"] = __getattr__
    try:
        yield
    finally:
        del namespace["__getattr__"]
        if own_getattr:
            namespace["__getattr__"] = own_getattr


def _module_that_lacked(error: ImportError | AttributeError) -> str:
    """The module whose end might mend the error. A package lacks a submodule until that ends."""
    if isinstance(error, ImportError):
        return error.name or ""
    holder = getattr(error.obj, "__name__", "")
    submodule = f"{holder}.{error.name}"
    return submodule if _is_running(submodule) else holder


def _when_finished(module: str, callback: Callable[[], None]) -> None:
    """Call back once a running module has ended, and before its importer goes on.

    The import system has no hook for that moment, but it clears `_initializing` on the module's
    spec then. So the spec gets a subclass that watches for that.
    """
    spec: Any = sys.modules[module].__spec__
    spec_type: Any = type(spec)

    def __setattr__(self: Any, name: str, value: object) -> None:
        if name != "_initializing" or value:
            spec_type.__setattr__(self, name, value)
            return
        object.__setattr__(self, "__class__", spec_type)
        self._initializing = False
        callback()

    watching_type = type(spec_type.__name__, (spec_type,), {"__setattr__": __setattr__})
    object.__setattr__(spec, "__class__", watching_type)
