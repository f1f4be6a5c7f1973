# A kernel is compiled once, and again whenever anything that it depends on changes.

# RUN: %python %s %t

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from helpers import DOUBLE, MATMUL, TILES, check_matmul, run_tests

import rota
from rota import _cache

started = []
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and started.append(event))


def is_compiled(*arguments, **options):
    started.clear()
    rota.compile(*arguments, **options)
    return bool(started)


def list_entries():
    return sorted(Path("cache/kernels").iterdir())


def test_key():
    Path("scripts").mkdir()
    payload, script = Path("matmul.mlir"), Path("scripts/tiles.mlir")
    payload.write_text(MATMUL)
    script.write_text(TILES)
    for options in (
        {"schedule": "none"},
        {"schedule": script},
        {"schedule": script, "knobs": {"rows": 4}},
        {"schedule": script, "threads": 1},
        {"schedule": "tiles", "include": "scripts"},
    ):
        assert is_compiled(payload, **options), options
        assert not is_compiled(payload, **options), options
    assert is_compiled(payload, "none", cache=False)

    script.write_text(TILES.replace("[2,", "[3,"))
    assert is_compiled(payload, script)
    assert is_compiled(payload, "tiles", include="scripts")
    script.write_text(TILES)
    assert is_compiled(payload, "tiles", include=iter(["scripts"]))
    # The same size and the same time must not hide an edit.
    for op, expected in (("addf", 6), ("mulf", 9)):
        payload.write_text(DOUBLE.replace("addf", op))
        os.utime(payload, (0, 0))
        assert rota.compile(payload, "none")(np.float32([3]))[0] == expected


def test_damage():
    rota.compile(MATMUL, "none")
    [entry] = list_entries()
    whole = entry.read_bytes()
    for damaged in (
        b"",
        whole[: len(whole) // 2],
        whole[:-1] + b"?",
        whole.replace(b" 1\n", b" 2\n", 1),
    ):
        entry.write_bytes(damaged)
        check_matmul(rota.compile(MATMUL, "none"))
        assert entry.read_bytes() == whole


def test_no_place_for_it():
    Path("cache").write_text("a file")
    check_matmul(rota.compile(MATMUL, "none"))


def test_the_least_recent_go():
    names = [DOUBLE.replace("double", name) for name in "abc"]
    for payload in (names[0], names[1], names[0]):
        rota.compile(payload, "none")
    limit, _cache._MAX_BYTES = (
        _cache._MAX_BYTES,
        sum(e.stat().st_size for e in list_entries()) + 100,
    )
    rota.compile(names[2], "none")
    _cache._MAX_BYTES = limit
    assert [is_compiled(payload, "none") for payload in names] == [False, True, False]


def test_processes_and_threads_at_once():
    program = """
import sys, helpers, rota
from concurrent.futures import ThreadPoolExecutor
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and print("compiles"))
with ThreadPoolExecutor(3) as pool:
    for kernel in pool.map(rota.compile, [helpers.MATMUL] * 3):
        helpers.check_matmul(kernel)
"""
    users = [
        subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE)
        for _ in range(4)
    ]
    assert b"".join(user.communicate()[0] for user in users) == b"compiles\n"
    assert [user.returncode for user in users] == [0] * 4 and len(list_entries()) == 1


run_tests(globals())
