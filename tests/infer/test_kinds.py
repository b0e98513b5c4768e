"""Constants, fields, members that left their class, leaked imports and changed results, as the catalogue takes them."""

import pytest

from patchkit.infer import Inference
from patchkit.infer.caution import cautious
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree

KEEP = "def keep(): pass\n"
BODY = "    result = 0\n    for row in rows:\n        if row > limit:\n            result += row * scale\n"
TOTAL = "def total(rows, scale, limit):\n" + BODY + "    return result\n"
METHOD = "".join(f"    {line}\n" for line in TOTAL.replace("(rows", "(self, rows").splitlines())
SHOP = "class Shop:\n    def open(self): pass\n"
ORDER = (
    "class Order:\n    def __init__(self, rows):\n        self.rows = list(rows)\n        self.count = len(rows) + 1\n"
)
ORDER += "    def longest(self):\n        return max(self.rows, key=len, default=None)\n"
COUNTER = """
_{0} = None
def start(size):
    global _{0}
    _{0} = {1}
def stop():
    return close(_{0}, wait=True)
"""
QUEUE = """
class Queue:
    def __init__(self):
        self.{0} = 0
        self.items = []
    def push(self, item):
        self.{0} += {1}
    def report(self, log):
        log.write(self.{0}, flush=True)
"""
SAVED = """
class Config:
    def __init__(self, layers, {0}=64, **kwargs):
        self.{0} = {0}
    def width(self, heads):
        return heads * self.{0} + self.padding
"""
LONG = "def {0}(rows, limit):\n" + "".join(f"    part{i} = build{i}(rows)\n" for i in range(40)) + "    return {1}\n"
LEVEL = "import enum\nclass Level(enum.IntEnum):\n    OFF = 0\n    {0} = 1\n    {1} = 2\n"
LEVEL_USER = """from lib.a import Level
def run(config):
    if config.level == Level.{0}:
        return trace(config)
    if config.level == Level.{1}:
        return split(config)
def default(size):
    small = size < 8 and Level.{0}
    return small or Level.{1}
"""


def levels(*names):
    return {"a": LEVEL.format(*names), "user": LEVEL_USER.format(*names)}


# An old release, a new one, the entries, and a program with what it must print on both.
MOVES = {
    "constant that went with a neighbour": (
        {"a": "GB_bytes = 1_000_000_000\nMB_bytes = 1_000_000\n" + KEEP},
        {"a": KEEP, "b": "GB_bytes = 1_000_000_000\nMB_bytes = 1_000_000\n"},
        {"lib.a:GB_bytes": "lib.b:GB_bytes", "lib.a:MB_bytes": "lib.b:MB_bytes"},
        ("from lib.a import MB_bytes as value", "1000000"),
    ),
    "constant that became public elsewhere": (
        {"a": "_MAX_TOKENS = 5120\n" + KEEP},
        {"a": "from lib.b import other\n" + KEEP, "b": "MAX_TOKENS = 5120\nother = 1"},
        {"lib.a:_MAX_TOKENS": "lib.b:MAX_TOKENS"},
        ("from lib.a import _MAX_TOKENS as value", "5120"),
    ),
    "variable": (
        {"a": COUNTER.format("POOL", "[size]")},
        {"a": COUNTER.format("WORKER_POOL", "[size]")},
        {"lib.a:_POOL": "lib.a:_WORKER_POOL"},
        ("import lib.a; lib.a.start(4); value = lib.a._POOL", "[4]"),
    ),
    "field": (
        {"a": QUEUE.format("num_waiting", "1")},
        {"a": QUEUE.format("waiting_count", "1")},
        {"lib.a:Queue.num_waiting": "lib.a:Queue.waiting_count"},
        ("from lib.a import Queue; queue = Queue(); queue.push(7); value = queue.num_waiting", "1"),
    ),
    "neighbouring members of an enum": (
        levels("DYNAMO_AS_IS", "PIECEWISE"),
        levels("STOCK_DYNAMO", "PIECEWISE_GRAPHS"),
        {
            "lib.a:Level.DYNAMO_AS_IS": "lib.a:Level.STOCK_DYNAMO",
            "lib.a:Level.PIECEWISE": "lib.a:Level.PIECEWISE_GRAPHS",
        },
        ("from lib.a import Level; value = (Level.PIECEWISE is Level(2), len(Level))", "(True, 3)"),
    ),
    "constant of a class": (
        {"a": SHOP + "    MAX_ROWS = 64\n"},
        {"a": "MAX_ROWS = 64\n" + SHOP},
        {"lib.a:Shop.MAX_ROWS": "lib.a:MAX_ROWS"},
        ("from lib.a import Shop; value = Shop.MAX_ROWS + Shop().MAX_ROWS", "128"),
    ),
    "method that never used self": (
        {"a": SHOP + METHOD},
        {"a": SHOP, "b": TOTAL},
        {"lib.a:Shop.total": "lib.b:total"},
        ("from lib.a import Shop; value = Shop().total([1, 2, 3], 2, 1)", "10"),
    ),
    "static method that forwarded": (
        {
            "a": TOTAL
            + SHOP
            + "    @staticmethod\n    def add(rows, scale, limit):\n        return total(rows, scale, limit)"
        },
        {"a": TOTAL + SHOP},
        {"lib.a:Shop.add": "lib.a:total"},
        ("from lib.a import Shop; value = Shop.add([1, 2, 3], 2, 1)", "10"),
    ),
    "nested class": (
        {"a": SHOP + "".join(f"    {line}\n" for line in ORDER.splitlines())},
        {"a": SHOP + ORDER},
        {"lib.a:Shop.Order": "lib.a:Order"},
        ("from lib.a import Shop; value = Shop.Order('ab').count", "3"),
    ),
    "import that leaked through two stars": (
        {
            "a": "from lib.b import *\n" + KEEP,
            "b": "from lib.c import *\n" + SHOP,
            "c": "from lib.d import total\n" + ORDER,
            "d": TOTAL,
        },
        {"a": "from lib.b import *\n" + KEEP, "b": "from lib.c import *\n" + SHOP, "c": ORDER, "d": TOTAL},
        {"lib.a:total": "lib.d:total", "lib.b:total": "lib.d:total"},
        ("from lib.a import total; value = total([3], 2, 1)", "6"),
    ),
    "star that a new __all__ narrowed": (
        {"a": "from lib.b import *\n" + KEEP, "b": TOTAL + SHOP},
        {"a": "from lib.b import *\n" + KEEP, "b": "__all__ = ['Shop']\n" + TOTAL + SHOP},
        {"lib.a:total": "lib.b:total"},
        ("from lib.a import total; value = total([3], 2, 1)", "6"),
    ),
    "import that upstream itself took from there": (
        {"a": "from lib.b import total\n" + KEEP, "b": TOTAL, "user": "from lib.a import total\n" + KEEP},
        {"a": KEEP, "b": TOTAL, "user": "from lib.b import total\n" + KEEP},
        {"lib.a:total": "lib.b:total"},
        ("from lib.a import total; value = total([3], 2, 1)", "6"),
    ),
}
TRAPS = {
    "constant of another value": ({"a": "MAX_ROWS = 64\n" + KEEP}, {"a": KEEP, "b": "MAX_ROWS = 32\n"}),
    "equal constant in an unrelated module": ({"a": "MAX_ROWS = 64\n" + KEEP}, {"a": KEEP, "b": "MAX_ROWS = 64\n"}),
    "variable that is set otherwise": (
        {"a": COUNTER.format("POOL", "[size]")},
        {"a": COUNTER.format("WORKER_POOL", "Workers(size)")},
    ),
    "field that counts something else": (
        {"a": QUEUE.format("num_waiting", "1")},
        {"a": QUEUE.format("waiting_count", "len(item)")},
    ),
    "field that a saved configuration still passes": (
        {"a": SAVED.format("head_size")},
        {"a": SAVED.format("head_dim")},
    ),
    "rename that returns more cases": (
        {"a": LONG.format("is_largest", "result > limit")},
        {"a": LONG.format("is_largest_or_zero", "result > limit or not result")},
    ),
    "other steps in an enum's slots": (levels("CONNECT", "TRANSFER"), levels("PREPARE", "COMMIT")),
    "default of a field": ({"a": SHOP + "    max_rows: int = 64\n"}, {"a": "MAX_ROWS = 64\n" + SHOP}),
    "attribute of an instance": (
        {"a": SHOP + "    def __init__(self):\n        self.max_rows = 64\n"},
        {"a": "MAX_ROWS = 64\n" + SHOP},
    ),
    "method that used self": ({"a": SHOP + METHOD.replace("* scale", "* self.scale")}, {"a": SHOP, "b": TOTAL}),
    "standard library through a star": (
        {"a": "from lib.b import *\n" + KEEP, "b": "from typing import Optional\n" + SHOP},
        {"a": "from lib.b import *\n" + KEEP, "b": SHOP},
    ),
    "import that nobody took from there": (
        {"a": "from lib.b import total\n" + KEEP, "b": TOTAL},
        {"a": KEEP, "b": TOTAL},
    ),
}
# The end of a function's header and what it returns, before and after its move.
CHANGED_RESULTS = {
    "longer tuple": (("", "return result, limit"), ("", "return result, limit, scale")),
    "another container": (("", "return [result]"), ("", "return {'total': result}")),
    "count became a record": (("", "return result"), ("", "return Sum(result, limit)")),
    "nothing": (("", "return result"), ("", "print(result)")),
    "generator": (("", "return result"), ("", "yield result")),
    "declared type": ((" -> int", "return result"), (" -> Sum", "return Sum(result)")),
    "operator": (("", "return result > limit"), ("", "return result >= limit")),
    "number": (("", "return result // 1000"), ("", "return result // 1024")),
}
SAME_RESULTS = {
    "renamed class": ((" -> list[Sum]", "return [Sum(result)]"), (" -> list[Total]", "return [Total(result)]")),
    "through a variable": (("", "return result, limit"), ("", "pair = result, limit\n    return pair")),
    "annotation alone": ((" -> int", "return result"), (" -> float", "return result")),
}


def catalogued(folder, old, new, in_use=()):
    """The differences between two releases, which are written to `folder/old` and `folder/site`."""
    trees = []
    for place, files in (("old", old), ("site", new)):
        package = folder / place / "lib"
        package.mkdir(parents=True, exist_ok=True)
        for name, source in {"__init__": "", **files}.items():
            (package / f"{name}.py").write_text(source + "\n")
        trees.append(FolderTree("lib", str(package)))
    inference = Inference(*trees, with_signatures=False)
    return cautious(inference.everything(in_use=in_use), inference.comparison)


def entries(differences):
    return {str(difference.target): str(difference.to) for difference in differences if difference.certain}


def moved_function(folder, before, after):
    old, new = (f"def total(rows, scale, limit){returns}:\n{BODY}    {end}\n" for returns, end in (before, after))
    return catalogued(folder, {"a": old + KEEP}, {"a": KEEP, "b": new})


@pytest.mark.parametrize(("old", "new"), TRAPS.values(), ids=TRAPS)
def test_a_mere_resemblance_gets_no_entry(tmp_path, old, new):
    assert entries(catalogued(tmp_path, old, new)) == {}


@pytest.mark.parametrize(("old", "new", "expected", "program"), MOVES.values(), ids=MOVES)
def test_each_kind_of_move_gets_its_entry(tmp_path, old, new, expected, program):
    assert entries(catalogued(tmp_path, old, new)) == expected


def test_each_kind_of_entry_gives_the_old_value(upstream):
    """The cases share three interpreters, each as a package of its own."""
    patches, program, printed = "", "", []
    for number, (old, new, expected, (code, value)) in enumerate(MOVES.values()):
        package = f"lib.case{number}"
        for folder, files in ((upstream.folder / "old", old), (upstream.site, new)):
            place = folder / package.replace(".", "/")
            place.mkdir(parents=True)
            (folder / "lib/__init__.py").touch()
            for name, source in {"__init__": "", **files}.items():
                (place / f"{name}.py").write_text(source.replace("lib.", f"{package}.") + "\n")
        for index, (name, to) in enumerate(expected.items()):
            patches += f"  p{number}-{index}: {{moved: '{name}', to: '{to}'}}\n".replace("lib.", f"{package}.")
        program += f"try:\n    {code.replace('lib.', f'{package}.')}\n    print(value)\n"
        program += "except (ImportError, AttributeError):\n    print('gone')\n"
        printed.append(value)

    assert upstream.output("import sys; sys.path.insert(0, 'old')\n" + program).splitlines() == printed
    assert set(upstream.output(program).splitlines()) == {"gone"}
    assert upstream.output(program, patches).splitlines() == printed


def test_an_import_that_is_known_to_be_in_use_is_missed(tmp_path):
    old, new = TRAPS["import that nobody took from there"]

    assert entries(catalogued(tmp_path, old, new, [Target.parse("lib.a:total")])) == {"lib.a:total": "lib.b:total"}


@pytest.mark.parametrize(("before", "after"), CHANGED_RESULTS.values(), ids=CHANGED_RESULTS)
def test_a_function_that_changed_its_result_is_only_a_candidate(tmp_path, before, after):
    [difference] = moved_function(tmp_path, before, after)

    assert (difference.certain, difference.candidates) == (False, (Target.parse("lib.b:total"),))
    assert "; but " in difference.evidence


@pytest.mark.parametrize(("before", "after"), SAME_RESULTS.values(), ids=SAME_RESULTS)
def test_a_function_that_only_spells_its_result_otherwise_is_kept(tmp_path, before, after):
    assert entries(moved_function(tmp_path, before, after)) == {"lib.a:total": "lib.b:total"}


def test_a_constant_that_changed_on_the_way_is_only_a_candidate(tmp_path):
    old, new = (
        {module: f"MAX_ROWS = {rows}\n{TOTAL}{ORDER}", "user": f"from lib.{module} import MAX_ROWS\n{KEEP}"}
        for module, rows in (("a", 64), ("b", 32))
    )
    new["a"] = KEEP

    [doubted] = [difference for difference in catalogued(tmp_path, old, new) if not difference.certain]

    assert doubted.evidence.endswith("but its value went from 64 to 32")


def test_the_traps_need_their_twist(tmp_path):
    plain_class = [{"a": SAVED.format(name).replace(", **kwargs", "")} for name in ("head_size", "head_dim")]
    same_return = [{"a": LONG.format(name, "result > limit")} for name in ("is_largest", "is_largest_or_zero")]

    assert entries(catalogued(tmp_path / "field", *plain_class)) == {"lib.a:Config.head_size": "lib.a:Config.head_dim"}
    assert entries(catalogued(tmp_path / "rename", *same_return)) == {"lib.a:is_largest": "lib.a:is_largest_or_zero"}
