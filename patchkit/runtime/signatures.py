"""A changed signature at run time: old calls reach current implementations, and current calls reach old ones."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from inspect import Parameter
from types import FunctionType, MethodType, ModuleType
from typing import Any

from patchkit import PatchError
from patchkit.runtime.adapters import Conversion, Writer
from patchkit.runtime.class_aliases import is_inside
from patchkit.runtime.classes import bind, is_class, lookup, on_subclasses, put
from patchkit.runtime.constructors import at_first_use, constructor_name, expose_constructor
from patchkit.runtime.names import as_called_by, import_module
from patchkit.runtime.probes import run_while_tracing
from patchkit.runtime.shapes import POSITIONAL, Function, Shape, reads, signature_of
from patchkit.runtime.shells import shells

_REPLACEABLE = (FunctionType, functools._lru_cache_wrapper)  # an adapter can do all that these do
_changes: dict[str, Change] = {}
_reached = ModuleType(f"{__name__}.reached")  # a tracer reads a module afresh, but a dict only once


class Change:
    """One `signature` patch. `old` is a lambda with the old parameters; `current_at` is where `...` stood in them.

    `formerly` lists the target's earlier names, as `module:Qualified.name`. `outside_only` marks an entry of the
    catalogue, which takes upstream's own overrides to be current.
    """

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
        formerly: Sequence[str] = (),
        outside_only: bool = False,
    ) -> None:
        self.patch, self.current_at, self.old_call_if, self.drop = patch, current_at, old_call_if, drop
        self.to_new, self.to_old = to_new or {}, to_old or {}
        self.formerly, self.outside_only = formerly, outside_only
        self.written = list(inspect.signature(old).parameters.values())
        self.receiver = False  # whether the first parameter is self or cls
        self.constructor = False
        self.reached: dict[tuple[object, bool], str] = {}
        _changes[patch] = self

    def function(self, function: Any, shell: str = "") -> Any:
        """What to bind in the place of a function, or of whatever its decorators made of it."""
        if shell not in shells:
            self._require_callable(function)
            self._learn(function)
            return self._for_old_callers(function, self.new, None)
        callee, stand_in = shells[shell].callee, shells[shell].function
        self._learn(callee[0])
        callee[0] = self._for_old_callers(callee[0], self.new, None)
        vars(stand_in)["patchkit_adapted"] = vars(callee[0])["patchkit_adapted"]
        if function is stand_in and as_called_by(callee[0], old_name=True) is not callee[0]:
            self._pair(stand_in, as_called_by(callee[0], old_name=True))
        if function is stand_in or not isinstance(function, FunctionType):
            return function
        # A wrapper may read or check the arguments, so it too must get current ones.
        return self._for_old_callers(function, self.new, None)

    def _require_callable(self, function: object) -> None:
        if not callable(function):
            raise PatchError(
                f"{self.patch}: its target turned out to be a {type(function).__name__}, which has no parameters.\n"
                "  next: target the class that defines the method, or use `wrap`"
            )

    def method(self, cls: Any, name: str, shell: str = "") -> None:
        """Adapt a method, or with `__init__` the constructor, and every override of it."""
        if not is_class(cls, self.patch):
            return
        self.constructor = name == "__init__"
        if self.constructor:
            expose_constructor(cls)
            name = constructor_name(cls)
        member = lookup(cls, name)
        function = _no_arguments if member is object.__init__ else _function_in(member)
        self.receiver = not isinstance(member, staticmethod) or name == "__new__"
        adapted = self.function(function, shell)
        if adapted is not function:
            if name not in vars(cls) and self.receiver:
                adapted = _when_next_in_line(cls, name, adapted)
            put(cls, name, _dressed_like(member, adapted))
        if self.constructor and self.outside_only and self.current_at is not None:
            self._watch_lost_options(cls)
        visit = functools.partial(self._adapt_overrides, cls, name)
        on_subclasses(cls, visit, self.outside_only, at_first_use if self.constructor else None)

    def _watch_lost_options(self, cls: type) -> None:
        """The old parameters that carry meaning, which all do that are not dropped."""
        from patchkit.runtime.options import Option, watch_assignments

        options = []
        for name in sorted(self.old_only.difference(self.drop)):
            mappings = {field: mapping for field, mapping in self.to_new.items() if name in reads(mapping)}
            inputs = {read for mapping in mappings.values() for read in reads(mapping)}
            default = self.old.named[name].default
            options.append(Option(name, default, self.patch, mappings, len(inputs & self.old_only) > 1))
        watch_assignments(cls, options)

    def _adapt_overrides(self, base: type, name: str, subclass: type) -> None:
        if self.constructor:
            expose_constructor(subclass)
        old_names = {former.rpartition(".")[2] for former in self.formerly} - {name}
        for cls in subclass.__mro__[: subclass.__mro__.index(base) + 1]:
            only_under = None if base in cls.__mro__ else base
            if self.constructor and only_under:
                continue
            is_current = self.outside_only and (is_inside(cls, base.__module__) or is_inside(subclass, base.__module__))
            if name in vars(cls) and cls is not base:
                self._adapt_override(cls, name, only_under, is_current=is_current)
            for old_name in () if is_current else old_names & vars(cls).keys():
                self._adapt_override(cls, old_name, only_under, has_old_name=True)

    def _learn(self, function: Function) -> None:
        self.signature = signature_of(function)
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

    @property
    def _name_decides(self) -> bool:
        """Whether some call fits both signatures, and only the name that it was made by tells which is meant."""
        if self.current_at is not None or self.old_call_if or self.outside_only:
            return False
        return bool(self.formerly) and self.old.positional != self.new.positional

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

    def _is_old_call(self, writer: Writer, current: Shape, old: Shape, by_old_name: bool) -> str:
        if by_old_name:
            return writer.binds("old", old)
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

    def _for_old_callers(self, function: Function, own: Shape, only_under: type | None) -> Function:
        return self._with_twin(function, functools.partial(self._accept_old_calls, own=own, only_under=only_under))

    def _with_twin(self, function: Function, adapt: Callable[..., Function]) -> Function:
        """The adapter, and where it is needed a second one, for calls by the old name."""
        adapted = adapt(as_called_by(function, old_name=False), by_old_name=False)
        earlier_twin = as_called_by(function, old_name=True)
        if self._name_decides:
            self._pair(adapted, adapt(as_called_by(function, old_name=False), by_old_name=True))
        elif earlier_twin is not as_called_by(function, old_name=False):
            self._pair(adapted, adapt(earlier_twin, by_old_name=False))
        return adapted

    def _pair(self, function: Function, twin: Function) -> None:
        vars(twin).update({key: value for key, value in vars(function).items() if key not in vars(twin)})
        vars(function)["patchkit_twins"] = vars(twin)["patchkit_twins"] = (function, twin)
        if self.formerly:  # pickle finds a function, and a bound method, by these
            twin.__module__, _, twin.__qualname__ = self.formerly[0].partition(":")
            twin.__name__ = twin.__qualname__.rpartition(".")[2]

    def _accept_old_calls(self, function: Function, own: Shape, only_under: type | None, by_old_name: bool) -> Function:
        writer = Writer(function)
        current = own if self.current_at is not None and not (own.star_kwargs and own is not self.new) else self.new
        old = self._old_shape(current)
        open_ended = self.current_at is not None
        writer.conversion(Conversion(self.patch, old, own, self.to_new, self.drop, current, {}, open_ended))
        test = self._is_old_call(writer, current, old, by_old_name)
        if self.current_at is None and own is not self.new and not by_old_name:
            # A call that only the override's own extra parameters explain is neither old nor to be touched.
            test = (
                f"({test} and ({writer.binds('new', self.new)} or not {writer.binds('own', own)} or {self._signs()}))"
            )
        adapted = self._finish(writer, test, only_under)
        vars(adapted)["patchkit_is_old"] = False
        return adapted

    def _signs(self) -> str:
        return " or ".join(f"{name!r} in kwargs" for name in sorted(self.old_only)) or "False"

    def _accept_new_calls(
        self, function: Function, own: Shape, keywords: Mapping[str, str], only_under: type | None, by_old_name: bool
    ) -> Function:
        writer = Writer(function)
        writer.conversion(Conversion(self.patch, self.new, own, self.to_old, self.drop, self.old, keywords))
        test = f"{writer.binds('new', self.new)} and not {self._is_old_call(writer, self.new, self.old, by_old_name)}"
        adapted = self._finish(writer, test, only_under)
        vars(adapted)["patchkit_is_old"] = True
        if not self.constructor:  # a subclass is still built, and rebuilt by reflection, with its own parameters
            vars(adapted)["__signature__"] = self.signature  # upstream inspects overrides to see what it may pass
        return adapted

    def _for_current_callers(
        self, function: Function, own: Shape, keywords: Mapping[str, str], only_under: type | None
    ) -> Function:
        adapt = functools.partial(self._accept_new_calls, own=own, keywords=keywords, only_under=only_under)
        return self._with_twin(function, adapt)

    def _finish(self, writer: Writer, test: str, only_under: type | None) -> Function:
        shapes = [self.old, self.new] if self.current_at is None else []
        if only_under and self.receiver:  # a mixin also serves classes that have nothing to do with the patch
            receiver = "(args[0] if isinstance(args[0], type) else type(args[0]))"
            test, shapes = f"count > 0 and {writer.refer('base', only_under)} in {receiver}.__mro__ and {test}", []
        adapted = writer.finish(self.patch, test, shapes)
        marks = getattr(writer.implementation, "patchkit_adapted", {})
        if self.constructor:  # a renamed field's alias must leave these keywords to this adapter
            vars(adapted)["patchkit_keywords"] = (*getattr(adapted, "patchkit_keywords", ()), *self.old_only)
        vars(adapted)["patchkit_adapted"] = {**marks, self.patch: writer.implementation if only_under else None}
        return adapted

    def _adapt_override(
        self, cls: type, name: str, only_under: type | None, is_current: bool = False, has_old_name: bool = False
    ) -> None:
        member = vars(cls)[name]
        function = _function_in(member)
        if not callable(function) or self.patch in getattr(function, "patchkit_adapted", ()):
            return
        has_receiver = not isinstance(member, staticmethod) or name == "__new__"
        adapted = self.adapter_for(function, has_receiver, only_under, has_old_name)
        if adapted is None:
            return
        takes_old_parameters = adapted.patchkit_is_old  # type: ignore[attr-defined]
        if takes_old_parameters and is_current:
            return
        if not takes_old_parameters and not isinstance(function, _REPLACEABLE):
            return  # a descriptor of its own kind, which works as it is
        put(cls, name, _dressed_like(member, as_called_by(adapted, has_old_name and takes_old_parameters)))

    def adapter_for(
        self, function: Function, has_receiver: bool, only_under: type | None = None, has_old_name: bool = False
    ) -> Function | None:
        """Classify an implementation. None means that it is left as it is."""
        if not isinstance(inspect.unwrap(function), FunctionType) and not hasattr(function, "patchkit_exposed"):
            return None
        if has_receiver != self.receiver:
            return self._across_receivers(function, has_receiver, has_old_name)
        own = Shape(signature_of(function).parameters.values())
        skip = int(self.receiver)
        if len(own.named) <= skip and (own.star_args or own.star_kwargs):
            # What it passes on by the old name is taken for an old call, so it must be given one.
            is_old = has_old_name and self._name_decides
            return self._for_current_callers(function, self.old, {}, only_under) if is_old else None
        if self.constructor and self.current_at is not None and own.star_kwargs:
            return None  # it takes the old keywords already, and what it passes on is adapted in the base
        if self.receiver and own.positional and self.new.positional:
            own = own.renamed({own.positional[0]: self.new.positional[0]})
        known = self.old.named.keys() | self.new.named.keys()
        lacking = [name for name in self.new_only - own.named.keys() if not _absorbs(own, self.new.named[name])]
        if not (lacking or self.old_only & own.named.keys()):
            return self._for_old_callers(function, own, only_under)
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
        keywords = {theirs: mine for mine, theirs in renames.items()}
        return self._for_current_callers(function, own, keywords, only_under)

    def _across_receivers(self, function: Function, has_receiver: bool, has_old_name: bool) -> Function | None:
        """An implementation that is static where the target is not, or the reverse."""
        signature = self.signature
        parameters = list(signature.parameters.values())
        variant = Change.__new__(Change)
        vars(variant).update(vars(self), receiver=has_receiver)
        if has_receiver:
            parameters.insert(0, Parameter("_self", Parameter.POSITIONAL_ONLY))
        else:
            del parameters[0]
            variant.written = self.extras[1:] if self.current_at is None else self.extras

        def model() -> None: ...

        vars(model)["__signature__"] = signature.replace(parameters=parameters)
        variant._learn(model)
        return variant.adapter_for(function, has_receiver, None, has_old_name)


def adapt_assigned(value: Any, patches: Collection[str]) -> Any:
    """What upstream is to call, of a function or a bound method that was assigned to an object by the old name."""
    is_bound = isinstance(value, MethodType)
    function = as_called_by(value.__func__ if is_bound else value, old_name=False)
    if not isinstance(function, FunctionType):
        return value
    for patch in patches:
        if patch not in getattr(function, "patchkit_adapted", ()):
            function = _changes[patch].adapter_for(function, is_bound, has_old_name=True) or function
    return MethodType(function, value.__self__) if is_bound else function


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


@run_while_tracing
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


def _absorbs(shape: Shape, parameter: Parameter) -> bool:
    by_position = shape.star_args or parameter.kind not in POSITIONAL
    return by_position and (shape.star_kwargs or parameter.kind in POSITIONAL)


def _function_in(member: Any) -> Any:
    return member.__func__ if isinstance(member, (classmethod, staticmethod)) else member


def _dressed_like(member: Any, function: Function) -> Any:
    """A static or a class method if `member` is one, with the marks that were set on that."""
    if not isinstance(member, (classmethod, staticmethod)):
        return function
    dressed = type(member)(function)
    vars(dressed).update({key: value for key, value in vars(member).items() if not key.startswith("__")})
    return dressed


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
    if as_called_by(adapted, old_name=True) is not adapted:
        twin = _when_next_in_line(cls, name, as_called_by(adapted, old_name=True))
        vars(inherited)["patchkit_twins"] = vars(twin)["patchkit_twins"] = (inherited, twin)
    inherited.__name__, inherited.__qualname__, inherited.__doc__ = name, f"{cls.__qualname__}.{name}", adapted.__doc__
    return inherited
