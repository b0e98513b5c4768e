from patchkit.patches.patch import Patch  # TRANSITIONAL
from patchkit.rewrites.shared.providers import arity_warning as arity_warning
from patchkit.rewrites.shared.providers import require as require
from patchkit.surface.targets import Target


def provider_of(patch: Patch) -> Target | None:
    return patch.entry.provider
