"""What is enabled in an environment reaches those that are layered on it."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from patchkit.hook import switched_on
from tests.conftest import ROOT
from tests.support.environments import EDIT, START_LINE, Environment, base_fixture, layer_fixture  # noqa: F401


def test_a_layer_runs_what_is_enabled_below_it(base, layer):
    (layer.site / "below.pth").write_text(f"import site; site.addsitedir({str(base.site)!r})")
    assert layer.value("vllm") == "1"
    base.enable("vllm", "lib")
    assert (layer.value("vllm"), layer.value("lib"), layer.value("other")) == ("2", "2", "1")

    layer.patchkit("enable", base.upstream.manifest(EDIT.format("other"), "own.yaml"), check=True)
    assert (layer.value("lib"), layer.value("other"), base.value("other")) == ("2", "2", "1")
    assert "patches.yaml" not in layer.record.read_text()
    assert f"What is enabled in {base.prefix} still applies" in layer.patchkit("disable").stdout


def test_a_layer_with_its_own_patchkit_and_a_plain_path(base, layer):
    base.enable("lib")
    (layer.site / "patchkit").symlink_to(ROOT / "patchkit")
    (layer.site / "patchkit.pth").write_text(START_LINE)
    (layer.site / "z.pth").write_text(f"{base.site}\n{sysconfig.get_path('purelib')}\n")
    assert layer.value("lib") == "2"


def test_a_layer_that_runs_no_start_up_file_is_reached_through_sitecustomize(base, layer):
    (layer.site / "below.pth").write_text(f"{base.site}\n{sysconfig.get_path('purelib')}\n")
    base.enable("lib")
    assert layer.value("lib") == "1"
    base.patchkit("enable", "--sitecustomize", check=True)
    is_hidden = not (base.site / "sitecustomize.py").exists()  # by the system's own, as on Debian
    assert layer.value("lib") == ("1" if is_hidden else "2")


def test_disable_removes_a_start_file_that_has_two_paths(base, upstream):
    upstream.env["PYTHONPATH"] = str(base.site)  # before the system's own sitecustomize, if there is one
    base.patchkit("enable", "--sitecustomize", check=True)
    [start_file] = switched_on.read_record(str(base.prefix))["sitecustomize"]
    (base.prefix / "link").symlink_to(base.site)  # as lib64 is to lib
    base.record.write_text(f"format = 1\nsitecustomize = link/{os.path.basename(start_file)}\n")
    base.patchkit("disable", check=True)
    assert not os.path.exists(start_file) and not base.record.exists()


def test_uv_run_with_is_patched_and_refuses_to_enable(base, upstream):
    base.enable("lib")
    (upstream.folder / "extra/extra.py").parent.mkdir()
    (upstream.folder / "extra/extra.py").touch()
    (upstream.folder / "extra/pyproject.toml").write_text("[project]\nname = 'extra'\nversion = '1'")
    upstream.call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=upstream.folder / "extra", check=True)
    [wheel] = upstream.folder.glob("extra/dist/*.whl")
    uv = [sys.executable, "-m", "uv", "run", "--quiet", "--no-config", "--offline", "--no-cache", "--no-project"]
    python = [*uv, "--python", base.python, "--with", wheel, "python"]

    assert upstream.call(*python, "-c", "import extra, lib; print(lib.f())").stdout == "2\n"
    refused = upstream.call(*python, "-m", "patchkit", "enable", "patches.yaml")
    assert refused.returncode == 2 and "lasts for one `uv run`" in refused.stderr


def test_system_site_packages(upstream):
    """The system is a copy of this Python that has an empty site-packages."""
    prefix, name = upstream.folder / "system", Path(sysconfig.get_path("stdlib")).name
    for folder in ("bin", f"lib/{name}/site-packages"):
        (prefix / folder).mkdir(parents=True)
    for entry in [*Path(sys.base_prefix).glob("lib/lib*.so*"), *Path(sysconfig.get_path("stdlib")).iterdir()]:
        if not entry.name.endswith("-packages"):
            (prefix / entry.relative_to(sys.base_prefix)).symlink_to(entry)
    python = shutil.copy(os.path.realpath(sys.executable), prefix / "bin/python")
    layer = Environment(upstream, "layer", "--system-site-packages", base=python)
    system = Environment(upstream, "unused")
    site = upstream.call(python, "-c", "import site; print(site.getsitepackages()[0])").stdout.strip()
    system.python, system.site = python, Path(site)
    assert system.site.is_relative_to(prefix)
    system.site.mkdir(parents=True, exist_ok=True)

    system.install().enable("lib")
    assert (system.value("lib"), layer.value("lib")) == ("2", "2")


def test_a_package_in_the_user_site_is_patched(base, upstream):
    configuration = base.prefix / "pyvenv.cfg"
    configuration.write_text(configuration.read_text().replace("site-packages = false", "site-packages = true"))
    upstream.env["PYTHONUSERBASE"] = str(upstream.folder / "user")
    user_site = Path(base.says("import site; print(site.USER_SITE)"))
    user_site.mkdir(parents=True)
    (base.site / "lib.py").rename(user_site / "lib.py")
    assert base.enable("lib").value("lib") == "2"


def test_a_strangers_record_in_a_public_prefix_is_not_used(tmp_path, monkeypatch, capsys):
    prefix = tmp_path / "public"
    prefix.mkdir()
    (prefix / "patchkit.cfg").write_text("manifest = /theirs.yaml\n")
    monkeypatch.syspath_prepend(prefix / "lib/python3.12/site-packages")
    prefix.chmod(0o1777)
    assert str(prefix) in switched_on.enabled_environments()

    strangers = os.stat_result((0o100644, 0, 0, 1, os.geteuid() + 4242, 0, 0, 0, 0, 0))
    real = os.lstat
    monkeypatch.setattr(os, "lstat", lambda path: strangers if str(path).endswith(".cfg") else real(path))
    assert str(prefix) not in switched_on.enabled_environments()
    assert "belongs to another user" in capsys.readouterr().err


def test_a_record_and_a_start_line_of_the_first_release_still_work(base, upstream):
    manifest = upstream.folder / upstream.manifest(EDIT.format("lib"))
    lines = ["# Written by `patchkit enable`; `patchkit disable` removes it.", "format = 1", f"manifest = {manifest}"]
    base.record.write_text("\n".join([*lines, "watch = lib", ""]))
    (base.site / "patchkit.pth").write_text("import patchkit; patchkit._start()\n")
    assert base.value("lib") == "2"
