"""The rules of Python that the static model restates, each checked against the interpreter."""

import ast
import importlib.util
import inspect
import random

import pytest

from patchkit.surface import binding, overrides
from patchkit.surface.lineage import Lineages
from patchkit.surface.module_names import import_origin, module_name
from patchkit.surface.parameters import of_arguments
from tests.support.shared_cases import CALLS, MODULE_NAMES, OVERRIDES


def parameters(text):
    return of_arguments(ast.parse(f"def f{text}: pass").body[0].args)


def takers_in_python(case):
    """Each argument is its own number, so that it can be found among the bound ones."""
    function = eval(f"lambda {case.parameters[1:-1]}: None")
    arguments = range(case.count)
    keywords = {name: case.count + index for index, name in enumerate(case.keywords)}
    try:
        function(*arguments, **keywords)
    except TypeError:
        return None
    takers = {}
    for name, value in inspect.signature(function).bind(*arguments, **keywords).arguments.items():
        if isinstance(value, dict):
            value = tuple(value.values())
        takers.update(dict.fromkeys(value if isinstance(value, tuple) else [value], name))
    return tuple(takers[number] for number in sorted(takers))


@pytest.mark.parametrize("case", CALLS, ids=str)
def test_call_binds_as_in_python(case):
    assert takers_in_python(case) == case.takers

    bound = binding.bind(parameters(case.parameters), case.count, case.keywords)
    if case.takers is None:
        assert isinstance(bound, binding.Mismatch)
    else:
        assert tuple(parameter.name for parameter in bound) == case.takers


def test_unpacked_arguments_excuse_only_what_is_missing():
    assert binding.mismatch(parameters("(a, b)"), 1, []) == ("it requires `b`", "b")
    assert binding.mismatch(parameters("(a, b)"), 1, [], more=True) is None
    assert binding.mismatch(parameters("(a, b)"), 1, ["c"], more=True).name == "c"


@pytest.mark.parametrize("case", OVERRIDES, ids=str)
def test_override_is_old_or_current(case):
    own, old, current = map(parameters, (case.own, case.old, case.current))
    assert overrides.is_old(own, old, current) == case.is_old


def test_lineage_is_pythons_in_random_hierarchies():
    generator = random.Random(0)
    accepted = 0
    for _ in range(100):
        classes = [type("Root", (), {})]
        lineages = Lineages(lambda cls: [base for base in cls.__bases__ if base is not object])
        for number in range(12):
            bases = generator.sample(classes, generator.randint(0, min(3, len(classes))))
            try:
                classes.append(type(f"C{number}", tuple(bases), {}))
            except TypeError:
                continue
            accepted += 1
            assert lineages.of(classes[-1]) == list(classes[-1].__mro__[:-1])
    assert accepted > 500


@pytest.mark.parametrize(
    ("hierarchy", "expected"),
    [
        pytest.param("A:BC B:DE C:D", "ABCDE", id="shared base before another"),
        pytest.param("A:BC B:o", "ABCo", id="object comes last"),
        pytest.param("A:?B", "A?B", id="unresolved base"),
        pytest.param("A:BC B:?D C:D?", "ABCD?", id="unresolved bases are not one class"),
        pytest.param("A:GB B:G", "ABG", id="base before its heir"),
        pytest.param("A:BC B:DE C:ED", "ABCED", id="inconsistent"),
        pytest.param("A:BB", "AB", id="repeated base"),
        pytest.param("A:B B:A", "AB?", id="cycle"),
        pytest.param("A:A", "A?", id="its own base"),
    ],
)
def test_lineage_of_unusual_bases(hierarchy, expected):
    """A class is a letter, `o` is object, and `?` cannot be resolved."""
    written = dict(entry.split(":") for entry in hierarchy.split())

    def bases_of(cls):
        return [None if base == "?" else base for base in written.get(cls, "")]

    assert "".join(cls or "?" for cls in Lineages(bases_of, root="o").of("A")) == expected


@pytest.mark.parametrize("package", ["", "a", "a.b", "a.b.c"])
@pytest.mark.parametrize("written", ["x.y", ".", ".x", "..", "..x.y", "...x", "....x"])
def test_relative_import_resolves_as_in_python_or_names_no_module(written, package):
    try:
        expected = importlib.util.resolve_name(written, package)
    except ImportError:
        expected = written
    assert import_origin(ast.parse(f"from {written} import name").body[0], package) == expected


@pytest.mark.parametrize(("path", "name"), MODULE_NAMES)
def test_module_name_of_a_file(path, name):
    assert module_name(path) == name
