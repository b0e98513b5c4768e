"""What runs inside the user's process. It needs the standard library alone.

Layer: hook
"""
