"""Making a plan on a cache miss: run the planner in a child interpreter, then store what it drafted."""

import fcntl
import marshal
import os
import sys

from patchkit import PatchError
from patchkit.hook import cache, overlay
from patchkit.hook.file_facts import PROBES, FileFacts, digest, digest_of
from patchkit.hook.switched_on import ManifestSource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plan import Draft, File, Module, Plan

# The child loads this very copy of patchkit, wherever it lies, and nothing from the current folder.
_CHILD = """\
import sys
from importlib.util import module_from_spec, spec_from_file_location
sys.path[:] = filter(None, sys.path)
spec = spec_from_file_location("patchkit", sys.argv[1])
sys.modules["patchkit"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["patchkit"])
from patchkit.engine.child import serve
serve()
"""


def build(key: str, package: str, location: str, sources: list[ManifestSource], folders: list[str]) -> "Plan":
    draft = None
    failures = []
    for folder in folders:
        try:
            if not cache.trusted(folder):
                failures.append(f"{folder}: {cache.distrust(folder)}")
                continue
            cache.make_folder(os.path.join(folder, "plans"))
            with _lock(os.path.join(folder, "plans", key + ".lock")):
                # Of many processes that start together, the first builds and the others find its plan here.
                plan = cache.load(folder, key, overlay.mend)
                for _ in range(3):
                    if plan:
                        break
                    draft = draft or _ask_planner(package, sources)
                    if draft["error"]:
                        return _finish(draft, key, package, location, None)
                    cache.store(folder, key, _finish(draft, key, package, location, folder))
                    plan, draft = cache.load(folder, key, overlay.mend), None
                if plan:
                    return plan
                raise PatchError(
                    f"{package} or its manifests kept changing while the patches were built.\n"
                    "  next: try again once the installation or the edit is finished"
                )
        except OSError as error:
            failures.append(f"{folder}: {error.strerror or error}")
    draft = draft or _ask_planner(package, sources)
    if not draft["error"] and _needs_overlay(draft):
        raise PatchError(
            f"the patches change {package}'s code, which needs a cache folder, and none can be used:\n"
            + "".join(f"  {failure}\n" for failure in failures)
            + "  next: set PATCHKIT_CACHE_DIR to a private, writable folder, or run patchkit build beforehand"
        )
    return _finish(draft, key, package, location, None)


class _lock:
    def __init__(self, path: str) -> None:
        self.descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)

    def __enter__(self) -> None:
        self._flock(fcntl.LOCK_EX)

    def _flock(self, operation: int) -> None:
        try:
            fcntl.flock(self.descriptor, operation)
        except OSError:
            pass  # without locks several processes build; every step ends in a rename, so that is only slower

    def __exit__(self, *_: object) -> None:
        self._flock(fcntl.LOCK_UN)  # closing is not enough if another thread has forked meanwhile
        os.close(self.descriptor)


def _needs_overlay(draft: "Draft") -> bool:
    return any(file["blocks"] is None for file in draft["files"].values())


def _finish(draft: "Draft", key: str, package: str, location: str, folder: str | None) -> "Plan":
    facts = FileFacts()
    files = {} if draft["error"] else draft["files"]
    mirror = None
    if folder and _needs_overlay(draft):
        visible = {file["path"]: file["content"] for file in files.values() if not file["outside_only"]}
        mirror = overlay.build(folder, package, draft["portions"], visible, facts)
    holder = mirror["holder"] if mirror else ""
    modules: dict[str, Module] = {}
    for name, file in files.items():
        on_disk = bool(holder) and not file["outside_only"]
        filename = os.path.join(holder, file["path"]) if on_disk else _keep_source(file, folder, facts)
        modules[name] = {
            "path": file["path"],
            "is_new": file["is_new"],
            "outside_only": file["outside_only"],
            "on_disk": on_disk,
            "digest": digest(file["content"]),
            "patches": draft["patches"][name],
            "blocks": _compiled(file, filename),
        }
    return {
        "facts": facts.recorded | draft["facts"],
        "packages": draft["packages"],
        "key": key,
        "manifests": draft["manifests"],
        "switches": draft["switches"],
        "rows": draft["rows"],
        "warnings": draft["warnings"],
        "error": draft["error"],
        "removed": draft["removed"],
        "explanations": draft["explanations"],
        "aliases": draft["aliases"],
        "cache_rules": draft["cache_rules"],
        "providers": draft["providers"],
        "imports": draft["imports"],
        "location": location,
        "portions": draft["portions"],
        "overlay": holder,
        "mirror": mirror,
        "checked_ns": 0,
        "modules": modules,
        "parents": modules.keys()
        & {name.rsplit(".", up)[0] for name in modules for up in range(1, name.count(".") + 1)},
        "digest": digest_of(sorted((name, module["digest"]) for name, module in modules.items())) if modules else "",
    }


def _compiled(file: "File", filename: str) -> bytes | None:
    if file["blocks"] is None:
        return None
    blocks = []
    for line, text in file["blocks"]:
        code, _ = overlay.compile_quietly("\n" * (line - 1) + text, filename, file["flags"])
        blocks.append((text, code))
    return marshal.dumps(blocks)


def _keep_source(file: "File", folder: str | None, facts: FileFacts) -> str:
    """A file from which tracebacks and `inspect` can read the statements appended in memory."""
    if not folder:
        return f"<patchkit: {file['path']}>"
    path = os.path.join(folder, "sources", digest(file["content"]), file["path"])
    cache.make_folder(os.path.dirname(path))
    cache.write(path, file["content"])
    facts.probe("read", path)
    return path


def _ask_planner(package: str, sources: list[ManifestSource]) -> "Draft":
    python = os.environ.get("PATCHKIT_PYTHON") or sys.executable
    command = [python, "-c", _CHILD, os.path.join(os.path.dirname(os.path.dirname(__file__)), "__init__.py")]
    their_input, our_output = os.pipe()
    our_input, their_output = os.pipe()
    with open(our_input, "rb") as answers, open(our_output, "wb", buffering=0) as questions:
        try:
            # Not descriptors 0 and 1, since a sitecustomize may print; and by way of copies, since ours may be 3 or 4.
            spare = max(their_input, their_output, 4) + 1
            moves = [(their_input, spare), (their_output, 4), (spare, 3)]
            actions = [(os.POSIX_SPAWN_DUP2, *move) for move in moves]
            quiet = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_RDWR, 0) for descriptor in (0, 1)]
            environment = {**os.environ, "PATCHKIT_DISABLE": "1"}
            for variable in ("PYTHONINSPECT", "PYTHONWARNINGS"):
                environment.pop(variable, None)
            child = os.posix_spawn(python, command, environment, file_actions=[*actions, *quiet])
        except (OSError, ValueError, TypeError) as error:
            raise _planner_failed(python, str(error)) from None
        finally:
            os.close(their_input)
            os.close(their_output)
        try:
            with open(questions.fileno(), "wb", closefd=False) as stream:
                reply: object = (package, [tuple(source) for source in sources])
                while True:
                    marshal.dump(reply, stream)  # type: ignore[arg-type]
                    stream.flush()
                    probe, argument = marshal.load(answers)
                    if probe == "done":
                        return argument  # type: ignore[no-any-return]
                    reply = PROBES[probe](argument)
        except (EOFError, BrokenPipeError):
            raise _planner_failed(python, "it ended without an answer") from None
        finally:
            questions.close()
            answers.close()
            try:
                os.waitpid(child, 0)
            except ChildProcessError:
                pass  # the program ignores SIGCHLD


def _planner_failed(python: str, cause: str) -> PatchError:
    return PatchError(
        f"the patches could not be built with {python}: {cause}.\n"
        "  next: run patchkit lint; set PATCHKIT_PYTHON if this program's interpreter cannot be started"
    )
