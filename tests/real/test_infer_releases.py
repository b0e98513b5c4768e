"""Inference between published vLLM releases, against where a plugin's maintainers sent their imports."""

from collections import Counter

from tools import bench_infer


def test_moved_names_go_where_the_maintainers_sent_them():
    verdicts = list(bench_infer.verdicts())
    counts = Counter(verdict for verdict, _ in verdicts)

    assert [line for verdict, line in verdicts if verdict in ("wrong", "trapped")] == []
    assert counts["avoided"]
    assert counts["right"] >= bench_infer.GOAL * (counts["right"] + counts["missed"]) > 0
