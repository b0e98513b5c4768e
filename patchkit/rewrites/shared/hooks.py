from patchkit.rewrites.shared.functions import BINDERS as BINDERS  # TRANSITIONAL
