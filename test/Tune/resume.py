# No finished trial is lost or repeated, however a sweep ends.

# RUN: %python %s %t

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

from sweeps import TUNE, query, read_rows, read_trials, run_tests, tune

SWEEP = """
payloads: matmul.mlir
schedule: tiles.mlir
knobs: {rows: [1, 2, 3], columns: [1, 2, 8, 16]}
search: {strategy: random, trials: 10}
"""


def start():
    Path("sweep.yaml").write_text(SWEEP)
    return subprocess.Popen(
        TUNE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        # A shell ignores this signal for its background jobs.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def assert_resumes():
    before = read_rows()
    tune(SWEEP)
    after = read_rows()
    assert after[: len(before)] == before
    assert len(after) == 11 and len(read_trials()) == 10


def test_signals():
    for send, number in [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)]:
        goal = len(read_rows()) + 2
        sweep = start()
        while len(read_rows()) < goal:
            assert sweep.poll() is None
            time.sleep(0.01)
        send(sweep.pid, number)
        assert sweep.wait() != 0
    assert not Path("tuned.mlir").exists()
    assert_resumes()

    # A finished sweep measures nothing, and writes the same.
    files = [Path(name).read_bytes() for name in ("sweep.db", "tuned.mlir")]
    assert "finalists" not in tune(SWEEP)
    assert files == [Path(name).read_bytes() for name in ("sweep.db", "tuned.mlir")]


def test_full_disk():
    tune(SWEEP.replace("10", "2"))
    tuned = Path("tuned.mlir").read_text()
    for size in (1000, 16000):
        output = tune(
            SWEEP,
            status=1,
            preexec_fn=lambda size=size: resource.setrlimit(
                resource.RLIMIT_FSIZE, (size, size)
            ),
        )
        assert "the same command resumes" in output, output
    assert Path("tuned.mlir").read_text() == tuned
    assert_resumes()
    assert all(trial["seconds"] for trial in read_trials())


def test_two_sweeps_share_the_work():
    sweeps = [start(), start()]
    assert [sweep.wait() for sweep in sweeps] == [0, 0]
    assert [row[0] for row in read_rows()] == list(range(1, 12))


def test_key():
    sweep = "payloads: matmul.mlir\nschedule: tiles.mlir\nknobs: {unused: a}"

    def count_studies_after(name, old, new, *flags):
        Path(name).write_text(Path(name).read_text().replace(old, new))
        tune(sweep, *flags)
        return len(query("SELECT * FROM studies"))

    assert count_studies_after("tiles.mlir", "", "") == 1
    assert count_studies_after("tiles.mlir", "Quick", "\n// Swift") == 1
    assert count_studies_after("tiles.mlir", '"4"', '"2"') == 2
    assert count_studies_after("matmul.mlir", "24", "8") == 3
    assert count_studies_after("tiles.mlir", "", "", "--threads", "2") == 4


def test_other_files_stay_untouched():
    def assert_refused(reason):
        before = Path("sweep.db").read_bytes()
        output = tune(SWEEP + "database: sweep.db", status=1)
        assert (
            f"sweep.yaml:6:11: error: cannot use the database 'sweep.db': {reason}"
            in output
        )
        assert Path("sweep.db").read_bytes() == before

    query("CREATE TABLE mine (x)")
    assert_refused("it belongs to some other program")
    query("PRAGMA application_id = 0x526f7461")
    query("PRAGMA user_version = 2")
    assert_refused("it has version 2, from a newer Rota")
    Path("sweep.db").write_text("my notes\n" * 100)
    assert_refused("file is not a database")
    assert not Path("tuned.mlir").exists()


run_tests(globals())
