"""A plugin's subclasses: overrides that fell behind or are called no more, and new abstract methods."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from patchkit.check import signatures
from patchkit.check.problems import Problem
from patchkit.check.references import lost_a_base
from patchkit.check.resolution import Release, is_plain_function
from patchkit.check.uses import Class
from patchkit.surface import parameters
from patchkit.surface.model import Definition
from patchkit.surface.scope import Function, decorator_names, is_accessor, is_overload


def _upstream(cls: Class, release: Release) -> list[Definition | None]:
    return [each for each in release.lineage(cls) if release.is_upstream(each)]


def _overridden(cls: Class, name: str, release: Release) -> Definition | None:
    definition = release.member(_upstream(cls, release), name).definition
    return definition if release.is_upstream(definition) else None


def check_method(cls: Class, method: Function, new: Release, old: Release | None) -> Iterator[Problem]:
    name = method.name
    if (name.startswith("__") and name != "__call__") or is_overload(method) or is_accessor(method):
        return
    now, before = _overridden(cls, name, new), _overridden(cls, name, old) if old else None
    what = f"{cls.node.name}.{name}"
    if now is None:
        own = new.definition_of(cls)
        if not old or not before or lost_a_base(own, own, new, old) or not _upstream(cls, new):
            return
        if not new.repairs([*new.lineage(cls), old.surface.find(before.target.parent).definition], name):
            message = (
                f"{what} overrides nothing in {new.context.label(before.target.package)}, so upstream never calls it."
            )
            is_used = new.mentions(before.target.package, name)  # as a hook that upstream looks for, say
            yield Problem(
                "dead-override", before.target, message, severity="warning" if is_used else "error", line=method.lineno
            )
        return
    own = Definition(new.definition_of(cls).target.child(name), "function", cls.module, method)
    if is_plain_function(now) and is_plain_function(own):
        taken = parameters.of_call(new.surface, own) or []
        for problem in signatures.stale(what, taken, (before or now).target, now, before, new, old):
            yield replace(problem, line=method.lineno)
    package = now.target.package
    if old and before and name != "__call__" and not new.mentions(package, name) and old.mentions(package, name):
        message = f"{new.context.label(package)} still defines `{name}`, but calls it nowhere, so {what} does not run."
        yield Problem(
            "dead-override", before.target, message, "see what its old callers call now", "warning", line=method.lineno
        )


def check_class(cls: Class, new: Release, old: Release | None, is_leaf: bool) -> Iterator[Problem]:
    for choices in cls.bases:
        for reference, _ in choices[:1] if len(choices) == 1 else ():
            base = new.reach(reference)
            was = old.reach(reference).definition if old else None
            if new.is_upstream(base.definition) and is_plain_function(base.definition) and not base.is_instance:
                if not old or (was and was.kind == "class"):
                    message = (
                        f"in {new.context.label(base.target.package)}, the base class {base.target} is a function."
                    )
                    yield Problem("changed-type", base.target, message, "inherit from the class that it returns")
    if not is_leaf or any(map(_is_abstract, (method for method, _ in cls.methods))):
        return
    known = _unimplemented(cls, old) if old else {}
    for name, method in _unimplemented(cls, new).items():
        if name not in known and not new.repairs(new.lineage(cls)[1:], name) and not _has_other_name(cls, method, new):
            enforced = any(
                each and (each.target.name in ("ABC", "Protocol") or _has_metaclass(each)) for each in new.lineage(cls)
            )
            message = (
                f"{cls.node.name} lacks `{name}`, which is abstract in {new.context.label(method.target.package)}."
            )
            yield Problem(
                "new-abstract-method",
                method.target,
                message,
                "implement it",
                "error" if enforced and old else "warning",
            )


def _has_other_name(cls: Class, method: Definition, release: Release) -> bool:
    """Whether a manifest makes one of the class's own methods the implementation."""
    owner = method.target.parent
    return any(
        release.context.moves.current(owner.child(own.name)) == method.target
        for own, _ in cls.methods
        if release.patches
    )


def _has_metaclass(cls: Definition) -> bool:
    return any(each.arg == "metaclass" for each in getattr(cls.node, "keywords", ()))


def _is_abstract(node: object) -> bool:
    return isinstance(node, Function) and any(each.endswith("abstractmethod") for each in decorator_names(node))


def _unimplemented(cls: Class, release: Release) -> dict[str, Definition]:
    lineage = release.lineage(cls)
    found: dict[str, Definition] = {}
    seen: set[str] = set()
    for each in lineage:
        if each is None:
            break  # a base that cannot be read may implement what follows
        scope = release.surface.scope_of(each)
        for name, live in scope.names.items():
            if name not in seen and _is_abstract(live.bindings[0].node) and release.is_upstream(each):
                found[name] = Definition(each.target.child(name), "function", each.module, live.bindings[0].node)
        seen.update(scope.names)
    return found
