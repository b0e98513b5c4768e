"""What a patch is, whatever its verb: its entry, its conditions, and the checks of its keys.

The verbs in `rewrites` build on this, and `manifests` reads patches from files.

Layer: engine
"""
