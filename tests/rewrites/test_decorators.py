"""`wrap` and `replace` under upstream's decorators, and under whatever else binds the target's name."""

import json
import textwrap

import pytest

DECORATORS = """
    import functools, sys, weakref

    REGISTRY, WEAK = {}, weakref.WeakValueDictionary()

    def register(function):
        assert function.__name__ not in REGISTRY
        REGISTRY[function.__name__] = function
        return function

    def doubled(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs): return 2 * function(*args, **kwargs)
        return wrapper

    def register_wrapper(function): return register(doubled(function))

    def register_and_wrap(function): return doubled(register(function))

    def register_weakly(function):
        WEAK[function.__name__] = function
        return doubled(function)

    def consume(function): register(function)

    def mark(function):
        function._is_hook = True
        return function

    def wrap_and_mark(function): return mark(doubled(function))

    def export(function):
        sys._getframe(1).f_globals.setdefault("EXPORTED", []).append(function.__name__)
        return function

    def counted(function):
        def wrapper():
            wrapper.calls += 1
            return function()
        wrapper.calls = 0
        return wrapper

    def two_ways(function):
        def wrapper(): return 2 * function()
        wrapper.plain = lambda: function()
        return wrapper

    def leaves_garbage(function):
        cycle = [function]
        cycle.append(cycle)
        return doubled(function)

    class Memo:
        def __init__(self, function): self.function, self.results = function, {}
        def __call__(self, *args): return self.results.setdefault(args, 2 * self.function(*args))
        def __get__(self, instance, owner): return functools.partial(self, instance)
        def clear(self): self.results.clear()

    class Task:
        def __init__(self, function): self.function = function
        def __call__(self): return self.function()
        def delay(self): return self.function()

    class lazy_property:
        def __init__(self, function): self.function = function
        def __get__(self, instance, owner): return self.function(instance)
"""
HOOKS = """
    def through(original, *args, **kwargs): return original(*args, **kwargs)
    def more(original, *args, **kwargs): return original(*args, **kwargs) + 100
    def five(*args, **kwargs): return 5
"""

# Upstream, in which `f` gives 1; expressions; and their values when plain, wrapped by `more`, and replaced by 5.
CASES = {
    "registered": ("@register\ndef f(): return 1", "f(), REGISTRY['f']()", [1, 1], [101, 101], [5, 5]),
    "only wrapped": ("@doubled\n@doubled\ndef f(): return 1", "f(),", [4], [104], [5]),
    "wrapped, then registered": ("@register\n@doubled\ndef f(): return 1", "f(), REGISTRY['f']()", [2, 2], [102, 102], [5, 5]),
    "registered, then wrapped": ("@doubled\n@register\ndef f(): return 1", "f(), REGISTRY['f']()", [2, 1], [202, 101], [5, 5]),
    "both in one": ("@register_and_wrap\ndef f(): return 1", "f(), REGISTRY['f']()", [2, 1], [202, 101], [10, 5]),
    "the wrapper registered": ("@register_wrapper\ndef f(): return 1", "f(), REGISTRY['f']()", [2, 2], [202, 202], [10, 10]),
    "registered weakly": ("@register_weakly\ndef f(): return 1", "f(), WEAK['f']()", [2, 1], [202, 101], [10, 5]),
    "consumed": ("@consume\ndef f(): return 1", "f, REGISTRY['f']()", [None, 1], [None, 101], [None, 5]),
    "marked": ("@mark\ndef f(): return 1", "f(), f._is_hook", [1, True], [101, True], [5, True]),
    "marked, then wrapped": ("@doubled\n@mark\ndef f(): return 1", "f(), f._is_hook", [2, True], [102, True], [5, True]),
    "the wrapper marked": ("@wrap_and_mark\ndef f(): return 1", "f(), f._is_hook", [2, True], [102, True], [5, True]),
    "reads its caller": ("@export\ndef f(): return 1", "f(), EXPORTED", [1, ["f"]], [101, ["f"]], [5, ["f"]]),
    "garbage": ("@leaves_garbage\ndef f(): return 1", "f(),", [2], [102], [5]),
    "a second way in": ("@two_ways\ndef f(): return 1", "f(), f.plain()", [2, 1], [202, 101], [10, 5]),
    "an object with two ways": ("@Task\ndef f(): return 1", "f(), f.delay()", [1, 1], [101, 101], [5, 5]),
    "cached": ("@functools.cache\ndef f(): return 1", "f(), f(), f.cache_clear()", [1, 1, None], [101, 101, None], [5, 5, None]),
    "by assignment": ("def f(): return 1\nf = doubled(f)\nf = register(f)", "f(), REGISTRY['f']()", [2, 2], [102, 102], [5, 5]),
    "kept, then assigned": ("def f(): return 1\nkept = f\nf = doubled(f)", "f(), kept()", [2, 1], [202, 101], [5, 5]),
    "a later star import": ("def f(): return 0\nfrom lib.fast import *", "f(),", [1], [101], [5]),
    "a later import": ("def f(): return 0\ntry: from lib.fast import f\nexcept ImportError: pass", "f(),", [1], [101], [5]),
    "a fallback": ("try: from lib.absent import f\nexcept ImportError:\n  @register\n  def f(): return 1", "f(), REGISTRY['f']()", [1, 1], [101, 101], [5, 5]),
    "defined twice": ("def f(): return 0\nfirst = f\ndef f(): return first() + 1", "f(),", [1], [101], [5]),
    "imported, then defined": ("from lib.fast import f\nfirst = f\ndef f(): return first()", "f(),", [1], [101], [5]),
    "through globals": ("def f(): return 0\nimport lib.fast\nglobals().update(f=lib.fast.f)", "f(),", [1], [101], [5]),
    "by a later call": ("def speed_up():\n  global f\n  from lib.fast import f\ndef f(): return 1\nearly = f", "speed_up(), f(), early()", [None, 1, 1], [None, 101, 101], [None, 5, 5]),
    "a lazy module": (
        "from lib.fast import f\nimport lib.fast\nclass Lazy(type(sys)):\n  def __getattr__(self, name): return getattr(lib.fast, name)\n"
        "sys.modules[__name__] = Lazy(__name__)\nsys.modules[__name__].module = sys.modules[__name__]",
        "module.f(),", [1], [101], [5],
    ),
    "a descriptor": ("class K:\n  @lazy_property\n  def f(self): return 1", "K().f,", [1], [101], [5]),
    "a class's own decorator": ("class K:\n  own = register\n  @staticmethod\n  @own\n  def f(): return 1", "K().f(), REGISTRY['f']()", [1, 1], [101, 101], [5, 5]),
    "a wrapped property": ("class K:\n  @property\n  @doubled\n  def f(self): return super().__class__ and 1", "K().f,", [2], [102], [5]),
    "assigned from outside": ("class K:\n  def f(self): return 0\nif True: K.f = lambda self: 1", "K().f(),", [1], [101], [5]),
    "set from outside": ("class K:\n  def f(self): return 0\nsetattr(K, 'f', staticmethod(lambda: 1))", "K().f(),", [1], [101], [5]),
    "a validator": (
        "import pydantic\nclass K(pydantic.BaseModel):\n  n: int\n  @pydantic.field_validator('n')\n  @classmethod\n  def f(cls, value): return 1",
        "K(n=0).n,", [1], [101], [5],
    ),
    "a route": (
        "import fastapi, fastapi.testclient\napp = fastapi.FastAPI()\n@app.get('/')\ndef f(n: int = 0): return n",
        "fastapi.testclient.TestClient(app).get('/?n=1').json(),", [1], [101], [5],
    ),
}  # fmt: skip


@pytest.fixture
def lib(upstream):
    upstream.write("lib/decorators.py", DECORATORS)
    upstream.write("lib/fast.py", "def f(): return 1")
    upstream.write("hooks.py", HOOKS)
    upstream.env["PYTHONWARNINGS"] = "ignore"
    return upstream


def five_inline(source):
    header = source.rpartition("def f(")[2].partition("):")[0] if "def f(" in source else ""
    return {"code": f"def f({header}): return 5"}


WAYS = {
    "plain": (None, None, 0),
    "passed through": ("wrap", lambda source: {"with": "hooks:through"}, 0),
    "wrapped": ("wrap", lambda source: {"with": "hooks:more"}, 1),
    "replaced": ("replace", lambda source: {"with": "hooks:five"}, 2),
    "replaced inline": ("replace", five_inline, 2),
}


def run_cases(lib, entries_for):
    """Each case has a module of its own, and one interpreter runs them all."""
    patches = {}
    program = "import importlib, json, lib.decorators\nresults = {}\n"
    for index, (name, (source, expressions, *_)) in enumerate(CASES.items()):
        lib.write(f"lib/case{index}.py", f"from lib.decorators import *\n{source}\n")
        target = f"lib.case{index}:{'K.f' if 'class K' in source else 'f'}"
        patches |= {f"p{index}-{number}": entry for number, entry in enumerate(entries_for(target, source))}
        program += "lib.decorators.REGISTRY.clear()\n"
        program += f"results[{name!r}] = eval({expressions!r}, vars(importlib.import_module('lib.case{index}')))\n"
    return json.loads(lib.output(program + "print(json.dumps(results))", json.dumps(patches) if patches else None))


@pytest.mark.parametrize("way", WAYS)
def test_every_route_gets_the_patch_once_and_nothing_else_changes(lib, way):
    verb, keys, column = WAYS[way]
    results = run_cases(lib, lambda target, source: [{verb: target, **keys(source)}] if verb else [])
    assert results == {name: case[2 + column] for name, case in CASES.items()}


@pytest.mark.parametrize("way", ["replaced", "replaced inline"])
def test_wrap_goes_around_a_replacement_on_every_route(lib, way):
    def entries(target, source):
        return [{"wrap": target, "with": "hooks:more"}, {"replace": target, **WAYS[way][1](source)}]

    results = run_cases(lib, entries)
    for name, (*_, replaced) in CASES.items():
        assert results[name] == [{5: 105, 10: 210}.get(value, value) if type(value) is int else value for value in replaced], name  # fmt: skip


def test_replacement_that_repeats_a_decorator_is_not_given_it_twice(lib):
    lib.write("lib/m.py", "from lib.decorators import *\n@register\n@mark\n@doubled\ndef f(): return 1")
    manifest = json.dumps({"p": {"replace": "lib.m:f", "code": "@register\n@doubled\ndef f(): return 5"}})
    assert lib.output("from lib.m import *; print(f(), REGISTRY['f'](), f._is_hook)", manifest) == "10 10 True"


def test_replacement_implements_an_abstract_method(lib):
    lib.write("lib/m.py", "import abc\nclass K(abc.ABC):\n @abc.abstractmethod\n def f(self): ...")
    program = "from lib.m import K; print(K().f())"
    assert "abstract" in lib.failure(program, "p: {wrap: 'lib.m:K.f', with: 'hooks:through'}")
    assert lib.output(program, "p: {replace: 'lib.m:K.f', with: 'hooks:five'}") == "5"


def test_replacement_goes_without_a_decorator_that_fails_and_says_so(lib):
    lib.write("lib/m.py", "import os\n@os.compile(fast=True)\ndef f(): return 1")
    assert "has no attribute 'compile'" in lib.failure("import lib.m")
    done = lib.run("from lib.m import f; print(f())", "p: {replace: 'lib.m:f', with: 'hooks:five'}")
    assert done.stdout == "5\n"
    assert "patches/p: the replacement goes without upstream's decorator" in done.stderr


def test_code_that_builds_on_a_decorated_function_is_refused(lib):
    lib.write("lib/m.py", "from lib.decorators import *\n@register\ndef f(): return 1\ndef g(): return 1")
    manifest = "f: {replace: 'lib.m:f', code: doubled(f), required: false}\ng: {replace: 'lib.m:g', code: doubled(g)}"
    assert lib.states(manifest) == {"f": "broken", "g": "applies"}
    assert lib.run("from lib.m import *; print(f(), g())", manifest).stdout == "1 2\n"


def test_name_of_several_registered_functions_can_be_wrapped_but_not_replaced(lib):
    lib.write("lib/m.py", "ALL = []\n@ALL.append\ndef _(): return 1\n@ALL.append\ndef _(): return 2")
    assert lib.states("p: {replace: 'lib.m:_', with: 'hooks:five'}") == {"p": "broken"}
    program = "from lib.m import ALL; print([function() for function in ALL])"
    assert lib.output(program, "p: {wrap: 'lib.m:_', with: 'hooks:more'}") == "[101, 102]"


def test_wrappers_stay_what_they_were(lib):
    source = """
        from lib.decorators import *
        @counted
        def counts(): return 1
        @doubled
        def unwraps(): return 1
        @functools.singledispatch
        def dispatches(value): return 1
        @dispatches.register
        def _(value: int): return 2
        class K:
            @Memo
            def remembers(self): return 1
    """
    lib.write("lib/m.py", source)
    names = ["counts", "unwraps", "dispatches", "K.remembers"]
    manifest = "\n".join(f"p-{name}: {{wrap: 'lib.m:{name}', with: 'hooks:more'}}" for name in names)
    program = """
        from lib.m import *
        print(counts(), counts.calls, unwraps(), unwraps.__wrapped__(), dispatches(""), dispatches(0))
        print(K().remembers(), isinstance(vars(K)["remembers"], Memo), len(vars(K)["remembers"].results))
    """
    assert lib.output(program) == "1 1 2 1 1 2\n2 True 1"
    assert lib.output(program, manifest) == "101 1 102 101 101 102\n102 True 1"


def test_decorators_see_the_functions_kind_and_signature(lib):
    source = """
        import inspect, typing
        def show(function):
            kinds = (inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction)
            print(function.__qualname__, inspect.signature(function), typing.get_type_hints(function), [kind(function) for kind in kinds])
            return function
        @show
        async def a(x: "typing.Any", /, y=1): return x
        @show
        def b(*, x): return (yield x)
        @show
        async def c(x): yield (yield x)
    """
    lib.write("lib/m.py", source)
    program = """
        import asyncio
        from lib.m import *
        async def main():
            items = c(3)
            print(await a(1), list(b(x=2)), await anext(items), await items.asend(4))
        asyncio.run(main())
    """
    manifest = "\n".join(f"{name}: {{wrap: 'lib.m:{name}', with: 'hooks:through'}}" for name in "abc")
    assert lib.output(program).endswith("\n1 [2] 3 4")
    assert lib.output(program, manifest) == lib.output(program)


def test_annotations_are_evaluated_no_sooner_than_upstreams(lib):
    """From Python 3.14 an annotation may name what is defined later, or never."""
    source = """
        import sys, typing
        if sys.version_info < (3, 14):
            Later = Never = int
        def f(a: Later = 0): return 1
        def g(a: Never = 0): return 1
        Later = int
    """
    lib.write("lib/m.py", source)
    manifest = "f: {wrap: 'lib.m:f', with: 'hooks:more'}\ng: {replace: 'lib.m:g', with: 'hooks:five'}"
    program = "import inspect; from lib.m import *; print(f(), g(), inspect.signature(f), typing.get_type_hints(f))"
    assert lib.output(program, manifest) == "101 5 (a: int = 0) {'a': <class 'int'>}"


RECURSIVE = {
    "through map": ("return sum(map(f, t)) if isinstance(t, list) else t", 30),
    "through a helper": ("return apply(f, t) if isinstance(t, list) else t", 30),
    "by name": ("return f(t[0]) + f(t[1]) if isinstance(t, list) else t", 30),
}


@pytest.mark.parametrize("case", RECURSIVE)
def test_hook_runs_on_each_recursive_call(lib, case):
    body, expected = RECURSIVE[case]
    lib.write("lib/m.py", f"def apply(function, items): return sum(map(function, items))\ndef f(t): {body}")
    manifest = (
        "p: {wrap: 'lib.m:f', code: 'def hook(original, t): return original(t if isinstance(t, list) else t * 10)'}"
    )
    assert lib.output("from lib.m import f; print(f([1, 2]))", manifest) == str(expected)


@pytest.mark.parametrize("call", ["dispatch({}, x)", "dispatch({}, (x,), x)"])
@pytest.mark.parametrize("target", ["f", "K.f"])
def test_hook_runs_once_when_a_dispatcher_repeats_the_call(lib, call, target):
    function = f"def f(x):\n    if MODES:\n        return {call.format(target)}\n    return 1\n"
    dispatcher = "MODES = [1, 2]\ndef dispatch(function, *args):\n    MODES.pop()\n    return function(args[-1])\n"
    lib.write("lib/m.py", dispatcher + function + "class K:\n" + textwrap.indent(function, "    "))
    program = f"from lib.m import *; print({target}(object()))"
    assert lib.output(program, f"p: {{wrap: 'lib.m:{target}', with: 'hooks:more'}}") == "101"


@pytest.mark.parametrize("ids", [("log-1.0", "log-1-0"), ("a_b", "a-b"), ("один", "трид")])
def test_ids_that_look_alike_keep_their_hooks_apart(lib, ids):
    lib.write("lib/m.py", "def f(): return ''")
    patches = {
        name: {"wrap": "lib.m:f", "code": f"def hook(f): return f() + '{index}'"} for index, name in enumerate(ids)
    }
    assert lib.output("from lib.m import f; print(f())", json.dumps(patches, indent=0)) == "01"


def test_method_of_a_class_that_is_defined_on_two_branches(lib):
    lib.write("lib/m.py", "import os\nif os.environ['A']:\n class K:\n  def f(self): return 1\nelse:\n class K:\n  def f(self): return 2")  # fmt: skip
    manifest = "p: {wrap: 'lib.m:K.f', with: 'hooks:more'}"
    program = "from lib.m import K; print(K().f())"
    assert [lib.output(program, manifest, env={"A": flag}) for flag in ("1", "")] == ["101", "102"]


def test_values_under_a_later_star_import_or_in_a_tuple(lib):
    lib.write("lib/other.py", "A = B = 2")
    lib.write("lib/m.py", "A = B = 1\nC = 1\nfrom lib.other import *")
    manifest = """
        a: {replace: 'lib.m:A', code: '8'}
        b: {wrap: 'lib.m:B', code: 'def hook(value): return value + 100'}
        c: {replace: 'lib.m:C', code: 'C, _SPARE = 8, 2'}
    """
    program = "from lib.m import *; print(A, B, C)"
    assert (lib.output(program), lib.output(program, manifest)) == ("2 2 1", "8 102 8")


def test_class_with_a_function_for_a_fallback_stays_a_class(lib):
    lib.write("lib/m.py", "try: from fractions import Fraction\nexcept ImportError:\n def Fraction(): ...")
    manifest = "p: {wrap: 'lib.m:Fraction', code: 'def hook(cls): return type(\"Sub\", (cls,), {})'}"
    assert lib.output("from lib.m import Fraction; print(Fraction.__mro__[1].__name__)", manifest) == "Fraction"


def test_optional_import_that_failed_stays_none(lib):
    lib.write("lib/needs.py", "import absent\ndef f(): return 1")
    lib.write("lib/m.py", "try:\n from lib.needs import f\nexcept ImportError:\n f = None")
    assert lib.output("from lib.m import f; print(f)", "p: {wrap: 'lib.m:f', with: 'hooks:more'}") == "None"


def test_function_whose_source_upstream_interprets_is_refused(lib):
    source = """
        import ast, inspect, textwrap
        def parse(function): return ast.parse(textwrap.dedent(inspect.getsource(function)))
        def result(function): return ast.literal_eval(parse(function).body[0].body[0].value)
        def digest(function): return len(inspect.getsource(function))
        class Base:
            def __init__(self): self.key, self.size = result(self.read), digest(self.hashed)
        class K(Base):
            def read(self): return 1
            def hashed(self): return 1
    """
    lib.write("lib/m.py", source)
    rows = lib.lint(
        "read: {wrap: 'lib.m:K.read', with: 'hooks:more'}\nhashed: {wrap: 'lib.m:K.hashed', with: 'hooks:more'}"
    )
    assert [row["state"] for row in rows.values()] == ["broken", "applies"]
    assert "lib.m:parse parses the source of lib.m:K.read" in rows["read"]["message"]
    inline = "p: {replace: 'lib.m:K.read', code: 'def read(self): return 5'}"
    assert lib.output("from lib.m import K; print(K().key)", inline) == "5"


def test_lint_warns_of_a_function_that_reads_its_callers_frame(lib):
    lib.write("lib/m.py", "import sys\ndef caller(): return sys._getframe(1).f_code.co_name")
    [row] = lib.lint("p: {wrap: 'lib.m:caller', with: 'hooks:through'}").values()
    assert (row["state"], "will find the hook's there" in row["warning"]) == ("applies", True)


# A hook; whether it leaves the target's `__code__` as libraries expect it; and what `f(1)` and `f(x=1, y=3)` give.
SHAPES = {
    "passes on": ("def hook(original, *args, **kwargs): return original(*args, **kwargs)", True, "(1, 2) (1, 3)"),
    "names the first": ("def hook(original, x, *args, **kwargs): return original(-x, *args, **kwargs)", True, "(-1, 2) (-1, 3)"),
    "names all": ("def hook(original, x, y=2): return original(y, x)", True, "(2, 1) (3, 1)"),
    "has another default": ("def hook(original, x, y=9): return original(x, y)", False, "(1, 9) (1, 3)"),
    "reads the keywords": ("def hook(original, *args, **kwargs): return sorted(kwargs)", False, "[] ['x', 'y']"),
    "sets a default": ("def hook(original, *args, **kwargs): return original(*args, **{'y': 9, **kwargs})", False, "(1, 9) (1, 3)"),
}  # fmt: skip


@pytest.mark.parametrize("case", SHAPES)
def test_hook_gets_the_call_as_it_was_made_or_cannot_tell(lib, case):
    hook, is_mirrored, values = SHAPES[case]
    source = """
        def show(function):
            code = function.__code__
            print(code.co_varnames[: code.co_argcount], function.__defaults__)
            return function
        @show
        def f(x, y=2): return x, y
    """
    lib.write("lib/m.py", source)
    lib.write("shaped.py", hook)
    seen = "('x', 'y') (2,)" if is_mirrored else "() (2,)"
    manifest = "p: {wrap: 'lib.m:f', with: 'shaped:hook'}"
    assert lib.output("from lib.m import f; print(f(1), f(x=1, y=3))", manifest) == f"{seen}\n{values}"
