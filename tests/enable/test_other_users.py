"""A user who did not run `enable` is patched too, or is told why not."""

import os
import stat
import tempfile
from pathlib import Path

import pytest

from patchkit.enable import other_users
from patchkit.hook import PATCHKIT_FOLDER
from tests.conftest import Upstream
from tests.support.environments import (
    EDIT,
    Environment,
    base_fixture,  # noqa: F401
)

# Root reads any file, so it gives up that right. For anyone else, a mode without the owner's bits has the same effect.
WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


def test_what_enable_and_build_write_is_readable_whatever_the_umask(base, upstream):
    del upstream.env["PATCHKIT_CACHE_DIR"]
    upstream.env["XDG_CACHE_HOME"] = str(upstream.cache)
    base.record.touch(0o600)  # as an earlier release left it
    before = {base.site / "patchkit", *base.prefix.rglob("*")} - {base.record}
    base.patchkit("enable", "--sitecustomize", upstream.manifest(EDIT.format("lib")), umask=0o077, check=True)
    base.patchkit("build", umask=0o077, check=True)

    made = [path for path in base.prefix.rglob("*") if path not in before and "__pycache__" not in path.parts]
    closed = [path for path in made if not path.stat().st_mode & stat.S_IROTH and path.suffix != ".lock"]
    assert base.record in made and closed == []


@pytest.mark.parametrize("package", ["vllm", "lib"])
def test_an_unreadable_record_stops_the_import(base, package):
    base.enable(package).record.chmod(0)
    error = base.value(package, WITHOUT_PRIVILEGE)
    assert "PatchError" in error and "patchkit.cfg: Permission denied" in error
    assert base.says("import copy, json; print('standard')", WITHOUT_PRIVILEGE) == "standard"
    assert base.value(package, WITHOUT_PRIVILEGE, env={"PATCHKIT_DISABLE": "1"}) == "1"
    assert base.upstream.call(*WITHOUT_PRIVILEGE, base.python, "-m", "patchkit", "disable").returncode == 0
    assert base.value(package) == "1"


@pytest.mark.parametrize("closed", ["manifests", "manifests/patches.yaml"])
def test_an_unreadable_manifest_stops_the_import_though_a_plan_is_cached(base, upstream, closed):
    upstream.manifest(EDIT.format("lib"), "manifests/patches.yaml")
    base.patchkit("enable", "manifests", check=True)
    assert base.value("lib") == "2"
    (upstream.folder / closed).chmod(0)
    try:
        assert "PatchError" in base.value("lib", WITHOUT_PRIVILEGE)
        assert "Permission denied, so its patches may not be applied" in base.value("other", WITHOUT_PRIVILEGE)
    finally:
        (upstream.folder / closed).chmod(0o700)


@pytest.mark.parametrize("closed", ["more", "patchkit.lock"])
def test_an_unreadable_part_of_an_enabled_folder_is_not_left_out(base, upstream, closed):
    upstream.manifest(EDIT.format("other"), "manifests/a.yaml")
    upstream.manifest(EDIT.format("vllm"), "manifests/more/b.yaml")
    base.patchkit("enable", "manifests", check=True)
    path = upstream.folder / "manifests" / closed
    path.touch()
    path.chmod(0)
    try:
        assert "error: cannot read" in base.value("vllm", WITHOUT_PRIVILEGE)
    finally:
        path.chmod(0o700)


@pytest.mark.parametrize("closed", [".", "plans", "overlays", "overlays/*", "overlays/*/lib.py"])
def test_an_unreadable_built_cache_is_built_again(base, upstream, closed):
    del upstream.env["PATCHKIT_CACHE_DIR"]
    upstream.env["XDG_CACHE_HOME"] = str(upstream.cache)
    base.enable("lib").patchkit("build", check=True)
    built = base.prefix / "patchkit-cache"
    paths = [built] if closed == "." else list(built.glob(closed))
    for path in paths:
        path.chmod(0)
    try:
        assert paths and base.value("lib", WITHOUT_PRIVILEGE).splitlines()[0] == "2"
    finally:
        for path in filter(Path.exists, paths):
            path.chmod(0o700)


def test_enable_says_what_other_users_cannot_read():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        upstream = Upstream(Path(folder))
        os.chmod(folder, 0o755)
        base = Environment(upstream, "base").install()
        for path in [base.site, *base.site.parents[:3]]:
            path.chmod(0o755)
        (upstream.folder / upstream.manifest(EDIT.format("lib"))).chmod(0o640)
        (base.site / "patchkit.pth").chmod(0o640)
        said = base.patchkit("enable", "patches.yaml").stderr
    assert "patchkit.pth, so they run unpatched" in said and "patches.yaml, so their imports" in said


def test_enable_says_that_a_patchkit_in_the_user_site_is_for_one_user(monkeypatch):
    monkeypatch.setattr(other_users, "_what_keeps_them_out", lambda path: None)
    assert other_users.warnings_about([]) == []
    monkeypatch.setattr("site.USER_SITE", str(Path(PATCHKIT_FOLDER).parent))
    assert "installed for you alone" in other_users.warnings_about([])[0]


@pytest.mark.parametrize("content", ["", "MINE = 1\n"])
@pytest.mark.parametrize("is_link", [False, True])
def test_the_users_sitecustomize_keeps_its_mode_and_outlives_disable(base, upstream, content, is_link):
    upstream.env["PYTHONPATH"] = str(base.site)  # before the system's own, if there is one
    file = base.site / "sitecustomize.py"
    if is_link:
        file.symlink_to(base.prefix / "mine.py")
    file.write_text(content)
    file.chmod(0o664)
    base.patchkit("enable", "--sitecustomize", upstream.manifest(EDIT.format("lib")), umask=0o077, check=True)
    assert "patchkit: begin" in file.read_text() and stat.S_IMODE(file.stat().st_mode) == 0o664
    base.patchkit("disable", umask=0o077, check=True)
    assert file.exists() and (file.read_text(), file.is_symlink()) == (content, is_link)
    assert stat.S_IMODE(file.stat().st_mode) == 0o664
