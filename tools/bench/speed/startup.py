"""What patchkit costs a program that imports no target, or a single large module."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tools.bench.speed.measuring import (
    Ratio,
    cost,
    environment,
    installed_copy,
    instructions,
    peers,
)
from tools.store import ROOT

FUNCTION = "def f{0}(x):\n    y = x + {0}\n    if y:\n        y *= 2\n    return y\n\n\n"
# Each makes f500(0) return -1.
PEERS = {
    "patchkit": "import patchkit; patchkit.install(MANIFEST); import big",
    "patchy": "import patchy, big; patchy.replace(big.f500, None, 'def f500(x):\\n    return -1')",
    "wrapt": "import wrapt; wrapt.wrap_function_wrapper('big', 'f500', lambda *_: -1); import big",
    "modshim": "import modshim; modshim.shim('big', 'upper', 'merged'); import merged as big",
    "awepatch": "import awepatch; p = awepatch.ModulePatcher()\n"
    "p.add_patch('big', ('def f500(x):', 'return y'), 'return -1', mode='replace')\n"
    "p.apply(); import big",
}


def bare(folder: Path) -> Iterator[Ratio]:
    cost([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], environment(folder))
    python, site = folder / "venv/bin/python", next(folder.glob("venv/lib/*/site-packages"))
    env = environment(folder, PATCHKIT_CACHE_DIR="/proc/absent")
    del env["PYTHONPATH"]
    plain = instructions([python, "-c", "pass"], env)
    (installed_copy(folder) / "patchkit").rename(site / "patchkit")
    (site / "patchkit.pth").write_bytes((ROOT / "startup/patchkit.pth").read_bytes())
    (folder / "venv/patchkit.cfg").write_text(
        "format = 1\nmanifest = builtin:multimodal-inputs\nwatch = vllm\n"
    )
    assert (
        cost([python, "-c", "import sys; print('patchkit' in sys.modules)"], env).output == "True\n"
    )
    hooked = instructions([python, "-c", "pass"], env)
    yield Ratio(
        "start, enabled, no writable cache: instructions",
        hooked / plain,
        1.05,
        f"{hooked:,} against {plain:,}",
    )

    # The first import from outside the standard library looks for manifests, among a usual number
    # of packages.
    (site / "unrelated.py").touch()
    for number in range(150):
        (site / f"package{number}-1.dist-info").mkdir()
    importing: list[str | Path] = [python, "-c", "import unrelated"]
    cost(importing, env)
    surveyed = instructions(importing, env)
    (site / "patchkit.pth").unlink()
    plain = instructions(importing, env)
    work = "the same, and a first import among 150 packages"
    yield Ratio(work, surveyed / plain, 1.25, f"{surveyed:,} against {plain:,}")


def large_module(folder: Path) -> Iterator[Ratio]:
    (folder / "site").mkdir()
    (folder / "site/big.py").write_text("".join(map(FUNCTION.format, range(1000))))
    (folder / "site/upper.py").write_text("def f500(x):\n    return -1\n")
    (folder / "m.yaml").write_text(
        "patchkit: 1\npatches: {a: {edit: 'big:f500', find: return y, with: return -1}}"
    )
    installed = peers("patchy==3.1.0", "modshim==0.5.1", "awepatch==0.1.9", "wrapt")
    env = environment(folder, folder / "site", installed_copy(folder), installed)
    best = {}
    for name, code in {**PEERS, "unpatched": "import big"}.items():
        timed = f"from time import process_time as now; start = now()\n{code}\n"
        timed += "print(now() - start, big.f500(0))"
        command = [sys.executable, "-c", timed.replace("MANIFEST", repr(str(folder / "m.yaml")))]
        cost(command, env)
        time.sleep(2)  # until a new file's timestamps can be trusted
        runs = [cost(command, env).output.split()[-2:] for _ in range(7)]
        assert {value for _, value in runs} == {"1000" if name == "unpatched" else "-1"}, name
        best[name] = min(float(seconds) for seconds, _ in runs)
    detail = ", ".join(f"{name} {seconds * 1000:.1f} ms" for name, seconds in best.items())
    yield Ratio(
        "7,000-line module, over the best peer",
        best["patchkit"] / min(best[name] for name in PEERS if name != "patchkit"),
        0.1,
        detail,
    )
