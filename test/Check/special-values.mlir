// A NaN matches only a NaN, and an infinity only itself.

// RUN: split-file --leading-lines %s %t
// RUN: cat %t/f.mlir %t/same.mlir | %{check-instead} - | FileCheck %s --check-prefix=SAME
// RUN: cat %t/f.mlir %t/other.mlir | not %{check-instead} - 2>&1 | FileCheck %s

// SAME: ok: @f matches the unscheduled payload in all 6 output elements

// CHECK:      error: mismatch: 'result0' differs from the unscheduled payload in 5 of 6 elements
// CHECK-NEXT: [0]: got 1, expected nan
// CHECK-NEXT: [1]: got -inf, expected inf
// CHECK-NEXT: [2]: got -3.4028235e+38, expected -inf
// CHECK-NEXT: [3]: got nan, expected 0
// CHECK-NEXT: [4]: got inf, expected 1

//--- f.mlir
func.func @f(%a: tensor<6xf32>) -> tensor<6xf32> {
  %values = arith.constant dense<[0x7FC00000, 0x7F800000, 0xFF800000, 0.0, 1.0, 2.0]> : tensor<6xf32>
  return %values : tensor<6xf32>
}

//--- same.mlir
// A NaN with other bits, and a zero of the other sign.
func.func private @instead(%a: tensor<6xf32>) -> tensor<6xf32> {
  %values = arith.constant dense<[0xFFC00001, 0x7F800000, 0xFF800000, -0.0, 1.0, 2.0]> : tensor<6xf32>
  return %values : tensor<6xf32>
}

//--- other.mlir
func.func private @instead(%a: tensor<6xf32>) -> tensor<6xf32> {
  %values = arith.constant dense<[1.0, 0xFF800000, 0xFF7FFFFF, 0x7FC00000, 0x7F800000, 2.0]> : tensor<6xf32>
  return %values : tensor<6xf32>
}
