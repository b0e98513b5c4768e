"""The specs of an overlay's package and of its patched modules.

Its other modules are found as usual, through a `__path__` that lies in the overlay.
"""

import os

# importlib has the same objects, behind three more imports.
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import SourceFileLoader, spec_from_file_location

from patchkit.hook import activation, plans, upstream
from patchkit.hook.overlay.guard import guard_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

    from patchkit.hook.plans.format import Plan
    from patchkit.hook.upstream import SearchPath


def package_spec(package: str, plan: "Plan", target: "ModuleType | None") -> "ModuleSpec | None":
    """Return the spec of a top-level package or module that has an overlay."""
    guard = guard_of(plan, package)
    original = upstream.find_unpatched(package)
    if original is None:
        return None
    if not original.has_location:
        return _namespace_spec(original, plan, target)
    module = plan["modules"].get(package)
    path = module["path"] if module else f"{package}/{os.path.basename(original.origin or '')}"
    upstream.require_origin(original, plan, path)
    spec = _file_spec(package, plan, path, target)
    return spec if module else guard.confirm(package, spec, plan["overlay"])


def _namespace_spec(original: ModuleSpec, plan: "Plan", target: "ModuleType | None") -> ModuleSpec:
    package = original.name
    folder = os.path.join(plan["overlay"], package)
    guard_of(plan, package).require_intact(folder, None)
    spec = None
    if module := plan["modules"].get(package):  # patches have given it an `__init__.py`
        spec = _file_spec(package, plan, module["path"], target)
    spec = spec or ModuleSpec(package, None, is_package=True)
    # The other portions stay on its path, as do those that were added since the plan was made.
    portions = original.submodule_search_locations or ()
    others = [portion for portion in portions if portion != plan["location"]]
    spec.submodule_search_locations = [folder, *others]
    return spec


def module_spec(
    name: str, plan: "Plan", path: "SearchPath", target: "ModuleType | None"
) -> "ModuleSpec | None":
    """Return the spec of a patched module inside the package."""
    module = plan["modules"][name]
    folder = _search_folder(os.path.join(plan["overlay"], module["path"]))
    if not module["is_new"] and next(iter(path or ()), None) != folder:
        # The parent's `__path__` was changed, or it was imported before the patches were known.
        original = upstream.ask_other_finders(name, path, target)
        if original is None:
            return None
        upstream.require_origin(original, plan, module["path"])
    return _file_spec(name, plan, module["path"], target)


def _search_folder(file: str) -> str:
    """Return the folder in which a finder finds a file: "a", for "a/b.py" and "a/b/__init__.py"."""
    return os.path.dirname(file.removesuffix("/__init__.py"))


def _file_spec(
    name: str, plan: "Plan", path: str, target: "ModuleType | None"
) -> "ModuleSpec | None":
    file = os.path.join(plan["overlay"], path)
    module = plan["modules"].get(name)
    guard_of(plan, name.partition(".")[0]).require_intact(file, module)
    if module:
        appended = (text for text, _ in plans.appended_blocks(module))
        activation.has_run[name] = {module["digest"], *appended}
    # Other hooks get their turn. One that ignores the search path, as an editable install's does,
    # is overruled.
    spec = upstream.ask_other_finders(name, [_search_folder(file)], target)
    spec = spec if spec and spec.origin == file else spec_from_file_location(name, file)
    if module and module["compiles_late"] and spec and type(spec.loader) is SourceFileLoader:
        spec.loader.source_to_code = _compile_quietly  # type: ignore[method-assign, assignment]
    return spec


def compile_the_rest(plan: "Plan") -> None:
    """Write the bytecode that is otherwise written at a module's first import."""
    for name, module in plan["modules"].items():
        if module["on_disk"] and module["compiles_late"]:
            loader = SourceFileLoader(name, os.path.join(plan["overlay"], module["path"]))
            loader.source_to_code = _compile_quietly  # type: ignore[method-assign, assignment]
            loader.get_code(name)


def _compile_quietly(source: bytes, path: str, *_: object, **__: object) -> "CodeType":
    from patchkit.hook.overlay.bytecode import compile_quietly

    return compile_quietly(source, path)[0]
