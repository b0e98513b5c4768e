"""Imports run one way: commands, tools, the engine, and what lives in the user's process.

Each folder names its layer in the last line of its `__init__.py`'s docstring.
"""

import ast
import re
import sys
from collections import Counter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "patchkit"
LAYERS = ["hook", "engine", "tools", "commands"]  # each may import those before it
# What has no `__init__.py` of its own: the loose modules, and the folder that goes on PYTHONPATH.
LOOSE = {
    "__init__": "hook",
    "finder": "hook",
    "workers": "hook",
    "boot": "hook",
    "errors": "engine",
    "user_files": "engine",
    "cli": "commands",
    "__main__": "commands",
}
FOLDERS = sorted(file.parent.name for file in PACKAGE.glob("*/__init__.py"))
PARTS = [*LOOSE, *FOLDERS]
# annotationlib is there from Python 3.14, and _typeshed is for type checkers alone.
STANDARD = {*sys.stdlib_module_names, "annotationlib", "_typeshed"}


def layer_of(part):
    if part in LOOSE:
        return LOOSE[part]
    docstring = ast.get_docstring(ast.parse((PACKAGE / part / "__init__.py").read_bytes()))
    return docstring.splitlines()[-1].removeprefix("Layer: ")


def files_of(part):
    return [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]


def imports_of(part):
    """Each dotted name that a part imports, anywhere in its code."""
    for file in files_of(part):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def libraries_of(part):
    return {name.partition(".")[0] for name in imports_of(part)} - STANDARD - {"patchkit"}


def parts_used_by(part):
    inner = {name.split(".")[1] for name in imports_of(part) if name.startswith("patchkit.")}
    return inner.intersection(PARTS) - {part}


def test_every_file_has_a_layer():
    assert {file for part in PARTS for file in files_of(part)} == set(PACKAGE.rglob("*.py"))
    assert {layer_of(part) for part in PARTS} == set(LAYERS)


@pytest.mark.parametrize("part", PARTS)
def test_no_import_goes_up(part):
    allowed = LAYERS[: LAYERS.index(layer_of(part)) + 1]
    assert [used for used in parts_used_by(part) if layer_of(used) not in allowed] == []


def test_each_part_imports_only_from_below_it_in_the_manuals_map():
    manual = (PACKAGE.parent / "docs/development.md").read_text("utf-8")
    table = manual[manual.index("| commands |") :].partition("\n\n")[0]
    rows = [re.findall(r"`(\w+)/?`", row.split("|")[2]) for row in table.splitlines()]
    depth = {part: index for index, row in enumerate(rows) for part in row} | {"__main__": -1}
    assert depth.keys() == set(PARTS)

    above_the_hook = [part for part in PARTS if layer_of(part) != "hook"]
    imports = [(part, used) for part in above_the_hook for used in parts_used_by(part)]
    assert [(part, used) for part, used in imports if depth[used] <= depth[part]] == []


def test_there_are_at_most_eight_loose_modules():
    assert len(list(PACKAGE.glob("*.py"))) <= 8


def test_no_two_classes_have_one_name():
    nodes = (node for file in PACKAGE.rglob("*.py") for node in ast.parse(file.read_bytes()).body)
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_users_process_needs_no_library():
    needed = {part: libraries_of(part) for part in PARTS if layer_of(part) == "hook"}
    assert {part: libraries for part, libraries in needed.items() if libraries} == {}


def test_nothing_imports_what_is_patched():
    assert [part for part in PARTS if libraries_of(part) & {"torch", "vllm"}] == []
