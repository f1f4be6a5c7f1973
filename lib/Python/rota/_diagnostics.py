"""Reads what Rota's programs print to standard error."""

import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from rota._errors import Diagnostic, DiagnosticWarning

_HEADING = re.compile(
    r"(?P<file>.*?)(?::(?P<line>\d+))?(?::(?P<column>\d+))?: "
    r"(?P<severity>error|warning|remark|note): (?P<message>.*)"
)
_CARET = re.compile(r"[ \t~]*\^~*")
_NO_FILE = {"rota", "rota-runner", "<unknown>"}


def _read_heading(line: str) -> Diagnostic | None:
    match = _HEADING.fullmatch(line)
    if not match:
        return None
    if match["file"] in _NO_FILE:
        return Diagnostic(match["severity"], match["message"])
    row, column = (int(n) if n else None for n in match.group("line", "column"))
    return Diagnostic(match["severity"], match["message"], match["file"], row, column)


def _classify(text: str) -> Iterator[tuple[str, Diagnostic | None, bool]]:
    """Each line, the diagnostic that it starts, and whether it quotes a source."""
    for line, following in pairwise([*text.removesuffix("\n").split("\n"), ""]):
        is_quote = bool(_CARET.fullmatch(line) or _CARET.fullmatch(following))
        yield line, None if is_quote else _read_heading(line), is_quote


def attach_notes(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Makes each note a part of the diagnostic before it."""
    grouped: list[Diagnostic] = []
    for diagnostic in diagnostics:
        if diagnostic.severity == "note" and grouped and grouped[-1].severity != "note":
            grouped[-1] = replace(grouped[-1], notes=(*grouped[-1].notes, diagnostic))
        else:
            grouped.append(diagnostic)
    return grouped


def parse(text: str) -> list[Diagnostic]:
    return attach_notes(heading for _, heading, _ in _classify(text) if heading)


def relay(text: str) -> None:
    """Raises the warnings in `text` as Python's, and prints the rest."""
    is_in_warning = False
    for line, heading, is_quote in _classify(text) if text else ():
        if heading and (heading.severity != "note" or not heading.file):
            is_in_warning = heading.severity == "warning"
        if not (is_in_warning and (heading or is_quote)):
            print(line, file=sys.stderr)
    for diagnostic in parse(text):
        if diagnostic.severity == "warning":
            notes = [str(note) for note in diagnostic.notes if note.file]
            warnings.warn_explicit(
                "\n".join([diagnostic.message, *notes]),
                DiagnosticWarning,
                diagnostic.file or "rota",
                diagnostic.line or 0,
            )
