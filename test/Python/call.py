# A kernel takes arrays where they are, and refuses those that it cannot take.

# RUN: %python %s %t

import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from helpers import (
    DOUBLE,
    INCREMENT,
    MATMUL,
    assert_close,
    check_matmul,
    raises,
    rand,
    run_tests,
)

import rota


class OnlyDLPack:
    def __init__(self, array):
        self.array = array

    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


def test_results():
    matmul = rota.compile(MATMUL)
    check_matmul(matmul)
    assert matmul.arguments[0] == rota.Parameter("a", "tensor", "f32", (None, 20))
    assert "@matmul(a: tensor<?x20xf32>," in repr(matmul)
    assert matmul(rand(0, 20), rand(20, 3), rand(0, 3)).shape == (0, 3)
    check_matmul(pickle.loads(pickle.dumps(matmul)))

    a, b, c = rand(300, 20), rand(20, 200), rand(300, 200)
    large = matmul(a, b, c)
    assert_close(large, a @ b + c)
    assert large.ctypes.data % 64 == 0 and large.flags.writeable
    out = np.empty_like(c)
    assert matmul(a, b, c, out=out) is out and (out == large).all()
    assert "libLLVM" not in Path("/proc/self/maps").read_text()


def test_nothing_is_copied_or_kept():
    increment = rota.compile(INCREMENT, "none")
    whole = np.zeros(6, np.float32)
    part = whole[1:3]
    references = sys.getrefcount(part)
    assert increment(part) is None
    increment(OnlyDLPack(part))
    increment(memoryview(part))
    with raises(rota.ArgumentError, "but got 2"):
        increment(part, part)
    assert whole.tolist() == [0, 3, 3, 0, 0, 0]
    assert sys.getrefcount(part) == references


def test_scalars_and_several_results():
    types = ["i1", "i8", "ui16", "i64", "index", "f16", "bf16", "f32", "f64"]
    arguments = ", ".join(f"%x{i}: {t}" for i, t in enumerate(types))
    values = ", ".join(f"%x{i}" for i in range(len(types)))
    listed = ", ".join(types)
    same = rota.compile(
        f"func.func @same({arguments}) -> ({listed}) {{ return {values} : {listed} }}"
    )
    given = [True, -128, 65535, -(2**63), np.int32(7), 0.5, -2, np.float32(1.25), 1e300]
    results = same(*given)
    assert [r.item() for r in results[:6] + results[7:]] == given[:6] + given[7:]
    assert results[6].view(np.uint16) == 0xC000
    assert same(np.False_, 255, *given[2:])[:2] == (False, -1)

    for index, value, reason in [
        (0, 2, "argument 0 ('x0') is out of the range of i1"),
        (1, -129, "out of the range of i8"),
        (1, 256, "out of the range of i8"),
        (2, -1, "out of the range of ui16"),
        (3, 2**64, "out of the range of i64"),
        (4, 1.0, "is no integer"),
        (7, "1", "is no real number"),
    ]:
        with raises(rota.ArgumentError, reason):
            same(*given[:index], value, *given[index + 1 :])


def test_refusals():
    matmul = rota.compile(MATMUL, "none")
    a, b, c = rand(4, 20), rand(20, 4), rand(4, 4)
    askew = np.frombuffer(bytearray(321), np.float32, offset=1).reshape(4, 20)
    for first, reason in [
        (
            a.astype(np.float64),
            "argument 0 ('a') has the element type f64, but must have f32",
        ),
        (a.view(np.int32), "has the element type i32"),
        (a.astype(">f4"), "is big-endian"),
        (a.astype(np.complex64), "has complex elements"),
        (a.astype(object), "has elements of the format 'O'"),
        (a.astype("M8[s]"), "cannot be shared"),
        (rand(4, 21), "has the shape (4, 21), but must have (?, 20)"),
        (rand(20), "has the shape (20,)"),
        (b.T, "is not contiguous in row-major order: its strides are (4, 16) bytes"),
        (OnlyDLPack(b.T), "its strides are (1, 4)"),
        (a[::-1], "is not contiguous"),
        (np.broadcast_to(a[0], (4, 20)), "is not contiguous"),
        (askew, "is not aligned to 4 bytes"),
        (a.tolist(), "is of the type 'list'"),
        (
            rand(5, 20),
            "sizes contradict each other: 'a' has the shape (5, 20), 'b' has",
        ),
    ]:
        with raises(rota.ArgumentError, reason):
            matmul(first, b, c)
    # A dimension of one has no stride to speak of.
    assert_close(matmul(a[::2][:1], b, c[:1]), a[:1] @ b + c[:1])

    frozen = c.copy()
    frozen.flags.writeable = False
    assert_close(matmul(a, b, frozen), a @ b + c)
    for out, reason in [
        (c, "result 0 overlaps argument 2 ('c')"),
        (frozen, "result 0 is read-only"),
        (rand(4, 5), "result 0 has the shape (4, 5), but must have (4, 4)"),
        ((), "an array for each of the 1 results, but has 0"),
    ]:
        with raises(rota.ArgumentError, reason):
            matmul(a, b, c, out=out)
    with raises(rota.ArgumentError, "argument 0 ('x') is read-only"):
        rota.compile(INCREMENT, "none")(frozen[0])
    with raises(TypeError, "'result'"):
        matmul(a, b, c, result=c)


def test_failed_assertion():
    demand = rota.compile(
        'func.func @demand(%holds: i1) { cf.assert %holds, "no"\n return }'
    )
    demand(True)
    with raises(rota.KernelError, "@demand failed: an assertion failed"):
        demand(False)


def test_other_threads_run_during_a_call():
    # The kernel ends only once Python has answered it, which takes the GIL.
    wait = rota.compile("""
    func.func @wait(%flags: memref<2xi32>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %one = arith.constant 1 : i32
      %old = memref.atomic_rmw addi %one, %flags[%c0] : (i32, memref<2xi32>) -> i32
      scf.while : () -> () {
        %answer = memref.atomic_rmw andi %one, %flags[%c1] : (i32, memref<2xi32>) -> i32
        %waits = arith.cmpi ne, %answer, %one : i32
        scf.condition(%waits)
      } do {
        scf.yield
      }
      return
    }""")
    flags = np.zeros(2, np.int32)
    caller = threading.Thread(target=wait, args=[flags], daemon=True)
    caller.start()
    while not flags[0]:
        pass
    flags[1] = 1
    caller.join(60)
    assert not caller.is_alive()

    matmul = rota.compile(MATMUL)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(check_matmul, [matmul] * 50))


def list_own(entries):
    return set(Path("/proc/self", entries).iterdir())


def count_new_threads(kernel):
    """In a thread of its own, as OpenMP keeps a team for each."""

    def call():
        before = list_own("task")
        kernel(rand(600, 20), rand(20, 600), rand(600, 600))
        return len(list_own("task") - before)

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(call).result()


def test_threads_and_forks():
    one, three = (rota.compile(MATMUL, threads=count) for count in (1, 3))
    assert [count_new_threads(one), count_new_threads(three)] == [0, 2]

    arguments = rand(600, 20), rand(20, 600), rand(600, 600)
    three(*arguments)
    child = multiprocessing.get_context("fork").Process(
        target=three, args=arguments, daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_loading_keeps_no_file_open():
    before = len(list_own("fd"))
    kernels = [
        rota.compile(DOUBLE.replace("addf", op), "none") for op in ("addf", "mulf")
    ]
    assert [kernel(np.float32([3]))[0] for kernel in kernels] == [6, 9]
    assert len(list_own("fd")) == before


run_tests(globals())
