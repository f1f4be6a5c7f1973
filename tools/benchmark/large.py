"""Whole commands on a very large payload, and on a tenth of it."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from benchmark.compiler import Compiler
from benchmark.large_payloads import write_constants, write_layers
from benchmark.usage import Usage, measure_usage

COMMANDS = ("apply", "compile", "run", "check")


@dataclass(frozen=True)
class LargePayload:
    unit: str
    size: int
    write: Callable[[int], Iterator[str]]


PAYLOADS = {
    "kernels": LargePayload("kernels", 1000, write_layers),
    "constants": LargePayload("MB of constants", 1000, write_constants),
}


@dataclass(frozen=True)
class Growth:
    payload: str
    command: str
    tenth: Usage
    whole: Usage

    @property
    def factor(self) -> float:
        return self.whole.cpu_seconds / self.tenth.cpu_seconds


def _measure_commands(name: str, size: int, compiler: Compiler) -> Iterator[Usage]:
    path = compiler.folder / f"{name}_{size}.mlir"
    with path.open("w") as file:
        file.writelines(PAYLOADS[name].write(size))
    for command in COMMANDS:
        writes = command in ("apply", "compile")
        output = ["-o", str(compiler.folder / "large.out")] if writes else []
        usage = measure_usage(compiler, command, path, "--threads=1", *output)
        print(f"{command} {path.name}: {usage}", file=sys.stderr)
        yield usage
    path.unlink()


def measure_growth(name: str, compiler: Compiler) -> list[Growth]:
    payload = PAYLOADS[name]
    tenths = list(_measure_commands(name, payload.size // 10, compiler))
    wholes = list(_measure_commands(name, payload.size, compiler))
    return [
        Growth(f"{payload.size} {payload.unit}", command, tenth, whole)
        for command, tenth, whole in zip(COMMANDS, tenths, wholes, strict=True)
    ]
