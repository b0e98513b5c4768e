"""Names that only a star import gave. Each plugin is run on both releases."""

import sys

import pytest

PASSED_ON = "from typing import Optional", "pass"
USE = "from lib import *\nOptional[int]"

BREAKS = {
    "another library's name": (*PASSED_ON, USE, "error"),
    "upstream's own": ("def f(): pass", "pass", "from lib import *\nf()", "error"),
    "one that `__all__` leaves out": (
        "def f(): pass",
        "__all__ = []\ndef f(): pass",
        "from lib import *\nf()",
        "error",
    ),
    "through the plugin's own star": (
        *PASSED_ON,
        {"__init__": "from .compat import *\nOptional[int]", "compat": "from lib import *"},
        "error",
    ),
    "beside a star of unknown names": (*PASSED_ON, f"from sqlite3 import *\n{USE}", "warning"),
}

HARMLESS = {
    "imported by name too": (*PASSED_ON, f"from typing import Optional\n{USE}"),
    "given by another star": (
        {"__init__": PASSED_ON[0], "more": ""},
        {"more": PASSED_ON[0]},
        f"from lib.more import *\n{USE}",
    ),
    "given by `typing`": (*PASSED_ON, f"from typing import *\n{USE}"),
    "built in": ("from os import open", "pass", "from lib import *\nopen"),
    "in an annotation that is postponed": (
        *PASSED_ON,
        "from __future__ import annotations\nfrom lib import *\ndef f(x: Optional[int]): pass",
    ),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_lost_name_is_one_finding(upgrade, name):
    *sources, severity = BREAKS[name]
    assert upgrade(*sources) == (False, [f"{severity} missing-name"])


@pytest.mark.parametrize("name", HARMLESS)
def test_a_name_that_is_still_there_is_no_finding(upgrade, name):
    assert upgrade(*HARMLESS[name]) == (True, [])


def test_an_annotation_reads_a_name_too(upgrade):
    plugin = "from lib import *\ndef f(x: Optional[int]): pass"
    assert upgrade(*PASSED_ON, plugin) == (sys.version_info >= (3, 14), ["error missing-name"])
