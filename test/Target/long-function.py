# RUN: %python %s > %t.mlir
# RUN: %python -m against_numpy %t.mlir %t.so -s none
# RUN: rota compile %t.mlir -s none --emit=llvm -o - | FileCheck %s
"""Writes a function of many loop nests, most of which are alike."""

# CHECK:         define internal {{.*}} @payload.layers(
# CHECK-COUNT-9: call {{.*}} @payload.layers.

LAYERS = 40
MATRIX = "tensor<?x?xi32>"

print(f"""// NUMPY: lambda x0, w: [x := x0, *[x := x0 + x @ w ^ w for _ in range({LAYERS})]][-1]
// SHAPES: (9, 9), (9, 9)
func.func @layers(%x0: {MATRIX}, %w: {MATRIX}) -> {MATRIX} {{""")
for i in range(LAYERS):
    print(
        f"  %y{i} = linalg.matmul ins(%x{i}, %w : {MATRIX}, {MATRIX}) outs(%x0 : {MATRIX}) -> {MATRIX}"
    )
    print(f"  %x{i + 1} = arith.xori %y{i}, %w : {MATRIX}")
print(f"  return %x{LAYERS} : {MATRIX}\n}}")
