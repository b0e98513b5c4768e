"""Patches that write themselves, from changed source or from a unified diff.

`unified` reads and applies a diff, and `adoption` says which modules of a release that changes.
`structural` finds the smallest edits that make each change, and `recognition` tries them as the
engine will. `drafts` proves them by running the engine, and `delivery` prints or saves them.

Layer: tools
"""
