"""`check` and `fix` read a plugin alike: every old call that the one reports, the other mends or lists."""

import json
import re

import pytest

from tests.support.plugin_model import write_files

LIB = """
class Root:
    def run(self, x, {0}=False): ...
class Plain(Root): ...
class Model(Root):
    def __init__(self, {0}=False): ...
    def run(self, x, {0}=False): ...
    @classmethod
    def make(cls, {0}=False) -> "Model": ...
class Engine:
    declared: Model
    def __init__(self, model: Model):
        self.model = model
    @property
    def computed(self) -> Model: ...
def scale(x, {0}=False): ...
def load() -> Model: ...
default = Model()
"""
OLD_PARAMETERS = {
    "Root.run": "(self, x, quiet=False)",
    "Model": "(self, quiet=False)",
    "Model.run": "(self, x, quiet=False)",
    "Model.make": "(cls, quiet=False)",
    "scale": "(x, quiet=False)",
}
HEADER = "import importlib, sys, lib\nfrom lib import Engine, Model, Plain, scale\n"
SHARED = "from lib import Model as Shared, scale as shared_scale\nshared = Shared()\nclass Middle(Shared): ..."

# Each has one old call. `fix` must mend these, since nothing else can be meant.
EVIDENT = {
    "imported": "scale(1, quiet=True)",
    "attribute": "lib.scale(1, quiet=True)",
    "renamed": "from lib import scale as s\ns(1, quiet=True)",
    "variable": "s = lib.scale\ns(1, quiet=True)",
    "import_module": "importlib.import_module('lib').scale(1, quiet=True)",
    "sys_modules": "sys.modules['lib'].scale(1, quiet=True)",
    "passed_on": "from .shared import shared_scale\nshared_scale(1, quiet=True)",
    "star": "from .shared import *\nshared_scale(1, quiet=True)",
    "format_spec": "f'{1:{scale(1, quiet=True)}}'",
    "constructor": "Model(quiet=True)",
    "inherited_constructor": "from .shared import Middle\nMiddle(quiet=True)",
    "super_constructor": "class P(Model):\n    def __init__(self):\n        super().__init__(quiet=True)",
    "class_method": "Model.make(quiet=True)",
    "cls": "class P(Model):\n    @classmethod\n    def other(cls):\n        return cls.make(quiet=True)",
    "instance": "Model().run(1, quiet=True)",
    "unbound": "Model.run(Model(), 1, quiet=True)",
    "annotated": "def f(model: 'Model | None'):\n    model.run(1, quiet=True)",
    "self": "class P(Model):\n    def f(self):\n        self.run(1, quiet=True)",
    "super": "class P(Model):\n    def f(self):\n        super().run(1, quiet=True)",
    "super_of": "class P(Model):\n    def f(self):\n        super(P, self).run(1, quiet=True)",
    "own_field": "class P:\n    def __init__(self):\n        self.m = Model()\n    def f(self):\n        self.m.run(1, quiet=True)",
    "shared_instance": "from .shared import shared\nshared.run(1, quiet=True)",
    "returned": "lib.load().run(1, quiet=True)",
    "returned_by_own": "def own() -> Model: ...\nown().run(1, quiet=True)",
    "awaited": "async def own() -> Model: ...\nasync def f():\n    (await own()).run(1, quiet=True)",
    "field": "def f(engine: Engine):\n    engine.model.run(1, quiet=True)",
    "declared_field": "def f(engine: Engine):\n    engine.declared.run(1, quiet=True)",
    "property": "def f(engine: Engine):\n    engine.computed.run(1, quiet=True)",
    "inherited_field": "class P(Engine):\n    def f(self):\n        self.model.run(1, quiet=True)",
    "class_attribute": "class P:\n    impl = Model\n    def f(self):\n        self.impl(quiet=True)",
    "no_generated_constructor": "from dataclasses import dataclass\n@dataclass(init=False)\nclass P(Model): ...\nP(quiet=True)",
    "mixin_behind": "class M:\n    def run(self, x, other=0): ...\nclass P(Model, M): ...\nP().run(1, quiet=True)",
    "mixin_behind_self": "class M:\n    def run(self, x, other=0): ...\nclass P(Model, M):\n    def f(self):\n        self.run(1, quiet=True)",
    "diamond": "class L(Plain): ...\nclass P(L, Model): ...\nP().run(1, quiet=True)",
}
# These it may leave, if it says so.
DOUBTFUL = {
    "upstream_variable": "lib.default.run(1, quiet=True)",
    "rebound_function": "s = scale\ns(1, quiet=True)\ns = print",
    "rebound_class": "C = Model\nC(quiet=True)\nC = dict",
    "rebound_instance": "m = Model()\nm.run(1, quiet=True)\nm = object()",
    "on_branches": "if sys.argv:\n    s = scale\nelse:\n    s = print\ns(1, quiet=True)",
    "bound_method": "run = Model().run\nrun(1, quiet=True)",
    "held_function": "class P:\n    def __init__(self):\n        self.s = scale\n    def f(self):\n        self.s(1, quiet=True)",
    "class_attribute_of_heirs": "class P:\n    impl = Model\n    def f(self):\n        self.impl(quiet=True)\nclass Q(P):\n    impl = dict",
    "rebound_field": "class P:\n    def __init__(self):\n        self.c = Model\n    def f(self):\n        self.c(quiet=True)\n        self.c = dict",
    "class_parameter": "def f(cls: type[Model]):\n    cls(quiet=True)",
}


@pytest.mark.parametrize("argument", ["quiet=True", "True"])
def test_every_old_call_that_check_reports_is_mended_or_listed(tmp_path, command, monkeypatch, argument):
    ways = EVIDENT | DOUBTFUL
    files = {f"plug/{name}.py": HEADER + source.replace("quiet=True", argument) + "\n" for name, source in ways.items()}
    files |= {"plug/__init__.py": "", "plug/shared.py": SHARED}
    files |= {"old/lib/__init__.py": LIB.format("quiet"), "new/lib/__init__.py": LIB.format("*, silent")}
    files["m.yaml"] = "patchkit: 1\npatches:\n" + "".join(
        f"  p{index}: {{signature: 'lib:{callee}', old: '{old}', to_new: {{silent: quiet}}}}\n"
        for index, (callee, old) in enumerate(OLD_PARAMETERS.items())
    )
    write_files(tmp_path, files)
    monkeypatch.chdir(tmp_path)

    def reported():
        _, output, _ = command("check", "plug", "--from", "old", "--against", "new", "--json")
        return {finding["file"][5:-3] for finding in json.loads(output)["findings"] if finding["code"] == "bad-call"}

    assert reported() == ways.keys()
    status, _, errors = command("fix", "plug", "--manifest", "m.yaml", "--against", "new")
    listed = set(re.findall(r"plug/(\w+)\.py:\d+: left", errors))
    mended = {name for name in ways if "silent=True" in (tmp_path / f"plug/{name}.py").read_text()}
    assert reported() == ways.keys() - mended
    assert ways.keys() - mended - listed == set()
    assert EVIDENT.keys() - mended == set()
    assert status == 1
