"""`moved`: whichever of two names exists provides the other."""

from __future__ import annotations

import ast

from patchkit.patches import keys
from patchkit.patches.entry import BareName, Name, PatchEntry
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.catalogued import unless_it_fails
from patchkit.rewrites.shared.changes import AliasModule, Append, Broken, Obsolete, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.snippets import RUNTIME, block, quoted
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface import parameters
from patchkit.surface.model import Definition, Presence
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import decorator_names


class Moved(PatchEntry, kw_only=True):
    """A module, symbol, member or field has another name now. Whichever name exists provides the other."""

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
    moves, surface = context.moves, context.surface
    provider = moves.current(new) or _unseen(context, new) or _unseen(context, old)
    if provider is None:
        cause = context.gone(new).cause.removesuffix(".")
        raise Broken(
            f"neither name exists: {cause}, nor {old}.",
            "find where it went, and add a move from there",
        )
    result = Rewrite()
    elsewhere = moves.current(new, avoiding=old) or moves.successors(new, avoiding=old)[-1]
    result.claims[f"the move of {old}"] = _identity(context, elsewhere)

    for name, other in ((old, provider), (new, old if provider == new else provider)):
        found = surface.find(name)
        sometimes = (
            found.presence is Presence.CONDITIONAL
            and surface.find(other).presence is Presence.PRESENT
        )
        if (
            name == other
            or (moves.exists(name) and not sometimes)
            or (name == provider and not sometimes)
        ):
            continue
        if name == new and (
            patch.is_catalogued or moves.is_path(name) or not surface.module(name.package)
        ):
            continue
        try:
            _provide(patch, context, result, name, other)
        except Broken:
            # The current name's class may not have been written yet, and old code has no use for it.
            if name == old:
                raise
    if not result.changes:
        both = moves.exists(old) and moves.exists(new)
        raise Obsolete(f"both {old} and {new} exist." if both else f"{old} needs no alias here.")
    return result


def _unseen(context: Context, target: Target) -> Target | None:
    return next(
        (each for each in context.moves.successors(target) if context.surface.find(each).is_unseen),
        None,
    )


def _identity(context: Context, target: Target) -> Target:
    definition = context.surface.find(target).definition
    return definition.target if definition else target


def _provide(
    patch: Patch, context: Context, result: Rewrite, name: Target, provider: Target
) -> None:
    if not name.path:
        _module(patch, context, result, name, provider)
    elif len(name.path) == 1:
        _symbol(patch, context, result, name, provider)
    else:
        _member(patch, context, result, name, provider)


def _module(
    patch: Patch, context: Context, result: Rewrite, name: Target, provider: Target
) -> None:
    if provider.path:
        raise Broken(f"{name} is a module, and {provider} is not.", "move its names one by one")
    result.claims[str(name)] = provider
    result.changes.append(AliasModule(name.module, provider.module))
    outermost = [each for each in name.enclosing() if not context.surface.module(each.module)][-1]
    for each in {name, outermost}:
        parent = context.surface.module(each.parent.module)
        free = not parent or context.surface.name_in(parent, each.name).presence is Presence.ABSENT
        if free and (parent.is_editable if parent else not context.moves.current(each.parent)):
            call = f"{RUNTIME}.alias_submodule(__name__, {quoted(each.name)})"
            holder = each.parent if parent else context.moves.home(each.parent)
            result.changes.append(Append(holder.module, block(patch, call)))


def _symbol(
    patch: Patch, context: Context, result: Rewrite, name: Target, provider: Target
) -> None:
    surface = context.surface
    home = context.moves.home(name.parent)
    here = home.child(name.name)
    if here == provider or (here != name and context.moves.exists(here)):
        return  # its module's own move takes care of it
    homes = [here]
    if module := surface.module(home.module):
        context.require_source(module, here)
        # A package that star-imports the module passed the name on.
        for above in home.enclosing()[1:] if not name.name.startswith("_") else ():
            package = surface.module(above.module)
            origins = (
                {star.origin[0] for star, _ in package.scope.stars}
                if package and package.is_editable
                else set()
            )
            if homes[-1].module in origins and not surface.find(above.child(name.name)).exists:
                homes.append(above.child(name.name))
    result.claims[str(here)] = _identity(context, provider)
    for each in homes:
        arguments = f"__name__, {quoted(name.name)}, {quoted(provider)}"
        if surface.find(each).presence in (Presence.UNKNOWN, Presence.CONDITIONAL):
            arguments += ", unless_present=True"
        call = f"{RUNTIME}.alias({arguments})"
        if patch.is_catalogued:
            call += ".outside_only()"
        result.changes.append(Append(each.module, block(patch, call)))


def _member(
    patch: Patch, context: Context, result: Rewrite, name: Target, provider: Target
) -> None:
    owner = context.definition(patch, name.parent)
    if owner.kind not in ("class", "function"):
        raise Broken(
            f"{name.parent} is not a class.", "move a member of the class that it is an instance of"
        )
    if context.surface.attribute(owner, name.name).exists:
        return
    spelled = ".".join(owner.target.path)
    audience = ", outside_only=True" if patch.is_catalogued else ""
    path = _path_from(context, owner, provider)
    if path:
        taken = parameters.of_call(context.surface, owner)
        member = context.surface.attribute(owner, path[0]).definition
        is_data = len(path) == 1 and (member is None or member.kind == "value")
        constructs = is_data and (taken is None or path[0] in parameters.named(taken))
        arguments = f"{spelled}, {quoted(name.name)}, {quoted('.'.join(path))}{', constructs=True' * constructs}"
        call = f"{RUNTIME}.alias_member({arguments}{audience})"
        result.changes += context.open_constructor(owner) if constructs else []
    elif _needs_instance(context.surface.find(provider).definition) or context.moves.is_path(
        provider
    ):
        remedy = (
            "add a move for the class, or give the path from the class, such as Class.part.member"
        )
        raise Broken(
            f"{provider} belongs to instances of another class than {owner.target}.", remedy
        )
    else:
        call = (
            f"{RUNTIME}.alias_static({spelled}, {quoted(name.name)}, {quoted(provider)}{audience})"
        )
    result.claims[str(owner.target.child(name.name))] = path or _identity(context, provider)
    code = unless_it_fails(patch, context.guarded(owner, call))
    result.changes.append(Append(owner.target.module, block(patch, code)))


def _path_from(context: Context, owner: Definition, provider: Target) -> tuple[str, ...]:
    """The attributes that lead from an instance of `owner` to the provider, if any do."""
    lineage = context.surface.lineage(owner) if owner.kind == "class" else []
    for holder in provider.enclosing()[1 : len(provider.path)]:
        definition = context.surface.find(holder).definition
        if definition and definition in lineage:
            return provider.path[len(holder.path) :]
    return ()


def _needs_instance(definition: Definition | None) -> bool:
    if definition is None or len(definition.target.path) < 2:
        return False
    if isinstance(definition.node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        return not {"staticmethod", "classmethod"} & set(decorator_names(definition.node))
    return definition.kind == "value" and not isinstance(definition.node, ast.Assign)


VERB = Verb(Moved, rewrite)
