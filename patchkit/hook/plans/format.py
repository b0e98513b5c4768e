"""What a plan holds. It is plain data, so that `marshal` can store it.

Only type checkers import this module, since `typing` is too dear for a patched process.
"""

from typing import TypedDict

from patchkit.hook.file_facts import Facts


class PatchStatus(TypedDict):
    """One patch's outcome, as `patchkit.status()` shows it."""

    id: str
    state: str
    target: str
    file: str
    line: int
    message: str
    required: bool
    why: str
    upstream: str


class PlannedFile(TypedDict):
    """A patched module, as the planner hands it over."""

    path: str  # relative to the folder that holds the package
    content: bytes
    is_new: bool
    # The appended statements, each after its line number. None if existing lines changed.
    blocks: list[tuple[int, str]] | None
    flags: int  # the module's __future__ features
    outside_only: bool  # only the catalogue supplies it, so upstream's own code must not find it
    compiles_late: bool  # the catalogue appends to a thousand modules, and few are ever imported


class PlannedModule(TypedDict):
    """A patched module, as the finder needs it. The first four are as in `PlannedFile`."""

    path: str
    is_new: bool
    outside_only: bool
    compiles_late: bool
    on_disk: bool  # whether it is a file in the overlay
    digest: str  # of its patched content
    # The appended statements as (text, code) pairs. None if existing lines changed.
    # They stay marshalled, since few of a plan's modules are ever imported.
    blocks: bytes | None
    patches: list[str]  # the ids of those that change it


class OverlayState(TypedDict):
    """An overlay, apart from its patched files. It is mended without asking the planner."""

    root: str
    base: str  # the upstream folder that `root` stands for
    holder: str  # the folder that holds the package: `root`, or one such as src/ inside it
    facts: Facts  # about the overlay and what it mirrors; it needs mending once one fails
    copies: dict[str, str]  # the unpatched modules that are real files, and their digests
    has_strays: bool  # whether it holds files that a program wrote there


class OverlayRecord(TypedDict):
    """What patchkit put into an overlay, other than links. Paths are relative to its root."""

    base: str
    folders: set[str]
    files: dict[str, str]  # with their digests


class CacheRule(TypedDict):
    """One entry of manifests/caches.yaml."""

    attribute: str  # the function to wrap, inside the module; empty if only variables are set
    code: bytes  # marshalled; it defines `hook`
    variables: dict[str, list[str]]  # name -> its defaults


class PlanBasis(TypedDict):
    """What the planner works out, and a plan keeps as it is."""

    facts: Facts  # all that it rests on
    portions: list[str]  # where the package lies: several folders for a namespace package
    packages: list[str]  # all that the manifests patch
    manifests: list[tuple[str, str, str]]  # owner, file, and its `builtin:` name if it is shipped
    carried: dict[str, list[str]]  # by a manifest's file, what its patches name in `from`
    switches: list[str]  # the variables that the manifests' `env` clauses read
    rows: list[PatchStatus]
    warnings: list[str]
    error: str  # why the package must not be imported; such a plan is never stored
    removed: dict[str, bytes]  # module -> the marshalled notes on names that it lost for good
    explanations: list[tuple[str, str]]  # what an error's message contains, and its note
    aliases: dict[str, str]  # old module -> current module
    cache_rules: dict[str, list[CacheRule]]  # by module
    providers: list[str]  # the packages that the applied patches name in `with` or `only_if`
    imports: list[str]  # the packages that their inline code imports
    predicates: list[str]  # the functions that they name in `only_if`
    catalogues: dict[str, str]  # a digest for each package that only --compat patches


class PlanDraft(PlanBasis):
    """The planner's answer, of which nothing is on disk or compiled yet."""

    files: dict[str, PlannedFile]  # by module
    data: dict[str, bytes]  # the carried files that are no modules, by path
    patches: dict[str, list[str]]  # module -> the patches that change it


class Plan(PlanBasis):
    """All that a process needs in order to import one package patched."""

    key: str  # the name of its file in the cache
    location: str  # upstream's folder or file
    overlay: str  # the folder that holds the package; empty if it is patched in memory
    mirror: OverlayState | None
    checked_ns: int  # when this process found that the facts hold
    modules: dict[str, PlannedModule]
    data: dict[str, str]  # the overlay's carried files that are no modules, with their digests
    parents: set[str]  # those of the modules that have others below them
    digest: str  # of the patched code alone, so equal on all machines that run the same patches
