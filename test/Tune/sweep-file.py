# What a sweep file may look like, and the errors for what it may not.

# RUN: %python %s %t

from pathlib import Path

from sweeps import TUNE, get_knobs, read_trials, run, run_tests, tune

HEAD = "payloads: matmul.mlir\nschedule: tiles.mlir\n"

# What follows HEAD, and the error's line and text.
ERRORS = [
    ("knob: {rows: 1}", 3, "unknown key 'knob'; did you mean 'knobs'?"),
    ("search:\n  trails: 3", 4, "unknown key 'trails'; did you mean 'trials'?"),
    ("knobs:\n  rows: 1\n  colums: 2", 5, "did you mean 'tiles.columns'?"),
    ("schedule: auto", 3, "duplicate key 'schedule'; it is on line 2 too"),
    ("knobs:\n  rows: 1\n  rows: 2", 5, "duplicate key 'rows'"),
    ("knobs:\n  rows: 1\n  tiles.rows: 2", 5, "knob 'tiles.rows' is listed twice"),
    ("search: {trials: many}", 3, "'trials' takes a whole number of at least 1"),
    ("search: {time: soon}", 3, "'time' takes a time such as"),
    ("search: {strategy: modle}", 3, "did you mean 'model'?"),
    ("output: [a, b]", 3, "'output' takes a file, but this is a list"),
    ("output: matmul.mlir", 3, "it is a payload"),
    ("report: sweep.db", 3, "it is the sweep's 'database' too"),
    ("output: matmul.mlir/x", 3, "cannot write 'matmul.mlir/x'"),
    ("target: sm_12", 3, "sm_12"),
    ("knobs:\n  rows:\n  - 1\n  - 0", 6, "'0'"),
    ("knobs: {unused: d}", 3, "'d'"),
    ("knobs: {rows: {from: 1, to: 200000}}", 3, "'200000'"),
    ("knobs: {rows: {from: 4, to: 2}}", 3, "this range is empty"),
    ("knobs: {rows: {from: 1, to: 2, step: 0}}", 3, "'step' takes a whole number"),
    ("knobs: {rows: []}", 3, "the space is empty"),
    ("knobs: {rows: [[1]]}", 3, "but this is a list"),
    ("knobs: [rows", 3, "invalid YAML"),
    ("constraints: row > 1", 3, "did you mean 'tiles.rows'?"),
    ("constraints: rows > target.l2_byte", 3, "did you mean 'target.l2_bytes'?"),
    ("constraints: rows >", 3, "expected"),
    (
        "knobs: {rows: [1, 2]}\nconstraints:\n- rows > 1\n- rows > 5\n- rows < 9",
        6,
        'the space is empty: no point satisfies the constraint "rows > 5"',
    ),
    ("constraints: rows < 0", 3, 'satisfies the constraint "rows < 0"'),
    ("knobs: {rows: 1}\nconstraints: columns > 4", 4, 'the constraint "columns > 4"'),
]

# Whole files.
OTHER_ERRORS = [
    ("", 1, "the sweep needs 'payloads'"),
    ("- a\n- b", 1, "a sweep file takes a map"),
    ("\npayloads: no*.mlir", 2, "no payload matches 'no*.mlir'"),
    ("payloads: matmul.mlir\nschedule: cpu/matmull", 2, "did you mean 'cpu/matmul'?"),
    ("payloads: matmul.mlir\nschedule: none", 1, "there is nothing to tune"),
    ("payloads: {file: matmul.mlir, function: f}", 1, "no public function 'f'"),
    (
        "payloads: matmul.mlir\nschedule: paths.mlir\nknobs: {way: 1, columns: 8}",
        3,
        "emptied by a constraint of the schedule: paths.mlir:17:9",
    ),
]


def test_errors():
    cases = [(HEAD + text, line, message) for text, line, message in ERRORS]
    faults = []
    for sweep, line, message in cases + OTHER_ERRORS:
        output = tune(sweep, status=1)
        errors = [text for text in output.splitlines() if ": error: " in text]
        if not (errors[0].startswith(f"sweep.yaml:{line}:") and message in errors[0]):
            faults.append(f"{sweep}\n=> {output}")
    assert not faults, "\n".join(faults)
    assert "cannot read 'absent.yaml'" in run("rota", "tune", "absent.yaml", status=1)
    assert "takes one sweep file" in run("rota", "tune", status=2)


def test_forms():
    sweep = """\
# A comment.
x-sizes: &sizes ["2", 3]
x-search: &search {strategy: grid}
payloads: "matmul.mlir"  # Another.
schedule: 'tiles.mlir'
knobs:
  rows: *sizes
  columns: "8"
constraints: rows < 9
search:
  <<: *search
  trials: "5"
limits:
"""
    for encoding in ("utf-8-sig", "utf-16"):
        Path("sweep.yaml").write_text(sweep, encoding=encoding, newline="\r\n")
        run(*TUNE)
        assert [get_knobs(trial) for trial in read_trials()] == [
            {"rows": rows, "columns": "8", "unused": "a"} for rows in "23"
        ]


run_tests(globals())
