"""The names that pickles know by this path."""

from patchkit.runtime import shapes

LazySignature = shapes.LazySignature
