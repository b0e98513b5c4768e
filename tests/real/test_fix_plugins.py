"""`fix --compat` on published plugins: the result has no fault that the plugin lacked, and is final."""

import ast
import builtins
import json
import shutil
import symtable
from collections import Counter

import pytest

from patchkit.surface.model import Presence, Surface
from patchkit.surface.module_names import import_origin, module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld
from tools.stacks import release


def unbound_names(plugin):
    """The globals that a file reads, and that neither it nor the builtins define."""
    found = set()
    for file in plugin.rglob("*.py"):
        tables = [top := symtable.symtable(file.read_text("utf-8-sig"), str(file), "exec")]
        for table in tables:
            tables += table.get_children()
        bound = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned() or symbol.is_imported()}
        read = {symbol.get_name() for table in tables for symbol in table.get_symbols() if symbol.is_global()}
        found |= {(file.name, name) for name in read - bound - set(dir(builtins))}
    return found


def broken_internal_imports(plugin):
    tree = FolderTree(plugin.name, str(plugin))
    surface = Surface(GivenWorld(tree))
    found = set()
    for path in tree.files():
        module = surface.module(module_name(path))
        for node in ast.walk(module.syntax) if module else ():
            origin = import_origin(node, module.package) if isinstance(node, ast.ImportFrom) else ""
            if origin.partition(".")[0] == plugin.name:
                targets = (Target(origin, (alias.name,)) for alias in node.names)
                found |= {target for target in targets if surface.find(target).presence is Presence.ABSENT}
    return found


@pytest.mark.parametrize(
    ("project", "version", "since"), [("vllm-rbln", "0.9.4", "0.10"), ("vllm-ascend", "0.13.0", "0.13")]
)
def test_fix_adds_no_fault(tmp_path, command, project, version, since):
    package = project.replace("-", "_")
    plugin = shutil.copytree(release(project, version) / package, tmp_path / package)
    options = ["--compat", f"vllm=={since}", "--against", release("vllm", "0.27.1")]

    def errors(*options):
        findings = json.loads(command("check", plugin, "--json", *options)[1])["findings"]
        return Counter((finding["file"], finding["code"]) for finding in findings if finding["severity"] == "error")

    plain, under_catalogue = errors(*options[2:]), errors(*options)
    unbound, broken = unbound_names(plugin), broken_internal_imports(plugin)

    status, output, listing = command("fix", plugin, *options)

    assert status == 1 and output.count("fixed ") > 15, listing
    assert unbound_names(plugin) <= unbound and broken_internal_imports(plugin) <= broken
    assert not errors(*options) - under_catalogue
    assert errors(*options[2:]).total() < plain.total()
    status, output, again = command("fix", plugin, *options)
    assert output.startswith("0 files changed") and again == listing
