"""Every rule is registered, each code is declared once, and the manual lists them all."""

import pkgutil
import re
import sys
from pathlib import Path

from patchkit.doctor import examination, log_rules, rules, tracebacks
from patchkit.doctor.codes import DoctorCode

ROOT = Path(__file__).parents[2]
REGISTERED = [
    *examination.PACKAGE_RULES,
    *examination.INSTALLATION_RULES,
    *examination.BUILD_RULES,
    *examination.START_RULES,
    *(rule.explain for rule in tracebacks.LOG_RULES),
]


def test_each_module_of_a_rule_has_one_entry():
    modules = [
        module.name
        for folder in (rules, log_rules)
        for module in pkgutil.iter_modules(folder.__path__, f"{folder.__name__}.")
    ]

    assert sorted(rule.__module__ for rule in REGISTERED) == sorted(modules)


def test_the_manual_lists_each_code_that_a_rule_declares_once():
    modules = [tracebacks, *(sys.modules[rule.__module__] for rule in REGISTERED)]
    # By identity, so that a code which is imported counts once, and one which is declared again twice.
    codes = {id(value): value for module in modules for value in vars(module).values() if isinstance(value, DoctorCode)}
    first_section = (ROOT / "docs/doctor.md").read_text("utf-8").partition("\n## ")[0]
    first_column = re.findall(r"(?m)^\| (`.*?`) \|", first_section)

    assert sorted(re.findall(r"`([\w-]+)`", " ".join(first_column))) == sorted(code.name for code in codes.values())
