"""Functions that patch a module once it is imported, and that name it only in a string.

@when_imported("lib.pools")             class PoolPatch:
def patch(module): ...                      target_module = "lib.pools"
                                            def apply(self, module: ModuleType): ...
"""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Collection, Iterable

from patchkit.plugin.expressions import last_name, single_type
from patchkit.plugin.lexical import FileScopes, LexicalScope
from patchkit.syntax.nodes import Function, first_parameter, string_value

_MODULE = re.compile(r"\w+(\.[a-z_][a-z0-9_]*)*")
_CLASS = re.compile(r"[A-Z]\w*[a-z]\w*")


class ImportHooks:
    """Those of one file, for the modules of some `packages`."""

    def __init__(self, scopes: FileScopes, packages: Collection[str]) -> None:
        self._scopes = scopes
        self._packages = packages

    def module_given_as(self, parameter: ast.arg, function: Function) -> str | None:
        """Return the module that a hook receives in a parameter."""
        if parameter is first_parameter(function) and (module := self._registered_for(function)):
            return module
        is_a_module = last_name(single_type(parameter.annotation)) == "ModuleType"
        return self._declared_by_its_class(function) if is_a_module else None

    def module_with_class(self, name: str, scope: LexicalScope) -> str | None:
        """Return the module whose class a hook's variable is named after, as `Pool` may be."""
        while scope.parent and _CLASS.fullmatch(name):
            if isinstance(hook := scope.node, Function):
                if module := self._registered_for(hook) or self._declared_by_its_class(hook):
                    return module
            scope = scope.parent
        return None

    def _registered_for(self, function: Function) -> str | None:
        """As by `@when_imported("a.b")`, or by `register_post_import_hook(function, "a.b")`."""
        calls = [*function.decorator_list, *self._given_to.get(function.name, ())]
        return self._only_module(value for call in calls for value in _hook_arguments(call))

    @functools.cached_property
    def _given_to(self) -> dict[str, list[ast.Call]]:
        """The calls that register a hook, by each name that they are given."""
        calls: dict[str, list[ast.Call]] = {}
        for call in self._scopes.calls:
            for argument in _hook_arguments(call):
                calls.setdefault(last_name(argument), []).append(call)
        return calls

    def _declared_by_its_class(self, method: Function) -> str | None:
        """As by `target_module = "a.b"`."""
        holder = self._scopes.scope_of(method)
        variables = holder.bindings.items() if holder.is_class else ()
        bindings = (same[-1] for name, same in variables if "module" in name.lower())
        return self._only_module(map(self._scopes.assigned_value, bindings))

    def _only_module(self, values: Iterable[ast.expr | None]) -> str | None:
        strings = filter(None, map(string_value, values))
        modules = {
            text
            for text in strings
            if _MODULE.fullmatch(text) and text.partition(".")[0] in self._packages
        }
        return modules.pop() if len(modules) == 1 else None


def _hook_arguments(call: ast.expr) -> list[ast.expr]:
    """Return the arguments of `on_import("a.b", f)` or of `on_import("a.b")(f)`, or else none."""
    if not isinstance(call, ast.Call):
        return []
    if isinstance(call.func, ast.Call):
        earlier = _hook_arguments(call.func)
        return earlier and [*earlier, *call.args]
    return call.args if "import" in last_name(call.func).lower() else []
