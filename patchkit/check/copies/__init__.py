"""Functions that a plugin copied from upstream, and whose originals have changed since.

finding     the stale copies of a file; start here
originals   a release cut into functions, and the search for those that a text resembles
line_index  the index behind that search
likeness    code as runs of tokens
hunks       which of upstream's changes a copy lacks
"""

from patchkit.check.copies.finding import StaleCopy, is_stale, stale_copies

__all__ = ["StaleCopy", "is_stale", "stale_copies"]
