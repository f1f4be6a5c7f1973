# A candidate that fails is recorded with its reason, and is never ranked.

# RUN: %python %s %t

from pathlib import Path

from sweeps import get_knobs, query, read_kernels, read_trials, run_tests, tune

PUPPET = "payloads: puppet.mlir\nschedule: strings.mlir\nsearch: grid\n"


def test_sweep_goes_on():
    sweep = PUPPET + "knobs: {spins: 100, fault: }\nlimits: {time: 4s, memory: 1G}"
    tune(sweep, "--unchecked")
    trials = {int(get_knobs(trial)["fault"]): trial for trial in read_trials()}
    expected = [
        ("measured", ""),
        ("wrong", "mismatch"),
        ("crashed", "past the end of 'out'"),
        ("timeout", "no end after 4.0 s"),
        ("out-of-memory", "memory"),
        ("refused", "strings.mlir:31:7: wrong operation name"),
        ("crashed", "transform.structured.tile_using_forall"),
    ]
    for fault, (status, reason) in enumerate(expected):
        trial = trials[fault]
        assert trial["status"] == status and reason in trial["reason"], trial
        assert (trial["seconds"] is None) == (fault != 0)
    assert read_kernels()[0]["final"]["winner"] == trials[0]["id"]

    # Only a limit that has been raised makes a trial worth repeating.
    before = set(query("SELECT id FROM trials"))
    tune(sweep.replace("1G", "2G"), "--unchecked")
    assert before - set(query("SELECT id FROM trials")) == {(trials[4]["id"],)}


def test_no_valid_candidate():
    output = tune(PUPPET + "knobs: {fault: [1, 5]}", status=1)
    assert "sweep.yaml:4:1: error: no valid candidate for @puppet among 2" in output
    assert not Path("tuned.mlir").exists() and Path("report.html").exists()


def test_winner_must_pass_the_whole_check():
    # This is right at the swept size, and wrong at others.
    Path("rows.mlir").write_text("""
func.func @rows(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.add ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}""")
    Path("vector.mlir").write_text("""
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %payload : (!op) -> !op
    %lanes = transform.tune.knob<"lanes"> options = [4] -> !transform.param<i64>
    transform.structured.vectorize %add vector_sizes [%lanes] : !op, !transform.param<i64>
    transform.yield
  }
}""")
    sweep = "payloads: {file: rows.mlir, shapes: 4}\nschedule: vector.mlir"
    output = tune(sweep, status=1)
    assert "dropping lanes=4: rows.mlir:2:1: mismatch" in output, output
    assert query("SELECT status, seconds FROM trials") == [("wrong", None)]


run_tests(globals())
