"""What is another kind of definition than it was. Each plugin is also run, on both releases."""

import pytest

SOURCE = "import abc\nclass Source(abc.ABC):\n    {}\ndef send(source): {}"


def test_an_override_of_what_became_a_property(upgrade):
    old = SOURCE.format("def names(self): return []", "list(source.names())")
    new = SOURCE.format("@property\n    def names(self): return []", "list(source.names)")
    plugin = "import lib\nclass Mine(lib.Source):\n    {}def names(self): return [1]\nlib.send(Mine())"
    assert upgrade(old, new, plugin.format("")) == (False, ["error changed-type"])
    assert upgrade(old, new, plugin.format("@property\n    "), is_ported=True) == (True, [])


def test_an_override_of_what_became_a_coroutine(upgrade):
    old = SOURCE.format("def names(self): pass", "source.names()")
    new = SOURCE.format("async def names(self): pass", "__import__('asyncio').run(source.names())")
    plugin = "import lib\nclass Mine(lib.Source):\n    def names(self): pass\nlib.send(Mine())"
    assert upgrade(old, new, plugin) == (False, ["error changed-type"])


def test_a_special_method_that_the_interface_has_dropped(upgrade):
    old = SOURCE.format("@abc.abstractmethod\n    def __iter__(self): pass", "list(source)")
    new = SOURCE.format("def iter_full(self): return None", "list(source.iter_full())")
    plugin = "import lib\nclass Mine(lib.Source):\n    def __iter__(self): yield 1\nlib.send(Mine())"
    assert upgrade(old, new, plugin) == (False, ["error dead-override"])


@pytest.mark.parametrize("union", ["Text | Tokens", "typing.Union[Text, Tokens]"])
@pytest.mark.parametrize(
    ("use", "outcome"),
    [
        ("class Mine(Request): pass", (False, ["error changed-type"])),
        ("Request()", (False, ["error changed-type"])),
        ("isinstance(1, Request)", (True, [])),
    ],
)
def test_a_class_that_became_a_union(upgrade, union, use, outcome):
    new = f"import typing\nclass Text: pass\nclass Tokens: pass\nRequest = {union}"
    assert upgrade("class Request: pass", new, f"from lib import Request\n{use}") == outcome


@pytest.mark.parametrize(
    "use", ["{Layer: 1}[type(Layer())]", "{lib.Layer: 1}[type(Layer())]", "assert type(Layer()) is Layer"]
)
def test_a_class_that_became_a_function_is_the_type_of_nothing(upgrade, use):
    new = "class Runner: pass\ndef Layer(): return Runner()"
    plugin = f"import lib\nfrom lib import Layer\n{use}"
    assert upgrade("class Layer: pass", new, plugin) == (False, ["warning changed-type"])


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("return sizes.copy()", (False, ["warning changed-type"])),
        ("return sizes.copy() if isinstance(sizes, list) else sizes", (True, [])),
        ("return sizes", (True, [])),
    ],
)
@pytest.mark.parametrize(("annotation", "given"), [("list | tuple", "()"), ("list | None", "None")])
def test_an_override_that_is_given_more_kinds_of_value(upgrade, annotation, given, body, outcome):
    old = SOURCE.format("def embed(self, sizes: list): pass", "source.embed([])")
    new = SOURCE.format(f"def embed(self, sizes: {annotation}): pass", f"source.embed({given})")
    plugin = f"import lib\nclass Mine(lib.Source):\n    def embed(self, sizes): {body}\nlib.send(Mine())"
    assert upgrade(old, new, plugin) == outcome


def test_a_class_may_call_its_bases_constructor_later(upgrade):
    lib = "class Engine:\n    def __init__(self): {}\n    def run(self): {}"
    plugin = """
import lib
class Actor(lib.Engine):
    def __init__(self): pass
    def initialize(self): super().__init__()
actor = Actor()
actor.initialize()
actor.run()
"""
    assert upgrade(lib.format("pass", "pass"), lib.format("self.pool = 1", "self.pool"), plugin) == (True, [])
