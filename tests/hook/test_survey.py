"""Packages that start-up does not watch are patched all the same."""

import json

import pytest

from patchkit.hook import survey
from patchkit.manifests.loading import load
from patchkit.rewrites.registry import VERBS
from tests.support.environments import (
    EDIT,
    base_fixture,  # noqa: F401
)


def test_an_enabled_manifest_or_folder_gains_a_package(base, upstream):
    upstream.manifest(EDIT.format("vllm"), "manifests/a.yaml")
    base.patchkit("enable", "manifests", check=True)
    assert (base.value("lib"), base.value("other")) == ("1", "1")
    upstream.manifest(EDIT.format("vllm") + EDIT.format("lib"), "manifests/a.yaml")
    assert base.value("lib") == "2"
    upstream.manifest(
        "a: {why: &target 'other:f', edit: *target, find: return 1, with: return 2}", "manifests/in/b.yml"
    )
    assert base.value("other") == "2"


def test_a_plugins_patch_of_another_package_needs_no_enable(base):
    (base.site / "plugin").mkdir()
    (base.site / "plugin/__init__.py").write_text("raise SystemExit('imported')")
    (base.site / "plugin/patches.yaml").write_text("patchkit: 1\npatches:\n  " + EDIT.format("lib"))
    (base.site / "plugin-1.dist-info").mkdir()
    (base.site / "plugin-1.dist-info/entry_points.txt").write_text("[patchkit.manifests]\na = plugin:patches.yaml")
    assert base.value("lib") == "2"
    assert base.says("import other, sys; print('patchkit.hook.activation' in sys.modules)") == "False"
    status = base.patchkit("status", "--json")
    assert status.returncode == 0 and json.loads(status.stdout)["patches"][0]["state"] == "applies"


def test_manifests_named_only_in_the_variable(base, upstream):
    assert base.value("lib", env={"PATCHKIT_MANIFESTS": upstream.manifest(EDIT.format("lib"))}) == "2"
    assert "absent.yaml: No such file" in base.value("lib", env={"PATCHKIT_MANIFESTS": "absent.yaml"})


def test_a_gained_patch_of_an_imported_module_is_caught_up_with_or_reported(base, upstream):
    base.enable("vllm")
    upstream.manifest("a: {add: 'colorsys:x', code: '2'}")
    assert base.says("import colorsys, other; print(colorsys.x)") == "2"
    assert base.patchkit("status").returncode == 1

    upstream.manifest(EDIT.format("lib"))
    (base.site / "z.pth").write_text("import lib")
    assert "lib was imported before this patch was known" in base.says("import other")
    assert "PatchError" in base.says("import other, vllm")


def test_a_program_of_the_standard_library_reads_no_manifest(base):
    (base.site / "z.pth").write_text("import other")
    loaded = "import json, sys; print([name for name in sys.modules if name.startswith('patchkit')])"
    assert base.enable("lib").says(loaded) == "['patchkit']"


@pytest.mark.parametrize(
    "patches",
    [
        "\n  a:\n    add: one.m:x\n    code: '1'\n  b:\n    moved: two.m\n    to: three.m",
        ' {a: {\'add\' : "one:x", code: \'1\'}, b: {"moved":"two.m","to":"three.m"}}',
        "\r\n  a:\r\n    wrap:\r\n      one:f\r\n    with: mine:hook\r\n",
        "\n  a:\n    ? replace\n    : ünï:f\n    code: '1'",
        "\n  a:\n    add: >-\n      one:x\n    code: '1'",
        "\n  a:\n    add:  # two:x\n      one:x\n    code: '1'",
        "\n  a: {signature: 'one:f', old: (a), to_new: {b: a}, callers: [two.m, three]}",
        '\n  a: {add: "\\x6fne:x", code: "1"}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_survey_finds_the_loaders_packages_or_says_that_it_cannot(patches, encoding):
    manifest = f"patchkit: 1\npatches:{patches}\n".encode(encoding)
    loaded = {package for patch in load(manifest, "patches.yaml", "owner") for package in patch.packages}
    assert loaded and survey.packages_in(manifest) in (loaded, None)


def test_the_survey_knows_every_verb_and_reads_plain_manifests_by_itself():
    assert set(VERBS) <= set(survey.KEYS)
    manifest = b"patches:\n  a:\n    edit: torch.nn:f\n    why: what to add: nothing\n    with: numpy:f"
    assert survey.packages_in(manifest) == {"torch"}


def test_odd_entries_of_sys_path_stop_no_import(base):
    program = "import pathlib, sys; sys.path += [b'.', None, pathlib.Path('.')]\n"
    program += "import other, lib; print(other.f(), lib.f())"
    assert base.enable("lib").says(program) == "1 2"
