"""multiprocessing's workers run their parent's patches, or stop."""

import pytest

from tests.support.environments import EDIT

ADD = "a: {add: 'lib:x', code: '1'}"


@pytest.mark.parametrize("start", ["", "import sys; "])
def test_both_commands_of_a_fork_server_are_known_for_workers(upstream, start):
    upstream.write("lib/__init__.py")
    worker = f"{start}from multiprocessing.forkserver import main; import lib"
    program = f"""
        import pathlib, subprocess, sys, lib
        manifest = pathlib.Path("patches.yaml")
        manifest.write_text(manifest.read_text().replace("'1'", "'22'"))
        sys.exit(subprocess.run([sys.executable, "-c", {worker!r}]).returncode)
    """
    assert "differ from its parent's" in upstream.failure(program, ADD)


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
