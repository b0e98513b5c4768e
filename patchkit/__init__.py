"""Declarative patches for Python packages, applied as they are imported."""

# Every interpreter of an environment runs this file at start-up, so it stays small and imports
# nothing that `site` has not. hook/__init__.py follows an import from here on. The names with an
# underscore are for the rest of patchkit, and no part of its interface.
import _imp
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["PatchError", "install", "ray_runtime_env", "status"]


class PatchError(Exception):
    """A patch cannot be applied. It is no ImportError, which optional imports would swallow."""


class _Watcher:
    """Stands first on sys.meta_path, and loads more of patchkit only when an import needs it."""

    def __init__(self) -> None:
        self.packages = {"torch", "vllm"}
        # Until the manifests have been surveyed, any package may be patched.
        self.knows_packages = False
        # Once a package has its plan, only the modules that the plan names are of interest, and
        # those under the old name of a module that moved. Both are kept by package.
        self.planned_modules: dict[str, set[str]] = {}
        self.old_names: dict[str, tuple[str, ...]] = {}
        self.ray_modules = {"ray"}
        self.reaches_children = False  # whether child interpreters start patchkit too

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if sys.meta_path[0] is not _watcher and _watcher in sys.meta_path:
            # A hook in front could load a module without asking. The finder asks it in turn.
            # A new list, since an import further up the stack may be halfway through the old one.
            finders = [*sys.meta_path]
            finders.remove(_watcher)
            sys.meta_path = [_watcher, *finders]

        # Every import passes here, so the usual ones end without a further call.
        package = name.partition(".")[0]
        if name in self.ray_modules:
            handler = "patchkit.hook.ray.intercepting"
        elif package in self.packages:
            planned = self.planned_modules.get(package)
            if planned and name not in planned and not name.startswith(self.old_names[package]):
                return None
            handler = "patchkit.finder"
        elif self.knows_packages or package in sys.stdlib_module_names or package == "patchkit":
            return None
        elif _is_running("site"):
            return None  # or every program of the environment would pay for the survey
        else:
            handler = "patchkit.hook.survey"

        # Finders are called under the global import lock. Ours imports and waits, which would
        # deadlock with threads that hold a module's lock. That of `name` stays held throughout.
        depth = 0
        try:
            while True:
                _imp.release_lock()
                depth += 1
        except RuntimeError:
            pass
        try:
            return __import__(handler, fromlist=["find_spec"]).find_spec(name, path, target)
        finally:
            for _ in range(depth):
                _imp.acquire_lock()


_watcher = _Watcher()


def _is_running(module: str) -> bool:
    """Whether a module's import has begun, and its last line has not run yet."""
    spec = getattr(sys.modules.get(module), "__spec__", None)
    return bool(getattr(spec, "_initializing", False))


def _disabled() -> bool:
    return os.environ.get("PATCHKIT_DISABLE", "0").lower() not in ("", "0", "false", "no")


def _watched_by(record: bytes) -> "list[str]":
    """Return the packages in the `watch` lines of a patchkit.cfg."""
    packages = []
    for line in record.splitlines():
        if line.startswith(b"watch = "):
            packages += line.decode(errors="replace").split()[2:]
    return packages


def _start() -> None:
    """Install the hook from a start-up file, which this interpreter's children will run too."""
    is_first_call = not _watcher.reaches_children
    _watcher.reaches_children = True
    install()
    script = sys.argv[0] if getattr(sys, "argv", None) else ""
    if is_first_call and script.endswith(".py") and _watcher in sys.meta_path:
        names_in_path = os.path.abspath(script).removesuffix(".py").split("/")
        if packages := _watcher.packages.intersection(names_in_path):
            from patchkit.hook.activation.scripts import run_patched

            run_patched(script, packages)


def install(
    *manifests: "str | os.PathLike[str]", compat: "str | list[str] | tuple[str, ...]" = ()
) -> None:
    """Switch the import hook on: here, in child processes and in Ray's workers.

    `manifests` are files, folders or `builtin:NAME`, used beside those of `patchkit enable`,
    `patchkit run` and installed plugins. `compat` is one or more releases, such as "vllm==0.9",
    whose names shall keep working. Calling it again is harmless.
    Raises PatchError if a patch comes too late for a module that is already imported.
    """
    if _disabled():
        return
    if _watcher not in sys.meta_path:
        # A new list: Python keeps its first to the very end, and a finder on that one would make
        # each exit dearer by 1% of a start.
        sys.meta_path = [_watcher, *sys.meta_path]
        _watcher.packages.update(os.environ.get("PATCHKIT_WATCH", "").split())
        try:
            with open(sys.prefix + "/patchkit.cfg", "rb", buffering=0) as record:
                _watcher.packages.update(_watched_by(record.read()))
        except OSError:
            pass  # the survey reports a record that is there and cannot be read
    is_late = "ray" in sys.modules or not _watcher.packages.isdisjoint(sys.modules)
    if manifests or compat or is_late or not _watcher.reaches_children:
        from patchkit.hook.activation.installing import add_manifests

        add_manifests(manifests, [compat] if isinstance(compat, str) else compat)


def ray_runtime_env(base: "dict[str, Any] | None" = None) -> "dict[str, Any]":
    """Return a `runtime_env` for `ray.init` that carries this process's manifests, and `base`.

    A worker whose patched code would differ from this process's raises PatchError when it imports
    the package.
    """
    from patchkit.hook.ray import runtime_envs

    install()
    return runtime_envs.with_patches(dict(base or {}))


def status() -> "dict[str, object]":
    """Return what is switched on here, and the outcome of each patch of the imported packages."""
    from patchkit.hook.activation.status import describe

    return describe()
