"""A file's lexical scopes: which bindings each name refers to, and which guards stand around it.

A *binding* is the node that gives a name a value: an `ast.Name` that is stored, an `ast.alias`, an
`ast.arg`, a `def`, a `class`, an `except ... as` or a capture in a `match`.
"""

from __future__ import annotations

import ast
import functools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from patchkit.plugin.guards import (
    AfterAttempt,
    Attempt,
    Condition,
    Guards,
)
from patchkit.plugin.parents import Parents
from patchkit.surface.module_names import import_origin
from patchkit.syntax.nodes import Function, children

Loop = ast.For | ast.AsyncFor | ast.comprehension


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

    Get one from `scope_walker.scopes_of`. The tables of *all* nodes, such as `nodes`, are large,
    and are made only when they are asked for.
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
        # For `b` in `a, b = pair`: the whole value, and 1.
        self.unpacked: dict[ast.AST, tuple[ast.expr, int]] = {}
        self.loops: dict[ast.AST, Loop] = {}  # by each name that one binds
        self.latest_at: dict[ast.Name, tuple[ast.AST, ...]] = {}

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
