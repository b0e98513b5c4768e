"""The commands that findings advise."""

from __future__ import annotations

import shlex

from packaging.version import Version

from patchkit.catalogue import lookup
from patchkit.doctor.distributions import DistributionFolder
from patchkit.hook.catalogue_start import first_release


def pip(arguments: str) -> str:
    return f"python -m pip {arguments}"


def pip_install(requirement: str) -> str:
    return pip(f"install {shlex.quote(requirement)}")


def uninstall(name: str) -> str:
    return pip(f"uninstall -y {name}")


def reinstall(distribution: DistributionFolder) -> str:
    """Return the command that restores a distribution's files, and touches no other."""
    pin = f"=={distribution.version}" if distribution.version else ""
    return pip(f"install --force-reinstall --no-deps {distribution.name}{pin}")


def compat_command(package: str, release: Version) -> str:
    """Return the command that undoes the changes of a release, and of all later ones."""
    earlier = [step.release for step in lookup.steps_of(package) if step.release < release]
    before = earlier[-1] if earlier else first_release(package)
    return f"patchkit run --compat {package}=={before} -- COMMAND"
