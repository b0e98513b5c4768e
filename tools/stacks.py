"""Environments in which published vLLM releases run without a GPU. Each is built on first use and
then kept.

vLLM itself is in none of them: put a `release` on PYTHONPATH, and one environment serves every
release.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import distributions
from pathlib import Path

from uv import find_uv_bin

from tools.releases import release as release
from tools.store import PYTHON_VERSION, ROOT, cached, call, make_venv, neutral_environment

Command = Sequence[str | Path]

# No telemetry, no address but loopback, and one thread a process so that parallel tests share the
# cores.
VLLM_SETTINGS = {
    "VLLM_NO_USAGE_STATS": "1",
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    "VLLM_HOST_IP": "127.0.0.1",
    "GLOO_SOCKET_IFNAME": "lo",
    "VLLM_CPU_OMP_THREADS_BIND": "nobind",
    "OMP_NUM_THREADS": "1",
}

TORCH = "torch==2.13.0"
REQUIREMENTS_FROM = "0.27.1"
GPU_ONLY = re.compile(
    "torch|pynv|flashinfer|apache-tvm|tilelang|nvidia|nvtx|fastsafe|quack|tokenspeed|humming", re.I
)
FOR_OLDER_RELEASES = ["diskcache", "gguf"]
FOR_TESTS = ["coverage", "openai", "pytest", "ray", "wrapt"]

VENDOR_CONTENTS = "2.9.1"
VENDOR_LABEL = "2.10.0+hpu"


def environment(scratch: Path, *path: Path) -> dict[str, str]:
    """Variables for a stack's process, with `path` as PYTHONPATH and its caches in `scratch`."""
    own = {
        "PYTHONPATH": os.pathsep.join(map(str, path)),
        "PATCHKIT_CACHE_DIR": str(scratch / "patchkit-cache"),
        "VLLM_CACHE_ROOT": str(scratch / "vllm-cache"),
        "VLLM_CONFIG_ROOT": str(scratch / "vllm-config"),
    }
    return neutral_environment() | VLLM_SETTINGS | own


def under_patchkit(command: Command, *options: str | Path) -> Command:
    """`patchkit run OPTIONS -- COMMAND` with this checkout, for a stack that lacks patchkit."""
    launch = f"import runpy, sys; sys.path.insert(0, {str(ROOT)!r})\n"
    launch += "runpy.run_module('patchkit', {}, '__main__')"
    # -I keeps the stack's PYTHONPATH out of the launcher, yet passes it on to the command.
    return [sys.executable, "-I", "-c", launch, "run", *options, "--", *command]


def run_probe(command: Command, env: Mapping[str, str], scratch: Path) -> None:
    """Run a program that writes its answers to a file. What it prints goes to standard error."""
    subprocess.run(command, env=env, cwd=scratch, check=True, stdin=subprocess.DEVNULL, stdout=2)


def site_packages(python: Path) -> Path:
    """That of the environment whose interpreter this is."""
    [folder] = python.parent.parent.glob("lib/python*/site-packages")
    return folder


def uv_install(python: Path, *arguments: str | Path) -> None:
    call(find_uv_bin(), "pip", "install", "--quiet", "--python", python, *arguments)


def cpu_stack() -> Path:
    """The interpreter of an environment with torch and all that vLLM requires on a CPU."""
    [vllm] = distributions(path=[str(release("vllm", REQUIREMENTS_FROM))])
    required = [
        line for line in vllm.requires or [] if "extra ==" not in line and not GPU_ONLY.match(line)
    ]
    requirements = [*required, *FOR_OLDER_RELEASES, *FOR_TESTS]

    def build(folder: Path) -> None:
        python = make_venv(folder, TORCH)
        # xgrammar asks for triton, which is large and of no use without a GPU.
        overrides = folder / "overrides.txt"
        overrides.write_text('triton; sys_platform == "never"\n')
        uv_install(python, "--override", overrides, TORCH, *requirements)

    return (
        cached("cpu-stack", [sys.base_prefix, PYTHON_VERSION, TORCH, *requirements], build)
        / "bin"
        / "python"
    )


def extra_packages(*requirements: str) -> Path:
    """A folder for the CPU stack's PYTHONPATH that holds exactly these packages.

    Their dependencies are left out, since those would hide the stack's own torch: name any that the
    stack lacks.
    """

    def build(folder: Path) -> None:
        uv_install(Path(sys.executable), "--no-deps", "--target", folder, *requirements)

    return cached("extra", [PYTHON_VERSION, *requirements], build)


def cpu_plugin() -> Path:
    """A folder for PYTHONPATH with examples/cpu_plugin installed.

    Kept apart, so an edit does not rebuild a stack.
    """
    source = ROOT / "examples" / "cpu_plugin"
    files = [file for file in sorted(source.rglob("*")) if file.suffix in (".py", ".toml", ".yaml")]

    def build(folder: Path) -> None:
        uv_install(Path(sys.executable), "--no-deps", "--no-cache", "--target", folder, source)

    return cached(
        "cpu-plugin",
        [f"{file.relative_to(source)}\n{file.read_text('utf-8')}" for file in files],
        build,
    )


def vendor_torch() -> Path:
    """An interpreter whose torch holds the code of 2.9 and calls itself 2.10, as Gaudi's did."""

    def build(folder: Path) -> None:
        if micromamba := shutil.which("micromamba"):
            # conda-forge has a CPU build of 1 GB, where pip's is a CUDA build of several.
            packages = [
                f"python={PYTHON_VERSION}",
                f"pytorch={VENDOR_CONTENTS}=cpu_generic*",
                "numpy",
                "packaging",
            ]
            channel = ["--override-channels", "--channel", "conda-forge"]
            call(
                micromamba,
                "create",
                "--yes",
                "--quiet",
                "--no-pyc",
                "--prefix",
                folder,
                *channel,
                *packages,
            )
        else:
            make_venv(folder, f"torch=={VENDOR_CONTENTS}", "numpy", "packaging")
        relabel(
            folder / "lib" / f"python{PYTHON_VERSION}" / "site-packages" / "torch" / "version.py"
        )

    recipe = [sys.base_prefix, PYTHON_VERSION, VENDOR_CONTENTS, VENDOR_LABEL]
    return cached("vendor-torch", recipe, build) / "bin" / "python"


def relabel(version_file: Path) -> None:
    text, count = re.subn(
        r"(?m)^__version__ = .*$", f"__version__ = {VENDOR_LABEL!r}", version_file.read_text()
    )
    if count != 1:
        raise RuntimeError(f"{version_file} does not set __version__ exactly once")
    # It may be a hard link into the installer's cache, which other environments share.
    version_file.unlink()
    version_file.write_text(text)


def distilgpt2() -> Path:
    """A folder with the model's weights and tokenizer, so that vLLM itself needs no network."""
    model = "distilbert/distilgpt2"
    files = [
        "config.json",
        "generation_config.json",
        "model.safetensors",
        "merges.txt",
        "vocab.json",
        "tokenizer*",
    ]
    download = (
        "import sys; from huggingface_hub import snapshot_download\n"
        "snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=sys.argv[3:])"
    )
    return cached(
        "distilgpt2",
        [model, *files],
        lambda folder: call(cpu_stack(), "-c", download, model, folder, *files),
    )
