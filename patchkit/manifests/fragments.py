from patchkit.syntax.fragments import *  # noqa: F403  # TRANSITIONAL
