"""Matmuls in Triton, as its tutorials advise for each chip."""

import triton
import triton.language as tl

GROUP = tl.constexpr(8)


@triton.jit
def _locate(tile, m, n, bm: tl.constexpr, bn: tl.constexpr):
    band = GROUP * tl.cdiv(n, bn)
    top = tile // band * GROUP
    height = min(tl.cdiv(m, bm) - top, GROUP)
    return (top + tile % band % height) * bm, tile % band // height * bn


@triton.jit
def on_pointers(a, b, c, m, n, k, bm: tl.constexpr, bn: tl.constexpr, bk: tl.constexpr):
    """For row-major operands, whose sizes the tile divides."""
    top, left = _locate(tl.program_id(0), m, n, bm, bn)
    rows, columns = top + tl.arange(0, bm), left + tl.arange(0, bn)
    terms = tl.arange(0, bk)
    a += rows[:, None] * k + terms[None, :]
    b += terms[:, None] * n + columns[None, :]
    total = tl.zeros((bm, bn), tl.float32)
    for _ in range(k // bk):
        total = tl.dot(tl.load(a), tl.load(b), total)
        a += bk
        b += bk * n
    tl.store(c + rows[:, None] * n + columns[None, :], total)


@triton.jit
def on_tma(
    a,
    b,
    c,
    bias,
    m,
    n,
    k,
    is_turned: tl.constexpr,
    activation: tl.constexpr,
    bm: tl.constexpr,
    bn: tl.constexpr,
    bk: tl.constexpr,
):
    """Persistent. `a` and `b` are descriptors."""
    tiles = tl.cdiv(m, bm) * tl.cdiv(n, bn)
    for tile in tl.range(tl.program_id(0), tiles, tl.num_programs(0)):
        top, left = _locate(tile, m, n, bm, bn)
        total = tl.zeros((bm, bn), tl.float32)
        for term in range(0, k, bk):
            right = b.load([left, term]).T if is_turned else b.load([term, left])
            total = tl.dot(a.load([top, term]), right, total)
        rows, columns = top + tl.arange(0, bm), left + tl.arange(0, bn)
        if activation != "":
            total += tl.load(bias + columns, columns < n)[None, :]
        if activation == "relu":
            total = tl.maximum(total, 0)
        if activation == "gelu":
            total = 0.5 * total * (1 + tl.erf(total * 0.70710678))
        inside = (rows[:, None] < m) & (columns[None, :] < n)
        tl.store(c + rows[:, None] * n + columns[None, :], total, inside)
