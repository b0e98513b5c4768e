"""`upstream`: a throwaway package, and fresh interpreters that import it with or without patches."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

from patchkit import cli

ROOT = Path(__file__).parent.parent


class Upstream:
    def __init__(self, folder):
        self.folder = folder
        self.site = folder / "site"
        self.cache = folder / "cache"
        self.site.mkdir()
        (folder / "tmp").mkdir()
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("PATCHKIT_", "PYTHON"))}
        self.env = kept | {
            "PYTHONPATH": os.pathsep.join([str(self.site), str(ROOT)]),
            "PATCHKIT_CACHE_DIR": str(self.cache),
            "TMPDIR": str(folder / "tmp"),
            "NO_COLOR": "1",
        }

    def write(self, path, source=""):
        """A file on the import path, in packages that are made as needed."""
        file = self.site / path
        file.parent.mkdir(parents=True, exist_ok=True)
        for package in list(Path(path).parents)[:-1]:
            if package.name.isidentifier() and not (self.site / package / "__init__.py").exists():
                (self.site / package / "__init__.py").touch()
        file.write_bytes(source if isinstance(source, bytes) else textwrap.dedent(source).lstrip("\n").encode())
        return file

    def manifest(self, patches, name="patches.yaml"):
        """Write a manifest from what stands under its `patches:`. Returns its name."""
        body = textwrap.indent(textwrap.dedent(patches).lstrip("\n"), "  ")
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(f"patchkit: 1\npatches:\n{body}", encoding="utf-8")
        return name

    def call(self, *command, env=None, **options):
        options = {"cwd": self.folder, "capture_output": True, "text": True, "timeout": 90} | options
        return subprocess.run([str(each) for each in command], env=self.env | (env or {}), **options)

    def cli(self, *arguments, **options):
        return self.call(sys.executable, "-m", "patchkit", *arguments, **options)

    def run(self, program, manifest=None, **options):
        """Run a program in a fresh interpreter, under `patchkit run` if there is a manifest."""
        (self.folder / "program.py").write_text(textwrap.dedent(program), encoding="utf-8")
        if manifest is None:
            return self.call(sys.executable, "program.py", **options)
        return self.cli("run", "-m", self.manifest(manifest), "--", sys.executable, "program.py", **options)

    def output(self, program, manifest=None, **options):
        """What a program prints. It must succeed, and say nothing on standard error."""
        done = self.run(program, manifest, **options)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
        return done.stdout.strip()

    def failure(self, program, manifest=None, **options):
        """What a program that must fail says on standard error."""
        done = self.run(program, manifest, **options)
        assert done.returncode != 0, done.stdout
        return done.stderr

    def lint(self, manifest, *arguments, **options):
        """Patch id, without its owner -> its row."""
        done = self.cli("lint", self.manifest(manifest), "--json", *arguments, **options)
        assert done.returncode in (0, 1) and not done.stderr, done.stderr
        return {row["id"].partition("/")[2]: row for row in json.loads(done.stdout)["patches"]}

    def states(self, manifest, *arguments, **options):
        return {name: row["state"] for name, row in self.lint(manifest, *arguments, **options).items()}


@pytest.fixture
def upstream(tmp_path):
    return Upstream(tmp_path)


@pytest.fixture
def short_tmpdir(upstream):
    """A fork server's socket lies under TMPDIR, and its path may have only 108 bytes."""
    with tempfile.TemporaryDirectory() as folder:
        upstream.env["TMPDIR"] = folder
        yield


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Run a command in this process, which is quicker. Returns its status, its output and its errors."""
    monkeypatch.setenv("PATCHKIT_CACHE_DIR", str(tmp_path / "cache"))

    def run(*arguments):
        status = cli.main([str(each) for each in arguments])
        return status, *capsys.readouterr()

    return run
