"""What every verb works with: the release, the moves, and the way from a target to its source."""

from __future__ import annotations

import ast
import bisect
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from patchkit.errors import did_you_mean
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import inheritance
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.moves import Moves
from patchkit.surface.model import Definition, Surface
from patchkit.surface.module import Module
from patchkit.surface.scope import Binding, BodyScope
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import is_overload
from patchkit.syntax.text import Text

_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Site:
    """Where a name is bound: in a module's or a class's body, perhaps on several branches."""

    module: Module
    target: Target
    body: list[ast.stmt]  # of that module or class
    bindings: list[Binding]
    certain: bool = True  # whether the name is bound on every way through the body

    @classmethod
    def of_module(cls, module: Module) -> Site:
        return cls(module, Target(module.name), module.syntax.body, [])

    @property
    def nodes(self) -> list[ast.stmt]:
        """The statements that bind the name, or all those of a module."""
        if not self.target.path:
            return self.body
        return list(dict.fromkeys(binding.node for binding in self.bindings))

    @property
    def is_member(self) -> bool:
        """Whether the name is in a class, and not in the module itself."""
        return len(self.target.path) > 1

    def statement_with(self, node: ast.stmt) -> ast.stmt:
        """The statement of the body that is, or holds, a node."""
        return statement_with(self.body, node)


def statement_with(body: list[ast.stmt], node: ast.stmt) -> ast.stmt:
    """The statement of a body that is, or holds, a node."""
    return body[bisect.bisect_right(body, position(node), key=position) - 1]


def position(node: ast.stmt) -> tuple[int, int]:
    """A key that sorts statements in the order of the source."""
    return node.lineno, node.col_offset


class Context:
    """One release, unpatched, and all the patches that are active on it.

    A method that looks for a target raises `Broken`, with the cause, if it cannot be patched.
    """

    def __init__(self, surface: Surface, active: Iterable[Patch]) -> None:
        self.surface = surface
        self.patches = list(active)
        moves = []
        self.supplied: set[str] = set()  # modules that exist once the patches are applied
        for patch in self.patches:
            if new_name := patch.entry.new_name:
                moves.append((patch.target, new_name))
            self.supplied.update(patch.entry.supplied_modules(patch.target))
        self.moves = Moves(surface, moves)
        self._texts: dict[str, Text] = {}
        self._made: dict[object, Any] = {}

    def once(self, make: Callable[[Context], _Made]) -> _Made:
        """`make(self)`, made once for all the patches."""
        if make not in self._made:
            self._made[make] = make(self)
        made: _Made = self._made[make]
        return made

    def text(self, module: Module) -> Text:
        """A module's decoded source."""
        if module.name not in self._texts:
            self._texts[module.name] = Text(module.source.decode(module.encoding))
        return self._texts[module.name]

    def label(self, package: str) -> str:
        """A release as messages name it: "vllm 0.27.1", or "vllm" if its version is unknown."""
        tree = self.surface.world.tree(package)
        return f"{package} {tree.version}" if tree and tree.version else package

    def scope_of(self, holder: Definition) -> BodyScope:
        """The names that a module's or a class's body binds."""
        if holder.kind == "module" and holder.module:
            return holder.module.scope
        return self.surface.scope_of(holder)

    def gone(self, target: Target) -> Broken:
        """The error for a target that does not exist. It names the outermost missing part."""
        if not self.surface.world.tree(target.package):
            remedy = "install it, or bound this patch with `when`"
            return Broken(f"{target.package} is not installed.", remedy)
        absent = (name for name in reversed(target.enclosing()) if not self.moves.exists(name))
        missing = next(absent, target)

        hint = ""
        if not missing.path:
            as_name = missing.parent.child(missing.name)
            if self.moves.exists(as_name):
                hint = f" (did you mean `{as_name}`?)"
        elif (holder := self.surface.find(missing.parent).definition) and holder.module:
            if holder.module.problem:
                return _unreadable(holder.module)
            hint = did_you_mean(missing.name, self.scope_of(holder).names.keys() - {missing.name})
        described = str(missing) if missing.path else f"module {missing}"
        remedy = "correct the target, add a `moved` patch for it, or bound this patch with `when`"
        if bases := self._unread_bases(missing):
            remedy += f"; if it is inherited from {bases[0]}, install {bases[0].package} here"
        return Broken(f"{self.label(target.package)} has no {described}{hint}.", remedy)

    def _unread_bases(self, member: Target) -> list[Target]:
        """The bases of a member's class that neither the release nor this environment holds."""
        cls = self.surface.find(member.parent).definition if len(member.path) > 1 else None
        return inheritance.unread_bases(self.surface, cls) if cls and cls.kind == "class" else []

    def current(self, target: Target) -> Target:
        """The name that a target has in this release."""
        if current := self.moves.current(target):
            return current
        if self.surface.find(target).exists:
            return target  # a stub that only raises is still code that can be changed
        raise self.gone(target)

    def require_source(self, module: Module | None, target: Target) -> Module:
        """The module of a target, if it is Python that this interpreter can parse."""
        if module is None or module.is_compiled:
            raise Broken(f"{target} has no Python source.", "patch the Python code that uses it")
        if module.problem:
            raise _unreadable(module)
        return module

    def definition(self, patch: Patch, target: Target) -> Definition:
        """What a name is, through moves and re-exports, in source that the patch may change."""
        return self._definition(target, patch.packages)

    def _definition(self, target: Target, packages: Collection[str]) -> Definition:
        current = self.current(target)
        definition = self.surface.find(current).definition
        if definition is None:
            cause = f"the source does not show what {current} is."
            raise Broken(cause, "target the place where it is defined")
        if definition.target.package not in packages:
            cause = f"{current} is defined outside {target.package}."
            raise Broken(cause, f"target {definition.target} instead")
        self.require_source(definition.module, definition.target)
        return definition

    def site(self, patch: Patch) -> Site:
        """Where a patch's target is bound. Its verb says whether a re-export is followed.

        For an inherited method that is in an ancestor. If the package does not hold that ancestor,
        the site has no statements.
        """
        if inherited := self.inherited(patch):
            return self._site_in_ancestor(inherited)
        if served := self.served(patch):
            return served
        target = self.current(patch.target)
        if patch.entry.follows_imports or not target.path:
            target = self._where_defined(target, patch.packages)
        return self._site(target, patch.packages)

    def inherited(self, patch: Patch) -> Target | None:
        """The patch's target in this release, if it is a method that the patch is to override."""
        target = patch.target
        if not patch.entry.overrides_inherited or len(target.path) < 2:
            return None
        target = self.moves.current(target) or self.moves.inherited(target) or target
        parent = self.moves.current(target.parent) if len(target.path) > 1 else None
        cls = self.surface.find(parent).definition if parent else None
        if cls is None or not inheritance.inherits_method(self.surface, cls, target.name):
            return None
        return self.definition(patch, cls.target).target.child(target.name)

    def served(self, patch: Patch) -> Site | None:
        """The site of a target that the patch is to bind, and only a module's `__getattr__` has.

        Its statement, if it has one, is what tells type checkers of the name.
        """
        target = self.moves.current(patch.target) if patch.entry.binds_served else None
        module = self.surface.module(target.module) if target and len(target.path) == 1 else None
        if not target or not module or not _is_only_served(module, target.name):
            return None
        definition = self.surface.find(target).definition
        if module.is_replaced or (definition and definition.target != target):
            return None  # a lazy import is patched where it is defined
        declaration = module.scope.for_typing.get(target.name)
        return Site(module, target, module.syntax.body, [declaration] if declaration else [])

    def _site_in_ancestor(self, method: Target) -> Site:
        packages = {method.package}
        cls = self._definition(method.parent, packages)
        if ancestor := inheritance.defining_ancestor(self.surface, cls, method.name):
            return self._site(ancestor.target.child(method.name), packages)
        assert cls.module and isinstance(cls.node, ast.ClassDef)
        return Site(cls.module, method, cls.node.body, [])

    def site_of(self, target: Target) -> Site:
        """Where a target is defined, through moves and re-exports within its package."""
        packages = {target.package}
        return self._site(self._where_defined(self.current(target), packages), packages)

    def _where_defined(self, target: Target, packages: Collection[str]) -> Target:
        """The target behind its re-exports. An inherited member stays with the class it names."""
        defined = self._definition(target, packages).target
        if len(target.path) < 2:
            return defined
        is_own_member = defined.parent == self._definition(target.parent, packages).target
        return defined if is_own_member else target

    def _site(self, target: Target, packages: Collection[str]) -> Site:
        holder = self._definition(target.parent if target.path else target, packages)
        module = self.require_source(holder.module, target)
        if not target.path:
            return Site(module, target, module.syntax.body, [])

        scope = self.scope_of(holder)
        body = holder.node.body if isinstance(holder.node, ast.ClassDef) else module.syntax.body
        own = holder.target.child(target.name)
        if live := scope.names.get(target.name):
            history = scope.history[target.name]
            if bindings := [binding for binding in history if not is_overload(binding.node)]:
                return Site(module, own, body, bindings, live.certain)
        if scope.stars and target.name not in module.served.names:
            return Site(module, own, body, [scope.stars[-1].binding])

        elsewhere = self.surface.find(target).definition
        if elsewhere and elsewhere.target != own:
            cause = f"{own} is not defined there; it comes from {elsewhere.target}."
            raise Broken(cause, "target that instead")
        if holder.kind == "module":
            remedy = "use `edit` on the code that computes it"
            if _is_only_served(module, target.name):
                remedy += ", or `replace` it"
            raise Broken(f"{own} is computed by its module, where no statement binds it.", remedy)
        cause = f"{own} is set on instances, not in the class's body."
        raise Broken(cause, "use `edit` on the method that sets it")


def _is_only_served(module: Module, name: str) -> bool:
    return name not in module.scope.names and name in module.served.names


def _unreadable(module: Module) -> Broken:
    return Broken(f"{module.problem}.", "use a Python that this release supports")
