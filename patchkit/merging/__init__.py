"""Merging three versions of a file: the base, ours (the fork's) and theirs (upstream's).

    python, lines               the two entry points; start here
    markers                     the result, and how conflicts are written
    outline, parts              a version as statements and clauses; one line as a tree of parts
    alignment, pairing          which line, statement or item of one version is which of another
    sequences                   which members a merged list has, and in what order
    blocks, logical_lines       merging statements; merging the parts of one line
    commas, comments            the layout and the comments of what is merged
    imports, docstrings         what merges more freely than other code
    nesting, relocation         following code to another depth, or to another class
    review                      what is wrong with merged code, though it parses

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
