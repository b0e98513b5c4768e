"""The names that pickles know by this path."""

from patchkit.runtime.signature import change

Change = change.SignatureChange
