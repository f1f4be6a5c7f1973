// RUN: rota-opt %s --rota-lower-vectors | FileCheck %s

// The insertion survives the unrolling of the load.
// CHECK-LABEL:   @rows(
// CHECK-COUNT-2: vector.transfer_read {{.*}} vector<4xf32>
// CHECK:         vector.insert_strided_slice {{.*}}offsets = [1, 2]
func.func @rows(%a: memref<?x?xf32>, %i: index, %x: f32) -> vector<2x4xf32> {
  %v = vector.load %a[%i, %i] : memref<?x?xf32>, vector<2x4xf32>
  %r = vector.insert %x, %v[1, 2] : f32 into vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL:   @strided_gather(
// CHECK-COUNT-2: memref.load %arg0
// CHECK:         vector.from_elements
func.func @strided_gather(%a: memref<9xf32, strided<[2]>>, %i: index, %at: vector<2xindex>, %mask: vector<2xi1>, %old: vector<2xf32>) -> vector<2xf32> {
  %r = vector.gather %a[%i] [%at], %mask, %old : memref<9xf32, strided<[2]>>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: @two_masks(
// CHECK:       %[[BOTH:.*]] = arith.andi %arg2, %arg3
// CHECK:       vector.transfer_write %arg4, %arg0[%arg1], %[[BOTH]]
func.func @two_masks(%a: memref<?xf32>, %i: index, %outer: vector<4xi1>, %inner: vector<4xi1>, %v: vector<4xf32>) {
  vector.mask %outer { vector.transfer_write %v, %a[%i], %inner : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}

// CHECK-LABEL: @masked_maximum(
// CHECK:       %[[NEUTRAL:.*]] = arith.constant dense<0xFF800000>
// CHECK:       %[[LANES:.*]] = arith.select %arg1, %arg0, %[[NEUTRAL]]
// CHECK:       vector.reduction <maximumf>, %[[LANES]]
func.func @masked_maximum(%v: vector<4xf32>, %mask: vector<4xi1>) -> f32 {
  %r = vector.mask %mask { vector.reduction <maximumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}

// CHECK-LABEL: @type_cast(
// CHECK:       vector.load %arg0[%c0] : memref<3xf32>, vector<3xf32>
func.func @type_cast(%a: memref<3xf32>) -> vector<3xf32> {
  %whole = vector.type_cast %a : memref<3xf32> to memref<vector<3xf32>>
  %r = memref.load %whole[] : memref<vector<3xf32>>
  return %r : vector<3xf32>
}

#mk = affine_map<(m, n, k) -> (m, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>

// CHECK-LABEL:   @matmul(
// CHECK-COUNT-6: vector.fma {{.*}} : vector<4xf32>
func.func @matmul(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %r = vector.contract {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL:   @widening_dot(
// CHECK-COUNT-2: arith.extsi {{.*}} to vector<4xi32>
// CHECK:         arith.muli
// CHECK-NOT:     vector.contract
// CHECK:         return
func.func @widening_dot(%a: vector<4xi8>, %b: vector<4xi8>, %c: i32) -> i32 {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<4xi8>, vector<4xi8> into i32
  return %r : i32
}

// CHECK-LABEL:   @long_rows(
// CHECK-COUNT-2: vector.reduction <add>, {{.*}} : vector<64xf32>
func.func @long_rows(%a: vector<2x64xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <add>, %a, %c [1] : vector<2x64xf32> to vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: @dynamic_row(
// CHECK-DAG:   %[[FIRST:.*]] = vector.extract %arg0[0]
// CHECK-DAG:   %[[SECOND:.*]] = vector.extract %arg0[1]
// CHECK-DAG:   %[[IS_SECOND:.*]] = arith.cmpi eq, %arg1, %c1
// CHECK:       arith.select %[[IS_SECOND]], %[[SECOND]], %[[FIRST]]
func.func @dynamic_row(%a: vector<2x4xf32>, %i: index) -> vector<4xf32> {
  %r = vector.extract %a[%i] : vector<4xf32> from vector<2x4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @flattened(
// CHECK:       math.absi %{{.*}} : vector<8xi32>
func.func @flattened(%a: vector<2x4xi32>) -> vector<2x4xi32> {
  %r = math.absi %a : vector<2x4xi32>
  return %r : vector<2x4xi32>
}
