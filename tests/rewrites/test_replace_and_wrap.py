import textwrap

import pytest

from tests.support.engine_runs import patched

LIB = '''
    import contextlib, functools
    from os.path import basename

    def doubled(function):
        return lambda *args: 2 * function(*args)

    @doubled
    def f(x: int):
        """Documented."""
        return x

    early = f
    LIMIT: int = 1

    @functools.lru_cache
    def cached(x): return x

    @contextlib.contextmanager
    def managed(): yield 1

    async def coroutine(): return 1

    class K:
        def __init__(self): super(K, self).__init__()
        def method(self, x): return x
        @staticmethod
        def static(x): return x
        @classmethod
        def made(cls, x): return x
        @property
        def size(self): return 1
        @size.setter
        def size(self, value): self.set = value
        @functools.cached_property
        def once(self): return 1

    class Child(K): pass
'''
PLUGIN = """
    print("plugin")
    def show(*args, **kwargs): return [each if isinstance(each, int) else type(each).__name__ for each in args], kwargs
    def listed(original, *args, **kwargs): return [original(*args, **kwargs)]
    def through(original, *args, **kwargs): return original(*args, **kwargs)
    async def awaited(original): return [await original()]
    def subclass(original): return type("Sub", (original,), {})
    VALUE = 5
"""


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", LIB)
    upstream.write("lib/user.py", "from lib.m import f")
    upstream.write("plugin.py", PLUGIN)
    return upstream


def each(verb, hook, *names):
    return "".join(f"{verb}-{name}: {{{verb}: 'lib.m:{name}', with: 'plugin:{hook}'}}\n" for name in names)


def test_replacement_reaches_every_importer_and_is_imported_at_the_first_call(lib):
    program = """
        import inspect, pickle
        from lib.user import f
        from lib.m import early
        print(early is f, inspect.signature(f), f.__doc__, pickle.loads(pickle.dumps(f)) is f)
        print(f(1, 2, other=3))
    """
    assert (
        lib.output(program, each("replace", "show", "f"))
        == "True (x: int) Documented. True\nplugin\n([1, 2], {'other': 3})"
    )


def test_members_keep_their_binding(lib):
    names = ["K.method", "K.static", "K.made", "K.size", "K.once"]
    program = "from lib.m import *\nk = Child(); k.size = 9\nprint(k.method(1), k.static(1), k.made(1), k.size, k.once, k.set)"
    replaced = "(['Child', 1], {}) ([1], {}) (['type', 1], {}) (['Child'], {}) (['Child'], {}) 9"
    assert lib.output(program, each("replace", "show", *names)) == "plugin\n" + replaced
    assert lib.output(program, each("wrap", "listed", *names)) == "plugin\n[1] [1] [1] [1] [1] 9"


def test_wrap_goes_outside_the_decorators_and_keeps_the_kind(lib):
    manifest = (
        each("wrap", "listed", "f", "cached")
        + each("wrap", "through", "managed")
        + each("wrap", "awaited", "coroutine")
    )
    program = """
        import asyncio, inspect
        from lib.m import *
        with managed() as one:
            print(f(1), cached(1), cached.cache_info().misses, one, asyncio.run(coroutine()), inspect.iscoroutinefunction(coroutine))
    """
    assert lib.output(program, manifest) == "plugin\n[2] [1] 1 1 [1] True"


def test_classes_and_values(lib):
    lib.write("subclasses.py", "from lib.m import K\nclass Mine(K): pass")
    program = "from lib.m import *; print(K.__name__, type(Child()).__base__.__name__, LIMIT)"
    manifest = "k: {replace: 'lib.m:K', with: 'subclasses:Mine'}\n" + each("replace", "VALUE", "LIMIT")
    assert lib.output(program, manifest) == "plugin\nMine Mine 5"
    assert lib.output("import subclasses\n" + program, manifest) == "plugin\nMine Mine 5"
    manifest = each("wrap", "subclass", "K") + "v: {wrap: 'lib.m:LIMIT', code: 'def more(value): return value + 1'}"
    assert lib.output(program, manifest) == "plugin\nSub Sub 2"


def test_inline_code(lib):
    manifest = """
        f:
          replace: lib.m:f
          code: |
            def f(x, y=1):
                return x + y + LIMIT
        made:
          replace: lib.m:K.made
          code: |
            import math
            def made(cls, x):
                return cls.__name__, math.isqrt(x)
        limit: {replace: 'lib.m:LIMIT', code: '10'}
        child: {replace: 'lib.m:Child', code: 'class Child(Child): extra = 7'}
    """
    assert (
        lib.output("from lib.m import *; print(early(1), Child.made(9), Child.extra)", manifest) == "12 ('Child', 3) 7"
    )


@pytest.mark.parametrize(("verb", "hook", "expected"), [("replace", "show", "([1], {})"), ("wrap", "listed", "[2]")])
def test_name_that_a_module_only_imports_is_rebound_there_alone(lib, verb, hook, expected):
    program = "import lib.m, lib.user; print(lib.m.f(1)); print(lib.user.f(1))"
    assert lib.output(program, f"a: {{{verb}: 'lib.user:f', with: 'plugin:{hook}'}}") == f"2\nplugin\n{expected}"


def test_wraps_of_two_plugins_compose_in_an_order_that_after_adjusts(lib):
    wrap = "w: {{wrap: 'lib.m:f', code: 'def hook(original, x): return \"{0}\", original(x)', after: [{1}]}}".format
    program = "import patchkit; patchkit.install('b.yaml', 'a.yaml'); from lib.m import f; print(f(1))"
    lib.manifest(wrap("b", "absent/w"), "b.yaml")
    lib.manifest(wrap("a", "") + "\nr: {replace: 'lib.m:f', code: 'def f(x): return 0'}", "a.yaml")
    assert lib.output(program) == "('b', ('a', 0))"
    lib.manifest(wrap("a", "b/w"), "a.yaml")
    assert lib.output(program) == "('a', ('b', 2))"
    lib.manifest(wrap("b", "a/w"), "b.yaml")
    assert "`after` forms a cycle" in lib.failure(program)


def test_hook_sees_current_arguments_when_the_caller_is_old(lib):
    manifest = each("wrap", "listed", "cached") + "s: {signature: 'lib.m:cached', old: (old), to_new: {x: old}}"
    assert lib.output("from lib.m import cached; print(cached(old=4))", manifest) == "plugin\n[4]"


def test_hook_that_is_absent_fails_at_start_and_one_that_cannot_be_imported_at_its_first_call(lib):
    assert "`with` names plugin:absent, which does not exist" in lib.failure("import lib", each("wrap", "absent", "f"))
    lib.write("plugin.py", "import missing\ndef hook(original): ...")
    error = lib.failure("from lib.m import f; f(1)", each("wrap", "hook", "f"))
    assert "PatchError: patches/wrap-f: `with: plugin:hook` cannot be loaded" in error


def test_outcomes(lib):
    lib.write("a.py", "b = c = print")
    lib.write("lib/kernels.py", "from compiler import jit as compiled\n@compiled\ndef kernel(): pass")
    manifest = """
        once: {replace: 'lib.m:f', with: 'a:b'}
        twice: {replace: 'lib.m:f', with: 'a:c'}
        class: {replace: 'lib.m:K', with: 'a:b'}
        edited: {edit: 'lib.m:K.method', find: return x, with: return 0}
        gone: {wrap: 'lib.m:gone', with: 'a:b'}
        inherited: {wrap: 'lib.m:Child.set', with: 'a:b'}
        compiled: {wrap: 'lib.kernels:kernel', with: 'a:b'}
        required: {replace: 'lib.m:cached', with: 'a:b'}
        optional: {replace: 'lib.m:cached', with: 'a:c', required: false}
    """
    assert list(lib.states(manifest).values()) == ["conflict"] * 4 + ["broken"] * 3 + ["applies", "conflict"]


def test_value_on_the_last_line_of_a_string(upstream):
    upstream.write("lib/m.py", b"class K:\n    text = '''a\n'''; size = 2\n")
    patch = "p: {wrap: 'lib.m:K.size', code: 'def more(size): return size + 1'}"
    assert upstream.output("from lib.m import K; print(repr(K.text), K.size)", patch) == r"'a\n' 3"


def test_with_may_be_written_as_a_block(upstream):
    upstream.write("lib/m.py", "LIMIT = 1")
    upstream.write("mine.py", "LIMIT = 2")
    manifest = "limit:\n  replace: lib.m:LIMIT\n  with: |\n    mine:LIMIT\n"
    assert upstream.output("import lib.m; print(lib.m.LIMIT)", manifest) == "2"


def test_wrap_leaves_a_last_line_without_its_ending(tmp_path):
    hook = {"wrap": "lib:f", "code": "def hook(original): return 2"}
    assert patched(tmp_path, "def f(): return 1\nLAST = 1", hook)[1].endswith("\nLAST = 1")


def test_code_that_libcst_cannot_read_is_broken_with_that_cause(tmp_path):
    [outcome], source = patched(tmp_path, "def f(): ...\n", {"replace": "lib:f", "code": "def f():\n  (a): int = 1"})
    assert outcome.state == "broken" and "cannot be put in place in lib: libcst cannot read" in outcome.message
    assert source == "def f(): ...\n"


SETTINGS = """
    import os, typing
    if typing.TYPE_CHECKING:
        DEPTH: int = 1
    TABLE = {"DEPTH": lambda: int(os.getenv("DEPTH", "1")), "WIDTH": lambda: 1, "HEIGHT": lambda: 1}
    def __getattr__(name):
        if name in TABLE:
            return TABLE[name]()
        raise AttributeError(name)
"""


def test_name_that_a_modules_getattr_serves_can_be_replaced_but_not_wrapped(lib):
    lib.write("lib/settings.py", SETTINGS)
    lib.write("hardware.py", "def never(): return False")
    manifest = """
        depth: {replace: 'lib.settings:DEPTH', code: '3'}
        width: {replace: 'lib.settings:WIDTH', with: 'plugin:VALUE'}
        height: {replace: 'lib.settings:HEIGHT', code: '3', only_if: 'hardware:never'}
    """
    program = "from lib.settings import DEPTH, WIDTH, HEIGHT; print(DEPTH, WIDTH, HEIGHT)"
    assert (lib.output(program), lib.output(program, manifest)) == ("1 1 1", "plugin\n3 5 1")
    assert lib.cli("lint", lib.manifest(manifest), "--accept").returncode == 0
    [row] = lib.lint("w: {wrap: 'lib.settings:DEPTH', with: 'plugin:through'}").values()
    assert row["state"] == "broken" and "is computed by its module" in row["message"]


def test_provider_may_be_a_binder_or_a_member_of_the_users_class(lib):
    members = "@classmethod\ndef made(cls, x): return cls.__name__\n@property\ndef size(self): return 7"
    lib.write("own.py", members + "\nclass Own:\n" + textwrap.indent(members, "    "))
    patches = (
        "made: {{replace: 'lib.m:K.made', with: 'own:{}'}}\nsize: {{replace: 'lib.m:K.size', with: 'own:{}'}}".format
    )
    program = "from lib.m import *; print(Child.made(1), K().size)"
    assert lib.output(program, patches("made", "size")) == "Child 7"
    assert lib.output(program, patches("Own.made.__func__", "Own.size.fget")) == "Child 7"
    rows = lib.lint(patches("Own.made", "Own.size"))
    assert "own:Own.made.__func__ would get upstream's" in rows["made"]["warning"]
    assert rows["size"]["state"] == "broken" and "cannot be called" in rows["size"]["message"]
