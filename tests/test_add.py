import pytest


def test_name_that_exists_is_left_alone(upstream):
    upstream.write("lib/base.py", "class Base:\n def method(self): ...")
    upstream.write("lib/m.py", "from lib.base import *\nfrom os import sep\nclass K(Base): pass")
    targets = ["lib.m:sep", "lib.m:Base", "lib.m:K.method", "lib.base"]
    manifest = "\n".join(f"p{index}: {{add: '{target}', code: '1'}}" for index, target in enumerate(targets))
    assert set(upstream.states(manifest).values()) == {"obsolete"}
    assert upstream.output("from lib.m import *; print(sep)", manifest) == "/"


def test_name_is_added_before_an_importer_needs_it(upstream):
    upstream.write("lib/frame.py", b"# coding: latin-1\r\nfrom __future__ import annotations\r\nbase = '\xe9'")
    upstream.write("lib/__init__.py", "from lib.frame import Output")
    manifest = """
        a:
          add: lib.frame:Output
          code: |
            import math
            class Output:
                def get(self) -> Undefined:
                    return base, math.floor(1.5)
    """
    program = "import lib, inspect; print(ascii(lib.Output().get()), inspect.getsource(lib.Output.get).split()[1])"
    assert "cannot import name 'Output'" in upstream.failure(program)
    assert upstream.output(program, manifest) == "('\\xe9', 1) get(self)"


@pytest.mark.parametrize(("flag", "expected"), [("1", "upstream"), ("", "added")])
def test_name_on_a_branch_is_added_only_where_the_branch_is_not_taken(upstream, flag, expected):
    upstream.write("lib/m.py", "import os\nif os.environ['FLAG']:\n    x = 'upstream'")
    manifest = """a: {add: 'lib.m:x', code: "'added'"}"""
    assert upstream.output("from lib.m import x; print(x)", manifest, env={"FLAG": flag}) == expected


def test_member_has_super_and_private_names_and_fills_an_abstract_method(upstream):
    source = """
        import abc
        class Base:
            def describe(self): return "base"
        class K(Base):
            __secret = 4
        class Needs(K, abc.ABC): pass
    """
    upstream.write("lib/m.py", source)
    manifest = """
        a:
          add: lib.m:K.extra
          code: |
            import math
            @property
            def extra(self):
                return super().describe(), math.isqrt(self.__secret)
    """
    assert upstream.output("from lib.m import *; print(Needs().extra)", manifest) == "('base', 2)"


def test_field_joins_the_dataclass_and_member_the_enum(upstream):
    upstream.write(
        "lib/m.py", "import dataclasses, enum\nclass E(enum.Enum): A = 1\n@dataclasses.dataclass\nclass K:\n\ta: int"
    )
    manifest = "a: {add: 'lib.m:K.b', code: 'b: int = 2'}\nb: {add: 'lib.m:E.B', code: '2'}"
    assert upstream.output("from lib.m import *; print(K(1), K(1, b=3).b, E(2))", manifest) == "K(a=1, b=2) 3 E.B"


def test_whole_module_and_a_module_inside_it(upstream):
    upstream.write("lib/__init__.py", "x = 1")
    manifest = """
        a: {add: lib.six, code: "from __future__ import annotations\\nfrom lib import x"}
        b: {add: lib.six.moves, code: "from .. import x as y"}
        c: {add: 'lib.six:z', code: "x + 1"}
    """
    assert upstream.output("from lib.six.moves import y; from lib.six import x, z; print(x, y, z)", manifest) == "1 1 2"


def test_outcomes(upstream):
    upstream.write("lib/m.py", "helper = 1")
    manifest = """
        no-module: {add: 'lib.gone:x', code: '1'}
        no-class: {add: 'lib.m:Gone.x', code: '1'}
        takes-a-name: {add: 'lib.m:y', code: 'helper = y = 2'}
        one: {add: 'lib.m:x', code: '1'}
        two: {add: 'lib.m:x', code: '2'}
        twin: {add: 'lib.m:z', code: 'z = 1'}
        other-twin: {add: 'lib.m:z', code: 'z = 1', why: the same}
    """
    assert list(upstream.states(manifest).values()) == ["broken"] * 3 + ["conflict"] * 2 + ["applies"] * 2


def test_coding_line_after_a_shebang_with_crlf(upstream):
    upstream.write("lib/m.py", b"#!/bin/python\r\n# coding: latin-1\r\nx = '\xe9'\r\n")
    patch = "p: {add: 'lib.m:y', code: \"'é'\"}"
    assert upstream.output("from lib.m import x, y; print(ord(x), ord(y))", patch) == "233 233"
