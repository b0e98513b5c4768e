"""Who is looking an alias up: the program, which gets it, or upstream, which must not.

Upstream asks for names that it lacks, as in `getattr(layer, "quant_method", None)`, and relies on
the answer. No list of such names could serve a release that is newer than the list. So the stack
is read each time that an alias is touched, to find the *asker*: the frame that began the look-up.

Wherever a function takes `module` and `name`, the alias is `name` in that module of upstream's, or
in one of its classes.
"""

import sys

from patchkit.runtime import MISSING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType, FrameType
    from typing import Any, TypeVar

    from patchkit.runtime.bytecode import LookUpSite

    AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])

# These only pass on a look-up that another frame began.
_RELAYING_PACKAGES = ("patchkit", "importlib", "_frozen_importlib", "_frozen_importlib_external")
_RELAYING_METHODS = ("__getattr__", "__getattribute__", "__setattr__", "__delattr__")
# Every read of an alias passes frames of these, so they are recognised by a quicker test.
_ALIAS_PACKAGES = ("patchkit.runtime", "patchkit.runtime.moved")
_TRACER = "torch._dynamo."
_sites: "dict[tuple[CodeType, int], LookUpSite]" = {}


def run_while_tracing(function: "AnyFunction") -> "AnyFunction":
    """What `torch.compiler.assume_constant_result` does, without importing torch."""
    vars(function)["_dynamo_marked_constant"] = True
    return function


@run_while_tracing
def is_hidden(module: str, name: str, outside_only: bool) -> bool:
    """Whether the look-up under way must not find the alias.

    Every alias hides from upstream's `hasattr`, and from its `getattr` with a default. One that is
    `outside_only` hides from all that upstream asks of its own accord. It still answers where
    upstream looks up a name that the program gave it, such as a worker's class.
    """
    upstream = module.partition(".")[0]
    asker = _asker(name)
    asking = _module_of(asker)
    if asking == "inspect":
        return True  # `getmembers`, which nobody calls in order to use an old name
    if asking.startswith(_TRACER) and (traced := _traced_frame(asker, module)):
        is_spelled = _quotes(traced, name) or (outside_only and _names(traced, name))
        return is_spelled and _package_of(traced) == upstream
    is_upstream = asking.partition(".")[0] == upstream
    if not outside_only:
        return is_upstream and _site_in(asker).is_probe
    if _names(asker, name):
        return is_upstream
    return _is_upstreams_string(asker, name, upstream)


def _is_upstreams_string(asker: "FrameType", name: str, upstream: str) -> bool:
    """For a look-up by a string: whether upstream thought of the name, rather than the program."""
    for frame in _outward(asker):
        if _package_of(frame) == upstream:
            if _quotes(frame, name) or _expects_absence(asker):
                return True
        elif _quotes(frame, name):
            return False
    return False


def _expects_absence(asker: "FrameType") -> bool:
    """Whether a look-up by a string would go on in peace if it found nothing."""
    site = _site_in(asker)
    return site.is_probe or (site.is_fetch and site.catches_absence)


@run_while_tracing
def is_upstream_writing(module: str, name: str) -> bool:
    """Whether the assignment or deletion under way is upstream's own."""
    asker = _asker(name)
    return _package_of(_traced_frame(asker, module) or asker) == module.partition(".")[0]


@run_while_tracing
def is_walk(module: str, name: str) -> bool:
    """Whether the name is fetched only because `dir` listed it, so that no code spells it."""
    asker = _asker(name)
    if _names(asker, name) or _traced_frame(asker, module):
        return False
    # Before Python 3.12 a comprehension has a frame of its own, and `dir` is in the one around it.
    calls_dir = any(_names(frame, "dir") for frame in (asker, asker.f_back) if frame)
    if not calls_dir and _package_of(asker) != module.partition(".")[0]:
        return False
    return _site_in(asker).is_fetch and not any(_quotes(frame, name) for frame in _outward(asker))


def is_probe() -> bool:
    """Whether the look-up under way is anybody's `hasattr`, or `getattr` with a default."""
    return _site_in(_asker("")).is_probe


@run_while_tracing
def is_bare_read(name: str) -> bool:
    """Whether the look-up under way is `x.name` or `from x import name`, with no failure caught."""
    asker = _asker(name)
    if not _names(asker, name):
        return False
    site = _site_in(asker)
    return not (site.is_probe or site.is_fetch or site.catches_absence)


def asking_module() -> str:
    """The name of the module whose code began the look-up or call under way."""
    return _module_of(_asker(""))


def is_mock() -> bool:
    """Whether `mock.patch` makes the assignment or deletion under way."""
    return asking_module() in ("unittest.mock", "mock.mock")


def displaced_by_mock() -> object:
    """The value that `mock.patch` displaced, if the deletion under way ends that patch; or MISSING.

    mock finds no alias in `vars()`. So it ends a patch by deleting the name, and expects the
    original to show again.
    """
    asker = _asker("")
    if not is_mock() or asker.f_code.co_name != "__exit__":
        return MISSING
    original = asker.f_locals["self"].temp_original
    return MISSING if original is asker.f_globals["DEFAULT"] else original


def _asker(name: str) -> "FrameType":
    """The frame that began the look-up."""
    frame = sys._getframe(2)  # whatever called into this module
    while frame.f_globals.get("__package__") in _ALIAS_PACKAGES or _only_relays(frame, name):
        if not frame.f_back:
            break
        frame = frame.f_back
    return frame


def _only_relays(frame: "FrameType", name: str) -> bool:
    code = frame.f_code
    if code.co_name in _RELAYING_METHODS:
        if name not in code.co_names and name not in code.co_consts:
            return True
    return _package_of(frame) in _RELAYING_PACKAGES


def _traced_frame(asker: "FrameType", module: str) -> "FrameType | None":
    """If torch.compile asks for code that it interprets, what stands for that code's frame.

    That is one of its interpreters, which have a frame's `f_code` and `f_globals`.
    """
    if not _module_of(asker).startswith(_TRACER) or module.startswith(_TRACER):
        return None
    for frame in _outward(asker):
        if _module_of(frame) == f"{_TRACER}symbolic_convert":
            traced: Any = frame.f_locals.get("self")
            is_interpreter = hasattr(traced, "f_code") and hasattr(traced, "f_globals")
            if is_interpreter and _package_of(traced) not in _RELAYING_PACKAGES:
                return traced  # type: ignore[no-any-return]
    return None


def _outward(frame: "FrameType | None") -> "Iterator[FrameType]":
    while frame:
        yield frame
        frame = frame.f_back


def _module_of(frame: "FrameType") -> str:
    name = str(frame.f_globals.get("__name__"))
    if name in ("__main__", "__mp_main__"):  # it may be upstream's, started with `python -m`
        return getattr(frame.f_globals.get("__spec__"), "name", name)
    return name


def _package_of(frame: "FrameType") -> str:
    return _module_of(frame).partition(".")[0]


def _names(frame: "FrameType", name: str) -> bool:
    """Whether the frame's code has the name as such, after a dot or in an import statement."""
    if "." not in name:
        return name in frame.f_code.co_names
    last = name.rpartition(".")[2]
    return any(last in dotted.split(".") for dotted in frame.f_code.co_names)


def _quotes(frame: "FrameType", name: str) -> bool:
    """Whether the frame's code has the name in a string, alone or as part of a dotted path."""
    for constant in frame.f_code.co_consts:
        items = constant if isinstance(constant, (tuple, frozenset)) else (constant,)
        for item in items:
            if isinstance(item, str) and name in item:
                if f".{name}." in f".{item}.".replace(":", "."):
                    return True
    return False


def _site_in(frame: "FrameType") -> "LookUpSite":
    """What the frame's current instruction does."""
    place = frame.f_code, frame.f_lasti
    site = _sites.get(place)
    if site is None:
        from patchkit.runtime.bytecode import LookUpSite

        site = _sites[place] = LookUpSite(*place)
    return site
