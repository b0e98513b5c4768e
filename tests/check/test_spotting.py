"""A search may find too many files, but none may be missed. Real modules show that."""

import argparse
import ast
import asyncio.selector_events
import logging.handlers
import typing
from pathlib import Path

import pytest

from patchkit.check.searching import spotting
from patchkit.plugin.definitions import calls_its_base
from patchkit.plugin.scope_walker import scopes_of

UNUSUAL = '''
class A:
    """
def in_a_docstring():
    """
    def first(self):
        # super().first()
        local = 1
    after_a_method = 1
    if True:
        def on_a_branch(self): pass
    def second(self):
        """
        super().second()
        """
    def third(self):
        super().third()
def make():
    class Inner:
        inner = 1
        def third(self): pass
'''
MODULES = (argparse, asyncio.selector_events, logging.handlers, typing)


@pytest.mark.parametrize("text", [UNUSUAL, *(Path(module.__file__).read_text() for module in MODULES)], ids=len)
def test_every_member_is_spotted(text):
    scopes = scopes_of(ast.parse(text), "")
    bindings = [scopes.inside[cls].bindings for cls in scopes.classes]
    assert set().union(*bindings) <= spotting.member_names(text)

    nodes = (node for of_class in bindings for of_name in of_class.values() for node in of_name)
    replacing = {node.name for node in nodes if isinstance(node, ast.FunctionDef) and not calls_its_base(node)}
    assert replacing <= spotting.replacing_methods(text)


def test_a_local_variable_and_a_method_that_calls_its_base_are_not():
    text = UNUSUAL.partition("def make")[0]
    assert "local" not in spotting.member_names(text)
    assert spotting.replacing_methods(text) == {"first", "second", "on_a_branch"}
