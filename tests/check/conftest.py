import json

import pytest

from tests.support.check_releases import NEW, OLD, VERSIONS
from tests.support.plugin_model import write_files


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
