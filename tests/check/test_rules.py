"""The registry of rules, against their modules and the manual."""

import importlib
import pkgutil
import re
from pathlib import Path

from patchkit.check import rules

CODES = [rule.code for rule in rules.RULES]


def test_each_module_is_registered_under_its_own_name():
    names = [module.name for module in pkgutil.iter_modules(rules.__path__)]
    assert sorted(code.replace("-", "_") for code in CODES) == sorted(names)
    for rule in rules.RULES:
        assert importlib.import_module(f"{rules.__name__}.{rule.code.replace('-', '_')}").RULE is rule


def test_the_manuals_table_has_the_registrys_codes():
    page = (Path(__file__).parents[2] / "docs/check.md").read_text()
    assert re.findall(r"(?m)^\| `([\w-]+)` \|", page) == CODES
