"""Merging three versions of a file.

Layer: engine
"""
