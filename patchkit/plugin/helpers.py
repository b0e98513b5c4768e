"""Following a short function that tests the release, such as `version_is`."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from patchkit.plugin.definitions import PluginFunction
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import IMPORTERS, Attempt
from patchkit.plugin.operands import agreed, unknown_from
from patchkit.plugin.probes import Unknown
from patchkit.plugin.references import Reference, references_of
from patchkit.syntax.nodes import dotted_end


class Inspectable(NamedTuple):
    """An argument of a helper's that has no value here, but that a probe can ask about."""

    references: list[Reference]


class Frame(NamedTuple):
    """Where an expression is evaluated: its file, and the known values of local variables."""

    file: PluginFile
    variables: dict[str, object]

    def plus(self, variables: dict[str, object]) -> Frame:
        return Frame(self.file, self.variables | variables)

    def references(self, node: ast.expr) -> list[Reference]:
        passed = self.variables.get(node.id) if isinstance(node, ast.Name) else None
        return (
            passed.references if isinstance(passed, Inspectable) else references_of(self.file, node)
        )


class HelperRunner:
    """`value` evaluates an expression, and `fails` says whether a `try` does on the release.

    `has_module` says whether the release has the module that an expression names.
    """

    def __init__(
        self,
        value: Callable[[ast.expr | None, Frame], Any],
        fails: Callable[[PluginFile, Attempt], bool | Unknown],
        has_module: Callable[[ast.expr, Frame], object],
    ) -> None:
        self._value = value
        self._fails = fails
        self._has_module = has_module

    def run(self, helper: PluginFunction, arguments: dict[str, object]) -> Any:
        """Return what a helper returns, if that is the same on every path that may be taken."""
        frame, header = Frame(helper.file, {}), helper.node.args
        with_defaults = zip(reversed(header.args), reversed(header.defaults), strict=False)
        defaults = {parameter.arg: self._value(node, frame) for parameter, node in with_defaults}
        returned: list[object] = []
        if self._run_block(helper.node.body, frame.plus(defaults | arguments), returned):
            returned.append(None)
        return agreed(returned)

    def _run_block(self, body: list[ast.stmt], frame: Frame, returned: list[object]) -> bool:
        """Run statements, noting what they may return. Return whether their end may be reached."""
        return all(self._run_statement(statement, frame, returned) for statement in body)

    def _run_statement(self, node: ast.stmt, frame: Frame, returned: list[object]) -> bool:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.Expr() | ast.Pass() | ast.Assert():
                return True
            case ast.Assign([ast.Name(name), *_]) | ast.AnnAssign(ast.Name(name)):
                frame.variables[name] = self._value(node.value, frame)
                return True
            case ast.Assign(targets=[ast.Tuple(parts)]):
                values = self._value(node.value, frame)
                if not isinstance(values, (tuple, list)) or len(values) != len(parts):
                    values = [unknown_from(values)] * len(parts)
                frame.variables.update(zip(map(dotted_end, parts), values, strict=True))
                return True
            case ast.Try() | ast.With():
                return self._run_try(node, frame, returned)
            case ast.If():
                return self._run_if(node, frame, returned)
            case ast.Return():
                returned.append(self._value(node.value, frame))
            case ast.Raise():
                pass
            case _:
                returned.append(Unknown.UNRELATED)
        return False

    def _run_try(self, node: ast.Try | ast.With, frame: Frame, returned: list[object]) -> bool:
        """It is taken to succeed, unless the release lacks something that it names."""
        scopes = frame.file.scopes
        for attempt in scopes.guards_of(node.body[0])[len(scopes.guards_of(node)) :]:
            if isinstance(attempt, Attempt) and attempt.caught:
                if self._fails(frame.file, attempt) is True or self._imports_in_vain(node, frame):
                    handler = node.handlers[0].body if isinstance(node, ast.Try) else []
                    return self._run_block(handler, frame, returned)
        return self._run_block(node.body + getattr(node, "orelse", []), frame, returned)

    def _imports_in_vain(self, node: ast.Try | ast.With, frame: Frame) -> bool:
        """Whether it begins with `import_module(name)`, of a module that the release lacks."""
        match getattr(node.body[0], "value", None):
            case ast.Call(callee, [name]) if dotted_end(callee) in IMPORTERS:
                return self._has_module(name, frame) is False
        return False

    def _run_if(self, node: ast.If, frame: Frame, returned: list[object]) -> bool:
        test = self._value(node.test, frame)
        if not isinstance(test, Unknown):
            return self._run_block(node.body if test else node.orelse, frame, returned)
        outcomes = []
        for branch in (node.body, node.orelse):
            copy = frame.plus({})
            if self._run_block(branch, copy, returned):
                outcomes.append(copy.variables)
        for name in set().union(*outcomes):
            values = [variables[name] for variables in outcomes if name in variables]
            frame.variables[name] = agreed(values)
        return bool(outcomes)
