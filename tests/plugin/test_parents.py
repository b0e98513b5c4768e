import argparse
import ast
import random
import typing
from pathlib import Path

import pytest

from patchkit.plugin.parents import Parents

UNUSUAL = """
@first(1)
@second
class A(B, key=lambda x=2: x):
    a = 1; b = [
        2]; c = 3
try:
    if a: b
    elif c: d
except (E, F) as error: g
else: h
finally: i
match a:
    case [1, *rest] if rest: j
with a as b, c: k
"""


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "source", [UNUSUAL, *(Path(module.__file__).read_text() for module in (argparse, typing))], ids=len
)
def test_each_node_has_the_parent_that_a_whole_walk_gives(source, seed):
    tree = ast.parse(source)
    pairs = [(child, node) for node in ast.walk(tree) for child in ast.iter_child_nodes(node) if child._attributes]
    for child, parent in random.Random(seed).sample(pairs, 40):
        assert Parents(tree)[child] is parent
    parents = Parents(tree)
    assert all(parents[child] is parent for child, parent in pairs)


def test_the_module_and_a_node_of_another_tree_have_none():
    tree = ast.parse("a = 1")
    parents = Parents(tree)
    assert parents.get(tree) is None
    assert ast.parse("a = 1").body[0] not in parents
