"""What must hold of a batch of cases. Each check raises a `CaseError` if it does not."""

import re
import shlex
import subprocess

import numpy as np
from Inputs import arrays
from Inputs.builder import function
from Inputs.leftovers import leftovers

PATIENCE_SECONDS = 120
# The options of `rota run` in each mode.
MODES = {
    "combine": ["-s", "combine-layouts"],
    "cpu": ["-s", "auto", "--threads=2"],
    # Small results take the path of large ones.
    "stream": ["-s", "cpu/relayout", "-D", "stream_above=0", "-D", "strip_bytes=256"],
    "gpu": ["-s", "auto", "-t", "sm_80", "--device=sim"],
    # The result side's pass goes first, so that it gets whole chains.
    "result": ["-s", "none"],
    "none": ["-s", "none"],
}


class CaseError(Exception):
    pass


def _call(folder, *arguments):
    with (folder / "commands.sh").open("a") as log:
        print(shlex.join(arguments), file=log)
    with subprocess.Popen(
        arguments, cwd=folder, text=True, stderr=subprocess.PIPE
    ) as run:
        try:
            _, errors = run.communicate(timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            # Interrupted, `rota` names the step that is stuck.
            run.terminate()
            _, errors = run.communicate()
    if run.returncode != 0 or "warning" in errors:
        raise CaseError(f"`{shlex.join(arguments[:3])}` says:\n{errors}")


def _save(path, case, tensor):
    np.save(path, arrays.stored(case.values[tensor], tensor.element).copy("C"))


def _compare(folder, case, result):
    expected = arrays.stored(case.values[result], result.element)
    actual = np.load(folder / f"{result.name[1:]}.out.npy")
    if actual.shape != expected.shape:
        raise CaseError(f"{result} has the shape {actual.shape}, not {expected.shape}")
    bits = f"u{expected.itemsize}"
    wrong = np.argwhere(actual.view(bits) != expected.view(bits))
    if len(wrong):
        _save(folder / f"{result.name[1:]}.expected.npy", case, result)
        at = tuple(wrong[0].tolist())
        raise CaseError(
            f"{result} differs from NumPy in {len(wrong)} of {actual.size} elements; "
            f"at {list(at)} it is {actual.view(expected.dtype)[at]}, not {expected[at]}"
        )


def check_values(cases, mode, folder):
    payload = "payload.mlir"
    (folder / payload).write_text(function("cases", cases))
    if mode == "result":
        option, combined = "--rota-combine-result-layouts", "combined.mlir"
        _call(folder, "rota-opt", payload, option, "-o", combined)
        payload = combined
    files = []
    for case in cases:
        for argument in case.arguments:
            files += ["-i", f"{argument.name[1:]}.npy"]
            _save(folder / files[-1], case, argument)
        for result in case.results:
            files += ["-o", f"{result.name[1:]}.out.npy"]
    _call(folder, "rota", "run", payload, *MODES[mode], *files)
    for case in cases:
        for result in case.results:
            _compare(folder, case, result)


def _op_names(text):
    """The text itself will not do, since the parser simplifies affine maps."""
    return re.findall(r"^ *(?:%.*? = )?([a-z]+\.[\w.]+)", text, re.MULTILINE)


def check_folding(cases, folder):
    def combine(source, target):
        _call(folder, "rota", "apply", source, *MODES["combine"], "-o", target)
        return (folder / target).read_text()

    apart = "".join(function(f"case{case.seed}", [case]) for case in cases)
    (folder / "apart.mlir").write_text(apart)
    once = combine("apart.mlir", "once.mlir")
    for case in cases:
        text = re.search(rf"@case{case.seed}\(.*?\n  }}\n", once, re.DOTALL)[0]
        if left := leftovers(text):
            raise CaseError(f"`{left[0]}` is left in\n{text}")
        if case.cancels and _op_names(text):
            raise CaseError(f"a chain and its inverse leave\n{text}")
    if _op_names(combine("once.mlir", "twice.mlir")) != _op_names(once):
        raise CaseError("a second run of the schedule changes the IR")
