"""However a payload or a schedule is saved or passed, it gives the same IR."""

# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %{matmul} %{scripts}/rows.mlir

import subprocess
import sys
from pathlib import Path


def apply(payload, schedule, stdin=b""):
    command = ["rota", "apply", payload, "-s", schedule]
    return subprocess.check_output(command, input=stdin)


def to_bytecode(text):
    return subprocess.check_output(["rota-opt", "--emit-bytecode"], input=text.encode())


FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "bytecode": to_bytecode,
}

payload, schedule = map(Path, sys.argv[1:])
expected = apply(payload, schedule)
assert b"scf.for" in expected

folder = Path("a földer's $name")
folder.mkdir()
for name, encode in FORMS.items():
    saved = [folder / f"{name} {path.name}" for path in (payload, schedule)]
    for copy, path in zip(saved, (payload, schedule), strict=True):
        copy.write_bytes(encode(path.read_text()))
    assert apply(*saved) == expected, name
    assert apply("-", schedule, saved[0].read_bytes()) == expected, name
    assert apply(payload, "-", saved[1].read_bytes()) == expected, name

subprocess.check_call(["rota", "compile", saved[0], "-o", folder / "a kernel.so"])
assert "int rota_matmul(" in (folder / "a kernel.h").read_text()
