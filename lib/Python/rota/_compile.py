"""`compile`."""

from typing import Any, Unpack

from rota import _diagnostics
from rota._cache import Entry, KernelCache
from rota._errors import Error, UsageError
from rota._fingerprint import fingerprint
from rota._kernel import Kernel
from rota._options import Knobs, ScheduleOptions
from rota._request import Request, make_scratch, take_json
from rota._sources import Source


def _build(request: Request) -> Entry:
    with make_scratch() as scratch:
        library = scratch / "kernel.so"
        output = request.run("compile", scratch, "--json", f"--output={library}")
        return Entry(library.read_bytes(), output.out, output.log)


def _find_or_build(request: Request) -> Entry:
    cache = KernelCache()
    key = fingerprint(request)
    if entry := cache.read(key):
        return entry
    # Of several that want one kernel, the first compiles it and the rest wait.
    with cache.lock(key):
        if entry := cache.read(key):
            return entry
        entry = _build(request)
        # A file that was edited meanwhile may not be the one that was compiled.
        if fingerprint(request) == key:
            cache.write(key, entry)
        return entry


def _select_signature(description: dict[str, Any], device: str) -> dict[str, Any]:
    signature, *others = description["functions"]
    if others:
        names = ", ".join(f"@{f['name']}" for f in description["functions"])
        raise Error(
            f"the payload has several public functions ({names}); "
            "choose one with function="
        )
    if missing := description["missing_features"]:
        raise Error(
            f"cannot run the target's code on this machine, which lacks "
            f"{', '.join(missing)}"
        )
    if device != "auto" and "gpu" not in signature:
        raise UsageError(f"device='{device}' needs a GPU target such as sm_80")
    return dict(signature)


def compile(
    payload: Source,
    schedule: Source | None = None,
    target: str | None = None,
    knobs: Knobs | None = None,
    *,
    cache: bool = True,
    **options: Unpack[ScheduleOptions],
) -> Kernel:
    """Compiles a function of the payload, and loads it into this process.

    `payload` and `schedule` are each a path, MLIR text, bytecode, or a module of any
    MLIR Python bindings. A schedule may also be a library name, and defaults to the
    one in the payload, else `auto`. `target` defaults to the payload's, else `host`.
    The other keywords are the options of the command line.
    """
    request = Request(payload, schedule, target, knobs, options, ScheduleOptions)
    entry = _find_or_build(request) if cache else _build(request)
    _diagnostics.relay(entry.log)
    device = options.get("device", "auto")
    signature = _select_signature(take_json(entry.out), device)
    return Kernel(entry.library, signature, int(options.get("threads") or 0), device)
