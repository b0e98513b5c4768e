"""The lock's fingerprints of patched code are those that a parse of the whole module gives."""

import random

from patchkit import engine
from patchkit.adopt import drafts
from patchkit.lint import accepting, reparsing
from patchkit.manifests import writing
from tests.support.engine_runs import edit, patches_of, surface_of

PIECES = [
    "a{0} = {1}\n",
    "b{0} = {1}; c{0} = {1}\n",
    "# A note.\n@cache\ndef f{0}(x={1}):\n    return {1}  # why\n    # after\n",
    "class K{0}:\n    y = {1}\n\n    def m(self):\n        return '''\n{1}'''\n\n    def n{1}(self): pass\n",
    "if d{0}:\n    def g{0}():\n        return {1}\nelse:\n    e{0} = 0\n",
]


def locked(result):
    entries = {}
    accepting.record(entries, result)
    return entries


def test_on_random_changes(tmp_path, monkeypatch):
    dice, answers, nodes_after = random.Random(0), [], reparsing.nodes_after
    for number in range(12):
        pieces = dice.choices(PIECES, k=6)
        old = "".join(piece.format(index, 1) for index, piece in enumerate(pieces))
        new = "".join(piece.format(index, dice.choice("12")) for index, piece in enumerate(pieces))
        (tmp_path / str(number)).mkdir()
        surface = surface_of(tmp_path / str(number), old)
        entries = drafts.draft([drafts.ChangedModule("lib.py", "lib", f"import os\n{new}z = 1")], surface).entries
        result = engine.run(writing.patches_in(writing.render(entries).encode(), "m.yaml"), surface)
        monkeypatch.setattr(reparsing, "nodes_after", lambda *given: answers.append(nodes_after(*given)) or answers[-1])
        quickly = locked(result)
        monkeypatch.setattr(reparsing, "nodes_after", lambda *given: None)
        assert quickly == locked(result)
    assert sum(map(bool, answers)) > 30


def test_a_patch_that_compiles_only_with_another_is_locked(tmp_path):
    source = "def f():\n    pass\n    def g():\n        return 1\nf = f\n"
    patches = patches_of(edit("pass", "x = 1"), edit("return 1", "nonlocal x\nreturn x"))
    entries = locked(engine.run(patches, surface_of(tmp_path, source)))
    assert len(entries) == 2 and all(entry.known and entry.patched for entry in entries.values())


def test_among_many_patches_of_one_target_a_swap_is_still_known_once_merged(tmp_path):
    source = "def f():\n" + "".join(f"    x{number} = 1\n" for number in range(9)) + "    return pair(a, b)\n"
    others = [edit(f"x{number} = 1", f"x{number} = 2") for number in range(9)]
    patches = patches_of(edit("pair($A, $B)", "pair($B, $A)"), *others)
    entries = locked(engine.run(patches, surface_of(tmp_path, source)))
    merged = engine.run(patches, surface_of(tmp_path, source.replace("a, b", "b, a")), entries)
    assert merged.outcomes[patches[0]].state == "obsolete"
