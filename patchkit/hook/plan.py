"""The shape of a plan: plain data, so that `marshal` can store it. Only type checkers import this module."""

from typing import TypedDict

from patchkit.hook.file_facts import Facts


class Row(TypedDict):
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


class File(TypedDict):
    """A patched module, as the planner hands it over."""

    path: str  # relative to the folder that holds the package
    content: bytes
    is_new: bool
    blocks: list[tuple[int, str]] | None  # the appended statements and their lines; None if existing lines changed
    flags: int  # the module's __future__ features
    outside_only: bool  # only the catalogue supplies it, so upstream's own code must not find it


class Module(TypedDict):
    """A patched module, as the finder needs it."""

    path: str
    is_new: bool
    outside_only: bool
    on_disk: bool  # whether it is a file in the overlay
    digest: str
    blocks: bytes | None  # (text, code) pairs, marshalled: few of a plan's modules are ever imported
    patches: list[str]


class Mirror(TypedDict):
    """An overlay, apart from its patched files. It is mended without asking the planner."""

    root: str
    base: str  # the upstream folder that `root` stands for
    holder: str  # the folder that holds the package: `root`, or one such as src/ inside it
    facts: Facts
    copies: dict[str, str]  # the unpatched modules that are real files, and their digests
    has_strays: bool  # whether it holds files that a program wrote there


class Record(TypedDict):
    """What patchkit put into an overlay, other than links. Paths are relative to its top."""

    base: str
    folders: set[str]
    files: dict[str, str]  # with their digests


class CacheRule(TypedDict):
    """One entry of manifests/caches.yaml."""

    attribute: str  # the function to wrap, inside the module; empty if only variables are set
    code: bytes  # marshalled; it defines `hook`
    variables: dict[str, list[str]]  # name -> its defaults


class Common(TypedDict):
    facts: Facts
    portions: list[str]  # where the package lies: several folders for a namespace package
    packages: list[str]  # all that the manifests patch
    manifests: list[tuple[str, str, str]]  # owner, file, and its `builtin:` name if it is a shipped one
    switches: list[str]  # the variables that the manifests' `env` clauses read
    rows: list[Row]
    warnings: list[str]
    error: str
    removed: dict[str, bytes]  # module -> the marshalled notes on names that are gone from it for good
    explanations: list[tuple[str, str]]  # what an error's message contains, and its note
    aliases: dict[str, str]  # old module -> current module
    cache_rules: dict[str, list[CacheRule]]  # by module
    providers: list[str]  # the packages that the applied patches name in `with`
    imports: list[str]  # the packages that their inline code imports


class Draft(Common):
    """The planner's answer."""

    files: dict[str, File]
    patches: dict[str, list[str]]  # module -> the patches that change it


class Plan(Common):
    key: str
    location: str
    overlay: str  # the folder that holds the package; empty if the patches are delivered in memory
    mirror: Mirror | None
    checked_ns: int  # when this process found that the facts hold
    modules: dict[str, Module]
    parents: set[str]  # those of them that have others below
    digest: str  # of the patched code alone, and so equal on every machine that runs the same patches
