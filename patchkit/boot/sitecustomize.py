"""Starts patchkit in an interpreter that may lack the wheel's start-up file.

`patchkit run` puts this folder on PYTHONPATH, so any Python at all may load this file, and it must
keep to old syntax. Python runs only one sitecustomize, so this one then runs the one that it hides.
"""

import os
import sys

here = os.path.dirname(os.path.abspath(__file__))


def start():
    # type: () -> None
    if "patchkit" not in sys.modules:
        from importlib.util import module_from_spec, spec_from_file_location

        # By path, since the rest of patchkit's site-packages must stay out of this interpreter.
        file = os.path.join(os.path.dirname(here), "__init__.py")
        spec = spec_from_file_location("patchkit", file)
        assert spec and spec.loader
        sys.modules["patchkit"] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules["patchkit"])
    sys.modules["patchkit"]._start()


class OldPythonFinder:
    """Stops the import of a watched package in a Python that patchkit cannot run in."""

    def find_spec(self, name, path=None, target=None):
        # type: (str, object, object) -> None
        if name in os.environ.get("PATCHKIT_WATCH", "").split():
            cause = "patchkit cannot patch " + name + " in " + sys.executable
            raise RuntimeError(cause + ": use Python 3.10 or newer")

    find_module = find_spec


def run_hidden_sitecustomize():
    # type: () -> None
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != here]
    this_module = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if getattr(error, "name", "sitecustomize") != "sitecustomize":
            raise  # there is one, and an import inside it failed
    finally:
        sys.modules.setdefault("sitecustomize", this_module)


if sys.version_info[:2] >= (3, 10):
    start()
elif os.environ.get("PATCHKIT_DISABLE", "").lower() in ("", "0", "false", "no"):
    sys.meta_path.insert(0, OldPythonFinder())
run_hidden_sitecustomize()
