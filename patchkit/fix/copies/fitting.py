"""Whether merged code works where the copy stands: in its class, and for the plugin's callers."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.classes.constructors import skipped_by
from patchkit.check.copies import StaleCopy
from patchkit.fix.copies.versions import CopyVersions, ParsedFunction, callee_of
from patchkit.fix.revisions import Unsafe
from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.expressions import last_name
from patchkit.plugin.lexical import FileScopes
from patchkit.plugin.value import Value
from patchkit.surface.parameters import named, of_arguments, positional_names, required_names
from patchkit.surface.targets import Target
from patchkit.syntax import nodes
from patchkit.syntax.nodes import Function


def require_fit(file: WorkingCopy, copy: StaleCopy, versions: CopyVersions) -> None:
    """Raise Unsafe unless upstream's change means in the copy what it means in the original."""
    ours, merged = versions.ours, versions.merged
    if brought := set(_tied_to_its_place(merged)) - set(_tied_to_its_place(ours)):
        raise Unsafe(f"the change brings `{min(brought)}`, which means something else here")
    _require_own_assignments(versions)
    _require_members(file, copy, versions)
    _require_fields(file, copy, versions)
    _require_own_callees(file, copy, versions)
    _require_same_values(file, copy, versions)
    _require_same_uses(file, copy, versions)
    if not _takes_the_same_calls(ours.node, merged.node) and (caller := _own_caller(file, copy)):
        raise Unsafe(f"the change is to its parameters or its result, and {caller} calls it")


def _tied_to_its_place(function: ParsedFunction) -> Iterator[str]:
    """Yield the code whose meaning depends on the module or the class in which it stands."""
    for node in function.scopes.nodes:
        match node:
            case ast.ImportFrom(level=level) if level:
                yield ast.unparse(node)
            case ast.Global(names):
                yield from (f"global {name}" for name in names)
            case ast.Call(ast.Attribute(ast.Call(ast.Name("super")), name)):
                yield f"super().{name}({', '.join(_argument_names(node))})"
            case ast.Attribute(ast.Call(ast.Name("super")), name):
                yield f"super().{name}"
            case ast.Attribute(attr=name) if name.startswith("__") and not name.endswith("__"):
                yield name
            case ast.Name("__name__" | "__file__" | "__class__" | "globals" as name):
                yield name


def _argument_names(call: ast.Call) -> list[str]:
    return [*("_" for _ in call.args), *(f"{keyword.arg or '**'}=_" for keyword in call.keywords)]


def _require_own_assignments(versions: CopyVersions) -> None:
    """A merge may take the copy's `self.a = f(n)` for an edit of upstream's `self.b = f(n)`."""
    base, ours, theirs, merged = (version.attribute_values for version in versions)
    for target in sorted(ours.keys() - base.keys() - theirs.keys()):
        if merged.get(target) != ours[target]:
            raise Unsafe(f"merging would change `{target}`, which is yours alone")


def _require_fields(file: WorkingCopy, copy: StaleCopy, versions: CopyVersions) -> None:
    """A copy that takes nothing from its original's module may have its own of its classes too."""
    original = copy.change.new
    aliases = (node for node in file.scopes.nodes if isinstance(node, ast.alias))
    if any(file.imported(alias).module == original.target.module for alias in aliases):
        return
    merged = versions.merged
    for name in sorted(merged.attributes - merged.members(ast.Store) - file.words):
        if re.search(rf"\n    (?:def {name}\(|{name}\b)|self\.{name}\b[^\n]* = ", original.source):
            raise Unsafe(f"the change reads `.{name}` of an object that may be yours, and lack it")


def _require_own_callees(file: WorkingCopy, copy: StaleCopy, versions: CopyVersions) -> None:
    """A copy often calls other copies, which need not take what upstream now passes."""
    known = {_shape(call) for call in versions.ours.calls}
    for call in versions.merged.calls:
        shape = _shape(call)
        callee = None if shape in known else _own_callee(file, copy, versions.merged, call)
        if callee is None:
            continue
        earlier = [old.keywords for old in known if old[:2] == shape[:2]]
        parameters = of_arguments(callee.args) if isinstance(callee, Function) else None
        if parameters is not None and earlier:
            added, dropped = shape.keywords - earlier[0], earlier[0] - shape.keywords
            if added <= named(parameters).keys() and dropped.isdisjoint(required_names(parameters)):
                continue
        raise Unsafe(f"the change passes other arguments to your own `{shape.callee}`")


def _require_same_values(file: WorkingCopy, copy: StaleCopy, versions: CopyVersions) -> None:
    """Upstream changes a buffer's layout along with its kernel. Yours expects the old one."""
    before, after = versions.ours.argument_values, versions.merged.argument_values
    common = sorted(before.keys() & after.keys())
    changed = dict(argument for argument in common if before[argument] != after[argument])
    for call in versions.merged.calls if changed else ():
        spelled = ast.unparse(callee_of(call))
        callee = _own_callee(file, copy, versions.merged, call) if spelled in changed else None
        if isinstance(callee, Function) and not _was_merged(file, callee):
            raise Unsafe(f"the change alters argument {changed[spelled]} of your own `{spelled}`")


def _was_merged(file: WorkingCopy, function: Function) -> bool:
    homes = (other for other in file.workspace.given if function in other.scopes.inside)
    return any(name == function.name for home in homes for _, name, _ in home.merged)


def _require_same_uses(file: WorkingCopy, copy: StaleCopy, versions: CopyVersions) -> None:
    """Upstream's `self.a.gpu[n]` became `self.a[n]` with its `self.a`. Yours is the old kind."""
    before, after = _uses(versions.ours.scopes), _uses(versions.merged.scopes)
    dropped = {holder for holder, _ in before - after}
    for holder, way in sorted(after - before):
        is_replaced = holder in dropped and _is_set_outside(file, copy, versions.merged, holder)
        if is_replaced and (holder, way) not in _uses(file.scopes):
            raise Unsafe(f"the change needs `{holder}{way}`, and you set `{holder}` yourself")


def _uses(scopes: FileScopes) -> set[tuple[str, str]]:
    """Return each `a` and `a.b` that is read, with what follows: `.name`, `[...]` or nothing."""
    uses = set()
    for node in scopes.nodes:
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ast.Name(), ctx=ast.Load()):
                match scopes.parents[node]:
                    case ast.Attribute(attr=name):
                        way = f".{name}"
                    case ast.Subscript(value) if value is node:
                        way = "[...]"
                    case _:
                        way = ""
                uses.add((ast.unparse(node), way))
    return uses


def _is_set_outside(
    file: WorkingCopy, copy: StaleCopy, merged: ParsedFunction, holder: str
) -> bool:
    """Whether the rest of the file assigns to a variable of the module's, or to a `self.name`."""
    root, _, name = holder.partition(".")
    if not name:
        bindings = file.scopes.top.bindings.get(root, ()) if root in merged.outer_names else ()
        return root != "logger" and any(isinstance(binding, ast.Name) for binding in bindings)
    stores = file.scopes.attribute_stores.get(name, ()) if root == merged.receiver else ()
    others = (store for store in stores if _is_outside(file, store, file, copy))
    # What is only handed on, as in `self.a = config.a`, is as upstream makes it.
    values = map(file.scopes.assigned_value, others)
    return any(not isinstance(value, ast.Name | ast.Attribute) for value in values)


class _CallOutline(NamedTuple):
    callee: str
    positional: int
    keywords: frozenset[str]


def _shape(call: ast.Call) -> _CallOutline:
    keywords = frozenset(keyword.arg or "**" for keyword in call.keywords)
    return _CallOutline(ast.unparse(callee_of(call)), len(call.args), keywords)


def _own_callee(
    file: WorkingCopy, copy: StaleCopy, merged: ParsedFunction, call: ast.Call
) -> ast.AST | None:
    """Return the function or the class that a merged call reaches, if it is the plugin's."""
    callee = callee_of(call)
    match callee:
        case ast.Attribute(ast.Name(holder), name) if holder == merged.receiver:
            receiver = file.value_of_name(holder, copy.node.body[0])
            member = file.workspace.own_definition(receiver, name) if receiver else None
            return member if isinstance(member, Function) else None
    # The merged code is in no file yet, so the copy's own mention of the callee is looked up.
    calls = (node for node in ast.walk(copy.node) if isinstance(node, ast.Call))
    for written in map(callee_of, calls):
        if ast.unparse(written) == ast.unparse(callee):
            value = file.value_of(written)
            is_own_class = value and value.is_own and not value.is_instance
            if function := file.function_of(written):
                return function
            if value is None and isinstance(written, ast.Attribute):
                return _method_named(file, written.attr, copy)
            return value.node if value and is_own_class else None
    return None


def _method_named(file: WorkingCopy, name: str, copy: StaleCopy) -> Function | None:
    """Return another method of the file's, which a call on an unknown object may reach."""
    members = (member for cls in file.scopes.classes for member in cls.body)
    methods = (member for member in members if isinstance(member, Function))
    return next((own for own in methods if own.name == name and own is not copy.node), None)


def _require_members(file: WorkingCopy, copy: StaleCopy, versions: CopyVersions) -> None:
    """What the merged code reads of `self` must be there, and what it set must not be missed."""
    ours, merged, workspace = versions.ours, versions.merged, file.workspace
    stored = merged.members(ast.Store)
    for name in sorted(ours.members(ast.Store) - stored):
        if name in merged.members(ast.Load) or _is_read_elsewhere(file, copy, name):
            raise Unsafe(f"the change stops setting `{ours.receiver}.{name}`, which you read")
    wanted = merged.members(ast.Load) - ours.members(ast.Load) - stored - set(dir(object))
    if not wanted:
        return
    receiver = file.value_of_name(merged.receiver, copy.node.body[0])
    holder = copy.change.new.target.parent
    is_heir = bool(receiver and holder.path and workspace.descends(receiver, holder))
    for name in sorted(wanted - file.scopes.attribute_stores.keys()):
        if receiver and workspace.own_definition(receiver, name):
            continue
        if not is_heir:
            raise Unsafe(f"the change reads `{merged.receiver}.{name}`, which may not be here")
        if receiver and _skips_constructor(file, receiver) and not _is_method(file, holder, name):
            raise Unsafe(f"the change reads `{merged.receiver}.{name}`, which you do not set")


def _skips_constructor(file: WorkingCopy, receiver: Value) -> bool:
    resolver = file.workspace.resolver
    constructor = file.workspace.own_definition(receiver, "__init__")
    if not isinstance(constructor, Function):
        return False
    owners = (cls for cls in resolver.lineage(receiver).own if "__init__" in cls.members)
    return bool(skipped_by(next(owners), constructor, resolver))


def _is_method(file: WorkingCopy, cls: Target, name: str) -> bool:
    definition = file.destinations.surface.find(cls.child(name)).definition
    return definition is not None and definition.kind == "function"


def _is_read_elsewhere(file: WorkingCopy, copy: StaleCopy, name: str) -> bool:
    return any(
        isinstance(node, ast.Attribute)
        and node.attr == name
        and _is_outside(other, node, file, copy)
        for other in file.workspace.mentioning({name})
        for node in other.scopes.references
    )


def _is_outside(other: WorkingCopy, node: ast.expr, file: WorkingCopy, copy: StaleCopy) -> bool:
    return other is not file or node.lineno - 1 not in copy.lines


def _takes_the_same_calls(before: Function, after: Function) -> bool:
    """Whether every call of a function still binds as it did, and gives the same kind of thing."""
    kinds = {"staticmethod", "classmethod", "property", "cached_property", "contextmanager"}
    changed = nodes.short_decorator_names(before) ^ nodes.short_decorator_names(after)
    if type(before) is not type(after) or changed & kinds or _results(before) != _results(after):
        return False
    old, new = before.args, after.args
    if (old.vararg and not new.vararg) or (old.kwarg and not new.kwarg):
        return False
    old_parameters, new_parameters = of_arguments(old), of_arguments(new)
    old_order, new_order = positional_names(old_parameters), positional_names(new_parameters)
    is_in_order = new_order == old_order if old.vararg else new_order[: len(old_order)] == old_order
    keywords = {parameter.arg for parameter in old.kwonlyargs}
    has_keywords = keywords <= named(new_parameters).keys()
    needs_no_more = required_names(new_parameters) <= required_names(old_parameters)
    return is_in_order and has_keywords and needs_no_more


def _results(function: Function) -> set[int]:
    """Return the lengths of the tuples that a function spells in its `return` statements."""
    returns = (node.value for node in nodes.walk_own(function) if isinstance(node, ast.Return))
    return {len(value.elts) for value in returns if isinstance(value, ast.Tuple)}


def _own_caller(file: WorkingCopy, copy: StaleCopy) -> str | None:
    """Return a file of the plugin's that may call the copy. Upstream's calls are up to date."""
    name, owner = copy.node.name, file.class_around(copy.node)
    if owner and name in ("__init__", "__new__"):
        name = owner.node.name
    for other in file.workspace.files:
        for node in other.scopes.nodes if name in other.words else ():
            if isinstance(node, ast.ClassDef) and name in map(last_name, node.bases):
                return other.path
            if isinstance(node, ast.Call) and _is_outside(other, node, file, copy):
                callee = callee_of(node)
                is_partial = last_name(callee) == "partial" and node.args
                if _called_name(node.args[0] if is_partial else callee) == name:
                    return other.path
    return None


def _called_name(callee: ast.expr) -> str:
    """Return the last name of what is called: the class's for `Base.__init__`."""
    match callee:
        case ast.Attribute(ast.Name() | ast.Attribute() as cls, "__init__" | "__new__"):
            return last_name(cls)
    return last_name(callee)
