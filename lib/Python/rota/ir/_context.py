"""What a `with` statement makes current: contexts and locations."""

import os
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any, ClassVar, Generic, Self, TypeVar

from rota._errors import Diagnostic, Error
from rota._sources import PathLike

_Scope = TypeVar("_Scope")


class _Stack(threading.local):
    def __init__(self) -> None:
        self.entries: list[object] = []


_stack = _Stack()


class Scope:
    def __enter__(self) -> Self:
        _stack.entries.append(self)
        return self

    def __exit__(self, *exception: object) -> None:
        # A loop's generator may be closed after the blocks around it have ended.
        entries = _stack.entries
        del entries[max(i for i, entry in enumerate(entries) if entry is self)]


def find_innermost(kind: type[_Scope]) -> _Scope | None:
    return next((e for e in reversed(_stack.entries) if isinstance(e, kind)), None)


class Current(Generic[_Scope]):
    """Makes `Class.current` the innermost instance of a `with` statement."""

    def __get__(self, instance: object, owner: type[_Scope]) -> _Scope:
        found = find_innermost(owner) or getattr(owner, "_default", None)
        if found is None:
            raise ValueError(f"there is no current {owner.__name__}")
        return found


class Context(Scope):
    """It is needed only for the ops of plugins. IR is not tied to one."""

    current: ClassVar[Current["Context"]] = Current()
    _default: ClassVar["Context"]

    def __init__(self, plugins: Sequence[PathLike] = ()) -> None:
        self.plugins = tuple(os.path.realpath(plugin) for plugin in plugins)


Context._default = Context()


def quote(text: str) -> str:
    """As a string literal of MLIR."""
    escaped = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:02X}"
        for byte in text.encode(errors="surrogateescape")
    )
    return f'"{"".join(escaped)}"'


@lru_cache(maxsize=64)
def _list_columns(code: CodeType) -> list[int]:
    return [(column or 0) + 1 for _, _, column, _ in code.co_positions()]


@dataclass(frozen=True)
class Location(Scope):
    """Where an op comes from. By default, and for `unknown`, that is Python's line."""

    current: ClassVar[Current["Location"]]

    text: str
    filename: str | None = None
    line: int | None = None
    column: int | None = None

    @classmethod
    def unknown(cls, context: Any = None) -> Self:
        return cls("unknown")

    @classmethod
    def file(cls, filename: str, line: int, col: int, context: Any = None) -> Self:
        return cls(f"{quote(filename)}:{line}:{col}", filename, line, col)

    @classmethod
    def name(
        cls,
        name: str,
        childLoc: "Location | None" = None,  # noqa: N803
        context: Any = None,
    ) -> Self:
        child = childLoc or cls.here()
        return cls(
            f"{quote(name)}({child.text})", child.filename, child.line, child.column
        )

    @classmethod
    def here(cls) -> Self:
        """The innermost line of Python outside this package."""
        frame = sys._getframe()
        while frame.f_back and frame.f_globals.get("__name__", "").startswith("rota."):
            frame = frame.f_back
        code = frame.f_code
        # An instruction takes two bytes.
        column = _list_columns(code)[frame.f_lasti // 2]
        return cls.file(code.co_filename, frame.f_lineno, column)

    @classmethod
    def choose(cls, given: "Location | None") -> "Location":
        chosen = given or find_innermost(Location)
        return chosen if chosen and chosen.text != "unknown" else cls.here()

    def make_error(self, message: str) -> Error:
        diagnostic = Diagnostic("error", message, self.filename, self.line, self.column)
        return Error(str(diagnostic), [diagnostic])

    def __str__(self) -> str:
        return f"loc({self.text})"


# A dataclass would read it while the class is made.
Location.current = Current()
