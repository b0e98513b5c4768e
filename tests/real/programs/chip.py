"""A plugin's test of the hardware."""

import os


def is_old():
    return os.environ["CHIP"] == "old"


def is_small():
    """Nothing asks this before a cache's key is made."""
    return os.environ["CHIP"] == "small"
