"""What the programs of tools/data/ray-scenarios.yaml begin with. Workers get its functions by value."""

import json
import os
import shlex
import subprocess
import sys
import time

import ray

ADDRESS, CLIENT, DASHBOARD = "127.0.0.1:6379", "ray://127.0.0.1:10001", "http://127.0.0.1:8265"
HEAD_NODE, BARE_NODE = {"head": 0.01}, {"bare": 0.01}
NODE_PYTHON = os.environ["NODE_PYTHON"]


def ask():
    import lib

    return f"{lib.f()}{os.environ.get('MARK', '')}"


class Asker:
    def ask(self):
        return ask()


def mark():
    os.environ["MARK"] = "hook"


def install():
    import patchkit

    patchkit.install("patches.yaml")
    return patchkit


def answer(reference):
    try:
        return ray.get(reference, timeout=120)
    except ray.exceptions.RayError as error:
        return f"{type(error).__name__}: {error}"


def placed(options):
    """On the node that has patchkit, unless the scenario says otherwise."""
    is_own_cluster = ray.is_initialized() and "head" not in ray.cluster_resources()
    return {"num_cpus": 0, "resources": {} if is_own_cluster else HEAD_NODE} | options


def task(function=ask, **options):
    return answer(ray.remote(function).options(max_retries=0, **placed(options)).remote())


def actor(**options):
    asker = ray.remote(Asker).options(**placed(options)).remote()
    return answer(asker.ask.remote())


def nested():
    return task(task)


def with_prelude(program):
    with open(os.path.join(os.environ["PROGRAMS"], "ray_prelude.py"), encoding="utf-8") as prelude:
        return [sys.executable, "-c", prelude.read() + program]


def in_second_driver():
    """As vLLM's engine core does: another process connects, with the runtime_env that Ray reports in this one."""
    exported = json.dumps(dict(ray.get_runtime_context().runtime_env))
    command = with_prelude(f"ray.init(ADDRESS, runtime_env={exported}); print(task())")
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()[-1]


def generate():
    """Tokens from vLLM, whose engine core is spawned, connects to Ray again, and runs the model in an actor."""
    from vllm import LLM, SamplingParams

    sizes = {"max_model_len": 256, "max_num_batched_tokens": 256, "max_num_seqs": 4, "kv_cache_memory_bytes": 256 << 20}
    model = os.path.abspath("model")
    llm = LLM(model, dtype="float32", enforce_eager=True, distributed_executor_backend="ray", **sizes)
    [result] = llm.generate("The capital of France is", SamplingParams(temperature=0, max_tokens=3))
    print("TOKENS", list(result.outputs[0].token_ids))


def job(program, prefix="", **options):
    """The last line that a submitted job prints."""
    from ray.job_submission import JobSubmissionClient

    client = JobSubmissionClient(DASHBOARD)
    entrypoint = f"{prefix} {shlex.join([NODE_PYTHON, *with_prelude(program)[1:]])} >job.out"
    name = client.submit_job(entrypoint=entrypoint, entrypoint_resources=HEAD_NODE, **options)
    while not client.get_job_status(name).is_terminal():
        time.sleep(0.5)
    print(client.get_job_info(name).message, client.get_job_logs(name), file=sys.stderr)
    with open(os.path.join(os.environ["NODE_FOLDER"], "job.out"), encoding="utf-8") as output:
        return output.read().splitlines()[-1]
