"""For generated modules in odd layouts, `patchkit diff` is the source that runs, and that source does what was asked."""

import itertools
import json
import random
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest

PLUGIN = """
def other(*args, **kwargs): return 700
def doubled(original, *args, **kwargs): return original(*args, **kwargs) * 2
def plus_one(original): return original + 1
VALUE = 40
"""
PROGRAM = """
import importlib, json, sys
report = {}
for name, questions in json.load(open("questions.json")).items():
    module = importlib.import_module(name)
    report[name] = module.__file__, [eval(each, {"m": module}) for each in questions]
print(json.dumps(report))
"""
# In source, → is one level of indentation, and ↓ a line break after which nothing is indented.
PREAMBLES = [
    "",
    '"""Café."""\n',
    '"""Doc."""; first = 1\n',
    '"""Doc."""; \\\nfirst = 1\n',
    '("""Doc.↓"""\n)\n',
    "from __future__ import annotations\n",
    "'Doc.'\nfrom __future__ import (\n→annotations,\n); first = [\n1]\n",
]
DECORATORS = ["", "", "@same\n", "@same  # a@b\n\n@ same\n", "@(  # a@b\n→same\n)\n", "@\\\nsame\n"]
HEADERS = [
    "def NAME(SELFa, b=1):",
    "def  NAME (SELFa,b = 1) :",
    "def NAME(  # a: b\n→SELFa,\n→b=1,\n):",
    "def \\\n→NAME(SELFa, b=1) \\\n:",
]
BODIES = [
    "\n→x = a + b\n→x = x * 2\n→return x",
    "  # é: 1\n\n→'''Doc:↓ é'''\n→x = (a  # 1\n + b)  # 2\n# 3\n→x = x * 2  # 4\n\f\n→return x  # 5",
    " x = a + b; x = x * 2; return x",
    "'é'; x = a + b ;x = x * 2;return x;",
    " \\\n→x = a + b; x = x * 2; \\\n→return x",
    "\n→x = a + \\\nb; x = x * 2;\n→return (x\n)",
    "\n→x = a + b \\\n; x = x * 2 \\\n; return x",
    "\n→x = a + b\n→if x: x = x * 2\n→else: pass\n→return x\n→# The end.",
    "\n→x = a + b\n→if x:\n→→x = x * 2;  # 1\n→return x \\\n",
    "\n→x = a + b\n→for _ in 'é': \\\nx = x * 2\n→return x",
    "\n→x = a + b\n→if not x: pass\n→elif x: 'é'; x = x * 2\n→return x",
    "\n→x = 0 if not a else[a + b][0]if a else 0\n→x = x * 2\n→return(x)",
    "\n→x = ('é' and (a + b))\n→match x:\n→→case _: x = x * 2\n→return x",
]
STATEMENTS = {
    "": 1,
    "x *= 3": 3,
    "x *= 3  # thrice": 3,
    "if x:\n    x *= 4\n# fourfold": 4,
    "x *= len('''a\n  é''')": 5,
    "x *= \\\n  6": 6,
    "x * 3  # unused": 1,
}
VALUES = [
    "NAME = 2",
    "NAME: int = (  # é\n→2\n)",
    "e = 'é'; NAME = 2; z = [\n1]",
    "e = [\n1]; NAME = 2;",
    "e = '''↓'''; NAME = 2",
    "e = 1; \\\nNAME = 2; \\\nz = 1",
    "NAME = \\\n2  # two",
    "NAME = also = 2",
    "NAME, also = 2, 3",
    "if same: NAME = 2\nelse: NAME = 2",
    "try:\n→NAME = 2\nfinally: pass",
]
SMALL_CLASSES = [
    "class NAME: x = 1",
    "class NAME: 'é'; x = [\n1][0]; y = 2;",
    "class NAME: \\\n→x = 1",
    "class NAME(  # a: b\n):\n→'''Doc.'''\n→x = 1; \\\ny = 2\n→# The end.",
    "@same\nclass NAME:\n→@same\n→def f(self): pass\n→x = 1",
]


def inside(header, source):
    return header + "\n→" + source.replace("\n", "\n→")


@dataclass
class Case:
    """One module, its patches, and what expressions of it must give once they are applied."""

    dice: random.Random
    name: str
    in_memory: bool
    patches: list = field(default_factory=list)
    callers: list = field(default_factory=list)
    answers: dict = field(default_factory=dict)

    def sometimes(self, *, changes_lines=True):
        return self.dice.random() < 0.35 and not (changes_lines and self.in_memory)

    def patch(self, verb, path, **keys):
        self.patches.append({verb: f"{self.name}:{path}", **{key.rstrip("_"): each for key, each in keys.items()}})

    def place(self, source, owners):
        if self.dice.random() < 0.2:
            source = inside("if same:", source)
        for owner in reversed(owners):
            source = inside(self.dice.choice(DECORATORS) + f"class {owner}:", source)
        return source

    def function(self, name, owners):
        choice, path = self.dice.choice, ".".join([*owners, name])
        binder = choice(["", "@staticmethod\n", "@classmethod\n"]) if owners else ""
        receiver = "self, " if owners and "static" not in binder else ""
        source = binder + choice(DECORATORS) + choice(HEADERS).replace("SELF", receiver) + choice(BODIES)
        default, sign, factor, constant, scale = 1, 1, 2, None, 1
        if self.sometimes() and self.sometimes():
            code = f"def {name}({receiver}a, b=1):\n    '''Two\n  lines.'''\n    return 700  # seven"
            self.patch("replace", path, **choice([{"with": "plugin:other"}, {"code": code}]))
            constant = 700
        else:
            if self.sometimes():
                self.patch("edit", path, find="$A + b", with_=choice(["$A - b", "$A - b  # less", "($A\n- b)"]))
                sign = -1
            if "else[" in source and sign == 1 and self.sometimes():
                self.patch("edit", path, find="[$A][0]", with_="abs($A).real")
            if self.sometimes():
                code, factor = choice(list(STATEMENTS.items()))
                self.patch("edit", path, find="x = x * 2", with_=code)
            if self.sometimes():
                header = f"def {name}({receiver}a, b=%d):"
                self.patch("edit", path, find=header % 1, with_=header % 3 + choice(["", "  # three"]))
                default = 3
        for keys in ({"with": "plugin:doubled"}, {"code": "def hook(f, *a, **k):\n  return f(*a, **k) * 2"}):
            if self.sometimes():
                self.patch("wrap", path, **keys)
                scale *= 2

        def answer(b):
            return (constant or (10 + sign * b) * factor) * scale

        holder = ".".join(["m", *owners]) + "()" * bool(owners)
        self.answers[f"{holder}.{name}(10)"] = answer(default)
        is_reshaped = self.sometimes()
        if is_reshaped:
            self.patch("signature", path, old=f"({receiver}a, c=0)", to_new={"b": "c + 1"}, callers=[self.name])
            callee = f"{holder}.{name}".removeprefix("m.")
            self.callers.append(f"def call_{name}():\n→return 'é' and {callee}(  # é\n10, c=len('''↓'''))")
            self.answers[f"m.call_{name}()"] = answer(2)
            self.answers[f"{holder}.{name}(10, c=4)"] = answer(5)
        if self.sometimes(changes_lines=False):
            self.patch("moved", f"{path}_old", to=f"{self.name}:{path}")
            self.answers[f"{holder}.{name}_old(10, 2)"] = answer(3 if is_reshaped else 2)  # the old name means old
        return self.place(source.replace("NAME", name), owners)

    def value(self, name, owners):
        path, value = ".".join([*owners, name]), 2
        if self.sometimes():
            ways = [{"code": "40"}, {"code": "(4 *\n 10)  # forty"}, {"code": f"{name} * 20"}, {"with": "plugin:VALUE"}]
            self.patch("replace", path, **self.dice.choice(ways))
            value = 40
        if self.sometimes():
            self.patch(
                "wrap", path, **self.dice.choice([{"with": "plugin:plus_one"}, {"code": "def f(x): return x + 1"}])
            )
            value += 1
        self.answers[f"m.{path}"] = value
        return self.place(self.dice.choice(VALUES).replace("NAME", name), owners)

    def small_class(self, name, owners):
        path = ".".join([*owners, name])
        self.answers[f"m.{path}.x"] = 1
        if self.sometimes():
            self.patch("add", f"{path}.size", code="import math\nsize: int = math.floor(8.5)")
            self.answers[f"m.{path}.size"] = 8
        if self.sometimes(changes_lines=bool(owners)):
            self.patch("add", f"{path}.text", code="def text(self):\n    return '''é\n  b'''")
            self.answers[f"m.{path}().text()"] = "é\n  b"
        if self.sometimes():
            self.patch("wrap", path, code="def mark(cls):\n    cls.marked = True\n    return cls")
            self.answers[f"m.{path}.marked"] = True
        return self.place(self.dice.choice(SMALL_CLASSES).replace("NAME", name), owners)

    def source(self):
        dice, choice = self.dice, self.dice.choice
        parts = [choice(PREAMBLES) + "def same(x): return x"]
        for index in range(dice.randint(1, 3)):
            make = choice([self.function, self.function, self.value, self.small_class])
            parts += [choice(["", "\f", "# é", "→"])] * dice.randint(0, 1)
            parts.append(make(f"n{index}", choice([[], [], [f"A{index}"], [f"A{index}", "B"]])))
        if self.sometimes(changes_lines=False):
            self.patch("add", "added", code=choice(["'é'", "added = '''é\n'''.strip()  # last"]))
            self.answers["m.added"] = "é"
        text = "\n".join(parts[:1] + self.callers + parts[1:]).rstrip("→")
        text += "\n" if text.endswith("\\\n") else choice(["", "\n", "\n\n", "\n# The end.", "\n→", "\n\f"])
        if dice.random() < 0.3:  # a form feed sets the column back to zero
            text = text.replace("\ndef ", "\n\fdef ").replace("\nclass ", "\n \fclass ")
        cookie, encoding = choice([("", "utf-8"), ("", "utf-8-sig"), ("#!/bin/python\n# coding: latin-1\n", "latin-1")])
        endings = itertools.cycle(choice([["\n"], ["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r\n"], ["\r\n", "\n"]]))
        text = cookie + text.replace("→", choice(["    ", "  ", "\t"])).replace("↓", "\n")
        return "".join(next(endings) if each == "\n" else each for each in text).encode(encoding)


@pytest.mark.parametrize("seed", range(3))
def test_applied_diff_is_the_source_that_runs(upstream, seed):
    dice, in_memory = random.Random(seed), seed % 3 == 2
    cases = [Case(dice, f"lib.m{index}", in_memory) for index in range(40)]
    for case in cases:
        upstream.write(case.name.replace(".", "/") + ".py", case.source())
    upstream.write("plugin.py", PLUGIN)
    patches = {f"p{index}": each for index, each in enumerate(each for case in cases for each in case.patches)}
    patches["module"] = {"add": "lib.fresh", "code": "from __future__ import annotations\nx = 'é'"}
    patches["path"] = {"moved": "lib.gone.away", "to": "lib.fresh_home"}
    upstream.write("lib/fresh_home.py", b"")
    patches["empty"] = {"add": "lib.fresh_home:x", "code": "1"}
    answers = {case.name: case.answers for case in cases} | {"lib.gone.away": {"m.x": 1}}
    answers["lib.m0"]["__import__('lib.fresh').fresh.x"] = "é"
    (upstream.folder / "m.yaml").write_text(json.dumps({"patchkit": 1, "patches": patches}))
    (upstream.folder / "questions.json").write_text(json.dumps(answers))

    diff = upstream.cli("diff", "m.yaml", text=False)
    assert (diff.returncode, diff.stderr.decode()) == (0, "")
    copy = shutil.copytree(upstream.site, upstream.folder / "copy")
    tool = ["git", "apply", "--whitespace=nowarn"] if seed % 2 else ["patch", "-p1"]
    if not shutil.which(tool[0]):
        pytest.skip(f"{tool[0]} is not installed")
    ceiling = {"GIT_CEILING_DIRECTORIES": str(upstream.folder)}
    applied = upstream.call(*tool, input=diff.stdout, text=False, cwd=copy, env=ceiling)
    assert applied.returncode == 0, applied.stdout + applied.stderr

    path = upstream.env["PYTHONPATH"].replace(str(upstream.site), str(copy))
    hooked = upstream.cli("run", "-m", "m.yaml", "--", sys.executable, "-c", PROGRAM)
    unhooked = upstream.call(sys.executable, "-c", PROGRAM, env={"PYTHONPATH": path})
    for done in (hooked, unhooked):
        assert (done.returncode, done.stderr) == (0, "")
        for name, (_, values) in json.loads(done.stdout).items():
            assert dict(zip(answers[name], values, strict=True)) == answers[name], name
    for case in cases:
        file, relative = Path(json.loads(hooked.stdout)[case.name][0]), case.name.replace(".", "/") + ".py"
        assert file.is_relative_to(upstream.site) == in_memory
        if in_memory and case.patches:  # the appended statements are compiled as lines of this file
            [file] = upstream.cache.glob(f"**/sources/*/{relative}")
        assert file.read_bytes() == (copy / relative).read_bytes(), case.name
