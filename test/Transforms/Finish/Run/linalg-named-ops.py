# RUN: %python %s > %t.mlir
# RUN: %python -m against_numpy %t.mlir %t.so -s none
"""Writes a payload that applies each named op of linalg to tensors."""

from collections.abc import Sequence

# Each letter of a layout is a dimension. `DHW` are positions in an image, `dhw`
# those in the output, and `xyz` those in the window. Strides are 2, and
# dilations 3.
SIZES = dict(
    zip(
        "ncfgmbijkpqrDHWdhwxyz",
        [2, 3, 4, 2, 2, 2, 3, 4, 5, 2, 3, 2, 6, 8, 11, 2, 3, 3, 2, 2, 3],
        strict=True,
    )
)
PRODUCTS = {
    "batch_matmul": "bik,bkj->bij",
    "batch_matvec": "bik,bk->bi",
    "batch_mmt4d": "bikpr,bjkqr->bijpq",
    "batch_reduce_matmul": "bik,bkj->ij",
    "batch_vecmat": "bk,bkj->bj",
    "dot": "k,k->",
    "matmul": "ik,kj->ij",
    "matvec": "ik,k->i",
    "mmt4d": "ikpr,jkqr->ijpq",
    "vecmat": "k,kj->j",
    "conv_1d_ncw_fcw": "ncW,fcz->nfw",
    "conv_1d_nwc_wcf": "nWc,zcf->nwf",
    "conv_2d_nchw_fchw": "ncHW,fcyz->nfhw",
    "conv_2d_ngchw_fgchw": "ngcHW,fgcyz->ngfhw",
    "conv_2d_ngchw_gfchw": "ngcHW,gfcyz->ngfhw",
    "conv_2d_nhwc_fhwc": "nHWc,fyzc->nhwf",
    "conv_2d_nhwc_hwcf": "nHWc,yzcf->nhwf",
    "conv_2d_nhwgc_gfhwc": "nHWgc,gfyzc->nhwgf",
    "conv_3d_ncdhw_fcdhw": "ncDHW,fcxyz->nfdhw",
    "conv_3d_ndhwc_dhwcf": "nDHWc,xyzcf->ndhwf",
    "depthwise_conv_1d_ncw_cw": "ncW,cz->ncw",
    "depthwise_conv_1d_nwc_wc": "nWc,zc->nwc",
    "depthwise_conv_1d_nwc_wcm": "nWc,zcm->nwcm",
    "depthwise_conv_2d_nchw_chw": "ncHW,cyz->nchw",
    "depthwise_conv_2d_nhwc_hwc": "nHWc,yzc->nhwc",
    "depthwise_conv_2d_nhwc_hwcm": "nHWc,yzcm->nhwcm",
    "depthwise_conv_3d_ncdhw_cdhw": "ncDHW,cxyz->ncdhw",
    "depthwise_conv_3d_ndhwc_dhwc": "nDHWc,xyzc->ndhwc",
    "depthwise_conv_3d_ndhwc_dhwcm": "nDHWc,xyzcm->ndhwcm",
}
QUANTIZED = {
    "quantized_matmul": "matmul",
    "quantized_batch_matmul": "batch_matmul",
    **{
        f"{op}_q": op
        for op in [
            "conv_2d_nchw_fchw",
            "conv_2d_ngchw_gfchw",
            "conv_2d_nhwc_fhwc",
            "conv_2d_nhwc_hwcf",
            "conv_2d_nhwgc_gfhwc",
            "conv_3d_ndhwc_dhwcf",
            "depthwise_conv_2d_nhwc_hwc",
            "depthwise_conv_2d_nhwc_hwcm",
        ]
    },
}
SIGNED, UNSIGNED = ["sum", "max", "min"], ["max_unsigned", "min_unsigned"]
POOLINGS = {
    "nchw": ("ncHW,yz->nchw", SIGNED[:2]),
    "ncw": ("ncW,z->ncw", SIGNED[:2]),
    "ndhwc": ("nDHWc,xyz->ndhwc", SIGNED),
    "nhwc": ("nHWc,yz->nhwc", SIGNED + UNSIGNED),
    "nwc": ("nWc,z->nwc", SIGNED + UNSIGNED),
}
# On positive operands `a` and `b`.
ELEMENTWISE = {
    **{
        op: f"np.{op}(a)"
        for op in [
            "abs",
            "ceil",
            "exp",
            "floor",
            "log",
            "reciprocal",
            "round",
            "sqrt",
            "square",
            "tanh",
        ]
    },
    "erf": "np.vectorize(math.erf)(a)",
    "negf": "-a",
    "rsqrt": "a ** -0.5",
    "add": "a + b",
    "div": "a / b",
    "max": "np.maximum(a, b)",
    "min": "np.minimum(a, b)",
    "mul": "a * b",
    "powf": "a ** b",
    "sub": "a - b",
}


def tensor(layout: str, element: str) -> str:
    return "tensor<" + "".join(f"{SIZES[dim]}x" for dim in layout) + element + ">"


def write(
    name: str, op: str, types: Sequence[str], reference: str, inputs: str = ""
) -> None:
    """Writes a function whose last argument is the op's destination."""
    print(f"// NUMPY: {reference}" + (f"\n// INPUTS: {inputs}" if inputs else ""))
    arguments = ", ".join(f"%a{i}: {t}" for i, t in enumerate(types))
    ins = ", ".join(f"%a{i}" for i in range(len(types) - 1))
    print(f"""func.func @{name}({arguments}) -> {types[-1]} {{
  %r = linalg.{op} ins({ins} : {", ".join(types[:-1])}) outs(%a{len(types) - 1} : {types[-1]}) -> {types[-1]}
  return %r : {types[-1]}
}}""")


def write_windowed(
    op: str, layouts: str, elements: Sequence[str], reference: str
) -> None:
    """`reference` may name the windows of `a`, and their einsum subscripts."""
    image, kernel, result = layouts.replace("->", ",").split(",")
    axes = [axis for axis, dim in enumerate(image) if dim.isupper()]
    windows, attributes = "a", ""
    if axes:
        offsets = "xyz"[-len(axes) :]
        spans = [3 * SIZES[dim] - 2 for dim in offsets]
        steps = ["::2" if dim.isupper() else ":" for dim in image] + ["::3"] * len(axes)
        windows = f"np.lib.stride_tricks.sliding_window_view(a, {spans}, {axes})[{', '.join(steps)}]"
        layouts = f"{image.lower()}{offsets},{kernel}->{result}"
        vector = f"vector<{len(axes)}xi64>"
        attributes = (
            f" {{strides = dense<2> : {vector}, dilations = dense<3> : {vector}}}"
        )
    types = [
        tensor(image, elements[0]),
        tensor(kernel, elements[0]),
        *elements[1:-1],
        tensor(result, elements[-1]),
    ]
    write(
        op,
        op + attributes,
        types,
        reference.format(windows=windows, subscripts=repr(layouts)),
    )


for op, layouts in PRODUCTS.items():
    write_windowed(
        op,
        layouts,
        ["f32", "f32"],
        "lambda a, b, c: c + np.einsum({subscripts}, {windows}, b)",
    )

for op, plain in QUANTIZED.items():
    product = "np.einsum({subscripts}, {windows}.astype('i4') - u, b.astype('i4') - v)"
    write_windowed(
        op,
        PRODUCTS[plain],
        ["i8", "i32", "i32", "i32"],
        f"lambda a, b, u, v, c: c + {product}",
    )

for layout, (layouts, kinds) in POOLINGS.items():
    for kind in kinds:
        combine = "np." + {"sum": "add", "max": "maximum", "min": "minimum"}[kind[:3]]
        cast = ".astype('u2')" if kind in UNSIGNED else ""
        pooled = f"{combine}.reduce({{windows}}{cast}, tuple(range(-b.ndim, 0)))"
        write_windowed(
            f"pooling_{layout}_{kind}",
            layouts,
            ["i16", "i16"],
            f"lambda a, b, c: {combine}(c{cast}, {pooled})",
        )

for op, image, kernel, result in [
    ("conv_1d", "k", "i", "i"),
    ("conv_2d", "kj", "in", "ii"),
    ("conv_3d", "kji", "inn", "iin"),
]:
    product = (
        "np.tensordot(np.lib.stride_tricks.sliding_window_view(a, b.shape), b, b.ndim)"
    )
    write(
        op,
        op,
        [tensor(layout, "f64") for layout in (image, kernel, result)],
        f"lambda a, b, c: c + {product}",
    )

for op, formula in ELEMENTWISE.items():
    names = ["a", "b", "c"] if formula.rstrip(")").endswith("b") else ["a", "c"]
    reference = f"lambda {', '.join(names)}: {formula}"
    inputs = ", ".join(["rand(5) + 1.5"] * len(names))
    kind = f"{op}_signed" if op in ("max", "min") else op
    write(op, op, [tensor("k", "f16")] * len(names), reference, inputs)
    write(
        f"{op}_kind",
        f"elementwise kind=#linalg.elementwise_kind<{kind}>",
        [tensor("k", "f32")] * len(names),
        reference,
        inputs,
    )

write(
    "copy",
    "copy {cast = #linalg.type_fn<cast_unsigned>}",
    [tensor("k", "i8"), tensor("k", "bf16")],
    "lambda a, c: a.astype('u1')",
)
write("fill", "fill", ["bf16", tensor("ik", "bf16")], "lambda a, c: np.full_like(c, a)")
write(
    "select",
    "select",
    [tensor("k", t) for t in ["i1", "i64", "i64", "i64"]],
    "lambda p, a, b, c: np.where(p, a, b)",
)
write(
    "div_unsigned",
    "div_unsigned",
    [tensor("i", "i8")] * 3,
    "lambda a, b, c: a.astype('u1') // b.astype('u1')",
    "[-2, 7, 9], [3, 2, -1], [0] * 3",
)
# Two rounds of a linear congruential generator, on the row and then the column.
write(
    "fill_rng_2d",
    "fill_rng_2d",
    ["f64", "f64", "i32", tensor("ij", "f32")],
    "lambda low, high, seed, c: low + (high - low) * (0.5 + 2.0 ** -32 * ((np.arange(4) + (np.arange(3)[:, None] + seed) * 1103515245 + 12345).astype('i4').astype('i8') * 1103515245 + 12345).astype('i4'))",
)
