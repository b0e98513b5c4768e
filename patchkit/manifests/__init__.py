"""Manifests as files: where they are found, how they are read and written, and their lock files.

The folders here hold the shipped manifests and the catalogue, by package.

Layer: engine
"""
