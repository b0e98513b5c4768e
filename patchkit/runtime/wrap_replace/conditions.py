"""What `only_if` is in a patched module: an object that says whether one patch is in force.

    _patchkit_if_mine__old = _patchkit.only_if("mine.hardware:is_old", "mine/old")

A gate reads its attribute `holds` in each call. Where a class or a value is bound, `decide()` is
called instead, since that answer cannot be taken back.
"""

import sys

from patchkit import PatchError
from patchkit.hook import predicates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For each target, the patches that may replace it, each with its predicate.
_replacements: "dict[str, dict[str, str]]" = {}


def only_if(reference: str, patch: str, replaces: str = "") -> "Any":
    """One patch's condition. `replaces` names the target, if the patch is a `replace`.

    It is a module object, since tracing compilers take what they read from one as a constant.
    """
    rivals = _replacements.setdefault(replaces, {}) if replaces else {}
    rivals[patch] = reference
    condition: Any = type(sys)(reference.partition(":")[0])

    def __getattr__(name: str) -> bool:
        if name != "holds":
            raise AttributeError(name)
        answer = _answer(patch, rivals, replaces)
        if answer is None:
            return False  # a predicate may call the target, and gets upstream's
        condition.holds = answer
        return answer

    def decide() -> bool:
        answer = _answer(patch, rivals, replaces)
        if answer is None:
            cause = "imports the patched module, which needs its answer in order to run"
            remedy = "let the function decide without that module"
            raise predicates.failure(reference, patch, cause, remedy)
        return answer

    vars(condition).update(__getattr__=__getattr__, decide=decide, predicates=rivals)
    return condition


def _answer(patch: str, rivals: "dict[str, str]", target: str) -> "bool | None":
    """Whether a patch is in force, or None while that is being asked. `rivals` has it too."""
    answers = {rival: predicates.answer(reference, rival) for rival, reference in rivals.items()}
    holding = [f"{rival} ({rivals[rival]})" for rival, answer in answers.items() if answer]
    if len(holding) > 1:
        raise PatchError(
            f"{' and '.join(holding)} replace {target}, and `only_if` holds for each.\n"
            "  next: make the functions exclude each other, or remove one patch"
        )
    return None if None in answers.values() else answers[patch]
