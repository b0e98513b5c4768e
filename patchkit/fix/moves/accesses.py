"""The two ways to ask an object for a name: `holder.name` and `getattr(holder, "name")`."""

from __future__ import annotations

import ast
from typing import NamedTuple

from patchkit.fix.revisions import NewName, NewString, Unsafe
from patchkit.plugin.expressions import BY_NAME, last_name


class Access(NamedTuple):
    """A place that gets, sets, deletes, tests or mocks one attribute of an object."""

    holder: ast.expr
    name: str
    node: ast.Attribute | ast.Constant  # what spells the name

    @property
    def root(self) -> ast.Name | None:
        """The variable with which the holder begins: `lib` in `lib.utils.port`."""
        node = self.holder
        while isinstance(node, ast.Attribute):
            node = node.value
        return node if isinstance(node, ast.Name) else None

    def renamed(self, name: str) -> NewName | NewString:
        """Return the revision that asks the same holder for another name, or path of names."""
        if isinstance(self.node, ast.Attribute):
            return NewName(self.node, name)
        if "." in name:
            raise Unsafe(f"the member is now `{name}`, which is no single name")
        return NewString(self.node, name)


def access_of(node: ast.AST) -> Access | None:
    """Return the access that an attribute or a call is, if it is one."""
    match node:
        case ast.Attribute(holder, name):
            return Access(holder, name, node)
        case ast.Call(callee, [holder, ast.Constant(str(name)) as key, *_]):
            if last_name(callee) in BY_NAME and name.isidentifier():
                return Access(holder, name, key)
    return None
