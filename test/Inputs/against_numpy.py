"""Compiles a payload once, and compares each of its functions with NumPy.

Usage: against_numpy PAYLOAD LIBRARY [OPTION OF `rota compile`]...

Comments above each public function say what to expect of it:

    // NUMPY: lambda a, b: a + b
    // SHAPES: (3, 4), (3, 4)
    // INPUTS: [1, 2], rand(2) * 5
    // STATUS 1 FOR SHAPES: (3, 4), (3, 5)

NUMPY gives the results, then the final contents of the memref arguments. Each
SHAPES or INPUTS line is one call, on random or on given values. A function with
neither is called once, on random values.

A payload for a GPU runs on the `libcuda.so.1` that the loader finds, which a test
makes the simulator's.
"""

import ctypes
import functools
import json
import math
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

Array = Any
Parameter = dict[str, Any]

RANDOM = np.random.default_rng(0)
SCOPE = {"np": np, "math": math, "rand": lambda *shape: RANDOM.uniform(-1, 1, shape)}
TOLERANCES = {"f64": 1e-12, "f32": 1e-5, "f16": 2e-3, "bf16": 1.6e-2}
GUARD_BYTES = 64
POISON = 0xA5


def storage_type(name: str) -> Any:
    special = {"i1": "uint8", "bf16": "uint16"}
    kind = {"f": "float", "i": "int", "u": "uint"}.get(name[0], "")
    return np.dtype(special.get(name, kind + name.lstrip("fiu")))


def encode(values: Array, name: str) -> Array:
    if name == "bf16":
        return np.asarray(np.asarray(values, np.float32).view(np.uint32) >> 16, "u2")
    return np.asarray(values).astype(storage_type(name))


def decode(stored: Array, name: str) -> Array:
    if name == "bf16":
        return np.asarray(stored.astype(np.uint32) << 16, np.uint32).view(np.float32)
    return stored.copy()


def random_values(shape: Sequence[int], name: str) -> Array:
    if name in TOLERANCES:
        return RANDOM.uniform(-1, 1, shape)
    return (
        RANDOM.integers(0, 2, shape)
        if name == "i1"
        else RANDOM.integers(-99, 99, shape)
    )


class Buffer:
    """An array between guard bytes, aligned only as its elements need."""

    def __init__(self, shape: Sequence[int], name: str) -> None:
        dtype = storage_type(name)
        size = math.prod(shape) * dtype.itemsize
        self.memory = np.full(size + 2 * GUARD_BYTES + 8, POISON, np.uint8)
        self.start, self.end = (
            GUARD_BYTES + dtype.itemsize,
            -GUARD_BYTES - 8 + dtype.itemsize,
        )
        self.array = self.memory[self.start : self.end].view(dtype).reshape(shape)
        self.address = self.memory.ctypes.data + self.start

    def check_guards(self) -> None:
        guards = np.concatenate([self.memory[: self.start], self.memory[self.end :]])
        assert (guards == POISON).all(), "wrote outside a buffer"


@functools.cache
def open_driver() -> ctypes.CDLL:
    driver, context = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
    assert driver.cuInit(0) == 0
    assert driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0) == 0
    assert driver.cuCtxSetCurrent(context) == 0
    return driver


class DeviceCopy:
    """A copy of a buffer's array in device memory."""

    def __init__(self, buffer: Buffer) -> None:
        self.host, self.address = ctypes.c_void_p(buffer.address), ctypes.c_void_p()
        self.size = ctypes.c_size_t(buffer.array.nbytes)
        if self.size:
            driver = open_driver()
            assert driver.cuMemAlloc_v2(ctypes.byref(self.address), self.size) == 0
            assert driver.cuMemcpyHtoD_v2(self.address, self.host, self.size) == 0

    def bring_back(self) -> None:
        if self.size:
            driver = open_driver()
            assert driver.cuMemcpyDtoH_v2(self.host, self.address, self.size) == 0
            assert driver.cuMemFree_v2(self.address) == 0


class Kernel:
    def __init__(self, library: ctypes.CDLL, name: str) -> None:
        self.library, self.symbol = library, f"rota_{name}"
        text = ctypes.c_char.in_dll(library, f"{self.symbol}_signature")
        signature = json.loads(ctypes.string_at(ctypes.addressof(text)))
        self.arguments: list[Parameter] = signature["arguments"]
        self.results: list[Parameter] = signature["results"]
        self.is_for_gpu = "gpu" in signature

    def call(self, suffix: str, buffers: Sequence[Buffer]) -> int:
        addresses = (ctypes.c_void_p * len(buffers))(*(b.address for b in buffers))
        return int(self.library[f"{self.symbol}{suffix}_packed"](addresses))

    def launch(self, buffers: Sequence[Buffer], by_value: Sequence[Buffer]) -> int:
        driver, stream = open_driver(), ctypes.c_void_p()
        copies = {b: DeviceCopy(b) for b in buffers if b not in by_value}
        assert driver.cuStreamCreate(ctypes.byref(stream), 0) == 0
        addresses = [(copies.get(b) or b).address for b in buffers] + [stream]
        packed = (ctypes.c_void_p * len(addresses))(*addresses)
        status = int(self.library[f"{self.symbol}_packed"](packed))
        assert driver.cuStreamSynchronize(stream) == 0, "a kernel has faulted"
        assert driver.cuStreamDestroy_v2(stream) == 0
        for copy in copies.values():
            copy.bring_back()
        return status

    def run(self, inputs: Sequence[Array]) -> tuple[int, list[tuple[Array, str]]]:
        """Returns the status, and each output with its element type."""
        arguments, scalars, dimensions = [], [], []
        for parameter, values in zip(self.arguments, inputs, strict=True):
            arguments.append(Buffer(values.shape, parameter["type"]))
            arguments[-1].array[...] = values
            if parameter["kind"] == "scalar":
                scalars.append(arguments[-1])
            for stated, size in zip(parameter["shape"], values.shape, strict=True):
                assert stated in (size, -1), f"bad input for {parameter['name']}"
                if stated == -1:
                    dimensions.append(Buffer((), "i64"))
                    dimensions[-1].array[...] = size

        shapes = [Buffer([len(result["shape"])], "i64") for result in self.results]
        shaped = [
            s
            for s, r in zip(shapes, self.results, strict=True)
            if r["kind"] != "scalar"
        ]
        if status := self.call("_shapes", scalars + shaped + dimensions):
            return status, []
        results = [
            Buffer(shape.array.tolist(), result["type"])
            for shape, result in zip(shapes, self.results, strict=True)
        ]
        if self.is_for_gpu:
            status = self.launch(arguments + results + dimensions, scalars + dimensions)
        else:
            status = self.call("", arguments + results + dimensions)

        for buffer in arguments + results + shapes:
            buffer.check_guards()
        outputs = [
            (b.array, r["type"]) for b, r in zip(results, self.results, strict=True)
        ]
        for parameter, buffer, values in zip(
            self.arguments, arguments, inputs, strict=True
        ):
            if parameter["kind"] == "memref":
                outputs.append((buffer.array, parameter["type"]))
            else:
                assert buffer.array.tobytes() == values.tobytes(), "wrote an argument"
        return status, outputs


def check_call(
    kernel: Kernel, reference: str, status: int, kind: str, text: str
) -> None:
    types = [argument["type"] for argument in kernel.arguments]
    given = eval(f"[{text}]", SCOPE)
    if kind == "SHAPES":
        given = [random_values(s, name) for s, name in zip(given, types, strict=True)]
    inputs = [encode(values, name) for values, name in zip(given, types, strict=True)]

    actual_status, outputs = kernel.run(inputs)
    assert actual_status == status, f"status {actual_status}, not {status}"
    if status:
        return
    with np.errstate(all="ignore"):
        expected = eval(reference, SCOPE)(*map(decode, inputs, types))
    if not isinstance(expected, tuple):
        expected = (expected,)
    for index, ((stored, name), wanted) in enumerate(
        zip(outputs, expected, strict=True)
    ):
        actual, label = decode(stored, name), f"output {index}"
        assert actual.shape == np.shape(wanted), f"{label} has shape {actual.shape}"
        if name in TOLERANCES:
            bound = TOLERANCES[name]
            np.testing.assert_allclose(actual, wanted, bound, bound, err_msg=label)
        else:
            np.testing.assert_array_equal(actual, encode(wanted, name), label)


def main(payload: str, path: str, *options: str) -> int:
    if subprocess.call(["rota", "compile", payload, "-o", path, *options]):
        return 1
    library = ctypes.CDLL(path)
    functions = re.findall(
        r"((?:^ *//.*\n)*) *func\.func @(\w+)", Path(payload).read_text(), re.M
    )
    assert functions, "found no function to test"
    failures = 0
    for comments, name in functions:
        kernel = Kernel(library, name)
        [reference] = re.findall(r"NUMPY: (.*)", comments)
        calls = re.findall(r"// (?:STATUS (\d) FOR )?(SHAPES|INPUTS): (.*)", comments)
        static_shapes = ", ".join(
            str(argument["shape"]) for argument in kernel.arguments
        )
        for status, kind, text in calls or [("", "SHAPES", static_shapes)]:
            try:
                check_call(kernel, reference, int(status or 0), kind, text)
            except AssertionError as error:
                print(f"@{name} on {text}: {error}", flush=True)
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
