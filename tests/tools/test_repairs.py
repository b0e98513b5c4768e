"""The benchmark of repairs must credit a tool only with what it says at a break's place."""

import msgspec
import pytest

from patchkit.output.findings import Finding
from tools.bench.repairs import __main__ as repairs
from tools.bench.repairs import labels
from tools.bench.repairs.scoring import Found, how_found

RELEASES = {
    "vllm-1": "def take(size): ...\ndef give(size): ...\ndef scale(): return 1\nOLD = 0\n",
    "vllm-2": "def take(size, pool): ...\ndef give(size, pool): ...\ndef scale(): return 2\n",
    "plug-1": "import vllm\nvllm.take(1)\nvllm.give(1)\nvllm.scale()\n",
    "plug-2": "import vllm\nvllm.take(1, 2)\nvllm.give(1)\nvllm.scale() / 2\nfrom vllm import OLD\nvllm.OLD\n",
}
LABELS = """
project: plug
package: plug
upgrades:
  - before: "1"
    after: "2"
    from: "1"
    onto: "2"
    within: [plug/__init__.py]
    breaks:
      - {kind: call, upstream: "vllm:take", places: ["plug/__init__.py:2"], what: It wants a pool.}
      - {kind: meaning, upstream: "vllm:scale", places: ["plug/__init__.py:4"], what: It doubled.}
    verdicts:
      - {run: before, code: bad-call, target: "vllm:take", real: true, why: It raises.}
      - {run: before, code: bad-call, target: "vllm:give", real: false, why: Nothing runs it.}
"""


def test_an_upgrade_is_scored(tmp_path, monkeypatch):
    for name, source in RELEASES.items():
        package = tmp_path / name / name.partition("-")[0]
        package.mkdir(parents=True)
        (package / "__init__.py").write_text(source)
    (tmp_path / "plug-1/plug/unlabelled.py").write_text("import vllm\nvllm.take(1)\n")
    monkeypatch.setenv("TEST_STACKS_DIR", str(tmp_path / "store"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(repairs, "release", lambda project, version: tmp_path / f"{project}-{version}")
    plugin = msgspec.yaml.decode(LABELS, type=labels.Plugin)

    result = repairs.measure(plugin, plugin.upgrades[0], with_ty=True)

    assert list(repairs.recall_table([result], True))[1].split() == ["plug", "2", *["1", "50%"] * 4]
    *_, total = repairs.precision_table([result], True)
    assert total.split() == ["all", "2", "1", "50%", "0", "0", "2", "2", "2"]
    drawn = [line.split(": ")[1] for line in repairs.sample_of_ty([result], 30)]
    assert drawn == ["plug/__init__.py:2", "plug/__init__.py:3"]
    listed = [line.partition(" at ")[0].strip() for line in repairs.shortfalls(result)]
    assert listed[1:] == [
        "missed: meaning vllm:scale",
        "false, before: bad-call vllm:give",
        "unjudged, after: bad-call vllm:give",
        "unjudged, after: missing-name vllm:OLD",
    ]


@pytest.mark.parametrize(
    "code, severity, target, line, expected",
    [
        ("bad-call", "error", "up:Pool.take", 4, Found.NOT),
        ("bad-call", "error", "up:Pool.take_all", 2, Found.NOT),
        ("bad-call", "error", "up.moved:Pool.take", 3, Found.AS_ERROR),
        ("changed-type", "warning", "up:Pool.take", 2, Found.AS_WARNING),
        ("stale-copy", "warning", "up:Pool.take", 1, Found.AS_COPY),
        ("stale-copy", "warning", "up:Pool.take", 4, Found.NOT),
    ],
)
def test_a_finding_counts_at_the_place_and_about_the_thing(tmp_path, code, severity, target, line, expected):
    (tmp_path / "p.py").write_text("def f():\n    take(\n    )\ndef g(): ...\n")
    broken = labels.Break("call", "up:Pool.take", ["p.py:2-3"], "")

    assert how_found(broken, [Finding(code, severity, target, "p.py", line, "")], tmp_path) is expected


@pytest.mark.parametrize("project", labels.projects())
def test_the_labels_are_well_formed(project):
    assert labels.load(project).project == project
