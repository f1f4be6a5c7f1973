// Payloads that cannot become a kernel.
//
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: not rota compile no-buffer-form.mlir -s none -o out.so 2>&1 | FileCheck no-buffer-form.mlir
// RUN: not rota compile no-llvm-form.mlir -s none -o out.so 2>&1 | FileCheck no-llvm-form.mlir
// RUN: not rota compile scalable.mlir -s none -o out.so 2>&1 | FileCheck scalable.mlir
// RUN: not rota compile undefined.mlir -s none -o out.so 2>&1 | FileCheck undefined.mlir
// RUN: not rota compile removed.mlir -o out.so 2>&1 | FileCheck removed.mlir
// RUN: not rota compile retyped.mlir -o out.so 2>&1 | FileCheck retyped.mlir
// RUN: not test -e out.so

//--- no-buffer-form.mlir
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  // CHECK: no-buffer-form.mlir:[[@LINE+2]]:8: error: cannot lower this op: 'tosa.abs' has no form on buffers
  // CHECK-NOT: error
  %r = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

//--- no-llvm-form.mlir
func.func @f() -> index {
  // CHECK: no-llvm-form.mlir:[[@LINE+1]]:8: error: cannot lower 'gpu.thread_id' to LLVM for a CPU
  %r = gpu.thread_id x
  return %r : index
}

//--- scalable.mlir
func.func @f(%a: memref<?xf32>, %i: index) {
  // CHECK: scalable.mlir:[[@LINE+1]]:8: error: cannot lower this op: vectors must have a fixed length
  %v = vector.load %a[%i] : memref<?xf32>, vector<[4]xf32>
  %w = arith.negf %v : vector<[4]xf32>
  vector.store %w, %a[%i] : memref<?xf32>, vector<[4]xf32>
  return
}

//--- undefined.mlir
func.func private @helper()
func.func @f() {
  // CHECK: undefined.mlir:[[@LINE+1]]:3: error: cannot link a use of 'helper'
  call @helper() : () -> ()
  return
}

//--- removed.mlir
// CHECK: removed.mlir:[[@LINE+1]]:1: error: cannot export 'f': the schedule has removed or renamed it
func.func @f() {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.consumed}) {
    %private = transform.apply_registered_pass "symbol-privatize" to %payload : (!transform.any_op) -> !transform.any_op
    %empty = transform.apply_registered_pass "symbol-dce" to %private : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

//--- retyped.mlir
// CHECK: error: cannot export 'f': the schedule has changed its arguments or results
func.func @f(%x: i64) -> i64 {
  return %x : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.consumed}) {
    %narrow = transform.apply_registered_pass "arith-emulate-wide-int" with options = {"widest-int-supported" = 32} to %payload : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
