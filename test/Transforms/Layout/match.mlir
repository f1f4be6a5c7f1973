// What belongs to a relayout, and the kernels that `cut_kernels {producers_only}` makes of that.

// RUN: rota apply %s --entry-point mark | FileCheck %s --implicit-check-not='{{[{ ](root|producer)[},]}}'
// RUN: rota apply %s --entry-point cut | FileCheck %s --check-prefix=CUT
// RUN: %python -m against_numpy %s %t.so --entry-point cut

!op = !transform.any_op

// CHECK-LABEL: func @work_around_a_transpose
// CHECK: linalg.abs {producer}
// CHECK: linalg.transpose {{.*}} {producer}
// CHECK: linalg.negf {root}
// CUT-LABEL: func @work_around_a_transpose
// CUT: rota.kernel
// CUT: linalg.abs
// CUT-NEXT: linalg.transpose
// CUT-NEXT: linalg.negf
// CUT-NEXT: rota.yield
// NUMPY: lambda x: -np.abs(x).T
func.func @work_around_a_transpose(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %a = linalg.abs ins(%x : tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) -> tensor<3x3xf32>
  %b = linalg.transpose ins(%a : tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) permutation = [1, 0]
  %c = linalg.negf ins(%b : tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %c : tensor<3x3xf32>
}

// Elementwise work is a relayout only on a view, and a matmul never is.
// CHECK-LABEL: func @no_transpose
// CHECK: tensor.extract_slice {{.*}} {producer}
// CHECK: linalg.negf {root}
// CUT-LABEL: func @no_transpose
// CUT: rota.yield
// CUT: linalg.matmul
// CUT-NEXT: linalg.abs
// NUMPY: lambda x: (lambda a: np.abs(a + a @ a))(-x[1:])
func.func @no_transpose(%x: tensor<4x3xf32>) -> tensor<3x3xf32> {
  %view = tensor.extract_slice %x[1, 0] [3, 3] [1, 1] : tensor<4x3xf32> to tensor<3x3xf32>
  %e = tensor.empty() : tensor<3x3xf32>
  %a = linalg.negf ins(%view : tensor<3x3xf32>) outs(%e : tensor<3x3xf32>) -> tensor<3x3xf32>
  %b = linalg.matmul ins(%a, %a : tensor<3x3xf32>, tensor<3x3xf32>) outs(%a : tensor<3x3xf32>) -> tensor<3x3xf32>
  %c = linalg.abs ins(%b : tensor<3x3xf32>) outs(%e : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %c : tensor<3x3xf32>
}

// The first transpose is needed elsewhere, so it is a relayout of its own.
// CHECK-LABEL: func @other_user
// CHECK-COUNT-2: linalg.transpose {{.*}} {root}
// CUT-LABEL: func @other_user
// CUT-COUNT-2: rota.kernel
// NUMPY: lambda x: (x.T, x)
func.func @other_user(%x: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %a = linalg.transpose ins(%x : tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) permutation = [1, 0]
  %b = linalg.transpose ins(%a : tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) permutation = [1, 0]
  return %a, %b : tensor<3x3xf32>, tensor<3x3xf32>
}

// An element may be computed four times, but not five. The index is computed in the kernel.
// CHECK-LABEL: func @repeats
// CHECK: arith.muli {{.*}} {producer}
// CHECK: linalg.abs {producer}
// CHECK: rota.gather
// CHECK: } {root}
// CHECK: linalg.negf ins
// CHECK: rota.gather
// CHECK: } {root}
// CUT-LABEL: func @repeats
// CUT: rota.kernel
// CUT: linalg.abs
// CUT: arith.muli
// CUT: rota.yield
// CUT: linalg.negf
// CUT: rota.kernel
// NUMPY: lambda x, n: (np.tile(np.abs(x[n * n]), (4, 3)), np.tile(-x, (5, 1)))
// INPUTS: rand(3), 1
func.func @repeats(%x: tensor<3xf32>, %n: index) -> (tensor<4x3xf32>, tensor<5x3xf32>) {
  %place = arith.muli %n, %n : index
  %a = linalg.abs ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  %e4 = tensor.empty() : tensor<4x3xf32>
  %four = rota.gather ins(%a : tensor<3xf32>) outs(%e4 : tensor<4x3xf32>) {
  ^bb0(%i: index, %j: index):
    rota.choose input 0[%place]
  } -> tensor<4x3xf32>
  %b = linalg.negf ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  %e5 = tensor.empty() : tensor<5x3xf32>
  %five = rota.gather ins(%b : tensor<3xf32>) outs(%e5 : tensor<5x3xf32>) {
  ^bb0(%i: index, %j: index):
    rota.choose input 0[%j]
  } -> tensor<5x3xf32>
  return %four, %five : tensor<4x3xf32>, tensor<5x3xf32>
}

// The sum needs each element at two indices, so it would compute it twice.
// CHECK-LABEL: func @needed_at_two_indices
// CHECK: linalg.abs ins
// CHECK: linalg.transpose {{.*}} {producer}
// CHECK: linalg.add {root}
// CUT-LABEL: func @needed_at_two_indices
// CUT: linalg.abs
// CUT: rota.kernel
// NUMPY: lambda x: np.abs(x) + np.abs(x).T
func.func @needed_at_two_indices(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %a = linalg.abs ins(%x : tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) -> tensor<3x3xf32>
  %b = linalg.transpose ins(%a : tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) permutation = [1, 0]
  %c = linalg.add ins(%a, %b : tensor<3x3xf32>, tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %c : tensor<3x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @mark(%payload: !op {transform.readonly}) {
    %roots, %producers = transform.rota.match_relayouts %payload : (!op) -> (!op, !op)
    transform.annotate %roots "root" : !op
    transform.annotate %producers "producer" : !op
    transform.yield
  }

  transform.named_sequence @cut(%payload: !op {transform.readonly}) {
    %roots, %producers = transform.rota.match_relayouts %payload : (!op) -> (!op, !op)
    transform.rota.cut_kernels %roots absorbing %producers {producers_only} : (!op, !op) -> !op
    transform.yield
  }
}
