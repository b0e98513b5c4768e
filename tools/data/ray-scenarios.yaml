# What tools/verify/ray.py tries. `lib.f()` is 1 as published, and 101 under patches.yaml while MODE=on.
#
#   start    how the program is started: one of tools.verify.ray.LAUNCHERS
#   program  follows tools.verify.ray.PRELUDE. `task()` and `actor()` give what `lib.f()` is in a worker, then its MARK
#   prints   a whole line that it prints; or, with `contains`, a part of the error that it reports
#   env      more variables for the program
#   since    the first release of Ray that has the feature
#   vllm     it runs on vLLM 0.27.1, where private/vllm.yaml makes every token 42

no patchkit:
  start: bare
  program: ray.init(ADDRESS); print(task(), task(resources=BARE_NODE))
  prints: 1 1

no manifest:
  start: installed
  program: |
    ray.init(ADDRESS)
    is_wrapped = "patchkit" in ray._private.worker.connect.__code__.co_filename.split("/")
    print(task(resources=BARE_NODE), ray.get_runtime_context().runtime_env, is_wrapped)
  prints: 1 {} False

no patch active:
  start: run
  env: {MODE: "off"}
  program: ray.init(ADDRESS); print(task(resources=BARE_NODE), ray.get_runtime_context().runtime_env)
  prints: 1 {}

run:
  start: run
  program: ray.init(ADDRESS); print(task(), actor(), nested())
  prints: 101 101 101

run without the wheel:
  start: run bare
  program: ray.init(ADDRESS); print(task())
  prints: "101"

enable on the driver alone:
  start: enabled
  program: ray.init(ADDRESS); print(task())
  prints: "101"

a plugin on the driver alone:
  start: plugin
  program: ray.init(ADDRESS); print(task())
  prints: "101"

no init at all:
  start: run
  env: {RAY_ADDRESS: "127.0.0.1:6379"}
  program: print(task())
  prints: "101"

install after import:
  start: installed
  program: install(); ray.init(ADDRESS); print(task())
  prints: "101"

install after init:
  start: installed
  program: |
    ray.init(ADDRESS, runtime_env={"worker_process_setup_hook": mark})
    before = task()
    install()
    print(before, task(), actor(), nested())
  prints: 1hook 101hook 101hook 101hook

install after init, and a runtime_env of the task or actor:
  start: installed
  program: |
    ray.init(ADDRESS)
    own = {"env_vars": {"MARK": "own"}}
    decorated = ray.remote(runtime_env=own, **placed({}))(ask)
    install()
    print(task(runtime_env=own), actor(runtime_env=own), answer(decorated.remote()))
  prints: 101own 101own 101own

install in a task:
  start: bare
  program: |
    manifest = os.path.abspath("patches.yaml")
    def outer():
        import patchkit
        patchkit.install(manifest)
        return task()
    ray.init(ADDRESS, runtime_env={"env_vars": {"MODE": "on"}})
    print(task(outer))
  prints: "101"

a switch set after init:
  start: run
  env: {MODE: "off"}
  program: |
    ray.init(ADDRESS)
    os.environ["MODE"] = "on"
    import lib
    print(lib.f(), task())
  prints: 101 101

a second connection:
  start: run
  program: ray.init(ADDRESS); ray.shutdown(); ray.init(ADDRESS); print(task())
  prints: "101"

a job_config:
  start: run
  program: |
    ray.init(ADDRESS, job_config=ray.job_config.JobConfig(runtime_env={"env_vars": {"MARK": "config"}}))
    print(task())
  prints: 101config

a runtime_env of the task or actor:
  start: run
  program: |
    ray.init(ADDRESS)
    own = {"env_vars": {"MARK": "own"}}
    print(task(runtime_env=own), actor(runtime_env=own))
  prints: 101own 101own

RAY_RUNTIME_ENV_HOOK of the user's:
  start: run
  env: {RAY_RUNTIME_ENV_HOOK: hooks.replace_runtime_env}
  program: ray.init(ADDRESS); print(task())
  prints: 101replaced

a set-up hook by name:
  start: run
  program: |
    ray.init(ADDRESS, runtime_env={"worker_process_setup_hook": "hooks.mark"})
    print(task())
  prints: 101named

a set-up hook that imports the package:
  start: run
  program: |
    def set_up():
        import lib
        mark()
    ray.init(ADDRESS, runtime_env={"worker_process_setup_hook": set_up})
    print(task())
  prints: 101hook

the first recipe, handed to a second init:
  start: installed
  program: |
    patchkit = install()
    ray.init(ADDRESS, runtime_env=patchkit.ray_runtime_env({"env_vars": {"MARK": "mine"}}))
    print(task(), in_second_driver())
  prints: 101mine 101mine

the second recipe, handed to a second init:
  start: installed
  program: |
    def set_up():
        import patchkit.workers
        patchkit.workers.start()
        mark()
    patchkit = install()
    ray.init(ADDRESS, runtime_env=patchkit.ray_runtime_env({"worker_process_setup_hook": set_up}))
    print(task(), in_second_driver())
  prints: 101hook 101hook

a manifest that is gone by the time of init:
  start: installed
  program: |
    import patchkit, shutil
    patchkit.install(shutil.copy("patches.yaml", "copy.yaml"))
    runtime_env = patchkit.ray_runtime_env()
    os.unlink("copy.yaml")
    ray.init(ADDRESS, runtime_env=runtime_env)
    print(task())
  prints: "101"

a node without patchkit:
  start: run
  program: ray.init(ADDRESS); print(actor(resources=BARE_NODE))
  contains: No module named 'patchkit'

a task on a node without patchkit:
  start: run
  program: ray.init(ADDRESS); print(task(resources=BARE_NODE))
  contains: No module named 'patchkit'

a node with another release:
  start: run
  program: |
    ray.init(ADDRESS)
    print(task(runtime_env={"env_vars": {"PYTHONPATH": os.path.abspath("other")}}))
  contains: patches of lib differ from its driver's

a node on which patchkit is disabled:
  start: run
  program: |
    ray.init(ADDRESS)
    print(task(runtime_env={"env_vars": {"PATCHKIT_DISABLE": "1"}}))
  contains: PATCHKIT_DISABLE is set on this node

switched off:
  start: run
  env: {PATCHKIT_RAY: "0"}
  program: ray.init(ADDRESS); print(task(resources=BARE_NODE))
  prints: "1"

a cluster of the program's own:
  start: run
  program: |
    ray.init("local", num_cpus=1, include_dashboard=False, object_store_memory=80_000_000)
    print(task())
  prints: "101"

uv run:
  start: uv run
  since: "2.47"
  program: |
    ray.init(ADDRESS)
    print(task(), ray.get_runtime_context().runtime_env["py_executable"].split()[1])
  prints: 101 run

Ray Client:
  start: run
  program: ray.init(CLIENT); print(task(), actor())
  prints: 101 101

Ray Client, and install after init:
  start: installed
  program: ray.init(CLIENT); install(); print(task(), actor())
  prints: 101 101

Ray Client, and a node without patchkit:
  start: run
  program: ray.init(CLIENT); print(actor(resources=BARE_NODE))
  contains: No module named 'patchkit'

a job submitted by a patched program:
  start: run
  program: print(job("import lib; ray.init(); print(lib.f(), task())"))
  prints: 101 101

a job that uses the first recipe:
  start: run
  program: print(job("import patchkit; ray.init(runtime_env=patchkit.ray_runtime_env()); print(task())"))
  prints: "101"

a job with a set-up hook:
  start: run
  program: |
    print(job("ray.init(); print(task())", runtime_env={"worker_process_setup_hook": "hooks.mark"}))
  prints: 101named

a job whose command is patchkit run:
  start: bare
  program: |
    prefix = f"MODE=on {NODE_PYTHON} -m patchkit run -m {os.path.abspath('patches.yaml')} --"
    print(job("ray.init(); print(task())", prefix))
  prints: "101"

vllm serve:
  start: run vllm
  vllm: true
  program: |
    serve = [sys.executable, os.path.join(os.environ["PROGRAMS"], "serve.py"), os.path.abspath("model")]
    subprocess.run([*serve, "--distributed-executor-backend=ray"], env=os.environ | {"RAY_ADDRESS": ADDRESS})
  prints: REPORT [42, 42, 42, 42, 42, 42, 42, 42]

vLLM, with the first recipe:
  start: installed
  vllm: true
  env: {VLLM_WORKER_MULTIPROC_METHOD: spawn}
  program: |
    if __name__ == "__main__":
        import patchkit
        patchkit.install("private/vllm.yaml")
        ray.init(ADDRESS, runtime_env=patchkit.ray_runtime_env({"env_vars": {"MINE": "1"}}))
        generate()
  prints: TOKENS [42, 42, 42]

vLLM, with the second recipe:
  start: installed
  vllm: true
  env: {VLLM_WORKER_MULTIPROC_METHOD: spawn}
  program: |
    def set_up():
        import patchkit.workers
        patchkit.workers.start()
    if __name__ == "__main__":
        import patchkit
        patchkit.install("private/vllm.yaml")
        ray.init(ADDRESS, runtime_env=patchkit.ray_runtime_env({"worker_process_setup_hook": set_up}))
        generate()
  prints: TOKENS [42, 42, 42]
