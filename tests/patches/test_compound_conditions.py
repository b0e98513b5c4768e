"""`not`, `any` and `path`: on a machine, and against a release alone."""

import json
import random

import pytest

from patchkit import engine
from patchkit.errors import InputError
from patchkit.patches.conditions import first_false, variables
from patchkit.patches.opposites import exclude_each_other
from patchkit.surface import versions
from patchkit.surface.model import Surface
from patchkit.surface.world import GivenWorld, InstalledWorld
from tests.support.engine_runs import edit, patched, patches_of

SOURCE = "def f():\n    return 1\n"
PROGRAM = "import lib; print(lib.f())"


def when(condition):
    return patches_of({"add": "lib:x", "code": "1", "when": condition})[0].when


@pytest.fixture
def machine(upstream, monkeypatch):
    """It has lib 2.0+hpu, a package that tells no version, the variable A=1 and dev/accel0."""
    upstream.write("lib/version.py", "__version__ = '2.0+hpu'")
    upstream.write("unnumbered/__init__.py")
    upstream.write("dev/accel0")
    (upstream.site / "dev/dangling").symlink_to("nowhere")
    monkeypatch.syspath_prepend(upstream.site)
    monkeypatch.setenv("HOME", str(upstream.site))
    monkeypatch.setenv("A", "1")
    return Surface(InstalledWorld())


@pytest.mark.parametrize(
    ("condition", "state"),
    [
        ("not env A=1", "inactive"),
        ("not env A=2", "applies"),
        ("not absent", "applies"),
        ("not absent>=1", "applies"),
        ("not lib+hpu*", "inactive"),
        ("not has lib:gone", "applies"),
        ("path", "inactive"),
        ("not path >=16", "applies"),
        ("path ~/dev/accel0", "applies"),
        ("path ~/d*/accel[0-9]", "applies"),
        ("path ~/dev", "applies"),
        ("path ~/dev/davinci*", "inactive"),
        ("path ~/dev/dang*", "inactive"),
        ("not path ~/dev/davinci*", "applies"),
        ({"any": ["env A=2", "lib+hpu*"]}, "applies"),
        ({"any": ["env A=2", "lib<2"]}, "inactive"),
        ({"any": [["env A=1", "lib<2"], "absent"]}, "inactive"),
        ([{"any": [{"any": ["absent", "lib"]}]}, "not env A=2"], "applies"),
        ("not unnumbered>1", "broken"),
        ({"any": ["unnumbered>1", "env A=1"]}, "applies"),
        ({"any": ["unnumbered>1", "env A=2"]}, "broken"),
        (["unnumbered>1", "env A=2"], "inactive"),
    ],
)
def test_what_holds_on_a_machine(machine, condition, state):
    [outcome] = engine.run(patches_of({"add": "lib:x", "code": "1", "when": condition}), machine).outcomes.values()
    assert outcome.state == state


def test_a_device_that_comes_and_goes_is_seen_at_the_next_start(upstream):
    upstream.write("lib/__init__.py", SOURCE + "__version__ = '2.0'\n")
    device = upstream.folder / "accel0"
    manifest = f"""
        fast:
          edit: lib:f
          find: return 1
          with: return 2
          when:
            - not env PLAIN=1
            - any: [path {upstream.folder}/accel*, lib+hpu*]
    """
    seen = [upstream.output(PROGRAM, manifest)]
    device.touch()
    seen += [upstream.output(PROGRAM, manifest), upstream.output(PROGRAM, manifest, env={"PLAIN": "1"})]
    device.unlink()
    assert [*seen, upstream.output(PROGRAM, manifest)] == ["1", "2", "1", "1"]


def test_the_variables_inside_are_known():
    assert variables(when(["not env A=1", {"any": ["env B=1", ["lib", "env C=1"]]}])) == {"A", "B", "C"}


@pytest.mark.parametrize("condition", ["not env A=1", "path /dev/accel*", "not path /", "not other", {"any": ["x"]}])
def test_against_a_release_a_patch_for_any_machine_is_checked(tmp_path, condition):
    entries = [edit("return 1", "return 2", when=condition), edit("return 9", "return 8", "lib:g", when=condition)]
    assert [outcome.state for outcome in patched(tmp_path, SOURCE, *entries)[0]] == ["applies", "broken"]


@pytest.mark.parametrize(
    ("first", "second", "state"),
    [
        ("env A=1", "not env A=1", "applies"),
        ("env A=1", "env A=2", "applies"),
        ("path /dev/a*", ["not path /dev/a*", "other"], "applies"),
        ("other<2", "other>=2", "applies"),
        ("other+hpu*", "not other", "applies"),
        ({"any": ["env A=1", "env B=1"]}, ["not env A=1", "not env B=1"], "applies"),
        ({"any": ["env A=1", "env B=1"]}, "not env A=1", "conflict"),
        ("env A=1", "env B=1", "conflict"),
        ("not env A=1", "not env A=2", "conflict"),
        ("other<=2", "other>=2", "conflict"),
        ("env A=1", [], "conflict"),
    ],
)
def test_patches_that_no_machine_has_together_do_not_conflict(tmp_path, first, second, state):
    entries = [edit("return 1", "return 2", when=first), edit("return 1", "return 3", when=second)]
    assert [outcome.state for outcome in patched(tmp_path, SOURCE, *entries)[0]] == [state, state]


def test_an_alternative_still_conflicts_with_a_patch_for_every_machine(tmp_path):
    source = "def f():\n    a = 1\n    return 1\n"
    entries = [
        edit("return 1", "return 2", when="env A=1"),
        edit("a = 1\nreturn 1", "return 3", when="not env A=1"),
        edit("a = 1", "a = 4"),
    ]
    assert [outcome.state for outcome in patched(tmp_path, source, *entries)[0]] == ["applies", "conflict", "conflict"]


def test_alternatives_are_each_linted_locked_and_run(upstream, command, monkeypatch):
    monkeypatch.chdir(upstream.folder)
    module = upstream.write("lib/__init__.py", SOURCE)
    manifest = """
        one: {edit: 'lib:f', find: return 1, with: return 2, when: env A=1}
        other: {edit: 'lib:f', find: return 1, with: return 3, when: not env A=1}
    """
    arguments = (upstream.manifest(manifest), "--against", "site")
    assert command("lint", *arguments, "--accept")[0] == 0
    _, shown, errors = command("diff", *arguments)
    assert "+    return 2" in shown and "return 3" not in shown and "patches/other" in errors
    assert [upstream.output(PROGRAM, manifest, env={"A": value}) for value in "10"] == ["2", "3"]

    module.write_text("def f():\n    print()\n    return 1\n")
    rows = json.loads(command("lint", *arguments, "--json")[1])["patches"]
    assert [row["state"] for row in rows] == ["drifted", "drifted"]


class Machine(GivenWorld):
    def __init__(self, dice):
        super().__init__()
        self.value, self.device = dice.choice("012"), dice.random() < 0.5
        self.release = dice.choice([None, "1", "1.5", "1.5.1", "2+hpu", "2.0.1", "3"])

    def assumes(self, name):
        return False

    def has(self, name):
        return self.release is not None

    def version(self, name):
        return versions.parse(self.release)

    def env(self, name):
        return self.value

    def has_path(self, pattern):
        return self.device


def test_no_machine_meets_two_conditions_that_are_said_to_exclude_each_other():
    dice = random.Random(0)
    plain = ["env A=1", "env A=2", "path /d", "x", "x+hpu", "x<2", "x<=2", "x>1.5", "x==1.5.*", "x~=1.0", "x!=2", "x>2"]

    def condition(depth=2):
        if not depth or dice.random() < 0.5:
            return dice.choice(["", "not "]) + dice.choice(plain)
        parts = [condition(depth - 1), condition(depth - 1)]
        return dice.choice([parts, {"any": parts}])

    machines = [Surface(Machine(dice)) for _ in range(120)]
    conditions = [when(condition()) for _ in range(80)]
    holds_on = {
        clauses: {machine for machine in machines if not first_false(clauses, machine)} for clauses in conditions
    }
    opposite = [(one, other) for one in holds_on for other in holds_on if exclude_each_other(one, other)]
    assert len(opposite) > 100
    assert [pair for pair in opposite if holds_on[pair[0]] & holds_on[pair[1]]] == []


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ({"any": []}, "needs a list"),
        ({"any": "lib"}, "needs a list"),
        ({"any": ["lib", []]}, "needs a list"),
        ({"all": ["lib"]}, "plain list"),
        ({"not": "lib"}, "without a colon"),
        ({"path": "/dev"}, "without a colon"),
        ({"any": ["lib>=2", "<3"]}, "splits a clause at its comma"),
        ("any [a, b]", "any: ["),
        ("path dev/accel*", "needs a glob"),
        ("not path /dev/a or /dev/b", "any: [first, second]"),
        ("path /sys/**/npu", "one `*` a level"),
        ("not true", "taken for a package"),
    ],
)
def test_what_is_no_condition_is_refused(condition, words):
    with pytest.raises(InputError) as refusal:
        when(condition)
    assert words in str(refusal.value)
