"""Making Ray take this process's patches to its workers, with no call in the program.

On the driver:
    intercepting   wraps the functions through which a `runtime_env` leaves the process
    runtime_envs   decides what each of those calls is given
    packing        turns the manifests, and what they make of each package, into variables
    setup_hooks    has each worker call `patchkit.workers.start`, and then the program's own hook
On the way:
    bundle         the format of the variable that carries the manifests
On a worker:
    worker         unpacks them, and stops if it would run other code than the driver
"""
