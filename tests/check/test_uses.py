"""Calls, attributes and results that a release breaks, and some like them that it does not. Each plugin is also run."""

import pytest

pytestmark = pytest.mark.usefixtures("arguments_are_unknown")

BOX = "class Box:\n def __init__(self):\n  self.size = 0\n"
EMPTY_BOX = "class Box:\n def __init__(self):\n  pass\n"
LOST = (BOX, EMPTY_BOX)
READER = "import lib\ndef f(box: lib.Box):\n {}\nf(lib.Box())"
HEIR = "import lib\nclass Mine(lib.Box):\n {}"
SINK = "class Sink:\n def __init__(self, {}): pass\n"
FACTORY = (
    SINK + "KINDS = [Sink]\ndef make(**options) -> Sink:\n kind = KINDS[0]\n {}\n sink = kind(**options)\n return sink"
)
SCALE = ("def scale(x, fast=False): pass", "def scale(x): pass")
JOB = "import dataclasses\n@dataclasses.dataclass\nclass Job:\n {}"
OWN_JOB = "import dataclasses, lib\n@dataclasses.dataclass{}\nclass Mine(lib.Job):\n {}"
READY = ("def poll() -> bool: return True", "def poll() -> None: pass")
# Nothing says what `find` returns.
HIDDEN = "class Pool:\n def {}\ndef find(): return eval('Pool()')\ndef use(pool): {}"
TWO = "class Near:\n def go(self{}): pass\nclass Far:\n def go(self{}): pass\n"
HOLDER = (
    "import lib\nclass Mine:\n def __init__(self, near):\n  if near:\n   self.way = lib.Near()\n"
    "  else:\n   self.way = lib.Far()\n def go(self):\n  {}\nMine(False).go()"
)
PROPERTY = "class Box:\n @property\n def size(self): return 0\n"
SETTER = " @size.setter\n def size(self, size): pass\n"
METHOD = "class Box:\n def size(self): return 0\n"
BUFFER = "import array\nclass Buffer:\n host = 1\nclass Box:\n def make(self) -> Buffer: return Buffer()\n"
BUFFER += " def __init__(self):\n  self.data = {}"
MODELS = (
    "import typing\nclass Kind(typing.Protocol):\n {}\n{}def find(): return eval('A()')\ndef use(m): m.chosen_layers()"
)
LAYERS = "def chosen_layers(self): pass"


def models(protocol, *bodies):
    return MODELS.format(
        protocol, "".join(f"class {name}:\n {body}\n" for name, body in zip("ABCD", bodies, strict=True))
    )


HARMLESS = {
    "a probed attribute": (*LOST, READER.format("hasattr(box, 'size') and box.size")),
    "an attribute that the plugin's constructor sets": (
        *LOST,
        HEIR.format("def __init__(self): self.size = 0\n def grow(self): self.size += 1\nMine().grow()"),
    ),
    "a field that the plugin keeps for itself": (*LOST, READER.format("box.size = 1\n box.size")),
    "a default for what never was there": (*LOST, READER.format("getattr(box, 'colour', None)")),
    "a property with a setter": (BOX, PROPERTY + SETTER, READER.format("box.size = 1")),
    "a dropped result": (*READY, "import lib\nlib.poll()\nunused = lib.poll()"),
    "an annotation that is not evaluated": (
        BOX,
        "",
        "from __future__ import annotations\nimport lib\ndef f() -> lib.Box: pass",
    ),
    "a local annotation": (BOX, "", "import lib\ndef f():\n box: lib.Box = 1\nf()"),
    "a partial that leaves arguments for later": (*SCALE, "import functools, lib\nfunctools.partial(lib.scale)(1)"),
    "a dictionary that loses a key": (
        *SCALE,
        "import lib\ndef f():\n given = dict(x=1, fast=True)\n given.pop('fast')\n lib.scale(**given)\nf()",
    ),
    "a keyword that the plugin's constructor takes out": (
        SINK.format("path, fast=0"),
        SINK.format("path"),
        "import lib\nclass Mine(lib.Sink):\n def __init__(self, **rest):\n  rest.pop('fast')\n"
        "  super().__init__(**rest)\nMine(path=1, fast=1)",
    ),
    "a keyword that a factory puts in": (
        FACTORY.format("path", "pass"),
        FACTORY.format("path, mode", "options['mode'] = 1"),
        "import lib\nlib.make(path=1)",
    ),
    "a replaced function": (*SCALE, "import lib\ndef own(x, fast): pass\nlib.scale = own\nlib.scale(1, fast=True)"),
    "the other class that a field may have": (
        TWO.format("", ""),
        TWO.format(", speed", ""),
        HOLDER.format("assert isinstance(self.way, lib.Far)\n  self.way.go()"),
    ),
    "keyword-only fields after a default": (
        JOB.format("name: str"),
        JOB.format("name: str = ''"),
        OWN_JOB.format("(kw_only=True)", "size: int\nMine(name='a', size=1)"),
    ),
    "a name that the plugin has too": (
        HIDDEN.format("take_one_block(self): pass", "pool.take_one_block()"),
        HIDDEN.format("give(self): pass", "pass"),
        "class Own:\n def take_one_block(self): pass\ndef f(pool): pool.take_one_block()\nf(Own())",
    ),
    "a call that another method of the name still takes": (
        HIDDEN.format("take_one_block(self): pass", "pass") + "\nclass Other:\n def take_one_block(self): pass\n",
        HIDDEN.format("take_one_block(self): pass", "pass") + "\nclass Other:\n def take_one_block(self, n): pass\n",
        "import lib\nlib.find().take_one_block()",
    ),
    "a method that went into its protocol": (
        models(*[LAYERS] * 5),
        models(LAYERS, *["pass"] * 4).replace("class A:", "class A(Kind):"),
        "import lib\nlib.find().chosen_layers()",
    ),
    "a method that went into a base class": (
        models(*[LAYERS] * 5),
        models(*["pass"] * 5).replace("class A:", f"class Base:\n {LAYERS}\nclass A(Base):"),
        "import lib\nlib.find().chosen_layers()",
    ),
    "a parameter that takes more than before": (
        "class Base: pass\nclass Box(Base): pass\ndef put(box: Box): pass",
        "class Base: pass\nclass Box(Base): pass\ndef put(box: Base): pass",
        "import lib\nlib.put(lib.Box())",
    ),
}

DOUBTFUL = {
    "an attribute that upstream sets from outside": (
        BOX,
        EMPTY_BOX + "def fill(box: Box): box.size = 1",
        "import lib\ndef f(box: lib.Box): box.size",
        "missing-member",
    ),
    "an attribute that upstream sets by name": (
        BOX,
        "class Box:\n def __init__(self): setattr(self, 'size', 1)",
        READER.format("box.size"),
        "missing-member",
    ),
    "an attribute that went to a subclass": (
        BOX,
        EMPTY_BOX + "class Big(Box):\n size: int = 1",
        "import lib\ndef f(box: lib.Box): box.size",
        "missing-member",
    ),
    "an attribute that the plugin's subclass sets": (
        *LOST,
        HEIR.format("def __init__(self): self.size = 1\ndef f(box: lib.Box): box.size\nf(Mine())"),
        "missing-member",
    ),
    "a default that now always answers": (*LOST, READER.format("getattr(box, 'size', 1)"), "missing-member"),
    "a field that nothing reads any more": (*LOST, READER.format("box.size = 1"), "missing-member"),
    "a name that upstream only used on self": (
        HIDDEN.format("take_one_block(self): self.take_one_block", "pass"),
        HIDDEN.format("give(self): pass", "pass"),
        "import lib\ndef f(pool): pool.take_one_block()",
        "missing-member",
    ),
}

BREAKS = {
    "an attribute that is only updated": (
        *LOST,
        HEIR.format("def grow(self): self.size += 1\nMine().grow()"),
        "missing-member",
    ),
    "an attribute that is deleted, and then set": (
        *LOST,
        HEIR.format("def renew(self):\n  del self.size\n  self.size = 1\nMine().renew()"),
        "missing-member",
    ),
    "an attribute that upstream hands on": (
        *(
            box + "class Config:\n box: Box = Box()\nclass Base:\n def __init__(self, config: Config):\n"
            "  self.box = config.box"
            for box in LOST
        ),
        "import lib\nlib.Base(lib.Config()).box.size",
        "missing-member",
    ),
    "a parameter that the base annotates better": (
        *(box + "class Base:\n def fill(self, box: Box): ..." for box in LOST),
        "import lib, typing\nclass Mine(lib.Base):\n def fill(self, box: typing.Any): box.size\nMine().fill(lib.Box())",
        "missing-member",
    ),
    "a field for dataclasses.replace": (
        JOB.format("name: str = ''\n rank: int = 0"),
        JOB.format("name: str = ''"),
        "import dataclasses, lib\ndataclasses.replace(lib.Job(), rank=1)",
        "missing-member",
    ),
    "an evaluated annotation": (BOX, "", "import lib\ndef f() -> lib.Box: pass\nf.__annotations__", "missing-name"),
    "a property that lost its setter": (PROPERTY + SETTER, PROPERTY, READER.format("box.size = 1"), "changed-type"),
    "a subclass's attribute that became a property": (
        BOX,
        PROPERTY,
        HEIR.format("def __init__(self): self.size = 1\nMine()"),
        "changed-type",
    ),
    "a property that only types lead to": (
        *(box + "def boxes() -> list[Box]: return [Box()]" for box in (BOX, PROPERTY)),
        "import lib\nfor box in lib.boxes():\n box.size = 1",
        "changed-type",
    ),
    "a method that became a property": (METHOD, PROPERTY, READER.format("box.size()"), "changed-type"),
    "a property that became a method": (PROPERTY, METHOD, READER.format("box.size + 1"), "changed-type"),
    "a method that became a coroutine": (
        METHOD,
        METHOD.replace("def", "async def"),
        READER.format("size = box.size()\n size + 1"),
        "changed-type",
    ),
    "a result that became None": (*READY, "import lib\nready = lib.poll()\nassert ready", "changed-type"),
    "an attribute that is another library's object": (
        BUFFER.format("self.make()"),
        BUFFER.format("array.array('b')"),
        READER.format("box.data.host"),
        "changed-type",
    ),
    "a field without a default after one with": (
        JOB.format("name: str"),
        JOB.format("name: str = ''"),
        OWN_JOB.format("", "size: int"),
        "changed-type",
    ),
    "fields that shift under a subclass's": (
        JOB.format("name: str\n rank: int"),
        JOB.format("rank: int"),
        OWN_JOB.format("", "size: int = 0\nassert Mine('a', 1).rank == 1"),
        "bad-call",
    ),
    "a partial": (*SCALE, "import functools, lib\nfunctools.partial(lib.scale, fast=True)(1)", "bad-call"),
    "keywords in a dictionary": (
        *SCALE,
        "import lib\ndef f():\n given = {'fast': True}\n given['x'] = 1\n lib.scale(**given)\nf()",
        "bad-call",
    ),
    "arguments that the plugin's constructor hands on": (
        SINK.format("path"),
        SINK.format("path, mode"),
        "import lib\nclass Mine(lib.Sink):\n def __init__(self, own, *more, **rest): super().__init__(*more, **rest)\n"
        "Mine(1, 2)",
        "bad-call",
    ),
    "a keyword that a factory's product requires": (
        FACTORY.format("path", "pass"),
        FACTORY.format("path, mode", "pass"),
        "import lib\nlib.make(path=1)",
        "bad-call",
    ),
    "the class that an assertion shows": (
        TWO.format("", ""),
        TWO.format("", ", speed"),
        HOLDER.format("assert isinstance(self.way, lib.Far)\n  self.way.go()"),
        "bad-call",
    ),
    "a name that no class has any more": (
        HIDDEN.format("take_one_block(self): pass", "pool.take_one_block()"),
        HIDDEN.format("give(self): pass", "pass"),
        "import lib\nlib.find().take_one_block()",
        "missing-member",
    ),
    "a name that a protocol and most classes have dropped": (
        models(*[LAYERS] * 5),
        models(*["pass"] * 4, LAYERS),
        "import lib\nlib.find().chosen_layers()",
        "missing-member",
    ),
    "a call that no method of the name takes": (
        HIDDEN.format("take_one_block(self): pass", "pass"),
        HIDDEN.format("take_one_block(self, size): pass", "pass"),
        "import lib\nlib.find().take_one_block()",
        "bad-call",
    ),
    "a result that no method of the name gives": (
        HIDDEN.format("take_one_block(self) -> tuple[int, int]:\n  return 1, 2", "pass"),
        HIDDEN.format("take_one_block(self) -> tuple[int, int, int]:\n  return 1, 2, 3", "pass"),
        "import lib\na, b = lib.find().take_one_block()",
        "changed-type",
    ),
    "a call that both types and the name lead to": (
        *(
            f"class Pool:\n def take_one_block(self{more}): pass\ndef pools() -> list[Pool]: return [Pool()]"
            for more in ("", ", size")
        ),
        "import lib\nlib.pools()[0].take_one_block()",
        "bad-call",
    ),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_a_harmless_use_is_no_finding(upgrade, case):
    assert upgrade(*HARMLESS[case]) == (True, [])


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_use_that_may_work_is_a_warning(upgrade, case):
    *sources, code = DOUBTFUL[case]
    assert upgrade(*sources) == (True, [f"warning {code}"])


@pytest.mark.parametrize("case", BREAKS)
def test_a_broken_use_is_one_error(upgrade, case):
    *sources, code = BREAKS[case]
    assert upgrade(*sources) == (False, [f"error {code}"])


def test_saving_a_lost_method_fails_though_the_plugin_then_assigns_it(upgrade):
    plugin = "import lib\noriginal = lib.Box.size\nlib.Box.size = lambda self: original(self)"
    assert upgrade(METHOD, EMPTY_BOX, plugin) == (False, ["error missing-member", "error dead-monkeypatch"])


def test_a_call_made_for_the_plugins_own_override_is_a_warning(upgrade):
    plugin = "import lib\nclass Mine(lib.Near):\n def go(self, fast=0): pass\n"
    plugin += "def f(way: lib.Near):\n if hasattr(lib, 'NEW'):\n  way.go(fast=1)\nf(Mine())"
    assert upgrade(TWO.format("", ""), TWO.format("", "") + "NEW = 1", plugin) == (True, ["warning bad-call"])
