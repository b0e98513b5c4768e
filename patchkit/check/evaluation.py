"""Working out, without running it, what a plugin's test of a version or of a name gives on one release."""

from __future__ import annotations

import ast
import enum
import operator
from collections.abc import Callable
from typing import Any

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from patchkit.check import reading
from patchkit.check.resolution import Release
from patchkit.check.uses import Guards, Names, Reference, Test, Usage
from patchkit.surface.module import Module
from patchkit.surface.scope import Function, dotted


class Unknown(enum.Enum):
    UNRELATED = 0
    OF_THE_VERSION = 1


class _VersionText(str):
    """A release's `__version__`. Programs order it as a version."""


_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, container: item in container,
    ast.NotIn: lambda item, container: item not in container,
}
# Nothing of the plugin's is run. These, and the methods below, are all that the evaluator will call.
_FUNCTIONS: dict[str, Any] = {
    **dict.fromkeys(("Version", "parse", "parse_version", "LooseVersion", "TorchVersion"), lambda v: Version(str(v))),
    **{each.__name__: each for each in (bool, float, int, len, list, str, tuple, SpecifierSet)},
    "map": lambda function, items: [function(each) for each in items],
}
_METHODS = {"contains", "endswith", "lower", "partition", "split", "startswith", "strip"}
_ATTRIBUTES = {"base_version", "is_devrelease", "local", "major", "micro", "minor", "public", "release"}


class Evaluator:
    def __init__(self, release: Release, usages: dict[str, Usage], can_run: Callable[[Guards], bool]) -> None:
        self.release, self._usages, self._can_run = release, dict(usages), can_run
        self._known: dict[object, tuple[Any, bool]] = {}
        self._consulted = 0  # grows whenever a value comes from the release
        self._depth = 0

    def test(self, guard: Test) -> Any:
        before = self._consulted
        value = self._once(guard.expression, lambda: self._value(guard.expression, guard.names, {}))
        # A test that never asks about the release is of values that may change as the program runs.
        return value if self._consulted > before else Unknown.UNRELATED

    def _once(self, key: object, compute: Callable[[], Any]) -> Any:
        if key not in self._known:
            before = self._consulted
            self._known[key] = Unknown.UNRELATED, False  # for what is defined in terms of itself
            self._known[key] = compute(), self._consulted > before
        value, consulted = self._known[key]
        self._consulted += consulted
        return value

    def _value(self, node: ast.AST | None, names: Names, local: dict[str, object]) -> Any:
        if self._depth > 40:
            return Unknown.UNRELATED
        self._depth += 1
        before = self._consulted
        try:
            return self._evaluate(node, names, local)
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
            return Unknown.OF_THE_VERSION if self._consulted > before else Unknown.UNRELATED
        finally:
            self._depth -= 1

    def _evaluate(self, node: ast.AST | None, names: Names, local: dict[str, object]) -> Any:
        def values(nodes: list[ast.expr], combine: Callable[..., Any]) -> Any:
            found = [self._value(each, names, local) for each in nodes]
            if unknown := [each for each in found if isinstance(each, Unknown)]:
                related = any(isinstance(each, (_VersionText, Version)) for each in found)
                return Unknown.OF_THE_VERSION if related or Unknown.OF_THE_VERSION in unknown else unknown[0]
            return combine(*found)

        match node:
            case ast.Constant():
                return node.value
            case ast.Name() if node.id in local:
                return local[node.id]
            case ast.Name():
                return self._name(node.id, names)
            case ast.Attribute() if node.attr in _ATTRIBUTES:
                return values([node.value], lambda value: getattr(value, node.attr))
            case ast.Attribute():
                return _agreed([self._referred(each) for each, _ in names.references(node)])
            case ast.Tuple() | ast.List() | ast.Set():
                return values(node.elts, lambda *items: list(items) if isinstance(node, ast.List) else items)
            case ast.Slice():
                return values([each or ast.Constant(None) for each in (node.lower, node.upper)], slice)
            case ast.Subscript():
                return values([node.value, node.slice], operator.getitem)
            case ast.UnaryOp(op=ast.Not()):
                return values([node.operand], operator.not_)
            case ast.BoolOp():
                found = [self._value(each, names, local) for each in node.values]
                known = [each for each in found if not isinstance(each, Unknown)]
                decisive = [each for each in known if bool(each) == isinstance(node.op, ast.Or)]
                return decisive[0] if decisive else values(node.values, lambda *items: items[-1])
            case ast.IfExp():
                test = self._value(node.test, names, local)
                branches = (
                    [node.body, node.orelse] if isinstance(test, Unknown) else [node.body if test else node.orelse]
                )
                return _agreed([self._value(each, names, local) for each in branches])
            case ast.Compare():
                return values(
                    [node.left, *node.comparators], lambda *items: all(map(_compare, node.ops, items, items[1:]))
                )
            case ast.GeneratorExp() | ast.ListComp() if len(node.generators) == 1 and not node.generators[0].ifs:
                name, element = dotted(node.generators[0].target) or "", node.elt
                return values(
                    [node.generators[0].iter],
                    lambda items: [self._value(element, names, {**local, name: each}) for each in items],
                )
            case ast.Call():
                return self._call(node, names, values)
        return Unknown.UNRELATED

    def _name(self, name: str, names: Names) -> Any:
        holder = names.holder(name)
        if holder is None:
            return _FUNCTIONS.get(name, Unknown.UNRELATED)
        return self._once((holder, name), lambda: self._variable(name, holder))

    def _variable(self, name: str, holder: Names) -> Any:
        meanings = [each for each in holder.bound[name] if self._can_run(each.guards)]
        if len(meanings) > 1 and self._settled(meanings[-1].guards):
            meanings = meanings[-1:]
        found = [
            self._value(each.node, holder, {}) if each.node or not each.reference else self._referred(each.reference)
            for each in meanings
        ]
        value = _agreed(found)
        # A plain constant may be changed from a function, or be a loop's starting value.
        is_constant = len(holder.bound[name]) == 1 and isinstance(holder.bound[name][0].node, ast.Constant)
        return Unknown.UNRELATED if (is_constant and not isinstance(value, str)) or value == [] else value

    def _settled(self, guards: Guards) -> bool:
        tests = [self.test(each) for each in guards if isinstance(each, Test)]
        return len(tests) == len(guards) and not any(isinstance(each, Unknown) for each in tests)

    def _version(self, package: str) -> Any:
        if package not in self.release.packages:
            return Unknown.UNRELATED
        self._consulted += 1
        version = self.release.world.version(package)
        return _VersionText(version) if version else Unknown.OF_THE_VERSION

    def _referred(self, reference: Reference) -> Any:
        if isinstance(reference.root, str) and reference.steps[-1:] in (("__version__",), ("__version_tuple__",)):
            text = self._version(reference.root.partition(".")[0])
            return Version(text).release if reference.steps[-1].endswith("tuple__") and isinstance(text, str) else text
        definition = self.release.reach(reference).definition
        if definition and definition.module and definition.kind == "value" and len(definition.target.path) == 1:
            if not self.release.is_upstream(definition):
                return self._name(definition.target.name, self._names_of(definition.module))
        return Unknown.UNRELATED

    def _names_of(self, module: Module) -> Names:
        if module.name not in self._usages:
            self._usages[module.name] = reading.read(module, bodies=False)
        return self._usages[module.name].names

    def _call(self, node: ast.Call, names: Names, values: Callable[[list[ast.expr], Callable[..., Any]], Any]) -> Any:
        references = [each for each, _ in names.references(node.func)]
        callee = (references[0].steps or ("",))[-1] if references else (dotted(node.func) or "").rpartition(".")[2]
        if callee in ("hasattr", "find_spec") or (callee == "getattr" and len(node.args) == 3):
            return self._probe(callee, node, names, values)
        definition = self.release.reach(references[0]).definition if references else None
        if definition and definition.module and isinstance(definition.node, Function):
            function, module = definition.node, definition.module
            if len(definition.target.path) > 1 or b"version" not in module.source.lower():
                return Unknown.UNRELATED
            order = [each.arg for each in function.args.args]
            given = [*order[: len(node.args)], *(each.arg or "" for each in node.keywords)]
            arguments = [*node.args, *(each.value for each in node.keywords)]
            return values(arguments, lambda *items: self._run(function, module, dict(zip(given, items, strict=True))))
        if callee == "version" and len(node.args) == 1:
            return values(node.args, self._version)
        if isinstance(node.func, ast.Attribute) and node.func.attr in _METHODS:
            method = node.func.attr
            return values([node.func.value, *node.args], lambda value, *items: getattr(value, method)(*items))
        return values(node.args, _FUNCTIONS.get(callee, lambda *items: _opaque(items)))

    def _probe(self, callee: str, node: ast.Call, names: Names, values: Callable[..., Any]) -> Any:
        def present(reference: Reference) -> Any:
            reached = self.release.reach(reference)
            self._consulted += 1
            if reached.on_instance or reached.guessed:
                return Unknown.OF_THE_VERSION if reached.stuck_at is not None else Unknown.UNRELATED
            if reached.stuck_at is not None:
                return False
            return True if self.release.is_upstream(reached.definition) else Unknown.UNRELATED

        if callee == "find_spec":
            found = values(node.args[:1], lambda name: present(Reference(name)))
            return None if found is False else found
        holders = [each for each, _ in names.references(node.args[0])]
        found = values(node.args[1:2], lambda name: _agreed([present(each.then(name)) for each in holders]))
        return (
            found
            if callee == "hasattr"
            else values(node.args[2:], lambda v: v)
            if found is False
            else Unknown.UNRELATED
        )

    def _run(self, function: Function, module: Module, arguments: dict[str, object]) -> Any:
        """What a helper such as `version_is("0.9")` returns."""
        names = Names(module, self._names_of(module))
        parameters = function.args.args
        defaults = zip(reversed(parameters), reversed(function.args.defaults), strict=False)
        local = {each.arg: self._value(default, names, {}) for each, default in defaults} | arguments
        returned: list[object] = []
        if len(function.body) < 12 and self._block(function.body, names, local, returned):
            returned.append(None)
        return _agreed(returned)

    def _block(self, body: list[ast.stmt], names: Names, local: dict[str, object], returned: list[object]) -> bool:
        """Whether the end of the statements is reached."""
        for node in body:
            if isinstance(node, (ast.Return, ast.Raise)):
                returned += [self._value(node.value, names, local)] if isinstance(node, ast.Return) else []
                return False
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                reading.bind_imports(node, names)
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                local[node.targets[0].id] = self._value(node.value, names, local)
            elif isinstance(node, ast.Try):
                if not self._block(node.body + node.orelse, names, local, returned):
                    return False
            elif isinstance(node, ast.If):
                test = self._value(node.test, names, local)
                branches = (
                    [node.body, node.orelse] if isinstance(test, Unknown) else [node.body if test else node.orelse]
                )
                copies = [dict(local) for _ in branches]
                alive = [
                    each
                    for branch, each in zip(branches, copies, strict=True)
                    if self._block(branch, names, each, returned)
                ]
                if not alive:
                    return False
                local.update(
                    {name: _agreed([each[name] for each in alive if name in each]) for copy in alive for name in copy}
                )
            elif not isinstance(node, (ast.Expr, ast.Pass, ast.Assert)):
                returned.append(Unknown.UNRELATED)
                return False
        return True


def _opaque(arguments: tuple[object, ...]) -> Unknown:
    related = any(isinstance(each, (_VersionText, Version)) for each in arguments)
    return Unknown.OF_THE_VERSION if related else Unknown.UNRELATED


def _agreed(values: list[Any]) -> Any:
    """One value for several branches. The release's own version outweighs an override from the environment."""
    versions = [each for each in values if isinstance(each, (_VersionText, Version))]
    if versions and all(each is Unknown.UNRELATED or each is None or each == versions[0] for each in values):
        return versions[0]
    if values and all(type(each) is type(values[0]) and each == values[0] for each in values):
        return values[0]
    return Unknown.OF_THE_VERSION if any(each is Unknown.OF_THE_VERSION for each in values) else Unknown.UNRELATED


def _compare(operation: ast.cmpop, left: Any, right: Any) -> bool:
    if isinstance(operation, (ast.Lt, ast.LtE, ast.Gt, ast.GtE)) and _VersionText in (type(left), type(right)):
        left, right = (Version(each if isinstance(each, str) else ".".join(map(str, each))) for each in (left, right))
    return bool(_COMPARISONS[type(operation)](left, right))
