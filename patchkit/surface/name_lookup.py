"""Looking up a name in a module, and following it through imports and aliases."""

from __future__ import annotations

import ast
import types
from typing import TYPE_CHECKING

from msgspec.structs import replace

from patchkit.surface import lazy_names, standard
from patchkit.surface.answers import ABSENT, PRESENT, UNKNOWN, Definition, Found, Presence
from patchkit.surface.module import Module
from patchkit.surface.module_names import import_origin
from patchkit.surface.scope import Binding, BodyScope
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted, is_accessor, is_overload, statements

if TYPE_CHECKING:
    from patchkit.surface.model import Surface

_SET_BY_IMPORT = {"__name__", "__doc__", "__file__", "__spec__", "__loader__", "__package__"}
_SET_BY_IMPORT |= {"__dict__", "__builtins__", "__cached__"}
# A module may define its own `__dir__`, so a patch may add one.
_IN_EVERY_MODULE = _SET_BY_IMPORT.union(dir(types.ModuleType)) - {"__dir__"}


class NameLookup:
    """The part of a `Surface` that knows modules' names. It remembers its answers."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._answers: dict[tuple[str, str], Found] = {}
        # Modules import each other in circles, and aliases can form them too.
        self._under_way: set[tuple[str, str] | Target] = set()
        self._circles_met = 0

    def find(self, module: Module, name: str) -> Found:
        """Look up a name at the top level of a module."""
        key = (module.name, name)
        if key in self._answers:
            return self._answers[key]
        if key in self._under_way:
            self._circles_met += 1
            return self._submodule(module, name) or ABSENT
        circles_before = self._circles_met
        self._under_way.add(key)
        try:
            found = self._work_out(module, name)
        finally:
            self._under_way.remove(key)
        # An answer from inside a circle rests on a guess about the look-up that began it.
        if self._circles_met == circles_before or not self._under_way:
            self._answers[key] = found
        return found

    def global_meaning(self, module: Module, name: str) -> Definition | None:
        """Return what a name means in a module's own code: its annotations and builtins count."""
        found = self.find(module, name)
        if found.exists:
            return found.definition
        if name in module.scope.for_typing:
            return self._for_typing(module, name)
        return self._surface.find(Target("builtins", (name,))).definition

    def _work_out(self, module: Module, name: str) -> Found:
        """Try each way in which a module gets a name, the one that would win first."""
        own = self._bound_by_statement(module, name)
        starred = self._from_stars(module, name, is_bound=own is not None)
        if starred.presence is Presence.PRESENT:
            return starred
        if own:
            return own
        if starred.exists:
            return starred
        if name in module.served.names:
            return Found(Presence.PRESENT, self._served_definition(module, name))
        if submodule := self._submodule(module, name):
            return submodule
        if _is_implicit(module, name):
            return PRESENT
        if module.is_lazy:
            return self._from_stand_in(module, name)
        reflected = self._from_reflection(module, name)
        if reflected.exists:
            return reflected
        is_in_doubt = Presence.UNKNOWN in (starred.presence, reflected.presence)
        if is_in_doubt or module.is_open_ended or self._may_be_set_by_extension(module, name):
            return Found(Presence.UNKNOWN, self._hint(module, name))
        return ABSENT

    # Statements

    def _bound_by_statement(self, module: Module, name: str) -> Found | None:
        last = module.scope.names.get(name)
        if last is None:
            return None
        found = self.in_scope(module, module.scope, name, Target(module.name, (name,)))
        if found.definition is None and self._all_fail(last.bindings):
            return None
        return replace(found, presence=Presence.CONDITIONAL) if module.is_replaced else found

    def _all_fail(self, bindings: tuple[Binding, ...]) -> bool:
        """Whether every binding imports a name that its module certainly lacks."""
        circles_before = self._circles_met
        for binding in bindings:
            source = (
                self._surface.module(binding.origin.module) if binding.kind == "import" else None
            )
            if source is None:
                return False
            if source.is_package and binding.origin.name.startswith("_"):
                return False  # it may be a submodule that is built when the package is installed
            if self.find(source, binding.origin.name).presence is not Presence.ABSENT:
                return False
        return self._circles_met == circles_before

    def in_scope(self, module: Module, scope: BodyScope, name: str, target: Target) -> Found:
        """Follow a name that a module's or a class's body binds. `target` is its full name."""
        presence = Presence.PRESENT if scope.names[name].certain else Presence.CONDITIONAL
        for binding in _most_telling_first(scope, name):
            if definition := self.follow(module, target, binding):
                return Found(presence, definition)
        return Found(presence)

    def follow(self, module: Module, target: Target, binding: Binding) -> Definition | None:
        """Return what one binding of `target` comes to, through imports and aliases."""
        if binding.kind == "module":
            return self._surface.find(Target(binding.origin.module)).definition
        if binding.kind == "import":
            imported = Target(binding.origin.module, (binding.origin.name,))
            return self._surface.find(imported).definition
        if dotted(binding.value) and target not in self._under_way:
            self._under_way.add(target)
            try:
                aliased = self._aliased(module, target, binding.value)
            finally:
                self._under_way.remove(target)
            if aliased and aliased.kind != "value":
                return aliased
        return Definition(target, binding.kind, module, binding.node)

    def _aliased(self, module: Module, target: Target, value: ast.expr | None) -> Definition | None:
        """Return the b of `a = b`. In a class's body, b is a member before it is a global."""
        cls = self._surface.find(target.parent).definition if len(target.path) > 1 else None
        if cls and isinstance(value, ast.Name) and value.id in self._surface.scope_of(cls).names:
            return self._surface.member(cls, value.id).definition
        return self._surface.evaluate(module, value)

    # Star imports

    def _from_stars(self, module: Module, name: str, is_bound: bool) -> Found:
        """Look in a module's star imports, but not those that its own binding comes after."""
        scope = module.scope
        if name in scope.deleted:
            return ABSENT
        hidden_until = 0
        if is_bound and scope.names[name].certain:
            hidden_until = scope.names[name].bindings[-1].node.lineno
        best = ABSENT
        for star in reversed(scope.stars):
            if star.binding.node.lineno < hidden_until:
                break
            found = self.through_star(star.binding.origin.module, name)
            if found.presence is Presence.PRESENT and star.always:
                return found
            if found.exists and not best.exists:
                best = replace(found, presence=Presence.CONDITIONAL)
            elif found.presence is Presence.UNKNOWN and not best.exists:
                best = UNKNOWN
        return best

    def through_star(self, origin: str, name: str) -> Found:
        """Say whether `from origin import *` binds a name."""
        module = self._surface.module(origin)
        if module is None:
            return self._through_external_star(origin, name)
        if module.listed:
            if name in module.listed.names:
                return replace(self.find(module, name), presence=Presence.PRESENT)
            if not module.listed.may_hold_more:
                return ABSENT
        elif name.startswith("_") or name in module.served.names:
            # Only `__all__` exports these, and a compiled module without a stub may have one.
            return UNKNOWN if module.is_compiled and not module.path else ABSENT
        if _is_only_for_stub(module, name):
            return UNKNOWN
        found = self.find(module, name)
        if not found.exists:
            return found
        # A star import takes a submodule only if something else has imported it.
        is_unbound_submodule = name not in module.scope.names and self._submodule(module, name)
        return UNKNOWN if module.listed or is_unbound_submodule else found

    def _through_external_star(self, origin: str, name: str) -> Found:
        if origin not in standard.INSPECTED:
            return ABSENT if name.startswith("_") else UNKNOWN
        if standard.exports(origin, name):
            return self._surface.find(Target(origin, (name,)))
        return ABSENT

    # Names that no statement binds

    def _submodule(self, module: Module, name: str) -> Found | None:
        submodule = self._surface.module(f"{module.name}.{name}") if module.is_package else None
        if submodule is None:
            return None
        return Found(Presence.PRESENT, Definition(Target(submodule.name), "module", submodule))

    def _served_definition(self, module: Module, name: str) -> Definition | None:
        """Return what the module's `__getattr__` gives for a name, if its source is at hand."""
        target = Target(module.name, (name,))
        for binding in (module.served.names[name], module.scope.for_typing.get(name)):
            definition = self.follow(module, target, binding) if binding else None
            if definition and definition.module:
                return definition
        return None

    def _for_typing(self, module: Module, name: str) -> Definition | None:
        binding = module.scope.for_typing.get(name)
        return self.follow(module, Target(module.name, (name,)), binding) if binding else None

    def _hint(self, module: Module, name: str) -> Definition | None:
        """Guess at a name that a module computes, from what it tells type checkers."""
        hint = self._for_typing(module, name)
        for origin in [] if hint else lazy_names.stars_to_try(module, name):
            hint = hint or self.through_star(origin, name).definition
        return hint

    def _from_stand_in(self, module: Module, name: str) -> Found:
        """Look up a name that a lazy package does not bind. It may need an optional library."""
        declared = self._hint(module, name)
        if declared and declared.module:
            return Found(Presence.CONDITIONAL, declared)
        for new_type in module.reflection.classes:
            cls = self._surface.evaluate(module, new_type.expression)
            if not cls or not cls.module or lazy_names.may_serve(module, cls.module, name):
                return Found(Presence.UNKNOWN, declared)
            if self._surface.member(cls, name, on_class=True).exists:
                return PRESENT
        return ABSENT

    def _may_be_set_by_extension(self, module: Module, name: str) -> bool:
        """Compiled code can add names to a module, whose `__all__` is then their only trace."""
        if not module.listed or name not in module.listed.names:
            return False
        imported = map(self._surface.module, _names_imported_by(module))
        return any(other and other.is_compiled for other in imported)

    # Reflection

    def _from_reflection(self, module: Module, name: str) -> Found:
        """Look at what a module gains by writing to its own namespace or changing its type."""
        reflection = module.reflection
        if name in reflection.bound and name not in module.scope.deleted:
            return PRESENT
        for expression in reflection.copied:
            copied = self._copied_from(self._surface.evaluate(module, expression), name)
            if copied.exists:
                return copied
        is_in_doubt = reflection.may_set(name)
        for new_type in reflection.classes:
            cls = self._surface.evaluate(module, new_type.expression)
            if cls is None or cls.kind != "class":
                return UNKNOWN
            member = self._surface.member(cls, name, on_class=True)
            if member.exists:
                return member
            # A wrapper's `__getattr__` is taken to pass look-ups on to the module.
            is_computed = not new_type.wraps and self._surface.member(cls, "__getattr__").exists
            is_in_doubt |= is_computed or member.presence is Presence.UNKNOWN
        for expression in reflection.helpers:
            is_in_doubt |= _may_set(self._surface.evaluate(module, expression), name)
        return UNKNOWN if is_in_doubt else ABSENT

    def _copied_from(self, source: Definition | None, name: str) -> Found:
        """Look up a name that a loop over `dir(source)` would copy."""
        if source and source.kind == "value" and source.module and source.module.is_compiled:
            # A stub declares its submodules as variables, and they may have stubs of their own.
            submodule = Target(".".join((source.target.module, *source.target.path)))
            source = self._surface.find(submodule).definition
        if source is None or name.startswith("__") or _is_only_for_stub(source.module, name):
            return ABSENT
        return self._surface.attribute(source, name)


def _most_telling_first(scope: BodyScope, name: str) -> list[Binding]:
    """Order the bindings that may be a name's last by how much they say of what it is."""
    # Of `try: from a import b` and `except: b = None`, the import says more.
    bindings = sorted(scope.names[name].bindings, key=lambda binding: binding.kind == "value")
    if bindings[0].kind == "function" or _is_decorated_by_hand(bindings[0], name):
        # The definition proper says more than a setter, an overload or `f = decorate(f)`.
        proper = [binding for binding in scope.history[name] if _is_proper_definition(binding)]
        if proper and bindings[0] not in proper:
            bindings.insert(0, proper[-1])
    return bindings


def _is_decorated_by_hand(binding: Binding, name: str) -> bool:
    return isinstance(binding.value, ast.Call) and name in map(dotted, binding.value.args)


def _is_proper_definition(binding: Binding) -> bool:
    if binding.kind not in ("function", "class"):
        return False
    return not is_overload(binding.node) and not is_accessor(binding.node)


def _is_implicit(module: Module, name: str) -> bool:
    """Whether the import system sets a name, or a compiled module's stub only annotates it."""
    if name in _IN_EVERY_MODULE or (name == "__path__" and module.is_package):
        return True
    return module.is_compiled and name in module.scope.annotations


def _is_only_for_stub(module: Module | None, name: str) -> bool:
    """Whether a stub imports a name, which the compiled module itself then need not have."""
    last = module.scope.names.get(name) if module and module.is_compiled else None
    return last is not None and last.bindings[-1].kind in ("import", "module")


def _names_imported_by(module: Module) -> list[str]:
    """Return the full name of all that a module's top level imports. Some are no modules."""
    names: list[str] = []
    for statement in statements(module.syntax.body):
        if isinstance(statement, ast.Import):
            names += (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            origin = import_origin(statement, module.package)
            names += (origin, *(f"{origin}.{alias.name}" for alias in statement.names))
    return names


def _may_set(helper: Definition | None, name: str) -> bool:
    """Whether something that is called with a module may set a name in it."""
    if not (helper and helper.module and helper.node) or helper.kind != "function":
        return True
    writes = helper.module.writes
    return writes.copies_names(helper.node) or name in writes.spelled or name in writes.defined
