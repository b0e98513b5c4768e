from patchkit.patches.entry import listed as listed  # TRANSITIONAL
