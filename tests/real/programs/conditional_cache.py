"""Report what a kernel stores, and whether Triton's cache had it. Its source is the same on every chip."""

import json
import re

import triton
from traced import launches
from triton.backends.compiler import GPUTarget

hits = []
triton.knobs.compilation.listener = lambda cache_hit, **_: hits.append(cache_hit)
source = triton.compiler.ASTSource(launches.fill_by_builtin, {"pointer": "*i32"})
compiled = triton.compile(source, target=GPUTarget("cuda", 90, 32))
print("REPORT", json.dumps([int(re.search(r"arith.constant (\d+)", compiled.asm["ttir"])[1]), hits[0]]))
