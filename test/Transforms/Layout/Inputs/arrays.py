"""What the ops compute, in NumPy. It has no bf16, so those are held as f32."""

import numpy as np

FLOATS = ["f32", "f64", "f16", "bf16"]
INTEGERS = ["i8", "i16", "i32", "i64", "i1"]
DTYPES = {"bf16": "f4", "f16": "f2", "f32": "f4", "f64": "f8", "i1": "?"}
DTYPES |= {"i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"}


def convert(array, element):
    """As `linalg.copy` does: integers are signed, even an i1, and they wrap."""
    array = np.asarray(array)
    if array.dtype == bool:
        array = -array.astype("i1")
    if element == "i1":
        return array % 2 == 1
    with np.errstate(over="ignore"):
        array = array.astype(DTYPES[element])
    if element == "bf16":
        bits = array.view("u4")
        array = ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16 << 16).astype("u4").view("f4")
    return array


def bits(array, element):
    """Each element's bits, as a signed integer."""
    integers = array.view(f"i{array.itemsize}")
    return (integers >> 16).astype("i2") if element == "bf16" else integers


def stored(array, element):
    """As a .npy file for `rota` holds it."""
    return bits(array, element).view("u2") if element == "bf16" else array


def draw(generator, shape, element):
    """Small enough that no sum is infinite."""
    if element in FLOATS:
        return convert(generator.uniform(-30, 30, shape), element)
    return convert(generator.integers(-30000, 30000, shape), element)


def places(window):
    """Indexes what an offset, a size and a stride for each dimension select."""
    return np.ix_(*(o.number + np.arange(n.number) * s.number for o, n, s in window))


def insert(array, into, window):
    result = into.copy()
    result[places(window)] = array.reshape([size.number for _, size, _ in window])
    return result


def pack(array, tiles, outer, padding):
    """`tiles` maps dimensions to tile sizes."""
    rank = array.ndim
    for d, tile in tiles.items():
        amounts = [(0, -n % tile * (e == d)) for e, n in enumerate(array.shape)]
        array = np.pad(array, amounts, constant_values=padding)
        shape = array.shape
        array = array.reshape(*shape[:d], shape[d] // tile, tile, *shape[d + 1 :])
        array = np.moveaxis(array, d + 1, -1)
    return array.transpose(*(outer or range(rank)), *range(rank, array.ndim))


def unpack(array, tiles, outer, shape):
    indices = list(np.indices(shape, sparse=True))
    inner = [indices[d] % tile for d, tile in tiles.items()]
    indices = [index // tiles.get(d, 1) for d, index in enumerate(indices)]
    return array[*(indices[d] for d in outer or range(len(shape))), *inner]


def along_loops(array, loops, count):
    """An operand of a generic, which `loops` index, ready to broadcast over all."""
    others = tuple(loop for loop in range(count) if loop not in loops)
    return np.expand_dims(array.transpose(np.argsort(loops)), others)
