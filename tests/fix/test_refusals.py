"""What `fix` must not rewrite. Each case is listed with its cause, and its file stays as it was."""

import libcst
import pytest

LIBRARY = """
from dataclasses import dataclass
UNIT = 10
def scale(x, *, loud=True, factor=10): ...
def pair(first, second=0, /): ...
def span(low, high): ...
def helper(): ...
@dataclass
class Config:
    count: int = 1
class Model:
    config = Config()
    def post(self, outputs, n=0): ...
    def step(self, batch, fast=False): ...
    def load(self, path, limit=UNIT): ...
    def call(self, inputs, **options): ...
"""
START = "from lib.m import Config, Model, pair, scale, span\n"


def signature(target, old, **keys):
    return f"p: {{signature: 'lib.m:{target}', old: '{old}', " + ", ".join(f"{k}: {v}" for k, v in keys.items()) + "}"


def override(header, body="...", base="Model"):
    return f"class Mine({base}):\n    def {header}: {body}"


SCALE = signature("scale", "(x, quiet=False, legacy=None, times=1)", to_new="{loud: not quiet, factor: times * UNIT}")
POST = signature("Model.post", "(self, output, n=0)", to_new="{outputs: '[output]'}", to_old="{output: 'outputs[0]'}")
WIDTH = "p: {moved: 'lib.m:Model.width', to: 'lib.m:Model.config.count'}"
STATIC = "p: {moved: 'lib.m:Model.assist', to: 'lib.m:helper'}"

# The cause, the patches, and the plugin's code.
WITH_A_RELEASE = {
    "unpacks": ("unpacks arguments", SCALE, "scale(1, **options)"),
    "fits neither": ("fits neither", SCALE, "scale(1, quiet=True, other=2)"),
    "undecided": ("only a run can tell", POST[:-1] + ", old_call_if: 'isinstance(output, int)'}", "Model().post(x)"),
    "mapping's name": ("cannot be imported here", SCALE, "UNIT = 1\nscale(1, times=2)"),
    "both names": (
        "gives both `loud` and `quiet`",
        signature("scale", "(..., quiet=False)", to_new="{loud: not quiet}"),
        "scale(1, quiet=True, loud=True)",
    ),
    "no place": ("`legacy` has no place", SCALE, "scale(1, legacy=3)"),
    "order": ("evaluated once each", SCALE[:-1] + ", drop: legacy}", "scale(1, legacy=launch())"),
    "positional": (
        "must be positional",
        signature("pair", "(second, first)", to_new="{first: first}"),
        "pair(second=1, first=2)",
    ),
    "not current": (
        "do not make this a current call",
        signature("span", "(low=0, top=1)", to_new="{high: top}"),
        "span(top=2)",
    ),
    "still old": (
        "would still look old",
        signature("span", "(low, high)", to_new="{high: '[high]'}", old_call_if="'isinstance(low, int)'"),
        "span(1, 2)",
    ),
    "captured": (
        "cannot take these arguments",
        signature("span", "(low, top)", to_new="{high: '[top for i in (1, 2)]'}"),
        "span(1, top=i)",
    ),
    "decorator": ("a decorator may depend", POST, "class Mine(Model):\n    @cache\n    def post(self, output): ..."),
    "own variadics": (
        "may take old arguments",
        signature("Model.post", "(self, output, extra=0)", to_new="{outputs: output}", to_old="{output: outputs, extra: n}"),
        override("post(self, output, **rest)"),
    ),
    "upstream's variadics": (
        "upstream takes *args or **kwargs",
        signature("Model.call", "(self, x)", to_new="{inputs: x}", to_old="{x: inputs}"),
        override("call(self, x)"),
    ),
    "own parameter": ("a parameter of its own, `mine`", POST, override("post(self, output, n=0, mine=1)")),
    "own default": (
        "its own default for `slow`",
        signature("Model.step", "(self, batch, slow=True)", to_new="{fast: not slow}", to_old="{slow: not fast}"),
        override("step(self, batch, slow=False)"),
    ),
    "no source": (
        "`to_old` does not give `device`",
        signature("Model.step", "(self, batch, device, fast=False)", drop="device"),
        override("step(self, batch, device, fast=False)", "return device"),
    ),
    "name in use": ("already uses the name `outputs`", POST, override("post(self, output, n=0)", "outputs = 1")),
    "ignored": (
        "silently ignore `fast`",
        signature("Model.step", "(self, data)", to_new="{batch: data}", to_old="{data: batch}"),
        override("step(self, data)"),
    ),
    "computed default": (
        "the default of `limit` is not a literal",
        signature("Model.load", "(self, path, most=10)", to_new="{limit: most}", to_old="{most: limit}"),
        override("load(self, path, most=10)"),
    ),
    "order of defaults": (
        "do not fit the current order",
        signature("Model.fit", "(self, b, a=0)", to_new="{c: b}", to_old="{b: c}"),
        override("fit(self, b, a=0)"),
    ),
    "old parent": (
        "an implementation that is old too",
        POST,
        "class Base(Model):\n    @cache\n    def post(self, output, n=0): ...\n"
        + override("post(self, output, n=0)", "super().post(output)", "Base"),
    ),
    "callers": (
        "`callers` reach classes",
        POST[:-1] + ", callers: [lib.m]}",
        override("post(self, output, n=0)", base="object"),
    ),
    "neither name": ("has neither", "p: {moved: lib.old, to: lib.m}", "from lib.old import vanished"),
    "into a class": (
        "cannot be imported by itself",
        "p: {moved: 'lib.m:post', to: 'lib.m:Model.post'}",
        "from lib.m import post",
    ),
    "package's name": ("means something else here", "p: {moved: lib.old, to: json.tool}", "json = 1\nimport lib.old"),
    "module in a variable": (
        "not imported here by name",
        "p: {moved: 'lib:scale', to: 'lib.m:scale'}",
        "import lib\nmodule = lib\nmodule.scale(1)",
    ),
    "top-level package": ("is now the package json", "p: {moved: lib.old, to: json}", "import lib\ngetattr(lib, 'old')"),
    "path in a string": ("no single name", WIDTH, "getattr(Model(), 'width')"),
    "path overridden": ("overrides what is now config.count", WIDTH, "class Mine(Model):\n    width = 3"),
    "outside its class": ("outside its class", STATIC, "Model().assist()"),
    "field twice": (
        "cannot be passed under its new name",
        "p: {moved: 'lib.m:Config.n', to: 'lib.m:Config.count'}",
        "Config(n=1, count=2)",
    ),
    "module's name": ("may name the module", "p: {moved: lib.old, to: lib.m}", "names = ['lib.old']"),
    "other verb": ("this patch must stay", "p: {add: 'lib.m:extra', code: '1'}", ""),
    "undecided condition": ("patches/p:", "p: {moved: lib.old, to: lib.m, when: lib>=2}", "import lib.old"),
    "encoding": ("would not compile", "p: {moved: 'lib.m:old', to: 'lib.m:größe'}", "import lib.m\nlib.m.old"),
    "syntax": ("does not parse", SCALE, "def ("),
    "depth": ("nested too deeply", WIDTH, "x" + ".a" * 1100 + "(width=1)"),
}  # fmt: skip

WITHOUT_A_RELEASE = {
    "positional call": ("only the current parameters can tell", SCALE, "scale(1, True)"),
    "override": ("the current parameters are not known", POST, override("post(self, output, n=0)")),
    "two ways": (
        "only a release can tell",
        "a: {moved: 'lib.m:a', to: 'lib.m:b', when: lib<2}\nb: {moved: 'lib.m:a', to: 'lib.m:c', when: lib>=2}",
        "from lib.m import a",
    ),
    "endless": (
        "undo or repeat each other",
        signature("scale", "(..., a=0)", to_new="{b: a}") + "\nq" + signature("scale", "(..., b=0)", to_new="{a: b}")[1:],
        "scale(1, a=2)",
    ),
}  # fmt: skip


@pytest.fixture
def listing(upstream, command, monkeypatch):
    upstream.write("lib/m.py", LIBRARY + "    def fit(self, a, c): ...\ngröße = 1\nModel().post([])\n")
    monkeypatch.chdir(upstream.folder)

    def run(patches, code, *options):
        file = upstream.write("plugin/main.py", f"# coding: ascii\n{START}{code}\n")
        before = file.read_bytes()
        status, _, errors = command("fix", file, "--manifest", upstream.manifest(patches), *options)
        assert (status, file.read_bytes()) == (1, before), errors
        return errors

    return run


@pytest.mark.parametrize("case", WITH_A_RELEASE)
def test_with_a_release(listing, case):
    cause, patches, code = WITH_A_RELEASE[case]
    assert cause in listing(patches, code, "--against", "site/lib")


@pytest.mark.parametrize("case", WITHOUT_A_RELEASE)
def test_without_a_release(listing, case):
    cause, patches, code = WITHOUT_A_RELEASE[case]
    assert cause in listing(patches, code)


def test_a_file_that_cannot_be_read(listing, monkeypatch):
    def refuse(self):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("patchkit.plugin.files.PluginFile.read", refuse)
    assert "main.py: left: the file cannot be read: Permission denied" in listing(SCALE, "scale(1, quiet=True)")


@pytest.mark.parametrize("code", ["scale(1, quiet=True)", "from lib.m import old as unreadable"])
def test_syntax_that_libcst_does_not_know(listing, monkeypatch, code):
    def refuse(*arguments):
        raise libcst.ParserSyntaxError("too new", lines=[""], raw_line=1, raw_column=0)

    monkeypatch.setattr(libcst, "parse_module", refuse)
    errors = listing(SCALE + "\nq: {moved: 'lib.m:old', to: 'lib.m:span'}", code)
    assert "main.py: left: the file cannot be rewritten: libcst cannot read the code around line 3 (too new)" in errors
