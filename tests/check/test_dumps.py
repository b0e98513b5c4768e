"""Calls that are given all the fields of upstream's dataclass. Each plugin is run on both releases."""

import pytest

LIB = "from dataclasses import *\n@dataclass\nclass Config:\n    size: int\n    {}\ndef make() -> Config: return Config({})"
OLD = LIB.format("", "1")
DERIVED = LIB.format("total: int = field(init=False, default=0)", "1")
NEEDS_MORE = LIB.format("length: InitVar[int]", "1, 2")
PLUGIN = """
import lib
from dataclasses import *
@dataclass
class Mine(lib.Config):
    policy: str = ""
def convert(config: lib.Config):
    options = {}
    {}
    return Mine(**options)
convert(lib.make())
"""
PARAMETERS = "{f.name: getattr(config, f.name) for f in fields(config) if f.init}"


@pytest.mark.parametrize(
    ("new", "dump"),
    [
        (DERIVED, "asdict(config)"),
        (NEEDS_MORE, "asdict(config)"),
        (NEEDS_MORE, "vars(config)"),
        (NEEDS_MORE, PARAMETERS),
    ],
)
def test_the_fields_no_longer_fit(upgrade, new, dump):
    assert upgrade(OLD, new, PLUGIN.format(dump, "")) == (False, ["warning bad-call"])


@pytest.mark.parametrize(
    ("new", "dump", "edit"),
    [
        (LIB.format("length: int", "1, 2"), "asdict(config)", ""),
        (DERIVED, PARAMETERS, ""),
        (DERIVED, "asdict(config)", "options.pop('total')"),
        (DERIVED, "asdict(config)", "for key in ['total']: del options[key]"),
        (NEEDS_MORE, "asdict(config)", "options['length'] = 2"),
    ],
)
def test_the_fields_fit(upgrade, new, dump, edit):
    assert upgrade(OLD, new, PLUGIN.format(dump, edit), is_ported=True) == (True, [])


def test_a_helper_in_another_file_may_add_a_dictionary_of_its_own(upgrade):
    helper = "import lib\ndef build(**more):\n    print(more)\n    return lib.Config(**more)"
    assert upgrade(OLD, OLD + "\n", {"__init__": "from .helper import build\nbuild(size=1)", "helper": helper}) == (
        True,
        [],
    )
