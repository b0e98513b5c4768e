"""A call through each verb, beside hand-written code that does the same."""

import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.bench.speed.measuring import Ratio, cost, environment, installed_copy

LIBRARY = """
def edited(x): return x + 1
def current(x): return x + 2
def wrapped(x): return x + 2
def plain(x): return x + 2
def changed(outputs, dest): return dest
def unchanged(outputs, dest): return dest
"""
MANIFEST = """patchkit: 1
patches:
  e: {edit: 'lib:edited', find: x + 1, with: x + 2}
  m: {moved: 'lib:old', to: 'lib:current'}
  w: {wrap: 'lib:wrapped', with: 'hooks:hook'}
  s:
    signature: lib:changed
    old: (output, dest)
    to_new:
      outputs: dict(default=output)
    old_call_if: not isinstance(output, dict)
"""
PROGRAM = """
import json, timeit, wrapt, patchkit
patchkit.install(MANIFEST)
from lib import *
from lib import old
from hooks import hook

ABSENT = object()
def wrapped_by_hand(*args, **kwargs): return hook(plain, *args, **kwargs)
def changed_by_hand(output=ABSENT, dest=ABSENT, *, outputs=ABSENT):
    if dest is ABSENT or (output is ABSENT) == (outputs is ABSENT):
        raise TypeError("give dest, and either output or outputs")
    if output is ABSENT:
        return unchanged(outputs, dest)
    return unchanged(output if isinstance(output, dict) else dict(default=output), dest)
def old_calls_only(output, dest): return unchanged(dict(default=output), dest)
wrapped_by_wrapt = wrapt.FunctionWrapper(plain, lambda f, _, args, kwargs: hook(f, *args, **kwargs))
changed_by_wrapt = wrapt.FunctionWrapper(
    unchanged, lambda f, _, args, kwargs: changed_by_hand(*args, **kwargs)
)

calls = {}
for name in "edited old plain wrapped wrapped_by_hand wrapped_by_wrapt".split():
    calls[name] = f"{name}(1)"
for name in "changed changed_by_hand changed_by_wrapt old_calls_only".split():
    calls[name] = f"{name}(1, 2)"
for name in ("changed", "changed_by_hand"):
    calls[f"{name}, by name"] = f"{name}(output=1, dest=2)"
best = {}
for _ in range(60):
    for name, call in calls.items():
        seconds = timeit.timeit(call, number=10_000, globals=globals()) / 10_000
        best[name] = min(best.get(name, 1), seconds)
print(json.dumps(best))
"""


def calls(folder: Path) -> Iterator[Ratio]:
    (folder / "lib.py").write_text(LIBRARY)
    (folder / "hooks.py").write_text(
        "def hook(original, *args, **kwargs): return original(*args, **kwargs)"
    )
    (folder / "m.yaml").write_text(MANIFEST)
    program = PROGRAM.replace("MANIFEST", repr(str(folder / "m.yaml")))
    best = json.loads(
        cost(
            [sys.executable, "-c", program], environment(folder, folder, installed_copy(folder))
        ).output
    )
    for work, ours, peer, limit in [
        ("call into edited code, over hand-written", "edited", "plain", 1.05),
        ("call through a bound alias, over hand-written", "old", "plain", 1.05),
        ("call through wrap, over hand-written", "wrapped", "wrapped_by_hand", 1.2),
        ("call through wrap, over wrapt", "wrapped", "wrapped_by_wrapt", 1),
        ("call through signature, over hand-written", "changed", "changed_by_hand", 1.2),
        ("the same with keywords", "changed, by name", "changed_by_hand, by name", 1.2),
        (
            "call through signature, over a shim for old calls alone",
            "changed",
            "old_calls_only",
            math.inf,
        ),
        ("call through signature, over wrapt", "changed", "changed_by_wrapt", 1),
    ]:
        yield Ratio(
            work,
            best[ours] / best[peer],
            limit,
            f"{best[ours] * 1e9:.0f} ns against {best[peer] * 1e9:.0f} ns",
        )
