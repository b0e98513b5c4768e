"""`fix` keeps the comments and the layout of the lists that it rearranges."""

import textwrap

import pytest

START = "from lib.model import Model\nfrom lib.ops import scale\n"

CASES = {
    "an argument goes": (
        """
        scale(
            1,
            legacy=3,
            quiet=False,
        )
        """,
        """
        scale(
            1,
            loud=not False,
        )
        """,
    ),
    "its comment stays": (
        """
        scale(1,  # the value
              legacy=3,  # of old
              quiet=False)
        """,
        """
        scale(1,  # the value
              loud=not False,
              # of old
              )
        """,
    ),
    "a comment in an argument's parentheses": (
        """
        scale(1, quiet=(  # why
            0 or 1))
        """,
        """
        scale(1, loud=not (  # why
            0 or 1))
        """,
    ),
    "a parameter takes the old one's comment": (
        """
        class Mine(Model):
            def post(
                self,
                output,  # what came out
                n=0,
            ):
                '''Doubles it.'''

                # twice
                return 2 * output
        """,
        """
        class Mine(Model):
            def post(
                self,
                outputs,  # what came out
                n=0,
            ):
                '''Doubles it.'''

                output = outputs["default"]
                # twice
                return 2 * output
        """,
    ),
    "parameters stay aligned": (
        """
        class Mine(Model):
            def post(self, output,  # what came out
                     *, n=0): ...
        """,
        """
        class Mine(Model):
            def post(self,
                     outputs,  # what came out
                     n=0,
                     ): output = outputs["default"]; ...
        """,
    ),
    "a body on its header's line": (
        """
        class Mine(Model):
            def post(self, output, *, n): return output
        """,
        """
        class Mine(Model):
            def post(self, outputs, n=0): output = outputs["default"]; return output
        """,
    ),
    "a directive is for every name": (
        """
        if Model:
            from lib.utils import port, stays  # noqa: F401
        """,
        """
        if Model:
            from lib.net import port  # noqa: F401
            from lib.utils import stays  # noqa: F401
        """,
    ),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_before_and_after(upstream, fix, case, newline):
    before, after = ((START + textwrap.dedent(code)).replace("\n", newline).encode() for code in CASES[case])
    file = upstream.write("plugin/main.py", before)
    assert fix()[0] == 0
    assert file.read_bytes() == after
