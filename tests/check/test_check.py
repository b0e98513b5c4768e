"""What `check` finds, and what it leaves alone."""

import json

import pytest

from tests.support.check_releases import SUBCLASS
from tests.support.plugin_model import write_files


@pytest.mark.parametrize(
    "source",
    [
        "from lib import Args, core; import lib.home; lib.home.moved(1); Args(model='m')",
        "from lib.lazy import served; from lib.dynamic import anything",
        "try:\n from lib.core import moved\nexcept ImportError:\n from lib.home import moved\nmoved(1)",
        "try:\n from lib.home import moved\nexcept ImportError:\n from lib.core import moved",
        "import contextlib\nwith contextlib.suppress(ImportError):\n import lib.gone",
        "import lib\nif hasattr(lib.core, 'moved'):\n lib.core.moved(1)",
        "import lib\nf = getattr(lib.core, 'moved', None)",
        "import lib\nif lib.__version__ < '1.10':\n import lib.gone",
        "import lib\nif tuple(map(int, lib.__version__.split('.')[:2])) < (2, 0):\n import lib.gone",
        "from importlib.metadata import version\nV = version('lib')\nif V.startswith('1.'):\n import lib.gone",
        "from .versions import version_is\nif version_is('1.0'):\n import lib.gone",
        "from .versions import IS_OLD\ndef f():\n if not IS_OLD:\n  return\n import lib.gone",
        "from importlib.util import find_spec\nif find_spec('lib.gone'):\n import lib.gone",
        "import lib\ndef f(lib): return lib.gone, [lib.x for lib in ()]",
        "import logging; logging.getLogger('lib.gone'); name = 'lib.config.json'",
        "import lib.core\nlib.core.Args.extra = 1\nprint(lib.core.Args.extra)",
        "from lib.core import Engine\nclass P(Engine):\n def __init__(self): super(Engine, self).__init__(swap=1)",
        "from lib import Args\ntry:\n Args(model='m')\nexcept TypeError:\n Args(swap=1)",
        "import lib.gone  # patchkit: ignore",
        "from lib.core import (  # patchkit: ignore[missing-name, other]\n moved,\n)",
        "# patchkit: ignore-file\nimport lib.gone",
        SUBCLASS + "def backend(self, *args, **kwargs): ...\n def mine(self): return self.mine, self.later",
    ],
)
def test_what_is_sound_or_guarded_is_left_alone(check, source):
    assert check(source, "--from", "old") == []


BREAKS = [
    ("import lib.gone", "missing-module", "lib.gone"),
    ("from lib.gone import helper\nhelper()", "missing-module", "lib.gone:helper"),
    ("def f():\n from lib import moved", "missing-name", "lib:moved"),
    ("import lib.core as c\nc.moved(1).real", "missing-name", "lib.core:moved"),
    ("from lib.core import *\nmoved(1)", "missing-name", "lib.core:moved"),
    ("from lib.core import stub", "missing-name", "lib.core:stub"),
    ("import importlib; importlib.import_module('lib.gone')", "missing-module", "lib.gone"),
    ("from unittest import mock; mock.patch('lib.core.moved')", "missing-name", "lib.core:moved"),
    ("from unittest import mock; import lib; mock.patch.object(lib.core, 'moved')", "missing-name", "lib.core:moved"),
    ("worker = 'lib.core.moved'", "missing-name", "lib.core:moved"),
    ("import typing\nif typing.TYPE_CHECKING:\n import lib.gone", "missing-module", "lib.gone"),
    ("try:\n import lib.gone\nexcept ImportError:\n raise SystemExit", "missing-module", "lib.gone"),
    ("try:\n from lib import moved\nexcept ModuleNotFoundError:\n moved = None", "missing-name", "lib:moved"),
    ("try:\n from lib import moved\nexcept ImportError:\n pass\ndef f(): moved(1)", "missing-name", "lib:moved"),
    ("import lib\ntry:\n lib.Args()\nexcept AssertionError:\n import lib.gone", "missing-module", "lib.gone"),
    ("todo = []\ntodo.append(1)\nif todo:\n import lib.gone", "missing-module", "lib.gone"),
    (
        "from lib.core import Engine\ndef f(e: 'Engine | None'): return e.args.swap",
        "missing-member",
        "lib.core:Args.swap",
    ),
    (SUBCLASS + "def mine(self): return super().old_name()", "missing-member", "lib.core:Base.old_name"),
    ("from lib.core import Args; Args(swap=1)", "bad-call", "lib.core:Args"),
    ("from lib.core import Engine; Engine(swap=1)", "bad-call", "lib.core:Engine"),
    ("from lib.core import init; init(1, 2, 3)", "bad-call", "lib.core:init"),
    ("from lib.core import init; f'{1:{init(1, 2, 3)}}'", "bad-call", "lib.core:init"),
    ("from lib.core import *\ninit(1, 2, 3)", "bad-call", "lib.core:init"),
    ("import lib\nlib.gone.helper = print", "missing-module", "lib.gone"),
    (SUBCLASS + "def backend(self, name): ...", "stale-override", "lib.core:Base.backend"),
    (SUBCLASS + "def post(self, output): ...", "changed-type", "lib.core:Base.post"),
    (SUBCLASS + "def old_name(self): ...", "dead-override", "lib.core:Base.old_name"),
    (SUBCLASS + "def hook(self): ...", "dead-override", "lib.core:Base.hook"),
    ("def f():\n from lib import core\n class P(core.Base): pass", "new-abstract-method", "lib.core:Base.required"),
    ("from lib.core import Layer\nclass P(Layer): pass", "changed-type", "lib.core:Layer"),
    ("from lib import core\ncore.moved = print", "dead-monkeypatch", "lib.core:moved"),
    ("from lib import core\nsetattr(core.Base, 'old_name', print)", "dead-monkeypatch", "lib.core:Base.old_name"),
    ("from lib import core\ncore.patched = print", "partial-monkeypatch", "lib.core:patched"),
    ("from lib import core\ndef f(self, name): ...\ncore.Base.backend = f", "stale-override", "lib.core:Base.backend"),
]


@pytest.mark.parametrize(("source", "code", "target"), BREAKS)
def test_break_is_one_finding_and_none_between_a_release_and_itself(check, source, code, target):
    assert check(source, "--from", "old") == [(code, target)]
    assert check(source, "--from", "new") == check(source, "--from", "old", against="old") == []


def test_guard_of_the_importing_file_counts(check):
    main = "from plugin.versions import IS_OLD\nif {}:\n import plugin.legacy"
    assert check(main.format("IS_OLD"), legacy="import lib.gone") == []
    assert check(main.format("not IS_OLD"), "--from", "old", legacy="import lib.gone") == [
        ("missing-module", "lib.gone")
    ]


def test_name_that_another_file_binds_by_version_is_this_releases(check):
    compat = """
        from .versions import IS_OLD
        if IS_OLD:
            from lib.core import init
        else:
            def init(engine, config, state): ...
    """
    assert check("from .compat import init\ninit(1, 2, 3)", "--from", "old", compat=compat) == []


@pytest.mark.parametrize("compat", ["from lib.core import moved", "from lib.core import *"])
def test_name_that_another_file_only_passes_on_is_missing_where_it_is_taken(check, compat):
    check("from .compat import moved", "--from", "old", compat=compat)
    assert (check.findings[-1]["file"], check.findings[-1]["target"]) == ("plugin/main.py", "lib.core:moved")


def test_baseline_follows_a_name_that_the_plugin_has_already_ported(check):
    assert check("from lib.home import moved\nmoved(1, 2)", "--from", "old") == []
    assert check("from lib.home import moved\nmoved(1, 2)") == [("bad-call", "lib.home:moved")]


def test_finding_has_its_place_and_where_the_thing_went(check):
    for arguments in ([], ["--from", "old"]):
        check("\nfrom lib.core import (\n Args,\n moved,\n)", *arguments)
        [finding] = check.findings
        assert (finding["file"], finding["line"]) == ("plugin/main.py", 4) and "lib.home:moved" in finding["suggestion"]


def test_file_that_does_not_parse_is_one_finding_and_the_run_goes_on(check):
    assert check("import lib.gone", bad="x = 1\ndef (", nul="\0") == [
        ("syntax-error", ""),
        ("missing-module", "lib.gone"),
        ("syntax-error", ""),
    ]
    assert check.findings[0]["line"] == 2


def test_a_large_plugin_gets_the_findings_of_a_small_one(check, upstream):
    source = (
        "from lib.core import moved, patched\nimport lib.core\nlib.core.patched = print\n"
        + SUBCLASS
        + "def hook(self): ..."
    )
    assert len(check(source, "--from", "old")) == 3
    for index in range(100):
        (upstream.folder / f"plugin/empty{index}.py").touch()
    done = upstream.cli("check", "plugin", "--from", "old", "--against", "new", "--json")
    assert (json.loads(done.stdout)["findings"], done.stderr) == (check.findings, "")


@pytest.mark.parametrize(
    ("path", "old", "new", "source"),
    [
        ("ops.pyi", "def f(a): ...", "@overload\ndef f(a, b): ...\n@overload\ndef f(a): ...", "ops.f(1)"),
        ("ops.py", "def f(a): ...", "@overload\ndef f(a, b): ...\n@overload\ndef f(a): ...", "ops.f(1)"),
        ("ops.pyi", "class T:\n def f(self, a): ...", "class T:\n def f(self, a, b): ...", "class P(ops.T):\n def f(self, a): super().f(a)"),
        ("ops.py", "class G:\n W = 1", "class M(type):\n @property\n def W(cls): ...\nclass G(metaclass=M): ...", "ops.G.W"),
        ("ops.py", "def g(): ...\nf = make(g)", "def f(): ...", "ops.f.inline = True"),
    ],
    ids=["overloads in a stub", "overloads", "a stub's parameters", "a metaclass's member", "a mark on a function"],
)  # fmt: skip
def test_what_only_looks_changed_is_no_finding(check, tmp_path, path, old, new, source):
    (tmp_path / "old/lib" / path).write_text(old)
    (tmp_path / "new/lib" / path).write_text(new)
    assert check(f"from lib import ops\n{source}", "--from", "old") == []


def test_stub_may_put_its_message_in_a_variable(check, tmp_path):
    (tmp_path / "new/lib/gone.py").write_text("def helper():\n message = 'removed'\n raise RuntimeError(message)")
    assert check("from lib.gone import helper") == [("missing-name", "lib.gone:helper")]


def test_files_that_were_not_given_are_read_but_not_checked(check, command):
    check("from .compat import Args\nArgs(swap=1)", compat="from lib import Args, moved")
    _, output, _ = command("check", "plugin/main.py", "--against", "new", "--json")
    assert [finding["code"] for finding in json.loads(output)["findings"]] == ["bad-call"]


def test_a_stub_for_type_checkers_implements_no_abstract_method(tmp_path, command):
    base = "import abc\nclass Base(abc.ABC):\n    @abc.abstractmethod\n    def run(self): ...\n"
    plugin = "import typing, lib\nclass Mine(lib.Base):\n    if typing.TYPE_CHECKING:\n        def run(self): ...\n"
    write_files(tmp_path, {"new/lib/__init__.py": base, "plugin.py": plugin})
    assert "Mine lacks `run`" in command("check", tmp_path / "plugin.py", "--against", tmp_path / "new")[1]
