"""`patchkit infer`: tables of an old release, a new one, and what must be found."""

import textwrap

import pytest
import yaml

from patchkit.infer import Inference
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree
from tests.support.plugin_model import write_files

TOTAL = """
def total(rows, scale=1):
    result = 0
    for row in rows:
        if row > 0:
            result += row * scale
    return round(result, 2)
"""
POOL = """
class Pool:
    def __init__(self, size):
        self.free = list(range(size))

    def take(self, count):
        taken, self.free = self.free[:count], self.free[count:]
        return sorted(taken, reverse=True)
"""
OTHER_POOL = "class Pool:\n    kind = 'threads'\n    def submit(self, job):\n        return job()\n"
DRIFTED_POOL = (
    POOL.partition("    def take")[0] + "    def lease(self, owner, ttl):\n        return Lease(owner, ttl)\n" * 2
)
OPTIONS = "from dataclasses import dataclass\n@dataclass\nclass Options:\n    {0}: bool = False\n"
OPTIONS += "def show(options):\n    return print('it is', options.{0}, flush=True)\n"
SERVED = "def __getattr__(name):\n    if name == 'total':\n        from lib.b import total\n        return total\n"
SERVED += "    raise AttributeError(name)\n"
ENGINE = "class Engine:\n    def __init__(self, config):\n        self.config = config\n"
KEEP = "def keep(): pass\n"
HELPERS = TOTAL.replace("total", "_total") + POOL.replace("Pool", "_Pool")
LAYER = "def {0}(size, {1}bias=False):\n" + "".join(f"    part{i} = build{i}(size, bias)\n" for i in range(20))


def layers(name, parameter="", other_user=""):
    """A function that its package passes on, and two users."""
    user = "from {0} import {1}\ndef make(width, depth):\n    return {1}(size=width * depth)\n"
    return {
        "p/__init__": f"from lib.p.a import {name}",
        "p/a": LAYER.format(name, parameter),
        "user": user.format("lib.p", name),
        "other": user.format("lib.p.a", name) if not other_user else user.format("lib.b", other_user),
        "b": "def MixerBlock(size): pass",
    }


MOVES = {
    "symbol": ({"a": TOTAL + KEEP}, {"a": KEEP, "b": TOTAL}, {"lib.a:total": "lib.b:total"}),
    "module": ({"a": TOTAL + POOL}, {"b": TOTAL + POOL}, {"lib.a": "lib.b"}),
    "package": ({"p/a": TOTAL, "p/b": POOL}, {"q/a": TOTAL, "q/b": POOL}, {"lib.p": "lib.q"}),
    "split": ({"a": TOTAL + POOL}, {"b": TOTAL, "c": POOL}, {"lib.a:total": "lib.b:total", "lib.a:Pool": "lib.c:Pool"}),
    "rename": ({"a": TOTAL}, {"a": TOTAL.replace("total", "_weigh")}, {"lib.a:total": "lib.a:_weigh"}),
    "rename with a new parameter, whose candidates are one definition": (
        layers("Mixer"),
        layers("MixerFactory", "beta=1, "),
        {"lib.p:Mixer": "lib.p.a:MixerFactory", "lib.p.a:Mixer": "lib.p.a:MixerFactory"},
    ),
    "only private helpers": (
        {"a": HELPERS + KEEP},
        {"b": HELPERS},
        {"lib.a:_total": "lib.b:_total", "lib.a:_Pool": "lib.b:_Pool"},
    ),
    "only private helpers of a package": (
        {"p/a": HELPERS + KEEP},
        {"q/a": HELPERS},
        {"lib.p.a:_total": "lib.q.a:_total", "lib.p.a:_Pool": "lib.q.a:_Pool"},
    ),
    "private module, under its own name": ({"a": HELPERS}, {"p/a": HELPERS}, {"lib.a": "lib.p.a"}),
    "re-export": ({"__init__": "from lib.a import total", "a": TOTAL}, {"a": TOTAL}, {"lib:total": "lib.a:total"}),
    "standard library": (
        {"a": "from itertools import chain\n__all__ = ['chain']"},
        {"a": ""},
        {"lib.a:chain": "itertools:chain"},
    ),
    "served": ({"a": SERVED, "b": TOTAL}, {"a": "", "b": TOTAL}, {"lib.a:total": "lib.b:total"}),
    "stub that raises": (
        {"a": TOTAL},
        {"a": "def total(*args):\n    raise RuntimeError('moved')\n", "b": TOTAL},
        {"lib.a:total": "lib.b:total"},
    ),
    "drifted, but its importers followed": (
        {"a": POOL + KEEP, "user": "from lib.a import Pool"},
        {"a": KEEP, "b": DRIFTED_POOL, "user": "from lib.b import Pool"},
        {"lib.a:Pool": "lib.b:Pool"},
    ),
    "deprecated forwarder": (
        {"a": TOTAL + "def add_up(rows, scale=1):\n    warnings.warn('old')\n    return total(rows, scale)\n"},
        {"a": TOTAL},
        {"lib.a:add_up": "lib.a:total"},
    ),
    "deprecated subclass": (
        {"a": POOL + "@deprecated('use Pool')\nclass OldPool(Pool):\n    pass\n"},
        {"a": POOL},
        {"lib.a:OldPool": "lib.a:Pool"},
    ),
    "method": ({"a": POOL}, {"a": POOL.replace("take(", "acquire(")}, {"lib.a:Pool.take": "lib.a:Pool.acquire"}),
    "field": (
        {"a": OPTIONS.format("log_requests")},
        {"a": OPTIONS.format("log_calls")},
        {"lib.a:Options.log_requests": "lib.a:Options.log_calls"},
    ),
    "attribute of a part": (
        {"a": ENGINE + "        self.limit = config.limit\n"},
        {"a": ENGINE + "        print(config.limit)\n"},
        {"lib.a:Engine.limit": "lib.a:Engine.config.limit"},
    ),
}
# The name that must be listed for review, with nothing active.
TRAPS = {
    "coexisting name": (
        {"a": POOL + KEEP, "b": OTHER_POOL, "user": "from lib.a import Pool"},
        {"a": KEEP, "b": OTHER_POOL, "user": "from lib.b import Pool"},
        "lib.a:Pool",
    ),
    "registered elsewhere": ({"a": "import torch\nop = torch.ops.op\n"}, {"a": ""}, "lib.a:op"),
    "another parameter in its place": (
        {"a": "def run(job, spec):\n    return unflatten(job, spec)\n"},
        {"a": "def run(job, undo):\n    return undo(job)\n"},
        "lib.a:run",
    ),
    "other result": (
        {"a": TOTAL.replace("=1)", "=1) -> int")},
        {"a": TOTAL.replace("=1)", "=1) -> bytes").replace("total", "total_of")},
        "lib.a:total",
    ),
    "rename with a new parameter, and a user who went elsewhere": (
        layers("Mixer"),
        layers("MixerFactory", "beta=1, ", other_user="MixerBlock"),
        "lib.p.a:Mixer",
    ),
    "name alone": ({"a": POOL + KEEP}, {"a": KEEP, "b": OTHER_POOL}, "lib.a:Pool"),
    "two equal copies": ({"a": TOTAL + KEEP}, {"a": KEEP, "b": TOTAL, "c": TOTAL}, "lib.a:total"),
    "negated field": (
        {"a": OPTIONS.format("disable_log")},
        {"a": OPTIONS.format("enable_log")},
        "lib.a:Options.disable_log",
    ),
    "negated parameter": (
        {"a": "def run(job, quiet=False):\n    return job(quiet)\n"},
        {"a": "def run(job, loud=False):\n    return job(not loud)\n"},
        "lib.a:run",
    ),
    "other default": ({"a": TOTAL}, {"a": TOTAL.replace("scale=1", "scale=2").replace("scale", "k")}, "lib.a:total"),
    "other type": (
        {"a": "def run(job: str):\n    return start(job)\n"},
        {"a": "def run(task: dict):\n    return start(task)\n"},
        "lib.a:run",
    ),
    "removed, but it was read": ({"a": TOTAL}, {"a": "def total(rows):\n    return sum(rows)\n"}, "lib.a:total"),
    "forwarder that unpacks another argument": (
        {"a": TOTAL + "def add_up(rows, *more):\n    return total(*rows, more)\n"},
        {"a": TOTAL},
        "lib.a:add_up",
    ),
    "class became a function": ({"a": POOL}, {"a": "def Pool(size):\n    return [size]\n"}, "lib.a:Pool"),
}
QUIET = {
    "itself": ({"a": TOTAL + POOL}, {"a": TOTAL + POOL}),
    "incidental names": (
        {"a": "import os\nfrom typing import Any\nlogger = get()\nfor i in (1, 2):\n    pass\n" + TOTAL},
        {"a": TOTAL, "b": "logger = get()\n"},
    ),
    "placeholder for a type": (
        {"a": "if TYPE_CHECKING:\n    from lib.b import Pool\nelse:\n    Pool = object\n" + KEEP, "b": POOL},
        {"a": KEEP, "b": POOL},
    ),
    "still imported": ({"a": TOTAL}, {"a": "from lib.b import total", "b": TOTAL}),
    "now inherited": ({"a": POOL}, {"a": POOL.replace("Pool", "Base") + "class Pool(Base):\n    pass\n"}),
    "text that looks like code": ({"a": f'"""{TOTAL}"""\n'}, {"a": "", "b": TOTAL}),
    "does not parse": ({"a": TOTAL}, {"a": "def (:\n"}),
}
# An old call, and what it must print on the new release.
CALLS = {
    "renamed": (TOTAL, TOTAL.replace("scale", "factor"), "total([1, 2], scale=3)", "9"),
    "never read": (TOTAL.replace("=1)", "=1, verbose=False)"), TOTAL, "total([1, 2], verbose=True)", "3"),
    "now keyword-only": (TOTAL, TOTAL.replace("rows, ", "rows, *, "), "total([1, 2], 2)", "6"),
}


def write(folder, files):
    for name, source in files.items():
        file = folder / "lib" / f"{name}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(source) + "\n")
        for package in (file.parent, folder / "lib"):
            (package / "__init__.py").touch()
    return folder


@pytest.fixture
def infer(upstream, command):
    """The active patches and the text for review. The new release is the one on the import path."""

    def run(old, new, *arguments):
        status, text, errors = command(
            "infer", write(upstream.folder / "old", old), write(upstream.site, new), *arguments
        )
        assert status == 0, errors
        (upstream.folder / "inferred.yaml").write_text(text)
        return list((yaml.safe_load(text)["patches"] or {}).values()), text.partition("# For review")[2]

    return run


@pytest.mark.parametrize(("old", "new"), QUIET.values(), ids=QUIET)
def test_nothing_to_say(infer, old, new):
    assert infer(old, new) == ([], "")


@pytest.mark.parametrize(("old", "new", "name"), TRAPS.values(), ids=TRAPS)
def test_a_doubtful_change_is_listed_and_not_active(infer, old, new, name):
    patches, review = infer(old, new)

    assert patches == []
    assert f"# {name} (" in review


@pytest.mark.parametrize(("old", "new", "expected"), MOVES.values(), ids=MOVES)
def test_moves(infer, old, new, expected):
    patches, _ = infer(old, new)

    assert {patch["moved"]: patch["to"] for patch in patches} == expected


@pytest.mark.parametrize(("old", "new", "call", "printed"), CALLS.values(), ids=CALLS)
def test_an_old_call_works_under_the_inferred_signature(infer, upstream, old, new, call, printed):
    infer({"a": old}, {"a": new})
    program = f"from lib.a import total\nprint({call})"
    patches = (upstream.folder / "inferred.yaml").read_text().partition("patches:\n")[2]

    assert "TypeError" in upstream.failure(program)
    assert upstream.output(program, patches) == printed


def test_the_new_parameter_of_a_renamed_function_is_listed(infer):
    _, review = infer(layers("Mixer"), layers("MixerFactory", "beta=1, "))

    assert "# lib.p.a:Mixer (signature)" in review


def test_successor_answers_for_any_spelling(tmp_path):
    old = {"a": POOL, "user": "from lib.a import Pool\nclass Mine(Pool):\n    pass\n"}
    new = {"b": POOL.replace("take(", "acquire("), "user": "from lib import b\nclass Mine(b.Pool):\n    pass\n"}
    trees = [FolderTree("lib", str(write(tmp_path / name, files) / "lib")) for name, files in (("o", old), ("n", new))]
    expected = {
        "lib:a": "lib.b",
        "lib.user:Pool": "lib.b:Pool",
        "lib.user:Pool.take": "lib.b:Pool.acquire",
        "lib.user:Mine.take": "lib.user:Mine.acquire",
        "lib.user:Mine": "lib.user:Mine",
        "lib.user:never": "None",
    }
    inference = Inference(*trees)

    assert {name: str(inference.successor(Target.parse(name)).target) for name in expected} == expected


def test_for_a_plugin_only_its_needs_are_repaired_and_the_rest_is_listed(infer, upstream):
    old = {"a": TOTAL + POOL + KEEP + "def gone(): return 1\n"}
    new = {"b": TOTAL.replace("scale", "factor"), "c": POOL, "a": KEEP}
    program = "from lib.a import total\nprint(total([1], scale=4))\ndef later():\n    from lib.a import gone\n"
    (upstream.folder / "plugin.py").write_text(program)

    patches, review = infer(old, new, "--for", upstream.folder / "plugin.py")

    assert [patch.get("moved") or patch["signature"] for patch in patches] == ["lib.a:total"] * 2
    assert "# lib.a:gone (removed)" in review
    assert "total" not in review
    manifest = (upstream.folder / "inferred.yaml").read_text().partition("patches:\n")[2]
    assert upstream.output(program, manifest.partition("\n# For review")[0]) == "4"


def test_a_missing_folder_is_an_error(command, tmp_path):
    status, text, errors = command("infer", tmp_path / "absent", tmp_path / "absent", "--offline")

    assert (status, text) == (2, "")
    assert "is not a folder" in errors


def test_a_name_that_differs_only_in_its_plurals_is_a_candidate(tmp_path):
    fields = "class {}:\n    kind: str\n    tokens: list[int]\n    {}: str\n"
    write_files(tmp_path, {"old/lib/a.py": KEEP + fields.format("TokenInputs", "prompt"), "new/lib/a.py": KEEP})
    write_files(tmp_path, {"new/lib/b.py": fields.format("TokensInput", "text")})
    inference = Inference(*(FolderTree("lib", str(tmp_path / age / "lib")) for age in ("old", "new")))
    successor = inference.successor(Target.parse("lib.a:TokenInputs"))
    assert (successor.target, successor.candidates) == (None, (Target.parse("lib.b:TokensInput"),))
