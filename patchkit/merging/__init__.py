"""Merging three versions of a file.

Layer: engine
"""

from patchkit.merging.lines import merge_lines
from patchkit.merging.markers import MarkerLabels, MergeConflict, MergedText, has_markers
from patchkit.merging.python import merge_python

__all__ = [
    "MarkerLabels",
    "MergeConflict",
    "MergedText",
    "has_markers",
    "merge_lines",
    "merge_python",
]
