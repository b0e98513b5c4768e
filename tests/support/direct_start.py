"""Starting a patched program without `patchkit run`, which halves the cost of a test."""

import os

from patchkit.hook import switched_on


def skip_launcher(upstream):
    """Make `upstream.run` set the variables that the launcher would."""
    run = upstream.run

    def run_directly(program, manifest=None, env=None, **options):
        variables = dict(env or {})
        if manifest is not None:
            variables["PATCHKIT_MANIFESTS"] = str(upstream.folder / upstream.manifest(manifest))
            variables["PYTHONPATH"] = switched_on.BOOT + os.pathsep + upstream.env["PYTHONPATH"]
        return run(program, env=variables, **options)

    upstream.run = run_directly
    return upstream
