"""Patches that write themselves, from changed source, from unified diffs or from a whole fork.

`unified` and `binary` read and apply a diff, and `adoption` says which files of a release a series
changes. `forks` says so of a fork, less its `byproducts`. `carrying` decides which files travel
whole. For the others, `structural` finds the smallest edits that make each change, by `pairing` old
code with new. `wording` puts each into keys, with `quoting` and `abridging`, and `recognition`
tries them as the engine will. `drafts` gives them `ids` and proves them by running the engine, and
`delivery` prints them or has `saving` write them, with their files and their lock. `editing` shows
a person one target, and `reconciliation` then amends the patches that exist.

Layer: tools
"""
