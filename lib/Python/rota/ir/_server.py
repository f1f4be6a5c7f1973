"""Asks `rota-ir-server` what only MLIR knows, so that this process needs no LLVM."""

import atexit
import json
import os
import subprocess
import threading
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

from rota import _programs
from rota._diagnostics import attach_notes
from rota._errors import Diagnostic, Error
from rota.ir._context import Context, Location

_MAX_REMEMBERED_BYTES = 4096


class _Server:
    """It keeps no state, so it can be started again at any time."""

    def __init__(self, plugins: tuple[str, ...]) -> None:
        self._plugins = plugins
        self._lock = threading.Lock()
        self._lifetime = ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: dict[bytes, dict[str, Any]] = {}

    def stop(self) -> None:
        self._process = None
        with suppress(BrokenPipeError):
            self._lifetime.close()

    def _exchange(self, request: bytes) -> dict[str, Any]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            pipe = subprocess.PIPE
            self._process = self._lifetime.enter_context(
                _programs.start(
                    "lib/rota/rota-ir-server",
                    self._plugins,
                    stdin=pipe,
                    stdout=pipe,
                    stderr=subprocess.STDOUT,
                    process_group=0,
                )
            )
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(request)
            self._process.stdin.flush()
        line = self._process.stdout.readline()
        if line.startswith(b"{"):
            return dict(json.loads(line))
        self.stop()
        reason = line.decode(errors="replace").strip().removeprefix("rota: error: ")
        message = reason or "MLIR crashed on this; check the types of the operands"
        return {"diagnostics": [{"severity": "error", "message": message}]}

    def ask(self, verb: str, text: str) -> dict[str, Any]:
        request = f"{verb} {json.dumps(text)}\n".encode()
        with self._lock:
            if reply := self._replies.get(request):
                return reply
            try:
                reply = self._exchange(request)
            except BaseException:
                # Its reply would be taken for the next request's.
                self.stop()
                raise
            if "answer" in reply and len(request) <= _MAX_REMEMBERED_BYTES:
                self._replies[request] = reply
            return reply


_servers: dict[tuple[str, ...], _Server] = {}
# A fork must neither use its parent's servers, nor stop them by dropping them.
_inherited: list[_Server] = []


@atexit.register
def _stop_servers() -> None:
    for server in _servers.values():
        server.stop()


def _disown_servers() -> None:
    _inherited.extend(_servers.values())
    _servers.clear()


os.register_at_fork(after_in_child=_disown_servers)


def ask(
    verb: str, text: str, context: Context | None = None, blamed: Location | None = None
) -> Any:
    """Raises MLIR's diagnostics, at the places in `text` or else at `blamed`."""
    plugins = (context or Context.current).plugins
    server = _servers.get(plugins) or _servers.setdefault(plugins, _Server(plugins))
    reply = server.ask(verb, text)
    if "answer" in reply:
        return reply["answer"]

    def locate(diagnostic: Diagnostic) -> Diagnostic:
        if verb in ("module", "verify") and diagnostic.file:
            return diagnostic
        place = blamed or Location.here()
        return replace(
            diagnostic, file=place.filename, line=place.line, column=place.column
        )

    diagnostics = attach_notes(locate(Diagnostic(**d)) for d in reply["diagnostics"])
    if verb in ("type", "attribute"):
        quoted = Diagnostic("note", f"in the {verb} {text[:200]}")
        diagnostics = attach_notes([*diagnostics, locate(quoted)])
    raise Error("\n".join(map(str, diagnostics)), diagnostics)
