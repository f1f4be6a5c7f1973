# scf.ForallOp and the forall loop: built in Python, scheduled, run, and compared with NumPy.

# RUN: %python %s %t

import numpy as np
from helpers import assert_close, raises, rand, run_tests

import rota
from rota import ir
from rota.dialects import arith, func, linalg, memref, scf, tensor
from rota.dialects.transform import rota as steps
from rota.dialects.transform import structured
from rota.dialects.transform.extras import named_sequence
from rota.extras import types as T  # noqa: N812


def make_schedule():
    schedule = ir.Module.create()
    with ir.InsertionPoint(schedule.body):

        @named_sequence()
        def main(payload):
            steps.run_on_threads(
                structured.MatchOp.match_op_names(payload, ["scf.forall"])
            )

    return schedule


def test_class():
    module = ir.Module.create()
    grid = T.tensor(6, 8, T.f32())
    with ir.InsertionPoint(module.body):

        @func.FuncOp.from_py_func(grid, grid, T.index())
        def both(x, y, first_row):
            step = arith.ConstantOp.create_index(4)
            loop = scf.ForallOp([first_row, 0], [6, np.int64(8)], [2, step], [x, y])
            assert loop.rank == 2 and loop.results.types == [grid, grid]
            assert (
                loop.induction_variables + loop.inner_iter_args == loop.body.arguments
            )
            assert [a.type for a in loop.induction_variables] == [T.index()] * 2
            assert [a.type for a in loop.inner_iter_args] == [grid] * 2
            assert list(loop.staticLowerBound) == [ir.ShapedType.get_dynamic_size(), 0]
            assert loop.dynamicStep == [step.result] and loop.outputs == [x, y]

            terminator = loop.terminator()
            assert (
                isinstance(terminator, scf.InParallelOp)
                and loop.terminator() is terminator
            )
            with ir.InsertionPoint(loop.body):
                at = loop.induction_variables
                a, b = (
                    tensor.extract_slice(None, t, at, [2, 4])
                    for t in loop.inner_iter_args
                )
                tiles = linalg.add(a, b, outs=[a]), linalg.mul(a, b, outs=[b])
            with ir.InsertionPoint(terminator.block):
                for tile, out in zip(tiles, loop.inner_iter_args, strict=True):
                    tensor.parallel_insert_slice(tile, out, at, [2, 4])
            with ir.InsertionPoint(loop.body):
                assert scf.in_parallel(lambda: None).block is terminator.block
            assert loop.verify()
            return loop

    assert (
        "scf.forall (%arg3, %arg4) = (%arg2, 0) to (6, 8) step (2, %c4) shared_outs("
        in str(module)
    )
    assert "#rota.threads" in rota.apply(module, make_schedule())
    x, y = rand(6, 8), rand(6, 8)
    sums, products = rota.compile(module, make_schedule())(x, y, 2)
    assert_close(sums, np.vstack([x[:2], (x + y)[2:]]))
    assert_close(products, np.vstack([y[:2], (x * y)[2:]]))


def test_loop():
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):

        @func.func(T.tensor(None, 5, T.f32()), T.tensor(5, 12, T.f32()))
        def matmul(a, b):
            rows = tensor.dim(a, arith.constant(T.index(), 0))
            zeros = linalg.fill(
                arith.constant(T.f32(), 0), outs=[tensor.empty([rows, 12], T.f32())]
            )
            loop = scf.forall([0, 0], [rows, 12], [1, 4], shared_outs=[zeros])
            for i, j, out in loop:
                row = tensor.extract_slice(None, a, [i, 0], [1, 5])
                columns = tensor.extract_slice(None, b, [0, j], [5, 4])
                tile = tensor.extract_slice(None, out, [i, j], [1, 4])
                scf.parallel_insert_slice(
                    linalg.matmul(row, columns, outs=[tile]), out, [i, j]
                )
            return loop.result

    a, b = rand(7, 5), rand(5, 12)
    for schedule in (make_schedule(), "auto"):
        kernel = rota.compile(module, schedule)
        assert_close(kernel(a, b), a @ b)
    assert [argument.name for argument in kernel.arguments] == ["a", "b"]


def test_mapping_and_buffers():
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):

        @func.func(T.memref(4, 6, T.f32()))
        def clear_middle(x):
            for i in scf.forall([4], mapping=[ir.Attribute.parse("#rota.threads")]):
                linalg.fill(
                    arith.constant(T.f32(), 0),
                    outs=[memref.subview(x, [i, 1], [1, 2], [1, 2])],
                )

    assert "{mapping = [#rota.threads]}" in str(module)
    x = np.ones((4, 6), np.float32)
    rota.compile(module, "none")(x)
    assert x.tolist() == [[1, 0, 1, 0, 1, 1]] * 4


def test_refusals():
    with ir.InsertionPoint(ir.Module.create().body):
        with raises(ValueError, "2 lower bounds, 1 upper bounds and 2 steps"):
            scf.ForallOp([0, 0], [4], [1, 1])
        with raises(
            TypeError, "expected a value, or an op with one result, but got 0.5"
        ):
            scf.ForallOp([0], [4], [0.5])
        empty = tensor.empty([4], T.f32())
        with raises(ValueError, "must be one of a forall's inner_iter_args"):
            scf.parallel_insert_slice(empty, empty, [0])


run_tests(globals())
