"""Report what Dynamo and Triton's interpreter make of conditional.yaml on the chip that CHIP names."""

import json

import own_kernels  # noqa: F401
import torch
from torch._dynamo.testing import CompileCounter
from traced import chips, launches

child, heir = chips.Child(), chips.Heir()
CASES = {
    "replace": lambda x: chips.replaced(x),
    "replace, inline": lambda x: chips.replaced_inline(x),
    "replace an import": lambda x: chips.imported(x),
    "replace forward, inline": chips.Layer(),
    "wrap": chips.wrapped,
    "wrap inherited forward": child,
    "replace inherited, inline": heir,
    "wrap inherited class method": lambda x: child.of_class(x),
    "wrap inherited static method": lambda x: child.static(x),
    "wrap inherited property": lambda x: x + child.step,
    "add": lambda x: child.added(x),
}


def traced(function):
    """The compiler makes the first call, so it is the first to need the answer."""
    torch._dynamo.reset()
    counter = CompileCounter()
    fast = torch.compile(function, backend=counter, fullgraph=True)
    return [*{each(torch.ones(1)).item() for each in (fast, fast, function, fast)}, counter.frame_count]


stored = torch.zeros(1, dtype=torch.int32)
launches.launch(stored)
print("REPORT", json.dumps({"dynamo": {name: traced(case) for name, case in CASES.items()}, "launch": int(stored)}))
