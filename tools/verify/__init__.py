"""The invariants, tried over all of real packages. CI runs a sample of each."""
