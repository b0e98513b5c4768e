import pytest

SYMBOL = """
thing:
  moved: lib.old:Thing
  to: lib.new:Thing
"""


@pytest.fixture
def moved(upstream):
    upstream.write("lib/old.py", "kept = 1")
    upstream.write("lib/new.py", "class Thing: pass\ndef make(): return Thing()")
    return upstream


def test_old_name_is_the_very_object(moved):
    program = "from lib.old import Thing; import lib.new; print(Thing is lib.new.Thing)"
    assert "cannot import name 'Thing'" in moved.failure(program)
    assert moved.output(program, SYMBOL) == "True"


def test_new_name_works_on_the_old_release(upstream):
    upstream.write("lib/old.py", "class Thing: pass")
    program = "from lib.new import Thing; import lib.old; print(Thing is lib.old.Thing)"
    assert "No module named 'lib.new'" in upstream.failure(program)
    assert upstream.output(program, SYMBOL) == "True"


def test_alias_is_lazy_and_leaves_the_module_in_place(moved):
    program = "import sys, lib.old; print('lib.new' in sys.modules, lib.old.__file__, hasattr(lib.old, 'other'))"
    assert moved.output(program, SYMBOL) == f"False {moved.site}/lib/old.py False"


def test_alias_adds_no_cycle_even_through_a_star_import(upstream):
    upstream.write("lib/old.py", "kept = 1")
    upstream.write("lib/new.py", "from lib.old import *\nclass Thing: size = kept")
    assert upstream.output("import lib.new; from lib.old import Thing; print(Thing.size)", SYMBOL) == "1"
    assert upstream.output("from lib.old import Thing; print(Thing.size)", SYMBOL) == "1"


@pytest.mark.parametrize("old", ["kept = 1", "__all__ = ['kept']\nkept = hidden = 1"])
def test_star_import_has_the_old_name(moved, old):
    moved.write("lib/old.py", old)
    assert (
        moved.output("from lib.old import *; print(Thing.__name__, kept, 'hidden' in dir())", SYMBOL) == "Thing 1 False"
    )


def test_package_that_star_imports_the_module_has_the_old_name(moved):
    moved.write("lib/__init__.py", "from .old import *")
    assert moved.output("from lib import Thing; print(Thing.__module__)", SYMBOL) == "lib.new"


@pytest.mark.parametrize("test", ["name == 'own'", "name.startswith('ow')"])
def test_modules_own_getattr_still_answers(moved, test):
    moved.write("lib/old.py", f"def __getattr__(name):\n if {test}: return 7\n raise AttributeError(name)")
    assert moved.output("from lib.old import own, Thing; print(own, Thing.__name__)", SYMBOL) == "7 Thing"


def test_old_pickle_loads(moved):
    program = r"import pickle; print(type(pickle.loads(b'clib.old\nThing\n)\x81.')).__module__)"
    assert "Thing" in moved.failure(program)
    assert moved.output(program, SYMBOL) == "lib.new"


def test_monkeypatch_through_the_old_name_reaches_upstream_and_is_undone(moved):
    program = """
        from unittest import mock
        import lib.old, lib.new
        with mock.patch("lib.old.Thing", int):
            print(lib.new.make())
        print(type(lib.new.make()).__name__)
        lib.old.Thing = list
        print(lib.new.make(), lib.old.Thing)
    """
    assert moved.output(program, SYMBOL) == "0\nThing\n[] <class 'list'>"


def test_moves_chain_in_both_directions(upstream):
    chain = "a: {moved: 'lib.a:x', to: 'lib.b:y'}\nb: {moved: 'lib.b:y', to: 'lib.c:z'}"
    program = "from lib.a import x; from lib.b import y; from lib.c import z; print(x, y, z)"
    for module, name in ["ax", "by", "cz"]:
        file = upstream.write(f"lib/{module}.py", f"{name} = '{module}'")
        assert upstream.output(program, chain) == f"{module} {module} {module}"
        file.unlink()


def test_stub_that_only_raises_gives_way(moved):
    moved.write("lib/old.py", "def Thing():\n    raise RuntimeError('removed')")
    program = "from lib.old import Thing; print(type(Thing()).__name__)"
    assert "removed" in moved.failure(program)
    assert moved.output(program, SYMBOL) == "Thing"


def test_mock_of_a_name_that_was_a_stub_puts_no_stub_in_the_current_ones_place(moved):
    moved.write("lib/old.py", "def Thing():\n    raise RuntimeError('removed')")
    program = """
        from unittest import mock
        import lib.new
        with mock.patch("lib.old.Thing", int):
            print(lib.new.make())
        print(type(lib.new.make()).__name__)
    """
    assert moved.output(program, SYMBOL) == "0\nThing"


def test_stand_in_that_cannot_take_an_alias_is_reported(moved):
    moved.write("lib/old.py", "import sys, types\nsys.modules[__name__] = types.SimpleNamespace()")
    assert "lib.old puts a SimpleNamespace in its own place" in moved.run("import lib.old", SYMBOL).stderr


def test_old_method_that_a_metaclass_also_has(upstream):
    upstream.write("lib/m.py", "import abc\nclass A(abc.ABC):\n def enrol(self): return 5\n def run(self): return 6")
    manifest = """
        a: {moved: 'lib.m:A.register', to: 'lib.m:A.enrol'}
        b: {moved: 'lib.m:A.__call__', to: 'lib.m:A.run'}
    """
    program = "from lib.m import A; print(A().register(), A()())"
    assert "has no attribute 'register'" in upstream.failure(program)
    assert upstream.output(program, manifest) == "5 6"


def test_successor_in_the_standard_library(moved):
    manifest = "a: {moved: 'lib.old:_accumulate', to: 'itertools:accumulate'}"
    assert moved.output("from lib.old import _accumulate as a; print(*a([1, 2]))", manifest) == "1 3"


def test_lazy_module_that_is_run_again_by_path(upstream):
    upstream.write(
        "lib/lazy.py",
        "class Lazy(type(__import__('sys'))):\n def __getattr__(self, name):\n  if name == 'New': return 5\n  raise AttributeError(name)",
    )
    upstream.write("lib/__init__.py", "import sys\nfrom lib.lazy import Lazy\nsys.modules[__name__] = Lazy(__name__)")
    program = f"import lib\nexec(open('{upstream.site}/lib/__init__.py').read(), {{'__name__': 'lib'}})\nfrom lib import Old; print(Old)"
    assert upstream.output(program, "a: {moved: 'lib:Old', to: 'lib:New'}") == "5"


def test_module_that_replaces_itself(upstream):
    lazy = """
        import sys, types
        class Lazy(types.ModuleType):
            def __getattr__(self, name):
                if name == "New": return 5
                raise AttributeError(name)
        sys.modules[__name__] = Lazy(__name__)
    """
    upstream.write("lib/__init__.py", lazy)
    assert upstream.output("from lib import Old; print(Old)", "a: {moved: 'lib:Old', to: 'lib:New'}") == "5"


@pytest.mark.parametrize("also", ["", "\nb: {add: 'lib.v1.backends:K.field', code: 'field: int = 0'}"])
def test_old_module_path_is_the_same_module_with_all_its_submodules(upstream, also):
    upstream.write("lib/v1/backends/__init__.py", "print('package')\nclass K: pass")
    upstream.write("lib/v1/backends/flash.py", "print('module')")
    program = """
        import importlib.util
        import lib.attention.backends.flash as old, lib.attention.backends
        from lib.v1.backends import flash
        print(old is flash, lib.attention.backends is lib.v1.backends, flash.__spec__.name, flash.__name__)
        print(importlib.util.find_spec("lib.attention.backends.absent"))
    """
    assert "No module named 'lib.attention'" in upstream.failure(program)
    output = upstream.output(program, "a: {moved: lib.attention.backends, to: lib.v1.backends}" + also)
    assert output == "package\nmodule\nTrue True lib.v1.backends.flash lib.v1.backends.flash\nNone"


def test_old_module_path_runs_with_dash_m(upstream):
    upstream.write("lib/new/tool.py", "from . import __name__ as package\nprint(__name__, package)")
    manifest = upstream.manifest("a: {moved: lib.tool, to: lib.new.tool}")
    done = upstream.cli("run", "-m", manifest, "--", __import__("sys").executable, "-m", "lib.tool")
    assert done.stdout == "__main__ lib.new\n"


def test_module_under_what_is_still_a_plain_module(upstream):
    upstream.write("lib/utils.py", "def port(): return 1")
    manifest = "a: {moved: 'lib.utils:port', to: 'lib.utils.network:port'}"
    assert upstream.output("from lib.utils.network import port; print(port())", manifest) == "1"


def test_name_that_left_a_module_that_moved(upstream):
    upstream.write("lib/new.py", "a = 1")
    upstream.write("lib/other.py", "b = 2")
    manifest = "m: {moved: lib.old, to: lib.new}\nb: {moved: 'lib.old:b', to: 'lib.other:b'}"
    assert upstream.output("from lib.old import a, b; print(a, b)", manifest) == "1 2"


def test_identity_holds_from_many_threads(upstream):
    for index in range(8):
        upstream.write(f"lib/new/m{index}.py", "import time; time.sleep(0.01); print('ran', end='')")
    program = """
        import importlib, random, sys
        from concurrent.futures import ThreadPoolExecutor
        sys.setswitchinterval(1e-6)
        names = [f"lib.{side}.m{index}" for side in ("old", "new") for index in range(8)] * 4
        random.Random(1).shuffle(names)
        modules = list(ThreadPoolExecutor(16).map(importlib.import_module, names))
        print(len(set(modules)), all(each.__spec__.name == each.__name__ for each in modules))
    """
    assert upstream.output(program, "a: {moved: lib.old, to: lib.new}") == "ran" * 8 + "8 True"


def test_outcomes(moved):
    manifest = """
        applies: {moved: 'lib.old:Thing', to: 'lib.new:Thing'}
        obsolete: {moved: 'lib.old:kept', to: 'lib.new:make'}
        broken: {moved: 'lib.old:a', to: 'lib.new:b'}
        one-way: {moved: 'lib.old:c', to: 'lib.new:Thing'}
        other-way: {moved: 'lib.old:c', to: 'lib.new:make'}
    """
    assert moved.states(manifest) == {
        **{state: state for state in ("applies", "obsolete", "broken")},
        **dict.fromkeys(("one-way", "other-way"), "conflict"),
    }


def test_old_path_of_a_submodule_does_not_displace_the_function_of_its_name(upstream):
    upstream.write("lib/new/work.py", "def work(): return 1")
    upstream.write("lib/new/__init__.py", "from .work import work")
    manifest = "a: {moved: lib.old, to: lib.new}\nb: {moved: 'lib.gone:work', to: 'lib.new:work'}\nc: {moved: lib.gone.work, to: lib.new.work}"
    assert (
        upstream.output("import lib.old.work, lib.gone.work; print(lib.new.work(), lib.gone.work())", manifest) == "1 1"
    )


def test_old_child_of_an_old_package_does_not_displace_a_name_in_the_current_one(upstream):
    upstream.write("lib/new/inner/work.py", "def work(): return 1")
    upstream.write("lib/new/__init__.py", "from .inner.work import work")
    manifest = "a: {moved: lib.old, to: lib.new}\nb: {moved: lib.old.work, to: lib.new.inner.work}"
    assert (
        upstream.output("from lib.old.work import work; import lib.new; print(lib.new.work is work)", manifest)
        == "True"
    )


def test_old_module_that_was_later_a_package_has_both_meanings(upstream):
    upstream.write("lib/new.py", "x = 1")
    upstream.write("lib/other.py", "y = 2")
    manifest = "a: {moved: lib.old, to: lib.new}\nb: {moved: lib.old.inner, to: lib.other}"
    assert upstream.output("from lib.old.inner import y; from lib.old import x; print(x, y)", manifest) == "1 2"


def test_from_import_of_a_module_that_left_a_package_that_moved(upstream):
    upstream.write("lib/new/__init__.py")
    upstream.write("lib/other.py", "y = 2")
    manifest = "a: {moved: lib.old, to: lib.new}\nb: {moved: lib.old.inner, to: lib.other}"
    assert upstream.output("from lib.old import inner; print(inner.y)", manifest) == "2"


def test_module_that_left_between_two_moves_of_its_package(upstream):
    upstream.write("lib/c/__init__.py")
    upstream.write("lib/other.py", "y = 2")
    manifest = "a: {moved: lib.a, to: lib.b}\nb: {moved: lib.b.inner, to: lib.other}\nc: {moved: lib.b, to: lib.c}"
    assert upstream.output("from lib.a.inner import y; print(y)", manifest) == "2"


def test_module_that_was_emptied_before_and_after_its_package_moved(upstream):
    upstream.write("lib/b/__init__.py")
    upstream.write("lib/other.py", "x, y = 1, 2")
    manifest = """
        x: {moved: 'lib.a.m:x', to: 'lib.other:x'}
        package: {moved: lib.a, to: lib.b}
        y: {moved: 'lib.b.m:y', to: 'lib.other:y'}
        z: {add: 'lib.a.m:z', code: '3'}
        inner: {moved: lib.a.m.inner, to: lib.other}
    """
    program = "from lib.a.m import x, y, z, inner; import lib.a.m, lib.b.m; print(x, y, z, inner.x, lib.a.m is lib.b.m)"
    assert upstream.output(program, manifest) == "1 2 3 1 True"


@pytest.mark.parametrize("also", ["", "\nb: {edit: 'lib.utils:x', find: '1', with: '2'}"])
def test_module_under_a_plain_module_that_another_thread_is_still_running(upstream, also):
    upstream.write("lib/other.py", "y = 2")
    upstream.write("lib/utils.py", "import __main__\n__main__.meanwhile()\nx = 1")
    program = """
        import threading
        def meanwhile():
            thread = threading.Thread(target=lambda: print(__import__("lib.utils.inner", fromlist=["y"]).y))
            thread.start()
            thread.join(5)
        import lib.utils
    """
    assert upstream.output(program, "a: {moved: lib.utils.inner, to: lib.other}" + also) == "2"


def test_star_import_while_the_module_gains_a_name(upstream):
    upstream.write("lib/m.py", "new = 1")
    program = """
        import lib.m
        class Interruption(str):
            def startswith(self, prefix):
                lib.m.late = 2  # as another thread's import of a submodule would
                return True
        vars(lib.m)[Interruption("x")] = 0
        from lib.m import *
        print(old)
    """
    assert upstream.output(program, "a: {moved: 'lib.m:old', to: 'lib.m:new'}") == "1"


def test_mock_that_may_create_the_old_name_leaves_the_current_one(moved):
    program = """
        from unittest import mock
        import lib.new
        with mock.patch("lib.old.Thing", int, create=True):
            with mock.patch("lib.old.Thing", list, create=True):
                print(lib.new.make())
            print(lib.new.make())
        print(type(lib.new.make()).__name__)
    """
    assert moved.run(program, SYMBOL).stdout == "[]\n0\nThing\n"


@pytest.mark.parametrize(
    ("source", "is_stub"),
    [
        ("def f(): raise RuntimeError('f was removed')", True),
        ("WHY = 'Use g instead'\ndef f(x): raise RuntimeError(WHY)", True),
        ("def f(): raise NotImplementedError('no longer supported')", True),
        ("def f(message): raise ValueError(message)", False),
        ("def f(): raise SystemExit(1)", False),
        ("def f(): raise RuntimeError('this needs a GPU')", False),
        ("def f(name): raise RuntimeError(f'{name} was removed')", False),
        ("def f(): raise RuntimeError('this was removed')\ndef old_api():\n    f()", False),
    ],
)
def test_helper_whose_job_is_to_raise_is_no_stub(tmp_path, command, source, is_stub):
    (tmp_path / "site/lib").mkdir(parents=True)
    (tmp_path / "site/lib/__init__.py").write_text(source + "\ndef g(): ...")
    (tmp_path / "user.py").write_text("from lib import f")
    assert command("check", tmp_path / "user.py", "--against", tmp_path / "site")[0] == int(is_stub)
    for patch in ("{add: 'lib:f', code: '1'}", "{moved: 'lib:f', to: 'lib:g'}"):
        (tmp_path / "p.yaml").write_text(f"patchkit: 1\npatches:\n  a: {patch}")
        _, output, _ = command("lint", tmp_path / "p.yaml", "--against", tmp_path / "site")
        assert ("obsolete" not in output) == is_stub
