"""`new-abstract-method`: a class of the plugin's lacks a method that upstream has made abstract."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from patchkit.check.classes import expected, imported, inherited, relatives, substitutes
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.searching import spotting
from patchkit.check.signatures import upstream_bases
from patchkit.check.sites import CheckRun, ClassSite, FileSite, MethodSite, UseSite
from patchkit.plugin.definitions import PluginClass, is_abstract, is_unimplemented
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import UseKind
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition, Found, Presence
from patchkit.surface.targets import Target


def _at_class(site: ClassSite) -> Iterator[Problem]:
    if site.cls.patched or site.run.new.inheritance.is_mixin(site.cls):
        return  # it has no objects of its own
    yield from _only_in_siblings(site)
    for call, method in imported.unserved_calls(site):
        if method is None:
            message = (
                f"in {site.run.label(call.place)}, {call.place} calls `{call.name}` "
                f"on a {site.cls.node.name}, which lacks it."
            )
            yield Problem(call.place, message, "implement it, if your users reach it", "warning")
    if any(map(is_abstract, site.cls.methods)):
        return
    yield from _expected(site)
    if (problems := list(_abstract(site))) and _is_meant_to_have_objects(site):
        yield from problems
    yield from _only_raising(site)


def _expected(site: ClassSite) -> Iterator[Problem]:
    """Members that are expected for one reason are one finding."""
    by_reason: dict[str, list[Target]] = {}
    for member, reason in expected.newly_of(site):
        if not _is_repaired(site, member):
            by_reason.setdefault(reason, []).append(member)
    for reason, members in by_reason.items():
        names = ", ".join(f"`{member.name}`" for member in members)
        message = f"this class lacks {names}. In {site.run.label(members[0])}, {reason}."
        yield Problem(members[0], message, "provide that, if your users reach it", "warning")


def _is_meant_to_have_objects(site: ClassSite) -> bool:
    run, cls = site.run, site.cls
    return not run.new.subclasses(cls) or run.spells(cls.node.name, spotting.constructed)


def _abstract(site: ClassSite) -> Iterator[Problem]:
    run, cls = site.run, site.cls
    lacking = _unimplemented(Value(cls), run.new, is_abstract)
    lacked_before = _unimplemented(Value(cls), run.old, is_abstract) if lacking and run.old else {}
    if lacking.keys() & lacked_before.keys() and _is_enforced(site):
        return  # it could have no instances before either
    for name, method in lacking.items():
        if name not in lacked_before and not _is_repaired(site, method):
            message = f"{cls.node.name} lacks `{name}`, which is abstract in {run.label(method)}."
            is_error = run.old and _is_enforced(site)
            yield Problem(method, message, "implement it", "error" if is_error else "warning")


def _is_enforced(site: ClassSite) -> bool:
    ancestors = filter(None, site.run.new.lineage(Value(site.cls)).order)
    return any(map(_enforces_abstract_methods, ancestors))


def _only_in_siblings(site: ClassSite) -> Iterator[Problem]:
    """Upstream may add methods to its own heir of a base, and call them by a string on any heir."""
    run, cls = site.run, site.cls
    if run.old is None or len(run.new.lineage(Value(cls)).own) > 1:
        return  # it is said once, of the first of the plugin's line
    sent = relatives.sent_to_siblings(run, cls)
    lacking = [method for method in sent if _is_newly_lacking(site, method)]
    if lacking:
        sibling = lacking[0].parent
        names = ", ".join(f"`{method.name}`" for method in lacking)
        message = (
            f"this class lacks {names}, which its sibling {sibling.name} has gained, "
            f"and which {run.label(sibling)} calls by a string."
        )
        yield Problem(sibling, message, "implement what your users reach", "warning")


def _is_newly_lacking(site: ClassSite, method: Target) -> bool:
    run = site.run
    found = run.new.inheritance.find(run.new.lineage(Value(site.cls)).order, method.name)
    if not (run.old and isinstance(found, Found)) or _is_repaired(site, method):
        return False
    before = relatives.definition_of(method, run.old)
    if found.presence is Presence.ABSENT:
        return not before and relatives.definition_of(method.parent, run.old) is not None
    # The base only raises. If that method is new too, it has a finding of its own.
    is_unserved = found.definition is not None and is_unimplemented(found.definition.node)
    return is_unserved and before is not None and is_unimplemented(before.node)


def _only_raising(site: ClassSite) -> Iterator[Problem]:
    """A new method that raises NotImplementedError is abstract in all but name, if it is called."""
    run, cls = site.run, site.cls
    lacking = _unimplemented(Value(cls), run.new, is_unimplemented) if run.old else {}
    if run.old is None or not lacking:
        return
    before = run.old.lineage(Value(cls)).order
    for name, method in lacking.items():
        found = run.old.inheritance.find(before, name)
        is_new = isinstance(found, Found) and not found.exists and not _is_repaired(site, method)
        is_called = is_new and run.mentions(run.new.release, method.package, name)
        if is_called and _should_have(site, name) and not _is_optional(run, method):
            message = (
                f"this class lacks `{name}`, which {run.label(method)} calls, "
                f"and which only raises in {method.parent.name}."
            )
            yield Problem(method, message, "implement it, if your users reach it", "warning")


def _is_optional(run: CheckRun, method: Target) -> bool:
    """If upstream's own heirs can do without it, it is called only on those that offer it."""
    return bool(run.ask(relatives.is_optional, method.package, method.parent.name, method.name))


def _should_have(site: ClassSite, name: str) -> bool:
    """Blame the first of the plugin's line; or each last one, where some heir has the method."""
    resolver = site.run.new
    first = resolver.lineage(Value(site.cls)).own[-1]
    is_up_to_heirs = any(name in heir.defined_names for heir in resolver.subclasses(first))
    if is_up_to_heirs or any(map(is_abstract, first.methods)):
        return not resolver.subclasses(site.cls)
    if site.cls == first or resolver.inheritance.is_mixin(first):
        return True
    return not upstream_bases(Value(first), resolver)


def _unimplemented(
    cls: Value, resolver: Resolver, must_be_replaced: Callable[[ast.AST], bool]
) -> dict[str, Target]:
    """Return upstream's abstract methods that nothing before them in the lineage defines."""
    release = resolver.release
    abstract: dict[str, Target] = {}
    defined: set[str] = set()
    for ancestor in resolver.lineage(cls).order:
        if ancestor is None:
            break  # a base that cannot be read may implement what follows
        if isinstance(ancestor, PluginClass):
            defined |= ancestor.defined_names
            continue
        for name, live in release.surface.scope_of(ancestor).names.items():
            if name not in defined and must_be_replaced(live.bindings[0].node):
                if release.is_upstream(ancestor):
                    abstract[name] = ancestor.target.child(name)
            defined.add(name)
    return abstract


def _is_repaired(site: ClassSite, method: Target) -> bool:
    """Whether a patch supplies the method, or makes one of the class's own its implementation."""
    release = site.run.new.release
    if not release.patches:
        return False
    bases = filter(None, site.run.new.lineage(Value(site.cls)).order[1:])
    if any(release.repaired(base.target.child(method.name)) for base in bases):
        return True
    as_upstreams = (method.parent.child(own.name) for own in site.cls.methods)
    return method in map(release.context.moves.current, as_upstreams)


def _enforces_abstract_methods(cls: PluginClass | Definition) -> bool:
    has_metaclass = any(keyword.arg == "metaclass" for keyword in getattr(cls.node, "keywords", ()))
    return has_metaclass or cls.target.name in ("ABC", "Protocol")


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    """An object in a field may be written to take the place of one of upstream's."""
    for node in site.file.scopes.classes:
        cls = PluginClass(site.file, node)
        for store, name, own, user in inherited.lacking_in_fields(site.run, cls):
            message = (
                f"in {site.run.label(user)}, {user} uses `self.{store.attr}.{name}`, "
                f"and {own.node.name} has no `{name}`."
            )
            remedy = "implement it, if your users reach it"
            yield PlacedProblem(store, Problem(user, message, remedy, "warning"))


def _of_construction(site: UseSite) -> Iterator[Problem]:
    """The plugin builds one of upstream's classes, which has become abstract."""
    run, cls = site.run, site.now
    is_a_class = isinstance(cls.node, ast.ClassDef) and not (cls.is_own or cls.is_instance)
    if not (is_a_class and run.old and site.before) or cls.is_guessed:
        return
    if not any(map(_enforces_abstract_methods, filter(None, run.new.lineage(cls).order))):
        return
    maker = run.new.attribute(cls, "__new__")
    if maker and run.new.release.is_upstream(maker.definition):
        return  # that may give an object of an heir
    lacking = _unimplemented(cls, run.new, is_abstract)
    if lacking and not _unimplemented(site.before, run.old, is_abstract) and site.ran_before:
        message = f"in {run.label(cls.target)}, {cls.target} is abstract, by `{min(lacking)}`."
        yield Problem(cls.target, message, "build one of its heirs", raises=("TypeError",))


def _at_use(site: UseSite) -> Iterator[Problem]:
    if site.use.kind is UseKind.CALL:
        yield from _of_construction(site)
    if substitute := substitutes.substitute_at(site):
        yield from _of_substitute(site.run, substitute)


def _at_method(site: MethodSite) -> Iterator[Problem]:
    if substitute := substitutes.returned_at(site):
        yield from _of_substitute(site.run, substitute)


def _of_substitute(run: CheckRun, substitute: substitutes.Substitute) -> Iterator[Problem]:
    for member in substitutes.lacking_members(run, substitute):
        message = (
            f"{substitute.cls.node.name} lacks `{member.name}`, which the class that it "
            f"replaces has gained, and which {run.label(member)} uses."
        )
        yield Problem(member, message, "implement it, if your users reach it", "warning")


RULE = Rule(
    "new-abstract-method",
    at_use=_at_use,
    at_class=_at_class,
    at_method=_at_method,
    at_file=_at_file,
)
