"""Options that are gathered far from the call. Each plugin is also run, on both releases."""

import pytest

from tests.support.plugin_model import write_files

LIB = "def start(size=1{}): pass\nclass Engine:\n    def __init__(self, **options): start(**options)"
OLD, NEW = LIB.format(", swap_space=0, task=0"), LIB.format("")

SERVER = """
import inspect, lib
from typing import TypedDict
class Options(TypedDict): swap_space: int
class Server:
    def __init__(self, **options): self.options = options
    def prepare(self): {}
    def load(self):
        self.prepare()
        {}
{}.load()
"""
CALL = "lib.start(**self.options)"


@pytest.mark.parametrize("call", [CALL, "lib.Engine(**self.options)"])
@pytest.mark.parametrize(
    ("setting", "server"),
    [
        ("self.options.setdefault('swap_space', 4)", "Server()"),
        ("self.options['swap_space'] = 4", "Server()"),
        ("self.options.update(swap_space=4)", "Server()"),
        ("self.options = {'swap_space': 4}", "Server()"),
        ("self.options = Options(swap_space=4)", "Server()"),
        ("pass", "Server(swap_space=4)"),
    ],
)
def test_a_lost_parameter_that_is_a_key_somewhere_is_a_warning(upgrade, setting, server, call):
    assert upgrade(OLD, NEW, SERVER.format(setting, call, server)) == (False, ["warning bad-call"])
    assert "`swap_space`" in upgrade.findings[0]["message"]


@pytest.mark.parametrize(
    ("setting", "call"),
    [
        ("self.options['size'] = 'swap_space'", CALL),
        ("self.report = {'task': 1}", CALL),
        ("self.options['swap_space'] = 4", f"self.options.pop('swap_space'); {CALL}"),
        (
            "self.options['swap_space'] = 4",
            "lib.start(**{k: v for k, v in self.options.items() if k in inspect.signature(lib.start).parameters})",
        ),
        ("\n        if 'swap_space' in inspect.signature(lib.start).parameters: self.options['swap_space'] = 4", CALL),
    ],
)
def test_a_key_that_does_not_reach_the_call_is_no_finding(upgrade, setting, call):
    assert upgrade(OLD, NEW, SERVER.format(setting, call, "Server()")) == (True, [])


def test_the_keys_of_a_loop_are_certain(upgrade):
    plugin = "import lib\ndef go():\n    options = {}\n    for key in ('size', 'task'): options[key] = 1\n    lib.start(**options)\ngo()"
    assert upgrade(OLD, NEW, plugin) == (False, ["error bad-call"])


NESTED = """
import dataclasses
@dataclasses.dataclass
class CompilationConfig:
    sizes: int = 0
    {}: int = 0
def start(compilation_config): CompilationConfig(**compilation_config)
"""


@pytest.mark.parametrize(
    "code",
    [
        "lib.start(compilation_config={'level': 3})",
        "lib.start(compilation_config=dict(sizes=1, level=3))",
        "options['compilation_config'] = {'level': 3}; lib.start(**options)",
        "if 'compilation_config' not in options: lib.start(compilation_config={'level': 3})",
    ],
)
def test_a_dictionary_that_upstream_makes_an_object_of(upgrade, code):
    plugin = f"import lib\ndef go(options):\n    {code}\ngo({{}})"
    assert upgrade(NESTED.format("level"), NESTED.format("mode"), plugin) == (False, ["error bad-call"])
    assert upgrade.findings[0]["target"] == "lib:CompilationConfig"


def test_a_dictionary_with_other_keys_is_another_librarys(upgrade):
    plugin = "import lib\ndict(compilation_config={'level': 3, 'target': 'arm', 'strip': True})"
    assert upgrade(NESTED.format("level"), NESTED.format("mode"), plugin) == (True, [])


def test_keywords_that_are_only_handed_on_come_from_the_callers(upgrade):
    plugin = "import lib\ndef start(**options): lib.start(**options)\ndef report(): return {'swap_space': 0}\nstart()"
    assert upgrade(OLD, NEW, plugin) == (True, [])


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ("defaults.gather()", (False, ["warning bad-call"])),
        ("defaults.OPTIONS", (False, ["warning bad-call"])),
        ("eval('{}')", (True, [])),
    ],
)
def test_a_key_in_another_file_counts_if_its_holder_is_named(upgrade, tmp_path, options, outcome):
    defaults = "def gather(): return {'swap_space': 4}\nOPTIONS = {'swap_space': 4}"
    write_files(tmp_path, {"plugin/defaults.py": defaults})
    assert upgrade(OLD, NEW, f"import lib\nfrom . import defaults\nlib.start(**{options})") == outcome


def test_an_edit_of_the_other_file_is_seen_by_the_next_run(upgrade, tmp_path):
    plugin = "import lib\nfrom . import defaults\nlib.start(**defaults.gather())"
    for key, findings in (("size", []), ("swap_space", ["warning bad-call"]), ("size", [])):
        write_files(tmp_path, {"plugin/defaults.py": f"def gather():\n    return {{'{key}': 4}}"})
        assert upgrade(OLD, NEW, plugin)[1] == findings


@pytest.mark.parametrize(
    ("new", "runs", "findings"), [(NEW, False, ["error bad-call"]), (LIB.format(", swap=0"), True, [])]
)
def test_a_key_in_the_else_of_a_test_of_the_signature(upgrade, new, runs, findings):
    plugin = (
        "import inspect, lib\ndef boot():\n    options = {}\n"
        "    if 'swap' in inspect.signature(lib.start).parameters: options['swap'] = 1\n"
        "    else: options['swap_space'] = 1\n"
        "    lib.start(**options)\nboot()"
    )
    assert upgrade(OLD, new, plugin) == (runs, findings)
