"""Annotations point at the right file, and users' text stays text in every output."""

import json
import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from patchkit.manifests.loading import load
from patchkit.output import streams

HOSTILE = "a ##[error]b\n::error::c\n \t\u2003::add-mask::d\r::warning::e\x85::notice::f\x1b[2J %0A,`*<b>[x](y)|"
BROKEN = "patchkit: 1\npatches:\n  p: {edit: 'lib:gone', find: x, with: y}\n"


def commands(output):
    """The lines that GitHub's runner would obey, other than those that switch commands off and on."""
    found, resume = [], None
    for line in re.split("\r\n|\r|\n", output):
        match = re.match(r"\s*::([^ :]+).*?::(.*)", line) or re.search(r"##\[([^ \]]+)[^\]]*\](.*)", line)
        if match and resume:
            resume = None if match[1] == resume else resume
        elif match and match[1] == "stop-commands":
            resume = match[2]
        elif match:
            found.append(line)
    assert resume is None
    return found


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for name in ("GITHUB_ACTIONS", "GITHUB_WORKSPACE", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "up/lib").mkdir(parents=True)
    (tmp_path / "up/lib/__init__.py").write_text('def f():\n    """\n    ::error::a\n    ##[error]b"""\n    return 1\n')
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("marks", "workspace", "expected"),
    [
        (["work/repo"], None, "plugin/"),
        (["work/repo"], "work/repo", "plugin/"),
        (["work/repo", "."], "work", "plugin/"),  # checked out in a subfolder
        ([], "work/repo", "plugin/"),  # checked out with no git
        (["work/repo", "work/repo/plugin"], "work/repo", "plugin/"),  # a submodule
        (["work/repo"], "up", "plugin/"),
        ([], None, "../"),
    ],
)
def test_annotations_count_from_the_top_of_the_repository(command, tmp_path, monkeypatch, marks, workspace, expected):
    plugin = tmp_path / "work/repo/plugin"
    (plugin / "inner").mkdir(parents=True)
    (plugin / "m.yaml").write_text(BROKEN)
    (plugin / "use.py").write_text("from lib import gone\n")
    for folder in marks:
        (tmp_path / folder / ".git").touch()
    if workspace:
        (tmp_path / "link").symlink_to(tmp_path / workspace)
        monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path / "link"))
    monkeypatch.chdir(plugin / "inner")
    options = "--against", tmp_path / "up", "--format", "github"
    assert f"::error file={expected}m.yaml,line=3," in command("lint", "../m.yaml", *options)[1]
    assert f"::error file={expected}use.py,line=1," in command("check", plugin / "use.py", *options)[1]


@pytest.mark.parametrize("style", ["text", "json", "markdown", "github"])
def test_no_text_in_a_report_starts_a_command(command, tmp_path, monkeypatch, style):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    name = "::error::" + HOSTILE
    patch = {"edit": "lib:f", "find": "'''\n::error::x\n##[error]y'''", "with": "1", "why": name, "upstream": name}
    (tmp_path / f"{name}.yaml").write_text(json.dumps({"patchkit": 1, "patches": {"p": patch}}))
    (tmp_path / f"{name}.py").write_text("from lib import gone  # ##[error]z\n")
    (tmp_path / "up").rename(tmp_path / name)
    for arguments in (("lint", f"{name}.yaml"), ("check", f"{name}.py")):
        status, output, error = command(*arguments, "--against", name, "--format", style)
        assert status == 1 and "\x1b" not in output + error and "##[" not in output + error
        own = [re.sub("=[^,:]*|(?<=.::).*", "", line) for line in commands(output + error)]
        assert own == (["::error file,line,title::"] if style == "github" else [])
        if style == "json":
            [[row]] = json.loads(output).values()
            assert row["file"].endswith(arguments[1])


def test_markdown_renders_as_the_text_itself(command, tmp_path):
    why = "::error::`a` *b* <img src=x> [c](d) | ##[e] &amp; _f_ ~g~ \\"
    patch = {"edit": "lib:gone", "find": "x", "with": "y", "why": why}
    (tmp_path / "m.yaml").write_text(json.dumps({"patchkit": 1, "patches": {"p": patch}}))
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(command("lint", "m.yaml", "--against", "up", "--format", "markdown")[1])  # fmt: skip
    texts = [child.content for token in tokens for child in token.children or () if child.type == "text"]
    assert why in texts and f"why: {why}" in texts


@pytest.mark.parametrize(
    "arguments",
    [
        ["lint", HOSTILE],
        ["lint", "m.yaml", "--against", HOSTILE],
        ["lint", "m.yaml", "--against", f"git+{HOSTILE}"],
        ["lint", "m.yaml", "--" + HOSTILE.replace(" ", "")],
        ["check", HOSTILE, "--against", "up"],
        ["where", HOSTILE],
        ["run", "-m", HOSTILE, "--", "true"],
        ["doctor", "--traceback", HOSTILE],
    ],
)
def test_no_text_in_an_error_starts_a_command(upstream, arguments):
    (upstream.folder / "m.yaml").write_text(BROKEN)
    done = upstream.cli(*arguments, text=False)
    output = (done.stdout + done.stderr).decode()
    assert done.returncode and "add-mask" in output and commands(output) == []


def test_no_text_in_the_error_of_an_import_starts_a_command(upstream):
    upstream.write("lib/__init__.py")
    patch = {"edit": "lib:gone", "find": "x", "with": "y", "why": HOSTILE}
    (upstream.folder / "##[error]a.yaml").write_text(json.dumps({"patchkit": 1, "patches": {"p": patch}}))
    error = upstream.cli("run", "-m", "##[error]a.yaml", "--", sys.executable, "-c", "import lib").stderr
    assert "PatchError" in error and "##\\u005berror" in error and commands(error) == []


def test_a_marker_that_comes_in_pieces_is_defused(capsys):
    with streams.guarded():
        for piece in (" ", ":", ":error::a\n#", "#", "[error]b c::d"):
            print(piece, end="", file=sys.stderr)
    assert capsys.readouterr().err == " :\\u003aerror::a\n##\\u005berror]b c::d"


@pytest.mark.parametrize("tool", [["patch", "-p1"], ["git", "apply"]])
def test_a_diff_stays_exact_and_starts_no_command(command, tmp_path, monkeypatch, tool):
    (tmp_path / "m.yaml").write_text("patchkit: 1\npatches: {p: {edit: 'lib:f', find: return 1, with: return 2}}")
    plain = command("diff", "m.yaml", "--against", "up")[1]
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    fenced = command("diff", "m.yaml", "--against", "up")[1]
    assert len(commands(plain)) == 2 and commands(fenced) == [] and plain in fenced
    subprocess.run(tool, input=fenced, text=True, cwd=tmp_path / "up", check=True, capture_output=True)
    assert "return 2" in (tmp_path / "up/lib/__init__.py").read_text()


def test_a_printed_manifest_stays_exact_and_starts_no_command(command, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    (tmp_path / "a.diff").write_text(
        "--- a/lib/__init__.py\n+++ b/lib/__init__.py\n@@ -5 +5 @@\n-    return 1\n+    return '##[error]c'\n"
    )
    _, output, error = command("adopt", "a.diff", "--against", "up")
    [patch] = load(output.encode(), "m.yaml", "m")
    assert "'##[error]c'" in patch.entry.with_ and commands(output + error) == []
