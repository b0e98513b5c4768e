"""Declarative patches for Python packages, applied as they are imported."""

# Every interpreter of an environment runs this file at start-up, so it imports nothing that `site` has not.
import _imp
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["PatchError", "install", "ray_runtime_env", "status"]


class PatchError(Exception):
    """A patch cannot be applied. It is no ImportError, which upstream's optional imports would swallow."""


class _Watcher:
    """Stands first on sys.meta_path, and loads the finder only when a watched package is imported."""

    def __init__(self) -> None:
        self.packages = {"torch", "vllm"}
        self.reaches_children = False
        # Of a package whose plan is settled: the modules that it concerns, and the beginnings of more.
        self.concerns: dict[str, tuple[set[str], tuple[str, ...]]] = {}
        # Until the manifests have been looked at, any package outside the standard library may be patched.
        self.knows_packages = False
        self.ray_modules = {"ray"}

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if sys.meta_path[0] is not _watcher and _watcher in sys.meta_path:
            # A hook in front could load a module without asking. The finder asks it in turn.
            # A new list, since an import further up the stack may be halfway through the old one.
            finders = [*sys.meta_path]
            finders.remove(_watcher)
            sys.meta_path = [_watcher, *finders]
        package = name.partition(".")[0]
        if name in self.ray_modules:
            module = "patchkit.hook.ray"
        elif package in self.packages:
            concerns = self.concerns.get(package)
            if concerns and name not in concerns[0] and not name.startswith(concerns[1]):
                return None
            module = "patchkit.finder"
        elif self.knows_packages or package in sys.stdlib_module_names or package == "patchkit" or _is_starting():
            return None
        else:
            module = "patchkit.hook.survey"
        # Finders are called under the global import lock. Ours imports and waits, which would deadlock with threads
        # that hold a module's lock. That of `name` stays held throughout.
        depth = 0
        try:
            while True:
                _imp.release_lock()
                depth += 1
        except RuntimeError:
            pass
        try:
            return __import__(module, fromlist=["find_spec"]).find_spec(name, path, target)
        finally:
            for _ in range(depth):
                _imp.acquire_lock()


_watcher = _Watcher()
_RECORD = sys.prefix + "/patchkit.cfg"


def _is_running(module: str) -> bool:
    """Whether a module's import has begun, and its last line has not run yet."""
    spec = getattr(sys.modules.get(module), "__spec__", None)
    return bool(getattr(spec, "_initializing", False))


def _is_starting() -> bool:
    """Whether this is start-up code, which every program of the environment runs."""
    return _is_running("site")


def _disabled() -> bool:
    return os.environ.get("PATCHKIT_DISABLE", "0").lower() not in ("", "0", "false", "no")


def _start() -> None:
    """What the start-up files call. Children of this interpreter will run them too."""
    is_first_call, _watcher.reaches_children = not _watcher.reaches_children, True
    install()
    script = sys.argv[0] if getattr(sys, "argv", None) else ""
    if is_first_call and script.endswith(".py") and _watcher in sys.meta_path:
        if not _watcher.packages.isdisjoint(os.path.abspath(script)[:-3].split("/")):
            from patchkit.hook.scripts import run_patched

            run_patched(script)


def install(*manifests: "str | os.PathLike[str]", compat: "str | list[str] | tuple[str, ...]" = ()) -> None:
    """Switch the import hook on, here, in child processes and in Ray's workers. Calling it again is harmless.

    `manifests` are files, folders or `builtin:NAME`, used beside those of `patchkit enable`, `patchkit run` and
    installed plugins. `compat` is one or more releases, such as "vllm==0.9", whose names shall keep working.
    Raises PatchError if a patch comes too late for a module that is already imported.
    """
    if _disabled():
        return
    if _watcher not in sys.meta_path:
        # Python keeps its first list to the very end. A finder on that one makes each exit dearer by 1% of a start.
        sys.meta_path = [_watcher, *sys.meta_path]
        _watcher.packages.update(os.environ.get("PATCHKIT_WATCH", "").split())
        if os.access(_RECORD, os.R_OK):  # hook/survey.py sees to one that cannot be read
            with open(_RECORD, "rb") as record:
                for line in record:
                    if line.startswith(b"watch = "):
                        _watcher.packages.update(line[8:].decode(errors="replace").split())
    is_late = "ray" in sys.modules or not _watcher.packages.isdisjoint(sys.modules)
    if manifests or compat or is_late or not _watcher.reaches_children:
        from patchkit.hook.activation import extend

        extend([os.fspath(manifest) for manifest in manifests], [compat] if isinstance(compat, str) else [*compat])


def ray_runtime_env(base: "dict[str, Any] | None" = None) -> "dict[str, Any]":
    """A `runtime_env` for `ray.init` that carries this process's manifests, added to `base`.

    A worker whose patched code would differ from this process's raises PatchError when it imports the package.
    """
    from patchkit.hook.ray_driver import runtime_env

    install()
    return runtime_env(dict(base or {}))


def status() -> "dict[str, object]":
    """What is switched on in this process, and the outcome of each patch of the packages imported so far."""
    from patchkit.hook.activation import describe

    return describe()
