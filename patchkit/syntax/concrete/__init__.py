"""Rewriting one piece of a module as a libcst tree.

Every module here imports libcst, which takes a third of a second, so import them only once there
is something to rewrite. `transformer.transform` is the way in.
"""
