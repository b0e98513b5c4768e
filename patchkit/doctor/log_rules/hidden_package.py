"""A file or a folder of the user's has a package's name, and is imported in its place."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator

from patchkit.doctor.explanations import Explanation
from patchkit.doctor.frames import LoggedFrame
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import Missing, NameInError, missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.rules.shadowed import SHADOWED
from patchkit.manifests import compat

_EMPTY = re.compile(r"from '(\w+)' \(unknown location")
# What the top of a package has in every release, beside its version.
_ALWAYS_THERE = {
    "vllm": ("LLM", "SamplingParams"),
    "torch": ("Tensor", "tensor", "nn", "device"),
    "transformers": ("AutoConfig", "AutoModel", "AutoModelForCausalLM", "AutoTokenizer"),
}
_MODULES_ALWAYS_THERE = {
    "vllm": ("config", "engine", "entrypoints", "model_executor"),
    "torch": ("cuda", "nn", "optim", "utils"),
}
_NO_PACKAGE = re.compile(r"'(\w+)' is not a package")
_IN_CYCLE = re.compile(r"partially initialized module '(\w+)'")
_LOCATION = re.compile(r"from '(\w+)' \(([^()]+\.py)\)")
_SEEN_BY_PYTHON = re.compile(r"consider renaming '([^']+?(\w+)\.py)' since")
_REMEDY = "rename it, or run from another folder"


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    if hiding := _hiding_file(error, origin):
        package, path = hiding
        cause = f"{path} is imported as {package}, and probably hides the package of that name."
        yield Explanation(SHADOWED, cause, _REMEDY, package)
    elif empty := _EMPTY.search(error.message):
        package = empty[1]
        cause = (
            f"What was imported as {package} is a folder without an __init__.py: probably a "
            "checkout or a folder of yours where the program starts, or what an uninstall left."
        )
        yield Explanation(SHADOWED, cause, _REMEDY, package, can_be_examined=True)
    elif single := _NO_PACKAGE.search(error.message):
        cause = f"What was imported as {single[1]} is one file, which probably hides the package."
        remedy = f"rename {single[1]}.py, or run from another folder"
        yield Explanation(SHADOWED, cause, remedy, single[1])
    elif (missing := missing_name(error)) and _is_basic(missing, error):
        cause = (
            f"Every release of {missing.package} has {missing.name}. So what was imported is "
            "probably a folder or a file of that name where the program starts, or what an "
            "uninstall or a failed build left."
        )
        yield Explanation(SHADOWED, cause, _REMEDY, missing.package or "", can_be_examined=True)


def _is_basic(missing: NameInError, error: LoggedError) -> bool:
    package = missing.package or ""
    if not missing.is_catalogued or package in error.packages or "-packages" in error.message:
        return False
    if missing.kind is Missing.MODULE:
        return missing.name.partition(".")[2] in _MODULES_ALWAYS_THERE.get(package, ())
    names = (*_ALWAYS_THERE.get(package, ()), "__version__", "__file__")
    return missing.owner == package and missing.name in names


def _hiding_file(error: LoggedError, origin: LogOrigin) -> tuple[str, str] | None:
    """Return a package, and the path of the user's that the log shows in its place."""
    if seen := _SEEN_BY_PYTHON.search(error.message):
        return seen[2], seen[1]
    if cycle := _IN_CYCLE.search(error.message) or _NO_PACKAGE.search(error.message):
        for frame in error.frames:
            if frame.is_users and os.path.basename(frame.file) == f"{cycle[1]}.py":
                is_self_import = frame is error.frames[-1] or frame.spells(cycle[1])
                if is_self_import or _is_wanted_elsewhere(cycle[1], error):
                    return cycle[1], frame.file
    located = _LOCATION.search(error.message.replace("\\", "/"))
    if located and LoggedFrame(located[2], 0).is_users and _is_wanted_elsewhere(located[1], error):
        package, path = located[1], located[2].removesuffix("/__init__.py")
        folders = {os.path.dirname(frame.file) for frame in error.frames if frame.is_users}
        # Any other folder may be an editable installation.
        if path.endswith(".py") or os.path.dirname(path) in folders:
            return package, path
    return _beside_the_program(error, origin)


def _is_wanted_elsewhere(package: str, error: LoggedError) -> bool:
    """Whether a name is known as a package's, and so is not just a module of the user's."""
    is_known = package in compat.packages() or package in sys.stdlib_module_names
    return is_known or bool(error.frames and error.frames[-1].package not in (None, package))


def _beside_the_program(error: LoggedError, origin: LogOrigin) -> tuple[str, str] | None:
    """Return what lies beside the script under a package's name, if the script is here."""
    missing = missing_name(error)
    if not missing or not missing.package or not origin.frames_here or not error.frames:
        return None
    package, script = missing.package, error.frames[0]
    if not script.is_users or not _is_wanted_elsewhere(package, error):
        return None
    if package in error.packages or "-packages" in error.message:
        return None  # the real one was imported all the same
    path = os.path.join(os.path.dirname(script.file), package)
    if os.path.isfile(f"{path}.py"):
        return package, f"{path}.py"
    is_stub = os.path.isfile(f"{path}/__init__.py") and not os.path.getsize(f"{path}/__init__.py")
    is_bare = os.path.isdir(path) and _EMPTY.search(error.message)
    return (package, path) if is_stub or is_bare else None
