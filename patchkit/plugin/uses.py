"""What a file does with the names that it can follow. This is the same for every release."""

from __future__ import annotations

import ast
import enum
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from patchkit.plugin import dictionaries
from patchkit.plugin.expressions import last_name, without_subscript
from patchkit.plugin.files import OWN_PACKAGE, TOO_DEEP, FileProblem, PluginFile
from patchkit.plugin.guards import IMPORTERS, Attempt, Condition, Guards, facts_of, names_asked_for
from patchkit.plugin.lexical import FileScopes, Surroundings
from patchkit.plugin.references import INSTANCE, Candidate, Reference, likely_references
from patchkit.syntax.nodes import Function, dotted, dotted_end, is_future_import, string_value

# Functions whose first argument is a dotted string, by what they do with it.
_MOCK_IT = {"patch", "setattr"}
_LOOK_IT_UP = {*IMPORTERS, *_MOCK_IT, "dict", "multiple", "delattr", "resolve_name"}
_NEED_NOT_FIND_IT = {
    "endswith",
    "find_spec",
    "get_logger",
    "getLogger",
    "importorskip",
    "init_logger",
    "startswith",
}
_REPLACE_FIELDS = ("replace", "dataclasses.replace", "msgspec.structs.replace", "structs.replace")
_NAMES = (ast.Attribute, ast.Name)
_MORE_ARGUMENTS = ast.Starred(ast.Constant(...))
_MORE_KEYWORDS = ast.keyword(None, ast.Constant(...))


class UseKind(enum.Enum):
    IMPORT = enum.auto()
    READ = enum.auto()  # of an attribute
    CALL = enum.auto()
    ASSIGNMENT = enum.auto()  # to an attribute
    SWAP = enum.auto()  # of an attribute for a function, by a call such as `mock.patch`
    CLASS_TEST = enum.auto()  # as the class of an `isinstance` or an `issubclass`
    LOOKUP = enum.auto()  # of a dotted string, as by `mock.patch`
    MENTION = enum.auto()  # any other dotted string, or a name that a star import may have given


# What a function does with the attribute that it names, by its number of arguments.
_BY_NAME: dict[tuple[str | None, int], UseKind] = {
    ("getattr", 2): UseKind.READ,
    ("setattr", 3): UseKind.ASSIGNMENT,
}


class Use(msgspec.Struct, eq=False):
    """One place's use of one of the things that the expression there may be."""

    kind: UseKind
    node: ast.expr | ast.alias | Function  # the last for a swap by its decorator
    reference: Reference
    around: Surroundings
    binding_guards: Guards = ()  # around the variables that the reference was passed through
    first_own_step: int = 0  # as in `Candidate`
    assigned: ast.expr | Function | None = None
    is_mocked: bool = False  # mock or pytest is about to assign to what it names

    @property
    def guards(self) -> Guards:
        return self.around.guards + self.binding_guards

    @property
    def line(self) -> int:
        """The line that has the name, which in a long chain of attributes is the last."""
        if self.kind is UseKind.READ and isinstance(self.node, ast.Attribute):
            return self.node.end_lineno or self.node.lineno
        return self.node.lineno


def uses_in(file: PluginFile) -> list[Use]:
    """Return a file's uses, outside annotations that never run. A file with a problem has none.

    Reads and calls of a third library are left out, but for those of its `ops`.
    """
    return file.derived(_collect) or []


def problem_with(file: PluginFile) -> FileProblem | None:
    """Return why a file's uses are not known, if they are not."""
    return file.problem or (TOO_DEEP if file.derived(_collect) is None else None)


def _collect(file: PluginFile) -> list[Use] | None:
    collector = _UseCollector(file)
    collectors = collector.by_node_type()
    uses: list[Use] = []
    try:
        for node, around in file.scopes.surroundings.items():
            if around.is_annotation and not (type(node) in _NAMES and is_evaluated(around, file)):
                continue
            if collect := collectors.get(type(node)):
                uses += collect(node, around)
        uses += collector.at_swaps()
        uses += collector.at_decorators()
        uses += collector.at_class_keywords()
    except RecursionError:
        return None
    return uses


def is_evaluated(annotation: Surroundings, file: PluginFile) -> bool:
    """Whether an annotation runs when its file is imported."""
    is_in_a_body = isinstance(annotation.scope.node, Function)
    return not is_in_a_body and not file.derived(_postpones_annotations)


def _postpones_annotations(file: PluginFile) -> bool:
    futures = filter(is_future_import, file.scopes.tree.body)
    names = (alias.name for statement in futures for alias in getattr(statement, "names", ()))
    return "annotations" in names


class _UseCollector:
    def __init__(self, file: PluginFile) -> None:
        self._scopes = file.scopes
        self._references = file.derived(likely_references)
        self._packages = {None, OWN_PACKAGE, *file.plugin.upstream}
        self._explained: set[ast.AST] = set()  # strings whose purpose a call has shown

    def by_node_type(self) -> dict[type, Callable[[Any, Surroundings], Iterator[Use]]]:
        """Return the method that yields the uses at each type of node."""
        collectors: dict[type, Callable[[Any, Surroundings], Iterator[Use]]] = {
            ast.alias: self._at_import,
            ast.Attribute: self._at_attribute,
            ast.Call: self._at_call,
            ast.Constant: self._at_constant,
            ast.MatchClass: self._at_pattern,
        }
        if self._scopes.stars:
            collectors[ast.Name] = self._at_name
        return collectors

    def at_swaps(self) -> Iterator[Use]:
        for swap in self._references.swaps:
            is_assignment = swap.holder and dotted(swap.call.func) == "setattr"
            slots = [] if is_assignment else self._references.of_swap(swap)
            around = self._scopes.surroundings[swap.function]
            for use in _uses(UseKind.SWAP, swap.function, slots, around):
                use.assigned = swap.function
                yield use

    def at_decorators(self) -> Iterator[Use]:
        """`@register` is a call with one argument."""
        for definition in self._scopes.inside:
            for decorator in filter(dotted, getattr(definition, "decorator_list", ())):
                call = ast.copy_location(ast.Call(decorator, [ast.Constant(...)], []), decorator)
                around = self._scopes.surroundings[decorator]
                yield from _uses(UseKind.CALL, call, self._worth_following(decorator), around)

    def at_class_keywords(self) -> Iterator[Use]:
        """Those of `class Mine(Base, name="a")` go to `Base.__init_subclass__`."""
        for cls in self._scopes.classes:
            keywords = [keyword for keyword in cls.keywords if keyword.arg != "metaclass"]
            if keywords and len(cls.bases) == 1:
                call = ast.copy_location(ast.Call(cls.bases[0], [], keywords), cls.bases[0])
                bases = self._references.of(without_subscript(cls.bases[0]))
                hooks = [base.then((INSTANCE, "__init_subclass__")) for base in bases]
                yield from _uses(UseKind.CALL, call, hooks, self._scopes.surroundings[cls])

    def _at_import(self, alias: ast.alias, around: Surroundings) -> Iterator[Use]:
        statement = self._scopes.binders[alias]
        if isinstance(statement, ast.ImportFrom):
            origin = self._references.module(self._scopes.origin(statement))
            imported = origin if alias.name == "*" else origin.then(alias.name)
        else:
            imported = self._references.module(alias.name)
        yield Use(UseKind.IMPORT, alias, imported, around)

    def _worth_following(self, node: ast.expr) -> list[Candidate]:
        """Another library's `ops` may hold operators that upstream has registered."""
        worth = []
        for candidate in self._references.of(node):
            if reference := candidate.reference:
                if reference.package in self._packages or "ops" in reference.steps:
                    worth.append(candidate)
        return worth

    def _at_attribute(self, node: ast.Attribute, around: Surroundings) -> Iterator[Use]:
        if value := self._scopes.assigned_value(node):
            return self._assignment(node.value, node.attr, value, around)
        return _uses(UseKind.READ, node, self._worth_following(node), around)

    def _at_call(self, call: ast.Call, around: Surroundings) -> Iterator[Use]:
        # `kernel[grid](...)` and `Box[int](...)` take the arguments of what is subscripted.
        callees = self._worth_following(without_subscript(call.func))
        yield from _uses(UseKind.CALL, call, callees, around)
        for keyword in call.keywords if callees else ():
            if keyword.arg is None and isinstance(keyword.value, ast.Name):
                yield from self._by_stored_keys(call, keyword.value, callees)
        if made := _call_made_by(call):
            yield from _uses(UseKind.CALL, made, self._references.of(made.func), around)
            return
        if not call.args:
            return
        callee = dotted(call.func)
        if callee in _REPLACE_FIELDS and len(call.args) == 1:
            for field in filter(None, (keyword.arg for keyword in call.keywords)):
                yield from _uses(UseKind.READ, call, self._attribute(call.args[0], field), around)
        elif callee in ("isinstance", "issubclass") and len(call.args) == 2:
            for cls in _classes_in(call.args[1]):
                yield from _uses(UseKind.CLASS_TEST, cls, self._references.of(cls), around)
        elif string_value(call.args[0]):
            yield from self._by_dotted_name(call, around)
        elif len(call.args) > 1:
            yield from self._by_attribute_name(call, around)

    def _by_stored_keys(
        self, call: ast.Call, options: ast.Name, callees: list[Candidate]
    ) -> Iterator[Use]:
        """Yield the call `f(*..., a=1, **...)` at `options["a"] = 1`, if `f(**options)` follows."""
        scopes, at_call = self._scopes, self._scopes.surroundings[call]
        for mention, keyword in dictionaries.additions(options.id, scopes):
            around = scopes.surroundings[mention]
            is_same = set(scopes.latest_bindings(mention)) <= set(scopes.latest_bindings(options))
            if is_same and around.scope is at_call.scope and mention.lineno < call.lineno:
                own_guards = set(around.guards).difference(at_call.guards)
                undecided = (guard for guard in own_guards if not _inspects(guard, call.func))
                is_probed = names_asked_for(undecided)
                if not is_probed and not dictionaries.may_be_taken_out(
                    keyword.arg, around.scope.node
                ):
                    made = partly_known_call(call.func, keyword, at=mention)
                    both = replace(around, guards=around.guards + at_call.guards)
                    yield from _uses(UseKind.CALL, made, callees, both)

    def _at_constant(self, node: ast.Constant, around: Surroundings) -> Iterator[Use]:
        reference = self._references.spelled(string_value(node))
        if reference and node not in self._explained:
            yield Use(UseKind.MENTION, node, reference, around)

    def _at_pattern(self, pattern: ast.MatchClass, around: Surroundings) -> Iterator[Use]:
        """`case Item(rank=0)` reads `rank`, and no longer matches once that is gone."""
        for name in pattern.kwd_attrs:
            members = [cls.then((INSTANCE, name)) for cls in self._references.of(pattern.cls)]
            yield from _uses(UseKind.READ, pattern.cls, members, around)

    def _at_name(self, node: ast.Name, around: Surroundings) -> Iterator[Use]:
        """A name that nothing binds may have come from any of the star imports."""
        if isinstance(node.ctx, ast.Load) and not self._scopes.latest_bindings(node):
            for star in self._scopes.stars:
                origin = self._references.module(self._scopes.origin(star))
                yield Use(UseKind.MENTION, node, origin.then(node.id), around)

    def _assignment(
        self, holder: ast.expr, name: str, value: ast.expr, around: Surroundings
    ) -> Iterator[Use]:
        for use in _uses(UseKind.ASSIGNMENT, holder, self._attribute(holder, name), around):
            use.assigned = value
            yield use

    def _by_dotted_name(self, call: ast.Call, around: Surroundings) -> Iterator[Use]:
        """Yield the use in a call such as `mock.patch("a.b.c")`."""
        callee, string = dotted_end(call.func), call.args[0]
        if callee in _NEED_NOT_FIND_IT:
            self._explained.add(string)
        elif callee in _LOOK_IT_UP or callee.endswith("by_qualname"):
            self._explained.add(string)
            reference = self._references.spelled(string_value(string))
            if reference and callee in IMPORTERS:
                module = self._references.module(string_value(string) or "")
                yield Use(UseKind.IMPORT, string, module, around)
            elif reference and not _may_create(call):
                yield Use(UseKind.LOOKUP, string, reference, around, is_mocked=callee in _MOCK_IT)

    def _by_attribute_name(self, call: ast.Call, around: Surroundings) -> Iterator[Use]:
        """Yield the uses in a call such as `getattr(holder, "name")`."""
        holder, name = call.args[0], string_value(call.args[1])
        if not name or not name.isidentifier():
            yield from self._by_looped_names(call, around)
            return
        callee = dotted_end(call.func)
        is_mocked = callee in ("object", "setattr") and not _may_create(call)
        if dotted(call.func) == "setattr" and len(call.args) == 3:
            yield from self._assignment(holder, name, call.args[2], around)
        elif is_mocked or self._kind_by_name(call) is UseKind.READ:
            for use in _uses(UseKind.READ, call, self._attribute(holder, name), around):
                use.is_mocked = is_mocked
                yield use

    def _by_looped_names(self, call: ast.Call, around: Surroundings) -> Iterator[Use]:
        """Yield a use at each string of `for name in ("a", "b"): getattr(holder, name)`."""
        kind = self._kind_by_name(call)
        probes = (getattr(test, "func", None) for test, holds in facts_of(around.guards) if holds)
        if kind and "hasattr" in map(dotted, probes):
            return  # that test is the use
        for string in dictionaries.looped_strings(call.args[1], self._scopes) if kind else ():
            if kind and (name := string_value(string) or "").isidentifier():
                yield from _uses(kind, string, self._attribute(call.args[0], name), around)

    def _kind_by_name(self, call: ast.Call) -> UseKind | None:
        """A `hasattr` is as good as a read, if the plugin raises without the member."""
        callee = dotted(call.func)
        if callee == "hasattr" and is_insisted_on(call, self._scopes):
            return UseKind.READ
        return _BY_NAME.get((callee, len(call.args)))

    def _attribute(self, holder: ast.expr, name: str) -> list[Candidate]:
        return [candidate.then((name,)) for candidate in self._references.of(holder)]


def _uses(
    kind: UseKind, node: ast.expr | Function, candidates: list[Candidate], around: Surroundings
) -> Iterator[Use]:
    for candidate in candidates:
        if reference := candidate.reference:
            yield Use(kind, node, reference, around, candidate.guards, candidate.first_own_step)


def is_insisted_on(test: ast.Call, scopes: FileScopes) -> bool:
    """Whether the plugin raises where a test fails."""
    guards = scopes.guards_of(test)
    if names_asked_for(guards):
        return False  # it is the last resort, after another release's name
    if any(isinstance(guard, Attempt) and guard.caught for guard in guards):
        return False
    match scopes.parents[test]:
        case ast.If(orelse=[*_, ast.Raise()]) | ast.Assert():
            return True
        case ast.UnaryOp(ast.Not()) as negation:
            statement = scopes.parents[negation]
            return isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Raise)
    return False


def _inspects(guard: object, callee: ast.expr) -> bool:
    """Whether it is `"name" in signature(callee).parameters`, which each release decides."""
    match guard.test if isinstance(guard, Condition) else None:
        case ast.Compare(comparators=[ast.Attribute(ast.Call(function, [subject]), "parameters")]):
            return last_name(function) == "signature" and dotted(subject) == dotted(callee)
    return False


def partly_known_call(callee: ast.expr, keyword: ast.keyword, at: ast.expr) -> ast.Call:
    """Return `callee(*..., keyword, **...)`."""
    return ast.copy_location(ast.Call(callee, [_MORE_ARGUMENTS], [keyword, _MORE_KEYWORDS]), at)


def _call_made_by(call: ast.Call) -> ast.Call | None:
    """Return `f(a, b=1, **...)` for `partial(f, a, b=1)`, and `f(a)` for `to_thread(f, a)`."""
    match last_name(call.func), call.args:
        case "partial", [callee, *arguments]:
            made = ast.Call(callee, arguments, [*call.keywords, _MORE_KEYWORDS])
        case "submit" | "to_thread", [callee, *arguments]:
            made = ast.Call(callee, arguments, call.keywords)
        case "run_in_executor", [_, callee, *arguments]:
            made = ast.Call(callee, arguments, [])
        case "Process" | "Thread", []:
            given = {keyword.arg: keyword.value for keyword in call.keywords}
            if "target" not in given or None in given:
                return None
            arguments = getattr(given["args"], "elts", [_MORE_ARGUMENTS]) if "args" in given else []
            keywords = [ast.keyword(None, given["kwargs"])] if "kwargs" in given else []
            made = ast.Call(given["target"], arguments, keywords)
        case _:
            return None
    return ast.copy_location(made, call)


def _classes_in(node: ast.expr) -> list[ast.expr]:
    """Return `A`, `B` and `C` for `(A, B | C)`."""
    match node:
        case ast.Tuple(elts=parts):
            return [cls for part in parts for cls in _classes_in(part)]
        case ast.BinOp(left=left, op=ast.BitOr(), right=right):
            return _classes_in(left) + _classes_in(right)
    return [node]


def _may_create(call: ast.Call) -> bool:
    """Whether mock or pytest is told that the name need not exist."""
    return any(keyword.arg in ("create", "raising") for keyword in call.keywords)
