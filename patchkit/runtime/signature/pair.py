"""The two signatures that a patch relates."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Collection, Mapping, Sequence
from inspect import Parameter

from patchkit.runtime.shapes import POSITIONAL, Function, Shape, inputs_of


class SignaturePair:
    """What a `signature` patch says, and after `learn` the shapes `old` and `new`.

    `old` is a lambda with the old parameters, and `current_at` is where `...` stood among them.
    `formerly` lists the target's earlier names, as `module:Qualified.name`. `outside_only` marks an
    entry of the catalogue, which takes upstream's own overrides to be current. The other arguments
    are the manifest's keys, with each expression as a lambda over the parameters that it reads.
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
        self.patch = patch
        self.written = list(inspect.signature(old).parameters.values())
        self.current_at = current_at
        self.to_new = to_new or {}
        self.to_old = to_old or {}
        self.old_call_if = old_call_if
        self.drop = drop
        self.formerly = formerly
        self.outside_only = outside_only
        self.receiver = False  # whether the target's first parameter is `self` or `cls`
        self.constructor = False  # whether the target is one

    def learn(self, signature: inspect.Signature) -> None:
        """Work out both shapes from the signature that the target has in this release."""
        self.signature = signature
        self.new = Shape(signature.parameters.values())
        self.old = self.old_shape(self.new)
        self.old_only = self.old.named.keys() - self.new.named.keys()
        self.new_only = self.new.named.keys() - self.old.named.keys()

    @property
    def is_relative(self) -> bool:
        """Whether the old parameters are given as the current ones and some more: `(..., x)`."""
        return self.current_at is not None

    @property
    def name_decides(self) -> bool:
        """Whether a call may fit both signatures, and only the name that it uses tells which."""
        if self.is_relative or self.old_call_if or self.outside_only:
            return False
        return bool(self.formerly) and self.old.positional != self.new.positional

    def old_shape(self, current: Shape) -> Shape:
        """The old parameters, where `...` stands for those of `current`."""
        listed = self._listed_parameters()
        if not self.is_relative:
            return Shape(listed)
        extras = [parameter for parameter in listed if parameter.name not in current.named]
        if current.star_args:
            extras = [_keyword_only(parameter) for parameter in extras]
        defaults = {parameter.name: parameter.default for parameter in listed}
        formulas = filter(None, [*self.to_new.values(), self.old_call_if])
        read = {name for formula in formulas for name in inputs_of(formula)}
        kept = []
        for parameter in current.parameters:
            if parameter.name not in self.to_new or parameter.default is not Parameter.empty:
                kept.append(parameter)
            # A required parameter that a mapping makes was in old calls only if the patch reads it.
            elif parameter.name in read:
                default = defaults.get(parameter.name, Parameter.empty)
                kept.append(parameter.replace(default=default))
        return Shape(_in_valid_order([*kept, *extras]))

    def _listed_parameters(self) -> list[Parameter]:
        """The old parameters other than `...`. A manifest may spell out the receiver, or not."""
        if not self.receiver or not self.new.positional:
            return self.written
        receiver = self.new.named[self.new.positional[0]]
        rest = self.written
        if self.current_at != 0 and rest and rest[0].name in ("self", "cls", receiver.name):
            rest = rest[1:]
        if self.is_relative:
            return rest  # `...` brings the receiver
        if rest and rest[0].kind is Parameter.POSITIONAL_ONLY:
            receiver = receiver.replace(kind=Parameter.POSITIONAL_ONLY)
        return [receiver, *rest]

    def with_receiver(self, receiver: bool) -> SignaturePair:
        """The pair for an implementation that is static where the target is not, or the reverse."""
        variant = copy.copy(self)
        variant.receiver = receiver
        parameters = list(self.signature.parameters.values())
        if receiver:
            parameters.insert(0, Parameter("_self", Parameter.POSITIONAL_ONLY))
        else:
            del parameters[0]
            listed = self._listed_parameters()
            variant.written = listed if self.is_relative else listed[1:]
        variant.learn(self.signature.replace(parameters=parameters))
        return variant


def _keyword_only(parameter: Parameter) -> Parameter:
    if parameter.kind in POSITIONAL:
        return parameter.replace(kind=Parameter.KEYWORD_ONLY)
    return parameter


def _in_valid_order(parameters: list[Parameter]) -> list[Parameter]:
    """Sort by kind. A required parameter that follows an optional one can only be a keyword."""
    ordered = []
    follows_optional = False
    for parameter in sorted(parameters, key=lambda parameter: parameter.kind):
        is_optional = parameter.default is not Parameter.empty
        needs_keyword = follows_optional and not is_optional
        ordered.append(_keyword_only(parameter) if needs_keyword else parameter)
        follows_optional = follows_optional or is_optional
    return ordered
