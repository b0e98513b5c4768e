"""The accelerators of a machine, known by their files under /dev and /sys."""

from __future__ import annotations

from pathlib import Path

from patchkit.hook.disk import read

_DEVICE_FILES = {
    "cuda": ["dev/nvidiactl", "dev/nvidia[0-9]*", "dev/dxg"],
    "rocm": ["dev/kfd"],
    "hpu": ["dev/hl[0-9]*", "dev/accel/accel_controlD*", "sys/class/habanalabs/*"],
    "npu": ["dev/davinci[0-9]*"],
}
# PCI vendor ids.
_HABANA = b"0x1da3"
_INTEL = b"0x8086"


def find(root: Path) -> dict[str, str]:
    """Return each kind of accelerator that is there, with a file that shows it."""
    shown_by: dict[str, Path] = {}
    for kind, patterns in _DEVICE_FILES.items():
        for pattern in patterns:
            for file in root.glob(pattern):
                shown_by[kind] = file
    # Several vendors' devices have these names. One that does not say whose it is counts as Gaudi.
    for device in root.glob("dev/accel/accel[0-9]*"):
        if _vendor(root / "sys/class/accel" / device.name / "device/vendor") in (None, _HABANA):
            shown_by["hpu"] = device
    for file in root.glob("sys/class/drm/renderD*/device/vendor"):
        if _vendor(file) == _INTEL:
            shown_by["xpu"] = file
    return {kind: f"/{file.relative_to(root)}" for kind, file in shown_by.items()}


def _vendor(file: Path) -> bytes | None:
    text = read(str(file))
    return None if text is None else text.strip()
