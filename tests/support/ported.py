"""A library after a year of changes, the manifest that hides them, and the contract of `fix` on a plugin for it.

With status 0, the fixed plugin prints without the manifest what it printed under it. With status 1 it
still does so under the manifest. Either way a second run changes nothing, and lists the same.
"""

import sys
import textwrap

from tests.conftest import Upstream

LIBRARY = {
    "lib/__init__.py": "registry = {}\n",
    "lib/utils.py": "stays = 'stays'\n",
    "lib/net.py": "def port(): return 80\ndef length(): return 3\ndef url(): return f':{port()}'\n",
    "lib/v1/attention/ops.py": "kernel = 'kernel'\n",
    "lib/layers.py": "class New: pass\n",
    "lib/builder.py": "from lib.layers import New\ndef build(): return New()\n",
    "lib/emptied.py": "",
    "lib/optional.py": "import not_installed\ndef fast(): return 'fast'\n",
    "lib/settings.py": "import os\nMODE = os.environ.get('LIB_MODE', 'plain')\ndef mode(): return MODE\n",
    "lib/backends.py": "import lib\nlib.registry['cpu'] = 1\n",
    "lib/ring.py": "def first(): return 'first'\nfrom lib.round import second\n",
    "lib/round.py": "from lib.ring import first\ndef second(): return 'second'\n",
    "lib/api/__init__.py": "from lib.api.core import *\n",
    "lib/api/core.py": "",
    "lib/kernels/__init__.py": "from lib.kernels.add import add\n",
    "lib/kernels/add.py": "BLOCK = 8\ndef add(): ...\n",
    "lib/ops.py": """
        UNIT = 10
        def scale(x, *, loud=True, factor=10): return x, loud, factor
        def set_unit(unit):
            global UNIT
            UNIT = unit
        """,
    "lib/model.py": """
        from dataclasses import dataclass
        @dataclass
        class Config:
            count: int = 1
            depth = 4
        DEFAULT = Config(2)
        def helper(): return "helper"
        class Model:
            config = Config(7)
            def embed_ids(self): return "base"
            def post(self, outputs, n=0): return outputs["default"], n
            def wait(self, seconds): return seconds
            def run(self): return self.embed_ids(), self.post(outputs={"default": 1}, n=2), self.wait(seconds=2)
        def make(): return Model()
        class Engine:
            def __init__(self, *, loud=True): self.loud = loud
        """,
}

MANIFEST = """
port: {moved: "lib.utils:port", to: "lib.net:port"}
size: {moved: "lib.utils:size", to: "lib.net:length"}
fast: {moved: "lib.utils:fast", to: "lib.optional:fast"}
mode: {moved: "lib.utils:mode", to: "lib.settings:mode"}
resize: {moved: "lib.utils:resize", to: "lib.ops:scale"}
backend: {moved: "lib.backends:address", to: "lib.net:url"}
ring: {moved: "lib.ring:last", to: "lib.round:second"}
core: {moved: "lib.api.core:link", to: "lib.net:url"}
block: {moved: "lib.utils:BLOCK", to: "lib.kernels.add:BLOCK"}
nested: {moved: "lib.model:Model.depth", to: "lib.model:Model.config.depth"}
split: {moved: "lib.split:part", to: "lib.net:length"}
package: {moved: lib.attn, to: lib.v1.attention}
layer: {moved: "lib.layers:Old", to: "lib.layers:New"}
copy: {moved: "lib.builder:Old", to: "lib.layers:New"}
emptied: {moved: "lib.emptied:Old", to: "lib.layers:New"}
class: {moved: "lib.utils:Net", to: "lib.model:Model"}
method: {moved: "lib.model:Model.embed", to: "lib.model:Model.embed_ids"}
field: {moved: "lib.model:Config.n", to: "lib.model:Config.count"}
path: {moved: "lib.model:Model.width", to: "lib.model:Model.config.count"}
static: {moved: "lib.model:Model.assist", to: "lib.model:helper"}
sleep: {moved: "lib.model:Model.sleep", to: "lib.model:Model.wait"}
wait:
  signature: lib.model:Model.wait
  old: (self, ms)
  to_new: {seconds: ms / 1000}
  to_old: {ms: seconds * 1000}
scale:
  signature: lib.ops:scale
  old: (x, quiet=False, legacy=None, times=1)
  to_new: {loud: not quiet, factor: times * UNIT}
  drop: legacy
post:
  signature: lib.model:Model.post
  old: (self, output, n=0)
  to_old: {output: 'outputs["default"]'}
  to_new: {outputs: '{"default": output}'}
  old_call_if: not isinstance(output, dict)
engine:
  signature: lib.model:Engine
  old: (..., quiet=False)
  to_new: {loud: not quiet}
"""


class Library(Upstream):
    """It is shared by a module's tests, so that the manifest is planned once."""

    def __init__(self, folder):
        super().__init__(folder)
        for path, source in LIBRARY.items():
            self.write(path, source)
        self.patches = str(folder / self.manifest(MANIFEST))


class Plugin:
    def __init__(self, library, folder, command, files, on_path="."):
        self.library, self.folder, self.command = library, folder, command
        self.env = {"PYTHONPATH": f"{library.env['PYTHONPATH']}:{folder / on_path}"}
        for path, source in {"pyproject.toml": "", **files}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(textwrap.dedent(source).lstrip("\n") + "\n")

    def texts(self):
        return {str(path.relative_to(self.folder)): path.read_text() for path in sorted(self.folder.rglob("*.py"))}

    def run(self, with_manifest):
        """What `plug.main` prints, and its last error."""
        # The plugin's bytecode would not show a change of the same size within one second.
        program = "import sys; sys.dont_write_bytecode = True\n"
        if with_manifest:
            program += f"import patchkit; patchkit.install({self.library.patches!r})\n"
        done = self.library.call(sys.executable, "-c", program + "import plug.main", env=self.env)
        return done.stdout.strip(), "".join(done.stderr.splitlines()[-1:])

    def fix(self, *paths):
        """The status and the listing."""
        paths = [self.folder / path for path in paths or ["."]]
        options = ["--manifest", self.library.patches, "--against", self.library.site / "lib"]
        status, _, listing = self.command("fix", *paths, *options)
        return status, listing

    def check_contract(self, *paths):
        """Returns the listing, which is empty if the plugin was mended."""
        before = self.run(with_manifest=True)
        assert before[0] and not before[1], (before, self.texts())
        status, listing = self.fix(*paths)
        fixed = self.texts()
        assert status == bool(listing), listing
        assert self.run(with_manifest=bool(status)) == before, (listing, fixed)
        again = self.fix(*paths)
        assert self.texts() == fixed
        assert again == (status, listing) or "was not given" in listing
        return listing
