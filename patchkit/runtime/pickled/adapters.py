"""The names that pickles know by this path."""

from patchkit.runtime.signature import conversion

same = conversion.equals_default
