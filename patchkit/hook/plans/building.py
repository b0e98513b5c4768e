"""Making a plan when the cache has none: ask the planner for a draft, and put that on disk."""

import fcntl
import marshal
import os

from patchkit import PatchError
from patchkit.hook import cache, overlay, plans, say, upstream
from patchkit.hook.digests import digest, digest_of
from patchkit.hook.file_facts import FactCheck, FileFacts
from patchkit.hook.overlay import bytecode, layout, making, mending
from patchkit.hook.plans import planner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import OverlayState, Plan, PlanDraft, PlannedFile, PlannedModule
    from patchkit.hook.switched_on import ManifestSource

# Another patchkit may store a plan in another form, so these files are among each plan's facts.
# The planner adds the files that it has run itself.
_STORING_MODULES = (bytecode, cache, layout, making, mending, overlay, plans)
_STORING_FILES = [__file__, *(str(module.__file__) for module in _STORING_MODULES)]
_ATTEMPTS = 3  # at a plan whose facts still hold when it is finished


class PlanBuilder:
    """Builds the plan of one package, in the first cache folder that takes it."""

    def __init__(self, package: str, location: str, sources: "list[ManifestSource]") -> None:
        self._key = plans.key_of(package, location, sources)
        self._package = package
        self._location = location
        self._sources = sources
        self._draft: PlanDraft | None = None  # kept for the next folder, if one fails

    def build(self, folders: "list[str]") -> "Plan":
        failures = []
        for folder in folders:
            try:
                if cache.trusted(folder):
                    return self._build_in(folder)
                failures.append(f"{folder}: {cache.distrust(folder)}")
            except OSError as error:
                failures.append(f"{folder}: {error.strerror or error}")
        draft = self._current_draft()
        if not draft["error"] and _needs_overlay(draft):
            raise PatchError(
                f"the patches change {self._package}'s code, which needs a cache folder, "
                "and none can be used:\n"
                + "".join(f"  {failure}\n" for failure in failures)
                + "  next: set PATCHKIT_CACHE_DIR to a private, writable folder, "
                "or run patchkit build beforehand"
            )
        return self._finish(draft, folder=None)

    def _current_draft(self) -> "PlanDraft":
        if self._draft is None:
            self._draft = planner.ask_for_draft(self._package, self._sources)
        return self._draft

    def _build_in(self, folder: str) -> "Plan":
        path = plans.path_of(folder, self._key)
        cache.make_folder(os.path.dirname(path))
        with _BuildLock(path + ".lock"):
            # Of many processes that start together, the first builds and the others find its plan.
            if plan := self._load_or_mend(folder):
                return plan
            if self._draft is None and self._package in _catalogued(self._sources):
                self._store_with_other_catalogues(folder)
                if plan := self._load_or_mend(folder):
                    return plan
            for _ in range(_ATTEMPTS):
                draft = self._current_draft()
                if draft["error"]:
                    return self._finish(draft, folder=None)
                plans.store(path, self._finish(draft, folder))
                if plan := self._load_or_mend(folder):
                    return plan
                self._draft = None
        raise PatchError(
            f"{self._package} or its manifests kept changing while the patches were built.\n"
            "  next: try again once the installation or the edit is finished"
        )

    def _store_with_other_catalogues(self, folder: str) -> None:
        """Each takes seconds, and one package imports the next. So they are built side by side."""
        builders = {self._package: self}
        locks = []
        try:
            for package in sorted(_catalogued(self._sources) - {self._package}):
                if location := upstream.locate(package):
                    other = PlanBuilder(package, location, self._sources)
                    locks.append(_BuildLock(plans.path_of(folder, other._key) + ".lock"))
                    if locks[-1].try_to_take() and not other._load_or_mend(folder):
                        builders[package] = other
            say(f"building --compat for {', '.join(builders)}. Later starts will find it built.")

            def store(package: str, draft: "PlanDraft") -> None:
                builders[package]._store_ahead(draft, folder)

            planner.ask_for_drafts(list(builders), self._sources, store)
        finally:
            for lock in locks:
                lock.release()

    def _store_ahead(self, draft: "PlanDraft", folder: str) -> None:
        """A fault is left for the package's own import to meet, which may never come."""
        self._draft = draft
        try:
            if not draft["error"]:
                plans.store(plans.path_of(folder, self._key), self._finish(draft, folder))
        except (OSError, PatchError):
            pass

    def _load_or_mend(self, folder: str) -> "Plan | None":
        """Return a stored plan whose facts hold, after mending its overlay if that needs it."""
        if plan := plans.load(folder, self._key):
            return plan
        path = plans.path_of(folder, self._key)
        for variant in plans.variants(path):
            plan = plans.decode(variant)
            if mended := _mended_overlay(plan):
                plan["mirror"] = mended
                plans.store(path, plan, replacing=variant)
                return plan
        return None

    def _finish(self, draft: "PlanDraft", folder: "str | None") -> "Plan":
        """Turn a draft into a plan, and write what that needs into a cache folder, if given one."""
        facts = FileFacts()
        facts.depend_on_files(_STORING_FILES)
        files = {} if draft["error"] else draft["files"]
        data = {} if draft["error"] else draft["data"]
        data_digests = {path: digest(content) for path, content in data.items()}
        mirror = None
        if folder and _needs_overlay(draft):
            # Upstream could find any file of the overlay, so what it must not find stays in memory.
            visible = [file for file in files.values() if not file["outside_only"]]
            contents = {file["path"]: file["content"] for file in visible}
            mirror = making.make(folder, self._package, draft["portions"], contents, data, facts)
            for file in visible:
                if not file["compiles_late"]:
                    path = os.path.join(mirror["holder"], file["path"])
                    bytecode.write_for_patched(path, file["content"], facts)
        holder = mirror["holder"] if mirror else ""

        modules: dict[str, PlannedModule] = {}
        for name, file in files.items():
            on_disk = bool(holder) and not file["outside_only"]
            if on_disk:
                filename = os.path.join(holder, file["path"])
            else:
                filename = _keep_source(file, folder, facts)
            modules[name] = {
                "path": file["path"],
                "is_new": file["is_new"],
                "outside_only": file["outside_only"],
                "compiles_late": file["compiles_late"],
                "on_disk": on_disk,
                "digest": digest(file["content"]),
                "patches": draft["patches"][name],
                "blocks": _compiled_blocks(file, filename),
            }
        return {
            "key": self._key,
            "location": self._location,
            "overlay": holder,
            "mirror": mirror,
            "checked_ns": 0,
            "modules": modules,
            "data": data_digests,
            "parents": _parents_among(modules),
            "digest": _digest_of_code(modules, data_digests),
            "facts": facts.recorded | draft["facts"],
            "portions": draft["portions"],
            "packages": draft["packages"],
            "manifests": draft["manifests"],
            "carried": draft["carried"],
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
            "predicates": draft["predicates"],
            "catalogues": draft["catalogues"],
        }


def _catalogued(sources: "list[ManifestSource]") -> "set[str]":
    """Return the packages of --compat."""
    releases = (source.reference for source in sources if source.origin == "compat")
    return {release.partition("==")[0].lower() for release in releases}


def _needs_overlay(draft: "PlanDraft") -> bool:
    """Whether a patch changes lines or carries a file. What is appended can run from memory."""
    return bool(draft["data"]) or any(file["blocks"] is None for file in draft["files"].values())


def _mended_overlay(plan: "Plan") -> "OverlayState | None":
    """Mend a plan's overlay. None if it has none, or the plan's own facts fail."""
    mirror = plan.get("mirror")
    if mirror and overlay.hold_if(mirror["root"], lambda: FactCheck().passes(plan["facts"])):
        return making.mend(mirror, plan)
    return None


def _parents_among(modules: "dict[str, PlannedModule]") -> "set[str]":
    """Return the modules that have another below them: `a`, among `a`, `a.b.c` and `d`."""
    parents = set()
    for name in modules:
        while name := name.rpartition(".")[0]:
            parents.add(name)
    return parents & modules.keys()


def _digest_of_code(modules: "dict[str, PlannedModule]", data: "dict[str, str]") -> str:
    """Workers compare this with their driver's, which an earlier patchkit may have computed."""
    digests = sorted((name, module["digest"]) for name, module in modules.items())
    digests += sorted(data.items())
    return digest_of(digests) if digests else ""


def _compiled_blocks(file: "PlannedFile", filename: str) -> "bytes | None":
    if file["blocks"] is None:
        return None
    blocks = []
    for line, text in file["blocks"]:
        at_its_line = "\n" * (line - 1) + text
        code, _ = bytecode.compile_quietly(at_its_line, filename, file["flags"])
        blocks.append((text, code))
    return marshal.dumps(blocks)


def _keep_source(file: "PlannedFile", folder: "str | None", facts: FileFacts) -> str:
    """Write a module that is patched in memory, for tracebacks and `inspect`. Return its path."""
    if not folder:
        return f"<patchkit: {file['path']}>"
    path = os.path.join(folder, "sources", digest(file["content"]), file["path"])
    cache.make_folder(os.path.dirname(path))
    cache.write(path, file["content"])
    facts.probe("read", path)
    return path


class _BuildLock:
    """Lets one process at a time build a plan."""

    def __init__(self, path: str) -> None:
        self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)

    def __enter__(self) -> None:
        self._flock(fcntl.LOCK_EX)

    def __exit__(self, *_: object) -> None:
        self.release()

    def try_to_take(self) -> bool:
        """Do not wait, since the holder may be waiting for a lock that this process has."""
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
        return True

    def release(self) -> None:
        self._flock(fcntl.LOCK_UN)  # closing is not enough if another thread has forked meanwhile
        os.close(self._descriptor)

    def _flock(self, operation: int) -> None:
        try:
            fcntl.flock(self._descriptor, operation)
        except OSError:
            pass  # without locks several processes build, which renames make safe
