from patchkit.hook.plans.format import CacheRule as CacheRule
from patchkit.hook.plans.format import (
    OverlayRecord,
    OverlayState,
    PatchStatus,
    PlanDraft,
    PlannedFile,
    PlannedModule,
)
from patchkit.hook.plans.format import Plan as Plan

Draft = PlanDraft
Row = PatchStatus
File = PlannedFile
Module = PlannedModule
Mirror = OverlayState
Record = OverlayRecord
