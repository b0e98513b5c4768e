"""A changed result goes back to its old form only for a caller that plainly has no use for the current one."""

import subprocess
import sys

import pytest

from tools.store import ROOT

LIBRARY = """
from patchkit.runtime.result_uses import wants_old_result

class Old(list):
    shape = "shape"
    def to(self, device): return self

class Current(dict):
    ids = [1, 2]
    def to(self, device): return self

given = []

def encode():
    old, current = Old([1, 2]), Current(ids=[1, 2])
    signs = ["len()", "ids=", "[slice]", "arithmetic", "== [many]", "iteration"]
    given.append(old if wants_old_result("encode", old, current, signs, (".to",)) else current)
    return given[-1]
"""
CURRENT = [
    "encode()",
    "print(encode())",
    "encode().ids",
    "class own: len = print\nown.len(encode())",
    "x = encode().to(0); dict(**x); len(x)",
    "x = encode(); len(x); x['ids']",
    "x = encode(); y = x.shape if isinstance(x, list) else None",
    "x = encode(); y = len(x) if 'ids' in x else None",
    "x = encode(); x = list(x.values())[0]; x[1:]",
    "x = [3]; len(x); x = encode()",
    "def other(x): return len(x)\nx = encode()\ndef later(x): return len(x)",
    "def helper(): return encode()\nhelper()['ids']",
    "alias = encode\nlen(alias())",
    "exec('len(encode())')",
]
OLD = [
    "encode().shape",
    "len(encode())",
    "x = encode(\n).to(0)\nx = x.to(1)\nx.shape",
    "x: list = encode(); x[1:]",
    "x = encode(); x += [3]",
    "dict(ids=encode())",
    "{'ids': encode()}",
    "assert encode() == [1, 2]",
    "[token for token in encode()]",
    "def helper(): return encode()\nhelper() + [3]",
]


@pytest.mark.parametrize(("use", "kind"), [*((use, "Current") for use in CURRENT), *((use, "Old") for use in OLD)])
def test_the_callers_use_decides(tmp_path, use, kind):
    library = {}
    exec(LIBRARY, library)
    program = tmp_path / "program.py"
    program.write_text(use)

    exec(compile(use, str(program), "exec"), {"encode": library["encode"]})

    assert [type(result).__name__ for result in library["given"]] == [kind]


def test_a_program_on_the_command_line_is_read_too():
    command = [sys.executable, "-c", f"{LIBRARY}\nprint(encode().shape)", "an argument"]

    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout == "shape\n"
