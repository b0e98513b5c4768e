"""The engine on one small module, in this process."""

import json
import textwrap

from patchkit import engine
from patchkit.manifests.loading import load
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld


def patches_of(*entries):
    """Their ids are p0, p1 and so on."""
    manifest = {"patchkit": 1, "patches": {f"p{index}": entry for index, entry in enumerate(entries)}}
    return load(json.dumps(manifest).encode(), "m.yaml", "m")


def surface_of(folder, source):
    (folder / "lib.py").write_bytes(source.encode())
    return Surface(GivenWorld(FolderTree("lib", str(folder / "lib.py"))))


def patched(folder, source, *entries):
    """The outcomes, and the source of `lib` that would run."""
    result = engine.run(patches_of(*entries), surface_of(folder, source))
    return list(result.outcomes.values()), result.files[0].content.decode() if result.files else source


def edit(find, replacement, target="lib:f", **keys):
    return {"edit": target, "find": find, "with": replacement, **keys}


def function(body):
    return "def f(log, x=1):\n" + textwrap.indent(body, "    ") + "\n"


def value_of(source, expression):
    namespace = {}
    exec(source, namespace)
    return eval(expression, namespace)
