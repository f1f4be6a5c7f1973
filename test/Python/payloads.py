# Payloads that are built in Python compute what NumPy does, and errors name Python's line.

# RUN: %python %s %t

import importlib
import math
import pkgutil

import numpy as np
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
from rota import dialects, ir
from rota.dialects import affine, arith, cf, func, linalg, memref, scf, tensor, vector
from rota.dialects import math as math_ops
from rota.extras import types as T  # noqa: N812


def run(body, *arguments):
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        func.func(*(T.tensor(*a.shape, T.f32()) for a in arguments))(body)
    assert module.operation.verify()
    return rota.compile(module)(*arguments)


def fill(value, *shape):
    return linalg.fill(
        arith.constant(T.f32(), value), outs=[tensor.empty(shape, T.f32())]
    )


def test_linalg():
    i, j, k = (ir.AffineDimExpr.get(n) for n in range(3))
    bias = rand(4)

    def layers(a, b, image):
        turned = linalg.transpose(
            b, outs=[tensor.empty([5, 4], T.f32())], permutation=[1, 0]
        )
        start = linalg.broadcast(
            arith.constant(T.tensor(4, T.f32()), bias),
            outs=[fill(0, 3, 4)],
            dimensions=[0],
        )
        product = linalg.matmul(a, turned, outs=[start])
        maps = [ir.AffineMap.get(3, 0, results) for results in ([i, k], [j, k], [i, j])]
        again = linalg.contract(a, b, outs=[start], indexing_maps=maps)

        @linalg.reduce([T.tensor(3, T.f32())], [product], [fill(-math.inf, 3)], [1])
        def greatest(x, best):
            return arith.maximumf(x, best)

        maps = [
            ir.AffineMap.get_identity(2),
            ir.AffineMap.get(2, 0, [i]),
            ir.AffineMap.get_identity(2),
        ]

        @linalg.generic(
            [again, greatest], [start], maps, [linalg.IteratorType.parallel, "parallel"]
        )
        def powers(x, best, _):
            return math_ops.exp(arith.subf(x, best))

        @linalg.map([powers.type], [powers], start)
        def negated(x, _):
            return arith.negf(x)

        squares = linalg.elementwise(a, outs=[a], kind=linalg.ElementwiseKind.square)
        sums = linalg.conv_1d_nwc_wcf(
            image, fill(1, 2, 1, 1), outs=[fill(0, 1, 3, 1)], strides=[2]
        )
        packed = linalg.pack(b, tensor.empty([2, 5, 2], T.f32()), [0], [2])
        return negated, squares, sums, linalg.unpack(packed, b, [0], [2])

    a, b, image = rand(3, 5), rand(4, 5), rand(1, 6, 1)
    product = a @ b.T + bias
    expected = (
        -np.exp(product - product.max(1, keepdims=True)),
        a * a,
        image[:, ::2] + image[:, 1::2],
        b,
    )
    for actual, wanted in zip(run(layers, a, b, image), expected, strict=True):
        assert_close(actual, wanted)


def test_control_flow():
    def count(x):
        zero, one = (arith.constant(T.f32(), n) for n in (0, 1))
        for i, total, positives in scf.for_(0, 8, iter_args=[zero]):  # noqa: B007
            element = tensor.extract(x, [i])
            branch = scf.IfOp(
                arith.cmpf(arith.CmpFPredicate.OGT, element, zero),
                [T.f32()],
                has_else=True,
            )
            with ir.InsertionPoint(branch.then_block):
                scf.yield_([arith.addf(total, one)])
            with ir.InsertionPoint(branch.else_block):
                scf.yield_([total])
            scf.yield_([branch])

        cell = memref.alloca(T.memref(T.f32()), [], [])
        memref.store(zero, cell, [])
        for i in affine.for_(0, 4):
            odd = affine.apply(
                ir.AffineMap.get(1, 0, [ir.AffineDimExpr.get(0) * 2 + 1]), [i]
            )
            memref.store(
                arith.addf(memref.load(cell, []), tensor.extract(x, [odd])), cell, []
            )

        def pick(op, *case):
            scf.yield_([arith.constant(T.f32(), case[1] if case else -1)])

        picked = scf.IndexSwitchOp(
            [T.f32()], arith.constant(T.index(), 7), [3, 7], pick, pick
        )

        @tensor.generate(T.tensor(3, T.f32()))
        def reversed_start(i):
            return tensor.extract(x, [arith.subi(arith.constant(T.index(), 2), i)])

        lanes = vector.broadcast(T.vector(4, T.f32()), one)
        four = vector.reduction(T.f32(), vector.CombiningKind.ADD, lanes)
        return (
            positives,
            memref.load(cell, []),
            picked,
            four,
            tensor.insert_slice(reversed_start, x, [0], [3]),
        )

    x = rand(8)
    *scalars, array = run(count, x)
    assert_close(np.array(scalars), np.array([(x > 0).sum(), x[1::2].sum(), 7, 4]))
    assert_close(array, np.hstack([x[2::-1], x[3:]]))


def test_calls_and_blocks():
    with ir.Context(), ir.Location.unknown():
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):
            helper = func.FuncOp(
                "choose", ([T.bool()], [T.i32()]), visibility="private"
            )
            entry = helper.add_entry_block()
            end = helper.body.blocks.append(T.i32())
            with ir.InsertionPoint(entry):
                yes, no = (arith.constant(T.i32(), n) for n in (-5, 6))
                cf.cond_br(helper.arguments[0], [yes], [no], end, end)
            with ir.InsertionPoint(end):
                func.return_(end.arguments)

            @func.func(T.bool(), name='odd "name"')
            def main(flag):
                return func.CallOp(helper, [flag])

    assert [rota.compile(module, "none")(flag) for flag in (True, False)] == [-5, 6]
    assert str(ir.Module.parse(str(module))) == str(module)


def test_parse_and_edit():
    module = ir.Module.parse(
        MATMUL.replace("return %d", "%e = arith.negf %d : tensor<?x?xf32>\nreturn %e")
    )
    [function] = module.body
    matmul, negation, end = function.entry_block
    assert (
        end == function.entry_block.operations[-1] and end.parent is function.operation
    )
    assert (
        isinstance(matmul, linalg.MatmulOp) and matmul.inputs == function.arguments[:2]
    )
    assert function.type.inputs[0].shape == [ir.ShapedType.get_dynamic_size(), 20]
    assert str(negation).startswith("%1 = arith.negf %0"), negation
    negation.erase()
    with raises(rota.Error, "'func.return' uses a value or a block that it cannot see"):
        rota.compile(module)
    end.operands[0] = matmul.result
    check_matmul(rota.compile(module, "none"))
    with raises(rota.Error, "<text>:1:1: error:"):
        ir.Module.parse("nonsense")


def test_types_and_attributes():
    assert (
        ir.Type.parse("tensor<4 x ?xf32>")
        == T.tensor(4, None, T.f32())
        != T.tensor(4, 1, T.f32())
    )
    assert isinstance(ir.Type.parse("bf16"), ir.BF16Type) and T.i8().width == 8
    assert ir.FloatAttr.get(T.f64(), 1e-5).value == 1e-5
    assert math.isnan(ir.FloatAttr.get(T.bf16(), math.nan).value)
    assert (
        ir.IntegerAttr.get(ir.IntegerType.get_unsigned(64), 2**64 - 1).value
        == 2**64 - 1
    )
    assert ir.StringAttr.get('"é\\\n').value == '"é\\\n'
    assert ir.SymbolRefAttr.get(["a b", "c"]).value == ["a b", "c"]
    assert list(ir.DenseBoolArrayAttr.get([True, False])) == [True, False]
    assert (
        str(ir.DenseElementsAttr.get(np.array([True, False])))
        == "dense<[true, false]> : tensor<2xi1>"
    )
    with raises(ValueError, "f32 is no IntegerType"):
        ir.IntegerType(T.f32())


def test_constants_keep_their_values():
    def spell(element, value, *shape):
        op = arith.ConstantOp(T.tensor(*shape or [2], element), value)
        return str(ir.Attribute.parse(str(op.value))).partition(" :")[0]

    for element in (T.bf16(), T.f32(), T.f64()):
        for value in ([1, 2], [1.0, 2.0], np.int32([1, 2]), np.float16([1, 2])):
            assert spell(element, value) == "dense<[1.000000e+00, 2.000000e+00]>"
    assert spell(T.i8(), [1, -2]) == spell(T.i8(), np.int8([1, -2])) == "dense<[1, -2]>"
    assert spell(T.f32(), np.float32(1)) == "dense<1.000000e+00>"
    with raises(rota.Error, "out of range"):
        spell(T.i8(), [1, 300])
    with raises(TypeError, "float"):
        spell(T.i32(), np.float32([1, 2]))
    with raises(ValueError, "an array of the shape (3, 2) is no tensor<2x3xf32>"):
        spell(T.f32(), rand(3, 2), 2, 3)


def test_vectors_and_sets():
    def dot(a, b):
        zero, start = (
            arith.constant(None, ir.FloatAttr.get_f32(0)),
            arith.constant(T.index(), 0),
        )
        identity = ir.AffineMap.get_identity(1)
        x, y = (
            vector.transfer_read(
                T.vector(4, T.f32()), t, [start], identity, zero, [True]
            )
            for t in (a, b)
        )
        maps = [identity, identity, ir.AffineMap.get(1, 0, [])]
        product = vector.contract(
            T.f32(), x, y, zero, maps, [vector.IteratorType.reduction]
        )

        is_zero = ir.IntegerSet.get(1, 0, [ir.AffineDimExpr.get(0)], [True])
        branch = affine.AffineIfOp(
            is_zero, [T.f32()], cond_operands=[start], has_else=True
        )
        for block, value in ((branch.then_block, product), (branch.else_block, zero)):
            with ir.InsertionPoint(block):
                affine.yield_([value])
        return branch

    a, b = rand(4), rand(4)
    assert_close(run(dot, a, b), a @ b)


def assert_blames(text, action, line=None):
    with raises(rota.Error, text) as caught:
        action()
    first = caught.error.diagnostics[0]
    line = line or action.__code__.co_firstlineno
    assert (first.file, first.line) == (__file__, line), caught.error


def test_locations():
    module = ir.Module.create()
    create = ir.Operation.create
    with ir.Location.unknown(), ir.InsertionPoint(module.body):

        @func.func(T.tensor(2, 3, T.f32()), T.i32())
        def wrong(a, n):
            comparison = [T.bool()], [n, n], {"predicate": "less"}
            assert_blames("vector<0xf32>", lambda: T.vector(0, T.f32()))
            assert_blames("predicate", lambda: create("arith.cmpi", *comparison))
            assert_blames("unregistered dialect", lambda: create("no.such_op"))
            assert_blames("check the types", lambda: memref.load(n, []))
            with ir.Location.file("other.py", 3, 4):
                assert str(arith.constant(T.i32(), 1).location) == 'loc("other.py":3:4)'
            return linalg.matmul(a, a, outs=[a])

    line = this_line() - 2
    assert_blames("return linalg.matmul(a, a", lambda: rota.compile(module), line)
    assert_blames("'linalg.matmul' op", module.operation.verify, line)
    assert '"linalg.matmul"(' in str(module)


def test_every_dialect_imports():
    modules = [
        m.name for m in pkgutil.walk_packages(dialects.__path__, "rota.dialects.")
    ]
    assert len(modules) > 50
    for name in modules:
        importlib.import_module(name)


run_tests(globals())
