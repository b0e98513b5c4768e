"""A *direct* adapter: one with named parameters, which costs what a hand-written one would.

A general adapter takes `*args, **kwargs` and works each call out anew. Here it is run once for each
way to call it, on the arguments' names in the place of their values, and what it did is written
down. So the two cannot disagree. For `wait(ms)`, which became `wait(s)`:

    def adapted(_argument_0=_OMITTED, *, ms=_OMITTED, s=_OMITTED):
        if _argument_0 is _OMITTED:
            if ms is _OMITTED:
                if s is not _OMITTED:
                    return _implementation(s)
            else:
                if s is _OMITTED:
                    _made_s = (ms / 1000)
                    return _implementation(_made_s)
        ...
        return _otherwise(_argument_0, ms, s)

A call that raises falls through to `_otherwise`, which has the general adapter word the error.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from types import FunctionType
from typing import Any

from patchkit.runtime.forwarders import indented, kind_of
from patchkit.runtime.shapes import OMITTED, Function, Shape, inputs_of, signature_of
from patchkit.runtime.signature.inlining import inline

_MOST_CHOICES = 6  # each doubles the ways to call
_SLOT = "_argument_"  # begins the name of a position that the signatures name differently
_MAPPING = "_make_"  # begins the name of a formula that makes an argument


def can_be_direct(implementation: Function) -> bool:
    """Whether it is a bare function. That cannot tell how it got an argument; a decorator can."""
    if not isinstance(implementation, FunctionType) or kind_of(implementation) != "function":
        return False
    return vars(implementation).keys().isdisjoint(["__wrapped__", "__signature__"])


class _Variable:
    """A variable of the adapter, standing in for its value. It equals nothing else."""

    def __init__(self, name: str) -> None:
        self.name = name


class DirectWriter:
    """Writes the direct adapter that does what `make_general(**general_objects)` does.

    `formulas` are those of the objects that came from the manifest, and `shapes` are the
    signatures that the adapter relates.
    """

    def __init__(
        self,
        make_general: Callable[..., Function],
        general_objects: Mapping[str, Any],
        formulas: Mapping[str, Function],
        shapes: Sequence[Shape],
    ) -> None:
        self._make_general = make_general
        self._general_objects = general_objects
        self._formulas = formulas
        self._implementation = general_objects["_implementation"]
        self._signature = signature_of(self._implementation)
        self._own = Shape(self._signature.parameters.values())
        self._shapes = [*shapes, self._own]
        # The adapter's parameters: one for each position, then every other name of any shape.
        positions = range(max(len(shape.positional) for shape in self._shapes))
        self._positional = [self._name_at(position) for position in positions]
        names = (name for shape in self._shapes for name in shape.named)
        self._parameters = list(dict.fromkeys([*self._positional, *names]))
        # What the lines refer to.
        self.objects: dict[str, object] = {
            "_implementation": self._implementation,
            "_OMITTED": OMITTED,
        }

    def lines(self) -> list[str] | None:
        """The source of the function `adapted`. None if the signatures are too rich for one."""
        if not all(map(_is_simple, self._shapes)):
            return None
        required = [name for name in self._parameters if self._is_always_required(name)]
        defaults = {
            name: self._spell(self._own.named[name].default)
            for name in self._parameters
            if self._can_take_default(name)
        }
        always_given = [*required, *defaults]
        choices = [name for name in self._parameters if name not in always_given]
        if len(choices) > _MOST_CHOICES:
            return None
        body = self._branches(choices, always_given)
        return self._definition(required, defaults, body) if body else None

    def _definition(
        self, required: list[str], defaults: dict[str, str], body: list[str]
    ) -> list[str]:
        header = []
        checks = []
        follows_default = False
        for name in self._parameters:
            if name in required and not (follows_default and name in self._positional):
                header.append(name)
                continue
            header.append(f"{name}={defaults.get(name, '_OMITTED')}")
            follows_default = True
            if name in required:  # Python's syntax gives it a default, so the body must check
                checks.append(f"{name} is not _OMITTED")
        if len(header) > len(self._positional):
            header.insert(len(self._positional), "*")
        if checks:
            body = [f"if {' and '.join(checks)}:", *indented(body)]
        general = self._make_general(**self._general_objects)
        self.objects["_otherwise"] = _by_way_of(general, self._parameters)
        fallback = f"return _otherwise({', '.join(self._parameters)})"
        return [f"def adapted({', '.join(header)}):", *indented([*body, fallback])]

    def _name_at(self, position: int) -> str:
        """The name that every shape has at a position and nowhere else, or else a slot."""
        names_here = [shape.positional[position : position + 1] for shape in self._shapes]
        name = next(names[0] for names in names_here if names)
        for shape, names in zip(self._shapes, names_here, strict=True):
            if names != [name] and (names or name in shape.named):
                return f"{_SLOT}{position}"
        return name

    def _has_one_way_in(self, name: str) -> bool:
        """Whether its argument always arrives under this name, and never in a slot."""
        has_position = any(name in shape.positional for shape in self._shapes)
        return name in self._positional or not has_position

    def _is_always_required(self, name: str) -> bool:
        return self._has_one_way_in(name) and all(name in shape.required for shape in self._shapes)

    def _can_take_default(self, name: str) -> bool:
        """Whether leaving it out means the same as giving the implementation's default."""
        if any(name not in shape.named or name in shape.required for shape in self._shapes):
            return False
        is_read = any(name in inputs_of(formula) for formula in self._formulas.values())
        is_made = f"{_MAPPING}{name}" in self._formulas
        return self._has_one_way_in(name) and not is_read and not is_made

    def _branches(self, choices: list[str], given: list[str]) -> list[str]:
        """Statements that return for each good call, and fall through for the rest.

        The call has the arguments `given`, and any of `choices`.
        """
        if not choices:
            return self._one_way_to_call(given)
        name, *rest = choices
        present = self._branches(rest, [*given, name])
        absent = self._branches(rest, given)
        if present and absent:
            return [f"if {name} is _OMITTED:", *indented(absent), "else:", *indented(present)]
        if present:
            return [f"if {name} is not _OMITTED:", *indented(present)]
        if absent:
            return [f"if {name} is _OMITTED:", *indented(absent)]
        return []

    def _one_way_to_call(self, given: list[str]) -> list[str]:
        """The statements for a call with exactly these arguments. There are none if it raises."""
        by_position = self._positional[: count_by_position(self._positional, given)]
        if not set(by_position).issubset(given):
            return []
        by_keyword = [name for name in given if name not in by_position]
        if_old, question = self._trace(by_position, by_keyword, answer=True)
        if not question:
            return if_old
        if_current, _ = self._trace(by_position, by_keyword, answer=False)
        if not if_old or not if_current:
            return []
        if if_old == if_current:
            return if_old
        return [f"if {question}:", *indented(if_old), *if_current]

    def _trace(
        self, by_position: list[str], by_keyword: list[str], answer: bool
    ) -> tuple[list[str], str | None]:
        """What the general adapter does with one call, if `old_call_if` gives this answer.

        Returns the statements, or none if it raises; and `old_call_if`'s expression if it asked.
        """
        statements = []  # in the manifest's order, since one mapping may change what the next reads
        questions = []

        def recorder(name: str) -> Function:
            def record(*inputs: object) -> object:
                expression = self._apply(name, [self._name_of(value) for value in inputs])
                if not name.startswith(_MAPPING):
                    questions.append(expression)
                    return answer
                variable = f"_made_{name.removeprefix(_MAPPING)}"
                statements.append(f"{variable} = {expression}")
                return _Variable(variable)

            return record

        stand_ins = {name: recorder(name) for name in self._formulas}
        stand_ins["_implementation"] = self._signature.bind
        general = self._make_general(**{**self._general_objects, **stand_ins})
        keywords = {name: _Variable(name) for name in by_keyword}
        try:
            call = general(*map(_Variable, by_position), **keywords)
        except TypeError:
            statements.clear()
        else:
            arguments = [self._spell(value) for value in call.args]
            arguments += [f"{name}={self._spell(value)}" for name, value in call.kwargs.items()]
            statements.append(f"return _implementation({', '.join(arguments)})")
        return statements, questions[0] if questions else None

    def _apply(self, formula_name: str, inputs: list[str]) -> str:
        """A formula's own expression over these inputs if possible, or else a call of it."""
        formula = self._formulas[formula_name]
        taken = [*self._parameters, "adapted"]
        if inlined := inline(formula, inputs, self._implementation.__globals__, taken):
            self.objects |= inlined.objects
            return f"({inlined.source})"
        self.objects[formula_name] = formula
        return f"{formula_name}({', '.join(inputs)})"

    def _spell(self, value: object) -> str:
        """The source text for an argument or a default."""
        return repr(value) if value is None or isinstance(value, bool) else self._name_of(value)

    def _name_of(self, value: object) -> str:
        """A name, never a literal: the compiler warns of `None[key]` even in a dead branch."""
        if isinstance(value, _Variable):
            return value.name
        for name, known in self.objects.items():
            if known is value:
                return name
        name = f"_default_{len(self.objects)}"
        self.objects[name] = value
        return name


def _is_simple(shape: Shape) -> bool:
    if shape.star_args or shape.star_kwargs or shape.positional_only:
        return False
    return not any(name.startswith("_") for name in shape.named)  # such names are the adapter's


def count_by_position(parameters: Sequence[str], given: Collection[str]) -> int:
    """How many arguments must go by position: all up to the last slot that was filled."""
    count = 0
    for position, name in enumerate(parameters):
        if name.startswith(_SLOT) and name in given:
            count = position + 1
    return count


def _by_way_of(general: Function, parameters: Sequence[str]) -> Function:
    """A function that takes a direct adapter's variables, and calls the general one with them."""

    def otherwise(*values: object) -> object:
        given = {
            parameters[position]: value
            for position, value in enumerate(values)
            if value is not OMITTED
        }
        count = count_by_position(parameters, list(given))
        keywords = {name: value for name, value in given.items() if name not in parameters[:count]}
        return general(*values[:count], **keywords)

    return otherwise
