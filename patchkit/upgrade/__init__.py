"""`patchkit upgrade`: rebase, infer, fix and check in turn, all in memory, and one report.

    planning    the steps in their order; start here
    report      what was done and what is left, as Markdown

Layer: tools
"""

from patchkit.upgrade.planning import UpgradePlan, plan

__all__ = ["UpgradePlan", "plan"]
