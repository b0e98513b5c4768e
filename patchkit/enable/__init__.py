"""`enable` and `disable`: what they write into an environment, and what a fresh interpreter makes of it.

Layer: tools
"""
