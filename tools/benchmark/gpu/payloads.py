"""Writes the payloads for tensor cores."""

from collections.abc import Sequence
from dataclasses import dataclass, field

Shape = tuple[int, ...]

_ACTIVATIONS = {
    "relu": """%zero = arith.constant 0.0 : f32
    %y = arith.maximumf %x, %zero : f32""",
    "gelu": """%half = arith.constant 0.5 : f32
    %root = arith.constant 0.70710678 : f32
    %scaled = arith.mulf %x, %root : f32
    %erf = math.erf %scaled : f32
    %h = arith.mulf %x, %half : f32
    %y = math.fma %h, %erf, %h : f32""",
}


@dataclass(frozen=True)
class Value:
    name: str
    indices: str
    element: str


@dataclass
class Function:
    """Tensors are named by their indices, as for einsum."""

    sizes: dict[str, int]
    is_dynamic: bool = False
    arguments: list[Value] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def type(self, value: Value) -> str:
        sizes = ("?" if self.is_dynamic else self.sizes[i] for i in value.indices)
        return f"tensor<{''.join(f'{size}x' for size in sizes)}{value.element}>"

    def argument(self, indices: str, element: str) -> Value:
        self.arguments.append(Value(f"%in{len(self.arguments)}", indices, element))
        return self.arguments[-1]

    def emit(self, text: str, indices: str = "", element: str = "") -> Value:
        value = Value(f"%{len(self.lines)}", indices, element)
        self.lines.append(f"  {value.name} = {text.replace('TYPE', self.type(value))}")
        return value

    def empty(self, indices: str, element: str) -> Value:
        sizes = []
        for index in indices if self.is_dynamic else "":
            source = next(a for a in self.arguments if index in a.indices)
            dim = self.emit(f"arith.constant {source.indices.index(index)} : index")
            text = f"tensor.dim {source.name}, {dim.name} : {self.type(source)}"
            sizes.append(self.emit(text).name)
        return self.emit(f"tensor.empty({', '.join(sizes)}) : TYPE", indices, element)

    def op(self, head: str, inputs: Sequence[Value], out: Value, tail: str) -> Value:
        names = ", ".join(value.name for value in inputs)
        types = ", ".join(map(self.type, inputs))
        text = f"linalg.{head} ins({names} : {types}) outs({out.name} : TYPE) {tail}"
        return self.emit(f"{text}-> TYPE", out.indices, out.element)

    def contract(self, a: Value, b: Value, indices: str, element: str) -> Value:
        zero = self.emit(f"arith.constant 0{'.0' * (element[0] != 'i')} : {element}")
        empty = self.empty(indices, element)
        text = f"linalg.fill ins({zero.name} : {element}) outs({empty.name} : TYPE)"
        start = self.emit(f"{text} -> TYPE", indices, element)
        head = f"contract indexing_maps = {_format_maps([a, b, start])}"
        return self.op(head, [a, b], start, "")

    def map(self, inputs: Sequence[Value], element: str, body: str) -> Value:
        """`body` computes %r from %x0, %x1 and so on."""
        out = self.empty(inputs[0].indices, element)
        kinds = ", ".join(['"parallel"'] * len(out.indices))
        maps = _format_maps([*inputs, out])
        head = f"generic {{indexing_maps = {maps}, iterator_types = [{kinds}]}}"
        ports = ", ".join(f"%x{i}: {v.element}" for i, v in enumerate([*inputs, out]))
        region = (
            f"{{\n  ^bb0({ports}):\n    {body}\n    linalg.yield %r : {element} }} "
        )
        return self.op(head, inputs, out, region)

    def returning(self, name: str, result: Value) -> str:
        ports = ", ".join(f"{a.name}: {self.type(a)}" for a in self.arguments)
        head = f"func.func @{name}({ports}) -> {self.type(result)} {{"
        end = f"  return {result.name} : {self.type(result)}\n}}\n"
        return "\n".join([head, *self.lines, end])

    @property
    def shapes(self) -> list[Shape]:
        return [tuple(self.sizes[i] for i in a.indices) for a in self.arguments]


def _format_maps(operands: Sequence[Value]) -> str:
    indices = operands[-1].indices + "".join(value.indices for value in operands)
    loops = ", ".join(dict.fromkeys(indices))
    maps = (f"affine_map<({loops}) -> ({', '.join(v.indices)})>" for v in operands)
    return f"[{', '.join(maps)}]"


def product(function: Function, formula: str, factor: str, result: str) -> Value:
    left, right, out = formula.replace("->", ",").split(",")
    a, b = function.argument(left, factor), function.argument(right, factor)
    total = function.contract(a, b, out, "i32" if factor == "i8" else "f32")
    if total.element == result:
        return total
    return function.map([total], result, f"%r = arith.truncf %x0 : f32 to {result}")


def linear(function: Function, activation: str) -> Value:
    """In f16, with the sums and the activation in f32."""
    total = product(function, "mk,nk->mn", "f16", "f32")
    body = f"""%bias = arith.extf %x1 : f16 to f32
    %x = arith.addf %x0, %bias : f32
    {_ACTIVATIONS[activation]}
    %r = arith.truncf %y : f32 to f16"""
    return function.map([total, function.argument("n", "f16")], "f16", body)


def attention(function: Function) -> Value:
    """In f16, with the scores and the softmax in f32."""
    query, key, value = (function.argument(i, "f16") for i in ("hqd", "hkd", "hkd"))
    scale = f"%scale = arith.constant {function.sizes['d'] ** -0.5:.9f} : f32"
    scores = function.map(
        [function.contract(query, key, "hqk", "f32")],
        "f32",
        f"{scale}\n    %r = arith.mulf %x0, %scale : f32",
    )
    room = function.empty("hqk", "f32")
    weights = function.op("softmax dimension(2)", [scores], room, "")
    rounding = "%r = arith.truncf %x0 : f32 to f16"
    total = function.contract(
        function.map([weights], "f16", rounding), value, "hqd", "f32"
    )
    return function.map([total], "f16", rounding)
