"""Which changes of a moved definition the audit puts before a reader."""

import pytest

from tools.catalogue_audit import suspicions


def function(parameters, *lines):
    return "\n    ".join([f"def f({parameters}):", *lines])


PLAIN = function("x", "return g(x)")
FIRST, SECOND = "if x.a: return 1", "if x.b: return 2"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (PLAIN, function("x: int", '"Documented."', "import lib", "return lib._g(x)")),
        (PLAIN, function("x", "assert x", "if x < 0: raise ValueError(x)", "logger.info(x)", "return g(x)")),
        (PLAIN, function("x, twice=False", "if twice: x = 2 * x", "return g(x, twice=twice)")),
        (PLAIN, function("x, by=None", "return g(x) if by is None else g(x * by)")),
        ("class A:\n    size = 1", "class A:\n    size: int = 1\n    def more(self): return 2"),
    ],
    ids=["spelling", "checks", "switch", "option", "new member"],
)
def test_what_an_old_call_cannot_notice_is_passed_over(old, new):
    assert suspicions(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        (PLAIN, function("x", "x = fall_back(x)", "return g(x)"), "computation"),
        (PLAIN, function("x", "return h(x)"), "computation"),
        (PLAIN, function("x, restore=True", "if restore: x.restore()", "return g(x)"), "computation"),
        (PLAIN, function("x", "if x.is_number: return x", "return g(x)"), "branches"),
        (function("x", FIRST, SECOND), function("x", SECOND, FIRST), "order of branches"),
        (function("x=1", "return x"), function("x=2", "return x"), "default"),
        (function("x, y", "return x - y"), function("y, x", "return x - y"), "order of parameters"),
        (function("**options", "return 1"), function("x=0, **options", "return 2 if x else 1"), "branches"),
        ("class A:\n    modules = []", "class A:\n    modules = {}", "value"),
        ("has_x = find('x')", "def has_x(): return find('x')", "value"),
    ],
)
def test_a_change_that_an_old_call_may_notice_is_named(old, new, kind):
    [suspicion] = suspicions(old, new)

    assert suspicion.kind == kind
    assert suspicion.diff()
