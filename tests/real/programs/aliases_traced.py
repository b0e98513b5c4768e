"""Report what upstream's probes and the program's old names give, eagerly and under torch.compile."""

import json

import torch
from aliased import lib


class Plugin(lib.Layer):
    def forward(self, x):
        return self.old_embed(x) + self.old_size + lib.old_shift(x)


def attempt(module):
    torch._dynamo.reset()
    fast = torch.compile(module, backend="eager", fullgraph=True)
    try:
        return [each(torch.ones(1)).item() for each in (module, fast, fast)]
    except Exception as error:
        return f"{type(error).__name__}: {error}"[:2000]


print("REPORT", json.dumps({cls.__name__: attempt(cls()) for cls in (lib.Layer, lib.OwnNames, Plugin)}))
