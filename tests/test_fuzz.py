"""Mangled manifests, conditions and patterns give outcomes or clear errors, and nothing else."""

import random
import resource
import sys

import pytest

from patchkit import engine
from patchkit.errors import InputError
from patchkit.manifests.loading import load
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import Given

SOURCE = """__version__ = "1.0"
LIMIT = 1
def f(a, b=1):
    if a: b = max(a, b); a = 0
    return [a + b for _ in range(2)]
class K:
    def new(self, outputs): return self.other(outputs)
"""
PATCHES = [
    "moved: lib:K.old\nto: lib:K.new\nwhen: [lib>=0.9, 'has lib:f', env A=b]",
    "signature: lib:K.new\nold: (self, output, x=None)\nto_new: {outputs: '[output]'}\nto_old:\n  output: outputs[0]\ndrop: [x]",
    "signature: lib:f\nold: (..., c=None)\nto_new:\n  b: not c\nold_call_if: c is None",
    "add: lib:K.extra\ncode: |\n  def extra(self):\n      return '''a\n      b'''\nwhen: lib+cpu*",
    "edit: lib:f\nfind: max($A, $B)\nwith: $B - $A\ncount: 1",
    "edit: lib\nfind: |\n  def f(a, b=1):\nwith: |\n  def f(a, *, b=2):",
    "edit: lib:f\nfind: a = 0\nwith: |\n  for a in ():\n      pass",
    "replace: lib:LIMIT\ncode: LIMIT + 1\nrequired: false",
    "wrap: lib:K.new\ncode: |\n  def hook(original, *a): return original(*a)\nwhen: lib>=1.0,<2",
]
PIECES = [
    *"()[]{}:,.'\"\\#$*&!|>-=@%?;\t\n\0\x0c é𝑥",
    "...",
    "\n  ",
    "\n    ",
    "lambda",
    "yield ",
    "await ",
    "*a",
    "None",
    ":=",
    "9" * 30,
]


def mangled(generator):
    text = generator.choice(PATCHES)
    for _ in range(generator.randint(1, 3)):
        at = generator.randrange(len(text) + 1)
        text = (
            text[:at] + generator.choice(["", generator.choice(PIECES)]) + text[at + generator.choice([0, 0, 1, 4]) :]
        )
    return "patchkit: 1\npatches:\n  p:\n    " + text.replace("\n", "\n    ")


@pytest.mark.parametrize("seed", range(8))
def test_only_clear_errors_come_out(tmp_path, seed):
    (tmp_path / "lib.py").write_text(SOURCE)
    surface, generator = Surface(Given(FolderTree("lib", str(tmp_path / "lib.py")))), random.Random(seed)
    for _ in range(1000):
        text = mangled(generator)
        print(repr(text))
        try:
            patches = load(text.encode(), "m.yaml", "m")
        except InputError as error:
            assert error.line >= 1 and error.remedy and str(error).startswith("m.yaml:")
            continue
        for file in engine.run(patches, surface).files:
            compile(file.content, file.path, "exec")


@pytest.mark.parametrize(
    "body",
    [
        "#" * (9 << 20),
        "patches: " + "[" * 1_000_000,
        "x0: &x0 [a]\n" + "".join(f"x{n + 1}: &x{n + 1} [*x{n}, *x{n}]\n" for n in range(200)),
        "patches: {a: {add: 'lib:x', code: '" + "(" * 100_000 + "'}}",
        "patches: {a: {add: 'lib:x', code: '" + "-" * 500_000 + "1'}}",
    ],
    ids=["size", "nesting", "aliases", "brackets", "operators"],
)
def test_past_a_limit_the_refusal_fits_in_little_memory_and_time(upstream, body):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    (upstream.folder / "m.yaml").write_text("patchkit: 1\n" + body)
    done = upstream.call(sys.executable, "-m", "patchkit", "lint", "m.yaml", preexec_fn=cap)
    assert done.returncode == 2 and done.stderr.startswith("m.yaml:") and "Traceback" not in done.stderr
