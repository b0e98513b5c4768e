"""Each verb on a module in this Python's newest syntax: from 3.14, t-strings, `except A, B:` and lazy annotations."""

import sys

import pytest

IS_NEW = sys.version_info >= (3, 14)
MODULE = '''
    {future}
    from dataclasses import dataclass

    def render(name: Absent, width=3) -> Absent:
        text = {prefix}"""{{name!r:>{{width}}}}
    def fake(): {{{{"""
        try:
            int(name)
        except {errors}:
            marker = 1
        return marker

    class Box:
        def grow(self, amount: Absent, into: Box = None) -> Box:
            return amount

    @dataclass
    class Config:
        size: Later | None = 2

    class Later: ...
    def kept(value: Absent): return "old"
'''.format(
    future="" if IS_NEW else "from __future__ import annotations",
    prefix="t" if IS_NEW else "f",
    errors="ValueError, TypeError" if IS_NEW else "(ValueError, TypeError)",
)
PATCHES = """
    edit: {edit: 'lib.m:render', find: marker = 1, with: marker = 10}
    signature: {signature: 'lib.m:render', old: '(old, width=3)', to_new: {name: old}}
    wrap: {wrap: 'lib.m:Box.grow', code: 'def hook(original, *args): return -original(*args)'}
    moved: {moved: 'lib.m:Config.length', to: 'lib.m:Config.size'}
    replace: {replace: 'lib.m:kept', code: 'def kept(value: Later): return "new"'}
    add: {add: 'lib.m:fake', code: 'def fake(): return "added"'}
"""


def test_every_verb(upstream):
    upstream.write("lib/m.py", MODULE)
    program = "from lib.m import *; print(render(old='x'), Box().grow(2), Config(length=5).size, kept(1), fake())"
    assert upstream.output(program, PATCHES) == "10 -2 5 new added"


@pytest.mark.usefixtures("short_tmpdir")
def test_the_default_start_method_is_patched(upstream):
    upstream.write("lib/m.py", MODULE)
    program = """
        from concurrent.futures import ProcessPoolExecutor
        from lib.m import render
        if __name__ == "__main__":
            with ProcessPoolExecutor(1) as pool:
                print(pool.submit(render, "x").result())
    """
    assert upstream.output(program, PATCHES) == "10"
