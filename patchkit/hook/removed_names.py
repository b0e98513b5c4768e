"""Under `--compat`, a note on the error for a name that is gone for good.

The note says which release removed the name, and what to do. A plan holds each one without the
name that it begins with, so that the many that are alike are stored once.
"""

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, ModuleType, TracebackType
    from typing import Any

    from patchkit.hook.plans.format import Plan

_plans: "list[Plan]" = []  # those that have notes


def _notes(plan: "Plan", module: str) -> "dict[str, str]":
    """Return a module's notes by the name inside it. That on the module itself is under ""."""
    return marshal.loads(plan["removed"][module]) if module in plan["removed"] else {}


def _add_note(error: BaseException, note: str) -> BaseException:
    note = f"patchkit: {note}"
    if hasattr(error, "add_note"):
        error.add_note(note)
    else:  # Python 3.10 has no notes
        error.args = (f"{error}\n{note}",)
        if isinstance(error, ImportError):
            error.msg = error.args[0]
    return error


# A module that is gone


def raise_for_module(plan: "Plan", name: str) -> None:
    """For a module that no finder has, raise the usual error with its note, if there is one."""
    note = _notes(plan, name).get("")
    if note and _is_importing():
        raise _add_note(ModuleNotFoundError(f"No module named {name!r}", name=name), name + note)


def _is_importing() -> bool:
    """Whether the finder was called for an import, and not only asked whether a module exists."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_name != "_find_spec":
        frame = frame.f_back
    return frame.f_back is not None and frame.f_back.f_code.co_name == "_find_and_load_unlocked"


# A name that is gone from a module


def explain_attributes(plan: "Plan", name: str, module: "ModuleType") -> None:
    """Give a module that has just run a `__getattr__` which adds the notes, behind its own."""
    namespace = object.__getattribute__(module, "__dict__")  # without waking a lazy module
    notes = {key: note for key, note in _notes(plan, name).items() if key.isidentifier()}
    if notes.keys() <= namespace.keys():
        return
    # A module whose class has a `__getattr__` may call that by name, and would get ours instead.
    if not hasattr(type(sys.modules.get(name)), "__getattr__"):
        namespace["__getattr__"] = _ExplainingGetattr(name, namespace, notes)


class _ExplainingGetattr:
    """A module's `__getattr__`. It is no function, so a walk over the module's does not meet it."""

    def __init__(self, module: str, namespace: "dict[str, Any]", notes: "dict[str, str]") -> None:
        self._module = module
        self._file = namespace.get("__file__")
        self._own_getattr = namespace.get("__getattr__")
        self._notes = notes

    def __call__(self, attribute: str) -> object:
        if not self._own_getattr and attribute not in self._notes:  # as thousands of probes are
            raise AttributeError(f"module {self._module!r} has no attribute {attribute!r}")
        try:
            if self._own_getattr:
                return self._own_getattr(attribute)
            raise AttributeError(f"module {self._module!r} has no attribute {attribute!r}")
        except AttributeError as error:
            if attribute not in self._notes:
                raise
            note = f"{self._module}:{attribute}{self._notes[attribute]}"
            # `from module import name` would drop this error, note and all, for one of its own.
            is_submodule = f"{self._module}.{attribute}" in sys.modules
            if _is_at_from_import(sys._getframe(1)) and not is_submodule:
                raise _add_note(self._import_error(attribute), note) from None
            _add_note(error, note)
            raise

    def _import_error(self, attribute: str) -> ImportError:
        """Return the error that Python itself would raise."""
        place = self._file or "unknown location"
        message = f"cannot import name {attribute!r} from {self._module!r} ({place})"
        return ImportError(message, name=self._module, path=self._file)


def _is_at_from_import(frame: "FrameType") -> bool:
    from opcode import opname

    return opname[frame.f_code.co_code[frame.f_lasti]] == "IMPORT_FROM"


# A member or a parameter that is gone, or a name of a lazy module


def explain_uncaught_errors(plan: "Plan") -> None:
    """Add a plan's notes in `sys.excepthook`. There is no earlier place to meet these errors."""
    if not _plans:
        previous = sys.excepthook

        def excepthook(
            kind: "type[BaseException]", error: BaseException, traceback: "TracebackType | None"
        ) -> None:
            note = _note_by_message(error) or _note_on_member(error) or _note_on_name(error)
            if note and note not in str(error) + "".join(getattr(error, "__notes__", ())):
                _add_note(error, note)
            previous(kind, error, traceback)

        sys.excepthook = excepthook
    _plans.append(plan)


def _note_by_message(error: BaseException) -> "str | None":
    for plan in _plans:
        for words, note in plan["explanations"]:
            if words in str(error):
                return note
    return None


def _note_on_member(error: BaseException) -> "str | None":
    if not isinstance(error, AttributeError) or not error.name:
        return None
    holder = error.obj if isinstance(error.obj, type) else type(error.obj)
    for cls in holder.__mro__:
        member = f"{cls.__qualname__}.{error.name}"
        for plan in _plans:
            if note := _notes(plan, cls.__module__).get(member):
                return f"{cls.__module__}:{member}{note}"
    return None


def _note_on_name(error: BaseException) -> "str | None":
    """For a module whose class has a `__getattr__`, which `explain_attributes` leaves alone."""
    if isinstance(error, AttributeError) and isinstance(error.obj, type(sys)):
        module, name = error.obj.__name__, error.name
    elif isinstance(error, ImportError) and str(error).startswith("cannot import name '"):
        module, name = error.name or "", str(error).split("'")[1]
    else:
        return None
    for plan in _plans:
        if name and (note := _notes(plan, module).get(name)):
            return f"{module}:{name}{note}"
    return None
