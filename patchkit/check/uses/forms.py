"""Functions that became properties or coroutines, or the reverse, and classes that are none now."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from patchkit.check.classes.replacements import may_override, overridden
from patchkit.check.classes.substitutes import OwnMember, own_members, substitute_at
from patchkit.check.rule import PlacedProblem, Problem
from patchkit.check.sites import CheckRun, FileSite, MethodSite, UseSite
from patchkit.check.uses import returns
from patchkit.check.uses.absences import became_a_function
from patchkit.check.uses.calls import FAITHFUL_DECORATORS
from patchkit.plugin.definitions import is_plain_function, is_property, only_raises
from patchkit.plugin.expressions import is_nothing, union_members
from patchkit.plugin.lexical import FileScopes, bound_name
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.plugin.value import Value
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, short_decorator_names, yields

PROPERTY, COROUTINE, PLAIN = "a property", "a coroutine function", "a plain function"
VARIABLE, CONTEXT_MANAGER = "a variable", "a context manager"


def form_of(node: ast.stmt | None) -> str:
    """Return what a `def` is, or "" if that says nothing of how it is used."""
    if is_property(node):
        return PROPERTY
    if not isinstance(node, Function) or short_decorator_names(node) - FAITHFUL_DECORATORS:
        return ""
    if isinstance(node, ast.AsyncFunctionDef):
        return "" if yields(node) else COROUTINE  # a plain function may give such a generator too
    return PLAIN


def _old_form(node: ast.stmt | None, new: str) -> str:
    """A variable is read as a property is, so it counts only where it has become a method."""
    is_a_variable = isinstance(node, ast.Assign | ast.AnnAssign)
    return VARIABLE if is_a_variable and new != PROPERTY else form_of(node)


def at_use(site: UseSite) -> Iterator[Problem]:
    if substitute := substitute_at(site):
        for member in own_members(site.run, substitute):
            yield from _of_own_member(site.run, member)
    if site.use.kind is UseKind.CALL and _is_a_union(site.now):
        yield from of_union(site.run, site.now, site.before, "call")
    if site.use.kind is UseKind.CALL:
        yield from _of_context_manager(site)
    node = _as_it_is_named(site.use) if not site.now.is_instance else None
    new = form_of(site.now.node) if node else ""
    old = _old_form(site.before.node, new) if new and site.before else ""
    if not node or not old or old == new:
        return
    if site.now.target in site.run.new.release.named or not site.ran_before:
        return
    parents = site.file.scopes.parents
    call = parents[node]
    if old == VARIABLE:  # it may have held a function, which is called or handed on as before
        is_indexed = isinstance(call, ast.Subscript) and call.value is node
        is_stale = is_indexed or isinstance(call, ast.BinOp)
    elif not isinstance(call, ast.Call) or call.func is not node:
        is_stale = old == PROPERTY and site.now.is_bound
    elif new == PROPERTY:
        is_stale = True
    elif new == COROUTINE:
        is_stale = returns.is_never_awaited(call, site.file)
    else:
        is_stale = isinstance(parents[call], ast.Await) and old == COROUTINE
    if is_stale:
        target = site.now.target
        yield Problem(target, _change(site.run, target, old, new), "use it as that")


def _of_context_manager(site: UseSite) -> Iterator[Problem]:
    """A function that became one raises nothing where it is only called. It does not run."""
    now, target = site.now.node, site.now.target
    if not isinstance(now, Function) or not site.before:
        return
    before = site.before.node
    if _is_a_context_manager(now) and form_of(before) == PLAIN:
        old, new = PLAIN, CONTEXT_MANAGER
    elif _is_a_context_manager(before) and form_of(now) == PLAIN and is_nothing(now.returns):
        old, new = CONTEXT_MANAGER, PLAIN
    else:
        return
    user = site.file.scopes.parents.get(site.use.node)
    if isinstance(user, ast.Expr if old == PLAIN else ast.withitem) and site.ran_before:
        if target not in site.run.new.release.named:
            yield Problem(target, _change(site.run, target, old, new), "use it as that")


def _is_a_context_manager(node: ast.stmt | None) -> bool:
    return isinstance(node, Function) and "contextmanager" in short_decorator_names(node)


def _as_it_is_named(use: Use) -> ast.expr | None:
    """Return an attribute that is read, or a plain name that is called."""
    match use.kind, use.node:
        case (UseKind.READ, ast.Attribute() as node) | (UseKind.CALL, ast.Call(ast.Name() as node)):
            return node
    return None


def at_method(site: MethodSite) -> Iterator[Problem]:
    """Upstream uses an override in the way of its own method."""
    run, own = site.run, form_of(site.method)
    now = overridden(site, run.new) if own and may_override(site.method) else None
    before = overridden(site, run.old) if now and form_of(now.node) not in ("", own) else None
    if now and before:
        member = OwnMember(site.title, site.method, before.target, now, before)
        yield from _of_own_member(run, member)


def _of_own_member(run: CheckRun, member: OwnMember) -> Iterator[Problem]:
    own, new, target = form_of(member.function), form_of(member.now.node), member.target
    old = _old_form(member.before.node, new)
    if own and new not in ("", own) and own == (PROPERTY if old == VARIABLE else old):
        if not only_raises(member.function) and target not in run.new.release.named:
            message = f"{_change(run, target, old, new)} {member.title} is still {own}."
            yield Problem(target, message, f"make it {new}")


def at_file(site: FileSite) -> Iterator[PlacedProblem]:
    """A class that became a function raises nothing as a key or in a comparison of types."""
    run, scopes = site.run, site.file.scopes
    for use in uses_in(site.file) if run.old else ():
        is_named = use.kind in (UseKind.IMPORT, UseKind.READ) and use.reference.steps
        if not is_named or not use.reference.steps[-1][0].isupper():
            continue
        now = run.new.reach(use.reference)
        if not (now and is_plain_function(now.node) and run.old):
            continue
        if became_a_function(run, now, run.old.reach(use.reference)):
            change = _change(run, now.target, "a class", "a function")
            message = f"{change} No object has it for its type."
            problem = Problem(now.target, message, "use the class that it returns", "warning")
            for mention in _mentions(use.node, scopes):
                if _stands_for_a_type(mention, scopes.parents[mention]):
                    yield PlacedProblem(mention, problem)


def _mentions(node: ast.AST, scopes: FileScopes) -> Sequence[ast.expr]:
    if isinstance(node, ast.alias):
        return scopes.uses(bound_name(node), node)
    return [node] if isinstance(node, ast.Attribute) else []


def _stands_for_a_type(mention: ast.expr, user: ast.AST) -> bool:
    match user:
        case ast.Dict(keys):
            return mention in keys
        case ast.Subscript(_, key):
            return key is mention and isinstance(user.ctx, ast.Store)
        case ast.Compare(ast.Call(ast.Name("type")) | ast.Attribute(attr="__class__")):
            return True
    return False


def _change(run: CheckRun, target: Target, old: str, new: str) -> str:
    return f"in {run.label(target)}, {target} is {new}, and no longer {old}."


def of_union(run: CheckRun, now: Value, before: Value | None, action: str) -> Iterator[Problem]:
    """Yield a problem if a class has become a union. `action` is what the plugin does with it."""
    if _is_a_union(now) and before and isinstance(before.node, ast.ClassDef):
        message = _change(run, now.target, "a class", "a union of classes")
        yield Problem(now.target, message, f"{action} one of those", raises=("TypeError",))


def _is_a_union(value: Value) -> bool:
    return not value.is_instance and len(union_members(getattr(value.node, "value", None))) > 1
