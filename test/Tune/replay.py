# The winners become a schedule that needs nothing else.

# RUN: %python %s %t

import csv
from pathlib import Path

from sweeps import get_knobs, query, read_kernels, read_trials, run, run_tests, tune


def apply(payload, schedule, *flags):
    return run("rota", "apply", payload, "-s", schedule, "--threads", "1", *flags)


def test_faster_candidate_wins():
    output = tune("""
payloads: puppet.mlir
schedule: strings.mlir
knobs: {spins: [2000, 200000, 2000000]}
""")
    assert "with spins=2000, " in output and "times as fast as the default" in output
    assert "\r" not in output and "\x1b" not in output
    slowest = max(read_trials(), key=lambda trial: trial["seconds"])
    assert (get_knobs(slowest)["spins"], slowest["status"]) == ("2000000", "slow")

    with Path("report.csv").open() as table:
        [winner] = [row for row in csv.DictReader(table) if row["winner"] == "1"]
    assert winner["strings.spins"] == "2000"

    expected = apply("puppet.mlir", "strings.mlir", "-D", "spins=2000")
    Path("sweep.db").unlink()
    Path("strings.mlir").unlink()
    assert apply("puppet.mlir", "tuned.mlir") == expected
    run("rota", "check", "puppet.mlir", "-s", "tuned.mlir")
    assert apply("matmul.mlir", "tuned.mlir") == apply("matmul.mlir", "auto")


def test_default_stays_among_equals():
    output = tune("""
payloads: matmul.mlir
schedule: tiles.mlir
knobs: [unused]
""")
    assert "with the default" in output
    assert [trial["same_as"] for trial in read_trials()] == [1, 1]


def test_kernels_are_tuned_apart_and_once():
    tune("""
payloads: ["chain*.mlir", chain.mlir]
knobs: {mr: 3, nr: 8}
""")
    square, thin = read_kernels()
    assert square["places"] == ["chain.mlir:6", "chain.mlir:7"]
    assert thin["places"] == ["chain.mlir:8"]
    assert query("SELECT count(*) FROM trials") == [(4,)]
    run("rota", "check", "chain.mlir", "-s", "tuned.mlir")

    # The knobs reach the kernel that the outline names, and no other.
    head, tail = Path("tuned.mlir").read_text().split("@tuned_2(")
    before, after = tail.split('"cpu/matmul.mr" = ')
    edited = f'{head}@tuned_2({before}"cpu/matmul.mr" = 13,{after.partition(",")[2]}'
    Path("edited.mlir").write_text(edited)
    assert "vector<13x" in apply("chain.mlir", "edited.mlir")
    assert "vector<13x" not in apply("chain.mlir", "tuned.mlir")
    assert apply("matmul.mlir", "edited.mlir") == apply("matmul.mlir", "auto")


def test_dynamic_payload():
    static = Path("matmul.mlir").read_text()
    Path("dynamic.mlir").write_text(static.replace("24x", "?x"))
    sweep = "schedule: tiles.mlir\nknobs: {rows: [2]}\npayloads: "
    assert (
        "sweep.yaml:3:11: error: @matmul in 'dynamic.mlir' has dynamic sizes"
        in tune(sweep + "dynamic.mlir", status=1)
    )
    tune(sweep + "{file: dynamic.mlir, shapes: [5x40, a=64x40]}")
    assert read_kernels()[0]["shapes"] == ["5x40", "a=64x40"]
    run("rota", "check", "dynamic.mlir", "-s", "tuned.mlir")


def test_paths_follow_the_file():
    Path("my sweeps").mkdir()
    Path("my sweeps/one.yaml").write_text(
        "payloads: ../matmul.mlir\nschedule: ../tiles.mlir\nknobs: {unused: b}\n"
        "output: out/best.mlir\n"
    )
    run("rota", "tune", "my sweeps/one.yaml", "--threads", "1")
    assert Path("my sweeps/out/best.mlir").exists()
    assert Path("my sweeps/sweep.db").exists()

    Path("other.mlir").write_text(
        Path("matmul.mlir").read_text().replace("@matmul", "@other")
    )
    run(
        "rota",
        "tune",
        "my sweeps/one.yaml",
        "--output-dir",
        "there",
        "--payload",
        "other.mlir",
        "--threads",
        "1",
    )
    assert "@other" in Path("there/out/best.mlir").read_text()


run_tests(globals())
