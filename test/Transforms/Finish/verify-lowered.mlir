// RUN: rota-opt %s --rota-verify-lowered | FileCheck %s

llvm.func @cosf(f32) -> f32
llvm.func @rotaNumThreads() -> i64
llvm.func @never_called()

// CHECK-LABEL: llvm.func @accepted(
// CHECK-NEXT:  llvm.call @cosf
// CHECK-NEXT:  llvm.call @rotaNumThreads
// CHECK-NEXT:  llvm.mul {{.*}} : i128
llvm.func @accepted(%x: f32, %wide: i128) {
  %0 = llvm.call @cosf(%x) : (f32) -> f32
  %1 = llvm.call @rotaNumThreads() : () -> i64
  %2 = llvm.mul %wide, %wide : i128
  llvm.return
}
