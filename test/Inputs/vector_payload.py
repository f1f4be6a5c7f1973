"""Writes functions that apply vector ops, for `against_numpy` to test."""

from collections.abc import Sequence


def write(
    name: str,
    operands: Sequence[str],
    result: str,
    body: str,
    reference: str,
    inputs: str = "",
) -> None:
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
    arguments = ", ".join(
        f"%{'a' * is_vector(t)}{i}: {wrap(t, 'tensor')}" for i, t in enumerate(operands)
    )
    print(f"func.func @{name}({arguments}) -> {wrap(result, 'tensor')} {{")
    print("  %c0 = arith.constant 0 : index")
    for i, t in enumerate(operands):
        body = body.replace(f"<{i}>", wrap(t, "vector"))
        if is_vector(t):
            print(f"  %p{i} = ub.poison : {t.lstrip('0123456789x')}")
            print(
                f"  %{i} = vector.transfer_read %a{i}[{origin(t)}], %p{i} : {wrap(t, 'tensor')}, {wrap(t, 'vector')}"
            )
    print("  " + body.replace("<r>", wrap(result, "vector")))
    if is_vector(result):
        print(f"  %empty = tensor.empty() : {wrap(result, 'tensor')}")
        print(
            f"  %out = vector.transfer_write %r, %empty[{origin(result)}] : {wrap(result, 'vector')}, {wrap(result, 'tensor')}"
        )
    print(
        f"  return {'%out' if is_vector(result) else '%r'} : {wrap(result, 'tensor')}\n}}"
    )


def masked(op: str, mask: int) -> str:
    """Makes %r from `op`, under the operand whose number is `mask`."""
    return f"%r = vector.mask %{mask} {{ {op} }} : <{mask}> -> <r>"
