"""`signature` under upstream's decorators, which must go on doing what they did."""

import sys

import pytest

LIBRARY = """
    import contextlib, functools, pydantic
    ROUTES = {}
    def route(function):
        ROUTES[function.__name__] = function
        return function
    def mark(function):
        function._is_marked = True
        return function
    def checked(function):
        @functools.wraps(function)
        def wrapper(s): return function(s)
        return wrapper
    class hybrid:
        def __init__(self, function): self.function = function
        def __get__(self, instance, owner): return functools.partial(self.function, instance or owner)
    class Command:
        def __init__(self, function): self.function = function
        def __call__(self, *args, **kwargs): return self.function(*args, **kwargs)

    @route
    async def routed(s): return s
    @mark
    @checked
    def marked(s): return s
    @Command
    def command(s): return s
    @functools.cache
    def cached(s): return s
    @contextlib.contextmanager
    def managed(s): yield s
    class Timer:
        @hybrid
        def either(self, s): return s
        @functools.singledispatchmethod
        def dispatched(self, kind, s): return s
        @dispatched.register
        def _(self, kind: str, s): return "text"
        @mark
        @classmethod
        def made(cls, s): return s
    class Config(pydantic.BaseModel):
        size: int
        @pydantic.field_validator("size")
        @classmethod
        def positive(cls, s): return max(s, 1)
"""
OLD = dict.fromkeys(["routed", "marked", "command", "cached", "managed"], "(ms)")
OLD |= dict.fromkeys(["Timer.either", "Timer.made", "Config.positive"], "(self, ms)")
OLD["Timer.dispatched"] = "(self, kind, ms)"
PATCHES = "\n".join(
    f"{name}: {{signature: 'lib.m:{name}', old: '{old}', to_new: {{s: ms / 1000}}}}" for name, old in OLD.items()
)
HEAD = "import asyncio, inspect\nfrom lib.m import *\n"


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", LIBRARY)
    return upstream


def test_decorators_do_what_they_did(lib):
    program = f"""{HEAD}
print(ROUTES["routed"] is routed, inspect.iscoroutinefunction(routed), inspect.signature(routed), marked._is_marked)
print(type(command).__name__, cached(1), cached.cache_info().misses, Config(size=-5).size)
print(Timer.either(1), Timer().dispatched("a", 1), vars(Timer)["made"]._is_marked, type(vars(Timer)["either"]).__name__)
"""
    assert (
        lib.output(program, PATCHES) == lib.output(program) == "True True (s) True\nCommand 1 1 1\n1 text True hybrid"
    )


def test_old_calls_work_on_every_route(lib):
    program = f"""{HEAD}
print(asyncio.run(ROUTES["routed"](ms=500)), marked(ms=500), command(ms=500), command.function(ms=500), cached(ms=500))
print(managed(ms=500).__enter__(), Timer.either(ms=500), Timer().dispatched(0, ms=500), Timer.made(ms=500))
print(Config.positive(ms=5000))
"""
    assert "unexpected keyword argument 'ms'" in lib.failure(program)
    assert lib.output(program, PATCHES) == "0.5 0.5 0.5 0.5 0.5\n0.5 0.5 0.5 0.5\n5.0"


@pytest.mark.parametrize(
    "other",
    [
        "{wrap: 'lib.m:f', code: 'def hook(original, s): return original(s) + 1'}",
        "{replace: 'lib.m:f', code: 'def f(s): return s + 1'}",
        "{edit: 'lib.m:f', find: return s, with: return s + 1}",
    ],
    ids=["wrap", "replace", "edit"],
)
def test_other_verbs_on_the_same_function_get_current_calls(upstream, other):
    upstream.write("lib/m.py", "import functools\n@functools.cache\ndef f(s):\n    return s")
    manifest = f"a: {{signature: 'lib.m:f', old: (ms), to_new: {{s: ms / 1000}}}}\nb: {other}"
    assert upstream.output("from lib.m import f; print(f(ms=500), f(1))", manifest) == "1.5 2"


def test_function_that_is_compiled_from_its_source_is_refused(upstream):
    upstream.write("lib/m.py", "import triton\n@triton.jit\ndef kernel(s): ...")
    row = upstream.lint("a: {signature: 'lib.m:kernel', old: (ms), to_new: {s: ms}}")["a"]
    assert row["state"] == "broken" and "compiled from its source" in row["message"]


def test_lazy_module_that_stands_in_for_itself(upstream):
    lazy = """
        import importlib, sys, types, typing
        class Lazy(types.ModuleType):
            def __getattr__(self, name):
                if name not in ("sleep", "Timer"[:]): raise AttributeError(name)
                return getattr(importlib.import_module("lib.inner"), name)
        if typing.TYPE_CHECKING:
            from lib.inner import Timer, sleep
        else:
            stand_in = Lazy(__name__)
            stand_in.__path__ = __path__
            sys.modules[__name__] = stand_in
    """
    upstream.write("lib/__init__.py", lazy)
    upstream.write("lib/inner.py", "def sleep(s): return s\nclass Timer:\n def wait(self, s): return s")
    manifest = """
        a: {moved: 'lib:sleep_ms', to: 'lib:sleep'}
        b: {signature: 'lib:sleep', old: (ms), to_new: {s: ms / 1000}}
        c: {moved: 'lib:Timer.wait_ms', to: 'lib:Timer.wait'}
        d: {signature: 'lib:Timer.wait_ms', old: '(self, ms)', to_new: {s: ms / 1000}}
    """
    program = "from lib import Timer, sleep, sleep_ms; print(sleep(ms=500), sleep_ms(500), Timer().wait_ms(500))"
    assert "sleep_ms" in upstream.failure(program)
    assert upstream.output(program, manifest) == "0.5 0.5 0.5"


def test_annotations_that_cannot_be_evaluated(upstream):
    """From Python 3.14 they may be bare, and are evaluated by whoever reads them."""
    late = "Missing" if sys.version_info >= (3, 14) else "'Missing'"
    source = f"""
        import dataclasses, functools
        @functools.cache
        def cached(s: {late}): return s
        class Timer:
            def wait(self, s: {late}) -> {late}: return s
        @dataclasses.dataclass
        class Job:
            s: {late} = 0
    """
    upstream.write("lib/m.py", source)
    manifest = """
        a: {signature: 'lib.m:cached', old: (ms), to_new: {s: ms / 1000}}
        b: {signature: 'lib.m:Timer.wait', old: '(self, ms)', to_new: {s: ms / 1000}, to_old: {ms: s * 1000}}
        c: {signature: 'lib.m:Job', old: '(..., ms=0)', to_new: {s: ms / 1000}}
        d: {moved: 'lib.m:Job.seconds', to: 'lib.m:Job.s'}
    """
    program = f"""
        from lib.m import *
        class Old(Timer):
            def wait(self, ms: {late}): return ms
        @dataclasses.dataclass
        class Slow(Job):
            seconds: {late} = 9
        print(cached(ms=500), Timer().wait(ms=500), Old().wait(s=1), Job(ms=500).s, Slow().s, Slow(s=1).seconds)
    """
    assert upstream.output(program, manifest) == "0.5 0.5 1000 0.5 9 1"
