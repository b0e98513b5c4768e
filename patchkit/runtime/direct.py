"""An adapter with named parameters, which costs what a hand-written one would.

A general adapter takes `*args, **kwargs` and works each call out anew. Here it is run once for each way to call it,
on the arguments' names in place of their values, and what it did is written down. So the two cannot disagree.
"""

from __future__ import annotations

import ast
import builtins
import linecache
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from types import FunctionType
from typing import Any

from patchkit.runtime.forwarding import kind_of
from patchkit.runtime.shapes import OMITTED, Function, Shape, reads, signature_of

_MOST_CHOICES = 6  # each doubles the ways to call
_SLOT = "_argument_"  # a position that the signatures name differently


class _Code:
    """An expression of the adapter, standing in for its value. It equals nothing else."""

    def __init__(self, text: str) -> None:
        self.text = text


def suits(implementation: Function) -> bool:
    """Only a bare function cannot tell how it was given an argument. A decorator can."""
    is_bare = isinstance(implementation, FunctionType) and not {"__wrapped__", "__signature__"} & {
        *vars(implementation)
    }
    return is_bare and kind_of(implementation) == "function"


class Direct:
    def __init__(
        self,
        make_general: Callable[..., Function],
        objects: Mapping[str, Any],
        formulas: Mapping[str, Function],
        shapes: Sequence[Shape],
    ) -> None:
        """`make_general(**objects)` is the general adapter. `formulas` are the objects that came from the patch."""
        self.make_general, self.given, self.formulas = make_general, objects, formulas
        self.implementation = objects["_implementation"]
        self.signature = signature_of(self.implementation)
        self.own = Shape(self.signature.parameters.values())
        self.shapes = [*shapes, self.own]
        self.objects: dict[str, object] = {"_implementation": self.implementation, "_OMITTED": OMITTED}
        self.positional = [self._name_at(index) for index in range(max(len(each.positional) for each in self.shapes))]
        others = (name for shape in self.shapes for name in shape.named if name not in self.positional)
        self.names = [*self.positional, *dict.fromkeys(others)]

    def _name_at(self, index: int) -> str:
        names = {shape.positional[index] for shape in self.shapes if index < len(shape.positional)}
        name = min(names)
        elsewhere = any(
            name in shape.named and name not in shape.positional[index : index + 1] for shape in self.shapes
        )
        return f"{_SLOT}{index}" if len(names) > 1 or elsewhere else name

    def lines(self) -> list[str] | None:
        """The function `adapted`, which refers to `self.objects`. None if the signatures are too rich for it."""
        kinds = {each.kind for shape in self.shapes for each in shape.parameters}
        if not kinds <= {Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY}:
            return None
        if any(name.startswith("_") for shape in self.shapes for name in shape.named):
            return None  # such names are the adapter's own
        read = {name for formula in self.formulas.values() for name in reads(formula)}
        required = [name for name in self.names if all(name in shape.required for shape in self.shapes)]
        required = [name for name in required if name in self.positional or not self._has_position(name)]
        defaulted = {
            name: self._refer(self.own.named[name].default)
            for name in self.names
            if all(name in shape.named and name not in shape.required for shape in self.shapes)
            and (name in self.positional or not self._has_position(name))
            and name not in read
            and f"_make_{name}" not in self.formulas
        }
        choices = [name for name in self.names if name not in required and name not in defaulted]
        if len(choices) > _MOST_CHOICES:
            return None
        first_optional = next((index for index, name in enumerate(self.positional) if name not in required), None)
        unchecked = self.positional[:first_optional] + [name for name in required if name not in self.positional]
        header = [name if name in unchecked else f"{name}={defaulted.get(name, '_OMITTED')}" for name in self.names]
        if len(header) > len(self.positional):
            header.insert(len(self.positional), "*")
        body = self._decide(choices, [*required, *defaulted])
        if not body:
            return None
        if checks := [f"{name} is not _OMITTED" for name in required if name not in unchecked]:
            body = [f"if {' and '.join(checks)}:", *_indented(body)]
        self.objects["_otherwise"] = _by_way_of(self.make_general(**self.given), self.names)
        return [
            f"def adapted({', '.join(header)}):",
            *_indented([*body, f"return _otherwise({', '.join(self.names)})"]),
        ]

    def _has_position(self, name: str) -> bool:
        return any(name in shape.positional for shape in self.shapes)

    def _decide(self, choices: list[str], given: list[str]) -> list[str]:
        """Statements that return for each good call, and fall through for the rest."""
        if not choices:
            return self._leaf(given)
        name, *rest = choices
        present, absent = self._decide(rest, [*given, name]), self._decide(rest, given)
        if present and absent:
            return [f"if {name} is _OMITTED:", *_indented(absent), "else:", *_indented(present)]
        test = f"if {name} is {'not ' * bool(present)}_OMITTED:"
        return [test, *_indented(present or absent)] if present or absent else []

    def _leaf(self, given: list[str]) -> list[str]:
        count = _positional_count(self.positional, given)
        if not set(self.positional[:count]).issubset(given):
            return []
        questions: list[str] = []
        if_old = self._trace(count, given, questions, True)
        otherwise = self._trace(count, given, questions, False) if questions else if_old
        if if_old is None or otherwise is None:
            return []
        return if_old if if_old == otherwise else [f"if {questions[0]}:", *_indented(if_old), *otherwise]

    def _trace(self, count: int, given: list[str], questions: list[str], answer: bool) -> list[str] | None:
        """What the general adapter does with one call, if `old_call_if` gives this answer."""
        steps: list[str] = []  # in the manifest's order, since one mapping may change what the next reads

        def symbolic(name: str, formula: Function) -> Function:
            def evaluate(*inputs: object) -> object:
                code = self._applied(name, formula, [self._name_of(each) for each in inputs])
                if name.startswith("_make_"):
                    steps.append(f"_made{name.removeprefix('_make')} = {code}")
                    return _Code(f"_made{name.removeprefix('_make')}")
                questions.append(code)
                return answer

            return evaluate

        stand_ins = {name: symbolic(name, formula) for name, formula in self.formulas.items()}
        general = self.make_general(**{**self.given, **stand_ins, "_implementation": self.signature.bind})
        args = self.positional[:count]
        try:
            call = general(*map(_Code, args), **{name: _Code(name) for name in given if name not in args})
        except TypeError:
            return None
        arguments = [*map(self._refer, call.args), *(f"{k}={self._refer(v)}" for k, v in call.kwargs.items())]
        return [*steps, f"return _implementation({', '.join(arguments)})"]

    def _refer(self, value: object) -> str:
        return repr(value) if value is None or isinstance(value, bool) else self._name_of(value)

    def _name_of(self, value: object) -> str:
        """Never a literal: the compiler warns of `None[key]`, even on a branch that is not taken."""
        if isinstance(value, _Code):
            return value.text
        name = next((name for name, each in self.objects.items() if each is value), f"_default_{len(self.objects)}")
        self.objects[name] = value
        return name

    def _applied(self, name: str, formula: Function, inputs: list[str]) -> str:
        """The formula's own expression where that means the same inside the adapter, and else a call of it."""
        expression = _expression_of(formula)
        theirs, ours = formula.__globals__, self.implementation.__globals__
        free = {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)} if expression else set()
        free -= {*reads(formula)}
        if expression and not any(
            each in (*self.names, "adapted") or each[0] == "_" or (theirs is not ours and not _is_builtin(each, theirs))
            for each in free
        ):
            if theirs is not ours:  # the implementation's module may yet bind a builtin's name
                self.objects |= {each: getattr(builtins, each) for each in sorted(free)}
            spelled = dict(zip(reads(formula), inputs, strict=True))
            for node in ast.walk(expression):
                if isinstance(node, ast.Name):
                    node.id = spelled.get(node.id, node.id)
            return f"({ast.unparse(expression)})"
        self.objects[name] = formula
        return f"{name}({', '.join(inputs)})"


def _is_builtin(name: str, namespace: Mapping[str, object]) -> bool:
    return hasattr(builtins, name) and name not in namespace


def _expression_of(formula: Function) -> ast.expr | None:
    """A lambda's body, from the line that it stands on, if it binds no name and compiles to the same code."""
    code = formula.__code__
    _, keyword, rest = linecache.getline(code.co_filename, code.co_firstlineno).partition("lambda")
    try:
        tree = ast.parse(keyword + rest.rstrip(",\n"), mode="eval")
    except SyntaxError:
        return None
    binders = (ast.Lambda, ast.NamedExpr, ast.comprehension)
    if not isinstance(tree.body, ast.Lambda) or any(isinstance(each, binders) for each in ast.walk(tree.body.body)):
        return None
    again = compile(tree, code.co_filename, "eval", dont_inherit=True).co_consts[0]
    parts = ("co_code", "co_consts", "co_names", "co_varnames")
    return tree.body.body if all(getattr(again, each, None) == getattr(code, each) for each in parts) else None


def _positional_count(names: Sequence[str], given: Sequence[str]) -> int:
    """A slot can be filled only by position, and so were all before it. The others can be passed on by name."""
    count = 0
    for index, name in enumerate(names):
        if name.startswith(_SLOT) and name in given:
            count = index + 1
    return count


def _by_way_of(general: Function, names: Sequence[str]) -> Function:
    def otherwise(*values: object) -> object:
        given = {names[index]: value for index, value in enumerate(values) if value is not OMITTED}
        count = _positional_count(names, list(given))
        return general(*values[:count], **{name: value for name, value in given.items() if name not in names[:count]})

    return otherwise


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]
