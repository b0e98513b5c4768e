"""Whether a call fits a parameter list, and which parameter takes each argument."""

from __future__ import annotations

from collections.abc import Collection
from inspect import Parameter as Kinds
from typing import NamedTuple

from patchkit.errors import counted
from patchkit.surface.parameters import POSITIONAL, VARIADIC, Parameter, of_kind

_BY_KEYWORD = (Kinds.POSITIONAL_OR_KEYWORD, Kinds.KEYWORD_ONLY)


class Mismatch(NamedTuple):
    """Why a call fails."""

    reason: str  # a clause about the callee, such as "it has no parameter `x`"
    name: str = ""  # the keyword or parameter at fault; none if there are too many arguments


def bind(
    parameters: list[Parameter], count: int, keywords: Collection[str], *, more: bool = False
) -> list[Parameter] | Mismatch:
    """Return the parameter that takes each argument of a call, or why the call fails.

    The call has `count` positional arguments and then the `keywords`, and the answer is in that
    order: `f(1, 2, c=3)` on `def f(a, *rest, c)` gives the parameters a, rest and c. With `more`,
    the call also unpacks `*` or `**` arguments, which may fill any parameter that is left.
    """
    slots = of_kind(parameters, *POSITIONAL)
    by_position = slots[:count]
    filled = {parameter.name for parameter in by_position}

    nameable = {parameter.name: parameter for parameter in of_kind(parameters, *_BY_KEYWORD)}
    star_kwargs = of_kind(parameters, Kinds.VAR_KEYWORD)
    by_keyword = []
    for name in keywords:
        if name in nameable:
            if name in filled:
                return Mismatch(f"`{name}` is given both by position and by name", name)
            filled.add(name)
            by_keyword.append(nameable[name])
        elif star_kwargs:
            by_keyword.append(star_kwargs[0])
        else:
            unknown = [f"`{keyword}`" for keyword in keywords if keyword not in nameable]
            return Mismatch(f"it has no parameter {' or '.join(unknown)}", name)

    if count > len(slots):
        star_args = of_kind(parameters, Kinds.VAR_POSITIONAL)
        if not star_args:
            return Mismatch(f"it takes {counted(len(slots), 'positional argument')}, not {count}")
        by_position += star_args * (count - len(slots))

    missing = [name for name in _required(parameters) if name not in filled]
    if missing and not more:
        return Mismatch(f"it requires {', '.join(f'`{name}`' for name in missing)}", missing[0])
    return by_position + by_keyword


def mismatch(
    parameters: list[Parameter], count: int, keywords: Collection[str], *, more: bool = False
) -> Mismatch | None:
    """Return why a call fails, or None if it binds. The arguments are those of `bind`."""
    bound = bind(parameters, count, keywords, more=more)
    return bound if isinstance(bound, Mismatch) else None


def cannot_stand_in(
    candidate: list[Parameter], model: list[Parameter], extra: int = 0
) -> Mismatch | None:
    """Return why `candidate` refuses the shortest or the fullest call of `model`, or None.

    Both calls pass required arguments by position and optional ones by name. `extra` positional
    arguments go first, as `original` does in a call of a `wrap` hook.
    """
    count = extra + len(_required(of_kind(model, *POSITIONAL)))
    keyword_only = of_kind(model, Kinds.KEYWORD_ONLY)
    optional = of_kind(model, *POSITIONAL)[count - extra :]
    fullest = [parameter.name for parameter in of_kind(optional + keyword_only, *_BY_KEYWORD)]
    more = bool(of_kind(model, *VARIADIC))
    for keywords in (_required(keyword_only), fullest):
        if problem := mismatch(candidate, count, keywords, more=more):
            return problem
    return None


def _required(parameters: list[Parameter]) -> list[str]:
    return [parameter.name for parameter in parameters if parameter.is_required]
