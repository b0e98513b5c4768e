"""Patches that write themselves, from changed source or from a unified diff.

Layer: tools
"""
