"""`--baseline` and `--accept`, and the grouping of findings."""

import pytest

GONE = "import lib.gone\n"
BASELINE = ("--from", "old", "--baseline", "accepted.json")


def test_accepted_findings_survive_moved_lines_and_a_second_is_new(check):
    assert check(GONE, *BASELINE, "--accept") == []
    assert check("\n\nx = 1\n" + GONE, *BASELINE) == []
    assert check(GONE + "from lib.core import moved", *BASELINE) == [("missing-name", "lib.core:moved")]
    assert check(GONE + GONE, *BASELINE) == [("missing-module", "lib.gone")]


def test_accepting_drops_what_is_mended_and_keeps_files_that_were_not_checked(check, command):
    check(GONE, *BASELINE, "--accept", other=GONE)
    check("", "--from", "old", other=GONE)
    assert command("check", "plugin/main.py", "--against", "new", *BASELINE, "--accept")[0] == 0
    check(GONE, *BASELINE, other=GONE)
    assert [finding["file"] for finding in check.findings] == ["plugin/main.py"]


def test_a_baseline_holds_from_another_folder(check, command, tmp_path, monkeypatch):
    check(GONE, *BASELINE, "--accept")
    monkeypatch.chdir(tmp_path / "plugin")
    assert command("check", ".", "--against", "../new", "--from", "../old", "--baseline", "../accepted.json")[0] == 0


@pytest.mark.parametrize(
    ("content", "arguments", "words"),
    [
        (None, [], "add --accept to make it"),
        (b'{"name": "mine"}', ["--accept"], "this is no baseline"),
        (b'{\n"patchkit_baseline": 1,\n<<<<<<<', [], "accepted.json:3"),
        (b'{"patchkit_baseline": 2}', ["--accept"], "upgrade patchkit"),
    ],
)
def test_a_bad_baseline_is_refused_and_left_as_it_is(check, command, tmp_path, content, arguments, words):
    check(GONE)
    if content:
        (tmp_path / "accepted.json").write_bytes(content)
    status, _, errors = command("check", "plugin", "--against", "new", *BASELINE, *arguments)
    assert status == 2 and words in errors
    assert not content or (tmp_path / "accepted.json").read_bytes() == content


def test_findings_of_one_cause_are_one_item_in_the_terminal(check, command):
    assert len(check(GONE, other=GONE)) == 2
    _, output, _ = command("check", "plugin", "--against", "new")
    assert (output.count("missing-module"), "also at plugin/other.py:1" in output, "2 errors." in output) == (
        1,
        True,
        True,
    )
