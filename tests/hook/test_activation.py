"""From start-up or `install()` to a patched module, in a process and its children."""

import json
import sys
import zipfile

import pytest

ADD = "a: {add: 'lib.m:x', code: '1', why: a reason}"
SIGNATURE = "s: {signature: 'lib.m:f', old: (old), to_new: {new: old}}"


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", "def f(new): return new")
    return upstream


@pytest.mark.parametrize("manifest", [ADD, ADD + "\n" + SIGNATURE])
def test_process_loads_nothing_outside_the_standard_library(lib, manifest):
    program = """
        import sys
        before = set(sys.modules)
        import lib.m
        print(*sorted({name.partition(".")[0] for name in sys.modules.keys() - before} - sys.stdlib_module_names))
        print({"yaml", "libcst", "msgspec", "packaging", "rich", "importlib.metadata"} & sys.modules.keys())
    """
    for _cold_then_warm in range(2):
        assert lib.output(program, manifest) == "lib patchkit\nset()"


def test_warm_start_runs_no_planner(lib):
    assert lib.output("from lib.m import x; print(x)", ADD) == "1"
    assert lib.output("from lib.m import x; print(x)", ADD, env={"PATCHKIT_PYTHON": "/absent"}) == "1"


def test_start_up_loads_one_module(lib):
    program = (
        "import sys; before = set(sys.modules); import patchkit; patchkit._start(); print(sys.modules.keys() - before)"
    )
    assert lib.output(program) == "{'patchkit'}"


@pytest.mark.parametrize("manifest", [ADD, ADD + "\n" + SIGNATURE])
def test_upstreams_files_and_bytecode_stay_unpatched(lib, manifest):
    lib.output("import lib.m")
    before = {path: path.read_bytes() for path in lib.site.rglob("*") if path.is_file()}
    assert lib.output("from lib.m import x; print(x)", manifest) == "1"
    assert before == {path: path.read_bytes() for path in lib.site.rglob("*") if path.is_file()}
    assert lib.output("import lib.m; print(hasattr(lib.m, 'x'))") == "False"


def test_broken_patch_fails_the_first_import_and_is_no_import_error(lib):
    program = """
        import importlib.util, patchkit
        print(importlib.util.find_spec("lib").name)
        for attempt in range(2):
            try:
                import lib
            except ImportError:
                print("swallowed")
            except patchkit.PatchError as error:
                print(str(error).splitlines()[1].strip())
    """
    expected = "lib\n" + "lib has no module lib.gone.\n" * 2
    assert lib.output(program, "a: {add: 'lib.gone:x', code: '1'}") == expected.strip()


def test_optional_patch_warns_once_and_the_others_apply(lib):
    done = lib.run("from lib.m import x; print(x)", ADD + "\nb: {add: 'lib.gone:x', code: '1', required: false}")
    assert done.stdout == "1\n" and done.stderr.count("broken: patches/b") == 1


def test_disable_variable_turns_everything_off(lib):
    assert "cannot import name 'x'" in lib.failure("from lib.m import x", ADD, env={"PATCHKIT_DISABLE": "1"})


def test_status_tells_what_was_applied(lib):
    program = (
        "import json, patchkit; before = patchkit.status(); import lib; print(json.dumps([before, patchkit.status()]))"
    )
    before, after = json.loads(lib.output(program, ADD))
    assert before["installed"] and before["patches"] == []
    [row] = after["patches"]
    assert (row["id"], row["state"], row["why"], row["line"]) == ("patches/a", "applies", "a reason", 3)


@pytest.mark.parametrize("method", ["spawn", "forkserver", "fork"])
@pytest.mark.parametrize("by", ["run", "install"])
@pytest.mark.usefixtures("short_tmpdir")
def test_children_are_patched(lib, method, by):
    program = f"""
        import multiprocessing, os, subprocess, sys, patchkit
        def work():
            import lib.m
            print(lib.m.x, lib.m.f(old=2), flush=True)
        if __name__ == "__main__":
            {"patchkit.install('patches.yaml')" if by == "install" else ""}
            import lib
            os.chdir("/")
            child = multiprocessing.get_context("{method}").Process(target=work)
            child.start(); child.join()
            subprocess.run([sys.executable, "-c", "from lib.m import x; print(x)"])
    """
    lib.manifest(ADD + "\n" + SIGNATURE)
    assert lib.output(program, ADD + "\n" + SIGNATURE if by == "run" else None) == "1 2\n1"


def test_run_keeps_the_exit_status_and_the_users_sitecustomize(lib):
    lib.write("sitecustomize.py", "MINE = 1")
    done = lib.run("import sitecustomize, sys; from lib.m import x; sys.exit(sitecustomize.MINE + x + 5)", ADD)
    assert done.returncode == 7


def test_run_refuses_bad_input_before_it_starts(lib):
    for arguments, words in [
        (["--", "absent-command"], "cannot run"),
        (["-m", "absent.yaml", "--", "true"], "cannot read"),
    ]:
        done = lib.cli("run", *arguments)
        assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


def test_install_from_sitecustomize_with_a_bad_manifest_stops_only_its_package(lib):
    lib.write("sitecustomize.py", "import patchkit; patchkit.install('patches.yaml'); patchkit.install()")
    lib.manifest(ADD)
    assert lib.output("from lib.m import x; print(x)") == "1"
    lib.manifest(ADD.replace("code", "cod"))
    assert lib.output("import json; print('unrelated')") == "unrelated"
    assert "patches.yaml:3: error: unknown key `cod`" in lib.failure("import lib")


def test_install_of_a_missing_manifest_raises_except_at_start_up(lib):
    assert "absent.yaml: error: cannot read" in lib.failure("import patchkit; patchkit.install('absent.yaml')")
    lib.write("sitecustomize.py", "import patchkit; patchkit.install('absent.yaml')")
    assert lib.output("print('unrelated')") == "unrelated"


def test_late_install_appends_names_and_raises_for_the_rest(lib):
    lib.manifest(ADD, "add.yaml"), lib.manifest(SIGNATURE, "signature.yaml")
    program = """
        import lib.m, patchkit
        patchkit.install("add.yaml"); patchkit.install("add.yaml")
        print(lib.m.x, flush=True)
        patchkit.install("signature.yaml")
    """
    done = lib.run(program)
    assert done.stdout == "1\n" and "PatchError" in done.stderr and "lib.m was imported before" in done.stderr


def test_late_install_reaches_a_module_not_yet_imported(lib):
    lib.manifest(SIGNATURE)
    done = lib.run("import lib, patchkit; patchkit.install('patches.yaml'); from lib.m import f; print(f(old=1))")
    assert done.stdout == "1\n" and "imported before its patches were known" in done.stderr


def test_dash_m_and_reload(lib):
    lib.write("lib/m.py", "import atexit\natexit.register(lambda: print(x))")
    done = lib.cli("run", "-m", lib.manifest(ADD), "--", sys.executable, "-m", "lib.m")
    assert (done.stdout, done.stderr) == ("1\n", "")
    assert lib.output("import importlib, lib.m; lib.m.x = 5; importlib.reload(lib.m)", ADD) == "1\n1"


def test_single_module_namespace_package_and_zip_file(upstream):
    upstream.write("single.py", "def f(new): return new")
    upstream.write("spaced/m.py", "def f(new): return new").with_name("__init__.py").unlink()
    with zipfile.ZipFile(upstream.folder / "z.zip", "w") as archive:
        archive.writestr("zipped/__init__.py", "y = 2")
    manifest = "\n".join([SIGNATURE.replace("lib.m", "single"), "t" + SIGNATURE.replace("lib", "spaced")])
    program = "import sys; sys.path.append('z.zip'); import single, spaced.m, zipped\n"
    program += "print(single.f(old=1), spaced.m.f(old=2), zipped.x)"
    assert upstream.output(program, manifest + "\nz: {add: 'zipped:x', code: y + 1}") == "1 2 3"


@pytest.mark.parametrize("value", ["plugin:patches.yaml", "plugin.patches", "plugin"])
def test_plugin_ships_a_manifest_that_is_found_without_importing_it(upstream, value):
    upstream.write("vllm/__init__.py")
    upstream.write("plugin/__init__.py", "from vllm import x")
    upstream.write("plugin/patches.yaml", "patchkit: 1\npatches: {a: {add: 'vllm:x', code: 1}}")
    upstream.write("My_Plugin-1.0.dist-info/entry_points.txt", f"[patchkit.manifests]\nmine = {value}\n")
    program = (
        "import patchkit; patchkit.install(); import plugin; print(plugin.x, patchkit.status()['patches'][0]['id'])"
    )
    assert upstream.output(program) == "1 my-plugin/a"


def test_diff_applied_to_a_copy_runs_as_the_hook_does(lib):
    lib.write("lib/new/deep.py", b"y = 2\r\nz = 3")
    manifest = "\n".join(
        [ADD, SIGNATURE, "m: {moved: lib.a.old, to: lib.new}", "z: {moved: 'lib.new.deep:w', to: 'lib.new.deep:z'}"]
    )
    program = "from lib.m import *; from lib.a.old.deep import w; import lib.new.deep; print(x, f(old=2), w, lib.a.old is lib.new)"
    assert lib.output(program, manifest) == "1 2 3 True"
    diff = lib.cli("diff", "patches.yaml", text=False)
    lib.call("patch", "-p1", "--binary", input=diff.stdout, text=False, cwd=lib.site, check=True)
    assert lib.output(program) == "1 2 3 True"


def test_finder_in_front_that_imports_does_not_hide_the_hook(lib):
    program = """
        import sys
        class Curious:
            def find_spec(self, name, path, target=None):
                if name == "lib.m":
                    import colorsys
        import lib
        sys.meta_path.insert(0, Curious())
        import lib.m
        print(lib.m.x)
    """
    assert lib.output(program, ADD) == "1"
