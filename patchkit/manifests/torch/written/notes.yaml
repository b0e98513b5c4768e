notes:
  torch:load(weights_only):
    release: 2.6.0
    note: >
      torch.load no longer runs pickled code by default, and --compat does not bring that back. Allow the classes that
      you need with torch.serialization.safe_globals, or pass weights_only=False for a file that you trust.
    error: Weights only load failed
