"""Patches that should change nothing, on every function of real vLLM and of a part of torch."""
