"""Inference between published vLLM releases, against where a plugin's maintainers sent their imports."""

from collections import Counter

from tools.bench import infer


def test_moved_names_go_where_the_maintainers_sent_them():
    verdicts = list(infer.verdicts())
    counts = Counter(verdict for verdict, _ in verdicts)

    assert [line for verdict, line in verdicts if verdict in ("wrong", "trapped")] == []
    assert counts["avoided"]
    assert counts["right"] >= infer.GOAL * (counts["right"] + counts["missed"]) > 0
