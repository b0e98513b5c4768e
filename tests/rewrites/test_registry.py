"""A verb is one module and one entry in the registry, and no other code knows it by name."""

import ast
import json
import os
import shutil
from pathlib import Path

import pytest

import patchkit
from patchkit.rewrites.registry import VERBS

PACKAGE = Path(patchkit.__file__).parent
MANUAL = (PACKAGE.parent / "docs/development.md").read_text("utf-8")
NEW_VERB = MANUAL.partition("# patchkit/rewrites/decorate.py\n")[2].partition("```")[0]
LIB = """
def twice(function):
    return lambda: 2 * function()

def f():
    return 21

LIMIT = 1
"""
GOOD = "good: {decorate: 'lib.m:f', by: twice}"


@pytest.fixture
def lib(upstream):
    """Its commands run a copy of patchkit that has the manual's example of a new verb."""
    copy = upstream.folder / "copy/patchkit"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("vllm", "torch"))
    (copy / "rewrites/decorate.py").write_text(NEW_VERB)
    registry = copy / "rewrites/registry.py"
    text = registry.read_text().replace("rewrites import add,", "rewrites import add, decorate,")
    registry.write_text(text.replace("    wrap.VERB,\n", "    wrap.VERB,\n    decorate.VERB,\n"))
    upstream.env["PYTHONPATH"] = os.pathsep.join([str(upstream.site), str(copy.parent)])
    upstream.write("lib/m.py", LIB)
    return upstream


def test_new_verb_works_in_every_command(lib):
    assert lib.output("import lib.m; print(lib.m.f())", GOOD) == "42"
    assert "\n+@twice\n def f():\n" in lib.cli("diff", lib.manifest(GOOD)).stdout
    assert "Decorate" in json.loads(lib.cli("schema").stdout)["$defs"]

    assert lib.cli("lint", lib.manifest(GOOD), "--accept").returncode == 0
    lib.write("lib/m.py", LIB.replace("21", "22"))
    rows = lib.lint(GOOD + "\nvalue: {decorate: 'lib.m:LIMIT', by: twice}")
    assert rows["good"]["state"] == "drifted"
    assert "lib.m:LIMIT is not a function" in rows["value"]["message"]
    assert "reads `thrice`" in lib.lint("typo: {decorate: 'lib.m:f', by: thrice}")["typo"]["message"]

    refused = lib.cli("lint", lib.manifest("bad:\n  decorate: lib.m:f\n  by: 1 +\n"))
    assert refused.stderr.startswith("patches.yaml:5: error: `by` does not parse")


def nodes_in(*folders):
    for folder in folders:
        for file in sorted((PACKAGE / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(file.read_bytes())):
                yield file.relative_to(PACKAGE).as_posix(), node


def compared(node):
    """The expressions that a comparison or a `match` tests, with the items of any collection among them."""
    operands = []
    if isinstance(node, ast.Compare):
        operands = [node.left, *node.comparators]
    elif isinstance(node, ast.Match):
        operands = [node.subject]
    elif isinstance(node, ast.MatchValue):
        operands = [node.value]
    return [item for operand in operands for item in getattr(operand, "elts", [operand])]


def test_no_code_tests_the_name_of_a_patchs_verb():
    tests = [(file, item) for file, node in nodes_in("") for item in compared(node)]
    assert [f"{file}:{item.lineno}" for file, item in tests if getattr(item, "attr", None) == "verb"] == []


def test_code_that_loads_and_applies_patches_compares_nothing_with_a_verbs_name():
    """Elsewhere "moved" and "signature" are also kinds of difference between releases."""
    nodes = nodes_in("patches", "rewrites", "manifests", "engine", "lint")
    literals = [(file, item) for file, node in nodes for item in compared(node) if isinstance(item, ast.Constant)]
    assert [f"{file}:{item.lineno}" for file, item in literals if item.value in VERBS] == []


def test_the_loader_the_engine_and_other_verbs_import_no_verb():
    imports = [
        (file, f"{node.module}.{alias.name}".split("."))
        for file, node in nodes_in("patches", "rewrites", "manifests", "engine")
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    ]
    of_verbs = [(file, name[2]) for file, name in imports if name[:2] == ["patchkit", "rewrites"] and name[2] in VERBS]
    strays = {file for file, verb in of_verbs if not file.startswith(f"rewrites/{verb}/")}
    assert strays == {"rewrites/registry.py"}
