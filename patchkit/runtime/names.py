"""Lazy aliases for a module's names.

An alias is a descriptor on a private subclass of the module's type. Unlike a module `__getattr__`, a descriptor
also sees assignments, and it leaves the module's own `__getattr__` in place.
"""

import sys

from patchkit.runtime import usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _probes() -> "Any":
    """Imported when an alias is first touched, so that an unused one costs nothing more."""
    return import_module("patchkit.runtime.probes")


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


def as_called_by(member: "Any", old_name: bool) -> "Any":
    """A function that was both renamed and reshaped has a twin for its old name, which expects the old parameters."""
    twins = getattr(member, "patchkit_twins", None) if type(member) is type(has) else None
    if twins is None or (member is not twins[0] and member is not twins[1]):  # a decorator copies the attribute
        return member
    return twins[1] if old_name else twins[0]


def alias(module: str, name: str, current: str, *, unless_present: bool = False) -> "_Alias":
    """Make `name` in a module stand for `current`, for reading, assigning and deleting."""
    made = _Alias(module, name, current, unless_present)
    if own := _type_for_aliases(module):
        made.stub = getattr(sys.modules[module], "__dict__", {}).get(name, made)
        setattr(own, name, made)
        if unless_present and hasattr(own.__base__, "__getattr__"):
            _serve_copies(own.__base__, made)
    return made


def _type_for_aliases(module: str) -> "type | None":
    """None if the module has left sys.modules, or has put something there that cannot take aliases."""
    try:
        return own_type(sys.modules[module])
    except KeyError:
        return None
    except TypeError:
        from patchkit.hook.cache import warn

        kind = type(sys.modules[module]).__name__
        warn(f"{module} puts a {kind} in its own place, which cannot take aliases.\n  next: use the current names")
        return None


def _serve_copies(cls: "Any", made: "_Alias") -> None:
    """A module that puts a lazy stand-in in sys.modules may be run again by path, unseen, and put another there."""
    if "_patchkit_aliases" not in vars(cls):
        inner = cls.__getattr__
        aliases: dict[tuple[object, str], _Alias] = {}
        cls._patchkit_aliases = aliases

        def __getattr__(self: "Any", attribute: str) -> object:
            try:
                return inner(self, attribute)
            except AttributeError:
                found = aliases.get((vars(self).get("__name__"), attribute))
                if found is None or found.is_hidden():
                    raise
                return found.read()

        cls.__getattr__ = __getattr__
    cls._patchkit_aliases[made.module, made.name] = made


def alias_submodule(module: str, name: str, path: str = "") -> None:
    """Let `package.name` be read without an import, as it could when the package imported that module itself."""
    own = _type_for_aliases(module)
    if own and name not in vars(own):
        setattr(own, name, _Submodule(name, path or f"{module}.{name}"))


def keep(module: str, name: str, submodule: object) -> None:
    """Stop the import system from binding a submodule's old path over another thing of that name."""

    def assign(self: "Any", value: object) -> None:
        if value is not submodule:
            vars(self)[name] = value

    def read(self: "Any") -> object:
        if name not in vars(self):
            raise AttributeError(name)
        return vars(self)[name]

    setattr(own_type(sys.modules[module]), name, property(read, assign, lambda self: vars(self).pop(name)))


class _Alias:
    def __init__(self, module: str, name: str, current: str, unless_present: bool) -> None:
        self.module, self.name, self.current, self.unless_present = module, name, current, unless_present
        self.is_outside_only = False
        self.stub: object = self  # what upstream left under the name, only to say that it is gone
        self.displaced: list[object] = []  # mock.patch takes that stub for the original, and ends by assigning it

    def outside_only(self) -> None:
        """For an entry of the catalogue. Upstream's own code then finds the module as it left it."""
        self.is_outside_only = True

    def is_hidden(self) -> bool:
        return bool(_probes().is_hidden(self.module, self.name, self.is_outside_only))

    def read(self) -> "Any":
        if usage.FILE:
            usage.record(f"{self.module}:{self.name}")
        try:
            value = resolve(self.current)
        except ImportError as error:
            if _probes().is_probe():  # the current home needs a missing library, so the name is not to be had
                raise AttributeError(self.name) from error
            raise
        return as_called_by(value, old_name=not self.current.endswith(f":{self.name}"))

    def _own(self, module: "Any") -> "tuple[Any, ...]":
        """The module's own value, for a name that it may define in ways that its source does not show."""
        if self.name in vars(module):
            value = vars(module)[self.name]
            is_newer = self.is_outside_only and value is not self.stub
            return (value,) if self.unless_present or is_newer else ()
        if not self.unless_present:
            return ()
        fallback = vars(module).get("__getattr__") or getattr(super(type(module), module), "__getattr__", None)
        try:
            return (fallback(self.name),) if fallback else ()
        except (AttributeError, ImportError):
            return ()

    def __get__(self, module: "Any", owner: object = None) -> "Any":
        if module is None:
            return self
        if self.is_hidden():
            if self.name in vars(module):
                return vars(module)[self.name]
            raise AttributeError(self.name)  # Python goes on to the module's `__getattr__`
        own = self._own(module)
        return own[0] if own else self.read()

    def _is_upstream_writing(self) -> bool:
        return self.is_outside_only and _probes().is_upstream_writing(self.module, self.name)

    def __set__(self, module: "Any", value: object) -> None:
        if value is sys.modules.get(f"{self.module}.{self.name}", self):
            return  # the import system, announcing a submodule of the same name
        if self._own(module) or ":" not in self.current or self._is_upstream_writing():
            vars(module)[self.name], self.unless_present = value, True
            return
        holder, name = holder_of(self.current)
        if value is self.stub and self.displaced:
            value = self.displaced.pop()
        elif self.stub is not self and _probes().is_mock():
            self.displaced.append(getattr(holder, name))
        setattr(holder, name, as_called_by(value, old_name=False))

    def __delete__(self, module: "Any") -> None:
        if self.name in vars(module) and (self.unless_present or self._is_upstream_writing()):
            del vars(module)[self.name]
        elif self._is_upstream_writing():
            raise AttributeError(self.name)
        elif displaced := _probes().displaced_by_mock():
            self.__set__(module, *displaced)
        else:
            delattr(*holder_of(self.current))


class _Submodule:
    def __init__(self, name: str, path: str) -> None:
        self.name, self.path = name, path

    def __get__(self, module: object, owner: object = None) -> "Any":
        if module is None:
            return self
        try:
            return import_module(self.path)
        except ImportError as error:
            if error.name == self.path or _probes().is_probe():  # the finder hides an old path from upstream
                raise AttributeError(self.name) from None
            raise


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
                return [*own, *_star_aliases(module, frame.f_globals)]
        if listed is None:
            raise AttributeError("__all__")
        return listed

    def __set__(self, module: "Any", value: object) -> None:
        vars(module)["__all__"] = value

    def __delete__(self, module: "Any") -> None:
        del vars(module)["__all__"]


def _star_aliases(module: object, importer: "dict[str, object]") -> "list[str]":
    names = []
    for name, member in vars(type(module)).copy().items():
        if not isinstance(member, _Alias) or name.startswith("_"):
            continue
        if name in importer or hasattr(sys.modules["builtins"], name):
            continue  # the program has a meaning for the name, and works with that
        try:
            if hasattr(module, name):
                names.append(name)
        except Exception:
            pass  # an alias whose home cannot be imported must not break a star import that never uses it
    return names


def own_type(module: "Any") -> type:
    base: Any = type(module)
    if not isinstance(vars(base).get("__all__"), _StarNames):
        namespace: dict[str, object] = {"__all__": _StarNames(), "__slots__": (), "__module__": base.__module__}
        if base.__reduce__ is object.__reduce__:
            # cloudpickle sends a module by name only if its type is exactly ModuleType.
            namespace["__reduce__"] = lambda self: (import_module, (self.__name__,))
        object.__setattr__(module, "__class__", type(base)(base.__name__, (base,), namespace))
    return type(module)
