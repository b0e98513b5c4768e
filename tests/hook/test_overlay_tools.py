"""Python's own tools, and other import hooks, on code that is patched in an overlay or in memory."""

import json
import shutil
import subprocess
import sys

import pytest

CORE = """
    def step(x):
        return x + 1


    def fail(ready=True):
        if ready:
            raise ValueError("upstream")


    class Box:
        pass


    if __name__ == "__main__":
        print(step(1))
"""
OVERLAY = """
    step: {edit: "lib.core:step", find: x + 1, with: x + 10}
    fail: {edit: "lib.core:fail", find: raise ValueError("upstream"), with: raise KeyError("patched")}
"""
IN_MEMORY = """
    extra:
      add: lib.core:extra
      code: |
        def extra():
            raise KeyError("patched")
    old: {moved: "lib.core:Crate", to: "lib.core:Box"}
"""
# A manifest, and the function that it makes raise KeyError.
either_way = pytest.mark.parametrize(
    ("manifest", "function"), [(OVERLAY, "fail"), (IN_MEMORY, "extra")], ids=["overlay", "in memory"]
)


@pytest.fixture(autouse=True)
def lib(upstream):
    upstream.write("lib/core.py", CORE)


def patched(upstream, manifest, *arguments, **options):
    done = upstream.cli("run", "-m", upstream.manifest(manifest), "--", sys.executable, *arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@either_way
def test_traceback_inspect_and_pdb_show_the_patched_line(upstream, manifest, function):
    program = f"""
        import inspect, io, linecache, pdb, sys, lib.core
        function = lib.core.{function}
        linecache.clearcache()
        print(inspect.getsource(function))
        commands = io.StringIO("longlist\\ncontinue\\n")
        pdb.Pdb(stdin=commands, stdout=sys.stdout, nosigint=True, readrc=False).runcall(function)
    """
    done = upstream.run(program, manifest)
    source, _, session = done.stdout.partition("(Pdb)")

    assert source.startswith(f"def {function}(") and 'raise KeyError("patched")' in source
    assert 'raise KeyError("patched")' in session
    assert 'raise KeyError("patched")' in done.stderr


@pytest.mark.parametrize("selection", ["--source=lib", "--source=lib.core", "--include=*/lib/*"])
def test_coverage_measures_the_patched_lines(upstream, selection):
    upstream.write("use.py", "import lib.core\nlib.core.step(1)")

    patched(upstream, OVERLAY, "-m", "coverage", "run", selection, "-m", "use")
    assert upstream.call(sys.executable, "-m", "coverage", "json").returncode == 0

    files = json.loads((upstream.folder / "coverage.json").read_text())["files"]
    [(name, measured)] = [item for item in files.items() if item[0].endswith("core.py") and item[1]["executed_lines"]]
    lines = (upstream.folder / name).read_text().splitlines()
    assert any("x + 10" in lines[number - 1] for number in measured["executed_lines"])
    assert any("KeyError" in lines[number - 1] for number in measured["missing_lines"])


def test_coverage_of_a_module_patched_in_memory_is_upstreams(upstream):
    upstream.write("use.py", "import lib.core\nlib.core.step(1)\nlib.core.extra")

    patched(upstream, IN_MEMORY, "-m", "coverage", "run", "--source=lib", "-m", "use")
    assert upstream.call(sys.executable, "-m", "coverage", "json").returncode == 0

    files = json.loads((upstream.folder / "coverage.json").read_text())["files"]
    assert files["site/lib/core.py"]["missing_lines"] == [6, 7, 15]


@either_way
def test_pickles_pass_between_patched_and_plain_processes(upstream, manifest, function):
    dump = f"""
        import pickle, lib.core
        assert pickle.loads(pickle.dumps(lib.core.{function})) is lib.core.{function}
        with open("data", "wb") as file:
            pickle.dump((lib.core.Box(), lib.core.step), file)
    """
    upstream.output(dump, manifest)

    load = "import pickle; box, step = pickle.load(open('data', 'rb')); print(type(box).__name__, step(1))"
    assert upstream.output(load) == "Box 2"


@either_way
def test_resources_and_listings_are_upstreams(upstream, manifest, function):
    upstream.write("lib/inner/deep.py")
    upstream.write("lib/note.txt", "note")
    upstream.write("lib/data-files/table.json", "[]")
    manifest += '    top: {add: "lib:TOP", code: "1"}\n'
    program = """
        import importlib.resources, pathlib, pkgutil, lib
        files = importlib.resources.files("lib")
        print(files.joinpath("note.txt").read_text(), (files / "data-files" / "table.json").read_text())
        print(sorted(file.name for file in files.iterdir() if file.name != "__pycache__"))
        print(pkgutil.get_data("lib", "note.txt"), (pathlib.Path(lib.__file__).parent / "note.txt").read_text())
        print([module.name for module in pkgutil.walk_packages(lib.__path__, "lib.")])
    """

    assert upstream.output(program, manifest) == upstream.output(program)


def test_python_m_runs_patched_modules_and_packages(upstream):
    upstream.write("lib/__main__.py", "from lib import core\nprint(core.step(1), hasattr(core, 'extra'))")

    assert patched(upstream, OVERLAY, "-m", "lib.core") == "11\n"
    assert patched(upstream, OVERLAY, "-m", "lib") == "11 False\n"
    assert patched(upstream, IN_MEMORY, "-m", "lib.core") == "2\n"
    assert patched(upstream, IN_MEMORY, "-m", "lib") == "2 True\n"


@pytest.mark.parametrize("neighbour", ["vendor/lib", "lib.libs"])
def test_a_shared_library_finds_its_neighbour_through_origin(upstream, neighbour):
    upstream.write("lib/native/__init__.py")
    theirs = upstream.site / neighbour
    theirs.mkdir(parents=True)

    def build(source, output, *options):
        command = [shutil.which("cc"), "-shared", "-fPIC", "-xc", "-", "-o", output, *options]
        subprocess.run(command, input=source, text=True, check=True, timeout=60)

    build("int answer(void) { return 42; }", theirs / "libanswer.so")
    options = [f"-L{theirs}", "-lanswer", f"-Wl,-rpath,$ORIGIN/../../{neighbour}"]
    build("int answer(void); int ask(void) { return answer(); }", upstream.site / "lib/native/ask.so", *options)
    program = """
        import ctypes, lib.core, lib.native
        print(lib.core.step(1), ctypes.CDLL(lib.native.__path__[0] + "/ask.so").ask())
    """

    assert upstream.output(program, OVERLAY) == "11 42"


# What setuptools writes for an editable install: a finder that maps a package, and its children, to the checkout.
def setuptools_finder(checkout):
    from setuptools.command.editable_wheel import _finder_template

    return _finder_template("__editable__.lib.finder", {"lib": str(checkout / "lib")}, {})


@pytest.mark.parametrize("style", ["path", "finder"])
@either_way
def test_an_editable_install_is_patched_and_stays_editable(upstream, style, manifest, function):
    checkout, installed = upstream.folder / "checkout", upstream.folder / "installed"
    checkout.mkdir()
    installed.mkdir()
    (upstream.site / "lib").rename(checkout / "lib")
    (installed / "lib_finder.py").write_text(setuptools_finder(checkout))
    (installed / "lib.pth").write_text(
        f"{checkout}\n" if style == "path" else "import lib_finder; lib_finder.install()\n"
    )
    upstream.write("sitecustomize.py", f"import site\nsite.addsitedir({str(installed)!r})")
    use = f"import inspect, lib.core\nprint('patched' in inspect.getsource(lib.core.{function}))\n"
    assert upstream.output(use, manifest) == "True"

    (checkout / "lib/later.py").write_text("VALUE = 1\n")
    (checkout / "lib/core.py").write_text((checkout / "lib/core.py").read_text() + "VALUE = 2\n")
    use += (
        "import lib.later, pkgutil\nprint(lib.later.VALUE, lib.core.VALUE, len([*pkgutil.iter_modules(lib.__path__)]))"
    )
    assert upstream.output(use, manifest) == "True\n1 2 2"


def start(manifest, hook, patchkit_first):
    steps = [f"import patchkit; patchkit.install({manifest!r})", hook]
    return "\n".join(steps if patchkit_first else steps[::-1])


@pytest.mark.parametrize("patchkit_first", [True, False])
@either_way
def test_wrapts_post_import_hook_sees_the_patched_module(upstream, manifest, function, patchkit_first):
    hook = f"""
import inspect, wrapt
wrapt.register_post_import_hook(lambda module: print("package"), "lib")
wrapt.register_post_import_hook(lambda module: print("patched" in inspect.getsource(module.{function})), "lib.core")
"""
    program = start(upstream.manifest(manifest), hook, patchkit_first) + "\nimport lib.core"

    assert upstream.output(program) == "package\nTrue"


@pytest.mark.parametrize("patchkit_first", [True, False])
@either_way
def test_pytest_rewrites_the_assertions_of_a_patched_module(upstream, manifest, function, patchkit_first):
    upstream.write("lib/core.py", CORE + "\n    def check(x):\n        assert x == 3\n")
    name = upstream.manifest(manifest)
    test = f"""
import patchkit, pytest
{"" if patchkit_first else f"patchkit.install({name!r})"}
pytest.register_assert_rewrite("lib.core")
import lib.core

def test_both():
    with pytest.raises(KeyError):
        lib.core.{function}()
    with pytest.raises(AssertionError, match="assert 4 == 3"):
        lib.core.check(4)
"""
    (upstream.folder / "test_it.py").write_text(test)
    arguments = ["-m", "pytest", "-q", "test_it.py"]
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    if patchkit_first:
        output = patched(upstream, manifest, *arguments, env=env)
    else:
        output = upstream.call(sys.executable, *arguments, env=env).stdout
    assert "1 passed" in output
