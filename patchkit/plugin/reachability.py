"""Which of the plugin's code runs on a release, given its tests of versions and names."""

from __future__ import annotations

import ast
import enum
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from patchkit.plugin.evaluation import Evaluator
from patchkit.plugin.files import OWN_PACKAGE, Plugin, PluginFile
from patchkit.plugin.guards import (
    RAISED_BY_A_BREAK,
    AfterAttempt,
    Attempt,
    Condition,
    Guards,
    catches,
    denied_name,
    facts_of,
)
from patchkit.plugin.probes import Unknown
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.surface.model import Found
from patchkit.syntax.nodes import Function, dotted, without_docstring

_MAY_IMPORT = (UseKind.IMPORT, UseKind.LOOKUP, UseKind.MENTION)


class Runs(enum.IntEnum):
    """Whether code runs on a release. Under several guards, the least of their answers holds."""

    NEVER = 0
    FOR_TYPING = 1
    IF_ADMITTED = 2  # the plugin raises before it, to turn this release away
    IF_SWITCHED_ON = 3  # by a flag that the plugin never sets, though its users or upstream may
    IF_USED_FROM_OUTSIDE = 4  # it is public, and the plugin uses it only on other releases
    PERHAPS = 5  # it depends on the version, in a way that could not be worked out
    YES = 6  # as far as the release goes

    @property
    def is_for_other_releases(self) -> bool:
        return self in (Runs.NEVER, Runs.IF_ADMITTED)


class Reachability:
    """Decides guards for one release.

    `doubtful` comes from `doubtful_files`. Any other file runs.
    """

    def __init__(
        self, plugin: Plugin, release: PatchedRelease, doubtful: Mapping[str, Runs]
    ) -> None:
        self._plugin = plugin
        self._doubtful = doubtful
        self._resolver = Resolver(plugin, release)
        self._evaluator = Evaluator(self._resolver, self._may_run)

    @classmethod
    def among(
        cls, plugin: Plugin, release: PatchedRelease, files: Sequence[PluginFile]
    ) -> Reachability:
        """Return one for which a file that the others import only under guards is under those."""
        alone = cls(plugin, release, {})
        imports = {file.path: alone.imports_of(file) for file in files}
        return cls(plugin, release, doubtful_files(imports))

    def runs(self, file: PluginFile, guards: Guards) -> Runs:
        """Return whether code under these guards runs, if its file does."""
        return min(self._doubtful.get(file.path, Runs.YES), self._under(file, guards))

    def value_of(self, file: PluginFile, node: ast.expr) -> object:
        """Return the value of an expression that rests on the release, or else an `Unknown`."""
        return self._evaluator.test(file, node)

    def excludes(self, file: PluginFile, binding: ast.AST) -> bool:
        """Whether a binding is made only on other releases, by the guards in its own file."""
        return self._under(file, file.scopes.guards_of(binding)) is Runs.NEVER

    def unreachable_lines(self, file: PluginFile, up_to: Runs = Runs.IF_ADMITTED) -> set[int]:
        """Return the lines that serve other releases than this one, and run no more surely."""
        lines: set[int] = set()
        for node, around in file.scopes.surroundings.items():
            if not isinstance(node, ast.stmt):
                continue
            runs = self.runs(file, around.guards)
            if runs.is_for_other_releases and runs <= up_to:
                lines.update(range(node.lineno, (node.end_lineno or 0) + 1))
        for use in uses_in(file):
            if use.kind is UseKind.IMPORT and self._has_working_fallback(file, use):
                lines.add(use.line)
        return lines

    def _has_working_fallback(self, file: PluginFile, first_try: Use) -> bool:
        """Whether an import is in a `try` whose handler imports what upstream does have."""
        attempts = [guard for guard in first_try.guards if isinstance(guard, Attempt)]
        for use in uses_in(file) if attempts else ():
            handled = [
                guard.attempt
                for guard in use.guards
                if isinstance(guard, AfterAttempt) and guard.failed
            ]
            is_fallback = use.kind is UseKind.IMPORT and not set(handled).isdisjoint(attempts)
            if is_fallback and self._is_of_upstream(use) and not self._fails(use):
                return True
        return False

    def _may_run(self, file: PluginFile, guards: Guards) -> bool:
        return self._under(file, guards) > Runs.FOR_TYPING

    def _under(self, file: PluginFile, guards: Guards) -> Runs:
        runs = Runs.YES
        for guard in guards:
            if isinstance(guard, Condition):
                runs = min(runs, self._if(file, guard))
            elif isinstance(guard, AfterAttempt):
                runs = min(runs, self._after(file, guard))
        return runs

    def _if(self, file: PluginFile, condition: Condition) -> Runs:
        if (dotted(condition.test) or "").endswith("TYPE_CHECKING"):
            return Runs.FOR_TYPING if condition.holds else Runs.YES
        test = condition.test
        if condition.holds and (
            self._is_switched_off(file, test) or self._is_never_true(file, test)
        ):
            return Runs.IF_SWITCHED_ON
        answer = self._evaluator.test(file, condition.test)
        if isinstance(answer, Unknown):
            is_in_doubt = answer is Unknown.OF_THE_VERSION and not _denies_a_member(condition)
            return Runs.PERHAPS if is_in_doubt else Runs.YES
        if bool(answer) == condition.holds:
            return Runs.YES
        return self.where_unmet(file, condition)

    def where_unmet(self, file: PluginFile, condition: Condition) -> Runs:
        """Return how surely code runs under a condition that this release does not meet."""
        otherwise = file.scopes.other_branch(condition) or []
        is_turned_away = condition.else_raises or self._raises(file, otherwise)
        return Runs.IF_ADMITTED if is_turned_away else Runs.NEVER

    def _raises(self, file: PluginFile, branch: list[ast.stmt]) -> bool:
        """Whether a branch ends by raising on this release, as the last `else` of a choice may."""
        match branch:
            case [ast.If(test, body, orelse)]:
                answer = self._evaluator.test(file, test)
                taken = [] if isinstance(answer, Unknown) else body if answer else orelse
                return self._raises(file, taken)
            case [*_, ast.Raise()]:
                return True
        return False

    def _is_never_true(self, file: PluginFile, test: ast.expr | None, steps: int = 2) -> bool:
        """Whether it rests on a constant `NAME = False`, or on a function that returns that."""
        match test:
            case ast.BoolOp(ast.And(), operands):
                return any(self._is_never_true(file, operand, steps) for operand in operands)
            case ast.Name(name) if steps and len(file.scopes.bindings(name, test)) == 1:
                value = file.scopes.assigned_value(file.scopes.bindings(name, test)[0])
                if name.isupper() and isinstance(value, ast.Constant):
                    return value.value is False
                return self._is_never_true(file, value, steps - 1)
            case ast.Call(ast.Name() as callee, [], []):
                function = self._resolver.function(file, callee)
                match without_docstring(function.body) if isinstance(function, Function) else []:
                    case [ast.Return(ast.Constant(False))]:
                        return True
        return False

    def _is_switched_off(self, file: PluginFile, test: ast.expr) -> bool:
        """Whether a test is of `self.flag`, which only this file sets, and to False or None."""
        off: tuple[object, ...] = (False, None)
        match test:
            case ast.Compare(flag, [ast.IsNot()], [ast.Constant(None)]):
                test, off = flag, (None,)
        if not isinstance(test, ast.Attribute) or dotted(test.value) != "self":
            return False
        scopes, name = file.scopes, test.attr
        values = list(map(scopes.assigned_value, scopes.attribute_stores.get(name, ())))
        if not values or not all(isinstance(v, ast.Constant) and v.value in off for v in values):
            return False
        owner = self._resolver.of(file, test.value)
        if not (owner and owner.is_own) or "setattr" in file.text:
            return False
        lineage = self._resolver.lineage(owner)
        if None in lineage.order or any(name in cls.members for cls in lineage.own):
            return False
        others = [base for base in lineage.order if base not in lineage.own]
        inherited = self._resolver.inheritance.find(others, name)
        is_inherited = not isinstance(inherited, Found) or inherited.exists
        return not is_inherited and self._plugin.search(name) == [file]

    def _after(self, file: PluginFile, guard: AfterAttempt) -> Runs:
        """A `try` is taken to be about its imports, or, if it has none, about its other uses."""
        tried = uses_under(guard.attempt, file)
        imports = [use for use in tried if use.kind is UseKind.IMPORT]
        of_upstream = list(filter(self._is_of_upstream, imports or tried))
        if not guard.failed:
            if not guard.attempt.caught or not any(map(self._must_fail, of_upstream)):
                return Runs.YES
            return Runs.IF_ADMITTED if guard.else_gives_up else Runs.NEVER
        if guard.attempt.caught and not catches((guard.attempt,), *RAISED_BY_A_BREAK):
            return Runs.YES  # the handler is for what may happen on any release
        if not imports and not guard.attempt.may_be_a_trial:
            return Runs.YES
        tries_others_too = len(of_upstream) < len(imports)
        may_fail = not of_upstream or tries_others_too or any(map(self._fails, of_upstream))
        return Runs.YES if may_fail else Runs.NEVER

    def _is_of_upstream(self, use: Use) -> bool:
        return use.reference.package in self._resolver.release.packages

    def _fails(self, use: Use) -> bool:
        value = self._resolver.reach(use.reference)
        return value is not None and value.absence is not None

    def _must_fail(self, use: Use) -> bool:
        """Other code may have given an object the attribute, and a string may be no name at all."""
        value = self._resolver.reach(use.reference) if use.kind is not UseKind.MENTION else None
        return bool(value and value.absence and not (value.is_guessed or value.is_bound))

    def imports_of(self, importer: PluginFile) -> dict[str, Runs]:
        """Return, by path, how surely a file that runs imports each of the plugin's others."""
        imports: dict[str, Runs] = {}
        for imported, guards in self._imported_by(importer):
            self._plugin.consulted.names.setdefault(imported.path, set())
            runs = self._under(importer, guards)
            if runs is not Runs.FOR_TYPING:
                imports[imported.path] = max(runs, imports.get(imported.path, Runs.NEVER))
        return imports

    def _imported_by(self, importer: PluginFile) -> Iterator[tuple[PluginFile, Guards]]:
        """Yield the plugin's files that a file imports or names, but not its own packages."""
        for use in uses_in(importer):
            if use.kind not in _MAY_IMPORT or use.reference.package != OWN_PACKAGE:
                continue
            name = ".".join([str(use.reference.root), *use.reference.steps])
            while name and not f"{importer.module}.".startswith(f"{name}."):
                imported = self._plugin.modules.get(name)
                # A top-level package may be an entry point, whatever other packages do with it.
                if imported and (importer.is_top_level or not imported.is_top_level):
                    yield imported, use.guards
                name = name.rpartition(".")[0]


def _denies_a_member(condition: Condition) -> bool:
    """Whether it is `not hasattr(self, "name")`, which holds at first if no source has the name."""
    return all(denied_name(*fact) for fact in facts_of([condition]))


def doubtful_files(imports: Mapping[str, Mapping[str, Runs]]) -> dict[str, Runs]:
    """Return the files that may not run, given `imports_of` each.

    A file runs as surely as its surest import does. One that nothing imports runs.
    """
    importers: dict[str, list[tuple[str, Runs]]] = defaultdict(list)
    for importer, imported in imports.items():
        for path in imported.keys() & imports.keys():
            importers[path].append((importer, imported[path]))
    runs = dict.fromkeys(imports, Runs.YES)
    is_settled = False
    while not is_settled:
        before = dict(runs)
        for path, its_importers in importers.items():
            runs[path] = max(min(runs[importer], there) for importer, there in its_importers)
        is_settled = runs == before
    return {path: answer for path, answer in runs.items() if answer is not Runs.YES}


def uses_under(attempt: Attempt, file: PluginFile) -> list[Use]:
    return file.derived(_uses_by_attempt).get(attempt, [])


def _uses_by_attempt(file: PluginFile) -> dict[Attempt, list[Use]]:
    tried = defaultdict(list)
    for use in uses_in(file):
        for guard in use.around.guards:
            if isinstance(guard, Attempt):
                tried[guard].append(use)
    return tried
