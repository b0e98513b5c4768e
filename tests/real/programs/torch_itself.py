"""Report what torch's own tools make of torch, whether or not it lies in an overlay."""

import inspect
import json
import linecache
import os
import pickle
import traceback
from pathlib import Path

import torch
from torch._dynamo import trace_rules
from torch._dynamo.utils import counters
from torch._inductor.codecache import torch_key

root = Path(torch.__file__).parent
files = [Path(folder, name) for folder, _, names in os.walk(root) for name in names if name.endswith(".py")]
try:
    torch.nn.functional.dropout(torch.ones(1), p=2)
except ValueError:
    trace = traceback.format_exc()
linecache.clearcache()

# A product of matrices needs no C++ compiler, and shows in which order it was taken.
left, right = torch.tensor([[1.0, 2.0], [3.0, 4.0]]), torch.tensor([[0.0, 1.0], [1.0, 0.0]])
product = torch.compile(lambda a, b: a @ b, fullgraph=True)(left, right)


def activate(x):
    return torch.nn.Softsign()(x), torch.nn.functional.softsign(x)


layer = pickle.loads(pickle.dumps(torch.nn.Softsign()))
report = {
    "root": str(root),
    "extension": torch._C.__file__,
    "skipped": {str(file.relative_to(root)): trace_rules.check_file(str(file)).skipped for file in files},
    "key": torch_key().hex(),
    "product": product.tolist(),
    "cache hits": counters["inductor"]["fxgraph_cache_hit"],
    "traceback": trace,
    "source": inspect.getsource(torch.nn.functional.dropout),
    "unpickled": [
        layer(left)[0, 0].item(),
        pickle.loads(pickle.dumps(torch.nn.functional.softsign))(left)[0, 0].item(),
    ],
    "traced": [each[0, 0].item() for each in torch.compile(activate, backend="aot_eager", fullgraph=True)(left)],
}
print("REPORT", json.dumps(report))
