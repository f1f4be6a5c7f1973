"""A compiled function that Python can call."""

import os
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from rota import _arrays, _native, _programs
from rota._errors import Error, KernelError
from rota._request import make_scratch

os.register_at_fork(before=_native.dismiss_threads)

# Code is never unloaded, so the same library is loaded only once.
_load = cache(_native.load)


@dataclass(frozen=True)
class Parameter:
    """An argument or a result."""

    name: str
    kind: str
    """`tensor`, `memref` or `scalar`."""
    type: str
    """The element type, as MLIR spells it."""
    shape: tuple[int | None, ...]
    """None stands for a dynamic size."""

    @classmethod
    def _from_json(cls, json: dict[str, Any]) -> Self:
        shape = tuple(size if size >= 0 else None for size in json["shape"])
        return cls(json["name"], json["kind"], json["type"], shape)

    def __str__(self) -> str:
        sizes = "".join("?x" if size is None else f"{size}x" for size in self.shape)
        return (
            self.type if self.kind == "scalar" else f"{self.kind}<{sizes}{self.type}>"
        )


class Kernel(_native.Function):
    """What `compile` returns.

    `kernel(*arguments, out=None, stream=None)` takes NumPy arrays, DLPack tensors
    and numbers, and returns None, the only result, or a tuple of results. `out`
    gives arrays to write them to. `stream` is the handle of a CUDA stream.
    """

    def __init__(
        self, library: bytes, signature: dict[str, Any], threads: int, device: str
    ) -> None:
        super().__init__(_load(library, signature["symbol"]), threads)
        self._state = (library, signature, threads, device)
        self.name: str = signature["name"]
        self.arguments = tuple(map(Parameter._from_json, signature["arguments"]))
        self.results = tuple(map(Parameter._from_json, signature["results"]))
        self._allocators = [_arrays.make_allocator(r.type) for r in self.results]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._state

    def __repr__(self) -> str:
        arguments = ", ".join(f"{a.name}: {a}" for a in self.arguments)
        results = ", ".join(map(str, self.results))
        return f"<rota.Kernel @{self.name}({arguments}) -> ({results})>"

    # The native call turns to the methods below.

    def _allocate(
        self, result: int, shape: tuple[int, ...], leader: object, is_on_gpu: bool
    ) -> object:
        return self._allocators[result](shape, leader, is_on_gpu)

    def _run_on_copies(
        self, inputs: tuple[tuple[bytes, tuple[int, ...]], ...]
    ) -> list[bytes]:
        """Runs a GPU's kernel on host data. Returns the results, then the memrefs.

        It takes another process, because the simulator has the driver's name, and
        here it would stand in for that with every other library too.
        """
        library, _, _, device = self._state
        count = len(self.results) + sum(a.kind == "memref" for a in self.arguments)
        with make_scratch() as scratch:
            (scratch / "kernel.so").write_bytes(library)
            words = ["run", str(scratch / "kernel.so"), f"--function={self.name}"]
            for index, (data, shape) in enumerate(inputs):
                path = scratch / f"input{index}.npy"
                _arrays.save_bytes(data, self.arguments[index].type, shape, path)
                words.append(f"--input={path}")
            outputs = [scratch / f"output{index}.npy" for index in range(count)]
            words += [f"--device={device}", *(f"--output={path}" for path in outputs)]
            try:
                _programs.run("bin/rota-runner", words)
            except Error as error:
                raise KernelError(str(error), error.diagnostics) from None
            return [_arrays.load_bytes(path) for path in outputs]
