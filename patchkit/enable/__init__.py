"""What the commands that switch patches on and off need: `enable`, `disable`, `status` and `run`.

    switching      writes an environment's record, patchkit.cfg, and removes it
    start_block    the lines that start patchkit where the wheel's .pth file does not
    fresh          what a new interpreter of this environment makes of all that
    other_users    whether they can read it
    interpreters   whether the command of `run` is a Python that keeps patchkit out

Layer: tools
"""
