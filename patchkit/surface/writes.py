"""Which attributes a module's code may set on classes and modules, its own or those handed to it.

The answers only decide between "absent" and "unknown", so they are generous, and are read from the
text wherever that spares a walk of the whole tree.
"""

from __future__ import annotations

import ast
import functools
import re

from patchkit.syntax.nodes import dotted, dotted_end, statements, walk_own

_ANY_NAME = ""
_NOT_ON_SELF = re.compile(r"\.(?<!\bself\.)\w+ =")
_COPYING_CALLS = ("dir", "vars", "getmembers", "import_module", "update", "exec")


class AttributeWrites:
    """The attributes that one module's code may set."""

    def __init__(self, source: bytes, syntax: ast.Module) -> None:
        self._text = source.decode("utf-8", "replace")
        self._syntax = syntax
        # Two questions about one of its functions or classes, which come again for every name.
        self.computes_names = functools.cache(_computes_names)
        self.copies_names = functools.cache(_copies_names)

    @functools.cached_property
    def spelled(self) -> set[str]:
        """Every name that it assigns as an attribute, or quotes."""
        assigned = re.findall(r"\.(\w+)\s*(?::[^=\n]+)?=(?!=)", self._text)
        quoted = re.findall(r"[\"'](\w+)[\"']", self._text)
        return {*assigned, *quoted}

    @functools.cached_property
    def defined(self) -> set[str]:
        """The names of all its functions, at any depth."""
        return set(re.findall(r"def (\w+)", self._text))

    @functools.cached_property
    def added_bases(self) -> list[str]:
        """The dotted names in what it assigns to any `__bases__`."""
        values = re.findall(r"\.__bases__ \+?= (.*)", self._text)
        return re.findall(r"[\w.]+", " ".join(values))

    def may_set_member(self, class_name: str, name: str) -> bool:
        """Whether it may give one of its own classes a member other than by binding it there."""
        return (
            (class_name, name) in self._set_afterwards
            or (class_name, _ANY_NAME) in self._set_afterwards
            or class_name in self._self_filling
        )

    @functools.cached_property
    def _set_afterwards(self) -> set[tuple[str, str]]:
        """The class and the name of each `Class.name = ...` and `setattr(Class, ...)`."""
        # Most lines that assign an attribute do so on `self`, and these patterns are slow.
        source = self._text
        spans = (match.span() for match in _NOT_ON_SELF.finditer(source))
        text = "\n".join(source[source.rfind("\n", 0, start) + 1 : end + 1] for start, end in spans)
        if "setattr(" not in self._text and not re.search(r"[A-Z]\w*\.\w+ =", text):
            return set()
        computed = {(owner, _ANY_NAME) for owner in re.findall(r"setattr\(\s*(\w+),", self._text)}
        return computed | set(re.findall(r"\b(\w+)\.(\w+) =(?!=)", text))

    @functools.cached_property
    def _self_filling(self) -> set[str]:
        """The names of the classes whose body takes hold of its own namespace."""
        if "locals()" not in self._text and "vars()" not in self._text:
            return set()
        return {
            statement.name
            for statement in statements(self._syntax.body, deep=True)
            if isinstance(statement, ast.ClassDef) and any(map(_is_namespace, walk_own(statement)))
        }


def _is_namespace(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and not node.args and dotted(node.func) in ("locals", "vars")


def _computes_names(code: ast.AST) -> bool:
    """Whether code sets attributes under computed names, on something other than `self`."""
    for node in ast.walk(code):
        if isinstance(node, ast.Call) and dotted(node.func) == "setattr" and len(node.args) == 3:
            owner, name, _ = node.args
            if dotted(owner) != "self" and not isinstance(name, ast.Constant):
                return True
    return False


def _copies_names(function: ast.AST) -> bool:
    """Whether a function that is handed a module may fill it with names from elsewhere."""
    for node in ast.walk(function):
        if isinstance(node, ast.Call):
            callee = dotted_end(node.func)
            if callee in _COPYING_CALLS:
                return True
            if callee == "setattr" and len(node.args) == 3:
                if not isinstance(node.args[1], (ast.Name, ast.Constant)):
                    return True
        elif isinstance(node, ast.For) and _computes_names(node):
            if "__dict__" not in ast.unparse(node.iter):
                return True
    return False
