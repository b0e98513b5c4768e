"""The shipped `settings.yaml` agrees with the generated history, and leaves no lost setting without a fate."""

import pytest
from packaging.version import Version

from patchkit.catalogue import history, setting_hooks, settings
from patchkit.catalogue.settings import Kind, State
from patchkit.hook.file_facts import FileFacts
from patchkit.patches.patch import has_verb
from patchkit.rewrites.signature import Signature
from patchkit.surface.tree import FolderTree

KNOWN = settings.of("vllm")
WRITTEN = settings.written("vllm")
LOSSES = [(setting, change.release) for setting in KNOWN.values() for change in setting.changes if change.is_loss]
OLDEST = settings.releases("vllm")[0]
KEYS = {"to", "value", "sets", "extends", "dropped", "refused", "harmless_if", "note"}


def test_an_entry_has_one_fate_and_known_keys():
    for name, entry in WRITTEN.items():
        assert entry.keys() <= KEYS and len(entry.keys() & {"to", "dropped", "refused"}) == 1, name


def test_every_entry_is_that_of_a_lost_setting():
    names = {name for setting, _ in LOSSES for name in (setting.name, setting.field)}
    assert sorted(WRITTEN.keys() - names) == []


def test_every_successor_exists_in_the_release_of_the_loss():
    missing = []
    for setting, release in LOSSES:
        if setting.owner.endswith(("EngineArgs", "Params")) or setting.of:
            continue  # served by `signature` entries, or by the entry of its flag
        for path in setting_hooks.successor_formulas(setting.entry):
            name, _, key = path.partition(".")
            holder = KNOWN.get(name if name.isupper() else f"{setting.owner or 'EngineArgs'}.{name}")
            holder = holder or KNOWN.get(f"AsyncEngineArgs.{name}")
            flag = KNOWN.get(f"--{name.replace('_', '-')}")
            holds = holder and (holder.holds or (flag and flag.holds))
            successor = KNOWN.get(f"{holds}.{key}") if key and holds else holder
            if successor is None or not successor.change_before(release):
                missing.append(f"{setting.name} -> {path} in {release}")
    assert missing == []


def test_a_flag_and_its_keyword_are_dropped_together():
    signatures = [patch for step in history.steps("vllm") for patch in step.others if has_verb(patch, Signature)]
    entries = [patch.entry for patch in signatures if patch.target.name.endswith("EngineArgs")]
    moved = {name.partition(":")[2] for step in history.steps("vllm") for name in step.moved}
    disagreeing = []
    for setting, _ in LOSSES:
        if setting.owner.endswith("EngineArgs") and setting.entry:
            own = [entry for entry in entries if f"{setting.field}=" in entry.old]
            is_dropped = any(setting.field in entry.drop for entry in own)
            is_mapped = any(setting.field in code for entry in own for code in entry.to_new.values())
            if (is_dropped or is_mapped or setting.name in moved) == ("refused" in setting.entry):
                disagreeing.append(setting.field)
    assert disagreeing == []


@pytest.mark.parametrize("release", ["0.11.0", "0.27.1", str(settings.releases("vllm")[-1])])
def test_every_lost_setting_is_in_a_hook(tmp_path, release):
    lost = [
        setting
        for setting in settings.lost("vllm", OLDEST, Version(release))
        if setting.state_in(Version(release)) is State.ABSENT and not setting.name.startswith("--no-")
    ]
    lost = [setting for setting in lost if not (setting.is_choice and KNOWN[setting.of].loss(Version(release)))]
    (tmp_path / "vllm").mkdir()
    (tmp_path / "vllm/__init__.py").write_text(f"__version__ = '{release}'")
    (tmp_path / "vllm/config.py").write_text("".join(f"class {old.owner}: ...\n" for old in lost if old.is_field))

    hooks = setting_hooks.select("vllm", OLDEST, FolderTree("vllm", str(tmp_path / "vllm")), FileFacts()).patches

    code = {hook.name: hook.entry.code for hook in hooks}
    for source in code.values():
        compile(source, "hook", "exec")
    places = {Kind.FLAG: "lost-flags", Kind.VARIABLE: "lost-variables"}
    without_fate = [
        old.name
        for old in lost
        if f"{old.field or old.name!r}: SettingFate(" not in code[places.get(old.kind, f"lost-fields-of-{old.owner}")]
    ]
    assert len(lost) > 100 and without_fate == []


def test_a_release_has_no_hooks_for_itself(tmp_path):
    (tmp_path / "vllm").mkdir()
    (tmp_path / "vllm/__init__.py").write_text("__version__ = '0.27.1'")
    tree = FolderTree("vllm", str(tmp_path / "vllm"))

    assert setting_hooks.select("vllm", Version("0.27.1"), tree, FileFacts()) == ([], [])
