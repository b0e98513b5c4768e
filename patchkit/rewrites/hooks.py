from patchkit.rewrites.shared.functions import yields as yields  # TRANSITIONAL
