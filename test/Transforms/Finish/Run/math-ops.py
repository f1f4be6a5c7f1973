# RUN: %python %s > %t.mlir
# RUN: %python -m against_numpy %t.mlir %t.so -s none
"""Writes a payload that applies every math op to scalars, vectors and tensors."""

UNIT = "rand(6)"
POSITIVE = "rand(6) + 2.5"
HALVES = "[-2.5, -0.5, 0.5, 1.5, 2.5, 2.6]"
CLASSES = "[1, 0, 1e-40, np.inf, -np.inf, np.nan]"
INTEGERS = "[0, 1, 2, -3, 5, 12]"

# The op, its element type, what NumPy calls it, and its inputs.
UNARY = [
    *[
        (op, "f32", f"np.{op}", UNIT)
        for op in ["cbrt", "cos", "cosh", "exp", "exp2", "sin"]
    ],
    *[
        (op, "f64", f"np.{op}", UNIT)
        for op in ["expm1", "log1p", "sinh", "tan", "tanh"]
    ],
    *[
        (op, "f32", f"np.arc{op[1:]}", UNIT)
        for op in ["acos", "asin", "asinh", "atan", "atanh"]
    ],
    *[(op, "f32", f"np.{op}", POSITIVE) for op in ["log", "log10", "log2", "sqrt"]],
    *[(op, "f32", f"np.{op}", HALVES) for op in ["ceil", "floor", "trunc"]],
    *[(op, "f32", f"np.vectorize(math.{op})", UNIT) for op in ["erf", "erfc"]],
    ("absf", "f16", "abs", UNIT),
    ("acosh", "f32", "np.arccosh", POSITIVE),
    ("rsqrt", "f32", "lambda x: x ** -0.5", POSITIVE),
    ("round", "f32", "lambda x: np.trunc(x + np.copysign(0.5, x))", HALVES),
    ("roundeven", "f32", "np.rint", HALVES),
    ("absi", "i32", "abs", INTEGERS),
    ("ctlz", "i32", "lambda x: [32, 31, 30, 0, 29, 28]", INTEGERS),
    ("cttz", "i32", "lambda x: [32, 0, 1, 0, 0, 2]", INTEGERS),
    ("ctpop", "i32", "lambda x: [0, 1, 1, 31, 2, 2]", INTEGERS),
]
PREDICATES = {
    "isfinite": "np.isfinite",
    "isinf": "np.isinf",
    "isnan": "np.isnan",
    "isnormal": "lambda x: x == 1",
}
# The name, the op's text, the types of %0, %1... and of %r, NumPy, and the inputs.
CASES = [
    *[(op, f"%r = math.{op} %0 : <0>", [t], t, f, x) for op, t, f, x in UNARY],
    *[
        (op, f"%r = math.{op} %0 : <0>", ["f32"], "i1", f, CLASSES)
        for op, f in PREDICATES.items()
    ],
    *[
        (op, f"%r = math.{op} %0, %1 : <0>", [t, t], t, f, x)
        for op, t, f, x in [
            ("atan2", "f32", "np.arctan2", f"{UNIT}, {UNIT}"),
            ("copysign", "f32", "np.copysign", f"{UNIT}, {UNIT}"),
            ("powf", "f32", "np.power", f"{POSITIVE}, {UNIT}"),
            ("ipowi", "i64", "np.power", f"{INTEGERS}, [0, 1, 9, 3, 2, 4]"),
        ]
    ],
    (
        "fpowi",
        "%r = math.fpowi %0, %1 : <0>, <1>",
        ["f32", "i64"],
        "f32",
        "np.power",
        f"{POSITIVE}, {INTEGERS}",
    ),
    ("sincos", "%s, %r = math.sincos %0 : <0>", ["f32"], "f32", "np.cos", UNIT),
    (
        "fma",
        "%r = math.fma %0, %1, %2 : <0>",
        ["f32"] * 3,
        "f32",
        "lambda a, b, c: a * b + c",
        f"{UNIT}, {UNIT}, {UNIT}",
    ),
    (
        "clampf",
        "%r = math.clampf %0 to [%1, %2] : <0>",
        ["f32"] * 3,
        "f32",
        "np.clip",
        f"{HALVES}, [-1] * 6, [2] * 6",
    ),
]


def write(name: str, text: str, types: list[str], result: str, form: str) -> None:
    """Writes a function on `tensor<6x...>` that applies the op in `form`."""
    arguments = ", ".join(f"%a{i}: tensor<6x{t}>" for i, t in enumerate(types))
    print(f"func.func @{name}({arguments}) -> tensor<6x{result}> {{")
    if form == "tensor":
        for i, t in enumerate(types):
            print(f"  %{i} = tensor.cast %a{i} : tensor<6x{t}> to tensor<6x{t}>")
            text = text.replace(f"<{i}>", f"tensor<6x{t}>")
        print(f"  {text}\n  return %r : tensor<6x{result}>\n}}")
        return
    print("  %c0 = arith.constant 0 : index")
    for i, t in enumerate(types):
        print(f"  %p{i} = ub.poison : {t}")
        print(
            f"  %v{i} = vector.transfer_read %a{i}[%c0], %p{i} : tensor<6x{t}>, vector<6x{t}>"
        )
        print(f"  %{i} = vector.shape_cast %v{i} : vector<6x{t}> to vector<2x3x{t}>")
        text = text.replace(f"<{i}>", f"vector<2x3x{t}>")
    print(f"""  {text}
  %flat = vector.shape_cast %r : vector<2x3x{result}> to vector<6x{result}>
  %empty = tensor.empty() : tensor<6x{result}>
  %out = vector.transfer_write %flat, %empty[%c0] : vector<6x{result}>, tensor<6x{result}>
  return %out : tensor<6x{result}>
}}""")


# An op on tensors becomes a loop over the op on scalars. There, a function has
# the name of the one in libm that it calls.
for name, text, types, result, reference, inputs in CASES:
    for form, suffix in [("tensor", ""), ("vector", "_vector")]:
        print(f"// NUMPY: {reference}\n// INPUTS: {inputs}")
        write(name + suffix, text, types, result, form)
