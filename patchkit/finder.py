"""The finder: hands the import system a package's patched modules, from an overlay or in memory."""

import marshal
import os
from _frozen_importlib import ModuleSpec  # importlib.machinery has the same objects, behind three more imports
from _frozen_importlib_external import spec_from_file_location

from patchkit import PatchError, activation
from patchkit.delegation import ask_others, wanted_unpatched
from patchkit.hook import other_caches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType, ModuleType
    from typing import Any, NoReturn

    from patchkit.plan import Module, Plan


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
        from patchkit import explaining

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
    if plan["aliases"] and (module is None or name in plan["aliases"]):
        from patchkit.runtime.module_aliases import find_alias

        if spec := find_alias(name, plan["aliases"]):
            return spec
    if plan["overlay"] and (module or name == package):
        return _from_overlay(name, plan, module, target)
    if module is None:
        return None
    if module["is_new"]:
        spec = ModuleSpec(name, _Appender(None, module), origin=f"patchkit:{module['path']}")  # type: ignore[arg-type]
        if module["path"].endswith("/__init__.py"):
            spec.submodule_search_locations = []
        return spec
    spec = ask_others(name, path, target)
    if spec and spec.loader and not hasattr(spec, "patchkit_served"):
        _require_origin(spec, plan, module)
        spec.loader = _Appender(spec.loader, module)  # type: ignore[assignment]
        spec.patchkit_served = True  # type: ignore[attr-defined]
    return spec


def _require_origin(spec: ModuleSpec, plan: "Plan", module: "Module") -> None:
    inside = module["path"].partition("/")[2]
    expected = os.path.join(plan["location"], inside) if inside else plan["location"]
    if spec.origin != expected and os.path.realpath(spec.origin or "") != os.path.realpath(expected):
        raise PatchError(
            f"{spec.name} would be loaded from {spec.origin}, but its patches were made for {expected}.\n"
            "  next: remove the copy that should not be imported"
        )


def _from_overlay(name: str, plan: "Plan", module: "Module | None", target: "ModuleType | None") -> ModuleSpec | None:
    file = os.path.join(plan["overlay"], module["path"] if module else f"{name}/__init__.py")
    folder = os.path.dirname(file)
    if not os.path.exists(file):
        if module:
            raise PatchError(f"{file} was deleted while this process was using it.\n  next: start the program again")
        spec = ModuleSpec(name, None, is_package=True)  # a namespace package; its other portions stay as they are
        theirs = ask_others(name, None, unpatched=True)
        portions = (theirs and theirs.submodule_search_locations) or ()
        spec.submodule_search_locations = [folder, *(each for each in portions if each != plan["location"])]
        return spec
    if module:
        activation.ran[name] = {module["digest"], *(text for text, _ in _blocks(module))}
    # Other hooks get their turn, but one that ignores the search path, as editable installs do, is overruled.
    found = ask_others(name, [os.path.dirname(folder) if file.endswith("/__init__.py") else folder], target)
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
        return compile(self.get_source(name), filename, "exec", dont_inherit=True)


class _Refusal:
    def __init__(self, message: str) -> None:
        self._message = message

    def _refuse(self, _: object) -> "NoReturn":
        raise PatchError(self._message)

    create_module = exec_module = get_code = _refuse
