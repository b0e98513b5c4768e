import pytest

from patchkit.merging import MarkerLabels, MergeConflict, has_markers, merge_lines

LABELS = MarkerLabels("fork", "old", "new")


def test_separate_changes_merge():
    assert merge_lines("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC", LABELS).text == "A\nb\nC"


def test_lines_that_both_sides_have_stand_outside_the_markers():
    merged = merge_lines("a\r\nb", "a\r\nboth\r\nours", "a\r\nboth\r\ntheirs", LABELS)
    lines = ["a", "both", "<<<<<<< fork", "ours", "||||||| old", "b", "=======", "theirs", ">>>>>>> new", ""]
    assert merged.text == "\r\n".join(lines)
    assert merged.conflicts == (MergeConflict(3, "", "both sides changed these lines"),)


def test_a_long_file_of_repeating_lines_merges():
    body = "0,\n1,\n" * 20_000
    merged = merge_lines(f"a\n{body}b\n{body}c\n", f"A\n{body}b\n{body}C\n", f"a\n{body}B\n{body}c\n", LABELS)
    assert merged.text == f"A\n{body}B\n{body}C\n"


@pytest.mark.parametrize(
    "text, expected",
    [("<<<<<<< fork\n", True), ("a\n>>>>>>>", True), ("a\r||||||| old\r", True), ("Title\n=======\n", False)],
)
def test_markers_are_recognised(text, expected):
    assert has_markers(text) is expected
