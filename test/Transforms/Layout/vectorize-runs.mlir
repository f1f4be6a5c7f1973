// Runs that are reversed, strided, repeated or joined, in tiles of one vector.

// RUN: rota apply %s | FileCheck %s --implicit-check-not=rota.gather --implicit-check-not=rota.scatter --implicit-check-not=rota.prefetch
// RUN: %python -m against_numpy %s %t.so

!op = !transform.any_op

// CHECK-LABEL: func @reversed(
// CHECK: %[[LOADED:.+]] = vector.transfer_read
// CHECK-NEXT: vector.shuffle %[[LOADED]], %[[LOADED]] [3, 2, 1, 0]
// NUMPY: lambda x: x[::-1]
func.func @reversed(%x: tensor<8xi32>) -> tensor<8xi32> {
  %y = tensor.extract_slice %x[7] [8] [-1] : tensor<8xi32> to tensor<8xi32>
  return %y : tensor<8xi32>
}

// A load spans the elements between those that it needs, but none after the last.
// CHECK-LABEL: func @strided(
// CHECK-COUNT-2: vector.transfer_read {{.*}} vector<3xi32>
// CHECK: vector.transfer_write {{.*}} vector<4xi32>
// NUMPY: lambda x: x[::2]
func.func @strided(%x: tensor<15xi32>) -> tensor<8xi32> {
  %y = tensor.extract_slice %x[0] [8] [2] : tensor<15xi32> to tensor<8xi32>
  return %y : tensor<8xi32>
}

// CHECK-LABEL: func @repeated(
// CHECK: vector.transfer_read {{.*}} : tensor<i32>, vector<i32>
// CHECK: vector.transfer_write {{.*}} vector<4xi32>
// NUMPY: lambda x: np.full(8, x)
func.func @repeated(%x: tensor<i32>) -> tensor<8xi32> {
  %e = tensor.empty() : tensor<8xi32>
  %y = linalg.broadcast ins(%x : tensor<i32>) outs(%e : tensor<8xi32>) dimensions = [0]
  return %y : tensor<8xi32>
}

// Each source has its own interior.
// CHECK-LABEL: func @joined(
// CHECK: scf.if
// CHECK: vector.transfer_read %arg0[%{{[^ ]+}}], %{{[^ ]+}} {in_bounds
// CHECK: } else {
// CHECK-NEXT: scf.if
// CHECK: vector.transfer_read %arg1[%{{[^ ]+}}], %{{[^ ]+}} {in_bounds
// CHECK: } else {
// CHECK-COUNT-2: vector.transfer_read %arg{{[01]}}[%{{[^ ]+}}], %{{[^ ]+}}, %{{[^ ]+}} {in_bounds
// CHECK: arith.select
// NUMPY: lambda a, b: np.concatenate([a, b])
func.func @joined(%a: tensor<6xi32>, %b: tensor<7xi32>) -> tensor<13xi32> {
  %y = tensor.concat dim(0) %a, %b : (tensor<6xi32>, tensor<7xi32>) -> tensor<13xi32>
  return %y : tensor<13xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %tiles, %loops = transform.rota.tile_relayout %gathers [4] : (!op) -> (!op, !op)
    %interior, %border = transform.rota.split_interior %tiles : (!op) -> (!op, !op)
    %versions = transform.merge_handles %interior, %border : !op
    transform.rota.vectorize_relayout %versions lanes 4 : (!op) -> ()
    transform.yield
  }
}
