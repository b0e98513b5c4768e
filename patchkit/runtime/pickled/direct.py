"""The names that pickles know by this path."""

from patchkit.runtime.signature import direct

_positional_count = direct.count_by_position
