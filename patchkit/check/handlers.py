"""Imports whose failure a `try` catches, and that do harm all the same."""

from __future__ import annotations

from patchkit.check.sites import UseSite
from patchkit.plugin.files import OWN_PACKAGE
from patchkit.plugin.guards import Attempt, handles
from patchkit.plugin.uses import Use, UseKind, uses_in

_IS_USED_LATER = "The `try` hides this, but the name is used later."
_HAS_NO_WAY_LEFT = "The import in the handler fails too."
_TAKES_OTHERS_ALONG = "The `try` hides this, and gives up its other imports with it."


def remark(site: UseSite) -> str:
    """Return why a handler does not make up for a use that fails, or "" if it may."""
    attempt = _innermost_attempt(site.use) if site.use.kind is UseKind.IMPORT else None
    if attempt and _leaves_unbound(site):
        return _IS_USED_LATER
    if attempt and _has_a_failing_fallback(site, attempt):
        return _HAS_NO_WAY_LEFT
    return _TAKES_OTHERS_ALONG if attempt and _takes_others_along(site, attempt) else ""


def _innermost_attempt(use: Use) -> Attempt | None:
    return next((guard for guard in reversed(use.guards) if isinstance(guard, Attempt)), None)


def _leaves_unbound(site: UseSite) -> bool:
    """Whether an import is in a `try` that only passes, and its name is called outside that."""
    use = site.use
    attempts = [guard for guard in use.guards if isinstance(guard, Attempt) and guard.only_passes]
    for later in uses_in(site.file) if attempts else ():
        if later.kind is UseKind.CALL and later.reference == use.reference:
            if attempts[-1] in later.binding_guards and attempts[-1] not in later.around.guards:
                return True
    return False


def _has_a_failing_fallback(site: UseSite, attempt: Attempt) -> bool:
    """Whether the handler imports what the baseline already lacked. Then this is what moved."""
    run = site.run
    fallbacks = [
        use.reference
        for use in uses_in(site.file)
        if use.kind is UseKind.IMPORT and any(handles(guard, attempt) for guard in use.guards)
    ]
    if not (fallbacks and run.old and site.before) or site.before.absence:
        return False
    values = (resolver.reach(way) for resolver in (run.old, run.new) for way in fallbacks)
    return all(value and value.absence for value in values)


def _takes_others_along(site: UseSite, attempt: Attempt) -> bool:
    """Whether a `try` that asks if upstream is installed has come to answer no."""
    run = site.run
    # A handler that turns to another library is there for those who lack upstream.
    packages = {OWN_PACKAGE, *run.new.release.packages}
    imports = [use for use in uses_in(site.file) if use.kind is UseKind.IMPORT]
    imports = [use for use in imports if use.reference.package in packages]
    if run.old is None or any(handles(guard, attempt) for use in imports for guard in use.guards):
        return False
    upstreams = (use for use in imports if use.reference.package in run.new.release.packages)
    tried = [use.reference for use in upstreams if _innermost_attempt(use) is attempt]
    before, now = (list(map(resolver.reach, tried)) for resolver in (run.old, run.new))
    worked = all(value and not value.absence for value in before) and site.ran_before
    return worked and any(value and not value.absence for value in now)
