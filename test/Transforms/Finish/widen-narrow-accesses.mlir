// RUN: rota-opt %s --rota-widen-narrow-accesses | FileCheck %s

// CHECK-LABEL: @booleans(
// CHECK:       %[[BYTES:.*]] = vector.load %{{.*}} : memref<8xi8>, vector<8xi8>
// CHECK:       arith.trunci %[[BYTES]] : vector<8xi8> to vector<8xi1>
func.func @booleans(%a: memref<8xi1>, %i: index) -> vector<8xi1> {
  %r = vector.load %a[%i] : memref<8xi1>, vector<8xi1>
  return %r : vector<8xi1>
}

// CHECK-LABEL: @mask_stays(
// CHECK:       %[[BYTES:.*]] = arith.extui %arg3 : vector<8xi1> to vector<8xi8>
// CHECK:       vector.maskedstore %{{.*}}[%arg1], %arg2, %[[BYTES]]
func.func @mask_stays(%a: memref<8xi1>, %i: index, %mask: vector<8xi1>, %v: vector<8xi1>) {
  vector.maskedstore %a[%i], %mask, %v : memref<8xi1>, vector<8xi1>, vector<8xi1>
  return
}
