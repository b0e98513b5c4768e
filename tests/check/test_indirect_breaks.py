"""Breaks that no plain read or call of upstream's shows. Each plugin is run on both releases."""

import pytest

ITEMS = """
class Item:
    uid = {0} = 1
    def work(self, n{1}): pass
class Other:
    rank = 1
class Pool:
    def hook(self, item: Item): pass
    def run(self): self.hook(Item())
"""
ITEM = ITEMS.format("rank", ""), ITEMS.format("order", ", m")
PROXY = (
    "class Proxy:\n {}\n def __init__(self, inner: lib.Item): self.inner = inner\n"
    " def __getattr__(self, name): return getattr(self.inner, name)\nProxy(lib.Item()).rank"
)
NESTED = [f"class Batch:\n class Part: {name} = 1\n part: Part = Part()" for name in ("rank", "order")]
GENERIC = [f"T = typing.TypeVar('T')\nclass Box(typing.Generic[T]): {name} = 1" for name in ("rank", "order")]
FROZEN = "@dataclass\nclass C: size: int = 1", "@dataclass(frozen=True)\nclass C: size: int = 1"
ORDER = "class Mixin: pass\nclass C: pass", "class Mixin: pass\nclass C(Mixin): pass"
PAIR = "def f(): return 1, 2", "def f(): return 1, 2, 3"
CALLBACK = (
    "def on(then: typing.Callable[[int], None]): then(1)",
    "def on(then: typing.Callable[[int, int], None]): then(1, 2)",
)
NAMES = "NAMES = ['a']", "NAMES = ('a',)"
SETS_SIZE = "class C: pass", "class C:\n def __init__(self): self.size = 1"
CONTEXT = "@contextlib.contextmanager\ndef f():\n done.append(1)\n yield\ndone = []"
PLAIN = "def f() -> None: done.append(1)\ndone = []"
ABSTRACT = "class C(abc.ABC):\n @abc.abstractmethod\n def f(self): pass"
TWO_RESULTS = "class C:\n def f(self): return {0}\n def go(self): {1} = self.f()"


def without(method):
    return f"class C:\n {method}", "class C: pass"


BREAKS = {
    "a helper's parameter": (*ITEM, "def f(x): x.rank\nf(lib.Item())", "error missing-member"),
    "a helper's helper": (*ITEM, "def g(*, y): y.work(1)\ndef f(x): g(y=x)\nf(lib.Item())", "error bad-call"),
    "a constructor's parameter": (
        *ITEM,
        "class A:\n def __init__(self, x): self.x = x\n def go(self): self.x.rank\nA(lib.Item()).go()",
        "error missing-member",
    ),
    "a monkeypatch's parameter": (
        *ITEM,
        "def hook(self, item): item.rank\nlib.Pool.hook = hook\nlib.Pool().run()",
        "error missing-member",
    ),
    "a proxy": (*ITEM, PROXY.format("pass"), "error missing-member"),
    "a nested class": (*NESTED, "lib.Batch().part.rank", "error missing-member"),
    "one that only ty follows": (*NESTED, "next(iter([lib.Batch().part])).rank", "error missing-member"),
    "a generic class of a union": (
        *GENERIC,
        "def f(boxes: list[lib.Box[int | str]]): next(iter(boxes)).rank\nf([lib.Box()])",
        "error missing-member",
    ),
    "a parameter's default": (*ITEM, "def f(x=lib.Item()): x.rank\nf()", "error missing-member"),
    "an object's class": (*ITEM, "def f(x: lib.Item): type(x).work(x, 1)\nf(lib.Item())", "error bad-call"),
    "that of `self`": (
        *ITEM,
        "class A(lib.Item):\n def go(self): self.__class__.work(self, 1)\nA().go()",
        "error bad-call",
    ),
    "a class pattern": (
        *ITEM,
        "match lib.Item():\n case lib.Item(rank=1): pass\n case _: raise ValueError",
        "error missing-member",
    ),
    "a constant tuple of names": (
        *ITEM,
        "KEYS = ('uid', 'rank')\nfor key in KEYS: getattr(lib.Item(), key)",
        "error missing-member",
    ),
    "a member that is insisted on": (*ITEM, "assert hasattr(lib.Item(), 'rank')", "error missing-member"),
    "`with`": (
        *without("def __enter__(self): pass\n def __exit__(self, *_): pass"),
        "with lib.C(): pass",
        "error missing-member",
    ),
    "`len`": (*without("def __len__(self): return 0"), "len(lib.C())", "error missing-member"),
    "`for`": (*without("def __iter__(self): yield"), "for x in lib.C(): pass", "error missing-member"),
    "`in`": (*without("def __contains__(self, x): pass"), "1 in lib.C()", "error missing-member"),
    "an index": (*without("def __getitem__(self, x): pass"), "lib.C()[0]", "error missing-member"),
    "an item": (*without("def __setitem__(self, x, y): pass"), "lib.C()[0] = 1", "error missing-member"),
    "`+`": (*without("def __add__(self, x): pass"), "lib.C() + 1", "error missing-member"),
    "`await`": (
        *without("def __await__(self): yield"),
        "async def f(): await lib.C()\nf().send(None)",
        "error missing-member",
    ),
    "a bare decorator": ("def add(f): pass", "def add(f, kind): pass", "@lib.add\ndef f(): pass", "error bad-call"),
    "a class's keyword": (
        "class C:\n def __init_subclass__(cls, name=''): pass",
        "class C:\n def __init_subclass__(cls, key=''): pass",
        "class A(lib.C, name='a'): pass",
        "error bad-call",
    ),
    "a class method no more": (
        "class C:\n @classmethod\n def f(cls): pass",
        "class C:\n def f(self): pass",
        "lib.C.f()",
        "error bad-call",
    ),
    "a constructor that was inherited": (
        "class E(Exception): pass",
        "class E(Exception):\n def __init__(self, text, code): pass",
        "lib.E('a')",
        "error bad-call",
    ),
    "a class that became abstract": ("class C: pass", ABSTRACT, "lib.C()", "error new-abstract-method"),
    "a frozen field": (*FROZEN, "c = lib.C()\nc.size = 2", "error changed-type"),
    "a frozen base": (*FROZEN, "@dataclass\nclass A(lib.C): more: int = 2", "error changed-type"),
    "bases out of order": (*ORDER, "class A(lib.Mixin, lib.C): pass", "error changed-type"),
    "a longer result without an annotation": (*PAIR, "a, b = lib.f()", "error changed-type"),
    "an override's shorter result": (
        TWO_RESULTS.format("1, 2", "a, b"),
        TWO_RESULTS.format("1, 2, 3", "a, b, c"),
        "class A(lib.C):\n def f(self): return 3, 4\nA().go()",
        "error changed-type",
    ),
    "a longer named tuple": (
        "class C(typing.NamedTuple):\n a: int = 1\n b: int = 1",
        "class C(typing.NamedTuple):\n a: int = 1\n b: int = 1\n c: int = 1",
        "a, b = lib.C()",
        "error changed-type",
    ),
    "a callback": (*CALLBACK, "def mine(a): pass\nlib.on(mine)", "error changed-type"),
    "a list that became a tuple": (*NAMES, "lib.NAMES.append('b')", "error changed-type"),
    "a table that cannot be written": (
        "TABLE = {'a': 1}",
        "TABLE = types.MappingProxyType({'a': 1})",
        "lib.TABLE['b'] = 2",
        "error changed-type",
    ),
    "a function that became a value": ("def limit(): return 3", "limit = 3", "lib.limit()", "error changed-type"),
    "a default that only objects have": ("class C: size = 1", SETS_SIZE[1], "lib.C.size", "error changed-type"),
    "a default that became a factory": (
        FROZEN[0],
        "@dataclass\nclass C: size: int = field(default_factory=int)",
        "lib.C.size",
        "error changed-type",
    ),
    "a context manager no more": (CONTEXT, PLAIN, "with lib.f(): pass", "error changed-type"),
    "a context manager now": (PLAIN, CONTEXT, "lib.f()\nassert lib.done", "error changed-type"),
    "a new field over a property": (
        *SETS_SIZE,
        "class A(lib.C):\n @property\n def size(self): return 2\nA()",
        "warning changed-type",
    ),
    "a new field over a method": (
        *SETS_SIZE,
        "class A(lib.C):\n def size(self): pass\nA().size()",
        "warning changed-type",
    ),
    "a field over a new method": (
        "class C:\n def go(self): pass",
        "class C:\n def go(self): self.ready()\n def ready(self): pass",
        "class A(lib.C):\n def __init__(self): self.ready = True\nA().go()",
        "warning changed-type",
    ),
}
HARMLESS = {
    "a generator for a plain function that gives one": (
        "class C:\n async def f(self) -> typing.AsyncIterator[int]: ...",
        "class C:\n def f(self) -> typing.AsyncIterator[int]: ...",
        "class A(lib.C):\n async def f(self): yield 1\naiter(A().f())",
    ),
    "a keyword that a helper of upstream's takes out": (
        "def f(mode=0): pass",
        "def g(): pass\ndef take(options): options.pop('mode')\ndef f(**options):\n take(options)\n g(**options)",
        "lib.f(mode=1)",
    ),
    "`False` for a field that is a number now": (
        "class P: on: bool = True\nclass C: p: P | None = P()",
        "class P: on: float = 1.0\nclass C: p: P | None = P()",
        "p = lib.C().p\np.on = False",
    ),
    "a helper of two classes": (
        *ITEM,
        "def f(x, is_other): x.rank if is_other else x.uid\nf(lib.Item(), False)\nf(lib.Other(), True)",
    ),
    "a helper that only the old release calls": (
        *ITEM,
        "def f(x): x.rank\nif hasattr(lib.Item, 'rank'): f(lib.Item())",
    ),
    "a helper's namesake": (
        *ITEM,
        "class A:\n def f(self, x): x.rank\nclass B:\n def f(self, x): x.uid\nB().f(lib.Item())",
    ),
    "a helper that calls itself": (*ITEM, "def f(x, n): f(x, n - 1) if n else x.uid\nf(lib.Item(), 2)"),
    "a proxy's own member": (*ITEM, PROXY.format("rank = 1")),
    "a pattern for the new release": (*ITEM, "match lib.Item():\n case lib.Item(order=1): pass"),
    "a loop by index": (
        "class C:\n def __iter__(self): yield",
        "class C:\n def __getitem__(self, i): raise IndexError",
        "for x in lib.C(): pass",
    ),
    "a frozen class's heir with a field of its own": (*FROZEN, "class A(lib.C):\n def __init__(self): self.b = 2\nA()"),
    "bases in order": (*ORDER, "class A(lib.C, lib.Mixin): pass"),
    "a result of either length": (*PAIR, "try: a, b = lib.f()\nexcept ValueError: a, b, c = lib.f()"),
    "a coroutine that a helper awaits": (
        "def f(): pass",
        "async def f(): pass",
        "async def g(settle):\n result = lib.f()\n await settle(result)",
    ),
    "fields that are copied in": (
        "class C:\n def __init__(self): pass\n def go(self): pass",
        "class C:\n def __init__(self): self.size = 1\n def go(self): self.size",
        "class A(lib.C):\n def __init__(self): self.__dict__.update(vars(lib.C()))\nA().go()",
    ),
    "a starred result": (*PAIR, "a, *b = lib.f()"),
    "a callback with a default": (*CALLBACK, "lib.on(lambda a, b=0: None)"),
    "a tuple that is only read": (*NAMES, "lib.NAMES[0]"),
    "a default of a base's": (
        "class B: size = 1\nclass C(B): pass",
        "class B: size = 1\nclass C(B):\n def __init__(self): self.size = 2",
        "lib.C.size",
    ),
    "an abstract class that builds its heir": (
        "class C: pass",
        ABSTRACT + "\n def __new__(cls): return object.__new__(D)\nclass D(C):\n def f(self): pass",
        "lib.C()",
    ),
    "a new field over a setter": (
        *SETS_SIZE,
        "class A(lib.C):\n @property\n def size(self): pass\n @size.setter\n def size(self, v): pass\nA()",
    ),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_break_is_one_finding(snippets, name):
    *sources, finding = BREAKS[name]
    assert snippets(*sources) == (False, [finding])


@pytest.mark.parametrize("name", HARMLESS)
def test_what_still_works_is_no_finding(snippets, name):
    assert snippets(*HARMLESS[name]) == (True, [])


def test_a_member_that_a_loop_may_set_is_only_a_warning(snippets):
    old = "class C:\n def __init__(self): self.size = 1"
    new = "class C:\n def __init__(self):\n  for name, value in (('size', 1), ('rank', 2)):\n   setattr(self, name, value)"
    assert snippets(old, new, "def f(c: lib.C): c.size\nf(lib.C())") == (True, ["warning missing-member"])
