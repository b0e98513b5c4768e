import json

from patchkit.releases import bytes_fetched, index, index_settings, remote, selection, store

RELEASES = ["0.17.0", "0.18.0", "0.19.0", "0.20.0", "0.21.0", "0.22.0", "0.23.0", "0.24.0", "0.25.0", "0.27.1"]
TARGETS = """
distributed.parallel_state:cleanup_dist_env_and_memory distributed.utils:divide logger:init_logger
v1.sample.sampler:Sampler.forward v1.sample.ops.logprobs:batched_count_greater_than plugins:load_general_plugins
v1.core.sched.scheduler:Scheduler.schedule v1.core.block_pool:BlockPool.get_new_blocks v1.engine.core:EngineCore.step
v1.core.kv_cache_manager:KVCacheManager.allocate_slots v1.worker.gpu_worker:Worker.init_device
v1.worker.gpu_model_runner:GPUModelRunner.execute_model v1.request:Request.is_finished entrypoints.llm:LLM.generate
engine.arg_utils:EngineArgs.create_engine_config model_executor.layers.layernorm:RMSNorm.forward_native
model_executor.models.llama:LlamaMLP.forward forward_context:get_forward_context
transformers_utils.config:get_config sampling_params:SamplingParams.clone
""".split()  # noqa: SIM905
CODE = json.dumps("def through(original, *args, **kwargs):\n    return original(*args, **kwargs)\n")


def test_twenty_patches_against_ten_releases(upstream, command, monkeypatch):
    monkeypatch.setenv("PATCHKIT_CACHE_DIR", str(upstream.cache))
    patches = "".join(f"p{n}:\n  wrap: vllm.{target}\n  code: {CODE}\n" for n, target in enumerate(TARGETS))
    lint = ["lint", upstream.folder / upstream.manifest(patches), "--json"]
    lint += [f"--against=vllm=={release}" for release in RELEASES]

    before = bytes_fetched()
    _, output, errors = command(*lint)
    fetched = bytes_fetched() - before
    assert output, errors
    rows = json.loads(output)["patches"]
    assert len(rows) == 200 and {row["against"] for row in rows} == {f"vllm=={each}" for each in RELEASES}
    assert sum(row["state"] == "applies" for row in rows) >= 190

    assert command(*lint, "--offline")[1] == output
    assert bytes_fetched() - before == fetched

    project = index.IndexProject("vllm", index_settings.load(False), store.ReleaseStore())
    links = project.links(cached=True)
    chosen = [selection.choose([link for link in links if str(link.version) == each], None)[0] for each in RELEASES]
    total = sum(remote.RemoteArchive(link, project).size() for link in chosen)
    print(f"fetched {fetched:,} of {total:,} bytes")
    assert 0 < fetched < 0.05 * total
