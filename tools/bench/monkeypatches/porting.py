"""Making a patch of a monkeypatch, by rules, as its author would by hand.

A name that upstream lacks is an `add`. Code that keeps the original is a `wrap`, and is given the
original as its first parameter. Anything else is a `replace`. The tests around it become `only_if`.
What these need of the plugin, such as a name for a lambda, is appended to a copy of its module.
"""

import ast
import copy
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from patchkit.plugin.files import PluginFile
from patchkit.rewrites.shared.functions import BINDERS
from patchkit.surface.targets import Target
from patchkit.syntax.lexer import indented
from patchkit.syntax.nodes import Function, decorator_names, dotted
from tools.bench.monkeypatches.finding import Monkeypatch, Survey, Test

TEMPORARY = "temporary: it is put back afterwards"
ON_AN_OBJECT = "of a live object"
FROM_STATE = "made, or decided, while the program runs"
CONDITIONAL_ADD = "adds, under a test, a name that upstream looks for"


class Remains(Exception):
    """The rules have no patch for a monkeypatch. The argument is its kind."""


class Port:
    """The patches of a plugin, and the code that they need of it."""

    def __init__(self, survey: Survey, folder: Path) -> None:
        self.survey = survey
        self._root = folder.parent
        self.additions: dict[PluginFile, list[str]] = defaultdict(list)
        self._predicates: dict[tuple[Test, ...], str] = {}
        # `Class._saved = Class.method` only serves the patch of that method, as `wrap` does itself.
        self.keepers = {
            patch.target.name: kept
            for patch in survey.monkeypatches
            if (kept := survey.name_of(patch.file, patch.value))
            and kept.parent == patch.target.parent
            and not survey.has(patch.target)
        }

    def entry(self, patch: Monkeypatch) -> dict[str, str]:
        """The keys of its patch. Raises Remains."""
        if patch.is_on_object:
            raise Remains(ON_AN_OBJECT)
        if len({ast.dump(use.assigned) for use in patch.assignments if use.assigned}) > 1:
            raise Remains(TEMPORARY)
        if not patch.runs_at_import:
            raise Remains(FROM_STATE)
        translation = _Translation(self, patch)
        tests = tuple(test for test in patch.tests if not translation.only_avoids_twice(test))
        if translation.is_new:
            if tests and self._upstream_mentions(patch.target):
                raise Remains(CONDITIONAL_ADD)
            return {"add": str(patch.target), **translation.supply()}
        condition = {"only_if": self._predicate(tests)} if tests else {}
        if translation.originals:
            return {"wrap": str(patch.target), "with": translation.hook(), **condition}
        return {"replace": str(patch.target), **translation.supply(), **condition}

    def _upstream_mentions(self, target: Target) -> bool:
        run = self.survey.run
        return run.mentions(run.new.release, target.package, target.name)

    def _predicate(self, tests: tuple[Test, ...]) -> str:
        """A function that is true where all the tests are."""
        if tests not in self._predicates:
            *outer, (file, condition) = tests
            lines = list(map(ast.unparse, local_statements(file, condition.test)))
            answer = f"{'bool' if condition.holds else 'not '}({ast.unparse(condition.test)})"
            if outer:
                module, _, name = self._predicate(tuple(outer)).partition(":")
                lines.append(f"from {module} import {name} as outer")
                answer = f"outer() and {answer}"
            body = indented("\n".join([*lines, f"return {answer}"]), "    ")
            self._predicates[tests] = self.append(file, "def {name}():\n", body)
        return self._predicates[tests]

    def append(self, file: PluginFile, header: str, rest: str) -> str:
        """Define one more name in a module, which `header` has as {name}. Returns its reference."""
        name = f"ported_{len(self.additions[file])}"
        self.additions[file].append(header.replace("{name}", name) + rest)
        return self.reference(file, name)

    def reference(self, file: PluginFile, name: str) -> str:
        parts = Path(file.path).relative_to(self._root).with_suffix("").parts
        return f"{'.'.join(parts).removesuffix('.__init__')}:{name}"


class _Translation:
    """The value of one monkeypatch, as what `with` names."""

    def __init__(self, port: Port, patch: Monkeypatch) -> None:
        self._port = port
        self._patch = patch
        self._file = patch.file
        self._scopes = patch.file.scopes
        self._surface = port.survey.surface
        self._upstreams = self._surface.find(patch.target)
        self.is_new = not port.survey.has(patch.target)
        self._value = patch.value
        if isinstance(self._value, ast.Call) and dotted(self._value.func) in BINDERS:
            if not self.is_new:  # upstream's binder stays
                self._value = self._value.args[0]
        self.originals = [] if self._is_class() else self._reads_of_original(self._value)

    def _is_class(self) -> bool:
        """A class may inherit from the one that it replaces, and needs no hook for that."""
        value = self._port.survey.run.new.of(self._file, self._value)
        return value is not None and isinstance(value.node, ast.ClassDef)

    def only_avoids_twice(self, test: Test) -> bool:
        """Whether a test is about the target itself, or a flag that says it is patched already."""
        if test.file is not self._file:
            return False
        names = [node for node in ast.walk(test.condition.test) if isinstance(node, ast.Name)]
        if any(self._is_flag(name) for name in names):
            return True
        holder = self._patch.target.parent.name
        is_probe = {"hasattr", holder} <= {name.id for name in names}
        return is_probe or any(self._is_original(name) for name in names)

    def _is_flag(self, name: ast.Name) -> bool:
        values = map(self._scopes.assigned_value, self._scopes.bindings(name.id, name))
        return {getattr(value, "value", None) for value in values} == {False, True}

    def _is_original(self, node: ast.AST) -> bool:
        """Whether an expression gives what upstream had under the target's name."""
        target = self._patch.target
        if isinstance(node, ast.Attribute) and self._port.keepers.get(node.attr) == target:
            return True
        if self._port.survey.name_of(self._file, node) == target:
            return True
        match node:
            case ast.Attribute(inner, "__func__" | "fget"):
                return self._is_original(inner)
            case ast.Call(ast.Name("getattr"), [holder, ast.Constant(target.name), *_]):
                value = self._port.survey.run.new.of(self._file, holder)
                return bool(value and value.definition and value.definition.target == target.parent)
            case ast.Name(name, ast.Load()):
                bindings = self._scopes.bindings(name, node)
                values = filter(None, map(self._scopes.assigned_value, bindings))
                return any(map(self._is_original, [*bindings, *values]))
        return False

    def _reads_of_original(self, root: ast.AST) -> list[ast.expr]:
        """The reads of the original, in some code and in whatever of its file that uses."""
        found: list[ast.expr] = []
        pending, seen = [root], set()
        while pending:
            node = pending.pop()
            if node in seen:
                continue
            seen.add(node)
            if isinstance(node, ast.expr) and self._is_original(node):
                found.append(node)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                for binding in self._scopes.bindings(node.id, node):
                    if isinstance(binding, Function):
                        pending += binding.body
                    elif value := self._scopes.assigned_value(binding):
                        pending.append(value)
            else:
                pending += ast.iter_child_nodes(node)
        return found

    def supply(self) -> dict[str, str]:
        """The key that gives the value itself."""
        if isinstance(self._value, ast.Constant):
            return {"code": ast.unparse(self._value)}
        return {"with": self._provider()}

    def _provider(self) -> str:
        """The reference of the value, which is given a name if it has none in its module."""
        name = dotted(self._value)
        statements = local_statements(self._file, self._value)
        if name and not statements:
            reference = self._where_defined(name)
            function = self._port.survey.run.new.function(self._file, self._value)
            is_bound = isinstance(function, Function) and "classmethod" in decorator_names(function)
            return f"{reference}.__func__" if "." in name and is_bound else reference
        before = "".join(f"{ast.unparse(statement)}\n" for statement in statements)
        if isinstance(self._value, ast.Lambda):
            rest = f"({ast.unparse(self._value.args)}): return {ast.unparse(self._value.body)}"
            return self._port.append(self._file, before + "def {name}", rest)
        return self._port.append(self._file, before + "{name} = ", ast.unparse(self._value))

    def _where_defined(self, name: str) -> str:
        """The reference of a dotted name, in the module that it is imported from."""
        first, dot, rest = name.partition(".")
        match self._scopes.bindings(first, self._value):
            case [ast.alias() as alias]:
                if isinstance(statement := self._scopes.binders[alias], ast.ImportFrom):
                    if not statement.level:
                        return f"{statement.module}:{alias.name}{dot}{rest}"
        return self._port.reference(self._file, name)

    def hook(self) -> str:
        """The reference of a function that takes the original, and then does what the value did."""
        function = self._port.survey.run.new.function(self._file, self._value)
        is_plain = function in self._scopes.inside and dotted(self._value) is not None
        code = function if is_plain or isinstance(self._value, ast.Lambda) else self._value
        assert code
        statements = local_statements(self._file, code, known=self.originals)
        lines = [*self._saving(code), *map(self._with_original, statements)]

        keyword, parameters = "def", "*args, **kwargs"
        if isinstance(code, Function):
            keyword = "async def" if isinstance(code, ast.AsyncFunctionDef) else "def"
            parameters = ast.unparse(code.args)
            lines += map(self._with_original, code.body)
        elif isinstance(code, ast.Lambda):
            parameters = ast.unparse(code.args)
            lines.append(f"return {self._with_original(code.body)}")
        elif self._upstreams.definition and self._upstreams.definition.kind == "value":
            parameters = ""
            lines.append(f"return {self._with_original(code)}")
        else:
            lines.append(f"return {self._with_original(code)}(*args, **kwargs)")
        rest = f"(original, {parameters}):\n" + indented("\n".join(lines), "    ")
        return self._port.append(self._file, keyword + " {name}", rest)

    def _saving(self, code: ast.AST) -> list[str]:
        """Lines that put the original in its old variables, where helpers find it too."""
        saved = set()
        for node in self.originals:
            if isinstance(node, ast.Name):
                if self._scopes.home(node.id, self._scopes.scope_of(node)).node is not code:
                    saved.add(node.id)
        original = "original"
        upstreams = self._upstreams.definition.node if self._upstreams.definition else None
        if isinstance(upstreams, Function) and "classmethod" in decorator_names(upstreams):
            if isinstance(code, Function):  # what the plugin saved was bound to the class
                original = f"original.__get__({code.args.args[0].arg})"
        return [
            line for name in sorted(saved) for line in (f"global {name}", f"{name} = {original}")
        ]

    def _with_original(self, code: ast.AST) -> str:
        """The source of some code, with `original` wherever it read that as an attribute."""
        attributes = [node for node in self.originals if not isinstance(node, ast.Name)]
        substitutes = {id(node): _as_original(node) for node in attributes}
        return ast.unparse(copy.deepcopy(code, substitutes))


def _as_original(read: ast.expr) -> ast.expr:
    is_bound = isinstance(read, ast.Attribute) and dotted(read.value) == "self"
    return ast.parse("original.__get__(self)" if is_bound else "original", mode="eval").body


def local_statements(
    file: PluginFile, code: ast.AST, known: Iterable[ast.AST] = ()
) -> list[ast.stmt]:
    """The statements of the functions around some code that it depends on.

    Raises Remains if it depends on their parameters, or on a variable that changes.
    """
    scopes, skipped = file.scopes, set(known)
    needed: dict[ast.stmt, None] = {}
    pending = [code]
    while pending:
        root = pending.pop()
        inside = set(ast.walk(root))
        for node in inside - skipped:
            if not isinstance(node, ast.Name) or not isinstance(node.ctx, ast.Load):
                continue
            home = scopes.home(node.id, scopes.scope_of(node))
            if home is scopes.top or home.node in inside:
                continue
            bindings = home.bindings[node.id]
            if any(isinstance(binding, ast.arg) for binding in bindings):
                raise Remains(FROM_STATE)
            if len(bindings) > 1 and not all(isinstance(one, ast.alias) for one in bindings):
                raise Remains(FROM_STATE)
            statement = scopes.statement(bindings[0])
            if statement not in needed and statement is not code:
                needed[statement] = None
                pending.append(statement)
    return sorted(needed, key=lambda statement: statement.lineno)
