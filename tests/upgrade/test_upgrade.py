"""`upgrade`, on a plugin with a moved import, a copied function and a patch of its own."""

import os
import re
import signal
import subprocess

import pytest
import yaml

from patchkit.fix.codemod import FixReport
from patchkit.output.findings import Finding
from patchkit.rebase import RebasePlan
from patchkit.upgrade import UpgradePlan, report
from tests.support.plugin_model import write_files
from tests.test_docs import Reader, pack

FINISH = """\
def finish(shared, routed, scale):
    routed = [each * scale for each in routed]
    total = [a + b for a, b in zip(shared, routed)]
    return [round(each / 3, 3) for each in total]
"""
PORT = "def port(base=80, step=1):\n    chosen = base + step * 8000\n    return min(chosen, 65535)\n"
FEE = "def price(amount):\n    fee = 2\n    return amount + fee\n"
OLD = {"__init__.py": "__version__ = '1.0'", "ops.py": FINISH, "utils.py": PORT + "gone = 1\n", "shop.py": FEE}
OLD["main.py"] = "from lib.shop import price\nfrom lib.utils import port\n"
NEW = {
    "main.py": "from lib.checkout import price\nfrom lib.net import port\n",
    "__init__.py": "__version__ = '2.0'",
    "ops.py": FINISH.replace("a + b", "a - b"),
    "utils.py": "",
    "net.py": PORT,
    "shop.py": "",
    "checkout.py": FEE,
}
PLUGIN = "from lib.utils import port\n\n\n" + FINISH.replace(", 3)", ", 1)")
PATCHES = "patchkit: 1\npatches:\n  no-fee:\n    edit: lib.shop:price\n    find: fee = 2\n    with: fee = 0\n"


@pytest.fixture
def upgrade(upstream, command, monkeypatch):
    write_files(upstream.folder / "old/lib", OLD)
    write_files(upstream.site / "lib", NEW)
    write_files(upstream.site / "plugin", {"main.py": PLUGIN, "patches.yaml": PATCHES})
    monkeypatch.chdir(upstream.folder)
    releases = ["--from", "old", "--onto", "site/lib"]
    return lambda *more: command("upgrade", "site/plugin", *releases, "-m", "site/plugin/patches.yaml", *more)


def contents(upstream):
    files = [*upstream.site.glob("plugin/*.*"), *upstream.folder.glob("patchkit-rebase/*")]
    return {file.name: file.read_text() for file in files}


def test_the_plugin_works_on_the_new_release_and_a_second_run_changes_nothing(upstream, upgrade):
    program = (
        "from plugin.main import *; import lib.checkout; print(port(), finish([9], [1], 2), lib.checkout.price(5))"
    )
    assert "cannot import name 'port'" in upstream.failure(program)
    status, output, _ = upgrade()
    assert status == 0
    assert re.findall(r"(?m)^#+ (.*)", output) == [
        "Upgrade from lib 1.0 to 2.0",
        "Done: copies merged (1)",
        "Done: upstream's changes followed (1)",
        "Done: patches rebased (1)",
    ]
    written = contents(upstream)
    assert upstream.output(program, written["patches.yaml"].partition("patches:\n")[2]) == "8080 [2.3] 5"

    status, output, _ = upgrade()
    assert (status, contents(upstream)) == (0, written)
    assert "0 files changed. Nothing is left" in output


def test_the_diff_is_what_would_be_written(upstream, upgrade):
    before = contents(upstream)
    status, diff, errors = upgrade("--diff")
    assert (status, contents(upstream)) == (0, before) and "2 files would change" in errors
    upgrade()
    subprocess.run(["patch", "-Rsp1"], input=diff, text=True, check=True)
    assert contents(upstream) == before


def test_what_is_left_is_listed_at_its_new_line_and_the_rest_is_written(upstream, upgrade):
    main = upstream.write(
        "plugin/main.py", PLUGIN.replace("import port", "import port, gone").replace("a + b", "a * b")
    )
    status, output, _ = upgrade()
    lines = main.read_text().splitlines()
    assert status == 1 and "from lib.net import port" in lines
    line = lines.index("from lib.utils import gone") + 1
    assert f"- [ ] **missing-name: lib.utils:gone** (site/plugin/main.py:{line})" in output
    assert "conflicts with yours" in output and "\n  +    total = [a - b for" in output


def test_a_move_that_the_plugins_manifest_bridges_is_not_written_into_it(upstream, upgrade):
    upstream.write("plugin/patches.yaml", PATCHES + "  port:\n    moved: lib.utils:port\n    to: lib.net:port\n")
    assert upgrade()[0] == 0
    assert "from lib.utils import port" in contents(upstream)["main.py"]


def test_a_conflict_stops_it_with_nothing_written(upstream, upgrade):
    upstream.write("lib/shop.py", FEE.replace("fee = 2", "fee = 3"))
    before = contents(upstream)
    status, output, _ = upgrade()
    assert (status, contents(upstream)) == (1, before)
    assert "**conflict: patches/no-fee**" in output and "patchkit rebase" in output


def test_if_the_last_file_cannot_be_written_none_is(upstream, upgrade, monkeypatch):
    before, replace = contents(upstream), os.replace

    def failing(source, destination):
        if str(destination).endswith("main.py"):
            raise OSError(28, "No space left on device")
        replace(source, destination)

    monkeypatch.setattr(os, "replace", failing)
    status, output, errors = upgrade()
    assert (status, output, contents(upstream)) == (2, "", before)
    assert "No space left on device; no file was changed" in errors


def test_a_job_that_is_cancelled_between_two_files_ends_after_the_last(upstream, upgrade, monkeypatch):
    replace, at_the_end = os.replace, []

    def cancelled(source, destination):
        replace(source, destination)
        if str(destination).endswith("patches.yaml"):
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(os, "replace", cancelled)
    earlier = signal.signal(signal.SIGTERM, lambda *_: at_the_end.append(contents(upstream)))
    try:
        upgrade()
    finally:
        signal.signal(signal.SIGTERM, earlier)
    assert at_the_end == [contents(upstream)] and "from lib.net import port" in at_the_end[0]["main.py"]


def test_a_long_report_fits_a_pull_request_and_text_stays_text():
    findings = [Finding("bad-call", "error", f"lib:f{n}", "<b>.py", n, "@all " * 30) for n in range(1, 500)]
    document = report.render(UpgradePlan(RebasePlan({}), [], FixReport(), findings), "Upgrade", is_preview=False)
    assert len(document) < 65_536 and "### Left: errors (499)" in document and "more, for which" in document
    assert "<b>" not in document and " @all" not in document


def test_one_cause_is_one_task_and_quoted_names_are_code():
    findings = [Finding("bad-call", "error", "lib:f", f"{name}.py", 1, f"{name} lacks `__x__` *") for name in "ab"]
    document = report.render(UpgradePlan(RebasePlan({}), [], FixReport(), findings), "Upgrade", is_preview=False)
    assert "- [ ] **bad-call: lib:f** (a.py:1, b.py:1)<br>a lacks `__x__` \\*<br>b lacks `__x__` \\*\n" in document


def test_a_long_report_keeps_the_diffs_that_fit():
    diffs = ["+long\n" * 20_000, "+short"]
    findings = [Finding("stale-copy", "warning", "lib:f", "a.py", n, f"f:\n{diff}") for n, diff in enumerate(diffs, 1)]
    document = report.render(UpgradePlan(RebasePlan({}), [], FixReport(), findings), "Upgrade", is_preview=False)
    assert "+short" in document and "+long" not in document and "a.py:1" in document


def test_a_call_that_never_fitted_is_not_the_upgrades_business(upstream, upgrade):
    upstream.write("plugin/unused.py", "import lib.ops\n\n\ndef never():\n    lib.ops.finish()\n")
    status, output, _ = upgrade()
    assert status == 0 and "unused.py" not in output


def test_a_merged_copy_is_listed_at_its_new_line(upstream, upgrade):
    main = upstream.write("plugin/main.py", PLUGIN.replace("import port", "import port, gone"))
    output = upgrade()[1]
    line = main.read_text().splitlines().index("def finish(shared, routed, scale):") + 1
    assert line == 5 and "**finish** (site/plugin/main.py:5)" in output


def test_the_manuals_example_and_its_scheduled_job(upstream):
    reader = Reader(upstream)
    name = "class MultiModalDataDict(dict):\n    def images(self, kind='image'):\n        return self.get(kind, [])\n"
    releases = {
        "0.18.1": {"multimodal/inputs.py": name},
        "0.23.0": {"multimodal/inputs.py": "", "inputs/llm.py": name},
    }
    for version, files in releases.items():
        [home] = (path.removesuffix(".py").replace("/", ".") for path, text in files.items() if text)
        files["engine.py"] = f"from vllm.{home} import MultiModalDataDict\n"
        write_files(upstream.folder / version / "vllm", {"__init__.py": "", **files})
        pack(upstream.folder / version, version, reader.wheels)
    reader.follow("docs/maintaining.md", stop="## See what a release breaks")

    steps = yaml.safe_load((reader.folder / ".github/workflows/upgrade.yaml").read_text())["jobs"]["upgrade"]["steps"]
    reader.env |= {"RUNNER_TEMP": str(upstream.folder), "GITHUB_STEP_SUMMARY": str(upstream.folder / "summary")}
    for step in steps:
        if not step.get("run", "pip").startswith("pip"):
            reader.run(step["run"])
    assert "1 file changed" in (upstream.folder / "summary").read_text()
    assert "from vllm.inputs.llm import" in (reader.folder / "my_plugin/__init__.py").read_text()
