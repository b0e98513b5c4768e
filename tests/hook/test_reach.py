"""`enable` and `run` beyond the simple case: layers, other users, packages that nobody wrote down, and flags."""

import json
import os
import shutil
import stat
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from patchkit.enable import interpreters, start_up
from patchkit.hook import survey, switched_on
from patchkit.manifests import schema
from patchkit.manifests.loading import load
from tests.conftest import ROOT, Upstream

EDIT = "{0}: {{edit: '{0}:f', find: return 1, with: return 2}}\n"
START_LINE = (ROOT / "startup/patchkit.pth").read_text()
# Root reads any file, so it gives up that right. For anyone else, a mode without the owner's bits has the same effect.
WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


class Environment:
    """A virtual environment in `upstream`'s folder."""

    def __init__(self, upstream, name, *options, base=sys.executable):
        self.upstream, self.prefix = upstream, upstream.folder / name
        upstream.call(base, "-m", "venv", "--without-pip", *options, self.prefix, check=True)
        [self.site] = self.prefix.glob("lib/python*/site-packages")
        self.python, self.record = self.prefix / "bin/python", self.prefix / "patchkit.cfg"
        upstream.env.pop("PYTHONPATH", None)

    def install(self):
        """As an editable install of patchkit is, beside the stand-ins `vllm`, `lib` and `other`."""
        (self.site / "patchkit").symlink_to(ROOT / "patchkit")
        (self.site / "libraries.pth").write_text(sysconfig.get_path("purelib") + "\n")
        (self.site / "patchkit.pth").write_text(START_LINE)
        for package in ("vllm", "lib", "other"):
            (self.site / f"{package}.py").write_text("def f():\n    return 1\n")
        return self

    def patchkit(self, *words, **options):
        return self.upstream.call(self.python, "-m", "patchkit", *words, **options)

    def enable(self, *packages):
        done = self.patchkit("enable", self.upstream.manifest("".join(map(EDIT.format, packages))))
        assert (done.returncode, done.stderr) == (0, "")
        return self

    def says(self, code, launcher=(), **options):
        done = self.upstream.call(*launcher, self.python, "-c", code, **options)
        return (done.stdout + done.stderr).strip()

    def value(self, package, launcher=(), **options):
        return self.says(f"import {package}; print({package}.f())", launcher, **options)


@pytest.fixture
def base(upstream):
    return Environment(upstream, "base").install()


@pytest.fixture
def layer(upstream):
    return Environment(upstream, "layer")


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


# Other users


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
    monkeypatch.setattr(start_up, "_closed_to_others", lambda path: None)
    assert start_up.limits_of_reach([]) == []
    monkeypatch.setattr("site.USER_SITE", str(Path(start_up.__file__).parent.parent))
    assert "installed for you alone" in start_up.limits_of_reach([])[0]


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


# Packages that start-up does not watch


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
    assert set(schema.VERBS) <= set(survey.KEYS)
    manifest = b"patches:\n  a:\n    edit: torch.nn:f\n    why: what to add: nothing\n    with: numpy:f"
    assert survey.packages_in(manifest) == {"torch"}


# patchkit run


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        ("-S app.py", "-S"),
        ("-uI -m app", "-I"),
        ("-X dev -W ignore -E -c pass", "-E"),
        ("-WS app.py -S", None),
        ("-m app -I", None),
        ("-s -cS", None),
    ],
)
def test_flags_that_keep_patchkit_out(layer, monkeypatch, arguments, flag):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert interpreters.flag_that_keeps_patchkit_out([str(layer.python), *arguments.split()]) == flag


def test_run_warns_of_an_interpreter_that_it_cannot_reach(base, layer, upstream):
    script = upstream.folder / "tool"
    script.write_text(f"#!{layer.python} -E\nprint('ran')")
    script.chmod(0o755)
    run = ["run", "-m", upstream.manifest(EDIT.format("lib")), "--"]
    done = base.patchkit(*run, "./tool")
    assert done.stdout == "ran\n" and "`./tool` will run unpatched: under -E" in done.stderr
    done = base.patchkit(*run, base.python, "-I", "-c", "import lib; print(lib.f())")
    assert (done.stdout, done.stderr) == ("2\n", "")


def test_run_empties_only_an_earlier_report(upstream):
    report = upstream.folder / "report"
    report.write_text("print('my program')\n")
    assert upstream.cli("run", "--report", report, "--", "true").returncode == 2
    assert report.read_text() == "print('my program')\n"
    report.write_text("lib:old\t/app.py:3\n")
    assert upstream.cli("run", "--report", report, "--", "true").returncode == 0
    assert report.read_text() == ""


@pytest.mark.parametrize("change", ["patchkit.install('patches.yaml')", "os.environ['MODE'] = 'on'; import lib"])
@pytest.mark.usefixtures("short_tmpdir")
def test_a_fork_server_that_is_already_running_is_replaced(upstream, change):
    upstream.write("lib.py", "def f():\n    return 1\n")
    is_switch = "MODE" in change
    patches = EDIT.format("lib").replace("}", ", when: env MODE=on}" if is_switch else "}")
    upstream.manifest(patches)
    program = f"""
        import multiprocessing, os, patchkit
        def work():
            import lib
            print(lib.f(), flush=True)
        def in_child():
            child = multiprocessing.get_context("forkserver").Process(target=work)
            child.start(); child.join()
        if __name__ == "__main__":
            in_child()
            {change}
            in_child()
    """
    assert upstream.output(program, patches if is_switch else None) == "1\n2"
