"""A plugin's monkeypatches: its assignments onto upstream's modules, classes and objects."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from patchkit.check.background import Background
from patchkit.check.cache.memory import Memory
from patchkit.check.inspection import Inspection
from patchkit.plugin.evaluation import Evaluator
from patchkit.plugin.files import OWN_PACKAGE, Plugin, PluginFile
from patchkit.plugin.guards import Condition, Guards
from patchkit.plugin.probes import Unknown
from patchkit.plugin.reachability import Runs
from patchkit.plugin.references import CALL, COPY, INSTANCE, SUBCLASS
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.surface.world import GivenWorld
from patchkit.syntax.nodes import Function


class Test(NamedTuple):
    """A condition of the plugin's that the release does not decide."""

    file: PluginFile
    condition: Condition


@dataclass
class Monkeypatch:
    """All that one function or module assigns to one of upstream's names, under the same tests."""

    file: PluginFile
    target: Target
    tests: list[Test]
    is_on_object: bool
    assignments: list[Use] = field(default_factory=list)

    @property
    def value(self) -> ast.expr:
        """What it leaves there."""
        value = self.assignments[-1].assigned
        assert isinstance(value, ast.expr)
        return value

    @property
    def runs_at_import(self) -> bool:
        """Whether its module runs it, by itself or through functions that it always calls."""
        tree = self.file.scopes.tree
        functions = {node.name: node for node in tree.body if isinstance(node, Function)}
        reached: list[ast.Module | Function] = [tree]
        for holder in reached:  # it grows
            for statement in holder.body:
                match statement:
                    case ast.Expr(ast.Call(ast.Name(name))) if name in functions:
                        reached.append(functions.pop(name))
        return self.assignments[0].around.scope.node in reached

    @property
    def place(self) -> str:
        return f"{Path(self.file.path).name}:{self.assignments[-1].line}"


class Survey:
    """A plugin, as it would run on one release. `with_bases` also has what that inherits from."""

    def __init__(self, folder: Path, release: GivenWorld, with_bases: GivenWorld) -> None:
        self._with_bases = Surface(with_bases)
        self._plugin = Plugin.at([str(folder)], release.packages)
        self._packages = release.packages
        plugin, memory = self._plugin, Memory(self._plugin)
        self.run = Inspection(plugin, plugin.given, release, None, (), Background(), memory).run()
        self.surface = self.run.new.release.surface
        self._evaluator = Evaluator(self.run.new, self._runs)
        self._imports = self._imports_by_file()
        self.for_other_releases = 0  # the assignments that this release never reaches
        self.monkeypatches = [patch for file in self._plugin.given for patch in self._in_file(file)]

    def has(self, target: Target) -> bool:
        return self._with_bases.find(target).exists

    def name_of(self, file: PluginFile, node: ast.AST) -> Target | None:
        """The name of upstream's that an expression reads, where its module or class has it."""
        for use in uses_in(file):
            if use.node is node and use.kind in (UseKind.READ, UseKind.IMPORT):
                return self.run.slot(use.reference)
        return None

    def _runs(self, file: PluginFile, guards: Guards) -> bool:
        return self.run.reachability.runs(file, guards) is not Runs.NEVER

    def _in_file(self, file: PluginFile) -> Iterator[Monkeypatch]:
        grouped: dict[object, Monkeypatch] = {}
        for use in uses_in(file):
            if use.kind is not UseKind.ASSIGNMENT or use.reference.package not in self._packages:
                continue
            if {CALL, COPY, INSTANCE, SUBCLASS}.intersection(use.reference.steps):
                continue  # it sets a field of an object that the plugin made or was given
            target = self.run.slot(use.reference)
            if target is None or target.package not in self._packages:
                continue
            if not self._runs(file, use.guards):
                self.for_other_releases += 1
                continue
            holder = self.surface.find(target.parent).definition
            is_on_object = holder is None or holder.kind not in ("module", "class")
            tests = [*self._tests_of_file(file), *self._tests(file, use.around.guards)]
            scope = use.around.scope
            key = target, scope.node, tuple(tests) if scope is file.scopes.top else ()
            grouped.setdefault(key, Monkeypatch(file, target, tests, is_on_object))
            grouped[key].assignments.append(use)
        yield from grouped.values()

    def _tests(self, file: PluginFile, guards: Guards) -> list[Test]:
        conditions = [guard for guard in guards if isinstance(guard, Condition)]
        return [
            Test(file, condition)
            for condition in conditions
            if isinstance(self._evaluator.test(file, condition.test), Unknown)
        ]

    def _tests_of_file(self, file: PluginFile) -> list[Test]:
        """The tests around the import of a module that is imported only for its patches."""
        imports = self._imports.get(file, [])
        return self._tests(*imports[0]) if len(imports) == 1 else []

    def _imports_by_file(self) -> dict[PluginFile, list[tuple[PluginFile, Guards]]]:
        imports = defaultdict(list)
        for importer in self._plugin.given:
            for use in uses_in(importer):
                if use.kind is UseKind.IMPORT and use.reference.package == OWN_PACKAGE:
                    name = ".".join([str(use.reference.root), *use.reference.steps])
                    if name in self._plugin.modules and self._runs(importer, use.guards):
                        imports[self._plugin.modules[name]].append((importer, use.guards))
        return imports
