"""Making the overlay of a plan, and bringing one back in line with upstream.

An overlay's path depends only on the patched files and on which installation it mirrors. All else
is mended where it stands, since running processes read from it and other tools remember its paths.
"""

import os

from patchkit import PatchError
from patchkit.hook import cache, disk, overlay, plans
from patchkit.hook.digests import digest, digest_of
from patchkit.hook.file_facts import FileFacts
from patchkit.hook.overlay.layout import OverlayLayout, base_of
from patchkit.hook.overlay.mending import OverlayMender

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import OverlayState, Plan


def make(
    folder: str,
    package: str,
    portions: list[str],
    modules: dict[str, bytes],
    data: dict[str, bytes],
    facts: FileFacts,
) -> "OverlayState":
    """See to it that a cache folder has a whole overlay with these modules and other files.

    Both are given by path, as in a plan. `facts` receives the facts about them, for the plan.
    """
    location = portions[0]
    if not os.path.exists(location):
        raise PatchError(
            f"the patches change {package}'s code, which cannot be done inside an archive "
            f"({location}).\n  next: install {package} unpacked"
        )
    base = base_of(location)
    holder = os.path.dirname(os.path.relpath(location, base))
    patched = {os.path.join(holder, path): content for path, content in (modules | data).items()}
    digests = sorted((path, digest(content)) for path, content in patched.items())
    key = digest_of((portions, _installation(package, location, facts), digests))
    root = os.path.join(folder, "overlays", f"{package}-{key}")
    state = _make_whole(root, base, portions, patched)
    for path in patched:
        facts.probe("read", os.path.join(root, path))
    return state


def _installation(package: str, location: str, facts: FileFacts) -> list[str]:
    """Return what tells apart releases that lie at one path in containers that share a cache."""
    parent = os.path.dirname(location)
    digests = []
    for name in disk.metadata_folders(parent):
        if name.lower().startswith(f"{package.lower()}-"):
            installed_files = facts.probe("read", os.path.join(parent, name, "RECORD"))
            digests.append(digest(installed_files or b""))
    return digests


def mend(state: "OverlayState", plan: "Plan") -> "OverlayState":
    """Bring an overlay back in line with upstream. The plan's facts vouch for its patched files."""
    patched = {}
    for path in plans.paths_in_overlay(plan):
        file = os.path.join(plan["overlay"], path)
        patched[os.path.relpath(file, state["root"])] = disk.read(file) or b""
    return _make_whole(state["root"], state["base"], plan["portions"], patched)


def _make_whole(
    root: str, base: str, portions: list[str], patched: dict[str, bytes]
) -> "OverlayState":
    facts = FileFacts()
    layout = OverlayLayout(base, portions, patched, facts)
    copied = {path: facts.probe("read", source) or b"" for path, source in layout.copies.items()}
    contents = copied | patched
    strays = []
    if os.path.isdir(root):
        mender = OverlayMender(root, layout, contents, in_use=overlay.is_used_by_others(root))
        strays = mender.run()
    else:
        _create(root, layout, contents)
    for path in layout.folders:
        facts.probe("entries", os.path.join(root, path))
    for path in layout.copies:
        facts.probe("read", os.path.join(root, path))
    holder = os.path.relpath(os.path.dirname(portions[0]), base)
    return {
        "root": root,
        "base": base,
        "holder": os.path.normpath(os.path.join(root, holder)),
        "facts": facts.recorded,
        "copies": {os.path.join(root, path): digest(contents[path]) for path in layout.copies},
        "has_strays": bool(strays),
    }


def _create(root: str, layout: OverlayLayout, contents: dict[str, bytes]) -> None:
    """Fill a new overlay under another name, so that no process sees half of it."""
    staging = cache.temporary_name(root)
    try:
        OverlayMender(staging, layout, contents, in_use=False).run()
        os.rename(staging, root)
    except OSError:
        if not os.path.isdir(root):  # or else another process has just made the same
            raise
    finally:
        if os.path.exists(staging):
            import shutil

            shutil.rmtree(staging, ignore_errors=True)
