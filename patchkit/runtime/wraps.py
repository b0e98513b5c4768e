"""Putting a `wrap`'s gates where every call of a decorated or rebound target passes its hooks, and passes them once."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any

from patchkit.runtime import gates, references
from patchkit.runtime.decorators import only_wraps, own_attributes
from patchkit.runtime.forwarding import function_of, with_function


class Wrap:
    """The hooks of a target that upstream decorates, or binds more than once.

    Each decorator is given a gate, so whatever it registers, marks or turns into a descriptor is hooked. If it turns
    out only to wrap, that gate is opened and a new one stands outside its result.
    """

    def __init__(self, *templates: FunctionType) -> None:
        self._templates = templates
        self._gate: Any = None
        self._inner: Any = None  # what the gate's first hook gets as its original
        self._earlier: list[Any] = []  # what had the name before, and is still hooked
        self._may_move = False
        self._is_decorated = False
        self._held_by_caller = 0
        self._twins: list[tuple[FunctionType, FunctionType]] = []  # an opened gate, and a hooked function like it

    def start(self, function: Any) -> Any:
        """The innermost decorator."""
        # While a decorator runs, some Python versions keep its argument on the caller's stack.
        unshared = object()
        self._held_by_caller = sys.getrefcount(function) - sys.getrefcount(unshared)
        return self._begin(function)

    def outward(self, result: Any, held_by_name: bool = False) -> Any:
        """Follows each of upstream's decorators, and each `name = decorate(name)`."""
        if self._gate is None:
            return self.rebound(result)
        self._is_decorated = True
        known = {id(result): self._held_by_caller + held_by_name, id(self._gate): 1}
        pair = [result, self._gate]
        del result
        if self._may_move and only_wraps(pair, known):
            return self._move_outside(pair[0])
        return pair[0]

    def rebound(self, value: Any, in_class: bool = False) -> Any:
        """Follows a statement that may have bound the target's name to another function, such as an import."""
        function = function_of(value)
        if any(gate is not None and references.leads_to(value, gate) for gate in (self._gate, *self._earlier)):
            return value
        if not callable(function):
            return value  # as `None`, in place of something optional
        if isinstance(value, type):
            self._earlier.append(gates.make(self._templates, value)())  # a class goes through its hooks once
            return self._earlier[-1]
        gate = self._begin(function)
        self._held_by_caller = 0
        if function is not value:
            return with_function(value, gate)
        if in_class:
            return gate if hasattr(type(value), "__get__") else staticmethod(gate)
        gate.__module__ = gate.__globals__["__name__"]  # so that pickle finds this function, and not the original
        return gate

    def outside(self, member: Any, decorator: Callable[[Any], Any] | None) -> Any:
        """Follows a `def` whose decorator must be given the function as it is written."""
        gate = gates.make(self._templates, function_of(member))
        if decorator:
            gate.__dict__ = {name: value for name, value in vars(gate).items() if name == "__signature__"}
        return with_function(member, decorator(gate) if decorator else gate)

    def rebound_member(self, cls: type, name: str) -> None:
        """Follows a statement that may have assigned to the target from outside its class."""
        member = vars(cls).get(name)
        if (hooked := self.rebound(member, in_class=True)) is not member:
            setattr(cls, name, hooked)

    def _begin(self, function: Any) -> FunctionType:
        # Whoever took an earlier function of this name keeps its hooks, unless they could then run twice in a call.
        if self._gate is not None and not self._is_decorated and self._may_call_one_another(self._inner, function):
            gates.unhook(self._gate, self._inner)
        elif self._gate is not None:
            self._earlier.append(self._gate)
        self._gate, self._inner = gates.make(self._templates, function), function
        self._may_move, self._is_decorated, self._twins = True, False, []
        return self._gate  # type: ignore[no-any-return]

    def _may_call_one_another(self, earlier: Any, later: Any) -> bool:
        patched_module = self._templates[0].__globals__
        if getattr(later, "__globals__", patched_module) is patched_module:
            return True
        return type(earlier) is FunctionType and earlier.__name__ in earlier.__code__.co_names

    def _move_outside(self, wrapper: Any) -> Any:
        if type(wrapper) is FunctionType or hasattr(type(wrapper), "cache_clear"):
            return self._gate_outside(wrapper)
        if self._hook_instance(wrapper):
            gates.unhook(self._gate, self._inner)
            self._may_move = False
        return wrapper

    def _gate_outside(self, wrapper: Any) -> FunctionType:
        twin = gates.make(self._templates, self._inner)
        vars(twin).update(vars(self._gate))
        gates.unhook(self._gate, self._inner)
        attributes = own_attributes(wrapper)
        opened_by_twin = {id(hooked): opened for opened, hooked in self._twins}
        _substitute(vars(self._gate), opened_by_twin)
        _substitute(attributes, opened_by_twin)
        self._twins.append((self._gate, twin))

        gate = gates.make(self._templates, wrapper)
        if _keeps_state_on_itself(wrapper):
            gate.__dict__ = attributes
        else:
            # `__wrapped__` and its like lead past the decorator, but must not lead past the hook.
            vars(gate).update(attributes)
            _substitute(vars(gate), {id(opened): hooked for opened, hooked in self._twins})
        self._gate, self._inner = gate, wrapper
        return gate

    def _hook_instance(self, wrapper: Any) -> bool:
        """Hook the calls of a wrapper that is an object, and leave it the object that it is."""
        cls: Any = type(wrapper)
        if type(cls.__call__) is not FunctionType:
            return False
        gate = gates.make(self._templates, MethodType(cls.__call__, wrapper))
        members = {"__call__": staticmethod(gate), "__slots__": (), "__module__": cls.__module__}
        try:
            object.__setattr__(wrapper, "__class__", type(cls)(cls.__name__, (cls,), members))
        except TypeError:
            return False
        return True


def _substitute(attributes: dict[str, Any], by_id: dict[int, Any]) -> None:
    attributes.update({name: by_id[id(value)] for name, value in attributes.items() if id(value) in by_id})


def _keeps_state_on_itself(wrapper: Any) -> bool:
    """As one does that counts in `wrapper.calls`."""
    if type(wrapper) is not FunctionType:
        return False
    refers_to_itself = any(held is wrapper for cell in wrapper.__closure__ or () for held in references.held_by(cell))
    return refers_to_itself and not vars(wrapper).keys().isdisjoint(wrapper.__code__.co_names)
