// Stock transform ops accept each of these schedules, and change the answer.

// RUN: rm -rf %t && split-file %s %t && cd %t

// RUN: not rota check fill.mlir --unchecked 2>&1 | FileCheck %s --check-prefix=FILL
// FILL:         fill.mlir:2:1: error: mismatch: 'result0' differs from the unscheduled payload in 16 of 16 elements, on random inputs
// FILL-NEXT:    [0, 0]: got {{[-.0-9]+}}, expected {{[-.0-9]+}}
// FILL-COUNT-4: got
// FILL-NOT:     got

// A wrong kernel is not timed.
// RUN: not rota bench fill.mlir --unchecked --json 2> errors | count 0
// RUN: FileCheck %s --check-prefix=FILL < errors

// RUN: not rota check rows.mlir --unchecked 2>&1 | FileCheck %s --check-prefix=ROWS
// ROWS:      error: mismatch: {{.*}} in 8 of 64 elements
// ROWS-NEXT: [4, 0]: got

// RUN: not rota check softmax.mlir --unchecked 2>&1 | FileCheck %s --check-prefix=SOFTMAX
// SOFTMAX: error: mismatch: {{.*}} in 32 of 32 elements

// RUN: not rota check unsigned.mlir --unchecked 2>&1 | FileCheck %s --check-prefix=UNSIGNED
// UNSIGNED: error: mismatch: 'result0'

// RUN: not rota check peel.mlir --unchecked 2>&1 | FileCheck %s --check-prefix=PEEL
// PEEL:      error: mismatch: 'buffer' {{.*}} in 1 of 16 elements
// PEEL-NEXT: [0]: got

//--- fill.mlir
// The fill lands inside the loop over k.
func.func @main(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>) -> tensor<4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<4x4xf32>
  %c = linalg.fill ins(%zero : f32) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t, %l:2 = transform.structured.fuse %op tile_sizes [2, 0, 4] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

//--- rows.mlir
// The vectors are one row short of the tile.
func.func @main(%a: tensor<8x8xf32>, %b: tensor<8x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t, %l = transform.structured.tile_using_for %op tile_sizes [5, 0, 0] : (!op) -> (!op, !op)
    transform.structured.vectorize %t vector_sizes [4, 8, 8] : !op
    transform.yield
  }
}

//--- softmax.mlir
// Each half of a row is normalized by itself.
func.func @main(%a: tensor<4x8xf32>, %o: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<4x8xf32>) outs(%o : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %t, %l = transform.structured.tile_using_for %op tile_sizes [0, 4] : (!op) -> (!op, !op)
    transform.yield
  }
}

//--- unsigned.mlir
// The casts become signed.
func.func @main(%a: tensor<4x4xi8>, %b: tensor<4x4xi8>, %c: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<4x4xi8>, tensor<4x4xi8>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %g = transform.structured.generalize %op : (!op) -> !op
    %s = transform.structured.specialize %g : (!op) -> !op
    transform.yield
  }
}

//--- peel.mlir
// The peeled iteration runs although the loop has none.
func.func @main(%buffer: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %x = memref.load %buffer[%c0] : memref<16xf32>
  %big = arith.constant 100.0 : f32
  %go = arith.cmpf ogt, %x, %big : f32
  %n = arith.select %go, %c16, %c0 : index
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %buffer[%i] : memref<16xf32>
    %w = arith.addf %v, %v : f32
    memref.store %w, %buffer[%i] : memref<16xf32>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l {peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}
