"""A class's lineage across the plugin and upstream, and the member that Python would find in it."""

from __future__ import annotations

import ast
import builtins
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import last_name, without_subscript
from patchkit.plugin.files import PluginFile
from patchkit.plugin.value import Value
from patchkit.surface.answers import ABSENT, IN_DOUBT, OBJECT, PRESENT
from patchkit.surface.lineage import Lineages
from patchkit.surface.model import Definition, Found, Surface
from patchkit.surface.targets import Target
from patchkit.syntax.text import words_of

BASES = re.compile(r"class[ \t]+\w+\(([^)]*)")
PLAIN_BASES = ("abc", "builtins", "typing")  # the packages of those that bring no members

Ancestor = PluginClass | Definition | None  # None stands for the bases that cannot be resolved


class Lineage(NamedTuple):
    """The classes in which a value's members are looked for, each list nearest first."""

    order: Sequence[Ancestor]  # all of them, like `__mro__`
    own: list[PluginClass]
    foreign: list[Target]  # the other bases of those, as they are spelled; known without a release


class Inheritance:
    """The lineages on one release.

    `resolve` says what the expression of a base is, and `described` what an annotation stands for.

    With `places_mixins`, a class that inherits nothing foreign goes on as its first heir does:
    after `class Runner(Mixin, Base)`, the lineage of `Mixin` has `Base`. Without such an heir, it
    goes on with the class that it declares `self` to be. That is only a guess.
    """

    def __init__(
        self,
        surface: Surface,
        resolve: Callable[[PluginFile, ast.expr], Value | None],
        described: Callable[[PluginFile, ast.expr, ast.AST], Value | None],
        places_mixins: bool,
    ) -> None:
        self._places_mixins = places_mixins
        self._surface = surface
        self._resolve = resolve
        self._described = described
        self._lineages: Lineages[PluginClass | Definition] = Lineages(self._ancestors, OBJECT)
        self._of_classes: dict[PluginClass, Lineage] = {}

    def lineage(self, value: Value) -> Lineage:
        """Return the lineage of a class, of an instance's class, or of what `super()` searches."""
        skipped = 1 if value.is_super else 0
        if isinstance(value.what, PluginClass):
            whole = self._of_class(value.what)
            return Lineage(whole.order[1:], whole.own[1:], whole.foreign) if skipped else whole
        definition = value.definition
        is_class = definition is not None and definition.kind == "class"
        order = self._lineages.of(definition) if definition and is_class else [definition]
        return Lineage(order[skipped:], [], [value.what] if value.what.path else [])

    def _of_class(self, cls: PluginClass) -> Lineage:
        if cls not in self._of_classes:
            self._of_classes[cls] = self._lineage_of_class(cls)
        return self._of_classes[cls]

    def _lineage_of_class(self, cls: PluginClass) -> Lineage:
        order: Sequence[Ancestor] = self._lineages.of(cls)
        if self._places_mixins and not _has_a_foreign_class(order):
            guesses = itertools.chain(self._orders_in_heirs(cls), self._orders_in_hosts(cls))
            order = next(filter(_has_a_foreign_class, guesses), order)
        own = [ancestor for ancestor in order if isinstance(ancestor, PluginClass)]
        bases = [base for heir in own for base in self.bases(heir) if base]
        foreign = [base for base in bases if isinstance(base.what, Target) and base.what.path]
        places = {ancestor: place for place, ancestor in enumerate(order) if ancestor}
        foreign.sort(key=lambda base: places.get(base.definition or OBJECT, len(order)))
        return Lineage(order, own, [base.target for base in foreign])

    def is_mixin(self, cls: PluginClass) -> bool:
        """Whether it has foreign bases only by such a guess."""
        return self._of_class(cls).order != self._lineages.of(cls)

    def _orders_in_heirs(self, mixin: PluginClass) -> Iterator[Sequence[Ancestor]]:
        """Yield the rest of each direct heir's lineage, from the mixin on."""
        for file in mixin.file.plugin.search(mixin.node.name, names_among_several_bases):
            for node in file.scopes.classes:
                if len(node.bases) > 1 and mixin.node.name in map(last_name, node.bases):
                    order = self._lineages.of(PluginClass(file, node))
                    if mixin in order:
                        yield order[order.index(mixin) :]

    def _orders_in_hosts(self, mixin: PluginClass) -> Iterator[Sequence[Ancestor]]:
        """Yield its lineage, followed by that of each foreign class that it says `self` is."""
        own = [ancestor for ancestor in self._lineages.of(mixin) if ancestor != OBJECT]
        for annotation, at in mixin.declared_hosts():
            host = self._described(mixin.file, annotation, at)
            if host and host.definition and host.definition.kind == "class":
                yield [*own, *self._lineages.of(host.definition)]

    def bases(self, cls: PluginClass) -> list[Value | None]:
        """Return what each base is, or None where that is not evident or it is a builtin."""
        return [self._resolve(cls.file, without_subscript(base)) for base in cls.bases]

    def has_unclear_base(self, cls: PluginClass) -> bool:
        """Whether a base is so unclear that it could be any class."""
        for written, base in zip(cls.bases, self.bases(cls), strict=True):
            if base is None and not _unbound_name(cls.file, written):
                return True
        return False

    def _ancestors(self, cls: PluginClass | Definition) -> Sequence[Ancestor]:
        if isinstance(cls, Definition):
            return self._surface.bases(cls)
        pairs = zip(cls.bases, self.bases(cls), strict=True)
        return [_ancestor(base) if base else _builtin(cls.file, written) for written, base in pairs]

    def find(self, order: Sequence[Ancestor], name: str) -> PluginClass | Found:
        """Return the plugin's class that a member comes from, or else what upstream has of it."""
        may_be_hidden = is_in_doubt = False
        for ancestor in order:
            if ancestor is None:
                may_be_hidden = True
            elif isinstance(ancestor, PluginClass):
                if name in ancestor.members or ancestor.stores(name):
                    return ancestor
                may_be_hidden |= "__getattr__" in ancestor.members
            else:
                own = self._surface.own_member(ancestor, name)
                if own.exists:
                    return own
                is_in_doubt |= own.doubt_is_remote
                may_be_hidden |= own.is_unseen
                may_be_hidden |= "__getattr__" in self._surface.scope_of(ancestor).names
        of_all = self._surface.own_member(OBJECT, name)
        is_in_doubt |= of_all.doubt_is_remote
        # Decorators and other libraries' bases add special names, but never `__post_init__`.
        is_special = name.startswith("__") and name.endswith("__") and name != "__post_init__"
        if (is_special and may_be_hidden) or of_all.exists:
            return PRESENT
        return IN_DOUBT if may_be_hidden or is_special or is_in_doubt else ABSENT


def names_among_several_bases(text: str) -> set[str]:
    return words_of(" ".join(bases for bases in BASES.findall(text) if "," in bases))


def _has_a_foreign_class(order: Sequence[Ancestor]) -> bool:
    others = (ancestor for ancestor in order if not isinstance(ancestor, PluginClass))
    return any(other is None or other.target.package not in PLAIN_BASES for other in others)


def _ancestor(base: Value) -> Ancestor:
    if base.is_instance:
        return None
    if isinstance(base.what, PluginClass):
        return base.what
    is_class = base.definition and base.definition.kind in ("class", "external")
    return base.definition if is_class else None


def _builtin(file: PluginFile, base: ast.expr) -> Definition | None:
    name = _unbound_name(file, base)
    if name and hasattr(builtins, name):
        return Definition(Target("builtins", (name,)), "external")
    return None


def _unbound_name(file: PluginFile, base: ast.expr) -> str | None:
    node = without_subscript(base)
    if isinstance(node, ast.Name) and not file.scopes.bindings(node.id, node):
        return node.id
    return None
