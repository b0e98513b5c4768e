"""The cases of known_breaks.py about torch."""

import argparse
import contextlib
import inspect
import io

import torch


def optimizer():
    return torch.optim.SGD([torch.nn.Parameter(torch.zeros(1))], lr=1.0)


def rounded(tensor):
    return tensor.double().round(decimals=3).tolist()


def current_subclasses():
    class Warmup(torch.optim.lr_scheduler.LRScheduler):
        def __init__(self, optimizer, steps, total, **options):
            self.given = [steps, total, options]

    samplers = (torch.utils.data.RandomSampler, torch.utils.data.SequentialSampler, torch.utils.data.BatchSampler)
    return [Warmup(None, 1, 2, verbose=True).given, [list(inspect.signature(each).parameters) for each in samplers]]


def torch_load_weights_only():
    buffer = io.BytesIO()
    torch.save(argparse.Namespace(a=1), buffer)
    torch.load(io.BytesIO(buffer.getvalue()))


def torch_six():
    from torch._six import inf, string_classes

    return [str(inf), isinstance(b"", string_classes)]


def torch_plateau_verbose():
    from torch.optim.lr_scheduler import ReduceLROnPlateau

    scheduler = ReduceLROnPlateau(optimizer(), factor=0.5, patience=0, verbose=True)
    scheduler.step(1.0)
    scheduler.step(2.0)
    return scheduler.get_last_lr()


def torch_scheduler_verbose():
    from torch.optim.lr_scheduler import StepLR, _LRScheduler

    class Constant(_LRScheduler):
        def __init__(self, optimizer, rate, last_epoch=-1, verbose=False):
            self.rate = rate
            super().__init__(optimizer, last_epoch, verbose)

        def get_lr(self):
            return [self.rate]

    stepped = StepLR(optimizer(), 1, 0.5, -1, True)
    stepped.optimizer.step()
    stepped.step()
    return [*stepped.get_last_lr(), *Constant(optimizer(), 0.25).get_last_lr()]


def torch_accumulate():
    from torch._utils import _accumulate

    return [list(_accumulate([1, 2, 4])), list(_accumulate([1, 2, 4], fn=lambda a, b: a * b))]


def torch_pg_options():
    from torch.distributed import HashStore, distributed_c10d

    timeout = distributed_c10d.default_pg_timeout
    group, _ = distributed_c10d._new_process_group_helper(
        1, 0, [], "gloo", HashStore(), group_name="old", pg_options=None, timeout=timeout
    )
    return [group.size(), group.group_name]


def torch_sampler_data_source():
    class Backwards(torch.utils.data.Sampler):
        def __init__(self, data):
            super().__init__(data)
            self.size = len(data)

        def __iter__(self):
            return reversed(range(self.size))

    return [int(each) for each in torch.utils.data.DataLoader([5, 6], sampler=Backwards([5, 6]))]


def torch_graph_health_check():
    class Descent(torch.optim.Optimizer):
        def step(self):
            self._cuda_graph_capture_health_check()
            return "stepped"

    return Descent([torch.zeros(1)], {}).step()


def torch_dataloader_next():
    batches = iter(torch.utils.data.DataLoader([5, 6]))
    return [int(batches.next()), int(next(batches))]


def torch_symeig():
    matrix = torch.tensor([[2.0, 1.0], [0.0, 2.0]])  # the triangles give different answers
    upper, lower = torch.symeig(matrix, eigenvectors=True), torch.symeig(matrix, upper=False)
    values = [each.eigenvalues.round(decimals=4).tolist() for each in (upper, lower, matrix.symeig())]
    return [*values, upper.eigenvectors.numel(), lower.eigenvectors.numel()]


def torch_solve():
    matrix = torch.tensor([[1.0, 2.0], [2.0, 2.0]])
    solution, factors = torch.solve(torch.tensor([[5.0], [6.0]]), matrix)
    batch = torch.eye(2).solve(matrix.expand(2, 2, 2)).solution  # linalg.solve would see two vectors
    return [rounded(solution), rounded(factors), list(batch.shape)]


def torch_lstsq():
    tall = torch.lstsq(torch.tensor([1.0, 3.0]), torch.ones(2, 1))
    wide = torch.tensor([[4.0]]).lstsq(torch.ones(1, 2))
    return [rounded(each) for each in (*tall, *wide)]


def torch_eig():
    turn = torch.tensor([[0.0, -1.0], [1.0, 0.0]])
    return [*map(rounded, torch.eig(turn, eigenvectors=True)), turn.eig().eigenvectors.numel()]


def torch_matrix_rank():
    matrix = torch.diag(torch.tensor([10.0, 0.5, 0.0]))
    return [int(torch.matrix_rank(matrix)), int(torch.matrix_rank(matrix, 0.1)), int(torch.matrix_rank(matrix, 1.0))]


def torch_stft():
    signal = torch.arange(4.0)
    return [rounded(torch.stft(signal, 4, center=False)[:, 0]), list(signal.stft(4, center=False).shape)]


def current_stft():
    signal = torch.arange(4.0)
    made = (torch.stft(signal, 4, center=False, return_complex=True), torch.stft(signal * 1j, 4, center=False))
    return [rounded(torch.view_as_real(each)) for each in made]


def torch_istft():
    torch.istft(torch.zeros(3, 2, 2), 4)


def torch_optimizer_wrapper():
    class Lookahead(torch.optim.Optimizer):
        def __init__(self, inner):
            self.state, self.param_groups = inner.state, inner.param_groups

    wrapper = Lookahead(optimizer())
    state = wrapper.state_dict()
    state["param_groups"][0]["lr"] = 0.5
    wrapper.load_state_dict(state)
    wrapper._hook_for_profile()
    return wrapper.param_groups[0]["lr"]


def torch_print_lr():
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer(), 1)
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        scheduler.print_lr(False, 0, 1.0)
        scheduler.print_lr(True, 0, 0.5)
    return shown.getvalue()


def torch_typing_names():
    from torch._six import container_abcs, int_classes
    from torch.serialization import FILE_LIKE
    from torch.utils.data.dataloader import T_co

    return [
        isinstance([], container_abcs.Iterable),
        isinstance(1, int_classes),
        FILE_LIKE is torch.types.FileLike,
        T_co.__covariant__,
    ]


def torch_profiler_cuda_names():
    average = torch.autograd.profiler_util.FunctionEventAvg()
    average.device_time_total, average.self_device_memory_usage = 3, 5
    return [average.cuda_time_total, average.self_cuda_memory_usage, average.self_cuda_time_total]
