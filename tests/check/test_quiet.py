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
