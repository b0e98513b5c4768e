"""Carrying manifests from one release to another.

Layer: tools
"""
