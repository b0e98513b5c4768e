"""Which of an old release's tests and names the benchmark counts."""

from tools.bench.old_tests import suites


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def test_files_are_chosen_by_their_place_and_their_text(tmp_path):
    chosen = {"tests/test_plain.py": "URL = 'http://localhost:1'", "tests/v1/core/test_cache.py": ""}
    left_out = {
        "tests/core/test_v0.py": "",
        "tests/v1/tpu/test_device.py": "",
        "tests/test_engine.py": "llm = LLM('model')",
        "tests/test_gpu.py": "DEVICES = [0]",
        "tests/test_download.py": "URL = 'https://host.invalid/a.png'",
        "tests/utils.py": "",
    }
    write(tmp_path, chosen | left_out)

    assert suites.unit_test_files(tmp_path) == list(chosen)


def test_each_file_counts_once_for_each_of_vllms_names(tmp_path):
    first = "import vllm.envs, vllm_other\nfrom vllm import LLM\ndef f():\n    from vllm import LLM as Again\n"
    write(tmp_path, {"tests/a.py": first, "examples/b.py": "from vllm import LLM\nfrom .vllm import own\n"})

    assert suites.imported_names(tmp_path) == {"vllm:LLM": 2, "vllm.envs": 1}
