"""Random nests of mapped loops and temporaries keep their values, and have no race."""

# REQUIRES: cuda
# RUN: %python %s 0 8

import itertools
import random
import subprocess
import sys

# A block works on 4 rows of 24 elements, and a warp on one row.
ROWS, ROW = 4, 24


class Nest:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = (f"%v{i}" for i in itertools.count())
        self.lines = []

    def emit(self, text):
        self.lines.append(text)

    def define(self, text):
        name = next(self.names)
        self.emit(f"{name} = {text}")
        return name

    def index(self, value):
        return self.define(f"arith.constant {value} : index")

    def slice(self, buffer, number, size):
        name, type = buffer
        offset = self.define(f"arith.muli {number}, {self.index(size)} : index")
        part = f"memref<{size}xi32, strided<[1], offset: ?>>"
        return self.define(
            f"memref.subview {name}[{offset}] [{size}] [1] : {type} to {part}"
        ), part

    def accumulate(self, source, at, target, to):
        value = self.define(f"memref.load {source[0]}[{at}] : {source[1]}")
        old = self.define(f"memref.load {target[0]}[{to}] : {target[1]}")
        total = self.define(f"arith.addi {value}, {old} : i32")
        self.emit(f"memref.store {total}, {target[0]}[{to}] : {target[1]}")

    def statement(self, buffers, size, depth):
        source, target = self.random.sample(buffers, 2)
        kinds = ["threads", "threads", "copy", "scalar"]
        if depth < 3:
            kinds += ["temporary", "temporary", "for", "if"] + ["warps"] * 2 * (
                size > ROW
            )
        kind, variable = self.random.choice(kinds), next(self.names)

        if kind == "threads":
            self.emit(f"scf.forall ({variable}) in ({self.random.randint(1, size)}) {{")
            shift = self.random.randrange(size)
            moved = self.define(
                f"affine.apply affine_map<(i) -> ((i * 7 + {shift}) mod {size})>({variable})"
            )
            self.accumulate(source, moved, target, variable)
            self.emit("} {mapping = [#gpu.thread<x>]}")
        elif kind == "copy":
            self.emit(
                f"linalg.add ins({source[0]}, {target[0]} : {source[1]}, {target[1]}) outs({target[0]} : {target[1]})"
            )
        elif kind == "scalar":
            at, to = (self.index(self.random.randrange(size)) for _ in range(2))
            self.accumulate(source, at, target, to)
        elif kind == "temporary":
            type = f"memref<{size}xi32>"
            temporary = self.define(f"memref.alloc() : {type}")
            self.emit(f"memref.copy {source[0]}, {temporary} : {source[1]} to {type}")
            self.body([target, (temporary, type)], size, depth + 1)
        elif kind == "for":
            bounds = [self.index(value) for value in (0, self.random.randrange(4), 1)]
            self.emit("scf.for {} = {} to {} step {} {{".format(variable, *bounds))
            self.body(buffers, size, depth + 1)
            self.emit("}")
        elif kind == "if":
            value = self.define(
                f"memref.load {source[0]}[{self.index(size - 1)}] : {source[1]}"
            )
            self.emit(f"scf.if {self.define(f'arith.trunci {value} : i32 to i1')} {{")
            self.body(buffers, size, depth + 1)
            self.emit("}")
        else:
            self.emit(f"scf.forall ({variable}) in ({self.random.randint(1, ROWS)}) {{")
            self.body([self.slice(b, variable, ROW) for b in buffers], ROW, depth + 1)
            self.emit("} {mapping = [#gpu.warp<x>]}")

    def body(self, buffers, size, depth):
        for _ in range(self.random.randint(1, 3) + 2 * (depth == 0)):
            self.statement(buffers, size, depth)

    def payload(self):
        size = ROWS * ROW
        type = f"memref<{2 * size}xi32>"
        self.emit(
            f"func.func @nest(%a: {type}, %b: {type}) {{ scf.forall (%block) in (2) {{"
        )
        self.body(
            [self.slice((name, type), "%block", size) for name in ("%a", "%b")], size, 0
        )
        threads = self.random.choice([32, 64, 96, 128])
        self.emit(
            f"}} {{mapping = [#gpu.block<x>], rota.block_size = {threads}}}\nreturn }}"
        )
        return "\n".join(self.lines)


for seed in range(int(sys.argv[1]), int(sys.argv[2])):
    payload = Nest(seed).payload()
    command = ["rota", "check", "-", "-s", "none", "-t", "sm_80", "--device=sim"]
    run = subprocess.run(command, input=payload, text=True, capture_output=True)
    assert run.returncode == 0, f"{payload}\nseed {seed}: {run.stderr}"
