"""The model-labelled files of tools/data/repairs, one for each plugin."""

from typing import Annotated, Literal

import msgspec

from tools.store import DATA

FOLDER = DATA / "repairs"

Kind = Literal[
    "import", "call", "override", "monkeypatch", "member", "requirement", "type", "meaning"
]
Run = Literal["before", "after"]  # the plugin as it was, and the finished port
Place = Annotated[str, msgspec.Meta(pattern=r"^[^:]+:\d+(-\d+)?$")]  # FILE:LINE or FILE:FIRST-LAST


class Break(msgspec.Struct, forbid_unknown_fields=True):
    """One change of vLLM's that the maintainers had to follow."""

    kind: Kind
    upstream: str
    places: list[Place]  # in the plugin's earlier release
    what: str

    def touches(self, file: str, first: int, last: int) -> bool:
        """Whether one of the places has any of these lines."""
        for place in self.places:
            path, _, lines = place.partition(":")
            start, _, end = lines.partition("-")
            if path == file and int(start) <= last and first <= int(end or start):
                return True
        return False


class Verdict(msgspec.Struct, forbid_unknown_fields=True):
    """Whether the errors that `check` gives with one code and target are real."""

    run: Run
    code: str
    target: str
    real: bool
    why: str


class Upgrade(msgspec.Struct, forbid_unknown_fields=True):
    """Two releases of a plugin, and the release of vLLM that each was written for."""

    before: str
    after: str
    old: str = msgspec.field(name="from")
    new: str = msgspec.field(name="onto")
    breaks: list[Break]
    verdicts: list[Verdict] = []
    within: list[str] = []  # only these folders and files are labelled and scored


class Plugin(msgspec.Struct, forbid_unknown_fields=True):
    project: str
    package: str
    upgrades: list[Upgrade]
    upstream: str = "vllm"  # the project under which the releases of vLLM are published


def projects() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.yaml"))


def load(project: str) -> Plugin:
    return msgspec.yaml.decode((FOLDER / f"{project}.yaml").read_bytes(), type=Plugin)
