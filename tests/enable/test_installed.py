"""patchkit as users get it: built, installed outside the checkout, enabled and removed again."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ADD = "a: {add: 'lib:x', code: '1'}"
UV = [sys.executable, "-m", "uv", "--quiet", "--no-config"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture
def venv(upstream):
    """An empty environment that sees the libraries of this one, and `upstream`'s packages."""
    prefix = upstream.folder / "venv"
    upstream.call(sys.executable, "-m", "venv", "--without-pip", prefix, check=True)
    upstream.purelib = next(prefix.glob("lib/python*/site-packages"))
    (upstream.purelib / "libraries.pth").write_text(f"{sysconfig.get_path('purelib')}\n{upstream.site}\n")
    del upstream.env["PYTHONPATH"]
    upstream.write("lib/__init__.py")
    upstream.pip = lambda *words: upstream.call(*UV, "pip", *words, "--python", prefix, check=True)
    upstream.patchkit = lambda *words: upstream.call(prefix / "bin/patchkit", *words)

    def python(code, **options):
        done = upstream.call(prefix / "bin/python", "-c", code, **options)
        return (done.stdout + done.stderr).strip()

    upstream.python = python
    return upstream


def test_enable_status_disable_and_uninstall(venv, wheel):
    venv.pip("install", "--no-deps", wheel)
    probe = "import lib; print(hasattr(lib, 'x'))"
    assert venv.python(probe) == "False"
    assert venv.patchkit("enable", venv.manifest(ADD)).returncode == 0
    assert venv.python(probe, cwd="/") == "True"
    status = json.loads(venv.patchkit("status", "--json").stdout)
    assert [(row["id"], row["state"]) for row in status["patches"]] == [("patches/a", "applies")]
    assert status["manifests"][0]["origin"] == "enable"
    assert "applies  patches/a" in venv.patchkit("status").stdout

    venv.manifest(ADD.replace("code", "cod"))
    assert "unknown key `cod`" in venv.python(probe)
    assert venv.python("import json; print('unrelated')") == "unrelated"
    assert venv.patchkit("status").returncode == 1
    assert venv.patchkit("disable").returncode == 0
    assert venv.python(probe) == "False"

    assert venv.patchkit("enable", "--sitecustomize", venv.manifest(ADD)).returncode == 0
    venv.pip("uninstall", "vllm-patchkit")
    assert venv.python(probe) == "False"


def test_enable_warns_of_a_patch_that_will_stop_the_import(venv, wheel):
    venv.pip("install", "--no-deps", wheel)
    assert venv.patchkit("enable", venv.manifest(ADD.replace("lib", "absent"))).stderr == ""
    assert "no package that is installed" in venv.patchkit("status").stdout
    assert venv.patchkit("enable", venv.manifest("a: {add: 'lib.gone:x', code: '1', required: false}")).stderr == ""

    done = venv.patchkit("enable", venv.manifest("a: {add: 'lib.gone:x', code: '1'}"))
    assert done.returncode == 0 and "broken: patches/a" in done.stderr and "`import lib` will fail" in done.stderr
    assert "PatchError" in venv.python("import lib")


def test_bad_manifest_enables_nothing(venv, wheel):
    venv.pip("install", "--no-deps", wheel)
    assert venv.patchkit("enable", venv.manifest("a: {add: 1}")).returncode == 2
    assert not (venv.folder / "venv/patchkit.cfg").exists()


@pytest.mark.parametrize("theirs", ["none", "inside", "outside"])
def test_sitecustomize_starts_patchkit_and_keeps_the_users_own(venv, wheel, theirs):
    venv.pip("install", "--no-deps", wheel)
    (venv.purelib / "patchkit.pth").unlink()
    file = (venv.purelib if theirs == "inside" else venv.site) / "sitecustomize.py"
    if theirs != "none":
        file.write_text("import sys; sys.theirs = True")
    before = set(venv.purelib.iterdir())
    for _twice in range(2):
        assert venv.patchkit("enable", "--sitecustomize", venv.manifest(ADD)).returncode == 0
    assert venv.python("import lib, sys; print(lib.x, hasattr(sys, 'theirs'))") == f"1 {theirs != 'none'}"
    venv.patchkit("disable")
    assert {path for path in venv.purelib.iterdir() if path.name != "__pycache__"} == before
    assert theirs == "none" or file.read_text() == "import sys; sys.theirs = True"


def test_install_from_a_git_url_brings_the_start_up_file_and_the_shipped_manifests(venv):
    clone = venv.folder / "clone"
    for name in ("patchkit", "startup"):
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, clone)
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=t", "-c", "user.email=t@example.invalid", "commit", "-m", "."],
    ):
        venv.call("git", "-C", clone, *step, check=True)
    venv.pip("install", "--no-deps", "--no-build-isolation", "--no-cache", f"git+file://{clone}")
    assert venv.python("import sys; print('patchkit' in sys.modules)") == "True"
    assert "inactive" in venv.patchkit("lint", "builtin:graph-capture-output").stdout


def test_run_patches_an_interpreter_that_has_no_patchkit(venv):
    (venv.purelib / "libraries.pth").write_text(f"{venv.site}\n")
    command = ["run", "-m", venv.manifest(ADD), "--", venv.folder / "venv/bin/python", "-c", "import lib; print(lib.x)"]
    assert venv.cli(*command, cwd=venv.folder, env={"PYTHONPATH": str(ROOT)}).stdout == "1\n"


def test_enable_under_run_leaves_patchkits_own_sitecustomize_alone(venv, wheel):
    venv.pip("install", "--no-deps", wheel)
    (venv.purelib / "patchkit.pth").unlink()
    boot = venv.purelib / "patchkit/boot/sitecustomize.py"
    before = boot.read_bytes()
    venv.patchkit("run", "--", venv.folder / "venv/bin/patchkit", "enable", "--sitecustomize", venv.manifest(ADD))
    assert boot.read_bytes() == before and venv.python("import lib; print(lib.x)") == "1"


def test_start_file_is_as_pep_829_has_it(venv, wheel):
    venv.pip("install", "--no-deps", wheel)
    [entry] = (venv.purelib / "patchkit.start").read_text("utf-8-sig").split()
    (venv.purelib / "patchkit.pth").unlink()  # a .start file switches off the import lines of its namesake
    venv.patchkit("enable", venv.manifest(ADD))
    assert ":" in entry
    assert venv.python(f"import pkgutil; pkgutil.resolve_name({entry!r})(); import lib; print(lib.x)") == "1"
