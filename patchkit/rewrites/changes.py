from patchkit.rewrites.shared.changes import *  # noqa: F403  # TRANSITIONAL
