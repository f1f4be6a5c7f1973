# compile, apply, check, bench and tune mirror the command line.

# RUN: %python %s %t

import contextlib
import io
import pickle
import platform
import subprocess
import warnings
from pathlib import Path

import numpy as np
from helpers import DOUBLE, MATMUL, TILES, check_matmul, raises, rand, run_tests

import rota

STATIC = MATMUL.replace("?", "12")


def test_forms_of_a_source():
    odd = Path("-a b;$(c){.mlir")
    odd.write_text(MATMUL)
    Path("tiles.mlir").write_text(TILES, encoding="utf-16")
    bytecode = subprocess.check_output(
        ["rota-opt", "--emit-bytecode"], input=MATMUL.encode()
    )
    for payload in (
        odd,
        str(odd),
        MATMUL,
        MATMUL.encode(),
        bytecode,
        bytearray(bytecode),
    ):
        check_matmul(rota.compile(payload, "none"))
    for schedule in ("tiles.mlir", Path("tiles.mlir"), TILES):
        assert "step %c8" in rota.apply(MATMUL, schedule, knobs={"rows": 8})
    assert "step %c4" in rota.apply(MATMUL + TILES, knobs={"rows": np.int64(4)})
    check_matmul(rota.compile(rota.apply(MATMUL, "tiles", include="."), "none"))
    with raises(
        TypeError, "a payload must be a path, text, bytecode or an MLIR module, not int"
    ):
        rota.compile(3)
    with raises(rota.Error, "cannot read 'absent.mlir'"):
        rota.compile("absent.mlir")


def test_options():
    both = MATMUL + DOUBLE
    assert rota.compile(both, "none", function="double").name == "double"
    with raises(rota.Error, "several public functions (@matmul, @double)"):
        rota.compile(both, "none")
    with raises(rota.Error, "cannot run the target's code on this machine"):
        rota.compile(
            DOUBLE,
            target="x86-64" if platform.machine() == "aarch64" else "neoverse-v2",
        )
    with raises(rota.UsageError, "invalid value '0' for '--threads'"):
        rota.compile(DOUBLE, threads=0)
    with raises(rota.UsageError, "needs a GPU target"):
        rota.compile(DOUBLE, "none", device="sim")
    with raises(TypeError, "unknown option 'thread'"):
        rota.compile(DOUBLE, thread=1)
    with raises(rota.Error, "--max-steps"):
        rota.apply(MATMUL, TILES, max_steps=1)


def test_errors_are_located():
    # The line that the error quotes looks like a diagnostic itself.
    broken = MATMUL.replace("return %d :", "return %e /* a.mlir:1:2: error: no */ :")
    with raises(rota.Error, "<payload>:4:") as caught:
        rota.compile(broken)
    [error] = pickle.loads(pickle.dumps(caught.error)).diagnostics
    assert (error.severity, error.file, error.line) == ("error", "<payload>", 4)

    Path("mine.mlir").write_text(TILES.replace("[%rows]", "[%rows, 1, 1, 0]"))
    with raises(rota.Error, "mine.mlir:7:") as caught:
        rota.apply(MATMUL, "mine.mlir")
    assert str(caught.error.diagnostics[0]).startswith("mine.mlir:7:20: error: ")
    with raises(rota.Error, "<schedule>:6:"):
        rota.apply(MATMUL, TILES, knobs={"rows": 3})


def test_other_output_is_passed_on():
    chatty = TILES.replace(
        "transform.yield",
        'transform.print {name = "hello"}\n'
        'transform.debug.emit_remark_at %loop, "a loop" : !op\ntransform.yield',
    ).replace('"linalg.matmul"', '"linalg.matmul", "linalg.dot"')
    out, log = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(log):
        assert "hello" not in rota.apply(MATMUL, chatty)
        assert rota.check(STATIC, chatty).function == "matmul"
    assert out.getvalue().count("hello") == 2 and "remark: a loop" in log.getvalue()

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(2):
            rota.compile(
                DOUBLE,
                TILES.replace(
                    "rota.tile %matmul [%rows] : (!op, !transform.param<i64>)",
                    "structured.tile_using_for %matmul tile_sizes [4] : (!op)",
                ),
            )
    assert [(w.category, w.filename, w.lineno) for w in caught] == [
        (rota.DiagnosticWarning, "<schedule>", 7)
    ] * 2, caught


def test_check():
    report = rota.check(MATMUL, TILES, shapes=[(5, 20), (20, 3)], seed=4)
    assert (report.elements, report.compared_elements, report.sampled) == (
        15,
        15,
        False,
    )
    assert str(report).startswith("ok: @matmul matches")
    np.save("b.npy", rand(20, 6))
    assert rota.check(MATMUL, "none", inputs=[rand(20, 2).T, "b.npy"]).elements == 12

    assert rota.check(DOUBLE, "none", inputs=rand(3)).elements == 3
    assert rota.check(DOUBLE, "none", shapes=(4,)).elements == 4
    with raises(rota.Error, "<input 0>"):
        rota.check(DOUBLE, "none", inputs=np.zeros(3))

    race = TILES.replace(
        "transform.rota.tile %matmul [%rows]",
        "transform.structured.tile_using_forall %matmul tile_sizes [0, 0, %rows]",
    )
    with raises(
        rota.Error, "is the first step after which the kernel is wrong"
    ) as caught:
        rota.check(STATIC, race, unchecked=True)
    [blame] = [d for d in caught.error.diagnostics if "first step" in d.message]
    assert (blame.file, blame.line) == ("<schedule>", 7)
    assert ("<payload>", 3) in [(note.file, note.line) for note in blame.notes]


def test_bench():
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the kernel had to wait for cores")
        result = rota.bench(
            MATMUL, "none", shapes={"c": (5, 3)}, min_time=0.01, threads=1
        )
    assert (
        result.shapes == [[5, 20], [20, 3], [5, 3]] and result.flops == 2 * 5 * 20 * 3
    )
    assert result.checked and result.threads == 1 and result.median_seconds > 0


def test_tune():
    sweep = {"payloads": STATIC, "schedule": TILES, "knobs": {"rows": range(2, 5, 2)}}
    report = rota.tune(sweep, output_dir="out", threads=1, progress=False)
    [kernel] = report.kernels
    assert len(kernel.trials) == 2 and kernel.seconds > 0
    assert (
        report.schedule == Path("out/tuned.mlir").absolute() and report.bundle is None
    )
    assert rota.apply(STATIC, report.schedule) == rota.apply(
        STATIC, TILES, knobs=kernel.knobs
    )

    Path("sweep.yaml").write_text("schedule: none\nknobs: {rows: [1]}")
    with raises(rota.Error, "sweep.yaml:2:9: error:") as caught:
        rota.tune("sweep.yaml", payloads=STATIC, progress=False)
    assert caught.error.diagnostics[0].line == 2
    with raises(rota.Error, "<payload>:2:"):
        rota.tune({"payloads": "\nnonsense"}, progress=False)


run_tests(globals())
