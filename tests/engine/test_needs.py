"""`needs`: a patch applies only if those that it names apply or are obsolete."""

import json
import random

import pytest

from patchkit import engine
from patchkit.errors import InputError
from tests.support.engine_runs import edit, patched, patches_of, surface_of, value_of

SOURCE = "def f():\n    return 1\n\n\ndef g():\n    return 10\n\n\ndef h():\n    return 100\n"
FITS = edit("return 1", "return 2")
BROKEN = edit("return 1", "return 2", "lib:gone")


def needing(needs, **keys):
    return edit("return 10", "return 20", "lib:g", needs=needs, **keys)


@pytest.mark.parametrize(
    ("needed", "state", "words"),
    [
        (FITS, "applies", ""),
        (edit("return 0", "return 1"), "applies", ""),
        (FITS | {"when": "lacks lib:f"}, "inactive", "needs m/p1 (m.yaml:1), which is inactive: `lacks lib:f` does"),
        (BROKEN, "broken", "needs m/p1 (m.yaml:1), which is broken: "),
        (BROKEN | {"required": False}, "broken", "which is broken"),
        (edit("return 1", "break"), "broken", "which is broken"),
    ],
)
def test_a_patch_follows_its_need(tmp_path, needed, state, words):
    (outcome, _), source = patched(tmp_path, SOURCE, needing("p1"), needed)
    assert outcome.state == state and words in outcome.message
    assert outcome.is_fatal == (state == "broken")
    assert value_of(source, "g()") == (20 if state == "applies" else 10)


def test_a_need_in_conflict_breaks_the_whole_chain_and_is_named(tmp_path):
    last = edit("return 100", "return 200", "lib:h", needs=["p2"])
    outcomes, source = patched(tmp_path, SOURCE, FITS, edit("return 1", "return 3"), needing(["p0"]), last)
    assert [outcome.state for outcome in outcomes] == ["conflict", "conflict", "broken", "broken"]
    assert "needs m/p2, and through that m/p0 (m.yaml:1), which is in conflict" in outcomes[3].message
    assert source == SOURCE


def test_a_patch_that_falls_away_collides_with_nothing(tmp_path):
    rival = edit("return 10", "return 30", "lib:g")
    outcomes, source = patched(tmp_path, SOURCE, BROKEN, needing("p0"), rival, FITS | {"needs": "p2"})
    assert [outcome.state for outcome in outcomes] == ["broken", "broken", "applies", "applies"]
    assert value_of(source, "f(), g()") == (2, 30)


def test_a_need_whose_rival_falls_away_is_met_after_all(tmp_path):
    optional = {"required": False}
    lost = [edit("return 100", f"return {value}", "lib:h", **optional) for value in (200, 300)]
    rival = edit("return 1", "return 3", needs="p0")
    outcomes, source = patched(tmp_path, SOURCE, *lost, rival, FITS | optional, needing("p3"))
    assert [outcome.state for outcome in outcomes] == ["conflict", "conflict", "broken", "applies", "applies"]
    assert value_of(source, "f(), g()") == (2, 20)


def test_an_obsolete_patch_needs_nothing(tmp_path):
    outcomes, _ = patched(tmp_path, SOURCE, BROKEN, edit("return 0", "return 1", needs="p0"), needing("p1"))
    assert [outcome.state for outcome in outcomes] == ["broken", "obsolete", "applies"]


def test_whatever_applies_has_all_its_needs_in_any_order(tmp_path):
    dice = random.Random(0)
    surface = surface_of(tmp_path, "".join(f"def f{number}():\n    return 'old'\n" for number in range(6)))
    seen = set()
    for _ in range(150):
        entries = []
        for index in range(7):
            find, new = dice.choice([*[("'old'", f"'new {dice.randrange(2)}'")] * 6, ("gone()", "0"), ("1", "'old'")])
            entry = edit(f"return {find}", f"return {new}", f"lib:f{dice.randrange(6)}", required=dice.random() < 0.7)
            entry["needs"] = [f"p{earlier}" for earlier in range(index) if dice.random() < 0.25]
            entries.append(entry | ({"when": "lacks lib"} if dice.random() < 0.1 else {}))
        patches = patches_of(*entries)
        dice.shuffle(patches)
        result = engine.run(patches, surface)
        by_name = {patch.name: outcome for patch, outcome in result.outcomes.items()}
        for patch, outcome in result.outcomes.items():
            met = all(by_name[name].fits or by_name[name].state == "obsolete" for name in patch.entry.needs)
            assert met or not outcome.fits
            # Its needs may be met only because it is away, if it had a part in their conflict.
            assert not met or "it needs" not in outcome.message or "in conflict" in outcome.message
            seen.add((met, outcome.state))
        assert all(result.outcomes[patch].fits for file in result.files for patch in file.patches)
    assert seen >= {(True, "applies"), (True, "conflict"), (False, "broken"), (False, "inactive")}


@pytest.mark.parametrize(
    ("needs", "cycle"),
    [(["p0"], "m/p0 -> m/p0"), (["p1", "p2", "m/p1"], "m/p2 -> m/p1 -> m/p2")],
)
def test_a_cycle_is_refused(needs, cycle):
    with pytest.raises(InputError, match=f"forms a cycle: {cycle}\n"):
        patches_of(*(needing(name) for name in needs))


def test_a_long_chain_is_no_cycle_and_falls_as_one(tmp_path):
    chain = [{"add": f"lib:x{index}", "code": "1", "needs": f"p{index + 1}"} for index in range(1500)]
    outcomes, source = patched(tmp_path, SOURCE, *chain, BROKEN)
    assert {outcome.state for outcome in outcomes} == {"broken"} and source == SOURCE


def test_unknown_ids_and_cycles_between_manifests(upstream, command, monkeypatch):
    monkeypatch.chdir(upstream.folder)
    upstream.write("lib/__init__.py", SOURCE)
    monkeypatch.syspath_prepend(upstream.site)
    upstream.manifest("first: {add: 'lib:x', code: '1', needs: [b/second]}", "a.yaml")
    upstream.manifest("second: {add: 'lib:y', code: '1', needs: [a/first, secnod]}", "b.yaml")
    status, _, errors = command("lint", "a.yaml", "b.yaml")
    assert status == 2 and "b/second -> a/first -> b/second" in errors and "did you mean `b/second`" in errors

    [row] = json.loads(command("lint", "a.yaml", "--json")[1])["patches"]
    assert row["state"] == "broken" and "no manifest of b is given" in row["message"]
    assert command("lint", "a.yaml", "--against", "site")[0] == 0  # the machine may well have it


def test_a_need_in_another_package_decides_at_import(upstream):
    upstream.write("lib/__init__.py", SOURCE)
    other = upstream.write("other/__init__.py", "def f():\n    return 1\n")
    manifest = """
        base: {edit: 'other:f', find: return 1, with: return 2, required: false}
        top: {edit: 'lib:g', find: return 10, with: return 20, needs: base}
    """
    program = "import lib, sys; print(lib.g(), 'other' in sys.modules)"
    assert upstream.output(program, manifest) == "20 False"
    other.write_text("def renamed():\n    return 1\n")
    assert "it needs patches/base (" in upstream.failure(program, manifest)
