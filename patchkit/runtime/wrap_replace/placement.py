"""Placing a `wrap`'s gates so that every call of its target passes the hooks, and only once.

Each of upstream's decorators is given a gate, so whatever it registers, marks or turns into a
descriptor is hooked. If it turns out only to wrap, that gate is *opened*, which leaves it without
hooks, and a new one stands outside the wrapper. The patched module reads:

    @placement.outward
    @upstreams_decorator
    @placement.start
    def target(): ...

Whether a decorator only wraps is told from reference counts. So one more variable that holds a
gate or a decorator's result, while `outward` runs, changes the answer.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from types import FunctionType, MethodType
from typing import Any

from patchkit.runtime.forwarders import function_of, with_function
from patchkit.runtime.wrap_replace import heap
from patchkit.runtime.wrap_replace.decorators import only_wraps
from patchkit.runtime.wrap_replace.gates import make_gate, open_gate


class GatePlacement:
    """The gates of one target that upstream decorates, or binds more than once.

    The first templates may be those of conditional replacements. For each, `instead` has a function
    that says what takes the place of something other than a function.
    """

    def __init__(self, *templates: FunctionType, instead: Sequence[Callable[[Any], Any]] = ()):
        self._templates = templates
        self._instead = instead
        self._wrappers_passed = 0  # the innermost decorators, which the hooks are outside of
        self._gate: Any = None  # the one that has the hooks now
        self._inner: Any = None  # what its first hook gets as the original
        self._earlier: list[Any] = []  # what had the name before, and is still hooked
        self._may_move = False
        self._is_decorated = False
        self._held_by_caller = 0  # references that the patched module has to a decorator's argument
        # For each opened gate: itself, and a function like it that still has the hooks.
        self._opened: list[tuple[FunctionType, FunctionType]] = []

    def start(self, function: Any) -> Any:
        """The innermost decorator."""
        # While a decorator runs, some Python versions keep its argument on the caller's stack.
        unshared = object()
        self._held_by_caller = sys.getrefcount(function) - sys.getrefcount(unshared)
        return self._begin(function)

    def outward(self, decorated: Any, held_by_name: bool = False) -> Any:
        """Follows each of upstream's decorators, and with `held_by_name` each `f = decorate(f)`."""
        if self._gate is None:
            return self.rebound(decorated)
        self._is_decorated = True
        known = {id(decorated): self._held_by_caller + int(held_by_name), id(self._gate): 1}
        pair = [decorated, self._gate]
        del decorated
        if self._may_move and only_wraps(pair, known):
            return self._move_outside(pair[0])
        return pair[0]

    def rebound(self, value: Any, in_class: bool = False) -> Any:
        """Follows a statement, such as an import, that may have bound the name anew."""
        function = function_of(value)
        if self._is_hooked(value):
            return value
        if not callable(function) or isinstance(value, type):
            return self._class_or_value(value)
        gate = self._begin(function)
        self._held_by_caller = 0
        if function is not value:
            return with_function(value, gate)
        if in_class:
            return gate if hasattr(type(value), "__get__") else staticmethod(gate)
        # So that pickle finds this function, and not the original.
        gate.__module__ = gate.__globals__["__name__"]
        return gate

    def rebound_member(self, cls: type, name: str) -> None:
        """Follows a statement that may have assigned to the target from outside its class."""
        member = vars(cls).get(name)
        hooked = self.rebound(member, in_class=True)
        if hooked is not member:
            setattr(cls, name, hooked)

    def outside(self, member: Any, decorator: Callable[[Any], Any] | None) -> Any:
        """Follows a `def` whose decorator must be given the function as it is written.

        The gate goes outside, and is given to `decorator` in its turn.
        """
        gate = make_gate(self._templates, function_of(member))
        if not decorator:
            return with_function(member, gate)
        # The marks that the original got from its decorator are not true of the gate.
        gate.__dict__ = {key: value for key, value in vars(gate).items() if key == "__signature__"}
        return with_function(member, decorator(gate))

    def repeated(self, index: int, decorator: Callable[[], Any]) -> Any:
        """For a conditional replacement that has upstream's decorator too, counted from within.

        Unless upstream's only wraps, it was given the gate, and so this one is not evaluated.
        """
        return decorator() if index < self._wrappers_passed else lambda function: function

    def _class_or_value(self, value: Any) -> Any:
        """What to bind for a class, or for a value such as None that stands for a missing part."""
        original = value
        for choose in self._instead:
            value = choose(value)
        hooks = self._templates[len(self._instead) :]
        if hooks and isinstance(value, type):
            value = make_gate(hooks, value)()  # a class goes through its hooks once
        elif hooks and value is not original and callable(value):
            value = make_gate(hooks, value)
        if callable(value):
            self._earlier.append(value)
        return value

    def _is_hooked(self, value: object) -> bool:
        gates = [gate for gate in (self._gate, *self._earlier) if gate is not None]
        return any(heap.leads_to(value, gate) for gate in gates)

    def _begin(self, function: Any) -> FunctionType:
        """Make the gate for a function that has just been given the target's name."""
        if self._gate is not None:
            # Whoever took the earlier function keeps its hooks, unless they could then run twice.
            if not self._is_decorated and self._may_call_one_another(self._inner, function):
                open_gate(self._gate, self._inner)
            else:
                self._earlier.append(self._gate)
        gate = make_gate(self._templates, function)
        self._gate = gate
        self._inner = function
        self._may_move = True
        self._is_decorated = False
        self._opened = []
        self._wrappers_passed = 0
        return gate

    def _may_call_one_another(self, earlier: Any, later: Any) -> bool:
        patched_module = self._templates[0].__globals__
        if getattr(later, "__globals__", patched_module) is patched_module:
            return True
        return type(earlier) is FunctionType and earlier.__name__ in earlier.__code__.co_names

    def _move_outside(self, wrapper: Any) -> Any:
        """Move the hooks from inside a wrapper to outside it. Returns what to bind."""
        if type(wrapper) is FunctionType or hasattr(type(wrapper), "cache_clear"):
            self._wrappers_passed += 1
            return self._gate_outside(wrapper)
        if self._hook_instance(wrapper):
            self._wrappers_passed += 1
            open_gate(self._gate, self._inner)
            self._may_move = False
        return wrapper

    def _gate_outside(self, wrapper: Any) -> FunctionType:
        # `__wrapped__` and its like lead past a decorator. Followed from the new gate, they must
        # reach a function with the hooks; followed from within it, one without.
        still_hooked = make_gate(self._templates, self._inner)
        vars(still_hooked).update(vars(self._gate))
        open_gate(self._gate, self._inner)
        attributes = heap.own_attributes(wrapper)
        without_hooks = {id(hooked): opened for opened, hooked in self._opened}
        _substitute(vars(self._gate), without_hooks)
        _substitute(attributes, without_hooks)
        self._opened.append((self._gate, still_hooked))

        gate = make_gate(self._templates, wrapper)
        if _keeps_state_on_itself(wrapper):
            gate.__dict__ = attributes
        else:
            vars(gate).update(attributes)
            _substitute(vars(gate), {id(opened): hooked for opened, hooked in self._opened})
        self._gate = gate
        self._inner = wrapper
        return gate

    def _hook_instance(self, wrapper: Any) -> bool:
        """Hook the calls of a wrapper that is an object, by giving it a subclass of its own.

        So it stays the object that it is. Returns whether that was possible.
        """
        cls: Any = type(wrapper)
        if type(cls.__call__) is not FunctionType:
            return False
        gate = make_gate(self._templates, MethodType(cls.__call__, wrapper))
        members = {"__call__": staticmethod(gate), "__slots__": (), "__module__": cls.__module__}
        metaclass = type(cls)
        try:
            object.__setattr__(wrapper, "__class__", metaclass(cls.__name__, (cls,), members))
        except TypeError:
            return False
        return True


def _substitute(attributes: dict[str, Any], replacement_by_id: dict[int, Any]) -> None:
    for name, value in list(attributes.items()):
        if id(value) in replacement_by_id:
            attributes[name] = replacement_by_id[id(value)]


def _keeps_state_on_itself(wrapper: Any) -> bool:
    """Whether it is a function that uses its own attributes, as in `wrapper.calls += 1`."""
    if not heap.closes_over(wrapper, wrapper):
        return False
    return not vars(wrapper).keys().isdisjoint(wrapper.__code__.co_names)
