from patchkit.rewrites.shared.moves import Moves as Moves  # TRANSITIONAL
