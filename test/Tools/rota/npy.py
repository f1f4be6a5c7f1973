"""`rota run` reads and writes arrays as NumPy does."""

# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import io
import subprocess
import unittest
from pathlib import Path

import numpy as np

TYPES = {
    "i1": "?",
    "i8": "i1",
    "i16": "i2",
    "i32": "i4",
    "i64": "i8",
    "ui8": "u1",
    "ui16": "u2",
    "ui32": "u4",
    "ui64": "u8",
    "index": "i8",
    "f16": "f2",
    "f32": "f4",
    "f64": "f8",
}
COUNTED = np.arange(-7, 17).reshape(2, 3, 4)


def save(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(array), version)
    return file.getvalue()


def run_identity(types, files):
    """Passes the files through a function that returns its arguments."""
    names = [f"%a{i}" for i in range(len(types))]
    arguments = ", ".join(f"{n}: {t}" for n, t in zip(names, types, strict=True))
    results = ", ".join(types)
    Path("f.mlir").write_text(
        f"func.func @f({arguments}) -> ({results}) {{\n"
        f"  return {', '.join(names)} : {results}\n}}"
    )
    command = ["rota", "run", "f.mlir"]
    for i, contents in enumerate(files):
        Path(f"in {i}.npy").write_bytes(contents)
        command += ["-i", f"in {i}.npy", "-o", f"out {i}.npy"]
    return subprocess.run(command, check=False, capture_output=True, text=True)


class Arrays(unittest.TestCase):
    def assert_returned(self, types, files, expected):
        process = run_identity(types, files)
        self.assertEqual(process.returncode, 0, process.stderr)
        for i, array in enumerate(expected):
            np.testing.assert_array_equal(np.load(f"out {i}.npy"), array, strict=True)

    def test_every_type_in_every_layout(self):
        types = [f"tensor<2x?x4x{name}>" for name in TYPES]
        arrays = [COUNTED.astype(code) for code in TYPES.values()]
        for byte_order, order in [("<", "C"), (">", "F")]:
            files = [
                save(array.astype(array.dtype.newbyteorder(byte_order), order))
                for array in arrays
            ]
            self.assert_returned(types, files, arrays)

    def test_versions(self):
        files = [save(COUNTED, (major, 0)) for major in (1, 2, 3)]
        self.assert_returned(["tensor<2x3x4xi64>"] * 3, files, [COUNTED] * 3)

    def test_rank_zero_and_empty(self):
        cases = {
            "f32": np.array(-2.5, "f4"),
            "i1": np.array(True),
            "tensor<f64>": np.array(np.inf),
            "tensor<0xf64>": np.empty(0),
            "tensor<?x?xf64>": np.empty((3, 0), order="F"),
        }
        self.assert_returned(list(cases), map(save, cases.values()), cases.values())

    def test_bf16_is_two_opaque_bytes(self):
        bits = np.array([0x3FC0, 0xC000], "u2")
        files = [save(bits), save(bits.view("V2"))]
        self.assert_returned(["tensor<2xbf16>"] * 2, files, [bits.view("V2")] * 2)

    def test_signless_integers_take_unsigned_bits(self):
        bits = np.array([255, 1], "u1")
        self.assert_returned(["tensor<2xi8>"], [save(bits)], [bits.view("i1")])

    def test_wrong_files(self):
        right = np.zeros((2, 3), "f4")
        archive = io.BytesIO()
        np.savez(archive, right)
        cases = {
            "it holds float64, but 'a0' needs float32": save(right.astype("f8")),
            "it holds elements of type '<c8'": save(right.astype("c8")),
            "it holds Python objects": save(right.astype(object)),
            "it holds a structured array": save(right.view([("x", "f4")])),
            "it has shape (3, 2), but 'a0' needs (?, 3)": save(right.T),
            "it has shape (6,), but 'a0' needs (?, 3)": save(right.ravel()),
            "the file is cut short: shape (2, 3) takes 24 bytes": save(right)[:-1],
            "it is a zip archive": archive.getvalue(),
        }
        for cause, contents in cases.items():
            process = run_identity(["tensor<?x3xf32>"], [contents])
            self.assertEqual(process.returncode, 1)
            self.assertIn(f"f.mlir:1:14: error: in 0.npy: {cause}", process.stderr)

    def test_pipes(self):
        Path("square.mlir").write_text(
            "!t = tensor<2x3x4xi64>\n"
            "func.func @f(%a: !t) -> !t { %b = arith.muli %a, %a : !t return %b : !t }"
        )
        output = subprocess.check_output(
            ["rota", "run", "square.mlir", "-i", "-", "-o", "-"], input=save(COUNTED)
        )
        np.testing.assert_array_equal(np.load(io.BytesIO(output)), COUNTED**2)


unittest.main()
