"""The finder: hands the import system a package's patched modules, from an overlay or in memory."""

import os

# importlib.machinery has the same class, behind three more imports.
from _frozen_importlib import ModuleSpec

from patchkit import PatchError
from patchkit.hook import activation, other_caches, plans, upstream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any, NoReturn

    from patchkit.hook.plans.format import Plan, PlannedModule
    from patchkit.hook.upstream import SearchPath


def find_spec(name: str, path: "SearchPath", target: "ModuleType | None") -> "ModuleSpec | None":
    """Find a module of a watched package. None leaves it to the other finders."""
    package = name.partition(".")[0]
    if name == package and upstream.is_wanted_unpatched(name):
        return None
    try:
        plan = activation.settle(package)
    except PatchError as error:
        # A program that only asks whether the package exists must go on, so the loader raises.
        spec = upstream.find_unpatched(name, path, target)
        if spec:
            spec.loader = _RefusingLoader(str(error))  # type: ignore[assignment]
        return spec

    spec = None
    if plan:
        spec = _patched_spec(name, plan, path, target)
        if spec and name in plan["parents"] and _is_plain_module(spec):
            _appending_loader(spec).is_parent = True
        if name in plan["removed"] and name not in plan["aliases"]:
            spec = spec or upstream.ask_other_finders(name, path, target)
            _explain_removed_names(name, plan, spec)
    if name in other_caches.owners or name in other_caches.rules:
        other_caches.before_import(name)
    if name in other_caches.rules:
        spec = spec or upstream.ask_other_finders(name, path, target)
        if spec and _runs_own_code(spec):
            run_afterwards(spec, lambda _: other_caches.after_import(name))
    return spec


def run_afterwards(spec: ModuleSpec, step: "Callable[[ModuleType], None]") -> None:
    """Have `step` called with a module once its code has run."""
    _appending_loader(spec).afterwards.append(step)


def _appending_loader(spec: ModuleSpec) -> "_AppendingLoader":
    """Return a spec's loader, after making it one that can do more than run the module."""
    loader: Any = spec.loader
    if not isinstance(loader, _AppendingLoader):
        loader = _AppendingLoader(loader, None)
        spec.loader = loader
    return loader  # type: ignore[no-any-return]


def _is_plain_module(spec: ModuleSpec) -> bool:
    """Whether a spec is that of a file, and not of a package."""
    return bool(spec.loader) and spec.has_location and spec.submodule_search_locations is None


def _runs_own_code(spec: ModuleSpec) -> bool:
    """False for a namespace package, and for an alias, which only hands over another module."""
    return bool(spec.loader) and not hasattr(spec.loader, "real_spec")


def _explain_removed_names(name: str, plan: "Plan", spec: "ModuleSpec | None") -> None:
    from patchkit.hook import removed_names

    if spec is None:
        removed_names.raise_for_module(plan, name)
    elif _runs_own_code(spec) and not hasattr(spec, "patchkit_explained"):
        run_afterwards(spec, lambda module: removed_names.explain_attributes(plan, name, module))
        spec.patchkit_explained = True  # type: ignore[attr-defined]


def _patched_spec(
    name: str, plan: "Plan", path: "SearchPath", target: "ModuleType | None"
) -> "ModuleSpec | None":
    """Return the spec of a module that the plan changes, supplies or gives another name."""
    module = plan["modules"].get(name)
    if module and module["outside_only"]:
        from patchkit.runtime.probes import is_hidden

        # Upstream's own probe for an old path must find nothing.
        if is_hidden(name, name, outside_only=True):
            return None
    if plan["aliases"] and (module is None or name in plan["aliases"]):
        from patchkit.runtime.moved.modules import find_alias

        if spec := find_alias(name, plan["aliases"]):
            return spec
    if plan["overlay"] and "." not in name:
        from patchkit.hook.overlay.importing import package_spec

        return package_spec(name, plan, target)
    if module is None:
        return None
    if module["is_new"] and (spec := _spec_in_added_folders(name, plan, path, target)):
        return spec
    if module["on_disk"]:
        from patchkit.hook.overlay.importing import module_spec

        return module_spec(name, plan, path, target)
    if module["is_new"]:
        return _new_module_spec(name, module)
    return _appending_spec(name, plan, path, target)


def _spec_in_added_folders(
    name: str, plan: "Plan", path: "SearchPath", target: "ModuleType | None"
) -> "ModuleSpec | None":
    """Look in the folders that were added to `__path__`. A module is supplied only if absent."""
    if name.startswith(tuple(f"{old}." for old in plan["aliases"])):
        return None  # `path` is that of the package's new place
    known = tuple(folder + os.sep for folder in (*plan["portions"], plan["overlay"]) if folder)
    added = [folder for folder in path or () if not (folder + os.sep).startswith(known)]
    if not added:
        return None
    spec = upstream.ask_other_finders(name, added, target)
    return spec if spec and spec.has_location else None


def _new_module_spec(name: str, module: "PlannedModule") -> ModuleSpec:
    """Return the spec of a module that has no file, and consists of appended statements alone."""
    loader: Any = _AppendingLoader(None, module)
    is_package = module["path"].endswith("/__init__.py")
    return ModuleSpec(name, loader, origin=f"patchkit:{module['path']}", is_package=is_package)


def _appending_spec(
    name: str, plan: "Plan", path: "SearchPath", target: "ModuleType | None"
) -> "ModuleSpec | None":
    """Return upstream's spec of a module, made to run the appended statements too."""
    module = plan["modules"][name]
    spec = upstream.ask_other_finders(name, path, target)
    # Another finder may have got its answer by asking this one.
    if spec and spec.loader and not hasattr(spec, "patchkit_served"):
        upstream.require_origin(spec, plan, module["path"])
        spec.loader = _AppendingLoader(spec.loader, module)  # type: ignore[assignment]
        spec.patchkit_served = True  # type: ignore[attr-defined]
    return spec


class _AppendingLoader:
    """Runs upstream's module through its own loader and bytecode, then the appended statements.

    `loader` is None for a module that upstream lacks, and `module` for one with nothing appended.
    """

    def __init__(self, loader: "Any", module: "PlannedModule | None") -> None:
        self._loader = loader
        self._blocks = plans.appended_blocks(module) if module else []
        self.afterwards: list[Callable[[ModuleType], None]] = []
        self.is_parent = False  # whether it is a plain module with supplied modules under it

    def __getattr__(self, name: str) -> "Any":
        return getattr(vars(self).get("_loader"), name)

    def create_module(self, spec: ModuleSpec) -> "ModuleType | None":
        module: ModuleType | None = self._loader.create_module(spec) if self._loader else None
        if self.is_parent:
            # The module's last line sets the same, but a thread that imports a child does not wait.
            module = module or type(os)(spec.name)
            module.__path__ = [str(spec.origin).removesuffix(".py")]
        return module

    def exec_module(self, module: "ModuleType") -> None:
        name = module.__name__  # both are taken before the module's code can change them
        namespace = vars(module)
        if self._loader:
            # Tools choose how to read a package's resources by the type of its loader.
            module.__loader__ = self._loader
            spec: Any = module.__spec__
            if spec and spec.loader is self:
                spec.loader = self._loader
            self._loader.exec_module(module)
        for _, code in self._blocks:
            exec(code, namespace)
        if self._blocks:
            activation.has_run[name] = {text for text, _ in self._blocks}
        for step in self.afterwards:
            step(module)

    def get_source(self, name: str) -> str:
        original = self._loader.get_source(name) if self._loader else ""
        return "\n".join([original, *(text for text, _ in self._blocks)])

    def get_code(self, name: str) -> "CodeType":
        """`python -m` asks for this, and never calls exec_module."""
        if self._loader and not self._blocks:
            return self._loader.get_code(name)  # type: ignore[no-any-return]
        from patchkit.hook.overlay.bytecode import compile_quietly

        filename = self._loader.get_filename(name) if self._loader else f"<patchkit: {name}>"
        code, _ = compile_quietly(self.get_source(name), filename)
        return code


class _RefusingLoader:
    """Raises PatchError at any attempt to load its module."""

    def __init__(self, message: str) -> None:
        self._message = message

    def _refuse(self, _: object) -> "NoReturn":
        raise PatchError(self._message)

    create_module = exec_module = get_code = _refuse
