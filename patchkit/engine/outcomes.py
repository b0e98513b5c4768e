"""What the engine returns: each patch's outcome, and the files that the patches make."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from patchkit.engine.rendering import PatchedFile
from patchkit.errors import diagnostic
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface

if TYPE_CHECKING:
    from patchkit.hook.plans.format import PatchStatus

State = Literal["applies", "inactive", "obsolete", "drifted", "broken", "conflict"]


@dataclass(frozen=True)
class Outcome:
    """A patch's state in one tree. Its `str` is the diagnostic that users see."""

    patch: Patch
    state: State
    message: str = ""
    remedy: str = ""

    @property
    def fits(self) -> bool:
        """Whether the patch is applied."""
        return self.state in ("applies", "drifted")

    @property
    def is_fatal(self) -> bool:
        """Whether it stops the import of the target's package."""
        return self.state in ("broken", "conflict") and self.patch.entry.required

    def __str__(self) -> str:
        patch = self.patch
        headline = f"{self.state}: {patch.id}"
        return diagnostic(patch.file, patch.line, headline, self.message, self.remedy)

    def row(self) -> PatchStatus:
        """The outcome as plain data, for a plan or for JSON."""
        patch = self.patch
        return {
            "id": patch.id,
            "state": self.state,
            "target": str(patch.target),
            "file": patch.file,
            "line": patch.line,
            "message": self.message,
            "required": patch.entry.required,
            "why": patch.entry.why.strip(),
            "upstream": patch.entry.upstream.strip(),
        }


@dataclass
class Result:
    """Everything that one run of the engine found."""

    context: Context  # its release has the files of the `carriers`
    outcomes: dict[Patch, Outcome] = field(default_factory=dict)
    rewrites: dict[Patch, Rewrite] = field(default_factory=dict)  # of the patches that fit
    files: list[PatchedFile] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)  # old module -> current module
    carriers: list[Patch] = field(default_factory=list)  # the `file` patches that are in place
    upstream: Surface = field(init=False)  # the release as it is

    def __post_init__(self) -> None:
        self.upstream = self.context.surface

    def withdraw(self, outcome: Outcome) -> None:
        """Take back a patch that fitted by itself, and record why."""
        self.outcomes[outcome.patch] = outcome
        del self.rewrites[outcome.patch]
