from patchkit.rewrites.shared.hooks import yields as yields  # TRANSITIONAL
