"""Classes that are assigned over upstream's. Each plugin is also run, on both releases."""

import pytest

from tests.support.plugin_model import write_files

LIB = """
class Pool:
    def __init__(self, size{0}): pass
    def take(self, count{1}): pass
    {2}
def boot():
    pool = Pool(1{0})
    pool.take(1{1})
    {3}
rank = owner = 0
"""
OLD = LIB.format("", "", "", "")
PLUGIN = """
import lib
class Mine{}:
    def __init__(self, size): pass
    def take(self, count): pass
lib.Pool = Mine
lib.boot()
"""


@pytest.mark.parametrize(
    ("new", "finding"),
    [
        (LIB.format(", rank", "", "", ""), "error stale-override"),
        (LIB.format("", ", owner", "", ""), "error stale-override"),
        (LIB.format("", "", "def warm_up(self): pass", "pool.warm_up()"), "warning new-abstract-method"),
        (LIB.format("", "", "is_shared = False", "pool.is_shared"), "warning new-abstract-method"),
    ],
)
def test_a_class_in_the_place_of_upstreams_must_keep_up(upgrade, new, finding):
    assert upgrade(OLD, new, PLUGIN.format("")) == (False, [finding])


def test_what_only_the_replaced_class_uses_is_not_needed(upgrade):
    new = LIB.format("", "", "def refill(self): self.top_up()\n    def top_up(self): pass", "")
    assert upgrade(OLD, new, PLUGIN.format("")) == (True, [])


def test_an_heir_has_one_finding_for_its_override(upgrade):
    assert upgrade(OLD, LIB.format("", ", owner", "", ""), PLUGIN.format("(lib.Pool)")) == (
        False,
        ["error stale-override"],
    )


STATIC = "class Group:\n    @staticmethod\n    def create(host{0}): pass\ndef boot(): Group.create(1{0})\nport = 0"


@pytest.mark.parametrize("header", ["@staticmethod\ndef create(host)", "@classmethod\ndef create(cls, host)"])
def test_a_decorated_function_may_be_assigned_over_a_static_method(upgrade, header):
    plugin = f"import lib\n{header}: pass\nlib.Group.create = create\nlib.boot()"
    assert upgrade(STATIC.format(""), STATIC.format(", port"), plugin) == (False, ["error stale-override"])
    assert upgrade(STATIC.format(""), STATIC.format(""), plugin) == (True, [])


def test_a_constructor_that_is_chosen_by_the_release_counts(upgrade):
    plugin = """
import inspect, lib
class Mine:
    def __init__(self): pass
    def take(self, count): pass
def short(self, size): pass
def long(self, size, rank): pass
if "rank" in inspect.signature(lib.Pool.__init__).parameters:
    Mine.__init__ = long
else:
    Mine.__init__ = short
lib.Pool = Mine
lib.boot()
"""
    assert upgrade(OLD, LIB.format(", rank", "", "", ""), plugin) == (True, [])
    assert upgrade(OLD, LIB.format(", rank, owner", "", "", ""), plugin) == (False, ["warning stale-override"])


def test_an_edit_of_the_class_in_another_file_is_seen_by_the_next_run(upgrade, tmp_path):
    plugin = "import lib\nfrom .pools import Mine\nlib.Pool = Mine\nlib.boot()"
    for more, outcome in (("", (False, ["error stale-override"])), (", owner=0", (True, []))):
        mine = f"class Mine:\n    def __init__(self, size): pass\n    def take(self, count{more}): pass"
        write_files(tmp_path, {"plugin/pools.py": mine})
        assert upgrade(OLD, LIB.format("", ", owner", "", ""), plugin) == outcome
