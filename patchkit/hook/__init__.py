"""What runs inside the user's process. It needs the standard library alone.

The path of `import vllm.config`, with a patch of that module enabled:

1. At start-up, `patchkit._start` put the watcher on sys.meta_path, with a list of packages.
   It sends `vllm` to `patchkit.finder`. (A package that is not on the list goes to `survey`,
   once, which completes the list.)
2. The finder asks `activation` to settle the package: to fix the plan that this process runs.
3. `plans` looks for that plan in the `cache`. Its key is made of the manifests that are
   `switched_on` and of where `upstream` finds the package. It is valid while its `file_facts` hold.
4. If there is none, `plans.building` has a child interpreter run the engine, and stores the
   answer. Where patches change existing code, it builds an `overlay` too.
5. `patchkit.workers` compares the plan with that of the parent or the Ray driver, and
   `other_caches` starts to watch for the modules whose disk caches must follow the patches.
6. The finder serves `vllm`, and then `vllm.config`: from the overlay or, if the patches only
   append statements, from upstream's file with those run after it. The watcher lets the modules
   that the plan does not name pass.

`ray` takes the manifests to Ray's workers. `removed_names` explains errors under `--compat`.
`predicates` asks the functions that `only_if` names. `catalogue_start` warns of too old a release.
`disk`, `digests` and `portions` are helpers, which the rest of patchkit uses too.

Every patched process pays for each module that it loads, so three habits hold here. What a warm
start needs of a folder is in its `__init__.py`. What it rarely needs is imported inside the
function that needs it. Types are imported under `TYPE_CHECKING = False`, and annotations are
quoted, since `typing` and `collections` would cost more than all of this folder.

Layer: hook
"""

import os
import sys

PATCHKIT_FOLDER = os.path.dirname(os.path.dirname(__file__))

_warned: "set[str]" = set()


def warn(message: str) -> None:
    """Warn once. Many programs silence `warnings` wholesale."""
    if message not in _warned:
        _warned.add(message)
        say(f"warning: {message}")


def say(message: str) -> None:
    if sys.stderr:
        print(f"patchkit: {message}", file=sys.stderr, flush=True)
