"""Whatever happens to the cache, a process runs the right code or stops with a clear error."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from patchkit.hook import PATCHKIT_FOLDER, disk, plans
from patchkit.hook.file_facts import FactCheck, FileFacts

EDIT = "a: {edit: 'lib.m:f', find: return $X, with: return $X + 100}"
PROGRAM = "from lib.m import f; from lib.sub.other import y; print(f() + y)"
NO_PLANNER = {"PATCHKIT_PYTHON": "/absent"}


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", "def f(): return 1")
    upstream.write("lib/sub/other.py", "y = 0")
    upstream.manifest(EDIT)
    # As `patchkit run` leaves it, but with nothing built yet.
    upstream.hooked = {"PATCHKIT_MANIFESTS": "patches.yaml", "PATCHKIT_WATCH": "lib"}
    return upstream


def start(lib, before="", **env):
    return lib.run(f"import patchkit; patchkit._start()\n{before}\n{PROGRAM}", env=lib.hooked | env)


def test_sixty_four_cold_processes_build_once(lib):
    counter = lib.folder / "planner"
    counter.write_text(f'#!/bin/sh\necho >> {counter}.log\nexec {sys.executable} "$@"\n')
    counter.chmod(0o755)
    program = f"import patchkit, sys; patchkit._start(); sys.stdin.read(); {PROGRAM}"
    options = {"cwd": lib.folder, "env": lib.env | lib.hooked | {"PATCHKIT_PYTHON": str(counter)}}
    read, write = os.pipe()
    crowd = [
        subprocess.Popen([sys.executable, "-c", program], stdin=read, stdout=subprocess.PIPE, **options)
        for _ in range(64)
    ]
    os.close(read), os.close(write)
    assert [process.communicate(timeout=120)[0] for process in crowd] == [b"101\n"] * 64
    assert (lib.folder / "planner.log").read_text() == "\n"


def test_build_killed_at_any_step_is_mended_by_the_next_start(lib):
    killer = """
import os, sys
steps = iter(range(int(os.environ["STEP"])))
def hook(event, arguments):
    writes = event in ("os.mkdir", "os.rename", "os.symlink") or (event == "open" and arguments[2] & os.O_CREAT)
    if writes and "cache/" in str(arguments) and next(steps, None) is None:
        os.kill(os.getpid(), 9)
sys.addaudithook(hook)"""
    for step in range(100):
        shutil.rmtree(lib.cache, ignore_errors=True)
        if start(lib, killer, STEP=str(step)).returncode == 0:
            break
        done = start(lib)
        assert (done.stdout, done.stderr) == ("101\n", "")
    assert 10 < step < 99


def test_any_truncated_or_deleted_entry_is_rebuilt(lib):
    assert start(lib).stdout == "101\n"
    entries = [path for path in lib.cache.rglob("*") if path.suffix != ".lock" and "sub/__pycache__" not in str(path)]
    assert len(entries) > 8
    for path in entries:
        if path.is_file() and not path.is_symlink() and "__init__" not in path.name:
            os.truncate(path, path.stat().st_size // 2)
            assert start(lib).stdout == "101\n", path
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)
        assert start(lib).stdout == "101\n", path


def test_full_disk_is_a_clear_error_and_leaves_nothing_behind(lib):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    done = start(lib, full)
    assert done.stdout == "" and "needs a cache folder, and none can be used" in done.stderr
    assert list(lib.cache.rglob("*.tmp")) == []
    assert start(lib).stdout == "101\n"


def test_read_only_home_falls_back_on_a_private_temporary_folder(lib):
    done = start(lib, PATCHKIT_CACHE_DIR="", HOME="/proc/absent", XDG_CACHE_HOME="")
    assert (done.stdout, done.stderr) == ("101\n", "")
    assert list((lib.folder / "tmp").glob("patchkit-*/overlays/lib-*"))


def test_appended_names_need_no_folder_at_all(lib):
    lib.manifest("a: {add: 'lib.m:x', code: '5'}")
    done = start(lib, "from lib.m import x; print(x)", PATCHKIT_CACHE_DIR="/proc/absent", TMPDIR="/proc/absent")
    assert (done.stdout, done.stderr) == ("5\n1\n", "")


@pytest.mark.parametrize("part", ["", "overlays", ".."])
def test_folder_that_others_can_write_is_not_used(lib, part):
    start(lib)
    (lib.cache / part).chmod(0o777)
    done = start(lib, "import lib; print(lib.__file__)", TMPDIR="/proc/absent")
    assert done.stdout == "" and "other users can write" in done.stderr


def test_folder_of_another_user_is_not_used(lib):
    start(lib)
    # Only root can give a folder away, so the process is told that the cache has another owner.
    foreign = """
import os
real_stat = os.stat
def stat(path, **options):
    found = real_stat(path, **options)
    return os.stat_result((*found[:4], 54321, *found[5:])) if path == os.path.realpath("cache") else found
os.stat = stat"""
    done = start(lib, foreign, TMPDIR="/proc/absent")
    assert done.stdout == "" and f"{lib.cache} belongs to another user" in done.stderr


@pytest.mark.parametrize("module", ["engine/child.py", "hook/plans/building.py", "manifests/caches.yaml"])
def test_upgraded_patchkit_plans_again(lib, module):
    installed = lib.folder / "installed"
    shutil.copytree(PATCHKIT_FOLDER, installed / "patchkit", ignore=shutil.ignore_patterns("vllm"))
    path = {"PYTHONPATH": os.pathsep.join([str(lib.site), str(installed)])}
    assert start(lib, **path).stdout == start(lib, **path, **NO_PLANNER).stdout == "101\n"

    with open(installed / "patchkit" / module, "a") as file:
        file.write("# the next release\n")

    assert "could not be built with /absent" in start(lib, **path, **NO_PLANNER).stderr


def test_a_plan_rests_on_every_module_that_stores_it(lib):
    start(lib)
    [file] = (path for path in lib.cache.glob("plans/lib-*") if not path.suffix)
    [variant] = plans.variants(str(file))
    read = {Path(path) for _, paths in plans.decode(variant)["facts"] for path in paths.split("\0")}

    hook = Path(PATCHKIT_FOLDER, "hook")
    storing = {hook / "cache.py", *hook.glob("plans/*.py"), *hook.glob("overlay/*.py")}
    assert {path.stem for path in storing - read} == {"format", "planner", "guard", "importing"}  # these store nothing


def test_a_file_that_was_absent_counts_once_it_is_there(tmp_path):
    facts = FileFacts()
    facts.probe("read", str(tmp_path / "patchkit.lock"))
    assert FactCheck().passes(facts.recorded)
    (tmp_path / "patchkit.lock").touch()
    assert not FactCheck().passes(facts.recorded)


def test_each_of_several_files_in_one_fact_is_checked_under_a_stamp(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "SETTLING_NS", 0)
    files = [tmp_path / "a.py", tmp_path / "b.py"]
    for file in files:
        file.write_text("x = 1")
    facts = FileFacts()
    facts.depend_on_files(map(str, files))
    untouched, touched = FactCheck(), FactCheck()

    assert untouched.passes(facts.recorded) and not untouched.has_new_stamps
    os.utime(files[0], (0, 0))
    assert touched.passes(facts.recorded) and touched.has_new_stamps
    files[1].write_text("x = 22")
    assert not FactCheck().passes(facts.recorded)


def test_upgraded_upstream_and_edited_manifest_are_noticed_whatever_the_timestamps(lib):
    def rewrite(file, old, new):
        before = file.stat()
        file.write_text(file.read_text().replace(old, new))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    assert start(lib).stdout == "101\n"
    rewrite(lib.site / "lib/m.py", "1", "2")
    assert start(lib).stdout == "102\n"
    rewrite(lib.folder / "patches.yaml", "100", "200")
    assert start(lib).stdout == "202\n"
    lib.write("lib/sub/added.py", "print('added')")
    assert start(lib, "import lib.sub.added").stdout == "added\n202\n"
    rewrite(lib.site / "lib/m.py", "def f", "def g")
    assert "has no lib.m:f" in start(lib).stderr


def test_build_lets_a_copied_read_only_image_start_warm(lib):
    assert lib.cli("build", "-m", "patches.yaml").stdout.startswith("lib: 1 module patched")
    for folder in (lib.cache, lib.site):  # an image keeps neither inodes nor timestamps
        folder.rename(lib.folder / "layer")
        shutil.copytree(lib.folder / "layer", folder, symlinks=True, copy_function=shutil.copy)
        shutil.rmtree(lib.folder / "layer")
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert lib.output(f"import sys; sys.dont_write_bytecode = True; {full}; {PROGRAM}", EDIT, env=NO_PLANNER) == "101"


def test_build_says_when_it_had_nothing_to_patch(lib):
    done = lib.cli("build", "-m", lib.manifest("a: {add: 'absent:x', code: '1'}"))
    assert done.returncode == 0 and "No patch applies" in done.stdout


def test_build_fails_on_a_broken_patch(lib):
    done = lib.cli("build", "-m", lib.manifest("a: {add: 'lib.gone:x', code: '1'}"))
    assert done.returncode == 1 and "broken: patches/a" in done.stderr


def test_prune_removes_the_stale_and_spares_what_is_in_use(lib):
    def overlays(*arguments):
        entries = json.loads(lib.cli("cache", *arguments, "--json").stdout)["entries"]
        return sorted(entry["state"] for entry in entries if entry["kind"] == "overlay")

    start(lib)
    lib.manifest(EDIT.replace("100", "200"))
    program = f"import patchkit; patchkit._start(); import lib; print(flush=True); input(); {PROGRAM}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = subprocess.Popen([sys.executable, "-c", program], cwd=lib.folder, env=lib.env | lib.hooked, **pipes)
    server.stdout.readline()
    assert overlays("show") == ["in use", "stale"]
    assert overlays("prune", "--all") == ["in use", "removed"]
    assert server.communicate(b"\n")[0] == b"201\n"
    assert start(lib).stdout == "201\n"
    assert overlays("prune") == ["current"]
    assert overlays("prune", "--all") == ["removed"]
    assert (lib.site / "lib/sub/other.py").exists() and not list(lib.cache.glob("*/*"))


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
@pytest.mark.usefixtures("short_tmpdir")
def test_worker_stops_if_the_manifest_changed_since_its_parent_started(lib, method):
    program = f"""
        import multiprocessing, pathlib
        def work(): {PROGRAM}
        if __name__ == "__main__":
            import lib
            file = pathlib.Path("patches.yaml")
            file.write_text(file.read_text().replace("100", "200"))
            multiprocessing.get_context("{method}").Process(target=work).start()
    """
    done = lib.run(program, EDIT)
    assert done.stdout == "" and "differ from its parent's" in done.stderr
