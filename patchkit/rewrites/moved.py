"""`moved`: whichever of two names exists provides the other.

An alias is one appended call of the runtime, so upstream's lines stay as they are.
"""

from __future__ import annotations

import ast

from patchkit.patches import keys
from patchkit.patches.entry import BareName, Name, PatchEntry
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import guards, structs
from patchkit.rewrites.shared.changes import AliasModule, Append, Broken, Obsolete, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.snippets import RUNTIME, block, quoted
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface import parameters
from patchkit.surface.model import Definition, Presence
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, decorator_names


class Moved(PatchEntry, kw_only=True):
    """A module, symbol, member or field has another name now. Whichever name exists provides the \
other."""

    moved: Name
    to: BareName

    verb = "moved"
    takes_modules = True
    is_alias = True

    def check(self) -> Target:
        target = keys.target_in_package(self.verb, self.moved)
        to = keys.name("to", self.to)
        if to.path and not target.path:
            cause = f"`{target}` is a module, but `{to}` is a name"
            raise BadKey("to", cause, "write both with a colon, or neither")
        return target

    @property
    def new_name(self) -> Target:
        return Target.parse(self.to)

    @property
    def other_packages(self) -> set[str]:
        return {self.new_name.package}

    def supplied_modules(self, target: Target) -> list[str]:
        return [holder.module for holder in Target(target.module).enclosing()]


def rewrite(patch: Patch[Moved], context: Context) -> Rewrite:
    old, new = patch.target, patch.entry.new_name
    moves = context.moves
    current = moves.current(new) or _unseen(context, new) or _unseen(context, old)
    if current is None:
        cause = context.gone(new).cause.removesuffix(".")
        remedy = "find where it went, and add a move from there"
        raise Broken(f"neither name exists: {cause}, nor {old}.", remedy)

    aliases = _AliasWriter(patch, context)
    destination = moves.current(new, avoiding=old) or moves.successors(new, avoiding=old)[-1]
    aliases.rewrite.claims[f"the move of {old}"] = _where_defined(context, destination)
    if _needs_alias(context, old, current, current):
        aliases.add(old, current)
    # On an older release, or a later one in which it moved again, the new name is missing too.
    provider_of_new = old if current == new else current
    if _needs_alias(context, new, provider_of_new, current) and _serves_new_name(patch, context):
        try:
            aliases.add(new, provider_of_new)
        except Broken:
            pass  # its class may not have been written yet, and old code has no use for it

    if aliases.rewrite.changes:
        return aliases.rewrite
    if moves.exists(old) and moves.exists(new):
        raise Obsolete(f"both {old} and {new} exist.")
    raise Obsolete(f"{old} needs no alias here.")


VERB = Verb(Moved, rewrite)


def _unseen(context: Context, target: Target) -> Target | None:
    """The first of a target's names that may exist though no source shows it."""
    successors = context.moves.successors(target)
    return next((name for name in successors if context.surface.find(name).is_unseen), None)


def _where_defined(context: Context, target: Target) -> Target:
    """The same for every re-export of one thing, so that patches which name either agree."""
    definition = context.surface.find(target).definition
    return definition.target if definition else target


def _needs_alias(context: Context, name: Target, provider: Target, current: Target) -> bool:
    """Whether a name is missing, or is bound on some paths only while the provider always is."""
    if name == provider:
        return False
    find = context.surface.find
    if find(name).presence is Presence.CONDITIONAL and find(provider).presence is Presence.PRESENT:
        return True
    return name != current and not context.moves.exists(name)


def _serves_new_name(patch: Patch[Moved], context: Context) -> bool:
    new = patch.entry.new_name
    if patch.is_catalogued or context.moves.is_path(new):
        return False
    return context.surface.module(new.package) is not None


class _AliasWriter:
    """Collects the changes and the claims for one patch's aliases."""

    def __init__(self, patch: Patch, context: Context) -> None:
        self.rewrite = Rewrite()
        self._patch = patch
        self._context = context
        self._surface = context.surface
        self._moves = context.moves

    def add(self, name: Target, provider: Target) -> None:
        """Make `name` stand for `provider`. Raises Broken if it cannot."""
        if not name.path:
            self._alias_module(name, provider)
        elif len(name.path) == 1:
            self._alias_symbol(name, provider)
        else:
            self._alias_member(name, provider)

    def _append(self, module: str, code: str) -> None:
        self.rewrite.changes.append(Append(module, block(self._patch, code)))

    def _alias_module(self, name: Target, provider: Target) -> None:
        if provider.path:
            raise Broken(f"{name} is a module, and {provider} is not.", "move its names one by one")
        self.rewrite.claims[str(name)] = provider
        self.rewrite.changes.append(AliasModule(name.module, provider.module))
        missing = [module for module in name.enclosing() if not self._surface.module(module.module)]
        for module in dict.fromkeys([name, missing[-1]]):
            self._show_in_package(module)

    def _show_in_package(self, module: Target) -> None:
        """Make a supplied module an attribute of its package, unless the name is taken there."""
        call = f"{RUNTIME}.alias_submodule(__name__, {quoted(module.name)})"
        if package := self._surface.module(module.parent.module):
            is_free = self._surface.name_in(package, module.name).presence is Presence.ABSENT
            if is_free and package.is_editable:
                self._append(module.parent.module, call)
        elif not self._moves.current(module.parent):
            self._append(self._moves.home(module.parent).module, call)

    def _alias_symbol(self, name: Target, provider: Target) -> None:
        home = self._moves.home(name.parent).child(name.name)
        if home == provider or (home != name and self._moves.exists(home)):
            return  # its module's own move takes care of it
        places = [home]
        if module := self._surface.module(home.module):
            self._context.require_source(module, home)
            places += self._star_reexports(home)
        self.rewrite.claims[str(home)] = _where_defined(self._context, provider)
        for place in places:
            arguments = f"__name__, {quoted(name.name)}, {quoted(provider)}"
            if self._may_turn_up(place):
                arguments += ", unless_present=True"
            call = f"{RUNTIME}.alias({arguments})"
            if self._patch.is_catalogued:
                call += ".outside_only()"
            self._append(place.module, call)

    def _may_turn_up(self, symbol: Target) -> bool:
        """Whether a module may have a name after all. A lazy stand-in is always asked first."""
        module = self._surface.module(symbol.module)
        is_in_doubt = self._surface.find(symbol).presence in (
            Presence.UNKNOWN,
            Presence.CONDITIONAL,
        )
        return is_in_doubt or bool(module and module.is_lazy)

    def _star_reexports(self, symbol: Target) -> list[Target]:
        """The names that a symbol had, and now lacks, in packages above it that import `*`."""
        if symbol.name.startswith("_"):
            return []
        reexports = []
        source = symbol.module
        for above in symbol.parent.enclosing()[1:]:
            package = self._surface.module(above.module)
            if not package or not package.is_editable:
                continue
            reexport = above.child(symbol.name)
            origins = {star.binding.origin.module for star in package.scope.stars}
            if source in origins and not self._surface.find(reexport).exists:
                reexports.append(reexport)
                source = above.module
        return reexports

    def _alias_member(self, name: Target, provider: Target) -> None:
        owner = self._context.definition(self._patch, name.parent)
        if owner.kind not in ("class", "function"):
            remedy = "move a member of the class that it is an instance of"
            raise Broken(f"{name.parent} is not a class.", remedy)
        if self._surface.attribute(owner, name.name).exists:
            return

        arguments = [".".join(owner.target.path), quoted(name.name)]
        path = self._path_from(owner, provider)
        if path:
            helper = "alias_member"
            arguments.append(quoted(".".join(path)))
            if len(path) == 1 and self._is_constructor_field(owner, path[0]):
                arguments.append("constructs=True")
                self.rewrite.changes += structs.open_constructor(self._surface, owner)
        else:
            self._require_static(provider, owner)
            helper = "alias_static"
            arguments.append(quoted(provider))
        if self._patch.is_catalogued:
            arguments.append("outside_only=True")

        subject = str(owner.target.child(name.name))
        self.rewrite.claims[subject] = path or _where_defined(self._context, provider)
        call = f"{RUNTIME}.{helper}({', '.join(arguments)})"
        code = guards.if_defined(self._surface, owner, call)
        self._append(owner.target.module, guards.harmless_if_catalogued(self._patch, code))

    def _path_from(self, owner: Definition, provider: Target) -> tuple[str, ...]:
        """The attributes that lead from an instance of `owner` to the provider, if any do."""
        lineage = self._surface.lineage(owner) if owner.kind == "class" else []
        for holder in provider.enclosing()[1 : len(provider.path)]:
            definition = self._surface.find(holder).definition
            if definition and definition in lineage:
                return provider.path[len(holder.path) :]
        return ()

    def _is_constructor_field(self, owner: Definition, name: str) -> bool:
        """Whether a member is data that the constructor may take under the same name."""
        member = self._surface.attribute(owner, name).definition
        if member and member.kind != "value":
            return False
        taken = parameters.of_call(self._surface, owner)
        return taken is None or name in parameters.named(taken)

    def _require_static(self, provider: Target, owner: Definition) -> None:
        definition = self._surface.find(provider).definition
        if (definition and _needs_instance(definition)) or self._moves.is_path(provider):
            raise Broken(
                f"{provider} belongs to instances of another class than {owner.target}.",
                "add a move for the class, or give the path from the class, "
                "such as Class.part.member",
            )


def _needs_instance(definition: Definition) -> bool:
    if len(definition.target.path) < 2:
        return False
    if isinstance(definition.node, Function):
        return {"staticmethod", "classmethod"}.isdisjoint(decorator_names(definition.node))
    return definition.kind == "value" and not isinstance(definition.node, ast.Assign)
