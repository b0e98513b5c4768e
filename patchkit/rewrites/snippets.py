from patchkit.rewrites.shared.snippets import *  # noqa: F403  # TRANSITIONAL
