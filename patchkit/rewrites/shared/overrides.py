"""`replace` and `wrap` of a method that a class only inherits: that class gets an override.

    class Parser(Base): ...

    # patchkit: feed
    _patchkit.override(Parser, "feed", _patchkit_call_mine__feed, "mine/feed")

What kind of method it is, and whose, is seen at run time, so the base may lie in any package.
"""

from __future__ import annotations

import ast

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import bindings, compilers, conditional, forwarders, inline_code
from patchkit.rewrites.shared.changes import InPlace, Order, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.forwarders import UserFunction
from patchkit.rewrites.shared.functions import functions_among, opaque_decorators
from patchkit.rewrites.shared.snippets import RUNTIME, block, identifier, quoted
from patchkit.surface.targets import Target
from patchkit.syntax.changes import InsertAfter


class InheritedTarget:
    """A patch's target in one release, if `context.inherited` gave it. It may raise Broken."""

    def __init__(self, patch: Patch, context: Context, target: Target) -> None:
        self.patch = patch
        self.target = target
        self.site = context.site(patch)  # of the inherited definition
        self.functions = functions_among(self.site.nodes)
        class_site = context.site_of(target.parent)
        self.module = class_site.module
        self.classes: list[ast.ClassDef] = []
        for node in class_site.nodes:
            if isinstance(node, ast.ClassDef):
                if node in class_site.body:
                    self.classes.clear()  # of `class A` and a later `class A(A)`, the later counts
                self.classes.append(node)
        compilers.refuse(self.site, patch.entry, context.surface)

    def rewrite(self, function: UserFunction, makers: list[InPlace]) -> Rewrite:
        """Send the calls of the class's method to the user's function."""
        patch, module, first = self.patch, self.module, self.classes[0]
        rewrite = Rewrite(rests_on=list(self.site.nodes) or [*first.bases, *first.decorator_list])
        rewrite.changes += conditional.declaration(patch, module, first, self.target)
        rewrite.changes += makers
        template = forwarders.template(patch, function, mirrored="")
        rewrite.changes += inline_code.put_before(patch, module, first, template)
        order = Order.MEMBER if patch.entry.passes_original else Order.OVERRIDE
        rewrite.changes += [InPlace(module.name, change, order) for change in self._overrides()]
        return rewrite

    def _overrides(self) -> list[InsertAfter]:
        patch = self.patch
        arguments = f"{quoted(self.target.name)}, {forwarders.template_name(patch)}"
        arguments += f", {quoted(patch.id)}"
        if not patch.entry.passes_original:
            arguments += ", implements=True"

        def after(statement: ast.stmt, cls: str) -> InsertAfter:
            return InsertAfter(statement, block(patch, f"{RUNTIME}.override({cls}, {arguments})"))

        path = self.target.path
        if assignments := bindings.assignments_from_outside(path, self.module.syntax.body):
            return [after(assignments[-1], ".".join(path[:-1]))]
        if self._may_be_collected():
            code = block(
                patch, f"{identifier(patch, 'override')} = {RUNTIME}.Override({arguments})"
            )
            return [InsertAfter(cls.body[-1], code) for cls in self.classes]
        return [after(cls, cls.name) for cls in self.classes]

    def _may_be_collected(self) -> bool:
        """Whether the method may be looked up by its name while the class is made.

        A decorated one may, as a validator is. Any other override waits until the class's
        decorators have run, since they may generate the method, or make the class anew.
        """
        if self.target.name.startswith("__") or any(map(_is_made_anew, self.classes)):
            return False
        return any(map(opaque_decorators, self.functions))


def _is_made_anew(cls: ast.ClassDef) -> bool:
    """Whether a decorator may return another class, as `dataclass(slots=True)` does."""
    calls = [node for node in cls.decorator_list if isinstance(node, ast.Call)]
    return any(keyword.arg == "slots" for call in calls for keyword in call.keywords)
