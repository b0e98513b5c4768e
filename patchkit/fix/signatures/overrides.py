"""The current parameters for an old override, which then makes its old ones from them.

With `to_old: {output: outputs[0]}`, `def post(self, output): ...` becomes:

    def post(self, outputs):
        output = outputs[0]
        ...
"""

from __future__ import annotations

import ast
from inspect import Parameter as Kinds

from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.revisions import NewParameter, NewParameters, Revision, Template, Unsafe
from patchkit.fix.signatures import mappings
from patchkit.fix.signatures.mapping_names import imports_for
from patchkit.fix.workspace import WorkingCopy
from patchkit.surface import overrides
from patchkit.surface.parameters import (
    POSITIONAL,
    VARIADIC,
    Parameter,
    named,
    of_arguments,
    of_kind,
    of_method,
)
from patchkit.syntax import fragments
from patchkit.syntax.nodes import Function, short_decorator_names, without_docstring

_BLIND_TO_PARAMETERS = {
    "staticmethod",
    "classmethod",
    "abstractmethod",
    "override",
    "final",
    "no_grad",
    "inference_mode",
}


def is_old(change: ParameterChange, method: Function) -> bool:
    """Whether one of the plugin's methods is written for the old signature."""
    own = of_method(method)
    if change.is_constructor:
        has_own_parameters = change.fit.is_relative or list(named(own)) != list(named(change.old))
        if has_own_parameters:
            return False
    return has_old_parameters(change, own)


def has_old_parameters(change: ParameterChange, own: list[Parameter]) -> bool:
    """Whether a function with these parameters belongs to the old side of the change."""
    if change.current is None:
        return change.has_gone(named(own))
    return overrides.is_old(own, change.old, change.current)


def convert(file: WorkingCopy, change: ParameterChange, method: Function) -> list[Revision]:
    """Return the revisions that make an old override current, or raise Unsafe."""
    if change.current is None:
        raise Unsafe("the current parameters are not known: give --against")
    override = _OldOverride(file, change, method, change.current)
    override.require_plain_header()
    old_values = override.old_values()
    upstreams_names = [name for name in override.read if name not in override.current]
    first_statement = (without_docstring(method.body) or method.body)[0]
    imports = imports_for(file, change, upstreams_names, first_statement)
    override.require_room_for_new_parameters()
    revision = NewParameters(method, override.parameters(), override.assignments(old_values))
    return [*imports, revision]


class _OldOverride:
    """An override's own parameters, beside upstream's current ones."""

    def __init__(
        self, file: WorkingCopy, change: ParameterChange, method: Function, current: list[Parameter]
    ) -> None:
        self.file = file
        self.change = change
        self.method = method
        self.own = named(of_method(method))
        self.own_variadics = of_kind(of_method(method), *VARIADIC)
        self.current = named(current)
        self.current_variadics = of_kind(current, *VARIADIC)
        # The names that its body has, and those that the mappings for its parameters read.
        nodes = (node for statement in method.body for node in ast.walk(statement))
        self.used = {node.id for node in nodes if isinstance(node, ast.Name)}
        self.read = [name for parameter in self.own for name in self._read_for(parameter)]

    def _read_for(self, parameter: str) -> list[str]:
        mapping = self.change.fit.to_old.get(parameter)
        return fragments.free_names(mapping) if mapping else []

    def require_plain_header(self) -> None:
        """Raise Unsafe unless the header is upstream's old one, in all that matters."""
        change = self.change
        if short_decorator_names(self.method) - _BLIND_TO_PARAMETERS:
            raise Unsafe("a decorator may depend on its parameters")
        if self.own_variadics and (change.fit.to_old.keys() | change.gone) - self.own.keys():
            raise Unsafe("its *args or **kwargs may take old arguments")
        if any(not of_kind(self.own_variadics, theirs.kind) for theirs in self.current_variadics):
            raise Unsafe("upstream takes *args or **kwargs, and it does not")
        for name in self.own:
            if name not in named(change.old) and name not in self.current:
                raise Unsafe(f"it has a parameter of its own, `{name}`")

    def old_values(self) -> dict[str, Template]:
        """Return an expression for each parameter that goes, or that means something else now."""
        values = {}
        for name, parameter in self.own.items():
            if name in self.change.fit.to_old:
                if self._loses_default(parameter):
                    raise Unsafe(f"its own default for `{name}` would be lost")
                values[name] = mappings.template(self.change.code_to_old(name), {})
            elif name not in self.current and name in self.used:
                if not isinstance(parameter.default, ast.Constant):
                    raise Unsafe(f"`to_old` does not give `{name}`")
                values[name] = Template(self.file.text.segment(parameter.default))
        return values

    def _loses_default(self, parameter: Parameter) -> bool:
        """Whether a parameter's default is not upstream's, and a caller could rely on it."""
        sources = [name for name in self._read_for(parameter.name) if name in self.current]
        if any(self.current[name].is_required for name in sources):
            return False
        return _dump(parameter.default) != _dump(self.change.old_defaults.get(parameter.name))

    def require_room_for_new_parameters(self) -> None:
        """Raise Unsafe if a new parameter would hide one of the body's names, or go unheeded."""
        for name in self.current:
            if name in self.own:
                continue
            if name in self.used:
                raise Unsafe(f"its body already uses the name `{name}`")
            if name not in self.read and name not in self.change.dropped:
                raise Unsafe(
                    f"it would silently ignore `{name}`, "
                    "which neither `to_old` reads nor `drop` lists"
                )

    def assignments(self, old_values: dict[str, Template]) -> list[dict[str, Template]]:
        """Group the old values into statements, so that each reads the parameters as they came."""
        if len(old_values) > 1 and not old_values.keys().isdisjoint(self.read):
            return [old_values]
        return [{name: value} for name, value in old_values.items() if value.code != name]

    def parameters(self) -> list[NewParameter]:
        """Return the new parameters. One that is new takes the comments of one that goes."""
        wanted = [*self.current.values(), *self.own_variadics]
        wanted.sort(key=lambda parameter: parameter.kind)
        written = [parameter.name for parameter in of_arguments(self.method.args)]
        leaving = (name for name in self.own if name not in self.current)
        parameters = []
        if len(written) > len(of_method(self.method)):
            # `self` stands in front of the `/`, if there is one.
            is_before_slash = bool(of_kind(wanted, Kinds.POSITIONAL_ONLY))
            kind = Kinds.POSITIONAL_ONLY if is_before_slash else Kinds.POSITIONAL_OR_KEYWORD
            parameters.append(NewParameter(written[0], kind, origin=written[0]))
        for parameter in wanted:
            name = parameter.name
            origin = name if name in written else next(leaving, None)
            gained = self._gained_default(parameter)
            parameters.append(NewParameter(name, parameter.kind, origin, gained))
        has_default = [
            bool(parameter.default) or self._has_own_default(parameter.name)
            for parameter in of_kind(wanted, *POSITIONAL)
        ]
        if has_default != sorted(has_default):
            raise Unsafe("its defaults do not fit the current order of the parameters")
        return parameters

    def _has_own_default(self, name: str) -> bool:
        return name in self.own and self.own[name].default is not None

    def _gained_default(self, current: Parameter) -> ast.expr | None:
        if current.default is None or self._has_own_default(current.name):
            return None
        if not mappings.is_literal(current.default):
            raise Unsafe(f"the default of `{current.name}` is not a literal")
        return current.default


def _dump(node: ast.expr | None) -> str:
    return ast.dump(node) if node else ""
