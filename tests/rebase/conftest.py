"""`project`: releases 1.0, 2.0 and 3.0 of `lib`, and a manifest to carry between them."""

import json
import re
import textwrap

import pytest

from patchkit import engine
from patchkit.manifests import discovery
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld


class RebaseProject:
    def __init__(self, upstream, command):
        self.upstream = upstream
        self.command = command
        self.folder = upstream.folder
        self.file = self.folder / "patches.yaml"

    def release(self, version, **files):
        """`core=...` is lib/core.py, and `**{"a/b.json": ...}` any other file."""
        files = {"__init__": f'__version__ = "{version}.0"\n'} | files
        for name, content in files.items():
            self.write(f"v{version}/lib/{name if '.' in name else name + '.py'}", content)

    def write(self, path, content):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())

    def read(self, path="patches.yaml"):
        return (self.folder / path).read_text()

    def manifest(self, patches):
        self.upstream.manifest(patches)
        return self.read()

    def rebase(self, *flags, old=1, new=2):
        """Each patch's state by its id. `self.messages` has the rest."""
        return self.states("patches.yaml", "--from", f"v{old}", "--onto", f"v{new}", *flags)

    def states(self, *arguments):
        status, output, self.errors = self.command("rebase", "--json", *arguments)
        assert status in (0, 1), self.errors
        rows = {row["id"].partition("/")[2]: row for row in json.loads(output)["patches"]}
        assert all(list(row) == ["id", "target", "state", "message"] for row in rows.values())
        self.messages = {name: row["message"] for name, row in rows.items()}
        states = {name: row["state"] for name, row in rows.items()}
        assert status == ("conflict" in states.values())
        return states

    def mend(self, path, replacement):
        """Put text in the place of each conflict in a conflict file."""
        file = self.folder / "patchkit-rebase" / path
        text, count = re.subn(r"(?ms)^<{7} .*?^>{7} [^\n]*\n", lambda _: replacement, file.read_text())
        assert count
        file.write_text(text)

    def lint(self, *versions):
        against = [argument for version in versions for argument in ("--against", f"v{version}")]
        status, output, errors = self.command("lint", "patches.yaml", *against)
        assert status == 0, output + errors

    def source(self, version, path="core.py"):
        """A file as the patches leave it, without their labels."""
        manifests = discovery.discover(discovery.given(["patches.yaml"]))
        tree = FolderTree("lib", str(self.folder / f"v{version}/lib"))
        result = engine.run(manifests.patches, Surface(GivenWorld(tree)), manifests.locks)
        assert not [str(outcome) for outcome in result.outcomes.values() if outcome.is_fatal]
        contents = {file.path: file.content for file in result.files}
        content = contents.get(f"lib/{path}") or tree.read(f"lib/{path}")
        return re.sub(r"\n? *# patchkit: \S+", "", content.decode())

    def value(self, version, expression, module="core"):
        """What an expression gives in a patched module, in this process."""
        namespace = {}
        exec(self.source(version, f"{module}.py"), namespace)
        return eval(expression, namespace)

    def output(self, version, program, **variables):
        """What a program prints on a patched release, in a fresh interpreter."""
        path = f"{self.folder / f'v{version}'}:{self.upstream.env['PYTHONPATH']}"
        variables |= {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
        return self.upstream.output(f"import patchkit; patchkit.install('patches.yaml')\n{program}", env=variables)

    def snapshot(self):
        """All the user's files and folders."""
        paths = (path for path in self.folder.rglob("*") if "cache" not in path.relative_to(self.folder).parts)
        return {str(path.relative_to(self.folder)): path.is_file() and path.read_bytes() for path in paths}


@pytest.fixture
def project(upstream, command, monkeypatch):
    monkeypatch.chdir(upstream.folder)
    return RebaseProject(upstream, command)
