# rota-lsp-server knows Rota's ops, and verifies a script as rota would load it.

# RUN: rm -rf %t && mkdir -p %t/mine && cd %t
# RUN: %python %s %{root}/transform-scripts

import sys
from pathlib import Path

from editor import Editor

SCRIPT = """!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @helper(%op: !op {transform.readonly}) {
    STEP
    transform.yield
  }
}
"""
INCLUDE = "transform.include {} failures(propagate) (%op) : (!op) -> ()"

Path("mine/cleanups.mlir").write_text(
    SCRIPT.replace("STEP", "").replace("helper", "tidy")
)
Path("mine/broken.mlir").write_text(SCRIPT.replace("STEP", "oops"))
editor = Editor("-I", "mine")


def diagnose(step):
    return editor.open(SCRIPT.replace("STEP", step))


for script in Path(sys.argv[1]).rglob("*.mlir"):
    assert editor.open(script.read_text(), script) == [], (
        script,
        editor.open(script.read_text(), script),
    )

assert diagnose(INCLUDE.format("@tidy")) == []
assert diagnose(INCLUDE.format('@"auto.__transform_main"')) == []
# A file that uses the library still has definitions to go to.
assert editor.ask("definition", 4, 69)[0]["range"]["start"]["line"] == 2

for step, line, text in [
    (
        "transform.rota.tyle %op [4] : (!op) -> !op",
        4,
        "'transform.rota.tyle' is unknown",
    ),
    (
        "%up = transform.get_parent_op %op : (!op) -> !op  %tile = transform.rota.tile %up [4] : (!op) -> !op",
        4,
        "makes 1 loops, so it needs 2 results",
    ),
    (INCLUDE.format('@"cpu/matmol.rule"'), 4, "did you mean 'cpu/matmul'"),
    (INCLUDE.format('@"cpu/matmul.rule"'), 4, "number of operands"),
    (INCLUDE.format('@"broken.helper"'), 3, "oops"),
    (
        'transform.tune.knob<"k"> options = {from = 4} -> !transform.any_param',
        4,
        "range",
    ),
]:
    found = diagnose(step)
    assert len(found) == 1 and found[0][0] == line and text in found[0][1], (
        step,
        found,
    )

start = SCRIPT.partition("STEP")[0]
assert {"rota.tile", "rota.fuse_forall", "structured.match"} <= set(
    editor.complete(start + "transform.")
)
for typed in ("%tile, %loop = transform.rota.", "transform.rota.ti"):
    offered = editor.complete(start + typed)
    assert "tile" in offered and "match" not in offered, offered
change = {
    "range": {end: {"line": 3, "character": 0} for end in ("start", "end")},
    "text": "transform.tune.\n",
}
editor.send(
    method="textDocument/didChange",
    params={
        "textDocument": {"uri": editor.uri, "version": 2},
        "contentChanges": [change],
    },
)
editor.receive()
assert {item["label"] for item in editor.ask("completion", 4, 16)["items"]} == {
    "knob",
    "alternatives",
}
assert "gather" in editor.complete("func.func @f() {\n  rota.")
assert editor.close() == 0
