"""An overlay holds what upstream and the patches have, and nothing else, whatever happens around it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.direct_start import skip_launcher

EDIT = "e: {edit: 'lib.m:f', find: return 1, with: return 2}"
ADD = "a: {add: 'lib.m:x', code: '1'}"
NO_PLANNER = {"PATCHKIT_PYTHON": "/absent"}
SHOW_OTHER = "import lib.other; print(lib.other.X)"
either_way = pytest.mark.parametrize("manifest", [EDIT, ADD], ids=["overlay", "in memory"])


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", "def f():\n    return 1\n")
    upstream.write("lib/other.py", "X = 'upstream'\n")
    return skip_launcher(upstream)


@pytest.fixture(params=["copied", "linked"])
def any_size(request, lib):
    """The modules of a small package are copies in its overlay, and those of a large one links."""
    if request.param == "linked":
        for number in range(101):
            lib.write(f"lib/many/m{number}.py")
    return lib


def overlay_of(lib):
    return Path(lib.output("import lib; print(lib.__path__[0])", EDIT))


def attempt(statement):
    return f"""
try:
    {statement}
except __import__("patchkit").PatchError as error:
    print("refused:", str(error).splitlines()[0])
except ImportError:
    print("absent")
"""


def test_resolve_leads_to_the_patched_neighbour(any_size):
    any_size.write("lib/deep/hashing.py", "import pathlib\nROOT = pathlib.Path(__file__).resolve().parents[1]")
    program = """
        import os, lib.deep.hashing
        for root in (lib.deep.hashing.ROOT, os.path.dirname(os.path.realpath(lib.__file__))):
            print(open(f"{root}/m.py").read().partition("return ")[2][0])
    """
    assert any_size.output(program) == "1\n1"
    assert any_size.output(program, EDIT) == "2\n2"


@pytest.mark.parametrize("more", ["", "\nk: {edit: 'lib.kernels.k:f', find: return 1, with: return 2}"])
def test_a_module_that_compares_resolved_paths_finds_its_neighbours_beside_it(any_size, more):
    any_size.write("lib/kernels/k.py", "def f():\n    return 1\n")
    any_size.write("lib/kernels/plain.py")
    sources = """
        from pathlib import Path
        from lib.kernels import k, plain
        ROOT = Path(__file__).resolve().parent
        print(*(Path(module.__file__).resolve().relative_to(ROOT) for module in (k, plain)))
    """
    any_size.write("lib/kernels/sources.py", sources)
    assert any_size.output("import lib.kernels.sources", EDIT + more) == "k.py plain.py"


@pytest.mark.parametrize("layout", ["", "src", "python/src"])
def test_a_checkouts_other_files_are_where_the_package_expects_them(lib, layout):
    checkout = lib.folder / "checkout"
    (checkout / layout).mkdir(parents=True)
    (checkout / ".git").mkdir()
    (checkout / ".git/HEAD").write_text("main")
    (checkout / "VERSION").write_text("1.2.3")
    (lib.site / "lib").rename(checkout / layout / "lib")
    program = f"""
        import pathlib, sys
        sys.path.insert(0, {str(checkout / layout)!r})
        import lib.m
        top = pathlib.Path(lib.__file__).resolve().parents[{len(Path(layout).parts) + 1}]
        print(lib.m.f(), (top / "VERSION").read_text(), (top / ".git/HEAD").read_text())
    """
    assert lib.output(program, EDIT) == "2 1.2.3 main"


@pytest.mark.parametrize("linked", ["folder", "files"])
def test_a_package_that_is_installed_as_links_still_resolves_to_its_checkout(lib, linked):
    checkout = lib.folder / "checkout"
    checkout.mkdir()
    (checkout / "VERSION").write_text("1.2.3")
    (lib.site / "lib").rename(checkout / "lib")
    if linked == "folder":
        (lib.site / "lib").symlink_to(checkout / "lib")
    else:
        shutil.copytree(checkout / "lib", lib.site / "lib", copy_function=os.symlink)
    program = """
        import pathlib, lib.m
        print(lib.m.f(), (pathlib.Path(lib.__file__).resolve().parents[1] / "VERSION").read_text())
    """
    assert lib.output(program, EDIT) == "2 1.2.3"


def test_changes_of_unpatched_files_keep_the_overlays_path_and_need_no_planner(any_size):
    lib = any_size
    lib.write("lib/sub/gone.py")
    overlay = overlay_of(lib)
    lib.write("run-1/log.txt", "log")
    lib.write("lib/sub/added.py")
    (lib.site / "lib/sub/gone.py").unlink()
    lib.write("lib/other.py", "X = 'modified'\n")  # as long as before, and maybe within the same second
    program = f"""
        import os, lib
        top = lib.__path__[0]
        print(top, open(top + "/../run-1/log.txt").read(), sorted(set(os.listdir(top + "/sub")) - {{"__pycache__"}}))
        print(open(top + "/other.py").read().strip())
        {SHOW_OTHER}
    """
    listed = f"{overlay} log ['__init__.py', 'added.py']"
    assert lib.output(program, EDIT, env=NO_PLANNER) == f"{listed}\nX = 'modified'\nmodified"


def test_two_releases_at_one_path_do_not_share_an_overlay(lib):
    record = lib.write("lib-1.0.dist-info/RECORD", "lib/other.py,first")
    first = overlay_of(lib)
    lib.write("unrelated-1.0.dist-info/RECORD")
    assert overlay_of(lib) == first
    record.write_text("lib/other.py,second")
    assert overlay_of(lib) != first


def test_a_folder_that_upstream_removed_or_made_a_module_follows(lib):
    lib.write("lib/gone/deep/x.py")
    lib.write("lib/shape/__init__.py", "KIND = 'package'")
    lib.output("import lib.gone.deep.x, lib.shape", EDIT)
    shutil.rmtree(lib.site / "lib/gone")
    shutil.rmtree(lib.site / "lib/shape")
    lib.write("lib/shape.py", "KIND = 'module'")
    assert lib.output("import lib.shape; print(lib.shape.KIND)" + attempt("import lib.gone"), EDIT) == "module\nabsent"


@pytest.mark.parametrize("stray", ["other.py", "m.py", "other/__init__.py", "extra.py"])
def test_a_file_that_something_wrote_into_the_overlay_is_set_aside(any_size, stray):
    lib = any_size
    file = overlay_of(lib) / stray
    file.parent.mkdir(exist_ok=True)
    file.unlink(missing_ok=True)
    file.write_text("X = 'stray'\n")
    program = f"import lib.m; print(lib.m.f()); {SHOW_OTHER}" + attempt("import lib.extra")

    done = lib.run(program, EDIT)

    assert done.stdout == "2\nupstream\nabsent\n"
    assert "into the overlay" in done.stderr and str(lib.cache / "set-aside") in done.stderr
    assert [kept.read_text() for kept in lib.cache.glob(f"set-aside/*/lib/{stray}")] == ["X = 'stray'\n"]
    assert lib.output(program, EDIT) == "2\nupstream\nabsent"


def test_an_edit_of_upstream_in_place_reaches_the_copy(lib):
    overlay_of(lib)
    lib.write("lib/other.py", "X = 'modified'")
    assert lib.output("import lib; print(open(lib.__path__[0] + '/other.py').read())", EDIT) == "X = 'modified'"


def test_a_copy_that_was_edited_in_place_is_restored(lib):
    (overlay_of(lib) / "other.py").write_text("X = 'stray'")
    assert lib.run(SHOW_OTHER, EDIT).stdout == "upstream\n"


def test_a_link_that_was_pointed_elsewhere_is_restored(lib):
    lib.write("lib/note.txt", "upstream")
    lib.write("note.txt", "stray")
    link = overlay_of(lib) / "note.txt"
    link.unlink()
    link.symlink_to(lib.site / "note.txt")
    assert lib.output("import lib; print(open(lib.__path__[0] + '/note.txt').read())", EDIT) == "upstream"


def test_what_a_package_writes_beside_itself_lasts_while_it_runs_and_is_then_reported(lib):
    program = """
        import subprocess, sys, lib
        open(lib.__path__[0] + "/state.txt", "w").write("mine")
        subprocess.run([sys.executable, "-c", "import lib; print(open(lib.__path__[0] + '/state.txt').read())"])
    """
    assert lib.run(program, EDIT).stdout == "mine\n"
    done = lib.run("import lib, os; print(os.path.exists(lib.__path__[0] + '/state.txt'))", EDIT)
    assert done.stdout == "False\n" and "'lib/state.txt'" in done.stderr
    assert [kept.read_text() for kept in lib.cache.glob("set-aside/*/lib/state.txt")] == ["mine"]


def test_a_data_file_written_in_place_is_upstreams(lib):
    state = lib.write("lib/state.txt", "old")
    lib.output("import lib; open(lib.__path__[0] + '/state.txt', 'w').write('new')", EDIT)
    assert state.read_text() == "new"


@pytest.mark.parametrize("module", ["lib.other", "lib.m", "lib.sub.leaf"])
def test_loss_of_the_overlay_under_a_process_is_a_patch_error(any_size, module):
    any_size.write("lib/sub/leaf.py")
    program = "import shutil, lib.sub\nshutil.rmtree('cache')" + attempt(f"import {module}") + attempt("import lib.no")
    output = any_size.output(program, EDIT)
    assert re.fullmatch(r"refused: .* was deleted while this process was using it\.\nabsent", output)


def test_loss_before_the_first_import_is_a_patch_error(lib):
    program = "import importlib.util, shutil\nimportlib.util.find_spec('lib')\nshutil.rmtree('cache')"
    assert "was deleted" in lib.output(program + attempt("import lib"), EDIT)


def test_single_files_lost_under_a_process_come_from_upstream(any_size):
    any_size.write("lib/sub/__init__.py", "Y = 'upstream'")
    program = f"""
        import os, lib
        for name in ("other.py", "sub/__init__.py"):
            os.unlink(lib.__path__[0] + "/" + name)
        import lib.sub; print(getattr(lib.sub, "Y", "empty")); {SHOW_OTHER}
    """
    assert any_size.output(program, EDIT) == "upstream\nupstream"


@pytest.mark.parametrize("name", ["other", "m"])
def test_a_file_overwritten_under_a_process_is_a_patch_error(any_size, name):
    program = f"""
import os, lib
file = lib.__path__[0] + "/{name}.py"
open(file + ".new", "w").write("X = 'stray'")
os.replace(file + ".new", file)"""
    assert "was overwritten" in any_size.output(program + attempt(f"import lib.{name}"), EDIT)


def test_upstream_edited_under_a_process_is_seen_as_without_patches(any_size):
    program = f"""
        import importlib, lib.other
        for name, text in [("other", "X = 'edited again'"), ("new", "Y = 'added'"), ("__init__", "Z = 'top'")]:
            open(f"site/lib/{{name}}.py", "w").write(text)
        importlib.invalidate_caches()
        importlib.reload(lib), importlib.reload(lib.other)
        import lib.new, lib.m; print(lib.new.Y, getattr(lib, "Z", "old"), lib.m.f()); {SHOW_OTHER}
    """
    assert any_size.output(program, EDIT) == "added top 2\nedited again"


@either_way
def test_another_copy_that_the_packages_path_selects_is_refused(lib, manifest):
    lib.write("lib/impl/m.py", "def f(): return 77")
    lib.write("lib/__init__.py", "__path__.insert(0, __path__[0] + '/impl')")
    program = attempt("import lib.m; print(lib.m.f())")
    assert lib.output(program) == "77"
    refusal = lib.output(program, manifest)
    assert "lib/impl/m.py, but its patches were made for" in refusal


@either_way
def test_a_path_that_is_extended_or_resolved_still_gets_the_patch(lib, manifest):
    lib.write("lib/__init__.py", f"__path__ = ['/absent', {str(lib.site / 'lib')!r}]")
    assert lib.output("import lib.m; print(lib.m.f() + getattr(lib.m, 'x', 0))", manifest) == "2"


@pytest.mark.parametrize("manifest", [EDIT, "a: {add: 'lib:x', code: '1'}"], ids=["overlay", "in memory"])
def test_another_copy_of_the_package_put_on_the_path_later_is_refused(lib, manifest):
    shutil.copytree(lib.site, lib.folder / "copy")
    program = "import importlib.util, sys\nimportlib.util.find_spec('lib')\nsys.path.insert(0, 'copy')"
    assert "but its patches were made for" in lib.output(program + attempt("import lib"), manifest)


@pytest.mark.parametrize("more", ["", "\n" + EDIT], ids=["in memory", "overlay"])
def test_a_module_is_not_supplied_where_an_added_folder_has_it(lib, more):
    lib.write("addons/new.py", "X = 'real'")
    lib.write("lib/__init__.py", f"__path__.append({str(lib.site / 'addons')!r})")
    assert lib.output("import lib.new; print(lib.new.X)", "n: {add: lib.new, code: X = 1}" + more) == "real"


def test_a_child_whose_path_leads_into_the_overlay_is_patched_once(lib):
    program = """
        import os, subprocess, sys, lib
        path = os.pathsep.join([os.path.dirname(lib.__path__[0]), os.environ["PYTHONPATH"]])
        child = "import lib.m, patchkit; print(lib.m.f(), patchkit.status()['packages']['lib']['location'])"
        subprocess.run([sys.executable, "-c", child], env=os.environ | {"PYTHONPATH": path})
    """
    assert lib.output(program, "e: {edit: 'lib.m:f', find: return $X, with: return $X + 1}") == f"2 {lib.site / 'lib'}"


@pytest.mark.parametrize("verb", ["edit", "add"])
def test_every_portion_of_a_namespace_package_is_patched(upstream, verb):
    first = ["one.py", "inner/a.py", "pkg/hidden.py"]
    second = ["one.py", "two.py", "inner/b.py", "pkg/__init__.py"]
    for portion, files in {"site": first, "second": second}.items():
        for file in (upstream.folder / portion / "ns" / name for name in files):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"def f(): return 1\nHOME = {portion!r}\n")
    upstream.env["PYTHONPATH"] += f":{upstream.folder / 'second'}"
    names = ["ns.one", "ns.two", "ns.inner.a", "ns.inner.b", "ns.pkg"]
    patch = "{edit: '%s:f', find: return 1, with: return 2}" if verb == "edit" else "{add: '%s:x', code: '1'}"
    manifest = "\n".join(f"p{number}: {patch % name}" for number, name in enumerate(names))
    program = f"""
import importlib
for module in map(importlib.import_module, {names}):
    print(module.f() + getattr(module, "x", 0), module.HOME)"""
    expected = ["2 site", "2 second", "2 site", "2 second", "2 second", "absent"]

    assert upstream.output(program + attempt("import ns.pkg.hidden"), manifest).splitlines() == expected
    assert set(upstream.states(manifest).values()) == {"applies"}


@pytest.mark.parametrize("variables", [{}, {"PYTHONDONTWRITEBYTECODE": "1"}], ids=["bytecode", "no bytecode"])
@either_way
def test_upstreams_warnings_stop_no_cold_start(lib, manifest, variables):
    for name in ("m", "other"):
        lib.write(f"lib/{name}.py", "def f():\n    return 1\nPATTERN = '\\d'\n")
    lib.call(sys.executable, "-W", "ignore", "-m", "compileall", "-q", "site", check=True)
    program = "import lib.m, lib.other; print(lib.m.f() + getattr(lib.m, 'x', 0))"
    assert lib.output(program, manifest, env=variables | {"PYTHONWARNINGS": "error"}) == "2"


@pytest.mark.parametrize("folder", ["", "site/lib"])
def test_a_patched_module_that_is_run_by_its_path_runs_patched(lib, folder):
    lib.write("lib/m.py", "import sys\ndef f():\n    return 1\nprint(f(), sys.argv[1:], input(), sys.flags.optimize)")
    command = [sys.executable, "-O", "m.py" if folder else "site/lib/m.py", "-x", "m.py"]
    options = {"cwd": lib.folder / folder, "input": "typed"}
    assert lib.call(*command, **options).stdout == "1 ['-x', 'm.py'] typed 1\n"

    done = lib.cli("run", "-m", lib.folder / lib.manifest(EDIT), "--", *command, **options)
    assert (done.stdout, done.stderr) == ("2 ['-x', 'm.py'] typed 1\n", "")

    done = lib.cli("run", "-m", lib.folder / lib.manifest(EDIT.replace("n 1", "n 3")), "--", *command, **options)
    assert (done.returncode, done.stdout) == (1, "") and "broken: patches/e" in done.stderr


def test_processes_that_start_while_neighbours_come_and_go_all_run(lib):
    overlay_of(lib)
    hooked = lib.env | {"PATCHKIT_MANIFESTS": "patches.yaml", "PATCHKIT_WATCH": "lib"}
    command = [sys.executable, "-c", "import patchkit; patchkit._start(); import lib.m, lib.other; print(lib.m.f())"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    crowd = [subprocess.Popen(command, cwd=lib.folder, env=hooked, **pipes) for _ in range(6)]
    number = 0
    while any(process.poll() is None for process in crowd):
        number += 1
        lib.write(f"{number % 50}.log").rename(lib.site / f"{number % 7}.old")
    assert [process.communicate()[0] for process in crowd] == [b"2\n"] * 6
