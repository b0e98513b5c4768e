"""What a user of a release leaves behind. `python tests/released/recording.py` writes `stored` anew."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
RELEASE = "29be3d4"
JSON_COMMANDS = [
    "status --json",
    "lint patches.yaml --json",
    "cache --json",
    "check program.py --from old --against site --json",
    "where vllm.utils.cdiv --json",
    "doctor --traceback drift.log --json",
]
LOG = "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\nImportError: cannot import name 'cdiv' from 'vllm.utils'\n"
PICKLE = "import lib, pickle, sys; sys.stdout.write(pickle.dumps(lib).hex())"


class Home:
    """A virtual environment with the project inside it, as an image has."""

    def __init__(self, folder):
        self.prefix = folder / "venv"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", self.prefix], check=True)
        self.project = shutil.copytree(HERE / "project", self.prefix / "project")
        (self.project / "drift.log").write_text(LOG)
        self.purelib = next(self.prefix.glob("lib/python*/site-packages"))
        self.relative_purelib = str(self.purelib.relative_to(self.prefix))  # it has Python's version in it
        (self.purelib / "libraries.pth").write_text(f"{sysconfig.get_path('purelib')}\n{self.project / 'site'}\n")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("PATCHKIT_", "PYTHON"))}
        self.env |= {"XDG_CACHE_HOME": str(folder / "cache"), "TMPDIR": str(folder)}
        self.left_behind = {
            "patchkit.cfg": self.prefix / "patchkit.cfg",
            "sitecustomize.txt": self.purelib / "sitecustomize.py",
            "patchkit.lock": self.project / "patchkit.lock",
        }

    def run(self, *command, statuses=(0,), **options):
        options = {"cwd": self.project, "env": self.env, "capture_output": True, "text": True} | options
        done = subprocess.run(list(map(str, command)), **options)
        assert done.returncode in statuses and "warning" not in done.stderr, done.stdout + done.stderr
        return done.stdout

    def python(self, *arguments, **options):
        return self.run(self.prefix / "bin/python", *arguments, **options)

    def patchkit(self, line, **options):
        return self.run(self.prefix / "bin/patchkit", *line.split(), **options)

    def install(self, source):
        with tempfile.TemporaryDirectory() as wheels:
            build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", wheels]
            subprocess.run(build, cwd=source, check=True, capture_output=True)
            uv = [sys.executable, "-m", "uv", "--quiet", "--no-config", "pip", "install", "--no-deps", "--reinstall"]
            self.run(*uv, "--python", self.prefix, *Path(wheels).glob("*.whl"))

    def interface(self):
        """Every command, flag, function, argument and JSON field."""
        names = json.loads(self.python(HERE / "interface.py"))
        for line in JSON_COMMANDS:
            names += fields(json.loads(self.patchkit(line, statuses=(0, 1))), line.split()[0])
        status = self.python("-c", "import json, lib, patchkit; print(json.dumps(patchkit.status()))")
        return sorted({*names, *fields(json.loads(status), "status()")})


def fields(value, path):
    if isinstance(value, dict):
        return [field for key, inner in value.items() for field in (f"{path}.{key}", *fields(inner, f"{path}.{key}"))]
    return [field for inner in value for field in fields(inner, path)] if isinstance(value, list) else []


def has_history():
    return subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=ROOT, capture_output=True).returncode == 0


def use_the_release(home, stored):
    """Install it, enable the manifest, write a lock and a diff, and keep all that in `stored`."""
    with tempfile.TemporaryDirectory() as source:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "x", "-C", source], input=archive, check=True)
        home.install(source)
    home.patchkit("enable patches.yaml --sitecustomize")
    home.patchkit("lint patches.yaml --accept")
    home.patchkit("build")
    stored.mkdir(exist_ok=True)
    for name, file in home.left_behind.items():
        (stored / name).write_text(file.read_text().replace(home.relative_purelib, "PURELIB"))
    (stored / "applied.diff").write_text(home.patchkit("diff patches.yaml"))
    (stored / "output.txt").write_text(home.python("program.py"))
    (stored / "module.pickle.hex").write_text(home.python("-c", PICKLE))
    (stored / "interface.txt").write_text("\n".join(home.interface()) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        use_the_release(Home(Path(scratch)), HERE / "stored")
