// RUN: rota-opt %s --rota-lower-math | FileCheck %s

// CHECK-LABEL:   func.func @by_libm(
// CHECK-COUNT-2: call @expm1f(
// CHECK:         vector.from_elements
func.func @by_libm(%x: vector<2xf32>) -> vector<2xf32> {
  %r = math.expm1 %x : vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: func.func @widened(
// CHECK-NEXT:  arith.extf %arg0 : f16 to f32
// CHECK-NEXT:  call @erff(
// CHECK-NEXT:  arith.truncf
func.func @widened(%x: f16) -> f16 {
  %r = math.erf %x : f16
  return %r : f16
}

// CHECK-LABEL: func.func @clamp(
// CHECK-SAME:    %[[X:.*]]: f32, %[[LOW:.*]]: f32, %[[HIGH:.*]]: f32
// CHECK-NEXT:  %[[CAPPED:.*]] = arith.minimumf %[[X]], %[[HIGH]]
// CHECK-NEXT:  arith.maximumf %[[CAPPED]], %[[LOW]]
func.func @clamp(%x: f32, %low: f32, %high: f32) -> f32 {
  %r = math.clampf %x to [%low, %high] : f32
  return %r : f32
}

// CHECK-LABEL: func.func @class_test(
// CHECK-NEXT:  %[[INFINITY:.*]] = arith.constant 0x7F800000
// CHECK-NEXT:  %[[MAGNITUDE:.*]] = math.absf %arg0
// CHECK-NEXT:  arith.cmpf oeq, %[[MAGNITUDE]], %[[INFINITY]]
func.func @class_test(%x: f32) -> i1 {
  %r = math.isinf %x : f32
  return %r : i1
}

// CHECK-LABEL: func.func @left_to_llvm(
// CHECK-NEXT:  math.sqrt
func.func @left_to_llvm(%x: vector<8xf32>) -> vector<8xf32> {
  %r = math.sqrt %x : vector<8xf32>
  return %r : vector<8xf32>
}
