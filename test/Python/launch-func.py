# gpu.launch_func: built in Python, scheduled, run in the simulator, and compared with NumPy.

# REQUIRES: cuda
# RUN: %python %s %t

import numpy as np
from helpers import raises, rand, run_tests

import rota
from rota import ir
from rota.dialects import arith, func, gpu, memref, scf, transform
from rota.dialects.transform import loop as loop_steps
from rota.dialects.transform import structured
from rota.dialects.transform.extras import named_sequence
from rota.extras import types as T  # noqa: N812

BLOCKS, THREADS, ROUNDS = 8, 32, 2
X = gpu.Dimension.x


def build(**cluster):
    """Each thread notes where in its cluster it is, and how large that is."""
    data = T.memref(BLOCKS, ROUNDS, THREADS, T.f32())

    def build_kernel(kernel):
        [x] = kernel.arguments
        hundred, ten = (arith.constant(T.index(), n) for n in (100, 10))
        code = arith.addi(
            arith.muli(gpu.cluster_id(X), hundred),
            arith.muli(gpu.cluster_block_id(X), ten),
        )
        code = arith.addi(code, gpu.cluster_dim_blocks(X))
        term = arith.sitofp(T.f32(), arith.index_cast(T.i32(), code))
        for step in scf.for_(ROUNDS):
            at = [gpu.block_id(X), step, gpu.thread_id(X)]
            memref.store(arith.addf(memref.load(x, at), term), x, at)
        gpu.return_([])

    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        with ir.InsertionPoint(gpu.GPUModuleOp("kernels").body):
            gpu.GPUFuncOp(([data], []), "mark", kernel=True, body_builder=build_kernel)

        @func.func(data, T.index())
        def main(x, blocks):
            sizes = {name: make() for name, make in cluster.items()}
            gpu.launch_func(
                ["kernels", "mark"], (blocks, 1, 1), (THREADS, 1, 1), [x], **sizes
            )

        @named_sequence()
        def schedule(payload):
            loops = structured.MatchOp.match_op_names(payload, "scf.for")
            loop_steps.LoopUnrollOp(loops, factor=ROUNDS)
            transform.apply_cse(payload)

    return module


def check(module, size):
    assert "scf.for" not in rota.apply(module, target="sm_90")
    before = rand(BLOCKS, ROUNDS, THREADS)
    after = before.copy()
    rota.compile(module, target="sm_90", device="sim")(after, BLOCKS)
    block = np.arange(BLOCKS)
    codes = np.float32(block // size * 100 + block % size * 10 + size)
    np.testing.assert_array_equal(after, before + codes[:, None, None])


def test_clusters():
    module = build(cluster_size=lambda: (2, 1, 1))
    assert "@kernels::@mark clusters in (%c2, %c1" in str(module), module
    check(module, 2)
    check(build(cluster_size=lambda: [arith.constant(T.index(), 4)]), 4)


def test_no_clusters():
    module = build()
    assert "clusters in" not in str(module)
    check(module, 1)


def test_refusals():
    with raises(ValueError, "a cluster has one to three sizes, not 4"):
        build(cluster_size=lambda: (1, 1, 1, 1))
    with raises(rota.Error, "launch-func.py:"):
        rota.compile(build(cluster_size=lambda: 2), target="sm_80")


def test_launch():
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):

        @func.func(T.memref(2, 32, T.f32()))
        def negate(x):
            @gpu.launch((2, 1, 1), 32)
            def _(block, _y, _z, thread, *_sizes):
                memref.store(
                    arith.negf(memref.load(x, [block, thread])), x, [block, thread]
                )

    x = rand(2, 32)
    expected = -x
    rota.compile(module, "none", "sm_80", device="sim")(x)
    np.testing.assert_array_equal(x, expected)


run_tests(globals())
