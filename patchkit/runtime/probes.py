"""Who is looking an alias up: the program, which gets it, or the installed release, which must not.

A release asks for names that it lacks, as in `getattr(layer, "quant_method", None)`, and relies on the answer. No
list of such names could serve a release that is newer than the list, so the stack is read when an alias is touched.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from dis import Instruction
    from types import CodeType, FrameType
    from typing import Any, TypeVar

    Function = TypeVar("Function", bound=Callable[..., Any])

# These only pass on a look-up that another frame began.
_RELAYING_PACKAGES = ("patchkit", "importlib", "_frozen_importlib", "_frozen_importlib_external")
_RELAYING_METHODS = ("__getattr__", "__getattribute__", "__setattr__", "__delattr__")
_CATCH_ABSENCE = frozenset(["AttributeError", "ImportError", "ModuleNotFoundError", "Exception"])
_TRACER = "torch._dynamo."
_calls: "dict[tuple[CodeType, int], tuple[str, bool]]" = {}


def run_while_tracing(function: "Function") -> "Function":
    """What torch.compiler.assume_constant_result does, without importing torch."""
    vars(function)["_dynamo_marked_constant"] = True
    return function


@run_while_tracing
def is_hidden(module: str, name: str, outside_only: bool) -> bool:
    """Whether the look-up under way must not find `name`, an alias in `module` or in one of its classes.

    Every alias hides from upstream's `hasattr`, and from its `getattr` with a default. One that is `outside_only`
    hides from all that upstream asks of its own accord. It still answers where upstream looks up a name that the
    program gave it, such as a worker's class or a name in a pickle.
    """
    package = module.partition(".")[0]
    asker = _asker(name)
    if _module_of(asker) == "inspect":
        return True  # `getmembers`, which nobody calls in order to use an old name
    if traced := _traced_code(asker, module):
        spelled = _quotes(traced.f_code, name) or (outside_only and _names(traced.f_code, name))
        return spelled and _package_of(traced) == package
    if not outside_only:
        return _package_of(asker) == package and _call_in(asker)[0] == "probe"
    if _names(asker.f_code, name):
        return _package_of(asker) == package
    for frame in _outward(asker):
        if _package_of(frame) == package:
            if _quotes(frame.f_code, name) or _expects_absence(asker):
                return True
        elif _quotes(frame.f_code, name):
            return False
    return False


@run_while_tracing
def is_upstream_writing(module: str, name: str) -> bool:
    """Whether the assignment or deletion under way is made by the package of `module`."""
    asker = _asker(name)
    return _package_of(_traced_code(asker, module) or asker) == module.partition(".")[0]


@run_while_tracing
def is_walk(module: str, name: str) -> bool:
    """Whether the name is fetched only because `dir` listed it: nobody spells it, and upstream or a walk asks."""
    asker = _asker(name)
    if _names(asker.f_code, name) or _traced_code(asker, module):
        return False
    # A comprehension has a frame of its own before Python 3.12.
    calls_dir = any("dir" in frame.f_code.co_names for frame in (asker, asker.f_back) if frame)
    if not calls_dir and _package_of(asker) != module.partition(".")[0]:
        return False
    return _call_in(asker)[0] == "fetch" and not any(_quotes(frame.f_code, name) for frame in _outward(asker))


def is_probe() -> bool:
    """Whether the look-up under way is anybody's `hasattr`, or `getattr` with a default."""
    return _call_in(_asker(""))[0] == "probe"


@run_while_tracing
def is_bare_read(name: str) -> bool:
    """Whether the look-up under way is written `x.name` or `from x import name`, with no failure caught."""
    asker = _asker(name)
    return _names(asker.f_code, name) and _call_in(asker) == ("other", False)


def asking_module() -> str:
    return _module_of(_asker(""))


def is_mock() -> bool:
    """Whether `mock.patch` makes the assignment or deletion under way."""
    return asking_module() in ("unittest.mock", "mock.mock")


def displaced_by_mock() -> "tuple[Any, ...]":
    """The value that `mock.patch` displaced, if the deletion under way is the end of that patch.

    mock finds no alias in `vars()`, so it ends a patch by deleting the name, and expects the original to show again.
    """
    asker = _asker("")
    if not is_mock() or asker.f_code.co_name != "__exit__":
        return ()
    original = asker.f_locals["self"].temp_original
    return () if original is asker.f_globals["DEFAULT"] else (original,)


def _outward(frame: "FrameType | None") -> "Iterator[FrameType]":
    while frame:
        yield frame
        frame = frame.f_back


def _module_of(frame: "FrameType") -> str:
    name = str(frame.f_globals.get("__name__"))
    if name in ("__main__", "__mp_main__"):  # upstream's own module may have been started with `python -m`
        return getattr(frame.f_globals.get("__spec__"), "name", name)
    return name


def _package_of(frame: "FrameType") -> str:
    return _module_of(frame).partition(".")[0]


def _asker(name: str) -> "FrameType":
    """The frame that began the look-up."""
    frame = sys._getframe(1)
    while frame.f_back and (frame.f_globals.get("__package__") == __package__ or _only_relays(frame, name)):
        frame = frame.f_back
    return frame


def _only_relays(frame: "FrameType", name: str) -> bool:
    code = frame.f_code
    if code.co_name in _RELAYING_METHODS and name not in code.co_names and name not in code.co_consts:
        return True
    return _package_of(frame) in _RELAYING_PACKAGES


def _traced_code(asker: "FrameType", module: str) -> "Any":
    """torch.compile interprets code instead of running it. Its interpreters have a frame's f_code and f_globals."""
    if not _module_of(asker).startswith(_TRACER) or module.startswith(_TRACER):
        return None
    for frame in _outward(asker):
        if _module_of(frame) == f"{_TRACER}symbolic_convert":
            interpreter = frame.f_locals.get("self")
            if hasattr(interpreter, "f_code") and hasattr(interpreter, "f_globals"):
                if _package_of(interpreter) not in _RELAYING_PACKAGES:  # type: ignore[arg-type]
                    return interpreter
    return None


def _names(code: "CodeType", name: str) -> bool:
    """Whether it has the name after a dot or in an import statement."""
    if "." not in name:
        return name in code.co_names
    last = name.rpartition(".")[2]
    return any(last in dotted.split(".") for dotted in code.co_names)


def _quotes(code: "CodeType", name: str) -> bool:
    """Whether it has the name in a string, alone or as part of a dotted path."""
    for constant in code.co_consts:
        for text in constant if isinstance(constant, (tuple, frozenset)) else (constant,):
            if isinstance(text, str) and name in text and f".{name}." in f".{text}.".replace(":", "."):
                return True
    return False


def _expects_absence(asker: "FrameType") -> bool:
    """Whether a look-up by a computed name would go on in peace if it found nothing."""
    kind, is_caught = _call_in(asker)
    return kind == "probe" or (kind == "fetch" and is_caught)


def _call_in(frame: "FrameType") -> "tuple[str, bool]":
    """What the frame is calling: a "probe", a "fetch" or something "other". And whether it catches a failure."""
    code, offset = key = frame.f_code, frame.f_lasti
    if key not in _calls:
        import dis

        steps = [step for step in dis.get_instructions(code) if step.offset <= offset]
        callee = _callee(steps)
        if callee in ("hasattr", "find_spec") or (callee == "getattr" and steps[-1].arg == 3):
            kind = "probe"
        else:
            kind = "fetch" if callee in ("getattr", "import_module", "__import__") else "other"
        if sys.version_info >= (3, 11):
            entries = dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
            is_guarded = any(entry.start <= offset < entry.end for entry in entries)
        else:
            is_guarded = any(step.opname.startswith("SETUP_") and offset < (step.argval or 0) for step in steps)
        _calls[key] = kind, is_guarded and not _CATCH_ABSENCE.isdisjoint(code.co_names)
    return _calls[key]


def _callee(steps: "list[Instruction]") -> str:
    """The last name of what the last instruction calls, such as "find_spec" for `importlib.util.find_spec(name)`."""
    import dis

    if steps[-1].opname not in ("CALL", "PRECALL", "CALL_FUNCTION", "CALL_METHOD"):
        return ""
    # Walk back over the instructions that put the arguments on the stack.
    arguments = steps[-1].arg or 0
    before = [step for step in steps[:-1] if step.opname != "EXTENDED_ARG"]
    if before[-1].opname == "PRECALL":
        before.pop()
    while before and arguments > 0:
        step = before.pop()
        arguments -= dis.stack_effect(step.opcode, step.arg, jump=False)
    if before and before[-1].opname == "PUSH_NULL":
        before.pop()
    return str(before[-1].argval) if before else ""
