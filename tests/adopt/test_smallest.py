"""What `adopt` and `edit` write for a change: no more than it takes."""

import ast
import random

import pytest

from patchkit.adopt import drafts
from tests.support.engine_runs import patched, surface_of

TABLE = "T = {\n" + "".join(f'    "key{n}": lambda: read("KEY_{n}", default={n}),\n' for n in range(9)) + "}\n"
CALL = "def f():\n    launch(kernel_of_the_day, grid_for(kernel_of_the_day), stream=current_stream(), warps=4, stages=2, x=1)\n"
LOOP = "def f():\n    start()\n    for block in self.blocks_that_are_free:\n        block.release(reason='it is free')\n    stop()\n"


def adopted(tmp_path, old, new):
    draft = drafts.draft([drafts.ChangedModule("lib.py", "lib", new)], surface_of(tmp_path, old))
    assert not draft.omissions
    return [{key: value for key, value in entry.items() if key != "novel"} for entry in draft.entries.values()]


@pytest.mark.parametrize(
    ("old", "before", "after", "expected"),
    [
        (TABLE, "}\n", '    "n": 1,  # why\n}\n', {"edit": "lib:T", "append": '"n": 1  # why'}),
        (
            TABLE,
            '    "key4"',
            '    "n": 1,\n    "key4"',
            {"edit": "lib:T", "find": '"key3": lambda: read("KEY_3", default=3)', "append": '"n": 1'},
        ),
        (
            TABLE,
            '    "key4": lambda: read("KEY_4", default=4),\n',
            "",
            {"edit": "lib:T", "find": '"key4": lambda: read("KEY_4", default=4)', "with": "# removed"},
        ),
        ('__all__ = ["a", "c"]\n', '"c"', '"b", "c"', {"edit": "lib:__all__", "find": '"a",', "append": '"b"'}),
        (CALL, "x=1", "x=1, y=2", {"edit": "lib:f", "find": "launch($$$ARGS)", "with": "launch($$$ARGS, y=2)"}),
        (LOOP, "    stop()\n", "    stop()\n    log()\n", {"edit": "lib:f", "append": "log()"}),
        (LOOP, "    stop()", "    log()\n    stop()", {"edit": "lib:f", "find": "stop()", "prepend": "log()"}),
        (LOOP, "def f", "@cache\ndef f", {"edit": "lib:f", "prepend": "@cache"}),
        (
            LOOP + "X = 1\n" * 2,
            "X = 1",
            "def g():\n    pass\nX = 1",
            {"edit": "lib", "find": "def f($$$):", "append": "def g():\n    pass"},
        ),
        ("X = 1\n" + LOOP, LOOP, "", {"edit": "lib", "find": "def f($$$):\n    $$$", "with": "# removed"}),
        ("# nothing\n", "\n", "\nimport os\nos.sep\n", {"edit": "lib", "append": "import os\nos.sep"}),
    ],
)
def test_a_change_is_one_small_patch(tmp_path, old, before, after, expected):
    assert adopted(tmp_path, old, old.replace(before, after, 1)) == [expected]


def test_an_adopted_run_carries_what_upstream_later_does_to_it(tmp_path):
    entries = adopted(tmp_path, CALL, CALL.replace("x=1", "x=1, sync=True"))
    _, after = patched(tmp_path, CALL.replace("warps=4", "warps=8"), *entries)
    assert ast.dump(ast.parse(after)) == ast.dump(
        ast.parse(CALL.replace("warps=4", "warps=8").replace("x=1", "x=1, sync=True"))
    )


def test_a_new_positional_argument_does_not_trust_the_number_of_the_others(tmp_path):
    entries = adopted(tmp_path, CALL, CALL.replace(" stream", " mine, stream"))
    [outcome], _ = patched(tmp_path, CALL.replace(" stream", " theirs, stream"), *entries)
    assert outcome.state == "broken"


def changed_at_random(source, dice):
    """Delete, repeat or swap members of some of the tree's lists."""
    tree = ast.parse(source)
    rows = [value for node in ast.walk(tree) for name, value in ast.iter_fields(node) if name in LISTS and value]
    for row in dice.sample([row for row in rows if isinstance(row, list)], 3):
        one, other = dice.randrange(len(row)), dice.randrange(len(row))
        match dice.choice(["delete", "repeat", "swap"]):
            case "delete" if len(row) > 1:
                del row[one]
            case "repeat" if not isinstance(row[one], ast.keyword):
                row.insert(other, row[one])
            case _:
                row[one], row[other] = row[other], row[one]
    return ast.unparse(tree) + "\n"


LISTS = ("body", "orelse", "elts", "keywords", "names", "decorator_list")
MIXED = f"""\
from os.path import abspath, basename, commonprefix, dirname, expanduser
NAMES = [
    "first",  # one
    "second",
    *("third", "fourth"),
]
@outer(1)
@inner
class A(Base, metaclass=Meta):
    size: int = 1
    def g(self):
        if self.size:
            return {{1, 2}}
        elif other:
            self.size += 1
            return (1,)
        else:
            raise ValueError
{CALL}{LOOP.replace("f()", "h()", 1)}"""


@pytest.mark.parametrize("seed", range(25))
def test_any_change_is_reproduced(tmp_path, seed):
    new = changed_at_random(MIXED, random.Random(seed))
    if ast.dump(ast.parse(new)) != ast.dump(ast.parse(MIXED)):
        _, after = patched(tmp_path, MIXED, *adopted(tmp_path, MIXED, new))
        assert ast.dump(ast.parse(after)) == ast.dump(ast.parse(new))


COMMENTED = """\
        # Above.
        release_all_the_blocks(self.blocks_that_are_free)  # Between.
        notify_all_the_waiters(self.waiters)  # Behind.
"""


@pytest.mark.parametrize(
    "body",
    [
        "    with lock:\n" + COMMENTED,
        "    with lock:\n        a()\n" + COMMENTED + "        b()\n",
        COMMENTED.replace("        ", "    "),
    ],
)
def test_the_comments_of_a_kept_run_stand_once(tmp_path, body):
    old = "def f():\n    start()\n    if ready():\n" + COMMENTED + "    else:\n        wait()\n    stop()\n"
    entries = adopted(tmp_path, old, "def f():\n    start()\n" + body + "    stop()\n")
    _, after = patched(tmp_path, old, *entries)
    assert [after.count(f"# {word}.") for word in ("Above", "Between", "Behind")] == [1, 1, 1]
