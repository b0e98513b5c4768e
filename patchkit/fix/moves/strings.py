"""Dotted names in strings, as `import_module`, `mock.patch` and registries take them."""

from __future__ import annotations

import ast
import re

from patchkit.fix.destinations import Destinations, spelled
from patchkit.fix.moves import probes
from patchkit.fix.moves.monkeypatches import Monkeypatches
from patchkit.fix.revisions import NewString, Unsafe
from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.expressions import BY_NAME, last_name
from patchkit.plugin.resolution import Value
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted, string_value

_SYS_MODULES = "sys.modules"
_TAKE_A_MODULE = ("import_module", "__import__", "find_spec", _SYS_MODULES)
_LOAD_A_NAME = (*_TAKE_A_MODULE, "patch", "importorskip", *BY_NAME)


def revise(file: WorkingCopy, monkeypatches: Monkeypatches, node: ast.Constant) -> None:
    """Give a string that names something of upstream's the new name, or raise Unsafe."""
    text, parent = string_value(node), file.scopes.parents[node]
    taker = _taker(node, parent)
    if not text or isinstance(parent, ast.Expr) or "logger" in taker.lower():
        return
    old = file.destinations.parse(text)
    if old is None or isinstance(parent, ast.JoinedStr):
        _require_unrelated(file, _made_absolute(text, parent))
        return
    if taker in _TAKE_A_MODULE:
        old = Target(text)
    new = _destination(file.destinations, old)
    if new == old or probes.is_kept(file, node, new):
        return
    monkeypatches.require_safe(file, node, old, new)
    # `__import__("a.b")` gives `a`, so an attribute of it spells the old name once more.
    gives_package = taker == "__import__" and isinstance(file.scopes.parents[parent], ast.Attribute)
    if not old.path and (taker not in _LOAD_A_NAME or gives_package):
        raise Unsafe(f"this string may name the module {old}, which is now {new}")
    file.revise(NewString(node, str(new) if ":" in text else spelled(new)))


def _taker(string: ast.Constant, parent: ast.AST) -> str:
    """Return the function whose first argument a string is, or "sys.modules" for a key of that."""
    if isinstance(parent, ast.Call) and parent.args[:1] == [string]:
        return last_name(parent.func)
    if isinstance(parent, ast.Subscript) and dotted(parent.value) == _SYS_MODULES:
        return _SYS_MODULES
    return ""


def _destination(destinations: Destinations, old: Target) -> Target:
    """Follow a module or a top-level name to its new place, and then each member behind it."""
    new = destinations.new_place(Target(old.module, old.path[:1]))
    for name in old.path[1:]:
        member = destinations.member([new], name) or name
        if isinstance(member, Target):
            new = member
        else:
            new = Target(new.module, (*new.path, *member.split(".")))
    return new


def _made_absolute(text: str, parent: ast.AST) -> str:
    """Return "lib.ops" for the first string of `import_module(".ops", "lib")`."""
    if isinstance(parent, ast.Call) and last_name(parent.func) == "import_module":
        if text.startswith("."):
            anchors = [*parent.args[1:], *(keyword.value for keyword in parent.keywords)]
            return "".join(string_value(anchor) or "" for anchor in anchors) + text
    return text


def _require_unrelated(file: WorkingCopy, text: str) -> None:
    """Refuse the start of a computed name, and a way to upstream through the plugin's modules."""
    destinations = file.destinations
    if old := destinations.parse(text.rstrip(".:")):
        if (new := destinations.best_place(old)) != old:
            raise Unsafe(f"this string may be part of a name in {old}, which is now {new}")
    elif name := _lost_on_the_way(file, re.split("[.:]", text)):
        raise Unsafe(
            f"this string reaches `{name}`, which has moved, through one of the plugin's modules"
        )


def _lost_on_the_way(file: WorkingCopy, path: list[str]) -> str | None:
    """Follow a path from one of the plugin's modules, and return the first name that has moved."""
    first, *rest = path
    if file.destinations.words.isdisjoint(rest) or not all(map(str.isidentifier, path)):
        return None
    module = file.workspace.plugin.absolute(first, file.model)
    if module == first:
        return None  # it is not the plugin's
    holder = Value(Target(module))
    for name in rest:
        if _has_lost(file, holder, name):
            return name
        inner = file.workspace.resolver.attribute(holder, name)
        if inner is None:
            break
        holder = inner
    return None


def _has_lost(file: WorkingCopy, holder: Value, name: str) -> bool:
    if isinstance(holder.what, Target) and not holder.what.path:
        return file.destinations.has_left_module(file.destinations.step(holder.what, name))
    return file.workspace.new_member(holder, name) is not None
