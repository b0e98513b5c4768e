"""Which bindings a name refers to."""

import ast
import textwrap

import pytest

from patchkit.plugin.scope_walker import scopes_of


def lines_bound(source):
    """For the `x` in `use(x)`: the lines of all its variable's bindings, and of the latest."""
    scopes = scopes_of(ast.parse(textwrap.dedent(source)), "")
    name = scopes.parents[scopes.names["use"][0]].args[0]
    return [
        sorted(node.lineno for node in nodes) for nodes in (scopes.bindings("x", name), scopes.latest_bindings(name))
    ]


@pytest.mark.parametrize(
    ("source", "every", "latest"),
    [
        ("x = 1\nx = 2\nuse(x)\nx = 3", [1, 2, 4], [2]),
        ("x = 1\nif c:\n x = 2\nuse(x)", [1, 3], [1, 3]),
        ("x = 1\ndef f(): use(x)\nx = 2", [1, 3], [3]),
        ("x = 1\ndef f(x): use(x)", [2], [2]),
        ("x = 1\ndef f(x=use(x)): ...", [1], [1]),
        ("x = 1\nclass C:\n x = 2\n def f(self): use(x)", [1], [1]),
        ("x = 1\nclass C:\n x = use(x)", [1], [1]),
        ("x = 1\n[0 for x in use(x)]", [1], [1]),
        ("x = 1\n[use(x) for x in y]", [2], [2]),
        ("x = 1\ndef f():\n [x := i for i in y]\n use(x)", [3], [3]),
        ("x = 1\ndef f(): use(x)\ndef g():\n global x\n x = 2", [1, 5], [1, 5]),
        ("x = 1\ndef f():\n def g():\n  nonlocal x\n  x = 2\n x = 3\n use(x)", [5, 6], [6]),
        ("x = 1\nmatch y:\n case [*x]: f'{y:{use(x)}}'", [1, 3], [3]),
        ("use(x)", [], []),
    ],
)
def test_bindings_of_a_name(source, every, latest):
    assert lines_bound(source) == [every, latest]
