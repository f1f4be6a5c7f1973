"""What the tests of `rota tune` share. They work in the folder of their first argument."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

INPUTS = Path(__file__).parent
TUNE = ["rota", "tune", "sweep.yaml", "--threads", "1"]


def enter(name):
    """Goes into a fresh folder that holds the inputs."""
    folder = Path(sys.argv[1], name)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(INPUTS, folder, ignore=shutil.ignore_patterns("*.py"))
    os.chdir(folder)


def run(*command, status=0, **options):
    """Returns all that the command printed."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert done.returncode == status, (command, done.returncode, done.stdout)
    return done.stdout


def tune(sweep, *flags, **options):
    Path("sweep.yaml").write_text(sweep)
    output = run(*TUNE, *flags, **options)
    assert "the very IR" not in output, output
    return output


def query(sql):
    with closing(sqlite3.connect("sweep.db", timeout=60)) as database, database:
        return database.execute(sql).fetchall()


def read_rows():
    try:
        return query("SELECT * FROM trials") if Path("sweep.db").exists() else []
    except sqlite3.OperationalError:
        return []


def read_kernels():
    return json.loads(Path("report.json").read_text())["kernels"]


def get_knobs(trial):
    return {name.split(".")[-1]: value for name, value in trial["knobs"].items()}


def read_trials():
    """Those of the only kernel, but for its default."""
    [kernel] = read_kernels()
    return [trial for trial in kernel["trials"] if not trial["default"]]


def run_tests(names):
    for name, test in list(names.items()):
        if name.startswith("test_") and name in (sys.argv[2:] or names):
            enter(name)
            test()
