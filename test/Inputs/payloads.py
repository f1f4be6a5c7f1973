"""Writes payloads, each with its NumPy form for against_numpy."""

import re
import subprocess
import sys
from pathlib import Path


def tensor(shape, element="f32"):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


class Function:
    """Values are (name, shape, element). With `dynamic`, no size is in the types."""

    def __init__(self, name, numpy, *, dynamic=False):
        self.name, self.numpy, self.dynamic = name, numpy, dynamic
        self.arguments, self.lines = [], []

    def type(self, value):
        _, shape, element = value
        return tensor(["?"] * len(shape) if self.dynamic else shape, element)

    def argument(self, shape, element="f32"):
        self.arguments.append((f"%a{len(self.arguments)}", shape, element))
        return self.arguments[-1]

    def emit(self, text, shape=(), element="f32"):
        value = (f"%v{len(self.lines)}", shape, element)
        self.lines.append(f"  {value[0]} = {text.replace('TYPE', self.type(value))}")
        return value

    def empty(self, shape, element="f32"):
        """A dynamic size is that of some argument's dimension."""
        sizes = []
        for size in shape if self.dynamic else ():
            source = next(a for a in self.arguments if size in a[1])
            place = self.emit(f"arith.constant {source[1].index(size)} : index")[0]
            sizes.append(
                self.emit(f"tensor.dim {source[0]}, {place} : {self.type(source)}")[0]
            )
        return self.emit(f"tensor.empty({', '.join(sizes)}) : TYPE", shape, element)

    def op(self, head, inputs, output, tail="-> TYPE"):
        names = ", ".join(value[0] for value in inputs)
        types = ", ".join(map(self.type, inputs))
        text = f"linalg.{head} ins({names} : {types}) outs({output[0]} : TYPE) {tail}"
        return self.emit(text, *output[1:])

    def filled(self, shape, element="f32", number=None):
        number = number or ("0" if element[0] == "i" else "0.0")
        value = self.emit(f"arith.constant {number} : {element}")[0]
        empty = self.empty(shape, element)[0]
        text = f"linalg.fill ins({value} : {element}) outs({empty} : TYPE) -> TYPE"
        return self.emit(text, shape, element)

    def generic(self, formula, inputs, output, body):
        """`formula` is as for einsum. `body` computes %r from %x0, %x1 and so on."""
        indices = re.split(",|->", formula)
        loops = list(dict.fromkeys(indices[-1] + "".join(indices)))
        maps = (
            f"affine_map<({', '.join(loops)}) -> ({', '.join(i)})>" for i in indices
        )
        kinds = (
            '"parallel"' if loop in indices[-1] else '"reduction"' for loop in loops
        )
        elements = (f"%x{i}: {v[2]}" for i, v in enumerate([*inputs, output]))
        head = f"generic {{indexing_maps = [{', '.join(maps)}], iterator_types = [{', '.join(kinds)}]}}"
        region = (
            f"{{ ^bb0({', '.join(elements)}): {body} linalg.yield %r : {output[2]} }}"
        )
        return self.op(head, inputs, output, region + " -> TYPE")

    def returning(self, result):
        arguments = ", ".join(f"{a[0]}: {self.type(a)}" for a in self.arguments)
        return "\n".join(
            [
                f"// NUMPY: {self.numpy}",
                f"// SHAPES: {', '.join(str(tuple(a[1])) for a in self.arguments)},",
                f"func.func @{self.name}({arguments}) -> {self.type(result)} {{",
                *self.lines,
                f"  return {result[0]} : {self.type(result)}\n}}\n",
            ]
        )


def compare(functions, stem, *options):
    """Runs each function under `auto`. Returns the rules that took its kernels."""
    path = Path(f"{stem}.mlir")
    path.write_text("\n".join(functions))
    command = [sys.executable, "-m", "against_numpy", path, f"{stem}.so", *options]
    subprocess.run(command, check=True)
    command = ["rota", "apply", path, "--explain", *options]
    run = subprocess.run(command, check=True, text=True, capture_output=True)
    assert "linalg." not in run.stdout, "an op has no schedule"

    lines, rules = path.read_text().splitlines(), {}
    for line, rule in re.findall(
        r"^kernel .*?:(\d+)\n.*?taken by (\S+?),?$",
        run.stderr.replace(", then", "\n"),
        re.M | re.S,
    ):
        header = next(x for x in reversed(lines[: int(line)]) if x.startswith("func."))
        rules.setdefault(re.search(r"@(\w+)", header)[1], []).append(rule)
    return rules
