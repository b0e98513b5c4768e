"""The answers of the functions that `only_if` names. Each is asked once in a process.

Patched code asks through `runtime.wrap_replace.conditions`. The tag of other packages' caches asks
too, since what a cache serves is never traced again, and so would never come to ask.
"""

import os
import sys
from _thread import RLock, get_ident

from patchkit import PatchError, _is_running

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable
    from types import FrameType
    from typing import Any

CYCLE = "move the function to a module that imports nothing patched: the two import each other"
# A predicate may wait for an import that the waiting thread is in. That thread then asks by itself.
_SECONDS_TO_WAIT = 10
_answers: "dict[str, bool]" = {}
_locks: "dict[str, RLock]" = {}
_under_way: "set[tuple[str, int]]" = set()  # each predicate that is running, with its thread
_RANDOM = os.urandom(8).hex()


def answer(reference: str, patch: str) -> "bool | None":
    """What a predicate says, or None if the question comes from inside it. Raises PatchError.

    A failure is not kept, since a cache's key may ask before the program has any need to.
    """
    if reference in _answers:
        return _answers[reference]
    call = reference, get_ident()
    if call in _under_way:
        return None
    predicate = _load(reference, patch)
    lock = _locks.setdefault(reference, RLock())
    is_locked = lock.acquire(timeout=_SECONDS_TO_WAIT)
    _under_way.add(call)
    try:
        if reference not in _answers:
            _answers.setdefault(reference, _ask(predicate, reference, patch))
    finally:
        _under_way.discard(call)
        if is_locked:
            lock.release()
    return _answers[reference]


def _load(reference: str, patch: str) -> "Any":
    module, _, path = reference.partition(":")
    try:
        __import__(module)
        predicate: Any = sys.modules[module]
        for name in path.split("."):
            predicate = getattr(predicate, name)
    except PatchError:
        raise
    except Exception as error:
        remedy = "correct `only_if`, or install its package"
        if _is_running(module) or _is_running(getattr(error, "name", None) or ""):
            remedy = CYCLE
        raise failure(reference, patch, f"cannot be loaded: {error}", remedy) from error
    return predicate


def _ask(predicate: "Any", reference: str, patch: str) -> bool:
    remedy = "make it a function without arguments that returns True or False"
    try:
        result = predicate()
        if not hasattr(result, "__await__") and not hasattr(result, "__next__"):
            return bool(result)
    except PatchError:
        raise
    except Exception as error:
        raise failure(reference, patch, f"raised {error!r}", remedy) from error
    getattr(result, "close", bool)()  # or Python warns that it was never awaited
    raise failure(reference, patch, f"returned a {type(result).__name__}", remedy)


def failure(reference: str, patch: str, cause: str, remedy: str) -> PatchError:
    return PatchError(f"{patch}: `only_if: {reference}` {cause}\n  next: {remedy}")


def for_cache_key(
    references: "Iterable[str]", packages: "Collection[str]", may_ask: bool
) -> "list[bool | str]":
    """Each predicate's answer. One that cannot be had gives a word that no other process has.

    Nothing is asked while one of the `packages` is being imported, since a predicate's module may
    need it whole.
    """
    answers: list[bool | str] = []
    for reference in references:
        if reference not in _answers and may_ask and not _is_importing(packages):
            try:
                answer(reference, "a cache's key")
            except PatchError:
                pass  # the patched code meets the error, if it ever runs
        answers.append(_answers.get(reference, f"{_RANDOM}-{os.getpid()}"))
    return answers


def _is_importing(packages: "Collection[str]") -> bool:
    frame: FrameType | None = sys._getframe()
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module.partition(".")[0] in packages and _is_running(module):
            return True
        frame = frame.f_back
    return False
