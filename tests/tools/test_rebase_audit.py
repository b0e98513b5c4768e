"""The benchmark's check of a merge must itself see what is lost, doubled or misplaced."""

import pytest

from tools.bench.rebase_audit import audit

MODULE = "def f():\n    {}\n    first()\n    {}\n\ndef g():\n    {}\n    second()\n"


def module(*statements):
    return MODULE.format(*statements).encode()


@pytest.mark.parametrize(
    "ours, theirs, merged, fault",
    [
        (("a()", "", ""), ("", "b()", ""), ("a()", "b()", ""), None),
        (("a()", "", ""), ("a()", "b()", ""), ("a()", "b()", ""), None),
        (("a()", "", ""), ("", "b()", ""), ("", "b()", ""), "id=a occurs 0 times"),
        (("a()", "", ""), ("", "b()", ""), ("a()", "", ""), "id=b occurs 0 times"),
        (("a()", "", ""), ("", "a()", ""), ("a()", "a()", ""), "doubled: a()"),
        (("a()", "", ""), ("", "b()", ""), ("", "b()", "a()"), ".g is not as"),
    ],
)
def test_the_audit(ours, theirs, merged, fault):
    faults = audit(module("", "", ""), module(*ours), module(*theirs), module(*merged))
    assert fault in "\n".join(faults) if fault else faults == []
