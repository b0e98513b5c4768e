"""Write manifests/vllm/generated/settings.jsonl anew, from every catalogued release."""

import argparse
import json
import sys
from collections.abc import Iterator

from patchkit.catalogue import settings
from patchkit.errors import InputError
from patchkit.manifests import writing
from patchkit.surface.tree import Tree
from tools import catalogue
from tools.settings import timeline


def published() -> Iterator[tuple[str, Tree]]:
    pairs = catalogue.pairs("vllm")
    for release in [pairs[0][1], *(new for _, _, new in pairs)]:
        print(f"vllm {release}", flush=True)
        yield str(release), catalogue.tree("vllm", release)


def main() -> None:
    argparse.ArgumentParser(prog="python -m tools.settings", description=__doc__).parse_args()
    records = timeline.records(list(timeline.snapshots(published())))
    text = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
    writing.save(settings.file_of("vllm"), text.encode())
    print(f"{len(records) - 1} settings")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
