import functools
import json
import subprocess
import sys
import traceback

import pytest

from patchkit.check.background import Background
from patchkit.plugin import passing
from tests.support.check_releases import NEW, OLD, VERSIONS
from tests.support.plugin_model import write_files

USUAL_IMPORTS = """\
import abc, contextlib, dataclasses, enum, functools, types, typing
from dataclasses import dataclass, field
T = typing.TypeVar('T')
"""


@pytest.fixture(autouse=True)
def no_question_under_a_lock(monkeypatch):
    """Before Python 3.12 a cached property holds a lock, with which a thread must not give up its turn."""
    ask = Background.ask

    def watched(*arguments):
        callers = {frame.f_code for frame, _ in traceback.walk_stack(sys._getframe())}
        assert functools.cached_property.__get__.__code__ not in callers
        return ask(*arguments)

    monkeypatch.setattr(Background, "ask", watched)


@pytest.fixture
def arguments_are_unknown(monkeypatch):
    """As if each of the plugin's functions were called from another file."""
    monkeypatch.setattr(passing, "arguments_for", lambda function, parameter: ())


@pytest.fixture
def check(tmp_path, command, monkeypatch):
    """Check a plugin whose main.py is `source`. Returns each finding's code and target; `.findings` has the rest."""

    def run(source, *arguments, against="new", **others):
        files = {"__init__": "", "versions": VERSIONS, "main": source, **others}
        write_files(tmp_path / "plugin", {f"{name}.py": text for name, text in files.items()})
        status, output, errors = command("check", "plugin", "--against", against, "--json", *arguments)
        run.findings = json.loads(output or errors)["findings"]
        assert status == any(finding["severity"] == "error" for finding in run.findings)
        return [(finding["code"], finding["target"]) for finding in run.findings]

    write_files(tmp_path / "old", OLD)
    write_files(tmp_path / "new", NEW)
    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture
def upgrade(tmp_path, command, monkeypatch):
    """Returns whether the plugin runs on the new release, and each finding's severity and code.

    Each package is the text of its `__init__.py`, or a dictionary of its modules. It may import what is installed
    only if `uses_libraries`, which makes each start slower.
    """
    monkeypatch.chdir(tmp_path)

    def run(old, new, plugin, is_ported=False, uses_libraries=False):
        def runs(release):
            program = f"import sys; sys.path[:0] = ['{release}', '.']; import plugin"
            flags = "-B" if uses_libraries else "-SB"
            return subprocess.run([sys.executable, flags, "-c", program], capture_output=True).returncode == 0

        for folder, sources in {"old/lib": old, "new/lib": new, "plugin": plugin}.items():
            modules = sources if isinstance(sources, dict) else {"__init__": sources}
            write_files(tmp_path / folder, {f"{name}.py": text for name, text in ({"__init__": ""} | modules).items()})
        assert is_ported or runs("old")
        _, output, _ = command("check", "plugin", "--from", "old", "--against", "new", "--json")
        run.findings = json.loads(output)["findings"]
        return runs("new"), [f"{finding['severity']} {finding['code']}" for finding in run.findings]

    return run


@pytest.fixture
def snippets(upgrade):
    """As `upgrade`, for three short texts that need not import `lib`, the usual modules or `libraries`."""

    def run(old, new, plugin, is_ported=False, libraries=()):
        head = USUAL_IMPORTS + "".join(f"import {name}\n" for name in libraries)
        result = upgrade(head + old, head + new, f"{head}import lib\n{plugin}", is_ported, bool(libraries))
        run.findings = upgrade.findings
        return result

    return run
