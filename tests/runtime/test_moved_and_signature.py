"""A callable that was both renamed and reshaped."""

import pytest

MODEL = """
    class Timer:
        def wait(self, s): return s
        def run(self): return self.wait(2)
        @staticmethod
        def pause(s): return s
        @classmethod
        def every(cls, s): return cls.__name__, s
        def drive(self): return self.pause(2), self.every(2)
    class Derived(Timer):
        def wait(self, s): return super().wait(s) + 1
    def sleep(s): return s
"""
MAPPINGS = "to_new: {s: ms / 1000}, to_old: {ms: s * 1000}"


def patches(old, new, parameters, spelled=None, signature_first=False):
    moved = f"{old}: {{moved: 'lib.m:{old}', to: 'lib.m:{new}'}}\n"
    signature = f"{new}: {{signature: 'lib.m:{spelled or new}', old: '{parameters}', {MAPPINGS}}}\n"
    return signature + moved if signature_first else moved + signature


WAIT = patches("Timer.wait_ms", "Timer.wait", "(self, ms)")
PLUGINS = """
    from lib.m import Derived, Timer
    class Old(Timer):
        def wait_ms(self, ms): return "old", ms
    class Super(Timer):
        def wait_ms(self, ms): return super().wait_ms(ms + 1000)
    class OnSuper(Super):
        def wait_ms(self, ms): return super().wait_ms(ms * 2)
    class Current(Super):
        def wait(self, s): return super().wait(s + 10)
    class OnDerived(Derived):
        def wait_ms(self, ms): return super().wait_ms(ms=ms)
    class Relay(Timer):
        def wait_ms(self, *args, **kwargs): return super().wait_ms(*args, **kwargs)
    class Mixin:
        def wait_ms(self, ms): return "mixin", ms
    class Mixed(Mixin, Timer): pass
    class HalfPorted(Timer):
        def wait(self, ms): return "half", ms
    for cls in (Timer, Old, Super, OnSuper, Current, OnDerived, Relay, Mixed, HalfPorted):
        timer = cls()
        answers = {timer.run(), timer.wait(s=2), timer.wait_ms(2000), timer.wait_ms(ms=2000), cls.wait_ms(timer, 2000)}
        print(*answers, end="; ")
"""


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", MODEL)
    return upstream


@pytest.mark.parametrize(("spelled", "signature_first"), [("Timer.wait", False), ("Timer.wait_ms", True)])
def test_every_caller_and_every_override_agree_on_the_value(lib, spelled, signature_first):
    assert "wait_ms" in lib.failure(PLUGINS)
    output = lib.output(PLUGINS, patches("Timer.wait_ms", "Timer.wait", "(self, ms)", spelled, signature_first))
    values = [eval(answer) for answer in output.rstrip(";").split("; ")]
    assert values == [2, ("old", 2000), 3, 5, 13, 3, 2, ("mixin", 2000), ("half", 2000)]


def test_static_and_class_methods(lib):
    program = """
        from lib.m import Timer
        class Old(Timer):
            @staticmethod
            def pause_ms(ms): return Timer.pause_ms(ms + 1000)
            @classmethod
            def every_ms(cls, ms): return super().every_ms(ms + 1000)
        print(Timer.pause_ms(500), Timer().every_ms(500), Old().drive(), Old.pause_ms(500), Old.every_ms(500))
    """
    manifest = patches("Timer.pause_ms", "Timer.pause", "(ms)") + patches("Timer.every_ms", "Timer.every", "(cls, ms)")
    assert "pause_ms" in lib.failure(program)
    assert lib.output(program, manifest) == "0.5 ('Timer', 0.5) (3.0, ('Old', 3.0)) 1.5 ('Old', 1.5)"


def test_chain_of_renames_on_a_class_that_moved_too(lib):
    manifest = WAIT + "a: {moved: 'lib.gone:Clock', to: 'lib.m:Timer'}\n"
    manifest += "b: {moved: 'lib.gone:Clock.block', to: 'lib.gone:Clock.wait_ms'}"
    program = """
        from lib.gone import Clock
        class Oldest(Clock):
            def block(self, ms): return super().block(ms + 1000)
        print(Oldest().run(), Oldest().wait_ms(2000), Clock().block(500))
    """
    assert lib.output(program, manifest) == "3.0 3.0 0.5"


@pytest.mark.parametrize(("renamed", "reshaped"), [("Timer", "Derived.wait_ms"), ("Derived", "Timer.wait")])
def test_move_and_signature_written_for_different_classes_of_one_line(lib, renamed, reshaped):
    manifest = f"a: {{moved: 'lib.m:{renamed}.wait_ms', to: 'lib.m:{renamed}.wait'}}\n"
    manifest += f"b: {{signature: 'lib.m:{reshaped}', old: '(self, ms)', {MAPPINGS}}}"
    program = """
        from lib.m import Derived
        class Old(Derived):
            def wait_ms(self, ms): return ms, super().wait_ms(ms)
        print(*Old().run())
    """
    assert lib.output(program, manifest) == "2000 3.0"


def test_monkeypatch_by_the_old_name_gets_old_values_and_can_be_undone(lib):
    program = """
        from types import MethodType
        from lib.m import Timer
        saved = Timer.wait_ms
        Timer.wait_ms = lambda self, ms: saved(self, ms + 1000)
        print(Timer().run(), Timer().wait_ms(2000))
        Timer.wait_ms = saved
        print(Timer().run(), Timer().wait_ms(2000))
        for patch in (lambda ms: ms, MethodType(lambda self, ms: ms, 0)):
            timer = Timer()
            timer.wait_ms = patch
            print(timer.run(), timer.wait_ms(7))
    """
    assert lib.output(program, WAIT) == "3.0 3.0\n2 2.0\n2000 7\n2000 7"


def test_function_called_by_its_old_name(lib):
    program = """
        import pickle
        from unittest import mock
        from lib import m
        with mock.patch("lib.m.sleep_ms"): pass
        print(m.sleep_ms(500), m.sleep(500), m.sleep_ms(s=1), pickle.loads(pickle.dumps(m.sleep_ms))(500))
    """
    assert lib.output(program, patches("sleep_ms", "sleep", "(ms)")) == "0.5 500 1 0.5"


def test_old_call_if_outranks_the_name(lib):
    manifest = WAIT.replace("to_new", "old_call_if: ms > 100, to_new")
    assert lib.output("from lib.m import Timer; print(Timer().wait_ms(2), Timer().wait_ms(2000))", manifest) == "2 2.0"


def test_second_signature_and_a_decorator_keep_the_old_names_meaning(upstream):
    source = "R = []\nclass Timer:\n @(lambda f: R.append(f) or f)\n def wait(self, s): return s"
    upstream.write("lib/m.py", source)
    manifest = WAIT + "z: {signature: 'lib.m:Timer.wait', old: '(..., verbose=False)', drop: verbose}"
    program = "from lib.m import *; print(Timer().wait_ms(500, verbose=True), Timer().wait(5), R == [Timer.wait])"
    assert upstream.output(program, manifest) == "0.5 5 True"


@pytest.mark.parametrize(
    "header",
    ["import dataclasses\n@dataclasses.dataclass\nclass Job:", "import msgspec\nclass Job(msgspec.Struct):"],
    ids=["dataclass", "msgspec"],
)
@pytest.mark.parametrize("old", ["(title, ms=0)", "(..., ms=0)"])
def test_constructor_with_a_renamed_field(upstream, header, old):
    upstream.write("lib/m.py", header + "\n    name: str\n    s: float = 0")
    manifest = "a: {moved: 'lib.m:Job.title', to: 'lib.m:Job.name'}\n"
    manifest += f"b: {{signature: 'lib.m:Job', old: '{old}', {MAPPINGS}}}"
    program = "from lib.m import Job; print(Job(title='a', ms=500), Job('b', ms=500).title, Job(title='c').name)"
    assert "title" in upstream.failure(program)
    assert upstream.output(program, manifest) == "Job(name='a', s=0.5) b c"


def test_mapping_of_a_renamed_field_is_not_skipped(upstream):
    upstream.write("lib/m.py", "import dataclasses\n@dataclasses.dataclass\nclass Job:\n    s: float = 0")
    manifest = "a: {moved: 'lib.m:Job.ms', to: 'lib.m:Job.s'}\n"
    manifest += f"b: {{signature: 'lib.m:Job', old: '(..., ms=0)', {MAPPINGS}}}"
    assert upstream.output("from lib.m import Job; print(Job(ms=500))", manifest) == "Job(s=0.5)"
