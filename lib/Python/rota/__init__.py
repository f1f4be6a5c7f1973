"""Rota turns a payload and a schedule into a fast kernel.

    matmul = rota.compile("matmul.mlir", knobs={"kc": 256})
    c = matmul(a, b)

The compiler runs in a process of its own, so this one loads no LLVM.
`rota.ir` and `rota.dialects` build payloads and schedules.
"""

from rota._commands import apply, bench, check
from rota._compile import compile
from rota._errors import (
    ArgumentError,
    Diagnostic,
    DiagnosticWarning,
    Error,
    KernelError,
    UsageError,
)
from rota._kernel import Kernel, Parameter
from rota._programs import PREFIX
from rota._reports import CheckReport, Measurement, TunedKernel, TuneReport
from rota._tune import tune
from rota._version import __version__

__all__ = [
    "PREFIX",
    "ArgumentError",
    "CheckReport",
    "Diagnostic",
    "DiagnosticWarning",
    "Error",
    "Kernel",
    "KernelError",
    "Measurement",
    "Parameter",
    "TuneReport",
    "TunedKernel",
    "UsageError",
    "__version__",
    "apply",
    "bench",
    "check",
    "compile",
    "tune",
]
