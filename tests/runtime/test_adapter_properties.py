"""For generated pairs of signatures, an adapted call binds as the mapping says, or raises."""

import functools
import inspect
import random

import pytest

from patchkit.runtime import Change
from patchkit.runtime.signature.overrides import adapter_for


def function(generator, names):
    names = generator.sample(names, len(names))
    optional_from, keywords_from = (generator.randint(0, len(names)) for _ in range(2))
    parts = [f"{name}='{name}-default'" if index >= optional_from else name for index, name in enumerate(names)]
    if keywords_from < len(names):
        parts.insert(keywords_from, "*")
    return eval(f"lambda {', '.join(parts)}: dict({', '.join(f'{name}={name}' for name in names)})")


def bind(callee, args, kwargs):
    try:
        return inspect.signature(callee).bind(*args, **kwargs).arguments
    except TypeError:
        return None


def converted(given, source, target, renamed, dropped):
    """The design's rules, spelled out slowly. None is a TypeError."""
    before, after = renamed
    wanted, defaults = inspect.signature(target).parameters, inspect.signature(source).parameters
    values = {name: value for name, value in given.items() if name != before}
    if before in given or wanted[after].default is inspect.Parameter.empty:
        values[after] = ("mapped", given.get(before, defaults[before].default))
    for name in [name for name in values if name not in wanted]:
        if values.pop(name) != defaults[name].default and name not in dropped:
            return None
    for name, parameter in wanted.items():
        if name not in values and parameter.default is parameter.empty and name in defaults:
            values[name] = defaults[name].default
    return None if bind(target, (), values) is None else target(**values)


def decorated(function):
    return functools.wraps(function)(lambda *args, **kwargs: function(*args, **kwargs))


def outcome(callee, args, kwargs):
    try:
        return callee(*args, **kwargs)
    except TypeError:
        return None


@pytest.mark.parametrize("seed", range(30))
def test_bare_and_decorated_implementations_get_the_same_calls(seed):
    """Only the bare one gets an adapter with named parameters."""
    generator = random.Random(seed)
    for _ in range(10):
        shared = ["a", "b", "c"][: generator.randint(0, 3)]
        layout = generator.getstate()
        old = function(generator, [*shared, "before", *["gone"] * (seed % 2)])
        if seed % 3:
            generator.setstate(layout)  # most real changes leave the other parameters in place
        new = function(generator, [*shared, "after", *["fresh"] * (seed % 2)])
        extended = function(generator, [*shared, "after", "extra"])
        change = Change(
            "test",
            old,
            to_new={"after": lambda before: ("mapped", str(before))},
            to_old={"before": lambda after: ("mapped", after)},
            old_call_if=lambda before: before != 0,
        )
        pairs = [(change.function(decorated(new)), change.function(new))]
        pairs += [
            (adapter_for(change, decorated(each), False), adapter_for(change, each, False)) for each in (old, extended)
        ]
        for _ in range(80):
            args = [generator.choice([0, index + 1]) for index in range(generator.randint(0, 5))]
            names = list(inspect.signature(generator.choice([old, new, extended])).parameters)[len(args) :]
            names += generator.sample(["a", "before", "after", "gone"], generator.random() < 0.2)
            kwargs = {
                name: generator.choice([0, name, f"{name}-default"]) for name in names if generator.random() < 0.8
            }
            for general, direct in pairs:
                assert not general or outcome(direct, args, kwargs) == outcome(general, args, kwargs)


@pytest.mark.parametrize("seed", range(150))
def test_adapted_call_binds_as_the_mapping_says_or_raises(seed):
    generator = random.Random(seed)
    shared = ["a", "b", "c"][: generator.randint(0, 3)]
    old = function(generator, [*shared, "before", *["gone"] * generator.randint(0, 1)])
    new = function(generator, [*shared, "after", *["fresh"] * generator.randint(0, 1)])
    dropped = generator.sample(["gone", "fresh"], generator.randint(0, 2))
    mappings = {
        "to_new": {"after": lambda before: ("mapped", before)},
        "to_old": {"before": lambda after: ("mapped", after)},
    }
    change = Change("test", old, drop=dropped, **mappings)
    for_old_callers, old_override = change.function(new), adapter_for(change, old, has_receiver=False)

    for _ in range(60):
        args = [f"argument-{index}" for index in range(generator.randint(0, 4))]
        names = list(inspect.signature(generator.choice([old, new])).parameters)[len(args) :]
        kwargs = {name: generator.choice(["value", f"{name}-default"]) for name in names if generator.random() < 0.8}
        as_old, as_new = bind(old, args, kwargs), bind(new, args, kwargs)
        expected = {for_old_callers: None, old_override: None}
        if as_new is not None:
            expected[for_old_callers] = new(*args, **kwargs)
            expected[old_override] = converted(as_new, new, old, ("after", "before"), dropped)
        elif as_old is not None:
            expected[for_old_callers] = converted(as_old, old, new, ("before", "after"), dropped)
            expected[old_override] = old(*args, **kwargs)
        for adapted, value in expected.items():
            if value is None:
                with pytest.raises(TypeError):
                    adapted(*args, **kwargs)
            else:
                assert adapted(*args, **kwargs) == value
