"""A higher bar for moves that nobody will review, as in the catalogue.

A wrong alias is worse than none.
"""

from __future__ import annotations

import difflib
import math
import re
from dataclasses import replace

from patchkit.errors import counted
from patchkit.infer import headers, uses
from patchkit.infer.changed_results import change_of_result, returns_as_before
from patchkit.infer.comparison import Comparison
from patchkit.infer.likeness import similarity
from patchkit.infer.names import parts
from patchkit.infer.outline import Excerpt, words
from patchkit.infer.outlined import OutlinedRelease
from patchkit.infer.results import Difference
from patchkit.surface.targets import Target

# The manual states these, and a test holds every generated entry to them.
LIKENESS_ALONE = 0.97
LIKENESS_IF_FOLLOWED = 0.9
FEWEST_SITES = 3  # where the new name replaced the old, for it to count as followed
LIKENESS_IF_RESPELLED = 0.7
FEWEST_USES_IF_UNRELATED = 6  # of a value whose two names share no word

# A value shows what it means if it has this many words, or is a string of four characters.
_FEWEST_WORDS_OF_VALUE = 3
_TELLING_STRING = re.compile(r"""[\s(]*["'][^"']{4}""")

# Two words are one, mistyped, if they are this long and their letters this alike.
_SHORTEST_MISTYPED_WORD = 6
_LIKENESS_OF_MISTYPED_WORD = 0.85
_WORD_OF_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def cautious(differences: list[Difference], comparison: Comparison) -> list[Difference]:
    """Return the differences with each risky move doubted, and its members' left out.

    The evidence of a rename that stays is the bar that it cleared.
    """
    judged = [_judged(difference, comparison) for difference in differences]
    doubted = {
        before.target
        for before, after in zip(differences, judged, strict=True)
        if before.certain and not after.certain
    }
    return [each for each in judged if doubted.isdisjoint(each.target.enclosing()[1:])]


def definition(release: OutlinedRelease, target: Target) -> Excerpt | None:
    """Return what a name stands for or, if that is another package's, its fallback in place."""
    return release.excerpt(release.home(target)) or release.excerpt(target)


def _judged(move: Difference, comparison: Comparison) -> Difference:
    target, to = move.target, move.to
    if not move.certain or to is None:
        return move
    if doubt := _doubt_of_place(target, to):
        return move.doubted(doubt)
    if not target.path:
        return move
    home = comparison.old.home(target)
    old, new = definition(comparison.old, target), definition(comparison.new, to)
    if old and new and (change := change_of_result(old, new)):
        return move.doubted(change)
    if move.is_rename:
        if old is None or new is None:
            return move.doubted("a definition cannot be read")
        if old.kind == "value":
            return _judged_value(move, home, old, new, comparison)
        return _judged_code(move, home, old, new, comparison)
    # It only forwarded. If it is a hook, an alias would make a subclass's override of it replace
    # the method that the hook falls back on.
    if old and len(home.path) > 1 and not _is_respelled(home.name, to.name):
        if old.kind == "def" and not old.decorators and "deprecat" not in old.text:
            return move.doubted("it may be a hook with a default")
    return move


def _doubt_of_place(target: Target, to: Target) -> str | None:
    if to.package != target.package and len(to.path) > 1:
        return "it may be what the old release itself put there, as a registered operator is"
    if not target.path and to in target.enclosing() and to != target.parent:
        return "a distant package that it merely imported from is not its successor"
    return None


def _judged_value(
    move: Difference, home: Target, old: Excerpt, new: Excerpt, comparison: Comparison
) -> Difference:
    """Judge the rename of a constant, a variable or a field, whose value `infer` found equal."""
    if _is_respelled(old.name, new.name):
        return replace(move, evidence="respelled: the same value")
    is_long = len(home.path) == 1 and len(words(old.assigned)) >= _FEWEST_WORDS_OF_VALUE
    if is_long or _TELLING_STRING.match(old.assigned):
        return replace(move, evidence="renamed: the same value, which is distinctive")
    if _is_only_declared(home, comparison):
        return move.doubted("it is computed when it is read, perhaps from its own name")
    if len(home.path) > 1 and move.to and _still_takes_keyword(home, move.to, comparison):
        return move.doubted("its class accepts the old keyword today, as any other")
    mentions = uses.compare(comparison, old.name, new.name)
    is_unrelated = parts(old.name).isdisjoint(parts(new.name))
    is_too_few = is_unrelated and mentions.followed < FEWEST_USES_IF_UNRELATED
    if is_too_few or not mentions.show_a_rename:
        return move.doubted("neither its value nor its uses show that it means the same")
    followed = f"{mentions.followed} of {mentions.lost} uses replaced"
    return replace(move, evidence=f"renamed: the same value; {followed}")


def _is_only_declared(variable: Target, comparison: Comparison) -> bool:
    """Whether only type checkers see a variable's assignment, as with those of `vllm.envs`."""
    module = comparison.old.surface.module(variable.module)
    return bool(module and len(variable.path) == 1 and variable.name in module.scope.for_typing)


def _still_takes_keyword(field: Target, to: Target, comparison: Comparison) -> bool:
    """Whether a field was a parameter, of a constructor that takes `**kwargs` now.

    A model's saved configuration passes it, and an alias would give it an effect that it lacks.
    """
    old = comparison.old.excerpt(field.parent.child("__init__"))
    new = comparison.new.excerpt(comparison.new.home(to.parent.child("__init__")))
    return bool(old and new and field.name in headers.parameter_names(old) and "**" in new.header)


def _judged_code(
    move: Difference, home: Target, old: Excerpt, new: Excerpt, comparison: Comparison
) -> Difference:
    """Judge the rename of a function, a method or a class."""
    likeness = similarity(old, new)
    alike = f"{math.floor(round(100 * likeness, 6))}% alike"
    if _is_respelled(old.name, new.name):
        needed, evidence = LIKENESS_IF_RESPELLED, f"respelled: {alike}"
    else:
        if old.kind == "def" and f".{old.name}(" in old.text.replace("super().", ""):
            return move.doubted("it calls something else of its own name, which may have changed")
        # One that left its class is known to take the same parameters, less `self` or `cls`.
        left_its_class = len(home.path) > 1 and move.to is not None and len(move.to.path) == 1
        if old.kind == new.kind == "def" and not left_its_class:
            if not headers.takes_old_calls(old, new):
                return move.doubted("its parameters changed along with the name")
        if not returns_as_before(old, new):
            return move.doubted("what it returns changed along with the name")
        sites = comparison.replacements(old.name, new.name).total()
        needed = LIKENESS_IF_FOLLOWED if sites >= FEWEST_SITES else LIKENESS_ALONE
        evidence = f"renamed: {alike}; {counted(sites, 'use')} replaced"
    if likeness < needed:
        return move.doubted("the definition changed along with the name")
    return replace(move, evidence=evidence)


def _is_respelled(old: str, new: str) -> bool:
    """Whether two names are the same but for case, underscores, or a slip in one long word."""
    if old.replace("_", "").lower() == new.replace("_", "").lower():
        return True
    before, after = _WORD_OF_NAME.findall(old), _WORD_OF_NAME.findall(new)
    if len(before) != len(after):
        return False
    changed = [(was, now) for was, now in zip(before, after, strict=True) if was != now]
    if len(changed) != 1:
        return False
    was, now = (word.lower() for word in changed[0])
    if len(was) < _SHORTEST_MISTYPED_WORD or was in now or now in was:
        return False
    return difflib.SequenceMatcher(None, was, now).ratio() >= _LIKENESS_OF_MISTYPED_WORD
