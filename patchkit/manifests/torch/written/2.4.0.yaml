patchkit: 1
patches:
  FunctionEvent-cuda-memory-usage:
    moved: torch.autograd.profiler_util:FunctionEvent.cuda_memory_usage
    to: torch.autograd.profiler_util:FunctionEvent.device_memory_usage
    why: The profiler says device where it said cuda.
  FunctionEventAvg-cuda-time-total:
    moved: torch.autograd.profiler_util:FunctionEventAvg.cuda_time_total
    to: torch.autograd.profiler_util:FunctionEventAvg.device_time_total
    why: The profiler says device where it said cuda.
  FunctionEventAvg-self-cuda-time-total:
    moved: torch.autograd.profiler_util:FunctionEventAvg.self_cuda_time_total
    to: torch.autograd.profiler_util:FunctionEventAvg.self_device_time_total
    why: The profiler says device where it said cuda.
  FunctionEventAvg-cuda-memory-usage:
    moved: torch.autograd.profiler_util:FunctionEventAvg.cuda_memory_usage
    to: torch.autograd.profiler_util:FunctionEventAvg.device_memory_usage
    why: The profiler says device where it said cuda.
  FunctionEventAvg-self-cuda-memory-usage:
    moved: torch.autograd.profiler_util:FunctionEventAvg.self_cuda_memory_usage
    to: torch.autograd.profiler_util:FunctionEventAvg.self_device_memory_usage
    why: The profiler says device where it said cuda.
  agent-logger:
    moved: torch.distributed.elastic.agent.server.api:log
    to: torch.distributed.elastic.agent.server.api:logger
    why: Renamed. DeepSpeed imports it.
  agent-socket:
    moved: torch.distributed.elastic.agent.server.api:_get_socket_with_port
    to: torch.distributed.elastic.utils.distributed:get_socket_with_port
    why: It was a private twin of this function. DeepSpeed imports it.
