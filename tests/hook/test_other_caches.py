"""Other packages' caches follow the patches. Stand-ins for vllm and triton have the functions that the rules name."""

import os
import re
import sys

import pytest

from patchkit import runtime
from patchkit.hook import disk
from patchkit.hook.other_caches import cache_tag
from tests.support.direct_start import skip_launcher

ENVS = """
    import os
    environment_variables = {"VLLM_CACHE_ROOT": lambda: os.getenv("VLLM_CACHE_ROOT", "/default")}
    def __getattr__(name):
        if name not in environment_variables:
            raise AttributeError(name)
        return environment_variables[name]()
"""
ROOT = "import vllm.envs; print(vllm.envs.VLLM_CACHE_ROOT)"
TAGGED = r"/default/patchkit-[0-9a-f]{24}"
IN_MEMORY = "a: {add: 'lib:x', code: '1'}"
HOOKED = "h: {wrap: 'lib:f', with: 'plugin.hooks:hook'}"


@pytest.fixture
def stack(upstream):
    upstream.env = {name: value for name, value in upstream.env.items() if not name.startswith(("VLLM_", "TRITON_"))}
    upstream.write("vllm/envs.py", ENVS)
    upstream.write("triton/runtime/cache.py", "def triton_key(): return 'key'")
    upstream.write("triton/__init__.py", "from triton.runtime.cache import triton_key")
    upstream.write("lib/__init__.py", "def f(): return 1")
    upstream.write("plugin/hooks.py", "def hook(original): return original()")
    return skip_launcher(upstream)


def test_each_kind_of_patch_has_a_folder_of_its_own_which_lasts(stack):
    manifests = [
        IN_MEMORY,
        IN_MEMORY.replace("'1'", "'2'"),
        "e: {edit: 'lib:f', find: return 1, with: return 2}",
        "v: {add: 'vllm.envs:x', code: '1'}",
        "m: {moved: lib.old, to: vllm.envs}",
    ]
    folders = [stack.output(ROOT, manifest) for manifest in manifests]

    assert all(re.fullmatch(TAGGED, folder) for folder in folders) and len(set(folders)) == len(manifests)
    assert stack.output("import lib\n" + ROOT, IN_MEMORY) == folders[0]
    assert not list(stack.cache.glob("overlays/vllm-*"))


@pytest.mark.parametrize("manifest", ["a: {add: 'lib:f', code: '1'}", "a: {add: 'absent:x', code: '1'}"])
def test_nothing_changes_while_no_patch_is_active(stack, manifest):
    program = f"""
        import os, patchkit
        before = dict(os.environ)
        {ROOT}
        getter = vllm.envs.environment_variables["VLLM_CACHE_ROOT"]
        added = [name for name in os.environ.keys() - before.keys() if not name.startswith("PATCHKIT_")]
        print(hasattr(getter, "__wrapped__"), added, repr(patchkit.status()["cache_tag"]))
    """
    assert stack.output(program, manifest) == "/default\nFalse [] ''"


def test_a_folder_that_the_program_names_later_is_followed_and_its_variable_left_alone(stack):
    program = (
        f"import os, vllm.envs; os.environ['VLLM_CACHE_ROOT'] = '/mine'; {ROOT}; print(os.getenv('VLLM_CACHE_ROOT'))"
    )
    assert re.fullmatch(r"/mine/patchkit-\w+\n/mine", stack.output(program, IN_MEMORY))


def test_children_share_the_folder_unless_they_are_unpatched(stack):
    program = f"""
        import os, subprocess, sys
        {ROOT}; sys.stdout.flush()
        for disabled in "01":
            subprocess.run([sys.executable, "-c", {ROOT!r}], cwd="/", env=os.environ | {{"PATCHKIT_DISABLE": disabled}})
    """
    parent, child, unpatched = stack.output(program, HOOKED).splitlines()
    assert parent == child != unpatched == "/default"


def test_status_shows_the_tag(stack):
    tag = os.path.basename(stack.output(ROOT, HOOKED))
    done = stack.cli("run", "-m", "patches.yaml", "--", sys.executable, "-m", "patchkit", "status", "--json")
    assert f'"cache_tag": "{tag}"' in done.stdout


@pytest.mark.parametrize("changed", ["plugin/hooks.py", "plugin/deep/helper.py", "beside.py", "further.py"])
def test_a_change_in_what_a_hook_runs_changes_the_folder(stack, changed):
    stack.write("plugin/deep/helper.py", "import os, beside\n")
    stack.write("beside.py", "def later():\n    from further import x\n")
    stack.write("further.py", "x = 1\n")
    before = stack.output(ROOT, HOOKED)
    stack.write("unrelated.py", "x = 1")
    assert stack.output(ROOT, HOOKED) == before

    with open(stack.site / changed, "a") as file:
        file.write("\ny = 2")

    assert stack.output(ROOT, HOOKED) != before


def test_an_installed_plugins_hook_counts_too(stack):
    stack.write("plugin-1.0.dist-info/METADATA")
    before = stack.output(ROOT, HOOKED)
    stack.write("plugin/hooks.py", "def hook(original): return 22")
    assert stack.output(ROOT, HOOKED) != before


def test_a_change_in_what_inline_code_imports_changes_the_folder(stack):
    manifest = "a: {add: 'lib:g', code: 'from plugin.hooks import hook as g'}"
    before = stack.output(ROOT, manifest)
    stack.write("plugin/hooks.py", "def hook(original): return 22")
    assert stack.output(ROOT, manifest) != before


def test_triton_follows_whether_it_is_imported_before_or_after_the_patched_package(stack):
    keys = [
        stack.output(f"import {order}; print(triton.triton_key())", IN_MEMORY)
        for order in ("lib, triton", "triton, lib")
    ]
    assert keys[0] == keys[1] and keys[0].startswith("keypatchkit-")


def test_a_late_install_moves_the_folder(stack):
    expected = stack.output(ROOT, IN_MEMORY)
    program = f"{ROOT}; import patchkit; patchkit.install('patches.yaml'); {ROOT}"
    assert stack.output(program) == f"/default\n{expected}"


def test_a_patch_that_came_too_late_does_not_fill_the_cache_of_those_that_run_it(stack):
    manifest = "e: {edit: 'lib:f', find: return 1, with: return 2, required: false}"
    in_time = stack.output(ROOT, manifest)
    done = stack.run(f"import lib, patchkit; patchkit.install('patches.yaml'); {ROOT}")
    assert done.returncode == 0 and done.stdout.strip() != in_time


def test_a_broken_patch_of_a_package_that_is_not_imported_stops_nothing(stack):
    manifest = IN_MEMORY + "\nb: {add: 'plugin.gone:x', code: '1'}"
    assert re.fullmatch(TAGGED, stack.output(ROOT, manifest))


@pytest.mark.parametrize("release", ["renamed function", "moved module"])
def test_a_release_that_the_rules_do_not_fit_gets_separate_folders(stack, release):
    stack.write("vllm/envs.py")
    if release == "moved module":
        (stack.site / "vllm/envs.py").unlink()
    show = "import os, vllm; " + ("" if release == "moved module" else "import vllm.envs; ")
    show += "print(os.environ['VLLM_CACHE_ROOT'], flush=True)"
    program = f"{show}\nimport subprocess, sys; subprocess.run([sys.executable, '-c', {show!r}])"

    parent, child = stack.output(program, IN_MEMORY, env={"XDG_CACHE_HOME": "/xdg"}).splitlines()

    assert parent == child and re.fullmatch(r"/xdg/vllm/patchkit-\w{24}", parent)
    assert stack.output(show, IN_MEMORY, env={"VLLM_CACHE_ROOT": "/mine"}) == "/mine/" + os.path.basename(parent)


def test_a_cache_with_no_fallback_is_reported(stack):
    stack.write("vllm/compilation/backends.py")
    done = stack.run("import vllm.compilation.backends", IN_MEMORY)
    assert done.returncode == 0 and "has no vllm.compilation.backends:VllmBackend.__call__" in done.stderr


def test_the_tag_covers_patchkits_own_runtime(monkeypatch):
    monkeypatch.setattr(cache_tag, "_code_by_location", {})
    before = cache_tag.of_plans({}, [])

    read = disk.read
    monkeypatch.setattr(disk, "read", lambda path: b"# the next release" if path == runtime.__file__ else read(path))
    monkeypatch.setattr(cache_tag, "_code_by_location", {})

    assert cache_tag.of_plans({}, []) != before
