// The four loops of a straight relayout: planes, rows, columns and the run. No index has a division.

// RUN: rota apply %s | FileCheck %s --implicit-check-not='{{arith\.(div|rem|floordiv)}}'
// RUN: %python -m against_numpy %s %t.so

!op = !transform.any_op

// CHECK-LABEL: func @copy(
// CHECK: rota.update overwrites %{{.+}} : tensor<30xf32>
// CHECK-NEXT: ^bb0(%[[BUFFER:.+]]: memref<30xf32,
// CHECK: rota.gather ins(%{{.+}} : tensor<60xf32>)
// CHECK: rota.scatter ins(%{{.+}} : tensor<1x1x1x30xf32>) outs(%[[BUFFER]] :
// CHECK: } {straight}
// NUMPY: lambda x: x[1:3]
func.func @copy(%x: tensor<4x3x5xf32>) -> tensor<2x3x5xf32> {
  %y = tensor.extract_slice %x[1, 0, 0] [2, 3, 5] [1, 1, 1] : tensor<4x3x5xf32> to tensor<2x3x5xf32>
  return %y : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @channels_last(
// CHECK: rota.gather
// CHECK: arith.negf
// CHECK: rota.scatter ins(%{{.+}} : tensor<2x35x3x1xf32>)
// NUMPY: lambda x: -x.transpose(0, 2, 3, 1)
func.func @channels_last(%x: tensor<2x3x5x7xf32>) -> tensor<2x5x7x3xf32> {
  %e = tensor.empty() : tensor<2x5x7x3xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3x5x7xf32>) outs(%e : tensor<2x5x7x3xf32>) permutation = [0, 2, 3, 1]
  %y = linalg.negf ins(%turned : tensor<2x5x7x3xf32>) outs(%e : tensor<2x5x7x3xf32>) -> tensor<2x5x7x3xf32>
  return %y : tensor<2x5x7x3xf32>
}

// CHECK-LABEL: func @unpack(
// CHECK: rota.scatter ins(%{{.+}} : tensor<2x5x3x7xi8>)
// NUMPY: lambda x: x.transpose(0, 2, 1, 3).reshape(10, 21)
func.func @unpack(%x: tensor<2x3x5x7xi8>) -> tensor<10x21xi8> {
  %e = tensor.empty() : tensor<10x21xi8>
  %y = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [5, 7] into %e : tensor<2x3x5x7xi8> -> tensor<10x21xi8>
  return %y : tensor<10x21xi8>
}

// CHECK-LABEL: func @dynamic(
// CHECK: rota.scatter ins(%{{.+}} : tensor<1x?x?x1xf32>)
// NUMPY: lambda x, d: x.T
// SHAPES: (3, 5), (5, 3)
// SHAPES: (0, 5), (5, 0)
func.func @dynamic(%x: tensor<?x?xf32>, %dest: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %y = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%dest : tensor<?x?xf32>) permutation = [1, 0]
  return %y : tensor<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.rota.combine_source_layouts %payload : (!op) -> !op
    %roots, %producers = transform.rota.match_relayouts %payload : (!op) -> (!op, !op)
    %straight = transform.rota.straighten_relayout %roots : (!op) -> !op
    transform.annotate %straight "straight" : !op
    transform.yield
  }
}
