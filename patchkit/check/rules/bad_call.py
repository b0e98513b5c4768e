"""`bad-call`: a call's arguments no longer bind, or one lands on another parameter."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.calls import ComparedCall, compared_call
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import ComplaintSite, UseSite
from patchkit.check.types import results
from patchkit.surface.binding import Mismatch
from patchkit.syntax.nodes import Function, short_decorator_names

# Decorators that leave a function's parameters as they are written.
_FAITHFUL_DECORATORS = {
    "abstractmethod",
    "cache",
    "classmethod",
    "contextmanager",
    "final",
    "lru_cache",
    "override",
    "staticmethod",
}


def _at_use(site: UseSite) -> Iterator[Problem]:
    call = compared_call(site)
    if call is None:
        return
    target = call.now.target
    if call.mismatch:
        if _is_a_real_break(call, site):
            yield misfit(site, call, call.mismatch)
    elif (shift := call.shifted_argument()) and site.ran_before:
        was, became = shift
        message = (
            f"in {site.run.label(target)}, the argument that was `{was}` is taken for `{became}`."
        )
        yield Problem(target, message, call.remedy())


def misfit(site: UseSite, call: ComparedCall, mismatch: Mismatch) -> Problem:
    """Return the problem of a call whose arguments do not bind."""
    target = call.now.target
    message = f"this call does not fit {site.run.label(target)}: {mismatch.reason}."
    return Problem(target, message, call.remedy(), raises=("TypeError",))


def _is_a_real_break(call: ComparedCall, site: UseSite) -> bool:
    """Whether a mismatch is new, and not owed to a decorator or to a subclass that is not seen."""
    if call.before and not call.before.mismatch():
        return True
    function = call.now.definition.node
    if isinstance(function, Function) and short_decorator_names(function) - _FAITHFUL_DECORATORS:
        return False
    if call.before is None and call.now.callee.is_guessed:
        return False
    return not site.ran_before


def _at_complaints(site: ComplaintSite) -> Iterator[PlacedProblem]:
    for call, base, names in results.new_fields(site.run, site.file, site.complaints):
        if base not in site.run.new.release.named:  # or a patch has seen to it
            listed = ", ".join(f"`{name}`" for name in names)
            message = f"this call does not fit {site.run.label(base)}: {base} requires {listed}."
            remedy = "pass them, or give them defaults in your class"
            yield PlacedProblem(call, Problem(base, message, remedy, raises=("TypeError",)))


RULE = Rule("bad-call", at_use=_at_use, at_complaints=_at_complaints)
