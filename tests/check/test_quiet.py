"""Breaks that a plugin has provided for, or cannot meet. Each plugin is also run, on both releases."""

import pytest

from tests.support.plugin_model import write_files

REGION = "class Region:\n def {}(self): pass"
REGIONS = (REGION.format("next_view"), REGION.format("next_worker_view"))
GONE = ("def gone(): pass", "")
REQUEST = "class Data:\n @classmethod\n def make(cls, request{}): pass\ndef schedule(): Data.make(1{})"
REQUESTS = (REQUEST.format("", ""), REQUEST.format(", rope=False", ", rope=True"))
OWN_DATA = "import lib\nclass Mine(lib.Data):\n @classmethod\n def make(cls, request): pass\n{}\nlib.schedule()"
SELECTOR = "class Platform:\n def choose(self, size{}): pass\ndef get_backend(platform): platform.choose(1{})"
SELECTOR += "\ndef start(platform): get_backend(platform)"
SELECTORS = (SELECTOR.format("", ""), SELECTOR.format(", sparse=False", ", sparse=True"))
OWN_PLATFORM = "import lib\nclass Mine(lib.Platform):\n def choose(self, size): pass\n{}\nlib.start(Mine())"
HEAD = "def head(hidden, {}bias=None): assert bias is None"
HEADS = (HEAD.format("metadata=None, "), HEAD.format(""))
CHUNKS = (
    "class Backend:\n def run(self, chunk: int): pass",
    "class Chunk: pass\nclass Backend:\n def run(self, chunk: Chunk): pass",
)
ATTENTION = "class Attention:\n def __init__(self, {}size): pass"

CASES = {
    "a fallback after getattr": (
        *REGIONS,
        "import lib\ndef view(region: lib.Region):\n make = getattr(region, 'next_worker_view', None)\n"
        " if make is None:\n  make = region.next_view\n make()\nview(lib.Region())",
        [],
    ),
    "a constant that is False": (*GONE, "import lib\nUSE_IT = False\nif USE_IT: lib.gone()", ["missing-name"]),
    "a function that returns False": (
        *GONE,
        "import lib\ndef is_legacy(): return False\nwanted = lib and is_legacy()\nif wanted: lib.gone()",
        ["missing-name"],
    ),
    "a call on the base class itself": (*REQUESTS, OWN_DATA.format(""), ["stale-override"]),
    "a caller that the plugin replaces": (
        *SELECTORS,
        OWN_PLATFORM.format("def own(platform): getattr(platform, 'choose')(1)\nlib.get_backend = own"),
        ["stale-override"],
    ),
    "a None that lands on another parameter": (
        *HEADS,
        "import lib\ndef logits(hidden, metadata=None): lib.head(hidden, metadata)\nlogits(1)",
        ["bad-call"],
    ),
    "a retyped parameter that is never read": (
        *CHUNKS,
        "import lib\nclass Mine(lib.Backend):\n def run(self, chunk: int): pass",
        ["changed-type"],
    ),
    "a class that the plugin builds through a variable": (
        ATTENTION.format(""),
        ATTENTION.format("config, "),
        "import lib\nclass Mine(lib.Attention):\n def __init__(self, size): pass\ndef build():\n chosen = Mine\n chosen(1)\nbuild()",
        [],
    ),
}

# Each differs from one of those only in what made that harmless.
STILL_BROKEN = {
    "a constant that is True": (*GONE, "import lib\nUSE_IT = True\nif USE_IT: lib.gone()", "missing-name"),
    "a base class that the plugin replaces": (*REQUESTS, OWN_DATA.format("lib.Data = Mine"), "stale-override"),
    "a caller that the plugin leaves": (*SELECTORS, OWN_PLATFORM.format(""), "stale-override"),
    "a value that lands on another parameter": (
        *HEADS,
        "import lib\ndef logits(hidden, metadata): lib.head(hidden, metadata)\nlogits(1, 2)",
        "bad-call",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_break_that_is_not_met_is_no_error(upgrade, case):
    *sources, codes = CASES[case]
    assert upgrade(*sources) == (True, [f"warning {code}" for code in codes])


@pytest.mark.parametrize("case", STILL_BROKEN)
def test_the_same_break_is_an_error_where_it_is_met(upgrade, case):
    *sources, code = STILL_BROKEN[case]
    assert upgrade(*sources) == (False, [f"error {code}"])


AVAILABLE = """
from packaging.version import Version
from transformers.utils.import_utils import _is_package_available
import lib
def is_lib_available(min_version=None):
    is_there, version = _is_package_available("lib", return_version=True)
    if is_there and min_version is not None and Version(version) < Version(min_version):
        return False
    return is_there
_, VERSION = _is_package_available("lib", return_version=True)
"""


@pytest.mark.parametrize(
    ("test", "is_reached"),
    [
        ("not is_lib_available(min_version='2.0')", False),
        ("not is_lib_available(min_version='3.0')", True),
        ("Version(VERSION) < Version('2.0')", False),
        ("Version(VERSION) < Version('3.0')", True),
    ],
)
def test_a_version_is_read_through_is_package_available(tmp_path, command, monkeypatch, test, is_reached):
    release = {"lib/__init__.py": "", "lib-2.0.dist-info/METADATA": "Name: lib\nVersion: 2.0\n"}
    write_files(tmp_path / "new", release)
    write_files(tmp_path, {"plugin.py": f"{AVAILABLE}if {test}: lib.gone()\n"})
    monkeypatch.chdir(tmp_path)
    status, output, _ = command("check", "plugin.py", "--against", "new")
    assert (status, "missing-name" in output) == (is_reached, is_reached)


BUILDER = "class Base:\n def __init__(self, size{}): pass\ndef build(cls): cls(1{})"
OVERLOADED = """
import lib, typing
class Mine(lib.Base):
    @typing.overload
    def __init__(self, size): ...
    @typing.overload
    def __init__(self, size, rank): ...
    def __init__(self, size, rank=None): pass
lib.build(Mine)
"""
TOKENIZER = (
    "import typing\nclass Tokenizer(typing.Protocol):\n {}\nclass Real: pass\ndef load() -> Tokenizer: return Real()"
)
GROUP = (
    "class Base:\n def __init__(self): pass\n def reduce(self): pass\n"
    "class Fast(Base):\n def __init__(self): {0}\n def reduce(self): {1}"
)
PASSES_BY = """
import lib
class Mine(lib.Fast):
    def __init__(self): lib.Base.__init__(self)
    def reduce(self): lib.Base.reduce(self)
Mine().reduce()
"""
MODEL = "import typing\nclass Model(typing.Protocol):\n def embed(self, x) -> {}: ...\n def project(self, y): ..."
NO_FINDINGS = {
    "an overload is no constructor": (BUILDER.format("", ""), BUILDER.format(", rank", ", 0"), OVERLOADED),
    "a protocol's property may be a plain field": (
        TOKENIZER.format("side: str"),
        TOKENIZER.format("@property\n def side(self) -> str: ..."),
        "import lib\nlib.load().side = 'left'",
    ),
    "a method that passes by the class whose constructor is skipped": (
        GROUP.format("pass", "pass"),
        GROUP.format("self.link = 1", "self.link"),
        PASSES_BY,
    ),
    "a method that is only declared": (
        MODEL.format("list | None"),
        MODEL.format("list"),
        "import lib\nclass Mine(lib.Model):\n def embed(self, x): ...",
    ),
}


@pytest.mark.parametrize("case", NO_FINDINGS)
def test_what_only_looks_like_a_break_is_no_finding(upgrade, case):
    assert upgrade(*NO_FINDINGS[case]) == (True, [])


RETRYING = "class Loader:\n def load(self, path{}):\n  {}\ndef boot(): Loader().load('a')"
ENCODER = "import array\nclass Encoder:\n def encode(self, grid: {}): pass\n def run(self): self.encode({})"
SEQUENCE = "class Sequence:\n def count_all_tokens(self): return 1\ndef total(one): return one.count_all_tokens()"
COUNTS = "import lib\ndef total(one):\n if {}:\n  one.count_all_tokens()\ntotal(0)"
WIDENED = "class Base: pass\nclass Fast(Base):\n def hurry(self): pass\nclass Engine:\n def __init__(self): self.part{} = Fast()"
ONLY_WARNINGS = {
    "a parameter that only the replaced function passes": (
        RETRYING.format("", "pass"),
        RETRYING.format(", tries=1", "tries or self.load(path, tries=2)"),
        "import lib\ndef load(self, path): pass\nlib.Loader.load = load\nlib.boot()",
        "stale-override",
    ),
    "a retyped parameter that is only handed on": (
        ENCODER.format("list[int]", "[1]"),
        ENCODER.format("array.array", "array.array('b')"),
        "import lib\nclass Mine(lib.Encoder):\n def encode(self, grid): len(grid)\nMine().run()",
        "changed-type",
    ),
    "a member of the class that an annotation no longer names": (
        WIDENED.format(""),
        WIDENED.format(": Base"),
        "import lib\ndef go(engine: lib.Engine): engine.part.hurry()\ngo(lib.Engine())",
        "missing-member",
    ),
    "a member of an object that was probed for another": (
        SEQUENCE,
        "class Sequence: pass",
        COUNTS.format("hasattr(one, 'tokens')"),
        "missing-member",
    ),
}


@pytest.mark.parametrize("case", ONLY_WARNINGS)
def test_a_break_that_may_never_be_met_is_a_warning(upgrade, case):
    *sources, code = ONLY_WARNINGS[case]
    assert upgrade(*sources) == (True, [f"warning {code}"])


@pytest.mark.parametrize(
    ("imports", "findings"),
    [
        ("", ["warning missing-member"]),
        ("from lib import Sequence\n", ["error missing-name", "warning missing-member"]),
    ],
)
def test_a_member_of_a_class_that_is_gone_is_a_warning_if_only_its_name_tells(upgrade, imports, findings):
    assert upgrade(SEQUENCE, "", imports + COUNTS.format("one"))[1] == findings
