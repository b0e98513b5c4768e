"""The benchmarks. Each prints its figures, and exits with status 1 if one misses its aim.

python -m tools.bench          speed and memory, beside peers (`speed/`)
python -m tools.bench.NAME     how often a command is right: adopt, backports, check, infer, model
"""
