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
