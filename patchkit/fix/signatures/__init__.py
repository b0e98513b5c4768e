"""What `fix` rewrites for a `signature` patch: old calls and old overrides.

`callees` finds the calls that a patch is about, `calls` tells the old ones from the current, and
`arguments` converts them. `overrides` does the same for the plugin's methods. `mappings` and
`mapping_names` fit the patch's expressions into the plugin, and `indirect` lists what cannot be
followed.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.revisions import Unsafe
from patchkit.fix.signatures import arguments, callees, calls, indirect, overrides
from patchkit.fix.workspace import WorkingCopy, Workspace
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.resolution import Value
from patchkit.syntax.nodes import Function

# These read text, so that a file need not be parsed only to learn that it does not matter.
_DERIVATIONS = [
    re.compile(r"(?m)^\s*class (?P<name>\w+)\((?P<origin>[^)]*)\)"),
    re.compile(r"(?m)^(?P<name>\w+) = (?P<origin>[\w.]+)\s*$"),
    re.compile(r"\b(?P<origin>\w+) as (?P<name>\w+)"),
]


def telling_words(workspace: Workspace) -> set[str]:
    """Return the words of which a file needs one to matter.

    They are the callables' names, old and new, and those of their aliases and subclasses. A
    function or a class may be called under any name, so its old keywords count too.
    """
    destinations = workspace.destinations
    words = {change.called_as for change in workspace.changes}
    words |= {old.name for old in destinations.named if destinations.best_place(old).name in words}
    newest = set(words)
    while newest:
        texts = [file.model.text for file in workspace.files if file.words & newest]
        newest = {name for text in texts for name in _derived_names(text, words)} - words
        words |= newest
    return words.union(*(change.gone for change in workspace.changes if not change.is_method))


def _derived_names(text: str, origins: set[str]) -> Iterator[str]:
    for pattern in _DERIVATIONS:
        for match in pattern.finditer(text):
            if not origins.isdisjoint(re.findall(r"\w+", match["origin"])):
                yield match["name"]


def revise(workspace: Workspace, files: list[WorkingCopy]) -> None:
    """Revise each file for the first patch that it needs. The next must see what that one made."""
    changes = workspace.changes
    obstacles = [indirect.list_references(files, change) for change in changes]
    for file in files:
        with file.guarding_depth():
            for change, obstacle in zip(changes, obstacles, strict=True):
                _SignatureReviser(file, change, obstacle).revise()
                if file.revisions:
                    break


class _SignatureReviser:
    """Goes through one file's calls and methods for one patch."""

    def __init__(self, file: WorkingCopy, change: ParameterChange, obstacle: str | None) -> None:
        self.file = file
        self.change = change
        self.obstacle = obstacle  # why no call may be rewritten
        # An override calls the method that it overrides in the way in which it is written itself.
        self.in_old_override: set[ast.Call] = set()
        self.in_current_override: set[ast.Call] = set()

    def revise(self) -> None:
        file, change = self.file, self.change
        for node in filter(file.is_live, file.scopes.callables):
            if isinstance(node, ast.Call):
                try:
                    self._call(node)
                except Unsafe as cause:
                    file.leave(node, cause)
            elif node.name == change.name and (owner := file.class_around(node)):
                try:
                    self._method(owner, node)
                except Unsafe as cause:
                    file.leave(node, f"this override of {change.target} is old, and {cause}")

    def _call(self, call: ast.Call) -> None:
        if call in self.in_old_override:
            return  # it is converted with the override, or not at all
        file, change = self.file, self.change
        passed = callees.arguments_passed(file, change, call)
        assumed = False if call in self.in_current_override else None
        if passed is None or not calls.is_old(change, passed, assumed):
            return
        if self.obstacle:
            raise Unsafe(f"this is an old call of {change.target}, but {self.obstacle}")
        file.revise(*arguments.convert(file, change, call, passed))

    def _method(self, owner: PluginClass, method: Function) -> None:
        file, change = self.file, self.change
        is_old = overrides.is_old(change, method)
        if not file.workspace.descends(Value(owner), change.holder):
            if is_old and (doubt := indirect.doubt_about_class(file.workspace, change, owner)):
                file.leave(method, f"this may be an old implementation of {change.target}: {doubt}")
        elif is_old:
            self._old_override(method)
            file.changed_members.add((owner.node.name, method.name))
        elif change.is_method and change.gone:
            self.in_current_override.update(self._upward_calls(method))

    def _old_override(self, method: Function) -> None:
        file, change = self.file, self.change
        upward_calls = list(self._upward_calls(method))
        self.in_old_override.update(upward_calls)
        revisions = overrides.convert(file, change, method)
        for call in upward_calls:
            passed = callees.arguments_passed(file, change, call)
            if passed is None:
                raise Unsafe("it calls an implementation that is old too")
            if calls.is_old(change, passed, assumed=True):
                revisions += arguments.convert(file, change, call, passed)
        file.revise(*revisions)

    def _upward_calls(self, method: Function) -> Iterator[ast.Call]:
        """Yield an override's calls of `super().method` and of `Base.method`."""
        for node in ast.walk(method):
            match node:
                case ast.Call(ast.Attribute(value, self.change.name)):
                    holder = self.file.value_of(value)
                    if holder and (holder.is_super or not holder.is_instance):
                        if self.file.workspace.descends(holder, self.change.holder):
                            yield node
