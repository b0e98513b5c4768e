"""Show a real break and its repair.

Stock vLLM 0.20.0 cannot be imported on a torch whose version number disagrees with its contents.

Run `python3 tools/demo.py`. It needs only Python 3.10 to 3.14, and installs nothing outside its
cache folder.
"""

import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANIFEST = ROOT / "patchkit" / "manifests" / "torch" / "graph-capture-output.yaml"
PROGRAM = (
    "import vllm, torch; print('vllm', vllm.__version__, 'imported on torch', torch.__version__)"
)


def restart_with_dependencies() -> None:
    sys.path.insert(0, str(ROOT))
    from tools.store import PYTHON_VERSION, cached, call, make_venv, neutral_environment

    pyproject = ROOT / "pyproject.toml"

    def build(folder: Path) -> None:
        python = make_venv(folder, "uv")
        install = ["pip", "install", "--quiet", "--python", str(python)]
        call(folder / "bin" / "uv", *install, "--requirement", pyproject)

    python = (
        cached("demo", [sys.base_prefix, PYTHON_VERSION, pyproject.read_text("utf-8")], build)
        / "bin"
        / "python"
    )
    os.chdir(ROOT)
    os.execve(python, [str(python), "-m", "tools.demo"], neutral_environment())


def section(title: str, text: str) -> None:
    print(f"\n{title}\n{textwrap.indent(text.rstrip(), '    ')}", flush=True)


def demonstrate() -> int:
    from tools import stacks

    print("Preparing stock vllm 0.20.0, and torch 2.9.1 relabelled 2.10.0+hpu, as a vendor's was.")
    print("The first run downloads torch: 1 GB with micromamba on PATH, else several.", flush=True)
    python = str(stacks.vendor_torch())
    environment = (
        os.environ | stacks.VLLM_SETTINGS | {"PYTHONPATH": str(stacks.release("vllm", "0.20.0"))}
    )

    def attempt(title: str, *patchkit: str) -> bool:
        launcher = [sys.executable, "-m", *patchkit] if patchkit else []
        done = subprocess.run(
            [*launcher, python, "-c", PROGRAM], env=environment, capture_output=True, text=True
        )
        shown = done.stdout if done.returncode == 0 else "\n".join(done.stderr.splitlines()[-3:])
        section(title, f'$ {shlex.join([*patchkit, "python", "-c"])} "{PROGRAM}"\n{shown}')
        return done.returncode == 0

    worked_before = attempt("1. The break")
    section(f"2. The manifest, {MANIFEST.relative_to(ROOT)}", MANIFEST.read_text("utf-8"))
    works_now = attempt("3. The repair", "patchkit", "run", "-m", f"builtin:{MANIFEST.stem}", "--")
    if worked_before or not works_now:
        print(
            "\nThe demo went wrong: the import should fail in step 1 and succeed in step 3.",
            file=sys.stderr,
        )
        return 1
    return 0


if __name__ == "__main__":
    if not __package__:  # started by path, in a Python that may have none of the dependencies
        restart_with_dependencies()
    sys.exit(demonstrate())
