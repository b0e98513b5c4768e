"""`file`: a file of any kind in the package, on every route by which a patch takes effect."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from patchkit.errors import InputError
from tests.support.direct_start import skip_launcher
from tests.support.engine_runs import patches_of

READER = """
    import os, pathlib
    def by_name(name): return open(os.path.join(os.path.dirname(__file__), "tables", name), "rb").read()
    def resolved(name): return (pathlib.Path(__file__).resolve().parent / "tables" / name).read_bytes()
"""
TABLE = "table: {file: lib/tables/t.json, from: t.json}"
READ = "import lib.reader; print(lib.reader.by_name('t.json').decode())"


@pytest.fixture
def package(upstream, monkeypatch):
    upstream.write("lib/reader.py", READER)
    upstream.write("lib/m.py", "def f():\n    return 1\n")
    (upstream.site / "lib/tables").mkdir()
    (upstream.site / "lib/tables/t.json").write_text("old")
    (upstream.site / "lib/tables/u.json").write_text("other")
    carry(upstream, "t.json", "new")
    monkeypatch.chdir(upstream.folder)
    return skip_launcher(upstream)


def carry(upstream, name, content):
    (upstream.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.fixture
def rows(package, command):
    def lint(manifest, *arguments):
        _, output, errors = command("lint", package.manifest(manifest), "--json", "--against", "site", *arguments)
        assert output, errors
        return [f"{row['state']}: {row['message']}" for row in json.loads(output)["patches"]]

    return lint


@pytest.mark.parametrize("modules", [0, 101], ids=["copied", "linked"])
def test_data_is_seen_by_every_way_to_it_and_upstream_stays(package, modules):
    for number in range(modules):
        package.write(f"lib/filler{number}.py")
    carry(package, "w.bin", b"\0\xff")
    manifest = TABLE + "\nweights: {file: 'lib/tables/E=8,N=[1] x.bin', from: w.bin}"
    program = """
        import importlib.resources, pkgutil, lib.reader as reader
        tables = importlib.resources.files("lib") / "tables"
        print(reader.by_name("t.json"), reader.resolved("t.json"), pkgutil.get_data("lib", "tables/t.json"))
        print(sorted(table.read_bytes() for table in tables.iterdir()))
        print(importlib.resources.files("lib.tables").joinpath("t.json").read_bytes())
    """
    before = contents(package.site)
    assert package.output(program).splitlines()[0] == "b'old' b'old' b'old'"
    expected = ["b'new' b'new' b'new'", r"[b'\x00\xff', b'new', b'other']", "b'new'"]
    assert package.output(program, manifest).splitlines() == expected
    assert contents(package.site) == before


def test_a_carried_module_is_like_any_other(package):
    carry(package, "chip.py", "from ...m import f\ndef speed():\n    return f() * 10\n")
    carry(package, "m.py", "def f():\n    return 2\n")
    manifest = """
        faster: {edit: 'lib.vendor.kernels.chip:speed', find: '10', with: '100'}
        chip: {file: lib/vendor/kernels/chip.py, from: chip.py}
        whole: {file: lib/m.py, from: m.py}
        alias: {moved: 'lib.m:speed', to: 'lib.vendor.kernels.chip:speed'}
    """
    program = "import inspect, lib.m; print(lib.m.speed(), '* 100' in inspect.getsource(lib.m.speed))"
    assert "AttributeError" in package.failure(program)
    assert package.output(program, manifest) == "200 True"


def test_a_carried_script_can_be_run(package):
    carry(package, "tool", "#!/bin/sh\necho ran\n")
    program = "import lib, subprocess; subprocess.run([lib.__path__[0] + '/bin/tool'])"
    assert package.output(program, "tool: {file: lib/bin/tool, from: tool}") == "ran"


def test_a_changed_or_missing_copy_counts_at_the_next_start(package):
    assert package.output(READ, TABLE) == "new"
    carry(package, "t.json", "NEW")
    assert package.output(READ, TABLE) == "NEW"
    [in_overlay] = [path for path in package.cache.glob("overlays/*/lib/tables/t.json") if path.read_text() == "NEW"]
    in_overlay.unlink()
    assert package.output(READ, TABLE) == "NEW"
    os.unlink("t.json")
    assert "patches.yaml:3: error: cannot read" in package.failure(READ, TABLE)


def test_nothing_is_written_through_upstreams_links(package):
    outside = package.folder / "outside"
    outside.mkdir()
    (outside / "v.json").write_text("outside")
    (package.site / "lib/linked").symlink_to(outside)
    (package.site / "lib/v.json").symlink_to(outside / "v.json")
    manifest = """
        through-folder: {file: lib/linked/v.json, from: t.json}
        new-in-folder: {file: lib/linked/deep/w.json, from: t.json}
        onto-link: {file: lib/v.json, from: t.json}
    """
    paths = "'linked/v.json', 'linked/deep/w.json', 'v.json'"
    program = f"import pkgutil; print(*(pkgutil.get_data('lib', path).decode() for path in ({paths})))"
    before = contents(package.site)
    assert package.output(program, manifest) == "new new new"
    assert contents(outside) == {"v.json": b"outside"} and contents(package.site) == before


@pytest.mark.parametrize(
    ("destination", "origin", "words"),
    [
        ("lib/../other/x.py", "t.json", "could lead outside"),
        ("/etc/x", "t.json", "absolute path"),
        ("x.pth", "t.json", "does not begin with a package's folder"),
        ("lib-1.0.dist-info/RECORD", "t.json", "does not begin with a package's folder"),
        ("lib\\..\\x", "t.json", "backslash"),
        ("lib/x\ny", "t.json", "cannot be printed"),
        ("lib/tables/", "t.json", "is a folder"),
        ("lib/__pycache__/m.pyc", "t.json", "Python makes itself"),
        ("lib/x", "../t.json", "could lead outside"),
        ("lib/x", "/etc/passwd", "absolute path"),
        ("lib/x", "site", "is a folder"),
        ("lib/x", "absent.json", "cannot read"),
    ],
)
def test_a_path_that_could_lead_astray_is_refused(package, destination, origin, words):
    with pytest.raises(InputError, match=words):
        patches_of({"file": destination, "from": origin})


@pytest.mark.parametrize(
    ("manifest", "outcomes"),
    [
        ("a: {file: lib/tables, from: t.json}", ["broken: lib/tables is a folder"]),
        ("a: {file: lib/tables/t.json/x, from: t.json}", ["broken: lib/tables/t.json is a file"]),
        ("a: {file: lib/m/x.py, from: t.json}", ["broken: lib.m is a module, and not a package"]),
        ("a: {file: lib/x.py, from: bad.py}", ["broken: bad.py:1 does not compile"]),
        ("a: {file: lib/x.py, from: t.json}", ["broken: "]),  # it reads the name `new`
        ("a: {file: lib/m.py, from: same.py}", ["obsolete: "]),
        (TABLE + "\nb: {file: lib/tables/t.json, from: ./t.json}", ["applies", "applies"]),
        (TABLE + "\nb: {file: lib/tables/t.json, from: same.py}", ["conflict", "conflict"]),
        ("a: {file: lib/x, from: t.json}\nb: {file: lib/x/y, from: t.json}", ["conflict", "conflict"]),
        ("a: {file: lib/x.py, from: same.py}\nb: {add: lib.x, code: X = 1}", ["conflict", "conflict"]),
    ],
)
def test_what_lint_says(package, rows, manifest, outcomes):
    carry(package, "bad.py", "def")
    carry(package, "same.py", "def f(): return 1  # as upstream's")
    found = rows(manifest)
    assert all(row.startswith(outcome) for row, outcome in zip(found, outcomes, strict=True)), found


def test_the_lock_tells_when_upstream_changes_or_gains_the_file(package, rows):
    manifest = TABLE + "\nextra: {file: lib/tables/x.json, from: t.json}"
    assert rows(manifest, "--accept") == ["applies: ", "applies: "]
    carry(package, "t.json", "newer")
    assert rows(manifest) == ["applies: ", "applies: "]
    (package.site / "lib/tables/t.json").write_text("upstream's own")
    (package.site / "lib/tables/x.json").write_text("upstream's own")
    assert [row.partition(":")[0] for row in rows(manifest)] == ["drifted", "drifted"]
    (package.site / "lib/tables/t.json").write_text("newer")
    assert rows(manifest)[0].startswith("obsolete")


@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p1", "-s"]], ids=["git", "patch"])
def test_the_diff_gives_the_very_files_and_can_be_adopted_again(package, command, tool):
    files = {"a/__init__.py": b"", "a/b c.txt": b"x\r\ny", "empty": b"", "m.py": b"", "tables/t.json": b"\0\xff\r\n\0"}
    manifest = ""
    for index, (path, content) in enumerate(files.items()):
        carry(package, f"f{index}", content)
        manifest += f"f{index}: {{file: lib/{path}, from: f{index}}}\n"
    diff = package.cli("diff", package.manifest(manifest), text=False).stdout
    expected = contents(package.site / "lib") | files
    shutil.copytree(package.site, "copy")
    subprocess.run(tool, input=diff, cwd="copy", check=True, env=os.environ | {"GIT_DIR": os.devnull})
    assert contents(package.folder / "copy/lib") == expected

    carry(package, "all.diff", diff)
    assert command("adopt", "all.diff", "--against", "site", "-o", "again.yaml")[0] == 0
    adopted = contents(package.folder / "files/lib")
    assert adopted == {path: files[path] for path in adopted} and len(adopted) >= len(files) - 1


def test_diff_shows_what_upstream_changed_under_a_carried_file(package, command):
    shutil.copytree(package.site, "later")
    carry(package, "later/lib/tables/t.json", "tuned\n")
    carry(package, "later/lib/__init__.py", "X = 1\n")
    shown = command("diff", package.manifest(TABLE), "--upstream", "site", "later")[1]
    assert shown.startswith("--- a/lib/tables/t.json") and "+tuned" in shown and "X = 1" not in shown


def test_a_plugin_ships_it_and_status_lists_it(package):
    package.write(
        "plugin/patches.yaml", "patchkit: 1\npatches:\n  table: {file: lib/tables/t.json, from: files/t.json}"
    )
    package.write("plugin/files/t.json", "shipped")
    package.write("plugin-1.0.dist-info/METADATA", "Name: plugin\nVersion: 1.0\n")
    package.write("plugin-1.0.dist-info/entry_points.txt", "[patchkit.manifests]\npatches = plugin:patches.yaml\n")
    assert package.output(f"import patchkit; patchkit.install(); {READ}") == "shipped"
    program = "import json, patchkit; patchkit.install(); import lib; print(json.dumps(patchkit.status()))"
    status = json.loads(package.output(program))
    assert [(row["id"], row["state"], row["target"]) for row in status["patches"]] == [
        ("plugin/table", "applies", "lib/tables/t.json")
    ]


def test_the_compile_caches_tag_follows_the_content(package):
    package.write("triton/runtime/cache.py", "def triton_key(): return 'key'")
    program = "import lib, triton.runtime.cache as cache; print(cache.triton_key())"
    first = package.output(program, TABLE)
    carry(package, "t.json", "NEW")
    assert len({"key", first, package.output(program, TABLE)}) == 3


def test_a_child_process_sees_it(package):
    program = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {READ!r}])"
    carry(package, "program.py", program)
    assert package.cli("run", "-m", package.manifest(TABLE), "--", sys.executable, "program.py").stdout == "new\n"


def test_check_reads_a_carried_module_as_it_now_is(package, command):
    carry(package, "app.py", "from lib.chip import speed\nspeed(1)\n")
    manifest = package.manifest("chip: {file: lib/chip.py, from: chip.py}")
    statuses = []
    for parameters in ("level", ""):
        carry(package, "chip.py", f"def speed({parameters}):\n    return 1\n")
        statuses.append(command("check", "app.py", "-m", manifest, "--against", "site")[0])
    assert statuses == [0, 1]
