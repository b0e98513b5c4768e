"""Each of patchkit's own parsers, given mangled input, reads it or refuses it clearly."""

import ast
import json
import random
import resource
import sys

import pytest

from patchkit import engine
from patchkit.adopt import unified
from patchkit.doctor import tracebacks
from patchkit.errors import InputError
from patchkit.manifests import lock
from patchkit.manifests.loading import load
from patchkit.output import diffs
from patchkit.patches.clause_syntax import parse_clause
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld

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


def damaged(generator, text, pieces=PIECES):
    for _ in range(generator.randint(1, 3)):
        at = generator.randrange(len(text) + 1)
        text = (
            text[:at] + generator.choice(["", generator.choice(pieces)]) + text[at + generator.choice([0, 0, 1, 4]) :]
        )
    return text


def mangled(generator):
    text = damaged(generator, generator.choice(PATCHES))
    return "patchkit: 1\npatches:\n  p:\n    " + text.replace("\n", "\n    ")


@pytest.mark.parametrize("seed", range(8))
def test_only_clear_errors_come_out(tmp_path, seed):
    surface, generator = surface_of(tmp_path, SOURCE), random.Random(seed)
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


def surface_of(folder, source):
    (folder / "lib.py").write_text(source)
    return Surface(GivenWorld(FolderTree("lib", str(folder / "lib.py"))))


@pytest.mark.parametrize("seed", range(2))
def test_a_condition_is_decided_or_refused_by_its_own_words(tmp_path, seed):
    surface, generator = surface_of(tmp_path, SOURCE), random.Random(seed)
    clauses = ["lib>=0.9,<2.10", "lib+cpu[0-9]*", "lib~=1.0rc1", "lib==1.*", "has lib:K.new", "lacks lib.m", "env A=b"]
    for _ in range(2000):
        text = damaged(
            generator, generator.choice(clauses), [*PIECES, *"+~<=!", ".*", "rc1", ".post1", "1!", "9" * 5000]
        )
        try:
            clause = parse_clause(text)
        except ValueError as error:
            assert str(error).startswith("`"), text
        else:
            assert clause.holds(surface) in (True, False)


FORMS = [
    *(
        "_ + _",
        "_ * _",
        "_ ** _",
        "-_",
        "not _",
        "_ < _",
        "_ or _",
        "_ if _ else _",
        "lambda: _",
        "(w := _)",
        "_, _",
        "_,",
    ),
    *("_.real", "_[_]", "_[_:_]", "_(_)", "f(*_, k=_, **_)", "[_, *_]", "{_: _, **_}", "{_}", "f(i for i in _)"),
    *("[_ for i in _ if _]", "(yield _)", "await _", "1", "1.5", "'s'", "f'{v}'"),
]
PLACES = [
    *("return _", "v = _", "v: _ = _", "v += _", "assert _, _", "raise _ from _", "_", "if _: pass", "while _: pass"),
    *("for i in _: pass", "with _ as v, _ as u: pass", "@_\n    def g(p=_, q: _ = 1) -> _: pass"),
    *("class C(_, k=_): pass", "match _:\n        case 1 if _: pass", "try: pass\n    except _: pass", "del v[_]"),
]


def filled(generator, form, depth, leaves):
    """A form with its blanks filled at random."""
    head, *rest = form.split("_")
    for part in rest:
        inner = filled(generator, generator.choice(FORMS), depth - 1, leaves) if depth else generator.choice(leaves)
        head += f"({inner}){part}"
    return head


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("seed", range(2))
def test_an_edit_gives_the_tree_that_substitution_gives(tmp_path, seed):
    """Whatever the precedence of the match, of `with`, and of what `$A` stands for."""
    generator = random.Random(seed)
    for _ in range(200):
        place = filled(generator, generator.choice(PLACES), generator.randint(0, 1), ["MATCH"])
        held = filled(generator, generator.choice(FORMS), 0, ["v"])
        find = generator.choice(["mark($A)", "mark($A)", "mark + ($A)", "(mark, ($A))"])
        code = filled(generator, generator.choice([*FORMS, "_"]), 0, ["A", "A", "v"])
        template = f"async def f(v):\n    {place}"
        try:
            source = ast.unparse(ast.parse(template.replace("MATCH", find.replace("$A", f"({held})"))))
            expected = ast.parse(template.replace("MATCH", code.replace("A", held)))
            for each in (source, expected):
                compile(each, "lib.py", "exec", dont_inherit=True)
        except SyntaxError:
            continue
        patch = {"edit": "lib:f", "find": find, "with": ast.unparse(ast.parse(code)).replace("A", "$A")}
        if count := place.count("MATCH"):
            manifest = json.dumps({"patchkit": 1, "patches": {"p": patch | {"count": count}}})
            result = engine.run(load(manifest.encode(), "m.yaml", "m"), surface_of(tmp_path, source))
            assert result.files, (source, patch, *map(str, result.outcomes.values()))
            assert ast.dump(ast.parse(result.files[0].content)) == ast.dump(expected), (source, patch)


@pytest.mark.parametrize("seed", range(2))
def test_a_lock_file_is_read_whole_or_refused(seed):
    generator = random.Random(seed)
    entry = lock.LockEntry("0123", {"4567": ["1.0", "1.1"]}, {"89ab": ["1.0"]})
    text = lock.render(lock.Lock(1, {"m.yaml": {"p": entry}})).decode()
    for _ in range(2000):
        data = damaged(generator, text, [*PIECES, "null", "1e999", "[" * 5000, "\\ud800", "<<<<<<< HEAD\n"]).encode()
        try:
            read = lock.parse(data, "patchkit.lock")
        except InputError as error:
            assert 1 <= error.line <= data.count(b"\n") + 1 and error.remedy and error.file == "patchkit.lock"
        else:
            assert json.loads(lock.render(read)) == json.loads(data)  # a misspelt key would hide drift


@pytest.mark.parametrize("seed", range(2))
def test_a_diff_gives_its_other_side_and_a_mangled_one_no_crash(seed):
    generator = random.Random(seed)
    lines = ["a", "b", "c", "", " ", "-- a", "++ b", "@@ -1 +1 @@", "\\ x", "diff --git a b", "-", "é\f"]
    for _ in range(500):
        old = generator.choices(lines, k=generator.randint(1, 30))
        new = list(old)
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(len(new) + 1)
            new[at : at + generator.randint(0, 2)] = generator.choices(lines, k=generator.randint(0, 2))
        before, after = ("".join(f"{line}\n" for line in side).encode() for side in (old, new))
        if diff := diffs.unified("lib.py", before, after):
            [file] = unified.parse(diff, "d.diff")
            assert unified.apply(file.hunks, before) == (after, []), diff
        try:
            for file in unified.parse(damaged(generator, diff.decode()).encode(), "d.diff"):
                unified.apply(file.hunks, before)
        except InputError as error:
            assert error.file == "d.diff" and error.remedy


@pytest.mark.parametrize("seed", range(2))
def test_a_mangled_log_gives_findings_that_say_something(seed):
    generator = random.Random(seed)
    messages = [
        "ImportError: cannot import name 'get_open_port' from 'vllm.utils' (/v/site-packages/vllm/utils/__init__.py)",
        "ModuleNotFoundError: No module named 'vllm.attention.layer'",
        "AttributeError: module 'torch._dynamo.config' has no attribute 'limit'",
        "AttributeError: 'LLMEngine' object has no attribute 'scheduler_config'",
        "TypeError: EngineArgs.__init__() got an unexpected keyword argument 'swap_space'",
        "ImportError: /v/vllm/_C.abi3.so: undefined symbol: _ZN3c105ErrorC2E",
    ]
    for _ in range(60):
        prefix = generator.choice(["", "[rank0]: ", "\x1b[36m(Worker pid=7)\x1b[0m ERROR 01-02 06:02:57 [core.py:7] "])
        lines = ['  File "/v/site-packages/vllm/a.py", line 7, in f', "    run()", generator.choice(messages)]
        log = "".join(f"{prefix}{damaged(generator, line)}\n" for line in lines)
        assert all(each.message and each.suggestion for each in tracebacks.diagnose(log, "log")), log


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
