"""Puts nests into a function that `rota check` can run."""

import re

from .builder import join

# `rota check` gives an integer argument a small positive value.
PROLOGUE = """\
  %shift = arith.constant 20 : i32
  %high = arith.shrui %small, %shift : i32
  %zero = arith.index_cast %high : i32 to index"""


def function(name, nests):
    arguments, results, lines = {"%small": "i32"}, [], [PROLOGUE]
    for number, nest in enumerate(nests):
        b, prefix = nest.b, f"%n{number}_" if number else "%"

        def renamed(text, prefix=prefix):
            return re.sub("%(?!zero)", prefix, text)

        lines.append(
            f"  // Seed {nest.seed}, {nest.workers}: {'; '.join(sorted(b.traits))}"
        )
        lines += map(renamed, [*b.constants.values(), *b.lines])
        arguments |= {renamed(name): type for name, type in b.arguments.items()}
        results += [renamed(result.name) for result in nest.results]
    types = join(result.type for nest in nests for result in nest.results)
    signature = (
        f"({join(f'{n}: {type}' for n, type in arguments.items())}) -> ({types})"
    )
    end = f"  return {join(results)} : {types}\n}}\n"
    return "\n".join([f"func.func @{name}{signature} {{", *lines, end])
