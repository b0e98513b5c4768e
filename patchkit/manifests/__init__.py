"""Manifests: their format, where they are found, their conditions and their lock files.

Layer: engine
"""
