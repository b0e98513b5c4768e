import argparse
import ast
import asyncio.tasks
import typing
from pathlib import Path

import pytest

from patchkit.surface.skimming import never_says, skim

BODY = "    a = 1\n    b = 2\n    return a + b"
LAYOUTS = [
    f"def f():\n{BODY}",
    f"x = 1\nasync def f(\n    a=(1, [2]),  # note: (\n    b='):',\n) -> dict[\n    str, int\n]:  # why\n{BODY}  # it's '#'\n\n  # stray\ny = 2\n",
    f"\nclass A:\n  @property\n  def f(self):\n{BODY}\n# comment\n    c = 'é' 'ü'\n  def g(self): ...\n  x = 1\n",
    f'\ndef f():\n{BODY}\n    s = """\ndef g():\n    pass\n"""\n',
    f"\ns = '''\ndef g():\n{BODY}\n'''\nt = '\"\"\"'\ndef f():\n{BODY}\n",
    f"\ndef f():\n{BODY}\n    c = [\n1,\n    ]\n",
    f"\ndef f():\n{BODY} + \\\ny\n",
    f"\ndef f():\n{BODY};\n",
    f"\ntry:\n  def f():\n{BODY}\nexcept E:\n  class A:\n   def g():\n{BODY}\n",
    f"\ndef f():\n{BODY}\n".replace("\n", "\r\n"),
    f"\ndef f():\n{BODY}\n".replace("    ", "\t"),
]


@pytest.mark.parametrize(
    "source",
    [*map(str.encode, LAYOUTS), *(Path(module.__file__).read_bytes() for module in (argparse, asyncio.tasks, typing))],
    ids=lambda source: str(len(source)),
)
def test_the_tree_is_that_of_a_whole_parse(source):
    assert ast.dump(skim(source, "m.py"), include_attributes=True) == ast.dump(
        ast.parse(source), include_attributes=True
    )


def test_a_body_is_parsed_only_when_it_is_read():
    [function] = skim(f"\ndef f():\n{BODY}".encode(), "m.py").body
    assert never_says(function, "raise") and not never_says(function, "return")
    assert len(function.body) == 3 and type(function) is ast.FunctionDef


def test_an_error_counts_outside_a_body_and_not_inside():
    assert [node.name for node in skim(f"\ndef f():\n{BODY} +* 1\ndef g(): ...".encode(), "m.py").body] == ["f", "g"]
    with pytest.raises(SyntaxError) as error:
        skim(f"\ndef f():\n{BODY}\nx = = 1".encode(), "m.py")
    assert error.value.lineno == 6
