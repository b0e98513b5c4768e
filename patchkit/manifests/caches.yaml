# How the caches that other packages keep on disk are made to follow the patches.
# It takes effect by itself whenever a patch is active, in memory, once the module of `wrap` has run.
#
#   wrap       the function that gives a cache's folder or key: module:name, where a later part of the name may be a
#              dict's key. A module alone means that `variables` are set when it is imported.
#   code       defines hook(original, ...). It may call tag(), the digest of the active patches as "patchkit-HEX", and
#              folder(path), the subfolder of that name.
#   variables  the fallback for a release that lacks the function: each variable is pointed at a subfolder of its value
#              or, if it is unset, of the first default whose own variables are set.
#
# tools/verify/caches.py checks this file against every supported release.

vllm-cache-root:
  wrap: vllm.envs:environment_variables.VLLM_CACHE_ROOT
  code: &folder |
    def hook(original, *args, **kwargs):
        return folder(original(*args, **kwargs))
  variables:
    VLLM_CACHE_ROOT: [$XDG_CACHE_HOME/vllm, ~/.cache/vllm]
  why: It holds the compiled graphs, the registry's answers, start-up plans and tuned kernels.

vllm-named-compile-folder:
  wrap: vllm.compilation.backends:VllmBackend.__call__
  code: |
    def hook(original, self, *args, **kwargs):
        self.compilation_config.cache_dir = folder(self.compilation_config.cache_dir)
        return original(self, *args, **kwargs)
  why: From a folder named in compilation_config, vLLM loads graphs without comparing anything.

vllm-traced-modules:
  wrap: vllm.compilation.decorators:_verify_source_unchanged
  code: |
    def hook(original, source_info, *args, **kwargs):
        for source in source_info.inlined_sources:
            __import__(source.module)
        return original(source_info, *args, **kwargs)
  why: vLLM looks each traced module up in sys.modules, but that of a `with` is imported only by its first call.

vllm-xla:
  wrap: vllm.envs:environment_variables.VLLM_XLA_CACHE_PATH
  code: *folder
  variables:
    VLLM_XLA_CACHE_PATH: [$XDG_CACHE_HOME/vllm/xla_cache, ~/.cache/vllm/xla_cache]

vllm-flashinfer-autotune:
  wrap: vllm.envs:environment_variables.VLLM_FLASHINFER_AUTOTUNE_CACHE_DIR
  code: *folder
  variables:
    VLLM_FLASHINFER_AUTOTUNE_CACHE_DIR: []

vllm-media:
  wrap: vllm.envs:environment_variables.VLLM_MEDIA_CACHE
  code: *folder
  variables:
    VLLM_MEDIA_CACHE: []

vllm-outlines:
  wrap: vllm.v1.structured_output.utils:get_outlines_cache_path
  code: *folder
  variables:
    OUTLINES_CACHE_DIR: [$XDG_CACHE_HOME/.cache/outlines, ~/.cache/outlines]

vllm-flash-attention:
  wrap: vllm.vllm_flash_attn.cute.cache_utils:get_cache_path
  code: *folder

vllm-flash-attention-4:
  wrap: vllm.third_party.tml_fa4.cache_utils:get_cache_path
  code: *folder

vllm-sparse-attention:
  wrap: vllm.third_party.fmha_sm100
  variables:
    MM_SPARSE_ATTN_AOT_CACHE: [~/.cache/minfer/mm_sparse_attn]
    MINFER_FMHA_CACHE_DIR: [~/.cache/minfer/fmha_sm100]
  why: Its cache is imported through sys.path, under a name outside vllm.

inductor-key:
  wrap: torch._inductor.codecache:torch_key
  code: |
    def hook(original):
        # A compile worker is handed its parent's key, which has a tag already.
        return original().partition(b"patchkit-")[0] + tag().encode()
  variables:
    TORCHINDUCTOR_CACHE_DIR: [$TMPDIR/torchinductor_$USER, /tmp/torchinductor_$USER, ~/.cache/torchinductor]
  why: >-
    It is part of the keys of the FX graph, AOTAutograd and autotune caches, local and remote. The folder is left
    alone, since standalone_compile expects its files at fixed places.

inductor-timings:
  wrap: torch._inductor.codecache:CacheBase.get_local_cache_path
  code: |
    def hook(original):
        path = original()
        return folder(path.parent) / path.name

inductor-eager-kernels:
  wrap: torch._inductor.aoti_eager:aoti_eager_cache_dir
  code: *folder

inductor-cutlass-operations:
  wrap: torch._inductor.codegen.cutlass.cache:get_config_request_key
  code: &key |
    def hook(original, *args, **kwargs):
        return original(*args, **kwargs) + tag()

inductor-quack:
  wrap: torch._vendor.quack.cache.jit:get_cache_path
  code: *folder

dynamo-profiles:
  wrap: torch._dynamo.pgo:format_cache_key
  code: *key
  variables:
    TORCH_COMPILE_CACHE_KEY_TAG: [tag]

dynamo-precompile:
  wrap: torch._dynamo.package:CompilePackage.source_id_from_fn
  code: *key

triton-key:
  wrap: triton.runtime.cache:triton_key
  code: *key
  variables:
    TRITON_CACHE_DIR: [$TRITON_HOME/.triton/cache, ~/.triton/cache]
  why: It is part of the keys of compiled kernels and of autotuning results, with any cache manager.
