"""Times the cases that it is given, and prints a line of JSON for each.

It is a process of its own, because a fault leaves a GPU's context unusable.
"""

import ctypes
import json
import signal
import statistics
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from .case import Case, measure_error, read_cases
from .forms import find_peers
from .triton_peers import find_triton_peers

Call = Callable[[], Tensor]
CASE_SECONDS = 60
LEAST_ROUNDS, MOST_ROUNDS, MILLISECONDS = 5, 100, 40.0
# Several times any L2. Clearing it also lets the host run ahead of the GPU.
FLUSHED_BYTES = 512 << 20


def keep_temporaries() -> None:
    """Has the stream's pool cache memory, as PyTorch's allocator does."""
    driver, pool, release_threshold = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p(), 4
    limit = ctypes.c_uint64(2**64 - 1)
    if driver.cuDeviceGetDefaultMemPool(
        ctypes.byref(pool), 0
    ) or driver.cuMemPoolSetAttribute(pool, release_threshold, ctypes.byref(limit)):
        raise RuntimeError("the driver has no memory pool")


def bind_kernel(case: Case, knobs: str, inputs: list[Tensor], result: Tensor) -> Call:
    function = ctypes.CDLL(str(case.locate(knobs)))[f"rota_{case.name}"]
    arguments: list[Any] = [ctypes.c_void_p(x.data_ptr()) for x in (*inputs, result)]
    for tensor, stated in zip(inputs, case.read_signature()["arguments"], strict=True):
        sizes = zip(tensor.shape, stated["shape"], strict=True)
        arguments += [ctypes.c_int64(size) for size, known in sizes if known != size]
    arguments.append(ctypes.c_void_p(torch.cuda.current_stream().cuda_stream))

    def call() -> Tensor:
        if status := function(*arguments):
            raise RuntimeError(f"{case.locate(knobs).name} returns {status}")
        return result

    return call


def race(calls: dict[str, Call], flushed: Tensor) -> dict[str, list[float]]:
    """Milliseconds. The contenders take turns, in an order that rotates."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    names, done, rounds = list(calls), 0, LEAST_ROUNDS
    while rounds > 0:
        events = []
        for turn in range(done, done + rounds):
            for name in names[turn % len(names) :] + names[: turn % len(names)]:
                start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
                flushed.zero_()
                start.record()
                calls[name]()
                end.record()
                events.append((name, start, end))
        torch.cuda.synchronize()
        for name, start, end in events:
            times[name].append(start.elapsed_time(end))
        done += rounds
        slowest = max(map(statistics.median, times.values()))
        rounds = min(MOST_ROUNDS, int(MILLISECONDS / slowest)) - done
    return times


def measure(case: Case, flushed: Tensor, *, has_triton: bool) -> dict[str, Any]:
    torch.backends.cuda.matmul.allow_tf32 = case.allows_tf32
    torch.backends.cudnn.allow_tf32 = case.allows_tf32
    inputs, expected, dtype = case.make_problem("cuda")
    result = torch.empty(expected.shape, dtype=dtype, device="cuda")
    calls = {
        f"Rota {knobs}".strip(): bind_kernel(case, knobs, inputs, result)
        for knobs in case.libraries
    }
    for name, peer in find_peers(case.form, dtype).items():
        calls[name] = partial(peer, *inputs)
    if has_triton:
        calls |= find_triton_peers(case.form, inputs, result)

    contenders: dict[str, dict[str, Any]] = {}
    for name, call in list(calls.items()):
        result.view(torch.uint8).fill_(0xFF)
        try:
            contenders[name] = {"error": measure_error(call(), expected)}
        except Exception as failure:  # Each peer has errors of its own.
            torch.cuda.synchronize()
            contenders[name] = {"failure": str(failure)}
            del calls[name]
    for name, times in race(calls, flushed).items():
        low, median, high = statistics.quantiles(times)
        contenders[name] |= {"seconds": median / 1e3, "spread": (high - low) / median}
    return {"name": case.name, "contenders": contenders}


def main(triton: str, *names: str) -> None:
    flushed = torch.empty(FLUSHED_BYTES // 4, device="cuda")
    torch.backends.cudnn.benchmark = True
    keep_temporaries()
    for case in read_cases():
        if case.name in names:
            signal.alarm(CASE_SECONDS)
            row = measure(case, flushed, has_triton=triton == "with-triton")
            print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
