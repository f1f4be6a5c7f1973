"""Convolutions and pooling under `auto`, against NumPy."""

# RUN: env PYTHONPATH=%{root}/test/Inputs %python %s %t

import sys

from payloads import Function, compare


def window(
    name, op, layout, size, *, channels=3, filters=19, stride=1, dilation=1, padding=0
):
    """A 3x3 window over two images of 9 lines."""
    is_first = layout == "nchw"
    reach = 2 * dilation + 1
    lines, width = ((side + 2 * padding - reach) // stride + 1 for side in (9, size))

    def shape(count, *sides):
        return [2, count, *sides] if is_first else [2, *sides, count]

    axes = (2, 3) if is_first else (1, 2)
    pads = [padding * (axis in axes) for axis in range(4)]
    steps = ", ".join(f"::{stride if axis in axes else 1}" for axis in range(4))
    view = f"np.lib.stride_tricks.sliding_window_view(np.pad(a, {[(p, p) for p in pads]}), ({reach}, {reach}), {axes})"
    patches = f"{view}[{steps}, ::{dilation}, ::{dilation}]"
    if op.startswith("conv"):
        weights = [filters, channels, 3, 3] if is_first else [3, 3, channels, filters]
        numpy = f"np.einsum('{'nchwij,fcij->nfhw' if is_first else 'nhwcij,ijcf->nhwf'}', {patches}, b)"
    elif op.startswith("depthwise"):
        weights, filters = [channels, 3, 3] if is_first else [3, 3, channels], channels
        numpy = f"np.einsum('{'nchwij,cij->nchw' if is_first else 'nhwcij,ijc->nhwc'}', {patches}, b)"
    else:
        weights, filters = [3, 3], channels
        numpy = f"{patches}.{op[-3:]}((4, 5))"

    f = Function(name, f"lambda a, b: -{numpy}")
    image, weight = f.argument(shape(channels, 9, size)), f.argument(weights)
    if padding:
        zero = f.emit("arith.constant 0.0 : f32")[0]
        region = f"{{ ^bb0(%i: index, %j: index, %k: index, %l: index): tensor.yield {zero} : f32 }}"
        padded = shape(channels, 9 + 2 * padding, size + 2 * padding)
        image = f.emit(
            f"tensor.pad {image[0]} low{pads} high{pads} {region} : {f.type(image)} to TYPE",
            padded,
        )
    result = shape(filters, lines, width)
    start = f.filled(result, number="0xFF800000" if op.endswith("max") else None)
    attributes = f"{{strides = dense<{stride}> : tensor<2xi64>, dilations = dense<{dilation}> : tensor<2xi64>}}"
    value = f.op(f"{op} {attributes}", [image, weight], start)
    return f.returning(f.op("negf", [value], f.empty(result)))


FIRST, LAST = "conv_2d_nchw_fchw", "conv_2d_nhwc_hwcf"
rules = compare(
    [
        window("last", LAST, "nhwc", 12),
        window(
            "last_strided",
            LAST,
            "nhwc",
            17,
            stride=2,
            dilation=2,
            padding=1,
            filters=70,
        ),
        window("first", FIRST, "nchw", 34),
        window("first_strided", FIRST, "nchw", 45, stride=2, padding=1),
        window("first_sparse", FIRST, "nchw", 21, stride=3, dilation=2, filters=2),
        window("first_narrow", FIRST, "nchw", 4, channels=40),
        window(
            "depthwise_last",
            "depthwise_conv_2d_nhwc_hwc",
            "nhwc",
            11,
            channels=21,
            stride=2,
        ),
        window("depthwise_first", "depthwise_conv_2d_nchw_chw", "nchw", 23, dilation=2),
        window("largest", "pooling_nchw_max", "nchw", 41, stride=2),
        window("summed", "pooling_nhwc_sum", "nhwc", 7, channels=37, padding=1),
    ],
    sys.argv[1],
)
assert rules["last"] == rules["first_narrow"] == ["cpu/contraction.rule"], rules
assert rules["first"] == ["cpu/convolution.rule"], rules
assert rules["largest"] == rules["depthwise_last"] == ["cpu/reduce.rule"], rules
