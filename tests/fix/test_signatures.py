"""`fix` for `signature` patches. A fixed plugin must run on the new upstream with no patchkit."""

import textwrap

import pytest


def test_calls(repaired):
    output, text = repaired(
        """
        from lib.ops import scale
        from lib.model import Model
        def say(value):
            print(value, end=" ")
            return value
        print(scale(say(1), times=say(1) + 1, quiet=say(0) or 1), scale(2, True, None, 3))
        print(scale(
            scale(1, quiet=True)[1],  # nested
            legacy=3,
            quiet=False,  # why
        ), Model().post([1], 2), Model.post(Model(), output=5))
        """
    )
    assert output.splitlines() == ["1 1 0 (1, False, 20) (2, False, 30)", "(False, True, 10) ([1], 2) (5, 0)"]
    assert "loud=not False,  # why" in text and "# nested" in text


def test_keyword_calls_need_no_release(repaired):
    assert repaired("from lib.ops import scale\nprint(scale(1, quiet=True))", release=False)[0] == "(1, False, 10)"


def test_overrides(repaired):
    output, text = repaired(
        """
        from lib.model import Model
        class Mine(Model):
            def post(self, output: int, n: int = 0):
                '''Adds one.'''
                # one more
                return super().post(output + 1, n)
        class Deeper(Mine):
            def post(self, output, n=0): return super().post(output * 10, n=n)
        print(Mine().run()[1], Deeper().run()[1], Deeper().post(output=2))
        """
    )
    assert output == "(2, 2) (11, 2) (21, 0)"
    expected = (
        "def post(self, outputs, n: int = 0):\n    '''Adds one.'''\n    output = outputs[\"default\"]\n    # one more"
    )
    assert textwrap.indent(expected, "    ") in text


def test_an_awaited_argument(repaired):
    source = """
        import asyncio
        from lib.ops import scale
        async def main(): return scale(1, quiet=await asyncio.sleep(0, True))
        print(asyncio.run(main()))
        """
    assert repaired(source)[0] == "(1, False, 10)"


def test_an_override_that_passes_its_base_a_result_of_its_base(repaired):
    source = """
        from lib.model import Model
        class Mine(Model):
            def post(self, output, n=0): return super().post(super().post(output, 1), n)
        print(Mine().run()[1])
        """
    assert repaired(source)[0] == "((1, 1), 2)"


def test_a_mapping_that_uses_a_parameters_name_as_an_attribute_and_a_keyword(repaired):
    manifest = "p: {signature: 'lib.ops:scale', old: '(x, real)', to_new: {factor: 'dict(real=real.real)'}}"
    assert repaired("from lib.ops import scale\nprint(scale(1, 2))", manifest=manifest)[0] == "(1, True, {'real': 2})"


def test_a_renamed_field_needs_no_mapping_of_its_own(repaired):
    manifest = """
        field: {moved: "lib.model:Config.n", to: "lib.model:Config.count"}
        constructor: {signature: "lib.model:Config", old: "(legacy, n)", drop: legacy}
        """
    assert repaired("from lib.model import Config\nprint(Config(0, 5).count)", manifest=manifest)[0] == "5"


def test_a_current_call_may_use_a_positional_only_name_as_a_keyword(upstream, fix):
    upstream.write("lib/ops.py", "def scale(x, /, loud=True, **options): ...\n")
    upstream.write("plugin/main.py", "from lib.ops import scale\nscale(1, x=2)\n")
    manifest = "p: {signature: 'lib.ops:scale', old: '(..., quiet=False)', to_new: {loud: not quiet}}"
    assert fix("--diff", manifest=manifest)[:2] == (0, "")


CONSTRUCTOR = "p: {signature: 'lib.engine:Engine', old: '(self, quiet=False)', to_new: {loud: not quiet}}"


@pytest.fixture
def engine(upstream):
    upstream.write("lib/engine.py", "class Engine:\n    def __init__(self, *, loud=True): print(loud)\n")


def test_a_dataclass_keeps_the_calls_of_its_generated_constructor(upstream, fix, engine):
    upstream.write(
        "plugin/main.py",
        """
        from dataclasses import dataclass
        from lib.engine import Engine
        @dataclass
        class Mine(Engine):
            size: int
        print(Mine(3).size)
        """,
    )
    assert fix(manifest=CONSTRUCTOR)[0] == 0
    assert upstream.output("import plugin.main") == "3"


def test_an_old_keyword_in_a_mixins_call_of_the_next_constructor_is_listed(upstream, fix, engine):
    upstream.write("plugin/quiet.py", "class Quiet:\n    def __init__(self): super().__init__(quiet=True)\n")
    upstream.write(
        "plugin/main.py", "from lib.engine import Engine\nfrom .quiet import Quiet\nclass Mine(Quiet, Engine): ...\n"
    )
    status, _, errors = fix(manifest=CONSTRUCTOR)
    assert status == 1
    assert "quiet.py:2: left: this may be an old call of lib.engine:Engine, but Quiet is a mixin of Mine" in errors


def test_a_module_in_a_class_attribute_is_followed_through_self(upstream, fix):
    upstream.write("plugin/main.py", "import lib.utils\nclass P:\n    u = lib.utils\n    def f(self): self.u.size()\n")
    status, _, errors = fix()
    assert status == 1
    assert "main.py:4: left: lib.utils:size is now lib.net:length" in errors
