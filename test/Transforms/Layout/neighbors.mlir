// RUN: rota apply %s | FileCheck %s
// RUN: not rota apply %s --entry-point chains 2>&1 | FileCheck %s --check-prefix=KIND
// RUN: not rota apply %s --entry-point neighbors 2>&1 | FileCheck %s --check-prefix=KIND
// KIND: expected ops with a destination, but found a 'builtin.module'

!op = !transform.any_op
!t = tensor<8x8xf32>

// CHECK-LABEL: func @both_sides
// CHECK: rota.kernel
// CHECK: rota.gather
// CHECK: linalg.matmul
// CHECK: linalg.exp
// CHECK: rota.scatter
// CHECK: rota.yield
func.func @both_sides(%a: !t) -> !t {
  %at = linalg.transpose ins(%a : !t) outs(%a : !t) permutation = [1, 0]
  %c = linalg.matmul ins(%a, %at : !t, !t) outs(%a : !t) -> !t
  %e = linalg.exp ins(%c : !t) outs(%a : !t) -> !t
  %et = linalg.transpose ins(%e : !t) outs(%a : !t) permutation = [1, 0]
  return %et : !t
}

// CHECK-LABEL: func @others_read_them
// CHECK: rota.gather
// CHECK: rota.kernel
// CHECK-NEXT: ^bb0
// CHECK-NEXT: linalg.matmul
// CHECK-NEXT: rota.yield
// CHECK: linalg.transpose
func.func @others_read_them(%a: !t) -> (!t, !t, !t) {
  %at = linalg.transpose ins(%a : !t) outs(%a : !t) permutation = [1, 0]
  %c = linalg.matmul ins(%a, %at : !t, !t) outs(%a : !t) -> !t
  %ct = linalg.transpose ins(%c : !t) outs(%a : !t) permutation = [1, 0]
  return %at, %c, %ct : !t, !t, !t
}

// Elementwise work on the far side of a chain belongs to that chain's pass.
// CHECK-LABEL: func @work_beyond_the_chains
// CHECK: rota.gather
// CHECK: rota.kernel
// CHECK-NEXT: ^bb0
// CHECK-NEXT: linalg.matmul
// CHECK-NEXT: rota.yield
// CHECK: linalg.transpose
func.func @work_beyond_the_chains(%a: !t) -> !t {
  %e = linalg.exp ins(%a : !t) outs(%a : !t) -> !t
  %et = linalg.transpose ins(%e : !t) outs(%a : !t) permutation = [1, 0]
  %c = linalg.matmul ins(%a, %et : !t, !t) outs(%a : !t) -> !t
  %ct = linalg.transpose ins(%c : !t) outs(%a : !t) permutation = [1, 0]
  %f = linalg.exp ins(%ct : !t) outs(%a : !t) -> !t
  return %f : !t
}

// Only the second matmul has all that the sum needs.
// CHECK-LABEL: func @two_products
// CHECK: linalg.matmul
// CHECK-NEXT: rota.yield
// CHECK: linalg.matmul
// CHECK: linalg.add
// CHECK: rota.scatter
// CHECK: rota.yield
func.func @two_products(%a: !t, %b: !t) -> !t {
  %c = linalg.matmul ins(%a, %b : !t, !t) outs(%a : !t) -> !t
  %d = linalg.matmul ins(%b, %a : !t, !t) outs(%a : !t) -> !t
  %sum = linalg.add ins(%c, %d : !t, !t) outs(%a : !t) -> !t
  %turned = linalg.transpose ins(%sum : !t) outs(%a : !t) permutation = [1, 0]
  return %turned : !t
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.include @"common/matmuls.cut_kernels" failures(propagate) (%matmuls) : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @chains(%payload: !op {transform.readonly}) {
    %values:2 = transform.rota.match_chains %payload : (!op) -> (!transform.any_value, !transform.any_value)
    transform.yield
  }

  transform.named_sequence @neighbors(%payload: !op {transform.readonly}) {
    transform.rota.match_neighbors %payload : (!op) -> !op
    transform.yield
  }
}
