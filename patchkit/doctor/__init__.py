"""`doctor`: why a vLLM environment is broken. Unlike the engine, it may know vLLM and torch.

A rule is one module, which declares the codes of its findings, and one entry in a registry.

    examination, rules/       the registry and the rules for this environment
    tracebacks, log_rules/    the registry and the rules for an error in a log
    environment               what the former ask; it draws on distributions, builds, devices,
                              import_trial and patching, and runs its children with probes
    logs                      what the latter are given
    codes, remedies, redaction
                              how a finding is made, worded, and made safe to post

Layer: tools
"""
