"""Judging manifests against many releases: outcomes over time, the lock file, and what upstream changed.

Layer: tools
"""
