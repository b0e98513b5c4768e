"""Random edits of a module in which every word is unique, so a lost or doubled change shows."""

import ast
import copy
import itertools
import random
import re
from collections import Counter

import pytest

from patchkit.merging import MarkerLabels, merge_lines, merge_python

LABELS = MarkerLabels("fork", "old", "new")
CONFLICT = re.compile(r"(?ms)^<{7} fork\n(.*?)^\|{7}.*?^={7}\n(.*?)^>{7} new\n")
HEADERS = {"class": "class {}({}):", "def": "def {}({}):", "if": "if {}({}):", "with": "with {}({}):"}
LINES = {"call": "{}({})", "keywords": "{}({})", "list": "{} = [{}]", "dict": "{} = {{{}}}"}
ITEMS = {"keywords": "{}=0", "dict": "'{}': 0", "def": "{}=0"}


class Author:
    """A statement is a list: its kind, its name, its items and its body."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = (f"w{number}" for number in itertools.count())

    def statement(self, depth):
        kind = self.random.choice([*LINES, *(HEADERS if depth < 2 else ())])
        body = self.block(depth + 1) if kind in HEADERS else []
        return [kind, next(self.words), [next(self.words) for _ in range(self.random.randint(0, 4))], body]

    def block(self, depth):
        return [self.statement(depth) for _ in range(self.random.randint(2, 4))]

    def edit(self, block):
        index = self.random.randrange(len(block))
        _, _, items, body = statement = block[index]
        if body and self.random.random() < 0.7:
            return self.edit(body)
        members, new = (items, next(self.words)) if self.random.random() < 0.5 else (block, self.statement(2))
        place = self.random.randint(0, len(members))
        match self.random.choice(["insert", "insert", "delete", "replace", "move", "rename", "wrap", "unwrap"]):
            case "delete" if len(members) > 1:
                members.pop(place - 1)
            case "replace" if members:
                members[place - 1] = new
            case "move" if members:
                members.insert(place, members.pop(self.random.randrange(len(members))))
            case "rename":
                statement[1] = next(self.words)
            case "wrap":
                block[index : index + 2] = [["with", next(self.words), [], block[index : index + 2]]]
            case "unwrap" if body:
                block[index : index + 1] = body
            case _:
                members.insert(place, new)

    def edited(self, module):
        module = copy.deepcopy(module)
        for _ in range(self.random.randint(1, 3)):
            self.edit(module)
        return module


def source(block, broken, margin=""):
    text = ""
    for kind, name, items, body in block:
        written = [ITEMS.get(kind, "{}").format(item) for item in items]
        inside = ", ".join(written)
        if broken and items:
            inside = "".join(f"\n{margin}    {item},  # note" for item in written) + "\n" + margin
        text += margin + (HEADERS | LINES)[kind].format(name, inside) + "\n" + source(body, broken, margin + "    ")
    return text


def words(text):
    return Counter(re.findall(r"w\d+", text))


def versions(seed):
    author = Author(seed)
    base = author.block(0)
    modules = base, ours, theirs = base, author.edited(base), author.edited(base)
    if seed % 4 == 0:  # upstream has taken the fork's changes, and each side has gone on
        theirs[:] = copy.deepcopy(ours)
        for side in ours, theirs:
            block = author.random.choice([side, *(body for *_, body in side if body)])
            block.insert(author.random.randint(0, len(block)), author.statement(1))
    return [source(module, broken=seed % 3 == 0 or author.random.random() < 0.1) for module in modules]


def check(merge, seed):
    """Return whether the merge was clean."""
    texts = versions(seed)
    merged = merge(*texts, LABELS)
    base, ours, theirs = map(words, texts)
    added = (ours | theirs) - base
    if merged.conflicts:
        without_base = re.sub(r"(?ms)^\|{7}.*?^={7}", "", merged.text)
        for kept in r"\1", r"\2":
            ast.parse(CONFLICT.sub(kept, merged.text))
        assert not (added + (ours & theirs & base)) - words(without_base), seed
    else:
        assert words(merged.text) == added + (ours & theirs & base), seed
        compile(merged.text, "merged", "exec")
    return not merged.conflicts


@pytest.mark.parametrize("first", [0, 200, 400])
def test_no_change_is_lost_or_doubled(first):
    assert sum(check(merge_python, seed) for seed in range(first, first + 200)) > 100


def test_a_line_merge_takes_the_only_side_that_changed():
    for seed in range(50):
        base, ours, _ = versions(seed)
        for sides in (base, ours), (ours, base), (ours, ours):
            assert merge_lines(base, *sides, LABELS).text == ours
