"""What types and attributes share.

Each is made by having MLIR parse its text. So its spelling is canonical, which
equality relies on, and one that is not valid fails at the line that makes it.
"""

import re
from typing import Any, ClassVar, Self

from rota.ir._context import Context
from rota.ir._server import ask


class Entity:
    _VERB: ClassVar[str]
    _KIND: ClassVar[str | None] = None
    """What the server calls this class, if it knows it."""
    _PATTERN: ClassVar[str] = ""
    """What its text must start with."""

    _parts: dict[str, Any]

    def __init__(self, other: "Entity") -> None:
        """Upstream's downcast. It is never needed, as each has its own class."""
        if not isinstance(other, type(self)):
            raise ValueError(f"{other} is no {type(self).__name__}")
        self._parts = other._parts

    @classmethod
    def _describes(cls, parts: dict[str, Any]) -> bool:
        is_of_kind = cls._KIND in (None, parts.get("kind"))
        return is_of_kind and bool(re.match(cls._PATTERN, parts["text"]))

    @classmethod
    def _wrap(cls, parts: dict[str, Any]) -> Self:
        for subclass in cls.__subclasses__():
            if subclass._describes(parts):
                return subclass._wrap(parts)
        entity = object.__new__(cls)
        entity._parts = parts
        return entity

    @classmethod
    def parse(cls, asm: str, context: Context | None = None) -> Self:
        parts = ask(cls._VERB, asm, context)
        if not cls._describes(parts):
            raise ValueError(f"{asm} is no {cls.__name__}")
        return cls._wrap(parts)

    def __str__(self) -> str:
        return str(self._parts["text"])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Entity):
            return NotImplemented
        return (self._VERB, str(self)) == (other._VERB, str(other))

    def __hash__(self) -> int:
        return hash(str(self))
