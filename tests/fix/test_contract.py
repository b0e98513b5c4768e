"""`fix` leaves a working plugin working, or says what it left. Every plugin here is run, before and after."""

import errno
import os

import pytest

from tests.support.ported import Library, Plugin

MODEL = "from lib.model import Config, Engine, Model, make\n"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("library"))


@pytest.fixture
def plugin(library, tmp_path, command):
    def make(main, on_path=".", **others):
        """The keywords are further modules of the package `plug`; `init` is its __init__.py."""
        files = {"main": main, "init": "", **others} if isinstance(main, str) else {}
        files = {f"plug/{name.replace('init', '__init__')}.py": source for name, source in files.items()}
        return Plugin(library, tmp_path / "project", command, files or main, on_path)

    return make


def modules(**sources):
    return sources


MENDED = {
    "re-export through a star": modules(
        compat="from lib.utils import *",
        middle="from .compat import *",
        main="from .middle import *\nfrom .compat import size\nprint(port(), size())",
    ),
    "star, then the name is rebound": modules(main="from lib.utils import *\nport = port() + 1\nprint(port)"),
    "star of a package": modules(main="from lib.api import link\nprint(link())"),
    "a later star has the new name": modules(
        other="def length(): return 'own'", main="from lib.utils import size\nfrom .other import *\nprint(size())"
    ),
    "an importer has the new name": modules(
        other="from lib import utils\nvalue = utils.port()",
        main="net = 'own'\nfrom .other import *\nprint(net, value)",
    ),
    "a submodule has the new name": modules(
        init="from lib import utils\nvalue = utils.port()",
        net="name = 'own'",
        main="from plug import net, value\nprint(net.name, value)",
    ),
    "attribute of a module in a loop": modules(
        other="from lib.utils import size\nsize()", main="from . import other\nfor m in [other]: print(m.size())"
    ),
    "mocked in the plugin's module": modules(
        other="from lib.utils import size\ndef get(): return size()",
        main="from unittest import mock\nfrom .other import get\n"
        "with mock.patch(f'{__package__}.other.size', lambda: 9): print(get())",
    ),
    "read through globals": modules(main="from lib.utils import size\nsize()\nprint(globals()['si' + 'ze']())"),
    "named in eval": modules(main="from lib.utils import size\nsize()\nprint(eval('size()'))"),
    "imported on two branches": modules(
        main="import sys\nif not sys.argv: from lib import utils\nelse: from lib import utils\nprint(utils.port())"
    ),
    "imported as a global": modules(
        main="def load():\n    global utils\n    from lib import utils\nload()\nprint(utils.port())"
    ),
    "one import is dropped and needed": modules(
        main="from lib import layers\nfrom lib import emptied\nfrom lib import net, utils\n"
        "print(emptied.Old.__name__, utils.size())"
    ),
    "every import of a block goes": modules(
        main="from lib import net\nif net:\n    from lib import utils\n    from lib import split\n"
        "print(utils.port(), split.part())"
    ),
    "a sibling counts on the import": modules(
        other="import lib.utils\nlib.utils.port()", main="import lib\nfrom . import other\nprint(lib.utils.stays)"
    ),
    "the package is re-exported": modules(
        other="import lib.utils\ndef f(): return lib.utils.mode()", main="from .other import f, lib\nprint(f(), lib.registry)"
    ),
    "lazy stays lazy": modules(main="import lib.utils\ndef never(): return lib.utils.fast()\nprint(lib.utils.stays)"),
    "lazy under a test": modules(
        main="from lib import utils\nif not utils.stays: print(utils.fast())\nelif utils.port(): print(utils.mode())"
    ),
    "loaded after its setting": modules(
        main="import os\nimport lib.utils\nos.environ['LIB_MODE'] = 'mine'\n"
        "class Holder:\n    mode = lib.utils.mode()\nprint(Holder.mode, 'settings' in vars(Holder))"
    ),
    "the old module registers": modules(
        other="import lib.backends as b\nb.address()",
        main="import lib\nfrom . import other\nprint(lib.registry)",
    ),
    "the old module registers, by from": modules(
        main="from lib.backends import address\nimport lib\nprint(address(), lib.registry)"
    ),
    "a cycle with one way in": modules(main="from lib.ring import last\nprint(last())"),
    "a mapping reads a variable": modules(
        main="from lib.ops import scale, set_unit\nset_unit(5)\nprint(scale(1, times=2))"
    ),
    "a mapping's name comes by a star": modules(main="from lib.ops import *\nprint(scale(1, times=2))"),
    "a test protects the use": modules(
        main="from lib import net, utils\nif hasattr(utils, 'port'):\n    utils.port = lambda: 1\nprint(net.url())"
    ),
    "a test in a variable": modules(
        main="from lib import utils\nHAS = hasattr(utils, 'size')\nif HAS:\n    print(utils.size())\nelse:\n    print(0)"
    ),
    "a test with the new name": modules(
        main="from lib import net, utils\nif hasattr(utils, 'size'):\n    print(utils.size())\nelse:\n    print(net.length())"
    ),
    "try, else": modules(
        main="try:\n    from lib.utils import port\nexcept ImportError:\n    print(0)\n"
        "else:\n    from lib.utils import size\n    print(port(), size())"
    ),
    "old override under a new one": modules(
        main=MODEL + "class A(Model):\n    def embed_ids(self): return 'a'\n"
        "class B(A):\n    def embed(self): return 'b' + super().embed()\nprint(B().run())"
    ),
    "a forwarding shim": modules(
        main=MODEL + "class A(Model):\n    def embed(self): return self.embed_ids()\nprint(A().embed(), A().run())"
    ),
    "a member leaves a renamed class": modules(main="from lib.utils import Net\nprint(Net.assist(), Net().embed())"),
    "a member of a declared result": modules(main=MODEL + "def f() -> Model: return make()\nprint(f().embed())"),
    "a member moves into a part": modules(main=MODEL + "print(Model().depth, Model().width)"),
    "upstream's module through a sibling": modules(
        other="import lib.attn.ops\nfrom lib import utils",
        main="from . import other\nfrom .other import utils\nprint(other.lib.attn.ops.kernel, utils.port(), other.utils.Net.assist())",
    ),
    "moved and reshaped function": modules(
        other="from lib.utils import resize", main="from .other import resize\nprint(resize(1, quiet=True))"
    ),
    "moved and reshaped method": modules(main=MODEL + "print(Model().sleep(ms=500))"),
    "an alias of a reshaped function": modules(main="from lib import ops\nf = ops.scale\nprint(f(1, True))"),
    "another class's member": modules(
        main="import argparse\nclass Own:\n    def embed(self): return 1\n    def post(self, output): return 2\n"
        "print(Own().embed(), Own().post(output=1), argparse.Namespace(n=3).n)"
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", MENDED)
def test_what_is_mended(plugin, case):
    assert plugin(**MENDED[case]).check_contract() == ""


LISTED = {
    "importer's copy": ("keeps a binding of its own", "from lib import builder\nbuilder.Old = dict\nprint(1)"),
    "importer's copy, mocked": (
        "keeps a binding of its own",
        "from unittest import mock\nwith mock.patch('lib.builder.Old', dict): print(1)",
    ),
    "two assignments become one": (
        "also assigns in lib.layers",
        "from lib import emptied, layers\nlayers.Old = dict\nsetattr(emptied, 'Old', dict)\nprint(layers.Old)",
    ),
    "modules in a loop": (
        "reaches lib.layers indirectly",
        "from lib import layers\nfor module in [layers]: module.Old = dict\nprint(layers.New)",
    ),
    "a table of names": (
        "reaches lib.utils indirectly",
        "import importlib\nfor module, name in [('lib.utils', 'port')]: print(getattr(importlib.import_module(module), name)())",
    ),
    "a name in a variable": ("reaches lib.utils indirectly", "from lib import utils\nNAME = 'size'\nprint(getattr(utils, NAME)())"),
    "patch.multiple": (
        "reaches lib.utils indirectly",
        "from unittest import mock\nfrom lib import net\nwith mock.patch.multiple('lib.utils', port=int): print(net.url())",
    ),
    "sys.modules": ("not imported here by name", "import sys, lib.utils\nprint(sys.modules['lib.utils'].port())"),
    "computed module": (
        "part of a name in lib.attn",
        "import importlib\nname = 'ops'\nprint(importlib.import_module(f'lib.attn.{name}').kernel)",
    ),
    "relative module": (
        "part of a name in lib.attn",
        "import importlib\nprint(importlib.import_module('.attn.ops', 'lib').kernel)",
    ),
    "string through the plugin": (
        "through one of the plugin's modules",
        "import sys, plug; plug.main = sys.modules[__name__]  # as Python 3.10's mock needs it\n"
        "from unittest import mock\nfrom lib import net, utils\nwith mock.patch('plug.main.utils.port', int): print(net.url())",
    ),
    "lazy in a lambda": ("even when this is not evaluated", "from lib import utils\nf = lambda: utils.fast()\nprint(1)"),
    "lazy behind and": ("even when this is not evaluated", "from lib import utils\nprint(0 and utils.fast())"),
    "lazy in an elif": ("even when this is not evaluated", "from lib import utils\nif __name__: print(1)\nelif utils.fast(): pass"),
    "a package is handed on": ("`Old` may be", "import lib.layers\nprint((lambda m: m.layers.Old)(lib))"),
    "__import__": ("may name the module", "print(__import__('lib.attn.ops').attn.ops.kernel)"),
    "class made by type": ("reached indirectly", MODEL + "print(type('A', (Model,), {'embed': lambda self: 1})().run())"),
    "class in a parameter": ("is handed on", MODEL + "def build(kind): return kind(quiet=True)\nprint(build(Engine).loud)"),
    "a stand-in": (
        "may be a Fake",
        MODEL + "class Fake:\n    def embed(self): return 1\ndef f(model: Model): return model.embed()\nprint(f(Fake()))",
    ),
    "a stand-in that is returned": (
        "may be a Fake",
        MODEL + "class Fake:\n    def embed(self): return 1\ndef f() -> Model: return Fake()\nmodel = f()\nprint(model.embed())",
    ),
    "a module behind a function": ("binds `add` to something else", "import lib.utils\nprint(lib.utils.BLOCK)"),
    "a module that was split": ("missing-module", "import lib.split\nprint(1)"),
    "a module that was split, by from": ("missing-name", "from lib import split\nprint(1)"),
    "test of the release": (
        "chooses another branch",
        "from lib import utils\nif hasattr(utils, 'port'):\n    print('old')\nelse:\n    print('new')",
    ),
    "another fallback": (
        "the handler takes something else",
        "try:\n    from lib.utils import port\nexcept ImportError:\n    from lib.net import length as port\nprint(port())",
    ),
    "mixin's use": (
        "Mixin is a mixin of A",
        MODEL + "class Mixin:\n    def go(self): return self.embed()\nclass A(Mixin, Model): ...\nprint(A().go())",
    ),
    "mixin's member": (
        "comes from the mixin",
        MODEL + "class Mixin:\n    def embed(self): return 1\nclass A(Mixin, Model): ...\nprint(A().run())",
    ),
    "mixin's old override": (
        "old implementation of lib.model:Model.post",
        MODEL + "class Mixin:\n    def post(self, output, n=0): return output\nclass A(Mixin, Model): ...\nprint(A().run())",
    ),
    "mixin's old call": (
        "old call of lib.model:Model.post",
        MODEL + "class Mixin:\n    def go(self): return self.post(1)\nclass A(Mixin, Model): ...\nprint(A().go())",
    ),
    "computed base": (
        "the bases of A are not evident",
        MODEL + "class A(type(make())):\n    def embed(self): return 1\nprint(A().run())",
    ),
    "computed base, old override": (
        "the bases of A are not evident",
        MODEL + "class A(type(make())):\n    def post(self, output, n=0): return output\nprint(A().run())",
    ),
    "upstream's variable": ("not evident", "from lib import model\nprint(model.DEFAULT.n)"),
    "a protocol": (
        "not evident",
        MODEL + "from typing import Protocol\nclass P(Protocol):\n    def embed(self): ...\ndef f(p: P): return p.embed()\nprint(f(make()))",
    ),
    "would call itself": (
        "would call itself",
        MODEL + "class A(Model):\n    def embed_ids(self): return self.embed()\nprint(A().run())",
    ),
    "both names in the family": (
        "uses both names",
        MODEL + "class A(Model):\n    def embed(self): return 1\n    def embed_ids(self): return 2\n"
        "class B(A):\n    def embed(self): return 3\nprint(B().run())",
    ),
    "field passed on": (
        "may pass it on",
        MODEL + "class A(Config):\n    def __init__(self, **fields): super().__init__(**fields)\nprint(A(n=3).count)",
    ),
    "fields in a dict": ("reached indirectly", MODEL + "fields = {'n': 3}\nprint(Config(**fields).count)"),
    "field in a pattern": ("reached indirectly", MODEL + "match Config(3):\n    case Config(n=3): print(1)"),
    "field of an unknown class": ("not evident", MODEL + "print(type(make().config)(n=3).count)"),
    "field of a declared class": (
        "not evident",
        MODEL + "from lib.layers import New\ndef pick() -> type[New]: return Config\nkind = pick()\nprint(kind(n=3).count)",
    ),
    "member of a declared class": (
        "not evident",
        MODEL + "from lib.layers import New\ndef pick() -> type[New]: return Model\nprint(pick().embed(Model()))",
    ),
    "old call of a declared class": (
        "is handed on",
        MODEL + "from lib.layers import New\ndef pick() -> type[New]: return Engine\nkind = pick()\nprint(kind(quiet=True).loud)",
    ),
    "member by name": ("reached indirectly", MODEL + "for name in ['embed']: print(getattr(Model(), name)())"),
    "positional call on an unknown object": ("old call of lib.model:Model.post", MODEL + "print(make().post(5))"),
    "partial": (
        "is handed on",
        "from functools import partial\nfrom lib.ops import scale\nprint(partial(scale, quiet=True)(1))",
    ),
    "partial of a class": (
        "is handed on",
        MODEL + "from functools import partial\nprint(partial(Engine, quiet=True)().loud)",
    ),
    "bound method": ("is handed on", MODEL + "post = Model().post\nprint(post(5))"),
    "old monkeypatch": (
        "by a function with its old parameters",
        MODEL + "def post(self, output, n=0): return output\nModel.post = post\nprint(Model().post(output=5))",
    ),
    "old monkeypatch, by name": (
        "by a function with its old parameters",
        "from lib import ops\nsetattr(ops, 'scale', lambda x, quiet=False: quiet)\nprint(ops.scale(1, quiet=True))",
    ),
    "renamed, and fits both": ("this call fits both", MODEL + "print(Model().sleep(500))"),
    "bad call": ("bad-call", "from lib.net import port\ndef never(): port(1)\nprint(1)"),
    "override that fell behind": (
        "stale-override",
        MODEL + "class A(Model):\n    def embed(self, more): ...\nprint(1)",
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", LISTED)
def test_what_is_listed(plugin, case):
    cause, main = LISTED[case]
    assert cause in plugin(main).check_contract()


@pytest.mark.parametrize("given", ["src/plug", "src", "src/plug/ops/a.py"])
@pytest.mark.parametrize("sibling", ["from plug.ops.a import Old", "from .ops.a import Old"])
def test_a_plugin_without_init_files(plugin, given, sibling):
    files = {
        "src/plug/ops/a.py": "from lib.layers import Old\nOld()",
        "src/plug/main.py": f"{sibling}\nprint(Old.__name__)",
    }
    assert plugin(files, on_path="src").check_contract(given) == ""


def test_a_class_is_followed_through_folders_without_init_files(plugin):
    files = {
        "src/plug/models/base.py": MODEL + "class Base(Model): ...",
        "src/plug/models/deep/middle.py": "from ..base import Base\nclass Middle(Base): ...",
        "src/plug/main.py": "import plug.models.deep.middle\nclass A(plug.models.deep.middle.Middle):\n"
        "    def embed(self): return 1\n    def post(self, output, n=0): return output\nprint(A().run())",
    }
    assert plugin(files, on_path="src").check_contract("src/plug/main.py") == ""


def test_a_file_that_was_not_given_is_listed_if_it_needs_an_old_method(plugin):
    other = MODEL + "class A(Model):\n    def embed(self): return 1"
    project = plugin("from .other import A\nprint(A().embed())", other=other)
    assert "main.py:2: left: A.embed changes in" in project.check_contract("plug/other.py")


def test_a_use_stays_with_its_definition_in_a_file_that_was_not_given(plugin):
    other = MODEL + "class A(Model):\n    def embed(self): return 1"
    project = plugin("from .other import A\nprint(A().embed())", other=other)
    assert "that file is not fixed" in project.check_contract("plug/main.py")


def test_a_file_that_does_not_parse_keeps_the_names_that_it_may_import(plugin):
    project = plugin("from lib.utils import size\nprint(size())", newer="from .main import size\ndef f[[")
    assert "does not parse" in project.check_contract()
    assert "import length as size" in project.texts()["plug/main.py"]


def test_assignments_on_a_module_and_on_its_importer_are_not_merged(plugin):
    project = plugin(
        "from lib import builder, layers\nclass Mine(layers.Old): ...\nlayers.Old = Mine\nbuilder.Old = Mine\nprint(1)"
    )
    assert "main.py:4: left:" in project.check_contract()
    assert "layers.New = Mine\nbuilder.Old = Mine" in project.texts()["plug/main.py"]


def test_an_override_that_was_renamed_and_reshaped(plugin):
    project = plugin(
        MODEL + "class A(Model):\n    def sleep(self, ms): return ms, super().sleep(ms)\nprint(A().run()[2])"
    )
    assert project.fix() == (0, "")
    assert project.run(with_manifest=False) == ("(2000, 2.0)", "")


def test_no_file_changes_if_one_cannot_be_written(plugin, monkeypatch):
    def replace(source, destination, real=os.replace):
        if destination.endswith("other.py"):
            raise PermissionError(errno.EPERM, "Operation not permitted")
        real(source, destination)

    project = plugin("from lib.utils import port", other="from lib.utils import size")
    before = project.texts()
    monkeypatch.setattr(os, "replace", replace)
    status, errors = project.fix()
    assert status == 2 and "other.py: error: cannot write" in errors and project.texts() == before
