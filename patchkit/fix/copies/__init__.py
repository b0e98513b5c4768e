"""`fix --from`: merging upstream's changes into the plugin's copies of its functions.

merges      the merge of each copy, and its place in the file; start here
versions    the four versions of a function that take part
names       the imports that the merged code needs
fitting     what else it must find in the copy's place, and what its callers rely on
"""

from patchkit.fix.copies.merges import TreePair, drop_lost_imports, list_unmerged, merge_all

__all__ = ["TreePair", "drop_lost_imports", "list_unmerged", "merge_all"]
