"""The class that an `if` or an `assert` with `isinstance` shows a variable to have."""

from __future__ import annotations

import ast

from patchkit.plugin.expressions import is_nothing, last_name
from patchkit.plugin.guards import Condition, Guards, class_tests, facts_of
from patchkit.plugin.lexical import FileScopes, Surroundings
from patchkit.syntax.nodes import dotted


class Narrowing:
    """The tests of one file. A variable is a name, or a chain such as `self.drafter`."""

    def __init__(self, scopes: FileScopes) -> None:
        self._scopes = scopes
        tests = (call for call in scopes.calls if last_name(call.func) == "isinstance")
        # The last names of the variables.
        self.tested = {last_name(test.args[0]) for test in tests if test.args}

    def class_of(self, variable: ast.Name | ast.Attribute) -> ast.expr | None:
        """Return `Class`, if this is read only where `isinstance(variable, Class)` holds."""
        chain = dotted(variable) if last_name(variable) in self.tested else None
        around = self._scopes.surroundings.get(_first_name(variable)) if chain else None
        if around is None:
            return None
        for subject, cls in class_tests(around.guards + self._asserted(around, chain)):
            if dotted(subject) == chain and not self._is_set_between(subject, variable):
                return cls
        return None

    def _asserted(self, around: Surroundings, variable: str | None) -> Guards:
        """Return what has been asserted on every way to a place on which a variable is not None."""
        conditions = []
        for assertion in self._scopes.assertions:
            there = self._scopes.surroundings[assertion]
            if there.scope is around.scope and assertion.lineno < around.statement_line:
                avoidable = (guard for guard in there.guards if guard not in around.guards)
                if all(_only_excludes_none(guard, variable) for guard in avoidable):
                    conditions.append(Condition(assertion.test, holds=True))
        return tuple(conditions)

    def _is_set_between(self, tested: ast.expr, read: ast.expr) -> bool:
        scopes = self._scopes
        at_the_test = scopes.latest_bindings(_first_name(tested))
        for binding in scopes.latest_bindings(_first_name(read)):
            if binding not in at_the_test and getattr(binding, "lineno", 0) >= tested.lineno:
                return True
        stores = scopes.attribute_stores.get(last_name(read), ())
        lines = (store.lineno for store in stores if dotted(store) == dotted(read))
        return any(tested.lineno < line <= read.lineno for line in lines)


def _only_excludes_none(guard: object, variable: str | None) -> bool:
    match list(facts_of([guard])):
        case [(ast.Compare(subject, [ast.Is() | ast.IsNot() as test], [other]), holds)]:
            is_about_it = dotted(subject) == variable and is_nothing(other)
            return is_about_it and holds == isinstance(test, ast.IsNot)
    return False


def _first_name(chain: ast.expr) -> ast.Name:
    while isinstance(chain, ast.Attribute):
        chain = chain.value
    assert isinstance(chain, ast.Name)
    return chain
