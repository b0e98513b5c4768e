"""`replace` and `wrap` of a method that its class only inherits."""

import json
import sys

import pytest

from tests.support.engine_runs import patched

BASE = '''
    import abc, functools

    class Base:
        LIMIT = 1
        def __init__(self, size=1): self.field = size
        def __eq__(self, other): return True
        def __hash__(self): return 5
        def feed(self, x: int = 1):
            """Documented."""
            return ["base", x]
        @staticmethod
        def static(x): return x
        @classmethod
        def made(cls): return cls.__name__
        @property
        def size(self): return self.field
        @size.setter
        def size(self, value): self.field = value
        @functools.cached_property
        def once(self): return 1
        @functools.cache
        def cached(self): return 1
        async def coroutine(self): return 1
        def generator(self): yield 1

    class Abstract(abc.ABC):
        @abc.abstractmethod
        def run(self): ...
'''
LIB = """
    import dataclasses
    from lib.base import Abstract, Base

    class Parser(Base): pass
    class Sibling(Base): pass

    class Mixin(Base):
        def feed(self, x=1): return ["mixin", *super().feed(x)]
        @classmethod
        def made(cls): return "mixin"

    class Both(Parser, Mixin): pass
    class Concrete(Abstract): pass
    class Table(dict): pass
    class Word(str): pass
    class Twice(Base): pass
    class Twice(Twice, Base): pass

    @dataclasses.dataclass(slots=True)
    class Record(Base):
        field: int = 3

    class Outer:
        class Inner(Base): pass

    class Assigned(Base): pass
    Assigned.feed = lambda self: "assigned"
    class Borrower:
        feed = Parser.feed
"""
PLUGIN = """
    def through(original, *args, **kwargs): return original(*args, **kwargs)
    def tagged(original, *args, **kwargs): return "hook", original(*args, **kwargs)
    def kinds(*args): return [type(argument).__name__ for argument in args]
"""
MEMBERS = ["feed", "static", "made", "size", "once", "cached"]
USES = "print(p.feed(2), p.static(2), p.made(), p.size, p.once, p.cached())"


@pytest.fixture
def lib(upstream):
    upstream.write("lib/base.py", BASE)
    upstream.write("lib/m.py", LIB)
    upstream.write("plugin.py", PLUGIN)
    return upstream


def each(verb, hook, *names):
    return "".join(f"{verb}-{name}: {{{verb}: 'lib.m:{name}', with: 'plugin:{hook}'}}\n" for name in names)


def of_parser(*names):
    return [f"Parser.{name}" for name in names]


def test_only_that_class_changes_and_each_member_keeps_its_binding(lib):
    program = f"from lib.m import *\nfor p in Parser(), Sibling(), Base():\n    p.size = 4\n    {USES}"
    plain = lib.output(program).splitlines()
    wrapped = lib.output(program, each("wrap", "tagged", *of_parser(*MEMBERS))).splitlines()
    replaced = lib.output(program, each("replace", "kinds", *of_parser(*MEMBERS))).splitlines()

    assert wrapped[0] == "('hook', ['base', 2]) ('hook', 2) ('hook', 'Parser') ('hook', 4) ('hook', 1) ('hook', 1)"
    assert replaced[0] == "['Parser', 'int'] ['int'] ['type'] ['Parser'] ['Parser'] ['Parser']"
    assert wrapped[1:] == replaced[1:] == plain[1:]


def test_pass_through_hook_is_invisible(lib):
    program = f"""
        import asyncio, inspect, pickle
        from lib.m import *
        for p in Parser(size=2), Both(), Record(), Outer.Inner():
            {USES}
            print(p == 1, p.__hash__ and hash(p), asyncio.run(p.coroutine()), list(p.generator()))
        print(inspect.signature(Parser.feed), Parser.feed.__doc__, pickle.loads(pickle.dumps(Parser.feed)) is Parser.feed)
        print(inspect.iscoroutinefunction(Parser.coroutine), inspect.isgeneratorfunction(Parser.generator))
        print(Borrower().feed(), Table.fromkeys("a").get("a", 1), Table(a=1), Record(5), inspect.isabstract(Concrete))
        print(Word("a"), Parser.cached.cache_info().misses, [name for name in vars(Parser) if "patchkit" in name])
    """.replace("p.cached()", "p.__hash__ and p.cached()")
    names = of_parser(*MEMBERS, "coroutine", "generator", "__init__", "__eq__", "__new__", "__init_subclass__")
    names += ["Record.feed", "Record.cached", "Record.__init__", "Record.__repr__", "Outer.Inner.feed", "Concrete.run"]
    names += ["Table.get", "Table.fromkeys", "Table.__new__", "Table.__repr__", "Word.__init__"]
    assert lib.output(program, each("wrap", "through", *names)) == lib.output(program)


def test_original_is_what_super_finds(lib):
    program = """
        from lib.m import *
        print(Both().feed(), Both.made(), Assigned().feed(), Twice().feed())
        Base.feed = lambda self: "later"
        print(Parser().feed())
    """
    patches = each("wrap", "tagged", "Parser.feed", "Parser.made", "Assigned.feed", "Twice.feed")
    expected = "('hook', ['mixin', 'base', 1]) ('hook', 'mixin') ('hook', 'assigned') ('hook', ['base', 1])"
    assert lib.output(program, patches).splitlines() == [expected, "('hook', 'later')"]


def test_inline_code_may_call_super_and_wraps_go_around_it(lib):
    patches = each("wrap", "tagged", "Parser.feed", "Parser.cached")
    codes = {
        "Parser.feed": "import math\ndef feed(self): return math.isqrt(9), super().feed()",
        "Parser.made": "def made(cls): return super().made() * 2",
        "Parser.cached": "def cached(self): return 2",
        "Concrete.run": "def run(self): return 'ran'",
    }
    patches += "".join(
        f"{name}: {json.dumps({'replace': f'lib.m:{name}', 'code': code})}\n" for name, code in codes.items()
    )
    program = "from lib.m import *; print(Both().feed(), Parser.made(), Parser().cached(), Concrete().run())"

    assert "abstract class Concrete" in lib.failure(program)
    assert lib.output(program, patches) == "('hook', (3, ['mixin', 'base', 1])) ParserParser ('hook', 2) ran"


def test_inherited_validator_and_a_method_of_another_package(lib, tmp_path):
    models = """
        import pydantic
        class Base(pydantic.BaseModel):
            size: int
            @pydantic.field_validator("size")
            @classmethod
            def check(cls, value): return value + 1
        class Request(Base): pass
    """
    lib.write("lib/m.py", models)
    patches = (
        each("wrap", "tagged", "Request.model_dump")
        + "v: {wrap: 'lib.m:Request.check', code: 'def hook(original, cls, value): return original(cls, value) * 10'}"
    )
    program = "from lib.m import *; print(Request(size=1).model_dump(), Base(size=1).model_dump())"
    assert lib.output(program, patches) == "('hook', {'size': 20}) {'size': 2}"

    # A release is read without pydantic, yet its lock must serve where pydantic is read too.
    assert lib.cli("lint", lib.manifest(patches), "--against", lib.site / "lib", "--accept").returncode == 0
    assert set(lib.states(patches).values()) == {"applies"}
    assert lib.states(each("wrap", "tagged", "Request.model_dmup"), "--against", lib.site / "lib") == {
        "wrap-Request.model_dmup": "broken"
    }


def test_lock_rests_on_the_inherited_definition(lib):
    patches = each("wrap", "tagged", "Parser.feed") + "made: {replace: 'lib.m:Parser.made', code: 'def made(cls): ...'}"
    assert lib.cli("lint", lib.manifest(patches), "--accept").returncode == 0
    lib.write("lib/base.py", BASE.replace('"base"', '"changed"'))
    assert list(lib.states(patches).values()) == ["drifted", "applies"]


def test_applied_diff_runs_without_the_hook(lib):
    diff = lib.cli("diff", lib.manifest(each("wrap", "tagged", "Parser.feed", "Parser.cached"))).stdout
    assert lib.call("git", "apply", input=diff, cwd=lib.site).returncode == 0
    done = lib.call(sys.executable, "-c", "from lib.m import *; print(Parser().feed(), Parser().cached())")
    assert done.stdout == "('hook', ['base', 1]) ('hook', 1)\n"


SMALL = """
import absent
class Base:
    LIMIT = 1
    def __init__(self): self.field = 1
    def __private(self): ...
    def feed(self): ...
class Child(Base): pass
class Foreign(absent.Base): pass
"""


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Child.LIMIT", "it comes from lib:Base.LIMIT"),
        ("Child.field", "it comes from lib:Base.field"),
        ("Child.__private", "it comes from lib:Base.__private"),
        ("Child.fed", "has no lib:Child.fed"),
        ("Foreign.feed", "if it is inherited from absent:Base, install absent here"),
    ],
)
def test_what_is_no_inherited_method_is_broken(tmp_path, name, said):
    [outcome], _ = patched(tmp_path, SMALL, {"replace": f"lib:{name}", "with": "mine:f"})
    assert outcome.state == "broken" and said in outcome.message + outcome.remedy


def test_two_replacements_conflict_but_not_with_one_of_the_base(tmp_path):
    names = {"f": "Child.feed", "g": "Child.feed", "h": "Base.feed"}
    outcomes, _ = patched(
        tmp_path, SMALL, *({"replace": f"lib:{name}", "with": f"mine:{own}"} for own, name in names.items())
    )
    assert [outcome.state for outcome in outcomes] == ["conflict", "conflict", "applies"]


@pytest.mark.parametrize("module", ["lib.base", "lib.later"])
def test_an_override_takes_the_old_calls_that_its_base_does(upstream, module):
    children = "class Wrapped(Timer): pass\nclass Replaced(Timer): pass\n"
    upstream.write("lib/base.py", "class Timer:\n    def wait(self, s): return s\n" + children)
    upstream.write("lib/later.py", "from lib.base import Timer\n" + children)
    manifest = f"""
        seconds: {{signature: "lib.base:Timer.wait", old: "(self, ms)", to_new: {{s: ms / 1000}}}}
        doubled: {{wrap: "{module}:Wrapped.wait", code: "def doubled(original, self, s): return 2 * original(self, s)"}}
        negated: {{replace: "{module}:Replaced.wait", code: "def wait(self, s): return -s"}}
    """
    program = f"from {module} import *; print([(cls().wait(ms=3000), cls().wait(3)) for cls in (Wrapped, Replaced)])"
    assert upstream.output(program, manifest) == "[(6.0, 6), (-3.0, -3)]"
