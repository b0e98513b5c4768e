"""Aliases for a module's names.

An alias is a descriptor on a private subclass of the module's type. Unlike a module `__getattr__`,
a descriptor also sees assignments, and it leaves the module's own `__getattr__` in place.

Most aliases are never touched, so `runtime.probes` and `runtime.names` load only when one is.
"""

import sys

from patchkit import runtime
from patchkit.runtime import MISSING, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any


def alias(module: str, name: str, current: str, *, unless_present: bool = False) -> "NameAlias":
    """Make `name` in a module stand for `current`, for reading, assigning and deleting.

    With `unless_present`, it gives way to a value that the module turns out to have itself.
    """
    descriptor = NameAlias(module, name, current, unless_present)
    if module_type := _type_for_aliases(module):
        descriptor.stub = getattr(sys.modules[module], "__dict__", {}).get(name, MISSING)
        setattr(module_type, name, descriptor)
        if unless_present and hasattr(module_type.__base__, "__getattr__"):
            _serve_other_stand_ins(module_type.__base__, descriptor)
    return descriptor


def alias_submodule(module: str, name: str, path: str = "") -> None:
    """Let `package.name` be read with no import, as it could while the package imported it."""
    module_type = _type_for_aliases(module)
    if module_type and name not in vars(module_type):
        setattr(module_type, name, _SubmoduleAlias(name, path or f"{module}.{name}"))


def protect_from_import(package: str, name: str, submodule: object) -> None:
    """Stop the import of a submodule's old path from displacing another thing of that name."""

    def read(self: "Any") -> object:
        if name not in vars(self):
            raise AttributeError(name)
        return vars(self)[name]

    def assign(self: "Any", value: object) -> None:
        if value is not submodule:
            vars(self)[name] = value

    def delete(self: "Any") -> None:
        del vars(self)[name]

    setattr(private_type_of(sys.modules[package]), name, property(read, assign, delete))


class NameAlias:
    """The descriptor by which `name` in `module` stands for the reference `current`."""

    def __init__(self, module: str, name: str, current: str, unless_present: bool) -> None:
        self.module = module
        self.name = name
        self.current = current
        self.unless_present = unless_present
        self.is_renamed = not current.endswith(f":{name}")
        self.is_outside_only = False
        # What upstream left under the old name, only to say that it is gone.
        self.stub: object = MISSING
        # `mock.patch` takes that stub for the original, and ends by assigning it. These are the
        # real values that mocks have displaced.
        self.displaced: list[object] = []

    def outside_only(self) -> None:
        """Mark an entry of the catalogue. Upstream's code then finds the module as it left it."""
        self.is_outside_only = True

    def read(self) -> "Any":
        """The value of the current name."""
        if usage.FILE:
            usage.record(f"{self.module}:{self.name}")
        names = runtime.names
        try:
            value = names.resolve(self.current)
        except ImportError as error:
            if runtime.probes.is_probe():
                # The current home needs a missing library, so the name is not to be had.
                raise AttributeError(self.name) from error
            raise
        return names.as_called_by(value, self.is_renamed)

    def __get__(self, module: "Any", owner: object = None) -> "Any":
        if module is None:
            return self
        if runtime.probes.is_hidden(self.module, self.name, self.is_outside_only):
            if self.name in vars(module):
                return vars(module)[self.name]
            raise AttributeError(self.name)  # Python goes on to the module's `__getattr__`
        own = self._own_value(module)
        return self.read() if own is MISSING else own

    def __set__(self, module: "Any", value: object) -> None:
        if value is sys.modules.get(f"{self.module}.{self.name}", MISSING):
            return  # the import system, announcing a submodule of the same name
        is_for_module = ":" not in self.current
        if self._own_value(module) is not MISSING or is_for_module or self._is_upstream_writing():
            vars(module)[self.name] = value
            self.unless_present = True
            return
        holder, name = runtime.names.holder_of(self.current)
        if value is self.stub and self.displaced:
            value = self.displaced.pop()
        elif self.stub is not MISSING and runtime.probes.is_mock():
            self.displaced.append(getattr(holder, name))
        setattr(holder, name, runtime.names.as_called_by(value, old_name=False))

    def __delete__(self, module: "Any") -> None:
        if self.name in vars(module) and (self.unless_present or self._is_upstream_writing()):
            del vars(module)[self.name]
        elif self._is_upstream_writing():
            raise AttributeError(self.name)
        elif (displaced := runtime.probes.displaced_by_mock()) is not MISSING:
            self.__set__(module, displaced)
        else:
            delattr(*runtime.names.holder_of(self.current))

    def _own_value(self, module: "Any") -> object:
        """The value to which the alias gives way, or MISSING.

        A module may define a name in ways that its source does not show.
        """
        if self.name in vars(module):
            value = vars(module)[self.name]
            is_assigned_since = self.is_outside_only and value is not self.stub
            return value if self.unless_present or is_assigned_since else MISSING
        return _from_getattr(module, self.name) if self.unless_present else MISSING

    def _is_upstream_writing(self) -> bool:
        return self.is_outside_only and runtime.probes.is_upstream_writing(self.module, self.name)


def _from_getattr(module: "Any", name: str) -> object:
    """What the `__getattr__` of a module or of its original type gives, or MISSING."""
    fallback = vars(module).get("__getattr__")
    fallback = fallback or getattr(super(type(module), module), "__getattr__", None)
    try:
        return fallback(name) if fallback else MISSING
    except (AttributeError, ImportError):
        return MISSING


def _serve_other_stand_ins(stand_in_type: "Any", descriptor: NameAlias) -> None:
    """Give an alias to every lazy stand-in of this type that has the module's name.

    A module that puts a stand-in in sys.modules may be run again by its path, unseen by the import
    hook, and then puts another there.
    """
    if "_patchkit_aliases" not in vars(stand_in_type):
        original_getattr = stand_in_type.__getattr__
        aliases: dict[tuple[object, str], NameAlias] = {}

        def __getattr__(self: "Any", name: str) -> object:
            try:
                return original_getattr(self, name)
            except AttributeError:
                known = aliases.get((vars(self).get("__name__"), name))
                if not known or runtime.probes.is_hidden(known.module, name, known.is_outside_only):
                    raise
                return known.read()

        stand_in_type._patchkit_aliases = aliases
        stand_in_type.__getattr__ = __getattr__
    stand_in_type._patchkit_aliases[descriptor.module, descriptor.name] = descriptor


class _SubmoduleAlias:
    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self.path = path

    def __get__(self, module: object, owner: object = None) -> "Any":
        if module is None:
            return self
        try:
            return runtime.names.import_module(self.path)
        except ImportError as error:
            is_hidden = error.name == self.path  # the finder hides an old path from upstream
            if is_hidden or runtime.probes.is_probe():
                raise AttributeError(self.name) from None
            raise


def private_type_of(module: "Any") -> type:
    """A type that only this module has, and that can hold descriptors. It is made on first use."""
    base: Any = type(module)
    if isinstance(vars(base).get("__all__"), _StarNames):
        return type(module)
    namespace = {"__all__": _StarNames(), "__slots__": (), "__module__": base.__module__}
    if base.__reduce__ is object.__reduce__:
        # cloudpickle sends a module by name only if its type is exactly ModuleType.
        namespace["__reduce__"] = lambda self: (runtime.names.import_module, (self.__name__,))
    metaclass = type(base)
    object.__setattr__(module, "__class__", metaclass(base.__name__, (base,), namespace))
    return type(module)


def _type_for_aliases(module: str) -> "type | None":
    """None if the module has left sys.modules, or has put there what cannot take aliases."""
    try:
        return private_type_of(sys.modules[module])
    except KeyError:
        return None
    except TypeError:
        from patchkit.hook import warn

        kind = type(sys.modules[module]).__name__
        warn(
            f"{module} puts a {kind} in its own place, which cannot take aliases.\n"
            "  next: use the current names"
        )
        return None


class _StarNames:
    """An `__all__` that takes in the aliases when another package's `import *` is asking.

    Upstream's own star imports get upstream's list, or they would import every alias's home, in a
    cycle.
    """

    def __get__(self, module: "Any", owner: type) -> "Any":
        if module is None:
            return self
        listed = vars(module).get("__all__")
        asker = sys._getframe(1)
        if _is_star_import_from_outside(asker, module.__name__):
            if listed is None:
                # A copy, since another thread may be binding a submodule.
                listed = [name for name in vars(module).copy() if not name.startswith("_")]
            return [*listed, *_star_aliases(module, asker.f_globals)]
        if listed is None:
            raise AttributeError("__all__")
        return listed

    def __set__(self, module: "Any", value: object) -> None:
        vars(module)["__all__"] = value

    def __delete__(self, module: "Any") -> None:
        del vars(module)["__all__"]


def _is_star_import_from_outside(frame: "FrameType", module: str) -> bool:
    importer = str(frame.f_globals.get("__name__"))
    if importer.partition(".")[0] == module.partition(".")[0]:
        return False
    from opcode import opname

    return opname[frame.f_code.co_code[frame.f_lasti]] in ("IMPORT_STAR", "CALL_INTRINSIC_1")


def _star_aliases(module: object, importer: dict[str, object]) -> list[str]:
    """The aliases that a star import may bind in the namespace `importer`."""
    names = []
    for name, member in vars(type(module)).copy().items():
        if not isinstance(member, NameAlias) or name.startswith("_"):
            continue
        if name in importer or hasattr(sys.modules["builtins"], name):
            continue  # the program has a meaning for the name, and works with that
        try:
            if hasattr(module, name):
                names.append(name)
        except Exception:
            pass  # a home that cannot be imported must not break a program that never uses it
    return names
