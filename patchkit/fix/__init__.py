"""`patchkit fix`: a manifest's repairs, written into the plugin's own source.

Layer: tools
"""
