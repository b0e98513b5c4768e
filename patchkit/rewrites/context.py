from patchkit.rewrites.shared.context import Context as Context  # TRANSITIONAL
from patchkit.rewrites.shared.context import Site as Site
