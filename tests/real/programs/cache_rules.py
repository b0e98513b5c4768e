"""What each cache of vLLM and torch that can be reached without a GPU takes as its folder or key."""

import json

import torch._dynamo.package
import torch._dynamo.pgo
import torch._inductor.aoti_eager
import torch._inductor.codecache as codecache
import vllm.envs
import vllm.v1.structured_output.utils as structured_output

import patchkit

found = {
    "root": vllm.envs.VLLM_CACHE_ROOT,
    "xla": vllm.envs.VLLM_XLA_CACHE_PATH,
    "flashinfer": vllm.envs.VLLM_FLASHINFER_AUTOTUNE_CACHE_DIR,
    "media": vllm.envs.VLLM_MEDIA_CACHE,
    "outlines": structured_output.get_outlines_cache_path(),
    "inductor": codecache.torch_key(),
    "timings": codecache.CacheBase.get_local_cache_path(),
    "eager kernels": torch._inductor.aoti_eager.aoti_eager_cache_dir("aten", "cpu"),
    "profiles": torch._dynamo.pgo.format_cache_key("job"),
    "precompile": torch._dynamo.package.CompilePackage.source_id_from_fn(json.loads),
}
print("REPORT", json.dumps({"tag": patchkit.status()["cache_tag"], "found": found}, default=str))
