"""The finder: hands the import system a package's patched modules, from an overlay or in memory."""

import marshal
import os
from _frozen_importlib import ModuleSpec  # importlib.machinery has the same objects, behind three more imports
from _frozen_importlib_external import spec_from_file_location

from patchkit import PatchError
from patchkit.hook import activation, other_caches
from patchkit.hook.delegation import ask_others, wanted_unpatched
from patchkit.hook.file_facts import outside_overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType, ModuleType
    from typing import Any, NoReturn

    from patchkit.hook.plan import Module, Plan


def find_spec(name: str, path: "Sequence[str] | None", target: "ModuleType | None") -> ModuleSpec | None:
    package = name.partition(".")[0]
    if name == package and wanted_unpatched(name):
        return None
    try:
        plan = activation.settle(package)
    except PatchError as error:
        # A program that only asks whether the package exists must not be stopped, so the loader raises.
        spec = ask_others(name, path, target, unpatched=True)
        if spec:
            spec.loader = _Refusal(str(error))  # type: ignore[assignment]
        return spec
    spec = _spec_by_plan(name, plan, path, target) if plan else None
    if name in other_caches.owners or name in other_caches.modules:
        other_caches.before_import(name)
    if name in other_caches.modules:
        spec = spec or ask_others(name, path, target)
        if spec and spec.loader and not hasattr(spec.loader, "real_spec"):
            _appender(spec).afterwards.append(lambda _: other_caches.after_import(name))
    return spec


def _appender(spec: ModuleSpec) -> "_Appender":
    """The spec's loader, made one that can do more once the module has run."""
    loader = spec.loader if isinstance(spec.loader, _Appender) else _Appender(spec.loader, None)
    spec.loader = loader  # type: ignore[assignment]
    return loader


def _spec_by_plan(
    name: str, plan: "Plan", path: "Sequence[str] | None", target: "ModuleType | None"
) -> ModuleSpec | None:
    spec = _patched(name, plan, path, target)
    if spec and spec.loader and spec.has_location and spec.submodule_search_locations is None:
        if name in plan["parents"]:
            _appender(spec).is_parent = True
    if name in plan["removed"] and name not in plan["aliases"]:
        from patchkit.hook import explaining

        spec = spec or ask_others(name, path, target)
        if spec is None:
            explaining.missing_module(plan, name)
        elif spec.loader and not hasattr(spec, "patchkit_explained") and not hasattr(spec.loader, "real_spec"):
            _appender(spec).afterwards.append(lambda namespace: explaining.watch(plan, name, namespace))
            spec.patchkit_explained = True  # type: ignore[attr-defined]
    return spec


def _patched(name: str, plan: "Plan", path: "Sequence[str] | None", target: "ModuleType | None") -> ModuleSpec | None:
    package = name.partition(".")[0]
    module = plan["modules"].get(name)
    if module and module["outside_only"]:
        from patchkit.runtime.probes import is_hidden

        if is_hidden(name, name, outside_only=True):  # upstream's own probe for an old path finds nothing
            return None
    if plan["aliases"] and (module is None or name in plan["aliases"]):
        from patchkit.runtime.module_aliases import find_alias

        if spec := find_alias(name, plan["aliases"]):
            return spec
    if plan["overlay"] and name == package:
        return _package_from_overlay(name, plan, module, target)
    if module is None:
        return None
    if module["is_new"] and (spec := _found_elsewhere(name, plan, path, target)):
        return spec
    if module["on_disk"]:
        return _module_from_overlay(name, plan, module, path, target)
    if module["is_new"]:
        spec = ModuleSpec(name, _Appender(None, module), origin=f"patchkit:{module['path']}")  # type: ignore[arg-type]
        if module["path"].endswith("/__init__.py"):
            spec.submodule_search_locations = []
        return spec
    spec = ask_others(name, path, target)
    if spec and spec.loader and not hasattr(spec, "patchkit_served"):
        _require_origin(spec, plan, module["path"])
        spec.loader = _Appender(spec.loader, module)  # type: ignore[assignment]
        spec.patchkit_served = True  # type: ignore[attr-defined]
    return spec


def _found_elsewhere(
    name: str, plan: "Plan", path: "Sequence[str] | None", target: "ModuleType | None"
) -> ModuleSpec | None:
    """A module is supplied only where it is absent, and a folder that was added to `__path__` may hold it."""
    if name.startswith(tuple(f"{old}." for old in plan["aliases"])):
        return None  # `path` is that of the package's new place
    own = tuple(folder + os.sep for folder in (*plan["portions"], plan["overlay"]) if folder)
    added = [folder for folder in path or () if not (folder + os.sep).startswith(own)]
    spec = ask_others(name, added, target) if added else None
    return spec if spec and spec.has_location else None


def _require_origin(spec: ModuleSpec, plan: "Plan", path: str) -> None:
    """Raise unless the import system chose the very file that the patches were made for."""
    inside = path.partition("/")[2]
    expected = [os.path.join(portion, inside) if inside else portion for portion in plan["portions"]]
    accepted = [*expected, os.path.join(plan["overlay"], path)] if plan["overlay"] else expected
    origin = spec.origin or ""
    if origin not in accepted and os.path.realpath(outside_overlay(origin)) not in map(os.path.realpath, accepted):
        original = next(filter(os.path.exists, expected), expected[0])
        raise PatchError(
            f"{spec.name} would be loaded from {spec.origin}, but its patches were made for {original}.\n"
            "  next: remove the copy that should not be imported"
        )


def _package_from_overlay(
    name: str, plan: "Plan", module: "Module | None", target: "ModuleType | None"
) -> ModuleSpec | None:
    from patchkit.hook.overlay_guard import guard_of

    guard = guard_of(plan, name)
    theirs = ask_others(name, None, unpatched=True)
    if theirs is None:
        return None
    if theirs.has_location:
        path = module["path"] if module else f"{name}/{os.path.basename(theirs.origin or '')}"
        _require_origin(theirs, plan, path)
        spec = _spec_of_file(name, plan, path, module, target)
        return spec if module else guard.confirm(name, spec, plan["overlay"])
    # A namespace package. Its other portions stay on its path, as do those that were added since the plan was made.
    folder = os.path.join(plan["overlay"], name)
    guard.require_intact(folder, None)
    namespace = _spec_of_file(name, plan, module["path"], module, target) if module else None
    spec = namespace or ModuleSpec(name, None, is_package=True)
    others = [portion for portion in theirs.submodule_search_locations or () if portion != plan["location"]]
    spec.submodule_search_locations = [folder, *others]
    return spec


def _module_from_overlay(
    name: str, plan: "Plan", module: "Module", path: "Sequence[str] | None", target: "ModuleType | None"
) -> ModuleSpec | None:
    file = os.path.join(plan["overlay"], module["path"])
    if not module["is_new"] and [*(path or ())][:1] != [_search_folder(file)]:
        # The parent's `__path__` was changed, or the parent was imported before the patches were known.
        theirs = ask_others(name, path, target)
        if theirs is None:
            return None
        _require_origin(theirs, plan, module["path"])
    return _spec_of_file(name, plan, module["path"], module, target)


def _search_folder(file: str) -> str:
    return os.path.dirname(file.removesuffix("/__init__.py"))


def _spec_of_file(
    name: str, plan: "Plan", path: str, module: "Module | None", target: "ModuleType | None"
) -> ModuleSpec | None:
    from patchkit.hook.overlay_guard import guard_of

    file = os.path.join(plan["overlay"], path)
    guard_of(plan, name.partition(".")[0]).require_intact(file, module)
    if module:
        activation.ran[name] = {module["digest"], *(text for text, _ in _blocks(module))}
    # Other hooks get their turn, but one that ignores the search path, as editable installs do, is overruled.
    found = ask_others(name, [_search_folder(file)], target)
    return found if found and found.origin == file else spec_from_file_location(name, file)


def _blocks(module: "Module | None") -> "list[tuple[str, CodeType]]":
    return marshal.loads(module["blocks"]) if module and module["blocks"] else []


class _Appender:
    """Runs upstream's module through its own loader and bytecode, and then the appended statements."""

    def __init__(self, loader: "Any", module: "Module | None") -> None:
        self._loader = loader
        self._blocks = _blocks(module)
        self.afterwards: list[Callable[[dict[str, Any]], None]] = []
        self.is_parent = False  # a plain module that has supplied modules under it

    def __getattr__(self, name: str) -> "Any":
        return getattr(vars(self).get("_loader"), name)

    def create_module(self, spec: ModuleSpec) -> "ModuleType | None":
        module: ModuleType | None = self._loader.create_module(spec) if self._loader else None
        if self.is_parent:
            # Another thread that imports a child does not wait for this module's last line, which sets the same.
            module = module or type(os)(spec.name)
            module.__path__ = [str(spec.origin).removesuffix(".py")]
        return module

    def exec_module(self, module: "ModuleType") -> None:
        name, namespace = module.__name__, vars(module)
        if self._loader:
            # Tools choose how to read a package's resources by the type of its loader.
            module.__loader__ = self._loader
            if module.__spec__ and module.__spec__.loader is self:  # type: ignore[comparison-overlap]
                module.__spec__.loader = self._loader
            self._loader.exec_module(module)
        for _, code in self._blocks:
            exec(code, namespace)
        if self._blocks:
            activation.ran[name] = {text for text, _ in self._blocks}
        for step in self.afterwards:
            step(namespace)

    def get_source(self, name: str) -> str:
        upstream = self._loader.get_source(name) if self._loader else ""
        return "\n".join([upstream, *(text for text, _ in self._blocks)])

    def get_code(self, name: str) -> "CodeType":
        """`python -m` asks for this, and never calls exec_module."""
        if self._loader and not self._blocks:
            return self._loader.get_code(name)  # type: ignore[no-any-return]
        filename = self._loader.get_filename(name) if self._loader else f"<patchkit: {name}>"
        from patchkit.hook.overlay import compile_quietly

        return compile_quietly(self.get_source(name), filename)[0]


class _Refusal:
    def __init__(self, message: str) -> None:
        self._message = message

    def _refuse(self, _: object) -> "NoReturn":
        raise PatchError(self._message)

    create_module = exec_module = get_code = _refuse
