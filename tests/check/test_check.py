import json
import textwrap

import pytest

from patchkit.check import checking

OLD = {
    "lib/__init__.py": "__version__ = '1.0'\nfrom lib.core import *",
    "lib/gone.py": "def helper(): ...",
    "lib/core.py": """
        import abc, dataclasses
        def moved(a):
            total = a + 1
            return total * 2
        def stub(): return 1
        def patched(x): ...
        def init(engine, config, state): ...
        class Layer: pass
        @dataclasses.dataclass
        class Args:
            model: str = ""
            swap: int = 0
        class Engine:
            def __init__(self, **kwargs):
                self.args = Args(**kwargs)
        class Base(abc.ABC):
            def old_name(self): ...
            def hook(self): ...
            def backend(self, name): ...
            def post(self, output: list): ...
            def run(self): return self.old_name(), self.hook()
    """,
}
NEW = {
    "lib/__init__.py": "__version__ = '2.0'\nfrom lib.core import *",
    "lib/home.py": "def moved(a):\n    total = a + 1\n    return total * 2",
    "lib/user.py": "from lib.core import patched",
    "lib/lazy.py": "def __getattr__(name):\n    if name in {'served'}: return 1\n    raise AttributeError(name)",
    "lib/dynamic.py": "import os\nglobals().update(os.environ)",
    "lib/core.py": """
        import abc, dataclasses
        def stub(): raise RuntimeError("removed")
        def patched(x, y=None): ...
        def init(engine, state, tasks=None): ...
        def Layer(): ...
        @dataclasses.dataclass
        class Args:
            model: str = ""
        class Engine:
            def __init__(self, **kwargs):
                self.args = Args(**kwargs)
        class Base(abc.ABC):
            def new_name(self): ...
            def hook(self): ...
            def backend(self, name, heads=None): ...
            def post(self, outputs: dict): ...
            def run(self): return self.new_name()
            @abc.abstractmethod
            def required(self): ...
    """,
}
VERSIONS = """
import os
from packaging.version import Version
def version_is(wanted):
    if os.environ.get("FORCED"):
        version = os.environ["FORCED"]
    else:
        import lib
        version = lib.__version__
    return Version(version) == Version(wanted)
if version_is("1.0"):
    IS_OLD = True
else:
    IS_OLD = False
"""
SUBCLASS = "from lib.core import Base\nclass P(Base):\n def required(self): ...\n "


@pytest.fixture
def check(tmp_path, command, monkeypatch):
    def write(folder, files):
        for path, source in files.items():
            (tmp_path / folder / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / path).write_text(textwrap.dedent(source))

    def run(source, *arguments, against="new", **others):
        files = {"__init__": "", "versions": VERSIONS, "main": source, **others}
        write("plugin", {f"{name}.py": text for name, text in files.items()})
        status, output, errors = command("check", "plugin", "--against", against, "--json", *arguments)
        run.findings = json.loads(output or errors)["findings"]
        assert status == any(each["severity"] == "error" for each in run.findings)
        return [(each["code"], each["target"]) for each in run.findings]

    write("old", OLD), write("new", NEW)
    monkeypatch.chdir(tmp_path)
    return run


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


@pytest.mark.parametrize(("rule", "count"), [("", 1), (", old_call_if: state", 0)])
def test_call_that_binds_both_ways_is_repaired_only_by_a_patch_that_can_tell(check, tmp_path, rule, count):
    patch = "{signature: 'lib.core:init', old: '(engine, config, state)', drop: config" + rule + "}"
    (tmp_path / "m.yaml").write_text(f"patchkit: 1\npatches: {{a: {patch}}}")
    assert len(check("from lib import init; init(1, 2, 3)", "--from", "old", "-m", "m.yaml")) == count
    assert all("`old_call_if`" in each["suggestion"] for each in check.findings)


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


def test_what_a_manifest_repairs_is_no_finding(check, tmp_path):
    source = """
        import lib.gone
        from lib.core import moved, Args, Engine, Base, added
        from lib.gone import helper
        Args(swap=1), Engine(swap=1), moved(1)
        class P(Base):
            def old_name(self): ...
            def backend(self, name): ...
            def required(self): ...
    """
    manifest = """
        patchkit: 1
        patches:
          a: {moved: 'lib.core:moved', to: 'lib.home:moved'}
          b: {moved: 'lib.gone:helper', to: 'lib.home:moved'}
          c: {moved: 'lib.core:Base.old_name', to: 'lib.core:Base.new_name'}
          d: {signature: 'lib.core:Args', old: '(..., swap=0)', drop: swap}
          e: {signature: 'lib.core:Base.backend', old: '(self, name)', drop: heads}
          f: {add: 'lib.core:added', code: '1'}
    """
    (tmp_path / "m.yaml").write_text(textwrap.dedent(manifest))
    assert len(check(source, "--from", "old")) == 7
    assert check(source, "--from", "old", "--manifest", "m.yaml") == []
    assert check("from lib.gone import other; from lib import Engine; Engine(typo=1)", "-m", "m.yaml") == [
        ("bad-call", "lib:Engine"),
        ("missing-name", "lib.gone:other"),
    ]


def test_a_second_run_is_remembered_until_anything_that_it_read_changes(check, tmp_path, monkeypatch):
    source, gone = "from lib.core import moved", [("missing-name", "lib.core:moved")]
    assert check(source) == gone
    with monkeypatch.context() as patched:
        patched.delattr(checking, "check_and_explain")
        assert check(source) == gone
    assert check(source + "  # patchkit: ignore") == []
    assert check(source, against="old") == []
    manifest = "patchkit: 1\npatches: {a: {moved: 'lib.core:moved', to: 'lib.home:moved', when: lib>=%s}}"
    for version, expected in (("2", []), ("3", gone)):
        (tmp_path / "m.yaml").write_text(manifest % version)
        assert check(source, "-m", "m.yaml") == expected
    for entry in (tmp_path / "cache/checks").iterdir():
        entry.write_text("[{")
    assert check(source) == gone
    (tmp_path / "new/lib/core.py").write_text("def moved(): ...")
    assert check(source) == []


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


@pytest.mark.parametrize("callee", ["Args", "Engine"])
def test_moved_field_repairs_the_constructors_keyword(check, tmp_path, callee):
    source = f"import lib; lib.{callee}(swap=1)"
    (tmp_path / "m.yaml").write_text(
        "patchkit: 1\npatches: {a: {moved: 'lib.core:Args.swap', to: 'lib.core:Args.model'}}"
    )
    assert check(source, "--from", "old") == [("bad-call", f"lib:{callee}")]
    assert check(source, "--from", "old", "-m", "m.yaml") == []


@pytest.mark.parametrize(
    "source",
    [
        "Base.old_name = lambda self: 1",
        "from unittest import mock\nmock.patch.object(Base, 'old_name')",
        "from unittest import mock\nmock.patch('lib.core.Base.old_name')",
    ],
)
def test_assignment_to_a_class_through_an_alias_is_flagged(check, tmp_path, source):
    patch = "{moved: 'lib.core:Base.old_name', to: 'lib.core:Base.required'}"
    (tmp_path / "m.yaml").write_text(f"patchkit: 1\npatches: {{a: {patch}}}")
    source = "from lib.core import Base\n" + source
    assert check(source, "-m", "m.yaml") == [("partial-monkeypatch", "lib.core:Base.old_name")]
    assert check(source.replace("old_name", "required"), "-m", "m.yaml") == []


def test_remembered_findings_evict_no_foreign_file(check, tmp_path):
    check("import lib")
    foreign = [tmp_path / f"cache/checks/notes-{index}.txt" for index in range(40)]
    for path in foreign:
        path.touch()
    check("import lib.core")
    assert all(path.exists() for path in foreign)
