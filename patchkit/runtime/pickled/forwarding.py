"""The names that pickles know by this path."""

from patchkit.runtime.wrap_replace import suppliers

load = suppliers.load
