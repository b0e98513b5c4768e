"""The part of transformers that its catalogue covers.

Nine files in ten belong to one model each, and most are copies of one another. A class that one
model lost has a near twin in many others, and every entry costs time at the first start. So the
catalogue has all of the library proper, and only the models that other people's code builds on.
"""

import re
from collections.abc import Iterable, Iterator

from patchkit.infer.results import Difference
from patchkit.surface.tree import IndexedTree, Tree

MODELS = {
    *("auto", "bert", "clip", "gpt2", "llama", "mistral", "mixtral"),
    *("qwen2", "qwen2_5_vl", "qwen2_vl", "qwen3", "siglip", "t5", "whisper"),
}
# transformers 5 serves these old modules itself, by a finder that no source shows.
STILL_SERVED = r"^transformers\.(tokenization_utils(_fast)?|([\w.]+\.)?image_processing_\w+_fast)$"
# Placeholders for missing libraries, inputs of upstream's code generator, and scripts.
_NO_INTERFACE = re.compile(r"/dummy_\w+\.py|/models/\w+/(modular|convert)_|/(cli|commands)/")
_IMPORT_HELPERS = "transformers.utils.import_utils"
_EXPORTERS = {_IMPORT_HELPERS, "transformers", "transformers.utils", "transformers.file_utils"}
_CHANGED_RESULTS = {"transformers.cache_utils:Cache.get_max_length"}  # written entries serve these


class CoveredPart(IndexedTree):
    """A release of transformers without the files that the catalogue leaves out."""

    def __init__(self, whole: Tree) -> None:
        super().__init__(whole.package, filter(_is_covered, whole.files()))
        self._whole = whole

    def read(self, path: str) -> bytes:
        return self._whole.read(path)

    def digest(self, path: str) -> str | None:
        return self._whole.digest(path)

    def prefetch(self, paths: Iterable[str]) -> None:
        self._whole.prefetch(paths)


def _is_covered(path: str) -> bool:
    model = re.match(r"transformers/models/(\w+)/", path)
    return (model is None or model[1] in MODELS) and not _NO_INTERFACE.search(path)


def audited(differences: Iterable[Difference]) -> Iterator[Difference]:
    """Withhold the moves that would do harm, and drop those that nobody needs."""
    for difference in differences:
        target, to = difference.target, difference.to
        if to and to.module == _IMPORT_HELPERS and target.module not in _EXPORTERS:
            continue  # a lazy package imported it for itself, and its stand-in never served it
        if to and "config" in to.path[1:-1]:
            yield difference.doubted("assigning it on one layer would change the shared config")
        elif to and to.module == "transformers.utils.auto_docstring" and len(to.path) > 1:
            yield difference.doubted("its class is read as a table, and would show the alias")
        elif str(target) in _CHANGED_RESULTS:
            yield difference.doubted("its successor's result changed later")
        else:
            yield difference
