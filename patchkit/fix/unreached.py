"""`signature`: the old calls and implementations that cannot be rewritten, since only a run could connect them."""

from __future__ import annotations

import ast

from patchkit.fix import calls, overrides
from patchkit.fix.calls import Change
from patchkit.fix.sources import Source, Unsafe
from patchkit.plugin.values import BY_NAME, Class, Value, Values, last_name, literal
from patchkit.surface import standard
from patchkit.surface.parameters import named, of_arguments
from patchkit.surface.scope import Function
from patchkit.surface.targets import Target


def may_be_old(values: Values, change: Change, call: ast.Call) -> bool:
    """Whether a call would be old if it did reach the callable."""
    if any(keyword.arg in change.gone for keyword in call.keywords):
        return True
    if any(isinstance(argument, ast.Starred) for argument in call.args) or not all(k.arg for k in call.keywords):
        return _spells_old_keyword(values, change)
    arguments: list[calls.Argument] = [*call.args, *call.keywords]
    try:
        return calls.bind(arguments, change.old) is not None and calls.is_old(change, arguments)
    except Unsafe:
        return change.fit.current is not None


def _spells_old_keyword(values: Values, change: Change) -> bool:
    for source in values.project.given:
        if source.words & change.gone:
            keywords = (keyword.arg for call in source.scopes.callables for keyword in getattr(call, "keywords", ()))
            if not change.gone.isdisjoint([*keywords, *source.scopes.strings.values()]):
                return True
    return False


def doubt_about(cls: Class, values: Values, change: Change) -> str | None:
    """Why a class that does not evidently inherit from the changed one may be called in its place."""
    for heir in values.subclasses(cls) if change.name != "__init__" else ():
        if values.destinations.descends(values.lineage(Value(heir))[1], change.holder):
            return f"{cls.node.name} is a mixin of {heir.node.name}"
    if unclear := next(filter(values.has_unclear_base, values.lineage(Value(cls))[0]), None):
        return f"the bases of {unclear.node.name} are not evident"
    return "the patch's `callers` reach classes that inherit nothing" if change.patch.entry.callers else None


def doubt_of(value: Value, values: Values, change: Change) -> str | None:
    """Why an object that does not evidently have the changed method may have it all the same."""
    if isinstance(value.what, Class):
        is_own = any(change.name in cls.members for cls in values.lineage(value)[0])
        return None if is_own else doubt_about(value.what, values, change)
    destinations = values.destinations
    now = destinations.best(value.what)
    if not now.path or standard.is_standard(now.module) or destinations.surface.find(now.child(change.name)).exists:
        return None
    is_variable = now.package in destinations.packages and not values.is_class(value)
    return "the object's type is not evident" if value.is_instance or is_variable else None


def list_uses(sources: list[Source], values: Values, change: Change) -> str | None:
    """List each place that hands the callable on, or replaces it by a function with the old parameters.

    Returns why no call may be rewritten, if there is such a replacement.
    """
    obstacle = None
    for source in sources:
        for node in source.scopes.references:
            if source.is_protected(node.lineno) or not _is_the_callable(source, values, change, node):
                continue
            function = _replacement(source, values, node)
            if function and _is_old_replacement(change, function):
                source.leave(node, f"this replaces {change.patch.target} by a function with its old parameters")
                obstacle = f"{source.path} replaces it by a function with the old parameters"
            elif _is_handed_on(source, values, change, node):
                source.leave(node, f"{change.patch.target} is handed on here, to calls that may be old")
    return obstacle


def _is_the_callable(source: Source, values: Values, change: Change, node: ast.expr) -> bool:
    destinations, name = values.destinations, literal(node) or last_name(node)
    parent = source.scopes.parents[node]
    holder = None
    if isinstance(node, ast.Attribute):
        holder = values.of(source, node.value)
    elif isinstance(parent, ast.Call) and last_name(parent.func) in BY_NAME and parent.args[1:2] == [node]:
        holder = values.of(source, parent.args[0]) if isinstance(node, ast.Constant) else None
    if isinstance(node, ast.Constant) and (target := destinations.parse(name)):
        return change.is_about(target, destinations)
    if change.name not in ("", "__init__"):
        if isinstance(node, ast.Name) and isinstance(owner := source.scopes.around[node].node, ast.ClassDef):
            holder = Value(Class(source, owner)) if isinstance(node.ctx, ast.Store) else None
        return bool(name == change.name and holder and destinations.descends(values.lineage(holder)[1], change.holder))
    if isinstance(node, ast.Constant):
        value = holder and values.attribute(holder, name)
    else:
        value = None if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else values.of(source, node)
    if not value or value.is_instance:
        return False
    if change.name:
        return destinations.descends(values.lineage(value)[1], change.holder)
    return isinstance(value.what, Target) and change.is_about(value.what, destinations)


def _replacement(source: Source, values: Values, node: ast.expr) -> Function | ast.Lambda | None:
    """The plugin's function that is assigned to a name, by `=`, `setattr` or `mock.patch`."""
    parent = source.scopes.parents[node]
    if isinstance(parent, ast.Assign) and node in parent.targets:
        return values.function(source, parent.value)
    if isinstance(node, ast.Constant) and isinstance(parent, ast.Call) and node in parent.args:
        following = [*parent.args[parent.args.index(node) + 1 :], *(keyword.value for keyword in parent.keywords)]
        return values.function(source, following[0]) if following else None
    return None


def _is_old_replacement(change: Change, function: Function | ast.Lambda) -> bool:
    taken = of_arguments(function.args)
    if change.gone & named(taken).keys():
        return True
    return overrides.lacks_current(change, taken)


def _is_handed_on(source: Source, values: Values, change: Change, node: ast.expr) -> bool:
    parent = source.scopes.parents[node]
    if isinstance(node, ast.Constant):
        is_read = isinstance(parent, ast.Call) and last_name(parent.func) == "getattr"
    else:
        is_read = isinstance(getattr(node, "ctx", None), ast.Load)
    if not is_read or isinstance(parent, (ast.Attribute, ast.Compare, ast.Expr)):
        return False
    if isinstance(parent, ast.Call) and parent.func is node:
        return False
    if change.name == "__init__":
        # A class is also handed on as a type. Only an old keyword shows that it may be called.
        keywords = parent.keywords if isinstance(parent, ast.Call) and node in parent.args else []
        is_type = isinstance(parent, (ast.arg, ast.AnnAssign, ast.ClassDef, ast.Subscript, ast.BinOp, Function))
        is_type = is_type or last_name(getattr(parent, "func", node)) in ("isinstance", "issubclass", "cast")
        has_old_keyword = any(keyword.arg in change.gone for keyword in keywords)
        return has_old_keyword or (not is_type and _has_loose_old_call(values, change))
    if not change.name and isinstance(parent, ast.Assign) and isinstance(variable := parent.targets[0], ast.Name):
        if len(source.scopes.bindings(variable.id, variable)) == 1 and not isinstance(node, ast.Constant):
            return False  # an alias, whose calls are followed
    return not change.only_keywords_differ or _spells_old_keyword(values, change)


def _has_loose_old_call(values: Values, change: Change) -> bool:
    """Whether an old keyword is passed to something that may be any class."""
    for source in values.project.given:
        for call in source.scopes.callables if source.words & change.gone else ():
            if isinstance(call, ast.Call) and any(keyword.arg in change.gone for keyword in call.keywords):
                if values.is_computed(source, call.func):
                    return True
    return False
