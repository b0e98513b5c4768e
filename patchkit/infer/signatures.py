"""How a callable's parameters changed, and whether a `signature` patch bridges that faithfully."""

from __future__ import annotations

import ast
import functools
import inspect

from patchkit.infer import headers, parameter_renames
from patchkit.infer.comparison import Comparison
from patchkit.infer.outline import Excerpt
from patchkit.infer.parameter_renames import FunctionBody
from patchkit.infer.results import Difference, DifferenceKind
from patchkit.manifests.writing import Value
from patchkit.surface import parameters
from patchkit.surface.fields import generator_of
from patchkit.surface.model import Definition, Surface
from patchkit.surface.parameters import VARIADIC, Parameter, named, positional_names, required_names
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function

_SHIFTED = "positions changed, and a positional call that fits both forms is taken as current"


def may_break(old: Excerpt, new: Excerpt) -> bool:
    """Whether a call of the old function or class may not fit the new. Only headers are read."""
    if old.kind != new.kind:
        return True
    if old.kind == "class":
        old_init, new_init = old.members.get("__init__"), new.members.get("__init__")
        if old_init is None:
            return False
        return new_init is None or _header_breaks_calls(old_init, new_init)
    return _header_breaks_calls(old, new)


def _header_breaks_calls(old: Excerpt, new: Excerpt) -> bool:
    if old.header == new.header:
        return False
    before, after = headers.parameters(old), headers.parameters(new)
    if before is None or after is None:
        return True
    lost = named(before).keys() - named(after).keys()
    newly_required = required_names(after) - required_names(before)
    return bool(lost or newly_required) or _is_shifted(
        positional_names(before), positional_names(after)
    )


def compare(comparison: Comparison, target: Target, current: Target) -> Difference | None:
    """Return how `target`, which is `current` now, is called differently.

    None means that its parameters are the same, or cannot be read.
    """
    old_surface, new_surface = comparison.old.surface, comparison.new.surface
    old, new = old_surface.find(target).definition, new_surface.find(current).definition
    if not old or not new or not {old.kind, new.kind} <= {"class", "function"}:
        return None
    if old.kind != new.kind:
        evidence = f"it was a {old.kind} and is now a {new.kind}"
        return Difference(target, DifferenceKind.CHANGED, evidence)
    before, after = parameters.of_call(old_surface, old), parameters.of_call(new_surface, new)
    if before is None or after is None or _shape(before) == _shape(after):
        return None
    old_body, new_body = _body(old_surface, old), _body(new_surface, new)
    return _ParameterChanges(comparison, before, after, old_body, new_body).difference(target)


class _ParameterChanges:
    """Two forms of one callable. A body is None where the constructor is generated."""

    def __init__(
        self,
        comparison: Comparison,
        before: list[Parameter],
        after: list[Parameter],
        old_body: FunctionBody | None,
        new_body: FunctionBody | None,
    ) -> None:
        self.before, self.after = before, after
        self.old_body = old_body
        removed, added = _only_in(before, after), _only_in(after, before)
        self.renames: dict[str, str] = {}
        if old_body and new_body:
            self.renames = parameter_renames.find(comparison, removed, added, old_body, new_body)
        self.gone = [old.name for old in removed if old.name not in self.renames]
        self.fresh = [new for new in added if new.name not in self.renames.values()]

    def difference(self, target: Target) -> Difference | None:
        """Return a patch, which is certain if it bridges something and nothing is in doubt."""
        bridged, doubts = self._bridged(), self._doubts()
        if self.old_body is None:
            # There is no `def` to write as `old`, so only what breaks is worth a note.
            evidence = "; ".join(doubts)
            return Difference(target, DifferenceKind.SIGNATURE, evidence) if doubts else None
        certain = bool(bridged) and not doubts
        if not certain:
            doubts += [f"`{new.name}` is new" for new in self.fresh if not new.is_required]
        evidence = "; ".join(doubts + bridged) or "its parameters changed"
        keys = self._patch(target, self.old_body.function)
        return Difference(target, DifferenceKind.SIGNATURE, evidence, keys, certain)

    def _patch(self, target: Target, old: Function) -> dict[str, Value]:
        keys: dict[str, Value] = {"signature": str(target), "old": _without_annotations(old)}
        if self.renames:
            keys["to_new"] = {new_name: old_name for old_name, new_name in self.renames.items()}
            keys["to_old"] = dict(self.renames)
        if self._unread:
            keys["drop"] = self._unread
        return keys

    def _bridged(self) -> list[str]:
        """Return each change that the patch makes up for."""
        facts = [
            f"`{old}` is now `{new}`, used in the same way" for old, new in self.renames.items()
        ]
        facts += [f"`{name}` is gone, and was never read" for name in self._unread]
        if self._has_shifted and not self._has_only_insertions:
            facts.append(_SHIFTED)
        return facts

    def _doubts(self) -> list[str]:
        """Return each change that no patch makes up for without a person's judgement."""
        doubts = [f"`{name}` is gone" for name in self.gone if name not in self._unread]
        if self._has_shifted and self._has_only_insertions:
            doubts.append(_SHIFTED)
        doubts += [f"`{new.name}` is new and required" for new in self.fresh if new.is_required]
        newly_required = required_names(self.after) - required_names(self.before)
        kept = named(self.before)
        doubts += [f"`{name}` lost its default" for name in kept if name in newly_required]
        if _variadic_kinds(self.before) != _variadic_kinds(self.after):
            doubts.append("its variadic parameters changed")
        return doubts

    @functools.cached_property
    def _unread(self) -> list[str]:
        """The lost parameters that can be dropped. A new `**kwargs` may well read them."""
        takes_any_keyword = inspect.Parameter.VAR_KEYWORD in _variadic_kinds(self.after)
        if self.old_body is None or takes_any_keyword:
            return []
        return [name for name in self.gone if not self.old_body.may_read(name)]

    @property
    def _has_shifted(self) -> bool:
        """Whether a positional argument of an old call would reach another parameter."""
        old_order = [self.renames.get(name, name) for name in positional_names(self.before)]
        return self.old_body is not None and _is_shifted(old_order, positional_names(self.after))

    @property
    def _has_only_insertions(self) -> bool:
        """Whether a patch could say nothing, since every old call fits the new form too."""
        if self.renames or self._unread:
            return False
        inserted = {new.name for new in self.fresh}
        new_order = [name for name in positional_names(self.after) if name not in inserted]
        return not _is_shifted(positional_names(self.before), new_order)


def _only_in(signature: list[Parameter], other: list[Parameter]) -> list[Parameter]:
    others = named(other)
    return [parameter for name, parameter in named(signature).items() if name not in others]


def _variadic_kinds(signature: list[Parameter]) -> set[int]:
    return {parameter.kind for parameter in signature if parameter.kind in VARIADIC}


def _is_shifted(old_order: list[str], new_order: list[str]) -> bool:
    return old_order != new_order[: len(old_order)]


def _shape(signature: list[Parameter]) -> list[tuple[int, str, bool]]:
    """Return all that matters to a caller: no types, defaults, or names of `*args`."""
    return [
        (
            parameter.kind,
            "" if parameter.kind in VARIADIC else parameter.name,
            parameter.is_required,
        )
        for parameter in signature
    ]


def _body(surface: Surface, callee: Definition) -> FunctionBody | None:
    """Return the code that receives the arguments. A generated constructor has none."""
    if callee.kind == "class":
        initializer = surface.member(callee, "__init__").definition
        if initializer is None:
            return None
        is_inherited = initializer.target.parent != callee.target
        if is_inherited and generator_of(surface, callee):
            return None
        callee = initializer
    return FunctionBody(callee.node) if isinstance(callee.node, Function) else None


def _without_annotations(function: Function) -> str:
    """Return a function's parameters as a patch's `old` has them: `(self, x, y=1)`."""
    # A copy, since the tree is shared.
    copy = ast.parse(f"def f({ast.unparse(function.args)}): pass").body[0]
    assert isinstance(copy, ast.FunctionDef)
    for node in ast.walk(copy.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"({ast.unparse(copy.args)})"
