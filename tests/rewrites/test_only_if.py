"""`only_if`: a false answer leaves upstream as it is, and a true one gives what the plain patch gives."""

import json

import pytest

from tests.support.engine_runs import patched, patches_of

LIB = '''
    import abc, contextlib, dataclasses, enum, functools
    from os.path import basename

    ROUTES, MODELS = [], {}

    def route(function):
        ROUTES.append(function)
        return function

    def doubled(function):
        return functools.wraps(function)(lambda *args: 2 * function(*args))

    def register(cls):
        assert cls.__name__ not in MODELS
        MODELS[cls.__name__] = cls
        return cls

    def plain(x: int, y=2):
        """Documented."""
        return x + y

    @doubled
    def decorated(x): return x

    @route
    @doubled
    def routed(x): return x

    @contextlib.contextmanager
    def managed(): yield 1

    def generator(): yield 1
    async def coroutine(): return 1
    async def stream(): yield 1

    try:
        from collections import OrderedDict as optional
    except ImportError:
        def optional(): return 1

    LIMIT = 1

    class Base:
        def method(self): return "base"

    class K(Base):
        __secret = 7
        def method(self): return 1
        @staticmethod
        def static(): return 1
        @classmethod
        def made(cls): return 1
        @property
        def size(self): return 1
        @size.setter
        def size(self, value): self.stored = value

    class Child(K): pass

    @register
    class Model:
        kind = 1

    @register
    class Other:
        kind = 1

    @dataclasses.dataclass
    class Settings:
        depth: int = 1

    class Colour(enum.Enum):
        RED = 1

    class Abstract(abc.ABC):
        @abc.abstractmethod
        def run(self): ...
'''
HARDWARE = """
    import os
    calls = []
    def is_old():
        calls.append(1)
        return "old" in os.environ["CHIP"]
    def is_new(): return "new" in os.environ["CHIP"]
    def fails(): raise OSError("no device")
    def needs(chip): ...
    async def awaited(): ...
    IS_OLD = True
"""
PLUGIN = """
    from lib.m import Other as Upstreams
    def nine(*args): return 9
    def listed(original, *args, **kwargs): return [original(*args, **kwargs)]
    class Other(Upstreams): kind = 9
"""
IF_OLD = {"only_if": "hardware:is_old"}
OLD, NEW = {"CHIP": "old"}, {"CHIP": "new"}


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", LIB)
    upstream.write("hardware.py", HARDWARE)
    upstream.write("plugin.py", PLUGIN)
    return upstream


def manifest(*entries, **common):
    return "".join(f"p{index}: {json.dumps(entry | common)}\n" for index, entry in enumerate(entries))


def by_code(name, code):
    return {"replace": f"lib.m:{name}", "code": code}


def by_provider(name, provider="plugin:nine"):
    return {"replace": f"lib.m:{name}", "with": provider}


EVERYTHING = """
    import asyncio, inspect, sys
    from lib.m import *

    async def drained(): return [item async for item in stream()]

    k = K(); k.size = 5
    with managed() as one:
        print(plain(1), decorated(1), routed(1), [route(1) for route in ROUTES], one, list(generator()))
    print(asyncio.run(coroutine()), asyncio.run(drained()), basename("a/b"), optional(), LIMIT)
    print(k.method(), K.static(), K.made(), k.size, k.stored, Child().method(), inspect.signature(plain))
    print(Model.kind, Other.kind, [cls.kind for cls in MODELS.values()], Settings(), Colour.RED.value)
    print([name for name in ("plugin", "colorsys") if name in sys.modules], [name for name in vars(K) if "patchkit" in name])
"""
FUNCTIONS = ["plain", "decorated", "routed", "basename", "optional", "K.method", "K.static", "K.made", "K.size"]
SETS = {
    "replace with": [
        *map(by_provider, FUNCTIONS[:4] + FUNCTIONS[5:]),
        by_provider("Other", "plugin:Other"),
        by_provider("LIMIT", "hardware:IS_OLD"),
    ],
    "replace code": [
        by_code("plain", "import colorsys\ndef plain(x: int, y=2): return x - y + LIMIT"),
        by_code("decorated", "@doubled\ndef decorated(x): return 9"),
        by_code("routed", "@route\n@doubled\ndef routed(x): return 9"),
        by_code("managed", "@contextlib.contextmanager\ndef managed(): yield 9"),
        by_code("generator", "def generator(): yield 9"),
        by_code("coroutine", "async def coroutine(): return 9"),
        by_code("stream", "async def stream(): yield 9"),
        by_code("basename", "def basename(path): return 9"),
        by_code("optional", "def optional(): return 9"),
        by_code("LIMIT", "LIMIT * 20"),
        by_code("K.method", "def method(self): return super().method(), self.__secret"),
        by_code("K.static", "def static(): return 9"),
        by_code("K.made", "@classmethod\ndef made(cls): return cls.__name__"),
        by_code("K.size", "def size(self): return 9"),
        by_code("Model", "@register\nclass Model: kind = 9"),
        by_code("Other", "class Other(Other): kind = 9"),
        by_code("Settings.depth", "9"),
        by_code("Colour.RED", "9"),
    ],
    "wrap": [
        *({"wrap": f"lib.m:{name}", "with": "plugin:listed"} for name in FUNCTIONS if name != "optional"),
        {"wrap": "lib.m:Child.method", "with": "plugin:listed"},
        {"wrap": "lib.m:coroutine", "code": "import colorsys\nasync def hook(original): return [await original()]"},
        {"wrap": "lib.m:LIMIT", "code": "import colorsys\ndef hook(value): return value + 1"},
        {"wrap": "lib.m:Model", "code": "def hook(cls): return type('Model', (cls,), {'kind': 9})"},
    ],
}


@pytest.mark.parametrize("name", SETS)
def test_false_is_as_unpatched_and_true_is_as_without_the_key(lib, name):
    unpatched, always = lib.output(EVERYTHING), lib.output(EVERYTHING, manifest(*SETS[name]))
    conditional = manifest(*SETS[name], **IF_OLD)

    assert always != unpatched
    assert lib.output(EVERYTHING, conditional, env=NEW) == unpatched
    assert lib.output(EVERYTHING, conditional, env=OLD) == always


def test_it_is_asked_once_and_not_before_the_first_call(lib):
    program = """
        import sys, time
        from concurrent.futures import ThreadPoolExecutor
        from lib.m import *
        print("hardware" in sys.modules)
        import hardware
        asked = hardware.is_old
        hardware.is_old = lambda: time.sleep(0.05) or asked()
        print(set(ThreadPoolExecutor(4).map(plain, range(8))), K.static(), hardware.calls)
    """
    patches = manifest(by_provider("plain"), by_provider("K.static"), **IF_OLD)
    assert lib.output(program, patches, env=OLD) == "False\n{9} 9 [1]"


def test_predicate_may_call_its_target_and_gets_upstreams(lib):
    lib.write("probe.py", "import lib.m\ndef is_three(): return lib.m.plain(1) == 3")
    patch = manifest(by_provider("plain"), only_if="probe:is_three")
    assert lib.output("from lib.m import plain; print(plain(1), plain(1))", patch) == "9 9"


def test_class_waits_for_a_predicate_whose_module_imports_the_patched_one(lib):
    lib.write("probe.py", "from lib.m import Settings\ndef is_shallow(): return Settings().depth == 1")
    patch = manifest(by_provider("Other", "plugin:Other"), only_if="probe:is_shallow")
    for first in ("lib.m", "probe", "plugin"):
        program = f"import {first}, lib.m; print(lib.m.Other.kind, lib.m.MODELS['Other'].kind)"
        assert lib.output(program, patch) == "9 9"


def test_predicate_that_fails_is_an_error_that_names_the_patch(lib):
    lib.write("cyclic.py", "from lib.m import Model\ndef holds(): return True")
    lib.write("inside.py", "def holds():\n    import lib.other")
    lib.write("lib/other.py", "SIZE = 1")
    lib.write("disguised.py", "import hardware\nholds = lambda: hardware.awaited()")
    program = "from lib.m import plain; plain(1)"

    error = lib.failure(program, manifest(by_provider("plain"), only_if="hardware:fails"))
    assert "PatchError: patches/p0: `only_if: hardware:fails` raised OSError('no device')" in error
    error = lib.failure(program, manifest(by_provider("plain"), only_if="absent:holds"))
    assert "`only_if: absent:holds` cannot be loaded: No module named 'absent'" in error
    assert "returned a coroutine" in lib.failure(program, manifest(by_provider("plain"), only_if="disguised:holds"))
    assert "the two import each other" in lib.failure(program, manifest(by_code("LIMIT", "2"), only_if="cyclic:holds"))
    both = manifest(by_provider("plain"), {"replace": "lib.other:SIZE", "code": "2"}, only_if="inside:holds")
    assert "needs its answer in order to run" in lib.failure(program, both)


def test_replacements_under_different_predicates_stand_together_until_both_hold(lib):
    entries = [{"wrap": "lib.m:routed", "with": "plugin:listed"}]
    for number, predicate in enumerate(["hardware:is_old", "hardware:is_new"], start=5):
        codes = {
            "routed": f"@route\ndef routed(x): return {number}",
            "Child.method": f"def method(self): return {number}",
            "Settings.depth": str(number),
            "Model": ("@register\n" if number == 6 else "") + f"class Model: kind = {number}",
        }
        entries += [by_code(name, code) | {"only_if": predicate} for name, code in codes.items()]
    program = "from lib.m import *; print(ROUTES[0](1), Child().method(), Settings().depth, MODELS['Model'].kind)"
    outputs = [lib.output(program, manifest(*entries), env={"CHIP": chip}) for chip in ("old", "new", "other")]

    assert outputs == ["[5] 5 5 5", "[6] 6 6 6", "[2] 1 1 1"]
    error = lib.failure(program, manifest(*entries), env={"CHIP": "old new"})
    assert "patches/p4 (hardware:is_old) and patches/p8 (hardware:is_new) replace lib.m:Model" in error


@pytest.mark.parametrize(
    "other",
    [
        {"replace": "lib:f", "with": "mine:g"},
        {"replace": "lib:f", "with": "mine:g", "only_if": "mine:old"},
        {"edit": "lib:f", "find": "1", "with": "2"},
    ],
)
def test_it_conflicts_with_what_is_certain_to_be_in_force_with_it(tmp_path, other):
    conditional = {"replace": "lib:f", "with": "mine:f", "only_if": "mine:old"}
    outcomes, _ = patched(tmp_path, "def f(): return 1\n", conditional, other)
    assert [outcome.state for outcome in outcomes] == ["conflict", "conflict"]


def test_two_replacements_of_a_class_cannot_both_repeat_its_decorator(tmp_path):
    source = "from lib2 import register\n@register\nclass K: ...\n"
    entries = [{"replace": "lib:K", "code": "@register\nclass K: x = 1", "only_if": f"mine:{name}"} for name in "ab"]
    outcomes, _ = patched(tmp_path, source, *entries)
    assert all("they disagree on @register, which both repeat" in outcome.message for outcome in outcomes)


def test_lint_refuses_what_cannot_work(lib):
    causes = {
        "`only_if` names hardware:is_odl, which does not exist (did you mean": {"only_if": "hardware:is_odl"},
        "absent is not found": {"only_if": "absent:is_old"},
        "needs the argument `chip`": {"only_if": "hardware:needs"},
        "does not run when it is called": {"only_if": "hardware:awaited"},
        "is a value": {"only_if": "hardware:IS_OLD"},
    }
    entries = {cause: by_provider("plain") | keys for cause, keys in causes.items()}
    entries |= {
        "is abstract": by_provider("Abstract.run") | IF_OLD,
        "builds on lib.m:generator": by_code("generator", "generator = functools.cache(generator)") | IF_OLD,
        "makes lib.m:K.method a property": by_code("K.method", "@property\ndef method(self): ...") | IF_OLD,
        "reads `typo`": by_code("stream", "async def stream(): yield typo") | IF_OLD,
    }
    rows = lib.lint(manifest(*entries.values())).values()
    assert [(row["state"], cause in row["message"]) for cause, row in zip(entries, rows, strict=True)] == [
        ("broken", True)
    ] * len(entries)


@pytest.mark.parametrize("written", ["hardware.is_old", "hardware:is_old()", "env A=1", "true"])
def test_it_must_name_a_function(lib, command, written):
    file = lib.folder / lib.manifest(manifest(by_provider("plain"), only_if=written))
    status, _, errors = command("lint", file)
    assert status == 2 and "patches.yaml:3: error:" in errors and ":" in errors.partition("next: ")[2]


def test_it_is_part_of_a_patchs_identity_only_if_it_is_given():
    plain, conditional, added = patches_of(by_provider("f"), by_provider("f") | IF_OLD, {"add": "a:b", "code": "1"})
    assert plain.identity == b'{"replace":"lib.m:f","with":"plugin:nine"}' != conditional.identity
    assert added.identity == b'{"add":"a:b","code":"1"}'


def test_caches_tag_follows_the_answer_and_the_predicates_code(lib):
    program = "import lib.m; from patchkit.hook import other_caches; print(other_caches.tag_with_answers())"
    patch = manifest(by_provider("plain"), **IF_OLD)
    old, new, old_again = (lib.output(program, patch, env=env) for env in (OLD, NEW, OLD))
    assert old == old_again != new
    # No answer, no shared cache: CHIP is unset, so the predicate raises.
    assert len({old, new, lib.output(program, patch), lib.output(program, patch)}) == 4
    lib.write("hardware.py", HARDWARE + "    CHANGED = 1")
    assert lib.output(program, patch, env=OLD) != old
