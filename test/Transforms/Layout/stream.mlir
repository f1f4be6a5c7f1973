// A tile is written to a buffer, whose rows are streamed out.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so

!op = !transform.any_op

// The rows start anywhere in a cache line. A stream keeps the ends of at most 1024 of them waiting.
// CHECK-LABEL: func @transpose(
// CHECK: ^bb0(%[[DEST:.+]]: memref<?xf32,
// CHECK: %[[SIZE:.+]] = memref.dim %[[DEST]]
// CHECK: %[[IS_LARGE:.+]] = arith.cmpi sge, %[[SIZE]], %c100
// CHECK: rota.streaming if %[[IS_LARGE]]
// CHECK-COUNT-2: scf.for
// CHECK: %[[BUFFER:.+]] = memref.alloc() : memref<256xf32>
// CHECK: rota.scatter {{.*}} outs(%[[BUFFER]] :
// CHECK: } {buffered}
// CHECK: scf.for
// CHECK: rota.stream %{{.+}} from %[[BUFFER]][%{{.+}}] to %[[DEST]][
// NUMPY: lambda x, d: x.T
// SHAPES: (101, 37), (37, 101)
// SHAPES: (71, 1101), (1101, 71)
// SHAPES: (5, 3), (3, 5)
// SHAPES: (0, 3), (3, 0)
func.func @transpose(%x: tensor<?x?xf32>, %dest: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %y = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%dest : tensor<?x?xf32>) permutation = [1, 0]
  return %y : tensor<?x?xf32>
}

// The loops could reach an argument by another name, so each tile finishes its own writes.
// CHECK-LABEL: func @buffers(
// CHECK-COUNT-2: scf.for
// CHECK: rota.streaming if %true
// CHECK: rota.stream %
// NUMPY: lambda x, y: (x, x.T)
func.func @buffers(%x: memref<67x9xf64>, %y: memref<9x67xf64>) {
  rota.gather ins(%x : memref<67x9xf64>) outs(%y : memref<9x67xf64>) {
  ^bb0(%i: index, %j: index):
    rota.choose input 0[%j, %i]
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %roots, %producers = transform.rota.match_relayouts %payload : (!op) -> (!op, !op)
    %straight = transform.rota.straighten_relayout %roots : (!op) -> !op
    %strips, %loops = transform.rota.tile_relayout %straight [1, 8, 32, 1] order [0, 2, 1, 3] : (!op) -> (!op, !op)
    %buffered = transform.rota.stream_relayout %strips above 400 : (!op) -> !op
    transform.annotate %buffered "buffered" : !op
    transform.yield
  }
}
