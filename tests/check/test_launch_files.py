"""`check` on what launches vLLM: scripts, Dockerfiles, YAML, units, .env files and Python."""

import json
import textwrap
from pathlib import Path

import pytest

from patchkit import cli


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Write files under `project`, and check them against an empty vLLM that has only a version."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATCHKIT_CACHE_DIR", str(tmp_path / "cache"))

    def release(version):
        Path(version, "vllm").mkdir(parents=True, exist_ok=True)
        Path(version, "vllm/__init__.py").write_text(f"__version__ = {version!r}\n")
        return version

    def run(files, *options, path="project", against="0.27.1", since=None, style="json"):
        for name, text in files.items():
            Path("project", name).parent.mkdir(parents=True, exist_ok=True)
            content = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
            Path("project", name).write_bytes(content)
        options = (*options, "--from", release(since)) if since else options
        run.status = cli.main(["check", path, "--against", release(against), "--format", style, *options])
        run.out, run.err = capsys.readouterr()
        run.findings = json.loads(run.out)["findings"] if style == "json" and run.out else []
        return [(finding["line"], finding["target"]) for finding in run.findings]

    run.release = release
    return run


LEFT_ALONE = {
    "current flags": "vllm serve m -tp 2 -O3 -O 2 --no-enable-prefix-caching -cc.mode=3 --dtype half",
    "a plugin's flag": "vllm serve m --my-plugin-option 1",
    "another program": "vllm serve m &\npython train.py --task x --device cuda",
    "after a pipe": "vllm serve m | tool --device 1; lm_eval --model vllm --device cuda",
    "another subcommand": "vllm bench serve --task x",
    "docker's own flags": "docker run --device /dev/kfd vllm/vllm-openai:latest --model m",
    "another entry point": "docker run --entrypoint python vllm/vllm-openai train.py --device cuda",
    "a comment": "# vllm serve m --swap-space 4\nvllm serve m  # --swap-space 4",
    "a message": 'echo "try vllm serve m --swap-space 4 with VLLM_USE_V1=0"',
    "a usage text": "cat <<EOF\nit's like: vllm serve m --swap-space 4\nEOF\nvllm serve m",
    "a reused variable": 'ARGS="--device cuda"\npython train.py $ARGS\nARGS="-tp 2"\nvllm serve m $ARGS',
    "an unused array": "OTHER=(--task x)\nvllm serve m",
    "current variables": "export VLLM_LOGGING_LEVEL=DEBUG VLLM_OF_MY_PLUGIN=1\nunset VLLM_USE_V1",
    "a probe": "if vllm serve --help | grep -q -- --swap-space; then A=--swap-space=4; fi\nvllm serve m $A",
    "a container's name": "docker run --name vllm --device /dev/kfd sglang --model m",
    "another tool's image": "docker run vllm-bench --task x",
    "free keys": """vllm serve m --hf-overrides '{"level": 1, "rope_scaling": {}}'""",
}


@pytest.mark.parametrize("script", LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_a_script_that_works_has_no_finding(check, script):
    assert check({"run.sh": script}) == []
    assert check.status == 0


SWAP, TASK, BACKEND = "--swap-space", "--task", "VLLM_ATTENTION_BACKEND"
SCRIPTS = {
    "continued": ("vllm serve m \\\n  --port 1 \\\n  --swap-space 4", [(3, SWAP)]),
    "equals and underscores": ("/opt/bin/vllm serve m --swap_space=4", [(1, SWAP)]),
    "as a module": ("nohup python3 -u -m vllm.entrypoints.openai.api_server --task embed >log 2>&1 &", [(1, TASK)]),
    "after a redirection": ("vllm serve m 2>&1 --task embed", [(1, TASK)]),
    "negative and short": ("vllm serve m --no-enable-reasoning -spec-draft-tp 1", [(1, "--no-enable-reasoning"), (1, "-spec-draft-tp")]),
    "a choice": ("vllm serve m --convert reward", [(1, "--convert=reward")]),
    "a dotted key": ("vllm serve m -cc.level 3", [(1, "CompilationConfig.level")]),
    "dotted -O": ("vllm serve m -O.mode=3", [(1, "-O.KEY")]),
    "JSON": ("""vllm serve m --compilation-config '{\n"pass_config": {"enable_noop": true}}'""", [(2, "PassConfig.enable_noop")]),
    "an array": ('args=(\n  -tp 2  # it\'s two\n  --swap-space 4\n)\nargs+=(--task x)\nvllm serve m "${args[@]}"', [(3, SWAP), (5, TASK)]),
    "both branches": ('if x; then A="--task x"\nelse A="--swap-space 4"; fi\nvllm serve m $A', [(1, TASK), (2, SWAP)]),
    "a growing command": ('CMD="vllm serve m"\nCMD="$CMD --task x"\nCMD+=" --swap-space 4"\neval $CMD', [(2, TASK), (3, SWAP)]),
    "a default": ('A=${A:-"--task x"}\nvllm serve m $A', [(1, TASK)]),
    "assigned later": ('go() {\n  vllm serve m $A\n}\nA="--task x"\ngo', [(4, TASK)]),
    "a function": ('go() {\n  vllm serve m "$@"\n}\ngo --task x\nother --device 1', [(4, TASK)]),
    "in quotes": ('srun bash -c "cd /x && vllm serve m \\\n --task x"', [(2, TASK)]),
    "a here-document": ("ssh host <<'EOF'\nvllm serve m --task x\nEOF", [(2, TASK)]),
    "docker": (f"docker run --device /dev/kfd -e {BACKEND}=FLASHINFER \\\n vllm/vllm-openai:v0.9.2 --task x", [(1, BACKEND), (2, TASK)]),
    "one's own image": ("docker run --rm my-vllm --model m --task x", [(1, TASK)]),
    "a program in a variable": ('"${VLLM_BIN}" serve m --task x', [(1, TASK)]),
    "Slurm": (f"#!/bin/bash\n#SBATCH --export=ALL,{BACKEND}=X\nsrun --task 1 vllm serve m", [(2, BACKEND)]),
    "a prefix": (f"{BACKEND}=FLASHINFER vllm serve m", [(1, BACKEND)]),
    "CRLF": ("vllm serve m \\\r\n --task x\r\n", [(2, TASK)]),
}  # fmt: skip


@pytest.mark.parametrize(("script", "expected"), SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_is_told_what_it_lost(check, script, expected):
    assert check({"run.sh": script}) == expected


FILES = {
    "Dockerfile": (
        f"""
        FROM vllm/vllm-openai:v0.9.2
        ENV A=1 \\
            # it's a comment
            {BACKEND}=FLASHINFER
        ENV VLLM_USE_V1 0
        RUN tool --device 1
        CMD ["--model", "m", \\
             "--task", "embed"]
        """,
        [(4, BACKEND), (5, "VLLM_USE_V1"), (8, TASK)],
    ),
    "gpu.Dockerfile": ('FROM x\nENTRYPOINT ["vllm", "serve"]\nCMD ["m", "--task=x"]', [(3, TASK)]),
    "Containerfile": ("FROM x\nCMD vllm serve m \\\n  --task x", [(3, TASK)]),
    "compose.yaml": (
        f"""
        x-base: &base
          image: vllm/vllm-openai:${{TAG:-latest}}
        services:
          one:
            <<: *base
            command: >
              --model m
              --swap-space 4
            environment:
              - {BACKEND}=FLASHINFER
          two:
            image: mine
            command: --task x
            environment: {{VLLM_USE_V1: 0}}
        """,
        [(8, SWAP), (10, BACKEND), (14, "VLLM_USE_V1")],
    ),
    "deployment.yml": (
        f"""
        kind: Service
        ---
        containers:
          - name: one
            command: [vllm, serve]
            args:
              - m
              - --task=embed
            env:
              - name: {BACKEND}
                value: FLASHINFER
          - name: two
            command: [sh, -c]
            args:
              - |
                tool --device 1
                vllm serve m \\
                  --swap-space 4
          - name: three
            image: vllm/vllm-openai
            command: [python, train.py, --device, cuda]
        """,
        [(8, TASK), (10, BACKEND), (18, SWAP)],
    ),
    "chart.yaml": (
        """
        - name: {{ .Release.Name }}
          image: "vllm/vllm-openai:{{ .Values.tag }}"
          args:
          {{- if .Values.swap }}
            - --swap-space
            - {{ .Values.swap | quote }}
          {{- end }}
        """,
        [(5, SWAP)],
    ),
    "values.yaml": ("vllmConfig:\n  extraArgs: [--task, embed]\nrouter:\n  extraArgs: [--device, x]", [(2, TASK)]),
    "serve.yaml": (
        "model: m\nswap_space: 4\ndisable-log-requests: false\ncompilation-config:\n  level: 3",
        [(2, SWAP), (5, "CompilationConfig.level")],
    ),
    "training.yaml": ("model: m\ndevice: cuda\ntask: x\nlearning_rate: 1\nmax_model_len: 2\n# not for vllm", []),
    "vllm.service": (
        f"""
        [Unit]
        Description=vLLM's server
        [Service]
        ExecStart=-/usr/bin/vllm serve m \\
          --task embed $MORE
        Environment="{BACKEND}=FLASHINFER" "MORE=--swap-space 4"
        """,
        [(5, TASK), (6, SWAP), (6, BACKEND)],
    ),
    ".env": (f'{BACKEND}=FLASHINFER\nVLLM_EXTRA_ARGS="--task x"\nOTHER_ARGS="--device 1"', [(1, BACKEND), (2, TASK)]),
    "start": ("#!/usr/bin/env bash\nvllm serve m --task x", [(2, TASK)]),
    "builder.py": (
        """
        def command(config, usage):
            words = [str(config.vllm_path), "serve", config.model]
            if config.quiet:
                words.append("--disable-log-requests")
            if "--swap-space" in usage:
                words += ["--swap-space", "4"]
            words.extend(["--task", config.task])
            words = ["train"]
            words.append("--device")
        """,
        [(4, "--disable-log-requests"), (7, TASK)],
    ),
    "main.py": (
        f"""
        import os, subprocess, vllm
        os.environ["{BACKEND}"] = "FLASHINFER"
        os.environ.setdefault("VLLM_LOGGING_LEVEL", "DEBUG")
        subprocess.Popen(["vllm", "serve", os.getcwd(),
                          "--task", "embed"], env=dict(os.environ, VLLM_USE_V1="0"))
        subprocess.run(["train", "--device", "cuda"])
        if vllm.__version__ == "0.9.2":
            os.environ["VLLM_USE_V1"] = "0"
        """,
        [(2, BACKEND), (5, TASK), (5, "VLLM_USE_V1")],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_is_read_in_a_folder_and_by_name(check, name):
    text, expected = FILES[name]
    assert check({name: text, "other.sh": "vllm serve m"}) == expected
    if name != "training.yaml":
        assert check({}, path=f"project/{name}") == expected


def test_a_config_file_is_read_because_a_script_names_it(check):
    files = {"run.sh": "vllm serve --config conf/a.yaml", "conf/a.yaml": "task: embed\nplugin-option: 1"}
    assert check(files, path="project/run.sh") == [(1, TASK)]
    assert check.findings[0]["file"] == "project/conf/a.yaml"


def test_only_what_the_checked_release_lost_counts(check):
    script = {"run.sh": "vllm serve m --task x \\\n --swap-space 4"}
    assert check(script, against="0.9.2") == []
    assert check(script, against="0.13.0") == [(1, TASK)]
    assert check(script, since="0.13.0") == [(2, SWAP)]
    assert check(script, since="0.27.1") == []
    assert check(script, "--blame", since="0.9.2") == [(1, TASK), (2, SWAP)]
    assert [finding["since"] for finding in check.findings] == ["vllm==0.13.0", "vllm==0.18.0"]


def test_a_fork_that_kept_a_flag_has_it(check):
    source = Path(check.release("0.27.1+fork"), "vllm/engine/arg_utils.py")
    source.parent.mkdir()
    source.write_text('parser.add_argument("--task")\n')
    assert check({"run.sh": "vllm serve m --task x --swap-space 4"}, against="0.27.1+fork") == [(1, SWAP)]


@pytest.mark.parametrize(
    ("script", "severity"),
    [
        ("vllm serve m --swap-space 4", "error"),
        ("vllm serve m --limit-mm-per-prompt image=2", "error"),
        (f"export {BACKEND}=FLASHINFER", "error"),
        ("export VLLM_USE_V1=0", "error"),
        ("export VLLM_USE_V1=1", "warning"),
        ("export VLLM_RPC_TIMEOUT=100", "warning"),
        (f"{BACKEND}=FLASHINFER\nvllm serve m --attention-backend ${BACKEND}", "warning"),
    ],
)
def test_an_error_is_what_fails_or_silently_changes(check, script, severity):
    check({"run.sh": script})
    assert [finding["severity"] for finding in check.findings] == [severity]
    assert check.status == (severity == "error")


def test_a_variable_that_became_the_plugins_own_is_left_alone(check):
    assert check({"run.sh": "export VLLM_SKIP_WARMUP=true"}) == [(1, "VLLM_SKIP_WARMUP")]
    assert check({"plugin.py": 'import os\nos.getenv("VLLM_SKIP_WARMUP")'}) == []
    assert check({"plugin.py": 'def env_bool(name): ...\nenv_bool("VLLM_SKIP_WARMUP")'}) == []


@pytest.mark.parametrize(
    ("name", "setting", "successor"),
    [
        ("run.sh", f"export {BACKEND}=FLASHINFER", "vllm serve m --attention-backend FLASHINFER"),
        ("main.py", 'import os\nos.environ["VLLM_TORCH_PROFILER_DIR"] = "x"', 'config = {"torch_profiler_dir": "x"}'),
    ],
)
def test_a_lost_variable_beside_its_successor_is_only_a_warning(check, name, setting, successor):
    check({name: setting})
    assert [finding["severity"] for finding in check.findings] == ["error"]
    check({name: f"{setting}\n{successor}"})
    assert [finding["severity"] for finding in check.findings] == ["warning"]


def test_what_compat_serves_is_no_finding(check):
    script = "vllm serve m --swap-space 4 --enable-lora-bias"
    program = f'import os\nos.environ["{BACKEND}"] = "FLASHINFER"'
    assert check({"run.sh": script, "main.py": program}, "--compat", "vllm==0.9") == [(1, "--enable-lora-bias")]
    wrapped = {"run.sh": f"patchkit run --compat vllm==0.9 -- {script}"}
    assert check(wrapped, path="project/run.sh") == [(1, "--enable-lora-bias")]


def test_a_comment_on_or_above_a_command_suppresses(check):
    script = """
        vllm serve a --task x  # patchkit: ignore[lost-flag]
        vllm serve b --task x  # patchkit: ignore[lost-variable]
        # patchkit: ignore
        vllm serve c \\
          --task x \\
          --port 1
        vllm serve d --task x
        """
    assert check({"run.sh": script}) == [(2, TASK), (7, TASK)]
    assert check({"run.sh": "# patchkit: ignore-file\n\nvllm serve --task x"}) == []


def test_a_baseline_accepts_findings_of_scripts(check):
    assert check({"run.sh": "vllm serve m --task x"}, "--baseline", "b.json", "--accept") == []
    moved = {"run.sh": "\n\nset -e\nvllm serve m --task x\nvllm serve m --swap-space 4"}
    assert check(moved, "--baseline", "b.json") == [(3, SWAP)]


def test_text_and_annotations_name_the_line_the_release_and_the_successor(check):
    check({"run.sh": "vllm serve m --disable-log-requests"}, style="text")
    assert "project/run.sh:1: error: lost-flag: --disable-log-requests" in check.out
    assert "vllm 0.17.0 removed" in check.out and "--no-enable-log-requests" in check.out
    check({}, style="github")
    assert check.out.startswith("::error file=project/run.sh,line=1")


def test_broken_yaml_is_an_error_only_if_it_was_named(check):
    assert check({"a.yaml": "vllm: [\nb: : :", "run.sh": "vllm serve m"}) == []
    check({}, path="project/a.yaml")
    assert [finding["code"] for finding in check.findings] == ["syntax-error"]


@pytest.mark.parametrize("name", ["a.sh", "a.yaml", "Dockerfile"])
@pytest.mark.parametrize(
    "content",
    [b"\xff\x00\"'(", b'"$(' * 2000, b"- " * 1500, b"a: &a [*a]\n<<: *a", b'A="$A $A"\n' * 60, b"cat <<E\n" * 1500],
    ids=["binary", "quotes", "brackets", "cycle", "doubling", "here-documents"],
)
def test_no_content_is_a_crash(check, name, content):
    assert check({name: b"# vllm\n" + content}) == []
    assert check.status == 0
