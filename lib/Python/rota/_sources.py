"""Payloads and schedules, in the forms that users hold them."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol


class ModuleLike(Protocol):
    """A module of `rota.ir`, or of any other MLIR Python bindings."""

    @property
    def operation(self) -> Any: ...


PathLike = str | os.PathLike[str]
Source = PathLike | bytes | bytearray | memoryview | ModuleLike


@dataclass(frozen=True)
class Input:
    """A name that `rota` can look up, or else the contents of a file."""

    role: str
    name: str | None = None
    contents: bytes = b""

    def place(self, folder: Path, names: dict[str, str]) -> str:
        """A word for the command line. Notes in `names` what to call it."""
        if self.name is not None:
            return self.name
        path = folder / f"{self.role}.mlir"
        path.write_bytes(self.contents)
        names[str(path)] = f"<{self.role}>"
        return str(path)


def _is_text(source: str) -> bool:
    # Any function or sequence has a brace, and a path seldom does.
    looks_so = not source or "\n" in source or "{" in source
    return looks_so and not os.path.exists(source)  # noqa: PTH110


def _take_name(name: str, role: str) -> Input:
    if name.startswith("-"):
        name = f"./{name}"
    path = Path(name)
    # A pipe can be read only once, and only by this process.
    if os.path.exists(name) and (path.is_fifo() or path.is_char_device()):  # noqa: PTH110
        return Input(role, contents=path.read_bytes())
    return Input(role, name)


def take(source: Source, role: str) -> Input:
    if isinstance(source, bytes | bytearray | memoryview):
        return Input(role, contents=bytes(source))
    if isinstance(source, str) and _is_text(source):
        return Input(role, contents=source.encode())
    if isinstance(source, str | os.PathLike):
        return _take_name(os.fsdecode(source), role)
    print_module = getattr(getattr(source, "operation", None), "get_asm", None)
    if print_module is None:
        raise TypeError(
            f"a {role} must be a path, text, bytecode or an MLIR module, "
            f"not {type(source).__name__}"
        )
    # Of all forms, this one changes least between releases of MLIR.
    text = print_module(print_generic_op_form=True, enable_debug_info=True)
    return Input(role, contents=text.encode())
