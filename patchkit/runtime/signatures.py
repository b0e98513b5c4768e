"""A changed signature at run time: old calls reach current implementations, and current calls reach old ones."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Mapping
from inspect import Parameter
from types import FunctionType, MethodType, ModuleType
from typing import Any

from patchkit.runtime.adapters import Conversion, Writer
from patchkit.runtime.classes import bind, lookup, on_subclasses, put
from patchkit.runtime.constructors import at_first_use, constructor_name, expose_constructor
from patchkit.runtime.names import import_module
from patchkit.runtime.shapes import POSITIONAL, Function, Shape

_changes: dict[str, Change] = {}
_reached = ModuleType(f"{__name__}.reached")  # a tracer reads a module afresh, but a dict only once


class Change:
    """One `signature` patch. `old` is a lambda with the old parameters; `current_at` is where `...` stood in them."""

    def __init__(
        self,
        patch: str,
        old: Function,
        *,
        current_at: int | None = None,
        to_new: Mapping[str, Function] | None = None,
        to_old: Mapping[str, Function] | None = None,
        old_call_if: Function | None = None,
        drop: Collection[str] = (),
    ) -> None:
        self.patch, self.current_at, self.old_call_if, self.drop = patch, current_at, old_call_if, drop
        self.to_new, self.to_old = to_new or {}, to_old or {}
        self.written = list(inspect.signature(old).parameters.values())
        self.receiver = False  # whether the first parameter is self or cls
        self.constructor = False
        self.reached: dict[tuple[object, bool], str] = {}
        _changes[patch] = self

    def function(self, function: Function) -> Function:
        self._learn(function)
        return self._accept_old_calls(function, self.new, None)

    def method(self, cls: type, name: str) -> None:
        """Adapt a method, or with `__init__` the constructor, and every override of it."""
        self.constructor = name == "__init__"
        if self.constructor:
            expose_constructor(cls)
            name = constructor_name(cls)
        function, dress = _undress(lookup(cls, name))
        self.receiver = dress is not staticmethod or name == "__new__"
        inherited = name not in vars(cls)
        if function is object.__init__:
            function = _no_arguments
        self._learn(function)
        adapted = self._accept_old_calls(function, self.new, None)
        if inherited and self.receiver:
            adapted = _when_next_in_line(cls, name, adapted)
        put(cls, name, dress(adapted))

        def visit(subclass: type) -> None:
            if self.constructor:
                expose_constructor(subclass)
            for each in subclass.__mro__[: subclass.__mro__.index(cls)]:
                is_mixin = cls not in each.__mro__
                if name in vars(each) and not (is_mixin and self.constructor):
                    self._adapt_override(each, name, cls if is_mixin else None)

        on_subclasses(cls, visit, at_first_use(visit) if self.constructor else None)

    def _learn(self, function: Function) -> None:
        self.signature = inspect.signature(function)
        self.new = Shape(self.signature.parameters.values())
        written = self.written
        if self.receiver and self.new.positional:
            first = self.new.named[self.new.positional[0]]
            has_receiver = self.current_at != 0 and written and written[0].name in ("self", "cls", first.name)
            if has_receiver:
                written = written[1:]
            if self.current_at is None:
                written = [first.replace(kind=written[0].kind if written[:1] and not written[0].kind else first.kind),
                           *written]  # fmt: skip
        self.extras = written
        self.old = self._old_shape(self.new)
        self.old_only = self.old.named.keys() - self.new.named.keys()
        self.new_only = self.new.named.keys() - self.old.named.keys()

    def _old_shape(self, current: Shape) -> Shape:
        if self.current_at is None:
            return Shape(self.extras)
        # `...` is every current parameter. One that a mapping makes need not be given any more.
        extras = [each for each in self.extras if each.name not in current.named]
        kept = [each for each in current.parameters if each.name not in self.to_new or each.default is not each.empty]
        if current.star_args:
            extras = [each.replace(kind=Parameter.KEYWORD_ONLY) if each.kind in POSITIONAL else each for each in extras]
        ordered = sorted([*kept, *extras], key=lambda each: each.kind)
        shape, optional = [], False
        for each in ordered:
            optional |= each.kind in POSITIONAL and each.default is not each.empty
            needs_keyword = optional and each.kind in POSITIONAL and each.default is each.empty
            shape.append(each.replace(kind=Parameter.KEYWORD_ONLY) if needs_keyword else each)
        return Shape(shape)

    def _is_old_call(self, writer: Writer, current: Shape, old: Shape) -> str:
        signs = [f"{name!r} in kwargs" for name in sorted(old.named.keys() - current.named.keys())]
        if self.current_at is not None:
            if len(old.positional) > len(current.positional):
                signs.append(f"{len(current.positional)} < count <= {len(old.positional)}")
            if self.to_new.keys() & current.required:
                signs.append(f"not {writer.binds('new', current)}")
            if self.old_call_if:
                signs.append(f"({writer.binds('old', old)} and {writer.predicate(old, self.old_call_if)})")
            return f"({' or '.join(signs) or False})"
        if self.old_call_if:
            signs.append(writer.predicate(old, self.old_call_if))
        signs.append(f"not {writer.binds('new', current)}")
        return f"({writer.binds('old', old)} and ({' or '.join(signs)}))"

    def _accept_old_calls(self, function: Function, own: Shape, only_under: type | None) -> Function:
        writer = Writer(function)
        current = own if self.current_at is not None and not (own.star_kwargs and own is not self.new) else self.new
        old = self._old_shape(current)
        open_ended = self.current_at is not None
        writer.conversion(Conversion(self.patch, old, own, self.to_new, self.drop, current, {}, open_ended))
        test = self._is_old_call(writer, current, old)
        if self.current_at is None and own is not self.new:
            # A call that only the override's own extra parameters explain is neither old nor to be touched.
            test = (
                f"({test} and ({writer.binds('new', self.new)} or not {writer.binds('own', own)} or {self._signs()}))"
            )
        return self._finish(writer, test, only_under)

    def _signs(self) -> str:
        return " or ".join(f"{name!r} in kwargs" for name in sorted(self.old_only)) or "False"

    def _accept_new_calls(
        self, function: Function, own: Shape, keywords: Mapping[str, str], only_under: type | None
    ) -> Function:
        writer = Writer(function)
        writer.conversion(Conversion(self.patch, self.new, own, self.to_old, self.drop, self.old, keywords))
        test = f"{writer.binds('new', self.new)} and not {self._is_old_call(writer, self.new, self.old)}"
        adapted = self._finish(writer, test, only_under)
        if not self.constructor:  # a subclass is still built, and rebuilt by reflection, with its own parameters
            vars(adapted)["__signature__"] = self.signature  # upstream inspects overrides to see what it may pass
        return adapted

    def _finish(self, writer: Writer, test: str, only_under: type | None) -> Function:
        shapes = [self.old, self.new] if self.current_at is None else []
        if only_under and self.receiver:  # a mixin also serves classes that have nothing to do with the patch
            receiver = "(args[0] if isinstance(args[0], type) else type(args[0]))"
            test, shapes = f"count > 0 and {writer.refer('base', only_under)} in {receiver}.__mro__ and {test}", []
        adapted = writer.finish(self.patch, test, shapes)
        marks = getattr(writer.implementation, "patchkit_adapted", {})
        vars(adapted)["patchkit_adapted"] = {**marks, self.patch: writer.implementation if only_under else None}
        return adapted

    def _adapt_override(self, cls: type, name: str, only_under: type | None) -> None:
        function, dress = _undress(vars(cls)[name])
        if callable(function) and self.patch not in getattr(function, "patchkit_adapted", ()):
            adapted = self.adapter_for(function, dress is not staticmethod or name == "__new__", only_under)
            if adapted:
                put(cls, name, dress(adapted))

    def adapter_for(self, function: Function, has_receiver: bool, only_under: type | None = None) -> Function | None:
        """Classify an implementation. None means that it is left as it is."""
        if not isinstance(inspect.unwrap(function), FunctionType) and not hasattr(function, "patchkit_exposed"):
            return None
        if has_receiver != self.receiver:
            return self._across_receivers(function, has_receiver)
        own = Shape(inspect.signature(function).parameters.values())
        skip = int(self.receiver)
        if len(own.named) <= skip and (own.star_args or own.star_kwargs):
            return None
        if self.constructor and self.current_at is not None and own.star_kwargs:
            return None  # it takes the old keywords already, and what it passes on is adapted in the base
        if self.receiver and own.positional and self.new.positional:
            own = own.renamed({own.positional[0]: self.new.positional[0]})
        known = self.old.named.keys() | self.new.named.keys()
        lacking = [name for name in self.new_only - own.named.keys() if not _absorbs(own, self.new.named[name])]
        if not (lacking or self.old_only & own.named.keys()):
            return self._accept_old_calls(function, own, only_under)
        # A method may call a positional parameter what it likes. A constructor of other parameters is no override.
        renames = {
            mine: theirs
            for mine, theirs in zip(own.positional, self.old.positional, strict=False)
            if mine not in known and theirs not in own.named and not self.constructor
        }
        own = own.renamed(renames)
        if not known.issuperset(own.required):
            return None
        if self.constructor and own.positional != self.old.positional[: len(own.positional)]:
            shared = min(len(own.positional), len(self.old.positional))
            if own.positional[:shared] != self.old.positional[:shared]:
                return None
        return self._accept_new_calls(function, own, {theirs: mine for mine, theirs in renames.items()}, only_under)

    def _across_receivers(self, function: Function, has_receiver: bool) -> Function | None:
        """An implementation that is static where the target is not, or the reverse."""
        signature = self.signature
        parameters = list(signature.parameters.values())
        twin = Change.__new__(Change)
        vars(twin).update(vars(self), receiver=has_receiver)
        if has_receiver:
            parameters.insert(0, Parameter("_self", Parameter.POSITIONAL_ONLY))
        else:
            del parameters[0]
            twin.written = self.extras[1:] if self.current_at is None else self.extras

        def model() -> None: ...

        vars(model)["__signature__"] = signature.replace(parameters=parameters)
        twin._learn(model)
        return twin.adapter_for(function, has_receiver)


def reach(callee: Any, module: str, patch: str) -> Any:
    """What a call listed under `callers` calls: the callee, adapted if it is old. Its class is left alone."""
    bound = isinstance(callee, MethodType)
    function = callee.__func__ if bound else callee
    if not isinstance(function, FunctionType):
        return callee
    name = _classify(function, bound, module, patch)
    if not name:
        return callee
    adapted = getattr(_reached, name)
    return bind(adapted, callee.__self__) if bound else adapted


def _classify(function: Function, bound: bool, module: str, patch: str) -> str:
    """The name under which `_reached` has the callee's adapter, or "" if it needs none."""
    if patch not in _changes:
        import_module(module)
    change = _changes[patch]
    if (function, bound) not in change.reached:
        unadapted = getattr(function, "patchkit_adapted", {}).get(patch, function)
        adapted = unadapted and change.adapter_for(unadapted, bound)
        name = f"adapter_{id(adapted)}" if adapted else ""
        if name:
            setattr(_reached, name, adapted)
        change.reached[function, bound] = name
    return change.reached[function, bound]


# The mark of torch.compiler.assume_constant_result, without importing torch: run this while tracing, do not trace it.
vars(_classify)["_dynamo_marked_constant"] = True


def _absorbs(shape: Shape, parameter: Parameter) -> bool:
    by_position = shape.star_args or parameter.kind not in POSITIONAL
    return by_position and (shape.star_kwargs or parameter.kind in POSITIONAL)


def _undress(member: Any) -> tuple[Any, Any]:
    if isinstance(member, (classmethod, staticmethod)):
        return member.__func__, classmethod if isinstance(member, classmethod) else staticmethod
    return member, lambda function: function


def _no_arguments(self: object) -> None:
    """`object.__init__`, with a signature."""


def _when_next_in_line(cls: type, name: str, adapted: Function) -> Function:
    """The class only inherits the method. Where a subclass puts another class next in line, that one gets the call."""
    usual = next(each for each in cls.__mro__ if name in vars(each))
    if inspect.iscoroutinefunction(adapted) or inspect.isasyncgenfunction(adapted):
        return adapted

    def inherited(receiver: Any, /, *args: object, **kwargs: object) -> object:
        order = (receiver if isinstance(receiver, type) and cls in receiver.__mro__ else type(receiver)).__mro__
        if next(each for each in order[order.index(cls) + 1 :] if name in vars(each)) is usual:
            return adapted(receiver, *args, **kwargs)
        return getattr(super(cls, receiver), name)(*args, **kwargs)

    vars(inherited).update(vars(adapted))
    inherited.__name__, inherited.__qualname__, inherited.__doc__ = name, f"{cls.__qualname__}.{name}", adapted.__doc__
    return inherited
