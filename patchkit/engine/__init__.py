"""The engine: from trees and patches to patched files, and one outcome for each patch.

The import hook, `lint` and `diff` all call `run`, so what `diff` prints is what runs.
`running` has the steps in their order.

Layer: engine
"""

from patchkit.engine.outcomes import Outcome, Result
from patchkit.engine.running import run

__all__ = ["Outcome", "Result", "run"]
