"""Exceptions, and the diagnostics that they carry."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnostic:
    """A message of the compiler, at a place in an MLIR or a Python file."""

    severity: str
    """`error`, `warning`, `remark` or `note`."""
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    notes: tuple["Diagnostic", ...] = ()

    def __str__(self) -> str:
        place = (self.file or "rota", self.line, self.column)
        where = ":".join(str(part) for part in place if part is not None)
        own = f"{where}: {self.severity}: {self.message}"
        return "\n".join([own, *map(str, self.notes)])


class Error(Exception):
    """Any failure that Rota has diagnosed. It prints as the command line does."""

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics) or (Diagnostic("error", message),)


class UsageError(Error, ValueError):
    """An option's value makes no sense."""


class ArgumentError(Error, TypeError, ValueError):
    """A kernel's arguments do not suit its signature. It has not run."""


class KernelError(Error, RuntimeError):
    """A kernel has run and failed, so its outputs are partly written."""


class DiagnosticWarning(UserWarning):
    """A warning of the compiler."""
