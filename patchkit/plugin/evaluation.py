"""What a plugin's test of a version or of a name gives on one release, without running it.

This is a small interpreter of the expressions that such tests are made of. It follows variables
and short helper functions, such as `version_is("0.9")`. Everything else is `Unknown`.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from packaging.version import Version

from patchkit.plugin import probes
from patchkit.plugin.definitions import PluginFunction, is_property
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import AfterAttempt, Attempt, Condition, Guards, handles
from patchkit.plugin.helpers import Frame, HelperRunner, Inspectable
from patchkit.plugin.operands import (
    ATTRIBUTES,
    FUNCTIONS,
    METHODS,
    VERSION_GETTERS,
    VERSION_PARSERS,
    OrderedVersionText,
    VersionText,
    agreed,
    compare,
    some_code,
    unknown_from,
)
from patchkit.plugin.probes import ReleaseProbes, Unknown
from patchkit.plugin.references import Reference, references_of
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.plugin.variables import variable_at
from patchkit.surface.module import Module
from patchkit.syntax.nodes import (
    DefinitionNode,
    Function,
    dotted,
    dotted_end,
    string_value,
    walk,
    without_call,
)

_MAX_DEPTH = 40
MAX_HELPER_STATEMENTS = 11
_VERSION_NAMES = ("__version__", "__version_tuple__")
_INSPECTORS = {*probes.FUNCTIONS, "hasattr", "isinstance"}
_FIND_A_MODULE = ("find_spec", "importorskip")
_PACKAGE_TEST = "is_package_available"  # as Hugging Face's libraries, and many after them, have it


class Evaluator:
    """Evaluates tests on the resolver's release. `may_run` says which bindings count."""

    def __init__(self, resolver: Resolver, may_run: Callable[[PluginFile, Guards], bool]) -> None:
        self._resolver = resolver
        self._release = resolver.release
        self._probes = ReleaseProbes(resolver)
        self._may_run = may_run
        self._known: dict[Hashable, tuple[Any, bool]] = {}  # a value; whether it is the release's
        self._consulted = 0  # grows whenever a value comes from the release
        self._depth = 0
        self._helpers = HelperRunner(self._value, self._fails, self._has_module)

    def test(self, file: PluginFile, test: ast.expr) -> Any:
        """Return a test's value, or an `Unknown`."""
        compute = partial(self._value, test, Frame(file, {}))
        return self._of_the_release(partial(self._once, test, compute))

    def _of_the_release(self, compute: Callable[[], Any]) -> Any:
        """What never asks about the release may change as the program runs, or be overridden."""
        before = self._consulted
        value = compute()
        return value if self._consulted > before else Unknown.UNRELATED

    def _once(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        if key not in self._known:
            before = self._consulted
            self._known[key] = Unknown.UNRELATED, False  # for what is defined in terms of itself
            self._known[key] = compute(), self._consulted > before
        value, is_of_the_release = self._known[key]
        self._consulted += is_of_the_release
        return value

    # Expressions

    def _value(self, node: ast.expr | None, frame: Frame) -> Any:
        if self._depth > _MAX_DEPTH:
            return Unknown.UNRELATED
        self._depth += 1
        before = self._consulted
        try:
            return self._evaluate(node, frame)
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
            return Unknown.OF_THE_VERSION if self._consulted > before else Unknown.UNRELATED
        finally:
            self._depth -= 1

    def _apply(self, function: Callable[..., Any], nodes: Sequence[ast.expr], frame: Frame) -> Any:
        """Call a function with the values of some expressions, if all of those are known."""
        values = [self._value(node, frame) for node in nodes]
        if any(isinstance(value, Unknown) for value in values):
            return unknown_from(*values)
        return function(*values)

    def _evaluate(self, node: ast.expr | None, frame: Frame) -> Any:
        match node:
            case ast.Constant():
                return node.value
            case ast.Name():
                return self._name(node, frame)
            case ast.NamedExpr():
                return self._value(node.value, frame)
            case ast.Attribute():
                return self._attribute(node.value, node.attr, frame)
            case ast.Tuple() | ast.Set():
                return self._apply(lambda *items: items, node.elts, frame)
            case ast.List():
                return self._apply(lambda *items: list(items), node.elts, frame)
            case ast.Slice():
                bounds = [node.lower or ast.Constant(None), node.upper or ast.Constant(None)]
                return self._apply(slice, bounds, frame)
            case ast.Subscript():
                return self._apply(operator.getitem, [node.value, node.slice], frame)
            case ast.UnaryOp(op=ast.Not()):
                return self._apply(operator.not_, [node.operand], frame)
            case ast.BoolOp():
                return self._short_circuit(node, frame)
            case ast.IfExp():
                return self._choice(node, frame)
            case ast.Compare():
                return self._comparison(node, frame)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
                return self._comprehension(node, frame)
            case ast.Call():
                return self._call(node, frame)
        return Unknown.UNRELATED

    def _attribute(self, holder: ast.expr, name: str, frame: Frame) -> Any:
        if name in ATTRIBUTES:
            return self._apply(operator.attrgetter(name), [holder], frame)
        if name in probes.ATTRIBUTES:
            return self._inspected(name, holder, frame)
        if name == "version" and isinstance(holder, ast.Call) and len(holder.args) == 1:
            if dotted_end(holder.func).endswith("distribution"):
                return self._apply(self._version, holder.args, frame)
        members = (reference.then(name) for reference in frame.references(holder))
        return agreed(list(map(self._referred, members)))

    def _short_circuit(self, node: ast.BoolOp, frame: Frame) -> Any:
        """One false operand decides an `and`, and one true operand an `or` likewise."""
        values = [self._value(operand, frame) for operand in node.values]
        unknown: list[object] = []
        for value in values:
            if isinstance(value, Unknown):
                unknown.append(value)
            elif bool(value) == isinstance(node.op, ast.Or):
                # `size or 1` is true, but it need not be 1.
                is_fallback = unknown and type(value) in (int, float, str, tuple, list)
                return unknown_from(*values) if is_fallback else value
        return unknown_from(*values) if unknown else values[-1]

    def _choice(self, node: ast.IfExp, frame: Frame) -> Any:
        test = self._value(node.test, frame)
        if isinstance(test, Unknown):
            return agreed([self._value(node.body, frame), self._value(node.orelse, frame)])
        return self._value(node.body if test else node.orelse, frame)

    def _comparison(self, node: ast.Compare, frame: Frame) -> Any:
        match node:
            case ast.Compare(name, [ast.In() | ast.NotIn() as operation], [names]):
                if holder := _holder_of_names(names):
                    has = self._has(
                        holder, name, frame, by_itself=dotted(without_call(names)) != "dir"
                    )
                    return has if isinstance(has, Unknown) else has == isinstance(operation, ast.In)

        def holds(*operands: object) -> bool:
            return all(map(compare, node.ops, operands, operands[1:]))

        return self._apply(holds, [node.left, *node.comparators], frame)

    def _comprehension(
        self, node: ast.GeneratorExp | ast.ListComp | ast.SetComp, frame: Frame
    ) -> Any:
        loop, *inner_loops = node.generators
        if inner_loops or loop.ifs:
            return Unknown.UNRELATED
        name = dotted(loop.target) or ""

        def elements(items: Sequence[object]) -> list[object] | Unknown:
            values = [self._value(node.elt, frame.plus({name: item})) for item in items]
            return unknown_from(*values) if Unknown in map(type, values) else values

        return self._apply(elements, [loop.iter], frame)

    # Variables

    def _name(self, node: ast.Name, frame: Frame) -> Any:
        if node.id in frame.variables:
            value = frame.variables[node.id]
            return some_code if isinstance(value, Inspectable) else value
        if bindings := frame.file.scopes.latest_bindings(node):
            return self._variable(frame.file, tuple(bindings))
        return FUNCTIONS.get(node.id, Unknown.UNRELATED)

    def _variable(self, file: PluginFile, bindings: tuple[ast.AST, ...]) -> Any:
        return self._once(bindings, lambda: self._work_out_variable(file, bindings))

    def _work_out_variable(self, file: PluginFile, bindings: tuple[ast.AST, ...]) -> Any:
        scopes = file.scopes
        made = [binding for binding in bindings if self._may_be_made(file, binding)]
        in_one_scope = len({scopes.scope_of(binding) for binding in made}) == 1
        if len(made) > 1 and in_one_scope and self._is_certain(file, scopes.guards_of(made[-1])):
            made = made[-1:]
        made = self._tried_with_success(file, made) or made
        value = agreed([self._bound_value(file, binding) for binding in made])
        # A flag, a counter or an empty collection may be only the starting value of a loop.
        is_literal = len(bindings) == 1 and isinstance(
            scopes.assigned_value(bindings[0]), ast.Constant
        )
        if (is_literal and not isinstance(value, str)) or value in ([], set()):
            return Unknown.UNRELATED
        return value

    def _tried_with_success(self, file: PluginFile, bindings: list[ast.AST]) -> list[ast.AST]:
        """Return the one in `try: new = ...`, if the release decides its value.

        It then replaces a default that was bound before, and no handler runs.
        """
        for index, binding in enumerate(bindings if len(bindings) > 1 else ()):
            *around, attempt = file.scopes.guards_of(binding) or (None,)
            later = (file.scopes.guards_of(other)[-1:] for other in bindings[index + 1 :])
            if not isinstance(attempt, Attempt) or attempt.is_long:
                continue
            if all(guards and handles(guards[0], attempt) for guards in later):
                value = self._of_the_release(partial(self._bound_value, file, binding))
                is_certain = self._is_certain(file, tuple(filter(None, around)))
                return [binding] if is_certain and not isinstance(value, Unknown) else []
        return []

    def _may_be_made(self, file: PluginFile, binding: ast.AST) -> bool:
        """In `try: import gone; found = True`, the flag is not set."""
        guards = file.scopes.guards_of(binding)
        is_flag = isinstance(file.scopes.assigned_value(binding), ast.Constant)
        for guard in guards if is_flag else ():
            if isinstance(guard, Attempt) and self._fails(file, guard) is True:
                return False
            if isinstance(guard, AfterAttempt):
                if self._fails(file, guard.attempt) is (not guard.failed):
                    return False
        return self._may_run(file, guards)

    def _is_certain(self, file: PluginFile, guards: Guards) -> bool:
        """Whether the release alone decides that code under these guards runs."""
        for guard in guards:
            if isinstance(guard, Condition):
                answer = self.test(file, guard.test)
            else:
                answer = self._fails(file, guard if isinstance(guard, Attempt) else guard.attempt)
            if isinstance(answer, Unknown):
                return False
        return True

    def _fails(self, file: PluginFile, attempt: Attempt) -> bool | Unknown:
        may_fail, may_succeed = (
            self._may_run(file, (AfterAttempt(attempt, failed),)) for failed in (True, False)
        )
        if may_succeed and (may_fail or not attempt.only_probes):
            return Unknown.UNRELATED
        self._consulted += 1
        return not may_succeed

    def _bound_value(self, file: PluginFile, binding: ast.AST) -> Any:
        if isinstance(binding, ast.alias):
            references = references_of(file, binding)
            is_tried = Attempt in map(type, file.scopes.guards_of(binding))
            if is_tried and references and all(map(self._probes.is_code, references)):
                return self._counted(some_code)  # and not the None that a handler gives
            return agreed(list(map(self._referred, references)))
        if isinstance(binding, Function) and is_property(binding):
            return self._helpers.run(PluginFunction(file, binding), {})
        value = file.scopes.assigned_value(binding) or _unpacked_into(binding, file)
        return self._value(value, Frame(file, {}))

    def _referred(self, reference: Reference) -> Any:
        """Return the value of upstream's version, of a field, or of another file's variable."""
        if not reference.steps:
            return Unknown.UNRELATED
        name = reference.steps[-1]
        if reference.package in self._release.packages:
            if name not in _VERSION_NAMES:
                return Unknown.UNRELATED
            return self._version_at(reference)
        variable = variable_at(reference, self._resolver)
        if variable is None:
            return Unknown.UNRELATED
        compute = partial(self._variable, variable.file, variable.bindings)
        return self._of_the_release(compute) if variable.is_a_field else compute()

    def _version_at(self, variable: Reference) -> Any:
        version = self._version(variable.package)
        if isinstance(version, Unknown):
            return version
        if variable.steps[-1] == "__version_tuple__":
            return Version(version).release
        defined = self._resolver.reach(variable)
        is_plain = defined and string_value(getattr(defined.node, "value", None))
        return version if is_plain else OrderedVersionText(version)

    def _version(self, package: str | None) -> Any:
        if package is None or package not in self._release.packages:
            return Unknown.UNRELATED
        self._consulted += 1
        version = self._release.world.version(package)
        return VersionText(version) if version else Unknown.OF_THE_VERSION

    # Calls

    def _call(self, call: ast.Call, frame: Frame) -> Any:
        reference = next(iter(references_of(frame.file, call.func)), None)
        name = reference.steps[-1] if reference and reference.steps else last_name(call.func)
        if name in _FIND_A_MODULE:
            exists = self._has_module(call.args[0], frame)
            return None if exists is False else exists
        if name == "hasattr" or (name == "getattr" and len(call.args) == 3):
            return self._probe(name, call, frame)
        if reference and reference.root in probes.MODULES and name in probes.FUNCTIONS:
            return self._inspected(name, call.args[0], frame)
        if name == "isinstance" and dotted(call.args[1]) == "type":
            return self._inspected("isclass", call.args[0], frame)
        if name.lstrip("_") == _PACKAGE_TEST and call.args:
            return self._package_test(call, frame)
        callee = self._resolver.reach(reference) if reference else None
        if callee is None or not isinstance(callee.node, Function):
            return self._call_by_name(name, call, frame)
        if callee.function and callee.function.owner:
            return self._of_the_release(partial(self._call_helper, callee, call, frame))
        result = self._call_helper(callee, call, frame)
        if isinstance(result, Unknown) and (name in VERSION_PARSERS or name in VERSION_GETTERS):
            return self._call_by_name(name, call, frame)  # it is too long to follow
        return result

    def _call_by_name(self, name: str, call: ast.Call, frame: Frame) -> Any:
        """Evaluate a call of a function or a method whose name says what it does."""
        if name in VERSION_GETTERS and len(call.args) == 1:
            if self._value(call.args[0], frame) in self._release.packages:
                return self._apply(self._version, call.args, frame)
        if name in FUNCTIONS or not isinstance(call.func, ast.Attribute):
            return self._apply(FUNCTIONS.get(name, unknown_from), call.args, frame)

        def method(value: object, *arguments: object) -> Any:
            if name in METHODS:
                return getattr(value, name)(*arguments)
            return unknown_from(value, *arguments)

        return self._apply(method, [call.func.value, *call.args], frame)

    def _package_test(self, call: ast.Call, frame: Frame) -> Any:
        """Evaluate `_is_package_available("name", return_version=True)`, which gives a pair."""
        version = self._apply(self._version, call.args[:1], frame)
        if isinstance(version, Unknown):
            return version
        return (True, version) if call.args[1:] or call.keywords else Unknown.UNRELATED

    def _has_module(self, name: ast.expr, frame: Frame) -> Any:
        return self._apply(lambda text: self._exists(Reference(text)), [name], frame)

    def _probe(self, function: str, call: ast.Call, frame: Frame) -> Any:
        """Evaluate `hasattr`, or `getattr` with a default."""
        holder, name = call.args[0], string_value(call.args[1]) or ""
        if function == "getattr" and name in (*probes.ATTRIBUTES, *_VERSION_NAMES):
            value = self._attribute(holder, name, frame)
            if value is not Unknown.UNRELATED:
                return value
        exists = self._has(holder, call.args[1], frame)
        if function == "hasattr":
            return exists
        if exists is False:
            return self._value(call.args[2], frame)
        members = [reference.then(name) for reference in frame.references(holder)]
        is_code = exists is True and members and all(map(self._probes.is_code, members))
        return some_code if is_code else Unknown.UNRELATED

    def _has(self, holder: ast.expr, name: ast.expr, frame: Frame, by_itself: bool = False) -> Any:
        """Evaluate `hasattr`. With `by_itself`, what a class only inherits does not count."""
        holders = frame.references(holder)
        if isinstance(holder, ast.Call) and dotted_end(holder.func) == "import_module":
            module = self._value(holder.args[0], frame)
            holders = [Reference(module)] if isinstance(module, str) else []
        holders = list(filter(self._resolver.reach, holders)) or holders  # `Any` says nothing

        def has(member: Reference) -> bool | Unknown:
            exists = self._exists(member)
            return (
                False
                if by_itself and exists is True and self._probes.is_inherited(member)
                else exists
            )

        return self._apply(
            lambda text: agreed([has(one.then(text)) for one in holders]), [name], frame
        )

    def _inspected(self, probe: str, subject: ast.expr, frame: Frame) -> Any:
        if probe in probes.KINDS and self._value(subject, frame) is None:
            return False  # it is the default of a `getattr`
        return self._counted(self._probes.inspected(probe, frame.references(subject)))

    def _exists(self, reference: Reference) -> bool | Unknown:
        self._consulted += 1
        return self._probes.exists(reference)

    def _counted(self, answer: Any) -> Any:
        self._consulted += answer is not Unknown.UNRELATED
        return answer

    def _call_helper(self, callee: Value, call: ast.Call, frame: Frame) -> Any:
        node = callee.node
        if not isinstance(node, Function) or not _may_test_the_version(callee):
            return Unknown.UNRELATED
        receiver = callee.function.receiver if callee.function else None
        taken = [parameter.arg for parameter in node.args.args if parameter is not receiver]
        by_position = taken[: len(call.args)]
        names = by_position + [keyword.arg or "" for keyword in call.keywords]

        given = [*call.args, *(keyword.value for keyword in call.keywords)]
        value_of = self._argument if callee.function and _may_probe(node) else self._value
        values = [value_of(argument, frame) for argument in given]
        if any(isinstance(value, Unknown) for value in values):
            return unknown_from(*values)
        is_short = len(node.body) <= MAX_HELPER_STATEMENTS
        helper = self._as_plugin_function(callee) if is_short else None
        return (
            self._helpers.run(helper, dict(zip(names, values, strict=True)))
            if helper
            else Unknown.UNRELATED
        )

    def _argument(self, node: ast.expr, frame: Frame) -> Any:
        """A function or a class of upstream's may be passed in order to be inspected."""
        value = self._value(node, frame)
        is_open = value is Unknown.UNRELATED or value is some_code
        references = frame.references(node) if is_open else []
        for reached in filter(None, map(self._resolver.reach, references)):
            is_code = isinstance(reached.node, DefinitionNode) and not reached.is_instance
            if is_code and self._release.is_upstream(reached.definition):
                return Inspectable(references)
        return value

    def _as_plugin_function(self, callee: Value) -> PluginFunction | None:
        """Return a helper with its scopes. One of upstream's is read as if it were the plugin's."""
        definition = callee.definition
        if not (definition and definition.module and definition.node):
            return callee.function
        file = self._upstream_file(definition.module)
        for binding in file.scopes.top.bindings.get(definition.target.name, ()):
            if isinstance(binding, Function) and binding.lineno == definition.node.lineno:
                return PluginFunction(file, binding)
        return None

    def _upstream_file(self, module: Module) -> PluginFile:
        files = self._release.as_plugin_files
        if module not in files:
            file = PluginFile(self._resolver.plugin, module.path or "", module.name, is_given=False)
            files[module] = file.with_content(module.source)
        return files[module]


def _holder_of_names(node: ast.expr) -> ast.expr | None:
    """Return `x` for `dir(x)`, `vars(x)` and `x.__dict__`."""
    match node:
        case ast.Call(ast.Name("dir" | "vars"), [holder]) | ast.Attribute(holder, "__dict__"):
            return holder
    return None


def _unpacked_into(binding: ast.AST, file: PluginFile) -> ast.expr | None:
    """Return `pair[1]` for `b` in `a, b = pair`."""
    whole = file.scopes.parents.get(binding) if isinstance(binding, ast.Name) else None
    value = file.scopes.assigned_value(whole) if whole else None
    if not value or not isinstance(whole, ast.Tuple) or not isinstance(binding, ast.Name):
        return None
    if any(isinstance(part, ast.Starred) for part in whole.elts):
        return None
    return ast.Subscript(value, ast.Constant(whole.elts.index(binding)))


def _may_test_the_version(callee: Value) -> bool:
    """One of upstream's must be a function, not a method, in a file about versions."""
    if callee.function:
        return True
    definition = callee.definition
    if definition is None or definition.module is None or len(definition.target.path) > 1:
        return False
    return b"version" in definition.module.source.lower()


def _may_probe(helper: Function) -> bool:
    is_short = len(helper.body) <= MAX_HELPER_STATEMENTS
    calls = (node for node in (walk(helper) if is_short else ()) if isinstance(node, ast.Call))
    return any(dotted_end(call.func) in _INSPECTORS for call in calls)
