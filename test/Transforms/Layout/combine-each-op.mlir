// Both sides fold each relayout op. A chain from an argument to a result suits either.

// DEFINE: %{no-others} = --implicit-check-not='{{linalg\.|tensor\.pad|_shape |_slice |rota\.(gather|scatter)}}'
// RUN: rota apply %s --entry-point source | FileCheck %s --check-prefixes=CHECK,SOURCE %{no-others}
// RUN: rota apply %s --entry-point result | FileCheck %s --check-prefixes=CHECK,RESULT %{no-others}
// RUN: %python -m against_numpy %s %t.so --entry-point source
// RUN: %python -m against_numpy %s %t.so --entry-point result

!op = !transform.any_op

// CHECK-LABEL: func @transposes(
// SOURCE: rota.gather ins(%arg0 :
// RESULT: rota.scatter ins(%arg0 :
// CHECK-NEXT: ^bb0(%[[I:.+]]: index, %[[J:.+]]: index, %[[K:.+]]: index):
// SOURCE-NEXT: rota.choose input 0[%[[K]], %[[I]], %[[J]]]
// RESULT-NEXT: rota.choose dest[%[[J]], %[[K]], %[[I]]]
// SOURCE: rota.gather ins(%arg0 :
// RESULT: rota.scatter ins(%arg0 :
// CHECK-NEXT: ^bb0(%[[I:.+]]: index, %[[J:.+]]: index, %[[K:.+]]: index):
// SOURCE-NEXT: rota.choose input 0[%[[J]], %[[K]], %[[I]]]
// RESULT-NEXT: rota.choose dest[%[[K]], %[[I]], %[[J]]]
// NUMPY: lambda x: (x.transpose(1, 2, 0), x.transpose(2, 0, 1))
func.func @transposes(%x: tensor<2x3x4xf32>) -> (tensor<3x4x2xf32>, tensor<4x2x3xf32>) {
  %e0 = tensor.empty() : tensor<2x3x4xf32>
  %copy = linalg.copy ins(%x : tensor<2x3x4xf32>) outs(%e0 : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %e1 = tensor.empty() : tensor<3x4x2xf32>
  %named = linalg.transpose ins(%copy : tensor<2x3x4xf32>) outs(%e1 : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %e2 = tensor.empty() : tensor<4x2x3xf32>
  %generic = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, affine_map<(i, j, k) -> (k, j, i)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x4xf32>) outs(%e2 : tensor<4x2x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x2x3xf32>
  return %named, %generic : tensor<3x4x2xf32>, tensor<4x2x3xf32>
}

// CHECK-LABEL: func @reshapes(
// SOURCE: rota.gather ins(%arg0 :
// RESULT: rota.scatter ins(%arg0 :
// CHECK-NOT: arith.cmpi
// NUMPY: lambda x: x.reshape(3, 8)
func.func @reshapes(%x: tensor<6x4xi8>) -> tensor<3x8xi8> {
  %split = tensor.expand_shape %x [[0, 1], [2]] output_shape [3, 2, 4] : tensor<6x4xi8> into tensor<3x2x4xi8>
  %y = tensor.collapse_shape %split [[0], [1, 2]] : tensor<3x2x4xi8> into tensor<3x8xi8>
  return %y : tensor<3x8xi8>
}

// CHECK-LABEL: func @slice(
// SOURCE: rota.gather ins(%arg0 :
// SOURCE-NOT: arith.cmpi
// RESULT: rota.scatter ins(%arg0 :
// RESULT: rota.choose dest[{{.+}}] if %{{.+}}, skip
// NUMPY: lambda x: x[1:8:3, 2, 4:0:-1]
func.func @slice(%x: tensor<9x4x6xi32>) -> tensor<3x4xi32> {
  %y = tensor.extract_slice %x[1, 2, 4] [3, 1, 4] [3, 1, -1] : tensor<9x4x6xi32> to tensor<3x4xi32>
  return %y : tensor<3x4xi32>
}

// At a stride of 0, one element goes to many places, which no scatter can do.
// CHECK-LABEL: func @dynamic_slice(
// CHECK: rota.gather ins(%arg0 :
// RESULT: rota.choose input 0[{{.+}}] if %{{.+}}, skip
// RESULT: rota.scatter ins(%arg0 :
// NUMPY: lambda x, start, size, stride: x[start + stride * np.arange(size)]
// INPUTS: rand(9), 1, 4, 2
// INPUTS: rand(9), 8, 3, -3
// INPUTS: rand(9), 5, 12, 0
// INPUTS: rand(9), 5, 0, 0
func.func @dynamic_slice(%x: tensor<?xf32>, %start: index, %size: index, %stride: index) -> tensor<?xf32> {
  %y = tensor.extract_slice %x[%start] [%size] [%stride] : tensor<?xf32> to tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func @two_pads(
// SOURCE: rota.gather ins(%arg0, %c7_i32, %arg1 :
// SOURCE: rota.choose input 0[{{.+}}] if %{{.+}}, input 1 if %{{.+}}, input 2
// RESULT: %[[PADDING:.+]] = rota.gather ins(%c7_i32, %arg1 :
// RESULT: rota.choose skip if %{{.+}}, input 0 if %{{.+}}, input 1
// RESULT-NEXT: } {padding}
// RESULT: rota.scatter ins(%arg0 : tensor<5xi32>) outs(%[[PADDING]] :
// RESULT: %[[PLACE:.+]] = arith.addi %{{.+}}, %c3
// RESULT-NEXT: rota.choose dest[%[[PLACE]]]{{$}}
// NUMPY: lambda x, v: np.pad(np.pad(x, (2, 1), constant_values=7), (1, 3), constant_values=v)
func.func @two_pads(%x: tensor<5xi32>, %value: i32) -> tensor<12xi32> {
  %inner = tensor.pad %x low[2] high[1] {
  ^bb0(%i: index):
    %seven = arith.constant 7 : i32
    tensor.yield %seven : i32
  } : tensor<5xi32> to tensor<8xi32>
  %outer = tensor.pad %inner low[1] high[3] {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<8xi32> to tensor<12xi32>
  return %outer : tensor<12xi32>
}

// The padding replaces the neighbors that the slice cut off.
// CHECK-LABEL: func @pad_after_slice(
// CHECK: rota.gather
// CHECK: arith.cmpi sge, %[[I:.+]], %c2
// CHECK: arith.cmpi sle, %[[I]], %c5
// SOURCE: rota.choose input 0[%[[I]]] if %{{.+}}, input 1
// RESULT: rota.choose skip if %{{.+}}, input 0
// RESULT: rota.scatter ins(%arg0 :
// RESULT: rota.choose dest[{{.+}}] if %{{.+}}, skip
// NUMPY: lambda x, v: np.pad(x[2:6], 2, constant_values=v)
func.func @pad_after_slice(%x: tensor<8xf32>, %value: f32) -> tensor<8xf32> {
  %middle = tensor.extract_slice %x[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %y = tensor.pad %middle low[2] high[2] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %y : tensor<8xf32>
}

// CHECK-LABEL: func @pack(
// SOURCE: rota.gather ins(%arg0, %arg1 :
// RESULT: rota.gather ins(%arg1 :
// CHECK: %[[INSIDE:.+]] = arith.cmpi sle, %{{.+}}, %c4
// CHECK-NEXT: rota.choose {{.+}} if %[[INSIDE]], input
// RESULT: rota.scatter ins(%arg0 :
// NUMPY: lambda x, v: np.pad(x, [(0, 1), (0, 0)], constant_values=v).reshape(3, 2, 2, 4).transpose(2, 0, 3, 1)
func.func @pack(%x: tensor<5x8xf16>, %value: f16) -> tensor<2x3x4x2xf16> {
  %e = tensor.empty() : tensor<2x3x4x2xf16>
  %y = linalg.pack %x padding_value(%value : f16) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %e : tensor<5x8xf16> -> tensor<2x3x4x2xf16>
  return %y : tensor<2x3x4x2xf16>
}

// CHECK-LABEL: func @unpack(
// SOURCE: rota.gather ins(%arg0 :
// RESULT: rota.scatter ins(%arg0 :
// RESULT: rota.choose dest[{{.+}}] if %{{.+}}, skip
// NUMPY: lambda x: x.transpose(1, 3, 0, 2).reshape(6, 8)[:5]
func.func @unpack(%x: tensor<2x3x4x2xf64>) -> tensor<5x8xf64> {
  %e = tensor.empty() : tensor<5x8xf64>
  %y = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %e : tensor<2x3x4x2xf64> -> tensor<5x8xf64>
  return %y : tensor<5x8xf64>
}

// Sizes come from the operands, so that asking for one keeps no op alive.
// CHECK-LABEL: func @dynamic_sizes(
// CHECK-COUNT-2: tensor.dim %arg0,
// SOURCE: rota.gather ins(%arg0, %arg2 :
// RESULT: rota.gather ins(%arg2 :
// RESULT: rota.scatter ins(%arg0 :
// NUMPY: lambda x, low, v: np.pad(x, [(low, 1), (0, 0)], constant_values=v).T
// INPUTS: rand(3, 5), 2, 9
// INPUTS: rand(0, 2), 0, 9
func.func @dynamic_sizes(%x: tensor<?x?xf32>, %low: index, %value: f32) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %padded = tensor.pad %x low[%low, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %m = tensor.dim %padded, %c0 : tensor<?x?xf32>
  %n = tensor.dim %padded, %c1 : tensor<?x?xf32>
  %e = tensor.empty(%n, %m) : tensor<?x?xf32>
  %y = linalg.transpose ins(%padded : tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) permutation = [1, 0]
  return %y : tensor<?x?xf32>
}

// CHECK-LABEL: func @cancels(
// CHECK-NEXT: return %arg0, %arg1
// NUMPY: lambda x, y, v: (x, y)
// SHAPES: (5, 6), (3, 4), ()
func.func @cancels(%x: tensor<5x6xf32>, %y: tensor<?x4xf32>, %value: f32) -> (tensor<5x6xf32>, tensor<?x4xf32>) {
  %c0 = arith.constant 0 : index
  %e0 = tensor.empty() : tensor<2x2x4x3xf32>
  %packed = linalg.pack %x padding_value(%value : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 3] into %e0 : tensor<5x6xf32> -> tensor<2x2x4x3xf32>
  %e1 = tensor.empty() : tensor<2x4x2x3xf32>
  %turned = linalg.transpose ins(%packed : tensor<2x2x4x3xf32>) outs(%e1 : tensor<2x4x2x3xf32>) permutation = [0, 2, 1, 3]
  %flat = tensor.collapse_shape %turned [[0, 1], [2, 3]] : tensor<2x4x2x3xf32> into tensor<8x6xf32>
  %same_x = tensor.extract_slice %flat[0, 0] [5, 6] [1, 1] : tensor<8x6xf32> to tensor<5x6xf32>

  %padded = tensor.pad %y low[2, 1] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<?x4xf32> to tensor<?x5xf32>
  %rows = tensor.dim %y, %c0 : tensor<?x4xf32>
  %same_y = tensor.extract_slice %padded[2, 1] [%rows, 4] [1, 1] : tensor<?x5xf32> to tensor<?x4xf32>
  return %same_x, %same_y : tensor<5x6xf32>, tensor<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @source(%payload: !op {transform.readonly}) {
    transform.rota.combine_source_layouts %payload : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @result(%payload: !op {transform.readonly}) {
    %scatters, %paddings = transform.rota.combine_result_layouts %payload : (!op) -> (!op, !op)
    transform.annotate %paddings "padding" : !op
    transform.yield
  }
}
