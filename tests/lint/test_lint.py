import json
import sys

import pytest

from patchkit.patches.fingerprints import fingerprint
from patchkit.syntax import parsing

BODIES = {
    "1.0": "def f(x):\n    y = x + 1\n    return y\n\ndef other(): return 1\n",
    "1.1": "def f(x):  # a comment\n    'A docstring.'\n    y = (x + 1)\n    return y\n\ndef other(): return 2\n",
    "1.2": "def f(x):\n    y = x + 1\n    return -y\n",
    "1.3": "def f(x):\n    y = x + 2\n    return y\n",
    "1.10": "def f(x):\n    y = x + offset\n    return y\n",
}
EDIT = "fix: {edit: 'lib.m:f', find: y = x + 1, with: y = x + 2, why: 'a|b <i>*c*', upstream: pending}"


@pytest.fixture
def releases(upstream):
    for version, body in BODIES.items():
        (upstream.folder / version / "lib").mkdir(parents=True)
        (upstream.folder / version / "lib/__init__.py").write_text(f"__version__ = '{version}'\nraise SystemExit(9)")
        (upstream.folder / version / "lib/m.py").write_text(body)
    upstream.manifest(EDIT)
    return upstream


def against(*versions):
    return [word for version in versions for word in ("--against", version)]


def rows(done):
    return {row["against"]: row for row in json.loads(done.stdout)["patches"]}


def test_outcomes_across_releases_with_the_lock_file(releases):
    assert releases.cli("lint", "patches.yaml", *against("1.0"), "--accept").returncode == 0
    done = releases.cli("lint", "patches.yaml", *against(*sorted(BODIES)), "--json")
    found = rows(done)
    assert done.returncode == 1 and list(found) == list(BODIES)
    assert [row["state"] for row in found.values()] == ["applies", "applies", "drifted", "obsolete", "broken"]
    assert (found["1.10"]["since"], found["1.10"]["last_applied"]) == ("1.10", "1.1")
    assert "| y = x + offset" in found["1.10"]["message"] and "--upstream 1.1 1.10" in found["1.10"]["suggestion"]
    assert "--upstream 1.1 1.2" in found["1.2"]["suggestion"]

    assert releases.cli("lint", "patches.yaml", *against("1.0", "1.3")).returncode == 0
    assert releases.cli("lint", "patches.yaml", *against("1.3")).returncode == 1
    assert releases.cli("lint", "patches.yaml", *against("1.2", "1.10"), "--accept").returncode == 1
    assert releases.cli("lint", "patches.yaml", *against("1.0", "1.2")).returncode == 0


def test_result_of_an_earlier_version_of_the_patch_is_not_obsolete(releases):
    releases.cli("lint", "patches.yaml", *against("1.0"), "--accept")
    assert releases.states(EDIT.replace("x + 2", "x + 3"), *against("1.3")) == {"fix": "broken"}


def test_import_warns_of_drift_and_skips_what_upstream_has_taken(releases):
    releases.cli("lint", "patches.yaml", *against("1.0"), "--accept")
    releases.write("lib/m.py", BODIES["1.2"])
    done = releases.run("from lib.m import f; print(f(0))", EDIT)
    assert done.stdout == "-2\n" and done.stderr.count("drifted: patches/fix") == 1
    releases.write("lib/m.py", BODIES["1.3"])
    assert releases.output("from lib.m import f; print(f(0))", EDIT) == "2"


def test_lock_file_keeps_other_manifests_and_refuses_damage(releases):
    releases.cli("lint", releases.manifest(EDIT, "other.yaml"), *against("1.0"), "--accept")
    releases.cli("lint", "patches.yaml", *against("1.0"), "--accept")
    file = releases.folder / "patchkit.lock"
    assert list(json.loads(file.read_text())["manifests"]) == ["other.yaml", "patches.yaml"]
    file.write_text(damaged := file.read_text().replace('  "manifests', '<<<<<<< HEAD\n  "manifests'))
    done = releases.cli("lint", "patches.yaml", *against("1.0"), "--accept")
    assert done.returncode == 2 and done.stderr.startswith("patchkit.lock:3: error:") and file.read_text() == damaged


def test_fingerprint_is_the_same_on_every_python():
    """The value is the lock format's: CI runs this on the oldest and the newest Python."""
    source = """
@d
async def f(a, /, b=1.5, *c, e: int = 10**30, **g) -> None:
    class K(B, metaclass=M): x: 'é\\U0001fae8' = b'1'
    print(f"{a!r:>{b}} x" "y" f"{b=}{c:}{e:{a}{b}}", u"z", ..., lambda: a[1:2, ::3])
    match a:
        case [1, *r] | {"k": None, **r}: return
"""
    assert fingerprint(parsing.parse(source).body) == "124e84b199f3cb07"


def test_clause_about_anything_else_holds_and_other_packages_are_not_checked(releases):
    manifest = EDIT[:-1] + ", when: [torch+hpu*, env A=b, lib<1.1]}\nt: {add: 'torch:x', code: '1'}"
    assert releases.states(manifest, *against("1.0")) == {"fix": "applies", "t": "inactive"}
    assert releases.states(manifest, *against("1.1"))["fix"] == "inactive"
    assert "not checked: patches/t" in releases.cli("lint", "patches.yaml", *against("1.0")).stdout


def test_with_must_exist_and_should_take_the_arguments(releases):
    (releases.folder / "plugin.py").write_text("exit(9)\ndef good(original, x): ...")
    manifest = "\n".join(
        f"{n}: {{wrap: 'lib.m:f', with: '{n.replace('-', ':')}'}}" for n in ("plugin-good", "plugin-god", "absent-f")
    )
    found = releases.lint(manifest + "\nr: {replace: 'lib.m:f', with: 'plugin:good'}", *against("1.0"))
    assert [row["state"] for row in found.values()] == ["applies", "broken", "broken", "applies"]
    assert "did you mean `good`" in found["plugin-god"]["message"]
    assert found["plugin-good"]["warning"] is None and "it requires `x`" in found["r"]["warning"]


def test_grid_annotations_and_markdown(releases):
    arguments = ["lint", "patches.yaml", *against("1.0", "1.10")]
    text = releases.cli(*arguments).stdout
    assert text.startswith("patch        1.0      1.10    notes\npatches/fix  applies  broken  a|b <i>*c*; pending\n")
    assert "patches.yaml:3: broken: patches/fix in 1.10\n" in text
    summary = releases.folder / "summary.md"
    github = releases.cli(*arguments, "--format", "github", env={"GITHUB_STEP_SUMMARY": str(summary)}).stdout
    assert "\n::error file=patches.yaml,line=3,title=broken%3A patches/fix in 1.10::`find` matches nothing" in github
    markdown = releases.cli(*arguments, "--format", "markdown").stdout
    assert "| patches/fix | applies | broken | a\\|b &lt;i&gt;\\*c\\*; pending |" in markdown
    assert summary.read_text() == markdown + "\n"


def test_settings_come_from_the_nearest_pyproject(releases):
    file = releases.folder / "pyproject.toml"
    file.write_text('[tool.patchkit]\nmanifests = ["patches.yaml"]\nagainst = ["1.0"]\n')
    assert [row["state"] for row in rows(releases.cli("lint", "--json", cwd=releases.site)).values()] == ["applies"]
    file.write_text("[tool.patchkit]\n\nagainsts = []\n")
    done = releases.cli("lint")
    assert done.returncode == 2 and "pyproject.toml:3: error: unknown setting `againsts` (did you mean" in done.stderr


@pytest.mark.parametrize("tool", [["patch", "-p1", "--binary"], ["git", "apply"]])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_diff_yields_exactly_the_source_that_runs(upstream, tool, ending):
    upstream.write(
        "lib/m.py",
        f"# coding: latin-1{ending}def f(x):{ending}    y = x + 1{ending}\x0c{ending}z = 'é'".encode("latin-1"),
    )
    manifest = (
        EDIT + "\na: {add: 'lib.m:a', code: '1'}\nb: {moved: 'lib.a.b:c', to: 'lib.m:f'}\nc: {add: 'lib:c', code: '2'}"
    )
    overlay = upstream.folder / upstream.output("import lib; print(lib.__path__[0])", manifest)
    running = {path.relative_to(overlay): path.read_bytes() for path in overlay.rglob("*.py")}
    diff = upstream.cli("diff", "patches.yaml", "--against", "site", text=False).stdout
    upstream.call(*tool, input=diff, text=False, cwd=upstream.site, check=True)
    assert running == {
        path.relative_to(upstream.site / "lib"): path.read_bytes() for path in upstream.site.rglob("*.py")
    }


def test_diff_is_coloured_on_a_terminal(releases):
    spawn = "import pty, sys; pty.spawn(sys.argv[1:])"
    command = [sys.executable, "-m", "patchkit", "diff", "patches.yaml", "--against", "1.0"]
    done = releases.call(sys.executable, "-c", spawn, *command, input="", env={"NO_COLOR": "", "TERM": "xterm"})
    assert "\x1b[32m+    y = x + 2" in done.stdout


def test_upstream_diff_shows_only_what_changed_under_the_patches(releases):
    diff = releases.cli("diff", "patches.yaml", "--upstream", "1.0", "1.2").stdout
    assert (
        diff
        == "--- a/lib/m.py\n+++ b/lib/m.py\n@@ -1,3 +1,3 @@ fix\n def f(x):\n     y = x + 1\n-    return y\n+    return -y\n"
    )
    assert releases.cli("diff", "patches.yaml", "--upstream", "1.0", "1.0").stdout == ""


@pytest.mark.parametrize("name", ["lint", "diff"])
def test_package_that_is_not_installed_is_not_taken_for_a_move(upstream, name):
    done = upstream.cli(name, upstream.manifest("a: {moved: 'absent:x', to: 'absent:y'}"))
    assert done.returncode == 1
    assert "absent is not installed.\n  next: install it, or name a release" in done.stdout + done.stderr
