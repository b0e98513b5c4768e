"""What patchkit gives Ray, shown on a stand-in. tools/verify/ray.py tries the real one."""

import json
import pkgutil
import random

import pytest

from patchkit.hook.ray import setup_hooks

EDIT = "a: {edit: 'lib:f', find: return 1, with: return 2, when: env MODE=on}"
ON = {"MODE": "on"}
# A cluster whose node has none of the driver's variables. `task` prints what a worker makes of a piece of code.
STAND_IN = {
    "ray/__init__.py": """
        import os, subprocess, sys, types
        from ray import actor, cloudpickle, job_config, remote_function, runtime_env
        from ray._private import worker
        from ray._private.worker import init

        def is_initialized(): return worker.job is not None
        def get_runtime_context(): return types.SimpleNamespace(runtime_env=worker.job.runtime_env)
        def task(code="import lib; print(lib.f())", **options):
            print(remote_function.RemoteFunction()._remote(code, **options))
    """,
    "ray/_private/worker.py": """
        from ray.job_config import JobConfig
        job = None

        def connect(node, namespace=None, job_config=None):
            global job
            variables = job_config.runtime_env.get("env_vars", {})
            assert not ("worker_process_setup_hook" in job_config.runtime_env and "__RAY_WORKER" in str(variables))
            job = job_config

        def init(runtime_env=None, namespace=None):
            connect("node", namespace=namespace, job_config=JobConfig(runtime_env))
    """,
    "ray/job_config.py": """
        class JobConfig:
            def __init__(self, runtime_env=None): self.set_runtime_env(runtime_env or {})
            def set_runtime_env(self, runtime_env): self.runtime_env = runtime_env
    """,
    "ray/remote_function.py": """
        import os, subprocess, sys, ray
        SET_UP = "import os, pkgutil, ray; pkgutil.resolve_name(os.environ.get('__RAY_WORKER_PROCESS_SETUP_HOOK_ENV_VAR', 'os.getpid'))()"

        class RemoteFunction:
            def _remote(self, code, runtime_env=None):
                env = {"PYTHONPATH": os.environ["NODE_PATH"], "XDG_CACHE_HOME": os.environ["PATCHKIT_CACHE_DIR"]}
                for level in (ray.worker.job.runtime_env, runtime_env or {}):
                    env |= level.get("env_vars", {})
                done = subprocess.run([sys.executable, "-c", f"{SET_UP}; {code}"], env=env, capture_output=True, text=True)
                return (done.stdout + done.stderr).strip()
    """,
    "ray/actor.py": "class ActorClass:\n    def _remote(self): ...",
    "ray/runtime_env.py": "RuntimeEnv = dict",
    "ray/cloudpickle.py": "from pickle import dumps, loads",
    "lib.py": "def f():\n    return 1",
    "hooks.py": "def set_up():\n    import lib\n    print('hook', lib.f(), end=' ')",
}


@pytest.fixture
def cluster(upstream):
    for path, source in STAND_IN.items():
        upstream.write(path, source)
    upstream.env["NODE_PATH"] = upstream.env["PYTHONPATH"]
    upstream.manifest(EDIT)
    return upstream


def test_workers_are_patched_with_no_call_in_the_program(cluster):
    program = "import ray; ray.init(); ray.task()"
    assert cluster.output(program, env=ON) == "1"
    assert cluster.output(program, EDIT, env=ON) == "2"
    assert cluster.output(program, EDIT, env=ON | {"PATCHKIT_RAY": "0"}) == "1"


def test_with_no_patch_active_ray_is_given_what_the_program_gave(cluster):
    program = """
        import patchkit; patchkit.install()
        import ray
        given = {"worker_process_setup_hook": print}
        ray.init(given)
        print(ray.worker.job.runtime_env is given, hasattr(ray.worker.connect, "__wrapped__"), type(ray.__loader__).__name__)
    """
    assert cluster.output(program) == "True False SourceFileLoader"
    assert cluster.output(program, EDIT) == "True True SourceFileLoader"


def test_rays_own_connections_are_left_alone(cluster):
    program = "import ray; ray.init(namespace='_ray_internal_dashboard'); print(ray.worker.job.runtime_env)"
    assert cluster.output(program, EDIT, env=ON) == "{}"


def test_install_after_init_reaches_later_tasks(cluster):
    program = "import patchkit, ray; ray.init(); ray.task(); patchkit.install('patches.yaml'); ray.task()"
    assert cluster.output(program, env=ON) == "1\n2"


def test_a_switch_set_after_init_reaches_the_driver_and_later_tasks(cluster):
    program = "import os, ray; ray.init(); os.environ['MODE'] = 'on'; import lib; print(lib.f()); ray.task()"
    assert cluster.output(program, EDIT) == "2\n2"


def test_a_runtime_env_made_before_the_last_install_is_renewed(cluster):
    program = """
        import patchkit, ray
        early = patchkit.ray_runtime_env()
        patchkit.install("patches.yaml")
        ray.init(early); ray.task()
    """
    assert cluster.output(program, env=ON) == "2"


def test_the_programs_hook_runs_patched_and_survives_a_second_init(cluster):
    program = """
        import hooks, ray
        ray.init({"worker_process_setup_hook": hooks.set_up}); ray.task()
        ray.init(ray.get_runtime_context().runtime_env); ray.task()
    """
    assert cluster.output(program, EDIT, env=ON) == "hook 2 2\nhook 2 2"


def test_a_worker_that_would_run_other_code_stops(cluster):
    (cluster.folder / "other").mkdir()
    (cluster.folder / "other/lib.py").write_text("def f():\n    return 1\nNEWER = True")
    program = "import ray; ray.init(); ray.task()"
    other = {"NODE_PATH": f"{cluster.folder / 'other'}:{cluster.env['NODE_PATH']}"}
    assert "patches of lib differ from its driver's" in cluster.output(program, EDIT, env=ON | other)


def test_a_worker_on_which_patchkit_is_disabled_stops(cluster):
    program = "import ray; ray.init(); ray.task(runtime_env={'env_vars': {'PATCHKIT_DISABLE': '1'}})"
    assert "PATCHKIT_DISABLE is set on this node" in cluster.output(program, EDIT, env=ON)


def test_a_package_that_only_the_workers_have_is_patched(cluster):
    (cluster.folder / "node").mkdir()
    (cluster.site / "lib.py").rename(cluster.folder / "node/lib.py")
    node = {"NODE_PATH": f"{cluster.folder / 'node'}:{cluster.env['NODE_PATH']}"}
    assert cluster.output("import ray; ray.init(); ray.task()", EDIT, env=ON | node) == "2"


def test_a_worker_that_is_handed_the_drivers_variables_does_not_look_for_its_files(cluster):
    """vLLM fills in a worker's variables from the driver's."""
    program = """
        import os, ray
        ray.init()
        os.unlink("patches.yaml")
        ray.task(f"[os.environ.setdefault(*item) for item in {dict(os.environ)}.items()]; import lib; print(lib.f())")
    """
    assert cluster.output(program, EDIT, env=ON) == "2"


def test_a_submitted_job_is_patched_and_its_init_may_repeat_the_variables(cluster):
    sdk = """
        import json, os, subprocess, sys
        class JobSubmissionClient:
            def submit_job(self, *, entrypoint, runtime_env=None):
                env = {"PYTHONPATH": os.environ["NODE_PATH"], "XDG_CACHE_HOME": os.environ["PATCHKIT_CACHE_DIR"]}
                env |= runtime_env["env_vars"] | {"RAY_JOB_CONFIG_JSON_ENV_VAR": json.dumps({"runtime_env": runtime_env})}
                subprocess.run([sys.executable, "-c", f"import patchkit.workers as w; w.start(); {entrypoint}"], env=env)
    """
    cluster.write("ray/dashboard/modules/job/sdk.py", sdk)
    program = """
        from ray.dashboard.modules.job.sdk import JobSubmissionClient
        entrypoint = "import lib, os, ray; print(lib.f(), os.environ['RAY_JOB_CONFIG_JSON_ENV_VAR'])"
        JobSubmissionClient().submit_job(entrypoint=entrypoint, runtime_env={"env_vars": {"MINE": "1"}})
    """
    assert cluster.output(program, EDIT, env=ON) == '2 {"runtime_env": {"env_vars": {"MINE": "1"}}}'


CARRYING = "a: {file: kit/tables/t.bin, from: files/t.bin}"
READ_ON_WORKER = """ray.task("import kit, pkgutil; print(len(pkgutil.get_data('kit', 'tables/t.bin')))")"""


def carry(cluster, size):
    cluster.write("kit/__init__.py")
    (cluster.folder / "files").mkdir()
    (cluster.folder / "files/t.bin").write_bytes(random.Random(0).randbytes(size))


def test_carried_files_travel_with_their_manifest_and_can_be_pruned(cluster):
    carry(cluster, 1000)
    program = f"import ray, shutil; ray.init(); shutil.rmtree('files'); {READ_ON_WORKER}"
    assert cluster.output(program, CARRYING) == "1000"
    node_cache = cluster.cache / "patchkit"
    assert list(node_cache.glob("sources/*/files/t.bin"))
    cluster.cli("cache", "prune", "--all", env={"PATCHKIT_CACHE_DIR": str(node_cache)})
    assert not list(node_cache.glob("sources/*"))


def test_files_too_large_to_travel_are_read_on_the_node_or_missed_there(cluster):
    carry(cluster, 200_000)
    program = f"import os, ray; ray.init(); {READ_ON_WORKER}; os.unlink('patches.yaml'); {READ_ON_WORKER}"
    found, _, missed = cluster.output(program, CARRYING).partition("\n")
    assert found == "200000" and "too large to travel with Ray" in missed


def test_a_node_answers_a_path_clause_by_itself(cluster):
    patches = EDIT.replace("env MODE=on", "path ~/accel0")
    (cluster.folder / "node").mkdir()
    (cluster.folder / "node/accel0").touch()
    node = {"env_vars": {"HOME": str(cluster.folder / "node")}}
    program = f"import lib, ray; print(lib.f()); ray.init(); ray.task(runtime_env={node})"
    assert cluster.output(program, patches, env={"HOME": str(cluster.folder)}) == "1\n2"


def test_ray_itself_can_be_patched(cluster):
    patches = EDIT + "\nb: {add: 'ray:extra', code: '3'}"
    assert cluster.output("import ray; ray.init(); ray.task(); print(ray.extra)", patches, env=ON) == "2\n3"


def test_an_unknown_ray_is_served_through_init_or_refused(upstream):
    upstream.write("lib.py", STAND_IN["lib.py"])
    upstream.write(
        "ray.py",
        "def is_initialized(): return 'job' in globals()\ndef init(runtime_env=None): globals()['job'] = runtime_env",
    )
    program = "import ray; ray.init(); print(ray.job['worker_process_setup_hook'])"
    assert upstream.output(program, EDIT, env=ON) == "patchkit.workers.start"
    own_hook = "import ray; ray.init({'worker_process_setup_hook': print})"
    assert "beside the program's" in upstream.failure(own_hook, EDIT, env=ON)
    late = "import patchkit, ray; ray.init(); patchkit.install('patches.yaml')"
    assert "before ray.init()" in upstream.failure(late, env=ON)


def test_ray_worker_gets_variables_that_env_vars_cannot_carry(upstream):
    upstream.write("lib/__init__.py")
    patches = """
        a: {add: 'lib:x', code: '1', when: env UNSET=1}
        b: {add: 'lib:y', code: '1', when: env DOLLAR=$HOME}
    """
    driver = "import json, patchkit; print(json.dumps(patchkit.ray_runtime_env()['env_vars']))"
    variables = json.loads(upstream.output(driver, patches, env={"DOLLAR": "$HOME"}))
    assert "UNSET" not in variables
    node = {"UNSET": "1"} | variables | {"DOLLAR": "as Ray expanded it"}
    worker = "import os, patchkit.workers as w; w.start(); import lib; print(lib.y, 'UNSET' in os.environ)"
    assert upstream.output(worker, env=node) == "1 False"


def test_the_hooks_keep_the_names_that_released_drivers_give_their_workers():
    names = [setup_hooks.START, setup_hooks.START_BOTH]
    assert names == ["patchkit.workers.start", "patchkit.hook.ray_envs.start_both"]
    assert all(callable(pkgutil.resolve_name(name)) for name in names)
