"""The change of upstream's behind an expression that ty faults."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from patchkit.check.sites import CheckRun
from patchkit.check.types import meanings, redeclarations, uses
from patchkit.check.types.checker import Complaint
from patchkit.infer.headers import type_words
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import union_members
from patchkit.plugin.files import PluginFile
from patchkit.plugin.references import INSTANCE, SUPER, Reference, references_of
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import children
from patchkit.syntax.text import words_of

_MOST_VARIABLES = 3  # in a row
_NAMES_ITS_TYPES = re.compile(r"(of type|found) `")
_QUOTED_CLASS = re.compile(r"`([A-Z]\w*)[`\[]")


class TracedChange(NamedTuple):
    target: Target
    change: str  # the rest of a sentence that begins with the target
    # ty faults each member of a union by itself, and holds an heir's field to its base's type.
    is_doubtful: bool


class CauseSearch:
    """Goes back from an expression, along each way to it, as far as a type that is unchanged."""

    def __init__(self, run: CheckRun, file: PluginFile, complaint: Complaint) -> None:
        self._run = run
        self._file = file
        self._complaint = complaint
        self._found: list[TracedChange] = []

    def behind(self, faulted: Iterable[ast.expr]) -> list[TracedChange]:
        """Return each changed declaration that some expressions rest on, the nearest first."""
        for expression in faulted:
            self._search(expression, _MOST_VARIABLES)
        for name in _QUOTED_CLASS.findall(self._complaint.message):
            if instance := uses.instance_of(self._run, name):
                self._follow_back(instance)
        return self._found

    def _search(self, node: ast.AST, variables: int) -> None:
        ways = references_of(self._file, node)
        is_unchanged = [self._follow_back(way) for way in ways]
        is_unchanged += [self._follow_back(way, is_the_heirs=True) for way in _inherited(ways)]
        if any(is_unchanged):
            return
        if not isinstance(node, ast.Name):
            for part in children(node):
                self._search(part, variables)
        elif variables:
            for binding in self._file.scopes.latest_bindings(node):
                for source in source_of(binding, self._file):
                    self._search(source, variables - 1)

    def _follow_back(self, reference: Reference, is_the_heirs: bool = False) -> bool:
        """Note the changes on a way, the last first. Return whether it met an unchanged type."""
        run = self._run
        assert run.old
        releases = run.old.release, run.new.release
        for former, value in _on_both_releases(reference, run):
            before, now = former.definition, value.definition
            assert before and now
            is_same = _role_of(former) == _role_of(value)
            if not is_same and (value.is_instance or former.is_instance):
                continue  # the cause is what gives the object, a step earlier
            declared = redeclarations.declared_type(now)
            if change := redeclarations.change(before, now, *releases, self._complaint):
                is_doubtful = len(union_members(declared)) > 1 or is_the_heirs
                if self._may_be_about(now, declared):
                    self._found.append(TracedChange(value.target, change, is_doubtful))
            elif is_same and (declared or now.kind == "class"):
                return True
        return False

    def _may_be_about(self, now: Definition, declared: ast.expr | None) -> bool:
        """A complaint that names the faulted types is about no other class, and no other value."""
        message = self._complaint.message
        if not _NAMES_ITS_TYPES.search(message):
            return True
        if now.kind == "class":
            return now.target.name in words_of(message)
        # An alias or a decorator may hide the names, for which no exception is to be missed.
        if declared is None or meanings.raised_by(self._complaint):
            return True
        return not type_words(declared).isdisjoint(words_of(message.lower()))


def _on_both_releases(reference: Reference, run: CheckRun) -> Iterator[tuple[Value, Value]]:
    """Yield what each step leads to before and now, from the last, where both are upstream's."""
    for count in range(len(reference.steps), 0, -1):
        now = run.new.reach(reference.up_to(count))
        if run.old and now and run.new.release.is_upstream(now.definition):
            before = run.old.reach(reference.up_to(count))
            if before and run.old.release.is_upstream(before.definition):
                yield before, now


def _role_of(value: Value) -> tuple[object, bool, bool]:
    return value.definition and value.definition.target.name, value.is_instance, value.is_bound


def _inherited(ways: list[Reference]) -> Iterator[Reference]:
    """Yield the way to the base's field for each `self.field`."""
    for way in ways:
        if isinstance(way.root, PluginClass) and way.steps[:1] == (INSTANCE,):
            yield Reference(way.root, (SUPER, *way.steps[1:]))


def source_of(target: ast.AST, file: PluginFile) -> list[ast.expr]:
    """Return the expression, if there is one, from which a name or a tuple of names is bound."""
    binder = file.scopes.parents.get(target)
    while isinstance(binder, ast.Tuple | ast.List | ast.Starred):
        binder = file.scopes.parents.get(binder)
    sources = (getattr(binder, part, None) for part in ("value", "iter", "context_expr"))
    return [source for source in sources if isinstance(source, ast.expr)]
