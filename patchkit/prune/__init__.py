"""`patchkit cache`: listing what a cache holds, and removing it without disturbing a process.

    inventory   the entries of a cache folder, and whether each is current, stale or in use
    removal     deleting them
    locks       the locks by which a process shows that it uses an overlay, or builds a plan
    ownership   which files of an entry patchkit made (`overlays` tells that for an overlay)
    paths       looking at files without following a link

Layer: tools
"""
