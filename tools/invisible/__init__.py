"""Patches that should change nothing, on every function of real vLLM and of torch's nn, optim and distributions."""
