"""Each environment is built for real, of stand-in packages, and examined by a fresh `patchkit doctor`."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys

import pytest

PLATFORMS = """
import os
from importlib.metadata import entry_points
class UnspecifiedPlatform: pass
class CudaPlatform: pass
active = os.environ.get("PROBES", "cuda").split()
for plugin in entry_points(group="vllm.platform_plugins"):
    try: plugin.load()()
    except Exception: pass
if len(active) > 1: raise RuntimeError(f"Only one platform plugin can be activated, but got: {active}")
current_platform = CudaPlatform() if active else UnspecifiedPlatform()
"""


@pytest.fixture
def site(upstream):
    def install(name, version, files, requires=(), plugin=None):
        for path, source in files.items():
            upstream.write(path, source)
        digests = {path: hashlib.sha256((upstream.site / path).read_bytes()).digest() for path in files}
        record = [
            f"{path},sha256={base64.urlsafe_b64encode(digest).decode().rstrip('=')},1"
            for path, digest in digests.items()
        ]
        folder = f"{name}-{version}.dist-info"
        lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {requirement}" for requirement in requires)]
        upstream.write(f"{folder}/METADATA", "\n".join(lines)), upstream.write(f"{folder}/RECORD", "\n".join(record))
        upstream.write(f"{folder}/entry_points.txt", f"[vllm.platform_plugins]\n{name} = {plugin}" if plugin else "")

    def stack(name="vllm", torch="2.5.1", cuda="cuda = '12.4'", device="nvidiactl", vllm_files=None, torch_files=None):
        files = {"vllm/__init__.py": "__version__ = '0.7.3'", "vllm/platforms.py": PLATFORMS, **(vllm_files or {})}
        install(name, "0.7.3", files, ["torch==2.5.1", "nvidia-ml-py"])
        install(
            "torch",
            torch,
            {"torch/__init__.py": "", "torch/version.py": f"__version__ = '{torch}'\n{cuda}", **(torch_files or {})},
        )
        (upstream.folder / "root/dev").mkdir(parents=True)
        (upstream.folder / "root/dev" / device).touch()

    def library(source, *flags):
        file = upstream.folder / "built.so"
        command = [
            "cc",
            "-shared",
            "-fPIC",
            "-xc",
            "-",
            "-o",
            file,
            "-Wl,--no-as-needed",
            f"-L{upstream.folder}",
            *flags,
        ]
        subprocess.run(command, input=source.encode(), check=True)
        return file.read_bytes()

    def needing(name):
        (upstream.folder / name).write_bytes(library("", f"-Wl,-soname,{name}"))
        return library("", f"-l:{name}")

    def doctor(*arguments, **options):
        before = {path: path.stat().st_mtime_ns for path in upstream.folder.rglob("*") if path.is_file()}
        done = upstream.cli("doctor", "--json", "--device-root", upstream.folder / "root", *arguments, **options)
        assert before == {path: path.stat().st_mtime_ns for path in upstream.folder.rglob("*") if path.is_file()}
        assert done.stderr == ""
        upstream.findings = json.loads(done.stdout)["findings"]
        errors = {
            finding["code"]: f"{finding['message']} {finding['suggestion']}"
            for finding in upstream.findings
            if finding["severity"] == "error"
        }
        assert done.returncode == bool(errors)
        return errors

    vars(upstream).update(install=install, stack=stack, library=library, needing=needing, doctor=doctor)
    return upstream


def test_sound_environment_has_no_finding(site):
    site.stack()
    assert site.doctor() == {} and site.findings == []


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (["vllm/__init__.py", "setup.py"], "it has no vllm/_C.abi3.so"),
        (["vllm/__init__.py"], "rename vllm"),
        (["vllm.py"], "rename vllm.py"),
    ],
)
def test_checkout_shadows_wheel(site, files, words):
    site.stack(vllm_files={"vllm/_C.abi3.so": b""})
    for file in files:
        (site.folder / "work" / file).parent.mkdir(parents=True, exist_ok=True)
        (site.folder / "work" / file).touch()
    assert words in site.doctor(cwd=site.folder / "work")["shadowed"]


def test_package_that_was_never_there_is_installed_and_not_reinstalled(site):
    site.stack()
    shutil.rmtree(site.site / "vllm")
    assert site.doctor()["not-installed"].endswith("pip install --force-reinstall vllm")
    shutil.rmtree(site.site / "vllm-0.7.3.dist-info")
    assert site.doctor()["not-installed"].endswith("pip install vllm")


def test_torch_abi_mismatch(site):
    site.stack(torch="2.6.0")
    assert "pip install torch==2.5.1" in site.doctor()["unmet-pin"]


LAZY_VLLM = """
__version__, __all__ = "0.27.1", ["LLM"]
def __getattr__(name):
    if name != "LLM": raise AttributeError(name)
    import tok
"""


@pytest.mark.parametrize(
    ("source", "severity"),
    [("from hub import download", "error"), ("raise ImportError('Tok needs Hub 1')", "error"), ("", "warning")],
)
def test_a_dependencys_own_pin_is_an_error_if_it_stops_the_import(site, source, severity):
    site.stack(vllm_files={"vllm/__init__.py": LAZY_VLLM})
    shutil.rmtree(site.site / "vllm-0.7.3.dist-info")
    site.install("vllm", "0.27.1", {}, ["tok"])
    site.install("tok", "1.0", {"tok/__init__.py": source}, ["hub<2"])
    site.install("hub", "2.1", {"hub/__init__.py": ""})
    site.install("bystander", "1", {}, ["hub<1"])

    site.doctor(env={"VLLM_ATTENTION_BACKEND": "FLASH_ATTN", "VLLM_LOGGING_LEVEL": "INFO", "VLLM_MY_OWN": "1"})

    pin, variable = site.findings
    assert (pin["code"], pin["severity"], pin["target"]) == ("unmet-pin", severity, "hub")
    assert "tok 1.0 requires hub<2, but hub 2.1" in pin["message"] and "'hub<2'" in pin["suggestion"]
    assert (variable["code"], variable["target"]) == ("lost-variable", "VLLM_ATTENTION_BACKEND")


def test_a_variable_that_the_installed_release_still_reads_is_no_finding(site):
    site.stack()
    assert site.doctor(env={"VLLM_ATTENTION_BACKEND": "FLASH_ATTN"}) == {} and site.findings == []


def test_every_catalogued_package_may_be_hidden(site):
    site.stack(), site.install("transformers", "5.0.0", {"transformers/__init__.py": ""})
    (site.folder / "transformers.py").touch()
    assert "rename transformers.py" in site.doctor()["shadowed"]


def test_torch_build_variant_mismatch(site):
    old, new = (
        "_ZN5torch3jit17parseSchemaOrNameERKSsb",
        "_ZN5torch3jit17parseSchemaOrNameERKNSt7__cxx1112basic_stringEb",
    )
    extension, library = site.library(f"void {old}(); void f() {{ {old}(); }}"), site.library(f"void {new}() {{}}")
    site.stack(
        torch="2.5.1+cu126",
        vllm_files={"vllm/_C.abi3.so": extension},
        torch_files={"torch/lib/libtorch_cpu.so": library},
    )
    errors = site.doctor()
    assert list(errors) == ["undefined-symbol"] and "before C++11" in errors["undefined-symbol"]


def test_cuda_wheel_on_rocm(site):
    site.stack(device="kfd")
    assert "is a CUDA build, but this machine has an AMD GPU (/dev/kfd)" in site.doctor()["wrong-build"]


def test_renamed_distribution(site):
    site.stack(name="vllm_fork")
    assert "installed as vllm-fork 0.7.3" in site.doctor()["no-metadata"]


def test_old_pynvml(site):
    site.stack(), site.install("pynvml", "11.5.0", {}), site.install("nvidia_ml_py", "12.560.30", {})
    errors = site.doctor(env={"PROBES": ""})
    assert "pynvml>=12" in errors["unmet-pin"] and "no-platform" in errors


def test_stale_plugin_that_is_dropped_in_silence(site):
    site.stack()
    source = "def register():\n    import vllm.attention.backends.registry"
    site.install("plug", "1", {"plug/__init__.py": source}, plugin="plug:register")
    errors = site.doctor()
    assert (
        "vllm.attention.backends.registry" in errors["stale-plugin"]
        and "ModuleNotFoundError" in errors["plugin-raises"]
    )


def test_plugin_that_is_filtered_or_does_not_resolve(site):
    site.stack(), site.install("plug", "1", {"plug/__init__.py": ""}, plugin="plug:register")
    assert "plug:register" in site.doctor()["plugin-unresolved"]
    assert "unset VLLM_PLUGINS" in site.doctor(env={"VLLM_PLUGINS": "other", "PROBES": ""})["plugin-filtered"]


@pytest.mark.parametrize(
    ("source", "severity", "words"),
    [
        ("def register(): 1 / 0", "error", "which stops vLLM"),
        ("1 / 0\ndef register(): pass", "warning", "vLLM goes on without it"),
    ],
)
def test_general_plugin_is_fatal_when_called_and_not_when_imported(site, source, severity, words):
    site.stack(), site.install("plug", "1", {"plug/__init__.py": source})
    site.write("plug-1.dist-info/entry_points.txt", "[vllm.general_plugins]\nplug = plug:register")
    site.doctor()
    [finding] = site.findings
    assert (finding["code"], finding["severity"]) == ("plugin-raises", severity) and words in finding["message"]


@pytest.mark.skipif(sys.version_info < (3, 11), reason="PYTHONSAFEPATH came with Python 3.11")
def test_current_folder_hides_nothing_under_safe_path(site):
    site.stack()
    (site.folder / "vllm.py").touch()
    assert site.doctor(env={"PYTHONSAFEPATH": "1"}) == {}


def test_metadata_as_other_tools_write_it(site):
    site.stack()
    record = f"torch/__init__.py,sha256={hashlib.sha256(b'').hexdigest()},0\ntorch/version.py,,"
    site.write("torch-2.5.1.dist-info/RECORD", record)
    site.write("torchx.egg-info/PKG-INFO", "Name: torchx\nVersion: 1")
    site.write("torchx.egg-info/requires.txt", "torch==2.4.0\n\n[more]\nvllm==0.1")
    checkout = site.folder / "my checkout"
    checkout.mkdir(), (site.site / "vllm").rename(checkout / "vllm")
    site.write("vllm-0.7.3.dist-info/RECORD")
    origin = {"url": checkout.as_uri(), "dir_info": {"editable": True}}
    site.write("vllm-0.7.3.dist-info/direct_url.json", json.dumps(origin))
    (checkout / "vllm/__init__.py").write_text("__version__ = '0.8.0'")
    site.doctor(env={"PYTHONPATH": f"{site.env['PYTHONPATH']}:{checkout}"})
    found = [(finding["code"], finding["severity"]) for finding in site.findings]
    assert found == [("unmet-pin", "error"), ("version-mismatch", "warning")]


def test_target_device_overrules_a_platform_plugin(site):
    site.stack()
    site.install("plug", "1", {"plug/__init__.py": "def register(): return 'plug.Platform'"}, plugin="plug:register")
    assert site.doctor(env={"VLLM_TARGET_DEVICE": "cpu"}) == {}
    assert [finding["code"] for finding in site.findings] == ["plugin-filtered"]


def test_two_platforms_active(site):
    site.stack(cuda="cuda = None\nhip = '6.3'", device="kfd")
    site.install("lmcache", "1", {"lmcache/c_ops.so": site.needing("libcudart.so.99")}, ["torch"])
    errors = site.doctor(env={"PROBES": "cuda rocm"})
    assert "['cuda', 'rocm']" in errors["two-platforms"] and "compile lmcache for ROCM" in errors["missing-library"]


def test_cuda_major_mismatch(site):
    site.stack(vllm_files={"vllm/_C.abi3.so": site.needing("libcudart.so.99")})
    site.write("nvidia/cuda_runtime/lib/libcudart.so.12")
    message = site.doctor()["missing-library"]
    assert "needs libcudart.so.99" in message and "libcudart.so.12" in message


def test_mixed_torch_files_and_other_damage(site):
    site.stack(torch_files={"torch/exporter.py": "", "torch/edited.py": "", "torch/lost.py": ""})
    (
        site.write("torch/exporter/__init__.py"),
        site.write("torch/edited.py", "x = 1"),
        (site.site / "torch/lost.py").unlink(),
    )
    site.install("vllm", "0.6.0", {}), (site.site / "torch-2.0.dist-info").mkdir()
    errors = site.doctor()
    assert "torch/exporter/__init__.py" in errors["leftover-files"] and "torch/lost.py" in errors["missing-files"]
    assert {"duplicate-metadata", "empty-metadata", "version-mismatch"} <= errors.keys()
    assert "modified-files" in [finding["code"] for finding in site.findings]


def test_builds_for_different_hardware_beside_other_leftovers(site):
    site.stack(cuda="cuda = None")
    site.write("~orch/__init__.py")
    site.manifest("a: {ad: 'vllm:x'}")
    errors = site.doctor(env={"PATCHKIT_MANIFESTS": "patches.yaml", "PYTHONDONTWRITEBYTECODE": "1"})
    assert "vllm is a CUDA build, and torch a CPU build" in errors["build-mismatch"]
    assert "unknown key `ad`" in errors["bad-manifest"]
    assert "interrupted pip" in site.findings[-1]["message"]


def test_wrong_interpreter(site):
    other = site.folder / "other"
    (other / "lib/python3.12/site-packages/vllm").mkdir(parents=True)
    (other / "lib/python3.12/site-packages/vllm/__init__.py").touch()
    assert f"{other}/bin/python3.12" in site.doctor(env={"PATH": f"{other}/bin"})["wrong-interpreter"]


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("import time; time.sleep(600)", "import-hangs"),
        ("import os; os.abort()", "import-crashes"),
        ("1 / 0", "unexplained"),
    ],
)
def test_import_that_hangs_or_crashes(site, source, code):
    site.stack(
        vllm_files={"vllm/__init__.py": "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n" + source}
    )
    assert list(site.doctor("--timeout", "5")) == [code]
    assert site.findings[0]["file"].endswith("vllm/__init__.py") and site.findings[0]["line"] == 2


def test_patchkit_itself(site):
    site.stack()
    site.manifest("a: {add: 'vllm:x', code: '1'}\nb: {add: 'vllm.gone:x', code: '1'}")
    site.write("sitecustomize.py", "import patchkit; patchkit.install()")
    (site.folder / "system").mkdir(), (site.folder / "system/sitecustomize.py").touch()
    site.cache.mkdir(), site.cache.chmod(0o777)
    env = {"PYTHONPATH": f"{site.folder}/system:{site.env['PYTHONPATH']}", "PATCHKIT_MANIFESTS": "patches.yaml"}
    assert site.doctor(env=env | {"PYTHONDONTWRITEBYTECODE": "1"}).keys() == {
        "hidden-sitecustomize",
        "not-hooked",
        "stale-patch",
    }
    assert "unusable-cache" in [finding["code"] for finding in site.findings]
