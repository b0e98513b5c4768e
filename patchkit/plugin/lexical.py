"""A file's lexical scopes: which bindings each name refers to, and which guards stand around it.

A *binding* is the node that gives a name a value: an `ast.Name` that is stored, an `ast.alias`, an
`ast.arg`, a `def`, a `class`, an `except ... as` or a capture in a `match`.
"""

from __future__ import annotations

import ast
import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from patchkit.plugin import exits
from patchkit.plugin.guards import (
    AfterAttempt,
    Attempt,
    Condition,
    Guards,
    exclude_each_other,
    for_function_body,
)
from patchkit.plugin.parents import Parents
from patchkit.surface.module_names import import_origin
from patchkit.syntax.nodes import Function, children, dotted, walk

_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Loop = ast.For | ast.AsyncFor | ast.comprehension
_MAX_LATEST = 8  # bindings of one name that are followed at a time


@dataclass(eq=False, slots=True)
class LexicalScope:
    """The names of a module, a class, a function, a lambda or a comprehension."""

    node: ast.AST
    parent: LexicalScope | None
    runs_at_once: bool = True  # where it stands, unlike a function
    bindings: dict[str, list[ast.AST]] = field(default_factory=dict)
    declared: dict[str, ast.Global | ast.Nonlocal] = field(default_factory=dict)
    # The bindings that no later one is sure to have replaced, as far as the walk has come.
    latest: dict[str, tuple[ast.AST, ...]] = field(default_factory=dict)

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)


class Surroundings(msgspec.Struct, frozen=True):
    """Where a node is evaluated."""

    scope: LexicalScope
    guards: Guards = ()
    statement_line: int = 0
    is_annotation: bool = False

    def under(self, *guards: Condition | Attempt | AfterAttempt) -> Surroundings:
        return replace(self, guards=self.guards + guards)


def bound_name(alias: ast.alias) -> str:
    """Return the name that an import binds: "a" for `import a.b`, "c" for `import a.b as c`."""
    return alias.asname or alias.name.partition(".")[0]


class FileScopes:
    """The scopes of one file, whose relative imports start from `package`.

    Raises RecursionError for code that is nested too deeply. The tables of *all* nodes, such as
    `nodes`, are large, and are made only when they are asked for.
    """

    def __init__(self, tree: ast.Module, package: str) -> None:
        self.tree = tree
        self.package = package
        self.parents = Parents(tree)
        self.top = LexicalScope(tree, None)
        self.inside: dict[ast.AST, LexicalScope] = {}  # by the `def`, `class`, ... that opens it
        self.stars: list[ast.ImportFrom] = []
        self.classes: list[ast.ClassDef] = []
        self.calls: list[ast.Call] = []
        self.chains: list[ast.Attribute] = []  # of attributes, each whole
        self.assertions: list[ast.Assert] = []
        self.comparisons: list[ast.Compare] = []
        self.attempts: list[ast.Try] = []
        # Of every statement, binding, name, call, string and whole chain of attributes, in the
        # order in which they run, with a function's body at its `def`.
        self.surroundings: dict[ast.AST, Surroundings] = {tree: Surroundings(self.top)}
        # The assignment, import or function that a target, an alias or a parameter belongs to.
        self.binders: dict[ast.AST, ast.AST] = {}
        self.attribute_stores: dict[str, list[ast.Attribute]] = {}  # `name.attribute = ...`
        self.item_stores: dict[str, list[ast.Subscript]] = {}  # `name[key] = ...`, by the name
        self.loops: dict[ast.AST, Loop] = {}  # by each name that one binds
        self.latest_at: dict[ast.Name, tuple[ast.AST, ...]] = {}
        _ScopeWalker(self).walk()

    def scope_of(self, node: ast.AST) -> LexicalScope:
        """Return the scope in which a node is evaluated."""
        return self.surroundings_of(node).scope

    def guards_of(self, node: ast.AST) -> Guards:
        return self.surroundings_of(node).guards

    def surroundings_of(self, node: ast.AST) -> Surroundings:
        while node not in self.surroundings:
            node = self.parents[node]
        return self.surroundings[node]

    def home(self, name: str, start: LexicalScope) -> LexicalScope:
        """Return the scope whose variable a name means in `start`. For a builtin it is the top."""
        scope = start
        while scope.parent and type(scope.declared.get(name)) is not ast.Global:
            if name in scope.bindings and (scope is start or not scope.is_class):
                return scope
            scope = scope.parent
        return self.top

    def bindings(self, name: str, at: ast.AST) -> list[ast.AST]:
        """Return every binding of the variable that a name means at a node."""
        home = self.home(name, self.scope_of(at))
        bindings = home.bindings.get(name, [])
        if home.is_class and isinstance(at, ast.Name) and isinstance(at.ctx, ast.Load):
            # In a class body, `name = name` reads the module's.
            if all(getattr(binding, "lineno", 0) >= at.lineno for binding in bindings):
                return self.top.bindings.get(name, [])
        return bindings

    def latest_bindings(self, node: ast.Name) -> Sequence[ast.AST]:
        """Return the bindings that a name most likely reads: those not replaced on the way to it.

        This is a guess, since it takes each loop to run once, and each function to be called when
        the scopes around it have finished.
        """
        if node in self.latest_at:
            return self.latest_at[node]
        scope = self.scope_of(node)
        if scope.is_class and scope.parent:
            return self.final_bindings(node.id, scope.parent)
        home = self.home(node.id, scope)
        return () if home is scope else self._final_bindings_in(home, node.id)

    def final_bindings(self, name: str, start: LexicalScope) -> Sequence[ast.AST]:
        """Return the bindings that a variable may have once its scope has run to the end."""
        return self._final_bindings_in(self.home(name, start), name)

    def _final_bindings_in(self, home: LexicalScope, name: str) -> Sequence[ast.AST]:
        latest, bindings = home.latest.get(name, ()), home.bindings.get(name, ())
        if len(bindings) == len(latest):
            return latest
        from_inner_scopes = (
            binding
            for binding in bindings
            if self.surroundings[binding].scope is not home and binding not in latest
        )
        return (*latest, *from_inner_scopes)

    def assigned_value(self, target: ast.AST) -> ast.expr | None:
        """Return the expression that `=` or `:=` gives to a name or an attribute as a whole."""
        return getattr(self.binders.get(target), "value", None)

    def uses(self, name: str, binding: ast.AST) -> list[ast.Name]:
        """Return each mention of the variable that a binding belongs to."""
        return [node for node in self.names.get(name, ()) if binding in self.bindings(name, node)]

    def origin(self, statement: ast.ImportFrom) -> str:
        """Return the absolute name of the module that a `from` import reads."""
        return import_origin(statement, self.package)

    def other_branch(self, condition: Condition) -> list[ast.stmt] | None:
        """Return what runs where a condition is not met, if that is the test of an `if`."""
        statement = self.parents.get(condition.test)
        if not isinstance(statement, ast.If):
            return None
        return statement.orelse if condition.holds else statement.body

    def statement(self, node: ast.AST) -> ast.stmt:
        """Return the innermost statement that is, or holds, a node."""
        while not isinstance(node, ast.stmt):
            node = self.parents[node]
        return node

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the list of statements that a statement is one of."""
        holder = self.parents[statement]
        blocks = (getattr(holder, name, []) for name in ("body", "orelse", "finalbody"))
        return next(block for block in blocks if statement in block)

    @functools.cached_property
    def attribute_reads(self) -> dict[ast.Attribute, Surroundings]:
        """Each attribute that is read outside annotations, also in the middle of a chain."""
        reads = {}
        for chain in self.chains:
            member: ast.expr = chain
            around = self.surroundings[chain]
            while type(member) is ast.Attribute and not around.is_annotation:
                if type(member.ctx) is ast.Load:
                    reads[member] = around
                member = member.value
        return reads

    @functools.cached_property
    def outer_functions(self) -> list[Function]:
        """The functions and methods that stand in no other function."""
        functions = []
        for node, scope in self.inside.items():
            holder = scope.parent
            while holder and holder.is_class:
                holder = holder.parent
            if isinstance(node, Function) and holder is self.top:
                functions.append(node)
        return functions

    @functools.cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node, each before its children."""
        nodes = []
        pending: list[ast.AST] = [self.tree]
        while pending:
            nodes.append(pending.pop())
            pending += reversed(children(nodes[-1]))
        return nodes

    @functools.cached_property
    def names(self) -> dict[str, list[ast.Name]]:
        """Every `ast.Name`, by its spelling, from the top down."""
        found = [node for node in self.surroundings if type(node) is ast.Name]
        names = defaultdict(list)
        for node in sorted(found, key=attrgetter("lineno", "col_offset")):
            names[node.id].append(node)
        return dict(names)

    @functools.cached_property
    def identifiers(self) -> set[str]:
        """Every name that the file binds or reads, in any scope."""
        scopes = (self.top, *self.inside.values())
        return set(self.names).union(*(scope.bindings for scope in scopes))

    @functools.cached_property
    def strings(self) -> dict[ast.Constant, str]:
        constants = (node for node in self.nodes if isinstance(node, ast.Constant))
        return {node: node.value for node in constants if isinstance(node.value, str)}

    @functools.cached_property
    def references(self) -> list[ast.Name | ast.Attribute | ast.Constant]:
        """The names, attributes and strings."""
        kinds = (ast.Name, ast.Attribute, ast.Constant)
        nodes = (node for node in self.nodes if isinstance(node, kinds))
        return [node for node in nodes if node in self.strings or type(node) is not ast.Constant]

    @functools.cached_property
    def callables(self) -> list[ast.Call | Function]:
        """The calls and the functions, each before those inside it."""
        return [node for node in self.nodes if isinstance(node, (ast.Call, Function))]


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
