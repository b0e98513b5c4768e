"""The model of a small plugin on a small release, both written from strings."""

import textwrap

from patchkit.plugin.files import Plugin
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.resolution import Resolver
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld


def write_files(folder, files):
    for path, source in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(textwrap.dedent(source))


def resolver_of(folder, files, **options):
    """Write the packages `lib` and `plug`. Returns a resolver, and the file plug/main.py."""
    write_files(folder, {"lib/__init__.py": "", "plug/__init__.py": "", **files})
    plugin = Plugin.at([str(folder / "plug")], {"lib"})
    release = PatchedRelease.of(GivenWorld(FolderTree("lib", str(folder / "lib"))), {"lib"})
    [main] = [file for file in plugin.files if file.path.endswith("plug/main.py")]
    return Resolver(plugin, release, **options), main
