# RUN: %python %s > %t.mlir
# RUN: %python -m against_numpy %t.mlir %t.so -s none
"""Writes a payload of vector reductions, scans and contractions of each kind."""

from vector_payload import masked, write


def contraction(subscripts: str, kind: str = "add") -> str:
    layouts = subscripts.replace("->", ",").split(",")
    loops = sorted(set("".join(layouts)))
    maps = ", ".join(
        f"affine_map<({', '.join(loops)}) -> ({', '.join(layout)})>"
        for layout in layouts
    )
    iterators = ", ".join(
        '"parallel"' if loop in layouts[2] else '"reduction"' for loop in loops
    )
    return f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{iterators}], kind = #vector.kind<{kind}>}} %0, %1, %2 : <0>, <1> into <r>"


# The kind, an element type that has it, and NumPy's function.
for kind, t, f in [
    ("add", "bf16", "np.add"),
    ("mul", "f16", "np.multiply"),
    ("minnumf", "f32", "np.fmin"),
    ("maximumf", "f64", "np.maximum"),
    ("maxsi", "index", "np.maximum"),
    ("minsi", "i8", "np.minimum"),
    ("and", "i16", "np.bitwise_and"),
    ("xor", "i1", "np.bitwise_xor"),
]:
    reduction = f"vector.reduction <{kind}>, %0, %1 : <0> into <r>"
    write(
        f"reduction_{kind}",
        [f"5x{t}", t, "5xi1"],
        t,
        masked(reduction, 2),
        f"lambda a, c, m: {f}.reduce(a[m > 0], initial=c)",
    )
    multi = f"vector.multi_reduction <{kind}>, %0, %1 [0, 2] : <0> to <r>"
    write(
        f"multi_reduction_{kind}",
        [f"2x3x2x{t}", f"3x{t}"],
        f"3x{t}",
        f"%r = {multi}",
        f"lambda a, c: {f}(c, {f}.reduce(a, (0, 2)))",
    )
    write(
        f"masked_multi_reduction_{kind}",
        [f"2x3x2x{t}", f"3x{t}", "2x3x2xi1"],
        f"3x{t}",
        masked(multi, 2),
        f"lambda a, c, m: np.array([{f}.reduce(a[:, j][m[:, j] > 0], initial=c[j]) for j in range(3)])",
    )
    scan = f"%r, %last = vector.scan <{kind}>, %0, %1 {{inclusive = false, reduction_dim = 0}} : <0>, <1>"
    write(
        f"scan_{kind}",
        [f"3x2x{t}", f"2x{t}"],
        f"3x2x{t}",
        scan,
        f"lambda a, c: {f}.accumulate(np.vstack([c, a[:-1]]))",
    )
    outer = f"vector.outerproduct %0, %1, %2 {{kind = #vector.kind<{kind}>}} : <0>, <1>"
    write(
        f"outerproduct_{kind}",
        [f"2x{t}", f"3x{t}", f"2x3x{t}", "2x3xi1"],
        f"2x3x{t}",
        masked(outer, 3),
        f"lambda a, b, c, m: np.where(m, {f}(c, np.outer(a, b)), c)",
    )
    write(
        f"contract_{kind}",
        [f"2x3x{t}", f"2x3x2x{t}", f"2x2x{t}"],
        f"2x2x{t}",
        "%r = " + contraction("ik,ikj->ij", kind),
        f"lambda a, b, c: {f}(c, {f}.reduce(a[..., None] * b, 1))",
    )

SIZES = {"b": 2, "i": 2, "j": 3, "k": 4, "l": 1}
for index, (subscripts, narrow, wide) in enumerate(
    [
        ("ik,jk->ji", "i8", "i32"),
        ("ki,jk->ij", "i8", "i32"),
        ("bik,bkj->bij", "bf16", "f32"),
        ("ik,k->i", "f16", "f32"),
        ("k,k->", "i8", "i32"),
        ("bik,kbj->ij", "f32", "f32"),
        ("il,lj->ij", "f32", "f32"),
        ("bk,bk->b", "i16", "i64"),
    ]
):
    lhs, rhs, out = (
        "".join(f"{SIZES[d]}x" for d in layout)
        for layout in subscripts.replace("->", ",").split(",")
    )
    types = [lhs + narrow, rhs + narrow, out + wide]
    write(
        f"contract_{index}",
        types,
        types[2],
        "%r = " + contraction(subscripts),
        f"lambda a, b, c: c + np.einsum('{subscripts}', a.astype(c.dtype), b.astype(c.dtype))",
    )
    loops = "".join(sorted(set(subscripts) & set(SIZES)))
    mask = "".join(f"{SIZES[d]}x" for d in loops) + "i1"
    write(
        f"masked_contract_{index}",
        [*types, mask],
        types[2],
        masked(contraction(subscripts), 3),
        f"lambda a, b, c, m: c + np.einsum('{loops},{subscripts}', m, a.astype(c.dtype), b.astype(c.dtype))",
    )

write(
    "multi_reduction_of_nothing",
    ["2x3xf32", "2x3xf32"],
    "2x3xf32",
    "%r = vector.multi_reduction <add>, %0, %1 [] : <0> to <r>",
    "lambda a, c: a + c",
)
write(
    "masked_full_reduction",
    ["2x3xi32", "i32", "2x3xi1"],
    "i32",
    masked("vector.multi_reduction <add>, %0, %1 [0, 1] : <0> to <r>", 2),
    "lambda a, c, m: c + (a * m).sum()",
)
write(
    "masked_flat_reduction",
    ["5xi32", "i32", "5xi1"],
    "i32",
    masked("vector.multi_reduction <add>, %0, %1 [0] : <0> to <r>", 2),
    "lambda a, c, m: c + (a * m).sum()",
)
write(
    "masked_unit_reduction",
    ["4x1xi32", "4xi32", "4x1xi1"],
    "4xi32",
    masked("vector.multi_reduction <add>, %0, %1 [1] : <0> to <r>", 2),
    "lambda a, c, m: c + (a * m).sum(1)",
    "[[1], [2], [3], [4]], [10] * 4, [[1], [0], [0], [1]]",
)
write(
    "masked_negative_maximum",
    ["3xf32", "3xi1"],
    "f32",
    masked("vector.reduction <maximumf>, %0 : <0> into <r>", 1),
    "lambda a, m: -3",
    "[-3, 5, -7], [1, 0, 1]",
)
write(
    "reduction_of_rank_0",
    ["xf32"],
    "f32",
    "%r = vector.reduction <add>, %0 : <0> into f32",
    "lambda a: a",
)
write(
    "scan_total",
    ["4xi32", "xi32"],
    "xi32",
    "%s, %r = vector.scan <add>, %0, %1 {inclusive = true, reduction_dim = 0} : <0>, <1>",
    "lambda a, c: a.sum()",
)
write(
    "axpy",
    ["3xf32", "f32", "3xf32"],
    "3xf32",
    "%r = vector.outerproduct %0, %1, %2 : <0>, <1>",
    "lambda a, x, c: c + a * x",
)
write(
    "masked_transposed_contract",
    ["2x3xf32", "3x2xf32", "2x2xf32", "2x2x3xi1"],
    "2x2xf32",
    masked(contraction("ik,kj->ji"), 3),
    "lambda a, b, c, m: c + np.einsum('ijk,ik,kj->ji', m, a, b)",
)
