"""A class's members that moved: their uses, and the plugin's overrides of them."""

from __future__ import annotations

import ast

from patchkit.fix.destinations import MemberPlace, is_single_name
from patchkit.fix.moves import probes, successors
from patchkit.fix.moves.accesses import Access
from patchkit.fix.moves.spelling import Speller
from patchkit.fix.revisions import NewName, Unsafe
from patchkit.fix.signatures import calls
from patchkit.fix.workspace import WorkingCopy, Workspace
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import last_name
from patchkit.plugin.resolution import Value
from patchkit.surface.targets import Target
from patchkit.syntax.changes import ReplaceExpression
from patchkit.syntax.nodes import Function


def revise_use(speller: Speller, access: Access) -> None:
    """Give an access to a member its new name or place, or raise Unsafe."""
    file = speller.file
    if access.name not in file.destinations.members:
        return
    value = file.value_of(access.holder)
    if not value and _looks_current(file, access):
        return
    new = successors.successor(file.workspace, value, access.name)
    if not value or not new or probes.is_kept(file, access.node, new):
        return
    if isinstance(new, Target):
        _leave_class(speller, access, value, new)
    else:
        _require_no_recursion(file, access, value, new)
        _require_no_stand_in(file, access, value, new)
        _require_clear_arguments(file, access, value, new)
        file.revise(access.renamed(new))


def _looks_current(file: WorkingCopy, access: Access) -> bool:
    """Whether it is spelled as the new way to the member, as `engine.config.size` may be."""
    destinations = file.destinations
    places = map(destinations.best_place, destinations.members[access.name])
    return any(place.path[-2:] == (last_name(access.holder), access.name) for place in places)


def _leave_class(speller: Speller, access: Access, value: Value, new: Target) -> None:
    """Spell `Model.assist`, which is now a function or another class's member, as that."""
    node, root = access.node, access.root
    is_read = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
    if not (is_read and root and speller.is_imported(root) and not value.is_instance):
        raise Unsafe(f"`{access.name}` is now {new}, outside its class")
    alias = speller.serving(root) if root is access.holder else None
    if alias and speller.file.imported(alias).package != new.package:
        alias = None
    speller.file.revise(ReplaceExpression(node, speller.spell(new, root, alias)))


def _require_no_recursion(file: WorkingCopy, access: Access, value: Value, new: str) -> None:
    """Refuse `self.embed()` inside `def embed_ids`, which reached the inherited method."""
    method = file.scopes.scope_of(access.node).node
    is_own_object = isinstance(value.what, PluginClass) and not value.is_super
    if is_own_object and isinstance(method, Function) and method.name == new:
        if successors.reads_own(method, access.name):
            raise Unsafe(
                f"`{access.name}` is now `{new}`, so this method would call itself: use super()"
            )


def _require_no_stand_in(file: WorkingCopy, access: Access, value: Value, new: str) -> None:
    """Refuse an object that other code supplies, if that may be an unrelated class's."""
    if not (isinstance(access.node, ast.Attribute) and value.is_instance):
        return
    if _is_supplied(file, access.holder, value):
        if stand_in := _look_alike(file.workspace, access.name, new.partition(".")[0]):
            raise Unsafe(
                f"`{access.name}` is now `{new}`, but this object may be a {stand_in.node.name}, "
                "which keeps the old name"
            )


def _is_supplied(file: WorkingCopy, holder: ast.expr, value: Value) -> bool:
    """Whether an object's class is only declared: an attribute's, a parameter's or a result's."""
    if isinstance(holder, ast.Attribute):
        return True
    sources: list[ast.expr | None] = [holder]
    if isinstance(holder, ast.Name):
        bindings = file.scopes.bindings(holder.id, holder)
        if any(isinstance(binding, ast.arg) and binding.annotation for binding in bindings):
            return True
        sources = [file.scopes.assigned_value(binding) for binding in bindings]
    is_result = any(isinstance(source, (ast.Call, ast.Await)) for source in sources)
    return is_result and value.is_guessed and not value.is_super


def _look_alike(workspace: Workspace, name: str, new: str) -> PluginClass | None:
    """Return a class of the plugin's that has the old method alone, and not from upstream."""
    for file in workspace.files:
        for node in file.scopes.classes if name in file.words else ():
            cls = PluginClass(file.model, node)
            is_method = any(isinstance(binding, Function) for binding in cls.members.get(name, ()))
            if is_method and new not in cls.members and not workspace.new_member(Value(cls), name):
                return cls
    return None


def _require_clear_arguments(file: WorkingCopy, access: Access, value: Value, new: str) -> None:
    """Refuse a call whose old name is all that shows its arguments to be old ones."""
    call = file.scopes.parents[access.node]
    if not isinstance(call, ast.Call) or call.func is not access.node or value.is_super:
        return
    arguments = calls.arguments_of(call, passes_self=not value.is_instance)
    for change in file.workspace.changes:
        if change.name == new and file.workspace.descends(value, change.holder):
            if calls.is_ambiguous(change, arguments):
                raise Unsafe(
                    f"`{access.name}` is now `{new}`, whose parameters changed too, "
                    "and this call fits both: name its arguments"
                )


def revise_definitions(file: WorkingCopy, cls: PluginClass) -> None:
    """Rename a class's overrides of renamed members, and list those that cannot follow."""
    workspace = file.workspace
    inherited = {name for own in workspace.resolver.lineage(Value(cls)).own for name in own.members}
    for name in sorted(inherited & file.destinations.members.keys()):
        bindings = cls.members.get(name, [])
        place = file.scopes.statement(bindings[0]) if bindings else cls.node
        try:
            new = successors.successor(workspace, Value(cls), name)
            if bindings:
                _rename_definition(file, cls, name, new)
        except Unsafe as cause:
            file.leave(place, cause)


def _rename_definition(
    file: WorkingCopy, cls: PluginClass, name: str, new: MemberPlace | None
) -> None:
    if not isinstance(new, str):
        upstreams = file.workspace.new_member(Value(cls), name)
        if upstreams and not is_single_name(upstreams):
            raise Unsafe(f"`{name}` overrides what is now {upstreams}")
        return
    bindings = cls.members[name]
    definitions = [node for node in bindings if isinstance(node, (Function, ast.ClassDef))]
    uses = file.scopes.uses(name, bindings[0])
    file.revise(*(NewName(node, new) for node in (*definitions, *uses)))
    file.changed_members.add((cls.node.name, name))
