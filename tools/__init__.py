"""What the demo and the tests need in order to run on published packages.

None of it is in the wheel.
"""
