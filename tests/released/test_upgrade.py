"""What a user of the last release wrote, stored and relied on still works after an upgrade."""

import json
import shutil

import pytest

from tests.released import recording
from tests.released.recording import HERE, ROOT, Home

EXPECTED = "120 TOOLS 8 6 3 4\n2 -2 5 11 1\n"
# A clone without history has only the stored files. The release itself also leaves its built cache behind.
ORIGINS = ["stored", "installed"] if recording.has_history() else ["stored"]


@pytest.fixture(scope="module", params=ORIGINS)
def upgraded(request, tmp_path_factory):
    return upgrade(request.param, tmp_path_factory.mktemp("upgrade"))


def upgrade(origin, folder):
    home = Home(folder)
    if origin == "installed":
        home.stored = folder / "stored"
        recording.use_the_release(home, home.stored)
    else:
        home.stored = HERE / "stored"
        for name, file in home.left_behind.items():
            text = (home.stored / name).read_text()
            file.write_text(text.replace("PURELIB", home.relative_purelib))
    home.install(ROOT)
    return home


def test_enabled_manifest_gives_what_it_gave(upgraded):
    assert upgraded.python("program.py") == (upgraded.stored / "output.txt").read_text() == EXPECTED


def test_lock_still_knows_the_code_and_notices_drift(upgraded):
    def states(release):
        report = upgraded.patchkit(f"lint patches.yaml --against {release} --json", statuses=(0, 1))
        return {row["id"]: row["state"] for row in json.loads(report)["patches"] if row["state"] != "applies"}

    changed = shutil.copytree(upgraded.project / "site", upgraded.project / "changed") / "lib/__init__.py"
    changed.write_text(changed.read_text().replace("    return x\n", "    return +x\n"))
    assert (states("site"), states("changed")) == ({}, {"patches/replace": "drifted"})


def test_applied_diff_runs_on_todays_runtime(upgraded):
    applied = shutil.copytree(upgraded.project / "site", upgraded.project / "applied")
    upgraded.run("git", "apply", upgraded.stored / "applied.diff", cwd=applied)
    unhooked = upgraded.env | {"PATCHKIT_DISABLE": "1", "PYTHONPATH": str(applied)}
    assert upgraded.python("program.py", env=unhooked) == EXPECTED


def test_pickle_of_a_patched_module_loads(upgraded):
    pickled = (upgraded.stored / "module.pickle.hex").read_text()
    assert upgraded.python("-c", f"import pickle; print(pickle.loads(bytes.fromhex('{pickled}')).EXTRA)") == "3\n"


def test_every_command_flag_function_and_json_field_remains(upgraded):
    promised = set((upgraded.stored / "interface.txt").read_text().splitlines())
    assert len(promised) > 150
    assert promised - set(upgraded.interface()) == set()


def test_disable_and_prune_remove_what_the_release_wrote(tmp_path):
    upgraded = upgrade(ORIGINS[-1], tmp_path)
    upgraded.patchkit("disable")
    upgraded.patchkit("cache prune --all")
    assert [name for name, file in upgraded.left_behind.items() if file.exists()] == ["patchkit.lock"]
    assert json.loads(upgraded.patchkit("cache --json"))["entries"] == []
    assert upgraded.python("-c", "import lib; print(lib.edited())") == "1\n"
