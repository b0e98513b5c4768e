"""The current arguments for an old call.

With `to_new: {loud: not quiet}`, `scale(1, quiet=x)` becomes `scale(1, loud=not x)`.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from inspect import Parameter as Kinds
from typing import NamedTuple

from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.revisions import Argument, NewArgument, NewArguments, Revision, Template, Unsafe
from patchkit.fix.signatures import calls, mappings
from patchkit.fix.signatures.mapping_names import imports_for
from patchkit.fix.signatures.mappings import NameRead
from patchkit.fix.workspace import WorkingCopy
from patchkit.surface.parameters import named, of_kind, positional_names
from patchkit.syntax import fragments


class _Passed(NamedTuple):
    """What the new call passes for one parameter."""

    parameter: str
    source: str | None  # the old parameter whose argument's place it takes
    template: Template | None  # None if it is that argument itself


def convert(
    file: WorkingCopy, change: ParameterChange, call: ast.Call, old_arguments: list[Argument]
) -> list[Revision]:
    """Return the revisions that make an old call current, or raise Unsafe.

    What is not among `old_arguments` stays, as `self` does in `Base.method(self, ...)`.
    """
    old_call = _OldCall(change, old_arguments)
    passed = old_call.passed()
    imports = imports_for(file, change, old_call.globals_read(passed), call)
    if not old_call.is_evaluated_alike(passed):
        raise Unsafe(
            "the arguments would not be evaluated once each and in their order: "
            "give them names first"
        )
    arguments = list(old_call.placed(passed))
    _require_current(change, [_preview(argument) for argument in arguments])
    if call.args and call.args[0] not in old_arguments:
        arguments.insert(0, NewArgument(call.args[0], keyword=None, template=None))
    return [*imports, NewArguments(call, arguments)]


class _OldCall:
    """A call's arguments, bound to the old parameters."""

    def __init__(self, change: ParameterChange, arguments: list[Argument]) -> None:
        self.change = change
        self.old = named(change.old)
        self.current = named(change.current or [])
        self.bound = calls.bind_old(change, arguments) or {}
        self.values = {name: calls.value_of(argument) for name, argument in self.bound.items()}
        self.positions = {name: index for index, name in enumerate(self.bound)}

    def passed(self) -> list[_Passed]:
        """Return what the new call passes, in the old call's order and with additions last."""
        to_new = self.change.fit.to_new
        passed = [self._mapped(name) for name in to_new if self._needs_mapping(name)]
        mapped = {value.parameter for value in passed}
        for name in self.bound:
            if name not in mapped and self._is_passed_on(name):
                passed.append(_Passed(name, name, None))
        last = len(self.positions)
        return sorted(passed, key=lambda value: self.positions.get(value.source or "", last))

    def _inputs(self, parameter: str) -> list[str]:
        """Return the old parameters that a current parameter's mapping reads."""
        mapping = self.change.fit.to_new[parameter]
        return [name for name in fragments.free_names(mapping) if name in self.old]

    def _needs_mapping(self, parameter: str) -> bool:
        """Whether a parameter gets its mapping's value, and not the call's own or its default."""
        inputs = self._inputs(parameter)
        given = [name for name in inputs if name in self.bound]
        if parameter in self.bound and parameter not in inputs:
            if given:
                raise Unsafe(f"this call gives both `{parameter}` and `{given[0]}`")
            return False
        is_new_constant = not inputs and parameter not in self.old
        is_required = parameter in self.current and self.current[parameter].is_required
        return bool(given) or is_new_constant or is_required

    def _mapped(self, parameter: str) -> _Passed:
        names = self._inputs(parameter)
        values = self.change.old_defaults | self.values
        inputs = {name: values[name] for name in names if name in values}
        first_given = next((name for name in self.bound if name in names), None)
        code = self.change.code_to_new(parameter)
        return _Passed(parameter, first_given, mappings.template(code, inputs))

    def _is_passed_on(self, name: str) -> bool:
        """Whether an old argument stays as it is. Raises Unsafe if it would be lost."""
        change = self.change
        is_mapped = any(name in self._inputs(parameter) for parameter in change.fit.to_new)
        if name in change.gone and (is_mapped or name in change.dropped):
            return False
        takes_any = change.current is None or of_kind(change.current, Kinds.VAR_KEYWORD)
        if name in self.current or _is_extra(name) or takes_any:
            return True
        default = change.old_defaults.get(name)
        if default is None or ast.dump(default) != ast.dump(self.values[name]):
            raise Unsafe(
                f"the argument `{name}` has no place among the current parameters "
                f"of {change.target}"
            )
        return False

    def is_evaluated_alike(self, passed: list[_Passed]) -> bool:
        """Whether each argument with an effect still runs once, between the same neighbours.

        In `f(a, g(), b)`, `g` may change what `a` and `b` read, so `a` must stay before it and `b`
        after it. A literal may go anywhere.
        """
        effects = [name for name, value in self.values.items() if not mappings.is_inert(value)]
        evaluated: list[str] = []
        for name, is_certain in self._readings(passed):
            if mappings.is_literal(self.values[name]):
                continue
            position = self.positions[name]
            if evaluated != [effect for effect in effects if self.positions[effect] < position]:
                return False
            if name in effects:
                if not is_certain:
                    return False
                evaluated.append(name)
        return evaluated == effects

    def _readings(self, passed: list[_Passed]) -> Iterator[NameRead]:
        """Yield the old arguments in the order in which the new call evaluates them."""
        for value in passed:
            if value.template is None:
                yield NameRead(value.parameter, is_certain=True)
                continue
            for reading in mappings.readings(self.change.fit.to_new[value.parameter]):
                if reading.name in self.bound and reading.name in value.template.inputs:
                    yield reading

    def placed(self, passed: list[_Passed]) -> Iterator[NewArgument]:
        """Yield the new arguments. A positional one stays so for as long as its position holds."""
        slots = positional_names(self.change.current or [])
        by_position = True
        for index, (name, source, template) in enumerate(passed):
            origin = self.bound[source] if source else None
            is_in_place = name == slots[index] if index < len(slots) else _is_extra(name)
            was_positional = isinstance(origin, ast.expr)
            by_position &= is_in_place and (was_positional or self._needs_position(name))
            if self._needs_position(name) and not by_position:
                raise Unsafe("an argument that must be positional would lose its place")
            yield NewArgument(origin, None if by_position else name, template)

    def _needs_position(self, name: str) -> bool:
        if name in self.current:
            return self.current[name].kind == Kinds.POSITIONAL_ONLY
        return _is_extra(name)

    def globals_read(self, passed: list[_Passed]) -> Iterator[str]:
        """Yield the names of upstream's module that the mappings and the old defaults read."""
        for parameter, _, template in passed:
            if template is None:
                continue
            mapping = self.change.fit.to_new[parameter]
            yield from (name for name in fragments.free_names(mapping) if name not in self.old)
            for name, value in template.inputs.items():
                if name not in self.bound:
                    yield from fragments.free_names(value)


def _is_extra(name: str) -> bool:
    """Whether this is the name under which `calls.bind` puts an argument that went to `*args`."""
    return name.startswith("*")


def _preview(argument: NewArgument) -> Argument:
    """Return the `ast` that a new argument will have once it is written."""
    if argument.template:
        value = mappings.filled(argument.template)
    else:
        assert argument.origin
        value = calls.value_of(argument.origin)
    return ast.keyword(argument.keyword, value) if argument.keyword else value


def _require_current(change: ParameterChange, arguments: list[Argument]) -> None:
    if not calls.fits_current(change, arguments):
        raise Unsafe(f"the mappings do not make this a current call of {change.target}")
    try:
        looks_old = calls.is_old(change, arguments)
    except Unsafe:
        return  # the next round lists it
    if looks_old:
        raise Unsafe(f"rewritten, this call of {change.target} would still look old")
