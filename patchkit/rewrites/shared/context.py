"""What every verb works with: the tree, the moves, and the way from a target to its place in the source."""

from __future__ import annotations

import ast
import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from patchkit.errors import did_you_mean
from patchkit.patches.entry import PatchEntry
from patchkit.patches.patch import Patch
from patchkit.rewrites.changes import Broken, Splice
from patchkit.rewrites.shared.moves import Moves
from patchkit.rewrites.snippets import RUNTIME, indented, quoted
from patchkit.surface.model import Definition, Presence, Surface
from patchkit.surface.module import Module
from patchkit.surface.scope import Binding, is_overload
from patchkit.surface.targets import Target
from patchkit.syntax.text import Text

if TYPE_CHECKING:
    from patchkit.rewrites.matching import Region

RETARGET = "correct the target, add a `moved` patch for it, or bound this patch with `when`"
_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Site:
    """Where a name is bound: in a module's or a class's body, perhaps on several branches."""

    module: Module
    target: Target
    body: list[ast.stmt]
    bindings: list[Binding]
    certain: bool = True

    @classmethod
    def of_module(cls, module: Module) -> Site:
        return cls(module, Target(module.name), module.syntax.body, [])

    @property
    def nodes(self) -> list[ast.stmt]:
        return list(dict.fromkeys(each.node for each in self.bindings)) if self.target.path else self.body

    def statement_with(self, node: ast.stmt) -> ast.stmt:
        return statement_with(self.body, node)


def statement_with(body: list[ast.stmt], node: ast.stmt) -> ast.stmt:
    """The statement of a body that is, or holds, a node."""
    return body[bisect.bisect_right(body, _position(node), key=_position) - 1]


def _position(node: ast.stmt) -> tuple[int, int]:
    return node.lineno, node.col_offset


class Context:
    def __init__(self, surface: Surface, active: Iterable[Patch]) -> None:
        self.patches = patches = list(active)
        self.surface = surface
        self.moves = Moves(surface, [(patch.target, new) for patch in patches if (new := patch.entry.new_name)])
        # Modules that exist once the patches are applied.
        self.supplied = {
            module for patch in patches for module in patch.entry.supplied_modules(patch.target)
        }
        self._texts: dict[str, Text] = {}
        self._regions: dict[tuple[str, Target], Region] = {}
        self._made: dict[object, Any] = {}

    def once(self, make: Callable[[Context], _Made]) -> _Made:
        """`make(self)`, made once for all the patches."""
        if make not in self._made:
            self._made[make] = make(self)
        return self._made[make]  # type: ignore[no-any-return]

    def region(self, site: Site) -> Region:
        from patchkit.rewrites.matching import Region

        key = (site.module.name, site.target)
        if key not in self._regions:
            self._regions[key] = Region(site.nodes, site.body, self.text(site.module))
        return self._regions[key]

    def edit_site(self, target: Target) -> Site:
        """Where an `edit` of this target would look."""
        return self.site(Patch("", "", target, PatchEntry()), follow_imports=True)

    def text(self, module: Module) -> Text:
        if module.name not in self._texts:
            self._texts[module.name] = Text(module.source.decode(module.encoding))
        return self._texts[module.name]

    def label(self, package: str) -> str:
        tree = self.surface.world.tree(package)
        return f"{package} {tree.version}" if tree and tree.version else package

    def gone(self, target: Target) -> Broken:
        """Names the outermost part of the target that is missing."""
        if not self.surface.world.tree(target.package):
            return Broken(f"{target.package} is not installed.", "install it, or bound this patch with `when`")
        missing = next((each for each in reversed(target.enclosing()) if not self.moves.exists(each)), target)
        holder = self.surface.find(missing.parent).definition if missing.path else None
        hint = ""
        if holder and holder.module and holder.module.problem:
            return Broken(f"{holder.module.problem}.", "use a Python that this release supports")
        if holder and holder.module:
            scope = holder.module.scope if holder.kind == "module" else self.surface.scope_of(holder)
            hint = did_you_mean(missing.name, scope.names.keys() - {missing.name})
        elif not missing.path and self.moves.exists(missing.parent.child(missing.name)):
            hint = f" (did you mean `{missing.parent}:{missing.name}`?)"
        kind = "" if missing.path else "module "
        return Broken(f"{self.label(target.package)} has no {kind}{missing}{hint}.", RETARGET)

    def current(self, target: Target) -> Target:
        """The name that a target has in this release. A stub that only raises is still code that can be changed."""
        current = self.moves.current(target) or (target if self.surface.find(target).exists else None)
        if current is None:
            raise self.gone(target)
        return current

    def definition(self, patch: Patch, target: Target) -> Definition:
        """What a target comes to, through moves and re-exports, in source that this patch may change."""
        current = self.current(target)
        definition = self.surface.find(current).definition
        if definition is None:
            raise Broken(f"the source does not show what {current} is.", "target the place where it is defined")
        if definition.target.package not in patch.packages:
            raise Broken(f"{current} is defined outside {target.package}.", f"target {definition.target} instead")
        self.require_source(definition.module, definition.target)
        return definition

    def require_source(self, module: Module | None, target: Target) -> Module:
        if module is None or module.is_compiled:
            raise Broken(f"{target} has no Python source.", "patch the Python code that uses it")
        if module.problem:
            raise Broken(f"{module.problem}.", "use a Python that this release supports")
        return module

    def site(self, patch: Patch, follow_imports: bool = False) -> Site:
        follow_imports = follow_imports or patch.entry.follows_imports
        target = self.current(patch.target)
        if follow_imports or not target.path:
            definition = self.definition(patch, target)
            if len(target.path) < 2 or definition.target.parent == self.definition(patch, target.parent).target:
                target = definition.target
        holder = self.definition(patch, target.parent if target.path else target)
        module = self.require_source(holder.module, target)
        if not target.path:
            return Site(module, target, module.syntax.body, [])
        scope = module.scope if holder.kind == "module" else self.surface.scope_of(holder)
        body = holder.node.body if isinstance(holder.node, ast.ClassDef) else module.syntax.body
        own = holder.target.child(target.name)
        if target.name in scope.names:
            bindings = [each for each in scope.history[target.name] if not is_overload(each.node)]
            if bindings:
                return Site(module, own, body, bindings, scope.names[target.name].certain)
        definition = self.surface.find(target).definition  # type: ignore[assignment]
        if scope.stars and target.name not in module.served.names:
            return Site(module, own, body, [scope.stars[-1][0]])
        if definition and definition.target != own:
            raise Broken(f"{own} is not defined there; it comes from {definition.target}.", "target that instead")
        raise Broken(f"{own} is set on instances, not in the class's body.", "use `edit` on the method that sets it")

    def guarded(self, definition: Definition, statement: str) -> str:
        """A top-level statement about a definition that may lie on a branch not taken."""
        outermost = Target(definition.target.module, definition.target.path[:1])
        if self.surface.find(outermost).presence is Presence.PRESENT:
            return statement
        return f"if {quoted(outermost.name)} in globals():\n{indented(statement, '    ')}"

    def open_constructor(self, cls: Definition) -> list[Splice]:
        """A msgspec struct's calls can be reached only through its metaclass, which must be named in its header."""
        if not self.surface.descends_from(cls, "msgspec", "Struct"):
            return []
        assert isinstance(cls.node, ast.ClassDef) and cls.module
        if any(keyword.arg in ("metaclass", None) for keyword in cls.node.keywords):
            raise Broken(f"{cls.target} is a struct with a metaclass of its own.", "use `edit` on its callers")
        text = self.text(cls.module)
        bases = ", ".join(map(ast.unparse, cls.node.bases))
        end = max([*map(text.end, cls.node.bases), *map(text.end, cls.node.keywords)])
        return [Splice(cls.module.name, end, end, f", metaclass={RUNTIME}.struct_metaclass({bases})", shared=True)]
