"""What breaks on the successor of a moved name is reported with the move."""

import json

import pytest

from tests.support.plugin_model import write_files

RESULT = """
class Result:
    def __init__(self, job, size, seconds{kind}):
        self.job = job
        self.size = size
        self.seconds = seconds

    def {rate}(self{unit}):
        return round(self.size / max(self.seconds, 1e-9), 3)
"""
OLD = {
    "lib/__init__.py": "",
    "lib/a.py": RESULT.format(kind=", kind=None", rate="rate", unit="") + "\nclass Gone: ...\n",
    "lib/user.py": "from lib.a import Result",
}
NEW = {
    "lib/__init__.py": "",
    "lib/b.py": RESULT.format(kind="", rate="rate", unit=", unit"),
    "lib/user.py": "from lib.b import Result",
}
MOVE = ("main.py", "missing-module", "lib.a:Result")
IMPORT = "from lib.a import Result\n"


@pytest.fixture
def found(tmp_path, command, monkeypatch):
    def run(**files):
        write_files(tmp_path / "plugin", {f"{name}.py": text for name, text in {"__init__": "", **files}.items()})
        _, output, errors = command("check", "plugin", "--from", "old", "--against", "new", "--json")
        run.findings = json.loads(output or errors)["findings"]
        return [(item["file"].removeprefix("plugin/"), item["code"], item["target"]) for item in run.findings]

    write_files(tmp_path / "old", OLD)
    write_files(tmp_path / "new", NEW)
    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize("use", ["Result(1, 2, 3)", "Result(1, 2, 3, kind='x')  # patchkit: ignore"])
def test_a_use_that_fits_the_successor_or_is_suppressed_has_only_the_move(found, use):
    assert found(main=IMPORT + use) == [MOVE]


def test_a_call_is_judged_by_the_successor_under_the_old_name(found):
    assert found(main=IMPORT + "Result(1, 2, 3, kind='x')") == [MOVE, ("main.py", "bad-call", "lib.a:Result")]
    assert found.findings[1]["message"].endswith("no parameter `kind`. lib.a:Result is now lib.b:Result.")


def test_a_file_that_takes_the_name_from_another_of_the_plugin_is_checked_too(found):
    other = "from .main import Result\nResult(1, 2, 3).rate()"
    assert found(main=IMPORT, other=other) == [MOVE, ("other.py", "bad-call", "lib.a:Result.rate")]


def test_a_name_that_went_with_its_module_is_not_reported_twice(found):
    assert found(main="from lib.a import Gone, Result") == [("main.py", "missing-module", "lib.a:Gone"), MOVE]


def test_a_file_that_serves_another_release_stays_quiet(found):
    main = IMPORT + "import lib\nif hasattr(lib, 'a'):\n    from . import legacy"
    assert found(main=main, legacy=IMPORT + "Result(1, 2, 3, kind='x')") == [MOVE]
