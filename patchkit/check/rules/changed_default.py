"""`changed-default`: the plugin relies on a default value, and that is another one now."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.rule import Problem, Rule
from patchkit.check.sites import UseSite
from patchkit.check.uses.calls import compared_call
from patchkit.plugin.uses import UseKind
from patchkit.surface import fields
from patchkit.surface.parameters import named
from patchkit.surface.targets import Target


def _at_use(site: UseSite) -> Iterator[Problem]:
    if site.run.old and site.now.target not in site.run.new.release.named:
        for problem in (*_of_omitted_arguments(site), *_of_field(site)):
            if site.ran_before:
                yield problem


def _of_omitted_arguments(site: UseSite) -> Iterator[Problem]:
    call = compared_call(site)
    if call is None or call.before is None or call.mismatch or call.now.unpacks:
        return
    old, given = named(call.before.parameters), call.now.given
    for name, parameter in named(call.now.parameters).items():
        if name in old and name not in given and _differ(old[name].default, parameter.default):
            change = _change(old[name].default, parameter.default)
            yield _problem(site, call.now.target, f"`{name}`, which this call leaves out,", change)


def _of_field(site: UseSite) -> Iterator[Problem]:
    now = fields.default_of(site.now.node) if site.use.kind is UseKind.READ else None
    if isinstance(now, ast.Constant) and site.now.is_bound and site.before:
        if _differ(before := fields.default_of(site.before.node), now):
            yield _problem(site, site.now.target, str(site.now.target), _change(before, now))


def _differ(old: ast.expr | None, new: ast.expr | None) -> bool:
    """Whether a literal became None or its opposite. Another number or text seldom breaks code."""
    if not (isinstance(old, ast.Constant) and isinstance(new, ast.Constant)):
        return False
    is_flipped = isinstance(old.value, bool) and new.value is (not old.value)
    return is_flipped or (new.value is None and old.value not in (None, ...))


def _change(old: ast.expr | None, new: ast.expr | None) -> str:
    assert old and new
    return f"`{ast.unparse(new)}` by default, and no longer `{ast.unparse(old)}`"


def _problem(site: UseSite, target: Target, subject: str, change: str) -> Problem:
    message = f"in {site.run.label(target)}, {subject} is {change}."
    return Problem(target, message, "set it, if you need the old value", "warning")


RULE = Rule("changed-default", at_use=_at_use)
