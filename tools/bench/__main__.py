"""python -m tools.bench [GROUP]...: print each row's ratio to its peer.

Status 1 if one misses its limit.
"""

import sys
import tempfile
from pathlib import Path

from tools.bench.speed import analysis, calls, imports, startup

GROUPS = {
    "startup": startup.bare,
    "module": startup.large_module,
    "calls": calls.calls,
    "cold": imports.cold,
    "torch": imports.torch,
    "vllm": imports.vllm,
    "catalogue": imports.catalogue,
    "first": imports.first_start,
    "ty": analysis.against_ty,
    "infer": analysis.infer_by_file,
    "scale": analysis.scale,
    "griffe": analysis.against_griffe,
}


def main() -> int:
    missed = False
    for name in sys.argv[1:] or GROUPS:
        if name not in GROUPS:
            sys.exit(f"no group {name}; choose from {', '.join(GROUPS)}")
        with tempfile.TemporaryDirectory() as folder:
            for row in GROUPS[name](Path(folder)):
                missed |= row.ratio > row.limit
                verdict = "MISSED" if row.ratio > row.limit else "holds"
                print(
                    f"{row.work:<58}{row.ratio:7.3f} <= {row.limit:<6.3g}{verdict:<8}{row.detail}",
                    flush=True,
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
