# RUN: %python %s > %t.mlir
# RUN: %python -m against_numpy %t.mlir %t.so -s none
"""Writes a payload of vector ops in their ranks, kinds and element types."""

from collections.abc import Sequence


def write(name: str, operands: Sequence[str], result: str, body: str, reference: str, inputs: str = "") -> None:
    """Writes a function on tensors around `body`, which makes %r from %0, %1...

    A type such as `2x3xf32` or `xf32` is a vector's; `f32` is a scalar.
    """

    def is_vector(type_: str) -> bool:
        return "x" in type_.replace("index", "")

    def wrap(type_: str, kind: str) -> str:
        return f"{kind}<{type_.lstrip('x')}>" if is_vector(type_) else type_

    def origin(type_: str) -> str:
        return ", ".join(["%c0"] * type_.replace("index", "").lstrip("x").count("x"))

    print(f"// NUMPY: {reference}" + (f"\n// INPUTS: {inputs}" if inputs else ""))
    arguments = ", ".join(f"%{'a' * is_vector(t)}{i}: {wrap(t, 'tensor')}" for i, t in enumerate(operands))
    print(f"func.func @{name}({arguments}) -> {wrap(result, 'tensor')} {{")
    print("  %c0 = arith.constant 0 : index")
    for i, t in enumerate(operands):
        body = body.replace(f"<{i}>", wrap(t, "vector"))
        if is_vector(t):
            print(f"  %p{i} = ub.poison : {t.lstrip('0123456789x')}")
            print(f"  %{i} = vector.transfer_read %a{i}[{origin(t)}], %p{i} : {wrap(t, 'tensor')}, {wrap(t, 'vector')}")
    print("  " + body.replace("<r>", wrap(result, "vector")))
    if is_vector(result):
        print(f"  %empty = tensor.empty() : {wrap(result, 'tensor')}")
        print(f"  %out = vector.transfer_write %r, %empty[{origin(result)}] : {wrap(result, 'vector')}, {wrap(result, 'tensor')}")
    print(f"  return {'%out' if is_vector(result) else '%r'} : {wrap(result, 'tensor')}\n}}")


def contraction(subscripts: str, kind: str = "add") -> str:
    layouts = subscripts.replace("->", ",").split(",")
    loops = sorted(set("".join(layouts)))
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(layout)})>" for layout in layouts)
    iterators = ", ".join('"parallel"' if loop in layouts[2] else '"reduction"' for loop in loops)
    return f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{iterators}], kind = #vector.kind<{kind}>}} %0, %1, %2 : <0>, <1> into <r>"


def masked(op: str, mask: int) -> str:
    return f"%r = vector.mask %{mask} {{ {op} }} : <{mask}> -> <r>"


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
    write(f"reduction_{kind}", [f"5x{t}", t, "5xi1"], t, masked(reduction, 2), f"lambda a, c, m: {f}.reduce(a[m > 0], initial=c)")
    multi = f"vector.multi_reduction <{kind}>, %0, %1 [0, 2] : <0> to <r>"
    write(f"multi_reduction_{kind}", [f"2x3x2x{t}", f"3x{t}"], f"3x{t}", f"%r = {multi}", f"lambda a, c: {f}(c, {f}.reduce(a, (0, 2)))")
    write(f"masked_multi_reduction_{kind}", [f"2x3x2x{t}", f"3x{t}", "2x3x2xi1"], f"3x{t}", masked(multi, 2), f"lambda a, c, m: np.array([{f}.reduce(a[:, j][m[:, j] > 0], initial=c[j]) for j in range(3)])")
    scan = f"%r, %last = vector.scan <{kind}>, %0, %1 {{inclusive = false, reduction_dim = 0}} : <0>, <1>"
    write(f"scan_{kind}", [f"3x2x{t}", f"2x{t}"], f"3x2x{t}", scan, f"lambda a, c: {f}.accumulate(np.vstack([c, a[:-1]]))")
    outer = f"vector.outerproduct %0, %1, %2 {{kind = #vector.kind<{kind}>}} : <0>, <1>"
    write(f"outerproduct_{kind}", [f"2x{t}", f"3x{t}", f"2x3x{t}", "2x3xi1"], f"2x3x{t}", masked(outer, 3), f"lambda a, b, c, m: np.where(m, {f}(c, np.outer(a, b)), c)")
    write(f"contract_{kind}", [f"2x3x{t}", f"2x3x2x{t}", f"2x2x{t}"], f"2x2x{t}", "%r = " + contraction("ik,ikj->ij", kind), f"lambda a, b, c: {f}(c, {f}.reduce(a[..., None] * b, 1))")

SIZES = {"b": 2, "i": 2, "j": 3, "k": 4, "l": 1}
for index, (subscripts, narrow, wide) in enumerate([
    ("ik,jk->ji", "i8", "i32"),
    ("ki,jk->ij", "i8", "i32"),
    ("bik,bkj->bij", "bf16", "f32"),
    ("ik,k->i", "f16", "f32"),
    ("k,k->", "i8", "i32"),
    ("bik,kbj->ij", "f32", "f32"),
    ("il,lj->ij", "f32", "f32"),
    ("bk,bk->b", "i16", "i64"),
]):
    lhs, rhs, out = ("".join(f"{SIZES[d]}x" for d in layout) for layout in subscripts.replace("->", ",").split(","))
    types = [lhs + narrow, rhs + narrow, out + wide]
    write(f"contract_{index}", types, types[2], "%r = " + contraction(subscripts), f"lambda a, b, c: c + np.einsum('{subscripts}', a.astype(c.dtype), b.astype(c.dtype))")
    loops = "".join(sorted(set(subscripts) & set(SIZES)))
    mask = "".join(f"{SIZES[d]}x" for d in loops) + "i1"
    write(f"masked_contract_{index}", [*types, mask], types[2], masked(contraction(subscripts), 3), f"lambda a, b, c, m: c + np.einsum('{loops},{subscripts}', m, a.astype(c.dtype), b.astype(c.dtype))")

write("multi_reduction_of_nothing", ["2x3xf32", "2x3xf32"], "2x3xf32", "%r = vector.multi_reduction <add>, %0, %1 [] : <0> to <r>", "lambda a, c: a + c")
write("masked_full_reduction", ["2x3xi32", "i32", "2x3xi1"], "i32", masked("vector.multi_reduction <add>, %0, %1 [0, 1] : <0> to <r>", 2), "lambda a, c, m: c + (a * m).sum()")
write("masked_flat_reduction", ["5xi32", "i32", "5xi1"], "i32", masked("vector.multi_reduction <add>, %0, %1 [0] : <0> to <r>", 2), "lambda a, c, m: c + (a * m).sum()")
write("masked_unit_reduction", ["4x1xi32", "4xi32", "4x1xi1"], "4xi32", masked("vector.multi_reduction <add>, %0, %1 [1] : <0> to <r>", 2), "lambda a, c, m: c + (a * m).sum(1)", "[[1], [2], [3], [4]], [10] * 4, [[1], [0], [0], [1]]")
write("masked_negative_maximum", ["3xf32", "3xi1"], "f32", masked("vector.reduction <maximumf>, %0 : <0> into <r>", 1), "lambda a, m: -3", "[-3, 5, -7], [1, 0, 1]")
write("read_with_passthru", ["3xf32", "3xi1", "3xf32"], "3xf32", "%r = vector.mask %1, %2 { vector.transfer_read %a0[%c0], %p0 : tensor<3xf32>, <r> } : <1> -> <r>", "lambda a, m, b: np.where(m, a, b)", "rand(3), [1, 0, 1], rand(3)")
write("masked_whole_write", ["3xf32", "3xi1", "3xf32"], "3xf32", "%t = vector.transfer_write %0, %a2[%c0], %1 : <0>, tensor<3xf32>\n  %r = vector.transfer_read %t[%c0], %p0 : tensor<3xf32>, <r>", "lambda a, m, b: np.where(m, a, b)", "rand(3), [1, 0, 1], rand(3)")
write("write_of_one_row", ["4xf32", "2x4xf32"], "2x4xf32", "%t = vector.transfer_write %0, %a1[%c0, %c0] : <0>, tensor<2x4xf32>\n  %r = vector.transfer_read %t[%c0, %c0], %p0 : tensor<2x4xf32>, <r>", "lambda a, b: np.stack([a, b[1]])")
write("reduction_of_rank_0", ["xf32"], "f32", "%r = vector.reduction <add>, %0 : <0> into f32", "lambda a: a")
write("scan_total", ["4xi32", "xi32"], "xi32", "%s, %r = vector.scan <add>, %0, %1 {inclusive = true, reduction_dim = 0} : <0>, <1>", "lambda a, c: a.sum()")
write("axpy", ["3xf32", "f32", "3xf32"], "3xf32", "%r = vector.outerproduct %0, %1, %2 : <0>, <1>", "lambda a, x, c: c + a * x")
write("fma_of_rank_0", ["xf32"] * 3, "xf32", "%r = vector.fma %0, %1, %2 : <0>", "lambda a, b, c: a * b + c")
write("fma_of_rank_3", ["2x2x3xbf16"] * 3, "2x2x3xbf16", "%r = vector.fma %0, %1, %2 : <0>", "lambda a, b, c: a * b + c")
write("bitcast", ["2x2x4xi8"], "2x2x1xi32", "%r = vector.bitcast %0 : <0> to <r>", "lambda a: a.view('i4')")
write("bitcast_of_rank_0", ["xf32"], "xi32", "%r = vector.bitcast %0 : <0> to <r>", "lambda a: a.view('i4')")
write("bitcast_of_bits", ["16xi1"], "2xi8", "%r = vector.bitcast %0 : <0> to <r>", "lambda a: np.packbits(a, bitorder='little')")
write("broadcast", ["3x1xi1"], "2x3x4xi1", "%r = vector.broadcast %0 : <0> to <r>", "lambda a: np.broadcast_to(a, (2, 3, 4))")
write("broadcast_of_rank_0", ["xf16"], "2x3xf16", "%r = vector.broadcast %0 : <0> to <r>", "lambda a: np.full((2, 3), a)")
write("transpose", ["2x3x4xi16"], "4x2x3xi16", "%r = vector.transpose %0, [2, 0, 1] : <0> to <r>", "lambda a: a.transpose(2, 0, 1)")
write("shape_cast", ["2x3x2xi1"], "3x4xi1", "%r = vector.shape_cast %0 : <0> to <r>", "lambda a: a.reshape(3, 4)")
write("shape_cast_to_rank_0", ["1x1xf32"], "xf32", "%r = vector.shape_cast %0 : <0> to <r>", "lambda a: a[0, 0]")
write("shuffle", ["2x3xf32", "1x3xf32"], "3x3xf32", "%r = vector.shuffle %0, %1 [2, 0, 0] : <0>, <1>", "lambda a, b: np.vstack([b, a[0], a[0]])")
write("interleave_of_rank_0", ["xi8", "xi8"], "2xi8", "%r = vector.interleave %0, %1 : <0> -> <r>", "lambda a, b: np.array([a, b])")
write("shuffle_of_rank_0", ["xi8", "xi8"], "3xi8", "%r = vector.shuffle %0, %1 [1, 0, 1] : <0>, <1>", "lambda a, b: np.array([b, a, b])")
write("deinterleave", ["2x2x4xi8"], "2x2x2xi8", "%even, %r = vector.deinterleave %0 : <0> -> <r>", "lambda a: a[..., 1::2]")
write("insert_slice", ["2xf32", "2x2x3xf32"], "2x2x3xf32", "%r = vector.insert_strided_slice %0, %1 {offsets = [1, 0, 1], strides = [1]} : <0> into <1>", "lambda a, b: np.concatenate([b.ravel()[:7], a, b.ravel()[9:]]).reshape(2, 2, 3)")
write("create_mask", ["index", "index"], "2x3x4xi1", "%r = vector.create_mask %0, %1, %1 : <r>", "lambda m, n: np.einsum('i,j,k', np.arange(2) < m, np.arange(3) < n, np.arange(4) < n)", "1, 2\n// INPUTS: -1, 2\n// INPUTS: 2**40, 9")
write("create_mask_of_rank_0", ["index"], "xi1", "%r = vector.create_mask %0 : <r>", "lambda n: n > 0", "1\n// INPUTS: 0")
write("extract_dynamic", ["2x3x4xf32", "index"], "4xf32", "%r = vector.extract %0[1, %1] : <r> from <0>", "lambda a, i: a[1, i]", "rand(2, 3, 4), 2")
write("extract_dynamic_bit", ["3x4xi1", "index"], "i1", "%r = vector.extract %0[%1, %1] : i1 from <0>", "lambda a, i: a[i, i]", "np.eye(3, 4), 2")
write("insert_dynamic", ["3x4xf32", "f32", "index"], "3x4xf32", "%r = vector.insert %1, %0[%2, 1] : f32 into <0>", "lambda a, x, i: np.where(np.arange(12).reshape(3, 4) == 4 * i + 1, x, a)", "rand(3, 4), 5, 2")
write("insert_into_read", ["2x3xf32", "f32"], "2x3xf32", "%r = vector.insert %1, %0[1, 0] : f32 into <0>", "lambda a, x: np.where([[0, 0, 0], [1, 0, 0]], x, a)")
write("insert_read", ["2x3xf32", "2x2x3xf32"], "2x2x3xf32", "%n = arith.negf %1 : <1>\n  %r = vector.insert %0, %n[1] : <0> into <1>", "lambda a, b: np.stack([-b[0], a])")
write("masked_transposed_contract", ["2x3xf32", "3x2xf32", "2x2xf32", "2x2x3xi1"], "2x2xf32", masked(contraction("ik,kj->ji"), 3), "lambda a, b, c, m: c + np.einsum('ijk,ik,kj->ji', m, a, b)")
write("select_by_scalar", ["i1", "2x3xf32", "2x3xf32"], "2x3xf32", "%r = arith.select %0, %1, %2 : <r>", "lambda p, a, b: a if p else b")
write("carries", ["2x3xi8", "2x3xi8"], "2x3xi1", "%s, %r = arith.addui_extended %0, %1 : <0>, <r>", "lambda a, b: a.astype('u1') + b.astype('u1').astype('i4') > 255")
write("high_halves", ["2x3xi8", "2x3xi8"], "2x3xi8", "%low, %r = arith.mulsi_extended %0, %1 : <0>", "lambda a, b: a.astype('i4') * b >> 8")
write("floor_division", ["2x2xi32", "2x2xi32"], "2x2xi32", "%r = arith.floordivsi %0, %1 : <0>", "lambda a, b: a // b", "[[7, -7], [7, -7]], [[2, 2], [-2, -2]]")
write("index_cast", ["2x3xi8"], "2x3xindex", "%r = arith.index_cast %0 : <0> to <r>", "lambda a: a")
write("math_of_rank_0", ["xf32"], "xf32", "%e = math.erf %0 : <0>\n  %s = math.rsqrt %e : <0>\n  %r = math.tanh %s : <0>", "lambda a: np.tanh(math.erf(a) ** -0.5)", "0.5")
write("power_of_rank_0", ["xi32", "xi32"], "xi32", "%r = math.ipowi %0, %1 : <0>", "lambda a, b: a ** b", "3, 4")
write("masked_read", ["2x3xf32", "2x3xi1", "f32"], "3x2xf32", masked("vector.transfer_read %a0[%c0, %c0], %2 {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xf32>, <r>", 1), "lambda a, m, x: np.where(m, a, x).T")
write("masked_broadcast_read", ["2x3xf32", "2xi1", "f32"], "2x4xf32", "%r = vector.transfer_read %a0[%c0, %c0], %2, %1 {permutation_map = affine_map<(i, j) -> (i, 0)>, in_bounds = [true, true]} : tensor<2x3xf32>, <r>", "lambda a, m, x: np.tile(np.where(m, a[:, 0], x)[:, None], 4)", "rand(2, 3), [0, 1], 5")
write("masked_gather", ["5xf32", "3xi32", "3xi1", "3xf32"], "3xf32", "%all = vector.constant_mask [3] : <2>\n  " + masked("vector.gather %a0[%c0] [%1], %all, %3 : tensor<5xf32>, <1>, <2>, <3> into <r>", 2), "lambda a, i, m, x: np.where(m, a[i], x)", "rand(5), [4, 0, 2], [1, 0, 1], rand(3)")
write("gather_with_own_mask", ["5xf32", "3xi32", "3xi1", "3xf32", "3xi1"], "3xf32", masked("vector.gather %a0[%c0] [%1], %4, %3 : tensor<5xf32>, <1>, <2>, <3> into <r>", 2), "lambda a, i, m, x, n: np.where(m & n, a[i], x)", "rand(5), [4, 0, 2], [1, 0, 1], rand(3), [1, 1, 0]")
write("scatter_to_tensor", ["4xf32", "2xi32", "2xi1", "2xf32"], "4xf32", "%t = vector.scatter %a0[%c0] [%1], %2, %3 : tensor<4xf32>, <1>, <2>, <3> -> tensor<4xf32>\n  %r = vector.transfer_read %t[%c0], %p0 : tensor<4xf32>, <r>", "lambda a, i, m, x: np.append(a[:3], x[0])", "rand(4), [3, 0], [1, 0], rand(2)")
write("expandload", ["4xf32", "4xi1"], "4xf32", "%b = bufferization.to_buffer %a0 read_only : tensor<4xf32> to memref<4xf32>\n  %r = vector.expandload %b[%c0], %1, %0 : memref<4xf32>, <1>, <0> into <r>", "lambda a, m: a[[0, 0, 2, 1]]", "rand(4), [0, 1, 0, 1]")
write("expandload_of_rank_2", ["2x2xf32", "2x2xi1"], "2x2xf32", "%b = bufferization.to_buffer %a0 read_only : tensor<2x2xf32> to memref<2x2xf32>\n  %r = vector.expandload %b[%c0, %c0], %1, %0 : memref<2x2xf32>, <1>, <0> into <r>", "lambda a, m: a", "rand(2, 2), [[1, 1], [1, 1]]")
write("type_cast", ["2x3xf32"], "2x3xf32", "%b = bufferization.to_buffer %a0 read_only : tensor<2x3xf32> to memref<2x3xf32>\n  %v = vector.type_cast %b : memref<2x3xf32> to memref<vector<2x3xf32>>\n  %r = memref.load %v[] : memref<vector<2x3xf32>>", "lambda a: a")
write("load_of_rank_0", ["3xf32"], "xf32", "%b = bufferization.to_buffer %a0 read_only : tensor<3xf32> to memref<3xf32>\n  %r = vector.load %b[%c0] : memref<3xf32>, <r>", "lambda a: a[0]")
write("strided_read", ["8xf32"], "4xf32", "%s = tensor.extract_slice %a0[1] [4] [2] : tensor<8xf32> to tensor<4xf32>\n  %r = vector.transfer_read %s[%c0], %p0 {in_bounds = [true]} : tensor<4xf32>, <r>", "lambda a: a[1::2]")
