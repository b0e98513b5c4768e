"""Folders that are slow to build, kept outside the checkout for every clone and test worker."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tools" / "data"
PROBES = ROOT / "tools" / "probes"
PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"


def location() -> Path:
    # The name avoids PATCHKIT_, which belongs to the product's own settings.
    chosen = os.environ.get("TEST_STACKS_DIR")
    return Path(chosen).resolve() if chosen else Path.home() / ".cache" / "patchkit-tests"


def cached(name: str, recipe: Iterable[str], build: Callable[[Path], None]) -> Path:
    """The folder that `build` makes, built at most once for each `recipe`."""
    digest = hashlib.sha256("\0".join(recipe).encode()).hexdigest()[:10]
    folder = location() / f"{name}-{digest}"
    finished = Path(f"{folder}.finished")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (finished.exists() and folder.exists()):
            # Environments record their own path and cannot be renamed into place, so a mark tells a
            # whole folder from what an interrupted build left.
            finished.unlink(missing_ok=True)
            if folder.exists():
                shutil.rmtree(folder)
            print(f"building {folder}", file=sys.stderr, flush=True)
            build(folder)
            finished.touch()
    return folder


def neutral_environment() -> dict[str, str]:
    """This process's variables, less those that change what an interpreter imports or caches."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PATCHKIT_", "PYTHON"))
    }


def call(*command: str | Path) -> None:
    """Run one step of a build."""
    subprocess.run(command, check=True, env=neutral_environment(), stdout=2)


def make_venv(folder: Path, *requirements: str) -> Path:
    """Make a virtual environment, and return its interpreter.

    pip installs the requirements because it honours the user's pip configuration, which may offer a
    CPU build of torch in place of the index's CUDA build. uv does not read that configuration.
    """
    python = folder / "bin" / "python"
    call(sys.executable, "-m", "venv", folder)
    call(python, "-m", "pip", "install", "--quiet", "--no-compile", *requirements)
    return python
