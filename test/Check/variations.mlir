// Each kernel is right on the first inputs, and wrong on a variation of them.

// RUN: rm -rf %t && split-file %s %t && cd %t

//--- empty.mlir
// RUN: not %{check-instead} empty.mlir 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: mismatch
// EMPTY: note: this happens with --shape a=0
// Sizes that the user gives are the only ones.
// RUN: %{check-instead} empty.mlir --shape 5 | FileCheck %s --check-prefix=GIVEN
// GIVEN: also tried: 2 other seeds{{$}}
func.func @f(%a: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  return %size : index
}
func.func @instead(%a: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  %some = arith.maxsi %size, %c1 : index
  return %some : index
}

//--- one.mlir
// Wrong only for a single row of several columns.
// RUN: not %{check-instead} one.mlir 2>&1 | FileCheck %s --check-prefix=ONE
// ONE: note: this happens with --shape a=1x7
func.func @f(%a: tensor<?x?xf32>) -> i1 {
  %false = arith.constant false
  return %false : i1
}
func.func @instead(%a: tensor<?x?xf32>) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>
  %single = arith.cmpi eq, %rows, %c1 : index
  %several = arith.cmpi sgt, %columns, %c1 : index
  %both = arith.andi %single, %several : i1
  return %both : i1
}

//--- narrow.mlir
// RUN: not %{check-instead} narrow.mlir 2>&1 | FileCheck %s --check-prefix=NARROW
// NARROW: error: mismatch: {{.*}} on full-range integers
func.func @f(%a: tensor<16xi64>) -> tensor<16xi64> {
  return %a : tensor<16xi64>
}
func.func @instead(%a: tensor<16xi64>) -> tensor<16xi64> {
  %narrow = arith.trunci %a : tensor<16xi64> to tensor<16xi32>
  %wide = arith.extsi %narrow : tensor<16xi32> to tensor<16xi64>
  return %wide : tensor<16xi64>
}

//--- maximum.mlir
// A stray zero is never the largest of 64 values of both signs.
// RUN: not %{check-instead} maximum.mlir 2>&1 | FileCheck %s --check-prefix=MAXIMUM
// MAXIMUM: error: mismatch: {{.*}} on random inputs with one sign for each argument
func.func @f(%a: tensor<64xf32>) -> tensor<f32> {
  %start = arith.constant dense<0xFF800000> : tensor<f32>
  %max = linalg.reduce { arith.maximumf } ins(%a : tensor<64xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %max : tensor<f32>
}
func.func @instead(%a: tensor<64xf32>) -> tensor<f32> {
  %start = arith.constant dense<0.0> : tensor<f32>
  %max = linalg.reduce { arith.maximumf } ins(%a : tensor<64xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %max : tensor<f32>
}

//--- union.mlir
// Among 16 random integers, some have the lowest bit anyway.
// RUN: not %{check-instead} union.mlir 2>&1 | FileCheck %s --check-prefix=UNION
// UNION: error: mismatch: {{.*}} on integers whose bits are nearly all alike
func.func @f(%a: tensor<16xi32>) -> tensor<i32> {
  %start = arith.constant dense<0> : tensor<i32>
  %union = linalg.reduce { arith.ori } ins(%a : tensor<16xi32>) outs(%start : tensor<i32>) dimensions = [0]
  return %union : tensor<i32>
}
func.func @instead(%a: tensor<16xi32>) -> tensor<i32> {
  %start = arith.constant dense<1> : tensor<i32>
  %union = linalg.reduce { arith.ori } ins(%a : tensor<16xi32>) outs(%start : tensor<i32>) dimensions = [0]
  return %union : tensor<i32>
}

//--- right.mlir
// No variation makes a right payload fail.
// DEFINE: %{passes} = 2>&1 | FileCheck %s --implicit-check-not=error --implicit-check-not=warning --check-prefix

// RUN: rota check right.mlir --function first %{passes}=FIRST
// FIRST: also tried: 3 other sets of sizes
func.func @first(%a: memref<?xi32>, %b: memref<i32>) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %a, %c0 : memref<?xi32>
  %divisor = arith.index_cast %size : index to i32
  %total = memref.load %b[] : memref<i32>
  %mean = arith.divsi %total, %divisor : i32
  memref.store %mean, %b[] : memref<i32>
  return
}

// RUN: rota check right.mlir --function small %{passes}=SMALL
// SMALL: also tried: 2 other seeds{{$}}
func.func @small(%factor: i32, %count: i64) -> (i32, i64) {
  %square = arith.muli %factor, %factor overflow<nsw> : i32
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sum = scf.for %i = %zero to %count step %one iter_args(%partial = %zero) -> i64 : i64 {
    %next = arith.addi %partial, %i : i64
    scf.yield %next : i64
  }
  return %square, %sum : i32, i64
}
