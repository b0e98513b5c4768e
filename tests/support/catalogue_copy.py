"""`--compat` for a throwaway package: a copy of patchkit whose only catalogue is of `lib`."""

import json
import re
import shutil
import sys
from pathlib import Path


def give_catalogue(upstream, moves, removed=None, written="patchkit: 1\npatches: {}", notes="notes: {}"):
    """`moves` and `removed` go by release; `written` is of 3.0. Afterwards, `upstream.compat(program)` runs one."""
    copy = upstream.folder / "copy/patchkit"
    shutil.copytree(Path(__file__).parents[2] / "patchkit", copy, ignore=shutil.ignore_patterns("vllm", "torch"))
    folder = copy / "manifests/lib"
    (folder / "generated").mkdir(parents=True)
    (folder / "written").mkdir()
    for release, pairs in moves.items():
        patches = {f"p{n}": {"moved": old, "to": new} for n, (old, new) in enumerate(pairs.items())}
        (folder / f"generated/{release}.yaml").write_text(json.dumps({"patchkit": 1, "patches": patches}))
        (folder / f"generated/{release}.removed").write_text((removed or {}).get(release, ""))
    (folder / "written/3.0.yaml").write_text(written)
    (folder / "written/notes.yaml").write_text(notes)
    upstream.env["PYTHONPATH"] = f"{upstream.site}:{copy.parent}"

    def compat(program, *options, since="1.0"):
        (upstream.folder / "program.py").write_text(program)
        done = upstream.cli("run", "--compat", f"lib=={since}", *options, "--", sys.executable, "program.py")
        return (done.stdout + re.sub("patchkit: building --compat .*\n", "", done.stderr)).strip()

    upstream.compat = compat
