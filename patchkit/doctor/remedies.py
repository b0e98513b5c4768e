"""The commands that findings advise."""

from __future__ import annotations

from patchkit.doctor.distributions import DistributionFolder


def pip(arguments: str) -> str:
    return f"python -m pip {arguments}"


def uninstall(name: str) -> str:
    return pip(f"uninstall -y {name}")


def reinstall(distribution: DistributionFolder) -> str:
    """Return the command that restores a distribution's files, and touches no other."""
    pin = f"=={distribution.version}" if distribution.version else ""
    return pip(f"install --force-reinstall --no-deps {distribution.name}{pin}")
