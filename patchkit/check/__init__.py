"""What a plugin uses of upstream, and which of those uses break in a release. Nothing here imports either.

Layer: tools
"""
