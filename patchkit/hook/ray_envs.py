"""A name that drivers hand to their Ray workers, and that therefore stays. The rest is in ray/."""

from patchkit import workers
from patchkit.hook.ray import setup_hooks


def start_both() -> None:
    """Set up a worker of a program that has a set-up hook of its own."""
    workers.start()
    setup_hooks.run_programs_hook()
