"""`doctor`: why a vLLM environment is broken. Unlike the engine, it may know vLLM and torch.

A rule is one module, which declares the codes of its findings, and one entry in a registry.

    examination, rules/       the registry and the rules for this environment
    tracebacks, log_rules/    the registry and the rules for an error in a log
    environment               the facts that rules ask for. It draws on distributions, builds,
                              devices, import_trial and patching, and on probes to run children
    shared_objects            what compiled libraries need
    logs, frames, origins     what the rules for a log are given: its errors, whose code each frame
                              is, and what is known of the environment that wrote it
    missing_names, pins, lost_settings, known_changes.yaml
                              what several rules ask of an error; they answer with `explanations`
    lifetimes, releases/      which releases have a module, a name, a member or a parameter
    programs                  what the user's script does in vain, where no rule explains its log
    codes, remedies, typos, redaction
                              how a finding is made, worded, and made safe to post

Layer: tools
"""
