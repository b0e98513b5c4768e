"""Writing the function that stands between calls of one signature and an implementation of another.

Each adapter is plain code for one implementation: a call binds no signature object, and a tracing compiler can
follow it.
"""

from __future__ import annotations

import functools
import inspect
import linecache
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from inspect import Parameter

from patchkit.hook.file_facts import digest_of
from patchkit.runtime import direct, usage
from patchkit.runtime.forwarding import borrow_methods, forwarder, kind_of
from patchkit.runtime.shapes import OMITTED, POSITIONAL, Function, Shape, reads


@dataclass(frozen=True)
class Conversion:
    """How calls of `source` reach `target`. Both use the names of the two signatures that the patch relates."""

    patch: str
    source: Shape
    target: Shape
    mappings: Mapping[str, Function]
    drop: Collection[str]
    home: Shape  # the signature that the mappings produce, of which `target` may omit a part
    keywords: Mapping[str, str]  # the implementation's own names, where they differ
    open_ended: bool = False  # keywords that `source` does not know are passed on


class Writer:
    """Collects an adapter's lines and the objects that they refer to."""

    def __init__(self, implementation: Function) -> None:
        self.implementation = implementation
        self.objects: dict[str, object] = {"_implementation": implementation, "_OMITTED": OMITTED}
        # An adapter has its implementation's globals, where these names may mean something else.
        self.objects |= {each.__name__: each for each in (isinstance, len, min, type, TypeError)}
        self.formulas: dict[str, Function] = {}  # those of the objects that the patch's author wrote
        self.helpers: list[str] = []

    def refer(self, hint: str, value: object) -> str:
        name = f"_{hint}" if self.objects.get(f"_{hint}", value) is value else f"_{hint}_{len(self.objects)}"
        self.objects[name] = value
        return name

    def formula(self, hint: str, function: Function) -> str:
        name = self.refer(hint, function)
        self.formulas[name] = function
        return name

    def binds(self, label: str, shape: Shape) -> str:
        """An expression: do `args` and `kwargs` bind under this shape?"""
        most = len(shape.positional)
        index = f"min(count, {most})" if shape.star_args else "count"
        taken = [frozenset(shape.positional[:count]) for count in range(most + 1)]
        by_keyword = frozenset(name for name, each in shape.named.items() if each.kind != Parameter.POSITIONAL_ONLY)
        needed = self.refer(f"{label}_needs", tuple(frozenset(shape.required) - each for each in taken))
        if shape.star_kwargs:
            clash = self.refer(f"{label}_has", tuple(each & by_keyword for each in taken))
            keywords = f"{needed}[{index}].issubset(kwargs) and {clash}[{index}].isdisjoint(kwargs)"
        else:
            allowed = self.refer(f"{label}_takes", tuple(by_keyword - each for each in taken))
            keywords = f"{needed}[{index}].issubset(kwargs) and {allowed}[{index}].issuperset(kwargs)"
        test = f"({keywords} if kwargs else not {needed}[{index}])"
        return test if shape.star_args else f"(count <= {most} and {test})"

    def predicate(self, shape: Shape, function: Function) -> str:
        """An expression: `function` of the arguments that it reads, bound under this shape."""
        values = []
        for name in reads(function):
            value = f"kwargs[{name!r}]"
            if name not in shape.required:
                value = f"kwargs.get({name!r}, {self.refer(f'{name}_default', shape.named[name].default)})"
            if name in shape.positional:
                place = shape.positional.index(name)
                value = f"args[{place}] if count > {place} else {value}"
            values.append(value)
        return f"{self.formula('old_call_if', function)}({', '.join(values)})"

    def conversion(self, how: Conversion) -> None:
        """Write `_convert`, which takes a call of `how.source` and makes it."""
        source, target = how.source, how.target
        body: list[str] = []
        values: dict[str, str] = {}  # target's parameter -> a variable, which may hold _OMITTED unless it is `certain`
        certain = set(source.required)
        consumed: set[str] = set()
        for name, mapping in how.mappings.items():
            inputs = reads(mapping)
            if name not in target.named and inputs and all(each in target.named for each in inputs):
                continue  # the implementation takes the inputs themselves
            consumed.update(inputs)
            call = f"{self.formula(f'make_{name}', mapping)}({', '.join(self._value(source, each) for each in inputs)})"
            values[name] = variable = f"_{name}_value"
            if not inputs and name in source.named:
                inputs = (name,)
            if not inputs or certain.intersection(inputs) or name in target.required:
                certain.add(variable)
                lines = [f"{variable} = {call}"]
            else:
                supplied = " or ".join(f"{each} is not _OMITTED" for each in inputs)
                lines = [f"{variable} = {call} if {supplied} else _OMITTED"]
            if name in source.named and name not in inputs:
                # The call may use the current name itself. Then the old one must be absent, or at its default.
                clash = " or ".join(self._differs(each, source.named[each].default) for each in inputs)
                both = f"{self.implementation.__qualname__}() got both {name!r} and {', '.join(map(repr, inputs))}"
                lines = [
                    f"if {name} is _OMITTED:",
                    *(f"    {line}" for line in lines),
                    f"elif {clash}:",
                    f"    raise TypeError({both + ' (patch ' + how.patch + ')'!r})",
                    "else:",
                    f"    {variable} = {name}",
                ]
            body += lines
        for name in source.named:
            gone = name not in target.named and (name in consumed or name in how.drop)
            if name not in values and not gone:
                values[name] = name

        for name in [name for name in values if name not in target.named]:
            known = how.home.named.get(name)
            if target.star_kwargs and (known or name in how.mappings or not how.open_ended) and name not in how.drop:
                continue
            variable = values.pop(name)
            if name not in how.drop:
                default = (known if variable != name and known else source.named.get(name) or known or _BARE).default
                problem = (
                    f"{self.implementation.__qualname__}() has no place for the argument {name!r}. "
                    f"Map it, or list it under drop, in the patch {how.patch}"
                )
                body += [f"if {self._differs(variable, default)}:", f"    raise TypeError({problem!r})"]

        arguments = []
        # An implementation with *args may hide positional parameters of the signature that it follows.
        order = target.positional
        if target.star_args and order == how.home.positional[: len(order)]:
            order = how.home.positional
        for name in order:
            if name not in values:
                break
            if values[name] not in certain:
                if name in target.required and values[name] == name:
                    values[name] = self._value(source, name)
                elif source.star_args or (name in target.named and target.named[name].kind == POSITIONAL[0]):
                    default = self.refer(f"{name}_fallback", (target.named.get(name) or how.home.named[name]).default)
                    values[name] = f"{default} if {values[name]} is _OMITTED else {values[name]}"
                else:
                    break
            arguments.append(values.pop(name))
        if source.star_args:
            arguments.append("*_rest")
        open_ended = source.star_kwargs or how.open_ended
        optional = {}
        for name, variable in values.items():
            keyword = how.keywords.get(name, name)
            if variable in certain:
                arguments.append(f"{keyword}={variable}")
            elif name in target.required and variable == name:
                arguments.append(f"{keyword}={self._value(source, name)}")
            else:
                optional[keyword] = variable
        if optional and not open_ended:
            body.append("_keywords = {}")
        for keyword, variable in optional.items():
            body += [f"if {variable} is not _OMITTED:", f"    _keywords[{keyword!r}] = {variable}"]
        if optional or open_ended:
            arguments.append("**_keywords")
        self.helpers += [
            f"def _convert({_header(source, open_ended)}):",
            *(f"    {line}" for line in body),
            f"    return _implementation({', '.join(arguments)})",
        ]

    def _value(self, shape: Shape, name: str) -> str:
        if name in shape.required:
            return name
        return f"({self.refer(f'{name}_default', shape.named[name].default)} if {name} is _OMITTED else {name})"

    def _differs(self, variable: str, default: object) -> str:
        if default is Parameter.empty:
            return f"{variable} is not _OMITTED"
        usual = self.refer(f"{variable.strip('_')}_default", default)
        return f"({variable} is not _OMITTED and not {self.refer('same', same)}({variable}, {usual}))"

    def finish(self, patch: str, converts_if: str, shapes: Sequence[Shape]) -> Function:
        """The adapter: of the implementation's kind, so that `iscoroutinefunction` and its like stay true.

        `shapes` are all the signatures that it relates, or none if more than a call's shape decides what it does.
        """
        if usage.FILE:
            record = self.refer("record", usage.record)
            converts_if = f"({converts_if}) and not {record}({f'{self.implementation.__qualname__}(...) by {patch}'!r})"
        choice = ("count = len(args)", f"_call = _convert if {converts_if} else _implementation")
        lines = forwarder("adapted(*args, **kwargs)", "_call(*args, **kwargs)", kind_of(self.implementation), choice)
        make = compile_maker(patch, self.implementation, self.objects, self.helpers, lines)
        adapted = make(**self.objects)
        if shapes and not usage.FILE and direct.suits(self.implementation):
            shorter = direct.Direct(make, self.objects, self.formulas, shapes)
            if written := shorter.lines():
                adapted = compile_maker(patch, self.implementation, shorter.objects, [], written)(**shorter.objects)
        functools.update_wrapper(adapted, self.implementation)
        borrow_methods(self.implementation, adapted)
        return adapted


def compile_maker(
    patch: str, implementation: Function, names: Collection[str], helpers: list[str], lines: list[str]
) -> Callable[..., Function]:
    """A function from the objects of these names to the function `adapted` that the lines define."""
    body = [*helpers, f"# patchkit: {patch}", *lines, "return adapted"]
    source = f"def _adapter({', '.join(names)}):\n" + "".join(f"    {line}\n" for line in body)
    filename = f"<patchkit: {patch} {digest_of(source)[:8]}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    # The implementation's globals, because tools that unwrap the adapter look its names up there.
    scope: dict[str, Callable[..., Function]] = {}
    namespace = getattr(inspect.unwrap(implementation), "__globals__", {})
    exec(compile(source, filename, "exec", dont_inherit=True), namespace, scope)
    return scope["_adapter"]


_BARE = Parameter("_", Parameter.KEYWORD_ONLY)


def same(value: object, default: object) -> bool:
    """Equality that an array or a tensor cannot answer with anything but a plain truth."""
    plain = (bool, int, float, str, bytes, tuple, list, dict, set, frozenset)
    comparable = type(value) is type(default) or (isinstance(value, plain) and isinstance(default, plain))
    return value is default or (comparable and (value == default) is True)


def _header(shape: Shape, open_ended: bool) -> str:
    def spell(name: str) -> str:
        return name if name in shape.required else f"{name}=_OMITTED"

    only_positional = [name for name in shape.positional if shape.named[name].kind == Parameter.POSITIONAL_ONLY]
    only_keyword = [name for name in shape.named if name not in shape.positional]
    parts = [*map(spell, shape.positional)]
    if only_positional:
        parts.insert(len(only_positional), "/")
    if shape.star_args or only_keyword:
        parts.append("*_rest" if shape.star_args else "*")
    return ", ".join([*parts, *map(spell, only_keyword), *["**_keywords"] * open_ended])
