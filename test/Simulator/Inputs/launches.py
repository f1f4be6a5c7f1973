"""Writes launch files, and runs `rota sim` on them."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

FOLDER = Path(sys.argv[1])
CORPUS = Path(__file__).parent / "corpus"


@dataclass
class Output:
    """A buffer of zeros, and what it must hold after the launch."""

    expected: np.ndarray
    rtol: float = 0
    atol: float = 0


def describe_buffer(name, value):
    is_output = isinstance(value, Output)
    array = np.ascontiguousarray(value.expected if is_output else value)
    np.save(FOLDER / f"{name}.npy", array)
    dtype = f"{array.dtype.kind}{8 * array.dtype.itemsize}"
    buffer = {"dtype": dtype, "shape": array.shape, "file": f"{name}.npy"}
    if is_output:
        expected = {"file": buffer["file"], "rtol": value.rtol, "atol": value.atol}
        buffer |= {"file": None, "expected": expected}
    return buffer


def describe(name, value):
    """A parameter from an array, an Output, an int, None, or (array, encoding)."""
    if value is None:
        return {"name": name, "kind": "null"}
    if isinstance(value, int):
        return {"name": name, "kind": "scalar", "type": "i32", "value": value}
    if isinstance(value, tuple):
        buffer = describe_buffer(name, value[0])
        return {
            "name": name,
            "kind": "tensor_map",
            "buffer": buffer,
            "encode": value[1],
        }
    return {"name": name, "kind": "buffer", "buffer": describe_buffer(name, value)}


def run(path, *options):
    """The exit status, and all that was printed."""
    command = ["rota", "sim", str(path), *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr + done.stdout


def launch(text, arguments, *options, threads=32, blocks=1, cluster=1, **keys):
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "kernel.ptx").write_text(text)
    description = {
        "entry": "kernel",
        "arch": "sm_90a",
        "grid": [blocks, 1, 1],
        "block": [threads, 1, 1],
        "cluster": [cluster, 1, 1],
        "params": [describe(f"p{i}", value) for i, value in enumerate(arguments)],
    }
    (FOLDER / "launch.json").write_text(json.dumps(description | keys))
    return run(FOLDER / "launch.json", *options)


def wrap(body, before=""):
    """A kernel with one buffer, at %buffer, and 1024 bytes of shared memory.

    A thread's own words of the two are at %mine and %slot.
    """
    return f""".version 8.7
.target sm_90a
.address_size 64
{before}
.entry kernel(.param .u64 buffer) {{
  .reg .pred p, q, first;
  .reg .b16 h, h2;
  .reg .b32 r, s, t, %id, %block, %slot;
  .reg .b64 d, e, %buffer, %mine;
  .shared .align 1024 .b8 tile[1024];
  .shared .b64 barrier;
  ld.param.u64 %buffer, [buffer];
  mov.u32 %id, %tid.x;
  mov.u32 %block, %ctaid.x;
  setp.eq.u32 first, %id, 0;
  mad.wide.u32 %mine, %id, 4, %buffer;
  mov.u32 %slot, tile;
  mad.lo.u32 %slot, %id, 4, %slot;
  {body}
}}
"""


def expect_success(outcome):
    status, text = outcome
    assert status == 0, text
    return text


def expect_failure(outcome, *phrases):
    status, text = outcome
    assert status == 1 and all(phrase in text for phrase in phrases), (phrases, text)
