"""Upstream's classes that one of the plugin's takes the place of, without inheriting from them."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict

from patchkit.check.searching import members, own_calls, spotting, text_search
from patchkit.check.searching.own_calls import CallShape
from patchkit.check.signatures import upstream_among, upstream_bases
from patchkit.check.sites import CheckRun, MethodSite
from patchkit.check.types.definitions import classes_named
from patchkit.plugin.definitions import PluginClass, is_unimplemented
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface import parameters
from patchkit.surface.model import Definition
from patchkit.surface.module_names import module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.nodes import Function

_CLASS = re.compile(rb"\nclass (\w+)\(([^)]*)\)")
_END_OF_CLASS = re.compile(rb"\n[\w@]")
_PUBLIC_METHOD = re.compile(rb"\n    (?:async )?def ([A-Za-z]\w*)\(")
_MOST_SIBLINGS = 2  # Where a base has more heirs, the plugin adds to them, and replaces none.
_MOST_EXAMINED = 8  # heirs by name, whose bases are looked up
_SHARE = 0.2  # of the methods that are called by a string, which their receivers' base declares
_ENOUGH_METHODS = 2  # in common, to show that a class is written to an interface


def heirs(tree: Tree, name: str) -> list[Target]:
    """Return the classes that have a base of this name."""
    return tree.derived(_ClassIndex).heirs.get(name, [])


def descendants(tree: Tree, name: str) -> list[Target]:
    """Return the heirs of a class, and theirs."""
    family = list(heirs(tree, name))
    for parent in family:  # it grows
        family += [heir for heir in heirs(tree, parent.name) if heir not in family]
    return family


def ancestors(tree: Tree, name: str) -> list[str]:
    """Return the names of a class's bases, and of theirs."""
    family = [name]
    for child in family:  # it grows
        family += [base for base in tree.derived(_ClassIndex).bases[child] if base not in family]
    return family[1:]


def lost_by_heirs(old: Tree, new: Tree, cls: str, member: str) -> Target | None:
    """Return a member that some heir of a class had, directly or not, and that none has now."""
    had = _heirs_with(old, cls, member)
    return had[0].child(member) if had and not _heirs_with(new, cls, member) else None


def _heirs_with(tree: Tree, cls: str, member: str) -> list[Target]:
    family = descendants(tree, cls)
    owners = members.owners_of(tree, member) if family else []
    return [heir for heir in family if heir in owners]


def is_optional(tree: Tree, cls: str, method: str) -> bool:
    """Whether several heirs of a class, and most of them, do without their own such method."""
    owners = {defined.target.parent for defined in members.methods_named(tree, method)}
    direct = heirs(tree, cls)
    lacking = [heir for heir in direct if owners.isdisjoint([heir, *descendants(tree, heir.name)])]
    return len(lacking) > max(_MOST_SIBLINGS, len(direct) / 2)


def interfaces(tree: Tree) -> dict[str, set[Target]]:
    """Return the protocols and the abstract classes, by each of their public methods."""
    return tree.derived(_ClassIndex).interfaces


def gains_of_protocols(old: Tree, new: Tree) -> list[Target]:
    """Return each public method that a protocol has gained."""
    protocols = set(heirs(old, "Protocol")).intersection(heirs(new, "Protocol"))
    return [
        protocol.child(method)
        for method, declaring in sorted(interfaces(new).items())
        for protocol in sorted(protocols.intersection(declaring), key=str)
        if protocol not in interfaces(old).get(method, ())
    ]


def constructions(tree: Tree, name: str) -> list[CallShape] | None:
    """Return the calls of a class, with its heirs' of `super().__init__`. See `of_name`."""
    calls = own_calls.of_name(tree, name)
    if calls is None:
        return None
    for heir in heirs(tree, name):
        path = tree.derived(_ClassIndex).paths[heir]
        for call in own_calls.in_file(tree, path, "__init__"):
            if call.receiver == "super()" and call.place == heir.child("__init__"):
                calls.append(call)
    return calls


class _ClassIndex:
    def __init__(self, tree: Tree) -> None:
        self.heirs: dict[str, list[Target]] = defaultdict(list)
        self.interfaces: dict[str, set[Target]] = defaultdict(set)
        self.bases: dict[str, list[str]] = defaultdict(list)
        self.paths: dict[Target, str] = {}
        for path, source in text_search.sources(tree).items():
            text = b"\n" + source if source.startswith(b"class") else source
            for header in _CLASS.finditer(text):
                cls = Target(module_name(path), (header[1].decode(),))
                self.paths[cls] = path
                bases = re.findall(r"\w+", header[2].decode(errors="replace"))
                self.bases[cls.name] += bases
                for base in bases:
                    self.heirs[base].append(cls)
                if "Protocol" in bases or "ABC" in bases:
                    end = _END_OF_CLASS.search(text, header.end())
                    body = text[header.end() : end.start() if end else None]
                    for method in _PUBLIC_METHOD.findall(body):
                        self.interfaces[method.decode()].add(cls)
        self._add_inherited_methods()

    def _add_inherited_methods(self) -> None:
        """An interface also has the methods of those that it extends."""
        all_interfaces: set[Target] = set().union(*self.interfaces.values())
        for declaring in self.interfaces.values():
            heirs = [heir for cls in declaring for heir in self.heirs.get(cls.name, ())]
            declaring.update(all_interfaces.intersection(heirs))


def few_heirs(run: CheckRun, base: Target) -> list[Target]:
    """Return upstream's own heirs of a class, if they are so few that a plugin's replaces them."""
    found = run.ask(heirs, base.package, base.name) or []
    if _MOST_SIBLINGS < len(found) <= _MOST_EXAMINED:  # some may be of a namesake of the base
        found = [heir for heir in found if _has_the_base(run, heir, base)]
    return found if len(found) <= _MOST_SIBLINGS else []


def _has_the_base(run: CheckRun, heir: Target, base: Target) -> bool:
    definition = definition_of(heir, run.new)
    bases = run.new.release.surface.bases(definition) if definition else []
    return any(other and other.target == base for other in bases)


def has_a_sibling_in_the_plugin(run: CheckRun, cls: Target) -> bool:
    """Whether the plugin has its own heir of a base, of which upstream has only this, or few."""
    definition, surface = definition_of(cls, run.new), run.new.release.surface
    lineage = surface.lineage(definition) if definition and definition.kind == "class" else []
    for heir, base in itertools.pairwise(upstream_among(lineage, run.new.release)):
        if heir.target in few_heirs(run, base.target) and run.has_direct_heir(base):
            return heir == definition or not run.spells(heir.target.name, spotting.words_of_code)
    return False


def sent_to_siblings(run: CheckRun, cls: PluginClass) -> list[Target]:
    """Return the methods that upstream calls by a string, and which only its own heirs implement.

    A base `Worker` may lack `profile`, though `send("profile")` goes to whichever heir is in use.
    """
    surface = run.new.release.surface
    bases = upstream_bases(Value(cls), run.new)
    sent = run.ask(own_calls.sent_names, bases[0].target.package) if bases else None
    declared = {name for base in bases for name in surface.scope_of(base).names} if sent else ()
    if not sent or len(sent.intersection(declared)) < _SHARE * len(sent):
        return []
    siblings = siblings_of(run, bases[0].target)
    if not siblings:
        return []
    in_all = sent.intersection(*(surface.scope_of(sibling).names for sibling in siblings))
    left_to_heirs = (name for name in in_all if _is_left_to_heirs(name, bases, run.new))
    return [siblings[0].target.child(name) for name in sorted(left_to_heirs)]


def siblings_of(run: CheckRun, base: Target) -> list[Definition]:
    """Return upstream's own direct heirs of a class, if they are few."""
    direct = (heir for heir in few_heirs(run, base) if _has_the_base(run, heir, base))
    return list(filter(None, (definition_of(heir, run.new) for heir in direct)))


def _is_left_to_heirs(name: str, bases: list[Definition], resolver: Resolver) -> bool:
    scopes = map(resolver.release.surface.scope_of, bases)
    live = next((scope.names[name] for scope in scopes if name in scope.names), None)
    return live is None or is_unimplemented(live.bindings[-1].node)


def model_of(site: MethodSite) -> Target | None:
    """Return upstream's method that one which overrides nothing is written to be called as."""
    run, name = site.run, site.method.name
    if run.old is None or name.startswith("_"):
        return None
    for package in sorted(run.new.release.packages):
        if run.new.release.world.tree(package) is run.old.release.world.tree(package):
            continue
        if name in (run.ask(own_calls.sent_names, package) or ()):
            for method in sent_to_siblings(run, site.cls):
                if method.name == name:
                    return method
        by_method = run.ask(interfaces, package) or {}
        for interface in sorted(by_method.get(name, ()), key=str):
            shared = [own for own in site.cls.methods if interface in by_method.get(own.name, ())]
            if len(shared) >= _ENOUGH_METHODS and follows(run, shared, interface):
                if not _is_named_after_another(site, interface):
                    return interface.child(name)
    return None


def _is_named_after_another(site: MethodSite, interface: Target) -> bool:
    """Whether upstream has a class of the same name, which only resembles the interface too."""
    run, name = site.run, site.cls.node.name
    if name == interface.name or not classes_named(run, interface.package, name):
        return False
    if interface in (run.ask(heirs, interface.package, "Protocol") or ()):
        return False  # a class needs no base to meet that
    return interface.name not in (run.ask(ancestors, interface.package, name) or ())


def namesake_of(site: MethodSite) -> Target | None:
    """Return the method in upstream's class of the same name, if the plugin's is a copy of that."""
    run, cls = site.run, site.cls
    if run.old is None or upstream_bases(Value(cls), run.new):
        return None
    for package in sorted(run.new.release.packages):
        for namesake in classes_named(run, package, cls.node.name):
            before = definition_of(namesake, run.old)
            theirs = run.old.release.surface.scope_of(before).names if before else {}
            shared = {method.name for method in cls.methods}.intersection(theirs)
            if site.method.name in shared and 2 * len(shared) > len(theirs) > _ENOUGH_METHODS:
                return namesake.child(site.method.name)
    return None


def follows(run: CheckRun, methods: list[Function], interface: Target) -> bool:
    """Whether enough methods name their parameters as an interface's do, in either release."""
    alike = [
        method
        for method in methods
        if any(_is_alike(method, interface, resolver) for resolver in (run.new, run.old))
    ]
    return len(alike) >= _ENOUGH_METHODS


def _is_alike(method: Function, interface: Target, resolver: Resolver | None) -> bool:
    theirs = definition_of(interface.child(method.name), resolver)
    if theirs is None or not isinstance(theirs.node, Function):
        return False
    own, model = parameters.of_method(method), parameters.of_method(theirs.node)
    required = parameters.required_names(model)
    return bool(required) and required == parameters.required_names(own)


def definition_of(target: Target, resolver: Resolver | None) -> Definition | None:
    """Return what a name is in a release, if there is such a release."""
    return resolver.release.surface.find(target).definition if resolver else None
