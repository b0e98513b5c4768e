"""Calls and constructors whose arguments no longer bind, or bind to something else."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from inspect import Parameter as Kinds

from patchkit.check import signatures
from patchkit.check.problems import Problem
from patchkit.check.resolution import Reached, Release, is_plain_function
from patchkit.check.signatures import positional
from patchkit.check.uses import Class, Use
from patchkit.surface import binding, parameters
from patchkit.surface.model import Definition
from patchkit.surface.parameters import Parameter, named
from patchkit.surface.scope import Function, decorator_names, dotted

# Decorators that leave a function's parameters as they are written.
_FAITHFUL = {
    "staticmethod",
    "classmethod",
    "abstractmethod",
    "cache",
    "lru_cache",
    "contextmanager",
    "final",
    "override",
}


def check(use: Use, new: Release, old: Release | None, ran_before: bool) -> Iterator[Problem]:
    call = use.call
    assert call
    now = _callee(use, new)
    if now is None:
        return
    target, current = now.target, parameters.of_call(new.surface, now.definition)  # type: ignore[arg-type]
    assert now.definition
    if current is None:
        return
    before = _callee(use, old) if old else None
    earlier = parameters.of_call(old.surface, before.definition) if old and before and before.definition else None
    trouble = _trouble(call, now, current, new)
    # A call that also binds as it is gets adapted only by a patch that can tell it for an old one.
    if any(
        not _trouble(call, now, each, new, forwards=False) and _is_old(call, each, trouble)
        for each in signatures.accepted_old(new, now.definition, deciding=not trouble)
    ):
        return
    label = new.context.label(target.package)
    remedy = f"it takes ({signatures.spelled(current)}); change the call, or add a `signature` patch"
    if trouble:
        if old and before and earlier is not None:
            if _trouble(call, before, earlier, old) and (ran_before or not _is_as_written(now.definition)):
                return
        elif now.guessed or not _is_as_written(now.definition) or (old and ran_before):
            return
        yield Problem("bad-call", target, f"this call does not fit {label}: {trouble}.", remedy, raises=("TypeError",))
    elif old and before and before.definition and earlier is not None and ran_before:
        count = _count(call, now)
        if signatures.accepted_old(new, now.definition):
            remedy = f"it takes ({signatures.spelled(current)}); change the call, or give its patch an `old_call_if`"
        for was, became in list(zip(positional(earlier), positional(current), strict=False))[:count]:
            if was != became and (was in named(current) or became in named(earlier)):
                message = f"in {label}, the argument that was `{was}` is taken for `{became}`."
                yield Problem("bad-call", target, message, remedy)
                return
        given = {*positional(earlier)[:count], *(each.arg for each in call.keywords)}
        for first, second in signatures.changed_types(before.definition, earlier, old, now.definition, current, new):
            if first.name in given:
                yield Problem("changed-type", target, signatures.type_change(first, second, label), remedy, "warning")


def _is_old(call: ast.Call, accepted: list[Parameter], trouble: str | None) -> bool:
    """With **kwargs an old list takes anything, which repairs only the keywords that it names."""
    unnamed = {each.arg for each in call.keywords if each.arg} - named(accepted).keys()
    return not (trouble and any(f"`{name}`" in trouble for name in unnamed))


def _callee(use: Use, release: Release) -> Reached | None:
    reached = release.reach(use.reference)
    definition = reached.definition
    if definition is None or reached.is_instance or not (definition.kind == "class" or is_plain_function(definition)):
        return None
    if definition.kind == "class" and not release.is_upstream(definition):
        # The plugin's own class, which may inherit upstream's constructor.
        for each in release.lineage_of(definition):
            if each is None or each.module is None:
                return None
            if release.is_upstream(each):
                return Reached(each.target, each)
            if "__init__" in release.surface.scope_of(each).names or parameters.generator_of(release.surface, each):
                return None
        return None
    if definition.target.name == "__init__" and (cls := release.surface.find(definition.target.parent).definition):
        if isinstance(use.reference.root, Class) and use.reference.via == "super":
            first = next((each for each in release.lineage(use.reference.root)[1:] if release.is_upstream(each)), cls)
            if first and first != cls and parameters.generator_of(release.surface, first):
                return Reached(first.target, first)  # a dataclass's constructor hides those further up
    return reached if release.is_upstream(definition) else None


def _count(call: ast.Call, callee: Reached) -> int:
    """Positional arguments, up to the first `*`, less a receiver that is passed by hand."""
    count = next((index for index, each in enumerate(call.args) if isinstance(each, ast.Starred)), len(call.args))
    definition = callee.definition
    if definition and isinstance(definition.node, Function) and parameters.has_receiver(definition):
        is_bound = callee.on_instance or "classmethod" in decorator_names(definition.node)
        return max(0, count - (not is_bound))
    return count


def _trouble(
    call: ast.Call, callee: Reached, taken: list[Parameter], release: Release, forwards: bool = True
) -> str | None:
    assert callee.definition
    keywords = _respelled([each.arg for each in call.keywords if each.arg], taken, callee.definition, release)
    more = len(keywords) < len(call.keywords) or any(isinstance(each, ast.Starred) for each in call.args)
    if problem := binding.mismatch(taken, _count(call, callee), keywords, more=more):
        return problem[0]
    passed_on = [name for name in keywords if name not in named(taken)]
    return _forwarded(callee.definition, passed_on, release) if forwards else None


def _respelled(keywords: list[str], taken: list[Parameter], callee: Definition, release: Release) -> list[str]:
    """A field that a manifest moves is passed to the constructor under either name."""
    if callee.kind != "class" or not release.patches:
        return keywords
    classes = [each.target for each in release.surface.lineage(callee) if each]

    def current(name: str) -> str:
        places = (release.context.moves.current(each.child(name)) for each in classes)
        return next((each.name for each in places if each and each.parent in classes), name)

    return [name if name in named(taken) else current(name) for name in keywords]


def _forwarded(callee: Definition, keywords: list[str], release: Release, depth: int = 3) -> str | None:
    """Follow **kwargs that a function hands, whole, to one other callable."""
    function = release.surface.member(callee, "__init__").definition if callee.kind == "class" else callee
    if not keywords or not depth or not function or not function.module or not isinstance(function.node, Function):
        return None
    rest = function.node.args.kwarg
    nodes = list(ast.walk(function.node)) if rest else []
    calls = [
        node
        for node in nodes
        if isinstance(node, ast.Call)
        and rest
        and any(not each.arg and dotted(each.value) == rest.arg for each in node.keywords)
    ]
    mentioned = {node.value for node in nodes if isinstance(node, ast.Constant)}
    inner = (
        release.surface.evaluate(function.module, calls[0].func) if len(calls) == 1 and dotted(calls[0].func) else None
    )
    taken = parameters.of_call(release.surface, inner) if inner else None
    if inner is None or taken is None:
        return None
    accepted = {name for each in (taken, *signatures.accepted_old(release, inner)) for name in named(each)}
    left = [
        name for name in _respelled(keywords, taken, inner, release) if name not in accepted and name not in mentioned
    ]
    if any(each.kind == Kinds.VAR_KEYWORD for each in taken):
        return _forwarded(inner, left, release, depth - 1)
    return f"it hands `{left[0]}` on to {inner.target}, which has no such parameter" if left else None


def _is_as_written(definition: Definition) -> bool:
    node = definition.node
    return not isinstance(node, Function) or all(each.rpartition(".")[2] in _FAITHFUL for each in decorator_names(node))
