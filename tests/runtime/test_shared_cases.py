"""The runtime's copies of the static model's rules give the answers of the same tables."""

import pytest

from patchkit import runtime
from tests.support.shared_cases import CALLS, OVERRIDES


def function(parameters, body="None"):
    return eval(f"lambda {parameters[1:-1]}: {body}")


def method(parameters):
    return function(f"(self, {parameters[1:-1]})")


@pytest.mark.parametrize("case", CALLS, ids=str)
def test_call_is_taken_for_old_only_if_it_binds(case):
    """No call fits the target as it is, so exactly those that bind under the old parameters are converted."""
    converted = []
    change = runtime.Change("calls", function(case.parameters), to_new={"made": lambda: converted.append(True)})
    adapter = change.function(lambda *rest, made, **options: None)
    try:
        adapter(*range(case.count), **dict.fromkeys(case.keywords))
    except TypeError:
        pass
    assert bool(converted) == (case.takers is not None)


@pytest.mark.parametrize("case", OVERRIDES, ids=str)
def test_override_is_old_or_current(case):
    base = type("Base", (), {"run": method(case.current)})
    runtime.Change("overrides", method(case.old)).method(base, "run")
    subclass = type("Plugin", (base,), {"run": method(case.own)})
    assert getattr(subclass.run, "patchkit_is_old", False) == case.is_old
