"""The keys of `edit`."""

from __future__ import annotations

import itertools
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from patchkit.patches import keys
from patchkit.patches.entry import BareName, Code, PatchEntry
from patchkit.patches.keys import BadKey
from patchkit.surface.targets import Target
from patchkit.syntax import patterns
from patchkit.syntax.items import Item
from patchkit.syntax.nodes import DefinitionNode
from patchkit.syntax.patterns import Pattern
from patchkit.syntax.placeholders import as_written, run_name

Action = Literal["with", "prepend", "append"]

_NOVEL = "true if the target lacks the new code until the change is made"
_BEFORE = "Python source to put before each match of `find`, or else at the target's start"
_AFTER = "Python source to put after each match of `find`, or else at the target's end"


class Edit(PatchEntry, kw_only=True):
    """Change code inside the target, or insert some."""

    edit: BareName
    # A key that is left out differs from an empty one: an empty `with` removes code.
    find: Code | UnsetType = UNSET
    with_: Code | UnsetType = field(name="with", default=UNSET)
    prepend: Annotated[str, Meta(description=_BEFORE)] | UnsetType = UNSET
    append: Annotated[str, Meta(description=_AFTER)] | UnsetType = UNSET
    count: Annotated[int, Meta(ge=1, description="The exact number of matches")] = 1
    novel: Annotated[bool, Meta(description=_NOVEL)] = False

    verb = "edit"
    advisory_keys = ("novel",)
    takes_modules = True
    follows_imports = True
    overwrites_code = True

    def check(self) -> Target:
        target = keys.target(self.verb, self.edit)
        self._require_one_action()
        find = self._checked_find()
        new = keys.code(self.action, lambda code: new_pattern(code, find), self.new_code)
        if find and self.action == "with":
            _check_replacement(find, new)
        else:
            _check_insertion(self.action, find, new)
        _check_placeholders(self.action, find, new)
        return target

    def _require_one_action(self) -> None:
        actions = list(self._actions)
        if not actions:
            remedy = "add `with:` to replace `find`, or `prepend:` or `append:` to insert code"
            raise BadKey(self.verb, "the key `with` is missing", remedy)
        if len(actions) > 1:
            cause = f"`{actions[0]}` and `{actions[1]}` cannot stand in one patch"
            raise BadKey(actions[1], cause, "make one patch of each")

    def _checked_find(self) -> Pattern | None:
        if self.find is not UNSET:
            find = keys.code("find", patterns.pattern, self.find)
            _check_find(find)
            return find
        if self.action == "with":
            remedy = "add `find:`, or insert the code with `prepend` or `append`"
            raise BadKey(self.verb, "the key `find` is missing", remedy)
        if self.count != 1:
            remedy = "remove it, or add `find`"
            raise BadKey("count", "`count` counts the matches of `find`", remedy)
        return None

    @property
    def _actions(self) -> dict[Action, str]:
        texts: dict[Action, str | UnsetType]
        texts = {"with": self.with_, "prepend": self.prepend, "append": self.append}
        return {action: text for action, text in texts.items() if text is not UNSET}

    @property
    def action(self) -> Action:
        """The key that holds the new code."""
        return next(iter(self._actions))

    @property
    def new_code(self) -> str:
        return self._actions[self.action]

    @property
    def old_code(self) -> str:
        return self.find or ""

    @property
    def can_be_merged(self) -> bool:
        return True


def new_pattern(code: str, find: Pattern | None) -> Pattern:
    """Parse the new code. In the place of entries or decorators, only their like can stand."""
    if find and (find.kind == "entries" or find.kind == "decorators"):
        return patterns.pattern(code, find.kind)
    try:
        return patterns.pattern(code)
    except SyntaxError as error:
        try:
            return patterns.pattern(code, "elements")
        except SyntaxError:
            raise error from None


def _check_find(find: Pattern) -> None:
    if not find.nodes:
        remedy = "give statements, an expression, a `def` header, entries or decorators"
        raise BadKey("find", "`find` holds no code", remedy)
    for row in find.rows() if find.has_runs else ():
        if any(run_name(one) and run_name(other) for one, other in itertools.pairwise(row.nodes)):
            cause = "two `$$$` stand side by side, so nothing says where the first ends"
            raise BadKey("find", cause, "remove one, or spell out the code between them")


def _check_replacement(find: Pattern, replacement: Pattern) -> None:
    if (find.kind == "header") != (replacement.kind == "header"):
        cause = "only one of `find` and `with` is a header"
        raise BadKey("with", cause, "give both a body, or neither")
    if replacement.is_items and replacement.kind != find.kind:
        remedy = "make both the same kind of code; end entries with a comma, as in `KEY: value,`"
        raise BadKey("with", f"`with` holds {replacement.kind}, and `find` does not", remedy)


def _check_insertion(key: Action, find: Pattern | None, new: Pattern) -> None:
    """Refuse what fits nowhere. Whether `a, b` is two elements, only its place can tell."""
    if not new.nodes:
        raise BadKey(key, f"`{key}` holds no code", "give the statements or entries to insert")
    if new.kind == "header":
        raise BadKey(key, f"`{key}` is a header without a body", "give the whole definition")
    anchor = find.kind if find else None
    if new.kind == "decorators":
        if key == "append" and anchor != "decorators":
            remedy = "`prepend` it, or `find` the decorator below which it goes"
            raise BadKey(key, "a decorator cannot follow a definition", remedy)
    elif (anchor, key) == ("header", "append") and not isinstance(new.nodes[0], DefinitionNode):
        raise BadKey(
            key,
            "after a header, `append` could mean the start of its body or below its end",
            "for the start of the body, target the definition and `prepend` without `find`; "
            "for below its end, `find` it whole, with `$$$` as its body",
        )


def _check_placeholders(key: Action, find: Pattern | None, new: Pattern) -> None:
    if "$$$" in new.placeholders:
        raise BadKey(key, f"`$$$` needs a name in `{key}`", "write `$$$NAME` there and in `find`")
    if unbound := new.placeholders - (find.placeholders if find else set()):
        remedy = "use only the placeholders that `find` binds"
        raise BadKey(key, f"`{min(unbound)}` does not stand in `find`", remedy)
    sorts = _sorts_of_runs(find) if find else {}
    for name, is_statements in _sorts_of_runs(new).items():
        if sorts[name] != is_statements:
            cause = f"`{as_written(name)}` stands for statements on one side only"
            raise BadKey(key, cause, "use it for statements on both sides, or on neither")


def _sorts_of_runs(pattern: Pattern) -> dict[str, bool]:
    """Return, for each `$$$NAME`, whether it stands for statements."""
    nodes = (node for row in pattern.rows() for node in row.nodes) if pattern.has_runs else ()
    return {name: not isinstance(node, Item) for node in nodes if (name := run_name(node))}
