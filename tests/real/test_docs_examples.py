import json
import re

from tools import stacks
from tools.store import ROOT


def test_the_manuals_manifests_apply_to_real_releases(command, tmp_path, monkeypatch):
    text = (ROOT / "README.md").read_text("utf-8") + (ROOT / "docs/manifests.md").read_text("utf-8")
    for index, block in enumerate(re.findall(r"(?s)```yaml\n(.*?)```", text)):
        (tmp_path / f"example{index}.yaml").write_text(block)
    (tmp_path / "my_plugin").mkdir()
    (tmp_path / "my_plugin/ops.py").write_text("def batched_count_greater_than(x, values): ...")
    monkeypatch.chdir(tmp_path)

    releases = ["--against", stacks.release("vllm", "0.27.1"), "--against", stacks.release("torch", "2.9.1")]
    status, output, _ = command("lint", ".", *releases, "--json")

    rows = json.loads(output)["patches"]
    assert status == 0 and {row["id"] for row in rows if row["state"] == "applies"} == {row["id"] for row in rows}
