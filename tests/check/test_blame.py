"""`check --blame`, on a repository and an index whose histories are known."""

import json
import sys

import pytest

from patchkit.check import checking
from tests.support.git_repositories import commit, git, git_fixture, repository  # noqa: F401
from tests.support.loopback_index import index_fixture  # noqa: F401
from tests.support.plugin_model import write_files

TOTAL = "def total(rows{}):\n    return round(sum(row * 2 for row in rows if row > 0), 2)\n"
A, B, C = (f"def {name}(): return '{name * 9}'\n" for name in "abc")


def write_plugin(folder, **files):
    write_files(folder / "plugin", {f"{name}.py": text for name, text in {"__init__": "", **files}.items()})


@pytest.fixture
def blame(tmp_path, command, monkeypatch):
    """Each finding's `since`, or else its `since_note`."""

    def run(old, new, *arguments):
        status, output, errors = command(
            "check", "plugin", "--from", old, "--against", new, "--blame", "--json", *arguments
        )
        assert status < 2, errors
        findings = json.loads(output)["findings"]
        assert all(bool(finding["since"]) != bool(finding["since_note"]) for finding in findings)
        return [finding["since"] or finding["since_note"] for finding in findings]

    monkeypatch.chdir(tmp_path)
    write_plugin(tmp_path, main="from lib.m import a\nfrom lib.m import b\nfrom lib.m import c")
    return run


@pytest.fixture
def change(tmp_path):
    """Commit to the repository `up`, which starts at v1.0. Returns the `since` that would blame the commit."""

    def run(subject, **modules):
        commit(folder, {f"lib/{name}.py": text for name, text in modules.items()})
        git(folder, "commit", "--amend", "--allow-empty", "-m", subject)
        return f"{git(folder, 'rev-parse', 'HEAD')} {subject}"

    folder = repository(tmp_path / "up")
    commit(folder, {"lib/m.py": A + B + C, "lib/sums.py": TOTAL.format(", x=0, y=0")}, "v1.0")
    return run


@pytest.fixture
def releases(index):
    for version, module in {"1.0": A + B + C, "1.1": A + B + C, "1.2": B + C, "1.3": B + C, "2.0": C}.items():
        index.publish(version, {"lib/__init__.py": b"", "lib/m.py": module.encode()})
    return index


def test_each_finding_has_its_commit_and_probes_are_shared(blame, change, monkeypatch):
    change("Nothing")
    first = change("Drop a and b", m=C)
    for _ in range(4):
        change("Nothing")
    last = change("Drop c", m="")
    checks, check_plugin = [], checking.check_plugin
    monkeypatch.setattr(
        checking, "check_plugin", lambda *given, **more: checks.append(1) or check_plugin(*given, **more)
    )
    assert blame("git+up@v1.0", "git+up@main") == [first, first, last]
    assert len(checks) <= 8  # the check itself, the two ends, and five of the six commits between
    checks.clear()
    assert blame("git+up@v1.0", "git+up@main") == [first, first, last]
    assert not checks


def test_breaks_behind_a_move_have_their_own_commits(blame, change, tmp_path):
    write_plugin(tmp_path, main="from lib.sums import total\ntotal([], x=1)\ntotal([], y=1)")
    without_x = change("Drop x", sums=TOTAL.format(", y=0"))
    moved = change("Move", sums="", maths=TOTAL.format(", y=0"))
    without_y = change("Drop y", maths=TOTAL.format(""))
    change("Nothing")
    assert blame("git+up@v1.0", "git+up@main") == [moved, without_x, without_y]


def test_a_name_is_gone_before_its_module_is(blame, change, tmp_path):
    without_a = change("Drop a", m=B + C)
    (tmp_path / "up/lib/m.py").unlink()
    without_m = change("Drop m")
    assert blame("git+up@v1.0", "git+up@main") == [without_a, without_m, without_m]


def test_a_test_of_the_version_does_not_blame_the_commit_after_the_tag(blame, change, tmp_path):
    write_plugin(tmp_path, main="import lib\nif lib.__version__ != '1.0':\n    from lib.m import a")
    change("Nothing", __init__="__version__ = version('lib')")
    without_a = change("Drop a", m="")
    assert blame("git+up@v1.0", "git+up@main")[-1] == without_a


def test_a_tag_on_a_side_branch_is_followed_to_where_it_parts(blame, change, tmp_path):
    parting = change("Drop a", m=B + C).split()[0]
    git(tmp_path / "up", "switch", "-c", "stable")
    change("Bring a back", m=A + B + C)
    git(tmp_path / "up", "switch", "main")
    without_b = change("Drop b", m=C)
    older = f"it is already reported against {parting}, where the two histories part"
    assert blame("git+up@stable", "git+up@main") == [older, without_b]


def test_a_subject_stays_text(change, command, blame):
    commit_id = change("[Core] <b>*x*</b> 100% \x1b[31m\r::error::y", m=B + C).split()[0]
    arguments = ("check", "plugin", "--from", "git+up@v1.0", "--against", "git+up@main", "--blame", "--format")
    text, markdown, github = (command(*arguments, style)[1] for style in ("text", "markdown", "github"))
    assert f"\n  since: {commit_id} [Core] <b>*x*</b> 100% " in text
    assert rf"since: {commit_id} \[Core\] &lt;b&gt;\*x\*&lt;/b&gt;" in markdown
    assert f"%0Asince: {commit_id} [Core] <b>*x*</b> 100%25 " in github
    assert not {"\x1b", "\r"} & set(text + markdown + github)
    assert len(github.splitlines()) == 2


def test_sources_without_a_history_say_so(blame, change, tmp_path):
    change("Drop a", m=B + C)
    write_files(tmp_path / "old", {"lib/__init__.py": "", "lib/m.py": A + B + C})
    [note] = blame("old", "git+up@main")
    assert note.startswith("there is no history between the two sources")
    change("Bring a back", m=A + B + C)
    assert blame("git+up@main", "git+up@main~") == ["git+up@main~ has no commit that git+up@main lacks"]
    git(tmp_path, "clone", "--depth=1", "--branch=v1.0", f"file://{tmp_path}/up", "shallow")
    change("Drop a again", m=B + C)
    git(tmp_path / "shallow", "fetch", "--depth=1", "origin", "main:main")
    [note] = blame("git+shallow@v1.0", "git+shallow@main")
    assert "no commit in common in this shallow clone; run `git -C shallow fetch --unshallow --tags`" in note


def test_each_finding_has_its_first_release(blame, releases):
    assert blame("lib==1.0", "lib@latest") == ["lib==1.2", "lib==2.0"]


def test_only_a_terminal_is_shown_the_steps(blame, releases, command, monkeypatch):
    arguments = ("check", "plugin", "--from", "lib==1.0", "--blame", "--against")
    assert command(*arguments, "lib==1.3")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "looking for 2 findings in lib==1.2\n" in command(*arguments, "lib==2.0")[2]


def test_a_published_release_is_found_in_a_repository_by_its_tag(blame, releases, change):
    without_a = change("Drop a", m=B + C)
    change("Nothing")
    assert blame("lib==1.0", "git+up@main") == [without_a]


def test_offline_a_release_that_is_not_cached_leaves_a_span(blame, releases, command):
    command("check", "plugin", "--from", "lib==1.0", "--against", "lib==2.0")
    releases.seen.clear()
    notes = blame("lib==1.0", "lib==2.0", "--offline")
    assert notes[0].startswith("it came after lib==1.0 and by lib==2.0, but lib==1.2 cannot be read: ")
    assert not releases.seen
    assert blame("lib==1.0", "lib==2.0") == ["lib==1.2", "lib==2.0"]
    assert blame("lib==1.0", "lib==2.0", "--offline") == ["lib==1.2", "lib==2.0"]


def test_only_findings_outside_the_baseline_are_blamed(blame, releases):
    assert blame("lib==1.0", "lib==1.3", "--baseline", "accepted.json", "--accept") == []
    assert blame("lib==1.0", "lib==2.0", "--baseline", "accepted.json") == ["lib==2.0"]


def test_a_finding_that_upstream_did_not_cause_is_not_blamed_on_it(blame, releases, tmp_path):
    write_plugin(tmp_path, main="def (")
    assert blame("lib==1.0", "lib==2.0") == ["it is already reported against lib==1.0"]


def test_without_the_flag_there_is_no_field_and_the_flag_needs_a_start(blame, releases, command):
    blame("lib==1.0", "lib==2.0")
    _, output, _ = command("check", "plugin", "--from", "lib==1.0", "--against", "lib==2.0", "--json")
    assert list(json.loads(output)["findings"][0]) == [
        "code",
        "severity",
        "target",
        "file",
        "line",
        "message",
        "suggestion",
    ]
    status, _, errors = command("check", "plugin", "--against", "lib==2.0", "--blame")
    assert status == 2
    assert "add --from" in errors


def test_a_finding_that_takes_the_type_checker_has_its_commit(blame, change, tmp_path):
    part = "class Part:\n    {}: int = 1\ndef parts() -> list[Part]: ...\n"
    start = change("Add parts", parts=part.format("size")).split()[0]
    write_plugin(tmp_path, main="from lib.parts import parts\nfor part in parts():\n    print(part.size)")
    change("Nothing")
    without_size = change("Drop size", parts=part.format("colour"))
    change("Nothing")
    assert blame(f"git+up@{start}", "git+up@main") == [without_size]


def test_each_package_is_searched_by_itself(blame, releases, tmp_path):
    write_files(tmp_path, {"old/other/__init__.py": A, "new/other/__init__.py": ""})
    write_plugin(tmp_path, main="from lib.m import a\nfrom other import a")
    release, note = blame("lib==1.0", "lib==2.0", "--from", "old", "--against", "new")
    assert release == "lib==1.2"
    assert note.startswith("there is no history")
