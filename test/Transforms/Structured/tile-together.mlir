// Neighbours that need only the same tile go along.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!a = tensor<13x9xf32>
!b = tensor<9x21xf32>
!c = tensor<13x21xf32>

// CHECK-LABEL: func @layer
// CHECK: scf.forall (%{{.*}}) = (0) to (13) step (4)
// CHECK:   tensor.empty(%{{.*}}) : tensor<?x21xf32>
// CHECK:   linalg.matmul
// CHECK:   linalg.negf
// CHECK:   scf.forall.in_parallel
// CHECK-NOT: linalg
func.func @layer(%a: !a, %b: !b) -> !c {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !c
  %start = linalg.fill ins(%zero : f32) outs(%empty : !c) -> !c
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  %d = linalg.negf ins(%c : !c) outs(%empty : !c) -> !c
  return %d : !c
}

// The sum needs every tile, so it waits, and so does the op that reads it.
// CHECK-LABEL: func @summed
// CHECK: scf.forall
// CHECK:   linalg.exp
// CHECK:   linalg.matmul
// CHECK:   scf.forall.in_parallel
// CHECK: linalg.reduce
// CHECK: linalg.broadcast
// CHECK: linalg.add
func.func @summed(%x: !a, %b: !b, %start: !c, %sums: tensor<21xf32>) -> !c {
  %a = linalg.exp ins(%x : !a) outs(%x : !a) -> !a
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  %s = linalg.reduce { arith.addf } ins(%c : !c) outs(%sums : tensor<21xf32>) dimensions = [0]
  %wide = linalg.broadcast ins(%s : tensor<21xf32>) outs(%start : !c) dimensions = [0]
  %d = linalg.add ins(%c, %wide : !c, !c) outs(%start : !c) -> !c
  return %d : !c
}

// CHECK-LABEL: func @written_meanwhile
// CHECK: linalg.exp
// CHECK: linalg.fill
// CHECK: scf.forall
func.func @written_meanwhile(%m: memref<13x9xf32>, %b: !b, %start: !c, %v: f32) -> !c {
  %x = bufferization.to_tensor %m restrict : memref<13x9xf32> to !a
  %empty = tensor.empty() : !a
  %a = linalg.exp ins(%x : !a) outs(%empty : !a) -> !a
  linalg.fill ins(%v : f32) outs(%m : memref<13x9xf32>)
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  return %c : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %all = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%op: !op):
      transform.rota.tile_together parallel %op loops [0, -1] sizes [4, 2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}
