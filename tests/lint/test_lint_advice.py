import json
import shlex

import pytest

BODY = (
    "def {}(count, limit):\n    wanted = min(count, limit)\n    found = search(wanted, limit)\n    return found + 1\n"
)
EDIT = "fix: {edit: 'lib.m:take', find: found + 1, with: found + 2}"
RELEASES = {
    "1.0": {"m": BODY.format("take")},
    "1.1": {"m": "", "pools": BODY.format("take")},
    "1.2": {"m": BODY.format("take_some")},
    "1.3": {"m": BODY.format("take").replace("found + 1", "found")},
    "1.4": {"m": ""},
}


@pytest.fixture
def releases(upstream):
    for version, modules in RELEASES.items():
        (upstream.folder / version / "lib").mkdir(parents=True)
        for name, text in {"__init__": f"__version__ = '{version}'\n", **modules}.items():
            (upstream.folder / version / f"lib/{name}.py").write_text(text)
    upstream.manifest(EDIT)
    return upstream


def last_row(upstream, *versions):
    done = upstream.cli("lint", "patches.yaml", "--json", *(f"--against={version}" for version in versions))
    assert done.returncode == 1, done.stderr
    return json.loads(done.stdout)["patches"][-1]


@pytest.mark.parametrize("version, place", [("1.1", "lib.pools:take"), ("1.2", "lib.m:take_some")])
def test_lint_says_where_a_target_went_and_its_command_mends_the_patch(releases, version, place):
    row = last_row(releases, "1.0", version)
    assert f"lib.m:take is now {place}." in row["message"]
    command = row["suggestion"].partition(";")[0]
    assert command == f"patchkit rebase patches.yaml --from 1.0 --onto {version}"
    assert releases.cli(*shlex.split(command)[1:]).returncode == 0
    assert releases.cli("lint", "patches.yaml", "--against", version).returncode == 0


def test_the_lock_tells_which_release_to_rebase_from(releases):
    releases.cli("lint", "patches.yaml", "--against", "1.0", "--accept")
    row = last_row(releases, "1.1")
    assert "lib.m:take may now be lib.pools:take." in row["message"]
    assert row["suggestion"].startswith("patchkit rebase patches.yaml --from lib==1.0 --onto 1.1;")
    assert "--from lib==1.0 --onto 1.3" in last_row(releases, "1.3")["suggestion"]

    releases.write("lib/__init__.py", "__version__ = '1.4+cpu'")
    assert "--from lib==1.0 --onto lib==1.4;" in last_row(releases)["suggestion"]

    releases.manifest(EDIT.replace("find: found", "find: lost"))
    assert "rebase" not in last_row(releases, "1.3")["suggestion"]


def test_with_one_release_a_namesake_is_named_and_a_deleted_target_gets_no_guess(releases):
    assert "--from OLD --onto 1.1, where OLD" in last_row(releases, "1.1")["suggestion"]
    row = last_row(releases, "1.4")
    assert "now" not in row["message"] and "rebase" not in row["suggestion"]
