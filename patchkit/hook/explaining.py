"""Under `--compat`, the error for a name that is gone for good says which release removed it and what to do."""

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patchkit.hook.plan import Plan

_plans: "list[Plan]" = []


def _notes(plan: "Plan", module: str) -> dict[str, str]:
    """By the name inside the module; "" is the module itself. Each note goes on from its target's name."""
    return marshal.loads(plan["removed"][module]) if module in plan["removed"] else {}


def _noted(error: BaseException, note: str) -> BaseException:
    note = f"patchkit: {note}"
    if hasattr(error, "add_note"):
        error.add_note(note)
    else:  # Python 3.10 has no notes
        error.args = (f"{error}\n{note}",)
        if isinstance(error, ImportError):
            error.msg = error.args[0]
    return error


def _importing() -> bool:
    """Whether the finder was called for an import, and not by someone who only asks whether a module exists."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_name != "_find_spec":
        frame = frame.f_back
    return frame.f_back is not None and frame.f_back.f_code.co_name == "_find_and_load_unlocked"


def missing_module(plan: "Plan", name: str) -> None:
    note = _notes(plan, name).get("")
    if note and _importing():
        raise _noted(ModuleNotFoundError(f"No module named {name!r}", name=name), name + note)


def watch(plan: "Plan", name: str, namespace: "dict[str, Any]") -> None:
    """Stand behind a module's own `__getattr__`."""
    own = namespace.get("__getattr__")
    notes = {key: note for key, note in _notes(plan, name).items() if key.isidentifier()}
    # A module of a class with a `__getattr__` may call that by name, and would get this one instead.
    if not notes.keys() - namespace.keys() or hasattr(type(sys.modules.get(name)), "__getattr__"):
        return

    namespace["__getattr__"] = _Explainer(name, namespace.get("__file__"), own, notes)


class _Explainer:
    """A module's `__getattr__`. It is no function, so that a walk over the module's functions does not meet it."""

    def __init__(self, module: str, file: str | None, own: "Any", notes: dict[str, str]) -> None:
        self.module, self.file, self.own, self.notes = module, file, own, notes

    def __call__(self, attribute: str) -> object:
        try:
            if self.own:
                return self.own(attribute)
            raise AttributeError(f"module {self.module!r} has no attribute {attribute!r}")
        except AttributeError as error:
            if attribute not in self.notes:
                raise
            note = f"{self.module}:{attribute}{self.notes[attribute]}"
            from opcode import opname

            # `from module import name` would drop an AttributeError, note and all, for an ImportError of its own.
            frame = sys._getframe(1)
            is_import = opname[frame.f_code.co_code[frame.f_lasti]] == "IMPORT_FROM"
            if is_import and f"{self.module}.{attribute}" not in sys.modules:
                message = f"cannot import name {attribute!r} from {self.module!r} ({self.file or 'unknown location'})"
                raise _noted(ImportError(message, name=self.module, path=self.file), note) from None
            _noted(error, note)
            raise


def at_exit(plan: "Plan") -> None:
    """Members and parameters have no place where their error could be met, so those get their note if uncaught."""
    if not _plans:
        previous = sys.excepthook

        def excepthook(kind: type[BaseException], error: BaseException, traceback: "Any") -> None:
            for note in _explanations(error):
                _noted(error, note)
            previous(kind, error, traceback)

        sys.excepthook = excepthook
    _plans.append(plan)


def _explanations(error: BaseException) -> list[str]:
    found = [note for plan in _plans for words, note in plan["explanations"] if words in str(error)]
    if isinstance(error, AttributeError) and error.name and not found:
        for cls in (error.obj if isinstance(error.obj, type) else type(error.obj)).__mro__:
            for plan in _plans:
                member = f"{cls.__qualname__}.{error.name}"
                if note := _notes(plan, cls.__module__).get(member):
                    found.append(f"{cls.__module__}:{member}{note}")
    said = str(error) + "".join(getattr(error, "__notes__", ()))
    return [note for note in found[:1] if note not in said]
