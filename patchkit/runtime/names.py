"""Lazy aliases for a module's names.

An alias is a descriptor on a private subclass of the module's type. Unlike a module `__getattr__`, a descriptor
also sees assignments, and it leaves the module's own `__getattr__` in place.
"""

import sys

from patchkit.runtime import usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def import_module(name: str) -> "Any":
    __import__(name)
    return sys.modules[name]


def holder_of(reference: str) -> "tuple[Any, str]":
    """The object that has the last name of `module:Qualified.name`, and that name."""
    module, _, qualified = reference.partition(":")
    *path, name = qualified.split(".")
    holder = import_module(module)
    for part in path:
        holder = getattr(holder, part)
    return holder, name


def resolve(reference: str) -> "Any":
    if ":" not in reference:
        return import_module(reference)
    holder, name = holder_of(reference)
    if not hasattr(holder, name) and hasattr(holder, "__path__"):
        __import__(holder.__name__, fromlist=[name])
    return getattr(holder, name)


def has(module: str, name: str) -> bool:
    return hasattr(sys.modules.get(module), name)


def alias(module: str, name: str, current: str, *, unless_present: bool = False) -> None:
    """Make `name` in a module stand for `current`, for reading, assigning and deleting."""
    if module in sys.modules:
        own = _own_type(sys.modules[module])
        setattr(own, name, _Alias(name, current, unless_present))
        if unless_present and hasattr(own.__base__, "__getattr__"):
            _serve_copies(own.__base__, module, name, current)


def _serve_copies(cls: "Any", module: str, name: str, current: str) -> None:
    """A module that puts a lazy stand-in in sys.modules may be run again by path, unseen, and put another there."""
    if "_patchkit_aliases" not in vars(cls):
        inner = cls.__getattr__
        aliases: dict[tuple[object, str], str] = {}
        cls._patchkit_aliases = aliases

        def __getattr__(self: "Any", attribute: str) -> object:
            try:
                return inner(self, attribute)
            except AttributeError:
                if (key := (vars(self).get("__name__"), attribute)) in aliases:
                    return resolve(aliases[key])
                raise

        cls.__getattr__ = __getattr__
    cls._patchkit_aliases[module, name] = current


def alias_submodule(module: str, name: str, path: str = "") -> None:
    """Let `package.name` be read without an import, as it could when the package imported that module itself."""
    if module in sys.modules and name not in vars(type(sys.modules[module])):
        setattr(_own_type(sys.modules[module]), name, _Submodule(path or f"{module}.{name}"))


def keep(module: str, name: str, submodule: object) -> None:
    """Stop the import system from binding a submodule's old path over another thing of that name."""

    def assign(self: "Any", value: object) -> None:
        if value is not submodule:
            vars(self)[name] = value

    def read(self: "Any") -> object:
        if name not in vars(self):
            raise AttributeError(name)
        return vars(self)[name]

    setattr(_own_type(sys.modules[module]), name, property(read, assign, lambda self: vars(self).pop(name)))


class _Alias:
    def __init__(self, name: str, current: str, unless_present: bool) -> None:
        self.name, self.current, self.unless_present = name, current, unless_present

    def _own(self, module: "Any") -> "tuple[Any, ...]":
        """The module's own value, for a name that it may define in ways that its source does not show."""
        if not self.unless_present:
            return ()
        if self.name in vars(module):
            return (vars(module)[self.name],)
        fallback = vars(module).get("__getattr__") or getattr(super(type(module), module), "__getattr__", None)
        try:
            return (fallback(self.name),) if fallback else ()
        except (AttributeError, ImportError):
            return ()

    def __get__(self, module: "Any", owner: object = None) -> "Any":
        if module is None:
            return self
        own = self._own(module)
        if usage.FILE and not own:
            usage.record(f"{module.__name__}:{self.name}")
        return own[0] if own else resolve(self.current)

    def __set__(self, module: "Any", value: object) -> None:
        if value is sys.modules.get(f"{module.__name__}.{self.name}", self):
            return  # the import system, announcing a submodule of the same name
        if self._own(module) or ":" not in self.current:
            vars(module)[self.name], self.unless_present = value, True
        else:
            setattr(*holder_of(self.current), value)

    def __delete__(self, module: "Any") -> None:
        if self.unless_present and self.name in vars(module):
            del vars(module)[self.name]
        else:
            delattr(*holder_of(self.current))


class _Submodule:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, module: object, owner: object = None) -> "Any":
        return self if module is None else import_module(self.name)


class _StarNames:
    """`__all__`, which takes in the aliases when another package's `from module import *` is asking.

    Upstream's own star imports get upstream's list, or they would import every alias's home, in a cycle.
    """

    def __get__(self, module: "Any", owner: type) -> "Any":
        if module is None:
            return self
        listed = vars(module).get("__all__")
        frame = sys._getframe(1)
        importer = str(frame.f_globals.get("__name__"))
        if importer.partition(".")[0] != module.__name__.partition(".")[0]:
            from opcode import opname

            if opname[frame.f_code.co_code[frame.f_lasti]] in ("IMPORT_STAR", "CALL_INTRINSIC_1"):
                # Copies, since another thread may be binding a submodule.
                own = [name for name in vars(module).copy() if not name.startswith("_")] if listed is None else listed
                aliases = [
                    name for name, each in vars(owner).copy().items() if isinstance(each, _Alias) and name[0] != "_"
                ]
                return [*own, *(name for name in aliases if _loads(module, name))]
        if listed is None:
            raise AttributeError("__all__")
        return listed

    def __set__(self, module: "Any", value: object) -> None:
        vars(module)["__all__"] = value

    def __delete__(self, module: "Any") -> None:
        del vars(module)["__all__"]


def _loads(module: object, name: str) -> bool:
    """An alias whose home needs a missing library must not break a star import that never uses it."""
    try:
        return hasattr(module, name)
    except ImportError:
        return False


def _own_type(module: "Any") -> type:
    base: Any = type(module)
    if not isinstance(vars(base).get("__all__"), _StarNames):
        namespace: dict[str, object] = {"__all__": _StarNames(), "__slots__": (), "__module__": base.__module__}
        if base.__reduce__ is object.__reduce__:
            # cloudpickle sends a module by name only if its type is exactly ModuleType.
            namespace["__reduce__"] = lambda self: (import_module, (self.__name__,))
        object.__setattr__(module, "__class__", type(base)(base.__name__, (base,), namespace))
    return type(module)
