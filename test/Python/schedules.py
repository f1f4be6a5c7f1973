# Schedules that are built in Python, from stock ops and from Rota's.

# RUN: %python %s %t

import importlib
import pkgutil

from helpers import (
    MATMUL,
    assert_close,
    check_matmul,
    raises,
    rand,
    run_tests,
    this_line,
)

import rota
from editor import Editor
from rota import ir
from rota.dialects import transform
from rota.dialects.transform import bufferization, loop, structured, tune
from rota.dialects.transform import rota as steps
from rota.dialects.transform.extras import apply_patterns, named_sequence
from rota.extras import types as T  # noqa: N812

STATIC = MATMUL.replace("?", "16")
OP, INT = transform.AnyOpType.get(), transform.ParamType.get(T.i64())


def build(body):
    """`body` takes handles to the payload and to its matmul."""
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):

        @named_sequence()
        def main(payload):
            body(payload, structured.MatchOp.match_op_names(payload, ["linalg.matmul"]))

    assert module.operation.verify()
    return module


def apply_and_run(schedule, **options):
    a, b, c = rand(16, 20), rand(20, 16), rand(16, 16)
    assert_close(rota.compile(STATIC, schedule, **options)(a, b, c), a @ b + c)
    return rota.apply(STATIC, schedule, **options)


def test_stock_ops():
    @build
    def schedule(payload, matmul):
        rows = tune.knob(INT, "rows", range(4, 17, 4), default="2 * 4")
        outer = structured.TileUsingForallOp(matmul, tile_sizes=[rows])
        inner = structured.TileUsingForOp(outer.tiled_op, sizes=[4, 0, 5])
        structured.VectorizeOp(
            structured.GeneralizeOp(inner.tiled_linalg_op), [4, 16, 5]
        )
        loop.LoopUnrollOp(inner.loops[1], factor=4)

        @apply_patterns(payload, apply_cse=True)
        def _():
            transform.apply_patterns_canonicalization()

        function = structured.MatchOp.match_op_names(payload, "func.func")
        transform.apply_registered_pass(
            OP, function, "canonicalize", options={"max-iterations": rows}
        )

    assert "scf.forall (%arg3) in (2)" in apply_and_run(schedule)
    text = apply_and_run(schedule, knobs={"rows": 4})
    assert "in (4)" in text and text.count("vector.multi_reduction") == 4


def test_other_conveniences():
    @build
    def schedule(payload, matmul):
        fused = structured.FuseOp(matmul, tile_sizes=[8, 0], use_forall=True)
        padded = structured.PadOp(
            fused.transformed,
            padding_dimensions=[2],
            pad_to_multiple_of=[8],
            padding_values=[ir.FloatAttr.get(T.f32(), 0)] * 3,
        )
        halves = transform.split_handle(
            [OP, OP], structured.SplitOp(padded.padded, 0, 3)
        )
        each = transform.ForeachOp([], [transform.merge_handles(halves)])
        with ir.InsertionPoint(each.body):
            choice = tune.AlternativesOp([], "form", 2, selected_region=1)
            for region, is_generic in zip(choice.regions, (False, True), strict=True):
                with ir.InsertionPoint(region.blocks[0]):
                    if is_generic:
                        structured.GeneralizeOp(OP, each.bodyTargets[0])
                    transform.yield_()
            transform.yield_()

    assert apply_and_run(schedule).count("linalg.generic") == 2

    unnamed = ir.Module.create()
    with ir.InsertionPoint(unnamed.body):
        sequence = transform.SequenceOp(
            transform.FailurePropagationMode.Propagate, [], OP
        )
        with ir.InsertionPoint(sequence.body):
            bufferization.OneShotBufferizeOp(sequence.bodyTarget)
            transform.YieldOp()
    assert "memref" in apply_and_run(unnamed)


def test_rotas_ops():
    @build
    def schedule(payload, matmul):
        steps.describe("op", matmul)
        rows = tune.knob(INT, "rows", [4, 8])
        steps.require(
            "rows * twice <= op.size[0]", params={"twice": steps.eval("1 + 1")}
        )
        tile, threads = steps.tile(matmul, [rows], parallel=True)
        steps.run_on_threads(threads)
        branch = steps.if_("target.vector_bytes >= 16")
        with ir.InsertionPoint(branch.regions[0].blocks[0]):
            steps.tile_registers(tile, [0, 1], [rows, 8], 1, 4)
            transform.yield_()

    assert "transform.rota.tile parallel %0[%" in str(schedule).replace(" [", "["), (
        schedule
    )
    text = apply_and_run(schedule, knobs={"rows": 8})
    assert (
        "#rota.threads" in text
        and "vector<4xf32>" in text
        and "linalg.matmul" not in text
    )


def test_the_library():
    @build
    def schedule(payload, matmul):
        with ir.InsertionPoint(steps.bind_knobs({"mr": 2}).regions[0].blocks[0]):
            transform.include(
                [],
                "cpu/matmul.__transform_main",
                transform.FailurePropagationMode.Propagate,
                [payload],
            )
            transform.yield_()

    assert 'transform.include @"cpu/matmul.__transform_main"' in str(schedule)
    check_matmul(rota.compile(MATMUL, schedule))
    with raises(rota.Error, "schedules.py:"):
        build(lambda payload, _: transform.include([], "cpu/matmol.rule", 1, [payload]))


def test_a_wrong_step_is_blamed_in_python():
    @build
    def schedule(payload, matmul):
        tile, _ = steps.tile(matmul, [8])
        structured.TileUsingForallOp(tile, tile_sizes=[0, 0, 4])

    line = this_line() - 2
    for unchecked in (False, True):
        with raises(rota.Error, "tile_sizes=[0, 0, 4])") as caught:
            rota.check(STATIC, schedule, unchecked=unchecked)
        error = next(d for d in caught.error.diagnostics if d.severity == "error")
        assert (error.file, error.line, error.column) == (__file__, line, 9), (
            caught.error
        )


def test_every_transform_op_has_a_class():
    classes = set()
    for module in [
        transform,
        *(
            importlib.import_module(m.name)
            for m in pkgutil.iter_modules(transform.__path__, f"{transform.__name__}.")
        ),
    ]:
        classes |= {
            getattr(value, "OPERATION_NAME", None) for value in vars(module).values()
        }
    registered = {f"transform.{name}" for name in Editor().complete("transform.")}
    assert len(registered) > 250 and not registered - classes, registered - classes


run_tests(globals())
