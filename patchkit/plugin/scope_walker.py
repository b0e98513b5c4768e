"""The one walk over a file that fills in its `FileScopes`."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from patchkit.plugin import exits
from patchkit.plugin.guards import (
    AfterAttempt,
    Attempt,
    Condition,
    exclude_each_other,
    for_function_body,
)
from patchkit.plugin.lexical import FileScopes, LexicalScope, Loop, Surroundings, bound_name
from patchkit.syntax.nodes import Function, children, dotted, walk

_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_MAX_LATEST = 8  # bindings of one name that are followed at a time


def scopes_of(tree: ast.Module, package: str) -> FileScopes:
    """Raises RecursionError for code that is nested too deeply."""
    scopes = FileScopes(tree, package)
    _ScopeWalker(scopes).walk()
    return scopes


class _ScopeWalker:
    """Fills in a `FileScopes`, visiting the nodes in the order in which they run."""

    def __init__(self, scopes: FileScopes) -> None:
        self.scopes = scopes
        self.surroundings = scopes.surroundings
        self.latest_at = scopes.latest_at
        self.nonlocals: list[tuple[str, ast.AST]] = []

    def walk(self) -> None:
        scopes = self.scopes
        self.block(scopes.tree.body, self.surroundings[scopes.tree])
        # Only now is it known which function has the variable: it may bind it further down.
        for name, binding in self.nonlocals:
            home = scopes.home(name, scopes.scope_of(binding))
            home.bindings.setdefault(name, []).append(binding)

    def block(self, body: list[ast.stmt], around: Surroundings) -> None:
        for statement in body:
            around = Surroundings(around.scope, around.guards, statement.lineno)
            self.visit([statement], around)
            if gained := exits.guards_after(statement, self.scopes.guards_of):
                around = around.under(*gained)

    def visit(self, roots: Iterable[ast.AST | None], around: Surroundings) -> None:
        for root in roots:
            if root is not None:
                self.surroundings[root] = around
                _VISITORS.get(type(root), _ScopeWalker.other)(self, root, around)

    def other(self, root: ast.AST, around: Surroundings) -> None:
        pending = children(root)[::-1]  # not recursion, since a long sum is a deep tree
        while pending:
            node = pending.pop()
            if visitor := _VISITORS.get(type(node)):
                visitor(self, node, around)
            else:
                pending += children(node)[::-1]

    def bind(self, name: str, binding: ast.AST, around: Surroundings) -> None:
        scope, guards = around.scope, around.guards
        self.surroundings[binding] = around
        if isinstance(scope.declared.get(name), ast.Nonlocal):
            self.nonlocals.append((name, binding))
        else:
            home = self.scopes.top if name in scope.declared else scope
            home.bindings.setdefault(name, []).append(binding)
        # This replaces what was bound on the same branch, or deeper. The rest may still hold.
        if name not in scope.latest:
            scope.latest[name] = (binding,)
            return
        kept = [
            earlier
            for earlier in scope.latest[name]
            if self.surroundings[earlier].guards[: len(guards)] != guards
        ]
        scope.latest[name] = (*kept, binding)[-_MAX_LATEST:]

    def enter(self, node: ast.AST, around: Surroundings) -> Surroundings:
        """Open the scope of a function, a class or a comprehension."""
        runs_at_once = not isinstance(node, (Function, ast.Lambda))
        scope = self.scopes.inside[node] = LexicalScope(node, around.scope, runs_at_once)
        return replace(around, scope=scope)

    def name(self, node: ast.Name, around: Surroundings) -> None:
        self.surroundings[node] = around
        scope, name, context = around.scope, node.id, type(node.ctx)
        if context is ast.Store:
            self.bind(name, node, around)
        elif context is ast.Del:
            scope.latest[name] = ()
        else:
            # A class's body and a comprehension run at once, and see the names as they are now.
            while name not in scope.latest and scope.runs_at_once and scope.parent:
                scope = scope.parent
            if name in scope.latest and (scope is around.scope or not scope.is_class):
                bindings = scope.latest[name]
                is_plain = len(bindings) == 1 or not around.guards
                self.latest_at[node] = bindings if is_plain else self.reaching(bindings, around)

    def reaching(self, bindings: tuple[ast.AST, ...], around: Surroundings) -> tuple[ast.AST, ...]:
        """Leave out those of another branch, unless only a loop's earlier round can have bound."""
        on_the_way = tuple(
            binding
            for binding in bindings
            if not exclude_each_other(self.surroundings[binding].guards, around.guards)
        )
        return on_the_way or bindings

    def constant(self, node: ast.Constant, around: Surroundings) -> None:
        if isinstance(node.value, str):
            self.surroundings[node] = around

    def formatted_string(self, node: ast.JoinedStr, around: Surroundings) -> None:
        self.visit([part for part in node.values if isinstance(part, ast.FormattedValue)], around)

    def attribute(self, node: ast.Attribute, around: Surroundings) -> None:
        self.surroundings[node] = around
        self.scopes.chains.append(node)
        start = node.value
        if isinstance(node.ctx, ast.Store) and isinstance(start, ast.Name):
            self.scopes.attribute_stores.setdefault(node.attr, []).append(node)
        # In `a.b.c = value`, the chain that is read is `a.b`.
        while isinstance(start, ast.Attribute) and not self.scopes.assigned_value(node):
            start = start.value
        self.visit([start], around)

    def call(self, node: ast.Call, around: Surroundings) -> None:
        self.surroundings[node] = around
        self.scopes.calls.append(node)
        self.visit([node.func, *node.args], around)
        if node.keywords:
            self.visit([keyword.value for keyword in node.keywords], around)

    def assertion(self, node: ast.Assert, around: Surroundings) -> None:
        self.scopes.assertions.append(node)
        self.visit([node.test, node.msg], around)

    def comparison(self, node: ast.Compare, around: Surroundings) -> None:
        self.scopes.comparisons.append(node)
        self.visit([node.left, *node.comparators], around)

    def choice(self, node: ast.IfExp, around: Surroundings) -> None:
        self.visit([node.test], around)
        self.visit([node.body], around.under(Condition(node.test, holds=True)))
        self.visit([node.orelse], around.under(Condition(node.test, holds=False)))

    def short_circuit(self, node: ast.BoolOp, around: Surroundings) -> None:
        for operand in node.values:
            self.visit([operand], around)
            around = around.under(Condition(operand, holds=isinstance(node.op, ast.And)))

    def comprehension(self, node: _Comprehension, around: Surroundings) -> None:
        inner = self.enter(node, around)
        for index, loop in enumerate(node.generators):
            self.visit([loop.iter], inner if index else around)
            self.note_variables(loop)
            self.visit([loop.target], inner)
            for test in loop.ifs:
                self.visit([test], inner)
                inner = inner.under(Condition(test, holds=True))
        self.visit([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt], inner)

    def walrus(self, node: ast.NamedExpr, around: Surroundings) -> None:
        self.visit([node.value], around)
        scope = around.scope
        while isinstance(scope.node, _Comprehension) and scope.parent:
            scope = scope.parent
        self.scopes.binders[node.target] = node
        self.bind(node.target.id, node.target, replace(around, scope=scope))

    def assignment(self, node: ast.Assign | ast.AnnAssign, around: Surroundings) -> None:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        self.scopes.binders.update(dict.fromkeys(targets, node))
        for target in targets:
            if isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
                self.scopes.item_stores.setdefault(target.value.id, []).append(target)
            elif isinstance(target, ast.Tuple) and node.value:
                before_a_star = itertools.takewhile(_is_single, target.elts)
                for index, part in enumerate(before_a_star):
                    self.scopes.unpacked[part] = node.value, index
        self.visit([node.value, *targets], around)
        if isinstance(node, ast.AnnAssign):
            self.visit([node.annotation], replace(around, is_annotation=True))

    def imports(self, node: ast.Import | ast.ImportFrom, around: Surroundings) -> None:
        for alias in node.names:
            self.scopes.binders[alias] = node
            self.bind(bound_name(alias), alias, around)
            if alias.name == "*" and isinstance(node, ast.ImportFrom):
                self.scopes.stars.append(node)

    def declaration(self, node: ast.Global | ast.Nonlocal, around: Surroundings) -> None:
        around.scope.declared.update(dict.fromkeys(node.names, node))

    def function(self, node: Function | ast.Lambda, around: Surroundings) -> None:
        arguments = node.args
        decorators = getattr(node, "decorator_list", ())
        self.visit([*decorators, *arguments.defaults, *arguments.kw_defaults], around)
        parameters = [child for child in children(arguments) if isinstance(child, ast.arg)]
        annotations = [parameter.annotation for parameter in parameters]
        annotations += [getattr(node, "returns", None), *getattr(node, "type_params", ())]
        self.visit(annotations, replace(around, is_annotation=True))

        inner = replace(self.enter(node, around), guards=for_function_body(around.guards))
        for parameter in parameters:
            self.scopes.binders[parameter] = node
            self.bind(parameter.arg, parameter, inner)
        if isinstance(node, ast.Lambda):
            self.surroundings[node] = around
            self.visit([node.body], inner)
        else:
            self.bind(node.name, node, around)
            self.block(node.body, inner.under(*exits.guards_by_decorators(node.decorator_list)))

    def class_definition(self, node: ast.ClassDef, around: Surroundings) -> None:
        self.scopes.classes.append(node)
        self.visit([*node.decorator_list, *node.bases, *node.keywords], around)
        self.visit(getattr(node, "type_params", ()), replace(around, is_annotation=True))
        inner = self.enter(node, around).under(*exits.guards_by_decorators(node.decorator_list))
        self.block(node.body, inner)
        self.bind(node.name, node, around)

    def branch(self, node: ast.If, around: Surroundings) -> None:
        self.visit([node.test], around)
        self.block(node.body, around.under(Condition(node.test, holds=True)))
        self.block(node.orelse, around.under(Condition(node.test, holds=False)))

    def loop(self, node: ast.For | ast.AsyncFor | ast.While, around: Surroundings) -> None:
        if isinstance(node, ast.While):
            self.visit([node.test], around)
            self.block(node.body, around.under(Condition(node.test, holds=True)))
        else:
            self.note_variables(node)
            self.visit([node.iter, node.target], around)
            self.block(node.body, around)
        self.block(node.orelse, around)

    def note_variables(self, loop: Loop) -> None:
        self.scopes.loops.update(dict.fromkeys(walk(loop.target), loop))

    def context(self, node: ast.With | ast.AsyncWith, around: Surroundings) -> None:
        for item in node.items:
            self.visit([item], around)
            if attempt := Attempt.of_context(item.context_expr, node.body):
                around = around.under(attempt)
        self.block(node.body, around)

    def attempt(self, node: ast.Try, around: Surroundings) -> None:
        self.scopes.attempts.append(node)
        attempt = Attempt.of_try(node, self.top_level_value)
        self.block(node.body, around.under(attempt))
        after_failure = around.under(AfterAttempt(attempt, failed=True))
        for handler in node.handlers:
            self.visit([handler.type], after_failure)
            if handler.name:
                self.bind(handler.name, handler, around)
            self.block(handler.body, after_failure)
        self.block(node.orelse, around.under(AfterAttempt(attempt, failed=False)))
        self.block(node.finalbody, around)

    def top_level_value(self, node: ast.expr | None) -> ast.expr | None:
        """Return what a name has been given at the top level so far, or else the node itself."""
        bindings = self.scopes.top.latest.get(dotted(node) or "", ())
        return self.scopes.assigned_value(bindings[0]) if len(bindings) == 1 else node

    def match(self, node: ast.Match, around: Surroundings) -> None:
        """Each case counts as a comparison of the subject with something that has no value."""
        self.visit([node.subject], around)
        for case in node.cases:
            self.visit([case.pattern, case.guard], around)
            matches = ast.Compare(node.subject, [ast.Eq()], [ast.Starred(ast.Constant(...))])
            tests = filter(None, [ast.copy_location(matches, case.pattern), case.guard])
            self.block(case.body, around.under(*(Condition(test, holds=True) for test in tests)))

    def class_pattern(self, node: ast.MatchClass, around: Surroundings) -> None:
        self.surroundings[node] = around
        self.visit(children(node), around)

    def capture(
        self, node: ast.MatchAs | ast.MatchStar | ast.MatchMapping, around: Surroundings
    ) -> None:
        self.visit(children(node), around)
        if name := node.rest if isinstance(node, ast.MatchMapping) else node.name:
            self.bind(name, node, around)


def _is_single(target: ast.expr) -> bool:
    return not isinstance(target, ast.Starred)


_VISITORS: dict[type, Callable[[_ScopeWalker, Any, Surroundings], None]] = {
    ast.AnnAssign: _ScopeWalker.assignment,
    ast.Assert: _ScopeWalker.assertion,
    ast.Assign: _ScopeWalker.assignment,
    ast.AsyncFor: _ScopeWalker.loop,
    ast.AsyncFunctionDef: _ScopeWalker.function,
    ast.AsyncWith: _ScopeWalker.context,
    ast.Attribute: _ScopeWalker.attribute,
    ast.BoolOp: _ScopeWalker.short_circuit,
    ast.Call: _ScopeWalker.call,
    ast.ClassDef: _ScopeWalker.class_definition,
    ast.Compare: _ScopeWalker.comparison,
    ast.Constant: _ScopeWalker.constant,
    ast.DictComp: _ScopeWalker.comprehension,
    ast.For: _ScopeWalker.loop,
    ast.FunctionDef: _ScopeWalker.function,
    ast.GeneratorExp: _ScopeWalker.comprehension,
    ast.Global: _ScopeWalker.declaration,
    ast.If: _ScopeWalker.branch,
    ast.IfExp: _ScopeWalker.choice,
    ast.Import: _ScopeWalker.imports,
    ast.ImportFrom: _ScopeWalker.imports,
    ast.JoinedStr: _ScopeWalker.formatted_string,
    ast.Lambda: _ScopeWalker.function,
    ast.ListComp: _ScopeWalker.comprehension,
    ast.Match: _ScopeWalker.match,
    ast.MatchAs: _ScopeWalker.capture,
    ast.MatchClass: _ScopeWalker.class_pattern,
    ast.MatchMapping: _ScopeWalker.capture,
    ast.MatchStar: _ScopeWalker.capture,
    ast.Name: _ScopeWalker.name,
    ast.NamedExpr: _ScopeWalker.walrus,
    ast.Nonlocal: _ScopeWalker.declaration,
    ast.SetComp: _ScopeWalker.comprehension,
    ast.Try: _ScopeWalker.attempt,
    getattr(ast, "TryStar", ast.Try): _ScopeWalker.attempt,  # Python 3.10 has none
    ast.While: _ScopeWalker.loop,
    ast.With: _ScopeWalker.context,
}
