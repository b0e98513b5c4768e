"""Generated plugins: each is run under the manifest, fixed, and run again."""

import random
import re
import textwrap

import pytest

from tests.support.ported import Library, Plugin

# An old module, a name in it, and an expression of that name whose value can be printed.
USES = [
    ("lib.utils", "port", "{}()"),
    ("lib.utils", "size", "{}()"),
    ("lib.utils", "stays", "{}"),
    ("lib.utils", "mode", "{}()"),
    ("lib.utils", "resize", "{}(1, quiet=True)"),
    ("lib.utils", "Net", "{}().embed()"),
    ("lib.utils", "Net", "{}.assist()"),
    ("lib.split", "part", "{}()"),
    ("lib.attn.ops", "kernel", "{}"),
    ("lib.backends", "address", "{}()"),
    ("lib.layers", "Old", "{}.__name__"),
    ("lib.ops", "scale", "{}(2, True, times=3)"),
    ("lib.model", "Config", "{}(n=5).n"),
    ("lib.model", "Model", "{}().post(4)"),
    ("lib.model", "Engine", "{}(quiet=True).loud"),
]
# Where an expression stands. The import goes at IMPORT, or else at the top of the file.
PLACES = [
    "print(USE)",
    "IMPORT\nprint(USE)",
    "def f_N():\n    return USE\nprint(f_N())",
    "def f_N():\n    IMPORT\n    return USE\nprint(f_N())",
    "def f_N(value=USE): return value\nprint(f_N())",
    "def f_N(net=0, length=0, ops=0): return USE, net, length, ops\nprint(f_N())",
    "class C_N:\n    value = USE\nprint(C_N.value)",
    "if not __name__:\n    pass\nelif USE is not ...:\n    print([USE for _ in 'a'])",
    "try:\n    IMPORT\nexcept ImportError:\n    print('lost')\nelse:\n    print(USE)",
    "if __name__: IMPORT; print(f'{USE}')",
]
BYSTANDERS = [
    "net = length = 'own'\nprint(net, length)",
    "def scale_N(x, quiet): return quiet\nprint(scale_N(1, quiet=2))",
    "import os\nos.environ['LIB_MODE'] = 'set by N'",
    "import lib\nprint(lib.registry)",
    "import lib.utils\ndef never_N(): return lib.utils.fast()",
    "import lib.utils, lib.net\nlib.utils.port = lambda: N\nprint(lib.net.url())",
    "from unittest import mock\nfrom lib.net import url\nwith mock.patch('lib.utils.port', lambda: -N): print(url())",
]
METHODS = [
    "def embed(self): return N, super().embed()",
    "def embed_ids(self): return N, super().embed_ids()",
    "def post(self, output, n=0): return N, super().post([output], n)",
    "def post(self, outputs, n=0): return N, super().post({'default': [outputs]}, n)",
    "def wait(self, ms): return N, super().wait(ms=ms)",
    "def run(self): return self.embed(), self.width, super().run()",
]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.exports = []  # what later modules may take from earlier ones: a module, a spelling, an expression
        self.classes = [("lib.model", "Model")]

    def files(self):
        pick = self.random
        root = pick.choice(["", "src/"])
        modules = [pick.choice(["plug.", "plug.sub."]) + name for name in ("a", "b")] + ["plug.main"]
        files = {f"{root}{folder}/__init__.py": "" for folder in ("plug", "plug/sub") if pick.random() < 0.6}
        for module in modules:
            files[root + module.replace(".", "/") + ".py"] = self.module(module)
        files[f"{root}plug/main.py"] += "".join(f"\nimport {module}" for module in modules[:-1])
        return files, root or "."

    def module(self, name):
        top, body, exports, classes = [], [], [], []
        for _ in range(self.random.randint(1, 4)):
            self.count += 1
            kind = self.random.random()
            if kind < 0.2:
                code = self.random.choice(BYSTANDERS)
            elif kind < 0.4:
                code = self.subclass(name, top)
                classes.append((name, f"Sub_{self.count}"))
            else:
                code = self.use(name, top, exports)
            body.append(re.sub(r"N\b", str(self.count), code))
        self.exports += exports
        self.classes += classes
        return "\n".join([*top, *body])

    def subclass(self, here, top):
        statement, base = self.spell(here, *self.random.choice(self.classes), may_star=True)
        top.append(statement)
        methods = {method.partition("(")[0][:9]: method for method in self.random.sample(METHODS, 2)}
        return (
            f"class Sub_N({base}):\n" + textwrap.indent("\n".join(methods.values()), "    ") + "\nprint(Sub_N().run())"
        )

    def use(self, here, top, exports):
        from_sibling = self.exports and self.random.random() < 0.5
        module, name, expression = self.random.choice(self.exports if from_sibling else USES)
        place = self.random.choice(PLACES)
        statement, spelling = self.spell(here, module, name, may_star="IMPORT" not in place)
        if "IMPORT" not in place:
            top.append(statement)
            exports.append((here, spelling, expression))
        return place.replace("IMPORT", statement).replace("USE", expression.format(spelling))

    def spell(self, here, module, name, may_star):
        """An import statement, and how the name is written after it."""
        first, dot, rest = name.partition(".")
        package, _, last = module.rpartition(".")
        alias = f"alias_{self.count}"
        origin = module
        if module.startswith("plug") and self.random.random() < 0.5:
            origin = "." * here.count(".") + module.removeprefix("plug.")
        ways = [
            (f"from {origin} import {first}", name),
            (f"from {origin} import {first} as {alias}", alias + dot + rest),
            (f"import {module}", f"{module}.{name}"),
            (f"import {module} as {alias}", f"{alias}.{name}"),
            (f"from {package} import {last}", f"{last}.{name}"),
        ]
        # The star of lib.utils would import all that its old names stand for.
        if may_star and module != "lib.utils":
            ways.append((f"from {origin} import *", name))
        return self.random.choice(ways)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("library"))


def outcome(seed, library, folder, command):
    plugin = Plugin(library, folder, command, *Generator(seed).files())
    if plugin.run(with_manifest=True)[1]:
        return "invalid"  # two of its names collide
    return "listed" if plugin.check_contract() else "mended"


def test_a_generated_plugin_works_as_before_or_is_listed(library, tmp_path, command):
    outcomes = [outcome(seed, library, tmp_path / f"seed-{seed}", command) for seed in range(20)]
    assert outcomes.count("mended") >= 12, outcomes
