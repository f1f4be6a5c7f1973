# Which points a sweep tries.

# RUN: %python %s %t

from pathlib import Path

from sweeps import get_knobs, read_kernels, read_trials, run_tests, tune

TILES = "payloads: matmul.mlir\nschedule: tiles.mlir\n"


def list_points(trials):
    return sorted(
        " ".join(f"{name}={value}" for name, value in sorted(get_knobs(trial).items()))
        for trial in trials
    )


def test_untaken_paths_do_not_multiply():
    tune("payloads: matmul.mlir\nschedule: paths.mlir\nsearch: grid")
    trials = read_kernels()[0]["trials"]
    assert list_points(trial for trial in trials if trial["seconds"]) == [
        "columns=2 way=1",
        "columns=4 way=1",
        "rows=2 way=0",
        "rows=3 way=0",
        "rows=4 way=0",
    ]
    assert list_points(trial for trial in trials if trial["status"] == "excluded") == [
        "columns=16 way=1",
        "columns=8 way=1",
    ]
    assert len(trials) == 7


def test_constraints():
    tune(
        TILES
        + """
knobs: {rows: {from: 2, to: 7, step: 2}, columns: [1, 2]}
constraints: ["rows * tiles.columns <= 4 * (target.cores > 0)", rows != columns]
search: random
"""
    )
    assert list_points(read_trials()) == [
        "columns=1 rows=2 unused=a",
        "columns=1 rows=4 unused=a",
    ]


def test_vast_space_and_seeds():
    def search(strategy, seed):
        Path("sweep.db").unlink(missing_ok=True)
        tune(TILES + f"search: {{strategy: {strategy}, trials: 3, seed: {seed}}}")
        assert read_kernels()[0]["max_points"] == 3e10
        assert len(read_trials()) == 3
        return list_points(read_trials())

    assert search("random", 1) == search("random", 1) != search("random", 2)
    search("grid", 0)


def test_model_learns():
    tune("""
payloads: puppet.mlir
schedule: strings.mlir
knobs: {spins: {from: 1000, to: 3000000, step: 1000}}
search: {trials: 24}
""")
    spins = [int(get_knobs(trial)["spins"]) for trial in read_trials()]
    drawn, guided = sorted(spins[:16]), sorted(spins[16:])
    assert guided[4] < drawn[8], spins


def test_time_budget():
    tune(TILES + "search: {time: 1ms}")
    assert len(read_trials()) <= 1


run_tests(globals())
