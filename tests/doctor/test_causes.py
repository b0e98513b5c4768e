"""What `doctor --traceback` makes of each kind of error, and what it must not claim."""

import re
import subprocess
import sys

import pytest

from patchkit.doctor import tracebacks
from patchkit.doctor.log_rules import known_change
from tools.bench import diagnoses

SITE = "/opt/venv/lib/python3.11/site-packages"
SCRIPT = ("/srv/main.py", "<module>", "main()")
SERVER = "INFO 01-01 00:00:00 [api_server.py:1] vLLM API server version {}\n"


def traceback(error, *frames, prefix=""):
    lines = ["Traceback (most recent call last):"]
    for file, function, source in frames or [SCRIPT]:
        lines += [f'  File "{file}", line 1, in {function}', f"    {source}"]
    return "".join(f"{prefix}{line}\n" for line in [*lines, *error.splitlines()])


def diagnose(log):
    """Code, severity and target of each finding -> all that it says."""
    findings = tracebacks.diagnose(log, "log")
    return {(one.code, one.severity, one.target): f"{one.message} {one.suggestion}" for one in findings}


def codes(log):
    return [code for code, _, _ in diagnose(log)]


@pytest.fixture
def run(tmp_path):
    """Write files, really run `main.py` among them, and return its log."""

    def run(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        env = {"PYTHONPATH": str(tmp_path / "site-packages"), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run([sys.executable, "-S", tmp_path / "main.py"], env=env, capture_output=True, text=True)
        assert done.returncode == 1
        return done.stderr

    return run


@pytest.mark.parametrize(
    ("name", "share", "wrong"),
    [
        ("reproduced", 1, []),
        ("pasted", 0.9, []),
        ("pasted-later", 0.9, []),
        ("pasted-third", 0.85, []),
        ("pasted-fourth", 0.8, ["custom-pipelines"]),
        ("pasted-fifth", 0.8, []),
    ],
)
def test_real_logs_get_their_cause(name, share, wrong):
    grades = {case.id: diagnoses.grade(case, diagnoses.findings_of(case)) for case in diagnoses.cases(name)}
    missed = {id: grade for id, grade in grades.items() if grade != "right"}

    assert len(grades) - len(missed) >= share * len(grades), missed
    assert {id for id, grade in missed.items() if grade == "wrong"} <= set(wrong)


@pytest.mark.parametrize("source", ["x = torch.float3", "getattr(torch, config.dtype)"])
@pytest.mark.parametrize("file", ["/srv/main.py", f"{SITE}/torch/hub.py"])
def test_no_reinstall_is_advised_for_a_name_that_does_not_exist(file, source):
    if file.startswith(SITE) and "float3" in source:
        file = f"{SITE}/trainer/run.py"
    lazy = (f"{SITE}/torch/__init__.py", "__getattr__", "raise AttributeError(f'module {__name__} has no {name}')")
    error = "AttributeError: module 'torch' has no attribute 'float3'. Did you mean: 'float32'?"

    [finding] = tracebacks.diagnose(traceback(error, (file, "main", source), lazy), "log")

    assert finding.code == ("version-skew" if "trainer" in file else "unknown-name")
    assert (finding.target, finding.file) == ("torch:float3", file)
    assert not re.search("uninstall|reinstall|install it again", finding.message + finding.suggestion)


@pytest.mark.parametrize(
    "log",
    [
        "train.py: error: unrecognized arguments: --task=embed",
        "vllm: error: unrecognized arguments: --dtype auto --all2all-backend naive",
        traceback("TypeError: make() got an unexpected keyword argument 'best_of'"),
        traceback("TypeError: Unexpected keyword argument 'best_of'", ("/srv/a.py", "f", "Options(best_of=1)")),
        traceback("AttributeError: 'Job' object has no attribute 'seen_tokens'"),
        traceback("KeyError: 'default'"),
        traceback("TypeError: 'NoneType' object is not callable", ("/srv/a.py", "f", "current_platform.is_mine()")),
        traceback("AttributeError: 'Job' object has no attribute 'pad_token_id'"),
        traceback("ValueError: resize requires scale >= 1"),
        traceback("ImportError: cannot import name 'a' from partially initialized module 'mine' (/srv/mine.py)"),
        traceback("ValidationError: 1 validation error for ModelConfig\nmine\n  Extra inputs are not permitted"),
        "ERROR 01-01 00:00:00 [a.py:1] Skipping: ModuleNotFoundError: No module named 'x'\n" + traceback("KeyError: 1"),
    ],
)
def test_a_mere_likeness_gets_no_verdict(log):
    assert codes(log) == ["unexplained"]


HF = f"{SITE}/transformers"


@pytest.mark.parametrize(
    ("error", "source", "inner", "cause"),
    [
        (
            "TypeError: 'NoneType' object is not callable",
            "if current_platform.is_cuda() or current_platform.is_hpu():",
            None,
            "vllm 0.10.0",
        ),
        ("ModuleNotFoundError: No module named 'vllm.worker'", "from vllm.worker.worker import Worker", None, "V0's"),
        ("AttributeError", "ids.shape[1]", (f"{HF}/tokenization_utils_base.py", "__getattr__"), "apply_chat_template"),
        ("AttributeError: 'BaseModelOutputWithPooling' object has no attribute 'norm'", "x.norm()", None, "pooler"),
        (
            "AttributeError: 'Mine' object has no attribute 'pad_token_id'",
            "config.pad_token_id",
            (f"{HF}/configuration_utils.py", "__getattribute__"),
            "transformers 5.0.0",
        ),
        (
            "ValueError: Some specified arguments are not used by the HfArgumentParser: ['--warmup_ratio', '0.1']",
            "parser.parse_args_into_dataclasses()",
            (f"{HF}/hf_argparser.py", "parse_args_into_dataclasses"),
            "transformers 5.15.0",
        ),
        (
            "RuntimeError: This function was deprecated since version 1.9 and is now removed.",
            "torch.symeig(a)",
            (f"{SITE}/torch/_linalg_utils.py", "_symeig"),
            "--compat torch==1.13",
        ),
        (
            "TypeError: object.__init__() takes exactly one argument (the instance to initialize)",
            "super().__init__(data_source)",
            None,
            "--compat torch==2.9",
        ),
    ],
)
def test_drift_is_named_where_the_message_hides_it(error, source, inner, cause):
    frames = [("/srv/main.py", "main", source), *([(*inner, "raise error")] if inner else [])]

    [finding] = tracebacks.diagnose(traceback(error, *frames), "log")

    assert (finding.code, finding.severity) == ("drift", "error")
    assert cause in f"{finding.message} {finding.suggestion}"
    assert finding.file in [file for file, _, _ in frames]


def test_each_refused_flag_has_its_own_finding():
    found = diagnose("vllm: error: unrecognized arguments: --swap_space 4 --disable-log-requests --enforce-eagre")

    assert list(found) == [
        ("drift", "error", "--swap-space"),
        ("drift", "error", "--disable-log-requests"),
        ("unknown-name", "error", "--enforce-eagre"),
    ]
    assert "you may mean --enforce-eager" in found["unknown-name", "error", "--enforce-eagre"]


def test_a_stated_version_tells_a_lost_name_from_one_that_is_yet_to_come():
    error = traceback(
        "ImportError: cannot import name 'Fp8LinearOp' from 'vllm.model_executor.layers.quantization.utils.w8a8_utils'"
    )

    [lost] = diagnose(SERVER.format("0.27.1") + error).values()
    [early] = diagnose(SERVER.format("0.7.0") + error).values()
    assert "came with" not in lost
    assert "came with vllm 0.8.0, and 0.7.0 is older" in early


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("Unknown vLLM environment variable detected: VLLM_USE_V1", "VLLM_USE_V1"),
        ("The following fields were present in the request but ignored: {'mine', 'guided_json'}", "guided_json"),
    ],
)
def test_an_ignored_setting_is_a_warning_and_hides_no_error(line, target):
    warning = f"WARNING 01-01 00:00:00 [envs.py:1] {line}\n"

    [(code, severity, found)] = diagnose(warning)

    assert (code, severity) == ("drift", "warning") and found.endswith(target)
    assert codes(warning + traceback("MemoryError")) == ["unexplained", "drift"]


def test_pydantic_refuses_a_nested_field_inside_argparses_error():
    log = (
        "vllm serve: error: argument --compilation-config/-cc: 2 validation errors for CompilationConfig\n"
        "level\n  Unexpected keyword argument [type=unexpected_keyword_argument]\n"
        "    For further information visit the manual\n"
        "pass_config.enable_noop\n  Unexpected keyword argument [type=unexpected_keyword_argument]\n"
    )
    assert [target for _, _, target in diagnose(log)] == ["CompilationConfig.level", "PassConfig.enable_noop"]


def test_the_first_cause_of_a_chain_is_what_is_reported(run):
    program = "try:\n    {}\nexcept Exception as error:\n    raise RuntimeError(f'cannot load: {{error}}') from error"

    [text] = diagnose(run({"main.py": program.format("1 / 0")})).values()
    assert text.startswith("ZeroDivisionError") and "first cause of RuntimeError: cannot load" in text
    assert list(diagnose(run({"main.py": program.format("import absent")}))) == [("not-installed", "error", "absent")]


def installed(name, version, package, source="", requires=None):
    folder = f"site-packages/{name}-{version}.dist-info"
    metadata = f"Name: {name}\nVersion: {version}\n" + (f"Requires-Dist: {requires}\n" if requires else "")
    files = {f"{folder}/METADATA": metadata, f"{folder}/RECORD": f"{package}/__init__.py,,\n"}
    return files | {f"site-packages/{package}/__init__.py": source}


def test_a_log_from_this_machine_gets_the_unmet_pin_of_a_dependency(run, tmp_path):
    files = {"main.py": "import app"} | installed("app", "1", "app", "import tok", "tok")
    files |= installed("tok", "1.0", "tok", "from hub import download", "the-hub<2") | installed(
        "the_hub", "2.1", "hub"
    )
    log = run(files)

    assert "tok 1.0 requires the-hub<2, but the-hub 2.1" in diagnose(log)["unmet-pin", "error", "the-hub"]

    # The same path with other files is another machine, whose metadata this one does not have.
    elsewhere = diagnose(log.replace("    import tok", "    import tok, more"))
    assert "It is tok that asks for hub:download" in elsewhere["version-skew", "error", "hub:download"]


def test_a_missing_dependency_gets_its_pin(run):
    log = run({"main.py": "import app"} | installed("app", "1", "app", "import tok", "tok>=3"))
    assert "pip install 'tok>=3'" in diagnose(log)["not-installed", "error", "tok"]


@pytest.mark.parametrize(
    ("file", "program"),
    [
        ("vllm/notes.txt", "from vllm import LLM"),
        ("vllm/notes.txt", "import vllm\nvllm.LLM"),
        ("vllm/__init__.py", "from vllm.config import ModelConfig"),
        ("torch.py", "import torch.nn"),
        ("transformers.py", "from transformers import pipeline"),
        ("hub.py", "import tok"),
    ],
)
def test_a_file_or_a_folder_that_hides_a_package(run, file, program):
    files = {"main.py": program, file: ""} | installed("tok", "1", "tok", "from hub import download")
    assert list(diagnose(run(files))) == [("shadowed", "error", re.split("[./]", file)[0])]


def test_a_users_own_module_hides_nothing(run):
    assert codes(run({"main.py": "from helpers import absent", "helpers.py": ""})) == ["unknown-name"]


@pytest.mark.parametrize(
    ("prefix", "function", "code"),
    [
        ("(RayWorkerWrapper pid=5) ", "load_model", "missed-workers"),
        ("", "run_engine_core", "missed-workers"),
        ("(APIServer pid=5) ", "create_engine_config", "unknown-name"),
        ("", "load_model", "unknown-name"),
    ],
)
def test_a_registration_missed_the_workers_only_if_a_worker_complains(prefix, function, code):
    error = "ValueError: Model architectures ['Mine'] are not supported for now."
    assert codes(traceback(error, (f"{SITE}/vllm/a.py", function, "f()"), prefix=prefix)) == [code]


@pytest.mark.parametrize(
    ("guard", "workers", "is_lost"),
    [
        ("if __name__ == '__main__':", "(Worker pid=5) Overriding VLLM_WORKER_MULTIPROC_METHOD to 'spawn'", True),
        ("if True:", "(Worker pid=5) Overriding VLLM_WORKER_MULTIPROC_METHOD to 'spawn'", False),
        ("if __name__ == '__main__':", "(Worker pid=5) forked", False),
        ("if True:", "(RayWorkerWrapper pid=5) ready", True),
    ],
)
def test_a_monkeypatch_is_lost_where_workers_do_not_run_it(run, guard, workers, is_lost):
    program = f"from vllm.v1.sample import Sampler\n{guard}\n    Sampler.pick = min\nassert False"
    log = run({"main.py": program, "site-packages/vllm/v1/sample.py": "class Sampler: pass"})

    assert codes(f"{workers}\n{log}") == ["unexplained", *["missed-workers"] * is_lost]


def test_other_tools_frames_name_the_package_that_asks():
    error = "ImportError: cannot import name 'gone' from 'hub'"
    ipython = f"File {SITE}/tok/a.py:3, in load()\n      2 x = 1\n----> 3 from hub import gone\n\n{error}"
    from_pytest = f"{SITE}/tok/a.py:3: in load\n    from hub import gone\nE   {error}"
    old_ipython = f"{SITE}/tok/a.py in load()\n----> 3 from hub import gone\n      4\n\n{error}"
    rich = f"│ {SITE}/tok/a.py:3 in load │\n│      │\n│ ❱ 3 │   from hub import gone │\n╰───╯\n{error}"

    for log in (ipython, old_ipython, from_pytest, rich):
        assert "It is tok that asks" in diagnose(log)["version-skew", "error", "hub:gone"]


def test_every_known_change_is_well_formed():
    for known in known_change.changes():
        assert re.compile(known.error) and re.compile(known.near) and known.version.major < 100
        assert known.too_old in ("", "true") and bool(known.gained) != bool(known.lost)


@pytest.mark.parametrize(
    ("error", "source"),
    [
        ("KeyError: 'default'", "ROPE_INIT_FUNCTIONS[self.rope_type]"),
        ("AttributeError: 'Toy' object has no attribute 'all_tied_weights_keys'", "f()"),
        ("AttributeError: 'ToyConfig' object has no attribute 'pad_token_id'", "config.pad_token_id"),
        ("AttributeError: 'DynamicCache' object has no attribute 'seen_tokens'", "cache.seen_tokens"),
    ],
)
def test_a_models_own_code_is_given_the_compat_that_mends_it(error, source):
    [text] = diagnose(traceback(error, ("/cache/transformers_modules/toy.py", "forward", source))).values()
    assert "--compat transformers==4." in text


def test_a_name_whose_behaviour_changed_is_not_said_to_be_lost():
    error = "ImportError: cannot import name 'create_causal_mask' from 'transformers.masking_utils'"
    assert codes(traceback(error)) == ["unexplained"]
