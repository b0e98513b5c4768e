"""The plugin while it is being fixed: its files in memory, and what has been decided about each."""

from __future__ import annotations

import ast
import contextlib
import difflib
import functools
from collections.abc import Iterator, Set
from typing import NamedTuple

from patchkit.fix.destinations import Destinations, MemberPlace
from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.revisions import Revision
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import BY_NAME, last_name
from patchkit.plugin.files import Plugin, PluginFile
from patchkit.plugin.lexical import FileScopes
from patchkit.plugin.resolution import Resolver, Value
from patchkit.surface import standard
from patchkit.surface.targets import Target
from patchkit.syntax import parsing
from patchkit.syntax.nodes import Function
from patchkit.syntax.text import Located, Text, split_lines

NOT_EVIDENT = "the object's type is not evident"


class LineChange(NamedTuple):
    """Other text for some whole lines of a file."""

    lines: range  # from 0
    text: str  # with `\n` for line endings


def is_declared_class(value: Value) -> bool:
    """Whether all that is known of a class is a foreign ancestor, as from `type[nn.Module]`."""
    return value.is_guessed and not (value.is_instance or value.is_own or value.is_bound)


class Workspace:
    """All the plugin's files, and what the patches make of its classes."""

    def __init__(
        self, plugin: Plugin, destinations: Destinations, changes: list[ParameterChange]
    ) -> None:
        self.plugin = plugin
        self.destinations = destinations
        self.changes = changes
        self.package_files = plugin.add_packages()  # what `check` would read
        plugin.add_project()
        self.copies = {model: WorkingCopy(self, model) for model in plugin.files}
        self.files = list(self.copies.values())
        self.refresh()

    def refresh(self) -> None:
        """Forget what expressions were found to be, since texts or dead lines have changed."""
        self.resolver = Resolver(self.plugin, self.destinations, self._is_dead, cautious=True)
        self.value_of = functools.cache(self.resolver.of)  # each patch asks about the same nodes

    def _is_dead(self, model: PluginFile, node: ast.AST) -> bool:
        return not self.copies[model].is_live(node)

    @property
    def given(self) -> list[WorkingCopy]:
        """The files that may be changed."""
        return [file for file in self.files if file.model.is_given]

    def mentioning(self, words: Set[str]) -> list[WorkingCopy]:
        """Return the given files that have one of these words."""
        return [file for file in self.given if not file.words.isdisjoint(words)]

    def descends(self, value: Value, ancestor: Target) -> bool:
        """Whether a class, or an object's class, is one of upstream's or inherits from it."""
        return self.destinations.descends(self.resolver.lineage(value).foreign, ancestor)

    def new_member(self, value: Value, name: str) -> MemberPlace | None:
        """Return where a member is now that a class or an object inherits from upstream."""
        return self.destinations.member(self.resolver.lineage(value).foreign, name)

    def own_definition(self, value: Value, name: str) -> ast.AST | None:
        """Return the plugin's own definition of a member, unless upstream's comes before it."""
        order = [
            ancestor
            for ancestor in self.resolver.lineage(value).order
            if not isinstance(ancestor, PluginClass) or name in ancestor.members
        ]
        definer = self.resolver.inheritance.find(order, name)
        return definer.members[name][-1] if isinstance(definer, PluginClass) else None

    def doubt_about_bases(self, cls: PluginClass) -> str | None:
        """Say why one of the plugin's classes may inherit from anything, if it may."""
        for own in self.resolver.lineage(Value(cls)).own:
            if self.resolver.has_unclear_base(own):
                return f"the bases of {own.node.name} are not evident"
        return None

    def may_hide_member(self, value: Value, name: str) -> bool:
        """Whether a foreign value that seems to lack a member may have it all the same.

        An instance or a declared class may be a subclass, and upstream's variable anything.
        """
        destinations = self.destinations
        now = destinations.best_place(value.target)
        if not now.path or standard.is_standard(now.module):
            return False
        if destinations.has_member(value.target, name):
            return False
        is_variable = now.package in destinations.packages and not self.resolver.is_class(value)
        return value.is_instance or is_declared_class(value) or is_variable


class WorkingCopy:
    """One of the plugin's files. Only one that was given is ever changed, and only in memory."""

    def __init__(self, workspace: Workspace, model: PluginFile) -> None:
        self.workspace = workspace
        self.destinations = workspace.destinations
        self.model = model
        self.path = model.path
        self.original: bytes | None = None  # its bytes on disk, once it differs from them
        self.revisions: list[Revision] = []  # decided, and not yet made
        self.left: set[tuple[int, str]] = set()  # the line and the cause of each place
        self.lines_left: set[int] = set()  # every line of the places that are left
        self.dead_lines: set[int] = set()  # they serve other releases, and stay as they are
        self.changed_members: set[tuple[str, str]] = set()  # each class, and the old name in it
        self.merged: list[tuple[int, str, Target]] = []  # each copy's first line, name and original
        self.unread: set[str] = set()  # the names whose last use a merge took away
        self._origins: list[int] = []  # for each line, its number in the original

    # Questions about its code

    @property
    def scopes(self) -> FileScopes:
        return self.model.scopes

    @property
    def words(self) -> set[str]:
        return self.model.words

    @property
    def text(self) -> Text:
        return self.model.derived(_addressable_text)

    def is_live(self, node: ast.AST) -> bool:
        """Whether a node may run on the release."""
        return getattr(node, "lineno", None) not in self.dead_lines

    def is_at_top(self, node: ast.AST) -> bool:
        """Whether a node is evaluated in the module's own scope."""
        return self.scopes.scope_of(node) is self.scopes.top

    def class_around(self, node: ast.AST) -> PluginClass | None:
        """Return the class in whose own body a node stands."""
        owner = self.scopes.scope_of(node).node
        return PluginClass(self.model, owner) if isinstance(owner, ast.ClassDef) else None

    def callee_around(self, argument: ast.AST) -> str:
        """Return the last name of the function to which a node is passed, or "" if it is not."""
        call = self.scopes.parents[argument]
        return last_name(call.func) if isinstance(call, ast.Call) else ""

    def holder_of(self, name: ast.expr) -> ast.expr | None:
        """Return `x` for the attribute `x.name`, and for the string in `getattr(x, "name")`."""
        if isinstance(name, ast.Attribute):
            return name.value
        match self.scopes.parents[name]:
            case ast.Call(callee, [holder, ast.Constant() as key, *_]) if key is name:
                return holder if last_name(callee) in BY_NAME else None
        return None

    def variable_holding(self, value: ast.expr) -> ast.Name | None:
        """Return `x` for the value in `x = value`."""
        match self.scopes.parents[value]:
            case ast.Assign([ast.Name() as variable, *_]):
                return variable
        return None

    def is_computed(self, callee: ast.expr) -> bool:
        """Whether what is called comes from a variable or an expression, and may be any class."""
        if isinstance(callee, ast.Name):
            bindings = self.scopes.bindings(callee.id, callee)
            is_variable = any(isinstance(binding, (ast.Name, ast.arg)) for binding in bindings)
            value = self.value_of(callee)
            return is_variable and (value is None or is_declared_class(value))
        if isinstance(callee, ast.Attribute):
            return callee.attr.endswith(("cls", "class", "class__"))
        return True

    # The resolver's answers, for this file

    def value_of(self, node: ast.AST) -> Value | None:
        return self.workspace.value_of(self.model, node)

    def value_of_name(self, name: str, at: ast.AST) -> Value | None:
        return self.workspace.resolver.name(self.model, name, at)

    def module_of(self, node: ast.AST) -> Target | None:
        return self.workspace.resolver.module(self.model, node)

    def function_of(self, node: ast.expr) -> Function | ast.Lambda | None:
        return self.workspace.resolver.function(self.model, node)

    def imported(self, alias: ast.alias) -> Target:
        return self.workspace.resolver.imported(self.model, alias)

    # Decisions

    def revise(self, *revisions: Revision) -> None:
        """Note revisions, which `commit` makes."""
        self.revisions += revisions

    def leave(self, node: Located | ast.pattern, cause: object) -> None:
        """Leave a place to the user, unless it serves another release."""
        if self.is_live(node):
            self.left.add((node.lineno, str(cause)))
            last = node.lineno if hasattr(node, "body") else node.end_lineno or node.lineno
            self.lines_left.update(range(node.lineno, last + 1))

    def forget_left(self) -> None:
        """Forget the places that were left, since they are about to be judged anew."""
        self.left = set()
        self.lines_left = set()

    @contextlib.contextmanager
    def guarding_depth(self) -> Iterator[None]:
        """Leave the whole file to the user if looking at it exhausts the stack."""
        try:
            yield
        except RecursionError:
            self.revisions = []
            self.left = {(1, "the code is nested too deeply")}

    # Its text

    def commit(self) -> bool:
        """Make the revisions, and return whether the text changed.

        Raises Unwritable, or SyntaxError or UnicodeError for a result that would not compile.
        """
        revisions, self.revisions = self.revisions, []
        if not revisions:
            return False
        from patchkit.fix import writing  # imports libcst

        rewritten = writing.write(self.text, self.scopes.tree, revisions)
        if rewritten.source == self.model.text:
            return False
        self._take(rewritten.source, rewritten.origins())
        return True

    def change_lines(self, changes: list[LineChange]) -> None:
        """Make changes, given from the top down. Raises as `commit` does, and changes nothing."""
        before = split_lines(self.model.text)
        after, origins = list(before), list(range(1, len(before) + 1))
        for span, text in reversed(changes):
            lines = split_lines(text.replace("\n", self.text.newline))
            origins[span.start : span.stop] = _origins_of(lines, before, span)
            after[span.start : span.stop] = lines
        self._take("".join(after), origins)

    def _take(self, source: str, earlier: list[int]) -> None:
        """Take another text, each of whose lines had one of the `earlier` numbers."""
        content = source.encode(self.model.encoding)
        parsing.check_compiles(content)
        if self.original is None:
            self.original = self.model.content
        self.model.rewrite(content)
        self.forget_left()
        self.dead_lines = {new for new, old in enumerate(earlier, 1) if old in self.dead_lines}
        self._origins = [self.original_line(old) for old in earlier]

    def revert(self) -> None:
        """Undo every commit."""
        if self.original is not None:
            self.model.rewrite(self.original)
        self.original = None
        self.forget_left()
        self.dead_lines = set()
        self.changed_members = set()
        self.merged = []
        self.unread = set()
        self._origins = []

    def original_line(self, number: int) -> int:
        """Return the number that one of the present lines has in the file on disk."""
        return self._origins[number - 1] if self._origins else number

    def present_line(self, original: int) -> int:
        """Return the number that a line of the file on disk, or the next that is left, has now."""
        later = (number for number, origin in enumerate(self._origins, 1) if origin >= original)
        return next(later, original)


def _origins_of(lines: list[str], before: list[str], span: range) -> list[int]:
    """Number the lines that replace a span. A new one has the number of the line above it."""
    origins: list[int] = []
    matcher = difflib.SequenceMatcher(None, before[span.start : span.stop], lines)
    for tag, start, _, first, last in matcher.get_opcodes():
        if tag == "equal":
            origins += range(span.start + start + 1, span.start + start + 1 + last - first)
        else:
            origins += [max(span.start + start + (tag == "replace"), 1)] * (last - first)
    return origins


def _addressable_text(model: PluginFile) -> Text:
    return Text(model.text)
