# Rota lives beside PyTorch and IREE, and takes their tensors and modules.

# REQUIRES: python-packages, torch
# RUN: %{venv-python} %s %t

from pathlib import Path

import ml_dtypes
import numpy as np
import torch
from helpers import (
    DOUBLE,
    INCREMENT,
    MATMUL,
    assert_close,
    check_matmul,
    raises,
    run_tests,
)

import rota


def test_torch():
    matmul = rota.compile(MATMUL)
    a, b, c = torch.randn(400, 20), torch.randn(20, 300), torch.randn(400, 300)
    for _ in range(3):
        result = matmul(a, b, c)
        assert isinstance(result, torch.Tensor)
        assert_close(result, torch.addmm(c, a, b))
    out = torch.empty(401, 300)[1:]
    assert matmul(a.numpy(), b, c, out=out) is out and torch.equal(out, result)

    whole = torch.zeros(4)
    rota.compile(INCREMENT, "none")(whole[2:])
    assert whole.tolist() == [0, 0, 1, 1]
    with raises(rota.ArgumentError, "argument 1 ('b') is not contiguous"):
        matmul(a, torch.randn(300, 20).T, c)
    with raises(rota.ArgumentError, "has the element type f64"):
        matmul(a.double(), b, c)
    with raises(rota.ArgumentError, "cannot be shared"):
        matmul(a.to("meta"), b, c)
    with raises(rota.ArgumentError, "gradient"):
        matmul(a, b, c, out=torch.zeros(400, 300, requires_grad=True))
    with raises(rota.ArgumentError, "negated"):
        rota.compile(DOUBLE, "none")(torch.tensor([2j]).conj().imag)
    with raises(rota.ArgumentError, "argument 0 ('a')"):
        matmul(torch._efficientzerotensor((400, 20)), b, c)
    assert rota.check(MATMUL, "none", inputs=[a[:2], b[:, :3]]).elements == 6


def test_bfloat16():
    double = rota.compile(DOUBLE.replace("f32", "bf16"))
    result = double(torch.tensor([1.5, -3], dtype=torch.bfloat16))
    assert result.dtype == torch.bfloat16 and result.tolist() == [3, -6]
    result = double(np.array([1.5, -3], ml_dtypes.bfloat16))
    assert result.dtype == ml_dtypes.bfloat16 and result.astype(float).tolist() == [
        3,
        -6,
    ]


def test_modules_of_other_bindings():
    assert "libMLIR" not in Path("/proc/self/maps").read_text()
    from iree.compiler import ir

    with ir.Context():
        module = ir.Module.parse(MATMUL)
        check_matmul(rota.compile(module))
        check_matmul(rota.compile(module.operation, "none"))
        strided = ir.Module.parse(
            'func.func @f(%x: memref<4xf32, strided<[2]>>) { return } loc("mine.py":7:1)'.replace(
                ">>)", '>> loc("mine.py":7:1))'
            )
        )
    with raises(rota.Error, "mine.py:7:1: error:"):
        rota.compile(strided)


run_tests(globals())
