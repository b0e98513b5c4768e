"""Writing `_convert`: the function that takes a call of one signature, and makes one of another.

For `old: (ms, verbose=False)` and `to_new: {s: ms / 1000}`, with a target `wait(s)`:

    def _convert(ms, verbose=_OMITTED):
        _s_value = _make_s(ms)
        if (verbose is not _OMITTED and not _same(verbose, _verbose_default)):
            raise TypeError("wait() has no place for the argument 'verbose'. ...")
        return _implementation(_s_value)

What the caller leaves out is left out in turn wherever that is possible, so that the
implementation's own default applies.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from inspect import Parameter
from typing import NamedTuple

from patchkit.runtime.forwarders import indented
from patchkit.runtime.shapes import Function, Shape, inputs_of
from patchkit.runtime.signature.writer import AdapterWriter

_PLAIN_TYPES = (bool, int, float, str, bytes, tuple, list, dict, set, frozenset)


class Conversion(NamedTuple):
    """How calls of `source` reach an implementation whose parameters are `target`."""

    patch: str
    source: Shape
    target: Shape
    followed: Shape  # the signature that the mappings produce. An override may omit a part of it
    mappings: Mapping[str, Function]
    drop: Collection[str]
    own_names: Mapping[str, str]  # the implementation's names, where they differ from `target`'s
    passes_unknown_keywords: bool  # those that `source` does not have


def converter_lines(writer: AdapterWriter, conversion: Conversion) -> list[str]:
    """The source of `_convert`."""
    return _ConverterWriter(writer, conversion).lines()


class _ConverterWriter:
    def __init__(self, writer: AdapterWriter, conversion: Conversion) -> None:
        self.writer = writer
        self.conversion = conversion
        self.source = conversion.source
        self.target = conversion.target
        self.has_star_kwargs = self.source.star_kwargs or conversion.passes_unknown_keywords
        self.body: list[str] = []
        # The arguments that are still to be passed: a parameter -> the variable with its value.
        self.pending: dict[str, str] = {}
        # The variables that never hold _OMITTED.
        self.certain = set(self.source.required)

    def lines(self) -> list[str]:
        mappings = self._needed_mappings()
        for name, mapping in mappings.items():
            self._apply(name, mapping)
        self._keep_unmapped({name for mapping in mappings.values() for name in inputs_of(mapping)})
        self._remove_misfits()
        arguments = ", ".join([*self._positional_arguments(), *self._keyword_arguments()])
        body = [*self.body, f"return _implementation({arguments})"]
        return [f"def _convert({self._header()}):", *indented(body)]

    def _header(self) -> str:
        def declare(name: str) -> str:
            return name if name in self.source.required else f"{name}=_OMITTED"

        parts = [declare(name) for name in self.source.positional]
        if self.source.positional_only:
            parts.insert(len(self.source.positional_only), "/")
        if self.source.star_args:
            parts.append("*_rest")
        elif self.source.keyword_only:
            parts.append("*")
        parts += [declare(name) for name in self.source.keyword_only]
        if self.has_star_kwargs:
            parts.append("**_keywords")
        return ", ".join(parts)

    def _needed_mappings(self) -> dict[str, Function]:
        """All but those whose inputs the implementation takes in the place of their result."""
        needed = {}
        for name, mapping in self.conversion.mappings.items():
            inputs = set(inputs_of(mapping))
            takes_inputs = inputs and inputs <= self.target.named.keys()
            if name in self.target.named or not takes_inputs:
                needed[name] = mapping
        return needed

    def _apply(self, name: str, mapping: Function) -> None:
        """Make the argument `name` by a mapping, unless the call has none of its inputs."""
        inputs = inputs_of(mapping)
        formula = self.writer.refer_to_formula(f"make_{name}", mapping)
        value = f"{formula}({', '.join(map(self._value_or_default, inputs))})"
        if not inputs and name in self.source.named:
            inputs = (name,)  # a constant that replaces whatever the call gives
        variable = self.pending[name] = f"_{name}_value"
        if not inputs or self.certain.intersection(inputs) or name in self.target.required:
            self.certain.add(variable)
        else:
            is_given = " or ".join(f"{given} is not _OMITTED" for given in inputs)
            value = f"{value} if {is_given} else _OMITTED"
        if name in self.source.named and name not in inputs:
            self.body += self._assign_unless_given(name, value, inputs)
        else:
            self.body.append(f"{variable} = {value}")

    def _assign_unless_given(self, name: str, value: str, inputs: tuple[str, ...]) -> list[str]:
        """The call may give `name` itself. Then the inputs must be absent, or at their defaults."""
        variable = self.pending[name]
        clashes = [self._differs(other, self.source.named[other].default) for other in inputs]
        problem = (
            f"{self.writer.implementation.__qualname__}() got both {name!r} "
            f"and {', '.join(map(repr, inputs))} (patch {self.conversion.patch})"
        )
        return [
            f"if {name} is _OMITTED:",
            f"    {variable} = {value}",
            f"elif {' or '.join(clashes)}:",
            f"    raise TypeError({problem!r})",
            "else:",
            f"    {variable} = {name}",
        ]

    def _keep_unmapped(self, consumed: set[str]) -> None:
        """Pass on the call's other arguments, but for those that only a mapping had a use for."""
        for name in self.source.named:
            if name in self.target.named or name not in consumed:
                self.pending.setdefault(name, name)

    def _remove_misfits(self) -> None:
        """Drop or refuse each argument that has no place in the implementation."""
        misfits = [name for name in self.pending if name not in self.target.named]
        for name in misfits:
            if name in self.conversion.drop:
                del self.pending[name]
            elif not self._goes_to_star_kwargs(name):
                self._refuse(name, self.pending.pop(name))

    def _goes_to_star_kwargs(self, name: str) -> bool:
        # What a patch with `...` adds to the current parameters is known to be gone from them.
        conversion = self.conversion
        is_current = name in conversion.followed.named or name in conversion.mappings
        return self.target.star_kwargs and (is_current or not conversion.passes_unknown_keywords)

    def _refuse(self, name: str, variable: str) -> None:
        """Raise if the argument was given, and leaving it out would lose something."""
        parameter = self.source.named.get(name)
        if variable != name:  # a mapping made it, for the other signature
            parameter = self.conversion.followed.named.get(name, parameter)
        default = parameter.default if parameter else Parameter.empty
        problem = (
            f"{self.writer.implementation.__qualname__}() has no place for the argument {name!r}. "
            f"Map it, or list it under drop, in the patch {self.conversion.patch}"
        )
        self.body += [
            f"if {self._differs(variable, default)}:",
            f"    raise TypeError({problem!r})",
        ]

    def _positional_arguments(self) -> list[str]:
        """As many of the pending arguments as can go by position."""
        order = self.target.positional
        followed = self.conversion.followed.positional
        if self.target.star_args and order == followed[: len(order)]:
            order = followed  # its *args hides positional parameters of the signature it follows
        arguments = []
        for name in order:
            if name not in self.pending:
                break
            value = self._certain_value(name) or self._gap_filler(name)
            if not value:
                break
            arguments.append(value)
            del self.pending[name]
        if self.source.star_args:
            arguments.append("*_rest")
        return arguments

    def _gap_filler(self, name: str) -> str | None:
        """The argument, or else its default, where a position cannot be left empty."""
        if not self.source.star_args and name not in self.target.positional_only:
            return None
        parameter = self.target.named.get(name) or self.conversion.followed.named[name]
        default = self.writer.refer(f"{name}_fallback", parameter.default)
        variable = self.pending[name]
        return f"{default} if {variable} is _OMITTED else {variable}"

    def _keyword_arguments(self) -> list[str]:
        """All that is still pending. What may have been left out goes through `_keywords`."""
        arguments = []
        optional = {}
        for name, variable in self.pending.items():
            keyword = self.conversion.own_names.get(name, name)
            if value := self._certain_value(name):
                arguments.append(f"{keyword}={value}")
            else:
                optional[keyword] = variable
        if optional and not self.has_star_kwargs:
            self.body.append("_keywords = {}")
        for keyword, variable in optional.items():
            self.body.append(f"if {variable} is not _OMITTED:")
            self.body.append(f"    _keywords[{keyword!r}] = {variable}")
        if optional or self.has_star_kwargs:
            arguments.append("**_keywords")
        return arguments

    def _certain_value(self, name: str) -> str | None:
        """The value of a pending argument that is passed in every call, or else None."""
        variable = self.pending[name]
        if variable in self.certain:
            return variable
        if variable == name and name in self.target.required:
            return self._value_or_default(name)
        return None

    def _value_or_default(self, name: str) -> str:
        """What the parameter would hold in a function with the caller's signature."""
        if name in self.source.required:
            return name
        default = self.writer.refer(f"{name}_default", self.source.named[name].default)
        return f"({default} if {name} is _OMITTED else {name})"

    def _differs(self, variable: str, default: object) -> str:
        """A test: the variable holds an argument, and not the default."""
        if default is Parameter.empty:
            return f"{variable} is not _OMITTED"
        usual = self.writer.refer(f"{variable.strip('_')}_default", default)
        same = self.writer.refer("same", equals_default)
        return f"({variable} is not _OMITTED and not {same}({variable}, {usual}))"


def equals_default(value: object, default: object) -> bool:
    """Equality that is safe for arrays and tensors, whose `==` gives no plain truth."""
    if value is default:
        return True
    are_plain = isinstance(value, _PLAIN_TYPES) and isinstance(default, _PLAIN_TYPES)
    return (are_plain or type(value) is type(default)) and (value == default) is True
