import argparse
import ast
import asyncio.tasks
import re
import typing
from pathlib import Path

import pytest

from patchkit.surface.model import Surface
from patchkit.surface.skimming import never_says, skim
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld
from tests.support.plugin_model import write_files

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
    f'\ndef f():\n    """\n\tA tab.\n"""\n{BODY}\n',
    # Three quotes that open no long string, or not where they begin.
    f'\ndef f():\n    s = "a""""\ndef g():\n"""  # """\n{BODY}\ndef h():\n{BODY}\n',
    f"\ndef f():\n    s = 'a\\\n  \"\"\"'\n{BODY}\ndef g():\n{BODY}\n    '''\"\"\"'''\n",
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


def test_a_text_may_count_only_with_what_follows_it():
    [function] = skim(f"\ndef f(self):\n    self.ab.c = 1\n{BODY}".encode(), "m.py").body
    whole_name = re.compile(rb"(?![\w.])")
    assert never_says(function, ".a", then=whole_name) and never_says(function, ".ab", then=whole_name)
    assert not never_says(function, ".c", then=whole_name)


def test_a_module_that_is_kept_but_not_asked_for_again_is_freed_next_time(tmp_path):
    write_files(tmp_path, {"lib/__init__.py": "", "lib/a.py": "x = 1", "lib/b.py": "x = 2"})
    surface = Surface(GivenWorld(FolderTree("lib", str(tmp_path / "lib"))))
    a, b = (surface.find(Target.parse(f"lib.{name}:x")).definition.module for name in "ab")
    surface.forget(keep=["lib.a", "lib.b"])
    assert surface.module("lib.a") is a
    assert surface.parsed == ["lib.a"]
    surface.forget(keep=surface.parsed)
    assert a.is_parsed and not b.is_parsed
