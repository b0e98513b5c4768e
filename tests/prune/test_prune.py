"""`cache prune` deletes all that patchkit made, and nothing else."""

import json
import os
import sys

import pytest

from patchkit.hook import cache
from patchkit.hook.digests import digest, digest_of
from patchkit.hook.ray import worker
from patchkit.releases import open_source
from tests.support.loopback_index import index_fixture  # noqa: F401

PATCHES = """
edited: {edit: 'lib.m:f', find: return 1, with: return 2}
new: {add: lib.extra, code: 'x = 1'}
"""
HEX = "0123456789abcdef01234567"


def snapshot(folder):
    found = {}
    for above, folders, names in os.walk(folder):
        for path in (os.path.join(above, name) for name in (*folders, *names)):
            if os.path.islink(path):
                found[path] = os.readlink(path)
            elif os.path.isfile(path):
                with open(path, "rb") as file:
                    found[path] = file.read()
    return found


def put(path, text="mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def prune(upstream):
    def run(*arguments, **options):
        done = upstream.cli("cache", "prune", "--json", *arguments, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return {(entry["kind"], entry["state"]) for entry in json.loads(done.stdout)["entries"]}

    return run


@pytest.fixture
def filled(upstream, index):
    """A cache with entries of every kind."""
    upstream.write("lib/m.py", "def f(): return 1")
    upstream.write("lib/data/table.txt", "upstream's")
    assert upstream.output("import lib.m, lib.extra; print(lib.m.f())", PATCHES) == "2"
    upstream.write("plugin.py", "from lib import gone")
    upstream.cli("check", "site/plugin.py", "--against", "site/lib")
    index.ranges = False
    index.publish("1.0")
    [tree] = open_source("lib==1.0")
    tree.read("lib/__init__.py")
    worker._write_to_cache({"driver.yaml": "patchkit: 1\n", "patchkit.lock": "{}"})
    assert all(any((upstream.cache / kind).iterdir()) for kind in cache.KINDS)
    return upstream


def test_all_that_patchkit_made_goes(filled, prune):
    assert prune("--all") == {(kind.removesuffix("s"), "removed") for kind in cache.KINDS}
    assert sorted(path.name for path in filled.cache.rglob("*")) == sorted(cache.KINDS)
    assert (filled.site / "lib/data/table.txt").read_text() == "upstream's"


@pytest.mark.parametrize("arguments", [(), ("--all",)])
def test_a_users_files_stay_beside_and_inside_entries(filled, prune, arguments):
    made = snapshot(filled.cache)
    entries = [entry for kind in cache.KINDS for entry in (filled.cache / kind).iterdir()]
    for entry in entries:
        for folder in (entry, *(path for path in entry.glob("lib") if not path.is_symlink())) if entry.is_dir() else ():
            for name in ("notes.txt", "mine.py", "results/run.tmp", "f" * 64, "__pycache__/notes.txt"):
                put(folder / name)
            (folder / "shortcut").symlink_to(filled.site)
    for kind in cache.KINDS:
        for name in ("roadmap.md", "poetry.lock", "draft.tmp", HEX, f"lib-{HEX}", f"lib-{HEX}.lock"):
            put(filled.cache / kind / name)
        for name in ("my-dataset", HEX[::-1], f"lib-{HEX[::-1]}", f"lib-{HEX}.{HEX[:12]}.tmp"):
            put(filled.cache / kind / name / "lib/x.py")
        (filled.cache / kind / "empty").mkdir()
        (filled.cache / kind / f"link-{HEX}").symlink_to(filled.site)
        os.mkfifo(filled.cache / kind / f"pipe-{HEX}")
    foreign = {path: content for path, content in snapshot(filled.cache).items() if path not in made}
    filled.write("lib/m.py", "def f(): return 1  # the plan is stale now")
    installed = snapshot(filled.site)

    assert ("overlay", "removed") in prune(*arguments)
    prune(*arguments)

    remaining = snapshot(filled.cache)
    assert {path: remaining.get(path) for path in foreign} == foreign
    assert snapshot(filled.site) == installed and (filled.cache / "plans/empty").is_dir()
    assert not arguments or remaining == foreign
    assert filled.run("import lib.m; print(lib.m.f())", PATCHES).stdout == "2\n"


def test_a_patched_copy_that_somebody_changed_stays(filled, prune):
    [copy] = filled.cache.glob("overlays/*/lib/m.py")
    copy.write_text("an hour's debugging")
    prune("--all")
    assert snapshot(filled.cache) == {str(copy): b"an hour's debugging"}


def test_a_link_to_an_entry_is_no_entry(filled, prune):
    [overlay] = filled.cache.glob("overlays/*")
    overlay.rename(filled.folder / "kept")
    overlay.symlink_to(filled.folder / "kept")
    kept = snapshot(filled.folder / "kept")
    prune("--all")
    assert overlay.is_symlink() and snapshot(filled.folder / "kept") == kept


def test_damaged_plans_and_leftovers_of_a_crash_go(filled, prune):
    [plan] = (path for path in filled.cache.glob("plans/lib-*") if not path.suffix)
    plan.with_name(f"{plan.name}.{HEX[:12]}.tmp").write_bytes(plan.read_bytes()[:100])
    plan.write_text("damaged")
    prune()
    assert not list(filled.cache.glob("plans/lib-*"))


@pytest.mark.parametrize("stray", [None, "lib/notes.txt", "lib/mine.py"])
def test_an_overlay_of_the_first_release_is_known_by_its_name(upstream, prune, stray):
    original = upstream.write("lib/__init__.py")
    layout = [("lib", None), ("lib/__init__.py", str(original)), ("lib/m.py", digest(b"patched"))]
    overlay = upstream.cache / "overlays" / f"lib-{digest_of(layout)}"
    put(overlay / "lib/m.py", "patched")
    (overlay / "lib/__init__.py").symlink_to(original)
    if stray:
        put(overlay / stray)
    assert prune() == {("overlay", "removed")}
    assert snapshot(upstream.cache) == ({str(overlay / stray): b"mine"} if stray else {})
    assert overlay.exists() == bool(stray) and original.exists()


def test_the_folder_of_last_resort_is_pruned_alike(upstream, prune):
    upstream.write("lib/m.py", "def f(): return 1")
    nowhere = {"PATCHKIT_CACHE_DIR": "/proc/absent"}
    upstream.cli("run", "-m", upstream.manifest(PATCHES), "--", sys.executable, "-c", "import lib", env=nowhere)
    [folder] = (upstream.folder / "tmp").glob("patchkit-*")
    put(folder / "plans/roadmap.md")
    assert ("overlay", "removed") in prune("--all", env=nowhere)
    assert snapshot(folder) == {str(folder / "plans/roadmap.md"): b"mine"}
