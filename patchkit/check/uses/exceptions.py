"""An `except ValueError` around a call of upstream's, whose own error is no `ValueError` now."""

from __future__ import annotations

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.classes import relatives
from patchkit.check.rule import PlacedProblem, Problem
from patchkit.check.searching import text_search
from patchkit.check.sites import FileSite
from patchkit.plugin.expressions import last_name
from patchkit.surface.module_names import module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.nodes import walk

_BUILT_IN = [
    cls for cls in vars(builtins).values() if isinstance(cls, type) and issubclass(cls, Exception)
]
_WIDELY = 10  # modules that name an error, after which any call may lead to it


class EscapingError(NamedTuple):
    """One of upstream's errors that descended from a built-in one, and does so no more."""

    error: Target
    lost_base: str
    caught_by: frozenset[str]  # the names of the class, and of its bases now
    modules: frozenset[str]  # that name it

    def may_come_from(self, module: str) -> bool:
        return module in self.modules or len(self.modules) >= _WIDELY


def escaping_errors(old: Tree, new: Tree) -> list[EscapingError]:
    """Return them, with the most widely named first."""
    before = {error.name: bases for error, bases in _built_in_bases(old).items()}
    found = []
    for error, bases in _built_in_bases(new).items():
        for lost in sorted(before.get(error.name, set()) - bases):
            caught_by = frozenset({error.name, *bases, *relatives.ancestors(new, error.name)})
            modules = frozenset(map(module_name, text_search.sources_with(new, error.name)))
            found.append(EscapingError(error, lost, caught_by, modules))
    return sorted(found, key=lambda escaping: -len(escaping.modules))


def _built_in_bases(tree: Tree) -> dict[Target, set[str]]:
    """Return each of a release's errors, with all the built-in classes that catch it."""
    bases: dict[Target, set[str]] = defaultdict(set)
    for built_in in _BUILT_IN:
        for error in relatives.descendants(tree, built_in.__name__):
            bases[error].update(cls.__name__ for cls in built_in.__mro__)
    return bases


def at_file(site: FileSite) -> Iterator[PlacedProblem]:
    run, file = site.run, site.file
    for package in sorted(run.new.release.packages) if "except" in file.words else ():
        errors = run.compare(escaping_errors, package) or ()
        if errors := [error for error in errors if error.lost_base in file.words]:
            for statement in file.scopes.attempts:
                yield from _of_try(site, statement, errors)


def _of_try(
    site: FileSite, statement: ast.Try, errors: list[EscapingError]
) -> Iterator[PlacedProblem]:
    types = (getattr(handler.type, "elts", [handler.type]) for handler in statement.handlers)
    caught = {last_name(node) or "BaseException": node for nodes in types for node in nodes}
    for escaping in errors:
        written = caught.get(escaping.lost_base)
        if written and caught.keys().isdisjoint(escaping.caught_by):
            called = _called_modules(site, statement, escaping.error.package)
            if any(map(escaping.may_come_from, called)):
                error = escaping.error
                message = (
                    f"in {site.run.label(error)}, {error} is no `{escaping.lost_base}`, "
                    "so this does not catch it."
                )
                remedy = f"catch `{error.name}` too, if this call can raise it"
                yield PlacedProblem(written, Problem(error, message, remedy, "warning"))
                return


def _called_modules(site: FileSite, statement: ast.Try, package: str) -> Iterator[str]:
    """Yield the module of each of a package's functions and classes that a `try` calls."""
    for node in (node for line in statement.body for node in walk(line)):
        callee = site.run.new.of(site.file, node.func) if isinstance(node, ast.Call) else None
        if callee and callee.definition and callee.definition.target.package == package:
            yield callee.definition.target.module
